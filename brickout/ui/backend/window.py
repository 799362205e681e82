"""Holds the window as it is on every platform, which reports events and decides nothing."""

import sys
import traceback
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import Protocol

import arcade
import pyglet
from PIL import Image
from pyglet.window import mouse

from brickout.ui.backend.keyboard import name_of
from brickout.ui.backend.memory import KEPT_ATLAS, Atlas
from brickout.ui.backend.software import renderer_of
from brickout.ui.rect import Rect
from brickout.ui.theme import CANVAS

SMALLEST = (480, 270)
TITLE_BAR, BORDER = 32, 4  # the room left for the window's frame, before the desktop's scaling
MOUSE_BUTTONS = {mouse.LEFT: "MOUSE_LEFT", mouse.MIDDLE: "MOUSE_MIDDLE", mouse.RIGHT: "MOUSE_RIGHT"}
FRAMES_TO_SETTLE = 3  # capturing the mouse and going full screen each send a false motion
USUAL_REFRESH_RATE = 60  # hertz, for a display that does not tell
TIMER_LEAD = 1.02  # the timer runs a little fast, so that the display's refresh sets the pace
HIDDEN_FRAME = 0.1  # seconds between updates while minimised


class Listener(Protocol):
    """A window reports to this. Places are in the window's units, with y up."""

    @property
    def finished(self) -> bool:
        """Tell whether all is stored and the window may close."""

    def update(self, seconds: float) -> None: ...
    def draw(self) -> None: ...
    def press(self, key: str) -> None: ...
    def release(self, key: str) -> None: ...
    def type(self, text: str) -> None: ...
    def drop(self, path: Path) -> None: ...

    def point(self, x: float, y: float) -> None:
        """Note that the free pointer is here."""

    def slide(self, x: float, y: float) -> None:
        """Note that the captured pointer moved this far."""

    def click(self, x: float, y: float) -> None:
        """Note that the left button went down here."""

    def interrupt(self) -> None:
        """Let go of all that is held, since no release will be reported."""

    def ask_to_quit(self) -> None:
        """Answer the close button, perhaps by asking the player first."""

    def quit(self) -> None:
        """Store all that can be stored, now and with no questions."""


class Window(arcade.Window):
    """This window fits its screen, keeps the display's pace and loses no error of a handler."""

    listener: Listener  # set before the first event is dispatched
    event_time = 0.0  # seconds that are left for events after each frame, however late it is

    def __init__(self, visible: bool = True) -> None:
        self._place: tuple[int, int] | None = None
        self._captured = self._hidden = self._ending = False
        self._focused = True
        self._unsettled = 0
        self._wheel = 0.0
        self._failure: BaseException | None = None
        self._period = self._due = self._last_frame = 0.0
        super().__init__(
            round(CANVAS.width),
            round(CANVAS.height),
            "Brickout",
            visible=False,  # until it is in its place
            resizable=True,
            antialiasing=False,  # costs a software renderer 20 ms a frame; edges are smooth without
            vsync=True,
            enable_polling=False,
        )
        pyglet.clock.unschedule(self._dispatch_frame)  # Arcade's timer drifts: `run` has its own
        self.ctx._atlas = Atlas(KEPT_ATLAS, ctx=self.ctx)
        if self._place:
            self.set_location(*self._place)
        self.set_minimum_size(*SMALLEST)
        if visible:
            self.set_visible(True)
            self.activate()
            renderer_of(self.ctx).take_cores()

    def run(self) -> None:  # type: ignore[override]
        """Show frames until the listener has finished, and raise what any handler raised."""
        usual_hook = sys.unraisablehook

        def catch(swallowed: "sys.UnraisableHookArgs") -> None:
            if _is_our_handlers(swallowed):
                self._failure = self._failure or swallowed.exc_value
                pyglet.app.exit()
            else:
                usual_hook(swallowed)

        self._period = 1 / (self._refresh_rate() * TIMER_LEAD)
        self._due = self._last_frame = perf_counter()
        pyglet.clock.schedule_once(self._frame, 0)
        sys.unraisablehook = catch
        try:
            pyglet.app.run(None)
        finally:
            sys.unraisablehook = usual_hook
            pyglet.clock.unschedule(self._frame)
        if self._failure:
            raise self._failure

    def end_soon(self) -> None:
        """Quit before the next frame. A signal handler or another thread may call this."""
        self._ending = True

    def capture_mouse(self, wanted: bool) -> None:
        """Hide the pointer and report only how it moves, but never without the focus."""
        if (wanted and self._focused) != self._captured:
            self._captured = not self._captured
            self._unsettled = FRAMES_TO_SETTLE
            self.set_exclusive_mouse(self._captured)

    def switch_full_screen(self, wanted: bool) -> bool:
        """Enter or leave full screen. If that fails, stay a window and return False."""
        self._unsettled = FRAMES_TO_SETTLE
        self._interrupt()  # keys may be released while the window is away
        try:
            self.set_fullscreen(wanted)
        except Exception:  # each platform has errors of its own
            self.set_fullscreen(False)
            return False
        return True

    def use_icon(self, images: Iterable[Image.Image]) -> None:
        """Offer the desktop one RGBA picture in several sizes."""
        upturned = ((each.size, each.tobytes("raw", "RGBA", 0, -1)) for each in images)
        self.set_icon(*(pyglet.image.ImageData(*size, "RGBA", data) for size, data in upturned))

    def on_update(self, delta_time: float) -> None:
        self._unsettled = max(self._unsettled - 1, 0)
        if self._ending:
            self.listener.quit()
        else:
            self.listener.update(delta_time)
        if self.listener.finished:
            self.close()

    def on_draw(self) -> None:
        self.listener.draw()

    def on_close(self) -> None:
        self.listener.ask_to_quit()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.listener.press(name_of(symbol, modifiers))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.listener.release(name_of(symbol))

    def on_text(self, text: str) -> None:
        self.listener.type(text)

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        if self._unsettled:
            return
        if self._captured:
            self.listener.slide(dx, dy)
        else:
            self.listener.point(x, y)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if not self._captured:
            self.listener.point(x, y)
        if button == mouse.LEFT:
            self.listener.click(x, y)
        elif button in MOUSE_BUTTONS:
            self.listener.press(MOUSE_BUTTONS[button])

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.listener.release(MOUSE_BUTTONS.get(button, ""))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._wheel += scroll_y  # a touchpad sends fractions of a notch
        if abs(self._wheel) >= 1:
            key, self._wheel = "WHEEL_UP" if self._wheel > 0 else "WHEEL_DOWN", 0
            self.listener.press(key)
            self.listener.release(key)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths:
            self.listener.drop(Path(paths[0]))

    def on_activate(self) -> None:
        self._focused = True

    def on_deactivate(self) -> None:
        self._focused = False
        self._interrupt()

    def on_show(self) -> None:
        self._hidden = False

    def on_hide(self) -> None:
        self._hidden = True
        self._interrupt()

    def _interrupt(self) -> None:
        self.listener.interrupt()

    def _work_area(self) -> tuple[Rect, float] | None:
        """Return the screen less its panels, and how many of its units make one of the window's."""
        return None

    def _create(self) -> None:
        self._file_drops = True  # Arcade does not pass this option on to pyglet
        if not self._place and (room := self._work_area()):
            area, scale = room
            inside = area.inset(BORDER * scale, (TITLE_BAR + BORDER) / 2 * scale)
            shrink = min(inside.width / CANVAS.width / scale, inside.height / CANVAS.height / scale)
            width, height = (int(side * min(shrink, 1)) for side in (CANVAS.width, CANVAS.height))
            self._width = self._requested_width = width
            self._height = self._requested_height = height
            self._place = (
                round(inside.centre_x - width * scale / 2),
                round(inside.centre_y - (height - TITLE_BAR + BORDER) * scale / 2),
            )
        super()._create()

    def _refresh_rate(self) -> float:
        """Return the fastest screen's rate. Vertical sync holds a window to a slower one's."""
        with suppress(Exception):  # a virtual display has no modes, and says so in many ways
            rates = (screen.get_mode().rate or 0 for screen in self.display.get_screens())
            return max(*rates, USUAL_REFRESH_RATE)
        return USUAL_REFRESH_RATE

    def _frame(self, _seconds: float) -> None:
        """Update and draw, and set the timer from when this frame was due, so it cannot drift."""
        now = perf_counter()
        seconds, self._last_frame = now - self._last_frame, now
        self.on_update(seconds)
        if self.closed:
            return
        if not self._hidden:
            self.draw(seconds)
        period = HIDDEN_FRAME if self._hidden else self._period
        pyglet.clock.get_default().update_time()  # a delay counts from the clock's last reading
        now = perf_counter()
        self._due = max(self._due + period, now + self.event_time)
        pyglet.clock.schedule_once(self._frame, self._due - now)


def _is_our_handlers(swallowed: "sys.UnraisableHookArgs") -> bool:
    """Tell whether this is an error of Brickout's, or Ctrl-C, that a ctypes callback swallowed.

    On macOS and Windows every handler runs inside one.
    """
    frames = traceback.walk_tb(swallowed.exc_traceback)
    ours = any(frame.f_globals.get("__name__", "").startswith("brickout.") for frame, _ in frames)
    in_callback = "ctypes callback" in (swallowed.err_msg or "")
    return in_callback and (ours or swallowed.exc_type is KeyboardInterrupt)
