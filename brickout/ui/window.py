"""The Arcade window. It passes events on to the app by name, and decides nothing."""

import gc
import sys
from pathlib import Path
from typing import Any

import arcade
from pyglet.window import mouse

from brickout.i18n import _
from brickout.ui import theme
from brickout.ui.app import App
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input import keys

SMALLEST = (480, 270)
MOUSE_BUTTONS = {mouse.LEFT: "MOUSE_LEFT", mouse.MIDDLE: "MOUSE_MIDDLE", mouse.RIGHT: "MOUSE_RIGHT"}
FRAMES_TO_SETTLE = 3  # capturing the mouse and going full screen each send a false motion

# X11 key codes, row by row, and what a US keyboard has there.
X11_PLACES = {
    first + index: ord(character)
    for first, row in ((10, "1234567890"), (24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm"))
    for index, character in enumerate(row)
}
X11_OTHER_SCRIPTS = range(0x100, 0xFE00)  # symbols between Latin-1 and the function keys


class Window(arcade.Window):
    app: App  # set before the first event is dispatched

    def __init__(self, visible: bool = True) -> None:
        super().__init__(
            round(theme.CANVAS.width),
            round(theme.CANVAS.height),
            "Brickout",
            visible=visible,
            resizable=True,
            antialiasing=False,  # costs a software renderer 20 ms a frame; edges are smooth without
            vsync=True,
            enable_polling=False,
        )
        self.set_minimum_size(*SMALLEST)
        self.surface = Canvas(self)  # pyglet has taken the name `canvas`
        self._captured = False
        self._unsettled = 0
        self._wheel = 0.0

    def on_update(self, delta_time: float) -> None:
        self.app.update(delta_time)
        if not self.app.screens:
            self.close()
            return
        if self.app.has_litter:
            # Screens are full of cycles. Python counts objects, not their pixels, and so would let
            # hundreds of megabytes pile up. Between two screens, nobody sees the pause.
            self.app.has_litter = False
            gc.collect()
        self._unsettled = max(self._unsettled - 1, 0)
        if self.app.settings.values.full_screen != self.fullscreen:
            self._switch_full_screen()
        if self.app.screen.captures_mouse != self._captured:
            self._captured = not self._captured
            self._unsettled = FRAMES_TO_SETTLE
            self.set_exclusive_mouse(self._captured)

    def on_draw(self) -> None:
        self.app.draw(self.surface)

    def on_close(self) -> None:
        self.app.ask_to_quit()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.app.press(keys.name_of(symbol, modifiers))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.app.release(keys.name_of(symbol))

    def on_text(self, text: str) -> None:
        self.app.type(text)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        if self._unsettled or not self.app.screens:
            return
        if self._captured:
            origin_x, origin_y = self.surface.from_window(0, 0)
            moved_x, moved_y = self.surface.from_window(dx, dy)
            self.app.screen.slide(moved_x - origin_x, moved_y - origin_y)
        else:
            self.app.point(self.surface, *self.surface.from_window(x, y))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        place = self.surface.from_window(x, y)
        if not self._captured:
            self.app.point(self.surface, *place)
        if button == mouse.LEFT:
            self.app.click(self.surface, *place)
        elif button in MOUSE_BUTTONS:
            self.app.press(MOUSE_BUTTONS[button])

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.app.release(MOUSE_BUTTONS.get(button, ""))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._wheel += scroll_y  # a touchpad sends fractions of a notch
        if abs(self._wheel) >= 1:
            self.app.tap("WHEEL_UP" if self._wheel > 0 else "WHEEL_DOWN")
            self._wheel = 0

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths:
            self.app.drop(Path(paths[0]))

    def on_deactivate(self) -> None:
        # Under X11 pyglet takes the next press of a key that it thinks is down for a repeat.
        getattr(self, "pressed_keys", set()).clear()
        self.app.interrupt()

    def on_hide(self) -> None:
        self.on_deactivate()

    def _switch_full_screen(self) -> None:
        wanted = self.app.settings.values.full_screen
        self._unsettled = FRAMES_TO_SETTLE
        self.on_deactivate()  # the switch makes a new window, which hears no release
        try:
            self.set_fullscreen(wanted)
        except Exception:  # each platform has errors of its own
            self.set_fullscreen(False)
            self.app.change_settings(full_screen=False)
            self.app.notify(_("Full screen is not available."), theme.GOLD)

    def _create(self) -> None:
        self._file_drops = True  # Arcade does not pass this option on to pyglet
        super()._create()

    if sys.platform == "linux":

        def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
            """Name a key the same whatever Shift does, or its release may not match its press.

            The digit row, and the letters of a layout that is not Latin, go by their place.
            """
            from pyglet.libs.x11 import xlib

            text, symbol = super()._event_text_symbol(event)
            if code := event.xkey.keycode:
                symbol = xlib.XKeycodeToKeysym(event.xkey.display, code, 0)
                place = X11_PLACES.get(code)
                if place and (chr(place).isdigit() or symbol in X11_OTHER_SCRIPTS):
                    symbol = place
            return text, symbol
