"""The furniture of screens: a page's heading, panels, dialogs, tabs and scroll bars."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from brickout.ui import theme, typeset
from brickout.ui.art import backdrop
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.rect import Rect
from brickout.ui.theme import BLACK, GAP, GAP_L, GAP_S, GAP_XL, STAGE, WHITE, Colour, Style

PAGE_MARGIN = 64
COURSE_HEIGHT = 14  # of the bricks along a dialog's top and foot
COURSE_BRICKS = 16
DIALOG_ROOM = 960  # the width that a dialog or a card needs, to which a tall window enlarges it


def draw_brick(canvas: Canvas, rect: Rect, colour: Colour, radius: float = 5) -> None:
    """Draw a bevelled brick of any size, such as the one under a menu's selected row."""
    lip = min(rect.height * 0.16, 4)
    canvas.box(
        rect._replace(y=rect.bottom - 3 * lip, height=3 * lip), colour.mixed(BLACK, 0.42), radius
    )
    canvas.box(rect._replace(height=rect.height - lip), colour, radius)
    shine = Rect(rect.x + radius, rect.y + lip / 2, rect.width - 2 * radius, lip * 0.6)
    canvas.box(shine, colour.mixed(WHITE, 0.35), lip)


def draw_title(
    canvas: Canvas,
    text: str,
    x: float,
    y: float,
    colour: Colour,
    style: Style = theme.BANNER,
    align: Align = Align.LEFT,
    width: float = STAGE.width,
) -> Rect:
    """Draw block letters that stand out from their ground, smaller if need be to fit the width."""
    fitting = (each for each in (style, theme.BANNER) if typeset.width_of(text, each) <= width)
    style = next(fitting, theme.HEADING)
    return canvas.text(text, x, y, style, colour, align, width, shadow=style.size / 12)


def draw_scroll_bar(canvas: Canvas, track: Rect, first: int, shown: int, count: int) -> None:
    """Show that `shown` rows out of `count` are in view, starting at `first`."""
    height = max(track.height * shown / count, GAP)
    top = track.y + (track.height - height) * first / max(count - shown, 1)
    canvas.box(track, theme.PANEL, track.width)
    canvas.box(Rect(track.x, top, track.width, height), theme.LINE, track.width)


def draw_page(canvas: Canvas, title: str, subtitle: str = "") -> Rect:
    """Draw the wall and the heading of a full screen, and return the space below the heading."""
    backdrop.draw_wall(canvas)
    return draw_heading(canvas, title, subtitle)


def draw_heading(canvas: Canvas, title: str, subtitle: str = "") -> Rect:
    """Draw the heading of a screen that has its own background, and return the space below."""
    width = STAGE.width - 2 * PAGE_MARGIN
    heading = draw_title(canvas, title, PAGE_MARGIN, 54, theme.GOLD, width=width / 2)
    room = width - heading.width - GAP_XL
    canvas.text(
        subtitle, STAGE.right - PAGE_MARGIN, 58, theme.SMALL, theme.MUTED, Align.RIGHT, room
    )
    return Rect(PAGE_MARGIN, 100, width, STAGE.bottom - 100 - GAP)


def draw_panel(canvas: Canvas, rect: Rect, colour: Colour = theme.PANEL) -> None:
    """Draw an opaque slab, lit from above. Only its rim is boxes, which keeps it cheap."""
    radius = theme.RADIUS
    head = Rect(rect.x, rect.y, rect.width, 2 * radius + 2)
    foot = head._replace(y=rect.bottom - head.height)
    canvas.box(head, colour.mixed(theme.MUTED, 0.22), radius)
    canvas.box(foot, colour.mixed(BLACK, 0.5), radius)
    canvas.box(head.moved(0, 1.5), colour, radius)
    canvas.box(foot.moved(0, -3), colour, radius)
    canvas.fill(rect.inset(0, radius + 3), colour)


def draw_frame(canvas: Canvas, picture: Rect, colour: Colour = theme.LINE) -> None:
    """Draw a cabinet round the place of a picture, which is to be drawn next."""
    draw_panel(canvas, picture.inset(-10, -11).moved(0, 1), colour)
    canvas.fill(picture.inset(-3), BLACK)
    canvas.fill(picture, theme.BACKGROUND)


def draw_veil(canvas: Canvas, opacity: float = 0.72) -> None:
    """Dim all that is drawn so far, and keep the mouse from it."""
    canvas.regions.clear()
    canvas.box(canvas.window, theme.FIELD.faded(opacity))


@contextmanager
def dialog(
    canvas: Canvas,
    width: float,
    height: float,
    accent: Colour = theme.ACCENT,
    on_console: bool = False,
) -> Iterator[Rect]:
    """Lay a slab over the dimmed screen, and give the space inside it to draw in."""
    rect = Rect.around(STAGE.centre_x, STAGE.centre_y, width + 2 * GAP_XL, height + 2 * GAP_XL)
    with canvas.filling(DIALOG_ROOM):
        draw_veil(canvas, 0.45 if on_console else 0.72)
        (_draw_console_window if on_console else _draw_slab)(canvas, rect, accent)
        yield rect.inset(GAP_XL)


def _draw_console_window(canvas: Canvas, rect: Rect, phosphor: Colour) -> None:
    """Draw dark glass with scan lines, in a double line that glows."""
    canvas.fill(rect, BLACK.mixed(phosphor, 0.05))
    for row in rect.rows(round(rect.height / 4)):
        canvas.box(row._replace(height=1), phosphor.faded(0.07))
    for out, colour, depth in (3, phosphor.faded(0.2), 14), (0, phosphor, 2), (-6, phosphor, 2):
        frame = rect.inset(-out)
        for y in frame.y, frame.bottom - depth:  # each side alone, since an outline costs its area
            canvas.box(Rect(frame.x, y, frame.width, depth), colour)
        for x in frame.x, frame.right - depth:
            canvas.box(Rect(x, frame.y + depth, depth, frame.height - 2 * depth), colour)


def _draw_slab(canvas: Canvas, rect: Rect, accent: Colour) -> None:
    for share, band in enumerate(rect.rows(32)):  # light falls from the top
        lit = theme.PANEL.mixed(accent, 0.13 * (1 - share / 32) ** 3)
        canvas.fill(band, lit.mixed(theme.BACKGROUND, share / 48))
    for x in rect.x, rect.right - 2:
        canvas.fill(rect._replace(x=x, width=2), accent.mixed(theme.PANEL, 0.6))
    for y, dim in (rect.y, 0), (rect.bottom, 0.4):
        course = Rect.around(rect.centre_x, y, rect.width + GAP, COURSE_HEIGHT)
        canvas.fill(course.inset(3), theme.FIELD)
        for index, brick in enumerate(course.columns(COURSE_BRICKS, 2)):
            draw_brick(canvas, brick, accent.mixed(theme.PANEL, dim + 0.09 * (index * 5 % 3)), 3)


def draw_tabs(
    canvas: Canvas, rect: Rect, labels: Sequence[str], current: int, choose: Callable[[int], object]
) -> None:
    """Draw tabs as a course of bricks from the left of the rectangle, smaller if need be."""
    widths = [typeset.width_of(label, theme.CAPTION) + 2 * GAP_L for label in labels]
    gap = GAP_S / 2
    scale = min(1, rect.width / (sum(widths) + gap * (len(widths) - 1)))
    with canvas.view(rect.x, rect.y, scale):
        x = 0.0
        for index, (label, width) in enumerate(zip(labels, widths, strict=True)):
            tab = Rect(x, 0, width, rect.height)
            fill, ink = (
                (theme.GOLD, theme.FIELD) if index == current else (theme.RAISED, theme.MUTED)
            )
            draw_brick(canvas, tab, fill)
            canvas.text(label, tab.centre_x, tab.centre_y - 1, theme.CAPTION, ink, Align.CENTRE)
            canvas.clickable(tab, partial(choose, index))
            x = tab.right + gap
