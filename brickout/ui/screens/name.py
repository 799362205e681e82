"""The name for a score: typed, or picked letter by letter with arrows, pad or mouse."""

import unicodedata
from functools import partial

from brickout.i18n import _
from brickout.storage.records import LONGEST_NAME, Record
from brickout.ui import actions, hud, listing, sounds, theme, widgets
from brickout.ui.actions import Action
from brickout.ui.app import App
from brickout.ui.canvas import Align, Canvas
from brickout.ui.rect import Rect
from brickout.ui.screen import Control, Handler, Screen
from brickout.ui.theme import GAP, GAP_S

ERASE = Action("erase", "", ("BACKSPACE", "DELETE", "PAD_X"))
FINISH = Action("finish", "", ("ESCAPE", "MOUSE_RIGHT", "PAD_START", "PAD_B"))

SPACE, DELETE, DONE = " ", "\b", "\n"
ROWS = ("ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", "0123456789-.!", SPACE + DELETE + DONE)
WIDTH, HEIGHT = 680, 452
KEY_HEIGHT = 46


class NameScreen(Screen):
    overlay = True
    typing = True

    def __init__(self, app: App, record: Record, place: int) -> None:
        super().__init__(app)
        self.name = record.name
        self._record = record
        self._place = place
        self._offered = bool(record.name)  # the name last used, which the first letter replaces
        self._cursor = DONE
        self._still_held = set(app.input.down)  # what closed the last card must not type

    def controls(self) -> list[Control]:
        moves: dict[Action, Handler | None] = {
            actions.MENU_LEFT: partial(self._move, -1, 0),
            actions.MENU_RIGHT: partial(self._move, 1, 0),
            actions.MENU_UP: partial(self._move, 0, -1),
            actions.MENU_DOWN: partial(self._move, 0, 1),
        }
        return [
            Control(_("Move"), moves, repeats=True),
            Control(_("Choose"), {actions.CONFIRM: partial(self._press, self._cursor)}),
            Control(_("Delete"), {ERASE: self._erase}, repeats=True),
            Control(_("Done"), {FINISH: self.app.pop}),
        ]

    def update(self, seconds: float) -> None:
        self._still_held &= self.app.input.down

    def type(self, text: str) -> None:
        if not self._still_held:
            self._append(text)
            self._cursor = DONE

    def close(self) -> None:
        self.app.profile.rename(self._record, self.name.strip())

    def draw(self, canvas: Canvas) -> None:
        inside = widgets.draw_dialog(canvas, WIDTH, HEIGHT, theme.GOLD)
        middle, top = inside.centre_x, inside.y
        kicker = _("{game}: place {place}").format(
            game=listing.title(self._record), place=self._place
        )
        title = _("A new best score") if self._place == 1 else _("You made the table")
        canvas.text(
            kicker.upper(), middle, top + 4, theme.CAPTION, theme.MUTED, Align.CENTRE, WIDTH
        )
        canvas.text(
            f"{self._record.score:,}", middle, top + 52, theme.TITLE, theme.GOLD, Align.CENTRE
        )
        canvas.text(title, middle, top + 106, theme.BODY, theme.TEXT, Align.CENTRE)
        self._draw_name(canvas, Rect.around(middle, top + 174, 520, 64))
        board = Rect(inside.x, top + 236, WIDTH, len(ROWS) * (KEY_HEIGHT + GAP_S) - GAP_S)
        for keys, row in zip(ROWS, board.rows(len(ROWS), GAP_S), strict=True):
            for key, cap in zip(keys, row.columns(len(keys), GAP_S), strict=True):
                self._draw_key(canvas, key, cap)

    def _draw_name(self, canvas: Canvas, box: Rect) -> None:
        canvas.box(box, theme.FIELD, theme.RADIUS)
        canvas.box(box, theme.LINE, theme.RADIUS, outline=2)
        x, y = box.centre_x, box.centre_y
        if not self.name:
            canvas.text(_("Your name"), x, y, theme.BODY, theme.MUTED, Align.CENTRE)
            return
        ink = theme.ACCENT if self._offered else theme.TEXT
        text = canvas.text(self.name, x, y, theme.HEADING, ink, Align.CENTRE, box.width - 2 * GAP)
        blink = hud.pulse(self.app.time, self.app.settings.values.reduced_motion)
        canvas.box(Rect(text.right + 4, y - 16, 3, 32), theme.ACCENT.faded(blink))

    def _draw_key(self, canvas: Canvas, key: str, cap: Rect) -> None:
        label = {SPACE: _("Space"), DELETE: _("Delete"), DONE: _("Done")}.get(key, key)
        chosen = key == self._cursor
        canvas.box(cap, theme.ACCENT if chosen else theme.RAISED, theme.RADIUS)
        ink = theme.FIELD if chosen else theme.TEXT
        canvas.text(label, cap.centre_x, cap.centre_y, theme.STRONG, ink, Align.CENTRE)
        canvas.clickable(cap, partial(self._press, key), partial(self._select, key))

    def _move(self, across: int, down: int) -> None:
        row = next(index for index, keys in enumerate(ROWS) if self._cursor in keys)
        share = (ROWS[row].index(self._cursor) + across + 0.5) / len(ROWS[row]) % 1
        keys = ROWS[(row + down) % len(ROWS)]
        self._select(keys[int(share * len(keys))])

    def _select(self, key: str) -> None:
        if key != self._cursor:
            self._cursor = key
            self.app.audio.play(sounds.MOVE)

    def _press(self, key: str) -> None:
        self.app.audio.play(sounds.CHOOSE)
        if key == DONE:
            self.app.pop()
        elif key == DELETE:
            self._erase()
        else:
            self._append(key)

    def _append(self, text: str) -> None:
        name = unicodedata.normalize("NFC", ("" if self._offered else self.name) + text).lstrip()
        if name:
            self.name, self._offered = name[:LONGEST_NAME], False

    def _erase(self) -> None:
        self.name, self._offered = self.name[:-1], False
