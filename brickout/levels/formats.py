"""Reads and writes level files in either format, for the game, the editor and the commands."""

import re
from pathlib import Path
from typing import NamedTuple

from brickout.errors import BrickoutError
from brickout.files import write_with_backup
from brickout.i18n import _
from brickout.levels import lbreakout, toml
from brickout.levels.course import faults_of
from brickout.levels.document import Content
from brickout.levels.model import STANDARD_GRID, LevelSet
from brickout.levels.picture import has_picture_name, is_picture
from brickout.levels.source import MAX_FILE_SIZE, FileWarning, LevelFileError, Source, not_unicode

_LBREAKOUT_START = re.compile(rf"\s*+(?:{lbreakout.VERSION_MARK}|{lbreakout.LEVEL_MARK})")
_TOML_LINE = re.compile(r"""^[ \t]*+(?:["']?format["']? *=|\[\[)""", re.MULTILINE)


class Reading(NamedTuple):
    """A reading is a set as it was read, with the oddities that did not stop that."""

    level_set: LevelSet
    warnings: list[FileWarning]


class CannotHoldError(BrickoutError):
    """The file's format has no place for something in the set. Nothing was written."""


def has_toml_name(path: Path) -> bool:
    """Tell whether a name ends in .toml, or in the .toml.txt that Notepad makes of that."""
    return path.name.lower().removesuffix(".txt").endswith(toml.SUFFIX)


def read_set(path: Path) -> LevelSet:
    return read_with_warnings(path).level_set


def read_with_warnings(path: Path) -> Reading:
    """Read every level, or raise a BrickoutError that names the file, the line and the cause."""
    content, warnings = read_content(path)
    return Reading(content.level_set, warnings)


def read_content(path: Path, encoding: str | None = None) -> tuple[Content, list[FileWarning]]:
    """Read a set with its file's text, so that it can be written back as it was.

    The file's name, or else its content, tells whether it is TOML.
    """
    try:
        source = None if has_picture_name(path) else Source.read(path, encoding)
    except BrickoutError:
        if not is_picture(path):
            raise
        source = None
    if source is None:
        message = _("{path}: is a picture. `brickout levels convert` makes a level of it.")
        raise LevelFileError(message.format(path=path))
    is_toml = has_toml_name(path) or (
        not _LBREAKOUT_START.match(source.text) and _TOML_LINE.search(source.text) is not None
    )
    if is_toml and source.is_guess:
        raise not_unicode(path)
    return (toml if is_toml else lbreakout).parse_content(source), source.warnings


def write_set(path: Path, level_set: LevelSet, *, lossy: bool = False) -> Path | None:
    """Write a set afresh, as `write_content` does."""
    return write_content(path, Content.of(level_set), lossy=lossy)


def write_content(path: Path, content: Content, *, lossy: bool = False) -> Path | None:
    """Write a set in the format that the name asks for, and return the old file's backup."""
    return write_with_backup(path, encode(path, content, has_toml_name(path), lossy=lossy))


def encode(path: Path, content: Content, as_toml: bool, *, lossy: bool = False) -> bytes:
    """Make the bytes of a level file. With `lossy`, leave out what LBreakout cannot hold."""
    for number, level in enumerate(content.level_set.levels if as_toml else (), 1):
        for fault in faults_of(level):
            message = _("Level {number} cannot be saved. {cause}")
            raise BrickoutError(message.format(number=number, cause=fault.cause))
    if as_toml and lbreakout.has_unreadable_names(content):
        raise CannotHoldError(_(lbreakout.UNKNOWN_ENCODING))
    lossy &= any(page.level.grid == STANDARD_GRID for page in content.pages)  # or none is left
    if not (as_toml or lossy) and (loss := next(lbreakout.losses(content), None)):
        raise CannotHoldError(loss)
    encoded = toml.rewrite(content).encode() if as_toml else lbreakout.rewrite(content)
    if len(encoded) > MAX_FILE_SIZE:
        message = _("{path}: would be larger than the limit of {limit:,} bytes. Split the set.")
        raise BrickoutError(message.format(path=path, limit=MAX_FILE_SIZE))
    return encoded
