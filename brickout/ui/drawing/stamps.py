"""Draws pictures of things that come and go, placed afresh from the state in each frame."""

import math
from collections.abc import Iterable

import arcade
import numpy as np
from numpy.typing import ArrayLike, NDArray

from brickout.ui import theme
from brickout.ui.backend.batch import CORNERS, corners_of
from brickout.ui.backend.pictures import pack_pose, pictures_of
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
        self._poses: list[bytes] = []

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
        self._poses.append(pack_pose(x, y, width, height, math.radians(heading), *tint))

    def draw(self, canvas: Canvas, as_light: bool = False) -> None:
        """Draw all that was put since the last frame, in that order, or add it as light."""
        pictures = pictures_of(canvas.context)
        if texture := next(self._expected, None):
            pictures.parts([texture])
        if not self._textures:
            return
        parts, pairs = pictures.parts(self._textures), zip(self._poses, self._textures, strict=True)
        corners = b"".join([(pose + parts[texture]) * CORNERS for pose, texture in pairs])
        pictures.draw(corners, canvas.settle(), as_light)
        self._textures, self._poses = [], []


def draw_alike(
    canvas: Canvas,
    textures: list[arcade.Texture],
    which: NDArray[np.intp],
    place: tuple[ArrayLike, ArrayLike],
    size: tuple[float, float],
) -> None:
    """Draw pictures of one size round these places, each with the texture that `which` numbers."""
    pictures, pose = pictures_of(canvas.context), pack_pose(0, 0, *size, 0, *theme.WHITE)
    parts = pictures.parts(textures)
    table = np.frombuffer(b"".join([pose + parts[each] for each in textures]), np.float32)
    rows = table.reshape(len(textures), -1).take(which, axis=0)
    rows[:, 0], rows[:, 1] = place
    pictures.draw(corners_of(rows), canvas.settle())


def show(canvas: Canvas, texture: arcade.Texture, x: float, y: float, size: float = 1) -> None:
    """Draw one `Sketch`'s texture, for a card or a panel."""
    scale = size / DENSITY
    canvas.picture(texture, Rect.around(x, y, texture.width * scale, texture.height * scale))
