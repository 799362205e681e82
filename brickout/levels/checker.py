"""Finds what an author did not mean: nothing to break, bricks out of reach, capsules stuck."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from brickout.i18n import _, ngettext
from brickout.levels.kinds import BREAKABLE, BRICKS, Family, chars_of
from brickout.levels.model import CELLS, COLUMNS, EMPTY, Level, neighbours

SOLID, EXPLOSIVE, GROWING = map(chars_of, (Family.SOLID, Family.EXPLOSIVE, Family.GROWING))
ENERGY_BALL, EXPLOSIVE_BALL, RANDOM = "m", "*", "?"
KEYS = frozenset((ENERGY_BALL, EXPLOSIVE_BALL, RANDOM))  # the capsules that open a level up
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


def _open_cells(bricks: str, walls: frozenset[str]) -> set[int]:
    """The cells that a ball can get to from below, given that it breaks its way through."""
    sides = _sides(len(bricks))
    bottom = range(len(bricks) - COLUMNS, len(bricks))
    reached = {cell for cell in bottom if bricks[cell] not in walls}
    waiting = list(reached)
    while waiting:
        for near in sides[waiting.pop()]:
            if near not in reached and bricks[near] not in walls:
                reached.add(near)
                waiting.append(near)
    return reached


@cache
def _sides(cells: int) -> list[list[int]]:
    """For each cell of a grid of so many, the cells that share an edge with it."""
    return [
        [near for near in neighbours(cell, cells // COLUMNS) if abs(near - cell) in (1, COLUMNS)]
        for cell in range(cells)
    ]


def removable(bricks: str, bonuses: str, in_play: str = "") -> set[int]:
    """The cells in which a brick can be destroyed, if every capsule is caught and luck is kind.

    `in_play` has the bonuses that are falling or running already.
    """
    keys = KEYS.intersection(in_play)
    while True:
        gone = _destroyed(bricks, keys)
        found = KEYS.intersection(bonuses[cell] for cell in gone if cell < len(bonuses))
        if found <= keys:
            return gone
        keys |= found


def _destroyed(bricks: str, keys: frozenset[str]) -> set[int]:
    rows = len(bricks) // COLUMNS
    energy = not keys.isdisjoint((ENERGY_BALL, RANDOM))
    explosive = not keys.isdisjoint((EXPLOSIVE_BALL, RANDOM))
    reached = _open_cells(bricks, SOLID if energy else WALLS)
    gone = {cell for cell in reached if bricks[cell] != EMPTY}
    grown: set[int] = set()
    while True:
        # Each round blows up and grows what the round before has made possible.
        grown.update(
            near
            for cell in gone
            if bricks[cell] in GROWING
            for near in neighbours(cell, rows)
            if bricks[near] == EMPTY
        )
        standing = grown.union(cell for cell, char in enumerate(bricks) if char in BREAKABLE)
        blasts = {cell for cell in gone if bricks[cell] in EXPLOSIVE}
        if explosive:
            blasts |= standing & reached
        more = {
            cell
            for cell in standing - gone
            if cell in reached or not blasts.isdisjoint(neighbours(cell, rows))
        }
        if not more:
            return gone
        gone |= more
