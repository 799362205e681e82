"""A large opaque picture, painted by code."""

from PIL import Image, ImageDraw

from brickout.ui import theme
from brickout.ui.art.palettes import Palette
from brickout.ui.drawing.outlines import Point
from brickout.ui.rect import Rect
from brickout.ui.theme import BLACK, Colour

FINE = 2  # Pillow draws without antialiasing, so shapes are drawn larger and reduced


class Painting:
    """Shapes blend as they land."""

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

    def glass(self, rect: Rect, palette: Palette) -> None:
        """A dark pane that text can be read on."""
        self.box(rect, palette.sky.mixed(BLACK, 0.45).faded(0.72), theme.RADIUS)
        self.box(rect, palette.frame.faded(0.75), theme.RADIUS, outline=1.5)

    def image(self) -> Image.Image:
        return self._image.reduce(FINE)
