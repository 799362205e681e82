"""A level in miniature. It is made of boxes and no texture, so it leaves nothing behind."""

from functools import lru_cache
from itertools import groupby

from brickout.core.headings import PIXEL
from brickout.levels.boss import Look
from brickout.levels.course import Course
from brickout.levels.kinds import EMPTY
from brickout.levels.model import BRICKS_BOTTOM, Grid, Group, Level, rows_of
from brickout.ui import theme
from brickout.ui.art.bosses import KIN, PART_COLOURS
from brickout.ui.art.palettes import armour_tints, brick_colour, palette_of, world_of
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.rect import Rect

JOINTS_FROM = 6  # pixels to a brick's width; in smaller ones the joints would be a blur


def draw_thumbnail(
    canvas: Canvas, level: Level, rect: Rect, hues: theme.Hues = theme.HUES, stage: int = 1
) -> None:
    """Fill the rectangle with the level's sky, and fit the bricks into its middle.

    `stage` is the level's number in its set, which chooses the world if it names none.
    """
    palette = palette_of(world_of(level, stage), hues)
    grid = level.grid
    area = rect.inset(rect.height * 0.03).fitted(grid.width, BRICKS_BOTTOM)
    scale = area.width / grid.width
    width, height = grid.cell_width * scale, grid.cell_height * scale
    joint = min(height * 0.14, 2) if width >= JOINTS_FROM else 0
    canvas.fill(rect, palette.sky)
    for row, column, length, char, tint in _runs(level.bricks, grid.columns):
        run = Rect(area.x + column * width, area.y + row * height, length * width, height - joint)
        canvas.box(run, brick_colour(char, palette, tint))
    for column in range(1, grid.columns if joint else 0):
        canvas.box(
            Rect(area.x + column * width - joint / 2, area.y, joint, area.height), palette.sky
        )
    for char, tint, look, x, y in _moving(level.groups, grid):
        brick = Rect(area.x + x * scale, area.y + y * scale, width, height).inset(joint / 2)
        if look:
            part = Rect.around(brick.centre_x, brick.centre_y, *(n * scale for n in look.size))
            canvas.box(part, PART_COLOURS.get(look, KIN[look].value), part.height / 2)
        else:
            canvas.box(brick, brick_colour(char, palette, tint))


@lru_cache(maxsize=64)
def _moving(
    groups: tuple[Group, ...], grid: Grid
) -> list[tuple[str, str, Look | None, float, float]]:
    """List the character, tint, look and first corner, in pixels, of each moving brick."""
    course, tints = Course(grid, groups), []
    for group in groups:
        found = armour_tints(group.bricks, group.columns)
        tints += [found.get(cell, "") for cell in group.cells]
    looks = [group.look for group in groups for _cell in group.cells]
    corners = (course.places(0) / PIXEL).tolist()
    return list(zip(course.bricks, tints, looks, *corners, strict=True))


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
