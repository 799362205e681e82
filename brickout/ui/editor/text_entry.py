"""One line of text: typed, or picked letter by letter with the mouse or a pad."""

from collections.abc import Callable
from functools import partial

import arcade

from brickout.errors import BrickoutError
from brickout.i18n import _
from brickout.levels.document import tidy
from brickout.levels.model import MAX_TEXT
from brickout.ui import actions, hud, theme, typeset, widgets
from brickout.ui.actions import Action
from brickout.ui.app import App
from brickout.ui.canvas import Align, Canvas
from brickout.ui.rect import Rect
from brickout.ui.screen import Control, Handler, Screen
from brickout.ui.theme import GAP, GAP_S

BOARD_COLUMNS = 13

DONE = Action("done", "", ("ENTER", "PAD_START"))
RUB_OUT = Action("rub_out", "", ("BACKSPACE", "PAD_X"))
RUB_OUT_AHEAD = Action("rub_out_ahead", "", ("DELETE",))
PASTE = Action("paste", "", ("CTRL+V", "INSERT"))  # under X11, pyglet hears no input method
CARET_LEFT = Action("caret_left", "", ("LEFT", "PAD_LB"))
CARET_RIGHT = Action("caret_right", "", ("RIGHT", "PAD_RB"))
START, END = Action("start", "", ("HOME",)), Action("end", "", ("END",))
PAD_PRESS = Action("pad_press", "", ("PAD_A",))
PAD_MOVES = {
    Action(f"pad_{way}", "", (f"PAD_{way}", f"STICK_{way}")): step
    for way, step in {"LEFT": -1, "RIGHT": 1, "UP": -BOARD_COLUMNS, "DOWN": BOARD_COLUMNS}.items()
}

BOARD = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789:.,-’!?&()+#/@* "
WIDTH, KEY_HEIGHT = 680, 36


def draw_text_box(canvas: Canvas, app: App, box: Rect, text: str, caret: int) -> Rect:
    """Scrolled so that the caret shows. Returns where the text went."""
    canvas.box(box, theme.FIELD, theme.RADIUS)
    canvas.box(box, theme.LINE, theme.RADIUS, outline=2)
    inside = box.inset(GAP, 0)
    first = 0
    while typeset.width_of(text[first:caret], theme.BODY) > inside.width - 2 * GAP:
        first += 1
    place = canvas.text(text[first:], inside.x, box.centre_y, width=inside.width)
    x = inside.x + typeset.width_of(text[first:caret], theme.BODY)
    blink = hud.pulse(app.time, app.settings.values.reduced_motion)
    canvas.box(Rect(x, box.centre_y - 12, 2, 24), theme.ACCENT.faded(blink))
    return place


class TextEntry(Screen):
    """Closes itself, then calls `done`. The text that it starts with is replaced by typing."""

    overlay = True
    typing = True

    def __init__(
        self, app: App, title: str, text: str, done: Callable[[str], object], required: bool = False
    ) -> None:
        super().__init__(app)
        self.text = text
        self._title = title
        self._done = done
        self._required = required
        self._caret = len(text)
        self._selected = bool(text)
        self._key = 0  # on the board
        self._space_held = "SPACE" in app.input.down  # the key that opened this must not type

    def controls(self) -> list[Control]:
        unlabelled: dict[Action, Handler | None] = {
            CARET_LEFT: partial(self._place_caret, self._caret - 1),
            CARET_RIGHT: partial(self._place_caret, self._caret + 1),
            START: partial(self._place_caret, 0),
            END: partial(self._place_caret, len(self.text)),
            RUB_OUT_AHEAD: partial(self._cut, self._caret),
            PAD_PRESS: partial(self.type, BOARD[self._key]),
            **{move: partial(self._select, self._key + step) for move, step in PAD_MOVES.items()},
        }
        return [
            Control(_("Done"), {DONE: self._finish}),
            Control(_("Delete"), {RUB_OUT: partial(self._cut, self._caret - 1)}, repeats=True),
            Control(_("Paste"), {PASTE: self._paste}),
            Control(_("Cancel"), {actions.BACK: self.app.pop}),
            Control("", unlabelled, repeats=True),
        ]

    def update(self, seconds: float) -> None:
        self._space_held &= "SPACE" in self.app.input.down

    def type(self, text: str) -> None:
        if text == " " and self._space_held:
            return
        if self._selected:
            self._cut(0)
        text = text[: MAX_TEXT - len(self.text)]
        self.text = self.text[: self._caret] + text + self.text[self._caret :]
        self._caret += len(text)

    def draw(self, canvas: Canvas) -> None:
        rows = len(BOARD) // BOARD_COLUMNS
        board_height = rows * (KEY_HEIGHT + 4) - 4
        inside = widgets.draw_dialog(canvas, WIDTH, 116 + board_height + GAP + 40)
        canvas.text(self._title, inside.x, inside.y + 8, theme.STRONG, theme.ACCENT, width=WIDTH)
        box = Rect(inside.x, inside.y + 40, WIDTH, 52)
        place = draw_text_box(canvas, self.app, box, self.text, self._caret)
        canvas.clickable(box, partial(self._place_caret, len(self.text)))
        if self._selected:
            canvas.box(
                Rect(place.x, box.centre_y - 14, place.width, 28), theme.ACCENT.faded(0.3), 3
            )
        board = Rect(inside.x, inside.y + 116, WIDTH, board_height)
        caps = [cap for row in board.rows(rows, 4) for cap in row.columns(BOARD_COLUMNS, 4)]
        for index, (char, cap) in enumerate(zip(BOARD, caps, strict=True)):
            _draw_cap(canvas, cap, char, theme.LINE if index == self._key else theme.RAISED)
            canvas.clickable(cap, partial(self.type, char), partial(self._select, index))
        canvas.box(Rect.around(caps[-1].centre_x, caps[-1].centre_y + 6, 24, 2), theme.TEXT)
        buttons: dict[str, Handler] = {
            _("Delete"): partial(self._cut, self._caret - 1),
            _("Cancel"): self.app.pop,
            _("Done"): self._finish,
        }
        foot = Rect(inside.x, inside.bottom - 40, WIDTH, 40).columns(len(buttons), GAP_S)
        for (label, handler), cap in zip(buttons.items(), foot, strict=True):
            _draw_cap(canvas, cap, label, theme.ACCENT if cap is foot[-1] else theme.RAISED)
            canvas.clickable(cap, handler)

    def _paste(self) -> None:
        try:
            text = tidy(arcade.get_window().get_clipboard_text() or "")
        except UnicodeDecodeError:  # the other program sent something else than it said
            text = ""
        if not text:
            raise BrickoutError(_("There is no text to paste."))
        self.type(text)

    def _select(self, key: int) -> None:
        self._key = key % len(BOARD)

    def _place_caret(self, caret: int) -> None:
        self._caret, self._selected = min(max(caret, 0), len(self.text)), False

    def _cut(self, at: int) -> None:
        if self._selected:
            self.text = ""
        elif at >= 0:
            self.text = self.text[:at] + self.text[at + 1 :]
        self._place_caret(at)

    def _finish(self) -> None:
        if self._required and not tidy(self.text):
            self.app.notify(_("The set needs a name."), theme.GOLD)
        else:
            self.app.pop()
            self._done(tidy(self.text))


def _draw_cap(canvas: Canvas, cap: Rect, label: str, colour: theme.Colour) -> None:
    canvas.box(cap, colour, GAP_S)
    ink = theme.FIELD if colour == theme.ACCENT else theme.TEXT
    canvas.text(label, cap.centre_x, cap.centre_y, theme.BODY, ink, Align.CENTRE)
