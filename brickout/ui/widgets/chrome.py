"""Small things that are drawn over any screen: key caps, the core's name and notices."""

from collections.abc import Sequence

from brickout.i18n import _
from brickout.ui import theme, typeset
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.rect import Rect
from brickout.ui.theme import GAP, GAP_L, HINT_BAR, Colour

KEY_HEIGHT = 24
KEY_GAP = 4
NOTICE_WIDTH = 760


def key_width(caption: str) -> float:
    return max(typeset.width_of(caption, theme.CAPTION) + 14, KEY_HEIGHT)


def draw_key(
    canvas: Canvas, caption: str, x: float, y: float, lit: bool = False, opacity: float = 1
) -> Rect:
    """Draw a key cap that starts at x and is centred on y, and return where it went."""
    rect = Rect(x, y - KEY_HEIGHT / 2, key_width(caption), KEY_HEIGHT)
    face, ink = (theme.GOLD, theme.FIELD) if lit else (theme.LINE, theme.TEXT)
    canvas.box(Rect(x, rect.bottom - 8, rect.width, 8), theme.RAISED.faded(opacity), 4)
    top = Rect(x, rect.y + 2 * lit, rect.width, KEY_HEIGHT - 3)
    canvas.box(top, face.faded(opacity), 5)
    canvas.text(
        caption, rect.centre_x, top.centre_y, theme.CAPTION, ink.faded(opacity), Align.CENTRE
    )
    return rect


def draw_keys(canvas: Canvas, captions: Sequence[str], right: float, y: float) -> float:
    """Draw a row of key caps that ends at `right`, and return where it begins."""
    x = left = right + KEY_GAP - sum(key_width(caption) + KEY_GAP for caption in captions)
    for caption in captions:
        x = draw_key(canvas, caption, x, y).right + KEY_GAP
    return left


def core_label(name: str) -> str:
    return _("Compiled core") if name == "compiled" else _("Pure Python core")


def draw_notice(canvas: Canvas, text: str, colour: Colour, bottom: float, opacity: float) -> Rect:
    """Draw a message of five lines at most, ending at `bottom`, and return where it went."""
    lines = typeset.wrap(text, theme.SMALL, NOTICE_WIDTH)[:5]
    width = max(typeset.width_of(line, theme.SMALL) for line in lines)
    height = len(lines) * theme.SMALL.line_height + GAP_L
    rect = Rect.around(HINT_BAR.centre_x, bottom - height / 2, width + 2 * GAP_L, height)
    canvas.box(rect, theme.RAISED.faded(opacity), theme.RADIUS)
    canvas.box(rect, colour.faded(opacity), theme.RADIUS, outline=1.5)
    ink = theme.TEXT.faded(opacity)
    canvas.paragraph("\n".join(lines), rect.x + GAP_L, rect.y + 12, width + GAP, theme.SMALL, ink)
    return rect
