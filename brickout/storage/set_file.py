"""The file behind a set that is edited: opening it, and saving without losing anything."""

import os
import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from brickout.errors import BrickoutError
from brickout.files import back_up, read_limited, write_atomically
from brickout.i18n import _
from brickout.levels import bundled, lbreakout, toml
from brickout.levels.document import Content, Document
from brickout.levels.formats import CannotHoldError, encode, has_toml_name, read_content
from brickout.levels.library import installed_folders
from brickout.levels.source import MAX_FILE_SIZE
from brickout.replay.recording import digest_of
from brickout.text import plain

LONGEST_STEM = 60  # characters; four bytes each still fit a file system's 255
_FORBIDDEN = re.compile(r'[<>:"/\\|?*]')  # on one platform or another
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)  # on Windows


class WouldReplaceError(BrickoutError):
    """The file is not the one that was opened. Nothing was written."""


@dataclass
class SetFile:
    """A set in the editor knows its file, and whether either has changed since they were alike."""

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
        """Open a set, or start one if the file is missing. An installed set opens as a copy."""
        path = path.absolute()
        try:
            path.stat()
        except FileNotFoundError:
            is_toml = has_toml_name(path)
            content = Content.blank(plain(path.stem if is_toml else path.name))
            content = replace(content, is_toml=is_toml)
            return cls(Document(content), path, path, saved=content)
        except OSError:
            pass  # reading it names the cause
        fingerprint = _fingerprint(path)
        content, _warnings = read_content(path)
        target = None if copy or _is_installed(path) else path
        return cls(Document(content), path, target, fingerprint, content)

    @property
    def unsaved(self) -> bool:
        return self.document.content != self.saved

    @property
    def needs_its_format(self) -> bool:
        """A set with names in an unknown encoding keeps them only as an LBreakout set."""
        return lbreakout.has_unreadable_names(self.document.content)

    def path_of_copy(self, name: str, folder: Path) -> Path:
        """Choose the file for a copy of the set, which is TOML wherever it can be."""
        path = path_for(name, folder)
        return path.with_suffix("") if self.needs_its_format else path

    def save(self, path: Path, name: str | None = None, *, overwrite: bool = False) -> Path | None:
        """Save the set, which then takes the new name if one is given.

        Only with `overwrite` does it replace another file, or its own if that has changed since.
        That file is kept as a backup, whose path is returned.
        """
        content = replace(self.document.content, name=name or self.document.content.name)
        as_toml = has_toml_name(path) or (path == self.path and content.is_toml)
        if not as_toml and content.name != plain(path.name):
            raise CannotHoldError(_("An LBreakout set has no name but that of its file."))
        encoded = encode(path, content, as_toml)
        known = self.fingerprint if path == self.path else ""
        is_other = _fingerprint(path) not in ("", known)
        if is_other and not overwrite:
            if known:
                message = _("{path} has been changed by something else since it was opened.")
            else:
                message = _("{path} exists already.")
            raise WouldReplaceError(message.format(path=path))
        backup = back_up(path) if is_other else None
        write_atomically(path, encoded)
        self.document.rename(content.name)
        self.source = self.path = path
        self.fingerprint, self.saved = digest_of(encoded).hex(), content
        return backup


def path_for(name: str, folder: Path) -> Path:
    """Choose a file name that any platform and this locale allow. The true name goes inside."""
    encoding = sys.getfilesystemencoding()
    stem = _FORBIDDEN.sub("_", name.encode(encoding, "replace").decode(encoding))
    stem = stem.removesuffix(toml.SUFFIX)[:LONGEST_STEM].strip(". ")
    if not stem or _DEVICE.match(stem):
        stem = f"_{stem}"
    return folder.absolute() / f"{stem}{toml.SUFFIX}"


def _is_installed(path: Path) -> bool:
    """Tell whether a set is bundled, installed or otherwise not the player's to write."""
    folders = {os.path.realpath(folder) for folder in (bundled.FOLDER, *installed_folders())}
    return str(path.resolve().parent) in folders or not os.access(path, os.W_OK)


def _fingerprint(path: Path) -> str:
    exists = os.path.exists(path)  # noqa: PTH110 (never raises)
    return digest_of(read_limited(path, MAX_FILE_SIZE)).hex() if exists else ""
