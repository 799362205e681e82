"""Draws Cascade's sparks, which keep their long tails however many there are.

OpenGL draws a few. A software renderer takes 5 microseconds over each, so a flood is stamped on a
copy of the wall's picture instead, from a table of one comet's pixels at every heading.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from brickout.core.headings import HEADINGS
from brickout.core.world import Balls
from brickout.ui.drawing.bitmap import Pixels, add_light, pack
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.mosaic import Mosaic
from brickout.ui.drawing.swarm import SHADES, Form, Look, Swarm
from brickout.ui.theme import Colour

MOST_DRAWN = 200
# A comet's form, by the most sparks that have it. Each flood then lights about as many pixels.
FORMS = {
    600: Form(radius=2.2, halo=4.6, tail=32, white=0.4),
    1500: Form(radius=1.7, halo=3.0, tail=26, white=0.35),
    3000: Form(radius=1.4, halo=1.9, tail=21, white=0.3),
    10**9: Form(radius=1.1, halo=1.3, tail=17, white=0.3),
}
WAYS = 60  # headings that are told apart
FAINTEST = 0.13  # share of a comet's light, below which a pixel is left out
LEVELS = 32  # of that light

Layer = tuple[NDArray[np.intp], Pixels]  # offsets by way, and light by mode and way


class Sparks(Swarm):
    """This swarm lies over a wall."""

    def draw_over(
        self, canvas: Canvas, wall: Mosaic, sparks: Balls, look: Look, phase: float
    ) -> None:
        picture = wall.painted(canvas)
        if sparks.count <= MOST_DRAWN or picture.raster.enlarged:
            picture.draw(canvas)
            self.draw(canvas, sparks, look, phase)
            return
        raster, bitmap = picture.raster, self._bitmap_for(canvas, picture.raster)
        np.copyto(bitmap.pixels, picture.pixels)
        flight, pixels = self._flight([sparks], look, phase), bitmap.pixels.ravel()
        heads = raster.places(flight.x, flight.y)[:, None]
        ways = (flight.heading * WAYS + HEADINGS // 2) // HEADINGS % WAYS
        rows = flight.shade // SHADES * WAYS + ways
        form = next(form for most, form in FORMS.items() if sparks.count <= most)
        for offsets, lights in _layers(form, look.colours, raster.scale, raster.shape[1]):
            places = offsets.take(ways, axis=0)
            places += heads
            places.clip(0, len(pixels) - 1, out=places)  # a tail may be longer than the margin
            add_light(pixels, places.ravel(), lights.take(rows, axis=0).ravel())
        bitmap.draw(canvas)


@lru_cache(maxsize=len(FORMS))
def _layers(form: Form, colours: tuple[Colour, ...], scale: float, stride: int) -> list[Layer]:
    """List the pixels of a comet's tail, and then those of its head, which go on top."""
    reach = int(form.tail * scale) + 1
    down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1)
    x, y = across.astype(np.float32) / scale, down.astype(np.float32) / scale
    turn = np.linspace(0, 2 * np.pi, WAYS, endpoint=False, dtype=np.float32)[:, None]
    left = 1 - (y * np.cos(turn) - x * np.sin(turn)) / form.tail
    aside, away = np.abs(x * np.cos(turn) + y * np.sin(turn)), np.hypot(x, y)
    tail = 0.8 * left * np.clip(form.radius * left * 0.8 + 0.55 - aside, 0, 1) * (left < 1)
    glow = 0.5 * np.maximum(1 - (away / form.halo) ** 2, 0)
    head = np.clip((form.radius - away) * scale + 0.6, 0, 1)
    around, in_head = np.maximum(tail, glow), head > FAINTEST
    layers, tints = [], np.array(colours, np.float32)[:, None, :3]
    for light, white in (
        (around * ~in_head, 0),
        (np.minimum(head + around, 1) * in_head, form.white),
    ):
        count = int(np.median(np.count_nonzero(light > FAINTEST, axis=1)))
        lit = np.sort(np.argpartition(-light, count, axis=1)[:, :count])
        levels = (np.take_along_axis(light, lit, axis=1) * (LEVELS - 1)).astype(np.intp)
        tones = pack((tints + (255 - tints) * white) * np.linspace(0, 1, LEVELS)[:, None])
        lights = tones.take(levels, axis=1, mode="clip").reshape(-1, count)
        layers.append(((down * stride + across)[lit], lights))
    return layers
