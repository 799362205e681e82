"""Mends pyglet on Windows: the captured pointer, text, full screen, logging off and sound."""

import ctypes
import time
from collections.abc import Callable
from contextlib import suppress
from ctypes import wintypes
from typing import Any

import pyglet
from pyglet.libs.win32 import _kernel32, _user32, constants, types

from brickout.ui.backend.window import Window
from brickout.ui.rect import Rect

ABSOLUTE, ON_ALL_SCREENS = 1, 2  # flags of a raw mouse event
ABSOLUTE_RANGE = 65_535  # what an absolute pointer reports at the far edge
CONSOLE_CLOSED = 2
CLOSING_TIME = 4.5  # seconds; Windows ends a process five after its console is closed
PLACEMENT_FIELDS = 11  # a WINDOWPLACEMENT is this many 32-bit numbers, the first its size
SOUND_CHECK = 0.5  # seconds


class WindowsWindow(Window):
    """This window replaces those of pyglet's Win32 handlers that garble or lose input."""

    # pyglet's, which mypy does not see behind Arcade's choice of a base class.
    _hwnd: int
    _event_handlers: dict[int, Callable[[int, int, int], int]]
    _event_raw_input: Callable[[int, int, int], int]

    def __init__(self, visible: bool = True) -> None:
        self._pointer: tuple[float, float] | None = None  # where an absolute pointer last was
        self._first_half = ""  # of a character that comes as two UTF-16 units
        self._placement = (ctypes.c_uint32 * PLACEMENT_FIELDS)(4 * PLACEMENT_FIELDS)
        super().__init__(visible)
        self._event_handlers[constants.WM_INPUT] = self._follow_pointer
        self._event_handlers[constants.WM_ENDSESSION] = self._end_session
        callback = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)  # type: ignore[attr-defined]
        self._on_console_event = callback(self._end_with_console)  # kept alive here
        _kernel32.SetConsoleCtrlHandler(self._on_console_event, True)
        sound = pyglet.media.get_audio_driver()  # type: ignore[no-untyped-call]
        outlive_sound_devices(getattr(sound, "_xa2_driver", None))

    def set_vsync(self, vsync: bool) -> None:
        """Wait for the display in a window too, where pyglet would not."""
        super().set_vsync(vsync)
        self.context.set_vsync(vsync)

    def set_fullscreen(self, fullscreen: bool = True, *_mode: Any, **_options: Any) -> None:
        """Come back to the same size, place and maximised state, which pyglet forgets."""
        if fullscreen == self.fullscreen:
            return
        handle = wintypes.HWND(self._hwnd)
        if fullscreen:
            _user32.GetWindowPlacement(handle, self._placement)
        super().set_fullscreen(fullscreen)
        if not fullscreen:
            _user32.SetWindowPlacement(handle, self._placement)

    def set_exclusive_mouse(self, exclusive: bool = True) -> None:
        self._pointer = None
        super().set_exclusive_mouse(exclusive)

    def on_text(self, text: str) -> None:
        """Join the two halves in which an emoji or a rare Chinese character arrives."""
        text, self._first_half = self._first_half + text, ""
        if "\ud800" <= text[-1] < "\udc00":
            self._first_half = text[-1]
        else:
            super().on_text(text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore"))

    def _follow_pointer(self, message: int, word: int, handle: int) -> int:
        """Report a captured pointer's moves in the window's units, whatever buttons are held."""
        raw = types.RAWINPUT()
        _user32.GetRawInputData(
            ctypes.cast(handle, types.HRAWINPUT),
            constants.RID_INPUT,
            ctypes.byref(raw),
            ctypes.byref(wintypes.UINT(ctypes.sizeof(raw))),
            ctypes.sizeof(types.RAWINPUTHEADER),
        )
        if raw.header.dwType != constants.RIM_TYPEMOUSE:
            return self._event_raw_input(message, word, handle)
        flags, x, y = raw.data.mouse.usFlags, raw.data.mouse.lLastX, raw.data.mouse.lLastY
        if flags & ABSOLUTE:  # a pen, Remote Desktop or a virtual machine
            sides = constants.SM_CXSCREEN, constants.SM_CYSCREEN
            if flags & ON_ALL_SCREENS:
                sides = constants.SM_CXVIRTUALSCREEN, constants.SM_CYVIRTUALSCREEN
            width, height = map(_user32.GetSystemMetrics, sides)
            place = x * width / ABSOLUTE_RANGE, y * height / ABSOLUTE_RANGE
            last, self._pointer = self._pointer or place, place
            x, y = place[0] - last[0], place[1] - last[1]
        if self._captured and (x or y):
            self.on_mouse_motion(0, 0, x / self.scale, -y / self.scale)
        return 0

    def _end_session(self, _message: int, ending: int, _reason: int) -> int:
        """Store everything at log-off or shutdown: the process ends as soon as this returns."""
        if ending:
            self.listener.quit()
        return 0

    def _end_with_console(self, event: int) -> bool:
        """Hold off the end of the process while it quits. This runs in a thread of its own."""
        if event == CONSOLE_CLOSED:
            self.end_soon()
            time.sleep(CLOSING_TIME)
        return event == CONSOLE_CLOSED

    def _work_area(self) -> tuple[Rect, float]:
        free = wintypes.RECT()  # the main screen less the taskbar
        _user32.SystemParametersInfoW(constants.SPI_GETWORKAREA, 0, ctypes.byref(free), 0)
        area = Rect(free.left, free.top, free.right - free.left, free.bottom - free.top)
        return area, self.screen.get_scale()


def outlive_sound_devices(xaudio: Any) -> None:
    """Let pyglet's XAudio2 driver, if it is in use, start again when a headset comes back.

    It then wakes the players that it had, through weak references, and fails on any that is gone.
    """

    def check(seconds: float) -> None:
        xaudio._players[:] = filter(_is_alive, xaudio._players)
        with suppress(Exception):  # the device may not be ready: the next check tries again
            xaudio._check_state(seconds)

    if xaudio:
        pyglet.clock.unschedule(xaudio._check_state)
        pyglet.clock.schedule_interval(check, SOUND_CHECK)


def _is_alive(proxy: Any) -> bool:
    try:
        return bool(proxy)
    except ReferenceError:
        return False
