"""Joins the window and the gamepads to the app."""

from contextlib import suppress
from pathlib import Path

from brickout.i18n import _
from brickout.ui import theme, typeset
from brickout.ui.app import App
from brickout.ui.art.scenery import landscape_of
from brickout.ui.backend.memory import free_unused, shrink_atlas
from brickout.ui.backend.window import Window
from brickout.ui.drawing.canvas import Canvas


class WindowEvents:
    """This hands events to the app in canvas pixels, and keeps the window as the app wants it."""

    def __init__(self, window: Window, app: App, canvas: Canvas) -> None:
        self.app = app
        self.canvas = canvas
        self._window = window
        self._closed = False

    @property
    def finished(self) -> bool:
        return not self.app.nav.screens

    def update(self, seconds: float) -> None:
        app, window = self.app, self._window
        app.update(seconds)
        if self.finished:
            return
        if app.nav.needs_gc:  # between two screens, nobody sees the pause
            app.nav.needs_gc = False
            if len(app.nav.screens) == 1:
                shrink_atlas(window.ctx)
                landscape_of.cache_clear()
                typeset.font_at.cache_clear()  # each size of a font maps its file anew
            free_unused(window.ctx)
        wanted = app.services.settings.values.full_screen
        if wanted != window.fullscreen and not window.switch_full_screen(wanted):
            app.services.change_settings(full_screen=False)
            app.services.notices.notify(_("Full screen is not available."), theme.GOLD)
        window.capture_mouse(app.nav.top.captures_mouse)

    def draw(self) -> None:
        self.app.draw(self.canvas)

    def press(self, key: str, pad: int | None = None) -> None:
        self.app.dispatcher.press(key, pad)

    def release(self, key: str, pad: int | None = None) -> None:
        self.app.dispatcher.release(key, pad)

    def is_down(self, key: str, pad: int) -> bool:
        return self.app.services.input.is_down(key, pad)

    def tilt_stick(self, x: float, y: float, pad: int) -> None:
        self.app.services.input.sticks[pad] = x, y

    def plug(self, pad: int) -> None:
        self.app.services.input.unplugged.discard(pad)

    def unplug(self, pad: int) -> None:
        self.app.services.input.unplugged.add(pad)
        self.interrupt()

    def type(self, text: str) -> None:
        self.app.dispatcher.type(text)

    def drop(self, path: Path) -> None:
        self.app.drop(path)

    def point(self, x: float, y: float) -> None:
        self.app.dispatcher.point(self.canvas, *self.canvas.from_window(x, y))

    def slide(self, x: float, y: float) -> None:
        if not self.finished:
            origin, moved = self.canvas.from_window(0, 0), self.canvas.from_window(x, y)
            self.app.nav.top.slide(moved[0] - origin[0], moved[1] - origin[1])

    def click(self, x: float, y: float) -> None:
        self.app.dispatcher.click(self.canvas, *self.canvas.from_window(x, y))

    def interrupt(self) -> None:
        self.app.nav.interrupt()

    def ask_to_quit(self) -> None:
        self.app.nav.ask_to_quit()

    def quit(self) -> None:
        """Close each screen, and then the store, whatever becomes of those before."""
        attempts, self._closed = 0 if self._closed else len(self.app.nav.screens) + 1, True
        for _attempt in range(attempts):
            with suppress(Exception):
                self.app.quit()
                return
