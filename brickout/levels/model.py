"""A level and a set of levels, whatever file they came from."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace
from enum import StrEnum
from functools import reduce
from hashlib import blake2b
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta

from brickout.arithmetic import clamp, divide_up
from brickout.i18n import N_, _
from brickout.levels.boss import MAX_PARTS, Boss, BossPhase, Look
from brickout.levels.kinds import BREAKABLE, BRICKS, NO_BONUSES, SOLID, Bonuses, hits_in
from brickout.levels.kinds import EMPTY as EMPTY
from brickout.levels.motion import (
    MAX_SECONDS,
    TICK_RATE,
    LevelError,
    Motion,
    Point,
    require,
    require_few_lines,
)

# The standard grid, which is LBreakout's and the only one of format 1.
COLUMNS = 14
ROWS = 18
CELLS = COLUMNS * ROWS
BLANK = EMPTY * CELLS

# In pixels:
BRICKS_BOTTOM = 360  # no brick is laid, or moves, below this
WIDTHS = range(560, 841)  # of a field
CELL_WIDTHS, CELL_HEIGHTS = range(10, 41), range(10, 21)

MAX_GROUP_NAME = 40  # characters
MAX_LEVELS = 2_000  # in a set; the longest that LBreakoutHD ships has 278
MAX_TEXT = 200  # characters in a name, an author or a hint
MAX_PAR = 3_600  # seconds
SECONDS_A_HIT = 4  # of a boss, for a par that its author left out
FIRST_VERSION = "1.00"
BONUS_ROUNDS = ("fighter", "pong", "maze", "sortie")

BRICK_CHARS = frozenset(BRICKS) | {EMPTY}


class WorldName(StrEnum):
    """A world's name chooses a level's scenery and music."""

    MEADOW = "meadow"
    FOUNDRY = "foundry"
    REEF = "reef"
    NEBULA = "nebula"
    CLOCKWORK = "clockwork"


# These take turns in Endless, and in a set that names no world.
ROTATING_WORLDS = (WorldName.MEADOW, WorldName.FOUNDRY, WorldName.REEF, WorldName.NEBULA)


def fewest_columns(cell_width: int) -> int:
    return divide_up(WIDTHS[0], max(cell_width, 1))


def most_columns(cell_width: int) -> int:
    return WIDTHS[-1] // max(cell_width, 1)


@dataclass(frozen=True, slots=True)
class Grid:
    """A grid gives the number and size of a level's cells, and so the width of its field."""

    columns: int = COLUMNS
    cell_width: int = 40  # pixels
    cell_height: int = 20

    def __post_init__(self) -> None:
        if self.cell_width not in CELL_WIDTHS or self.cell_height not in CELL_HEIGHTS:
            raise LevelError("cell", _("A cell is from 10 × 10 to 40 × 20 pixels."))
        least, most = fewest_columns(self.cell_width), most_columns(self.cell_width)
        if not least <= self.columns <= most:
            cause = _("With cells {width} pixels wide, a level has from {least} to {most} columns.")
            raise LevelError("columns", cause.format(width=self.cell_width, least=least, most=most))

    @property
    def rows(self) -> int:
        return BRICKS_BOTTOM // self.cell_height

    @property
    def width(self) -> int:
        return self.columns * self.cell_width

    @property
    def cells(self) -> int:
        return self.columns * self.rows

    @property
    def blank(self) -> str:
        return EMPTY * self.cells


STANDARD_GRID = Grid()


@dataclass(frozen=True, slots=True)
class Group:
    """A group is a named set of bricks that move together, each the size of one of the cells.

    Its bricks stand as they are drawn, unless they form a `ring` or `follow` one another. Then
    they are one row, in which an empty cell is a gap. Lengths are pixels, and times are ticks.
    """

    name: str
    bricks: str  # a character a cell, row after row, as in a level
    bonuses: Bonuses
    columns: int
    at: Point  # in the field: the middle of the drawing, of the ring, or of the first of a chain
    motion: Motion = ()
    ring: int = 0  # the radius of a circle that the bricks share evenly, clockwise from the top
    follow: int = 0  # each brick goes where the one before it was this long ago
    stagger: Point = (0, 0)  # each column, and each row, moves this much later than the last
    start: int = 0  # how far into its motion the group is when the level begins
    pivot: Point | None = None  # what it spins and swings round, if not `at`
    look: Look | None = None  # in place of a brick's picture and size

    def __post_init__(self) -> None:
        if not 1 <= len(self.name) <= MAX_GROUP_NAME:
            cause = _("A group needs a name of at most {most} characters.")
            raise LevelError("name", cause.format(most=MAX_GROUP_NAME))
        require_few_lines(self.motion)
        for key, (x, y) in ("at", self.at), ("pivot", self.pivot or self.at):
            if not (0 <= x <= WIDTHS[-1] and 0 <= y <= BRICKS_BOTTOM):
                raise LevelError(key, _("“{key}” is outside the field.").format(key=key))
        require("ring", self.ring, 0, WIDTHS[-1] // 2)
        require("follow", self.follow, 0, MAX_SECONDS, TICK_RATE)
        for key, ticks in ("start", self.start), *(("stagger", each) for each in self.stagger):
            require(key, ticks, -MAX_SECONDS, MAX_SECONDS, TICK_RATE)
        if not 1 <= self.columns <= len(self.bricks) or (self.rows > 1 and not self.is_drawn):
            raise ValueError("a group has at least one cell, and a ring or a chain one row")
        _check_cells(self.bricks, self.bonuses, self.columns * self.rows)

    @property
    def rows(self) -> int:
        return len(self.bricks) // self.columns

    @property
    def is_drawn(self) -> bool:
        """Tell whether the bricks stand as they are drawn, and not in a ring or a chain."""
        return not (self.ring or self.follow)

    @property
    def cells(self) -> list[int]:
        """List the cells of its drawing that hold a brick."""
        return [cell for cell, char in enumerate(self.bricks) if char != EMPTY]

    def corner(self, grid: Grid) -> Point:
        """Give the top left corner of the drawing in the field."""
        x, y = self.at
        return x - self.columns * grid.cell_width // 2, y - self.rows * grid.cell_height // 2


class Drawing(NamedTuple):
    """A drawing holds the fields of a group that say what it looks like and where it is."""

    bricks: str
    bonuses: Bonuses
    columns: int
    at: Point


def crop(bricks: str, bonuses: Bonuses, grid: Grid) -> Drawing:
    """Cut the smallest drawing that holds all the bricks out of a grid's cells."""
    filled = [divmod(cell, grid.columns) for cell, char in enumerate(bricks) if char != EMPTY]
    if not filled:
        return Drawing(EMPTY, NO_BONUSES, 1, (grid.width // 2, BRICKS_BOTTOM // 2))
    rows, columns = (range(min(each), max(each) + 1) for each in zip(*filled, strict=True))
    kept = [row * grid.columns + column for row in rows for column in columns]
    x = columns[0] * grid.cell_width + len(columns) * grid.cell_width // 2
    y = rows[0] * grid.cell_height + len(rows) * grid.cell_height // 2
    hidden = Bonuses({at: name for at, name in bonuses.items() if bricks[at] != EMPTY}).among(kept)
    return Drawing("".join(bricks[cell] for cell in kept), hidden, len(columns), (x, y))


class Size(NamedTuple):
    """A size counts what makes a level or a set large, or gives the limits on that."""

    cells: int  # of grids and of groups' drawings
    groups: int
    moving_bricks: int
    parts: int  # each leg of a path counts as one
    seconds: int  # that the lines of motion take, each run once
    steps: int  # of a boss's scripts, and one for each phase

    def plus(self, other: "Size") -> "Size":
        return Size(*map(sum, zip(self, other, strict=True)))

    def require_within(self, limits: "Size") -> None:
        for count, limit, noun in zip(self, limits, _SIZE_NOUNS, strict=True):
            if count > limit:
                if limits is SET_LIMITS:
                    cause = _("The set has more than the limit of {limit:,} {things}. Split it.")
                else:
                    cause = _("The level has more than the limit of {limit:,} {things}.")
                raise LevelError("", cause.format(limit=limit, things=_(noun)))


_SIZE_NOUNS = (
    N_("cells"), N_("groups"), N_("moving bricks"), N_("parts of motion"), N_("seconds of motion"),
    N_("phases and steps"),
)  # fmt: skip
NO_SIZE = Size(0, 0, 0, 0, 0, 0)
LEVEL_LIMITS = Size(
    cells=32_000, groups=64, moving_bricks=2_048, parts=512, seconds=3_600, steps=264
)
# With these a set fits a playlist and a replay, and is checked in seconds.
SET_LIMITS = Size(MAX_LEVELS * CELLS, 2_000, 50_000, 10_000, 50_000, 4_000)


def _check_cells(bricks: str, bonuses: Bonuses, cells: int) -> None:
    if len(bricks) != cells or not BRICK_CHARS.issuperset(bricks) or bonuses.end > cells:
        raise ValueError(f"a grid is {cells} known characters")


def require_groups(phase: BossPhase, groups: Iterable[Group]) -> None:
    """Refuse a phase that names a group which is not there, or whose target could be broken."""
    bricks = {group.name: set(group.bricks) - {EMPTY} for group in groups}
    for key, names in phase.names().items():
        for name in names:
            if name not in bricks:
                cause = _("The boss needs a group “{name}”.")
            elif key == "target" and bricks[name] != {SOLID}:
                cause = _("“{name}” is a target, so it must be made of solid bricks (E).")
            else:
                continue
            raise LevelError(key, cause.format(name=name[:MAX_GROUP_NAME]))


@dataclass(frozen=True, slots=True)
class Level:
    """A level is a grid of bricks and the bonuses in them, and any groups of bricks that move."""

    name: str
    author: str
    bricks: str  # an LBreakout character for each of the grid's cells, row after row from the top
    bonuses: Bonuses = NO_BONUSES
    par: int | None = None  # seconds
    world: WorldName | None = None
    hint: str = ""  # one line, shown before the serve
    bonus_round: str | None = None  # the game that follows the level, one of BONUS_ROUNDS
    grid: Grid = STANDARD_GRID
    groups: Annotated[tuple[Group, ...], Meta(max_length=LEVEL_LIMITS.groups)] = ()
    boss: Boss | None = None  # it is made of all the groups

    def __post_init__(self) -> None:
        _check_cells(self.bricks, self.bonuses, self.grid.cells)
        if self.groups:
            self.size.require_within(LEVEL_LIMITS)
            if len({group.name for group in self.groups}) < len(self.groups):
                raise LevelError("name", _("Another group of this level has the same name."))
            if sum(len(group.cells) for group in self.groups if group.look) > MAX_PARTS:
                cause = _("At most {most} bricks of a level can have a look.")
                raise LevelError("look", cause.format(most=MAX_PARTS))
        for phase in self.boss.phases if self.boss else ():
            require_groups(phase, self.groups)
        if max(len(self.name), len(self.author), len(self.hint)) > MAX_TEXT:
            raise ValueError(f"a name, an author or a hint has at most {MAX_TEXT} characters")
        if self.par is not None and not 1 <= self.par <= MAX_PAR:
            raise ValueError(f"par is from 1 to {MAX_PAR} seconds")
        if self.bonus_round not in (None, *BONUS_ROUNDS):
            raise ValueError(f"a bonus round is one of {BONUS_ROUNDS}")

    @property
    def is_standard(self) -> bool:
        """Tell whether the level has LBreakout's grid and nothing that moves."""
        return self.grid == STANDARD_GRID and not self.groups

    @property
    def identity(self) -> str:
        """Hash the cells and their motion, whatever the level, its groups or its file is called."""
        content = (self.bricks + self.bonuses.letters(self.grid.cells)).encode()
        if not self.is_standard:
            groups = [astuple(group)[1:] for group in self.groups]
            content += msgspec.json.encode([astuple(self.grid), groups], enc_hook=Bonuses.letters)
        if boss := self.boss:
            for number, group in enumerate(self.groups):  # no name has a line break
                boss = boss.renamed(group.name, f"\n{number}")
            content += msgspec.json.encode([replace(each, hint="") for each in boss.phases])
        return blake2b(content, digest_size=12).hexdigest()

    @property
    def size(self) -> Size:
        drawn = "".join(group.bricks for group in self.groups)
        phases = self.boss.phases if self.boss else ()
        lines = [line for group in self.groups for line in group.motion]
        lines += [line for phase in phases for line in phase.motion]
        return Size(
            len(self.bricks) + len(drawn),
            len(self.groups),
            len(drawn) - drawn.count(EMPTY),
            sum(len(part.legs) or 1 for line in lines for part in line.parts),
            sum(line.ticks for line in lines) // TICK_RATE,
            sum(1 + len(phase.script) for phase in phases),
        )

    @property
    def all_bricks(self) -> str:
        """Join the cells of the grid and of every group."""
        return self.bricks + "".join(group.bricks for group in self.groups)

    @property
    def all_bonuses(self) -> list[str]:
        """List the capsules that the grid and the groups hide."""
        layers = self.bonuses, *(group.bonuses for group in self.groups)
        return [name for layer in layers for name in layer.values()]

    @property
    def to_break(self) -> int:
        """Count the bricks, still or moving, that must go, and the hits that a boss takes."""
        hits = self.boss.hits if self.boss else 0
        return sum(map(BREAKABLE.__contains__, self.all_bricks)) + hits

    @property
    def par_or_estimate(self) -> int:
        """Give the par in seconds, or an estimate of it if the author gave none."""
        if self.boss and not self.par:
            return round_par(SECONDS_A_HIT * self.boss.hits)
        return self.par or estimated_par(self.all_bricks)


@dataclass(frozen=True, slots=True)
class LevelSet:
    """A set is the levels of one file, in the order in which they are played."""

    name: str
    levels: tuple[Level, ...]
    version: str = FIRST_VERSION  # the author's label, which changes nothing

    def __post_init__(self) -> None:
        if not 1 <= len(self.levels) <= MAX_LEVELS:
            raise ValueError(f"a set has from 1 to {MAX_LEVELS} levels")
        if not all(level.is_standard for level in self.levels):
            sizes = (level.size for level in self.levels)
            reduce(Size.plus, sizes).require_within(SET_LIMITS)

    @property
    def authors(self) -> list[str]:
        """List each author once, in order of appearance."""
        return list(dict.fromkeys(level.author for level in self.levels if level.author))


def estimated_par(bricks: str) -> int:
    """Estimate a grid's par, by a fit to the handicapped bot's times on LBreakoutHD's levels."""
    return round_par(35 + hits_in(bricks) // 4)


def round_par(seconds: int) -> int:
    """Round a time up to a multiple of five seconds."""
    return clamp(divide_up(seconds, 5) * 5, 5, MAX_PAR)


def grid_of(rows: Iterable[str], grid: Grid = STANDARD_GRID) -> str:
    """Make all of a grid's cells from its top rows, each of which may be short."""
    return "".join(row.ljust(grid.columns, EMPTY) for row in rows).ljust(grid.cells, EMPTY)


def rows_of(cells: str, columns: int = COLUMNS) -> list[str]:
    return [cells[start : start + columns] for start in range(0, len(cells), columns)]
