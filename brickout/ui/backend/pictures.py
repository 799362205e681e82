"""Draws textures from Arcade's atlas that are placed anew in each frame, with one call.

A `SpriteList` is quick for sprites that stay. These have no object each, so that placing one costs
a few microseconds.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from struct import Struct
from weakref import WeakKeyDictionary

from arcade import ArcadeContext, Texture
from PIL import Image

from brickout.ui.backend.batch import ADDED, OVER, Batch
from brickout.ui.backend.opengl import Placement
from brickout.ui.backend.software import renderer_of

# A pose is a picture's centre, its width and height, a clockwise angle in radians, and a tint's
# red, green, blue and alpha from 0 to 255.
pack_pose = Struct("9f").pack
# A corner of a triangle is given from the picture's centre in shares of it, and in the atlas.
_pack_corner = Struct("4f").pack
FAINTEST = 3  # the highest alpha of a margin, which is not drawn: clear pixels cost as much as any
_IS_SEEN = [alpha > FAINTEST for alpha in range(256)]

VERTEX_SHADER = """
in vec4 place, tint, corner;
in float angle;
noperspective out vec2 texel;
flat out vec4 colour;
void main() {
    float c = cos(angle), s = sin(angle);
    gl_Position = in_window(place.xy + mat2(c, s, -s, c) * (corner.xy * place.zw));
    texel = corner.zw;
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
            context, VERTEX_SHADER, FRAGMENT_SHADER, place=4, angle=1, tint=4, corner=4
        )
        self._corners: WeakKeyDictionary[Texture, list[bytes]] = WeakKeyDictionary()
        self._packing: object = None  # of the atlas, for which those hold

    def load(self, textures: Iterable[Texture]) -> dict[Texture, list[bytes]]:
        """Put textures in the atlas, and give their corners, which hold until more are put."""
        atlas, known = self._context.default_atlas, self._corners
        if self._packing != (packing := (atlas, atlas.version)):
            self._packing = packing
            known.clear()
        loaded = {each: known.get(each) or self._add(each) for each in dict.fromkeys(textures)}
        return loaded if self._packing == (atlas, atlas.version) else self.load(loaded)

    def draw(
        self,
        textures: Sequence[Texture],
        poses: Sequence[bytes],
        placement: Placement,
        as_light: bool = False,
    ) -> None:
        """Draw each texture in its pose, or add them to what is there."""
        context, corners = self._context, self.load(textures)
        # Light has no edges, so a small window shows no difference, and filtering is slow.
        rough = as_light and placement.scale <= 1 and renderer_of(context).in_software
        rows = [pose.join(corners[each]) for each, pose in zip(textures, poses, strict=True)]
        blend, atlas = ADDED if as_light else OVER, context.default_atlas.texture
        self._batch.draw(b"".join(rows), placement, blend, atlas, smooth=not rough)

    def _add(self, texture: Texture) -> list[bytes]:
        renderer_of(self._context).finish()  # since the atlas may be packed anew
        _slot, region = self._context.default_atlas.add(texture)
        left, top, right, _top, _left, bottom, *_rest = region.texture_coordinates
        corners = self._corners[texture] = [b""]  # so that a pose is joined before the first
        for x, y in _triangles_over(texture.image):
            across, down = x / texture.width, y / texture.height
            in_atlas = left + (right - left) * across, top + (bottom - top) * down
            corners.append(_pack_corner(across - 0.5, 0.5 - down, *in_atlas))  # it is upside down
        return corners


pictures_of = cache(Pictures)


def _triangles_over(image: Image.Image) -> list[tuple[int, int]]:
    """Cover all that shows of an image, and one pixel more, over which an edge fades."""
    left, top, right, bottom = image.getchannel("A").point(_IS_SEEN).getbbox() or (0, 0, 0, 0)
    xs = max(left - 1, 0), min(right + 1, image.width)
    ys = max(top - 1, 0), min(bottom + 1, image.height)
    corners = [(x, y) for y in ys for x in xs]
    return corners[:3] + corners[1:]
