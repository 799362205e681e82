"""The scene of a card that celebrates: fireworks, and a cup or whatever else is won."""

import math
from collections.abc import Callable

import numpy as np

from brickout.levels.kinds import EMPTY
from brickout.ui.art.bricks import brick_texture
from brickout.ui.art.lights import RADIUS, flare_texture, glow_texture
from brickout.ui.art.palettes import palette_of
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.outlines import overshoot
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.drawing.streaks import draw_streaks
from brickout.ui.rect import Rect
from brickout.ui.theme import CANVAS, GOLD, WHITE, Hues
from brickout.ui.widgets import panels
from brickout.ui.widgets.card import Card
from brickout.ui.widgets.staging import draw_heading, draw_stats

Prize = Callable[[Hues, Canvas, float], None]  # draws it, given the seconds since it began

BEGINS = 0.5  # seconds, in which the scene makes way
ROCKET_GAP, CLIMB, BURST = 0.5, 0.6, 1.7  # seconds
STARS = 64  # to a rocket
CUP = (
    "..ehjhhhhhe..",
    "hhehjhhhhhehh",
    "h.ehjhdhhhe.h",
    "h.ehjdddhhe.h",
    ".hehjhdhhheh.",
    "...ehjhhhe...",
    "....ehhhe....",
    ".....ehe.....",
    ".....ehe.....",
    "....ehjhe....",
    "...ggggggg...",
)
CUP_BRICK = 26  # pixels each way
_WAYS = np.arange(STARS) * 2.4  # the golden angle spreads them evenly
_SPEEDS = np.sqrt(1 - (np.arange(STARS) / STARS) ** 2)


def draw_victory(hues: Hues, canvas: Canvas, card: Card, age: float) -> Rect:
    """Dim a game that is won, and celebrate over it with the cup."""
    panels.draw_veil(canvas, min(0.3 + age, 0.8))
    return draw_celebration(draw_cup, hues, canvas, card, age)


def draw_celebration(prize: Prize, hues: Hues, canvas: Canvas, card: Card, age: float) -> Rect:
    """Stage a card round a prize, under fireworks."""
    _draw_fireworks(canvas, hues, age - BEGINS)
    prize(hues, canvas, age - BEGINS)
    draw_heading(canvas, card, 104, 4 * age)
    return draw_stats(canvas, card)


def draw_cup(hues: Hues, canvas: Canvas, age: float) -> None:
    """Draw a cup that builds itself out of bricks."""
    x, y, stamps, palette = CANVAS.centre_x, 336, Stamps(), palette_of(None, hues)
    shine = GOLD.faded(min(age - 1, 0.9))
    stamps.put(flare_texture(), x, y - 40, 12 * age, 270 / RADIUS, shine)
    stamps.draw(canvas, as_light=True)
    for row, chars in enumerate(CUP):
        for column, char in enumerate(chars):
            across, down = column - len(chars) // 2, row - len(CUP) // 2
            done = (age + 0.11 * (row - len(CUP)) - 0.03 * abs(across) + 0.1) / 0.4
            if char != EMPTY and done > 0:
                drop = 120 * (1 - overshoot(done))
                place = x + across * CUP_BRICK, y + down * CUP_BRICK - drop
                texture = brick_texture(char, palette, "", True)
                stamps.put(texture, *place, size=min(3 * done, 1))
    stamps.draw(canvas)


def _draw_fireworks(canvas: Canvas, hues: Hues, age: float) -> None:
    stamps = Stamps()
    first = max(math.ceil((age - CLIMB - BURST) / ROCKET_GAP), -1)
    for rocket in range(first, math.floor(age / ROCKET_GAP) + 1):
        x = CANVAS.centre_x + (-1) ** rocket * (290 + 270 * (rocket * 0.618 % 1))
        y, colour = 100 + 220 * (rocket * 0.37 % 1), hues[rocket % 6]
        if (since := age - rocket * ROCKET_GAP - CLIMB) < 0:
            height = y + 420 * (since / CLIMB) ** 2
            canvas.line(x, height, x, height - 70 * since, GOLD.mixed(WHITE, 0.5), 2.5)
            continue
        left = 1 - since / BURST
        out, fall = 135 * _SPEEDS * (1 - left**5), 26 * since**2
        place = x + out * np.cos(_WAYS), y + out * np.sin(_WAYS) + fall
        length = 5 + 30 * _SPEEDS * left**2
        draw_streaks(canvas, place, (length + 6, 8), _WAYS, colour, 1.5 * left, softness=5)
        draw_streaks(canvas, place, (length, 2), _WAYS, colour.mixed(WHITE, 0.7), 2 * left)
        if left > 0.6:
            stamps.put(glow_texture(), x, y, 0, 3.4, colour.faded(2.5 * left - 1.5))
    stamps.draw(canvas, as_light=True)
