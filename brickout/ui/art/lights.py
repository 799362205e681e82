"""White textures that are tinted and added to the picture as light."""

from functools import cache

import arcade
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from brickout.ui.drawing.sketch import DENSITY, texture_of

RADIUS = 32  # of each, at size 1


def _light(brightness: NDArray[np.float64]) -> arcade.Texture:
    image = Image.new("RGB", brightness.shape, "white")
    image.putalpha(Image.fromarray((255 * np.clip(brightness, 0, 1)).astype(np.uint8)))
    return texture_of(image)


def _polar() -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Give each texel's nearness to the middle, from 0 at the rim to 1, and its angle."""
    across = np.linspace(-1, 1, 2 * RADIUS * DENSITY)
    return np.maximum(1 - np.hypot(across, across[:, None]), 0), np.arctan2(across, across[:, None])


@cache
def glow_texture() -> arcade.Texture:
    return _light(_polar()[0] ** 1.7)


@cache
def flare_texture() -> arcade.Texture:
    """Make a glow with uneven rays."""
    near, angle = _polar()
    rays = (np.sin(7 * angle) * np.sin(4 * angle + 1)) ** 4
    return _light(1.5 * near**3 + 1.1 * rays * near)
