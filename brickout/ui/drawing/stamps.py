"""Pictures of things that come and go, placed afresh from the state in each frame."""

import math
from collections.abc import Iterable

import arcade

from brickout.ui import theme
from brickout.ui.backend.pictures import Picture
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.sketch import DENSITY
from brickout.ui.rect import Rect
from brickout.ui.theme import Colour


class Stamps:
    """This gathers the pictures of one frame, and draws them together."""

    def __init__(self, expected: Iterable[arcade.Texture] = ()) -> None:
        """Load the expected textures now, so that none holds up a frame of play."""
        for texture in expected:
            arcade.get_window().ctx.default_atlas.add(texture)
        self._pictures: list[Picture] = []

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
        self._pictures.append((texture, (x, y, width, height, math.radians(heading), *tint)))

    def draw(self, canvas: Canvas, as_light: bool = False) -> None:
        """Draw all that was put since the last frame, in that order, or add it as light."""
        if self._pictures:
            canvas.pictures(self._pictures, as_light)
            self._pictures.clear()


def show(canvas: Canvas, texture: arcade.Texture, x: float, y: float, size: float = 1) -> None:
    """Draw one `Sketch`'s texture, for a card or a panel."""
    scale = size / DENSITY
    canvas.picture(texture, Rect.around(x, y, texture.width * scale, texture.height * scale))
