"""A slow, exact solver of one straight move, which shares no method with the cores.

It works in continuous time, in fractions, and tries every obstacle in turn.
"""

from fractions import Fraction

from brickout.core.tables import OPEN
from tests.core.worlds import obstacles

NEVER = Fraction(2)  # a move lasts from time 0 to time 1


def entry(low, high, at, move):
    """When a point reaches the near end of an interval that it is not yet in, or None."""
    gap = low - at if move > 0 else at - high
    return Fraction(gap, abs(move)) if move and 0 <= gap < abs(move) else None


def first_contact(world, x, y, dx, dy, graze=0):
    """The time at which a ball first meets anything, or NEVER.

    A corner that it is leaving behind counts only if they overlap by more than `graze`.
    """
    radius, times = world.radius, [NEVER]
    top, right, bottom, left = (0 if kind == OPEN else radius for kind in world.walls)
    for room, move in (
        (y - top, -dy),
        (world.width - right - x, dx),
        (world.height - bottom - y, dy),
        (x - left, -dx),
    ):
        if move > room:
            times.append(Fraction(room, move))

    for _, _, (left, top, right, bottom) in obstacles(world):
        along_x = left - radius, right + radius, x, dx
        along_y = top - radius, bottom + radius, y, dy
        for along, (low, high, at, move) in (along_x, along_y), (along_y, along_x):
            if (time := entry(*along)) is None:
                continue
            beside = at + move * time
            if (
                (move > 0 and low <= beside < high - graze)
                or (move < 0 and low + graze < beside <= high)
                or (move == 0 and low < beside < high)
            ):
                times.append(time)
    return min(times)


def first_run_in(world, row, x, y, graze):
    """The time at which a body's move first overlaps a ball at rest by over `graze`, or NEVER."""
    left, top, right, bottom = world.bodies.edges(row)
    reach, start, end = world.radius - graze, Fraction(0), Fraction(1)
    for low, high, move in (
        (x - reach - right, x + reach - left, world.bodies.dx[row]),
        (y - reach - bottom, y + reach - top, world.bodies.dy[row]),
    ):
        if move:
            enters, leaves = sorted([Fraction(low, move), Fraction(high, move)])
            start, end = max(start, enters), min(end, leaves)
        elif not low < 0 < high:
            return NEVER
    return start if start < end else NEVER
