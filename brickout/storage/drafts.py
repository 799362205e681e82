"""Unsaved work in the editor, kept on disk so that a crash or a kill loses none of it."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from brickout.errors import BrickoutError
from brickout.files import read_limited, write_atomically
from brickout.i18n import _
from brickout.levels.document import Content, Document
from brickout.levels.source import MAX_FILE_SIZE
from brickout.storage.set_file import SetFile

VERSION = 1
SUFFIX = ".draft"
LARGEST = 8 * MAX_FILE_SIZE  # bytes


class _Stored(msgspec.Struct):
    version: int
    content: Content
    index: int
    source: bytes  # as the file system has it, which need not be text
    in_place: bool
    fingerprint: str


@dataclass(frozen=True)
class Draft:
    path: Path
    work: SetFile
    written: float  # seconds since the epoch


class DraftKeeper:
    """One editor's draft, which exists while there is unsaved work."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / f"{os.urandom(8).hex()}{SUFFIX}"
        self._kept: Content | None = None

    def keep(self, work: SetFile) -> None:
        """Cheap when nothing has changed. Puts back a draft that another editor took for lost."""
        content = work.document.content
        if not work.unsaved:
            self.discard()
        elif content is not self._kept or not self.path.exists():
            source = os.fsencode(work.source or "")
            stored = _Stored(
                VERSION, content, work.document.index, source, bool(work.path), work.fingerprint
            )
            write_atomically(self.path, msgspec.msgpack.encode(stored))
            self._kept = content

    def discard(self) -> None:
        if self._kept:
            self._kept = None
            remove_draft(self.path)


def remove_draft(path: Path) -> None:
    with suppress(OSError):  # at worst it is offered once more
        path.unlink()


def find_drafts(folder: Path) -> tuple[list[Draft], list[str]]:
    """The drafts, newest first, and a message for each that cannot be read. Those are kept."""
    drafts, faults = [], []
    for path in folder.glob(f"*{SUFFIX}"):
        try:
            drafts.append(Draft(path, _read(path), path.stat().st_mtime))
        except BrickoutError as error:
            faults.append(str(error))
        except (ValueError, OSError, msgspec.DecodeError):
            message = _("{path}: is damaged or from a newer Brickout, and cannot be recovered.")
            faults.append(message.format(path=path))
    return sorted(drafts, key=lambda draft: -draft.written), faults


def _read(path: Path) -> SetFile:
    stored = msgspec.msgpack.decode(read_limited(path, LARGEST), type=_Stored)
    if stored.version != VERSION or not 0 <= stored.index < len(stored.content.level_set.levels):
        raise ValueError("not a draft of this version")
    source = Path(os.fsdecode(stored.source)) if stored.source else None
    document = Document(stored.content, stored.index)
    return SetFile(document, source, source if stored.in_place else None, stored.fingerprint)
