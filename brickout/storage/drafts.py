"""Unsaved work in the editor, kept on disk so that a crash or a kill loses none of it."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from brickout.errors import BrickoutError
from brickout.files import read_limited, write_atomically
from brickout.games.protocol import decode, encode
from brickout.i18n import _
from brickout.levels import lbreakout
from brickout.levels.document import Content, Document
from brickout.levels.formats import has_toml_name
from brickout.levels.model import COLUMNS
from brickout.levels.source import MAX_FILE_SIZE, UTF_8, WESTERN
from brickout.storage.set_file import SetFile

VERSION = 2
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
    """A draft is unsaved work that was found on disk."""

    path: Path
    work: SetFile
    written: float  # seconds since the epoch


class DraftKeeper:
    """A keeper writes one editor's draft, which exists while there is unsaved work."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / f"{os.urandom(8).hex()}{SUFFIX}"
        self._kept: Content | None = None

    def keep(self, work: SetFile) -> None:
        """Write the draft if the work has changed, or if another editor has removed the file."""
        content = work.document.content
        if not work.unsaved:
            self.discard()
        elif content is not self._kept or not self.path.exists():
            source = os.fsencode(work.source or "")
            stored = _Stored(
                VERSION, content, work.document.index, source, bool(work.path), work.fingerprint
            )
            write_atomically(self.path, encode(stored))
            self._kept = content

    def discard(self) -> None:
        if self._kept:
            self._kept = None
            remove_draft(self.path)


def remove_draft(path: Path) -> None:
    with suppress(OSError):  # at worst it is offered once more
        path.unlink()


def find_drafts(folder: Path) -> tuple[list[Draft], list[str]]:
    """List the drafts, newest first, and a message for each unreadable one, which is kept."""
    drafts, faults = [], []
    for path in folder.glob(f"*{SUFFIX}"):
        try:
            drafts.append(Draft(path, _read(path), path.stat().st_mtime))
        except BrickoutError as error:
            faults.append(str(error))
        except (ValueError, LookupError, TypeError, OSError, msgspec.DecodeError):
            message = _("{path}: is damaged or from a newer Brickout, and cannot be recovered.")
            faults.append(message.format(path=path))
    return sorted(drafts, key=lambda draft: -draft.written), faults


def _read(path: Path) -> SetFile:
    fields = msgspec.msgpack.decode(read_limited(path, LARGEST))
    if fields["version"] == 1:
        _migrate_from_1(fields)
    stored = decode(encode(fields), _Stored)
    if stored.content.encoding not in (UTF_8, WESTERN):
        raise ValueError("not an encoding of level files")
    if stored.version != VERSION or not 0 <= stored.index < len(stored.content.level_set.levels):
        raise ValueError("not a draft of this version")
    source = Path(os.fsdecode(stored.source)) if stored.source else None
    document = Document(stored.content, stored.index)
    return SetFile(document, source, source if stored.in_place else None, stored.fingerprint)


def _migrate_from_1(fields: dict[str, Any]) -> None:
    """Turn version 1's lists of remarks into the text that a set now keeps from its file.

    A remark was a TOML comment and its key, or the end of an LBreakout line and that line's number.
    """
    content = fields["content"]
    is_toml = not fields["source"] or has_toml_name(Path(os.fsdecode(fields["source"])))

    def as_text(remarks: list[dict[str, Any]]) -> str:
        if is_toml:
            return "".join(f"{remark['text']}\n" for remark in remarks)
        lines = [""] * lbreakout.LEVEL_LINES
        for remark in remarks:
            line = remark["place"]
            lines[line] = lbreakout.MARKS.get(line, " " * COLUMNS) + remark["text"]
        return "\n".join(lines)

    for page in content["pages"]:
        page["text"] = as_text(page.pop("remarks"))
    content |= {"is_toml": is_toml, "head": as_text(content.pop("remarks")) if is_toml else ""}
    fields["version"] = 2
