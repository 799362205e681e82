"""Reading within a limit, and writing all or nothing."""

import os
import shutil
from pathlib import Path

from brickout.errors import BrickoutError
from brickout.i18n import _


def read_limited(path: Path, limit: int) -> bytes:
    """The bytes of a file of at most `limit` bytes. No more than that is ever read."""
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


def write_atomically(path: Path, content: bytes) -> None:
    """Whenever the process is killed, the file holds its old content or its new."""
    target = Path(os.path.realpath(path))  # write through a link, not over it
    draft = target.parent / f".{os.urandom(6).hex()}.part"
    try:
        if target.exists() and not target.is_file():
            message = _("{path}: cannot be written, since it is not an ordinary file.")
            raise BrickoutError(message.format(path=path))
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(content)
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
