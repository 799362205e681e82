"""How a group of bricks moves: a few kinds of part, one after another or at the same time.

Lengths are whole pixels, with y downward. Angles are whole degrees, clockwise. Times are ticks.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from brickout.errors import BrickoutError
from brickout.i18n import _

TICK_RATE = 120  # of a level's round
MAX_LINES = 4  # of one motion
MAX_PARTS = 32  # of one line
MAX_LEGS = 32  # of one path
MAX_LENGTH = 840  # pixels, across or down
MAX_DEGREES = 3_600
MAX_SECONDS = 600  # of a part, or of a delay
MAX_TIMES = 999

Point = tuple[int, int]


class LevelError(BrickoutError, ValueError):
    """A value has no place in a level. `key` names it as a level file does."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(cause)
        self.key = key


def require(key: str, value: int, least: int, most: int, unit: int = 1) -> None:
    """Refuse a value outside its limits, which are given in multiples of `unit`."""
    if not least * unit <= value <= most * unit:
        cause = _("“{key}” must be from {least:,} to {most:,}.")
        raise LevelError(key, cause.format(key=key, least=least, most=most))


class Kind(StrEnum):
    """These are the parts that a motion is made of. Each begins where the one before ended."""

    SHUTTLE = "shuttle"  # along its leg and back, slowing at each end
    MOVE = "move"  # along its leg, starting and stopping softly
    DESCEND = "descend"  # down its leg, at one speed
    PATH = "path"  # along its legs, at one speed
    CURVE = "curve"  # through the ends of its legs, with no corners
    ORBIT = "orbit"  # the whole group, round the point at the end of its leg
    SPIN = "spin"  # each brick, round the group's pivot
    SWING = "swing"  # each brick, to either side of the group's pivot and back
    WAIT = "wait"

    @property
    def most_legs(self) -> int:
        if self in (Kind.PATH, Kind.CURVE):
            return MAX_LEGS
        return 0 if self.turns_bricks or self is Kind.WAIT else 1

    @property
    def turns_bricks(self) -> bool:
        return self in (Kind.SPIN, Kind.SWING)

    @property
    def has_angle(self) -> bool:
        return self.turns_bricks or self is Kind.ORBIT


@dataclass(frozen=True, slots=True)
class Part:
    """A part is one stretch of a motion. Each leg leads on from the end of the one before."""

    kind: Kind
    ticks: int
    legs: Annotated[tuple[Point, ...], Meta(max_length=MAX_LEGS)] = ()
    degrees: int = 0

    def __post_init__(self) -> None:
        kind, lengths = self.kind, [length for leg in self.legs for length in leg]
        if not 1 <= self.ticks <= MAX_SECONDS * TICK_RATE:
            cause = _("A part takes from 0.01 to {most} seconds.").format(most=MAX_SECONDS)
        elif len(self.legs) > MAX_LEGS:
            cause = _("A path has at most {most} legs.").format(most=MAX_LEGS)
        elif max(map(abs, lengths), default=0) > MAX_LENGTH:
            cause = _("A distance is at most {most} pixels.").format(most=MAX_LENGTH)
        elif abs(self.degrees) > MAX_DEGREES:
            cause = _("An angle is at most {most:,} degrees.").format(most=MAX_DEGREES)
        elif (
            not min(kind.most_legs, 1) <= len(self.legs) <= kind.most_legs
            or (self.degrees and not kind.has_angle)
            or (kind is Kind.DESCEND and (lengths[0] or lengths[1] < 0))
        ):
            raise ValueError("a part has the legs and the angle of its kind")
        else:
            return
        raise LevelError("motion", cause)


@dataclass(frozen=True, slots=True)
class Line:
    """A line is a sequence of parts. Unless `times` is given, it repeats only if it comes back."""

    parts: Annotated[tuple[Part, ...], Meta(max_length=MAX_PARTS)]
    times: int | None = None

    def __post_init__(self) -> None:
        if not 1 <= len(self.parts) <= MAX_PARTS:
            cause = _("A line of motion has at most {most} parts.")
            raise LevelError("motion", cause.format(most=MAX_PARTS))
        if self.times is not None:
            require("times", self.times, 1, MAX_TIMES)

    @property
    def ticks(self) -> int:
        return sum(part.ticks for part in self.parts)


# The lines run at the same time, each at its own pace, and their movements add up.
Motion = Annotated[tuple[Line, ...], Meta(max_length=MAX_LINES)]


def require_few_lines(motion: Motion) -> None:
    if len(motion) > MAX_LINES:
        cause = _("A motion has at most {most} lines. To go on with one, begin with “then”.")
        raise LevelError("motion", cause.format(most=MAX_LINES))
