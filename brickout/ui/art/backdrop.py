"""The logo, the wall behind every page, and the three backgrounds of the main menu."""

import math
from collections.abc import Callable
from functools import cache, lru_cache

import arcade
from PIL import Image, ImageChops, ImageDraw, ImageOps

from brickout.core.rng import Rng
from brickout.ui import theme
from brickout.ui.backend import quads
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.still import Still
from brickout.ui.rect import Rect
from brickout.ui.theme import BLACK, CANVAS, HUES, WHITE, Colour, Hues

LOGO = (
    "###. ###. ### .### #..# .##. #..# ###",
    "#..# #..# .#. #... #.#. #..# #..# .#.",
    "###. ###. .#. #... ##.. #..# #..# .#.",
    "#..# #.#. .#. #... #.#. #..# #..# .#.",
    "###. #..# ### .### #..# .##. .##. .#.",
)
LOGO_CELL = (10, 10)
LOGO_WIDTH = len(LOGO[0]) * LOGO_CELL[0]
TITLE_SCALE = 1.8  # of the logo, on the first frame and the main menu
TITLE_LEFT = CANVAS.centre_x - LOGO_WIDTH * TITLE_SCALE / 2
SPLASH_TOP = 300
GLINT_SECONDS = 6  # from one glint across the logo to the next
WALL_BRICK = (64, 32)
WALL_LIGHT = Colour(66, 40, 124)

_scatter = Rng.seeded(0, "backdrop")
# Places across and down, and a size, each from 0 to 1.
SCATTERED = [tuple(_scatter.below(1000) / 1000 for _ in range(3)) for _ in range(90)]
_LOGO_BRICKS = [
    (column, row) for row, cells in enumerate(LOGO) for column, c in enumerate(cells) if c == "#"
]


def draw_logo(
    canvas: Canvas, x: float, y: float, scale: float = 1, hues: Hues = HUES, time: float = 0
) -> None:
    """Draw the game's name in bricks from its top left corner. With time, a glint crosses it."""
    glint = (time % GLINT_SECONDS - 1) * 40
    with canvas.view(x, y, scale):
        canvas.quads(_logo(hues))
        for column, row in _LOGO_BRICKS if -4 < glint < 46 else ():
            if (light := 1 - abs(column + row - glint) / 4) > 0:
                canvas.box(_logo_brick(column, row), WHITE.faded(0.7 * light), 1.2)


def _logo_brick(column: int, row: int) -> Rect:
    width, height = LOGO_CELL
    return Rect(column * width, row * height, width - 0.7, height - 0.7)


@cache
def _logo(hues: Hues) -> bytes:
    bricks = [(_logo_brick(column, row), hues[row]) for column, row in _LOGO_BRICKS]
    layers = (
        [(rect.moved(1.5, 3.5), hue.mixed(BLACK, 0.68)) for rect, hue in bricks],
        bricks,
        [(rect.inset(1.2)._replace(height=2.2), hue.mixed(WHITE, 0.5)) for rect, hue in bricks],
    )
    return quads.pack((box for layer in layers for box in layer), radius=1.2)


def draw_wall(canvas: Canvas) -> None:
    """Cover the window's height with a dim brick wall, which fades away at its sides."""
    with canvas.filling():
        _wall_still(canvas.context, canvas.pixels_per_unit).draw(canvas, _wall(), CANVAS)


@lru_cache(maxsize=2)  # for a page, and for a game's small picture on it
def _wall_still(_context: arcade.ArcadeContext, _scale: float) -> Still:
    return Still()


@cache
def _wall() -> Image.Image:
    size, (width, height) = (round(CANVAS.width), round(CANVAS.height)), WALL_BRICK
    bricks = Image.new("L", size, 70)
    pen, shades = ImageDraw.Draw(bricks), Rng.seeded(0, "wall")
    for top in range(0, size[1], height):
        for left in range(-(top // height % 2) * width // 2, size[0], width):
            shade = 140 + shades.below(50)
            pen.rounded_rectangle((left + 1, top + 1, left + width - 2, top + height - 2), 3, shade)
            pen.line((left + 4, top + 2, left + width - 5, top + 2), shade + 40)
    lamp = Image.new("L", (33, 19))
    across = [math.sin(math.pi * x / 32) for x in range(33)]
    lamp.putdata([255 * share * (1 - y / 18) ** 0.7 for y in range(19) for share in across])
    light = ImageChops.multiply(bricks, lamp.resize(size, Image.Resampling.BILINEAR))
    palette = ImageOps.colorize(Image.linear_gradient("L"), theme.BACKGROUND[:3], WALL_LIGHT[:3])
    light.putpalette(palette.resize((1, 256)).tobytes())  # a quarter of the memory of full colour
    return light


def draw_stars(canvas: Canvas, time: float, _hues: Hues) -> None:
    """Draw specks of light that sink slowly."""
    for across, down, size in SCATTERED:
        y = (down * CANVAS.height + time * (4 + 14 * size)) % CANVAS.height
        canvas.disc(across * CANVAS.width, y, 0.8 + 1.6 * size, theme.GOLD.faded(0.2 + 0.4 * size))


def draw_falling_bricks(canvas: Canvas, time: float, hues: Hues) -> None:
    """Draw faint bricks that tumble."""
    for index, (across, down, size) in enumerate(SCATTERED[:36]):
        y = (down * 800 + time * (8 + 16 * size)) % 800 - 40
        rect = Rect.around(across * CANVAS.width, y, 16 + 28 * size, 8 + 14 * size)
        angle = index + time * (size - 0.5) / 2
        canvas.box(rect, hues[index % len(hues)].faded(0.1 + 0.14 * size), 3, angle=angle)


def draw_lit_bricks(canvas: Canvas, time: float, hues: Hues) -> None:
    """Light bricks of the wall here and there, each for a few seconds."""
    width, height = WALL_BRICK
    for index, (across, down, size) in enumerate(SCATTERED[:48]):
        row = int(down * CANVAS.height / height)
        left = (int(across * CANVAS.width / width) - row % 2 / 2) * width
        if (light := math.sin(time * (0.4 + 0.5 * size) + index)) > 0:
            brick = Rect(left, row * height, width, height).inset(1)
            canvas.box(brick, hues[index % len(hues)].faded(0.2 * light), 3)


BACKGROUNDS: tuple[Callable[[Canvas, float, Hues], None], ...] = (
    draw_stars,
    draw_falling_bricks,
    draw_lit_bricks,
)
