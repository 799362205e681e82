"""A set of levels while it is edited: every change that the editor can make, with undo and redo."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Any, NamedTuple, Self, TypeVar

from brickout.arithmetic import clamp
from brickout.errors import BrickoutError
from brickout.i18n import _
from brickout.levels.boss import Act, Boss, BossPhase, Look, Step
from brickout.levels.kinds import NO_BONUSES, SOLID, Bonuses
from brickout.levels.layers import Layer, layer_of, regridded, strung, with_layer
from brickout.levels.model import (
    BLANK,
    BRICKS_BOTTOM,
    EMPTY,
    FIRST_VERSION,
    MAX_LEVELS,
    MAX_TEXT,
    STANDARD_GRID,
    Grid,
    Group,
    Level,
    LevelSet,
)
from brickout.levels.motion import TICK_RATE, Motion
from brickout.levels.source import UTF_8
from brickout.text import plain

UNDO_STEPS = 1_000
FIRST_HITS = 3  # of a new boss
PAUSE = Step(Act.WAIT, 2 * TICK_RATE)  # with which a new script begins

Place = tuple[int, int]  # a column and a row, which may lie outside the grid
T = TypeVar("T")


class Brush(NamedTuple):
    """A brush paints one kind of brick or of bonus."""

    kind: str  # a brick's character or a capsule's name; EMPTY erases
    bonus: bool = False

    @property
    def eraser(self) -> "Brush":
        """A bonus brush's eraser leaves the brick; a brick brush's takes the bonus too."""
        return Brush(EMPTY, self.bonus)


@dataclass(frozen=True, slots=True)
class Page:
    """A page is a level and the lines that it was read from, whose comments stay with it."""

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
    def of(cls, level_set: LevelSet) -> Self:
        """Wrap a set that comes from no file."""
        return cls(level_set.name, tuple(map(Page, level_set.levels)), level_set.version)

    @classmethod
    def blank(cls, name: str = "") -> Self:
        return cls(name, (Page(Level("", "", BLANK)),))

    @property
    def level_set(self) -> LevelSet:
        return LevelSet(self.name, tuple(page.level for page in self.pages), self.version)


class Change(NamedTuple):
    """A change is a step of undo: the content and the level on show, before and after."""

    before: tuple[Content, int]
    after: tuple[Content, int]
    group: int | None = None  # that was chosen


def brushes_at(layer: Layer, cell: int) -> list[Brush]:
    """List what a cell holds: its brick, its bonus, both or neither."""
    both = Brush(layer.bricks[cell]), Brush(layer.bonuses.get(cell, EMPTY), bonus=True)
    return [brush for brush in both if brush.kind != EMPTY]


def line(start: Place, end: Place, grid: Grid = STANDARD_GRID) -> Iterator[int]:
    """Yield the grid's cells on a straight line, both ends included, each touching the last."""
    (column, row), across, down = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down), 1)
    for step in range(steps + 1):
        x, y = column + round(across * step / steps), row + round(down * step / steps)
        if 0 <= x < grid.columns and 0 <= y < grid.rows:
            yield y * grid.columns + x


def opposite(cell: int, columns: int) -> int:
    """Return the cell's mirror image across the upright middle line."""
    return cell + columns - 1 - 2 * (cell % columns)


def spliced(items: Sequence[T], index: int, *given: T | None) -> tuple[T, ...]:
    """Put what is given in the place of one item, or after the last. None leaves no item."""
    return (*items[:index], *(each for each in given if each is not None), *items[index + 1 :])


def brought_forward(items: Sequence[T], index: int) -> tuple[T, ...]:
    """Swap an item with the one before it."""
    return (*items[: index - 1], items[index], items[index - 1], *items[index + 1 :])


def tidy(text: str) -> str:
    """Trim a typed name to what a file will give back."""
    return plain(text).strip()[:MAX_TEXT].rstrip()


class Document:
    """A document holds the set that is being edited, the level on show and the undo history."""

    def __init__(self, content: Content, index: int = 0) -> None:
        self.content = content
        self.index = index  # of the level on show
        self._group: int | None = None
        self.chosen_phase: int | None = None  # of the boss, while one is being edited
        self.mirrored = False  # painting and filling happen on both sides
        self._done: deque[Change] = deque(maxlen=UNDO_STEPS)
        self._undone: list[Change] = []
        self._in_stroke = False  # further painting joins the latest step

    @property
    def level(self) -> Level:
        return self.content.pages[self.index].level

    @property
    def chosen(self) -> int | None:
        """Give the index of the group that is being edited, or None for the bricks of the grid."""
        exists = self._group is not None and self._group < len(self.level.groups)
        return self._group if exists else None

    @property
    def group(self) -> Group | None:
        return None if self.chosen is None else self.level.groups[self.chosen]

    @property
    def phases(self) -> tuple[BossPhase, ...]:
        return self.level.boss.phases if self.level.boss else ()

    @property
    def phase(self) -> BossPhase | None:
        index = self.chosen_phase
        return self.phases[index] if index is not None and index < len(self.phases) else None

    @property
    def layer(self) -> Layer:
        return layer_of(self.level, self.chosen)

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
            self._group = self._undone[-1].group

    def redo(self) -> None:
        self.end_stroke()
        if self._undone:
            self._done.append(self._undone.pop())
            self.content, self.index = self._done[-1].after
            self._group = self._done[-1].group

    # Cells, of the grid or of the chosen group.

    def paint(self, cells: Iterable[int], brush: Brush) -> None:
        with self._stroke():
            self._put(cells, brush)

    @contextmanager
    def _stroke(self) -> Iterator[None]:
        """Make all painting or dragging until `end_stroke`, or any other change, one step."""
        joins, before = self._in_stroke, self.content
        yield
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
        layer, grid = self.layer, self.level.grid

        def kind(of: int) -> tuple[str, str | None]:
            return layer.bricks[of], layer.bonuses.get(of) if brush.bonus else None

        region, waiting = {cell}, [cell]
        while waiting:
            row, column = divmod(waiting.pop(), grid.columns)
            across = line((column - 1, row), (column + 1, row), grid)
            for near in (*across, *line((column, row - 1), (column, row + 1), grid)):
                if near not in region and kind(near) == kind(cell):
                    region.add(near)
                    waiting.append(near)
        self._put(region, brush)

    def pick(self, cell: int, held: Brush) -> Brush | None:
        """Make a brush of a cell's brick or bonus; given both, of the sort that is held."""
        found = brushes_at(self.layer, cell)
        return min(found, key=lambda brush: brush.bonus != held.bonus, default=None)

    def reflect(self) -> None:
        """Copy the left half onto the right, mirrored; the other way if the left is empty."""
        layer, columns = self.layer, self.level.grid.columns
        cells, half = range(len(layer.bricks)), columns // 2
        has_left = any(brushes_at(layer, cell) for cell in cells if cell % columns < half)
        nearer = min if has_left else max
        sources = [nearer(cell, opposite(cell, columns)) for cell in cells]
        self._lay("".join(layer.bricks[cell] for cell in sources), layer.bonuses.among(sources))

    def clear(self) -> None:
        """Remove every brick, bonus and group, and the boss."""
        self.describe(bricks=self.level.grid.blank, bonuses=NO_BONUSES, groups=(), boss=None)

    def resize(self, grid: Grid, original: Level) -> None:
        """Show a level on another grid. Trying several from one original loses nothing."""
        self.adjust(regridded(original, grid))

    # Groups.

    def choose(self, group: int | None) -> None:
        self.end_stroke()
        self._group = group

    def add_group(self, like: Group | None = None) -> None:
        """Add an empty group, or a copy of one, and choose it."""
        level, middle = self.level, (self.level.grid.width // 2, BRICKS_BOTTOM // 2)
        name = self._new_name()
        group = replace(like, name=name) if like else Group(name, EMPTY, NO_BONUSES, 1, middle)
        grown = replace(level, groups=(*level.groups, group))
        self._group = len(level.groups)
        self._replace_level(grown)

    def _new_name(self, *wanted: str) -> str:
        taken = [group.name for group in self.level.groups]
        numbered = (_("Group {number}").format(number=n) for n in count(len(taken) + 1))
        return next(name for name in chain(wanted, numbered) if name not in taken)

    def put_group(self, group: Group | None) -> None:
        """Put a group in the place of the chosen one, or remove that."""
        if (index := self.chosen) is not None:
            groups, boss = self.level.groups, self.level.boss
            self.describe(
                groups=spliced(groups, index, group),
                boss=boss.renamed(groups[index].name, group.name) if boss and group else boss,
            )
            self._group = index if group else None

    def adjust_group(self, group: Group) -> None:
        """Change the chosen group as part of a stroke, as by dragging it."""
        with self._stroke():
            self.put_group(group)

    def with_motion(self, motion: Motion) -> Level:
        """Give the level in which the chosen phase, or else the chosen group, has this motion."""
        level = self.level
        if self.phase:
            return replace(level, boss=self._boss_with(replace(self.phase, motion=motion)))
        groups = (
            replace(each, motion=motion) if each is self.group else each for each in level.groups
        )
        return replace(level, groups=tuple(groups))

    def adjust(self, level: Level) -> None:
        """Change the level on show as part of a stroke."""
        with self._stroke():
            self._replace_level(level)

    # The boss.

    def add_phase(self) -> None:
        """Add a phase like the last, and choose it. If nothing can be its target, add an eye."""
        groups, phases = self.level.groups, self.phases
        shed = {name for phase in phases for name in phase.sheds}
        solid = [each.name for each in groups[::-1] if set(each.bricks) - {EMPTY} == {SOLID}]
        kept = [name for name in (phases[-1].target if phases else ()) if name not in shed]
        if not (target := kept or [name for name in solid if name not in shed][:1]):
            target, place = [self._new_name(_("Eye"))], (self.level.grid.width // 2, 120)
            groups += (Group(target[0], SOLID, NO_BONUSES, 1, place, look=Look.EYE),)
        if phases:
            phase = replace(phases[-1], target=tuple(target), sheds=(), hint="")
        else:
            throw = Step(Act.THROW, source=target[0])
            phase = BossPhase(FIRST_HITS, tuple(target), script=(PAUSE, throw))
        self.describe(groups=groups, boss=Boss((*phases, phase)))
        self.chosen_phase = len(phases)

    def put_phase(self, phase: BossPhase | None) -> None:
        """Replace or remove the chosen phase, in a stroke. Its targets' bricks become solid."""

        def hardened(group: Group) -> Group:
            solid = "".join(char if char == EMPTY else SOLID for char in group.bricks)
            return replace(group, bricks=solid) if phase and group.name in phase.target else group

        groups = tuple(map(hardened, self.level.groups))
        self.adjust(replace(self.level, groups=groups, boss=self._boss_with(phase)))

    def bring_phase_forward(self) -> None:
        if index := self.chosen_phase:
            self.describe(boss=Boss(brought_forward(self.phases, index)))
            self.chosen_phase = index - 1

    def from_phase(self) -> Level:
        """Give the level as it is when the chosen phase begins, without what was shed before."""
        index = self.chosen_phase or 0
        shed = {name for phase in self.phases[:index] for name in phase.sheds}
        groups = (strung(g, "") if g.name in shed else g for g in self.level.groups)
        return replace(self.level, groups=tuple(groups), boss=Boss(self.phases[index:]))

    def _boss_with(self, phase: BossPhase | None) -> Boss | None:
        phases = spliced(self.phases, self.chosen_phase or 0, phase)
        return Boss(phases) if phases else None

    # Levels.

    def show(self, index: int) -> None:
        self.end_stroke()
        self.index, self._group = clamp(index, 0, self.count - 1), None

    def describe(self, **fields: Any) -> None:
        """Change fields of the level on show."""
        self._replace_level(replace(self.level, **fields))

    def rename(self, name: str) -> None:
        self._change(replace(self.content, name=name), self.index)

    def add(self) -> None:
        """Add an empty level after this one, with the same author, world and grid."""
        level = self.level
        self._insert(Level("", level.author, level.grid.blank, world=level.world, grid=level.grid))

    def duplicate(self) -> None:
        self._insert(self.level)

    def delete(self) -> None:
        """Remove the level on show. The only level of a set gives way to an empty one."""
        if self.count == 1:
            self._splice(Content.blank().pages, 0)
        else:
            self._splice([], min(self.index, self.count - 2))

    def move(self, way: int) -> None:
        pages = list(self.content.pages)
        index = clamp(self.index + way, 0, self.count - 1)
        pages.insert(index, pages.pop(self.index))
        self._change(replace(self.content, pages=tuple(pages)), index)

    def _put(self, cells: Iterable[int], brush: Brush) -> None:
        layer, cells = self.layer, set(cells)
        if self.mirrored:
            cells |= {opposite(cell, self.level.grid.columns) for cell in cells}
        bricks, bonuses = list(layer.bricks), dict(layer.bonuses)
        for cell in cells:
            if not brush.bonus:
                bricks[cell] = brush.kind
            if brush.kind == EMPTY:
                bonuses.pop(cell, None)
            elif brush.bonus:
                bonuses[cell] = brush.kind
        self._lay("".join(bricks), Bonuses(bonuses))

    def _lay(self, bricks: str, bonuses: Bonuses) -> None:
        self._replace_level(with_layer(self.level, self.chosen, bricks, bonuses))

    def _replace_level(self, level: Level) -> None:
        self._splice([replace(self.content.pages[self.index], level=level)], self.index)

    def _insert(self, level: Level) -> None:
        if self.count >= MAX_LEVELS:
            message = _("A set has at most {limit:,} levels.")
            raise BrickoutError(message.format(limit=MAX_LEVELS))
        self._splice([self.content.pages[self.index], Page(level)], self.index + 1)

    def _splice(self, given: Iterable[Page], index: int) -> None:
        """Put these in the place of the level on show."""
        pages = spliced(self.content.pages, self.index, *given)
        self._change(replace(self.content, pages=pages), index)

    def _change(self, content: Content, index: int) -> None:
        self.end_stroke()
        if content != self.content:
            _within_limits = content.level_set  # making it refuses a set that is too large
            self._done.append(Change((self.content, self.index), (content, index), self._group))
            self._undone.clear()
            self.content = content
        self.index = index
