"""Lays a group on its level's grid, to be painted like the grid, and moves levels between grids."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from brickout.arithmetic import clamp
from brickout.core.headings import PIXEL
from brickout.levels.course import Course
from brickout.levels.kinds import NO_BONUSES, Bonuses
from brickout.levels.model import BRICKS_BOTTOM, EMPTY, Grid, Group, Level, crop
from brickout.levels.motion import Point


class Layer(NamedTuple):
    """A layer is the grid's bricks or one group's, with a character for every cell of the grid."""

    bricks: str
    bonuses: Bonuses
    shift: Point = (0, 0)  # pixels by which a drawn group stands off the grid's lines


def layer_of(level: Level, group: int | None) -> Layer:
    if group is None:
        return Layer(level.bricks, level.bonuses)
    return _spread(level.groups[group], level.grid)


@lru_cache(maxsize=8)
def _spread(group: Group, grid: Grid) -> Layer:
    shown = {cell: own for own, cell in _cells_under(group, grid).items()}
    bricks = "".join(group.bricks[shown[at]] if at in shown else EMPTY for at in range(grid.cells))
    bonuses = {cell: group.bonuses[own] for cell, own in shown.items() if own in group.bonuses}
    shift = (0, 0)
    if group.is_drawn and group.cells:
        (left, top), across, down = group.corner(grid), grid.cell_width, grid.cell_height
        shift = (left + across // 2) % across - across // 2, (top + down // 2) % down - down // 2
    return Layer(bricks, Bonuses(bonuses), shift)


def _cells_under(group: Group, grid: Grid) -> dict[int, int]:
    """Give the grid's cell under the middle of each brick, by its cell in the group's drawing."""
    at_rest = replace(group, motion=()) if group.is_drawn else group
    places = (Course(grid, [at_rest]).places(0).T // PIXEL).tolist()
    width, height = grid.cell_width, grid.cell_height
    return {
        own: min((y + height // 2) // height, grid.rows - 1) * grid.columns
        + (x + width // 2) // width
        for own, (x, y) in zip(group.cells, places, strict=True)
    }


def with_layer(level: Level, index: int | None, bricks: str, bonuses: Bonuses) -> Level:
    """Give the level in which a layer has been painted over with these cells."""
    if index is None:
        return replace(level, bricks=bricks, bonuses=bonuses)
    group, grid = level.groups[index], level.grid
    before = _spread(group, grid)
    if before[:2] == (bricks, bonuses):
        return level
    if group.is_drawn:
        drawing = crop(bricks, bonuses, grid)
        at = drawing.at[0] + before.shift[0], drawing.at[1] + before.shift[1]
        group = replace(group, **drawing._replace(at=at)._asdict())
    else:
        group = _restrung(group, grid, bricks, bonuses)
    return replace(level, groups=(*level.groups[:index], group, *level.groups[index + 1 :]))


def _restrung(group: Group, grid: Grid, bricks: str, bonuses: Bonuses) -> Group:
    """Change or remove each painted brick of a ring or a chain, and add the new ones at its end."""
    before, under = _spread(group, grid), _cells_under(group, grid)
    links = {
        own: (brick, group.bonuses.get(own)) for own, brick in enumerate(group.bricks) if under
    }
    for cell, own in {cell: own for own, cell in under.items()}.items():
        links[own] = bricks[cell], bonuses.get(cell)
        if bricks[cell] == EMPTY:
            del links[own]
    new = (cell for cell, old in enumerate(before.bricks) if old == EMPTY != bricks[cell])
    row = [*links.values(), *((bricks[cell], bonuses.get(cell)) for cell in new)]
    hidden = Bonuses({cell: name for cell, (_brick, name) in enumerate(row) if name})
    return strung(group, "".join(brick for brick, _name in row), hidden)


def strung(group: Group, bricks: str, bonuses: Bonuses = NO_BONUSES) -> Group:
    """Give a group these bricks, as one row. Bonuses beyond its end are left out."""
    hidden = bonuses.among(range(len(bricks)))
    return replace(group, bricks=bricks or EMPTY, bonuses=hidden, columns=len(bricks) or 1)


def regridded(level: Level, grid: Grid) -> Level:
    """Redraw a level on another grid, keeping its look and its middle. What overhangs is lost."""
    old, aside = level.grid, (grid.width - level.grid.width) // 2
    if grid == old:
        return level

    cells_differ = (old.cell_width, old.cell_height) != (grid.cell_width, grid.cell_height)

    def moved(point: Point) -> Point:
        return clamp(point[0] + aside, 0, grid.width), min(point[1], BRICKS_BOTTOM)

    def redrawn(group: Group) -> Group:
        group = replace(group, pivot=group.pivot and moved(group.pivot))
        if group.is_drawn and (cells_differ or group.columns > grid.columns):
            drawing = crop(*_resampled(_spread(group, old), old, grid), grid)
            return replace(group, **drawing._asdict())
        return replace(group, at=moved(group.at))

    bricks, bonuses = _resampled(layer_of(level, None), old, grid)
    groups = tuple(map(redrawn, level.groups))
    return replace(level, bricks=bricks, bonuses=bonuses, grid=grid, groups=groups)


def _resampled(layer: Layer, old: Grid, new: Grid) -> tuple[str, Bonuses]:
    """Give each new cell the brick under its middle, and each bonus to one new cell."""
    bricks = list(new.blank)
    for cell in range(new.cells):
        if (source := _cell_under(cell, new, old)) is not None:
            bricks[cell] = layer.bricks[source]
    moved = ((_cell_under(cell, old, new), name) for cell, name in layer.bonuses.items())
    return "".join(bricks), Bonuses({cell: name for cell, name in moved if cell is not None})


def _cell_under(cell: int, grid: Grid, other: Grid) -> int | None:
    """Find the other grid's cell under the middle of a cell, when both are centred alike."""
    row, column = divmod(cell, grid.columns)
    x = column * grid.cell_width + (grid.cell_width - 1) // 2 + (other.width - grid.width) // 2
    y = row * grid.cell_height + (grid.cell_height - 1) // 2
    row, column = y // other.cell_height, x // other.cell_width
    return (
        row * other.columns + column if 0 <= column < other.columns and row < other.rows else None
    )
