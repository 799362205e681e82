"""One line of text: typed, or picked letter by letter with the mouse or a pad."""

from collections.abc import Callable
from functools import partial

import arcade

from brickout.arithmetic import clamp
from brickout.errors import BrickoutError
from brickout.i18n import _
from brickout.levels.document import tidy
from brickout.levels.model import MAX_TEXT
from brickout.ui import theme, typeset
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input import actions
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Control, Handler, Handlers
from brickout.ui.rect import Rect
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.services import Services
from brickout.ui.sound import sounds
from brickout.ui.theme import GAP, GAP_L, GAP_S
from brickout.ui.widgets import hud, panels

DONE = InputAction("done", "", ("ENTER", "PAD_START"))
RUB_OUT = InputAction("rub_out", "", ("BACKSPACE", "PAD_X"))
DELETE = InputAction("delete", "", ("DELETE",))
PASTE = InputAction("paste", "", ("CTRL+V", "INSERT"))  # under X11, no input method is heard
CARET_LEFT = InputAction("caret_left", "", ("LEFT", "PAD_LB"))
CARET_RIGHT = InputAction("caret_right", "", ("RIGHT", "PAD_RB"))
START, END = InputAction("start", "", ("HOME",)), InputAction("end", "", ("END",))
PAD_PRESS = InputAction("pad_press", "", ("PAD_A",))
PAD_MOVES = {
    InputAction(f"pad_{way}", "", (f"PAD_{way}", f"STICK_{way}")): step
    for way, step in {"LEFT": (-1, 0), "RIGHT": (1, 0), "UP": (0, -1), "DOWN": (0, 1)}.items()
}

LETTERS = (
    "ABCDEFGHIJKLM",
    "NOPQRSTUVWXYZ",
    "abcdefghijklm",
    "nopqrstuvwxyz",
    "0123456789:.,",
    "-’!?&()+#/@* ",
)
WIDTH, BOX_HEIGHT, KEY_HEIGHT, KEY_GAP = 680, 52, 36, 4
BOARD_HEIGHT = len(LETTERS) * (KEY_HEIGHT + KEY_GAP) + GAP + KEY_HEIGHT  # with the buttons


def draw_text_box(canvas: Canvas, services: Services, box: Rect, text: str, caret: int) -> Rect:
    """Draw a text box, scrolled so that the caret shows, and return where the text went."""
    canvas.box(box, theme.FIELD, theme.RADIUS)
    canvas.box(box, theme.LINE, theme.RADIUS, outline=2)
    inside = box.inset(GAP, 0)
    first = 0
    while typeset.width_of(text[first:caret], theme.BODY) > inside.width - 2 * GAP:
        first += 1
    place = canvas.text(text[first:], inside.x, box.centre_y, width=inside.width)
    x = inside.x + typeset.width_of(text[first:caret], theme.BODY)
    blink = hud.pulse(services.time, services.settings.values.reduced_motion)
    canvas.box(Rect(x, box.centre_y - 12, 2, 24), theme.ACCENT.faded(blink))
    return place


class TextEntry(Screen):
    """This dialog closes itself, then calls `done`. Typing replaces the text it starts with."""

    overlay = True
    typing = True
    longest = MAX_TEXT  # characters
    heading_height = 40
    accent = theme.ACCENT

    def __init__(
        self,
        nav: Navigator,
        services: Services,
        title: str,
        text: str,
        done: Callable[[str], object],
        required: bool = False,
    ) -> None:
        super().__init__(nav, services)
        self.text = text
        self._title = title
        self._done = done
        self._required = required
        self._caret = len(text)
        self._selected = bool(text)
        self._key = 0, 0  # the row and column of the cursor on the board
        # The key that opened this must not type.
        self._still_held = {key for key in services.input.down if len(key) == 1 or key == "SPACE"}

    def controls(self) -> list[Control]:
        unlabelled: Handlers = {
            CARET_LEFT: partial(self._place_caret, self._caret - 1),
            CARET_RIGHT: partial(self._place_caret, self._caret + 1),
            START: partial(self._place_caret, 0),
            END: partial(self._place_caret, len(self.text)),
            DELETE: partial(self._cut, self._caret),
            **{move: partial(self._move, *step) for move, step in PAD_MOVES.items()},
        }
        pick: Handlers = {PAD_PRESS: partial(self._press, *self._key)}
        return [
            Control(_("Choose") if self.services.input.using_pad else "", pick),
            Control(_("Done"), {DONE: self._finish}),
            Control(_("Delete"), {RUB_OUT: self._backspace}, repeats=True),
            Control(_("Paste"), {PASTE: self._paste}),
            self.way_back(),
            Control("", unlabelled, repeats=True),
        ]

    def way_back(self) -> Control:
        return Control(_("Cancel"), {actions.BACK: self.nav.pop})

    def update(self, seconds: float) -> None:
        self._still_held &= self.services.input.down

    def type(self, text: str) -> None:
        if not self._still_held:
            self._insert(text)

    def draw(self, canvas: Canvas) -> None:
        height = self.heading_height + BOX_HEIGHT + GAP_L + BOARD_HEIGHT
        with panels.dialog(canvas, WIDTH, height, self.accent) as inside:
            self.draw_heading(canvas, inside._replace(height=self.heading_height))
            box = Rect(inside.x, inside.y + self.heading_height, WIDTH, BOX_HEIGHT)
            place = draw_text_box(canvas, self.services, box, self.text, self._caret)
            canvas.clickable(box, partial(self._place_caret, len(self.text)))
            if self._selected:
                canvas.box(
                    Rect(place.x, box.centre_y - 14, place.width, 28), theme.ACCENT.faded(0.3), 3
                )
            self._draw_board(canvas, Rect(inside.x, box.bottom + GAP_L, WIDTH, BOARD_HEIGHT))

    def draw_heading(self, canvas: Canvas, rect: Rect) -> None:
        canvas.text(self._title, rect.x, rect.y + 8, theme.STRONG, self.accent, width=rect.width)

    def _board(self) -> list[dict[str, Handler]]:
        """List the rows of on-screen keys by label. The last has the buttons, ending with Done."""
        buttons: dict[str, Handler] = {_("Delete"): self._backspace}
        if back := self.way_back().label:
            buttons[back] = self.nav.pop
        rows: list[dict[str, Handler]] = [
            {char: partial(self._insert, char) for char in row} for row in LETTERS
        ]
        return [*rows, buttons | {_("Done"): self._finish}]

    def _draw_board(self, canvas: Canvas, rect: Rect) -> None:
        for row, keys in enumerate(self._board()):
            buttons = row == len(LETTERS)
            top = rect.y + row * (KEY_HEIGHT + KEY_GAP) + GAP * buttons
            caps = Rect(rect.x, top, rect.width, KEY_HEIGHT).columns(len(keys), KEY_GAP)
            for column, (label, cap) in enumerate(zip(keys, caps, strict=True)):
                _draw_cap(canvas, cap, label, leading=buttons and cap is caps[-1])
                if (row, column) == self._key:
                    canvas.box(cap, theme.TEXT, GAP_S, outline=2)
                canvas.clickable(
                    cap, partial(self._press, row, column), partial(self._select, row, column)
                )

    def _press(self, row: int, column: int) -> None:
        self.services.audio.play(sounds.CHOOSE)
        list(self._board()[row].values())[column]()

    def _move(self, across: int, down: int) -> None:
        lengths, (row, column) = [len(keys) for keys in self._board()], self._key
        share = (column + across + 0.5) / lengths[row] % 1
        row = (row + down) % len(lengths)
        self._select(row, int(share * lengths[row]))

    def _select(self, row: int, column: int) -> None:
        if (row, column) != self._key:
            self._key = row, column
            self.services.audio.play(sounds.MOVE)

    def _insert(self, text: str) -> None:
        if self._selected:
            self._cut(0)
        text = text[: self.longest - len(self.text)]
        self.text = self.text[: self._caret] + text + self.text[self._caret :]
        self._caret += len(text)

    def _backspace(self) -> None:
        self._cut(self._caret - 1)

    def _paste(self) -> None:
        try:
            text = tidy(arcade.get_window().get_clipboard_text() or "")
        except UnicodeDecodeError:  # the other program sent something else than it said
            text = ""
        if not text:
            raise BrickoutError(_("There is no text to paste."))
        self._insert(text)

    def _place_caret(self, caret: int) -> None:
        self._caret, self._selected = clamp(caret, 0, len(self.text)), False

    def _cut(self, at: int) -> None:
        if self._selected:
            self.text = ""
        elif at >= 0:
            self.text = self.text[:at] + self.text[at + 1 :]
        self._place_caret(at)

    def _finish(self) -> None:
        if self._required and not tidy(self.text):
            self.services.notices.notify(_("This cannot be left empty."), theme.GOLD)
        else:
            self.nav.pop()
            self._done(tidy(self.text))


def _draw_cap(canvas: Canvas, cap: Rect, label: str, leading: bool) -> None:
    fill, ink = (theme.ACCENT, theme.FIELD) if leading else (theme.RAISED, theme.TEXT)
    canvas.box(cap, fill, GAP_S)
    canvas.text(label, cap.centre_x, cap.centre_y, theme.BODY, ink, Align.CENTRE)
    if label == " ":
        canvas.box(Rect.around(cap.centre_x, cap.centre_y + 6, 24, 2), ink)
