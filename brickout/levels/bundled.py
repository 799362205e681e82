"""The campaign's worlds. Each is an ordinary level file, worlds/NAME.toml, and so is its boss."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from brickout.i18n import N_
from brickout.levels.formats import read_set
from brickout.levels.model import Level, LevelSet, WorldName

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
    WorldName.CLOCKWORK: "pong",  # a rival paddle once more, with nothing at stake
}


@cache
def boss_of(world: WorldName) -> Level:
    return read_set(FOLDER / f"boss_{world}.toml").levels[0]


@cache
def world_set(world: WorldName) -> LevelSet:
    """Read a world's levels. Its boss comes last."""
    found = read_set(FOLDER / f"{world}.toml")
    levels = (replace(level, world=world) for level in found.levels)
    last = replace(boss_of(world), bonus_round=BONUS_ROUND_AFTER[world])
    return replace(found, levels=(*levels, last))


def read_ahead() -> Iterator[object]:
    """Read the campaign a file at each step, since all of it takes a quarter of a second."""
    for world in CAMPAIGN_WORLDS:
        yield boss_of(world)
        yield world_set(world)


@cache
def campaign_set() -> LevelSet:
    """Join the worlds in order. Stage n of the campaign is `levels[n - 1]`."""
    levels = tuple(level for world in CAMPAIGN_WORLDS for level in world_set(world).levels)
    return LevelSet(CAMPAIGN_NAME, levels)
