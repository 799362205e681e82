"""Makes the OpenGL calls that Arcade lacks, or makes only in whole units of a scaled window.

Unless it says otherwise, a rectangle here is in the device's pixels, with y up.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import arcade
from arcade.gl import Framebuffer
from pyglet import gl
from pyglet.math import Mat4

from brickout.ui.rect import Rect
from brickout.ui.theme import Colour

Box = tuple[int, int, int, int]  # x, y, width and height
# These are two corners of a part of a picture and the two on which they land, if any is seen.
Edges = tuple[int, int, int, int, int, int, int, int] | None


class Placement(NamedTuple):
    """A placement says where on the device some coordinates, whose y runs down, are drawn."""

    x: float  # of their origin, in pixels from the left
    y: float  # and from the top
    scale: float  # pixels to a unit
    clip: Box  # what may be drawn on
    view: tuple[float, float, float, float]  # that origin and a unit, where the device spans 2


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


def restore(context: arcade.ArcadeContext, projection: Mat4) -> None:
    """Leave OpenGL as Arcade believes it to be, for whatever draws next."""
    gl.glDisable(gl.GL_BLEND)
    context.blend_func = context.blend_func
    if context.projection_matrix is not projection:
        context.projection_matrix = projection


def clip(x: int, y: int, width: int, height: int) -> None:
    """Let only this rectangle be drawn on."""
    gl.glScissor(x, y, width, height)


def clear(box: Box, colour: Colour) -> None:
    """Fill a rectangle. For all of a window, it is far faster than drawing."""
    clip(*box)
    gl.glClearColor(colour.red / 255, colour.green / 255, colour.blue / 255, 1)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)


class Pixels:
    """These are a picture's pixels, kept in the window's order of bytes so that they copy fast."""

    def __init__(self, context: arcade.ArcadeContext, size: tuple[int, int]) -> None:
        self.size, self._context = size, context
        # Drivers store a window from its top row down (1), and a texture from its bottom one up.
        self.row_order = 1 if context.fbo is context.screen else -1
        self._buffer = bgra_buffer(context, size)
        self.texture = self._buffer.color_attachments[0]

    def write(self, data: bytearray | memoryview, part: Box | None = None) -> None:
        """Replace every pixel, or those of a part whose y runs down.

        Their bytes are blue, green, red and alpha, in `row_order`.
        """
        x, top, width, height = part or (0, 0, *self.size)
        y = top if self.row_order == 1 else self.size[1] - top - height
        self.texture.use(0)
        place = (gl.GLubyte * (4 * width * height)).from_buffer(data)
        gl.glTexSubImage2D(
            gl.GL_TEXTURE_2D, 0, x, y, width, height, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, place
        )

    def edges(self, part: Box, target: Box, clip: Box) -> Edges:
        """Plan to stretch a part of the picture, whose y runs down, over the target.

        A software renderer copies dozens of times faster than it draws, but only when nothing has
        to be done to the pixels: so they are clipped here, unless they are stretched anyway.
        """
        (left, top, across, down), (x, y, width, height) = part, target
        right, high = x + width, y + height
        if across == width and down == height:
            seen_x, seen_high = max(x, clip[0]), min(high, clip[1] + clip[3])
            left, top = left + seen_x - x, top + high - seen_high
            x, y, right, high = seen_x, max(y, clip[1]), min(right, clip[0] + clip[2]), seen_high
            across, down = right - x, high - y
        if right <= x or high <= y:
            return None
        if self.row_order == 1:
            return left, top, left + across, top + down, x, high, right, y
        low = self.size[1] - top - down
        return left, low, left + across, low + down, x, y, right, high

    def copy(self, plans: Iterable[Edges], within: Box) -> None:
        """Make the copies that `edges` planned, for little more than the cost of their pixels."""
        clip(*within)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._buffer.glo)  # type: ignore[attr-defined]
        for edges in filter(None, plans):
            sampling = gl.GL_LINEAR if edges[6] - edges[4] < edges[2] - edges[0] else gl.GL_NEAREST
            gl.glBlitFramebuffer(*edges, gl.GL_COLOR_BUFFER_BIT, sampling)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._context.fbo.glo)  # type: ignore[attr-defined]


class Paint:
    """This fills rectangles by copying a plain patch, which is quicker than clearing them."""

    SIDE = 640  # pixels, which no patch exceeds
    AREA = 32_000  # and the most in one

    def __init__(self, context: arcade.ArcadeContext) -> None:
        self._patch = Pixels(context, (self.SIDE, self.SIDE))

    def fill(self, box: Box, colour: Colour) -> None:
        left, low, width, height = box
        across = min(width, self.SIDE)
        down = min(height, self.SIDE, self.AREA // across)
        patch, part = self._patch, (0, 0, across, down)
        patch.write(bytearray((colour.blue, colour.green, colour.red, 255)) * (across * down), part)
        places = product(range(left, left + width, across), range(low, low + height, down))
        patch.copy((patch.edges(part, (x, y, across, down), box) for x, y in places), box)


paint_of = cache(Paint)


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
