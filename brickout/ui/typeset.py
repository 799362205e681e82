"""Measures, wraps and renders text. What the bundled fonts lack comes from an installed one."""

import math
import unicodedata
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from brickout.ui import block_font
from brickout.ui.installed_fonts import Face, face_with, has_glyph
from brickout.ui.theme import Font, Style

FONT_FOLDER = Path(__file__).parent / "fonts"
MEASURING_SIZE = 200  # pixels; widths at other sizes are in proportion
CAP_HEIGHT = 0.71  # of the size, in both fonts
LONGEST_LINE = 400  # characters; more than fit across the canvas
BLOCK_FONTS = (Font.BRICKS, Font.CONSOLE)
JOINERS = "\u200c\u200d"  # invisible, but Persian and the scripts of India are spelt with them


@lru_cache(maxsize=32)
def font_at(font: Font | Face, pixels: float) -> ImageFont.FreeTypeFont:
    """Load a font. An installed one is shaped, so that Arabic joins and Hebrew runs leftwards."""
    if isinstance(font, Face):
        return ImageFont.truetype(font.path, pixels, font.number)
    basic = ImageFont.Layout.BASIC  # the same on every machine
    return ImageFont.truetype(FONT_FOLDER / font.value, pixels, layout_engine=basic)


@lru_cache(maxsize=4096)
def width_of(text: str, style: Style) -> float:
    if _in_blocks(text, style.font):
        return block_font.width_of(text, style.size * CAP_HEIGHT, style.font is Font.BRICKS)
    runs = _runs(text, style.font)
    width = sum(font_at(font, MEASURING_SIZE).getlength(run) for font, run in runs)
    return width * style.size / MEASURING_SIZE


@lru_cache(maxsize=2048)
def one_line(text: str, style: Style, width: float) -> str:
    """Return the text without control characters, and end it with an ellipsis if too wide."""
    composed = unicodedata.normalize("NFC", text[:LONGEST_LINE])
    line = "".join(each if each.isprintable() or each in JOINERS else " " for each in composed)
    if width_of(line, style) <= width:
        return line
    return line[: _fitting(line, style, width - width_of("…", style))].rstrip() + "…"


@lru_cache(maxsize=512)
def wrap(text: str, style: Style, width: float) -> tuple[str, ...]:
    """Break text into lines at spaces, and inside a word only when it is wider than a line."""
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
    """Return a line's coverage, and its top left corner seen from the start of the baseline."""
    if _in_blocks(text, font):
        return block_font.render(text, pixels * CAP_HEIGHT, font is Font.BRICKS)
    placed, boxes, x = [], [], 0
    for source, run in _runs(text, font):
        face = font_at(source, pixels)
        left, top, right, bottom = map(math.ceil, face.getbbox(run, anchor="ls"))
        placed.append((x, run, face))
        boxes.append((x + left, top, x + right, bottom))
        x += round(face.getlength(run))
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    left, top = min(lefts) - 1, min(tops) - 1  # a clear rim, so filtering picks up no neighbour
    image = Image.new("L", (max(rights) - left + 1, max(bottoms) - top + 1))
    for x, run, face in placed:
        ImageDraw.Draw(image).text((x - left, -top), run, 255, face, anchor="ls")
    return image, left, top


def _in_blocks(text: str, font: Font) -> bool:
    return font in BLOCK_FONTS and block_font.covers(text)


def _runs(text: str, font: Font) -> list[tuple[Font | Face, str]]:
    """Split a line where its font changes. Marks and signs stay with the word before."""
    font = Font.DISPLAY if font in BLOCK_FONTS else font
    if text.isascii():
        return [(font, text)]
    bundled = Face(str(FONT_FOLDER / font.value))

    def face_of(character: str) -> Font | Face:
        return font if has_glyph(bundled, character) else face_with(character) or font

    runs: list[tuple[Font | Face, str]] = []
    for character, following in zip(text, text[1:] + " ", strict=True):
        last = runs[-1][0] if runs else None
        source: Font | Face = font
        if character == " ":  # at the end of a run that reads leftwards, it would land on the left
            source = last if last and face_of(following) == last else font
        elif not has_glyph(bundled, character) or not character.isalpha():
            if isinstance(last, Face) and has_glyph(last, character):
                source = last
            else:
                source = face_of(character)
        runs.append((source, runs.pop()[1] + character if source == last else character))
    return runs


def _fitting(text: str, style: Style, width: float) -> int:
    """Count the characters from the start that fit in the width."""
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        if width_of(text[:middle], style) <= width:
            low = middle
        else:
            high = middle - 1
    return low
