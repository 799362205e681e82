"""Arguments that several commands take."""

import os
from pathlib import Path
from typing import Annotated

import typer

from brickout.core.choose import CoreName
from brickout.games.catalogue import GAMES, Entry
from brickout.games.protocol import MAX_SEED, Difficulty, Setup
from brickout.levels.formats import read_set

GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help=f"{', '.join(GAMES)}, or a level file.")
]
CoreOption = Annotated[CoreName | None, typer.Option(help="By default compiled, if it is built.")]
SeedOption = Annotated[
    int | None, typer.Option(min=0, max=MAX_SEED, help="The same seed gives the same game.")
]
StageOption = Annotated[int, typer.Option(min=1, help="The stage or level to start from.")]
DifficultyOption = Annotated[Difficulty | None, typer.Option(help="For games that have one.")]
MuteOption = Annotated[bool, typer.Option("--mute", help="Never open the audio driver.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def find_game(game: str, seed: int, stage: int, difficulty: Difficulty) -> tuple[Entry, Setup]:
    """Find the game that a name or a level file stands for, and set it up."""
    if game in GAMES:
        entry, setup = GAMES[game], Setup(seed, stage, difficulty)
    elif os.path.lexists(game) or Path(game).suffix or Path(game).name != game:
        entry, setup = GAMES["campaign"], Setup(seed, stage, difficulty, read_set(Path(game)))
    else:
        raise typer.BadParameter(f"{game!r} is no file and none of {', '.join(GAMES)}.")
    if stage > (last := entry.rules.stage_count(setup)):
        raise typer.BadParameter(f"the last stage of {game} is {last}.", param_hint="--stage")
    return entry, setup
