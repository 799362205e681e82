"""Adds light to what is already drawn: balls as comets, or a whole picture of light."""

from functools import cache

import numpy as np
from arcade import ArcadeContext
from numpy.typing import NDArray

from brickout.ui.backend.batch import SCREENED, Batch, corners_of
from brickout.ui.backend.opengl import Pixels, Placement
from brickout.ui.rect import Rect

COMET_VERTEX_SHADER = """
uniform float halo;
in vec2 place, way;
in float tail;
in vec3 tint;
out vec2 offset;
flat out vec4 comet;
void main() {
    vec2 corner = corner_of_quad();
    offset = vec2(corner.y > 0.0 ? halo : -max(tail, halo), corner.x > 0.0 ? halo : -halo);
    gl_Position = in_window(place + way * offset.x + vec2(-way.y, way.x) * offset.y);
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
in vec4 place, part;
out vec2 texel;
void main() {
    vec2 corner = corner_of_quad();
    gl_Position = in_window(place.xy + corner * place.zw);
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
        self._comets = Batch(
            context, COMET_VERTEX_SHADER, COMET_FRAGMENT_SHADER, place=2, way=2, tail=1, tint=3
        )
        self._picture = Batch(
            context, PICTURE_VERTEX_SHADER, PICTURE_FRAGMENT_SHADER, place=4, part=4
        )

    def comets(
        self,
        rows: NDArray[np.float32],
        radius: float,
        halo: float,
        white: float,
        placement: Placement,
    ) -> None:
        """Draw heads of one radius, paled by the share `white`, each in a halo of its colour.

        A row is a comet's x and y, its unit vector, the length of its tail, and its red, green and
        blue from 0 to 1.
        """
        self._comets.draw(
            corners_of(rows),
            placement,
            SCREENED,
            radius=radius,
            halo=halo,
            white=white,
            sharpness=placement.scale,
        )

    def picture(self, pixels: Pixels, part: Rect, place: Rect, placement: Placement) -> None:
        """Stretch a part of a picture over a place. Black adds nothing."""
        width, height = pixels.size
        top = part.y if pixels.row_order == 1 else height - part.y
        down = pixels.row_order * part.height
        row = *place, part.x / width, top / height, part.width / width, down / height
        corners = corners_of(np.array([row], np.float32))
        self._picture.draw(corners, placement, SCREENED, pixels.texture)


light_of = cache(Light)
