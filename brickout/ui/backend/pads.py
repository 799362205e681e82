"""Gamepads, as named keys and one analogue stick. A failing pad never stops the keyboard."""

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
    """Gamepads report to this."""

    def press(self, key: str) -> None: ...
    def release(self, key: str) -> None: ...
    def is_down(self, key: str) -> bool: ...

    def tilt_stick(self, x: float, y: float) -> None:
        """Note the left stick's place, from -1 to 1 with y down and without its dead zone."""

    def interrupt(self) -> None:
        """Let go of all that is held, since a pad was unplugged."""


class Pads:
    """This listens to every gamepad, also those that are plugged in later."""

    def __init__(self, listener: PadListener) -> None:
        self._listener = listener
        with suppress(Exception):  # each platform has errors of its own
            self._manager = pyglet.input.ControllerManager()
            self._manager.push_handlers(on_connect=self.connect, on_disconnect=self.disconnect)
            for controller in self._manager.get_controllers():
                self.connect(controller)

    def connect(self, controller: Any) -> None:
        with suppress(Exception):
            controller.open()
            controller.remove_handlers(self)  # a pad that comes back may be the same object
            controller.push_handlers(self)

    def disconnect(self, controller: Any) -> None:
        self._listener.interrupt()

    def on_button_press(self, controller: Any, button: str) -> None:
        self._listener.press(f"PAD_{RENAMED.get(button, button.upper())}")

    def on_button_release(self, controller: Any, button: str) -> None:
        self._listener.release(f"PAD_{RENAMED.get(button, button.upper())}")

    def on_dpad_motion(self, controller: Any, vector: Vec2) -> None:
        self._tilt("PAD", vector)

    def on_stick_motion(self, controller: Any, stick: str, vector: Vec2) -> None:
        if stick == "leftstick":
            self._listener.tilt_stick(_past_dead_zone(vector.x), _past_dead_zone(-vector.y))
            self._tilt("STICK", vector)

    def _tilt(self, device: str, vector: Vec2) -> None:
        tilts = {"LEFT": -vector.x, "RIGHT": vector.x, "UP": vector.y, "DOWN": -vector.y}
        for way, tilt in tilts.items():
            key = f"{device}_{way}"
            if tilt < RELEASE_TILT:
                self._listener.release(key)
            elif tilt > PRESS_TILT and not self._listener.is_down(key):
                self._listener.press(key)


def _past_dead_zone(tilt: float) -> float:
    return math.copysign(max(abs(tilt) - DEAD_ZONE, 0) / (1 - DEAD_ZONE), tilt)
