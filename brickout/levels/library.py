"""Finds the sets on this computer: the player's own, and those that LBreakout installed."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from brickout.errors import BrickoutError
from brickout.levels.formats import read_with_warnings
from brickout.levels.model import LevelSet
from brickout.levels.source import plain

LBREAKOUTS = ("lbreakouthd", "lbreakout2")
# What else lies in a folder of levels. Any other file is listed, with its fault if it has one.
NOT_SETS = (".png", ".jpg", ".jpeg", ".bak", ".ini", ".db", ".zip", ".md", "~")


@dataclass(frozen=True)
class Found:
    """A file with its set, or else with the reason why it cannot be read."""

    path: Path
    own: bool  # in the player's folder; any other is edited as a copy
    level_set: LevelSet | None
    error: str = ""
    warnings: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.level_set.name if self.level_set else plain(self.path.name)

    def matches(self, query: str) -> bool:
        """Whether each word of a search is in the set's name, or in a level's name or author."""
        levels = self.level_set.levels if self.level_set else ()
        text = " ".join([self.name, *(f"{level.name} {level.author}" for level in levels)])
        folded = text.casefold()
        return all(word in folded for word in plain(query).casefold().split())


def installed_folders(
    platform: str = sys.platform, environment: Mapping[str, str] = os.environ
) -> list[Path]:
    """Where LBreakoutHD and LBreakout2 keep sets, their users' included. Few of these exist."""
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
    """Never raises: one bad file must not hide the others."""
    try:
        level_set, warnings = read_with_warnings(path)
    except BrickoutError as error:
        return Found(path, own, None, str(error))
    return Found(path, own, level_set, warnings=tuple(warning.message for warning in warnings))


def find_sets(own_folder: Path, others: Iterable[Path] | None = None) -> list[Found]:
    """The player's own sets by name, then the installed ones by name.

    A set that both LBreakouts have installed is listed once.
    """
    own = [open_set(path, own=True) for path in _files(own_folder)]
    installed: dict[LevelSet | Path, Found] = {}
    for folder in dict.fromkeys(installed_folders() if others is None else others):
        for found in map(open_set, _files(folder)):
            installed.setdefault(found.level_set or found.path, found)
    return sorted([*own, *installed.values()], key=lambda f: (not f.own, f.name.casefold(), f.path))


def _files(folder: Path) -> Iterator[Path]:
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                hidden = entry.name.startswith(".") or entry.name.lower().endswith(NOT_SETS)
                if not hidden and not _is_special(entry):
                    yield Path(entry.path)
    except OSError:  # most of the folders are not there
        return


def _is_special(entry: os.DirEntry[str]) -> bool:
    """A folder, a pipe or a device. A broken link is not: its reader will name it."""
    return os.path.exists(entry) and not os.path.isfile(entry)  # noqa: PTH110, PTH113 (never raise)
