"""A large opaque picture, painted by code."""

from PIL import Image, ImageDraw

from brickout.ui.drawing.outlines import Point
from brickout.ui.rect import Rect
from brickout.ui.theme import Colour

FINE = 2  # Pillow draws without antialiasing, so shapes are drawn larger and reduced
_FALLING_OFF = Image.radial_gradient("L").point(lambda far: 255 * max(1 - far / 180, 0) ** 2)


def shine(image: Image.Image, rect: Rect, colour: Colour) -> None:
    """Light an oval of an image, most at its middle and not at all at its rim."""
    x, y, width, height = map(round, rect)
    mask = _FALLING_OFF.resize((width, height), Image.Resampling.BILINEAR)
    image.paste(colour[:3], (x, y), mask.point([n * colour.alpha // 255 for n in range(256)]))


class Painting:
    """A painting takes shapes one over another, and blends each as it lands."""

    def __init__(self, under: Image.Image) -> None:
        self._image = under.resize(
            (under.width * FINE, under.height * FINE), Image.Resampling.NEAREST
        )
        self._pen = ImageDraw.Draw(self._image, "RGBA")

    def polygon(self, points: list[Point], colour: Colour) -> None:
        self._pen.polygon([(x * FINE, y * FINE) for x, y in points], colour)

    def line(self, points: list[Point], colour: Colour, width: float) -> None:
        self._pen.line([(x * FINE, y * FINE) for x, y in points], colour, round(width * FINE))

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self._pen.circle((x * FINE, y * FINE), radius * FINE, colour)

    def box(self, rect: Rect, colour: Colour, radius: float = 0, outline: float = 0) -> None:
        edges = rect.x * FINE, rect.y * FINE, rect.right * FINE - 1, rect.bottom * FINE - 1
        fill, rim = (None, colour) if outline else (colour, None)
        self._pen.rounded_rectangle(edges, radius * FINE, fill, rim, round(outline * FINE))

    def glow(self, x: float, y: float, radius: float, colour: Colour) -> None:
        across = 2 * radius * FINE
        shine(self._image, Rect.around(x * FINE, y * FINE, across, across), colour)

    def image(self) -> Image.Image:
        return self._image.reduce(FINE)
