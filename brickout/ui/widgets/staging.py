"""The parts of a card that is played out on the scene itself, and the scene of a lost game."""

import math
from collections.abc import Sequence

from brickout.ui import theme
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.outlines import overshoot, polar
from brickout.ui.rect import Rect
from brickout.ui.theme import BLACK, CANVAS, WHITE, Colour
from brickout.ui.widgets import hud, panels
from brickout.ui.widgets.card import Card

PLATE = Rect.around(CANVAS.centre_x, 606, 680, 128)
# L and R are its halves. The bricks in lower case fall out when it breaks.
HEART = (
    ".LLLL...RRRR.",
    "LLLLLl.rRRRRR",
    "LLLLLLLrRRRRR",
    "LLLLLlRRRRRRR",
    "LLLLLLlRRRRRR",
    ".LLLLLLrRRRR.",
    "..LLLlRRRRR..",
    "...LLLrRRR...",
    "....LLRRR....",
    ".....LLR.....",
    "......l......",
)
BRICK = 21  # pixels each way
TIP = CANVAS.centre_x, 408  # of the heart, round which its halves fall apart
BREAKS = 0.7  # seconds after the card appears
SPLAY = 13  # degrees
JOURNEY = Rect.around(CANVAS.centre_x, 474, PLATE.width, 14)


def draw_heading(canvas: Canvas, card: Card, y: float, arrived: float) -> None:
    """Write a card's kicker and title straight on the scene. They drop in as `arrived` nears 1."""
    x, y, room = CANVAS.centre_x, y - 30 * (1 - overshoot(arrived)), PLATE.width + 120
    kicker, ink = card.kicker.upper(), theme.TEXT.faded(arrived)
    canvas.text(kicker, x, y - 60, theme.STRONG, ink, Align.CENTRE, room, shadow=2)
    ink = card.colour.faded(arrived)
    panels.draw_title(canvas, card.title, x, y, ink, theme.MARQUEE, Align.CENTRE, room)


def draw_stats(canvas: Canvas, card: Card, plate: Rect = PLATE) -> Rect:
    """Draw a card's text and figures on a plate, and return the strip at its foot for a prompt."""
    more = 34 if card.text else 0
    slab = plate._replace(y=plate.y - more, height=plate.height + more)
    panels.draw_panel(canvas, slab, theme.FIELD)
    canvas.box(Rect.around(slab.centre_x, slab.y, 120, 4), card.colour, 2)
    canvas.text(card.text, slab.centre_x, slab.y + 26, theme.SMALL, align=Align.CENTRE)
    inside = plate.inset(theme.GAP, 18)
    for column, (label, value) in zip(inside.columns(len(card.stats)), card.stats, strict=True):
        hud.draw_stat(canvas, label, value, column.centre_x, column.y, align=Align.CENTRE)
    return Rect(inside.x, inside.bottom - 20, inside.width, 24)


def draw_defeat(canvas: Canvas, card: Card, age: float) -> Rect:
    """Let night fall on the game while a heart of bricks breaks, with the card's picture below."""
    panels.draw_veil(canvas, min(0.3 + 1.2 * age, 0.86))
    _draw_heart(canvas, card.colour, age)
    draw_heading(canvas, card, 116, 3 * age + 0.2)
    if card.picture:
        card.picture(canvas, JOURNEY, age)
    return draw_stats(canvas, card)


def draw_journey(
    colours: Sequence[Colour], stage: int, canvas: Canvas, rect: Rect, age: float
) -> None:
    """Draw a brick for each stage of a game, and roll a ball along them to the last one played."""
    bricks = rect.columns(len(colours), min(rect.width / len(colours) / 6, 4))
    rolled = (stage - 1) * (1 - max(1 - age / 1.6, 0) ** 2)
    for index, (brick, colour) in enumerate(zip(bricks, colours, strict=True)):
        panels.draw_brick(canvas, brick, colour.mixed(theme.PANEL, 0.8 * (index > rolled)), 2)
    canvas.disc(bricks[round(rolled)].centre_x, rect.y - 9, 7, WHITE)


def _draw_heart(canvas: Canvas, colour: Colour, age: float) -> None:
    since = max(age - BREAKS, 0)
    splay, size = SPLAY * overshoot(since / 0.45), BRICK * overshoot(0.3 + age / 0.4)
    canvas.disc(TIP[0], TIP[1] - 120, 190, colour.faded(0.12 + 0.2 / (1 + 3 * since)), softness=170)
    for row, cells in enumerate(HEART):
        for column, cell in enumerate(cells):
            if cell == ".":
                continue
            across, up = column - len(cells) // 2, len(HEART) - 1 - row
            turn = splay if cell in "Rr" else -splay
            x, y = polar(*polar(*TIP, up * size, turn), across * size, turn + 90)
            face = colour.mixed(WHITE, max(0.5 - math.hypot(across + 3.5, up - 8) / 4, 0))
            face = face.mixed(theme.PANEL, 0.035 * row + 0.06 * ((row + 2 * column) % 3))
            if cell.islower():  # it tumbles to the ground, beside the tip
                fallen = min(since / (0.3 + 0.05 * up), 1)
                x += (26 + 13 * up) * (-1) ** up * fallen
                y += (TIP[1] + 12 - y) * fallen**2
                turn += fallen * (90 * up - turn + 17 * (up % 3))
                face = face.mixed(theme.PANEL, 0.4 * fallen)
            brick, angle = Rect.around(x, y, size - 2, size - 2), math.radians(turn)
            canvas.box(brick.moved(0, 3), face.mixed(BLACK, 0.55), 3, angle=angle)
            canvas.box(brick, face, 3, angle=angle)
