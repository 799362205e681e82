"""Finds the sets on this computer: the player's own, and those that LBreakout installed."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from brickout.errors import BrickoutError
from brickout.levels import picture
from brickout.levels.formats import has_toml_name, read_with_warnings
from brickout.levels.model import LevelSet
from brickout.text import plain

LBREAKOUTS = ("lbreakouthd", "lbreakout2")
# What else lies in a folder of levels. Any other file is listed, with its fault if it has one.
NOT_SETS = (*picture.SUFFIXES, ".bak", ".ini", ".db", ".zip", ".md", "~")
BATCH = 150_000  # bytes of LBreakout sets that are read between two frames
TOML_COST = 12  # such bytes take as long to read as one of TOML
FILE_COST = 2_000  # bytes that take as long to read as opening a file does

Stamp = tuple[int, ...]  # a file's size, and then whatever else changes when it is written


@dataclass(frozen=True)
class Found:
    """A file was found, and has either its set or the reason why it cannot be read."""

    path: Path
    own: bool  # in the player's folder; any other is edited as a copy
    level_set: LevelSet | None
    error: str = ""
    warnings: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.level_set.name if self.level_set else plain(self.path.name)

    @cached_property
    def search_text(self) -> str:
        """The set's name and its levels' names and authors are searched, in any case."""
        levels = self.level_set.levels if self.level_set else ()
        names = (f"{level.name} {level.author}" for level in levels)
        return " ".join([self.name, *names]).casefold()

    @cached_property
    def likeness(self) -> tuple[str, int] | Path:
        """This is equal for two installed copies of one set."""
        return (self.name, hash(self.level_set)) if self.level_set and not self.own else self.path


class Library:
    """The library reads the sets a batch at a time, and again only those whose files change."""

    def __init__(self, own_folder: Path, others: Iterable[Path] | None = None) -> None:
        self.sets: list[Found] = []  # the player's own by name, then the installed ones by name
        self._own_folder = own_folder
        self._folders = dict.fromkeys(
            [own_folder, *(installed_folders() if others is None else others)]
        )
        self._stamps: dict[str, Stamp] = {}
        self._found: dict[str, Found] = {}
        self._unread: dict[str, None] = {}  # in the order in which they will be read
        self._slow: tuple[object, Future[Found]] | None = None  # a file as it was, and its reading
        self.rescan()

    @property
    def is_reading(self) -> bool:
        return bool(self._unread)

    def rescan(self) -> Path | None:
        """Note which files have come, gone or changed, and read a batch. Return one that is new."""
        old, self._stamps = self._stamps, dict(each for at in self._folders for each in _files(at))
        changed = [file for file, stamp in self._stamps.items() if stamp != old.get(file)]
        self._unread = {file: None for file in (*changed, *self._unread) if file in self._stamps}
        self.read_batch()
        return next((Path(file) for file in changed if file not in old), None)

    def read_batch(self) -> None:
        """Read as many files as there is time for between two frames, or go on with a large one."""
        size = 0
        for file in list(self._unread):
            path = Path(file)
            size += (cost := _cost(path, self._stamps[file][0]))
            if size > max(BATCH, cost):
                break
            read = partial(open_set, path, own=path.parent == self._own_folder)
            found = read() if cost <= BATCH else self._read_slowly(file, read)
            if not found:
                break
            del self._unread[file]
            self._found[file] = found
        listed: dict[object, Found] = {}  # a set that both LBreakouts have is listed once
        for found in filter(None, map(self._found.get, self._stamps)):
            listed.setdefault(found.likeness, found)
        self.sets = sorted(
            listed.values(), key=lambda found: (not found.own, found.name.casefold())
        )

    def search(self, query: str) -> list[Found]:
        """Find the sets that have every word, first those that have them all in their own name."""
        phrase = plain(query).casefold().strip()
        words = phrase.split()
        matching = (each for each in self.sets if all(word in each.search_text for word in words))
        return sorted(matching, key=lambda found: phrase not in found.name.casefold())

    def _read_slowly(self, file: str, read: Callable[[], Found]) -> Found | None:
        """Read a file on a thread, and give its set if that is done."""
        if not self._slow or self._slow[0] != (file, self._stamps[file]):
            thread = ThreadPoolExecutor(1, "set reader")
            self._slow = (file, self._stamps[file]), thread.submit(read)
            thread.shutdown(wait=False)
        return self._slow[1].result() if wait([self._slow[1]], 0.005).done else None


def is_slow_to_read(path: Path) -> bool:
    """Tell whether reading a set, or writing it again, would take longer than a frame may."""
    try:
        return _cost(path, path.stat().st_size) > BATCH
    except OSError:
        return False  # reading it names the cause


def _cost(path: Path, size: int) -> int:
    return size * (TOML_COST if has_toml_name(path) else 1) + FILE_COST


def installed_folders(
    platform: str = sys.platform, environment: Mapping[str, str] = os.environ
) -> list[Path]:
    """List where LBreakoutHD, LBreakout2 and their users keep sets. Few of these exist."""
    home = Path(environment.get("HOME") or environment.get("USERPROFILE") or ".")
    users = [home / ".lbreakouthd" / "levels", home / ".lgames" / "lbreakout2-levels"]
    if platform == "win32":
        names = ("ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA")
        roots = [Path(environment[name]) for name in names if environment.get(name)]
    else:
        listed = environment.get("XDG_DATA_DIRS", "").split(":")
        shares = [*filter(None, listed), "/usr/local/share", "/usr/share"]
        if platform == "darwin":
            shares += ["/opt/homebrew/share", "/opt/local/share"]
        roots = [Path(share, inner) for share in shares for inner in ("games", "")]
    return users + [root / game / "levels" for game in LBREAKOUTS for root in roots]


def open_set(path: Path, own: bool = False) -> Found:
    """Read a set without ever raising, since one bad file must not hide the others."""
    try:
        level_set, warnings = read_with_warnings(path)
    except BrickoutError as error:
        return Found(path, own, None, str(error))
    return Found(path, own, level_set, warnings=tuple(warning.message for warning in warnings))


def _files(folder: Path) -> Iterator[tuple[str, Stamp]]:
    """List a folder's files by name. Folders, pipes and devices are left out."""
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: (entry.name.casefold(), entry.name))
    except OSError:  # most of the folders are not there
        return
    for entry in entries:
        if entry.name.startswith(".") or entry.name.lower().endswith(NOT_SETS):
            continue
        try:
            status = entry.stat()
        except OSError:  # a broken link, which the reader will name
            yield entry.path, (0,)
            continue
        if stat.S_ISREG(status.st_mode):
            yield entry.path, (status.st_size, status.st_mtime_ns, status.st_ino)
