"""Draws small textures by code, with shading and glow baked in."""

from collections.abc import Sequence
from typing import Self

import arcade
import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from brickout.ui import theme
from brickout.ui.drawing.outlines import Point, polar
from brickout.ui.rect import Rect
from brickout.ui.theme import BLACK, WHITE, Colour

DENSITY = 2  # texels to a unit, so that sprites stay sharp in a large window
OVERSAMPLING = 3  # Pillow draws without antialiasing, so draw larger and reduce
STEEL = theme.MUTED.mixed(WHITE, 0.55)
IRON = theme.LINE.mixed(theme.MUTED, 0.3)


def lit(colour: Colour, share: float = 0.3) -> Colour:
    return colour.mixed(WHITE, share)


def shaded(colour: Colour, share: float = 0.3) -> Colour:
    return colour.mixed(BLACK._replace(alpha=colour.alpha), share)


def texture_of(image: Image.Image) -> arcade.Texture:
    """Make a texture that is the right way up on the canvas, whose y runs down."""
    upturned = image.convert("RGBA").transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    return arcade.Texture(upturned, hit_box_algorithm=arcade.hitbox.algo_bounding_box)


def sprite_of(picture: arcade.Texture, x: float = 0, y: float = 0) -> arcade.Sprite:
    """Make a sprite of a `Sketch`'s texture, at the size at which it was sketched."""
    return arcade.Sprite(picture, 1 / DENSITY, x, y)


class Sketch:
    """A sketch is a small picture, drawn shape over shape in the units that it is shown in."""

    UNIT = DENSITY * OVERSAMPLING

    def __init__(self, width: int, height: int) -> None:
        self.rect = Rect(0, 0, width, height)
        self._image = Image.new("RGBA", (width * self.UNIT, height * self.UNIT))

    def box(
        self, rect: Rect, colour: Colour, radius: float = 0, lower: Colour | None = None
    ) -> Self:
        """Draw a box. With `lower`, it shades from `colour` at the top to that at the bottom."""
        mask, pen = self._mask()
        left, top, right, bottom = (
            round(edge * self.UNIT) for edge in (rect.x, rect.y, rect.right, rect.bottom)
        )
        corner = int(min(radius * self.UNIT, (right - left - 2) / 2, (bottom - top - 2) / 2))
        pen.rounded_rectangle((left, top, right - 1, bottom - 1), max(corner, 0), 255)
        return self._paint(mask, colour, lower)

    def disc(
        self, x: float, y: float, radius: float, colour: Colour, lower: Colour | None = None
    ) -> Self:
        return self.oval(Rect.around(x, y, 2 * radius, 2 * radius), colour, lower)

    def oval(self, rect: Rect, colour: Colour, lower: Colour | None = None) -> Self:
        mask, pen = self._mask()
        pen.ellipse(self._scaled([(rect.x, rect.y), (rect.right, rect.bottom)]), 255)
        return self._paint(mask, colour, lower)

    def polygon(self, points: list[Point], colour: Colour, lower: Colour | None = None) -> Self:
        mask, pen = self._mask()
        pen.polygon(self._scaled(points), 255)
        return self._paint(mask, colour, lower)

    def line(self, points: list[Point], colour: Colour, width: float = 1) -> Self:
        mask, pen = self._mask()
        pen.line(self._scaled(points), 255, round(width * self.UNIT))
        for point in self._scaled(points):
            pen.circle(point, width * self.UNIT / 2 - 0.5, 255)
        return self._paint(mask, colour, None)

    def spokes(self, x: float, y: float, radius: float, gaps: Colour | None, metal: Colour) -> Self:
        """Turn a disc into a wheel. Without a colour for the gaps, they are cut right through."""
        middle = x * self.UNIT, y * self.UNIT
        ImageDraw.Draw(self._image).circle(middle, radius * self.UNIT, gaps or (0, 0, 0, 0))
        for angle in range(0, 180, 60):
            self.line([polar(x, y, way * radius, angle) for way in (-1, 1)], metal, radius / 6)
        return self.disc(x, y, radius / 3, metal)

    def glow(self, colour: Colour, radius: float) -> Self:
        """Put a blurred copy of all that is drawn so far behind it."""
        front = self._image
        outline = front.getchannel("A").reduce(OVERSAMPLING)  # a blur has no use for the detail
        halo = outline.filter(ImageFilter.GaussianBlur(radius * DENSITY))
        cover = halo.point([level * colour.alpha // 255 for level in range(256)])
        self._image = Image.new("RGBA", front.size, colour)
        self._image.putalpha(cover.resize(front.size, Image.Resampling.NEAREST))
        self._image.alpha_composite(front)
        return self

    def image(self) -> Image.Image:
        return self._image.reduce(OVERSAMPLING)

    def texture(self) -> arcade.Texture:
        return texture_of(self.image())

    def _scaled(self, points: list[Point]) -> list[Point]:
        return [(x * self.UNIT, y * self.UNIT) for x, y in points]

    def _mask(self, mode: str = "1") -> tuple[Image.Image, ImageDraw.ImageDraw]:
        """Give a blank mask and a pen for it. Mode "L" is for a shape with soft edges."""
        mask = Image.new(mode, self._image.size)
        return mask, ImageDraw.Draw(mask)

    def _paint(self, mask: Image.Image, colour: Colour, lower: Colour | None) -> Self:
        if not (bounds := mask.getbbox()):
            return self
        shape = mask.crop(bounds)
        if lower:
            shares = np.arange(shape.height)[:, None, None] / shape.height
            ramp = np.rint(colour + np.subtract(lower, colour) * shares).astype(np.uint8)
            layer = Image.fromarray(ramp).resize(shape.size, Image.Resampling.NEAREST)
        else:
            layer = Image.new("RGBA", shape.size, colour)
        if colour.alpha == (lower or colour).alpha == 255 and mask.mode == "1":
            self._image.paste(layer, bounds, shape)  # several times quicker than blending
        else:
            alpha = Image.composite(layer.getchannel("A"), Image.new("L", shape.size), shape)
            layer.putalpha(alpha)
            self._image.alpha_composite(layer, bounds[:2])
        return self


class Symmetric(Sketch):
    """This sketch draws each shape on both sides, at x from the middle and lit from the left."""

    def plates(self, points: Sequence[Point], colour: Colour) -> Self:
        """Draw a shaded polygon, such as a wing, and its mirror image."""
        for side, tone in (-1, lit(colour, 0.12)), (1, shaded(colour, 0.14)):
            placed = [(self.rect.centre_x + side * x, y) for x, y in points]
            self.polygon(placed, tone, shaded(tone, 0.25))
        return self

    def pods(self, x: float, top: float, width: float, height: float, colour: Colour) -> Self:
        """Draw a pair of rounded boxes, such as engines."""
        for middle in self._both(x):
            rect = Rect(middle - width / 2, top, width, height)
            self.box(rect, lit(colour, 0.25), min(width, height) / 2.2, shaded(colour))
        return self

    def lamps(self, x: float, y: float, radius: float, colour: Colour) -> Self:
        for middle in self._both(x):
            self.disc(middle, y, radius, colour)
        return self

    def seams(self, points: Sequence[Point], colour: Colour, width: float = 1) -> Self:
        for side in (-1, 1):
            self.line([(self.rect.centre_x + side * x, y) for x, y in points], colour, width)
        return self

    def glass(self, y: float, width: float, height: float, colour: Colour) -> Self:
        """Draw a cockpit's canopy on the middle line."""
        rect = Rect.around(self.rect.centre_x, y, width, height)
        shine = Rect(rect.x + width * 0.22, rect.y + height * 0.16, width * 0.28, height * 0.3)
        self.oval(rect.inset(-1), theme.FIELD).oval(rect, lit(colour, 0.45), shaded(colour, 0.35))
        return self.oval(shine, WHITE.faded(0.85))

    def flames(self, x: float, top: float, width: float, length: float, colour: Colour) -> Self:
        """Draw flames that point down, or up for a negative length."""
        for middle in self._both(x):
            for share, tone in (1, colour.faded(0.85)), (0.55, WHITE):
                half, tip = width * share / 2, top + length * share
                self.polygon([(middle - half, top), (middle + half, top), (middle, tip)], tone)
        return self

    def _both(self, x: float) -> list[float]:
        return sorted({self.rect.centre_x - x, self.rect.centre_x + x})
