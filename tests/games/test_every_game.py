"""What the protocol promises, of each game in the catalogue."""

import json

import pytest

from brickout.games.catalogue import GAMES
from brickout.games.players import RandomPlayer, play
from brickout.games.protocol import Setup, SnapshotError

pytestmark = pytest.mark.parametrize("entry", GAMES.values(), ids=GAMES)
TICKS = 600


def test_a_row_has_the_name_of_its_rules(entry):
    assert entry.rules.name == entry.name


@pytest.mark.parametrize("seed", [1, 2])
def test_the_cores_agree_at_every_tick_of_a_generated_game(entry, compiled, pure, seed):
    fast, slow = (entry.rules.start(Setup(seed), core) for core in (compiled, pure))
    player = RandomPlayer(fast) if seed % 2 else entry.bot(fast)
    for command in play(fast, player, TICKS):
        assert command.held | command.pressed in fast.buttons
        slow.step(command)
        assert fast.snapshot() == slow.snapshot()
    assert slow.state.ticks > 100


def test_a_restored_game_goes_on_as_the_first_even_on_changing_cores(entry, compiled, pure):
    game = entry.rules.start(Setup(3), compiled)
    bot = entry.bot(game)
    list(play(game, bot, TICKS))
    copy = entry.rules.from_snapshot(game.snapshot(), compiled)
    for tick, command in enumerate(play(game, bot, 1000)):
        if tick % 50 == 0:
            copy.use_core(pure if tick % 200 == 0 else compiled)
        copy.step(command)
    assert copy.state.ticks > TICKS
    assert copy.digest() == game.digest()


def test_a_bot_changes_its_game_only_by_commands(entry, compiled):
    game, shadow = (entry.rules.start(Setup(4), compiled) for _ in range(2))
    for command in play(game, entry.bot(game), TICKS):
        shadow.step(command)
    assert shadow.digest() == game.digest()
    assert json.dumps(shadow.trace()) == json.dumps(game.trace())


def test_a_snapshot_cut_short_is_refused(entry, compiled):
    snapshot = entry.rules.start(Setup(), compiled).snapshot()
    with pytest.raises(SnapshotError):
        entry.rules.from_snapshot(snapshot[:-3], compiled)
