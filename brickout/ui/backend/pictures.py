"""Draws textures from Arcade's atlas that are placed anew in each frame, with one call.

A `SpriteList` is quick for sprites that stay. These have no object each, so that placing one costs
a few microseconds.
"""

from array import array
from collections.abc import Sequence
from functools import cache

from arcade import ArcadeContext, Texture
from arcade.gl import BufferDescription

# A picture is its texture, and then its centre's x and y, its width and height, its clockwise angle
# in radians, and its tint's red, green, blue and alpha from 0 to 255.
Picture = tuple[Texture, tuple[float, ...]]
FIELDS = 13  # float32 to a row: those numbers, and two corners in the atlas

VERTEX_SHADER = """
#version 330
uniform WindowBlock { mat4 projection; mat4 view; } window;
in vec2 corner;
in vec4 place, tint, part;
in float angle;
out vec2 texel;
flat out vec4 colour;
void main() {
    float c = cos(angle), s = sin(angle);
    vec2 position = place.xy + mat2(c, s, -s, c) * (corner * place.zw);
    gl_Position = window.projection * vec4(position, 0.0, 1.0);
    texel = mix(part.xy, part.zw, corner + 0.5);
    colour = tint / 255.0;
}
"""
FRAGMENT_SHADER = """
#version 330
uniform sampler2D atlas;
in vec2 texel;
flat in vec4 colour;
out vec4 fragment;
void main() { fragment = textureLod(atlas, texel, 0.0) * colour; }
"""


class Pictures:
    """This holds the program and buffer, which all scenes of a window share."""

    def __init__(self, context: ArcadeContext) -> None:
        self._context = context
        self._program = context.program(
            vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER
        )
        corners = context.buffer(data=array("f", [-0.5, -0.5, 0.5, -0.5, -0.5, 0.5, 0.5, 0.5]))
        self._rows = context.buffer(reserve=4 * FIELDS, usage="stream")
        names = ["place", "angle", "tint", "part"]
        self._geometry = context.geometry(
            [
                BufferDescription(corners, "2f", ["corner"]),
                BufferDescription(self._rows, "4f 1f 4f 4f", names, instanced=True),
            ],
            mode=context.TRIANGLE_STRIP,
        )

    def draw(self, pictures: Sequence[Picture], as_light: bool) -> None:
        """Draw pictures whose textures are in the atlas, or add them to what is there."""
        context, atlas, rows = self._context, self._context.default_atlas, array("f")
        for texture, numbers in pictures:
            # Its corners are upper left, upper right, lower left and lower right, with y up.
            part = atlas.get_texture_region_info(texture.atlas_name).texture_coordinates
            rows.extend((*numbers, *part[4:6], *part[2:4]))
        self._rows.orphan(4 * len(rows))
        self._rows.write(rows)
        atlas.texture.filter = context.LINEAR, context.LINEAR
        atlas.texture.use(0)
        context.enable(context.BLEND)
        under = context.ONE if as_light else context.ONE_MINUS_SRC_ALPHA
        context.blend_func = context.SRC_ALPHA, under, context.ONE, context.ONE_MINUS_SRC_ALPHA
        self._geometry.render(self._program, vertices=4, instances=len(pictures))
        context.blend_func = context.BLEND_DEFAULT


pictures_of = cache(Pictures)
