"""All that decides the future of a round. Places are in the core's units, `PIXEL` to a pixel."""

import dataclasses
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from brickout.core.headings import PIXEL
from brickout.core.world import Balls, MovingWorld
from brickout.games.breakout.field import MAX_LENGTH, Field
from brickout.games.breakout.paddle import Paddle, Place
from brickout.games.breakout.stats import SECOND
from brickout.games.protocol import MAX_SEATS, Count, State
from brickout.levels.boss import Harm
from brickout.levels.course import FOR_EVER
from brickout.levels.model import Level

MAX_CAPSULES = 256  # in the air; a capsule beyond that is lost
MAX_FUSES = 1024
MAX_SPARKS = 400  # a larger Surge has sparks that hit more than once
MAX_TO_BREAK = 10**6  # far more than a level holds, and few enough for a spark to count its hits
FULL_CHARGE = 1_000_000
SERIALS = 1 << 30
MAX_MISSILES = 32
REST = 2 * SECOND  # in which a boss roars, between two phases
DEATH = 4 * SECOND

Cell = Annotated[int, Meta(ge=0)]  # of the grid; moving bricks are numbered on from its last
Clock = Annotated[int, Meta(ge=0, lt=FOR_EVER)]  # of a motion, in hundredths of a tick
Pixels = Annotated[int, Meta(ge=-2 * MAX_LENGTH, le=2 * MAX_LENGTH)]
Offset = Annotated[int, Meta(ge=-MAX_LENGTH * PIXEL, le=MAX_LENGTH * PIXEL)]
Serial = Annotated[int, Meta(ge=0, lt=SERIALS)]


@dataclass(slots=True)
class Capsule:
    """A capsule is an effect on its way down to the paddle."""

    effect: str
    x: Place  # of its centre
    y: Place
    amount: Annotated[int, Meta(ge=1, le=99)] = 1  # for an effect that comes in sizes


@dataclass(slots=True)
class Timer:
    """A timer counts down in ticks, and knows the length of the bar that shows it."""

    left: Count
    full: Count


@dataclass(slots=True, kw_only=True)
class RoundState(State):
    """Every game on the engine has these fields in its state."""

    field: Field
    paddles: list[Paddle]  # by seat
    capsules: Annotated[list[Capsule], Meta(max_length=MAX_CAPSULES)] = dataclasses.field(
        default_factory=list
    )
    running: dict[str, Timer] = dataclasses.field(default_factory=dict)  # by the effect's name

    @property
    def paddle(self) -> Paddle:
        """Give the first seat's paddle, which in a game for one is the only one."""
        return self.paddles[0]


class Phase(StrEnum):
    """A phase says where a level is, between its first serve and its end."""

    SERVE = "serve"  # the ball rides the paddle and the clock stands
    RALLY = "rally"
    MISSED = "missed"  # a short pause after the last ball
    FINISHED = "finished"  # cleared or skipped
    # Only Cascade has these, before FINISHED.
    COLLAPSING = "collapsing"
    PICKING = "picking"


# Every tick asks for these, and to look a member up costs more than the rest of the test.
RALLY, MISSED, FINISHED = Phase.RALLY, Phase.MISSED, Phase.FINISHED


class Offer(StrEnum):
    """An offer says why the level may be skipped, or started again for a life."""

    IMPOSSIBLE = "impossible"  # a brick is left that nothing can reach
    STALLED = "stalled"  # none has broken for a long time


@dataclass(slots=True)
class Surge:
    """This is a Surge in progress. Its sparks fly in a world of their own, as the shots do."""

    seat: Count  # whose paddle they pour from
    sparks: Balls  # with a row for each that will be poured; a tag is the hits that it has left
    bites: Annotated[int, Meta(ge=1, le=10**6)]  # the hits of a new spark
    age: Count = 0  # ticks


@dataclass(slots=True)
class Missile:
    """A boss has thrown this from a place, at a mark on the paddle's line."""

    x: Pixels
    y: Pixels
    mark: Pixels
    row: Count  # of the body that threw it
    harm: Harm
    age: Count = 0  # ticks


@dataclass(slots=True)
class Pinch:
    """A boss has taken some of a paddle's width, which comes back."""

    seat: Count
    width: Place
    ends: Count  # by the level's clock


@dataclass(slots=True, kw_only=True)
class Fight:
    """This is how far the fight with a level's boss has come. Times are ticks."""

    phase: Count = 0
    health: Count  # the damage that will end this phase; 0 only once it is beaten
    rest: Annotated[int, Meta(ge=0, le=DEATH)] = 0  # left of its roar, or of its death
    flinch: Count = 0
    idle: Count = 0  # of flight, since a paddle was last moved
    struck: Annotated[int, Meta(ge=-1)] = -1  # the weak spot that a ball has just met, if any

    drifted: Clock = 0  # of the phase's motion
    left_at: tuple[Offset, Offset] = (0, 0)  # where the last phase's motion had taken it
    shift: Offset = 0  # of its guards

    step: Count = 0  # of the phase's script
    age: Count = 0  # of that step, from its warning
    aim: Annotated[int, Meta(ge=0, le=MAX_LENGTH)] = 0  # a pixel; for a gust, 1 is to the right
    grace: Count = 0  # in which no paddle is harmed
    missiles: Annotated[list[Missile], Meta(max_length=MAX_MISSILES)] = dataclasses.field(
        default_factory=list
    )
    pinches: Annotated[list[Pinch], Meta(max_length=MAX_SEATS)] = dataclasses.field(
        default_factory=list
    )

    @property
    def is_dying(self) -> bool:
        return not self.health and self.rest > 0


@dataclass(slots=True, kw_only=True)
class BallState(RoundState):
    """A round adds these if its balls are served, caught, aimed and steered one by one."""

    world: MovingWorld  # a ball's tag is its serial
    phase: Phase = Phase.SERVE
    serial: Serial = 0
    steered: Count = 0  # ticks, over the whole game
    clock: Count = 0  # ticks of play
    best_combo: Count = 0

    # These start afresh with each life.
    flight: Count = 0  # ticks that count towards the ramp
    speed: Annotated[int, Meta(ge=0, le=32 * PIXEL)] = 0  # of every ball, in units a tick
    combo: Count = 0
    # By ball: the clock when it last met the paddle or wore a brick down.
    progress: dict[Serial, Count] = dataclasses.field(default_factory=dict)
    # By ball, in a game for two: the seat whose paddle it left last.
    last_seats: dict[Serial, Annotated[int, Meta(ge=0, le=1)]] = dataclasses.field(
        default_factory=dict
    )

    def raise_combo(self, steps: int) -> None:
        self.combo += steps
        if self.combo > self.best_combo:
            self.best_combo = self.combo

    def next_serial(self) -> int:
        self.serial = (self.serial + 1) % SERIALS
        return self.serial


@dataclass(slots=True, kw_only=True)
class LevelState(BallState):
    """The round of a level adds these fields for its bricks, its Surge and its boss."""

    level: Level  # as it was laid
    shots: Balls  # they are smaller than the balls, so they fly in a world of their own
    moved: Clock = 0  # of its groups
    fight: Fight | None = None
    surges: Count = 0  # over the whole game, for `lessons`

    hidden: dict[Cell, str] = dataclasses.field(default_factory=dict)  # the capsule in a brick
    to_break: Annotated[int, Meta(ge=0, le=MAX_TO_BREAK)] = 0  # at the start
    remaining: Count = 0
    par: Count = 0  # seconds
    quiet: Count = 0  # ticks of play since a brick broke
    misses: Count = 0
    first_score: Count = 0  # at the start
    charge: Annotated[int, Meta(ge=0, le=FULL_CHARGE)] = 0  # of the Surge
    offer: Offer | None = None
    # The tick at which each cell heals or blows up, the soonest first.
    healing: dict[Cell, Count] = dataclasses.field(default_factory=dict)
    fuses: Annotated[list[tuple[Cell, Count]], Meta(max_length=MAX_FUSES)] = dataclasses.field(
        default_factory=list
    )

    # These start afresh with each life.
    pause: Count = 0  # ticks left of Phase.MISSED
    rush: Count = 0  # the clock until which a flick of the wheel speeds the balls up
    surge: Surge | None = None
