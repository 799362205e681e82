"""Saving a set, in the format that the file's name asks for."""

from pathlib import Path

from brickout.errors import BrickoutError
from brickout.files import write_atomically
from brickout.i18n import _
from brickout.levels import lbreakout, toml
from brickout.levels.model import LevelSet
from brickout.levels.reader import is_toml


class CannotHoldError(BrickoutError):
    """The file's format has no place for something in the set. Nothing was written."""


def write_set(path: Path, level_set: LevelSet, *, lossy: bool = False) -> None:
    """Write all or nothing. With `lossy`, leave out what the format cannot hold."""
    if is_toml(path):
        text = toml.render(level_set)
    else:
        if not lossy and (loss := next(lbreakout.losses(level_set), None)):
            message = _("{path}: is not written. {cause} A .toml file holds everything.")
            raise CannotHoldError(message.format(path=path, cause=loss))
        text = lbreakout.render(level_set)
    write_atomically(path, text.encode())
