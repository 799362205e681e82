"""What is drawn round every screen: the bar of keys, the core in use, and notices."""

from collections.abc import Callable
from functools import partial

from brickout.i18n import _
from brickout.ui import theme, typeset
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Control
from brickout.ui.input.state import Input
from brickout.ui.rect import Rect
from brickout.ui.theme import GAP, GAP_L, GAP_S, HINT_BAR, Colour

KEY_HEIGHT = 24
KEY_GAP = 4
NOTICE_WIDTH = 760


def key_width(caption: str) -> float:
    return max(typeset.width_of(caption, theme.CAPTION) + 14, KEY_HEIGHT)


def draw_key(canvas: Canvas, caption: str, x: float, y: float, lit: bool = False) -> Rect:
    """A key cap that starts at x, centred on y."""
    rect = Rect(x, y - KEY_HEIGHT / 2, key_width(caption), KEY_HEIGHT)
    canvas.box(rect, theme.ACCENT if lit else theme.LINE, 5)
    ink = theme.FIELD if lit else theme.TEXT
    canvas.text(caption, rect.centre_x, y, theme.CAPTION, ink, Align.CENTRE)
    return rect


def core_label(name: str) -> str:
    return _("Compiled core") if name == "compiled" else _("Pure Python core")


def draw_core(canvas: Canvas, name: str, muted: bool) -> Rect:
    """At the right end of the bar. Returns the space that it took."""
    colour = theme.GOOD if name == "compiled" else theme.GOLD
    label = core_label(name) + (" · " + _("Muted") if muted else "")
    y = HINT_BAR.centre_y
    text = canvas.text(label, HINT_BAR.right - GAP_L, y, theme.SMALL, theme.MUTED, Align.RIGHT)
    canvas.disc(text.x - 12, y, 4.5, colour)
    return Rect(text.x - GAP_L, HINT_BAR.y, text.width + 2 * GAP_L, HINT_BAR.height)


def draw_hints(
    canvas: Canvas,
    controls: list[Control],
    source: Input,
    width: float,
    click: Callable[[InputAction], None],
) -> None:
    """Each labelled control with its first keys, made smaller if need be to fit the width."""
    hints = [
        (control.label, [(action, source.captions(action)[0]) for action in control.handlers])
        for control in controls
        if control.label
    ]
    widths = [
        sum(key_width(caption) + KEY_GAP for _action, caption in caps)
        + typeset.width_of(label, theme.SMALL)
        + GAP_L
        for label, caps in hints
    ]
    with canvas.view(GAP_L, HINT_BAR.centre_y, min(1, (width - GAP_L) / max(sum(widths), 1))):
        x = 0.0
        for (label, caps), across in zip(hints, widths, strict=True):
            whole = Rect(x, -HINT_BAR.height / 2, across - GAP_S, HINT_BAR.height)
            canvas.clickable(whole, partial(click, caps[-1][0]))
            left = x
            for action, caption in caps:
                cap = draw_key(canvas, caption, left, 0, source.holds(action))
                canvas.clickable(cap.inset(-KEY_GAP / 2, -GAP_S), partial(click, action))
                left = cap.right + KEY_GAP
            canvas.text(label, left + KEY_GAP, 0, theme.SMALL, theme.MUTED)
            x += across


def draw_notice(canvas: Canvas, text: str, colour: Colour, bottom: float, opacity: float) -> Rect:
    lines = typeset.wrap(text, theme.SMALL, NOTICE_WIDTH)[:5]
    width = max(typeset.width_of(line, theme.SMALL) for line in lines)
    height = len(lines) * theme.SMALL.line_height + GAP_L
    rect = Rect.around(HINT_BAR.centre_x, bottom - height / 2, width + 2 * GAP_L, height)
    canvas.box(rect, theme.RAISED.faded(opacity), theme.RADIUS)
    canvas.box(rect, colour.faded(opacity), theme.RADIUS, outline=1.5)
    ink = theme.TEXT.faded(opacity)
    canvas.paragraph("\n".join(lines), rect.x + GAP_L, rect.y + 12, width + GAP, theme.SMALL, ink)
    return rect
