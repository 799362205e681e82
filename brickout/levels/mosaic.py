"""A level made from a picture: each cell is a plain brick of the colour that most of it has."""

import colorsys
from collections import Counter
from pathlib import Path

from PIL import Image

from brickout.errors import BrickoutError
from brickout.i18n import _
from brickout.levels.kinds import COLOURS, EMPTY, PLAIN
from brickout.levels.model import MAX_TEXT, STANDARD_GRID, Grid, Level, LevelSet, grid_of
from brickout.levels.picture import open_image
from brickout.text import plain

MOSAIC_HEIGHT = 320  # pixels; the last rows of the grid are left clear, for room to play
SAMPLE_WIDTH, SAMPLE_HEIGHT = 8, 4  # pixels of the picture that vote on a cell's colour
# Out of 255: darker than this is the empty field, and with less colour than this it is neutral.
BLACK, NEUTRAL, WHITE = 40, 45, 150

_CHARS = {colour: char for char, colour in PLAIN.items()}
_HUES = {
    _CHARS[colour]: colorsys.rgb_to_hsv(*rgb)[0]
    for colour, rgb in COLOURS.items()
    if max(rgb) - min(rgb) >= NEUTRAL
}


def read_mosaic(path: Path, grid: Grid = STANDARD_GRID) -> LevelSet:
    """Make a set of one level. The picture keeps its shape; black or transparent stays empty."""
    picture = open_image(path)
    height = MOSAIC_HEIGHT - MOSAIC_HEIGHT % grid.cell_height
    scale = min(grid.width / picture.width, height / picture.height)
    columns = max(round(picture.width * scale / grid.cell_width), 1)
    rows = max(round(picture.height * scale / grid.cell_height), 1)
    picture = picture.resize((columns * SAMPLE_WIDTH, rows * SAMPLE_HEIGHT), Image.Resampling.BOX)
    margin = EMPTY * ((grid.columns - columns) // 2)
    drawn = (
        margin + "".join(_cell(picture, column, row) for column in range(columns))
        for row in range(rows)
    )
    name = plain(path.stem)[:MAX_TEXT]
    level = Level(name, "", grid_of(drawn, grid), grid=grid)
    if not level.to_break:
        message = _("{path}: is black or transparent all over, so it makes no bricks.")
        raise BrickoutError(message.format(path=path))
    return LevelSet(name, (level,))


def _cell(picture: Image.Image, column: int, row: int) -> str:
    left, top = column * SAMPLE_WIDTH, row * SAMPLE_HEIGHT
    pixels = picture.crop((left, top, left + SAMPLE_WIDTH, top + SAMPLE_HEIGHT)).tobytes()
    votes = Counter(_brick(*pixels[start : start + 4]) for start in range(0, len(pixels), 4))
    return votes.most_common(1)[0][0]


def _brick(red: int, green: int, blue: int, alpha: int) -> str:
    """Choose a pixel's brick by its hue, so that a dark or a pale red is still red."""
    value = max(red, green, blue)
    if alpha < 128 or value < BLACK:
        return EMPTY
    if value - min(red, green, blue) < NEUTRAL:
        return _CHARS["white" if value >= WHITE else "grey"]
    hue = colorsys.rgb_to_hsv(red, green, blue)[0]
    return min(_HUES, key=lambda char: abs((_HUES[char] - hue + 0.5) % 1 - 0.5))
