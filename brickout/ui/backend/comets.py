"""Adds balls to what is already drawn, as comets of light."""

from functools import cache

import numpy as np
from arcade import ArcadeContext
from numpy.typing import NDArray

from brickout.ui.backend.batch import SCREENED, Batch, corners_of
from brickout.ui.backend.opengl import Placement

VERTEX_SHADER = """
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
FRAGMENT_SHADER = """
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


@cache
def _batch(context: ArcadeContext) -> Batch:
    return Batch(context, VERTEX_SHADER, FRAGMENT_SHADER, place=2, way=2, tail=1, tint=3)


def draw_comets(
    context: ArcadeContext,
    rows: NDArray[np.float32],
    radius: float,
    halo: float,
    white: float,
    placement: Placement,
) -> None:
    """Draw heads of one radius, paled by the share `white`, each in a halo of its colour.

    A row is a comet's x and y, its unit vector, the length of its tail, and its red, green and blue
    from 0 to 1.
    """
    corners, sharpness = corners_of(rows), placement.scale
    _batch(context).draw(
        corners, placement, SCREENED, radius=radius, halo=halo, white=white, sharpness=sharpness
    )
