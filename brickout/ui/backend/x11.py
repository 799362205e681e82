"""Mends pyglet's window on X11: keys, the pointer, full screen, drops, pasting and a lost display.

Drops follow XDND version 5, transfers the ICCCM, and full screen the window manager's EWMH.
"""

import ctypes
import locale
import math
import os
import re
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote_to_bytes

from pyglet.display.xlib import XlibScreen
from pyglet.libs.x11 import xlib
from pyglet.window import xlib as pyglet_x11

from brickout.ui.backend.window import SMALLEST, Window
from brickout.ui.rect import Rect

USUAL_DPI = 96
PASTE_PATIENCE = 1  # seconds for which the clipboard's owner may hold up the window
LONGEST_TRANSFER = 1 << 16  # bytes kept of a paste or a drop; a name or one path is all we use
EDGE = 0.2  # the share of the window, at each side, from which a captured pointer is fetched back
XDND_VERSION = 5

# X11 key codes, row by row, and what a US keyboard has there.
US_PLACES = {
    first + index: ord(character)
    for first, row in ((10, "1234567890"), (24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm"))
    for index, character in enumerate(row)
}
OTHER_SCRIPTS = range(0x100, 0xFE00)  # key symbols between Latin-1 and the function keys
KEYPAD = range(0xFF80, 0xFFBE)


@dataclass
class Transfer:
    """Another program is sending us the clipboard or what was dropped."""

    done: Callable[[bytes], object]
    data: bytes = b""
    in_pieces: bool = False


class X11Window(Window):
    """This window replaces those of pyglet's X11 handlers that crash, hang or lose input."""

    # pyglet's, which mypy does not see behind Arcade's choice of a base class.
    _x_display: Any
    _x_ic: Any
    _window: int
    _event_handlers: dict[int, Callable[[Any], None]]
    _view_event_handlers: dict[int, Callable[[Any], None]]
    _event_motionnotify_view: Callable[[Any], None]
    _get_root: Callable[[], int]
    pressed_keys: set[int]

    def __init__(self, visible: bool = True) -> None:
        self._symbols: dict[int, int] = {}  # of the keys that are down, by key code
        self._pointer: tuple[int, int] | None = None  # where the device last put it
        self._warp: tuple[int, tuple[int, int]] | None = None  # the request's number and target
        self._transfers: dict[int, Transfer] = {}  # by selection
        self._offered_files_by = 0  # the window that is dragging files over this one
        self._full_screen = False
        self._windowed: tuple[int, ...] = ()  # kept only where no window manager keeps it
        XlibScreen.get_dpi = _read_dpi  # type: ignore[assignment, method-assign]
        pyglet_x11._have_utf8 = True  # or it would open no input method
        with _utf8_locale():
            super().__init__(visible)
        self._view_event_handlers[xlib.MotionNotify] = self._follow_pointer
        self._event_handlers[xlib.SelectionNotify] = self._begin_transfer
        self._event_handlers[xlib.PropertyNotify] = self._continue_transfer
        self._on_lost_display = xlib.XIOErrorHandler(self._quit_without_display)  # kept alive here
        xlib.XSetIOErrorHandler(self._on_lost_display)

    def _quit_without_display(self, _display: Any) -> int:
        """Store everything, since Xlib ends the process as soon as this returns."""
        try:
            self.listener.quit()
        finally:
            os._exit(0)

    # Size and place.

    def _work_area(self) -> tuple[Rect, float]:
        self._x_display, screen = self.display._display, self.screen
        area = Rect(screen.x, screen.y, screen.width, screen.height)
        free = self._numbers(xlib.XDefaultRootWindow(self._x_display), "_NET_WORKAREA")[:4]
        if len(free) == 4 and (both := area.overlap(Rect(*free))).width and both.height:
            area = both
        return area, screen.get_scale()

    def _set_wm_normal_hints(self) -> None:
        """Ask also for the window's place, which is otherwise the window manager's to choose."""
        hints = xlib.XSizeHints(flags=xlib.PMinSize | xlib.PPosition | xlib.PWinGravity)
        hints.min_width, hints.min_height = SMALLEST
        hints.win_gravity = xlib.StaticGravity
        xlib.XSetWMNormalHints(self._x_display, self._window, hints)

    @property
    def fullscreen(self) -> bool:
        return self._full_screen

    def set_fullscreen(self, fullscreen: bool = True, *_mode: Any, **_options: Any) -> None:
        """Have the window manager enlarge this very window, so that it can put all back.

        pyglet would make a new window, forget the old one's size and hints, and grab the pointer.
        """
        if fullscreen == self._full_screen:
            return
        self._full_screen, root = fullscreen, self._get_root()
        state = self._atom("_NET_WM_STATE_FULLSCREEN")
        if state in self._numbers(root, "_NET_SUPPORTED"):
            self._send(root, "_NET_WM_STATE", fullscreen, state, 0, 1)
            return
        place, screen = self._windowed, self.screen
        if fullscreen:
            self._windowed = (*self.get_location(), *self.get_framebuffer_size())
            place = screen.x, screen.y, screen.width, screen.height
        xlib.XMoveResizeWindow(self._x_display, self._window, *place)

    # The keyboard.

    def _interrupt(self) -> None:
        self._symbols.clear()
        self.pressed_keys = set()  # or pyglet takes the next press of each for a repeat
        super()._interrupt()

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
        """Return what a key event types, and a symbol that is the same at its press and release."""
        pressed, code = event.type == xlib.KeyPress, event.xkey.keycode
        symbol = self._symbols.pop(code, 0) or self._symbol_of(event.xkey)
        if pressed:
            self._symbols[code] = symbol
        # The input method listens on the outer window, wherever the pointer is.
        if xlib.XFilterEvent(event, self._window) or not pressed:
            return None, symbol
        text = ctypes.create_string_buffer(1024)
        count = xlib.Xutf8LookupString(self._x_ic, event.xkey, text, len(text), None, None)
        return text.raw[:count].decode(errors="ignore"), symbol

    def _symbol_of(self, key: Any) -> int:
        """Ignore Shift. The digit row, and the letters of other scripts, go by their place."""
        if not key.keycode:  # the outcome of a dead key or a Compose sequence
            return 0
        symbol: int = xlib.XKeycodeToKeysym(self._x_display, key.keycode, 0)
        if symbol in KEYPAD:  # which depends on Num Lock
            meant = xlib.KeySym()
            xlib.XLookupString(key, None, 0, ctypes.byref(meant), None)
            return meant.value
        place = US_PLACES.get(key.keycode)
        return place if place and (chr(place).isdigit() or symbol in OTHER_SCRIPTS) else symbol

    # The pointer.

    def set_mouse_position(self, x: int, y: int) -> None:
        self._warp = xlib.XNextRequest(self._x_display), (x, self._height - y)
        xlib.XWarpPointer(self._x_display, 0, self._window, 0, 0, 0, 0, *self._warp[1])

    def _follow_pointer(self, event: Any) -> None:
        """Measure a captured pointer's moves from where it last was, not from the middle.

        After it is fetched back a mouse goes on from the middle, but a pen, VNC or a virtual
        machine goes on from where it was. Whichever is nearer is taken to be the start.
        """
        place = event.xmotion.x, event.xmotion.y
        starts = [self._pointer] if self._pointer else []
        if self._warp and event.xmotion.serial >= self._warp[0]:
            if place == self._warp[1]:
                return
            starts.append(self._warp[1])
            self._warp = None
        self._pointer = place
        if not self._captured:
            self._event_motionnotify_view(event)
            return
        x, y = min(starts or [place], key=lambda start: math.dist(start, place))
        self.on_mouse_motion(0, 0, (place[0] - x) / self.scale, (y - place[1]) / self.scale)
        width, height = self.get_framebuffer_size()
        middle = Rect(0, 0, width, height).inset(width * EDGE, height * EDGE)
        if not self._warp and not middle.contains(*place):
            self.set_mouse_position(width // 2, height // 2)

    # Drops.

    def _event_drag_enter(self, event: Any) -> None:
        source, flags, *types = event.xclient.data.l
        if flags & 1:  # there are more than three
            types = self._numbers(source, "XdndTypeList")
        takes = self._atom("text/uri-list") in types and flags >> 24 <= XDND_VERSION
        self._offered_files_by = source if takes else 0

    def _event_drag_position(self, event: Any) -> None:
        source = event.xclient.data.l[0]
        takes = source == self._offered_files_by
        action = self._atom("XdndActionCopy") if takes else 0
        self._send(source, "XdndStatus", self._window, takes, 0, 0, action)

    def _event_drag_drop(self, event: Any) -> None:
        source, _flags, when = event.xclient.data.l[:3]

        def finish(uris: bytes) -> None:
            paths = local_paths(uris)
            action = self._atom("XdndActionCopy") if paths else 0
            self._send(source, "XdndFinished", self._window, bool(paths), action)
            self.dispatch_event("on_file_drop", 0, 0, paths)

        if source == self._offered_files_by:
            self._ask_for("XdndSelection", "text/uri-list", finish, when)
        else:
            finish(b"")
        self._offered_files_by = 0

    # Transfers from other programs.

    def get_clipboard_text(self) -> str:
        """Return the clipboard's text, or nothing if its owner does not answer in time."""
        answers: list[bytes] = []
        self._ask_for("CLIPBOARD", "UTF8_STRING", answers.append, xlib.CurrentTime)
        event, deadline = xlib.XEvent(), time.monotonic() + PASTE_PATIENCE
        while not answers and time.monotonic() < deadline:
            # The owner may be this window, which then has to answer its own request.
            for kind in xlib.SelectionRequest, xlib.SelectionNotify, xlib.PropertyNotify:
                if xlib.XCheckTypedWindowEvent(self._x_display, self._window, kind, event):
                    self._event_handlers[kind](event)
            time.sleep(0.001)
        return b"".join(answers).decode(errors="ignore")

    def _ask_for(self, name: str, form: str, done: Callable[[bytes], object], when: int) -> None:
        """Ask a selection's owner to put it in the property of the same name, and do not wait."""
        selection = self._atom(name)
        self._transfers[selection] = Transfer(done)
        xlib.XConvertSelection(
            self._x_display, selection, self._atom(form), selection, self._window, when
        )
        xlib.XFlush(self._x_display)

    def _begin_transfer(self, event: Any) -> None:
        selection = event.xselection.selection
        if transfer := self._transfers.get(selection):
            kind, data = self._read(self._window, selection, delete=True)
            transfer.in_pieces = kind == self._atom("INCR")
            if not transfer.in_pieces:
                self._transfers.pop(selection).done(data[:LONGEST_TRANSFER])

    def _continue_transfer(self, event: Any) -> None:
        selection = event.xproperty.atom
        transfer = self._transfers.get(selection)
        if transfer and transfer.in_pieces and event.xproperty.state == xlib.PropertyNewValue:
            kind, piece = self._read(self._window, selection, delete=True)
            transfer.data = (transfer.data + piece)[:LONGEST_TRANSFER]
            if kind and not piece:
                self._transfers.pop(selection).done(transfer.data)

    # Xlib.

    def _atom(self, name: str) -> int:
        return int(xlib.XInternAtom(self._x_display, name.encode(), False))

    def _read(self, window: int, atom: int, delete: bool = False) -> tuple[int, bytes]:
        """Return a property's type and bytes, or 0 and none if it or its window is gone."""
        kind, bits, count, rest = xlib.Atom(), ctypes.c_int(), ctypes.c_ulong(), ctypes.c_ulong()
        data = ctypes.POINTER(ctypes.c_ubyte)()
        answers = kind, bits, count, rest, data
        xlib.XGetWindowProperty(self._x_display, window, atom, 0, 1 << 28, delete, 0, *answers)
        if not data:
            return kind.value, b""
        size = ctypes.sizeof(ctypes.c_long) if bits.value == 32 else bits.value // 8
        content = ctypes.string_at(data, count.value * size)
        xlib.XFree(data)
        return kind.value, content

    def _numbers(self, window: int, name: str) -> list[int]:
        data = self._read(window, self._atom(name))[1]
        whole = len(data) - len(data) % ctypes.sizeof(ctypes.c_long)
        return list(memoryview(data[:whole]).cast("l"))

    def _send(self, target: int, name: str, *values: int) -> None:
        """Send a client message. One to the root window asks the window manager about this one."""
        to_manager = target == self._get_root()
        event = xlib.XEvent(type=xlib.ClientMessage)
        event.xclient.window = self._window if to_manager else target
        event.xclient.message_type, event.xclient.format = self._atom(name), 32
        event.xclient.data.l[: len(values)] = values
        mask = xlib.SubstructureRedirectMask | xlib.SubstructureNotifyMask if to_manager else 0
        xlib.XSendEvent(self._x_display, target, False, mask, event)
        xlib.XFlush(self._x_display)


def local_paths(uri_list: bytes) -> list[str]:
    """Return the files on this machine that a text/uri-list names, whatever their encoding."""
    here = {b"", b"localhost", os.fsencode(socket.gethostname()).lower().split(b".")[0]}
    found = re.findall(rb"(?im)^file:(?://([^/\r\n]*))?(/[^\r\n\0]*)", uri_list)
    paths = (unquote_to_bytes(path) for host, path in found if host.lower().split(b".")[0] in here)
    return [os.fsdecode(path) for path in paths if b"\0" not in path]


@contextmanager
def _utf8_locale() -> Iterator[None]:
    """Have Xlib open its input method in a UTF-8 locale, whose dead keys reach every letter."""
    own = locale.setlocale(locale.LC_CTYPE)
    preferred = [own] if locale.nl_langinfo(locale.CODESET) == "UTF-8" else []
    for name in (*preferred, "en_US.UTF-8", "C.UTF-8", "C"):
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, name)
            if xlib.XSupportsLocale():
                break
    try:
        yield
    finally:
        locale.setlocale(locale.LC_CTYPE, own)


def _read_dpi(screen: Any) -> int:
    """Read Xft.dpi, which some desktops write as 96.0 where pyglet expects an integer."""
    resources = xlib.XResourceManagerString(screen.display._display) or b""
    found = re.search(rb"(?m)^Xft\.dpi:\s*([1-9]\d*)", resources)
    return int(found[1]) if found else USUAL_DPI
