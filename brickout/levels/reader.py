"""The one way in for a level file, shared by the game, the browser, the editor and the commands."""

from pathlib import Path
from typing import NamedTuple

from brickout.errors import BrickoutError
from brickout.i18n import _
from brickout.levels import lbreakout, toml
from brickout.levels.model import LevelSet
from brickout.levels.source import FileWarning, Source


class Reading(NamedTuple):
    level_set: LevelSet
    warnings: list[FileWarning]


def is_toml(path: Path) -> bool:
    """Any other name is an LBreakout set's: those have no extension, and may have dots.

    Notepad and browsers add .txt to a name.
    """
    return path.name.lower().removesuffix(".txt").endswith(toml.SUFFIX)


def is_picture(path: Path) -> bool:
    return path.name.lower().endswith((".png", ".jpg", ".jpeg"))


def read_with_warnings(path: Path) -> Reading:
    """Every level of the file, or a BrickoutError that names the file, the line and the cause."""
    if is_picture(path):
        message = _("{path}: is a picture. `brickout levels convert` makes a level of it.")
        raise BrickoutError(message.format(path=path))
    if is_toml(path):
        source = Source.read(path, toml.ENCODINGS)
        return Reading(toml.parse(source), source.warnings)
    source = Source.read(path, lbreakout.ENCODINGS)
    return Reading(lbreakout.parse(source), source.warnings)


def read_set(path: Path) -> LevelSet:
    return read_with_warnings(path).level_set
