"""Before a game for two: each player presses a button on what they want to play with."""

from collections.abc import Callable, Sequence
from functools import partial

from brickout.games.protocol import MAX_SEATS
from brickout.i18n import N_, _
from brickout.ui import theme
from brickout.ui.art import vignettes
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input import actions, devices, keys
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Control, Handler
from brickout.ui.input.devices import HALF_KEYS, HALVES, SHARED_ACTIONS, Device, Kind
from brickout.ui.rect import Rect
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.screens.settings import KeysScreen
from brickout.ui.services import Services
from brickout.ui.sound import sounds
from brickout.ui.theme import GAP, GAP_L, GAP_S, GAP_XL, SEAT_COLOURS
from brickout.ui.widgets import chrome, hud, panels
from brickout.ui.widgets.menu import Item, Menu

# These also choose in a menu, which is what they do once their device has a seat.
WAYS_TO_JOIN = {
    "SPACE": Kind.LEFT_KEYS,
    "ENTER": Kind.RIGHT_KEYS,
    "MOUSE_LEFT": Kind.MOUSE,
    "PAD_A": Kind.PAD,
}
SHOWN_ACTIONS = {
    N_("Move"): (actions.LEFT, actions.RIGHT),
    N_("Launch"): (actions.FIRE,),
    N_("Steer (hold)"): (actions.STEER,),
    N_("Surge"): (actions.SURGE,),
    N_("Catch"): (actions.CATCH,),
}
PANELS_HEIGHT = 336
ROW_HEIGHT = 34


class SeatsScreen(Screen):
    """This screen seats two players, and then closes and runs `start`.

    `with_bot`, where it is given, is run in its place if the bot is to take the second seat.
    """

    def __init__(
        self, nav: Navigator, services: Services, start: Handler, with_bot: Handler | None = None
    ) -> None:
        super().__init__(nav, services)
        source = services.input
        self.taken = [
            device
            for device in source.last_seats
            if not (device.kind is Kind.PAD and device.pad in source.unplugged)
        ]
        self.menu = Menu(services.audio, self._items)
        self._start, self._with_bot = start, with_bot
        self._browsing: set[int | None] = set()  # pads, or None for the keyboard

    def controls(self) -> list[Control]:
        return [*self.menu.controls(), self.back_control()]

    def intercept(self, key: str) -> bool:
        """Seat a device, unless it has gone down the menu and means to choose what is there."""
        pad = self.services.input.last_pad
        if key in (*actions.MENU_UP.keys, *actions.MENU_DOWN.keys) and not keys.is_mouse(key):
            self._browsing.add(pad)
        choosing = self.menu.index and pad in self._browsing and not keys.is_mouse(key)
        return (
            key in WAYS_TO_JOIN and not choosing and self._join(Device(WAYS_TO_JOIN[key], pad or 0))
        )

    def draw(self, canvas: Canvas) -> None:
        page = panels.draw_page(canvas, _("Two players"), _("Pass the ball to feed the combo."))
        for seat, panel in enumerate(page._replace(height=PANELS_HEIGHT).columns(2, GAP_L)):
            self._draw_seat(canvas, seat, panel)
        top = page.y + PANELS_HEIGHT + GAP
        left, right = Rect(page.x, top, page.width, page.bottom - top).columns(2, GAP_L)
        self.menu.draw(canvas, left)
        note = right.inset(GAP_L, GAP_S)
        canvas.paragraph(self.menu.selected.note, note.x, note.y, note.width, colour=theme.MUTED)

    def _join(self, device: Device) -> bool:
        """Give a device the next free seat, unless it has one or there is none."""
        if len(self.taken) == MAX_SEATS or device in self.taken:
            return False
        self.taken.append(device)
        self.services.audio.play(sounds.PICK_UP)
        if len(self.taken) == MAX_SEATS:
            self.menu.index = 0
        return True

    def _items(self) -> Sequence[Item]:
        nav, services, full = self.nav, self.services, len(self.taken) == MAX_SEATS
        note = _("You share the lives and the score, and your paddles never block each other.")
        items = [Item(_("Start"), self._begin if full else None, note=note)]
        if self._with_bot:
            note = _("You keep all your own controls. These games have their own saves and scores.")
            choose = partial(self._leave_for, self._with_bot)
            items.append(Item(_("The bot takes the second seat"), choose, note=note))
        note = _("Then each of you presses a button again.")
        items.append(Item(_("Free the seats"), self._free if self.taken else None, note=note))
        note = _("For two on one keyboard. Alone on it, you have your usual keys.")
        for half in HALVES:
            screen = partial(HalfKeysScreen, nav, services, half)
            items.append(Item(_(devices.TITLES[half]), partial(self._open, screen), note=note))
        return items

    def _free(self) -> None:
        self.taken, self.menu.index = [], 0

    def _open(self, screen: Callable[[], Screen]) -> None:
        self.nav.push(screen())

    def _begin(self) -> None:
        self.services.input.last_seats = tuple(self.taken)
        self._leave_for(self._start)

    def _leave_for(self, handler: Handler) -> None:
        self.nav.leave(self)
        handler()

    def _draw_seat(self, canvas: Canvas, seat: int, panel: Rect) -> None:
        taken, colour = seat < len(self.taken), SEAT_COLOURS[seat]
        panels.draw_panel(canvas, panel, theme.PANEL.mixed(colour, 0.1 * taken))
        inside, calm = panel.inset(GAP_XL, GAP_L), self.services.settings.values.reduced_motion
        name = _("Player {number}").format(number=seat + 1)
        canvas.text(name, inside.x, inside.y + GAP, theme.HEADING, colour)
        paddle = Rect.around(inside.right - 80, inside.y + 46, 132, 20)
        ink = colour if taken else theme.LINE
        vignettes.draw_bouncing(canvas, paddle, ink, 0 if calm else canvas.time * taken)
        rows = Rect(inside.x, inside.y + 104, inside.width, len(SHOWN_ACTIONS) * ROW_HEIGHT)
        if taken:
            status, ink = self._title(seat), theme.TEXT
            for row, shown in zip(rows.rows(5), SHOWN_ACTIONS.items(), strict=True):
                names = (self.services.input.seat_caption(a, self._pair, seat) for a in shown[1])
                _draw_row(canvas, row, _(shown[0]), list(dict.fromkeys(names)))
        elif seat == len(self.taken):
            status = _("Press a button to take this seat")
            ink = theme.GOLD.faded(0.6 + 0.4 * hud.pulse(canvas.time, calm))
            free = [way for way in WAYS_TO_JOIN.items() if Device(way[1]) not in self.taken]
            free += [("PAD_A", Kind.PAD)] * (Device(Kind.PAD) in self.taken)
            for row, (key, kind) in zip(rows.rows(5), free, strict=False):
                label = _("Any gamepad") if kind is Kind.PAD else _(devices.TITLES[kind])
                _draw_row(canvas, row, label, [keys.caption(key)])
        else:
            status, ink = _("Free"), theme.MUTED
        canvas.text(status, inside.x, inside.y + 76, theme.STRONG, ink, width=inside.width)

    @property
    def _pair(self) -> list[Device]:
        """Give the seats as they would be if a free one were not on the keyboard."""
        return [*self.taken, Device(Kind.MOUSE)][:MAX_SEATS]

    def _title(self, seat: int) -> str:
        on_keys = [device.kind in HALVES for device in self._pair]
        alone = on_keys[seat] and not all(on_keys)
        return _("Keyboard") if alone else devices.title(self.taken[seat])


def _draw_row(canvas: Canvas, row: Rect, label: str, captions: list[str]) -> None:
    canvas.text(label, row.x, row.centre_y, theme.BODY, theme.MUTED)
    chrome.draw_keys(canvas, captions, row.right, row.centre_y)


class HalfKeysScreen(KeysScreen):
    """This page rebinds one half of a keyboard that two players share."""

    listed = tuple(HALF_KEYS)
    note = N_("Choose this, then press a new key.")

    def __init__(self, nav: Navigator, services: Services, half: Kind) -> None:
        self.title, self.setting = devices.TITLES[half], half.value
        self._half = half
        super().__init__(nav, services)

    def keys_of(self, action: InputAction) -> tuple[str, ...]:
        return devices.half_keys(action, self._half, self.services.settings.values)

    def rebound(self, action: InputAction, key: str) -> dict[str, tuple[str, ...]] | None:
        """Refuse the other player's keys, and those that pause, rewind and skip for both."""
        settings, other = self.services.settings.values, HALVES[self._half is Kind.LEFT_KEYS]
        shared = (bound for each in SHARED_ACTIONS for bound in keys.keys_of(each, settings))
        if key in {*devices.all_half_keys(other, settings), *shared}:
            return None
        return devices.rebound_half(settings, self._half, action, key)
