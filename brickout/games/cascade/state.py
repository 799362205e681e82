"""All that decides the future of a run of Cascade."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from brickout.core.world import Balls
from brickout.games.breakout.state import FULL_CHARGE, BallState, Cell, LevelState, Serial
from brickout.games.cascade.tuning import HEIGHT, LARGEST_BLAST, ROUNDS, WIDTH, Scale, Tuning
from brickout.games.protocol import Count, Day, Name, Names, Tier
from brickout.levels.model import Level

MOST_OFFERS = 4
MOST_FUSES = MOST_PRIZES = 64

Seat = Annotated[int, Meta(ge=0, le=1)]
ByName = Annotated[dict[Name, Count], Meta(max_length=256)]


class Medal(StrEnum):
    """Two medals in a round earn a fourth offer, and all three a second pick as well."""

    QUICK = "quick"  # within par
    SHARP = "sharp"  # with hardly an empty trip
    FLAWLESS = "flawless"  # with no life lost


@dataclass(slots=True)
class RoundResult:
    """This is how a cleared round went."""

    ticks: Count
    broken: Count  # before the collapse
    medals: Annotated[list[Medal], Meta(max_length=len(Medal))]


@dataclass(slots=True)
class Fuse:
    """A fuse is a blast that is still to come. Its lengths are in pixels."""

    due: Count  # on the round's clock
    perk: Name
    x: Annotated[int, Meta(ge=0, le=WIDTH)]
    y: Annotated[int, Meta(ge=0, le=HEIGHT)]
    radius: Annotated[int, Meta(ge=1, le=LARGEST_BLAST)]


@dataclass(slots=True)
class Prize:
    """A perk has buried this in a brick, and acts when that breaks."""

    perk: Name
    cell: Cell


@dataclass(slots=True)
class Tally:
    """This counts what the core did, since the last beat, with the entries that perks changed."""

    splits: Count = 0
    splashes: Count = 0
    returns: Count = 0  # of sparks, by a paddle
    burning: Count = 0  # bricks that a ball broke while they were so marked
    charged: Count = 0


@dataclass(slots=True, kw_only=True)
class CascadeState(BallState):
    """A state's `stage` is the round, and `world.balls` are the lead balls."""

    # The setup.
    tier: Tier
    starter: Name
    open_perks: Names
    daily: Day | None
    tuning: Tuning
    bosses: tuple[Level, Level, Level]  # by act, as the seed has varied them

    # The run so far.
    perks: Annotated[dict[Name, int], Meta(max_length=256)] = field(default_factory=dict)  # ranks
    broke: ByName = field(default_factory=dict)  # bricks, by perk, a mode's name or "collapse"
    acts: ByName = field(default_factory=dict)  # the times that each perk has acted
    rested: ByName = field(default_factory=dict)  # the `played` from which it can act again
    results: Annotated[list[RoundResult], Meta(max_length=ROUNDS)] = field(default_factory=list)
    toughness: Scale = 100  # of this round, for the haste of those before it
    played: Count = 0  # ticks of rally
    most_balls: Count = 1
    gems: Count = 0  # caught
    saved: Count = 0  # gems in the piggy bank
    best_streak: Count = 0
    surges: Count = 0
    charge: Annotated[int, Meta(ge=0, le=FULL_CHARGE)] = 0

    # The pick.
    offers: Annotated[list[Name], Meta(max_length=MOST_OFFERS)] = field(default_factory=list)
    pickers: Annotated[list[Seat], Meta(max_length=4)] = field(default_factory=list)  # in turn
    cursor: Annotated[int, Meta(ge=0, lt=MOST_OFFERS)] = 0
    pause: Count = 0  # ticks left after a miss, of the collapse, or before Fire can pick

    # The round.
    arena: LevelState | None = None  # of a boss
    sparks: Balls = field(default_factory=lambda: Balls.empty(0))
    heat: bytearray = field(default_factory=bytearray)  # by cell: the steps that it will burn for
    kindler: Name = ""  # the perk that lit the latest fire, while any burns
    sunk: Cell = 0  # the row of the grid that the picture's first row has crept to
    creeping: Count = 0  # progress towards the next row
    stalled: Count = 0  # the clock until which the wall stands still
    laid: Count = 0  # bricks
    remaining: Count = 0
    quiet: Count = 0  # ticks of rally since a brick broke
    misses: Count = 0
    empty_trips: Count = 0
    shedding: Count = 0  # progress towards the next gem
    fuses: Annotated[list[Fuse], Meta(max_length=MOST_FUSES)] = field(default_factory=list)
    prizes: Annotated[list[Prize], Meta(max_length=MOST_PRIZES)] = field(default_factory=list)
    target: Cell | None = None  # of Bullseye
    tally: Tally = field(default_factory=Tally)
    pouring: Annotated[int, Meta(ge=0, le=600)] = 0  # ticks left of a Surge...
    pourer: Seat = 0  # ...from this paddle
    trampoline: Count = 0  # the clock until which sparks bounce off the floor
    tide: Count = 0  # the same for every ball, or 0 once it has gone out

    # The trip: from one return to the next.
    trips: Count = 0
    strikes: Count = 0
    held: Count = 0  # ticks for which a caught ball has been on a paddle
    struck: Count = 0  # the clock of the latest strike
    banked: bool = False  # off a side wall, since the latest strike
    streak: Count = 0  # returns in a row from the middle of the paddle
    # By ball: the clock at which it stops drilling.
    boring: Annotated[dict[Serial, Count], Meta(max_length=8)] = field(default_factory=dict)
