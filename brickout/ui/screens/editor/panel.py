"""A list of values that opens beside the field, so that each change is seen as it is made."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from brickout.arithmetic import clamp
from brickout.errors import BrickoutError
from brickout.i18n import _
from brickout.levels.model import Level
from brickout.levels.motion import TICK_RATE
from brickout.levels.notation import write_seconds
from brickout.ui import theme
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input.controls import Control, Handler
from brickout.ui.rect import Rect
from brickout.ui.screens.editor import keys
from brickout.ui.screens.editor.field import Board, Spot
from brickout.ui.screens.editor.tools import Tools
from brickout.ui.screens.editor.view import SIDE
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.screens.text_entry import TextEntry
from brickout.ui.services import Services
from brickout.ui.theme import GAP_S
from brickout.ui.widgets import panels
from brickout.ui.widgets.menu import Item, Menu

ROW_HEIGHT = 32
ROWS = Rect(SIDE.x + GAP_S, SIDE.y + 44, SIDE.width - 2 * GAP_S - 10, 14 * ROW_HEIGHT)
VALUE_WIDTH, ARROW_WIDTH = 140, 26


def in_seconds(ticks: int) -> str:
    return _("{seconds} s").format(seconds=write_seconds(ticks))


class Scale(NamedTuple):
    """A scale gives the limits of a whole number, its step, and how much of it is shown as 1."""

    least: int
    most: int
    step: int = 1
    unit: int = 1

    def clamp(self, value: float) -> int:
        return round(clamp(value, self.least, self.most))

    def written(self, value: int) -> str:
        return write_seconds(value) if self.unit == TICK_RATE else str(value)

    def read(self, text: str) -> int:
        try:
            value = float(text.replace(",", ".").rstrip("s° ")) * self.unit
            if self.least <= round(value) <= self.most:
                return round(value)
        except (ValueError, OverflowError):
            pass
        least, most = map(self.written, self[:2])
        message = _("“{text}” is not a number from {least} to {most}.")
        raise BrickoutError(message.format(text=text, least=least, most=most))


class EditorContext(NamedTuple):
    """This is all of the editor that a panel may use."""

    nav: Navigator
    services: Services
    tools: Tools
    keep_draft: Handler
    test: Callable[[Level], None]


class NarrowMenu(Menu):
    """This menu fits beside the field. A click between a value's arrows chooses its item."""

    def _draw_item(self, canvas: Canvas, item: Item, index: int, row: Rect) -> None:
        selected, hover, y = index == self.index, partial(self.select, index), row.centre_y
        canvas.clickable(row, partial(self._choose, index), hover)
        if selected:
            canvas.box(row.inset(0, 1), theme.RAISED, 6)
            canvas.box(Rect(row.x, y - 9, 3, 18), theme.ACCENT, 1.5)
        ink, room = theme.TEXT if selected else theme.MUTED, row.width - 2 * GAP_S
        box = Rect(row.right - VALUE_WIDTH, row.y, VALUE_WIDTH, row.height)
        if item.adjust:
            arrow = theme.ACCENT if selected else theme.LINE
            for way, sign, x in (-1, "◀", box.x), (1, "▶", box.right - ARROW_WIDTH):
                button = box._replace(x=x, width=ARROW_WIDTH)
                canvas.text(sign, button.centre_x, y, theme.CAPTION, arrow, Align.CENTRE)
                canvas.clickable(button, partial(self._adjust, index, way), hover)
            inside = box.width - 2 * ARROW_WIDTH
            canvas.text(item.value, box.centre_x, y, theme.SMALL, ink, Align.CENTRE, inside)
            room -= VALUE_WIDTH - GAP_S
        elif item.value:
            x = row.right - GAP_S
            room -= canvas.text(item.value, x, y, theme.SMALL, ink, Align.RIGHT, box.width).width
        canvas.text(item.label, row.x + 10, y, theme.SMALL, ink, width=room)


class Panel(Screen):
    """While a panel is open, the editor behind it shows the level in motion."""

    overlay = True

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context.nav, context.services)
        self.context, self.tools, self.document = context, context.tools, context.tools.document
        self.menu = NarrowMenu(
            self.services.audio, lambda: [*self.items(), Item(_("Back"), self.nav.pop)]
        )
        self._pointer: Spot = (-1, -1)
        self._drag: Callable[[Spot], object] | None = None
        self._row = 0  # changes to one row make one step of undo

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def has_subject(self) -> bool:
        """Tell whether what the panel is about still exists, which undo may end."""
        return True

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def grab(self, spot: Spot) -> Callable[[Spot], object] | None:
        """Answer a press on the field, and return what follows the mouse until it is let go."""
        return None

    def draw_handles(self, canvas: Canvas, board: Board) -> None:
        """Mark on the field whatever can be dragged."""

    def number(
        self, label: str, value: int, scale: Scale, change: Callable[[int], object], note: str
    ) -> Item:
        """Make an item for a number, which is stepped by the arrows or typed."""

        def step(way: int) -> None:
            steps = value // scale.step + 1 if way > 0 else (value - 1) // scale.step
            change(scale.clamp(steps * scale.step))

        shown = scale.written(value)
        item = self.text(label, shown, lambda text: change(scale.read(text)), note)
        return replace(
            item, value=in_seconds(value) if scale.unit == TICK_RATE else shown, adjust=step
        )

    def text(
        self, label: str, text: str, done: Callable[[str], object], note: str, required: bool = True
    ) -> Item:
        """Make an item for some text, which is typed."""
        entry = partial(TextEntry, self.nav, self.services, label, text, done, required)
        return Item(label, lambda: self.nav.push(entry()), text, note=note)

    def opener(self, panel: Callable[..., "Panel"], *subject: object) -> Handler:
        """Make a handler that opens another panel over this one."""

        def open_panel() -> None:
            self.document.end_stroke()
            self.nav.push(panel(self.context, *subject))

        return open_panel

    def controls(self) -> list[Control]:
        listed = [
            replace(each, repeats=keys.LEFT in each.handlers or each.repeats)
            for each in self.menu.controls(repeats=True)
        ]
        return [
            *listed,
            Control(_("Undo"), {keys.UNDO: partial(self._travel, self.document.undo)}),
            Control("", {keys.REDO: partial(self._travel, self.document.redo)}),
            Control("", {keys.MOUSE_APPLY: self._press}),
            self.back_control(),
        ]

    def draw(self, canvas: Canvas) -> None:
        if self.nav.top is not self:
            return
        self.draw_handles(canvas, Board.of(self.tools))
        canvas.box(SIDE.inset(-2), theme.ACCENT, theme.RADIUS + 2)
        panels.draw_panel(canvas, SIDE)
        x, room = ROWS.x + 10, SIDE.right - ROWS.x - 20
        canvas.text(self.title, x, SIDE.y + 23, theme.STRONG, theme.ACCENT, width=room)
        self.menu.draw(canvas, ROWS, ROW_HEIGHT)
        canvas.box(Rect(x, ROWS.bottom + 6, room, 1), theme.LINE)
        canvas.paragraph(
            self.menu.selected.note, x, ROWS.bottom + 14, room, theme.SMALL, theme.MUTED
        )

    def point(self, x: float, y: float) -> None:
        self._pointer = x, y
        self._notice_release()
        if self._drag:
            try:
                self._drag(Board.of(self.tools).to_field(x, y))
            except BrickoutError as error:
                self._drag = None
                self.services.notices.warn(str(error))

    def update(self, seconds: float) -> None:
        self._notice_release()
        if self._row != self.menu.index and not self._drag:
            self._row = self.menu.index
            self.document.end_stroke()
        self.context.keep_draft()

    def resume(self) -> None:
        if not self.has_subject:
            self.nav.pop()

    def close(self) -> None:
        self.document.end_stroke()

    def _press(self) -> None:
        board = Board.of(self.tools)
        if board.field.contains(*self._pointer):
            self.document.end_stroke()
            self._drag = self.grab(board.to_field(*self._pointer))

    def _notice_release(self) -> None:
        if self._drag and not self.services.input.holds(keys.MOUSE_APPLY):
            self._drag = None
            self.document.end_stroke()

    def _travel(self, step: Handler) -> None:
        """Undo or redo, and close if that leads to another level or group."""
        shown, self._drag = (self.document.index, self.document.chosen), None
        step()
        if shown != (self.document.index, self.document.chosen):
            self.nav.leave(next(each for each in self.nav.screens if isinstance(each, Panel)))
        else:
            self.resume()
