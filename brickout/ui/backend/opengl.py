"""Makes the OpenGL calls that Arcade lacks, or makes only in whole units of a scaled window.

Unless it says otherwise, a rectangle here is in the device's pixels, with y up.
"""

from collections.abc import Iterable
from functools import lru_cache

import arcade
from arcade.gl import Framebuffer
from pyglet import gl
from pyglet.math import Mat4, Vec4

from brickout.ui.rect import Rect
from brickout.ui.theme import Colour


def draw_on_all_of(window: arcade.Window) -> None:
    """Set the viewport to every pixel of the window.

    Arcade multiplies it by the scale and rounds down, which at 150% would lose a row or a column.
    """
    width, height = ((side + 0.5) / window.scale for side in window.get_framebuffer_size())
    window.ctx.screen.viewport = (0, 0, width, height)


def look_at(context: arcade.ArcadeContext, rect: Rect) -> None:
    """Project these coordinates, whose y runs down, onto the viewport."""
    if context.projection_matrix is not (matrix := _projection(rect)):
        context.projection_matrix = matrix


@lru_cache(maxsize=16)
def _projection(rect: Rect) -> Mat4:
    return Mat4.orthogonal_projection(rect.x, rect.right, rect.bottom, rect.y, -100, 100)


def clip(x: int, y: int, width: int, height: int) -> None:
    """Let only this rectangle be drawn on."""
    gl.glScissor(x, y, width, height)


def clear(colour: Colour) -> None:
    """Fill the clipped rectangle, far faster than a software renderer would draw it."""
    gl.glClearColor(colour.red / 255, colour.green / 255, colour.blue / 255, 1)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)


def clipped() -> Rect:
    """Return the rectangle that may be drawn on."""
    return Rect(*_integers(gl.GL_SCISSOR_BOX))


def projected(context: arcade.ArcadeContext, rect: Rect) -> Rect:
    """Return the whole pixels on which a rectangle lands. Its size is the same wherever it is."""
    _x, _y, width, height = _integers(gl.GL_VIEWPORT)
    low = context.projection_matrix @ Vec4(rect.x, rect.bottom, 0, 1)
    span = context.projection_matrix @ Vec4(rect.width, -rect.height, 0, 0)
    sides = (low.x + 1) * width, (low.y + 1) * height, span.x * width, span.y * height
    return Rect(*(round(round(side / 2, 2)) for side in sides))


class Pixels:
    """These are a picture's pixels, kept in the window's order of bytes so that they copy fast."""

    def __init__(self, context: arcade.ArcadeContext, size: tuple[int, int]) -> None:
        self.size = size
        # Drivers store a window from its top row down (1), and a texture from its bottom one up.
        self.row_order = 1 if context.fbo is context.screen else -1
        self._buffer = bgra_buffer(context, size)
        self.texture = self._buffer.color_attachments[0]

    def write(self, data: bytearray | memoryview, part: Rect | None = None) -> None:
        """Replace every pixel, or those of a part whose y runs down.

        Their bytes are blue, green, red and alpha, in `row_order`.
        """
        x, top, width, height = map(round, part or (0, 0, *self.size))
        y = top if self.row_order == 1 else self.size[1] - top - height
        self.texture.use(0)
        place = (gl.GLubyte * (4 * width * height)).from_buffer(data)
        gl.glTexSubImage2D(
            gl.GL_TEXTURE_2D, 0, x, y, width, height, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, place
        )

    def copy(self, part: Rect, target: Rect) -> None:
        """Stretch a part of the picture, whose y runs down, over the target."""
        self.copy_each([(part, target)])

    def copy_each(self, parts_and_targets: Iterable[tuple[Rect, Rect]]) -> None:
        """Copy several parts, for little more than the cost of their pixels.

        A software renderer copies dozens of times faster than it draws, but only when nothing has
        to be done to the pixels: so they are clipped here, unless they are stretched anyway.
        """
        reading, visible = _integers(gl.GL_READ_FRAMEBUFFER_BINDING)[0], clipped()
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._buffer.glo)  # type: ignore[attr-defined]
        for part, target in parts_and_targets:
            self._blit(part, target, visible)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, reading)

    def _blit(self, part: Rect, target: Rect, visible: Rect) -> None:
        if (part.width, part.height) == (target.width, target.height):
            seen = target.overlap(visible)
            corner = part.x + seen.x - target.x, part.y + target.bottom - seen.bottom
            part, target = Rect(*corner, seen.width, seen.height), seen
        if not (target.width and target.height):
            return
        x, y, right, bottom = map(round, (target.x, target.y, target.right, target.bottom))
        left, top, width, height = map(round, part)
        if self.row_order == 1:
            edges = left, top, left + width, top + height, x, bottom, right, y
        else:
            low = self.size[1] - top - height
            edges = left, low, left + width, low + height, x, y, right, bottom
        sampling = gl.GL_LINEAR if target.width < width else gl.GL_NEAREST
        gl.glBlitFramebuffer(*edges, gl.GL_COLOR_BUFFER_BIT, sampling)


def bgra_buffer(context: arcade.ArcadeContext, size: tuple[int, int]) -> Framebuffer:
    """Make a texture to draw on or copy from, with a window's order of bytes."""
    texture = context.texture(size)
    texture.use(0)
    # Given no size of channel, the driver stores the bytes in the order in which they come.
    gl.glTexImage2D(
        gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *size, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None
    )
    return context.framebuffer(color_attachments=[texture])


def read_bgra(buffer: Framebuffer) -> bytearray:
    """Read all of a `bgra_buffer`, from its bottom row up."""
    data = bytearray(4 * buffer.width * buffer.height)
    with buffer.activate():
        place = (gl.GLubyte * len(data)).from_buffer(data)
        gl.glReadPixels(0, 0, *buffer.size, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, place)
    return data


def _integers(name: int) -> list[int]:
    values = (gl.GLint * 4)()
    gl.glGetIntegerv(name, values)
    return list(values)
