"""`brickout play`: open the window in a game."""

from typing import Annotated

import typer

from brickout.cli.common import CoreOption, MuteOption
from brickout.cli.game_options import (
    DailyOption,
    DifficultyOption,
    GameArgument,
    PlayersOption,
    SeedOption,
    StageOption,
    TierOption,
    choose_game,
)
from brickout.core.choose import choose_core
from brickout.ui import requests
from brickout.ui.launch import launch


def play(
    game: GameArgument,
    seed: SeedOption = None,
    stage: StageOption = 1,
    difficulty: DifficultyOption = None,
    tier: TierOption = None,
    daily: DailyOption = None,
    players: PlayersOption = 1,
    core: CoreOption = None,
    mute: MuteOption = False,
    record: Annotated[
        bool, typer.Option("--record", help="Keep a replay of Storm, as of every other game.")
    ] = False,
    sandbox: Annotated[
        bool, typer.Option("--sandbox", help="Storm with no clock, and up to a million balls.")
    ] = False,
) -> None:
    """Open the window in a game."""
    entry, asked = choose_game(game, seed, stage, None, players, tier, daily)
    seed = asked.seed if daily else seed
    request: requests.Request = requests.Play(entry, asked, seed, difficulty, record)
    if sandbox:
        if entry.name != "storm":
            raise typer.BadParameter("only storm has a sandbox.", param_hint="--sandbox")
        if record:
            raise typer.BadParameter("the sandbox keeps no replay.", param_hint="--record")
        request = requests.Sandbox(stage)
    launch(choose_core(core), not mute, request)
