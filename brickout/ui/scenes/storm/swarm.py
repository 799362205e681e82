"""Draws Storm's bricks as one texture, and its balls as points straight from the core's arrays."""

from array import array
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription
from pyglet import gl

from brickout.core.arrays import Ints
from brickout.core.headings import PIXEL
from brickout.core.world import Balls
from brickout.games.storm.field import FIELD
from brickout.games.storm.paint import X, Y, speckle
from brickout.levels.picture import COLUMNS, ROWS, Bytes, Picture
from brickout.ui import theme
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.rect import Rect
from brickout.ui.theme import Colour

CELL, HEIGHT, MOST_BALLS = FIELD.cell_width, FIELD.height, FIELD.most_balls
GRID = Rect(FIELD.grid_left, FIELD.grid_top, COLUMNS * CELL, ROWS * CELL)
GRAIN = 0.13  # how much one brick's brightness differs from the next one's
COOLING = 3.5  # a brick that is hit glows for one over this many seconds

BRICKS_VERTEX_SHADER = """
#version 330
uniform WindowBlock { mat4 projection; mat4 view; } window;
in vec2 place, corner;
out vec2 texel;
void main() {
    gl_Position = window.projection * vec4(place, 0.0, 1.0);
    texel = corner;
}
"""
BRICKS_FRAGMENT_SHADER = """
#version 330
uniform sampler2D bricks;
in vec2 texel;
out vec4 fragment;
void main() { fragment = texture(bricks, texel); }
"""
BALLS_VERTEX_SHADER = f"""
#version 330
uniform WindowBlock {{ mat4 projection; mat4 view; }} window;
uniform float size, behind;
uniform vec4 safe, landing;
in int x, y, heading;
flat out vec4 colour;
void main() {{
    vec2 way = vec2(sin(radians(float(heading))), -cos(radians(float(heading))));
    gl_Position = window.projection * vec4(vec2(x, y) / {PIXEL}.0 - way * behind, 0.0, 1.0);
    gl_PointSize = size;
    float peril = way.y > 0.0 ? smoothstep(0.5, 0.8, float(y) / {HEIGHT * PIXEL}.0) : 0.0;
    colour = mix(safe, landing, peril) / 255.0;
}}
"""
BALLS_FRAGMENT_SHADER = """
#version 330
uniform float sharpness;
flat in vec4 colour;
out vec4 fragment;
void main() {
    float cover = clamp((0.5 - length(gl_PointCoord - 0.5)) * sharpness, 0.0, 1.0);
    fragment = vec4(colour.rgb * colour.a * cover, 0.0);
}
"""


class Mosaic:
    """What each cell of the grid looks like. Only those that are hit, or still glow, are redone."""

    def __init__(self, picture: Picture, strength: bytearray) -> None:
        shade = 1 - GRAIN * speckle(X, Y, 0)[..., None] / 255
        self.colours = (picture.colours * shade).astype(np.uint8).reshape(-1, 3)
        self._seen = np.array(strength, np.uint8)
        self._heat = np.zeros(len(strength), np.float32)
        self.texels: Bytes = np.full((len(strength), 4), 255, np.uint8)
        self.texels[:, :3] = np.where(self._seen[:, None] > 0, self.colours, theme.FIELD[:3])

    def follow(self, strength: bytearray, seconds: float, calm: bool) -> None:
        now = np.frombuffer(strength, np.uint8)
        hit = now != self._seen
        cells = np.flatnonzero(hit | (self._heat > 0))
        self._seen[:] = now
        heat = np.where(hit[cells], 0 if calm else 1, self._heat[cells] - COOLING * seconds)
        heat = self._heat[cells] = np.maximum(heat, 0)
        colours, glow = self.colours[cells], heat[:, None]
        standing = colours + (255 - colours) * glow * 0.6
        embers = np.maximum(colours * glow, theme.FIELD[:3])
        self.texels[cells, :3] = np.where(now[cells, None] > 0, standing, embers)


class Points(NamedTuple):
    """Balls, as they were when this was made."""

    x: Ints
    y: Ints
    heading: Ints

    @classmethod
    def of(cls, balls: Balls) -> Self:
        columns = balls.x, balls.y, balls.heading
        return cls(*(Ints(column[: balls.count].tobytes()) for column in columns))


class Painter:
    """The programs and buffers, which all scenes of a window share."""

    def __init__(self, context: ArcadeContext) -> None:
        self._context = context
        self._texture = context.texture((COLUMNS, ROWS), filter=(context.NEAREST, context.NEAREST))
        self._bricks = context.program(
            vertex_shader=BRICKS_VERTEX_SHADER, fragment_shader=BRICKS_FRAGMENT_SHADER
        )
        corners = array("f")
        for across, down in (0, 0), (1, 0), (0, 1), (1, 1):
            corners.extend((GRID.x + across * GRID.width, GRID.y + down * GRID.height))
            corners.extend((across, down))
        self._quad = context.geometry(
            [BufferDescription(context.buffer(data=corners), "2f 2f", ["place", "corner"])],
            mode=context.TRIANGLE_STRIP,
        )
        self._balls = context.program(
            vertex_shader=BALLS_VERTEX_SHADER, fragment_shader=BALLS_FRAGMENT_SHADER
        )
        self._columns = {
            name: context.buffer(reserve=4 * MOST_BALLS, usage="stream") for name in Points._fields
        }
        self._points = context.geometry(
            [BufferDescription(buffer, "1i4", [name]) for name, buffer in self._columns.items()],
            mode=context.POINTS,
        )

    def bricks(self, canvas: Canvas, mosaic: Mosaic) -> None:
        canvas.flush()
        self._texture.write(mosaic.texels.data)
        self._texture.use(0)
        with self._context.enabled_only():  # not blending saves a software renderer much
            self._quad.render(self._bricks)

    def balls(
        self,
        canvas: Canvas,
        points: Points,
        size: float,
        colours: tuple[Colour, Colour],
        behind: float = 0,
        soft: bool = False,
    ) -> None:
        """Discs of light, `behind` their places along their headings.

        A ball turns from the first colour to the second as it nears the paddle's row.
        """
        canvas.flush()
        context, program = self._context, self._balls
        for buffer, column in zip(self._columns.values(), points, strict=True):
            buffer.write(column)
        scale = canvas.pixels_per_unit  # the rim, which fades over a pixel, cannot shrink with it
        pixels = max(size * scale + max(1 - scale, 0), 1.5)
        program["size"], program["sharpness"] = pixels, 2 if soft else pixels
        program["safe"], program["landing"] = colours
        program["behind"] = behind
        context.enable(context.BLEND)
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_COLOR  # a crowd tends to white
        with context.enabled(gl.GL_PROGRAM_POINT_SIZE):
            self._points.render(program, vertices=len(points.x))
        context.blend_func = context.BLEND_DEFAULT


painter = cache(Painter)
