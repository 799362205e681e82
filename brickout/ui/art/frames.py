"""The rails at the sides of the field, in each world's own material."""

from functools import cache

from PIL import Image

from brickout.levels.model import WorldName
from brickout.ui import theme
from brickout.ui.art.palettes import palette_of
from brickout.ui.drawing.outlines import pairs, star
from brickout.ui.drawing.sketch import Sketch
from brickout.ui.rect import Rect
from brickout.ui.theme import BLACK, WHITE

RAIL = 14  # its width
REPEAT = 60  # the length of its pattern
X, Y = RAIL / 2, REPEAT / 2


@cache
def rail_picture(world: WorldName) -> Image.Image:
    """Paint a rail that is as long as the canvas is high."""
    piece, count = _piece(world).image().convert("RGB"), round(theme.CANVAS.height / REPEAT)
    rail = Image.new("RGB", (piece.width, piece.height * count))
    for index in range(count):
        rail.paste(piece, (0, index * piece.height))
    return rail


def _piece(world: WorldName) -> Sketch:
    """Draw a length of rail, with flowers, rivets, pearls, lamps or a chain."""
    palette, sketch = palette_of(world), Sketch(RAIL, REPEAT)
    light, shade = palette.frame.mixed(palette.accent, 0.6), palette.frame.mixed(BLACK, 0.6)
    sketch.box(sketch.rect, shade)
    sketch.box(sketch.rect.inset(1, 0), palette.frame.mixed(WHITE, 0.22))
    sketch.box(sketch.rect.inset(2, 0), palette.frame.mixed(BLACK, 0.25))
    match world:
        case WorldName.MEADOW:
            for way in -1, 1:
                leaf = (0, 6), (-3, 11), (0, 22), (3, 12)
                sketch.polygon([(X + x, Y + y * way) for x, y in leaf], light)
            for petal in star(X, Y, 2.8, 0)[::2]:
                sketch.disc(*petal, 1.7, WHITE.mixed(light, 0.3))
            sketch.disc(X, Y, 1.6, theme.GOLD)
        case WorldName.FOUNDRY:
            sketch.line(pairs(1, Y, RAIL - 1, Y), shade, 1.5)
            for y in Y - 8, Y + 8:
                sketch.disc(X, y, 3, shade).disc(X - 0.5, y - 0.5, 2, light)
        case WorldName.REEF:
            for y, radius in (Y - 9, 2), (Y, 3.6), (Y + 9, 2):
                sketch.disc(X, y, radius, WHITE.mixed(light, 0.5), light.mixed(shade, 0.4))
        case WorldName.NEBULA:
            sketch.box(Rect.around(X, Y, 7, 40), shade, 3)
            sketch.box(Rect.around(X, Y, 2, 28), palette.accent, 1)
        case WorldName.CLOCKWORK:
            sketch.box(sketch.rect.inset(2, 0), shade)
            for y in range(0, REPEAT, 20):
                sketch.box(Rect(X - 2, y, 4, 20), palette.frame)
                sketch.box(Rect(X - 4, y + 2, 8, 16), light, 4, palette.frame)
                sketch.disc(X, y + 6, 1.4, shade).disc(X, y + 14, 1.4, shade)
    return sketch
