"""The furniture of screens: a page's heading, panels, dialogs, tabs and scroll bars."""

from collections.abc import Callable, Sequence
from functools import partial

from brickout.ui import theme, typeset
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.rect import Rect
from brickout.ui.theme import GAP, GAP_L, GAP_S, GAP_XL, STAGE, Colour

PAGE_MARGIN = 64


def draw_scroll_bar(canvas: Canvas, track: Rect, first: int, shown: int, count: int) -> None:
    height = max(track.height * shown / count, GAP)
    top = track.y + (track.height - height) * first / max(count - shown, 1)
    canvas.box(track, theme.PANEL, track.width)
    canvas.box(Rect(track.x, top, track.width, height), theme.LINE, track.width)


def draw_page(canvas: Canvas, title: str, subtitle: str = "") -> Rect:
    """Draw the heading of a full screen, and return the space below it."""
    width = STAGE.width - 2 * PAGE_MARGIN
    canvas.box(Rect(PAGE_MARGIN, 38, 6, 36), theme.ACCENT, 3)
    heading = canvas.text(title, PAGE_MARGIN + 20, 56, theme.HEADING, width=width / 2)
    room = width - heading.width - GAP_XL - 20
    canvas.text(
        subtitle, STAGE.right - PAGE_MARGIN, 58, theme.SMALL, theme.MUTED, Align.RIGHT, room
    )
    return Rect(PAGE_MARGIN, 100, width, STAGE.bottom - 100 - GAP)


def draw_panel(canvas: Canvas, rect: Rect, colour: Colour = theme.PANEL) -> None:
    """Draw an opaque panel with round corners. Only its rim is boxes, which keeps it cheap."""
    radius = theme.RADIUS
    canvas.box(Rect(rect.x, rect.y, rect.width, 2 * radius + 2), colour, radius)
    canvas.box(
        Rect(rect.x, rect.bottom - 2 * radius - 2, rect.width, 2 * radius + 2), colour, radius
    )
    canvas.fill(rect.inset(0, radius), colour)


def draw_dialog(canvas: Canvas, width: float, height: float, accent: Colour = theme.ACCENT) -> Rect:
    """Dim what is drawn, put a panel over it, and return the space inside its margins."""
    canvas.regions.clear()
    canvas.box(theme.CANVAS, theme.FIELD.faded(0.66))
    rect = Rect.around(STAGE.centre_x, STAGE.centre_y, width + 2 * GAP_XL, height + 2 * GAP_XL)
    draw_panel(canvas, rect)
    canvas.box(Rect.around(rect.centre_x, rect.y, 120, 5), accent, 3)
    return rect.inset(GAP_XL)


def draw_tabs(
    canvas: Canvas, rect: Rect, labels: Sequence[str], current: int, choose: Callable[[int], object]
) -> None:
    """Draw tabs from the left of the rectangle, smaller if need be."""
    widths = [typeset.width_of(label, theme.CAPTION) + 2 * GAP_L for label in labels]
    scale = min(1, rect.width / (sum(widths) + GAP_S * (len(widths) - 1)))
    with canvas.view(rect.x, rect.y, scale):
        x = 0.0
        for index, (label, width) in enumerate(zip(labels, widths, strict=True)):
            tab = Rect(x, 0, width, rect.height)
            fill, ink = (
                (theme.ACCENT, theme.FIELD) if index == current else (theme.PANEL, theme.MUTED)
            )
            canvas.box(tab, fill, rect.height / 2)
            canvas.text(label, tab.centre_x, tab.centre_y, theme.CAPTION, ink, Align.CENTRE)
            canvas.clickable(tab, partial(choose, index))
            x = tab.right + GAP_S
