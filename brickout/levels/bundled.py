"""The campaign's worlds. Each is an ordinary level file, worlds/NAME.toml."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from brickout.i18n import N_
from brickout.levels.formats import read_set
from brickout.levels.model import LevelSet, WorldName

FOLDER = Path(__file__).parent / "worlds"
CAMPAIGN_NAME = N_("Campaign")
WORLD_TITLES = {
    WorldName.MEADOW: N_("Meadow"),
    WorldName.FOUNDRY: N_("Foundry"),
    WorldName.REEF: N_("Reef"),
    WorldName.NEBULA: N_("Nebula"),
    WorldName.CLOCKWORK: N_("Clockwork"),
}
CAMPAIGN_WORLDS = tuple(WorldName)  # in order of play
BONUS_ROUND_AFTER = {
    WorldName.MEADOW: "fighter",
    WorldName.FOUNDRY: "pong",
    WorldName.REEF: "maze",
    WorldName.NEBULA: "sortie",
}


@cache
def world_set(world: WorldName) -> LevelSet:
    """Read a world's levels, the last of them followed by its bonus round."""
    found = read_set(FOLDER / f"{world}.toml")
    levels = [replace(level, world=world) for level in found.levels]
    levels[-1] = replace(levels[-1], bonus_round=BONUS_ROUND_AFTER.get(world))
    return replace(found, levels=tuple(levels))


@cache
def campaign_set() -> LevelSet:
    """Join the worlds in order. Stage n of the campaign is `levels[n - 1]`."""
    levels = tuple(level for world in CAMPAIGN_WORLDS for level in world_set(world).levels)
    return LevelSet(CAMPAIGN_NAME, levels)
