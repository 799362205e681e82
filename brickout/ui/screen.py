"""A screen, and the controls through which all its keys arrive."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input.actions import Action
from brickout.ui.sound.audio import Music

if TYPE_CHECKING:
    from brickout.ui.app import App

Handler = Callable[[], object]
Handlers = dict[Action, Handler | None]  # None for an action that is read from `Input`


@dataclass(frozen=True)
class Control:
    """Actions that work on a screen, under one label on the hint bar, where they can be clicked."""

    label: str  # empty for none on the bar: only for keys that the screen shows in another way
    handlers: Handlers
    repeats: bool = False  # while its key is held


class Screen:
    overlay = False  # the screen below shows through, standing still
    typing = False  # text arrives at `type`, so letters are not shortcuts

    def __init__(self, app: "App") -> None:
        self.app = app

    def controls(self) -> list[Control]:
        """Asked again for every key and frame. The first that has the key gets it."""
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        """Inside `theme.STAGE`; the hint bar is below it."""
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        """Once a frame, while on top."""

    @property
    def music(self) -> Music | None:
        return None

    @property
    def captures_mouse(self) -> bool:
        return False

    def intercept(self, key: str) -> bool:
        """Take a key by its name, before any control. Only rebinding needs this."""
        return False

    def type(self, text: str) -> None:
        """Printable characters, while `typing`."""

    def point(self, x: float, y: float) -> None:
        """The mouse moved here on the canvas. `app.input.down` has its buttons."""

    def slide(self, x: float, y: float) -> None:
        """The captured mouse moved this far, in canvas pixels."""

    def resume(self) -> None:
        """It is on top again."""

    def interrupt(self) -> None:
        """The window lost focus or the pad was unplugged, while this was on top."""

    def may_close(self) -> bool:
        """The window is asked to close. To refuse, ask the player and then call `app.quit`."""
        return True

    def close(self) -> None:
        """It leaves the stack, for any reason, a crash included: store what must not be lost."""
