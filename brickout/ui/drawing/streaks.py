"""Draws many small boxes from NumPy's arrays, with no Python for each one."""

import math

import numpy as np
from numpy.typing import ArrayLike

from brickout.ui.backend.batch import corners_of
from brickout.ui.backend.quads import FIELDS
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.theme import Colour

RING_SIDES = 72
SMALL_RING = 36  # pixels of radius
_AROUND = np.arange(RING_SIDES) * math.tau / RING_SIDES


def draw_streaks(
    canvas: Canvas,
    place: tuple[ArrayLike, ArrayLike],
    size: tuple[ArrayLike, ArrayLike],
    angle: ArrayLike,
    colour: Colour,
    opacity: ArrayLike = 1,
    *,
    radius: float = 99,
    outline: float = 0,
    softness: float = 0,
) -> None:
    """Draw a box round each place, as `Canvas.box` would. Any array but x may be one number."""
    rows = np.zeros((np.size(place[0]), FIELDS), np.float32)
    alpha = colour.alpha * np.minimum(opacity, 1)
    for index, column in enumerate((*place, *size, radius, outline, angle, softness)):
        rows[:, index] = column
    rows[:, 8:11], rows[:, 11] = colour[:3], alpha
    canvas.quads(corners_of(rows[rows[:, 11] > 1]))


def draw_ring(
    canvas: Canvas, x: float, y: float, radius: float, depth: float, colour: Colour
) -> None:
    """Draw a large ring as short sides, since an outlined disc costs the whole square round it."""
    if radius < SMALL_RING:
        canvas.disc(x, y, radius, colour, depth)
        return
    side = 2 * radius * math.tan(math.pi / RING_SIDES)
    place = x + radius * np.cos(_AROUND), y + radius * np.sin(_AROUND)
    draw_streaks(canvas, place, (depth, side), _AROUND, colour, radius=0)
