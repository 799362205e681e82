"""What a contact does, by the tables. The twin of ext/contacts.pxd."""

from array import array
from copy import copy

from brickout.core.arrays import Ints
from brickout.core.events import (
    EVENT_SIZE,
    RECENT,
    RECENT_SPLASHES,
    SPLASH_SIZE,
    event_room,
)
from brickout.core.headings import HEADINGS
from brickout.core.pure.boxes import on_face, stretch
from brickout.core.pure.look_ahead import Plans
from brickout.core.pure.space import BODY, BOX, BRICK, WALL, Edges, Space, Touch
from brickout.core.tables import KEEP, KINDS, Action, Reaction, Report, Tables
from brickout.core.world import (
    GONE,
    HELD,
    NO_FACE,
    STUCK,
    World,
)

PASS, BOUNCE, SCATTER, STICK, END = Action
NEVER, BREAK, ALWAYS = map(int, Report)
_BREAKABLE = BRICK, BODY


class Contacts:
    """This applies the tables to one world's contacts, and keeps the events and the counters."""

    def __init__(self, world: World, tables: Tables, look_ahead: bool) -> None:
        self._world = world
        self._tables = tables
        self._space = Space(world)
        self._balls = copy(world.balls)  # the same arrays, even if the world is given others
        self._plans = Plans(self._space, self._balls, look_ahead)
        self._room = event_room(world.balls.capacity, tables)
        self._splash_budget = 0
        self.events = Ints.zeros(self._room * EVENT_SIZE)
        self.recent = Ints.zeros(RECENT)
        self.recent_splashes = Ints.zeros(RECENT_SPLASHES * SPLASH_SIZE)
        self.hits_by_mode, self.broken_by_mode, self.broken_by_kind = (
            array("q", bytes(8 * count)) for count in (tables.modes, tables.modes, KINDS)
        )
        self.brick_hits = self.broken = 0
        self._clear_results()

    def _clear_results(self) -> None:
        if self.brick_hits or self.broken:
            for counts in self.hits_by_mode, self.broken_by_mode, self.broken_by_kind:
                counts[:] = array("q", bytes(8 * len(counts)))
        self.event_count = self.brick_hits = self.broken = self.splashes = self.splits = 0
        self.box_hits = self.wall_hits = self.lost = self.sweeps = 0

    def _meet(self, ball: int, x: int, y: int, side: int, touches: list[Touch]) -> int:
        """Hit all that the ball touches, turn it once, and return the action that won."""
        balls, boxes, tables = self._balls, self._space.boxes, self._tables
        strongest, paddle, mode, has_extras = PASS, None, balls.mode[ball], False
        for thing, which, kind in touches:
            reaction = tables.entries[mode][kind]
            action, damage, spare, report = reaction[:4]
            has_extras = has_extras or (tables.has_extras and reaction.has_extras)
            strength = 0
            if thing in _BREAKABLE:
                self.brick_hits += 1
                self.hits_by_mode[mode] += 1
                if spare and self._world.rng.below(100) < spare:
                    damage = 0
                damage, strength = self._harm(thing, which, mode, damage)
            elif thing == BOX:
                self.box_hits += 1
                damage, face = 0, boxes.face[which]
                if action != PASS and on_face(boxes.edges(which), face, x, y):
                    paddle = which
                elif action == STICK and face != NO_FACE:
                    action = BOUNCE
            elif thing == WALL:
                self.wall_hits += 1
                damage, action = 0, max(action, BOUNCE)
            else:
                self.lost += 1
            if report == ALWAYS or (report == BREAK and damage and not strength):
                row = self.event_count * EVENT_SIZE
                event = thing, which, x, y, side, ball, kind, damage, strength
                self.events[row : row + EVENT_SIZE] = Ints(event)
                self.event_count += 1
            strongest = max(strongest, action)

        if strongest == END:
            balls.status[ball] = GONE
        elif strongest == SCATTER:
            balls.heading[ball] = tables.scatters[side][self._world.rng.below(HEADINGS)]
        elif strongest != PASS:
            if paddle is None:
                balls.heading[ball] = tables.turns[side][balls.heading[ball]]
            else:
                face = boxes.face[paddle]
                aims = tables.aims[face ^ 2]
                part = stretch(boxes.edges(paddle), face, x, y, self._space.radius, len(aims))
                balls.heading[ball] = aims[part]
            if strongest == STICK:
                balls.status[ball] = STUCK if paddle is None else HELD + paddle
        if has_extras:
            self._add_extras(ball, x, y, side, touches)
        return strongest

    def _harm(self, thing: int, which: int, mode: int, damage: int) -> tuple[int, int]:
        """Damage a brick or a body, and return the strength that it lost and what it has left."""
        bricks = self._space.bodies if thing == BODY else self._space
        had = bricks.strength[which]
        bricks.strength[which] = left = had - damage if had > damage else 0
        if thing == BRICK:
            self._plans.seen_strength[which] = left
        if not left:
            cell = which + len(self._space.strength) if thing == BODY else which
            self.recent[self.broken % RECENT] = cell
            self.broken += 1
            self.broken_by_mode[mode] += 1
            self.broken_by_kind[bricks.kind[which]] += 1
        return had - left, left

    def _mark(self, thing: int, which: int, kind: int) -> None:
        """Give a brick or a body another kind, if it stands."""
        bricks = self._space.bodies if thing == BODY else self._space
        if kind != KEEP and thing in _BREAKABLE and bricks.strength[which]:
            bricks.kind[which] = kind

    def _happens(self, percent: int) -> bool:
        """Take a chance. One that is sure either way draws no number."""
        return percent >= 100 or (percent > 0 and self._world.rng.below(100) < percent)

    def _add_extras(self, ball: int, x: int, y: int, side: int, touches: list[Touch]) -> None:
        """Mark each thing touched, and take the first new mode, splash and split among them."""
        mode = self._balls.mode[ball]
        changed = splashed = split = False
        for thing, which, kind in touches:
            reaction = self._tables.entries[mode][kind]
            if not reaction.has_extras:
                continue
            if self._happens(reaction.chance):
                self._mark(thing, which, reaction.mark)
                if reaction.mode != KEEP and not changed:
                    self._balls.mode[ball], changed = reaction.mode, True
                if reaction.splash and not splashed:
                    self._splash(reaction, mode, x, y, thing, which)
                    splashed = True
            if not split and self._happens(reaction.split):
                new_mode = mode if reaction.split_mode == KEEP else reaction.split_mode
                self._split(ball, x, y, side, new_mode)
                split = True

    def _split(self, parent: int, x: int, y: int, side: int, mode: int) -> None:
        """Add a ball that scatters from a contact in the next tick, if there is room for one."""
        balls = self._balls
        if balls.count < balls.capacity:
            heading = self._tables.scatters[side][self._world.rng.below(HEADINGS)]
            self._plans.wake(balls.count)
            balls.add(x, y, heading, balls.speed[parent], mode=mode)
            self._world.balls.count = balls.count
            self.splits += 1

    def _splash(
        self, reaction: Reaction, mode: int, x: int, y: int, thing: int, which: int
    ) -> None:
        """Hit the other bricks and bodies in a disc of cells, around a brick or else the ball."""
        space, bodies, radius = self._space, self._space.bodies, reaction.splash
        cost = (2 * radius + 1) ** 2 + len(bodies.strength)
        if cost > self._splash_budget:
            return
        self._splash_budget -= cost
        at = self.splashes % RECENT_SPLASHES * SPLASH_SIZE
        self.recent_splashes[at : at + SPLASH_SIZE] = Ints((x, y, radius, mode))
        self.splashes += 1

        if thing == BRICK:
            row, column = divmod(which, space.x.cells)
        else:
            column, row, *_ = self._cells_of((x, y, x, y))
        disc = radius * (radius + 1)
        for down in range(max(row - radius, 0), min(row + radius + 1, space.y.cells)):
            for across in range(max(column - radius, 0), min(column + radius + 1, space.x.cells)):
                cell = down * space.x.cells + across
                inside = space.strength[cell] and (across - column) ** 2 + (down - row) ** 2 <= disc
                if inside and (thing, which) != (BRICK, cell):
                    self._splash_on(reaction, mode, BRICK, cell, space.kind[cell])
        for body, strength in enumerate(bodies.strength):
            if strength and (thing, which) != (BODY, body):
                left, top, right, bottom = self._cells_of(bodies.edges(body))
                across, down = (
                    max(left - column, column - right, 0),
                    max(top - row, row - bottom, 0),
                )
                if across**2 + down**2 <= disc:
                    self._splash_on(reaction, mode, BODY, body, bodies.kind[body])

    def _cells_of(self, edges: Edges) -> Edges:
        """Give the first and last column and row of a rectangle, as if the grid had no end."""
        x, y = self._space.x, self._space.y
        left, top, right, bottom = edges
        return (
            (left - x.start) // x.cell,
            (top - y.start) // y.cell,
            (max(right - 1, left) - x.start) // x.cell,
            (max(bottom - 1, top) - y.start) // y.cell,
        )

    def _splash_on(self, reaction: Reaction, mode: int, thing: int, which: int, kind: int) -> None:
        """Splash one brick or body, unless it is of a kind that this ball could not damage."""
        if self._tables.entries[mode][kind].damage:
            self._harm(thing, which, mode, reaction.splash_damage)
            self._mark(thing, which, reaction.splash_mark)
