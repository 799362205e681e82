"""What happened in a tick of the campaign, for sounds, effects and cards.

Places are whole pixels of the field. For a brick they are its centre, and `brick` is its form
just before the hit.
"""

from dataclasses import dataclass
from enum import Enum, auto

from brickout.games.campaign.field import TICK_RATE
from brickout.games.campaign.state import Offer
from brickout.levels.kinds import Bonus, Brick


@dataclass(slots=True)
class Event:
    pass


Events = list[Event]


@dataclass(slots=True)
class Placed(Event):
    x: int
    y: int


@dataclass(slots=True)
class AtCell(Placed):
    cell: int


class Cause(Enum):
    BALL = auto()
    BLAST = auto()
    SHOT = auto()
    LIGHTNING = auto()


class Launched(Placed):
    """A ball left the paddle: served, let go, or new."""


@dataclass(slots=True)
class PaddleHit(Placed):
    offset: int  # from -100 at the left tip to 100 at the right
    held: bool  # caught, or stuck
    combo: int  # the combo that this ended


@dataclass(slots=True)
class WallHit(Placed):
    side: int  # the `Side` of the field; the bottom is the floor bonus


@dataclass(slots=True)
class BrickHit(AtCell):
    """The brick still stands."""

    brick: Brick
    damaged: bool


@dataclass(slots=True)
class BrickBroken(AtCell):
    brick: Brick
    cause: Cause
    points: int
    combo: int  # with this brick
    multiplier: int


class BrickGrew(AtCell):
    pass


class BrickHealed(AtCell):
    pass


class Blast(AtCell):
    """Its neighbours break in the same tick."""


class Lightning(AtCell):
    """Strikes one of the last bricks, which breaks in the same tick."""


class ShotFired(Placed):
    pass


@dataclass(slots=True)
class CapsuleCaught(Placed):
    bonus: Bonus  # for a random capsule, the one that was drawn
    points: int


@dataclass(slots=True)
class EffectEnded(Event):
    bonus: Bonus


class BallLost(Placed):
    """Any ball. Only the last is followed by `LifeLost`."""


class BallRecalled(Placed):
    """It was getting nowhere at this place, and is now on the paddle."""


class LifeLost(Event):
    pass


class CatchReady(Event):
    pass


@dataclass(slots=True)
class SkipOffered(Event):
    offer: Offer


@dataclass(slots=True)
class LevelStarted(Event):
    """Also when a level starts again, but not for the level that a new game begins with."""

    stage: int


@dataclass(slots=True)
class LevelFinished(Event):
    """The field stays as it ended for this tick, and the next tick goes on from it."""

    stage: int
    identity: str  # `Level.identity`
    cleared: bool  # or else skipped, with no star
    under_par: bool
    flawless: bool  # no life lost
    ticks: int
    par: int  # seconds
    score: int  # earned in this level, `award` included
    award: int  # for the stars and for the time under par
    best_combo: int

    @property
    def seconds(self) -> int:
        """Rounded up, so that it is at most `par` exactly when the star is won."""
        return -(-self.ticks // TICK_RATE)

    @property
    def stars(self) -> int:
        return self.cleared + self.under_par + self.flawless


@dataclass(slots=True)
class BonusRoundStarted(Event):
    """`Campaign.guest` is there, and takes its first step in a later tick."""

    name: str


@dataclass(slots=True)
class BonusRoundEnded(Event):
    """The guest stays for this tick."""

    name: str
    points: int
