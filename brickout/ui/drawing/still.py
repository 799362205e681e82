"""Large opaque pictures that are copied to the screen rather than drawn on it.

A software renderer copies pixels dozens of times faster than it draws them. It copies only when
nothing has to be done to them, so they are kept at the device's size.
"""

import math
from collections.abc import Callable, Iterable

from PIL import Image

from brickout.ui.backend import opengl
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
        canvas.flush()
        whole = opengl.projected(canvas.context, rect)
        if pixels := self._ready(canvas, image, whole):
            pixels.copy(Rect(0, 0, *pixels.size), whole)

    def draw_bands(
        self, canvas: Canvas, image: Image.Image, rect: Rect, bands: Iterable[tuple[int, float]]
    ) -> None:
        """Draw an image that repeats sideways, in bands that are each slid along by themselves.

        A band is given by the row of the image at which it ends, and by how far it is slid.
        """
        canvas.flush()
        whole, seen = opengl.projected(canvas.context, rect), opengl.clipped()
        if not (pixels := self._ready(canvas, image, whole)):
            return
        copies, top, (columns, rows), width = [], 0, pixels.size, round(whole.width)
        for end, slide in bands:
            part = Rect(0, top, columns, round(end * rows / image.height) - top)
            low, height = (each * whole.height / rows for each in (part.bottom, part.height))
            first = seen.x - (seen.x - whole.x - round(slide * width / rect.width)) % width
            for x in range(round(first), round(seen.right), width):
                copies.append((part, Rect(x, whole.bottom - low, width, height)))
            top = round(part.bottom)
        pixels.copy_each(copies)

    def _ready(self, canvas: Canvas, image: Image.Image, whole: Rect) -> opengl.Pixels | None:
        """Give the image's pixels for this place on the device, unless none of it can be seen."""
        seen = whole.overlap(opengl.clipped())
        if not (seen.width and seen.height):
            return None
        step = math.ceil(whole.height / MOST_ROWS)
        size = math.ceil(whole.width / step), math.ceil(whole.height / step)
        if not self._pixels or self._pixels.size != size:
            self.image, self._pixels = None, blank_pixels(canvas, size)
        if image is not self.image:
            self.image, toned = image, self._tone(image) if self._tone else image.convert("RGB")
            resized = toned if toned.size == size else toned.resize(size, Image.Resampling.BILINEAR)
            self._pixels.write(bytes_for(self._pixels, resized))
        return self._pixels


def blank_pixels(canvas: Canvas, size: tuple[int, int]) -> opengl.Pixels:
    with canvas.view(0, 0):  # which puts the clip back afterwards
        return opengl.Pixels(canvas.context, size)


def bytes_for(pixels: opengl.Pixels, image: Image.Image) -> bytearray:
    """Convert an image to what `pixels.write` takes."""
    return bytearray(image.convert("RGBA").tobytes("raw", "BGRA", 0, pixels.row_order))
