"""Saving a set, in the format that the file's name asks for."""

import os
from pathlib import Path

from brickout.errors import BrickoutError
from brickout.files import read_limited, write_atomically
from brickout.i18n import _
from brickout.levels import lbreakout, toml
from brickout.levels.model import LevelSet
from brickout.levels.reader import is_toml
from brickout.levels.source import MAX_FILE_SIZE

LARGEST_REPLACED = 64_000_000  # bytes; anything larger is no set, and was named by mistake


class CannotHoldError(BrickoutError):
    """The file's format has no place for something in the set. Nothing was written."""


def write_set(
    path: Path, level_set: LevelSet, *, lossy: bool = False, back_up: bool = False
) -> None:
    """Write all or nothing. With `lossy`, leave out what the format cannot hold.

    With `back_up`, what the file held is kept beside it, with .bak after its name.
    """
    if is_toml(path):
        text = toml.render(level_set)
    else:
        if not lossy and (loss := next(lbreakout.losses(level_set), None)):
            message = _("{path}: is not written. {cause} A .toml file holds everything.")
            raise CannotHoldError(message.format(path=path, cause=loss))
        text = lbreakout.render(level_set)
    content = encoded(path, text)
    if back_up and os.path.isfile(path):  # noqa: PTH113 (never raises)
        replaced = read_limited(path, LARGEST_REPLACED)
        if replaced != content:  # or writing twice would replace the backup too
            write_atomically(Path(f"{path}.bak"), replaced)
    write_atomically(path, content)


def encoded(path: Path, text: str) -> bytes:
    """The bytes for a level file, unless there are too many for it to be read again."""
    content = text.encode()
    if len(content) > MAX_FILE_SIZE:
        message = _("{path}: would be larger than the limit of {limit:,} bytes. Split the set.")
        raise BrickoutError(message.format(path=path, limit=MAX_FILE_SIZE))
    return content
