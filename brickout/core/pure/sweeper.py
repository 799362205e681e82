"""A tick: each ball goes from contact to contact. The twin of ext/sweeper.pxd."""

from brickout.core import validation
from brickout.core.events import (
    MAX_BODY_TOUCHES,
    MAX_CONTACTS,
    SPLASH_BUDGET,
    WEDGE,
    Contact,
    Thing,
)
from brickout.core.headings import HEADINGS, NO_SIDE, velocity
from brickout.core.pure.bodies import BodyIndex, former_edges, make_way, move_bodies, outrun, run_in
from brickout.core.pure.boxes import carry, overlapping, push
from brickout.core.pure.contacts import PASS, Contacts
from brickout.core.pure.space import BODY
from brickout.core.tables import Tables
from brickout.core.world import (
    FLYING,
    GONE,
    HELD,
    MAX_SIZE,
    MAX_SPEED,
    NO_FACE,
    World,
)

STEP_X, STEP_Y = (0, 1, 0, -1), (-1, 0, 1, 0)  # out through each side


class Sweeper(Contacts):
    """This moves the balls of one world, in place. `interface.Sweeper` describes its methods."""

    def __init__(self, world: World, tables: Tables, look_ahead: bool = True) -> None:
        validation.check_world(world, tables)
        super().__init__(world, tables, look_ahead)
        self._index = BodyIndex(self._space)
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
        listed = False  # the bodies, which only matter if there is a ball to move
        for ball, x, y, status in zip(
            range(balls.count), balls.x, balls.y, balls.status, strict=False
        ):
            in_way = (
                way_top - radius < y < way_bottom + radius
                and way_left - radius < x < way_right + radius
            )
            if not (in_way or status == held) or status == GONE or not self._is_valid(ball):
                continue
            if not listed:
                space.list_all_bodies()
                listed = True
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
