"""Classic's tuning numbers. A game keeps its own copy, so a change here spoils no replay."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from brickout.games.classic.field import MAX_BRICKS

Positive = Annotated[int, Meta(ge=1, le=10_000)]


@dataclass(frozen=True, slots=True)
class Stage:
    """A stage has so many bricks and seconds, and the intervals of the ball and the paddle."""

    bricks: Annotated[int, Meta(ge=1, le=MAX_BRICKS)]
    seconds: Positive
    ball_interval: Positive  # ticks of 10 ms between steps
    paddle_interval: Positive  # always the shorter, so that every ball can be reached


@dataclass(frozen=True, slots=True)
class Tuning:
    """The tuning holds the table of stages, and what bricks and spare time are worth."""

    stages: Annotated[tuple[Stage, ...], Meta(min_length=1, max_length=100)]
    # The nth brick of one flight is worth n times this.
    brick_points: Positive = 100
    points_per_second_left: Positive = 20


# The limits are set by the handicapped bot: docs/classic.md has its results.
TUNING = Tuning(
    stages=(
        Stage(10, 90, 10, 8),
        Stage(15, 110, 10, 8),
        Stage(20, 115, 9, 7),
        Stage(24, 120, 9, 7),
        Stage(28, 110, 8, 7),
        Stage(32, 115, 8, 6),
        Stage(36, 110, 7, 6),
        Stage(40, 115, 7, 6),
        Stage(45, 100, 6, 5),
        Stage(50, 105, 6, 5),
    )
)
