"""Balls at any heading, and what their contacts do. The twin of ext/sweeper.pxd."""

from copy import copy

from brickout.core import validation
from brickout.core.arrays import Ints
from brickout.core.events import (
    EVENT_SIZE,
    MAX_CONTACTS,
    RECENT,
    WEDGE,
    Contact,
    Thing,
    event_room,
)
from brickout.core.headings import HEADINGS, NO_SIDE, velocity
from brickout.core.pure.boxes import carry, on_face, overlapping, push, stretch
from brickout.core.pure.look_ahead import Plans
from brickout.core.pure.space import BOX, BRICK, WALL, Space
from brickout.core.tables import KINDS, Action, Report, Tables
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

PASS, BOUNCE, SCATTER, STICK, END = map(int, Action)
NEVER, BREAK, ALWAYS = map(int, Report)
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
        self._room = event_room(world.balls.capacity, tables.reactions)
        self.events = Ints.zeros(self._room * EVENT_SIZE)
        self.recent = Ints.zeros(RECENT)
        self.event_count = self.brick_hits = self.broken = 0
        self.box_hits = self.wall_hits = self.lost = self.sweeps = 0
        # As in the compiled core, an array cannot change its length while it is bound.
        bricks = world.bricks
        arrays = world.walls, bricks.strength, bricks.kind, self.events, self.recent
        columns = world.balls.columns() + world.boxes.columns()
        self._views = [memoryview(array) for array in arrays + columns]

    def step(self) -> int:
        self.run(1)
        return self.event_count

    def run(self, ticks: int) -> int:
        validation.check_range("the number of ticks", ticks, 0, validation.MAX_RUN)
        self._read_changes(0)
        self.event_count = self.brick_hits = self.broken = 0
        self.box_hits = self.wall_hits = self.lost = self.sweeps = 0
        plans, tick, refused = self._plans, 0, -1
        plans.notice_changes(ticks)
        while tick < ticks and refused < 0 and not self.event_count:
            tick += 1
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
            if status == held and face != NO_FACE:
                x, y = carry(space, was, now, face, x, y)
                in_way = overlapping(now, x, y, radius)
            reaction = 4 * (balls.mode[ball] * KINDS + boxes.kind[box])
            if solid and in_way and self._tables.reactions[reaction] != PASS:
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
        x, y, distance = balls.x[ball], balls.y[ball], balls.speed[ball]
        contacts, last_side, wedged = 0, NO_SIDE, NO_SIDE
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
            if self.event_count + len(touches) > self._room:
                break
            contacts += len(touches)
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

    def _meet(
        self, ball: int, x: int, y: int, side: int, touches: list[tuple[int, int, int]]
    ) -> int:
        """Hit all that the ball touches, turn it once, and return the action that won."""
        balls, boxes, tables = self._balls, self._space.boxes, self._tables
        strongest, paddle = PASS, None
        for thing, which, kind in touches:
            reaction = 4 * (balls.mode[ball] * KINDS + kind)
            action, damage, spare, report = tables.reactions[reaction : reaction + 4]
            strength = 0
            if thing == BRICK:
                damage, strength = self._hit_brick(which, damage, spare)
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
        return strongest

    def _hit_brick(self, cell: int, damage: int, spare: int) -> tuple[int, int]:
        """Damage a brick, and return the strength that it lost and what it has left."""
        self.brick_hits += 1
        strength = self._space.strength[cell]
        if spare and self._world.rng.below(100) < spare:
            return 0, strength
        damage = min(damage, strength)
        self._space.strength[cell] = self._plans.seen_strength[cell] = strength - damage
        if damage == strength:
            self.recent[self.broken % RECENT] = cell
            self.broken += 1
        return damage, strength - damage
