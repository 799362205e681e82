"""Where a player's files are: the platform's user folders, or all under BRICKOUT_HOME."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import platformdirs


@dataclass(frozen=True)
class Folders:
    """These folders hold a player's files. None of them need exist yet."""

    config: Path
    data: Path
    logs: Path

    @classmethod
    def under(cls, home: Path) -> Self:
        return cls(home, home, home / "logs")

    @classmethod
    def of_user(cls) -> Self:
        if home := os.environ.get("BRICKOUT_HOME"):
            return cls.under(Path(os.path.expanduser(home)))  # noqa: PTH111 (never raises)
        platform = platformdirs.PlatformDirs("brickout", appauthor=False)
        return cls(platform.user_config_path, platform.user_data_path, platform.user_log_path)

    @property
    def settings(self) -> Path:
        return self.config / "settings.toml"

    @property
    def store(self) -> Path:
        return self.data / "brickout.sqlite3"

    @property
    def replays(self) -> Path:
        return self.data / "replays"

    @property
    def levels(self) -> Path:
        return self.data / "levels"

    @property
    def drafts(self) -> Path:
        return self.data / "drafts"
