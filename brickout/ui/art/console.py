"""A text console's tube and glowing characters, on which Classic, Practice and Pong are shown."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import arcade
import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from brickout.ui import block_font
from brickout.ui.backend.memory import art_cache
from brickout.ui.drawing.sketch import DENSITY, texture_of
from brickout.ui.rect import Rect
from brickout.ui.theme import BACKGROUND, BLACK, CANVAS, WHITE, Colour

Floats = Any  # an array, in arithmetic whose type NumPy's annotations cannot follow
# Gives a brightness from 0 to 1 for places whose y runs down from 0 to 1, with x = 0 in the middle.
TextArt = Callable[[Floats, Floats], Floats]

SIZE = round(CANVAS.width), round(CANVAS.height)
GLASS = Rect(14, 10, 1252, 668)
GLASS_RADIUS = 22
SCAN_LINE = 3  # pixels from one to the next
RAMP = " .:-=+*#@"  # from the least ink to the most
ART_CELL = (10, 15)  # pixels
ART_LIGHT = 86  # of 255, for the brightest characters of a picture behind the game
# A tube is one byte a pixel: phosphor up to here, and the shades of the case from there on.
PHOSPHOR_SHADES = 208
OUTSIDE = 255  # beyond the case's round corners
CASE = Colour(86, 72, 136)
BLOCK_GLOW = 10  # pixels round a block


def sunset(x: Floats, y: Floats) -> Floats:
    """Shade a striped sun that sets between mountains, over a plain."""
    ridge = 0.64 - np.abs(x) ** 0.8 * (0.2 + 0.1 * np.abs(np.sin(7 * x)) + 0.03 * np.sin(23 * x))
    sun = (np.hypot(x, y - 0.44) < 0.34) * ((y < 0.4) | (np.sin(y * 80) > -0.3)) * (1.15 - y)
    lines = (np.abs(np.sin(3 * x / np.maximum(y - 0.52, 0.01))) < 0.2) * 0.45
    return np.where(y > 0.65, lines, np.where(y > ridge, 0.62 - 2.2 * (y - ridge), sun))


def planet(x: Floats, y: Floats) -> Floats:
    """Shade a planet with a ring."""
    x, y = x - 0.25, y - 0.5
    inside = np.hypot(x, y) < 0.36
    globe = inside * np.clip(0.62 - 1.1 * x - 0.7 * y + 0.1 * np.sin(36 * (y + 0.2 * x)), 0.13, 1)
    orbit = np.hypot(x / 0.82, (y + 0.22 * x) / 0.17)
    ring = (np.abs(orbit - 0.85) < 0.17) & ~(inside & (y + 0.22 * x < 0))
    return np.where(ring, 0.55 + 0.3 * np.sin(orbit * 30), globe)


def galaxy(x: Floats, y: Floats) -> Floats:
    """Shade a spiral of two arms."""
    y = (y - 0.5 + 0.12 * x) * 1.9
    out = np.hypot(x, y) + 0.01
    arms = (0.5 + 0.5 * np.cos(2 * np.arctan2(y, x) - 5.5 * np.log(out))) ** 2
    return arms * np.clip(1.15 - out, 0, 1) + np.exp(-40 * out**2)


def city(x: Floats, y: Floats) -> Floats:
    """Shade towers with lit windows, under a crescent moon."""
    tower, across = np.divmod(x * 6.5, 1)
    roof = 0.56 + 0.17 * np.sin(tower * 2.4) + 0.08 * np.sin(tower * 5.1)
    windows = np.where(np.sin(x * 911 + y * 577) > 0.35, 0.8, 0.26)
    moon = (np.hypot(x - 0.55, y - 0.2) < 0.15) & (np.hypot(x - 0.62, y - 0.16) > 0.13)
    return np.where((y > roof) & (across < 0.84), windows, moon * 1.0)


def sea(x: Floats, y: Floats) -> Floats:
    """Shade rolling waves under a full moon."""
    shades = (np.hypot(x + 0.5, y - 0.26) < 0.19) * (0.5 - x * 0.7)
    for wave in range(4):
        depth = y - 0.55 - 0.12 * wave + 0.08 * np.abs(np.sin((4.5 - 0.6 * wave) * x + 2 * wave))
        shades = np.where(depth > 0, 0.85 - 7 * depth, shades)
    return shades


TEXT_ARTS: tuple[TextArt, ...] = (sunset, planet, city, galaxy, sea)


def paint_tube(
    phosphor: Colour,
    frames: Sequence[Rect],
    art: tuple[TextArt, Rect] | None = None,
    pit: Rect | None = None,
) -> Image.Image:
    """Paint a whole canvas: the case, the lit glass, and what never changes on it.

    Each of the `frames` gets a double line round it. The `art` is typed dimly into its rectangle.
    The `pit` is a strip along an open side of the first frame, which has no line there.
    """
    light = Image.new("L", SIZE)
    if art:
        light.paste(_typed(*art), (round(art[1].x), round(art[1].y)))
    pen = ImageDraw.Draw(light)
    for frame in frames:
        for out, shade in (2, 230), (7, 150):
            pen.rectangle(_corners(frame.inset(-out)), outline=shade, width=2)
    if pit:
        pen.rectangle(_corners(pit), 0)
    bloom = light.reduce(8).filter(ImageFilter.GaussianBlur(1.4)).point(lambda shade: 1.1 * shade)
    haze = ImageChops.add(bloom, _haze(bloom.size)).resize(SIZE, Image.Resampling.BILINEAR)
    shades = np.array(ImageChops.add(light, haze).point(lambda v: v * (PHOSPHOR_SHADES - 1) // 255))
    shades[::SCAN_LINE] -= shades[::SCAN_LINE] // 3
    tube = Image.fromarray(shades)
    _paint_case(tube)
    dark = Colour(3, 3, 8)
    glass = (dark.mixed(phosphor, (at / PHOSPHOR_SHADES) ** 1.15) for at in range(PHOSPHOR_SHADES))
    plastic = (BLACK.mixed(CASE, at / 47) for at in range(OUTSIDE - PHOSPHOR_SHADES))
    tube.putpalette(
        [channel for colour in (*glass, *plastic, BACKGROUND) for channel in colour[:3]]
    )
    return tube


def _typed(art: TextArt, rect: Rect) -> Image.Image:
    """Type a picture in characters, choosing for each cell the one with as much ink."""
    width, height = ART_CELL
    columns, rows = int(rect.width // width), int(rect.height // height)
    x = (np.arange(columns) - columns / 2 + 0.5)[None, :] * width / rect.height
    y = (np.arange(rows) + 0.5)[:, None] / rows
    stars = 0.14 * (np.sin(x * 1291 + y * 733 + 97 * x * y) > 0.996)
    shades = np.clip(np.maximum(art(*np.broadcast_arrays(x, y)), stars), 0, 0.999)
    glyphs = np.array(
        [
            np.array(_dots(character).resize((width - 2, height - 4), Image.Resampling.BOX))
            * (ART_LIGHT / 255)
            for character in RAMP
        ],
        np.uint8,
    )
    cells = np.pad(glyphs, ((0, 0), (2, 2), (1, 1)))[(shades * len(RAMP)).astype(int)]
    return Image.fromarray(cells.swapaxes(1, 2).reshape(rows * height, columns * width))


def _haze(size: tuple[int, int]) -> Image.Image:
    """Paint the glow of an empty screen, which is brightest in the middle."""
    across, down = (np.sin(np.linspace(0, math.pi, side)).clip(0) ** 0.6 for side in size)
    return Image.fromarray((12 + 24 * np.outer(down, across)).astype(np.uint8))


def _paint_case(tube: Image.Image) -> None:
    """Paint the plastic round the glass, with a bevel, and slots in its foot."""
    case = Image.new("L", SIZE, OUTSIDE)
    pen = ImageDraw.Draw(case)
    pen.rounded_rectangle(_corners(CANVAS), GLASS_RADIUS + 6, PHOSPHOR_SHADES + 26)
    for out, shade in (8, 40), (6, 17), (4, 10), (2, 2):
        pen.rounded_rectangle(
            _corners(GLASS.inset(-out)), GLASS_RADIUS + out, PHOSPHOR_SHADES + shade
        )
    for left in range(1110, 1250, 10):
        pen.rounded_rectangle((left, 694, left + 3, 712), 2, PHOSPHOR_SHADES + 8)
    plastic = Image.new("1", SIZE, 1)
    ImageDraw.Draw(plastic).rounded_rectangle(_corners(GLASS), GLASS_RADIUS, 0)
    tube.paste(case, mask=plastic)


def _corners(rect: Rect) -> tuple[int, int, int, int]:
    return round(rect.x), round(rect.y), round(rect.right) - 1, round(rect.bottom) - 1


def _dots(character: str) -> Image.Image:
    return Image.frombytes("L", (block_font.COLUMNS, block_font.ROWS), block_font.DOTS[character])


@art_cache
def glyph(character: str) -> arcade.Texture:
    """Make a white character of the console, to be tinted."""
    cover, _left, _top = block_font.render(character, 14 * DENSITY, bold=False)
    image = Image.new("RGBA", cover.size, WHITE)
    image.putalpha(cover)
    return texture_of(image)


@art_cache
def block(width: int, height: int, colour: Colour, glow: int = BLOCK_GLOW) -> arcade.Texture:
    """Make a lit block with scan lines and a bright rim, and `glow` pixels of light round it."""
    size = (width + 2 * glow) * DENSITY, (height + 2 * glow) * DENSITY
    body = Rect(0, 0, *size).inset((glow + 1) * DENSITY)
    halo = Image.new("L", size)
    ImageDraw.Draw(halo).rectangle(_corners(body.inset(-glow * DENSITY * 0.15)), 235)
    image = Image.new("RGBA", size, colour)
    image.putalpha(halo.filter(ImageFilter.GaussianBlur(glow * DENSITY * 0.38)))
    pen = ImageDraw.Draw(image)
    left, top, right, bottom = _corners(body)
    pen.rectangle((left, top, right, bottom), colour)
    for y in range(top + SCAN_LINE * DENSITY, bottom, SCAN_LINE * DENSITY):
        pen.line((left, y, right, y), colour.mixed(BLACK, 0.25), DENSITY)
    pen.rectangle((left, top, right, bottom), outline=colour.mixed(WHITE, 0.6), width=3)
    return texture_of(image)
