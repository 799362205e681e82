"""Adds light to what is already drawn: balls as comets, or a whole picture of light."""

from functools import cache

from arcade import ArcadeContext
from arcade.gl import BufferDescription, Geometry, Program

from brickout.ui.backend.opengl import Pixels
from brickout.ui.rect import Rect

# A comet is this many equal rows of float32, one for each corner of its two triangles; instances
# would cost a software renderer more. A row is its x and y, its unit vector, the length of its
# tail, and its red, green and blue from 0 to 1.
CORNERS = 6

COMET_VERTEX_SHADER = """
#version 330
uniform WindowBlock { mat4 projection; mat4 view; } window;
uniform float halo;
in vec2 place, way;
in float tail;
in vec3 tint;
out vec2 offset;
flat out vec4 comet;
void main() {
    int corner = gl_VertexID % 6;
    corner -= corner > 2 ? 2 : 0;
    offset = vec2(corner > 1 ? halo : -max(tail, halo), (corner & 1) == 1 ? halo : -halo);
    vec2 position = place + way * offset.x + vec2(-way.y, way.x) * offset.y;
    gl_Position = window.projection * vec4(position, 0.0, 1.0);
    comet = vec4(tint, 1.0 / max(tail, 0.01));
}
"""
COMET_FRAGMENT_SHADER = """
#version 330
uniform float radius, halo, white, sharpness;
in vec2 offset;
flat in vec4 comet;
out vec4 fragment;
void main() {
    float away = length(offset);
    float head = clamp((radius - away) * sharpness + 0.5, 0.0, 1.0);
    float glow = max(1.0 - away / halo, 0.0);
    float left = offset.x < 0.0 ? max(1.0 + offset.x * comet.w, 0.0) : 0.0;
    float tail = left * clamp(left + 0.2 - abs(offset.y) / radius, 0.0, 1.0);
    vec3 light = comet.rgb * min(max(glow * (0.3 + glow), 0.9 * tail), 1.0);
    fragment = vec4(mix(light, mix(comet.rgb, vec3(1.0), white), head), 0.0);
}
"""
PICTURE_VERTEX_SHADER = """
#version 330
uniform WindowBlock { mat4 projection; mat4 view; } window;
uniform vec4 place, part;
out vec2 texel;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = window.projection * vec4(place.xy + corner * place.zw, 0.0, 1.0);
    texel = part.xy + corner * part.zw;
}
"""
PICTURE_FRAGMENT_SHADER = """
#version 330
uniform sampler2D picture;
in vec2 texel;
out vec4 fragment;
void main() { fragment = vec4(texture(picture, texel).rgb, 0.0); }
"""


class Light:
    """This holds the programs and buffers, which all scenes of a window share."""

    def __init__(self, context: ArcadeContext) -> None:
        self._context = context
        self._comet = context.program(
            vertex_shader=COMET_VERTEX_SHADER, fragment_shader=COMET_FRAGMENT_SHADER
        )
        self._rows = context.buffer(reserve=32, usage="stream")
        layout = BufferDescription(self._rows, "2f 2f 1f 3f", ["place", "way", "tail", "tint"])
        self._triangles = context.geometry([layout], mode=context.TRIANGLES)
        self._picture = context.program(
            vertex_shader=PICTURE_VERTEX_SHADER, fragment_shader=PICTURE_FRAGMENT_SHADER
        )
        self._corners = context.geometry(mode=context.TRIANGLE_STRIP)

    def comets(
        self, rows: memoryview, radius: float, halo: float, white: float, pixels_per_unit: float
    ) -> None:
        """Draw heads of one radius, paled by the share `white`, each in a halo of its colour."""
        self._rows.orphan(rows.nbytes)
        self._rows.write(rows)
        program = self._comet
        program["radius"], program["halo"] = radius, halo
        program["white"], program["sharpness"] = white, pixels_per_unit
        self._add(self._triangles, program, len(rows))

    def picture(self, pixels: Pixels, part: Rect, place: Rect) -> None:
        """Stretch a part of a picture over a place in the present view. Black adds nothing."""
        width, height = pixels.size
        top = part.y if pixels.row_order == 1 else height - part.y
        down = pixels.row_order * part.height
        self._picture["part"] = part.x / width, top / height, part.width / width, down / height
        self._picture["place"] = place
        pixels.texture.use(0)
        self._add(self._corners, self._picture, 4)

    def _add(self, geometry: Geometry, program: Program, vertices: int) -> None:
        context = self._context
        context.enable(context.BLEND)
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_COLOR  # a crowd tends to white
        geometry.render(program, vertices=vertices)
        context.blend_func = context.BLEND_DEFAULT


light_of = cache(Light)
