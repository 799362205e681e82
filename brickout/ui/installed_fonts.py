"""Finds an installed font for a character that the bundled fonts lack."""

import subprocess
import sys
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import ImageFont

TRIAL_SIZE = 12  # pixels
NO_CHARACTER = "\U0010ffff"  # no font has it, so each draws its sign for a missing glyph
FONTCONFIG_PATIENCE = 5  # seconds

# What each system comes with, best first. Pillow finds these by their file names.
SYSTEM_FONTS = {
    "win32": (
        "segoeui.ttf", "msyh.ttc", "msjh.ttc", "YuGothR.ttc", "malgun.ttf", "Nirmala.ttf",
        "Nirmala.ttc", "LeelawUI.ttf", "ebrima.ttf", "gadugi.ttf", "mmrtext.ttf", "himalaya.ttf",
        "seguisym.ttf", "seguihis.ttf", "simsunb.ttf",
    ),
    "darwin": (
        "Hiragino Sans GB.ttc", "Arial Unicode.ttf", "GeezaPro.ttc", "KefaIII.ttf", "Kefa.ttc",
        "Khmer Sangam MN.ttf", "Sinhala Sangam MN.ttc", "Myanmar Sangam MN.ttc",
        "Apple Symbols.ttf",
    ),
}  # fmt: skip


class Face(NamedTuple):
    """A face is a font file, and which of the fonts in it is meant."""

    path: str
    number: int = 0


@lru_cache(maxsize=8192)
def has_glyph(face: Face, character: str) -> bool:
    """Tell whether the face draws this character as something other than a missing one."""
    try:
        return _looks(face, character) != _missing(face)
    except OSError:  # it is damaged, or holds coloured pictures of one size
        return False


@lru_cache(maxsize=4096)
def face_with(character: str) -> Face | None:
    """Return the best installed face that has this character, if there is one."""
    return next((face for face in installed() if has_glyph(face, character)), None)


@cache
def installed() -> list[Face]:
    """List faces that cover every installed script between them, the desktop's favourite first."""
    faces = []
    for name in SYSTEM_FONTS.get(sys.platform, ()):
        with suppress(OSError):
            faces.append(Face(str(ImageFont.truetype(name).path)))
    return faces or _ask_fontconfig()


def _ask_fontconfig() -> list[Face]:
    command = ["fc-match", "--sort", "--format", "%{index} %{file}\n", "sans-serif"]
    try:
        listing = subprocess.check_output(
            command, stderr=subprocess.DEVNULL, timeout=FONTCONFIG_PATIENCE, errors="replace"
        )
    except (OSError, subprocess.SubprocessError):
        return []
    lines = (line.partition(" ") for line in listing.splitlines())
    return [Face(path, int(number)) for number, _, path in lines if number.isdigit()]


@cache
def _trial_font(face: Face) -> ImageFont.FreeTypeFont:
    basic = ImageFont.Layout.BASIC
    return ImageFont.FreeTypeFont(face.path, TRIAL_SIZE, face.number, layout_engine=basic)


@cache
def _missing(face: Face) -> tuple[bytes, float]:
    return _looks(face, NO_CHARACTER)


def _looks(face: Face, character: str) -> tuple[bytes, float]:
    font = _trial_font(face)
    return bytes(font.getmask(character)), font.getlength(character)
