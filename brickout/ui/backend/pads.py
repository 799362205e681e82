"""Reads each gamepad as named keys and a stick. A failing pad never stops the keyboard."""

import math
from contextlib import suppress
from typing import Any, Protocol

import pyglet
from pyglet.math import Vec2

DEAD_ZONE = 0.18
# A stick's direction counts as a key from the first tilt until it falls back under the second.
PRESS_TILT, RELEASE_TILT = 0.55, 0.4
RENAMED = {"leftshoulder": "LB", "rightshoulder": "RB"}


class PadListener(Protocol):
    """Gamepads report to this, each by its number."""

    def press(self, key: str, pad: int) -> None: ...
    def release(self, key: str, pad: int) -> None: ...
    def is_down(self, key: str, pad: int) -> bool: ...
    def plug(self, pad: int) -> None: ...

    def tilt_stick(self, x: float, y: float, pad: int) -> None:
        """Note the left stick's place, from -1 to 1 with y down and without its dead zone."""

    def unplug(self, pad: int) -> None:
        """Let go of all that is held, and stop play."""


class Pads:
    """This listens to every gamepad, also those that are plugged in later."""

    def __init__(self, listener: PadListener) -> None:
        self._listener = listener
        self._pads: list[Any] = []  # by number
        self._unplugged: list[int] = []  # the latest first
        with suppress(Exception):  # each platform has errors of its own
            self._manager = pyglet.input.ControllerManager()
            self._manager.push_handlers(on_connect=self.connect, on_disconnect=self.disconnect)
            for controller in self._manager.get_controllers():
                self.connect(controller)

    def connect(self, controller: Any) -> None:
        with suppress(Exception):
            controller.open()
            controller.remove_handlers(self)  # a pad that comes back may be the same object
            self._listener.plug(self._enrol(controller))
            controller.push_handlers(self)

    def disconnect(self, controller: Any) -> None:
        if controller in self._pads:
            controller.remove_handlers(self)
            self._unplugged.insert(0, self._pads.index(controller))
            self._listener.unplug(self._unplugged[0])

    def on_button_press(self, controller: Any, button: str) -> None:
        self._listener.press(_key_of(button), self._pads.index(controller))

    def on_button_release(self, controller: Any, button: str) -> None:
        self._listener.release(_key_of(button), self._pads.index(controller))

    def on_dpad_motion(self, controller: Any, vector: Vec2) -> None:
        self._tilt("PAD", vector, self._pads.index(controller))

    def on_stick_motion(self, controller: Any, stick: str, vector: Vec2) -> None:
        if stick == "leftstick":
            pad = self._pads.index(controller)
            self._listener.tilt_stick(_past_dead_zone(vector.x), _past_dead_zone(-vector.y), pad)
            self._tilt("STICK", vector, pad)

    def _enrol(self, controller: Any) -> int:
        """Give a pad its number. One that comes back, or stands in for another, gets the old one.

        Most systems make a new object for a pad that comes back, so it is known by its model.
        """
        pads = self._pads
        if controller not in pads:
            alike = [pad for pad in self._unplugged if pads[pad].guid == controller.guid]
            pad = [*alike, *self._unplugged, len(pads)][0]
            pads[pad : pad + 1] = [controller]
        self._unplugged = [pad for pad in self._unplugged if pads[pad] is not controller]
        return pads.index(controller)

    def _tilt(self, device: str, vector: Vec2, pad: int) -> None:
        tilts = {"LEFT": -vector.x, "RIGHT": vector.x, "UP": vector.y, "DOWN": -vector.y}
        for way, tilt in tilts.items():
            key = f"{device}_{way}"
            if tilt < RELEASE_TILT:
                self._listener.release(key, pad)
            elif tilt > PRESS_TILT and not self._listener.is_down(key, pad):
                self._listener.press(key, pad)


def _key_of(button: str) -> str:
    return f"PAD_{RENAMED.get(button, button.upper())}"


def _past_dead_zone(tilt: float) -> float:
    return math.copysign(max(abs(tilt) - DEAD_ZONE, 0) / (1 - DEAD_ZONE), tilt)
