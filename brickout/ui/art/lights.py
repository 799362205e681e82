"""White textures of light and fire, which are tinted as they are drawn."""

import arcade
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from brickout.ui.backend.memory import art_cache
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


@art_cache
def glow_texture() -> arcade.Texture:
    return _light(_polar()[0] ** 1.7)


@art_cache
def flare_texture() -> arcade.Texture:
    """Make a glow with uneven rays."""
    near, angle = _polar()
    rays = (np.sin(7 * angle) * np.sin(4 * angle + 1)) ** 4
    return _light(1.5 * near**3 + 1.1 * rays * near)


@art_cache
def billow_texture() -> arcade.Texture:
    """Make a cloud of round billows, each brightest at its middle, for fire and smoke."""
    across = np.linspace(-1, 1, 2 * RADIUS * DENSITY)
    height = np.zeros((len(across), len(across)))
    for index in range(26):
        out, turn = 0.68 * (index / 25) ** 0.5, index * 2.4  # the golden angle spreads them evenly
        away = np.hypot(across - out * np.cos(turn), across[:, None] - out * np.sin(turn))
        radius = 0.42 - 0.22 * out + 0.04 * np.sin(index * 5)
        height = np.maximum(height, (1 - (away / radius) ** 2) * (1 - 0.6 * out))
    grey, cover = 255 * (0.5 + 0.5 * height), 255 * np.minimum(4 * height, 1)
    return texture_of(Image.fromarray(np.dstack([grey, grey, grey, cover]).astype(np.uint8)))
