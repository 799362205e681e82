"""What happened in a tick. Running effects answer these, and so do sounds, pictures and cards.

Places are whole pixels of the field. For a brick they are its centre, and `brick` is its form
just before the hit.
"""

from enum import Enum, auto

import msgspec

from brickout.arithmetic import divide_up
from brickout.games.breakout.effects import AnyEffect
from brickout.games.breakout.state import Offer
from brickout.games.breakout.stats import TICK_RATE
from brickout.levels.boss import Harm, Step
from brickout.levels.kinds import Brick


class Event(msgspec.Struct):
    """Every event is one of these."""


Events = list[Event]


class Placed(Event):
    """Something happened at a place in the field."""

    x: int
    y: int


class AtCell(Placed):
    """Something happened to a brick."""

    cell: int


class Cause(Enum):
    """This is what broke a brick."""

    BALL = auto()
    BLAST = auto()
    SHOT = auto()
    LIGHTNING = auto()
    SPARK = auto()


class Launched(Placed):
    """A ball left the paddle: served, let go, or new."""


class PaddleHit(Placed):
    """A ball met a paddle."""

    seat: int
    offset: int  # from -100 at the left tip to 100 at the right
    held: bool  # caught, or stuck
    combo: int  # the combo that this ended; a pass ends none


class Passed(Placed):
    """A ball has come from one paddle to the other. This follows its `PaddleHit`."""

    seat: int  # that received it


class WallHit(Placed):
    """A ball met a wall."""

    side: int  # the `Side` of the field; the bottom is the floor that a capsule puts up


class BrickHit(AtCell):
    """The brick still stands."""

    brick: Brick
    damaged: bool


class BrickBroken(AtCell):
    """A brick is gone."""

    brick: Brick
    cause: Cause
    points: int
    combo: int  # with this brick
    multiplier: int
    held_capsule: bool


class BrickGrew(AtCell):
    """A new brick has appeared."""


class BrickHealed(AtCell):
    """A brick has regained one hit."""


class Blast(AtCell):
    """A fuse has burnt down. The bricks around it break in the same tick."""


class Lightning(AtCell):
    """Lightning has struck one of the last bricks, which breaks in the same tick."""


class ShotFired(Placed):
    """A gun has fired."""


class SurgeReady(Event):
    """The Surge is charged, and can be let go."""


class SurgeReleased(Placed):
    """Sparks begin to pour from a paddle."""

    seat: int
    sparks: int  # in all


class SurgeEnded(Event):
    """The last spark is spent, has fallen or has burnt out."""


class CapsuleCaught(Placed):
    """A capsule has been caught, or collected for the player."""

    seat: int
    effect: AnyEffect  # for a random capsule, the one that was drawn
    amount: int = 1
    points: int = 0


class EffectEnded(Event):
    """An effect's time is up."""

    effect: AnyEffect


class BallLost(Placed):
    """A ball has left the field. Only the last is followed by `LifeLost`."""


class BallRecalled(Placed):
    """A ball was getting nowhere at this place, and is now on the paddle."""


class LifeLost(Event):
    """The last ball is gone."""


class CatchReady(Event):
    """A paddle can catch again."""

    seat: int


class SkipOffered(Event):
    """The level may now be skipped."""

    offer: Offer


class BossHurt(Placed):
    """A boss has lost health in this tick, most of it at this weak spot."""

    row: int  # of the body
    blow: bool  # from a ball
    points: int


class BossRoared(Event):
    """A boss has gone into its next phase, and cannot be hurt for a moment."""

    phase: int


class BossWarned(Event):
    """A boss shows what it is about to do."""

    step: Step


class BossActed(Event):
    """A boss's warning is over."""

    step: Step


class MissileLanded(Placed):
    """What a boss threw has reached the paddle's line."""

    row: int  # of the body that threw it


class PaddleHarmed(Placed):
    """A boss's attack has hit a paddle."""

    seat: int
    harm: Harm


class BossBeaten(Event):
    """A boss has no health left, and begins to fall apart."""


class BossGone(Event):
    """The last of a boss has blown up."""


class LevelStarted(Event):
    """A level has been laid, or laid again. The first of a new game has no such event."""

    stage: int


class LevelFinished(Event):
    """A level was cleared or skipped. Its field stays as it ended for this tick."""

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
        """Round the time up, so that it is at most `par` exactly when the star is won."""
        return divide_up(self.ticks, TICK_RATE)

    @property
    def stars(self) -> int:
        return self.cleared + self.under_par + self.flawless
