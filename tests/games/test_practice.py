import pytest

from brickout.games.command import IDLE, Button, tap
from brickout.games.players import play
from brickout.games.practice import Practice, PracticeBot
from brickout.games.protocol import Setup, Status


@pytest.fixture
def game(core):
    return Practice.start(Setup(), core)


def run(game, *commands):
    for command in commands:
        game.step(command)
    return tuple(game.state.grid.ball)


def test_the_ball_waits_in_the_middle_among_twenty_bricks(game):
    assert run(game, *[IDLE] * 50) == (38, 12, 0)
    assert game.state.grid.brick_count() == 20


def test_it_steps_every_three_ticks_and_bounces_off_the_bottom(game):
    assert run(game, tap(Button.DIRECTION_3), tap(Button.FIRE), IDLE, IDLE) == (38, 12, 3)
    assert run(game, IDLE) == (38, 13, 3)
    assert run(game, *[IDLE] * 3 * 13) == (38, 23, 0)


@pytest.mark.parametrize("direction", range(6))
def test_a_digit_puts_the_ball_back_to_wait(game, direction):
    run(game, tap(Button.FIRE), *[IDLE] * 20)
    assert run(game, tap(Button[f"DIRECTION_{direction}"]), *[IDLE] * 20) == (38, 12, direction)


def test_slowed_it_steps_every_twelve_ticks(game):
    run(game, tap(Button.DIRECTION_3), tap(Button.SLOW), tap(Button.FIRE))
    assert run(game, *[IDLE] * 35) == (38, 14, 3)
    assert run(game, IDLE) == (38, 15, 3)


def test_a_single_step_moves_one_cell_and_stops_the_ball(game):
    run(game, tap(Button.DIRECTION_2), tap(Button.FIRE), IDLE, IDLE)
    assert run(game, tap(Button.STEP), *[IDLE] * 20) == (39, 13, 2)


def test_starting_over_brings_twenty_new_bricks(game):
    before = game.state.grid.bricks()
    run(game, tap(Button.DIRECTION_1), tap(Button.FIRE), *[IDLE] * 2000)
    assert game.state.score > 0
    assert run(game, tap(Button.RESTART)) == (38, 12, 0)
    assert (game.state.grid.brick_count(), game.state.score) == (20, 0)
    assert game.state.grid.bricks() != before


def test_the_bot_clears_the_field(game):
    list(play(game, PracticeBot(game), 100_000))
    assert (game.state.status, game.state.grid.bricks()) == (Status.WON, [])
