"""Loads Arcade and opens the window, or explains why it cannot. Import nothing of ui before it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import pyglet

from brickout.errors import BrickoutError

if TYPE_CHECKING:
    from brickout.ui.window import Window

DEFAULT_DPI = 96


class GraphicsError(BrickoutError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"Brickout cannot open a window: {cause}\n"
            "`brickout sim` and `brickout bench` work without one."
        )
        self.cause = cause


def has_display() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY"))


def open_window(sound: bool, visible: bool = True, offscreen: bool = False) -> "Window":
    """With `offscreen`, it draws without a display if there is none."""
    pyglet.options.debug_gl = False
    if not sound:
        pyglet.options.audio = ("silent",)
    if offscreen and not has_display():
        os.environ["ARCADE_HEADLESS"] = "1"
    try:
        with _quiet():  # importing Arcade opens the audio driver
            import arcade

            from brickout.ui.window import Window

            if sys.platform == "linux" and not arcade.headless:
                _tolerate_fractional_dpi()
            return Window(visible)
    except Exception as error:  # each library, driver and platform fails in its own way
        raise GraphicsError(_cause(error)) from error


def _cause(error: Exception) -> str:
    match type(error).__name__:
        case "NoSuchDisplayException":
            return "there is no display."
        case "ContextException" | "NoOpenGLException" | "NoSuchConfigException":
            return "it needs OpenGL 3.3, which this graphics driver lacks."
        case "ImportError" | "OSError":
            return f"a system library is missing ({error}). Install OpenGL and fontconfig."
        case other:
            return f"{other}: {error}"


@contextmanager
def _quiet() -> Iterator[None]:
    """Without a sound device, ALSA and OpenAL complain straight to standard error."""
    saved = os.dup(2)
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def _tolerate_fractional_dpi() -> None:
    """pyglet reads Xft.dpi as an integer, and some desktops write 96.0."""
    from pyglet.display.xlib import XlibScreen

    read = XlibScreen.get_dpi

    def get_dpi(screen: XlibScreen) -> int:
        try:
            return read(screen)
        except ValueError:
            return DEFAULT_DPI

    XlibScreen.get_dpi = get_dpi  # type: ignore[assignment, method-assign]
