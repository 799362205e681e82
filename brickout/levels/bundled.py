"""The campaign's worlds. Each is an ordinary level file, worlds/NAME.toml."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from brickout.i18n import N_
from brickout.levels.formats import read_set
from brickout.levels.model import LevelSet, World

FOLDER = Path(__file__).parent / "worlds"
CAMPAIGN_NAME = N_("Campaign")
WORLD_TITLES = {
    World.MEADOW: N_("Meadow"),
    World.FOUNDRY: N_("Foundry"),
    World.REEF: N_("Reef"),
    World.NEBULA: N_("Nebula"),
    World.CLOCKWORK: N_("Clockwork"),
}
CAMPAIGN_WORLDS = (World.MEADOW, World.FOUNDRY, World.REEF, World.NEBULA)  # in order of play
BONUS_ROUND_AFTER = {
    World.MEADOW: "fighter",
    World.FOUNDRY: "pong",
    World.REEF: "maze",
    World.NEBULA: "sortie",
}


@cache
def world_set(world: World) -> LevelSet:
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
