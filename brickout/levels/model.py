"""A level and a set of levels, whatever file they came from."""

from dataclasses import dataclass
from hashlib import blake2b

COLUMNS = 14
ROWS = 18
EMPTY = "."


@dataclass(frozen=True, slots=True)
class Level:
    name: str
    author: str
    # One LBreakout character a cell, row after row from the top: COLUMNS * ROWS of each.
    bricks: str
    bonuses: str
    par: int | None = None  # seconds

    @property
    def identity(self) -> str:
        """The same for the same cells, whatever the level or its file is called."""
        return blake2b((self.bricks + self.bonuses).encode(), digest_size=12).hexdigest()


@dataclass(frozen=True, slots=True)
class LevelSet:
    name: str
    levels: tuple[Level, ...]
