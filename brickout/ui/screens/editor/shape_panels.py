"""The panels for the size of a level's grid, and for a group's name, formation and place."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

from brickout.arithmetic import clamp
from brickout.i18n import N_, _
from brickout.levels.boss import Look
from brickout.levels.layers import strung
from brickout.levels.model import (
    BRICKS_BOTTOM,
    CELL_HEIGHTS,
    CELL_WIDTHS,
    EMPTY,
    LEVEL_LIMITS,
    WIDTHS,
    Grid,
    Group,
    fewest_columns,
    most_columns,
)
from brickout.levels.motion import MAX_SECONDS, TICK_RATE
from brickout.ui.screens.editor.field import Spot
from brickout.ui.screens.editor.panel import EditorContext, Panel, Scale
from brickout.ui.widgets.menu import Item, cycling

CELLS = ((40, 20), (30, 15), (20, 20), (20, 10), (15, 15), (10, 10))  # the usual sizes
SNAP = 5  # pixels in a step of a key, or of the mouse
LONGEST = MAX_SECONDS * TICK_RATE
DELAY = Scale(-LONGEST, LONGEST, TICK_RATE // 20, TICK_RATE)
DOWN = Scale(0, BRICKS_BOTTOM, SNAP)
FIRST_BEADS = 10  # bricks in a new ring or chain
LOOKS = {
    None: N_("Bricks"),
    Look.OWL: N_("Owl"), Look.EYE: N_("Eye"), Look.WING: N_("Wing"), Look.PLUME: N_("Plume"),
    Look.DRAGON: N_("Dragon"), Look.WINGED_COIL: N_("Wing coil"), Look.COIL: N_("Coil"),
    Look.KRAKEN: N_("Kraken"), Look.MAW: N_("Maw"), Look.ARM: N_("Arm"),
    Look.HULL: N_("Hull"), Look.DOME: N_("Dome"), Look.TURRET: N_("Turret"),
    Look.CORE: N_("Reactor"), Look.DRONE: N_("Drone"),
    Look.DIAL: N_("Dial"), Look.GEAR: N_("Gear"), Look.COG: N_("Cog"), Look.BAT: N_("Bat"),
}  # fmt: skip


def snapped(pixels: float) -> int:
    return round(pixels / SNAP) * SNAP


class GridPanel(Panel):
    """This panel sets the size of the cells and the width of the field."""

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self._original = self._shown = self.document.level

    @property
    def title(self) -> str:
        return _("Grid size")

    def items(self) -> Sequence[Item]:
        grid = self.document.level.grid
        width, height = grid.cell_width, grid.cell_height
        sizes = sorted({*CELLS, (width, height)}, reverse=True)
        usual = {fewest_columns(width): _("Standard"), most_columns(width): _("Wide")}
        fields = dict(sorted(({grid.columns: str(grid.width)} | usual).items()))
        facts = _("The field is {width} pixels wide, and has {rows} rows.")
        facts = facts.format(width=grid.width, rows=grid.rows)
        redrawn = _("The bricks are redrawn to look as they did.")
        return [
            cycling(
                _("Field"), fields, grid.columns,
                lambda columns: self._resize(replace(grid, columns=columns)), facts,
            ),
            cycling(
                _("Cells"), {size: "{} × {}".format(*size) for size in sizes}, (width, height),
                lambda size: self._set_cell(*size), f"{redrawn} {facts}",
            ),
            self.number(
                _("Columns"), grid.columns, Scale(*usual),
                lambda columns: self._resize(replace(grid, columns=columns)), facts,
            ),
            self.number(
                _("Cell width"), width, Scale(CELL_WIDTHS[0], CELL_WIDTHS[-1]),
                lambda to: self._set_cell(to, height), facts,
            ),
            self.number(
                _("Cell height"), height, Scale(CELL_HEIGHTS[0], CELL_HEIGHTS[-1]),
                lambda to: self._set_cell(width, to), facts,
            ),
        ]  # fmt: skip

    def _set_cell(self, width: int, height: int) -> None:
        """Change the cells, keeping a standard field standard and a wide one wide."""
        grid, scale = self.document.level.grid, Scale(fewest_columns(width), most_columns(width))
        ends = {
            fewest_columns(grid.cell_width): scale.least,
            most_columns(grid.cell_width): scale.most,
        }
        self._resize(Grid(ends.get(grid.columns, scale.clamp(grid.width / width)), width, height))

    def _resize(self, grid: Grid) -> None:
        if self.document.level != self._shown:  # by undo
            self._original = self.document.level
        self.document.resize(grid, self._original)
        self._shown = self.document.level


class GroupPanel(Panel):
    """A panel of this kind is about the chosen group, which the mouse can drag across the field."""

    @property
    def has_subject(self) -> bool:
        return self.document.group is not None

    @property
    def group(self) -> Group:
        if not (group := self.document.group):
            raise LookupError("no group is chosen")
        return group

    @property
    def across(self) -> Scale:
        return Scale(0, self.document.level.grid.width, SNAP)

    def change(self, **fields: Any) -> None:
        self.document.adjust_group(replace(self.group, **fields))

    def move_to(self, x: float, y: float) -> None:
        """Put the group somewhere else, and its pivot with it."""
        (old_x, old_y), pivot = self.group.at, self.group.pivot
        x, y = self.across.clamp(x), DOWN.clamp(y)
        pivot = pivot and (
            self.across.clamp(pivot[0] + x - old_x),
            DOWN.clamp(pivot[1] + y - old_y),
        )
        self.change(at=(x, y), pivot=pivot)

    def grab(self, spot: Spot) -> Callable[[Spot], object] | None:
        x, y = self.group.at
        return lambda to: self.move_to(x + snapped(to[0] - spot[0]), y + snapped(to[1] - spot[1]))


class ShapePanel(GroupPanel):
    """This panel sets all of a group but its motion and its bricks."""

    _drawing: Group | None = None  # as it was before it became a ring or a chain

    @property
    def title(self) -> str:
        return _("Shape and place")

    def items(self) -> Sequence[Item]:
        group, change = self.group, self.change
        (x, y), (by_column, by_row) = group.at, group.stagger
        formations = {"": _("As drawn"), "ring": _("Ring"), "follow": _("Chain")}
        formation = "ring" if group.ring else "follow" if group.follow else ""
        place = _("Where its middle is, in pixels. You can also drag it on the field.")
        stagger = _("How much later each moves than the last, for a wave or for taking turns.")
        return [
            self.text(
                _("Name"), group.name, lambda name: change(name=name),
                _("Each group of a level has a name of its own."),
            ),
            cycling(
                _("Look"), {look: _(name) for look, name in LOOKS.items()}, group.look,
                lambda look: change(look=look),
                _("Draws each brick as a part of a creature or a machine, at that part’s size."),
            ),
            cycling(
                _("Formation"), formations, formation, self._form,
                _("A ring shares a circle evenly. In a chain, each brick follows the one before."),
            ),
            *self._formation_items(),
            self.number(_("Across"), x, self.across, lambda to: self.move_to(to, y), place),
            self.number(_("Downward"), y, DOWN, lambda to: self.move_to(x, to), place),
            self.number(
                _("Column delay"), by_column, DELAY, lambda to: change(stagger=(to, by_row)),
                stagger,
            ),
            self.number(
                _("Row delay"), by_row, DELAY, lambda to: change(stagger=(by_column, to)), stagger
            ),
            self.number(
                _("Head start"), group.start, DELAY._replace(step=TICK_RATE // 4),
                lambda to: change(start=to),
                _("How far into its motion the group is when the level begins."),
            ),
            *self._pivot_items(),
        ]  # fmt: skip

    def _formation_items(self) -> list[Item]:
        group, change = self.group, self.change
        count = self.number(
            _("Bricks"), group.columns, Scale(1, LEVEL_LIMITS.moving_bricks), self._count,
            _("The pattern repeats. Paint over a brick to change it, or elsewhere to add one."),
        )  # fmt: skip
        radius = self.number(
            _("Radius"), group.ring, Scale(SNAP, WIDTHS[-1] // 2, SNAP), lambda to: change(ring=to),
            _("Give it a Spin, and the ring turns."),
        )  # fmt: skip
        spacing = self.number(
            _("Spacing"), group.follow, DELAY._replace(least=1), lambda to: change(follow=to),
            _("The time between two bricks. Give it a Path or a Curve to wind along."),
        )  # fmt: skip
        shown = (count, not group.is_drawn), (radius, group.ring), (spacing, group.follow)
        return [item for item, applies in shown if applies]

    def _pivot_items(self) -> list[Item]:
        group, change, note = self.group, self.change, _("What Spin and Swing turn round.")
        options = {False: _("Its middle"), True: _("Elsewhere")}
        choice = cycling(
            _("Pivot"), options, bool(group.pivot),
            lambda own: change(pivot=group.at if own else None), note,
        )  # fmt: skip
        if not group.pivot:
            return [choice]
        x, y = group.pivot
        return [
            choice,
            self.number(_("Pivot across"), x, self.across, lambda to: change(pivot=(to, y)), note),
            self.number(_("Pivot down"), y, DOWN, lambda to: change(pivot=(x, to)), note),
        ]

    def _count(self, count: int) -> None:
        group, old = self.group, self.group.bricks
        period = next(n for n in range(1, len(old) + 1) if old[n:] == old[:-n])
        bricks = "".join(islice(cycle(old[:period]), count))
        self.document.adjust_group(strung(group, bricks, group.bonuses))

    def _form(self, formation: str) -> None:
        group, grid = self.group, self.document.level.grid
        if group.is_drawn:
            self._drawing = group
        if not formation:
            self.change(ring=0, follow=0, **self._redrawn())
            return
        brush = self.tools.brush
        bricks = (
            group.bricks.replace(EMPTY, "") or ("d" if brush.bonus else brush.kind) * FIRST_BEADS
        )
        group = strung(group, bricks, group.bonuses.among(group.cells))
        if formation == "ring":
            radius = clamp(snapped(len(bricks) * grid.cell_width / 5), 30, 150)
            self.document.adjust_group(replace(group, ring=radius, follow=0))
        else:
            self.document.adjust_group(replace(group, ring=0, follow=grid.cell_width * 3 // 2))

    def _redrawn(self) -> dict[str, Any]:
        """Give the drawing that the group had, if it has those bricks still, or else a new one."""
        group, old, grid = self.group, self._drawing, self.document.level.grid
        if old and old.bricks.replace(EMPTY, "") == group.bricks:
            return {"bricks": old.bricks, "bonuses": old.bonuses, "columns": old.columns}
        rows = -(-group.columns // grid.columns)
        columns = -(-group.columns // rows)
        rows = min(rows, grid.rows)
        bricks = group.bricks.ljust(rows * columns, EMPTY)[: rows * columns]
        bonuses = group.bonuses.among(range(len(bricks)))
        return {"bricks": bricks, "bonuses": bonuses, "columns": columns}
