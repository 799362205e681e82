"""A sketch of something with two like sides, such as an aircraft."""

from collections.abc import Sequence
from typing import Self

from brickout.ui import theme
from brickout.ui.drawing.outlines import Point
from brickout.ui.drawing.sketch import Sketch
from brickout.ui.rect import Rect
from brickout.ui.theme import BLACK, WHITE, Colour

STEEL = theme.MUTED.mixed(WHITE, 0.55)
IRON = theme.LINE.mixed(theme.MUTED, 0.3)


def lit(colour: Colour, share: float = 0.3) -> Colour:
    return colour.mixed(WHITE, share)


def shaded(colour: Colour, share: float = 0.3) -> Colour:
    return colour.mixed(BLACK._replace(alpha=colour.alpha), share)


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
