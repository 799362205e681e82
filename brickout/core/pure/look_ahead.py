"""Look-ahead: most balls touch nothing in most ticks, so they are not swept.

After a full sweep, a ball looks ahead and counts the ticks in which it can meet nothing. Until it
is due again it only adds its velocity, which takes it exactly where sweeps would have. The plans
are no part of the game's state: each call first compares the arrays with the copies that the plans
were made from, and a ball whose plan may be wrong is due at once.

Plans never change a result, so this is a simpler form of ext/look_ahead.pxd, not its twin.
"""

from copy import copy
from itertools import compress
from operator import ne

from brickout.core.arrays import Ints
from brickout.core.pure.bodies import BodyIndex
from brickout.core.pure.space import CELL_BITS, Axis, Edges, Space, next_line
from brickout.core.world import Balls

CLOCK = 256  # a due tick is one byte, so that finding the due balls is a search for a byte
HORIZON = CLOCK - 2  # ticks that a ball looks ahead, at most
MAX_LINES = 256  # and lines of the grid, each way
# Comparing this many cells costs less than sweeping one ball. A grid that is too large for its
# balls is not compared, and they make no plans, so the number of bricks never sets the cost.
CELLS_A_SWEEP = 512

_PRESENT = bytes([0] + [1] * 255)


def presence(strength: bytearray) -> int:
    """Make one number of a grid, with a set bit for each brick."""
    return int.from_bytes(strength.translate(_PRESENT))


def open_air(space: Space) -> Edges:
    """Find a large rectangle in which a ball's centre is clear of every wall and box."""
    radius = space.radius
    left, top, right, bottom = radius, radius, space.x.size - radius, space.y.size - radius
    for _box, box_left, box_right, box_top, box_bottom in space.x.boxes:
        parts = (
            (left, top, right, min(bottom, box_top - radius)),
            (max(left, box_right + radius), top, right, bottom),
            (left, max(top, box_bottom + radius), right, bottom),
            (left, top, min(right, box_left - radius), bottom),
        )
        left, top, right, bottom = max(parts, key=area)
    return left, top, right, bottom


def area(edges: Edges) -> int:
    left, top, right, bottom = edges
    return max(right - left, 0) * max(bottom - top, 0)


def is_open(space: Space, air: Edges) -> bool:
    """Say whether the boxes have stayed out of a rectangle."""
    left, top, right, bottom = air
    radius = space.radius
    for _box, box_left, box_right, box_top, box_bottom in space.x.boxes:
        level = top < box_bottom + radius and box_top - radius < bottom
        if level and left < box_right + radius and box_left - radius < right:
            return False
    return True


def clear_ticks(
    space: Space,
    along: Axis,
    across: Axis,
    at: int,
    beside: int,
    move: int,
    sideways: int,
    room: int,
    ticks: int,
) -> int:
    """Count the next `ticks` in which the steps along one axis stay in `room` and meet no brick.

    It may say too few, never too many. That saves the exact sweep's divisions at every line.
    """
    if not move:
        return ticks
    length, radius, cell = abs(move), space.radius, along.cell
    line, gap, lines = next_line(along, at + radius if move > 0 else at - radius, move > 0)
    reach = min(ticks * length, room, gap + MAX_LINES * cell if lines else room)
    end = min(reach, gap + lines * cell)
    if gap < end:
        # Where the ball's two edges cross the line, in cells, with a margin for all the rounding.
        margin = 2 * across.inverse + (1 << 27)
        slope = sideways * across.inverse // length
        low = (beside - radius - across.start) * across.inverse + gap * slope - margin
        width = 2 * (radius * across.inverse + margin)
        shift = slope * cell
        base, pace = line * along.stride, along.stride if move > 0 else -along.stride
        strength, stride, last_cell = space.strength, across.stride, across.cells - 1
        while gap < end:
            first, last = low >> CELL_BITS, (low + width) >> CELL_BITS
            if first < 0 or last > last_cell:
                if (first > last_cell and shift >= 0) or (last < 0 and shift <= 0):
                    break  # it has left the grid
                first, last = max(first, 0), min(last, last_cell)
            while first <= last:
                if strength[base + first * stride]:
                    return gap // length
                first += 1
            gap += cell
            base += pace
            low += shift
    return reach // length


class Plans:
    """This holds each ball's plan, and the world as it was when the last call ended."""

    def __init__(self, space: Space, balls: Balls, enabled: bool) -> None:
        self.enabled = enabled
        self.space = space
        self.balls = balls
        self.dx = Ints.zeros(balls.capacity)
        self.dy = Ints.zeros(balls.capacity)
        self.due = bytearray(balls.capacity)
        self.clock = 0
        self.horizon = 0
        self.air = open_air(space)
        self.seen_count = 0
        self.seen_strength = copy(space.strength)  # kept up to date by each hit
        self.columns = balls.x, balls.y, balls.heading, balls.speed, balls.mode, balls.status
        self.seen = [column[:0] for column in self.columns]

    def wake(self, ball: int) -> None:
        """Drop a ball's plan, so that the next tick sweeps it."""
        self.dx[ball] = self.dy[ball] = 0
        self.due[ball] = (self.clock + 1) % CLOCK

    def wake_near(self, bodies: BodyIndex) -> None:
        """Wake each ball that is near a body. A plan knows nothing of them."""
        balls, radius = self.balls, self.space.radius
        for ball, x, y, speed in zip(
            range(balls.count), balls.x, balls.y, balls.speed, strict=False
        ):
            if bodies.list_near(x, y, radius + speed):
                self.wake(ball)

    def notice_changes(self, ticks: int) -> None:
        """Wake each ball whose plan may be wrong after what the rules have done."""
        strength, count = self.space.strength, self.balls.count
        kept = min(self.seen_count, count)
        pays = len(strength) <= CELLS_A_SWEEP * count * ticks
        self.horizon = HORIZON if self.enabled and pays else 0
        if not self.horizon:
            kept = 0
        elif strength != self.seen_strength:
            if presence(strength) & ~presence(self.seen_strength):
                kept = 0
            self.seen_strength[:] = strength
        if not is_open(self.space, self.air):
            self.air = open_air(self.space)
            kept = 0

        for column, seen in zip(self.columns, self.seen, strict=True):
            if kept and column[:count] != seen:
                for ball in compress(range(kept), map(ne, column, seen)):
                    self.wake(ball)
        for ball in range(kept, count):
            self.wake(ball)

    def remember(self) -> None:
        self.seen_count = count = self.balls.count
        self.seen = [column[:count] for column in self.columns]

    def advance(self) -> None:
        """Start a tick, by moving every ball as planned."""
        self.clock = (self.clock + 1) % CLOCK
        xs, ys, dxs, dys = self.balls.x, self.balls.y, self.dx, self.dy
        for ball in range(self.balls.count):
            xs[ball] += dxs[ball]
            ys[ball] += dys[ball]

    def next_due(self, start: int) -> int:
        """Find the next ball that is due and put it back where it began the tick, or return -1."""
        ball = self.due.find(self.clock, start, self.balls.count)
        if ball >= 0:
            self.balls.x[ball] -= self.dx[ball]
            self.balls.y[ball] -= self.dy[ball]
        return ball

    def plan(self, ball: int, x: int, y: int, dx: int, dy: int) -> None:
        """Look ahead from the end of this tick."""
        space, ticks = self.space, 0
        left, top, right, bottom = self.air
        if self.horizon and left <= x <= right and top <= y <= bottom:
            room_x = right - x if dx > 0 else x - left
            room_y = bottom - y if dy > 0 else y - top
            ticks = clear_ticks(space, space.y, space.x, y, x, dy, dx, room_y, self.horizon)
            ticks = clear_ticks(space, space.x, space.y, x, y, dx, dy, room_x, ticks)
        self.dx[ball], self.dy[ball] = dx, dy
        self.due[ball] = (self.clock + 1 + ticks) % CLOCK
