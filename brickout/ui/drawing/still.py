"""A large opaque picture that is copied to the screen rather than drawn on it.

A software renderer copies the stage's pixels dozens of times faster than it draws them.
It copies only when nothing has to be done to them: so they are kept at the device's size, in the
window's own order of bytes and rows, and clipped here rather than by the scissor.
"""

from arcade.gl import Framebuffer
from PIL import Image
from pyglet import gl
from pyglet.math import Vec4

from brickout.ui.drawing.canvas import Canvas
from brickout.ui.rect import Rect


class Still:
    def __init__(self) -> None:
        self._image: Image.Image | None = None
        self._pixels: Framebuffer | None = None

    def draw(self, canvas: Canvas, image: Image.Image, rect: Rect) -> None:
        """A new image, or a new size on the device, costs some milliseconds once."""
        canvas.flush()
        whole = _on_device(canvas, rect)
        seen = whole.overlap(Rect(*_integers(gl.GL_SCISSOR_BOX)))
        if not (seen.width and seen.height):
            return
        size = round(whole.width), round(whole.height)
        if image is not self._image or not self._pixels or self._pixels.size != size:
            with canvas.view(0, 0):  # which puts the clip back afterwards
                self._image, self._pixels = image, _upload(canvas, image, size)
        x, y, width, height = map(round, seen)
        left, top = round(x - whole.x), round(whole.bottom - seen.bottom)
        source = left, top, left + width, top + height
        target = x, y + height, x + width, y
        reading = _integers(gl.GL_READ_FRAMEBUFFER_BINDING)[0]
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._pixels.glo)  # type: ignore[attr-defined]
        gl.glBlitFramebuffer(*source, *target, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, reading)


def _on_device(canvas: Canvas, rect: Rect) -> Rect:
    """In whole pixels, with y up. Its size does not depend on where it is."""
    _x, _y, width, height = _integers(gl.GL_VIEWPORT)
    projection = canvas.context.projection_matrix
    low = projection @ Vec4(rect.x, rect.bottom, 0, 1)
    span = projection @ Vec4(rect.width, -rect.height, 0, 0)
    sides = (low.x + 1) * width, (low.y + 1) * height, span.x * width, span.y * height
    return Rect(*(round(round(side / 2, 2)) for side in sides))


def _integers(name: int) -> list[int]:
    values = (gl.GLint * 4)()
    gl.glGetIntegerv(name, values)
    return list(values)


def _upload(canvas: Canvas, image: Image.Image, size: tuple[int, int]) -> Framebuffer:
    pixels = image.resize(size, Image.Resampling.BILINEAR).convert("RGBA").tobytes("raw", "BGRA")
    texture = canvas.context.texture(size)
    texture.use(0)
    # Given no size of channel, the driver stores the bytes in the order in which they come.
    gl.glTexImage2D(
        gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *size, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, pixels
    )
    return canvas.context.framebuffer(color_attachments=[texture])
