"""The campaign's rules on generated levels that never run out."""

from dataclasses import replace
from typing import ClassVar

from brickout.games.campaign import Campaign, CampaignBot
from brickout.games.campaign.tuning import TUNINGS
from brickout.games.endless.generator import generate
from brickout.games.protocol import Setup
from brickout.i18n import N_
from brickout.levels.model import Level, LevelSet

STAGE_GAIN = 6  # pixels a second with each level, so that every run ends
LATEST_START = 999


class Endless(Campaign):
    name = "endless"
    tunings: ClassVar = {
        difficulty: replace(tuning, stage_gain=STAGE_GAIN) for difficulty, tuning in TUNINGS.items()
    }

    @classmethod
    def stage_count(cls, setup: Setup) -> int:
        return LATEST_START

    @classmethod
    def packed_levels(cls, setup: Setup) -> bytes:
        return b""  # they follow from the seed

    @property
    def level_set(self) -> LevelSet:
        """Holds only the level being played."""
        return LevelSet(N_("Endless"), (self.level,))

    @property
    def level(self) -> Level:
        return generate(self.state.seed, self.state.stage)

    @property
    def last_stage(self) -> int:
        return 10**6  # the most that a state can count


class EndlessBot(CampaignBot):
    pass
