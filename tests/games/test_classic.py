from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from brickout.core.grid import Direction, Grid
from brickout.core.rng import Rng
from brickout.games.classic import Classic, ClassicBot
from brickout.games.classic.bot import FLAWLESS, LIKE_A_PERSON
from brickout.games.classic.field import MAX_BRICKS, place_bricks
from brickout.games.classic.rules import Cleared, Signal
from brickout.games.classic.stages import TUNING
from brickout.games.command import IDLE, Button, Command, hold, tap
from brickout.games.players import play
from brickout.games.protocol import Setup, Status
from tests.games.stepping import run

BALL_INTERVAL, PADDLE_INTERVAL = 10, 8
FAR_AWAY = (70, 0)


@pytest.fixture
def game(core):
    return with_bricks(Classic.start(Setup(), core), FAR_AWAY)


def with_bricks(game, *bricks):
    grid = game.state.grid
    grid.cells[:] = bytes(len(grid.cells))
    for x, y in bricks:
        grid.put_brick(x, y)
    game.state.bricks_left = len(bricks)
    return game


def fly(game, x, y, direction):
    game.state.grid.put_ball(x, y, direction)
    game.state.moving, game.state.just_launched = True, False
    game.state.ball_wait = BALL_INTERVAL


def ball(game):
    return tuple(game.state.grid.ball)


@given(st.integers(0, MAX_BRICKS) | st.just(MAX_BRICKS), st.integers(0, 1000))
def test_any_count_that_fits_is_placed_without_overlap(count, seed):
    grid = Grid()
    place_bricks(grid, count, Rng.seeded(seed))
    bricks = grid.bricks()
    assert len({(x + column, y) for x, y in bricks for column in (0, 1)}) == 2 * count
    assert all(0 <= x <= 78 and 0 <= y <= 10 for x, y in bricks)


def test_bricks_land_on_every_column():
    grid, rng, columns = Grid(), Rng.seeded(1), set()
    for _ in range(60):
        place_bricks(grid, 20, rng)
        columns |= {x for x, _ in grid.bricks()}
    assert columns == set(range(79))


def test_a_count_that_cannot_fit_is_an_error():
    with pytest.raises(ValueError, match="441 bricks do not fit"):
        place_bricks(Grid(), MAX_BRICKS + 1, Rng.seeded(1))


def test_ten_stages_grow_and_the_paddle_is_always_the_quicker():
    stages = TUNING.stages
    assert len(stages) == 10
    assert 20 in [stage.bricks for stage in stages[:3]]
    assert all(earlier.bricks < later.bricks for earlier, later in pairwise(stages))
    assert all(stage.paddle_interval < stage.ball_interval for stage in stages)


def test_a_game_starts_with_three_balls_and_the_ball_ready(game):
    assert (game.state.lives, game.state.paddle, game.state.moving) == (3, 30, False)
    assert ball(game) == (32, 19, Direction.UP)


def test_a_held_key_moves_the_paddle_at_once_and_then_every_interval(game):
    places = []
    for _ in range(2 * PADDLE_INTERVAL + 1):
        game.step(hold(Button.RIGHT))
        places.append(game.state.paddle)
    assert places == [31] * 8 + [32] * 8 + [33]
    assert ball(game)[0] == 35


@pytest.mark.parametrize("held_ticks", range(PADDLE_INTERVAL + 1))
def test_a_quick_tap_moves_exactly_one_column(game, held_ticks):
    game.step(Command(Button.LEFT if held_ticks else Button.NONE, Button.LEFT))
    run(game, held_ticks - 1, hold(Button.LEFT))
    run(game, 30)
    assert game.state.paddle == 29


def test_a_tap_during_the_wait_is_not_lost(game):
    run(game, 2, tap(Button.LEFT))
    assert game.state.paddle == 29
    run(game, 30)
    assert game.state.paddle == 28


@pytest.mark.parametrize(("button", "end"), [(Button.LEFT, 0), (Button.RIGHT, 74)])
def test_the_paddle_stops_at_the_walls(game, button, end):
    run(game, 500, hold(button))
    assert game.state.paddle == end


def test_a_launch_restarts_the_interval(game):
    run(game, 7)
    game.step(tap(Button.FIRE))
    run(game, BALL_INTERVAL - 1)
    assert ball(game) == (32, 19, Direction.UP)
    game.step(IDLE)
    assert ball(game) == (32, 18, Direction.UP)


@pytest.mark.parametrize(
    ("button", "after"),
    [(Button.AIM_LEFT, (31, 18, 5)), (Button.AIM_UP, (32, 18, 0)), (Button.AIM_RIGHT, (33, 18, 1))],
)
def test_a_ready_ball_flies_as_aimed_and_a_flying_one_cannot_be_aimed(game, button, after):
    game.step(tap(button))
    game.step(tap(Button.FIRE))
    run(game, BALL_INTERVAL, tap(Button.AIM_LEFT))
    assert ball(game) == after


def test_the_aimed_path_ends_at_the_brick_that_will_break_and_breaks_nothing(game):
    with_bricks(game, (42, 9), FAR_AWAY)
    game.step(tap(Button.AIM_RIGHT))
    assert game.aimed_path()[-1].broken == ((42, 9),)
    assert game.state.grid.brick_count() == 2


def test_the_paddle_moves_before_the_ball(game):
    fly(game, 36, 19, Direction.DOWN)
    run(game, BALL_INTERVAL - 1)
    game.step(tap(Button.RIGHT))
    assert ball(game) == (36, 19, Direction.UP)


@pytest.mark.parametrize(("x", "caught"), [(28, False), (29, True), (35, True), (36, False)])
def test_catch_reaches_from_one_left_of_the_paddle_to_its_last_column(game, x, caught):
    fly(game, x, 18, Direction.DOWN)
    run(game, BALL_INTERVAL, hold(Button.CATCH))
    assert game.state.moving is not caught
    assert ball(game) == ((32, 19, Direction.UP) if caught else (x, 19, Direction.DOWN))


@pytest.mark.parametrize(
    ("x", "direction"), [(28, Direction.DOWN_RIGHT), (36, Direction.DOWN_LEFT)]
)
def test_a_ball_that_would_bounce_off_the_tip_is_caught(game, x, direction):
    fly(game, x, 19, direction)
    assert Signal.CAUGHT in run(game, 1, hold(Button.CATCH))
    assert ball(game) == (32, 19, Direction.UP)


def test_a_ball_just_launched_is_caught_only_when_it_comes_back(game):
    game.step(Command(Button.CATCH, Button.FIRE))
    assert Signal.CAUGHT not in run(game, 38 * BALL_INTERVAL, hold(Button.CATCH))
    assert Signal.CAUGHT in run(game, BALL_INTERVAL, hold(Button.CATCH))


def test_a_miss_costs_a_ball_and_the_third_ends_the_game_for_good(game):
    for lives in (2, 1, 0):
        assert not game.over
        fly(game, 5, 24, Direction.DOWN)
        run(game, BALL_INTERVAL)
        assert (game.state.lives, game.state.moving) == (lives, False)
    assert game.state.status is Status.LOST
    final = game.digest()
    run(game, 10, tap(Button.FIRE))
    assert game.digest() == final


def test_the_clock_runs_while_the_ball_is_held_and_warns_for_ten_seconds(game):
    events = run(game, game.stage.seconds * 100 - 1)
    assert events.count(Signal.COUNTDOWN) == 10
    assert not game.over
    game.step(IDLE)
    assert (game.state.status, game.state.lives) == (Status.LOST, 3)


def test_each_brick_of_a_flight_is_worth_more_until_a_catch(game):
    with_bricks(game, (32, 10), (32, 9), (32, 8), FAR_AWAY)
    game.step(tap(Button.FIRE))
    run(game, 29 * BALL_INTERVAL)
    assert game.state.score == 100 + 200
    run(game, 10 * BALL_INTERVAL, hold(Button.CATCH))
    game.step(tap(Button.FIRE))
    run(game, 12 * BALL_INTERVAL)
    assert game.state.score == 100 + 200 + 100


def test_the_last_brick_pays_for_time_left_and_the_next_stage_follows(game):
    with_bricks(game, (32, 10))
    fly(game, 32, 11, Direction.UP)
    assert Cleared(90, 1800) in run(game, BALL_INTERVAL)
    assert (game.state.stage, game.state.score) == (1, 1900)
    game.step(IDLE)
    assert (game.state.stage, game.state.grid.brick_count(), game.state.moving) == (2, 15, False)


def test_the_last_brick_in_the_last_tick_of_the_last_stage_wins(core):
    game = with_bricks(Classic.start(Setup(stage=10), core), (32, 10))
    fly(game, 32, 11, Direction.UP)
    game.state.ticks_left = BALL_INTERVAL
    run(game, BALL_INTERVAL)
    assert game.state.status is Status.WON


def played(core, seed, handicap=FLAWLESS, stage=None):
    """The whole game, or just one stage of it."""
    game = Classic.start(Setup(seed, stage or 1), core)
    for _ in play(game, ClassicBot(game, handicap), 10**6):
        if stage and not game.state.bricks_left:
            break
    return game.state


def test_the_bot_clears_all_ten_stages(compiled):
    assert played(compiled, 1).status is Status.WON


def test_firing_straight_up_does_not_pay_best(compiled):
    straight = replace(FLAWLESS, favourite_aim=Button.AIM_UP, foresight=False)
    for seed in range(3):
        assert played(compiled, seed, straight, 5).score < played(compiled, seed, stage=5).score


@pytest.mark.soak
def test_the_bot_wins_on_nine_seeds_in_ten(compiled):
    wins = sum(played(compiled, seed).status is Status.WON for seed in range(1, 101))
    print(f"the bot won {wins} of 100 games")
    assert wins >= 90


@pytest.mark.soak
@pytest.mark.parametrize(("stage", "fewest", "most"), [(1, 97, 100), (5, 85, 100), (10, 38, 62)])
def test_a_person_nearly_always_clears_the_first_stage_and_the_last_half_the_time(
    compiled, stage, fewest, most
):
    states = [played(compiled, seed, LIKE_A_PERSON, stage) for seed in range(1, 101)]
    cleared = sum(not state.bricks_left for state in states)
    print(f"the handicapped bot cleared stage {stage} on {cleared} of 100 seeds")
    assert fewest <= cleared <= most
