"""A level in miniature. It is a few dozen boxes and no texture, so it leaves nothing behind."""

from functools import lru_cache
from itertools import groupby

from brickout.levels.kinds import EMPTY
from brickout.levels.model import COLUMNS, ROWS, Level, rows_of
from brickout.ui import theme
from brickout.ui.art.palettes import brick_colour, palette_of, world_of
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.rect import Rect

SHAPE = (2 * COLUMNS, ROWS)  # width to height
JOINTS_FROM = 6  # pixels to a brick's width; in smaller ones the joints would be a blur


def draw_thumbnail(
    canvas: Canvas, level: Level, rect: Rect, hues: theme.Hues = theme.HUES, stage: int = 1
) -> None:
    """Fills the rectangle with the level's sky, and fits the bricks into its middle.

    `stage` is the level's number in its set, which chooses the world if it names none.
    """
    palette = palette_of(world_of(level, stage), hues)
    grid = rect.inset(rect.height * 0.03).fitted(*SHAPE)
    width, height = grid.width / COLUMNS, grid.height / ROWS
    joint = min(height * 0.14, 2) if width >= JOINTS_FROM else 0
    canvas.fill(rect, palette.sky)
    for row, column, length, char in _runs(level.bricks):
        run = Rect(grid.x + column * width, grid.y + row * height, length * width, height - joint)
        canvas.box(run, brick_colour(char, palette))
    for column in range(1, COLUMNS if joint else 0):
        canvas.box(
            Rect(grid.x + column * width - joint / 2, grid.y, joint, grid.height), palette.sky
        )


@lru_cache(maxsize=256)
def _runs(bricks: str) -> list[tuple[int, int, int, str]]:
    """Row, first column, length and character of each stretch of like bricks."""
    runs = []
    for row, cells in enumerate(rows_of(bricks)):
        column = 0
        for char, alike in groupby(cells):
            length = len(list(alike))
            if char != EMPTY:
                runs.append((row, column, length, char))
            column += length
    return runs
