"""Draws textures from Arcade's atlas that are placed anew in each frame, with one call.

A `SpriteList` is quick for sprites that stay. These have no object each, so that placing one costs
a few microseconds.
"""

from functools import cache
from typing import TYPE_CHECKING

from arcade import ArcadeContext, Texture

from brickout.ui.backend.batch import ADDED, OVER, Batch
from brickout.ui.backend.opengl import Placement

if TYPE_CHECKING:
    from brickout.ui.backend.batch import Rows

VERTEX_SHADER = """
in vec4 place, tint, part;
in float angle;
noperspective out vec2 texel;
flat out vec4 colour;
void main() {
    vec2 corner = corner_of_quad() - 0.5;
    float c = cos(angle), s = sin(angle);
    gl_Position = in_window(place.xy + mat2(c, s, -s, c) * (corner * place.zw));
    texel = mix(part.xy, part.zw, corner + 0.5);
    colour = tint / 255.0;
}
"""
FRAGMENT_SHADER = """
#version 330
uniform sampler2D atlas;
noperspective in vec2 texel;
flat in vec4 colour;
out vec4 fragment;
void main() { fragment = textureLod(atlas, texel, 0.0) * colour; }
"""


class Pictures:
    """This holds the program and buffer, which all scenes of a window share."""

    def __init__(self, context: ArcadeContext) -> None:
        self._context = context
        self._batch = Batch(
            context, VERTEX_SHADER, FRAGMENT_SHADER, place=4, angle=1, tint=4, part=4
        )

    def parts(self, textures: list[Texture]) -> list[tuple[float, ...]]:
        """Put textures in the atlas, and give the part of it that each has until more are put."""
        atlas = self._context.default_atlas
        for texture in textures:
            if not atlas.has_texture(texture):
                atlas.add(texture)
        # The corners are upper left, upper right, lower left and lower right, with y up.
        regions = (atlas.get_texture_region_info(each.atlas_name) for each in textures)
        return [each.texture_coordinates[4:6] + each.texture_coordinates[2:4] for each in regions]

    def draw(self, rows: "Rows", placement: Placement, as_light: bool) -> None:
        """Draw pictures, or add them to what is there.

        A row is a centre's x and y, a width and height, a clockwise angle in radians, a tint's red,
        green, blue and alpha from 0 to 255, and a part of the atlas.
        """
        texture, smooth = self._context.default_atlas.texture, (self._context.LINEAR,) * 2
        if texture.filter != smooth:  # sprites may have been drawn with square texels
            texture.filter = smooth
        texture.use(0)
        self._batch.draw(rows, placement, ADDED if as_light else OVER)


pictures_of = cache(Pictures)
