"""A menu, which works by keys, pad and mouse."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from brickout.arithmetic import clamp
from brickout.i18n import _
from brickout.ui import theme
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input import actions
from brickout.ui.input.controls import Control, Handler, Handlers
from brickout.ui.rect import Rect
from brickout.ui.sound import sounds
from brickout.ui.sound.audio import Audio
from brickout.ui.theme import GAP, GAP_S
from brickout.ui.widgets import chrome
from brickout.ui.widgets.panels import draw_brick, draw_scroll_bar

MENU_ROW_HEIGHT = 42
CURSOR_FRAMES = 3
CURSOR_FRAMES_PER_SECOND = 4
VALUE_WIDTH = 240
METER_BRICKS = 10


@dataclass(frozen=True)
class Item:
    """An item is one row of a menu."""

    label: str
    choose: Handler | None = None
    value: str = ""
    adjust: Callable[[int], object] | None = None  # with -1 or 1
    note: str = ""  # for the screen to show while the item is selected
    share: float | None = None  # from 0 to 1, for a value that is also shown as a meter
    keys: tuple[str, ...] = ()  # captions, shown as key caps in place of a value


def cycling(
    label: str, options: Mapping[Any, str], value: Any, change: Callable[[Any], object], note: str
) -> Item:
    """Make an item that goes round its options."""

    def adjust(way: int) -> None:
        order = list(options)
        change(order[(order.index(value) + way) % len(order)])

    return Item(label, partial(adjust, 1), options[value], adjust, note)


def move_cursor(audio: Audio, index: int, to: int, count: int) -> int:
    """Give a cursor's new place, which stops at the ends, and sound it if it moves."""
    to = max(min(to, count - 1), 0)
    if to != index:
        audio.play(sounds.MOVE)
    return to


def scrolled(first: int, index: int, shown: int, count: int, margin: int = 0) -> int:
    """Move a list's first row as little as will show `index`, with a margin of rows round it."""
    first = clamp(first, index + 1 + margin - shown, index - margin)
    return max(min(first, count - shown), 0)


class Menu:
    """A menu is a list with a cursor. It asks for its items afresh, so their labels follow."""

    def __init__(
        self,
        audio: Audio,
        items: Callable[[], Sequence[Item]],
        index: int = 0,
        style: theme.Style = theme.STRONG,
    ) -> None:
        self.items = items
        self.index = index
        self.colour = theme.GOLD  # of the brick under the selected row
        self._style = style
        self._audio = audio
        self._first_shown = 0

    @property
    def selected(self) -> Item:
        items = self.items()
        return items[min(self.index, len(items) - 1)]

    def controls(self, repeats: bool = False) -> list[Control]:
        """List the keys for the selected item. With `repeats`, a held key keeps moving."""
        moves: Handlers = {
            actions.MENU_UP: partial(self.select, self.index - 1),
            actions.MENU_DOWN: partial(self.select, self.index + 1),
        }
        controls = [Control(_("Move"), moves, repeats)]
        if self.selected.adjust:
            changes: Handlers = {
                actions.MENU_LEFT: partial(self._adjust, self.index, -1),
                actions.MENU_RIGHT: partial(self._adjust, self.index, 1),
            }
            controls.append(Control(_("Change"), changes))
        if self.selected.choose:
            controls.append(
                Control(_("Choose"), {actions.CONFIRM: partial(self._choose, self.index)})
            )
        return controls

    def select(self, index: int) -> None:
        self.index = move_cursor(self._audio, self.index, index, len(self.items()))

    def draw(self, canvas: Canvas, rect: Rect, row_height: float = MENU_ROW_HEIGHT) -> None:
        """Draw from the top of the rectangle, scrolling if the items do not fit."""
        items = self.items()
        self.index = min(self.index, len(items) - 1)
        shown = min(int(rect.height / row_height + 1e-6), len(items))
        first = self._first_shown = scrolled(self._first_shown, self.index, shown, len(items))
        for index in range(first, first + shown):
            row = Rect(rect.x, rect.y + (index - first) * row_height, rect.width, row_height)
            self._draw_item(canvas, items[index], index, row)
        if shown < len(items):
            track = Rect(rect.right + GAP_S, rect.y, 6, shown * row_height)
            draw_scroll_bar(canvas, track, first, shown, len(items))

    def _draw_item(self, canvas: Canvas, item: Item, index: int, row: Rect) -> None:
        selected = index == self.index
        hover = partial(self.select, index)
        canvas.clickable(row, partial(self._choose, index), hover)
        if selected:
            draw_selection(canvas, row, self.colour)
        ink = theme.FIELD if selected else theme.TEXT.mixed(theme.MUTED, 0.4)
        if not (item.choose or item.adjust):
            ink = ink.faded(0.45)
        room = row.width - 72
        if item.adjust:
            box = Rect(row.right - VALUE_WIDTH - GAP_S, row.y, VALUE_WIDTH, row.height)
            y, arrow = row.centre_y, ink if selected else theme.LINE
            raised = 0 if item.share is None else 6
            if item.share is not None:
                _draw_meter(canvas, Rect.around(box.centre_x, y + 11, 160, 6), item.share, ink)
            canvas.text(
                item.value, box.centre_x, y - raised, theme.BODY, ink, Align.CENTRE, box.width - 56
            )
            canvas.text("◀", box.x + GAP, y, theme.CAPTION, arrow, Align.CENTRE)
            canvas.text("▶", box.right - GAP, y, theme.CAPTION, arrow, Align.CENTRE)
            for half, way in zip(box.columns(2), (-1, 1), strict=True):
                canvas.clickable(half, partial(self._adjust, index, way), hover)
            room -= VALUE_WIDTH
        elif item.value:
            x, y = row.right - GAP, row.centre_y
            room -= (
                canvas.text(item.value, x, y, theme.SMALL, ink, Align.RIGHT, room / 2).width + GAP
            )
        chrome.draw_keys(canvas, item.keys, row.right - GAP, row.centre_y)
        canvas.text(item.label, row.x + 56, row.centre_y, self._style, ink, width=room)

    def _choose(self, index: int) -> None:
        self.select(index)
        if choose := self.selected.choose:
            self._audio.play(sounds.CHOOSE)
            choose()

    def _adjust(self, index: int, way: int) -> None:
        self.select(index)
        if adjust := self.selected.adjust:
            adjust(way)
            self._audio.play(sounds.MOVE)


def _draw_meter(canvas: Canvas, rect: Rect, share: float, colour: theme.Colour) -> None:
    for index, brick in enumerate(rect.columns(METER_BRICKS, 2)):
        canvas.box(brick, colour if index < round(share * METER_BRICKS) else colour.faded(0.2), 1)


def cursor_frame(time: float) -> int:
    return int(time * CURSOR_FRAMES_PER_SECOND) % CURSOR_FRAMES


def draw_selection(canvas: Canvas, row: Rect, colour: theme.Colour) -> None:
    """Draw the brick under a selected row, and its cursor: a ball that leaves a paddle."""
    x, y = row.x + GAP, row.centre_y - 1
    draw_brick(canvas, row.inset(0, max(row.height / 2 - 27, 1)).moved(0, 1), colour)
    canvas.box(Rect(x, y - 9, 5, 18), theme.FIELD, 2.5)
    canvas.disc(x + 12 + 6 * cursor_frame(canvas.time), y, 5, theme.FIELD)
