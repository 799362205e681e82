"""Finds what an author did not mean: nothing to break, bricks out of reach, capsules stuck."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from brickout.i18n import _, ngettext
from brickout.levels.kinds import BREAKABLE, BRICKS, Family, chars_of
from brickout.levels.model import CELLS, COLUMNS, EMPTY, Level

SOLID, EXPLOSIVE, GROWING = map(chars_of, (Family.SOLID, Family.EXPLOSIVE, Family.GROWING))
ENERGY_BALL, EXPLOSIVE_BALL, RANDOM = "energy_ball", "explosive_ball", "random"
KEYS = frozenset((ENERGY_BALL, EXPLOSIVE_BALL, RANDOM))  # the capsules that open a level up
WALLS = frozenset(char for char, brick in BRICKS.items() if not brick.breakable)


# A set of cells is an integer with a bit for each, so that a whole grid is flooded at once.
Cells = int


class Problem(StrEnum):
    NOTHING_TO_BREAK = "nothing to break"
    OUT_OF_REACH = "out of reach"
    NEVER_DROPS = "never drops"


@dataclass(frozen=True)
class Finding:
    """A finding is a problem in a level, with the cells that have it."""

    problem: Problem
    cells: tuple[int, ...] = ()  # row * COLUMNS + column, for the editor to mark

    @property
    def message(self) -> str:
        if self.problem is Problem.NOTHING_TO_BREAK:
            return _("There is nothing to break, so the level is won at once.")
        count = len(self.cells)
        if self.problem is Problem.OUT_OF_REACH:
            message = ngettext(
                "Nothing can reach the brick at row {row}, column {column}.",
                "Nothing can reach {count} bricks, the first at row {row}, column {column}.",
                count,
            )
        else:
            message = ngettext(
                "The bonus at row {row}, column {column} can never drop.",
                "{count} bonuses can never drop, the first at row {row}, column {column}.",
                count,
            )
        row, column = divmod(self.cells[0], COLUMNS)
        return message.format(count=count, row=row + 1, column=column + 1)


def check(level: Level) -> list[Finding]:
    """List what the level's author probably did not mean."""
    if not level.to_break:
        return [Finding(Problem.NOTHING_TO_BREAK)]
    can_go = removable(level.bricks, level.capsules)
    stays = [cell for cell in range(CELLS) if cell not in can_go]
    cells = {
        Problem.OUT_OF_REACH: tuple(cell for cell in stays if level.bricks[cell] in BREAKABLE),
        Problem.NEVER_DROPS: tuple(cell for cell in stays if level.bonuses[cell] != EMPTY),
    }
    return [Finding(problem, found) for problem, found in cells.items() if found]


def removable(bricks: str, capsules: Mapping[int, str], in_play: Iterable[str] = ()) -> set[int]:
    """Find the cells whose bricks can be destroyed, if every capsule is caught and luck is kind.

    `in_play` names the capsules that are falling or running already.
    """
    keys = KEYS.intersection(in_play)
    while True:
        gone = _destroyed(bricks, keys)
        found = {
            name for cell, name in capsules.items() if name in KEYS and gone >> cell & 1
        } - keys
        if not found:
            return {cell for cell, bit in enumerate(reversed(f"{gone:b}")) if bit == "1"}
        keys |= found


def _destroyed(bricks: str, keys: frozenset[str]) -> Cells:
    """Find the bricks that can go, given these capsules."""
    energy = not keys.isdisjoint((ENERGY_BALL, RANDOM))
    explosive_ball = not keys.isdisjoint((EXPLOSIVE_BALL, RANDOM))
    rows = len(bricks) // COLUMNS
    empty, standing, explosive, growing = (
        _cells(bricks, chars) for chars in (frozenset(EMPTY), BREAKABLE, EXPLOSIVE, GROWING)
    )
    walls = _cells(bricks, SOLID if energy else WALLS)
    reached = _reached_from_below(((1 << len(bricks)) - 1) & ~walls, rows)
    gone = reached & ~empty
    while True:
        # Each round blows up and grows what the round before has made possible.
        standing |= _around(gone & growing, rows) & empty
        blasts = (gone & explosive) | (standing & reached if explosive_ball else 0)
        more = standing & ~gone & (reached | _around(blasts, rows))
        if not more:
            return gone
        gone |= more


def _reached_from_below(passable: Cells, rows: int) -> Cells:
    """Flood the cells that a ball can get to from the bottom row, breaking its way through."""
    reached = passable >> (rows - 1) * COLUMNS << (rows - 1) * COLUMNS
    while more := (_beside(reached, rows) | _above_and_below(reached)) & passable & ~reached:
        reached |= more
    return reached


def _cells(grid: str, chars: frozenset[str]) -> Cells:
    return int(grid[::-1].encode().translate(_bit_table(chars)), 2)


@cache
def _bit_table(chars: frozenset[str]) -> bytes:
    return bytes(ord("1" if chr(byte) in chars else "0") for byte in range(256))


@cache
def _left_column(rows: int) -> Cells:
    return sum(1 << row * COLUMNS for row in range(rows))


def _beside(cells: Cells, rows: int) -> Cells:
    left_column = _left_column(rows + 1)
    return (cells & ~left_column) >> 1 | (cells << 1) & ~left_column


def _above_and_below(cells: Cells) -> Cells:
    return cells >> COLUMNS | cells << COLUMNS


def _around(cells: Cells, rows: int) -> Cells:
    """Add the eight neighbours of each cell, some of which may lie below the grid."""
    wide = cells | _beside(cells, rows)
    return wide | _above_and_below(wide)
