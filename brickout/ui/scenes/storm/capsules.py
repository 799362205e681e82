"""Draws Storm's capsules."""

import arcade

from brickout.games.breakout.effects import Temper
from brickout.games.storm.field import FIELD
from brickout.games.storm.round import CAPSULES
from brickout.ui import theme
from brickout.ui.backend.memory import art_cache
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.outlines import Point
from brickout.ui.drawing.sketch import Sketch
from brickout.ui.rect import Rect
from brickout.ui.theme import BLACK, WHITE, Colour, Hues

HALO = 9  # pixels of shadow, which part a capsule from the picture and the swarm behind it


def is_harmful(effect: str) -> bool:
    return CAPSULES[effect].temper is Temper.BAD


def colour_of(effect: str, hues: Hues) -> Colour:
    helpful = {
        "multiply": hues.yellow,
        "wide": hues.green,
        "net": hues.blue,
        "fire": hues.orange,
    }
    return helpful.get(effect, hues.red)


def label_of(effect: str, factor: int) -> str:
    return {"multiply": f"×{factor}", "halve": "÷2"}.get(effect, "")


def draw_capsule(canvas: Canvas, effect: str, factor: int, x: float, y: float, hues: Hues) -> None:
    colour = colour_of(effect, hues)
    place = Rect.around(x, y, FIELD.capsule_width, FIELD.capsule_height).inset(-HALO)
    canvas.picture(_texture(effect, colour), place)
    ink = WHITE if is_harmful(effect) else theme.FIELD
    canvas.text(label_of(effect, factor), x, y, theme.STRONG, ink, Align.CENTRE)


def sketch_all(hues: Hues) -> None:
    """Make every capsule's texture, which together would hold up a frame."""
    for effect in CAPSULES:
        _texture(effect, colour_of(effect, hues))


@art_cache
def _texture(effect: str, colour: Colour) -> arcade.Texture:
    """Make a helpful capsule round and bright, and a harmful one spiked and dark."""
    sketch = Sketch(FIELD.capsule_width + 2 * HALO, FIELD.capsule_height + 2 * HALO)
    body = sketch.rect.inset(HALO)
    if is_harmful(effect):
        sketch.polygon(_spiked(body.inset(-3)), colour)
        sketch.polygon(_spiked(body.inset(2, 1)), colour.mixed(BLACK, 0.7))
    else:
        sketch.box(body.inset(-2), theme.FIELD, body.height)
        sketch.box(body, colour.mixed(WHITE, 0.45), body.height, colour)
        sketch.box(Rect(body.x + 10, body.y + 2, body.width - 20, 4), WHITE.faded(0.6), 2)

    def at(*points: Point) -> list[Point]:
        return [(body.centre_x + x, body.centre_y + y) for x, y in points]

    for way in -1, 1:
        match effect:
            case "wide":
                sketch.polygon(at((11 * way, -8), (22 * way, 0), (11 * way, 8)), theme.FIELD)
                sketch.line(at((0, 0), (12 * way, 0)), theme.FIELD, 4)
            case "narrow":
                sketch.polygon(at((13 * way, -7), (2 * way, 0), (13 * way, 7)), WHITE)
                sketch.line(at((12 * way, 0), (20 * way, 0)), WHITE, 3)
            case "net":
                mesh = ((step * 9 - 18, 6 * way * (-1) ** step) for step in range(5))
                sketch.line(at(*mesh), theme.FIELD, 2.5)
    if effect == "fire":
        sketch.disc(body.centre_x, body.centre_y + 4, 8, theme.FIELD)
        sketch.polygon(at((-8, 3), (-7, -6), (-3, -2), (1, -13), (8, 2)), theme.FIELD)
        sketch.polygon(at((-3.5, 7), (0.5, -1), (3.5, 7), (0, 10)), colour)
    return sketch.glow(theme.FIELD, 2).glow(theme.FIELD, 2).texture()


def _spiked(rect: Rect) -> list[Point]:
    upper = [(-1, 0), (-0.76, -0.35), (-0.84, -1), (-0.45, -0.74), (0, -1)]
    upper += [(-x, y) for x, y in reversed(upper[:-1])]
    outline = upper + [(x, -y) for x, y in reversed(upper)]
    return [
        (rect.centre_x + x * rect.width / 2, rect.centre_y + y * rect.height / 2)
        for x, y in outline
    ]
