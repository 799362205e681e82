"""Draws pictures of things that come and go, placed afresh from the state in each frame."""

import math
from collections.abc import Iterable, Iterator

import arcade

from brickout.ui import theme
from brickout.ui.backend.pictures import pack_pose, pictures_of
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.sketch import DENSITY
from brickout.ui.rect import Rect
from brickout.ui.theme import Colour


class Stamps:
    """This gathers the pictures of one frame, and draws them together."""

    def __init__(self, expected: Iterable[arcade.Texture] = ()) -> None:
        """The expected textures are made and loaded one at each `draw`, before play needs them."""
        self._expected = loading(expected)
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

    def fit(self, texture: arcade.Texture, x: float, y: float, width: float, height: float) -> None:
        """Place a texture upright, stretched to this size round a centre."""
        self._textures.append(texture)
        self._poses.append(pack_pose(x, y, width, height, 0, 255, 255, 255, 255))

    def draw(self, canvas: Canvas, as_light: bool = False) -> None:
        """Draw all that was put since the last frame, in that order, or add it as light."""
        next(self._expected, None)
        if self._textures:
            pictures_of(canvas.context).draw(self._textures, self._poses, canvas.settle(), as_light)
            self._textures, self._poses = [], []


def loading(textures: Iterable[arcade.Texture]) -> Iterator[object]:
    """Make textures ready to be drawn, one at each step."""
    return map(pictures_of(arcade.get_window().ctx).load, zip(textures, strict=True))


def show(canvas: Canvas, texture: arcade.Texture, x: float, y: float, size: float = 1) -> None:
    """Draw one `Sketch`'s texture, for a card or a panel."""
    scale = size / DENSITY
    canvas.picture(texture, Rect.around(x, y, texture.width * scale, texture.height * scale))
