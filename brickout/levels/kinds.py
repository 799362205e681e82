"""What each character of a level stands for. All of LBreakout's have the same meaning here."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Self

from brickout.i18n import N_

EMPTY = "."
SOLID = "E"


class Family(Enum):
    """A family's bricks behave alike. The value is their name and their line in the guide."""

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
    """This is one form of brick. A hit may turn it into a weaker one."""

    char: str  # printable ASCII
    family: Family
    hits: int  # that it takes to break; 0 for a wall
    points: int
    weaker: str = EMPTY  # what it turns into when it has that one's hits left
    stronger: str | None = None  # what it heals into
    colour: str | None = None  # a key of COLOURS, for the bricks that pictures are made of

    @property
    def breakable(self) -> bool:
        """Tell whether it has to go before the level is won."""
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
        Brick(SOLID, Family.SOLID, 0, 0),
    )
}
BREAKABLE = frozenset(char for char, brick in BRICKS.items() if brick.breakable)


def chars_of(family: Family) -> frozenset[str]:
    return frozenset(char for char, brick in BRICKS.items() if brick.family is family)


def hits_in(bricks: str) -> int:
    """Count the hits needed to break every brick of a grid."""
    return sum(BRICKS[char].hits for char in bricks if char != EMPTY)


# The capsule that each character of a bonus grid stands for. The game knows them only by name.
BONUSES = {
    "0": "points_200", "1": "points_500", "2": "points_1000", "3": "points_2000",
    "4": "points_5000", "5": "points_10000", "g": "gold_shower", "+": "widen", "l": "extra_life",
    "s": "sticky", "m": "energy_ball", "b": "extra_ball", "w": "floor", "p": "gun", "<": "slow",
    "j": "joker", "*": "explosive_ball", "}": "good_magnet", "?": "random", "&": "more_time",
    "!": "reset", "-": "narrow", "f": "freeze", ">": "fast", "d": "darkness", "c": "chaos",
    "~": "ghost", "{": "bad_magnet", "W": "weak_ball",
}  # fmt: skip
_LETTERS = {name: letter for letter, name in BONUSES.items()}


class Bonuses(Mapping[int, str]):
    """This gives the name of the capsule in each cell that hides one. It never changes.

    Only files see its letters. It is kept as them too, since a byte a cell is all that a
    stranger's set should cost.
    """

    __slots__ = ("_letters",)

    def __init__(self, names: Mapping[int, str]) -> None:
        cells = range(max(names, default=-1) + 1)
        self._letters = "".join(_LETTERS[names[at]] if at in names else EMPTY for at in cells)

    @classmethod
    def from_letters(cls, letters: str) -> Self:
        """Read a file's grid of bonuses, which has a letter or a dot for each cell."""
        if letters.strip(EMPTY + "".join(BONUSES)):
            raise ValueError("a bonus is of no known kind")
        read = cls({})
        read._letters = letters.rstrip(EMPTY)
        return read

    def letters(self, cells: int = 0) -> str:
        """Write the grid as a file has it, with dots up to at least so many cells."""
        return self._letters.ljust(cells, EMPTY)

    def among(self, cells: Iterable[int]) -> "Bonuses":
        """Keep the bonuses of these cells, each numbered by its place among them."""
        return Bonuses({new: self[old] for new, old in enumerate(cells) if old in self})

    @property
    def end(self) -> int:
        """Give the number of the cell after the last bonus."""
        return len(self._letters)

    def __getitem__(self, cell: int) -> str:
        return BONUSES[self._letters[cell] if 0 <= cell < self.end else EMPTY]

    def __iter__(self) -> Iterator[int]:
        return (cell for cell, letter in enumerate(self._letters) if letter != EMPTY)

    def __len__(self) -> int:
        return self.end - self._letters.count(EMPTY)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bonuses) and self._letters == other._letters

    def __hash__(self) -> int:
        return hash(self._letters)

    def __repr__(self) -> str:
        return f"Bonuses({dict(self)})"


NO_BONUSES = Bonuses({})
