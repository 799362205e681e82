"""Reads files within a limit, writes them all or nothing, and keeps what is replaced."""

import filecmp
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO

from brickout.errors import BrickoutError
from brickout.i18n import _


def read_limited(path: Path, limit: int) -> bytes:
    """Read a file of at most `limit` bytes, and refuse a larger one without reading it all."""
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        message = _("{path}: cannot be read: {cause}.")
        raise BrickoutError(message.format(path=path, cause=error.strerror)) from error
    if len(content) > limit:
        message = _("{path}: is larger than the limit of {limit:,} bytes.")
        raise BrickoutError(message.format(path=path, limit=limit))
    return content


def unzip(packed: bytes, limit: int) -> bytes:
    """Undo `zlib.compress`. Raise ValueError for damage, or for more than `limit` bytes."""
    stream = zlib.decompressobj()
    try:
        content = stream.decompress(packed, limit + 1)
    except zlib.error as error:
        raise ValueError("packed data is damaged") from error
    if len(content) > limit or not stream.eof or stream.unused_data:
        raise ValueError("packed data is damaged or too large")
    return content


def write_atomically(path: Path, content: bytes) -> None:
    """Write a file so that, whenever the process is killed, it has its old content or its new."""
    with writing_atomically(path) as file:
        file.write(content)


@contextmanager
def writing_atomically(path: Path) -> Iterator[BinaryIO]:
    """Open a draft that replaces the file once the block has ended without an error."""
    target = Path(os.path.realpath(path))  # write through a link, not over it
    draft = target.parent / f".{os.urandom(6).hex()}.part"
    try:
        if target.exists() and not target.is_file():
            message = _("{path}: cannot be written, since it is not an ordinary file.")
            raise BrickoutError(message.format(path=path))
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        message = _("{path}: cannot be written: {cause}.")
        raise BrickoutError(message.format(path=path, cause=error.strerror)) from error


def write_with_backup(path: Path, content: bytes) -> Path | None:
    """Write a file that the user named, and return where its old content went, if it had other."""
    try:
        same_size = path.is_file() and path.stat().st_size == len(content)
        unchanged = same_size and path.read_bytes() == content
    except OSError:
        unchanged = False
    backup = None if unchanged else back_up(path)
    write_atomically(path, content)
    return backup


def back_up(path: Path) -> Path | None:
    """Copy a file, if it exists, to NAME.bak or else NAME.2.bak and so on, and return the copy.

    No earlier backup is ever replaced. One that has the same content serves again.
    """
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        return None
    names = (Path(f"{path}.{number}.bak" if number > 1 else f"{path}.bak") for number in count(1))
    try:
        while not _copy_if_free(path, backup := next(names)):
            if backup.is_file() and not backup.samefile(path) and filecmp.cmp(path, backup, False):
                break
    except OSError as error:
        message = _("{path}: is left as it is, since no copy of it can be kept: {cause}.")
        raise BrickoutError(message.format(path=path, cause=error.strerror)) from error
    return backup


def backup_notice(path: Path, backup: Path) -> str:
    """Tell the user where a replaced file went."""
    return _("The old {path} is kept as {backup}.").format(path=path, backup=backup)


def _copy_if_free(source: Path, target: Path) -> bool:
    try:
        copy = target.open("xb")
    except OSError:
        if os.path.lexists(target):  # Windows says "permission denied" of a folder
            return False
        raise
    try:
        with copy, source.open("rb") as original:
            shutil.copymode(source, target)
            shutil.copyfileobj(original, copy)
            copy.flush()
            os.fsync(copy.fileno())
    except BaseException:
        target.unlink()
        raise
    return True
