"""Copies large opaque pictures to the screen, rather than drawing them on it.

A software renderer copies pixels dozens of times faster than it draws them. It copies only when
nothing has to be done to them, so they are kept at the device's size.
"""

import math
from collections.abc import Callable, Iterable

from PIL import Image

from brickout.ui.backend import opengl
from brickout.ui.backend.opengl import Box
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.rect import Rect

MOST_ROWS = 1500  # on a taller display, one kept pixel covers several


class Still:
    """A still keeps the last image that it drew, ready to be copied again.

    Every image goes through `tone` first, if there is one.
    """

    def __init__(self, tone: Callable[[Image.Image], Image.Image] | None = None) -> None:
        self.image: Image.Image | None = None
        self._tone = tone
        self._pixels: opengl.Pixels | None = None

    def draw(self, canvas: Canvas, image: Image.Image, rect: Rect) -> None:
        """Stretch the image over `rect`. A new image or size costs some milliseconds, once."""
        whole = canvas.projected(rect)
        if pixels := self._ready(canvas, image, whole):
            canvas.copy(pixels, [pixels.edges((0, 0, *pixels.size), whole, canvas.placement.clip)])

    def draw_bands(
        self,
        canvas: Canvas,
        image: Image.Image,
        rect: Rect,
        bands: Iterable[tuple[int, float]],
    ) -> None:
        """Draw an image that repeats sideways, in bands that are each slid along by themselves.

        A band is given by the row of the image at which it ends, and by how far it is slid.
        """
        whole, seen = canvas.projected(rect), canvas.placement.clip
        if not (pixels := self._ready(canvas, image, (seen[0], *whole[1:]))):  # as it repeats
            return
        (left, low, width, height), (columns, rows) = whole, pixels.size
        plans, top, high = [], 0, low + height
        for end, slide in bands:
            bottom = round(end * rows / image.height)
            part, y = (0, top, columns, bottom - top), round(low + height - bottom * height / rows)
            first = seen[0] - (seen[0] - left - round(slide * width / rect.width)) % width
            for x in range(first, seen[0] + seen[2], width):
                plans.append(pixels.edges(part, (x, y, width, high - y), seen))
            top, high = bottom, y
        canvas.copy(pixels, plans)

    def _ready(self, canvas: Canvas, image: Image.Image, whole: Box) -> opengl.Pixels | None:
        """Give the image's pixels for this place on the device, unless none of it can be seen."""
        (x, y, width, height), (left, low, across, down) = whole, canvas.placement.clip
        wide = min(x + width, left + across) > max(x, left)
        if not (wide and min(y + height, low + down) > max(y, low)):
            return None
        step = math.ceil(height / MOST_ROWS)
        size = math.ceil(width / step), math.ceil(height / step)
        if not self._pixels or self._pixels.size != size:
            self.image, self._pixels = None, opengl.Pixels(canvas.context, size)
        if image is not self.image:
            canvas.flush()  # a copy of the last image may still be waiting
            self.image, toned = image, self._tone(image) if self._tone else image.convert("RGB")
            resized = toned if toned.size == size else toned.resize(size, Image.Resampling.BILINEAR)
            self._pixels.write(bytes_for(self._pixels, resized))
        return self._pixels


def bytes_for(pixels: opengl.Pixels, image: Image.Image) -> bytearray:
    """Convert an image to what `pixels.write` takes."""
    return bytearray(image.convert("RGBA").tobytes("raw", "BGRA", 0, pixels.row_order))
