"""Gamepads, as named keys and one analogue stick. A failing pad never stops the keyboard."""

import math
from contextlib import suppress
from typing import Any

import pyglet
from pyglet.math import Vec2

from brickout.ui.app import App

DEAD_ZONE = 0.18
# A stick is a key from the first tilt until it falls back under the second.
PRESS_TILT, RELEASE_TILT = 0.55, 0.4
RENAMED = {"leftshoulder": "LB", "rightshoulder": "RB"}


class Pads:
    def __init__(self, app: App) -> None:
        self._app = app
        with suppress(Exception):  # as for opening: each platform has errors of its own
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
        self._app.interrupt()

    def on_button_press(self, controller: Any, button: str) -> None:
        self._app.press(f"PAD_{RENAMED.get(button, button.upper())}")

    def on_button_release(self, controller: Any, button: str) -> None:
        self._app.release(f"PAD_{RENAMED.get(button, button.upper())}")

    def on_dpad_motion(self, controller: Any, vector: Vec2) -> None:
        self._tilt("PAD", vector)

    def on_stick_motion(self, controller: Any, stick: str, vector: Vec2) -> None:
        if stick == "leftstick":
            self._app.input.stick = (_live(vector.x), _live(-vector.y))
            self._tilt("STICK", vector)

    def _tilt(self, device: str, vector: Vec2) -> None:
        tilts = {"LEFT": -vector.x, "RIGHT": vector.x, "UP": vector.y, "DOWN": -vector.y}
        for way, tilt in tilts.items():
            key = f"{device}_{way}"
            if tilt < RELEASE_TILT:
                self._app.release(key)
            elif tilt > PRESS_TILT and key not in self._app.input.down:
                self._app.press(key)


def _live(tilt: float) -> float:
    return math.copysign(max(abs(tilt) - DEAD_ZONE, 0) / (1 - DEAD_ZONE), tilt)
