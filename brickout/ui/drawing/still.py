"""A large opaque picture that is copied to the screen rather than drawn on it.

A software renderer copies the stage's pixels dozens of times faster than it draws them.
It copies only when nothing has to be done to them, so they are kept at the device's size.
"""

from PIL import Image

from brickout.ui.backend import opengl
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.rect import Rect


class Still:
    """A still keeps the last image that it drew, ready to be copied again."""

    def __init__(self) -> None:
        self._image: Image.Image | None = None
        self._pixels: opengl.Pixels | None = None

    def draw(self, canvas: Canvas, image: Image.Image, rect: Rect) -> None:
        """Stretch the image over `rect`. A new image or size costs some milliseconds, once."""
        canvas.flush()
        whole = opengl.projected(canvas.context, rect)
        seen = whole.overlap(opengl.clipped())
        if not (seen.width and seen.height):
            return
        size = round(whole.width), round(whole.height)
        if image is not self._image or not self._pixels or self._pixels.size != size:
            with canvas.view(0, 0):  # which puts the clip back afterwards
                self._image, self._pixels = image, opengl.Pixels(canvas.context, size)
            resized = image.convert("RGB").resize(size, Image.Resampling.BILINEAR).convert("RGBA")
            self._pixels.write(bytearray(resized.tobytes("raw", "BGRA", 0, self._pixels.row_order)))
        self._pixels.copy(Rect(0, 0, *size), whole)
