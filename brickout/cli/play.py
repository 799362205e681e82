"""`brickout play`: open the window in a game."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from brickout.cli.options import (
    CoreOption,
    DifficultyOption,
    GameArgument,
    MuteOption,
    SeedOption,
    StageOption,
    find_game,
)
from brickout.core.choose import choose_core
from brickout.games.protocol import Difficulty

if TYPE_CHECKING:
    from brickout.ui.app import App


def play(
    game: GameArgument,
    seed: SeedOption = None,
    stage: StageOption = 1,
    difficulty: DifficultyOption = None,
    core: CoreOption = None,
    mute: MuteOption = False,
    record: Annotated[
        bool, typer.Option("--record", help="Keep a replay of Storm, as of every other game.")
    ] = False,
) -> None:
    """Open the window in a game."""
    from brickout.ui.launch import launch

    entry, asked = find_game(game, 0, stage, Difficulty.NORMAL)

    def start(app: "App") -> None:
        from brickout.ui.screens.play import new_setup, start_game

        usual = new_setup(app)
        chosen_seed = usual.seed if seed is None else seed
        setup = replace(asked, seed=chosen_seed, difficulty=difficulty or usual.difficulty)
        start_game(app, entry, setup, record)

    launch(choose_core(core), not mute, start)
