"""Draws many small boxes from NumPy's arrays, with no Python for each one."""

import math

import numpy as np
from numpy.typing import ArrayLike

from brickout.ui.backend.batch import corners_of
from brickout.ui.backend.quads import FIELDS
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.theme import Colour

SMALL_RING = 36  # pixels of radius
ROUNDNESS = 3.5  # sides for the root of a ring's radius, so that no corner stands out half a pixel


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
    sides = math.ceil(ROUNDNESS * math.sqrt(radius))
    around, side = np.arange(sides) * (math.tau / sides), 2 * radius * math.tan(math.pi / sides)
    place = x + radius * np.cos(around), y + radius * np.sin(around)
    draw_streaks(canvas, place, (depth, side), around, colour, radius=0)
