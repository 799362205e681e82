"""Loads Arcade and opens the window, or explains why it cannot.

Importing Arcade loads system libraries and opens the audio driver, so this module does it only
when it is asked for a window. Import nothing that draws before that.
"""

import ctypes
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import pyglet

from brickout.errors import BrickoutError
from brickout.late import late_modules

if TYPE_CHECKING:
    from brickout.ui.backend import macos, window, windows, x11
else:  # each loads Arcade, and a platform's also needs libraries that the others lack
    macos, window, windows, x11 = late_modules("brickout.ui.backend", "macos window windows x11")


class GraphicsError(BrickoutError):
    """No window can be opened, for the reason in `cause`."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"Brickout cannot open a window: {cause}\n"
            "`brickout sim` and `brickout bench` work without one."
        )
        self.cause = cause


M_ARENA_MAX = -8  # an option of glibc's mallopt
# Each call to OpenGL lets go of the interpreter. If another thread is busy, the window's waits this
# long to have it back, and with Python's usual 5 ms a frame would take a second.
SWITCH_SECONDS = 0.0001


def open_window(sound: bool, visible: bool = True, offscreen: bool = False) -> "window.Window":
    """Open this platform's window. With `offscreen`, it draws without a display if none is set."""
    _share_one_heap()
    sys.setswitchinterval(SWITCH_SECONDS)
    pyglet.options.debug_gl = False
    if not sound:
        pyglet.options.audio = ("silent",)
    if offscreen and sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["ARCADE_HEADLESS"] = "1"
    try:
        with _quiet():
            return _window_class(sys.platform)(visible)
    except Exception as error:  # each library, driver and platform fails in its own way
        raise GraphicsError(cause_of(error)) from error


def open_hidden_window() -> None:
    """Make OpenGL ready for drawing into textures, with no sound and even with no display."""
    open_window(sound=False, visible=False, offscreen=True)


def cause_of(error: Exception) -> str:
    """Say what a failure to load Arcade or to open the window means to a player."""
    kind = type(error).__name__  # their classes cannot be imported where the libraries are missing
    if kind == "NoSuchDisplayException":
        return "there is no display."
    if kind in ("ContextException", "NoOpenGLException", "NoSuchConfigException"):
        return "it needs OpenGL 3.3, which this graphics driver lacks."
    if library := re.match(r'Library "(.+)" not found', str(error)):
        name = "OpenGL" if library[1] in ("GL", "EGL") else library[1]
        return f"a system library is missing ({error}). Install {name}."
    if isinstance(error, ImportError):
        return f"a Python package is missing or damaged ({error}). Install Brickout again."
    return f"{kind}: {error}"


def _window_class(platform: str) -> "type[window.Window]":
    plain = window.Window  # first, since importing Arcade is what decides on a headless window
    if pyglet.options.headless:
        return plain
    if platform == "darwin":
        return macos.MacWindow
    return windows.WindowsWindow if platform == "win32" else x11.X11Window


@contextmanager
def _quiet() -> Iterator[None]:
    """Shut standard error, to which ALSA and OpenAL complain where there is no sound device."""
    saved = os.dup(2)
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def _share_one_heap() -> None:
    """Make threads that start from now on allocate from the main heap.

    Otherwise glibc gives each a heap whose free top it never trims, and those that paint art and
    make music keep some 70 MB.
    """
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_ARENA_MAX, 1)
