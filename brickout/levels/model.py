"""A level and a set of levels, whatever file they came from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from hashlib import blake2b

from brickout.levels.kinds import BONUSES, BREAKABLE, BRICKS, hits_in
from brickout.levels.kinds import EMPTY as EMPTY

COLUMNS = 14
ROWS = 18
CELLS = COLUMNS * ROWS
BLANK = EMPTY * CELLS

MAX_LEVELS = 2_000  # in a set; the longest that LBreakoutHD ships has 278
MAX_TEXT = 200  # characters in a name, an author or a hint
MAX_PAR = 3_600  # seconds
FIRST_VERSION = "1.00"
BONUS_ROUNDS = ("fighter", "pong", "maze", "sortie")

BRICK_CHARS = frozenset(BRICKS) | {EMPTY}
BONUS_CHARS = frozenset(BONUSES) | {EMPTY}


class World(StrEnum):
    """Chooses a level's palette and music."""

    MEADOW = "meadow"
    FOUNDRY = "foundry"
    REEF = "reef"
    NEBULA = "nebula"


@dataclass(frozen=True, slots=True)
class Level:
    name: str
    author: str
    # One LBreakout character a cell, row after row from the top: COLUMNS * ROWS of each.
    bricks: str
    bonuses: str
    par: int | None = None  # seconds
    world: World | None = None
    hint: str = ""  # one line, shown before the serve
    bonus_round: str | None = None  # the game that follows the level, one of BONUS_ROUNDS

    def __post_init__(self) -> None:
        for grid, chars in (self.bricks, BRICK_CHARS), (self.bonuses, BONUS_CHARS):
            if len(grid) != CELLS or not chars.issuperset(grid):
                raise ValueError(f"a grid is {CELLS} known characters")
        if max(len(self.name), len(self.author), len(self.hint)) > MAX_TEXT:
            raise ValueError(f"a name, an author or a hint has at most {MAX_TEXT} characters")
        if self.par is not None and not 1 <= self.par <= MAX_PAR:
            raise ValueError(f"par is from 1 to {MAX_PAR} seconds")
        if self.bonus_round not in (None, *BONUS_ROUNDS):
            raise ValueError(f"a bonus round is one of {BONUS_ROUNDS}")

    @property
    def identity(self) -> str:
        """The same for the same cells, whatever the level or its file is called."""
        return blake2b((self.bricks + self.bonuses).encode(), digest_size=12).hexdigest()

    @property
    def to_break(self) -> int:
        """The bricks that must go for the level to be won."""
        return sum(map(BREAKABLE.__contains__, self.bricks))

    @property
    def capsules(self) -> dict[int, str]:
        """Give the name of the capsule in each cell that has one."""
        return {cell: BONUSES[char] for cell, char in enumerate(self.bonuses) if char != EMPTY}

    @property
    def par_or_estimate(self) -> int:
        """Give the par in seconds, or an estimate of it if the author gave none."""
        return self.par or estimated_par(self.bricks)


@dataclass(frozen=True, slots=True)
class LevelSet:
    name: str
    levels: tuple[Level, ...]
    version: str = FIRST_VERSION  # the author's label, which changes nothing

    def __post_init__(self) -> None:
        if not 1 <= len(self.levels) <= MAX_LEVELS:
            raise ValueError(f"a set has from 1 to {MAX_LEVELS} levels")

    @property
    def authors(self) -> list[str]:
        """Each one once, in order of appearance."""
        return list(dict.fromkeys(level.author for level in self.levels if level.author))


def estimated_par(bricks: str) -> int:
    """Estimate a grid's par, by a fit to the handicapped bot's times on LBreakoutHD's levels."""
    return round_par(35 + hits_in(bricks) * 60 // 100)


def round_par(seconds: int) -> int:
    """Round a time up to a multiple of five seconds."""
    return min(max(-(-seconds // 5) * 5, 5), MAX_PAR)


def grid_of(rows: Iterable[str]) -> str:
    """A whole grid from its top rows, each of which may be short."""
    return "".join(row.ljust(COLUMNS, EMPTY) for row in rows).ljust(CELLS, EMPTY)


def rows_of(grid: str) -> list[str]:
    return [grid[start : start + COLUMNS] for start in range(0, len(grid), COLUMNS)]


def neighbours(cell: int, rows: int = ROWS) -> Iterator[int]:
    """The cells around a cell, corners included, in a grid of so many rows."""
    row, column = divmod(cell, COLUMNS)
    for near_row in range(max(row - 1, 0), min(row + 2, rows)):
        for near_column in range(max(column - 1, 0), min(column + 2, COLUMNS)):
            if (near := near_row * COLUMNS + near_column) != cell:
                yield near
