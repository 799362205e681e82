"""Pictures of things that come and go, placed afresh from the state in each frame."""

import math
from array import array
from collections.abc import Iterable

import arcade
import numpy as np
from numpy.typing import ArrayLike, NDArray

from brickout.ui import theme
from brickout.ui.backend.pictures import pictures_of
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.sketch import DENSITY
from brickout.ui.rect import Rect
from brickout.ui.theme import Colour


class Stamps:
    """This gathers the pictures of one frame, and draws them together."""

    def __init__(self, expected: Iterable[arcade.Texture] = ()) -> None:
        """The expected textures are made and loaded one at each `draw`, before play needs them."""
        self._expected = iter(expected)
        self._textures: list[arcade.Texture] = []
        self._numbers: list[tuple[float, ...]] = []

    def put(
        self,
        texture: arcade.Texture,
        x: float,
        y: float,
        heading: float = 0,
        size: float = 1,
        tint: Colour = theme.WHITE,
        stretch: float = 1,
    ) -> None:
        """Place a `Sketch`'s texture, turned clockwise by `heading` degrees.

        Its height alone is multiplied by `stretch`.
        """
        width, height = texture.width * size / DENSITY, texture.height * size * stretch / DENSITY
        self._textures.append(texture)
        self._numbers.append((x, y, width, height, math.radians(heading), *tint))

    def draw(self, canvas: Canvas, as_light: bool = False) -> None:
        """Draw all that was put since the last frame, in that order, or add it as light."""
        if texture := next(self._expected, None):
            canvas.context.default_atlas.add(texture)
        if not self._textures:
            return
        different, rows = list(dict.fromkeys(self._textures)), array("f")
        parts = dict(zip(different, pictures_of(canvas.context).parts(different), strict=True))
        for texture, numbers in zip(self._textures, self._numbers, strict=True):
            rows.extend(numbers + parts[texture])
        canvas.pictures(rows, as_light)
        self._textures, self._numbers = [], []


def draw_alike(
    canvas: Canvas,
    textures: list[arcade.Texture],
    which: NDArray[np.intp],
    place: tuple[ArrayLike, ArrayLike],
    size: tuple[float, float],
) -> None:
    """Draw pictures of one size round these places, each with the texture that `which` numbers."""
    parts = pictures_of(canvas.context).parts(textures)
    rows = np.array([(0, 0, *size, 0, *theme.WHITE, *part) for part in parts], np.float32)[which]
    rows[:, 0], rows[:, 1] = place
    canvas.pictures(rows)


def show(canvas: Canvas, texture: arcade.Texture, x: float, y: float, size: float = 1) -> None:
    """Draw one `Sketch`'s texture, for a card or a panel."""
    scale = size / DENSITY
    canvas.picture(texture, Rect.around(x, y, texture.width * scale, texture.height * scale))
