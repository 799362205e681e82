"""Holds a picture of a whole field, which NumPy paints anew in each frame.

A software renderer takes as long to draw a field-sized texture as to draw a whole game's frame,
and a fiftieth of that to copy one. So a bitmap has the device's own pixels, and is copied.
"""

import math
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from brickout.ui.backend import opengl
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.rect import Rect

MOST_PIXELS = 2_100_000  # full HD; on a larger display, one painted pixel covers several
MARGIN = 8  # pixels round the field that are never shown, so that a mark at its edge needs no test
BLOCK = 4  # a bitmap's width and height are multiples of this

Pixels = NDArray[np.uint32]  # a pixel's bytes are blue, green, red and alpha


def pack(colours: ArrayLike) -> Pixels:
    """Turn colours, whose last axis begins with red, green and blue, into opaque pixels."""
    given = np.asarray(colours)
    packed = np.full((*given.shape[:-1], 4), 255, np.uint8)
    for channel in range(3):
        packed[..., 2 - channel] = given[..., channel]
    return packed.view(np.uint32)[..., 0]


def channels(pixels: Pixels) -> NDArray[np.uint8]:
    """View pixels as their bytes, so that one operation works on every channel."""
    return pixels.view(np.uint8)


def add_light(pixels: Pixels, places: NDArray[np.intp], light: Pixels) -> None:
    """Brighten places of a flattened bitmap up to white. Of two in one place, the last wins."""
    lit, added = pixels.take(places), channels(light)
    np.add(np.minimum(channels(lit), ~added), added, out=channels(lit))
    pixels[places] = lit


class Raster(NamedTuple):
    """This says how many pixels a field is painted with."""

    field: Rect
    width: int
    height: int
    enlarged: bool  # the display has more

    @classmethod
    def of(cls, canvas: Canvas, field: Rect) -> Self:
        """Choose the device's pixels, but one a unit at least, and not many more than full HD."""
        _x, _y, across, down = canvas.projected(field)
        width, height = max(across, field.width), max(down, field.height)
        step = math.ceil(math.sqrt(width * height / MOST_PIXELS))
        return cls(field, math.ceil(width / step), math.ceil(height / step), step > 1)

    @property
    def scale(self) -> float:
        """Give the pixels to a unit of the field."""
        return self.width / self.field.width

    @property
    def shape(self) -> tuple[int, int]:
        """Give the rows and columns of a bitmap, with its margins."""
        rows, columns = (-(-(side + 2 * MARGIN) // BLOCK) for side in (self.height, self.width))
        return rows * BLOCK, columns * BLOCK

    def places(self, x: NDArray[Any], y: NDArray[Any]) -> NDArray[np.intp]:
        """Find places, given in the field's units, in a flattened bitmap."""
        columns = np.clip(x * self.scale, 0, self.width - 1).astype(np.intp)
        rows = np.clip(y * self.scale, 0, self.height - 1).astype(np.intp)
        places: NDArray[np.intp] = rows * self.shape[1] + columns + MARGIN * (self.shape[1] + 1)
        return places


class Bitmap:
    """A bitmap has `pixels` to paint, which `draw` copies to the screen."""

    def __init__(self, canvas: Canvas, raster: Raster) -> None:
        self.raster = raster
        self.pixels: Pixels = np.zeros(raster.shape, np.uint32)
        self._shown = MARGIN, MARGIN, raster.width, raster.height
        self._texture = opengl.Pixels(canvas.context, raster.shape[::-1])

    def draw(self, canvas: Canvas) -> None:
        """Cover the field."""
        texture, whole = self._texture, canvas.projected(self.raster.field)
        texture.write(np.ascontiguousarray(self.pixels[:: texture.row_order]).data)
        canvas.copy(texture, [texture.edges(self._shown, whole, canvas.placement.clip)])
