"""The units of the swept core, and its 360 headings.

Lengths are fixed point, `PIXEL` units to a pixel; x runs right and y runs down. A heading is whole
degrees clockwise from straight up. A speed is units a tick.
"""

from bisect import bisect_left
from enum import IntEnum

PIXEL = 1024
HEADINGS = 360
SINE_BITS = 14
SINE_HALF = 1 << (SINE_BITS - 1)


class Side(IntEnum):
    """This is a side of a ball, a box or the field. `90 * side` is the heading out through it."""

    TOP = 0
    RIGHT = 1
    BOTTOM = 2
    LEFT = 3


NO_SIDE = -1


def _sine(degrees: int) -> int:
    """Sum Taylor's series in integers, since the last bit of the system's sine varies."""
    one = 10**18
    angle = degrees * 3_141_592_653_589_793_238 // 180
    total, term = 0, angle
    for power in range(3, 25, 2):
        total += term
        term = -term * angle * angle // (one * one * power * (power - 1))
    return ((total << SINE_BITS) + one // 2) // one


_QUARTER = [_sine(degrees) for degrees in range(91)]
_HALF = _QUARTER[:-1] + _QUARTER[:0:-1]

# The unit vector of each heading, times 2**SINE_BITS.
UNIT_X = tuple(_HALF + [-sine for sine in _HALF])
UNIT_Y = UNIT_X[270:] + UNIT_X[:270]


def to_units(pixels: int) -> int:
    return pixels * PIXEL


def to_pixels(units: int) -> int:
    """Round a length to the nearest whole pixel. For drawing, divide by `PIXEL` instead."""
    return (units + PIXEL // 2) // PIXEL


def to_speed(pixels_a_second: int, tick_rate: int) -> int:
    """Convert pixels a second to the nearest number of units a tick."""
    return (pixels_a_second * PIXEL + tick_rate // 2) // tick_rate


def velocity(heading: int, speed: int) -> tuple[int, int]:
    """Return how far a ball moves in x and in y as it covers the distance `speed`."""
    return (
        (speed * UNIT_X[heading] + SINE_HALF) >> SINE_BITS,
        (speed * UNIT_Y[heading] + SINE_HALF) >> SINE_BITS,
    )


def heading_towards(dx: int, dy: int) -> int:
    """Find the heading nearest to a vector, or straight up for no vector at all."""

    def past(degrees: int) -> int:
        return _QUARTER[degrees] * abs(dy) - _QUARTER[90 - degrees] * abs(dx)

    degrees = bisect_left(range(91), 0, key=past)
    if degrees and -past(degrees - 1) < past(degrees):
        degrees -= 1
    if dy > 0:
        degrees = 180 - degrees
    return -degrees % HEADINGS if dx < 0 else degrees
