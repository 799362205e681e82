"""The one palette, set of fonts and spacing scale. Sizes are in pixels of the canvas."""

from enum import StrEnum
from typing import NamedTuple

from brickout.ui.rect import Rect


class Colour(NamedTuple):
    """A colour has four channels, each from 0 to 255."""

    red: int
    green: int
    blue: int
    alpha: int = 255

    def faded(self, opacity: float) -> "Colour":
        """Return this colour with its alpha scaled by an opacity from 0 to 1."""
        return Colour(self.red, self.green, self.blue, round(self.alpha * min(max(opacity, 0), 1)))

    def mixed(self, other: "Colour", share: float) -> "Colour":
        """Return this colour with `share` of it, from 0 to 1, replaced by the other."""
        red, green, blue, alpha = self  # written out, since a frame mixes hundreds
        return Colour(
            round(red + (other.red - red) * share),
            round(green + (other.green - green) * share),
            round(blue + (other.blue - blue) * share),
            round(alpha + (other.alpha - alpha) * share),
        )


BLACK = Colour(0, 0, 0)
WHITE = Colour(255, 255, 255)
FIELD = Colour(11, 8, 24)  # where the ball flies
BACKGROUND = Colour(18, 13, 36)
PANEL = Colour(35, 26, 66)
RAISED = Colour(54, 41, 98)
LINE = Colour(88, 71, 144)
MUTED = Colour(180, 168, 218)
TEXT = Colour(246, 242, 255)
ACCENT = Colour(72, 216, 255)
GOLD = Colour(255, 205, 76)
GOOD = Colour(92, 228, 148)
DANGER = Colour(255, 100, 112)
# Of two players. They stay apart under colour blindness, and the second paddle has marked ends.
SEAT_COLOURS = Colour(72, 200, 255), Colour(255, 128, 72)


class Hues(NamedTuple):
    """These are the six colours of bricks."""

    red: Colour
    orange: Colour
    yellow: Colour
    green: Colour
    blue: Colour
    magenta: Colour


HUES = Hues(
    Colour(255, 84, 104),
    Colour(255, 148, 62),
    Colour(255, 214, 74),
    Colour(72, 218, 132),
    Colour(66, 156, 255),
    Colour(200, 106, 255),
)
# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
COLOUR_BLIND_HUES = Hues(
    Colour(213, 94, 0),
    Colour(230, 159, 0),
    Colour(240, 228, 66),
    Colour(0, 158, 115),
    Colour(86, 180, 233),
    Colour(204, 121, 167),
)


def hues_for(colour_blind: bool) -> Hues:
    return COLOUR_BLIND_HUES if colour_blind else HUES


class Font(StrEnum):  # quick to hash, which every line of text does
    """A font is a bundled file, or a style of `block_font`, which DISPLAY stands in for."""

    TEXT = "BrickoutText.otf"
    DISPLAY = "BrickoutDisplay.otf"
    BRICKS = "bricks"
    CONSOLE = "console"


class Style(NamedTuple):
    """A style is a font at a size in canvas pixels."""

    font: Font
    size: float

    @property
    def line_height(self) -> float:
        return self.size * 1.4


SMALL = Style(Font.TEXT, 16)
BODY = Style(Font.TEXT, 20)
CAPTION = Style(Font.DISPLAY, 15)
STRONG = Style(Font.DISPLAY, 22)
HEADING = Style(Font.DISPLAY, 32)
TITLE = Style(Font.DISPLAY, 52)
# At these sizes a dot of the block font is a whole number of canvas pixels.
CONSOLE = Style(Font.CONSOLE, 19.75)
CONSOLE_LARGE = Style(Font.CONSOLE, 29.5)
BANNER = Style(Font.BRICKS, 39.5)
MARQUEE = Style(Font.BRICKS, 59.25)

GAP_S, GAP, GAP_L, GAP_XL = 8, 16, 24, 40
RADIUS = 7

CANVAS = Rect(0, 0, 1280, 720)
STAGE = Rect(0, 0, 1280, 680)  # the part of the canvas that the key bar never covers
HINT_BAR = Rect(0, 680, 1280, 40)
