"""A set of levels while it is edited: every change that the editor can make, with undo and redo."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, repeat
from typing import Any, NamedTuple, Self

from brickout.errors import BrickoutError
from brickout.i18n import _
from brickout.levels.model import (
    BLANK,
    COLUMNS,
    EMPTY,
    FIRST_VERSION,
    MAX_LEVELS,
    MAX_TEXT,
    ROWS,
    Level,
    LevelSet,
    neighbours,
    rows_of,
)
from brickout.levels.source import UTF_8
from brickout.text import plain

UNDO_STEPS = 1_000

Place = tuple[int, int]  # a column and a row, which may lie outside the grid


class Brush(NamedTuple):
    """A brush paints one kind of brick or of bonus."""

    char: str
    bonus: bool = False

    @property
    def eraser(self) -> "Brush":
        """A bonus brush's eraser leaves the brick; a brick brush's takes the bonus too."""
        return Brush(EMPTY, self.bonus)


@dataclass(frozen=True, slots=True)
class Page:
    """A level and the lines that it was read from, whose comments move and are saved with it."""

    level: Level
    text: str = ""


@dataclass(frozen=True, slots=True)
class Content:
    """This is all that is saved. It never changes, so steps of undo share most of it."""

    name: str
    pages: tuple[Page, ...]
    version: str = FIRST_VERSION
    # The file that it was read from, if any:
    is_toml: bool = True
    head: str = ""  # the text above the first level
    foot: str = ""  # the comments below the last
    encoding: str = UTF_8  # in which an LBreakout set is written back

    @classmethod
    def of(cls, level_set: LevelSet, texts: Iterable[str] = (), **origin: Any) -> Self:
        """Wrap a set, with the text of each level if it comes from a file."""
        pages = map(Page, level_set.levels, chain(texts, repeat("")))
        return cls(level_set.name, tuple(pages), level_set.version, **origin)

    @classmethod
    def blank(cls, name: str = "") -> Self:
        return cls(name, (Page(Level("", "", BLANK, BLANK)),))

    @property
    def level_set(self) -> LevelSet:
        return LevelSet(self.name, tuple(page.level for page in self.pages), self.version)


class Step(NamedTuple):
    """One step of undo records the content and the level on show, before and after."""

    before: tuple[Content, int]
    after: tuple[Content, int]


def line(start: Place, end: Place) -> Iterator[int]:
    """Yield the grid's cells on a straight line, both ends included, each touching the last."""
    (column, row), across, down = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down), 1)
    for step in range(steps + 1):
        x, y = column + round(across * step / steps), row + round(down * step / steps)
        if 0 <= x < COLUMNS and 0 <= y < ROWS:
            yield y * COLUMNS + x


def opposite(cell: int) -> int:
    """Return the cell's mirror image across the upright middle line."""
    return cell + COLUMNS - 1 - 2 * (cell % COLUMNS)


def tidy(text: str) -> str:
    """Trim a typed name to what a file will give back."""
    return plain(text).strip()[:MAX_TEXT].rstrip()


class Document:
    """A document holds the set that is being edited, the level on show and the undo history."""

    def __init__(self, content: Content, index: int = 0) -> None:
        self.content = content
        self.index = index  # of the level on show
        self.mirrored = False  # painting and filling happen on both sides
        self._done: deque[Step] = deque(maxlen=UNDO_STEPS)
        self._undone: list[Step] = []
        self._in_stroke = False  # further painting joins the latest step

    @property
    def level(self) -> Level:
        return self.content.pages[self.index].level

    @property
    def count(self) -> int:
        return len(self.content.pages)

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        self.end_stroke()
        if self._done:
            self._undone.append(self._done.pop())
            self.content, self.index = self._undone[-1].before

    def redo(self) -> None:
        self.end_stroke()
        if self._undone:
            self._done.append(self._undone.pop())
            self.content, self.index = self._done[-1].after

    # Cells.

    def paint(self, cells: Iterable[int], brush: Brush) -> None:
        """All painting until `end_stroke`, or any other change, is one step of undo."""
        joins, before = self._in_stroke, self.content
        self._put(cells, brush)
        if self.content is not before:
            if joins:
                after = self._done.pop().after
                self._done[-1] = self._done[-1]._replace(after=after)
            joins = True
        self._in_stroke = joins

    def end_stroke(self) -> None:
        self._in_stroke = False

    def fill(self, cell: int, brush: Brush) -> None:
        """Flood the like cells that are joined by edges. Bonuses keep to one kind of brick."""
        level = self.level

        def kind(of: int) -> str:
            return level.bricks[of] + (level.bonuses[of] if brush.bonus else "")

        region, waiting = {cell}, [cell]
        while waiting:
            here = waiting.pop()
            for near in neighbours(here):
                by_edge = abs(near - here) in (1, COLUMNS)
                if by_edge and near not in region and kind(near) == kind(cell):
                    region.add(near)
                    waiting.append(near)
        self._put(region, brush)

    def pick(self, cell: int, held: Brush) -> Brush | None:
        """Make a brush of a cell's brick or bonus; given both, of the sort that is held."""
        both = Brush(self.level.bricks[cell]), Brush(self.level.bonuses[cell], bonus=True)
        found = (brush for brush in both if brush.char != EMPTY)
        return min(found, key=lambda brush: brush.bonus != held.bonus, default=None)

    def reflect(self) -> None:
        """Copy the left half onto the right, mirrored; the other way if the left is empty."""
        half = COLUMNS // 2
        rows = rows_of(self.level.bricks + self.level.bonuses)
        way = 1 if any(row[:half].strip(EMPTY) for row in rows) else -1

        def reflected(grid: str) -> str:
            halves = (row[::way][:half] for row in rows_of(grid))
            return "".join(cells + cells[::-1] for cells in halves)

        self.describe(bricks=reflected(self.level.bricks), bonuses=reflected(self.level.bonuses))

    def clear(self) -> None:
        self.describe(bricks=BLANK, bonuses=BLANK)

    # Levels.

    def show(self, index: int) -> None:
        self.end_stroke()
        self.index = min(max(index, 0), self.count - 1)

    def describe(self, **fields: Any) -> None:
        """Change fields of the level on show."""
        page = self.content.pages[self.index]
        self._splice([replace(page, level=replace(page.level, **fields))], self.index)

    def rename(self, name: str) -> None:
        self._change(replace(self.content, name=name), self.index)

    def add(self) -> None:
        """Add an empty level after this one, by the same author and in the same world."""
        self._insert(Level("", self.level.author, BLANK, BLANK, world=self.level.world))

    def duplicate(self) -> None:
        self._insert(self.level)

    def delete(self) -> None:
        """A set always has a level, so the only one gives way to an empty one."""
        if self.count == 1:
            self._splice(Content.blank().pages, 0)
        else:
            self._splice([], min(self.index, self.count - 2))

    def move(self, way: int) -> None:
        pages = list(self.content.pages)
        index = min(max(self.index + way, 0), self.count - 1)
        pages.insert(index, pages.pop(self.index))
        self._change(replace(self.content, pages=tuple(pages)), index)

    def _put(self, cells: Iterable[int], brush: Brush) -> None:
        bricks, bonuses = list(self.level.bricks), list(self.level.bonuses)
        for cell in cells:
            for each in (cell, opposite(cell)) if self.mirrored else (cell,):
                if brush.bonus or brush.char == EMPTY:
                    bonuses[each] = brush.char
                if not brush.bonus:
                    bricks[each] = brush.char
        self.describe(bricks="".join(bricks), bonuses="".join(bonuses))

    def _insert(self, level: Level) -> None:
        if self.count >= MAX_LEVELS:
            message = _("A set has at most {limit:,} levels.")
            raise BrickoutError(message.format(limit=MAX_LEVELS))
        self._splice([self.content.pages[self.index], Page(level)], self.index + 1)

    def _splice(self, given: Iterable[Page], index: int) -> None:
        """Put these in the place of the level on show."""
        pages = self.content.pages
        pages = (*pages[: self.index], *given, *pages[self.index + 1 :])
        self._change(replace(self.content, pages=pages), index)

    def _change(self, content: Content, index: int) -> None:
        self.end_stroke()
        if content != self.content:
            self._done.append(Step((self.content, self.index), (content, index)))
            self._undone.clear()
            self.content = content
        self.index = index
