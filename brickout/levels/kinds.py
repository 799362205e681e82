"""What each character of a level stands for. All of LBreakout's have the same meaning here."""

from dataclasses import dataclass
from enum import Enum, auto

from brickout.i18n import N_

EMPTY = "."


class Family(Enum):
    """Bricks that behave alike. The value is their name and their line in the guide."""

    PLAIN = N_("Plain"), N_("Breaks at one hit.")
    ARMOURED = N_("Armoured"), N_("Takes up to three hits.")
    INVISIBLE = N_("Invisible"), N_("Shows itself at the first hit, and takes three more.")
    REGENERATING = N_("Regenerating"), N_("Heals when it is left alone, up to three hits.")
    EXPLOSIVE = N_("Explosive"), N_("Blows up its eight neighbours. Blasts set each other off.")
    GROWING = N_("Growing"), N_("Fills the empty cells around it with new bricks.")
    GROWN = N_("Grown"), N_("Left by a growing brick. Breaks at one hit.")
    METAL = N_("Metal"), N_("Gives way to the energy ball only, and need not be broken.")
    CHAOS = N_("Chaos"), N_("Like metal, but sends the ball off in any direction.")
    SOLID = N_("Solid"), N_("Never breaks.")

    def __init__(self, title: str, description: str) -> None:
        self.title = title
        self.description = description


@dataclass(frozen=True, slots=True)
class Brick:
    char: str  # printable ASCII
    family: Family
    hits: int  # that it takes to break; 0 for a wall
    points: int
    weaker: str = EMPTY  # what it turns into when it has that one's hits left
    stronger: str | None = None  # what it heals into
    colour: str | None = None  # a key of COLOURS, for the bricks that pictures are made of

    @property
    def breakable(self) -> bool:
        """Whether it has to go before the level is won."""
        return self.hits > 0


# Levels that are pictures rely on these hues. A palette may shade them, but not swap them.
COLOURS = {
    "red": (222, 48, 52),
    "orange": (242, 140, 36),
    "green": (62, 178, 72),
    "blue": (52, 104, 226),
    "yellow": (246, 220, 62),
    "magenta": (204, 66, 196),
    "white": (236, 238, 242),
    "grey": (78, 80, 90),
}
PLAIN = dict(zip("defghijk", COLOURS, strict=True))
GROWN = "FGHIJK"

BRICKS = {
    brick.char: brick
    for brick in (
        *(Brick(char, Family.PLAIN, 1, 100, colour=colour) for char, colour in PLAIN.items()),
        Brick("a", Family.ARMOURED, 1, 100),
        Brick("b", Family.ARMOURED, 2, 200, weaker="a"),
        Brick("c", Family.ARMOURED, 3, 300, weaker="b"),
        Brick("v", Family.INVISIBLE, 4, 400, weaker="c"),
        Brick("x", Family.REGENERATING, 1, 200, stronger="y"),
        Brick("y", Family.REGENERATING, 2, 400, weaker="x", stronger="z"),
        Brick("z", Family.REGENERATING, 3, 600, weaker="y"),
        Brick("*", Family.EXPLOSIVE, 1, 200),
        Brick("!", Family.GROWING, 1, 200),
        *(Brick(char, Family.GROWN, 1, 100, colour=PLAIN[char.lower()]) for char in GROWN),
        Brick("#", Family.METAL, 0, 1000),
        Brick("@", Family.CHAOS, 0, 1000),
        Brick("E", Family.SOLID, 0, 0),
    )
}
BREAKABLE = frozenset(char for char, brick in BRICKS.items() if brick.breakable)


def chars_of(family: Family) -> frozenset[str]:
    return frozenset(char for char, brick in BRICKS.items() if brick.family is family)


def hits_in(bricks: str) -> int:
    """That it takes to break every brick of a grid."""
    return sum(BRICKS[char].hits for char in bricks if char != EMPTY)


class Temper(Enum):
    GOOD = auto()
    NEUTRAL = auto()
    BAD = auto()


@dataclass(frozen=True, slots=True)
class Bonus:
    """A capsule as players know it. What it does is a row in the campaign's rules."""

    char: str
    temper: Temper
    title: str
    description: str


_GOOD, _NEUTRAL, _BAD = Temper
_POINTS = N_("Adds to the score.")

BONUSES = {
    bonus.char: bonus
    for bonus in (
        Bonus("0", _GOOD, N_("200 points"), _POINTS),
        Bonus("1", _GOOD, N_("500 points"), _POINTS),
        Bonus("2", _GOOD, N_("1,000 points"), _POINTS),
        Bonus("3", _GOOD, N_("2,000 points"), _POINTS),
        Bonus("4", _GOOD, N_("5,000 points"), _POINTS),
        Bonus("5", _GOOD, N_("10,000 points"), _POINTS),
        Bonus("g", _GOOD, N_("Gold shower"), N_("Bricks with no capsule drop 1,000 points.")),
        Bonus("+", _GOOD, N_("Widen"), N_("The paddle grows.")),
        Bonus("l", _GOOD, N_("Extra life"), N_("One more life.")),
        Bonus("s", _GOOD, N_("Sticky"), N_("The paddle holds each ball until you fire.")),
        Bonus("m", _GOOD, N_("Energy ball"), N_("Ploughs through all but solid walls.")),
        Bonus("b", _GOOD, N_("Extra ball"), N_("One more ball leaves the paddle.")),
        Bonus("w", _GOOD, N_("Floor"), N_("A wall below the paddle saves every ball.")),
        Bonus("p", _GOOD, N_("Gun"), N_("Hold fire to shoot.")),
        Bonus("<", _GOOD, N_("Slow"), N_("Balls move at their slowest.")),
        Bonus("j", _GOOD, N_("Joker"), N_("Collects every good capsule in the air, twice.")),
        Bonus("*", _GOOD, N_("Explosive ball"), N_("Every brick that it hits blows up.")),
        Bonus("}", _GOOD, N_("Good magnet"), N_("Good capsules drift towards the paddle.")),
        Bonus("?", _NEUTRAL, N_("Random"), N_("Any other capsule, good or bad.")),
        Bonus("&", _NEUTRAL, N_("More time"), N_("Every running effect lasts longer.")),
        Bonus("!", _NEUTRAL, N_("Reset"), N_("Every running effect ends.")),
        Bonus("-", _BAD, N_("Narrow"), N_("The paddle shrinks.")),
        Bonus("f", _BAD, N_("Freeze"), N_("The paddle cannot move for a second.")),
        Bonus(">", _BAD, N_("Fast"), N_("Balls move at their fastest.")),
        Bonus("d", _BAD, N_("Darkness"), N_("The bricks are hidden.")),
        Bonus("c", _BAD, N_("Chaos"), N_("Balls leave bricks and walls in any direction.")),
        Bonus("~", _BAD, N_("Ghost"), N_("The paddle vanishes when it stands still.")),
        Bonus("{", _BAD, N_("Bad magnet"), N_("Bad capsules drift towards the paddle.")),
        Bonus("W", _BAD, N_("Weak ball"), N_("Two hits in five do no damage.")),
    )
}
