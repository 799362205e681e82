"""The arguments that choose a game and set it up."""

import os
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from brickout.games.catalogue import GAMES, Entry
from brickout.games.protocol import MAX_SEATS, MAX_SEED, MAX_TIER, Difficulty, Setup
from brickout.late import late_modules

if TYPE_CHECKING:
    from brickout.games.cascade import unlocks
    from brickout.levels import formats
else:  # most games need neither
    unlocks, formats = late_modules("brickout", "games.cascade.unlocks levels.formats")

GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help=f"{', '.join(GAMES)}, or a level file.")
]
SeedOption = Annotated[
    int | None, typer.Option(min=0, max=MAX_SEED, help="The same seed gives the same game.")
]
StageOption = Annotated[int, typer.Option(min=1, help="The stage or level to start from.")]
DifficultyOption = Annotated[Difficulty | None, typer.Option(help="For games that have one.")]
PlayersOption = Annotated[
    int, typer.Option(min=1, max=MAX_SEATS, help="Two play together, each with a paddle.")
]
TierOption = Annotated[
    int | None, typer.Option(min=1, max=MAX_TIER, help="Cascade's tier: each adds a hardship.")
]
DailyOption = Annotated[
    datetime | None,
    typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="Cascade's run of that day."),
]


def choose_game(
    game: str,
    seed: int | None,
    stage: int,
    difficulty: Difficulty | None,
    players: int,
    tier: int | None,
    daily: datetime | None,
) -> tuple[Entry, Setup]:
    """Find the game that a name or a level file stands for, and set it up as the options say."""
    is_file = os.path.lexists(game) or Path(game).suffix or Path(game).name != game
    if game not in GAMES and not is_file:
        raise typer.BadParameter(f"{game!r} is no file and none of {', '.join(GAMES)}.")
    if game.lower().endswith(".replay"):
        raise typer.BadParameter("that is a replay, which `brickout replay` opens.")
    entry = GAMES.get(game, GAMES["campaign"])
    levels = None if game in GAMES else formats.read_set(Path(game))
    setup = Setup(1 if seed is None else seed, stage, difficulty or Difficulty.NORMAL, levels)
    if stage > (last := entry.rules.stage_count(setup)):
        raise typer.BadParameter(f"the last stage of {game} is {last}.", param_hint="--stage")
    if players > 1 and not entry.for_two:
        names = ", ".join(name for name in GAMES if GAMES[name].for_two)
        raise typer.BadParameter(f"two can play {names} or a level file.", param_hint="--players")
    if (tier or daily) and entry.name != "cascade":
        hint = "--tier" if tier else "--daily"
        raise typer.BadParameter("only cascade has this.", param_hint=hint)
    if daily and (tier or seed is not None):
        raise typer.BadParameter("the date sets the seed and the tier.", param_hint="--daily")
    if daily:
        setup = unlocks.daily_setup(daily.date().isoformat())
    return entry, replace(setup, players=players, tier=tier or setup.tier)
