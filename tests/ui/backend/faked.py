"""Runs pyglet's own macOS and Windows code on Linux, with the system's libraries faked.

This shows what pyglet does with each message. It cannot show that the system sends that message.
"""

import ctypes
import importlib
import re
import sys
import weakref
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

import arcade
import pyglet
import pytest

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="fakes the other platforms")
PLATFORM_MODULES = re.compile(r"pyglet\..*(win32|xaudio2|cocoa|darwin)|.*backend\.(macos|windows)")


@contextmanager
def forgetting_imports():
    try:
        yield
    finally:
        for name in filter(PLATFORM_MODULES.match, list(sys.modules)):
            parent, _, child = name.rpartition(".")
            vars(sys.modules.get(parent, SimpleNamespace())).pop(child, None)
            del sys.modules[name]


def import_for_windows(*names):
    """Import modules as if on Windows 10, where every DLL is a mock."""
    fakes = {
        "WinDLL": lambda *_name, **_options: MagicMock(),
        "windll": MagicMock(),
        "cdll": MagicMock(),
        "WINFUNCTYPE": function_type,
        "WinError": OSError,
        "HRESULT": ctypes.c_long,
    }
    with ExitStack() as stack:
        stack.enter_context(patch.multiple(ctypes, create=True, **fakes))
        stack.enter_context(patch.multiple(sys, create=True, getwindowsversion=windows_10))
        stack.enter_context(patch.object(sys, "platform", "win32"))
        stack.enter_context(patch.object(pyglet, "compat_platform", "win32"))
        stack.enter_context(patch("atexit.register"))
        return [importlib.import_module(name) for name in names]


def function_type(result, *arguments):
    """Make a real callback type, whose COM methods, which only Windows has, are mocks."""

    class Function(ctypes.CFUNCTYPE(result, *arguments)):
        _restype_, _argtypes_, _flags_ = result, arguments, ctypes._FUNCFLAG_CDECL

        def __new__(cls, *target):
            return MagicMock() if len(target) == 2 else super().__new__(cls, *target)

    return Function


def windows_10():
    return 10, 0, 19045


class ObjCSubclass:
    """Keeps the methods of an Objective-C class as plain functions."""

    def __init__(self, _base, _name):
        self.methods = {}

    def method(self, _encoding):
        return lambda function: self.methods.setdefault(function.__name__, function)


def import_for_macos(*names):
    """Import modules as if on macOS, where every Cocoa object is a mock."""
    cocoa = MagicMock(__path__=[str(Path(pyglet.__file__).parent / "libs" / "darwin")])
    cocoa.cocoapy, cocoa.ObjCSubclass = cocoa, ObjCSubclass
    cocoa.ObjCClass = lambda _name: MagicMock()
    cocoa.AutoReleasePool, cocoa.cfstring_to_string = ExitStack, str
    for bit, name in enumerate(("AlphaShift", "Shift", "Control", "Alternate", "Command"), 16):
        for side in "", "Left", "Right":
            setattr(cocoa, f"NS{side}{name}KeyMask", 1 << bit)
    cocoa.NSFunctionKeyMask = 1 << 23
    cocoa.__spec__ = None
    sys.modules["pyglet.libs.darwin"] = sys.modules["pyglet.libs.darwin.cocoapy"] = cocoa
    sys.modules["pyglet.display.cocoa"] = MagicMock()
    with patch.object(ctypes, "c_void_p"):
        return [importlib.import_module(name) for name in names]


def window_on(ours, pyglets, screen):
    """Open our window over one of pyglet's, with no OpenGL and a mock for a listener."""

    # Arcade's window is built on pyglet's headless one here, which must hide nothing of their base.
    base, headless = pyglet.window.BaseWindow, pyglet.window.Window
    shared = vars(headless).keys() & vars(base).keys()
    unhidden = {name: vars(base)[name] for name in shared if name.startswith("set_")}

    class Platform(pyglets, type("Unhidden", (headless,), unhidden)):
        _enable_event_queue = False

        def _create_projection(self):
            pass

        def _on_internal_resize(self, width, height):
            pass

    class Faked(ours, Platform):
        listener, ctx = MagicMock(finished=False), MagicMock()

        def close(self):
            self.closed = True
            pyglet.app.exit()

    def without_opengl(window, width, height, caption, visible, resizable, vsync, **_options):
        context = MagicMock()
        context.config.screen, window.closed = screen, False
        options = {"screen": screen, "config": context.config, "context": context, "vsync": vsync}
        Platform.__init__(window, width, height, caption, resizable, visible=visible, **options)

    screen.display.get_screens.return_value = [screen]
    with (
        patch.object(arcade.Window, "__init__", without_opengl),
        patch("brickout.ui.backend.window.Atlas"),
        patch.object(importlib.import_module("pyglet.app"), "windows", weakref.WeakSet()),
    ):
        return Faked()


def capture(window):
    """Capture the mouse, and let pass the frames in which its motion is not believed."""
    window.capture_mouse(True)
    for _ in range(5):
        window.on_update(0)
