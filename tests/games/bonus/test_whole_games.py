"""The four bonus games as their bots, a person's pace, chance and a forger play them."""

from itertools import count
from statistics import median

import pytest

from brickout.core.arrays import Ints
from brickout.games.catalogue import GAMES
from brickout.games.command import IDLE, Button, hold
from brickout.games.maze import MazeBot
from brickout.games.players import RandomPlayer, play
from brickout.games.protocol import Setup, SnapshotError, Status
from brickout.games.sortie import SortieBot
from tests.games.bonus.playing import NAMES, played
from tests.games.stepping import edited

SEEDS = range(1, 13)


class UnhurriedWalker(MazeBot):
    """Three presses a second, after four seconds' look at each maze."""

    def command(self):
        state = self._game.state
        spent = state.ticks_allowed - state.ticks_left
        return super().command() if spent > 4 * 60 and state.ticks % 60 < 36 else IDLE


@pytest.mark.parametrize(
    ("name", "seconds", "least"), [("fighter", 60, 150), ("pong", 60, 14), ("sortie", 20, 900)]
)
def test_the_bot_scores_and_loses_no_life(name, seconds, least, compiled):
    game = played(name, compiled, seconds)
    assert game.state.score >= least
    assert game.state.lives == GAMES[name].rules.start(Setup(), compiled).state.lives


def test_all_eight_mazes_can_be_won_at_three_presses_a_second(compiled):
    game = played("maze", compiled, 600, UnhurriedWalker)
    assert (game.state.status, game.state.stage) == (Status.WON, 8)


@pytest.mark.parametrize("corner", [Button.LEFT, Button.RIGHT | Button.UP, Button.NONE])
def test_sorties_last_sector_cannot_be_sat_out_with_the_trigger_held(corner, compiled):
    class Sitter(SortieBot):
        def command(self):
            return super().command() if self._game.state.choosing else hold(corner | Button.FIRE)

    assert played("sortie", compiled, 60, Sitter, stage=6).state.status is Status.LOST


@pytest.mark.soak
@pytest.mark.parametrize(
    ("name", "least", "wins"),
    [("fighter", 1500, 0), ("sortie", 70_000, 10), ("pong", 100, 0), ("maze", 6000, 12)],
)
def test_the_bots_play_decently_over_twelve_seeds(name, least, wins, compiled):
    """With -s it prints the figures of docs/bonus-games.md."""
    states = [played(name, compiled, 600, seed=seed).state for seed in SEEDS]
    scores, endings = [state.score for state in states], [state.status for state in states]
    won, lost = endings.count(Status.WON), endings.count(Status.LOST)
    print(f"\n{name}: {min(scores)} to {max(scores)}, median {median(scores)}, {won=}, {lost=}")
    assert median(scores) >= least
    assert won >= wins


@pytest.mark.parametrize("seconds", [20, pytest.param(3600, marks=pytest.mark.soak)])
@pytest.mark.parametrize("name", NAMES)
def test_random_input_gives_one_game_on_both_cores_that_can_always_be_saved(
    name, seconds, compiled, pure
):
    """A game that ends is followed by another, from each stage in turn and as a bonus round."""
    rules = GAMES[name].rules
    left, seeds = seconds * rules.tick_rate, count()
    while left:
        seed = next(seeds)
        stage = rules.stage_count(Setup()) - seed % rules.stage_count(Setup())
        setup = Setup(seed, stage, bonus_round=seed % 5 == 4)
        fast, slow = rules.start(setup, compiled), rules.start(setup, pure)
        for command in play(fast, RandomPlayer(fast), left):
            slow.step(command)
            if fast.state.ticks % 97 == 0 or fast.over:
                assert slow.digest() == fast.digest()
                slow.restore(slow.snapshot())
        left -= fast.state.ticks


@pytest.mark.parametrize("seed", [3, *(pytest.param(n, marks=pytest.mark.soak) for n in (1, 2))])
def test_sorties_bot_downs_the_dreadnought_in_each_craft_alike_on_both_cores(seed, compiled, pure):
    setup, rules = Setup(seed, stage=6), GAMES["sortie"].rules
    fast, slow = rules.start(setup, compiled), rules.start(setup, pure)
    for command in play(fast, SortieBot(fast), 60 * 60):
        slow.step(command)
    state = fast.state
    assert (state.craft, state.status, state.dreadnought_downed) == (seed - 1, Status.WON, True)
    assert slow.digest() == fast.digest()


@pytest.mark.parametrize(
    ("name", "path", "value"),
    [
        ("fighter", "ship", 73),
        ("fighter", "tuning.enemy_one_in", 0),
        ("fighter", "bombs", [{"x": 9, "y": 9, "period": 6, "wait": 0}]),
        ("fighter", "bombs", [{"x": 9, "y": 9, "period": 6, "wait": 6}] * 21),
        ("sortie", "craft", 3),
        ("sortie", "stage", 7),
        ("sortie", "enemies.0.heading", 360),
        ("sortie", "enemies.0.kind", 6),
        ("sortie", "tuning.builds", []),
        ("sortie", "tuning.sectors.0.kinds", []),
        ("sortie", "tuning.sectors.0.wave_size", 10**6),
        ("pong", "world.balls.count", 0),
        ("pong", "world.balls.speed", Ints([2**30]).tobytes()),
        ("pong", "world.boxes.top", b""),
        ("pong", "world.boxes.bottom", Ints([500 * 1024]).tobytes()),
        ("pong", "world.walls", bytes(4)),
        ("maze", "stage", 9),
        ("maze", "board.exit", 10**4),
        ("maze", "board.width", 0),
        ("maze", "board.tiles", bytes(49)),
        ("maze", "tuning.stages.1.across", 10**6),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_snapshot_of_a_state_that_cannot_be_is_refused(name, path, value, core):
    game = played(name, core, 1)
    snapshot = edited(game, path, value)
    with pytest.raises(SnapshotError):
        type(game).from_snapshot(snapshot, core)
