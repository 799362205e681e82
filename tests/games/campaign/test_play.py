"""The paddle, the score, and the faults of play that games like this one are known for."""

from itertools import pairwise

import pytest

from brickout.core.headings import PIXEL, to_pixels
from brickout.games.breakout.bricks import multiplier
from brickout.games.breakout.events import (
    BallLost,
    BallRecalled,
    CatchReady,
    Launched,
    LevelFinished,
    PaddleHit,
    WallHit,
)
from brickout.games.breakout.launching import aimed_paths
from brickout.games.breakout.state import Phase
from brickout.games.command import IDLE, Button, Command, hold, tap
from brickout.games.protocol import Difficulty
from tests.games.campaign.stage import (
    SECOND,
    catch,
    heading,
    hit,
    lose_ball,
    only,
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

FIRE = tap(Button.FIRE)


def paddle_x(game):
    return game.state.paddle.x / PIXEL


def test_the_mouse_moves_the_paddle_directly_and_the_walls_stop_it():
    game = start(level("d"))
    moves = [(run(game, 1, Command(slide=by)), paddle_x(game))[1] for by in (1, -100, 9999, -32767)]
    assert moves == [281, 181, 515, 45]
    assert game.state.world.balls.x[0] == 45 * PIXEL


def test_keys_accelerate_and_start_gently_again_on_turning():
    game, steps = start(level("d")), []
    for button in [Button.LEFT] * 40 + [Button.RIGHT]:
        before = paddle_x(game)
        game.step(hold(button))
        steps.append(paddle_x(game) - before)
    assert (steps[0], steps[30], steps[39], steps[40]) == (-2, -6, -6, 2)
    assert steps[:40] == sorted(steps[:40], reverse=True)


def test_the_contact_point_alone_aims_the_ball():
    game, aims = rally(), []
    for offset in range(-52, 53, 4):
        put_ball(game, 280 + offset, 413, 180)
        until(game, PaddleHit, 1)
        aims.append(heading(game))
    assert aims == sorted(set(aims))
    assert (aims[0], aims[-1]) == (-59, 59)
    assert 0 not in aims


@pytest.mark.parametrize("slide", [1, 40])
def test_a_ball_that_the_paddle_reaches_late_is_still_sent_up(slide):
    game = rally()
    put_ball(game, 336, 423, 180)
    until(game, PaddleHit, 4, Command(slide=slide))
    assert heading(game) == 60
    assert not only(BallLost, run(game, SECOND))


def test_the_serve_waits_for_ever_and_the_clock_with_it():
    game = start(level("d"))
    assert not run(game, 70_000)
    assert (game.state.phase, game.state.clock, len(aimed_paths(game.round))) == (Phase.SERVE, 0, 1)
    assert only(Launched, run(game, 1, Command(Button.LEFT, Button.FIRE)))
    assert paddle_x(game) < 280


def test_a_catch_holds_the_ball_and_recharges_from_its_release():
    game = rally()
    put_ball(game, 280, 380, 180)
    run(game, 1, tap(Button.CATCH))  # a little early
    assert until(game, PaddleHit).held
    clock = game.state.clock
    run(game, 10 * SECOND)
    assert (game.state.clock, game.state.paddle.recharge) == (clock + 10 * SECOND, 6 * SECOND)
    game.step(FIRE)
    put_ball(game, 280, 413, 180)
    assert not until(game, PaddleHit, 1, hold(Button.CATCH)).held
    assert not only(CatchReady, wait(game, 6 * SECOND - 2))
    assert only(CatchReady, wait(game, 1))
    put_ball(game, 280, 300, 180)
    run(game, 1, tap(Button.CATCH))  # much too early
    assert not until(game, PaddleHit).held


def test_the_aim_keys_turn_a_held_ball_and_it_flies_along_the_path_shown():
    game = start(level("dddddddddddddd"))
    for command, ticks, aim in (
        (tap(Button.AIM_UP), 1, 0),
        (tap(Button.AIM_LEFT), 1, -3),
        (hold(Button.AIM_RIGHT), 20, 7),
        (hold(Button.AIM_RIGHT), 300, 60),
    ):
        run(game, ticks, command)
        assert heading(game) == aim
    ((_seat, ball, end),) = aimed_paths(game.round)
    assert ball == (280 * PIXEL, 414 * PIXEL)
    game.step(FIRE)
    contact = until(game, WallHit)
    assert (contact.x, contact.y) == tuple(map(to_pixels, end))
    assert aimed_paths(game.round) == []


def test_a_combo_multiplies_the_score_until_the_ball_returns():
    game = rally("d" * 14 + " " + "d" * 14)
    broken = [hit(game, column, row)[0] for row in (2, 1) for column in range(14)][:27]
    assert [each.combo for each in broken] == list(range(1, 28))
    assert [each.points for each in broken[:7]] == [100, 100, 200, 200, 200, 300, 300]
    assert broken[-1].multiplier == 8
    put_ball(game, 280, 413, 180)
    assert until(game, PaddleHit).combo == 28
    assert (game.state.combo, multiplier(game.round)) == (0, 1)


@pytest.mark.parametrize(
    ("seconds", "misses", "stars", "award"),
    [(10, 0, 3, 3950), (10, 1, 2, 2950), (31, 0, 2, 2000), (31, 1, 1, 1000)],
)
def test_stars_are_for_clearing_for_par_and_for_losing_no_life(seconds, misses, stars, award):
    first = level("..d", par=30)
    game = start(first)
    game.step(FIRE)
    for _ in range(misses):
        lose_ball(game)
        run(game, 5 * SECOND)  # the clock stands
        game.step(FIRE)
    wait(game, seconds * SECOND)
    (result,) = only(LevelFinished, hit(game, 2, 0))
    assert (result.stars, result.award, result.score) == (stars, award, award + 100)
    assert (result.identity, result.ticks // SECOND) == (first.identity, seconds)


def test_harder_is_faster_and_narrower_with_fewer_lives_and_less_time():
    games = [start(level("d", par=100), difficulty=each) for each in Difficulty]
    assert [
        (speed(g), g.state.paddle.width // PIXEL, g.state.lives, g.state.par) for g in games
    ] == [
        (210, 108, 7, 125),
        (260, 90, 5, 100),
        (310, 72, 4, 90),
    ]


def test_speed_rises_gradually_to_a_cap_and_starts_again_with_each_life():
    game = rally()
    speeds = [(wait(game, 6 * SECOND), speed(game))[1] for _ in range(16)]
    assert all(0 <= after - before <= 11 for before, after in pairwise(speeds))
    assert speeds[-2:] == [400, 400]
    lose_ball(game)
    run(game, SECOND)
    assert speed(game) == 260


def test_turbo_speeds_the_ball_up_and_lets_go_before_it_reaches_the_paddle():
    game = rally()
    wait(game, SECOND, hold(Button.TURBO))
    assert speed(game) == 800
    put_ball(game, 280, 100, 180)
    until(game, PaddleHit, SECOND, hold(Button.TURBO))
    assert speed(game) < 300


# Stalled play.

RUTS = {
    "level": ("", (280, 200, 90)),
    "one degree off level": ("", (280, 200, 89)),
    "upright over an empty column": ("", (280, 200, 0)),
    "an orbit among steel": (". . #### #..# #..# ####", (80, 100, 45)),
    "upright between steel": (". . #### #..# #..# ####", (80, 100, 0)),
    "wearing down a brick that heals": (". . #### #..# #..z ####", (80, 100, 90)),
}


@pytest.mark.parametrize("rut", RUTS)
def test_no_rut_lasts_half_a_minute_or_costs_a_life(rut):
    bricks, place = RUTS[rut]
    game = rally(bricks)
    put_ball(game, *place)
    headings, balls = set(), game.state.world.balls
    for _ in range(30 * SECOND):
        game.step(Command(slide=(balls.x[0] - game.state.paddle.x) // PIXEL))
        headings.add(heading(game))
        if only(PaddleHit | BallRecalled, game.events):
            break
    assert balls.y[0] > 400 * PIXEL
    assert len(headings) > 2
    assert game.state.lives == 5


def test_a_recalled_ball_waits_on_the_paddle_and_the_way_out_is_repeatable():
    games = [rally(". . #### #..# #..# ####") for _ in range(2)]
    for game in games:
        put_ball(game, 80, 100, 45)
        until(game, BallRecalled, 11 * SECOND)
        assert not only(Launched, run(game, SECOND))
        assert only(Launched, run(game, 1, FIRE))
    assert games[0].digest() == games[1].digest()


# Collision.

CONTACTS = {
    "a seam from below": (". ..##", (120, 90, 10), lambda to: 160 < to < 180),
    "a seam from the side": (". ...# ...#", (95, 70, 70), lambda to: -80 < to < -60),
    "an outer corner": (". ...#", (94, 86, 45), lambda to: to == 135),
    "an inner corner": (". ..## ...#", (94, 86, 45), lambda to: to == -135),
    "a corner of the field": ("", (26, 26, 315), lambda to: to == 135),
}


@pytest.mark.parametrize("fast", [0, 20])
@pytest.mark.parametrize("contact", CONTACTS)
def test_the_ball_turns_once_on_each_axis_and_ends_in_nothing(core, contact, fast):
    bricks, place, turned = CONTACTS[contact]
    game = rally(bricks, top="." * 13 + "d", core=core)
    catch(game, ">" * fast)
    wait(game, SECOND // 2)
    assert speed(game) <= 400
    put_ball(game, *place)
    world = game.state.world
    for _ in range(20):
        game.step(IDLE)
        standing = [cell for cell, strength in enumerate(world.bricks.strength) if strength]
        assert not any(world.has_ball_in(*world.bricks.edges(cell)) for cell in standing)
    assert turned(heading(game))


@pytest.mark.parametrize("fast", [0, 20])
@pytest.mark.parametrize("y", [410, 417, 423, 430, 437])
def test_a_ball_squeezed_against_a_wall_stays_in_the_field_and_out_of_the_paddle(core, y, fast):
    game = rally(core=core)
    catch(game, ">" * fast)
    put_paddle(game, 80)
    put_ball(game, 12, y, 200)
    world = game.state.world
    for _ in range(40):
        game.step(Command(slide=-9))
        assert not world.has_ball_in(*world.boxes.edges(0))
        assert world.balls.count == 0 or world.balls.x[0] >= world.radius
