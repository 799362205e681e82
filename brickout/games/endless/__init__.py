"""Endless: the campaign's rules on generated levels that never run out."""

from dataclasses import replace
from typing import Any, ClassVar

from brickout.arithmetic import clamp
from brickout.games.campaign import Campaign
from brickout.games.campaign.migrations import from_version_1
from brickout.games.campaign.tuning import TUNINGS
from brickout.games.endless.generator import generate
from brickout.games.protocol import Setup
from brickout.i18n import N_
from brickout.levels.model import Level, LevelSet

STAGE_GAIN = 6  # pixels a second with each level, so that every run ends
LATEST_START = 999
LAST_STAGE = 10**6  # the most that a state can count


def _from_version_1(old: dict[str, Any]) -> dict[str, Any]:
    return from_version_1(old, generate(old["seed"], clamp(old["stage"], 1, LAST_STAGE)))


class Endless(Campaign):
    """Each level follows from the seed and its number, so the state carries no set."""

    name = "endless"
    migrations: ClassVar = (_from_version_1,)
    tunings: ClassVar = {
        difficulty: replace(tuning, stage_gain=STAGE_GAIN) for difficulty, tuning in TUNINGS.items()
    }

    @classmethod
    def stage_count(cls, setup: Setup) -> int:
        return LATEST_START

    @classmethod
    def packed_levels(cls, setup: Setup) -> bytes:
        return b""

    @classmethod
    def level_at(cls, stage: int, seed: int, packed_levels: bytes) -> Level:
        return generate(seed, stage)

    @property
    def level_set(self) -> LevelSet:
        """Give a set of only the level being played."""
        return LevelSet(N_("Endless"), (self.level,))

    @property
    def last_stage(self) -> int:
        return LAST_STAGE
