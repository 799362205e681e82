"""`brickout sim`: a game without a window."""

import json
import os
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from brickout.cli.common import CoreOption, tell_of_backup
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
from brickout.core.choose import choose_core, without_look_ahead
from brickout.files import write_with_backup
from brickout.games.players import IdlePlayer, RandomPlayer, fill_seats, play_together
from brickout.games.protocol import AnyGame, Player
from brickout.replay.file import encode_replay, is_replay, replay_of
from brickout.replay.recording import MOST_TICKS, Recording

SECONDS_BY_DEFAULT = 3600


class PlayerName(StrEnum):
    """Names who plays a game that has no window."""

    BOT = "bot"
    HUMAN = "human"
    NOVICE = "novice"
    IDLE = "idle"
    RANDOM = "random"


def sim(
    game: GameArgument,
    seed: SeedOption = None,
    stage: StageOption = 1,
    difficulty: DifficultyOption = None,
    tier: TierOption = None,
    daily: DailyOption = None,
    ticks: Annotated[
        int | None, typer.Option(min=0, help="Stop after this many; by default, one hour's.")
    ] = None,
    player: Annotated[PlayerName, typer.Option(help="Who plays, in every seat.")] = PlayerName.BOT,
    players: PlayersOption = 1,
    core: CoreOption = None,
    no_look_ahead: Annotated[
        bool, typer.Option("--no-look-ahead", help="Sweep every ball in every tick: only slower.")
    ] = False,
    trace: Annotated[bool, typer.Option("--trace", help="Print the state at each tick.")] = False,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a replay.")] = None,
) -> None:
    """Play a game without a window, and print how it ended."""
    if record and ticks and ticks > (most := MOST_TICKS // players):
        raise typer.BadParameter(f"a replay holds at most {most:,}.", param_hint="--ticks")
    if record and os.path.isfile(record) and record.stat().st_size and not is_replay(record):  # noqa: PTH113
        raise typer.BadParameter(
            "it would replace a file that is no replay.", param_hint="--record"
        )
    entry, setup = choose_game(game, seed, stage, difficulty, players, tier, daily)
    chosen = choose_core(core).core
    played = entry.rules.start(setup, without_look_ahead(chosen) if no_look_ahead else chosen)
    kinds: dict[PlayerName, Callable[..., Player] | None] = {
        PlayerName.BOT: entry.bot,
        PlayerName.HUMAN: entry.human,
        PlayerName.NOVICE: entry.novice,
        PlayerName.IDLE: IdlePlayer,
        PlayerName.RANDOM: RandomPlayer,
    }
    if not (new_player := kinds[player]):
        others = ", ".join(name for name in kinds if kinds[name])
        raise typer.BadParameter(
            f"{entry.name} has no {player} player, only: {others}.", param_hint="--player"
        )
    if ticks is None:
        ticks = SECONDS_BY_DEFAULT * played.tick_rate
    if trace:
        _print_trace(played)
    recording = Recording(played) if record else None
    for commands in play_together(played, fill_seats(played, new_player), ticks):
        if recording:
            recording.add(*commands)
        if trace:
            _print_trace(played)
    if record:
        content = encode_replay(replay_of(played, setup, recording, by_person=False))
        tell_of_backup(record, write_with_backup(record, content))
    print(json.dumps(played.summary()))


def _print_trace(game: AnyGame) -> None:
    state = game.state
    print(
        json.dumps({"tick": state.ticks, "stage": state.stage, "lives": state.lives} | game.trace())
    )
