"""Mends pyglet's window on macOS: Command keys, the captured pointer and quitting."""

import signal
from typing import Any

from pyglet.app import cocoa
from pyglet.window import key

from brickout.ui.backend.window import Window
from brickout.ui.rect import Rect

COMMAND_KEYS = (key.LCOMMAND, key.RCOMMAND)
MODIFIER_KEYS = frozenset(
    (*COMMAND_KEYS, key.LSHIFT, key.RSHIFT, key.LCTRL, key.RCTRL, key.LOPTION, key.ROPTION)
)


class MacWindow(Window):
    """This window makes up the releases that macOS keeps back, and stores all before Cmd+Q."""

    event_time = 0.002  # pyglet takes one event a turn here, so a turn must not always be a frame

    # pyglet's, which mypy does not see behind Arcade's choice of a base class.
    _delegate: Any
    _nswindow: Any

    def __init__(self, visible: bool = True) -> None:
        self._down: set[int] = set()
        super().__init__(visible)
        signal.signal(signal.SIGINT, signal.default_int_handler)  # pyglet's skips all closing

        def applicationShouldTerminate_(_delegate: Any, _sender: Any) -> int:  # noqa: N802
            """Treat Cmd+Q, the Dock's Quit and logging out as the close button."""
            self.on_close()
            if self.listener.finished:
                self.listener.quit()  # Cocoa ends the process without returning from `run`
            return int(self.listener.finished)  # 1 to end now; 0 while the player is being asked

        delegate_class: Any = cocoa._AppDelegate_Implementation._AppDelegate
        delegate_class.method("Q@")(applicationShouldTerminate_)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        """Release a shortcut at once, as no key-up comes while Command is held."""
        super().on_key_press(symbol, modifiers)
        if symbol not in MODIFIER_KEYS:
            self._down.add(symbol)
            if modifiers & key.MOD_COMMAND:
                self.on_key_release(symbol, modifiers)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        """Release with Command the keys that went down before it, which may be up by now."""
        for each in {symbol, *(self._down if symbol in COMMAND_KEYS else ())}:
            self._down.discard(each)
            super().on_key_release(each, modifiers)

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        """Undo pyglet's scaling: it gives a motion in pixels, but a drag in points."""
        density = self._nswindow.backingScaleFactor()
        super().on_mouse_motion(x, y, dx / density, dy / density)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        super().on_mouse_motion(x, y, dx, dy)

    def on_deactivate(self) -> None:
        """Keep pyglet from capturing the pointer again on return, when the game is paused."""
        self._delegate.did_pause_exclusive_mouse = False
        self._nswindow.setMovable_(True)
        super().on_deactivate()
        self.capture_mouse(False)

    def _work_area(self) -> tuple[Rect, float]:
        screen: Any = self.screen
        if not screen._ns_screen:
            return Rect(screen.x, screen.y, screen.width, screen.height), 1
        free = screen._ns_screen.visibleFrame()  # less the Dock and the menu bar, with y up
        top = screen.height - free.origin.y - free.size.height
        return Rect(free.origin.x, top, free.size.width, free.size.height), 1
