"""A level in miniature. Its bricks are boxes and no texture, so it leaves nothing behind."""

from functools import lru_cache
from itertools import groupby

from brickout.core.headings import PIXEL
from brickout.levels.course import Course
from brickout.levels.kinds import EMPTY
from brickout.levels.model import BRICKS_BOTTOM, Grid, Group, Level, rows_of
from brickout.ui import theme
from brickout.ui.art.figure import Figure, Mood, Spot, spots_at
from brickout.ui.art.palettes import armour_tints, brick_colour, palette_of, world_of
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.rect import Rect

JOINTS_FROM = 6  # pixels to a brick's width; in smaller ones the joints would be a blur
PORTRAIT_MARGIN = 24  # pixels of the field round a boss


def draw_thumbnail(
    canvas: Canvas, level: Level, rect: Rect, hues: theme.Hues = theme.HUES, stage: int = 1
) -> None:
    """Fill the rectangle with the level's sky, and fit the bricks into its middle.

    A boss is shown close up. `stage` is the level's number in its set, which chooses the world
    if it names none.
    """
    palette, grid = palette_of(world_of(level, stage), hues), level.grid
    bricks, figure, spots = _moving(level.groups, grid)
    seen = (
        _portrait(figure, spots) if level.boss and figure else Rect(0, 0, grid.width, BRICKS_BOTTOM)
    )
    area = rect.inset(rect.height * 0.03).fitted(seen.width, seen.height)
    scale, width, height = area.width / seen.width, grid.cell_width, grid.cell_height
    joint = min(height * 0.14, 2 / scale) if width * scale >= JOINTS_FROM else 0
    canvas.fill(rect, palette.sky)
    with canvas.view(area.x - seen.x * scale, area.y - seen.y * scale, scale, clip=rect):
        for row, column, length, char, tint in _runs(level.bricks, grid.columns):
            run = Rect(column * width, row * height, length * width, height - joint)
            canvas.box(run, brick_colour(char, palette, tint))
        for column in range(1, grid.columns if joint else 0):
            canvas.box(Rect(column * width - joint / 2, 0, joint, BRICKS_BOTTOM), palette.sky)
        for char, tint, x, y in bricks:
            brick = Rect(x, y, width, height).inset(joint / 2)
            canvas.box(brick, brick_colour(char, palette, tint))
        if figure:
            figure.draw(canvas, spots, Mood())


def _portrait(figure: Figure, spots: dict[int, Spot]) -> Rect:
    """Give the part of the field that holds a figure."""
    parts = [Rect.around(x, y, *figure.looks[row].size) for row, (x, y, *_way) in spots.items()]
    left, top = min(part.x for part in parts), min(part.y for part in parts)
    right, bottom = max(part.right for part in parts), max(part.bottom for part in parts)
    return Rect(left, top, right - left, bottom - top).inset(-PORTRAIT_MARGIN)


@lru_cache(maxsize=64)
def _moving(
    groups: tuple[Group, ...], grid: Grid
) -> tuple[list[tuple[str, str, float, float]], Figure | None, dict[int, Spot]]:
    """Give the character, tint and first corner of each moving brick, and those with a look."""
    course, tints = Course(grid, groups), []
    for group in groups:
        found = armour_tints(group.bricks, group.columns)
        tints += [found.get(cell, "") for cell in group.cells]
    figure = Figure(course)
    bricks = enumerate(zip(course.bricks, tints, *(course.places(0) / PIXEL).tolist(), strict=True))
    plain = [brick for row, brick in bricks if row not in figure.looks]
    spots = spots_at(course, 0) if figure.looks else []
    return plain, figure if spots else None, {row: spots[row] for row in figure.looks}


@lru_cache(maxsize=256)
def _runs(bricks: str, columns: int) -> list[tuple[int, int, int, str, str]]:
    """List the row, first column, length, character and tint of each stretch of like bricks."""
    runs, tints = [], armour_tints(bricks, columns)
    for row, cells in enumerate(rows_of(bricks, columns)):
        column = 0
        for char, alike in groupby(cells):
            length = len(list(alike))
            if char != EMPTY:
                runs.append((row, column, length, char, tints.get(row * columns + column, "")))
            column += length
    return runs
