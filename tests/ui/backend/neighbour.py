"""Another X11 program on the test's display: it drags, owns the clipboard and reads properties."""

import ctypes
import time

import pytest

xlib = pytest.importorskip("pyglet.libs.x11.xlib", exc_type=ImportError)

ATOM_TYPE = 4
PATIENCE = 30  # seconds; only a failing test waits this long
IGNORE_ERRORS = xlib.XErrorHandler(lambda _display, _error: 0)  # Xlib's own ends the process


class Neighbour:
    def __init__(self, display):
        xlib.XSetErrorHandler(IGNORE_ERRORS)
        self.display = xlib.XOpenDisplay(display.encode())
        self.root = xlib.XDefaultRootWindow(self.display)
        self.window = xlib.XCreateSimpleWindow(self.display, self.root, 0, 0, 1, 1, 0, 0, 0)

    def close(self):
        xlib.XCloseDisplay(self.display)

    def atom(self, name):
        return xlib.XInternAtom(self.display, name.encode(), False)

    def own(self, selection):
        xlib.XSetSelectionOwner(self.display, self.atom(selection), self.window, 0)
        xlib.XSync(self.display, False)

    def await_request(self):
        return self._await(xlib.SelectionRequest).xselectionrequest

    def answer(self, content, piece=None):
        """Give the next asker this content, in pieces of a size if one is given. None refuses."""
        asked = self.await_request()
        where = asked.requestor, asked.property
        if piece:
            xlib.XSelectInput(self.display, asked.requestor, xlib.PropertyChangeMask)
            self._write(*where, self.atom("INCR"), [len(content)])
        elif content is not None:
            self._write(*where, asked.target, content)
        event = xlib.XEvent(type=xlib.SelectionNotify)
        reply = event.xselection
        reply.requestor, reply.selection = asked.requestor, asked.selection
        reply.target, reply.property = asked.target, 0 if content is None else asked.property
        self._post(asked.requestor, event)
        for start in range(0, len(content) + piece, piece) if piece else ():
            while self._await(xlib.PropertyNotify).xproperty.state != xlib.PropertyDelete:
                pass
            self._write(*where, asked.target, content[start : start + piece])

    def drop(self, target, types, content, piece=None):
        """Drag and let go. Return whether the target was willing, and whether it took the drop."""
        atoms = [self.atom(name) for name in types]
        self.own("XdndSelection")
        self._write(self.window, self.atom("XdndTypeList"), ATOM_TYPE, atoms)
        self._tell(target, "XdndEnter", 5 << 24 | (len(atoms) > 3), *atoms[:3])
        self._tell(target, "XdndPosition", 0, 0, 0, self.atom("XdndActionCopy"))
        willing = self._hear(target, "XdndStatus")
        self._tell(target, "XdndDrop")
        if willing:
            self.answer(content, piece)
        return willing, self._hear(target, "XdndFinished")

    def numbers(self, window, name):
        """Return a property that holds 32-bit numbers."""
        kind, bits, count, rest = xlib.Atom(), ctypes.c_int(), ctypes.c_ulong(), ctypes.c_ulong()
        data = ctypes.POINTER(ctypes.c_ubyte)()
        asked = window, self.atom(name), 0, 1 << 20, False, 0
        xlib.XGetWindowProperty(self.display, *asked, kind, bits, count, rest, data)
        numbers = ctypes.cast(data, ctypes.POINTER(ctypes.c_ulong))[: count.value]
        return [number & 0xFFFF_FFFF for number in numbers]

    def take_focus(self):
        xlib.XMapRaised(self.display, self.window)
        xlib.XFlush(self.display)

    def can_grab_pointer(self):
        refused = xlib.XGrabPointer(self.display, self.root, False, 0, 1, 1, 0, 0, 0)
        xlib.XUngrabPointer(self.display, 0)
        xlib.XSync(self.display, False)
        return not refused

    def _write(self, window, name, kind, items):
        bits, item = (8, ctypes.c_ubyte) if isinstance(items, bytes) else (32, ctypes.c_ulong)
        data = ctypes.cast((item * len(items))(*items), ctypes.POINTER(ctypes.c_ubyte))
        xlib.XChangeProperty(self.display, window, name, kind, bits, 0, data, len(items))
        xlib.XFlush(self.display)

    def _tell(self, target, name, *values):
        event = xlib.XEvent(type=xlib.ClientMessage)
        message = event.xclient
        message.window, message.message_type, message.format = target, self.atom(name), 32
        message.data.l[: len(values) + 1] = self.window, *values
        self._post(target, event)

    def _hear(self, sender, name):
        message = self._await(xlib.ClientMessage).xclient
        assert (message.message_type, message.data.l[0]) == (self.atom(name), sender)
        return bool(message.data.l[1] & 1)

    def _post(self, target, event):
        xlib.XSendEvent(self.display, target, False, 0, event)
        xlib.XFlush(self.display)

    def _await(self, kind):
        event, deadline = xlib.XEvent(), time.monotonic() + PATIENCE
        while not xlib.XCheckTypedEvent(self.display, kind, event):
            assert time.monotonic() < deadline, f"no event of type {kind} came"
            time.sleep(0.002)
        return event
