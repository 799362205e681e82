"""How Storm's capsules look, and what they are called."""

from functools import cache
from typing import NamedTuple

import arcade

from brickout.games.storm.rules import CAPSULE_HEIGHT, CAPSULE_WIDTH
from brickout.games.storm.tuning import Power
from brickout.i18n import N_
from brickout.ui import theme
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.outlines import Point
from brickout.ui.drawing.sketch import Sketch
from brickout.ui.rect import Rect
from brickout.ui.theme import BLACK, WHITE, Colour, Hues

HALO = 9  # a dark one, which parts a capsule from the picture and the swarm behind it


class Wording(NamedTuple):
    name: str
    text: str


WORDING = {
    Power.MULTIPLY: Wording(N_("Multiplier"), N_("Every ball becomes this many.")),
    Power.WIDE: Wording(N_("Wide paddle"), N_("More of the swarm comes back.")),
    Power.NET: Wording(N_("Safety net"), N_("For a moment, no ball is lost.")),
    Power.FIRE: Wording(N_("Blaze"), N_("Every hit counts three times.")),
    Power.HALVE: Wording(N_("Halver"), N_("Half of the balls vanish.")),
    Power.NARROW: Wording(N_("Narrow paddle"), N_("Balls and capsules are harder to catch.")),
}


def colour_of(power: Power, hues: Hues) -> Colour:
    helpful = {
        Power.MULTIPLY: hues.yellow,
        Power.WIDE: hues.green,
        Power.NET: hues.blue,
        Power.FIRE: hues.orange,
    }
    return helpful.get(power, hues.red)


def label_of(power: Power, factor: int) -> str:
    return {Power.MULTIPLY: f"×{factor}", Power.HALVE: "÷2"}.get(power, "")


def draw_capsule(canvas: Canvas, power: Power, factor: int, x: float, y: float, hues: Hues) -> None:
    colour = colour_of(power, hues)
    place = Rect.around(x, y, CAPSULE_WIDTH, CAPSULE_HEIGHT).inset(-HALO)
    canvas.picture(_texture(power, colour), place)
    ink = WHITE if power.harmful else theme.FIELD
    canvas.text(label_of(power, factor), x, y, theme.STRONG, ink, Align.CENTRE)


@cache
def _texture(power: Power, colour: Colour) -> arcade.Texture:
    """A helpful capsule is round and bright; a harmful one is spiked and dark."""
    sketch = Sketch(CAPSULE_WIDTH + 2 * HALO, CAPSULE_HEIGHT + 2 * HALO)
    body = sketch.rect.inset(HALO)
    if power.harmful:
        sketch.polygon(_spiked(body.inset(-3)), colour)
        sketch.polygon(_spiked(body.inset(2, 1)), colour.mixed(BLACK, 0.7))
    else:
        sketch.box(body.inset(-2), theme.FIELD, body.height)
        sketch.box(body, colour.mixed(WHITE, 0.45), body.height, colour)
        sketch.box(Rect(body.x + 10, body.y + 2, body.width - 20, 4), WHITE.faded(0.6), 2)

    def at(*points: Point) -> list[Point]:
        return [(body.centre_x + x, body.centre_y + y) for x, y in points]

    for way in -1, 1:
        match power:
            case Power.WIDE:
                sketch.polygon(at((11 * way, -8), (22 * way, 0), (11 * way, 8)), theme.FIELD)
                sketch.line(at((0, 0), (12 * way, 0)), theme.FIELD, 4)
            case Power.NARROW:
                sketch.polygon(at((13 * way, -7), (2 * way, 0), (13 * way, 7)), WHITE)
                sketch.line(at((12 * way, 0), (20 * way, 0)), WHITE, 3)
            case Power.NET:
                mesh = ((step * 9 - 18, 6 * way * (-1) ** step) for step in range(5))
                sketch.line(at(*mesh), theme.FIELD, 2.5)
    if power is Power.FIRE:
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
