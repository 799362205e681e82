"""A screen, and the stack on which screens are opened and closed."""

from collections.abc import Callable

from brickout.i18n import _
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input import actions
from brickout.ui.input.controls import Control
from brickout.ui.input.state import Input
from brickout.ui.services import Services
from brickout.ui.sound.music import Music


class Screen:
    """A screen is a page or a dialog. Only the one on top is updated, and gets input."""

    overlay = False  # the screen below shows through, standing still
    seats_two = False  # two people play here, each with a device of their own
    typing = False  # text arrives at `type`, so letters are not shortcuts

    def __init__(self, nav: "Navigator", services: Services) -> None:
        self.nav = nav
        self.services = services

    def controls(self) -> list[Control]:
        """List what keys do now. It is asked for every key and frame, and the first match wins."""
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        """Draw on `theme.CANVAS`. The key bar is then drawn over what lies below `theme.STAGE`."""
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        """Let one frame's time pass."""

    @property
    def music(self) -> Music | None:
        return None

    @property
    def captures_mouse(self) -> bool:
        return False

    @property
    def key_bar_opacity(self) -> float:
        return 1

    @property
    def shows_core(self) -> bool:
        """Tell whether the compiled core is named here. The pure one always is."""
        return False

    def back_control(self) -> Control:
        return Control(_("Back"), {actions.BACK: self.nav.pop})

    def intercept(self, key: str) -> bool:
        """Take a key by its name, before any control. This is for rebinding and taking seats."""
        return False

    def type(self, text: str) -> None:
        """Take printable characters, while `typing`."""

    def point(self, x: float, y: float) -> None:
        """Follow the mouse to this place on the canvas. `services.input.down` has its buttons."""

    def slide(self, x: float, y: float) -> None:
        """Follow the captured mouse, which moved by so many canvas pixels."""

    def resume(self) -> None:
        """Go on, now that this screen is on top again."""

    def interrupt(self) -> None:
        """Stop, because the window lost focus or a pad was unplugged."""

    def may_close(self) -> bool:
        """Tell whether the window may close. A screen that refuses asks the player what to do."""
        return True

    def close(self) -> None:
        """Store what must not be lost. This runs however the screen ends, a crash included."""


class Navigator:
    """This is the stack of open screens. When it is empty, the window closes."""

    def __init__(self, player_input: Input) -> None:
        self.screens: list[Screen] = []
        self.on_change: Callable[[], None] = lambda: None
        self.needs_gc = False  # a screen or a scene was let go, and its pixels can be freed
        self._input = player_input

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self.on_change()

    def pop(self) -> None:
        self.leave(self.top)

    def leave(self, screen: Screen, successor: Screen | None = None) -> None:
        """Close a screen and all above it, and perhaps show another in its place."""
        while screen in self.screens:
            self.needs_gc |= not self.top.overlay
            self.screens.pop().close()
        self.on_change()
        if successor:
            self.push(successor)
        elif self.screens:
            self.top.resume()

    def interrupt(self) -> None:
        """Let go of every key and stop play, as when focus or a pad is lost."""
        self._input.release_all()
        if self.screens:
            self.top.interrupt()

    def ask_to_quit(self) -> None:
        if self.screens and all(screen.may_close() for screen in self.screens[::-1]):
            self.leave(self.screens[0])
