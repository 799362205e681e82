"""The logo, and the three backgrounds of the main menu."""

import math
from collections.abc import Callable
from functools import cache

from brickout.core.rng import Rng
from brickout.ui import theme
from brickout.ui.backend import quads
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.rect import Rect
from brickout.ui.theme import CANVAS, HUES, STAGE

LOGO = (
    "###. ###. ### .### #..# .##. #..# ###",
    "#..# #..# .#. #... #.#. #..# #..# .#.",
    "###. ###. .#. #... ##.. #..# #..# .#.",
    "#..# #.#. .#. #... #.#. #..# #..# .#.",
    "###. #..# ### .### #..# .##. .##. .#.",
)
LOGO_CELL = (10, 11)
LOGO_WIDTH = len(LOGO[0]) * LOGO_CELL[0]

_scatter = Rng.seeded(0, "backdrop")
# Places across and down, and a size, each from 0 to 1.
SCATTERED = [tuple(_scatter.below(1000) / 1000 for _ in range(3)) for _ in range(90)]


def draw_logo(canvas: Canvas, x: float, y: float, scale: float = 1) -> None:
    with canvas.view(x, y, scale):
        canvas.quads(_logo())


@cache
def _logo() -> bytes:
    width, height = LOGO_CELL
    bricks = (
        (Rect(column * width, row * height, width - 1, height - 1), colour)
        for row, (cells, colour) in enumerate(zip(LOGO, HUES, strict=False))
        for column, cell in enumerate(cells)
        if cell == "#"
    )
    return quads.pack(bricks, radius=1.5)


def draw_stars(canvas: Canvas, time: float) -> None:
    for across, down, size in SCATTERED:
        y = (down * STAGE.height + time * (4 + 14 * size)) % STAGE.height
        canvas.disc(
            across * CANVAS.width, y, 0.8 + 1.4 * size, theme.MUTED.faded(0.15 + 0.35 * size)
        )


def draw_falling_bricks(canvas: Canvas, time: float) -> None:
    for index, (across, down, size) in enumerate(SCATTERED[:36]):
        y = (down * 800 + time * (8 + 16 * size)) % 800 - 40
        rect = Rect.around(across * CANVAS.width, y, 24 + 32 * size, 12 + 16 * size)
        angle = index + time * (size - 0.5) / 2
        canvas.box(rect, HUES[index % len(HUES)].faded(0.06 + 0.08 * size), 4, angle=angle)


def draw_ripples(canvas: Canvas, time: float) -> None:
    for column in range(32):
        for row in range(17):
            x, y = 20 + 40 * column, 20 + 40 * row
            wave = 0.5 + 0.5 * math.sin(math.hypot(x, y - STAGE.height) / 70 - time * 1.2)
            canvas.disc(x, y, 1 + 2.2 * wave, HUES.blue.faded(0.06 + 0.2 * wave))


BACKGROUNDS: tuple[Callable[[Canvas, float], None], ...] = (
    draw_stars,
    draw_falling_bricks,
    draw_ripples,
)
