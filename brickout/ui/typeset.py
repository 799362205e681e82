"""Measuring, wrapping and rendering text in the bundled fonts. No installed font is used."""

import math
import unicodedata
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from brickout.ui.theme import Font, Style

FONT_FOLDER = Path(__file__).parent / "fonts"
MEASURING_SIZE = 200  # pixels; widths at other sizes are in proportion
CAP_HEIGHT = 0.71  # of the size, in both fonts
LONGEST_LINE = 400  # characters; more than fit across the canvas


@lru_cache(maxsize=32)
def font_at(font: Font, pixels: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(
        FONT_FOLDER / font.value, pixels, layout_engine=ImageFont.Layout.BASIC
    )


@lru_cache(maxsize=4096)
def width_of(text: str, style: Style) -> float:
    return font_at(style.font, MEASURING_SIZE).getlength(text) * style.size / MEASURING_SIZE


@lru_cache(maxsize=2048)
def one_line(text: str, style: Style, width: float) -> str:
    """The text without control characters, cut short with an ellipsis if it is too wide."""
    composed = unicodedata.normalize("NFC", text[:LONGEST_LINE])
    line = "".join(character if character.isprintable() else " " for character in composed)
    if width_of(line, style) <= width:
        return line
    return line[: _fitting(line, style, width - width_of("…", style))].rstrip() + "…"


@lru_cache(maxsize=512)
def wrap(text: str, style: Style, width: float) -> tuple[str, ...]:
    """Lines broken at spaces, and inside a word only when it is wider than a line."""
    lines = []
    for rest in text.split("\n"):
        while (count := max(_fitting(rest[:LONGEST_LINE], style, width), 1)) < len(rest):
            end = space if (space := rest.rfind(" ", 0, count + 1)) > 0 else count
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
        lines.append(rest)
    return tuple(lines)


def height_of(text: str, style: Style, width: float) -> float:
    return len(wrap(text, style, width)) * style.line_height


def render(text: str, font: Font, pixels: float) -> tuple[Image.Image, int, int]:
    """A line's coverage, and its top left corner seen from the start of the baseline."""
    face = font_at(font, pixels)
    left, top, right, bottom = map(math.ceil, face.getbbox(text, anchor="ls"))
    left, top = left - 1, top - 1  # a clear rim, so that filtering picks up no neighbour
    image = Image.new("L", (right - left + 1, bottom - top + 1))
    ImageDraw.Draw(image).text((-left, -top), text, 255, face, anchor="ls")
    return image, left, top


def _fitting(text: str, style: Style, width: float) -> int:
    """How many characters from the start fit in the width."""
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        if width_of(text[:middle], style) <= width:
            low = middle
        else:
            high = middle - 1
    return low
