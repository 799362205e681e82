"""Draws glows and flares that light up what is under them for a moment."""

from collections import deque
from math import isqrt
from typing import NamedTuple

from brickout.ui.art.lights import RADIUS, flare_texture, glow_texture
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.theme import Colour

MOST_LIGHTS = 24
MOST_AREA = 56_000  # square pixels in a frame, since a software renderer pays for each


class Light(NamedTuple):
    """A light comes up at `start` and fades over `seconds`."""

    x: float
    y: float
    radius: float
    colour: Colour
    start: float
    seconds: float = 0.3
    rays: bool = False


class Lights:
    """This draws the latest lights, as many as a frame can afford."""

    def __init__(self) -> None:
        self._lights: deque[Light] = deque(maxlen=MOST_LIGHTS)
        self._stamps = Stamps([glow_texture(), flare_texture()])

    def add(self, light: Light) -> None:
        """Add a light, made smaller if it would be more than a frame can afford."""
        self._lights.appendleft(light._replace(radius=min(light.radius, isqrt(MOST_AREA) // 2)))

    def clear(self) -> None:
        self._lights.clear()

    def draw(self, canvas: Canvas, time: float) -> None:
        room = float(MOST_AREA)
        for x, y, radius, colour, start, seconds, rays in self._lights:
            left, area = 1 - (time - start) / seconds, 4 * radius**2
            if 0 < left <= 1 and area <= room:
                room -= area
                texture = flare_texture() if rays else glow_texture()
                size = radius / RADIUS * (1 - 0.5 * left**4)
                self._stamps.put(texture, x, y, (x + y) * rays, size, colour.faded(left))
        self._stamps.draw(canvas, as_light=True)
