"""The file behind a set that is edited: opening it, and saving without losing anything."""

import os
import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from brickout.errors import BrickoutError
from brickout.files import read_limited, write_atomically
from brickout.i18n import _
from brickout.levels import bundled, lbreakout, remarks, toml
from brickout.levels.document import Content, Document, Page
from brickout.levels.library import installed_folders
from brickout.levels.reader import is_toml, read_set
from brickout.levels.source import MAX_FILE_SIZE, Source, plain
from brickout.levels.writer import CannotHoldError, encoded
from brickout.replay.recording import digest_of

LONGEST_STEM = 60  # characters; four bytes each still fit a file system's 255
_FORBIDDEN = re.compile(r'[<>:"/\\|?*]')  # on one platform or another
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)  # on Windows


class WouldReplaceError(BrickoutError):
    """The file is not the one that was opened. Nothing was written."""


@dataclass
class SetFile:
    document: Document
    source: Path | None = None  # what was asked for, or last saved
    path: Path | None = None  # where it is saved; none for a new set or a copy
    fingerprint: str = ""  # of the file as it was last read or written; empty if there was none
    saved: Content | None = None  # the content for which nothing would be lost by leaving

    @classmethod
    def new(cls) -> Self:
        content = Content.blank()
        return cls(Document(content), saved=content)

    @classmethod
    def open(cls, path: Path, copy: bool = False) -> Self:
        """A missing file starts a new set there. A set that is not the player's opens as a copy."""
        path = path.absolute()
        try:
            path.stat()
        except FileNotFoundError:
            content = Content.blank(plain(path.stem if is_toml(path) else path.name))
            return cls(Document(content), path, path, saved=content)
        except OSError:
            pass  # reading it names the cause
        fingerprint = _fingerprint(path)
        content = _read(path)
        target = None if copy or _is_installed(path) else path
        return cls(Document(content), path, target, fingerprint, content)

    @property
    def unsaved(self) -> bool:
        return self.document.content != self.saved

    def save(self, path: Path, name: str | None = None, *, overwrite: bool = False) -> None:
        """Only with `overwrite` does it replace another file, or its own if that has changed.

        The set takes the new name, if there is one, once it is saved.
        """
        content = replace(self.document.content, name=name or self.document.content.name)
        text = encoded(path, _render(path, content))
        known = self.fingerprint if path == self.path else ""
        if not overwrite and _fingerprint(path) not in ("", known):
            if known:
                message = _("{path} has been changed by something else since it was opened.")
            else:
                message = _("{path} exists already.")
            raise WouldReplaceError(message.format(path=path))
        write_atomically(path, text)
        self.document.rename(content.name)
        self.source = self.path = path
        self.fingerprint, self.saved = digest_of(text).hex(), content


def path_for(name: str, folder: Path) -> Path:
    """A file that any platform, and this locale, can name. The set's true name is inside it."""
    encoding = sys.getfilesystemencoding()
    stem = _FORBIDDEN.sub("_", name.encode(encoding, "replace").decode(encoding))
    stem = stem.removesuffix(toml.SUFFIX)[:LONGEST_STEM].strip(". ")
    if not stem or _DEVICE.match(stem):
        stem = f"_{stem}"
    return folder.absolute() / f"{stem}{toml.SUFFIX}"


def _is_installed(path: Path) -> bool:
    """Or as good as installed: the player may not write to it."""
    folders = {os.path.realpath(folder) for folder in (bundled.FOLDER, *installed_folders())}
    return str(path.resolve().parent) in folders or not os.access(path, os.W_OK)


def _read(path: Path) -> Content:
    found = read_set(path)
    if is_toml(path):
        own, *parts = remarks.in_toml(Source.read(path, toml.ENCODINGS).lines)
    else:
        own, *parts = remarks.in_lbreakout(Source.read(path, lbreakout.ENCODINGS).lines)
    if len(parts) != len(found.levels):  # inline tables, whose comments all count as the file's
        own, parts = sum(parts, own), [()] * len(found.levels)
    return Content(found.name, tuple(map(Page, found.levels, parts)), found.version, own)


def _render(path: Path, content: Content) -> str:
    level_set, parts = content.level_set, [content.remarks, *(p.remarks for p in content.pages)]
    if is_toml(path):
        return remarks.onto_toml(toml.render(level_set), parts)
    if loss := next(lbreakout.losses(level_set), None):
        raise CannotHoldError(loss)
    if content.name != plain(path.name):
        raise CannotHoldError(_("An LBreakout set has no name but that of its file."))
    return remarks.onto_lbreakout(lbreakout.render(level_set), parts)


def _fingerprint(path: Path) -> str:
    exists = os.path.exists(path)  # noqa: PTH110 (never raises)
    return digest_of(read_limited(path, MAX_FILE_SIZE)).hex() if exists else ""
