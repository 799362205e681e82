"""Draws a quad for each row of numbers, with as few calls to OpenGL as that can take.

A frame has a few dozen batches, and Arcade's checks and conversions would cost more than they do.
"""

from typing import TYPE_CHECKING, Any

from arcade import ArcadeContext
from arcade.gl import BufferDescription, Texture2D
from pyglet import gl

from brickout.ui.backend.opengl import Placement
from brickout.ui.backend.software import renderer_of

if TYPE_CHECKING:  # the first frame does not wait for NumPy to load
    import numpy as np
    from numpy.typing import NDArray

CORNERS = 6  # of a quad's two triangles. Instances would cost a software renderer more.

# Every vertex shader begins with this. A corner is 0 or 1 each way.
PRELUDE = """
#version 330
uniform vec4 view;
vec2 corner_of_quad() {
    int corner = gl_VertexID % 6;
    corner -= corner > 2 ? 2 : 0;
    return vec2(corner & 1, corner >> 1);
}
vec4 in_window(vec2 position) { return vec4(view.xy + position * view.zw, 0.0, 1.0); }
"""

# How colours and then alphas are blended: each by the factor of the new one, and of the old.
Blend = tuple[int, int, int, int]
OVER = gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA
ADDED = gl.GL_SRC_ALPHA, gl.GL_ONE, gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA
SCREENED = (gl.GL_ONE, gl.GL_ONE_MINUS_SRC_COLOR) * 2  # added, but so that a crowd tends to white


def corners_of(rows: "NDArray[np.float32]") -> bytes:
    """Repeat each row for every corner of its quad, which is the form that a batch draws."""
    return rows.repeat(CORNERS, axis=0).tobytes()


class Batch:
    """A batch is a pair of shaders, and a buffer whose rows have so many float32 of each name."""

    def __init__(self, context: ArcadeContext, vertex: str, fragment: str, **fields: int) -> None:
        self._program = context.program(vertex_shader=PRELUDE + vertex, fragment_shader=fragment)
        self._row = 4 * sum(fields.values())  # bytes
        self._buffer = context.buffer(reserve=self._row, usage="stream")
        layout = " ".join(f"{size}f" for size in fields.values())
        self._geometry = context.geometry([BufferDescription(self._buffer, layout, list(fields))])
        self._array: Any = self._geometry.instance(self._program)
        self._uniforms: dict[str, object] = {}
        self._renderer = renderer_of(context)

    def draw(
        self,
        corners: bytes,
        placement: Placement,
        blend: Blend = OVER,
        texture: Texture2D | None = None,
        smooth: bool = True,
        **uniforms: object,
    ) -> None:
        """Draw rows that are each repeated `CORNERS` times, with a texture if there is one."""

        def step() -> None:
            if texture:
                if texture.filter != (sampling := (gl.GL_LINEAR if smooth else gl.GL_NEAREST,) * 2):
                    texture.filter = sampling
                texture.use(0)
            self._draw(corners, placement, blend, uniforms)

        self._renderer.draw(step)

    def _draw(
        self, corners: bytes, placement: Placement, blend: Blend, uniforms: dict[str, object]
    ) -> None:
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer.glo)  # type: ignore[attr-defined]
        gl.glBufferData(gl.GL_ARRAY_BUFFER, len(corners), corners, gl.GL_STREAM_DRAW)
        self._program.use()  # type: ignore[no-untyped-call]
        uniforms["view"] = placement.view
        for name, value in uniforms.items() - self._uniforms.items():
            self._program[name] = value
        self._uniforms = uniforms
        gl.glScissor(*placement.clip)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(*blend)
        gl.glBindVertexArray(self._array.glo)
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, len(corners) // self._row)
