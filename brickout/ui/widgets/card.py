"""A card that stops play to say something: a title, a stage, how a stage ended."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from brickout.ui import theme, typeset
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input.controls import Control
from brickout.ui.input.state import Input
from brickout.ui.rect import Rect
from brickout.ui.sound.sounds import Sound
from brickout.ui.theme import GAP, GAP_L, GAP_XL, Colour
from brickout.ui.widgets import chrome, hud, panels

WIDTH = 680
KEY_ROW = 34
STATS_HEIGHT = 64


@dataclass(frozen=True)
class Card:
    """A card holds what is shown in the middle of the screen while play waits."""

    title: str
    kicker: str = ""  # a small line above the title
    text: str = ""
    stats: tuple[tuple[str, str], ...] = ()  # labels and values, four at most
    colour: Colour = theme.ACCENT
    keys: tuple[Control, ...] = ()
    # Draws into a strip under the title, given the seconds since the card appeared.
    picture: Callable[[Canvas, Rect, float], None] | None = None
    picture_height: float = 90
    delay: float = 0  # seconds in which the field's effects play out first
    sound: Sound | None = None
    ends_level: bool = False  # so that the level can be tried again from it
    on_console: bool = False  # it is a window of a text console
    # Draws all of it in place of the dialog, given its age, and returns the strip for a prompt.
    staging: Callable[[Canvas, "Card", float], Rect] | None = None


# A card that waits is made afresh for each frame, so that it follows the language and the keys.
CardMaker = Callable[[], Card]


@contextmanager
def showing_card(
    canvas: Canvas, card: Card, source: Input, age: float, footer: float = 0
) -> Iterator[Rect]:
    """Draw a card, and give a strip `footer` high at its foot, to draw a prompt or a menu in."""
    if card.staging:
        with canvas.filling(panels.DIALOG_ROOM):
            yield card.staging(canvas, card, age)
        return
    heights = (
        GAP_L if card.kicker else 0,
        theme.TITLE.size + GAP_L,
        card.picture_height + GAP if card.picture else 0,
        typeset.height_of(card.text, theme.BODY, WIDTH) + GAP_L if card.text else 0,
        STATS_HEIGHT + GAP_L if card.stats else 0,
        -(-len(card.keys) // 2) * KEY_ROW + GAP if card.keys else 0,
        footer,
    )
    with panels.dialog(canvas, WIDTH, sum(heights), card.colour, card.on_console) as inside:
        *parts, foot = (
            Rect(inside.x, inside.y + sum(heights[:index]), WIDTH, height)
            for index, height in enumerate(heights)
        )
        _draw_parts(canvas, card, source, age, parts)
        yield foot


def _draw_parts(canvas: Canvas, card: Card, source: Input, age: float, parts: list[Rect]) -> None:
    kicker, title, picture, text, stats, keys = parts
    small, large, ink = theme.CAPTION, theme.MARQUEE, theme.MUTED
    if card.on_console:
        small, large, ink = theme.CONSOLE, theme.CONSOLE._replace(size=large.size), card.colour
    middle = title.centre_x
    canvas.text(card.kicker.upper(), middle, kicker.y + 2, small, ink, Align.CENTRE, WIDTH)
    panels.draw_title(
        canvas, card.title, middle, title.y + 30, card.colour, large, Align.CENTRE, WIDTH
    )
    if card.picture:
        card.picture(canvas, picture._replace(height=card.picture_height), age)
    canvas.paragraph(card.text, text.x, text.y, WIDTH, align=Align.CENTRE)
    for column, (label, value) in zip(
        stats.columns(len(card.stats) or 1), card.stats, strict=False
    ):
        well = Rect.around(column.centre_x, column.y + 34, min(column.width - GAP, 220), 72)
        canvas.box(well, theme.FIELD.faded(0.7), theme.RADIUS)
        canvas.box(Rect(well.x + 12, well.bottom - 2, well.width - 24, 2), card.colour.faded(0.6))
        hud.draw_stat(canvas, label, value, column.centre_x, column.y + 8, align=Align.CENTRE)
    for index, control in enumerate(card.keys):
        column = keys.inset(GAP, 0).columns(2, GAP_XL)[index % 2]
        if len(card.keys) == 1:
            column = keys.inset(WIDTH / 3, 0)
        row = Rect(column.x, keys.y + index // 2 * KEY_ROW, column.width, KEY_ROW)
        _draw_keys(canvas, control, source, row)


def _draw_keys(canvas: Canvas, control: Control, source: Input, row: Rect) -> None:
    """Draw each action's first key, and then its second where all of them have one."""
    sets = list(zip(*(source.captions(action) for action in control.handlers), strict=False))[:2]
    captions = list(dict.fromkeys(caption for each in sets for caption in each))
    room = chrome.draw_keys(canvas, captions, row.right, row.centre_y) - row.x - chrome.KEY_GAP
    canvas.text(control.label, row.x, row.centre_y, theme.SMALL, theme.MUTED, width=room)
