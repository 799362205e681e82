"""Steering bends balls and pulls capsules towards the paddle's column."""

import pytest

from brickout.core.headings import PIXEL
from brickout.games.breakout.balls import is_falling
from brickout.games.breakout.events import BallRecalled
from brickout.games.breakout.launching import lean
from brickout.games.breakout.lessons import Lesson, lesson
from brickout.games.breakout.state import FULL_CHARGE
from brickout.games.campaign import CampaignBot
from brickout.games.command import Button, Command, hold, tap
from brickout.games.players import play
from tests.games.campaign.stage import (
    SECOND,
    drop,
    heading,
    put_ball,
    put_paddle,
    rally,
    speed,
    start,
    until,
    wait,
)
from tests.games.stepping import run
from tests.levels.samples import level

STEER = hold(Button.STEER)


def under_way(*rows, **options):
    game = rally(*rows, **options)
    wait(game, SECOND // 2)
    return game


@pytest.mark.parametrize("column", [160, 400])
def test_a_rising_ball_curves_into_the_paddles_column(column, core):
    game = under_way(core=core)
    put_paddle(game, column)
    put_ball(game, 280, 400, 0)
    run(game, SECOND * 5 // 4, STEER)
    assert game.state.world.balls.x[0] / PIXEL == pytest.approx(column, abs=10)
    assert abs(heading(game)) < 10


@pytest.mark.parametrize("first", [-70, -7, 45, 70, 110, 180, 250])
@pytest.mark.parametrize("column", [50, 510])
def test_steering_never_flattens_a_path_or_turns_it_back(first, column):
    game = under_way()
    put_paddle(game, column)
    put_ball(game, 280, 200, first)
    for _ in range(SECOND // 2):
        game.step(STEER)
        now = game.state.world.balls.heading[0]
        assert is_falling(now) == is_falling(first)
        assert abs(lean(180 - now if is_falling(now) else now)) <= 70


def test_a_ball_that_is_about_to_land_is_let_go():
    game = under_way()
    put_ball(game, 100, 300, 180)
    run(game, 20, STEER)
    assert heading(game) == -180


def test_good_and_bad_capsules_are_pulled_alike_and_only_while_it_is_held():
    game = under_way()
    capsules = drop(game, "l", 130, 100), drop(game, "-", 430, 100)
    wait(game, SECOND // 2, STEER)
    wait(game, SECOND // 2)
    assert [each.x // PIXEL for each in capsules] == [205, 355]
    assert not game.state.paddle.steering


def test_the_click_that_launches_a_ball_does_not_spoil_its_aim():
    game, both = start(level("d")), Button.FIRE | Button.STEER
    aim = heading(game)
    game.step(Command(both, both))
    run(game, SECOND // 5, hold(both))
    assert heading(game) == aim
    run(game, SECOND // 5, hold(both))
    assert heading(game) != aim


def test_a_ball_that_is_steered_in_a_pocket_still_comes_back():
    game = under_way("E" * 14 + " . . " + "E" * 14)
    put_ball(game, 280, 60, 7)
    until(game, BallRecalled, 12 * SECOND, STEER)


def test_the_expert_steers_a_ball_that_would_miss_into_a_brick():
    game = under_way(top="......d")
    put_ball(game, 380, 400, 7)
    for _ in play(game, CampaignBot(game), 2 * SECOND):
        if not game.state.remaining:
            break
    assert (game.state.remaining, game.state.surges) == (0, 0)
    assert game.state.steered


def test_a_notch_of_the_wheel_speeds_the_ball_up_for_a_moment():
    game = under_way()
    game.step(tap(Button.TURBO))
    wait(game, SECOND // 2)
    assert speed(game) > 700
    wait(game, SECOND)
    assert speed(game) < 300


def test_the_surge_is_taught_first_and_then_steering_until_each_has_been_used():
    game = rally()
    wait(game, 2 * SECOND)
    game.state.charge = 0
    assert lesson(game.state) is None
    game.state.stage = 2
    assert lesson(game.state) is Lesson.STEER
    game.state.charge = FULL_CHARGE
    assert lesson(game.state) is Lesson.SURGE
    game.state.surges = 3
    assert lesson(game.state) is None
    wait(game, 2 * SECOND, STEER)
    game.state.charge = 0
    assert lesson(game.state) is None
