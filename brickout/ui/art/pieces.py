"""A plain brick, ball and paddle, in any size and colour."""

import arcade

from brickout.ui import theme
from brickout.ui.backend.memory import art_cache
from brickout.ui.drawing.sketch import Sketch
from brickout.ui.rect import Rect
from brickout.ui.theme import BLACK, WHITE, Colour


def sketch_brick(width: int, height: int, colour: Colour) -> Sketch:
    """Sketch a bevelled brick, ready for a mark of its kind."""
    sketch = Sketch(width, height)
    body = sketch.rect.inset(1)
    face = Rect(body.x, body.y, body.width, body.height - height * 0.12)
    shine = Rect(face.x + 2, face.y + 1.5, face.width - 4, face.height * 0.36)
    sketch.box(body, colour.mixed(BLACK, 0.45), 4)
    sketch.box(face, colour.mixed(WHITE, 0.14), 4, colour.mixed(BLACK, 0.12))
    return sketch.box(shine, WHITE.faded(0.4), 2.5, WHITE.faded(0.04))


@art_cache
def brick(width: int, height: int, colour: Colour) -> arcade.Texture:
    return sketch_brick(width, height, colour).texture()


@art_cache
def ball(radius: int, glow: Colour = theme.ACCENT) -> arcade.Texture:
    """Five radii across, with its glow."""
    sketch = Sketch(5 * radius, 5 * radius)
    middle = 2.5 * radius
    sketch.disc(middle, middle, radius, WHITE, WHITE.mixed(glow, 0.35))
    return sketch.glow(glow, radius * 0.3).glow(glow.faded(0.8), radius * 0.55).texture()


@art_cache
def paddle(width: int, height: int, colour: Colour = theme.ACCENT) -> arcade.Texture:
    """Paint a paddle lying flat, with half its height all round for the glow."""
    sketch = Sketch(width + height, 2 * height)
    body = sketch.rect.inset(height / 2)
    steel = body.inset(min(height * 0.9, width / 4), 0)
    sketch.box(body, colour.mixed(WHITE, 0.35), height / 2, colour.mixed(BLACK, 0.25))
    sketch.glow(colour.faded(0.7), height / 5)
    sketch.box(steel.inset(-1.5, 0), theme.PANEL)
    sketch.box(steel, WHITE, 1.5, theme.MUTED)
    sketch.box(steel.inset(steel.width * 0.3, height * 0.4), colour.mixed(BLACK, 0.3), height)
    return sketch.texture()
