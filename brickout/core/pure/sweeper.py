"""Balls at any heading, and what their contacts do. The twin of ext/sweeper.pxd."""

from array import array
from copy import copy

from brickout.core import validation
from brickout.core.arrays import Ints
from brickout.core.events import (
    EVENT_SIZE,
    MAX_BODY_TOUCHES,
    MAX_CONTACTS,
    RECENT,
    RECENT_SPLASHES,
    SPLASH_BUDGET,
    SPLASH_SIZE,
    WEDGE,
    Contact,
    Thing,
    event_room,
)
from brickout.core.headings import HEADINGS, NO_SIDE, velocity
from brickout.core.pure.bodies import BodyIndex, former_edges, make_way, move_bodies, outrun, run_in
from brickout.core.pure.boxes import carry, on_face, overlapping, push, stretch
from brickout.core.pure.look_ahead import Plans
from brickout.core.pure.space import BODY, BOX, BRICK, WALL, Edges, Space, Touch
from brickout.core.tables import KEEP, KINDS, Action, Reaction, Report, Tables
from brickout.core.world import (
    FLYING,
    GONE,
    HELD,
    MAX_SIZE,
    MAX_SPEED,
    NO_FACE,
    STUCK,
    World,
)

PASS, BOUNCE, SCATTER, STICK, END = Action
NEVER, BREAK, ALWAYS = map(int, Report)
_BREAKABLE = BRICK, BODY
STEP_X, STEP_Y = (0, 1, 0, -1), (-1, 0, 1, 0)  # out through each side


class Sweeper:
    """Moves the balls of one world, in place. `interface.Sweeper` describes its methods."""

    def __init__(self, world: World, tables: Tables, look_ahead: bool = True) -> None:
        validation.check_world(world, tables)
        self._world = world
        self._tables = tables
        self._space = Space(world)
        self._balls = copy(world.balls)  # the same arrays, even if the world is given others
        self._plans = Plans(self._space, self._balls, look_ahead)
        self._index = BodyIndex(self._space)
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
        # As in the compiled core, an array cannot change its length while it is bound.
        bricks = world.bricks
        arrays = world.walls, bricks.strength, bricks.kind, self.events, self.recent
        columns = world.balls.columns() + world.boxes.columns() + world.bodies.columns()
        self._views = [memoryview(each) for each in arrays + columns]

    def step(self, bodies_moved: bool = False) -> int:
        self._run(1, bodies_moved)
        return self.event_count

    def run(self, ticks: int) -> int:
        validation.check_range("the number of ticks", ticks, 0, validation.MAX_RUN)
        return self._run(ticks, bodies_moved=False)

    def move_bodies(self) -> None:
        validation.check_bodies(self._space.bodies)
        move_bodies(self._space.bodies)

    def _clear_results(self) -> None:
        if self.brick_hits or self.broken:
            for counts in self.hits_by_mode, self.broken_by_mode, self.broken_by_kind:
                counts[:] = array("q", bytes(8 * len(counts)))
        self.event_count = self.brick_hits = self.broken = self.splashes = self.splits = 0
        self.box_hits = self.wall_hits = self.lost = self.sweeps = 0

    def _run(self, ticks: int, bodies_moved: bool) -> int:
        plans, bodies, tick, refused = self._plans, self._space.bodies, 0, -1
        self._read_changes(0)
        validation.check_bodies(bodies)
        self._clear_results()
        plans.notice_changes(ticks)
        while tick < ticks and refused < 0 and not self.event_count:
            tick += 1
            self._splash_budget = SPLASH_BUDGET
            if bodies.strength:
                if not bodies_moved:
                    move_bodies(bodies)
                self._index.index_bodies()
                plans.wake_near(self._index)
            plans.advance()
            ball = plans.next_due(0)
            while ball >= 0:
                self.sweeps += 1
                if not self._move(ball) and refused < 0:
                    refused = ball
                ball = plans.next_due(ball + 1)
        plans.remember()
        if refused >= 0:
            raise validation.refuse_ball(refused)
        return tick

    def place_box(
        self, box: int, left: int, top: int, width: int, height: int, solid: bool = True
    ) -> None:
        space, balls, boxes = self._space, self._balls, self._space.boxes
        validation.check_range("a box's row", box, 0, len(boxes.left) - 1)
        now = left, top, left + width, top + height
        validation.check_box(*now)
        self._read_changes(1 << box)
        validation.check_bodies(space.bodies)
        was = boxes.edges(box)
        start = was if boxes.solid[box] else now  # a box that appears has come from nowhere
        way = (*map(min, start[:2], now[:2]), *map(max, start[2:], now[2:]))
        way_left, way_top, way_right, way_bottom = way
        boxes.left[box], boxes.top[box], boxes.right[box], boxes.bottom[box] = now
        boxes.solid[box] = bool(solid)

        face, radius, held = boxes.face[box], space.radius, HELD + box
        for ball, x, y, status in zip(
            range(balls.count), balls.x, balls.y, balls.status, strict=False
        ):
            in_way = (
                way_top - radius < y < way_bottom + radius
                and way_left - radius < x < way_right + radius
            )
            if not (in_way or status == held) or status == GONE or not self._is_valid(ball):
                continue
            space.list_all_bodies()
            if status == held and face != NO_FACE:
                x, y = carry(space, was, now, face, x, y)
                in_way = overlapping(now, x, y, radius)
            if solid and in_way and self._stops(ball, boxes.kind[box]):
                x, y = push(space, start, now, face, x, y)
            balls.x[ball], balls.y[ball] = x, y

    def remove_gone(self) -> int:
        self._read_changes(0)
        balls = self._balls
        count = balls.count
        ball = balls.status.find(GONE, 0, count)
        while ball >= 0:
            count -= 1
            for column in balls.columns():
                column[ball] = column[count]
                column[count] = 0
            ball = balls.status.find(GONE, ball, count)
        self._world.balls.count = count
        return balls.count - count

    def cast(self, x: int, y: int, heading: int, boxes: bool = True) -> Contact:
        space = self._space
        validation.check_cast(x, y, heading, space.x.size, space.y.size)
        space.read_boxes(0 if boxes else -1)
        validation.check_bodies(space.bodies)
        space.list_all_bodies()
        gone_x, gone_y, side = space.sweep(x, y, *velocity(heading, 2 * MAX_SIZE))
        thing, which, _kind = space.touches(x + gone_x, y + gone_y, side)[0]
        return Contact(Thing(thing), which, x + gone_x, y + gone_y, side)

    def _read_changes(self, ignored_boxes: int) -> None:
        """Read and check what the rules may have changed since the last call."""
        validation.check_counts(self._world, self._balls.capacity)
        self._balls.count = self._world.balls.count
        self._space.read_boxes(ignored_boxes)

    def _is_valid(self, ball: int) -> bool:
        balls = self._balls
        return (
            0 <= balls.x[ball] <= self._space.x.size
            and 0 <= balls.y[ball] <= self._space.y.size
            and 0 <= balls.heading[ball] < HEADINGS
            and 0 <= balls.speed[ball] <= MAX_SPEED
            and balls.mode[ball] < self._tables.modes
        )

    def _move(self, ball: int) -> bool:
        """Take one ball through a tick, from contact to contact. An invalid one is left alone."""
        if not self._is_valid(ball):
            self._plans.wake(ball)
            return self._balls.status[ball] != FLYING
        space, balls = self._space, self._balls
        by_body = space.bodies.strength and self._list_within_reach(ball)
        contacts = self._meet_bodies(ball) if by_body else 0
        x, y, distance = balls.x[ball], balls.y[ball], balls.speed[ball]
        last_side, wedged = NO_SIDE, NO_SIDE
        while contacts < MAX_CONTACTS and balls.status[ball] == FLYING:
            dx, dy = velocity(balls.heading[ball], distance)
            if wedged != NO_SIDE:
                dx, dy = (0, dy) if wedged & 1 else (dx, 0)
            gone_x, gone_y, side = space.sweep(x, y, dx, dy)
            x += gone_x
            y += gone_y
            if side == NO_SIDE:
                break
            touches = space.touches(x, y, side)
            if by_body and self._is_buried(ball, x, y, before_move=False):
                touches = [touch for touch in touches if touch[0] != BODY]
            if self.event_count + len(touches) > self._room:
                break
            contacts += len(touches) or 1
            gone, length = (abs(gone_x), abs(dx)) if side & 1 else (abs(gone_y), abs(dy))
            distance = distance * (length - gone) // length
            if self._meet(ball, x, y, side, touches) == PASS:
                x += STEP_X[side]
                y += STEP_Y[side]
            else:
                if side == last_side ^ 2 and gone <= WEDGE:
                    wedged = side
                last_side = side
        balls.x[ball], balls.y[ball] = x, y
        distance = balls.speed[ball] if balls.status[ball] == FLYING else 0
        self._plans.plan(ball, x, y, *velocity(balls.heading[ball], distance))
        return True

    def _stops(self, ball: int, kind: int) -> bool:
        """Say whether a ball cannot pass through things of a kind."""
        return self._tables.entries[self._balls.mode[ball]][kind].action != PASS

    def _is_buried(self, ball: int, x: int, y: int, before_move: bool) -> bool:
        """Say whether a ball is in a body that stops it. It then ignores all, so as to get out."""
        space, bodies = self._space, self._space.bodies
        for row, *_ in space.x.bodies:
            edges = former_edges(bodies, row) if before_move else bodies.edges(row)
            inside = bodies.strength[row] and overlapping(edges, x, y, space.radius)
            if inside and self._stops(ball, bodies.kind[row]):
                return True
        return False

    def _list_within_reach(self, ball: int) -> int:
        """List the bodies that a ball may meet in this tick, and return how many there are."""
        # A ball that passes through a thing gains a unit, so it may go further than its speed.
        reach = self._space.radius + self._balls.speed[ball] + 2 * MAX_CONTACTS
        return self._index.list_near(self._balls.x[ball], self._balls.y[ball], reach)

    def _meet_bodies(self, ball: int) -> int:
        """Let the listed bodies run into a ball, and count its contacts."""
        space, balls, bodies = self._space, self._balls, self._space.bodies
        x, y, heading = balls.x[ball], balls.y[ball], balls.heading[ball]
        speed = balls.speed[ball] if balls.status[ball] == FLYING else 0
        runners = [
            runner
            for row, *_ in space.x.bodies
            if bodies.strength[row] and (runner := run_in(space, row, x, y, heading, speed))
        ]
        if not runners or balls.status[ball] == GONE or self._is_buried(ball, x, y, True):
            return 0
        solid = [runner for runner in runners if self._stops(ball, bodies.kind[runner.row])]
        contacts = 0
        for side in range(4):
            if balls.status[ball] != FLYING:
                break
            # The nearest body that stops the ball shields it from those behind.
            nearest = min((each.gap for each in solid if each.side == side), default=MAX_SIZE)
            touches = [
                (BODY, row, bodies.kind[row])
                for row, its_side, gap, _pace, hits in runners
                if its_side == side and hits and gap <= nearest and bodies.strength[row]
            ][:MAX_BODY_TOUCHES]
            if contacts < MAX_CONTACTS and self.event_count + len(touches) <= self._room:
                contacts += len(touches)
                self._meet(ball, x, y, side, touches)
            if pace := max((each.pace for each in solid if each.side == side), default=0):
                balls.heading[ball] = outrun(self._tables, side, pace, balls.heading[ball], speed)
        pushers = [runner for runner in solid if bodies.strength[runner.row]]
        if pushers and balls.status[ball] != GONE:
            balls.x[ball], balls.y[ball] = make_way(self._index, pushers, x, y)
            self._list_within_reach(ball)
        return contacts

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
