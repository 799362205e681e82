"""How a level, a life and a game end, and the help that keeps an ending from dragging."""

import pytest

from brickout.games.breakout.events import (
    BallLost,
    BrickBroken,
    LevelFinished,
    LevelStarted,
    LifeLost,
    Lightning,
    SkipOffered,
)
from brickout.games.breakout.stall_assist import lightning
from brickout.games.breakout.state import FULL_CHARGE, Offer, Phase
from brickout.games.command import Button, Command, hold, tap
from brickout.games.protocol import Status
from tests.games.campaign.stage import (
    SECOND,
    catch,
    char_at,
    drop,
    heading,
    hit,
    lose_ball,
    only,
    put_ball,
    rally,
    start,
    until,
    wait,
)
from tests.games.stepping import run
from tests.levels.samples import level

FIRE = tap(Button.FIRE)


def by_ball(game):
    return hit(game, 7, 1)


def by_capsule(char):
    return lambda game: catch(game, char) + hit(game, 7, 1)


def by_gun(game):
    return catch(game, "p") + wait(game, 1, hold(Button.FIRE)) + wait(game, 114)


@pytest.mark.parametrize("means", [by_ball, by_capsule("m"), by_capsule("*"), by_gun])
def test_a_level_ends_once_by_any_means_and_its_field_stays_for_that_tick(means):
    game = rally(".......d#", top=".")
    events = means(game)
    assert only(LevelFinished, game.events)
    assert (game.state.stage, char_at(game, 8, 1), game.state.phase) == (1, "#", Phase.FINISHED)
    assert run(game, 1) == [LevelStarted(2)]
    assert (game.state.stage, char_at(game, 0, 0), game.state.phase) == (2, "d", Phase.SERVE)
    assert len(only(LevelFinished, events + run(game, SECOND))) == 1


def test_a_level_won_in_the_tick_that_loses_the_ball_costs_nothing():
    game = rally(".......d", top=".")
    catch(game, "p")
    wait(game, 1, hold(Button.FIRE))
    wait(game, 113)
    lose_ball(game)
    events = run(game, 1)
    assert only(BallLost, events)
    assert (only(LevelFinished, events)[0].stars, game.state.lives) == (3, 5)


def test_the_last_life_waits_for_a_blast_that_may_win_the_level():
    game = rally("d*", top=".")
    game.state.lives = 1
    hit(game, 1, 1)
    lose_ball(game)
    assert until(game, LevelFinished).flawless


def test_points_and_lives_in_the_air_are_collected_with_the_last_brick():
    game = rally("d", "3", top=".")
    drop(game, "l", 500, 50)
    drop(game, "-", 500, 50)
    (result,) = only(LevelFinished, hit(game, 0, 1))
    assert (result.score - result.award, game.state.lives) == (2100, 6)


def test_a_level_with_nothing_to_break_is_won_at_once_for_no_points():
    game = start(level("E#"), level("d"))
    assert until(game, LevelFinished, 1).score == 0


def test_only_the_last_ball_costs_a_life_and_two_together_cost_one():
    game = rally("c")
    hit(game, 0, 1)
    catch(game, "bb")
    put_ball(game, 100, 300, 30, ball=1)
    lose_ball(game, 0)
    assert [type(event) for event in run(game, 1)] == [BallLost]
    assert (game.state.world.balls.count, heading(game, 1)) == (2, 30)
    lose_ball(game, 0)
    lose_ball(game, 1)
    assert [type(event) for event in run(game, SECOND)] == [BallLost, BallLost, LifeLost]
    assert (game.state.lives, game.state.phase, char_at(game, 0, 1)) == (4, Phase.SERVE, "b")


def test_game_over_is_final():
    game = rally()
    game.state.lives = 1
    lose_ball(game)
    run(game, 1)
    digest = game.digest()
    assert not run(game, 10, FIRE)
    assert (game.state.status, game.state.lives, game.digest()) == (Status.LOST, 0, digest)


def test_the_last_level_has_an_ending_wherever_the_game_began():
    game = start(level("E"), level("d"), stage=2)
    game.step(FIRE)
    hit(game, 0, 0)
    run(game, 5)
    assert (game.state.status, game.state.stage) == (Status.WON, 2)


# No dull endings.


def leave(game, count):
    """Break all but so many bricks of two full rows."""
    for column, row in [(column, row) for row in (2, 1) for column in range(14)][:-count]:
        hit(game, column, row)


def test_lightning_takes_one_of_the_last_bricks_after_eight_quiet_seconds():
    game = rally("d" * 14 + " " + "d" * 14, top=".")
    leave(game, 6)
    assert lightning(game.round) is None  # more than a fifth
    hit(game, 8, 1)
    assert lightning(game.round).left == 8 * SECOND - 1
    events = wait(game, 40 * SECOND - 1)
    assert len(only(Lightning, events)) == len(only(BrickBroken, events)) == 5
    assert only(LevelFinished, events)[0].cleared


def test_no_help_comes_to_a_player_who_just_holds_the_ball():
    game = rally("d" * 14 + " " + "d" * 14, top=".")
    leave(game, 2)
    put_ball(game, 280, 413, 180)
    assert not only(Lightning, run(game, 10 * SECOND, hold(Button.CATCH)))


def test_skip_does_nothing_until_it_is_offered_and_then_costs_nothing():
    game = rally()
    game.state.charge = FULL_CHARGE  # or the lull would announce the Surge
    assert not wait(game, 40 * SECOND - 2, Command(pressed=Button.SKIP | Button.RESTART))
    assert wait(game, 1) == [SkipOffered(Offer.STALLED)]
    (result,) = run(game, 1, tap(Button.SKIP))
    assert (result.cleared, result.stars, result.score, game.state.lives) == (False, 0, 0, 5)
    run(game, 1)
    assert (game.state.stage, game.state.offer) == (2, None)


def test_a_level_with_a_walled_in_brick_can_be_skipped_before_the_serve():
    game = start(level("dE E"))
    assert game.state.offer is Offer.IMPOSSIBLE
    assert not until(game, LevelFinished, 1, tap(Button.SKIP)).cleared


def test_a_level_becomes_impossible_when_its_energy_ball_is_missed_and_can_start_again():
    game = rally("#d", ".m", top="d#")
    hit(game, 1, 1)
    assert not only(SkipOffered, wait(game, 4 * SECOND))  # it is still falling
    assert only(SkipOffered, wait(game, 3 * SECOND)) == [SkipOffered(Offer.IMPOSSIBLE)]
    assert run(game, 1, tap(Button.RESTART)) == [LevelStarted(1)]
    state = game.state
    assert (state.lives, state.score, state.misses, state.offer) == (4, 0, 1, None)
    assert char_at(game, 1, 1) == "d"


def test_the_last_life_cannot_be_spent_on_starting_again():
    game = start(level("dE E"))
    game.state.lives = 1
    assert not run(game, 1, tap(Button.RESTART))
