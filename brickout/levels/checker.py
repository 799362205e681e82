"""Finds what an author did not mean: nothing to break, bricks out of reach, capsules stuck."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from brickout.arithmetic import divide_up
from brickout.core.headings import PIXEL
from brickout.i18n import _, ngettext
from brickout.levels.boss import Boss
from brickout.levels.course import Course, all_hidden, course_of, faults_of
from brickout.levels.kinds import BREAKABLE, BRICKS, Family, chars_of
from brickout.levels.model import COLUMNS, EMPTY, Level
from brickout.levels.motion import Motion

SOLID, EXPLOSIVE, GROWING = map(chars_of, (Family.SOLID, Family.EXPLOSIVE, Family.GROWING))
ENERGY_BALL, EXPLOSIVE_BALL, RANDOM = "energy_ball", "explosive_ball", "random"
OPENERS = frozenset((ENERGY_BALL, EXPLOSIVE_BALL, RANDOM))  # the capsules that open a level up
WALLS = frozenset(char for char, brick in BRICKS.items() if not brick.breakable)


# A set of cells is an integer with a bit for each, so that a whole grid is flooded at once.
Cells = int


class Problem(StrEnum):
    """These are the mistakes that the checker can find."""

    BAD_MOTION = "bad motion"  # only in the editor, since no file with one is read or written
    NOTHING_TO_BREAK = "nothing to break"
    OUT_OF_REACH = "out of reach"
    NEVER_DROPS = "never drops"


@dataclass(frozen=True)
class Finding:
    """A finding is a problem in a level, with the bricks that have it, for the editor to mark."""

    problem: Problem
    message: str
    cells: tuple[int, ...] = ()  # of the grid
    moving: tuple[int, ...] = ()  # as the level's course numbers them


class Mover(NamedTuple):
    """A mover is a moving brick, with the cells of the grid that it may pass over."""

    char: str  # EMPTY once it has gone
    cells: Cells


@lru_cache(maxsize=4)  # a level in play asks every few seconds
def movers_of(course: Course, carried: Motion = ()) -> list[Mover]:
    """List a course's bricks, each with the rectangle of cells that holds all its places."""
    grid, found = course.grid, []
    width, height = grid.cell_width * PIXEL, grid.cell_height * PIXEL
    for char, (left, top, right, bottom) in zip(
        course.bricks, course.reach(carried).T.tolist(), strict=True
    ):
        first, last = max(left // width, 0), min(divide_up(right, width), grid.columns)
        row = (1 << max(last - first, 0)) - 1 << first
        highest, lowest = max(top // height, 0), min(divide_up(bottom, height), grid.rows)
        rows = _left_column(lowest - highest, grid.columns) << highest * grid.columns
        found.append(Mover(char, row * rows))
    return found


def _carried(level: Level, boss: Boss) -> list[Mover]:
    """List a boss's bricks over all the ground that its phases carry them to.

    What it loses in the fight counts as plain brick.
    """
    course = course_of(level)
    lost = course.rows_of(name for each in boss.phases for name in each.target + each.sheds)
    ground = [movers_of(course, phase.motion) for phase in boss.phases]
    return [
        Mover("d" if row in lost else places[0].char, reduce(or_, (each.cells for each in places)))
        for row, places in enumerate(zip(*ground, strict=True))
    ]


def check(level: Level) -> list[Finding]:
    """List what the level's author probably did not mean."""
    course, first_moving = course_of(level), level.grid.cells
    if faults := list(faults_of(level)):
        return [Finding(Problem.BAD_MOTION, fault.cause) for fault in faults]
    if not level.to_break:
        message = _("There is nothing to break, so the level is won at once.")
        return [Finding(Problem.NOTHING_TO_BREAK, message)]
    capsules = all_hidden(level, first_moving)
    movers = movers_of(course)
    must_go = {n for n, char in enumerate(level.bricks + course.bricks) if char in BREAKABLE}
    if level.boss:  # only its targets must be reached, and its death takes all the rest
        targets = course.rows_of(name for phase in level.boss.phases for name in phase.target)
        must_go, movers = {first_moving + row for row in targets}, _carried(level, level.boss)
    can_go = removable(level.bricks, capsules, (), level.grid.columns, movers)
    findings = []
    for problem, stuck in (Problem.OUT_OF_REACH, must_go), (Problem.NEVER_DROPS, set(capsules)):
        stuck -= can_go
        if cells := tuple(sorted(n for n in stuck if n < first_moving)):
            findings.append(Finding(problem, _about_cells(problem, cells, level), cells))
        for name, members in course.members.items():
            numbers = range(members.start, members.stop)
            if moving := tuple(n for n in numbers if first_moving + n in stuck):
                findings.append(Finding(problem, _about_group(problem, name), moving=moving))
    return findings


def _about_cells(problem: Problem, cells: tuple[int, ...], level: Level) -> str:
    if problem is Problem.OUT_OF_REACH:
        message = ngettext(
            "Nothing can reach the brick at row {row}, column {column}.",
            "Nothing can reach {count} bricks, the first at row {row}, column {column}.",
            len(cells),
        )
    else:
        message = ngettext(
            "The bonus at row {row}, column {column} can never drop.",
            "{count} bonuses can never drop, the first at row {row}, column {column}.",
            len(cells),
        )
    row, column = divmod(cells[0], level.grid.columns)
    return message.format(count=len(cells), row=row + 1, column=column + 1)


def _about_group(problem: Problem, name: str) -> str:
    if problem is Problem.OUT_OF_REACH:
        return _("“{name}” has bricks that nothing can reach.").format(name=name)
    return _("“{name}” has bonuses that can never drop.").format(name=name)


def removable(
    bricks: str,
    capsules: Mapping[int, str],
    in_play: Iterable[str] = (),
    columns: int = COLUMNS,
    movers: Sequence[Mover] = (),
) -> set[int]:
    """Find the bricks that can be destroyed, if every capsule is caught and luck is kind.

    `in_play` names the capsules that are falling or running already. The movers are numbered on
    from the last cell, here and in `capsules`. A moving wall is taken to get out of the way.
    """
    openers = OPENERS.intersection(in_play)
    while True:
        gone = _destroyed(bricks, openers, columns, movers)
        found = {
            name for cell, name in capsules.items() if name in OPENERS and gone >> cell & 1
        } - openers
        if not found:
            return {cell for cell, bit in enumerate(reversed(f"{gone:b}")) if bit == "1"}
        openers |= found


def _destroyed(
    bricks: str, openers: frozenset[str], columns: int, movers: Sequence[Mover]
) -> Cells:
    """Find the bricks that can go, given these capsules."""
    energy = not openers.isdisjoint((ENERGY_BALL, RANDOM))
    explosive_ball = not openers.isdisjoint((EXPLOSIVE_BALL, RANDOM))
    shape = _Shape(columns, len(bricks) // columns)
    empty, standing, explosive, growing = (
        _cells(bricks, chars) for chars in (frozenset(EMPTY), BREAKABLE, EXPLOSIVE, GROWING)
    )
    walls = SOLID if energy else WALLS
    reached = shape.reached_from_below(((1 << len(bricks)) - 1) & ~_cells(bricks, walls))
    gone = reached & ~empty
    hit = {n for n, each in enumerate(movers) if each.char not in walls and each.cells & reached}
    while True:
        # Each round blows up and grows what the round before has made possible.
        standing |= shape.around(gone & growing) & empty
        blasts = (gone & explosive) | (standing & reached if explosive_ball else 0)
        bombs = (movers[n] for n in hit if explosive_ball or movers[n].char in EXPLOSIVE)
        blasted = shape.around(reduce(or_, (c for char, c in bombs if char in BREAKABLE), blasts))
        more = standing & ~gone & (reached | blasted)
        caught = {
            n for n, (char, cells) in enumerate(movers) if char in BREAKABLE and cells & blasted
        }
        if not more and caught <= hit:
            return gone | sum(1 << n for n in hit if movers[n].char != EMPTY) << len(bricks)
        gone |= more
        hit |= caught


class _Shape(NamedTuple):
    """A shape spreads sets of cells across a grid of its size."""

    columns: int
    rows: int

    def reached_from_below(self, passable: Cells) -> Cells:
        """Flood the cells that a ball can get to from the bottom row, breaking its way through."""
        last_row = (self.rows - 1) * self.columns
        reached = passable >> last_row << last_row
        while more := (self.beside(reached) | self.above_and_below(reached)) & passable & ~reached:
            reached |= more
        return reached

    def beside(self, cells: Cells) -> Cells:
        left_column = _left_column(self.rows + 1, self.columns)
        return (cells & ~left_column) >> 1 | (cells << 1) & ~left_column

    def above_and_below(self, cells: Cells) -> Cells:
        return cells >> self.columns | cells << self.columns

    def around(self, cells: Cells) -> Cells:
        """Add the eight neighbours of each cell, some of which may lie below the grid."""
        wide = cells | self.beside(cells)
        return wide | self.above_and_below(wide)


def _cells(grid: str, chars: frozenset[str]) -> Cells:
    return int(grid[::-1].encode().translate(_bit_table(chars)), 2)


@cache
def _bit_table(chars: frozenset[str]) -> bytes:
    return bytes(ord("1" if chr(byte) in chars else "0") for byte in range(256))


@cache
def _left_column(rows: int, columns: int) -> Cells:
    return sum(1 << row * columns for row in range(rows))
