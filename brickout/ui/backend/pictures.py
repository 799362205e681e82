"""Draws textures from Arcade's atlas that are placed anew in each frame, with one call.

A `SpriteList` is quick for sprites that stay. These have no object each, so that placing one costs
a few microseconds.
"""

from collections.abc import Iterable
from functools import cache
from struct import Struct
from weakref import WeakKeyDictionary

from arcade import ArcadeContext, Texture

from brickout.ui.backend.batch import ADDED, OVER, Batch
from brickout.ui.backend.opengl import Placement
from brickout.ui.backend.software import renderer_of

# A picture's row is its pose and then its part. A pose is a centre's x and y, a width and height,
# a clockwise angle in radians, and a tint's red, green, blue and alpha from 0 to 255.
pack_pose = Struct("9f").pack
# A part is two corners of what is drawn of a texture, as shares of it and then of the atlas.
_pack_part = Struct("8f").pack
FAINTEST = 3  # the highest alpha that counts as an empty margin, which is not drawn
_IS_SEEN = [alpha > FAINTEST for alpha in range(256)]

VERTEX_SHADER = """
in vec4 place, tint, crop, part;
in float angle;
noperspective out vec2 texel;
flat out vec4 colour;
void main() {
    vec2 corner = corner_of_quad();
    vec2 offset = (mix(crop.xy, crop.zw, corner) - 0.5) * place.zw;
    float c = cos(angle), s = sin(angle);
    gl_Position = in_window(place.xy + mat2(c, s, -s, c) * offset);
    texel = mix(part.xy, part.zw, corner);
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
            context, VERTEX_SHADER, FRAGMENT_SHADER, place=4, angle=1, tint=4, crop=4, part=4
        )
        self._parts: WeakKeyDictionary[Texture, bytes] = WeakKeyDictionary()
        self._packing: object = None  # of the atlas, for which those hold

    def parts(self, textures: Iterable[Texture]) -> dict[Texture, bytes]:
        """Put textures in the atlas, and give the part that each has until more are put."""
        atlas, known = self._context.default_atlas, self._parts
        if self._packing != (packing := (atlas, atlas.version)):
            self._packing = packing
            known.clear()
        parts = {each: known.get(each) or self._add(each) for each in dict.fromkeys(textures)}
        return parts if self._packing == (atlas, atlas.version) else self.parts(parts)

    def draw(self, corners: bytes, placement: Placement, as_light: bool = False) -> None:
        """Draw pictures, or add them to what is there."""
        context = self._context
        # Light has no edges, so a small window shows no difference, and filtering is half the cost.
        rough = as_light and placement.scale <= 1 and renderer_of(context).in_software
        texture = context.default_atlas.texture
        if texture.filter != (sampling := (context.NEAREST if rough else context.LINEAR,) * 2):
            texture.filter = sampling
        texture.use(0)
        self._batch.draw(corners, placement, ADDED if as_light else OVER)

    def _add(self, texture: Texture) -> bytes:
        atlas, (width, height) = self._context.default_atlas, texture.size
        atlas.add(texture)
        seen = texture.image.getchannel("A").point(_IS_SEEN).getbbox() or (0, 0, 0, 0)
        # It keeps a texel all round, over which an edge fades. The image is upside down.
        left, right = max(seen[0] - 1, 0) / width, min(seen[2] + 1, width) / width
        top, bottom = 1 - min(seen[3] + 1, height) / height, 1 - max(seen[1] - 1, 0) / height
        # These corners are upper left, upper right, lower left and lower right, with y up.
        corners = atlas.get_texture_region_info(texture.atlas_name).texture_coordinates
        x, y, across, down = *corners[4:6], corners[2] - corners[4], corners[3] - corners[5]
        in_atlas = x + left * across, y + top * down, x + right * across, y + bottom * down
        part = self._parts[texture] = _pack_part(left, top, right, bottom, *in_atlas)
        return part


pictures_of = cache(Pictures)
