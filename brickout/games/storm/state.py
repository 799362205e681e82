"""All that decides the future of a game of Storm."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from brickout.core.headings import PIXEL
from brickout.core.world import Balls
from brickout.games.protocol import Count, State, Status
from brickout.games.storm.field import HEIGHT, WIDTH
from brickout.games.storm.gallery import GALLERY
from brickout.games.storm.tuning import Power, Tuning
from brickout.levels.picture import COLUMNS, MAX_PACKED_SIZE, ROWS

KEY_SPEED = 20  # pixels a tick at most
MOST_CAPSULES = 32

Across = Annotated[int, Meta(ge=0, le=WIDTH)]


@dataclass(slots=True)
class Capsule:
    power: Power
    x: Across  # of its centre, in pixels
    y: Annotated[int, Meta(ge=0, le=2 * HEIGHT * PIXEL)]  # in the core's units
    factor: Annotated[int, Meta(ge=1, le=99)] = 1  # of a multiplier


@dataclass(slots=True, kw_only=True)
class StormState(State):
    tuning: Tuning
    picture: Annotated[bytes, Meta(max_length=MAX_PACKED_SIZE)] | None = None  # a player's own
    balls: Balls = field(default_factory=lambda: Balls.empty(0))
    strength: bytearray = field(default_factory=lambda: bytearray(COLUMNS * ROWS))
    bricks_left: Count = 0
    bricks_at_start: Annotated[int, Meta(ge=1, le=COLUMNS * ROWS)] = 1
    ticks_left: Count = 0
    paddle: Across = WIDTH // 2  # its centre
    paddle_width: Annotated[int, Meta(ge=2, le=WIDTH)] = 2
    paddle_speed: Annotated[int, Meta(ge=-KEY_SPEED, le=KEY_SPEED)] = 0  # by keys
    serve_wait: Count = 0  # ticks until the waiting ball launches itself; 0 if none waits
    capsules: Annotated[list[Capsule], Meta(max_length=MOST_CAPSULES)] = field(default_factory=list)
    drop_clock: Count = 0  # ticks since the last multiplier
    running: dict[Power, Count] = field(default_factory=dict)  # the ticks that each has left
    standing_rows: Annotated[int, Meta(ge=0, le=ROWS)] = ROWS  # fewer as the picture collapses
    most_balls: Count = 0  # at once, in this stage

    def __post_init__(self) -> None:
        if not self.stage <= len(self.tuning.stages) <= len(GALLERY):
            raise ValueError(f"there is no stage {self.stage}")
        last = self.stage == len(self.tuning.stages)
        if last and not self.standing_rows and self.status is Status.PLAYING:
            raise ValueError("the last stage is cleared, yet the game goes on")
        if self.bricks_left != len(self.strength) - self.strength.count(0):
            raise ValueError("the count of bricks is not that of the grid")
