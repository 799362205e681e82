"""Sprites for things that come and go, placed afresh from the state in each frame."""

from collections.abc import Iterable

import arcade

from brickout.ui import theme
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.sketch import DENSITY, sprite_of
from brickout.ui.rect import Rect
from brickout.ui.theme import Colour


class Stamps:
    """This is a pool of sprites, which are placed anew for each frame."""

    def __init__(self, expected: Iterable[arcade.Texture] = ()) -> None:
        """Load the expected textures now, so that none holds up a frame of play."""
        self._sprites = arcade.SpriteList[arcade.Sprite]()
        self._sprites.preload_textures(expected)
        self._used = 0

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
        if self._used == len(self._sprites):
            self._sprites.append(sprite_of(texture))
        sprite = self._sprites[self._used]
        self._used += 1
        sprite.texture, sprite.position, sprite.angle = texture, (x, y), -heading
        sprite.scale, sprite.color = (size / DENSITY, size * stretch / DENSITY), tint

    def draw(self, canvas: Canvas, as_light: bool = False) -> None:
        """Draw all that was put since the last frame, in that order, or add it as light."""
        while len(self._sprites) > self._used:
            self._sprites.pop()
        if self._used:
            adding = canvas.context.SRC_ALPHA, canvas.context.ONE
            canvas.sprites(self._sprites, blend_function=adding if as_light else None)
        self._used = 0


def show(canvas: Canvas, texture: arcade.Texture, x: float, y: float, size: float = 1) -> None:
    """Draw one `Sketch`'s texture, for a card or a panel."""
    scale = size / DENSITY
    canvas.picture(texture, Rect.around(x, y, texture.width * scale, texture.height * scale))
