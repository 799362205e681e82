"""A texture for every brick. Its kind shows in its mark, and its hits in how many marks it has.

What has to be broken has round corners and a gap round it; walls are square and close up.
"""

from collections.abc import Callable
from functools import lru_cache

import arcade

from brickout.levels.kinds import BRICKS, Brick, Family
from brickout.levels.model import WorldName
from brickout.ui import theme
from brickout.ui.art.palettes import STEEL, Palette, brick_colour
from brickout.ui.drawing.outlines import pairs, star
from brickout.ui.drawing.sketch import Sketch
from brickout.ui.rect import Rect
from brickout.ui.theme import BLACK, WHITE, Colour

WIDTH, HEIGHT = 56, 28
BODY = Rect(1, 1, WIDTH - 2, HEIGHT - 2)
X, Y = WIDTH / 2, HEIGHT / 2 - 0.5  # the middle of the face, which stands above its shadow
PLATE = Colour(228, 234, 246)  # the lit edge of armour


@lru_cache(maxsize=256)
def brick_texture(
    char: str, palette: Palette, tint: str = "", square: bool = False
) -> arcade.Texture:
    """Draw a brick twice as wide as it is high, or a square one. `tint` is `brick_colour`'s.

    The invisible brick has a picture too, for the editor and the guide.
    """
    brick, colour = BRICKS[char], brick_colour(char, palette, tint)
    if square:
        return _square(brick, colour, palette).texture()
    sketch = Sketch(WIDTH, HEIGHT)
    _PAINTERS[brick.family](sketch, brick, colour, palette)
    return sketch.texture()


def _square(brick: Brick, colour: Colour, palette: Palette) -> Sketch:
    """Draw a brick for a small cell, where only one bold mark can be read."""
    sketch, x, hues = Sketch(HEIGHT, HEIGHT), HEIGHT / 2, palette.hues
    _bevel(sketch, sketch.rect.inset(1 if brick.breakable else 0), colour, 3)
    pips = [x + 7 * (index - (brick.hits - 1) / 2) for index in range(brick.hits)]
    match brick.family:
        case Family.ARMOURED:
            for pip in pips:
                sketch.box(Rect.around(pip, x, 4, 26), PLATE, lower=STEEL)
        case Family.REGENERATING:
            for pip in pips:
                sketch.box(Rect.around(x, pip, 16, 4), hues.green.mixed(WHITE, 0.55), 2)
        case Family.EXPLOSIVE:
            sketch.polygon(star(x, x, 12, 6, 8), WHITE, hues.orange)
        case Family.GROWING:
            sketch.polygon(star(x, x, 12, 4, 4), hues.blue.mixed(WHITE, 0.7))
        case Family.GROWN:
            sketch.disc(x, x, 4, colour.mixed(BLACK, 0.55))
        case Family.METAL:
            sketch.line(pairs(6, 6, 22, 22, x, x, 22, 6, 6, 22), colour.mixed(BLACK, 0.6), 3.5)
        case Family.CHAOS:
            sketch.line(pairs(5, 19, 11, 8, 17, 20, 23, 9), theme.GOLD, 3)
        case Family.SOLID:
            sketch.line(pairs(6, 22, 22, 6), colour.mixed(BLACK, 0.4), 6)
    return sketch


def _block(sketch: Sketch, colour: Colour, radius: float) -> None:
    face = BODY._replace(height=BODY.height - 2.5)
    sketch.box(BODY, colour.mixed(BLACK, 0.5), radius)
    sketch.box(face, colour.mixed(WHITE, 0.45), radius, colour.mixed(BLACK, 0.15))
    sketch.box(face.inset(1), colour.mixed(WHITE, 0.1), radius - 1, colour.mixed(BLACK, 0.14))


def _bevel(sketch: Sketch, rect: Rect, colour: Colour, depth: float) -> None:
    """Draw four slopes, lit from above left, round a flat face."""
    left, top, right, bottom = rect.x, rect.y, rect.right, rect.bottom
    face = rect.inset(depth)
    sketch.box(rect, colour.mixed(BLACK, 0.25))
    foot = pairs(left, bottom, face.x, face.bottom, face.right, face.bottom, right, bottom)
    slopes = (
        (pairs(left, top, right, top, face.right, face.y, face.x, face.y), WHITE, 0.4),
        (pairs(left, top, face.x, face.y, face.x, face.bottom, left, bottom), WHITE, 0.15),
        (foot, BLACK, 0.5),
    )
    for points, light, share in slopes:
        sketch.polygon(points, colour.mixed(light, share))
    sketch.box(face, colour.mixed(WHITE, 0.06), lower=colour.mixed(BLACK, 0.1))


def _plain(sketch: Sketch, brick: Brick, colour: Colour, palette: Palette) -> None:
    """Give each world its own finish: sweets, ingots, pebbles, lamps, and enamel set in brass."""
    match palette.world:
        case WorldName.MEADOW:
            _block(sketch, colour, 5)
            sketch.box(Rect(4, 3.5, 48, 8.5), WHITE.faded(0.36), 3, WHITE.faded(0.04))
        case WorldName.FOUNDRY:
            _bevel(sketch, BODY, colour, 3.5)
            sketch.polygon(pairs(14, 4.5, 23, 4.5, 15, 23.5, 6, 23.5), WHITE.faded(0.12))
            sketch.polygon(pairs(26, 4.5, 29, 4.5, 21, 23.5, 18, 23.5), WHITE.faded(0.12))
        case WorldName.REEF:
            _block(sketch, colour, 9)
            sketch.box(Rect(7, 14, 42, 8.5), WHITE.faded(0), 5, WHITE.faded(0.25))
            sketch.line(pairs(7, 8.5, 10, 6, 21, 5.5), WHITE.faded(0.65), 2.6)
            sketch.disc(26, 5.5, 1.3, WHITE.faded(0.65))
        case WorldName.NEBULA:
            sketch.box(BODY, colour.mixed(WHITE, 0.5), 4, colour)
            sketch.box(BODY.inset(1.5), colour.mixed(BLACK, 0.3), 2.5, colour.mixed(BLACK, 0.02))
            sketch.polygon(pairs(2.5, 2.5, 40, 2.5, 2.5, 17), WHITE.faded(0.24), WHITE.faded(0))
        case WorldName.CLOCKWORK:
            brass = palette.accent.mixed(colour, 0.35)
            sketch.box(BODY, brass, 3.5, brass.mixed(BLACK, 0.55))
            sketch.box(BODY.inset(1.5), colour.mixed(BLACK, 0.5), 2.5)
            sketch.box(BODY.inset(2.2), colour.mixed(WHITE, 0.16), 2, colour.mixed(BLACK, 0.2))
            sketch.polygon(pairs(3.2, 3.2, 52.8, 3.2, 52.8, 7, 3.2, 13), WHITE.faded(0.16))


def _grown(sketch: Sketch, brick: Brick, colour: Colour, palette: Palette) -> None:
    _plain(sketch, brick, colour, palette)
    ink = colour.mixed(BLACK, 0.55)
    sketch.line(pairs(X, Y + 6, X, Y), ink, 1.8)
    for side in (-1, 1):
        leaf = pairs(X, Y + 1, X + 2 * side, Y - 4, X + 8 * side, Y - 5, X + 6 * side, Y)
        sketch.polygon(leaf, ink)


def _marks(count: int, gap: float) -> list[float]:
    return [X + (index - (count - 1) / 2) * gap for index in range(count)]


def _armoured(sketch: Sketch, brick: Brick, colour: Colour, palette: Palette) -> None:
    """Draw a plate in its picture's colour, held by a steel strap for each hit that it can take."""
    _bevel(sketch, BODY, colour, 2.5)
    for x in _marks(brick.hits, 13):
        strap = pairs(x - 1, 1, x + 6, 1, x + 1, 27, x - 6, 27)
        sketch.polygon([(a + 1.4, b) for a, b in strap], colour.mixed(BLACK, 0.6))
        sketch.polygon(strap, PLATE.mixed(colour, 0.45), STEEL.mixed(colour, 0.7))
        for rivet in (x + 1.4, 7), (x - 1.3, 21):
            sketch.disc(*rivet, 1.2, colour.mixed(BLACK, 0.6))
    cracks = pairs(54, 6, 48, 10, 50, 14, 45, 19), pairs(2, 21, 9, 17, 7, 12, 14, 8)
    for crack in cracks[: 3 - brick.hits]:
        sketch.line(crack, colour.mixed(BLACK, 0.7), 1.1)


def _invisible(sketch: Sketch, brick: Brick, colour: Colour, palette: Palette) -> None:
    sketch.box(BODY, colour.faded(0.6), 4)
    for x in range(4, 50, 10):
        for y in (1, 25.5):
            sketch.box(Rect(x + 1, y, 6, 1.5), theme.MUTED)
    for side in (1, 53.5):
        sketch.box(Rect(side, 9, 1.5, 10), theme.MUTED)
    sketch.oval(Rect.around(X, 14, 20, 11), theme.MUTED).disc(X, 14, 3.6, theme.PANEL)


def _regenerating(sketch: Sketch, brick: Brick, colour: Colour, palette: Palette) -> None:
    bright = palette.hues.green.mixed(WHITE, 0.55)
    sketch.box(BODY, palette.hues.green, 7, palette.hues.green.mixed(BLACK, 0.4))
    sketch.box(BODY.inset(1.5), colour.mixed(BLACK, 0.25), 5.5, colour)
    for x in _marks(brick.hits, 15):
        sketch.box(Rect.around(x, 14, 12, 4), bright, 1).box(Rect.around(x, 14, 4, 12), bright, 1)


def _explosive(sketch: Sketch, brick: Brick, colour: Colour, palette: Palette) -> None:
    hues = palette.hues
    _block(sketch, colour, 4)
    for x in (4, 44):
        sketch.box(Rect(x, 3.5, 8, 18.5), theme.FIELD)
        for y in (3.5, 10, 16.5):
            sketch.polygon(pairs(x, y + 2.5, x + 8, y, x + 8, y + 3, x, y + 5.5), hues.yellow)
    sketch.polygon(star(X, Y - 0.5, 11.5, 6, 8), hues.yellow, hues.orange)
    sketch.polygon(star(X, Y - 0.5, 6, 3.4, 8), WHITE)


def _growing(sketch: Sketch, brick: Brick, colour: Colour, palette: Palette) -> None:
    bright = palette.hues.blue.mixed(WHITE, 0.7)
    sketch.box(BODY, bright, 7, palette.hues.blue)
    sketch.box(BODY.inset(1.5), colour.mixed(BLACK, 0.3), 5.5, colour)
    sketch.disc(X, 14, 3.4, WHITE)
    for way in (-1, 1):
        sketch.polygon(pairs(X + 18 * way, 14, X + 10 * way, 8.5, X + 10 * way, 19.5), bright)
        sketch.polygon(
            pairs(X, 14 + 10 * way, X - 5, 14 + 5.5 * way, X + 5, 14 + 5.5 * way), bright
        )


def _metal(sketch: Sketch, brick: Brick, colour: Colour, palette: Palette) -> None:
    _bevel(sketch, sketch.rect, colour, 2)
    sketch.box(sketch.rect.inset(5), colour.mixed(BLACK, 0.6), 1)
    for brace in (pairs(6, 6, 50, 22), pairs(6, 22, 50, 6)):
        sketch.line(brace, colour.mixed(WHITE, 0.22), 3)
    sketch.disc(X, 14, 2.6, colour.mixed(WHITE, 0.6), colour)


def _chaos(sketch: Sketch, brick: Brick, colour: Colour, palette: Palette) -> None:
    _bevel(sketch, sketch.rect, colour, 2)
    zigzag = pairs(7, 17, 14, 8, 20, 20, 29, 7, 34, 20, 42, 9, 49, 15)
    sketch.line([(x, y + 1.2) for x, y in zigzag], colour.mixed(BLACK, 0.6), 2.8)
    sketch.line(zigzag, theme.GOLD.mixed(colour, 0.2), 2.4)


def _solid(sketch: Sketch, brick: Brick, colour: Colour, palette: Palette) -> None:
    _bevel(sketch, sketch.rect, colour, 2)
    for x in (5, 15, 25, 35):
        sketch.polygon(pairs(x, 23, x + 12, 5, x + 16, 5, x + 4, 23), colour.mixed(BLACK, 0.32))


_PAINTERS: dict[Family, Callable[[Sketch, Brick, Colour, Palette], None]] = {
    Family.PLAIN: _plain,
    Family.GROWN: _grown,
    Family.ARMOURED: _armoured,
    Family.INVISIBLE: _invisible,
    Family.REGENERATING: _regenerating,
    Family.EXPLOSIVE: _explosive,
    Family.GROWING: _growing,
    Family.METAL: _metal,
    Family.CHAOS: _chaos,
    Family.SOLID: _solid,
}
