"""Bricks that move: finding those near a ball, and what they do to it. The twin of ext/bodies.pxd.

In a tick the bodies move while the balls stand still, and then the balls move among bodies that
stand still. So a body's move is a ball's staircase, seen from the other side.
"""

from collections.abc import Container
from itertools import accumulate, compress
from operator import or_
from typing import NamedTuple

from brickout.core.events import SLACK_BITS
from brickout.core.headings import HEADINGS, NO_SIDE, Side, velocity
from brickout.core.pure.boxes import lead
from brickout.core.pure.space import BOTTOM, LEFT, RIGHT, TOP, Edges, Space, drift
from brickout.core.tables import Tables
from brickout.core.world import MAX_SIZE, Bodies

STRIPS = 128  # that the field is cut into, each way


class Runner(NamedTuple):
    """A runner tells how a body has run into a ball."""

    row: int
    side: int  # of the ball
    gap: int  # between them, before the body moved
    pace: int  # the length of the body's move towards that side
    hits: bool  # or else it was touching the ball a tick ago, and only pushes


def move_bodies(bodies: Bodies) -> None:
    """Add each velocity to its place, which stays within its limits."""
    for places, moves in (bodies.left, bodies.dx), (bodies.top, bodies.dy):
        for row in compress(range(len(moves)), moves):
            places[row] = min(max(places[row] + moves[row], -MAX_SIZE), MAX_SIZE)


def strip_of(size: int, at: int) -> int:
    return min(max(at * STRIPS // size, 0), STRIPS - 1)


class BodyIndex:
    """This finds the bodies near a place. A set of bodies is a number with one bit for each row."""

    def __init__(self, space: Space) -> None:
        self.space = space
        # For each side and each strip, the bodies that reach that strip or go further that way.
        self.reaching = [[0] * STRIPS for _ in Side]

    def index_bodies(self) -> None:
        """Note the ground that each body has covered in this tick."""
        bodies, width, height = self.space.bodies, self.space.x.size, self.space.y.size
        ends = [[0] * STRIPS for _ in Side]
        for row in compress(range(len(bodies.strength)), bodies.strength):
            left, top, right, bottom = bodies.edges(row)
            dx, dy, bit = bodies.dx[row], bodies.dy[row], 1 << row
            ends[TOP][strip_of(height, top - max(dy, 0))] |= bit
            ends[RIGHT][strip_of(width, right - min(dx, 0))] |= bit
            ends[BOTTOM][strip_of(height, bottom - min(dy, 0))] |= bit
            ends[LEFT][strip_of(width, left - max(dx, 0))] |= bit
        for side in Side:
            order = -1 if side in (RIGHT, BOTTOM) else 1
            self.reaching[side] = list(accumulate(ends[side][::order], or_))[::order]

    def list_near(self, x: int, y: int, reach: int, ignored: Container[int] = ()) -> int:
        """List for sweeps the bodies that came within `reach`, or a little more, and count them."""
        reaching, space = self.reaching, self.space
        found = (
            reaching[TOP][strip_of(space.y.size, y + reach)]
            & reaching[RIGHT][strip_of(space.x.size, x - reach)]
            & reaching[BOTTOM][strip_of(space.y.size, y - reach)]
            & reaching[LEFT][strip_of(space.x.size, x + reach)]
        )
        space.x.bodies, space.y.bodies = [], []
        while found:
            row = (found & -found).bit_length() - 1
            found &= found - 1
            if row not in ignored:
                space.list_body(row)
        return len(space.x.bodies)


def former_edges(bodies: Bodies, row: int) -> Edges:
    """Give a body's edges before its move in this tick."""
    left, top, right, bottom = bodies.edges(row)
    dx, dy = bodies.dx[row], bodies.dy[row]
    return left - dx, top - dy, right - dx, bottom - dy


def leaving(side: int, heading: int, speed: int) -> int:
    """Return how far a ball flies away from one of its own sides in a tick."""
    dx, dy = velocity(heading, speed)
    return (dy, -dx, -dy, dx)[side]


def run_in(space: Space, row: int, x: int, y: int, heading: int, speed: int) -> Runner | None:
    """Find how a body's move has run into a ball, if it has.

    A ball that touched the body a tick ago has since opened a gap of just its own step. That tells
    a body which keeps up with a ball from one which catches up, with nothing to remember. The
    slack allows for a ball that the rules have turned a little in between.
    """
    was, radius, slack = former_edges(space.bodies, row), space.radius, speed >> SLACK_BITS
    dx, dy = space.bodies.dx[row], space.bodies.dy[row]
    for along, move, sideways, beside, first, last in (
        (space.x, dx, dy, y, was[1], was[3]),
        (space.y, dy, dx, x, was[0], was[2]),
    ):
        front = along.forward if move > 0 else along.forward ^ 2
        gap, pace = lead(was, front, x, y) - radius, abs(move)
        if not (move and 0 <= gap <= pace + slack):
            continue
        away = leaving(front ^ 2, heading, speed)
        beside -= drift(along, gap, move, sideways) if gap < pace else sideways
        if (gap < pace or away >= 0) and first - radius < beside < last + radius:
            return Runner(row, front ^ 2, gap, pace, away < 0 or gap > away + slack)
    return None


def outrun(tables: Tables, side: int, pace: int, heading: int, speed: int) -> int:
    """Turn a ball away from a body, until it leaves half as fast again as the body, if it can."""
    if leaving(side, heading, speed) < 0:
        heading = tables.turns[side][heading]
    straight_out = 90 * (side ^ 2)
    off = (heading - straight_out + HEADINGS + 180) % HEADINGS - 180
    while off and 2 * leaving(side, heading, speed) <= 3 * pace:
        off -= 1 if off > 0 else -1
        steeper = (straight_out + off + HEADINGS) % HEADINGS
        if tables.allowed[steeper] == steeper:
            heading = steeper
    return heading


def is_free(index: BodyIndex, pushers: list[Runner], x: int, y: int, dx: int, dy: int) -> bool:
    """Say whether a move meets nothing, the bodies that push the ball aside."""
    reach = index.space.radius + max(abs(dx), abs(dy))
    index.list_near(x, y, reach, {pusher.row for pusher in pushers})
    return index.space.sweep(x, y, dx, dy)[2] == NO_SIDE


def make_way(index: BodyIndex, pushers: list[Runner], x: int, y: int) -> tuple[int, int]:
    """Move a ball ahead of the bodies that push it or, with no room there, the shortest way aside.

    With no free path at all it stays, and flies out through them.
    """
    space = index.space
    # How far it must go each way, to clear the bodies behind it and to clear them all.
    ahead, aside = [-4 * MAX_SIZE] * 4, [0] * 4
    for pusher in pushers:
        for side in range(4):
            depth = space.radius - lead(space.bodies.edges(pusher.row), side, x, y)
            aside[side] = max(aside[side], depth)
            if side == pusher.side ^ 2:
                ahead[side] = max(ahead[side], depth)
    if ahead[LEFT] + ahead[RIGHT] <= 0 and ahead[TOP] + ahead[BOTTOM] <= 0:
        dx = max(ahead[RIGHT], 0) - max(ahead[LEFT], 0)
        dy = max(ahead[BOTTOM], 0) - max(ahead[TOP], 0)
        if is_free(index, pushers, x, y, dx, dy):
            return x + dx, y + dy
    best, place = 4 * MAX_SIZE, (x, y)
    for side, length in enumerate(aside):
        dx, dy = ((0, -length), (length, 0), (0, length), (-length, 0))[side]
        through = any(pusher.side == side for pusher in pushers)
        if length < best and not through and is_free(index, pushers, x, y, dx, dy):
            best, place = length, (x + dx, y + dy)
    return place
