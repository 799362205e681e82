"""All that decides a campaign's future. Places are in the core's units, `PIXEL` to a pixel."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from brickout.core.headings import PIXEL
from brickout.core.rng import Rng
from brickout.core.world import FLYING, HELD, World
from brickout.games.campaign.field import (
    BRICK_OF_KIND,
    FORMS,
    GRID_CELLS,
    HEIGHT,
    PADDLE_BOX,
    WIDTH,
    new_world,
)
from brickout.games.campaign.tuning import DURATIONS, Tuning
from brickout.games.command import MAX_SLIDE
from brickout.games.protocol import Count, Difficulty, State
from brickout.levels.kinds import BONUSES
from brickout.levels.model import BONUS_CHARS, BONUS_ROUNDS

MAX_CAPSULES = 256  # in the air; a brick's capsule beyond that is lost
MAX_SHOTS = 64
MAX_FUSES = 1024
SERIALS = 1 << 30
ON_PADDLE = HELD + PADDLE_BOX

X = Annotated[int, Meta(ge=0, le=WIDTH * PIXEL)]
Y = Annotated[int, Meta(ge=0, le=2 * HEIGHT * PIXEL)]
Cell = Annotated[int, Meta(ge=0, lt=GRID_CELLS)]
Serial = Annotated[int, Meta(ge=0, lt=SERIALS)]


class Phase(StrEnum):
    SERVE = "serve"  # the ball rides the paddle and the clock stands
    RALLY = "rally"
    MISSED = "missed"  # a short pause after the last ball
    FINISHED = "finished"  # for one tick: the level, or its bonus round, has just ended
    BONUS_ROUND = "bonus round"


class Offer(StrEnum):
    """Why the level may be skipped, or started again for a life."""

    IMPOSSIBLE = "impossible"  # a brick is left that nothing can reach
    STALLED = "stalled"  # none has broken for a long time


@dataclass(slots=True)
class Paddle:
    x: X  # of its middle
    width: Annotated[int, Meta(ge=PIXEL, le=WIDTH * PIXEL)]
    wanted_width: Annotated[int, Meta(ge=PIXEL, le=WIDTH * PIXEL)]
    # Ticks that a key has been down for, negative for the left one.
    push: Annotated[int, Meta(ge=-(10**6), le=10**6)] = 0
    still: Count = 0  # ticks since the player last moved it
    reach: Count = 0  # ticks for which the catch key still counts as down
    recharge: Count = 0  # ticks until it can catch again
    holding: bool = False  # keeps a ball until Fire, whether it is sticky or not
    reload: Count = 0  # ticks until the gun can fire again


@dataclass(slots=True)
class Capsule:
    serial: Serial  # tells it from the others, from tick to tick
    char: str  # its key in `kinds.BONUSES`
    x: X  # of its centre
    y: Y

    def __post_init__(self) -> None:
        if self.char not in BONUSES:
            raise ValueError("a capsule is of no known kind")


@dataclass(slots=True)
class Shot:
    serial: Serial
    x: X
    y: Y


@dataclass(slots=True)
class Timer:
    left: Count  # ticks
    full: Count  # what `left` was when it was last raised


@dataclass(slots=True)
class BonusRound:
    name: str
    left: Count  # campaign ticks
    snapshot: bytes = b""  # the guest's, brought up to date by `Campaign.snapshot`
    # Rises by the guest's tick rate; the guest steps each time that it passes ours.
    clock: Annotated[int, Meta(ge=0, le=1000)] = 0
    # What the player has done since the guest's last tick.
    pressed: Annotated[int, Meta(ge=0, lt=1 << 20)] = 0
    slide: Annotated[int, Meta(ge=-MAX_SLIDE, le=MAX_SLIDE)] = 0

    def __post_init__(self) -> None:
        if self.name not in BONUS_ROUNDS:
            raise ValueError("a bonus round is of no known game")


@dataclass(slots=True, kw_only=True)
class CampaignState(State):
    difficulty: Difficulty
    tuning: Tuning
    levels: bytes  # packed by `playlist`
    world: World  # a ball's tag is its serial
    paddle: Paddle
    phase: Phase = Phase.SERVE
    serial: Serial = 0

    # The level.
    bonuses: bytearray  # the character of the capsule in each cell
    to_break: Count = 0  # at the start
    remaining: Count = 0
    par: Count = 0  # seconds
    clock: Count = 0  # ticks of play
    quiet: Count = 0  # ticks of play since a brick broke
    misses: Count = 0
    first_score: Count = 0  # at the start
    best_combo: Count = 0
    offer: Offer | None = None
    # The tick at which each cell heals or blows up, the soonest first.
    healing: dict[Cell, Count] = field(default_factory=dict)
    fuses: Annotated[list[tuple[Cell, Count]], Meta(max_length=MAX_FUSES)] = field(
        default_factory=list
    )

    # The life.
    pause: Count = 0  # ticks left of Phase.MISSED
    flight: Count = 0  # ticks that count towards the ramp
    speed: Annotated[int, Meta(ge=0, le=32 * PIXEL)] = 0  # of every ball, in units a tick
    combo: Count = 0
    # By ball: the clock when it last met the paddle or wore a brick down.
    progress: dict[Serial, Count] = field(default_factory=dict)
    capsules: Annotated[list[Capsule], Meta(max_length=MAX_CAPSULES)] = field(default_factory=list)
    shots: Annotated[list[Shot], Meta(max_length=MAX_SHOTS)] = field(default_factory=list)
    running: dict[str, Timer] = field(default_factory=dict)  # by the bonus's character

    bonus_round: BonusRound | None = None

    def next_serial(self) -> int:
        self.serial = (self.serial + 1) % SERIALS
        return self.serial

    def earn(self, points: int) -> int:
        """Add to the score at this difficulty's rate, and return what was added."""
        points = points * self.tuning.score_percent // 100
        self.score += points
        return points

    @property
    def multiplier(self) -> int:
        return min(1 + self.combo // self.tuning.combo_step, self.tuning.top_multiplier)

    def check(self) -> None:
        """Raise ValueError for what play cannot lead to. The core's door checks the rest."""
        world, balls, bricks = self.world, self.world.balls, self.world.bricks
        if _shape(world) != _SHAPE:
            raise ValueError("the field is not the campaign's")
        if not set(balls.status[: balls.count]) <= {FLYING, ON_PADDLE}:
            raise ValueError("a ball neither flies nor rides the paddle")
        if not _LAID.issuperset(zip(bricks.kind, bricks.strength, strict=True)):
            raise ValueError("a brick is of no known kind or strength")
        if self.remaining != sum(map(bool, map(min, bricks.strength, breakable_mask(world)))):
            raise ValueError("the bricks are miscounted")
        if len(self.bonuses) != GRID_CELLS or self.bonuses.translate(None, _BONUS_BYTES):
            raise ValueError("a cell holds no known capsule")
        if not self.running.keys() <= DURATIONS.keys() or len(self.progress) > balls.capacity:
            raise ValueError("an effect or a ball is unknown")
        if self.phase is Phase.BONUS_ROUND and self.bonus_round is None:
            raise ValueError("the bonus round is missing")


def breakable_mask(world: World) -> bytearray:
    """For each cell, 1 if the kind last laid there has to be broken."""
    return world.bricks.kind.translate(_BREAKABLE)


def _shape(world: World) -> tuple[object, ...]:
    bricks, boxes = world.bricks, world.boxes
    grid = bricks.columns, bricks.rows, bricks.edges(0) if bricks.columns > 0 else None
    size = world.width, world.height, world.radius, world.balls.capacity
    return size, grid, world.walls, boxes.face, boxes.top, boxes.bottom


_SHAPE = _shape(new_world(Rng(1)))
_LAID = {(0, 0)} | {(kind, strength) for kind in FORMS for strength in (0, *FORMS[kind])}
_BREAKABLE = bytes(kind in BRICK_OF_KIND and BRICK_OF_KIND[kind].breakable for kind in range(256))
_BONUS_BYTES = "".join(BONUS_CHARS).encode()
