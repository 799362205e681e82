"""Read-outs that scenes share."""

import math

from brickout.ui import theme
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.rect import Rect
from brickout.ui.theme import Colour, Style

MOST_LIVES_DRAWN = 6


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def draw_stat(
    canvas: Canvas,
    label: str,
    value: str,
    x: float,
    top: float,
    colour: Colour = theme.TEXT,
    align: Align = Align.LEFT,
    style: Style = theme.HEADING,
) -> None:
    """Draw a small label over its value. Together they are 52 high in the usual style."""
    canvas.text(label.upper(), x, top + 7, theme.CAPTION, theme.MUTED, align)
    canvas.text(value, x, top + 20 + style.size / 2, style, colour, align)


def draw_counter(
    canvas: Canvas,
    label: str,
    value: str,
    x: float,
    top: float,
    colour: Colour = theme.TEXT,
    align: Align = Align.LEFT,
) -> None:
    """Draw a stat that changes in every frame."""
    draw_stat(canvas, label, "", x, top, align=align)
    canvas.digits(value, x, top + 20 + theme.HEADING.size / 2, theme.HEADING, colour, align)


def draw_lives(canvas: Canvas, label: str, lives: int, x: float, top: float, full: int = 0) -> None:
    """Draw a label over a disc for each life, and a ring for each one lost out of `full`."""
    if lives > MOST_LIVES_DRAWN:
        draw_stat(canvas, label, f"{lives}", x, top)
        return
    draw_stat(canvas, label, "", x, top)
    for index in range(max(lives, full)):
        colour, outline = (theme.TEXT, 0) if index < lives else (theme.LINE, 2)
        canvas.disc(x + 9 + 26 * index, top + 36, 9, colour, outline)


def draw_meter(canvas: Canvas, rect: Rect, share: float, colour: Colour) -> None:
    canvas.box(rect, theme.RAISED, rect.height)
    canvas.box(rect._replace(width=rect.width * min(share, 1)), colour, rect.height)


def pulse(time: float, calm: bool) -> float:
    """Swing between 0 and 1 once a second, or stay at 1 for a player who wants less motion."""
    return 1 if calm else 0.5 + 0.5 * math.cos(time * math.tau)


def alarm(seconds_left: float, calm: bool) -> float:
    """Beat between 0.4 and 1, in time with a clock that is running out."""
    return 0.4 + 0.6 * pulse(seconds_left, calm)
