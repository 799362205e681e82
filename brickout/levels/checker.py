"""Finds what an author did not mean: nothing to break, bricks out of reach, capsules stuck."""

from dataclasses import dataclass
from enum import StrEnum

from brickout.i18n import _, ngettext
from brickout.levels.kinds import BREAKABLE, BRICKS
from brickout.levels.model import CELLS, COLUMNS, EMPTY, Level, neighbours, rows_of

SOLID = "E"
EXPLOSIVE, GROWING = "*", "!"
ENERGY_BALL, EXPLOSIVE_BALL, RANDOM = "m", "*", "?"
WALLS = frozenset(char for char, brick in BRICKS.items() if not brick.breakable)


class Problem(StrEnum):
    NOTHING_TO_BREAK = "nothing to break"
    OUT_OF_REACH = "out of reach"
    NEVER_DROPS = "never drops"


@dataclass(frozen=True)
class Finding:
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
    if not level.to_break:
        return [Finding(Problem.NOTHING_TO_BREAK)]
    can_go = removable(level.bricks, level.bonuses)
    stays = [cell for cell in range(CELLS) if cell not in can_go]
    cells = {
        Problem.OUT_OF_REACH: tuple(cell for cell in stays if level.bricks[cell] in BREAKABLE),
        Problem.NEVER_DROPS: tuple(cell for cell in stays if level.bonuses[cell] != EMPTY),
    }
    return [Finding(problem, found) for problem, found in cells.items() if found]


def open_cells(bricks: str, walls: frozenset[str] = WALLS) -> set[int]:
    """The cells that a ball can get to from below, given that it breaks its way through."""
    bottom = range(len(bricks) - COLUMNS, len(bricks))
    reached = {cell for cell in bottom if bricks[cell] not in walls}
    waiting = list(reached)
    while waiting:
        for near in sides(waiting.pop(), len(bricks)):
            if near not in reached and bricks[near] not in walls:
                reached.add(near)
                waiting.append(near)
    return reached


def sides(cell: int, cells: int) -> list[int]:
    """The cells that share an edge with a cell, in a grid of so many."""
    column = cell % COLUMNS
    near = [cell - 1] * (column > 0) + [cell + 1] * (column < COLUMNS - 1)
    return near + [other for other in (cell - COLUMNS, cell + COLUMNS) if 0 <= other < cells]


def removable(bricks: str, bonuses: str, in_play: str = "") -> set[int]:
    """The cells in which a brick can be destroyed, if every capsule is caught and luck is kind.

    `in_play` has the bonuses that are falling or running already.
    """
    rows = len(rows_of(bricks))
    caught = set(in_play)
    while True:
        energy = not caught.isdisjoint((ENERGY_BALL, RANDOM))
        explosive = not caught.isdisjoint((EXPLOSIVE_BALL, RANDOM))
        reached = open_cells(bricks, frozenset(SOLID) if energy else WALLS)
        gone = {cell for cell in reached if bricks[cell] != EMPTY}
        waiting = list(gone)
        while waiting:
            cell = waiting.pop()
            char = bricks[cell]
            struck = explosive and cell in reached and char not in WALLS
            blast = char == EXPLOSIVE or struck
            if not blast and char != GROWING:
                continue
            for near in neighbours(cell, rows):
                blown = blast and bricks[near] in BREAKABLE
                grown = bricks[near] == EMPTY and _grows(near, bricks, gone, rows)
                if near not in gone and (blown or (grown and (blast or near in reached))):
                    gone.add(near)
                    waiting.append(near)
        dropped = {bonuses[cell] for cell in gone if cell < len(bonuses)}
        if dropped <= caught:
            return gone
        caught |= dropped


def _grows(cell: int, bricks: str, gone: set[int], rows: int) -> bool:
    return any(bricks[near] == GROWING and near in gone for near in neighbours(cell, rows))
