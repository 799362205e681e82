"""The Surge: what charges it, what its sparks do, and what they cost."""

from dataclasses import replace

import pytest

from brickout.core.choose import without_look_ahead
from brickout.games.breakout import surge
from brickout.games.breakout.events import (
    BallLost,
    BrickBroken,
    Cause,
    LifeLost,
    SurgeEnded,
    SurgeReady,
    SurgeReleased,
)
from brickout.games.breakout.state import FULL_CHARGE, MAX_SPARKS
from brickout.games.campaign import Campaign
from brickout.games.campaign.bot import CampaignNovice
from brickout.games.catalogue import GAMES
from brickout.games.command import Button, Command, tap
from brickout.games.players import play
from brickout.games.protocol import Setup, SnapshotError
from brickout.levels.model import Grid
from tests.games.campaign.stage import (
    SECOND,
    hit,
    lose_ball,
    put_paddle,
    rally,
    start,
    wait,
)
from tests.games.stepping import edited, only, run
from tests.levels.samples import level

WALL = " ".join(["d" * 14] * 6)
SURGE = tap(Button.SURGE)


def let_go(game):
    game.state.charge = FULL_CHARGE
    return wait(game, 1, SURGE)


def test_a_combo_charges_more_than_as_many_single_breaks():
    def charge(combos):
        game = rally(WALL)
        for column in range(9):
            game.state.combo *= combos
            hit(game, column, 6)
        return game.state.charge

    assert charge(True) > 2 * charge(False) > 0


def test_it_charges_faster_as_the_field_empties_and_is_announced_once():
    charges = []
    for laid in 85, 300, 850:
        game = rally(WALL)
        game.state.to_break = laid
        wait(game, SECOND // 2)
        charges.append(game.state.charge)
    assert 0 == charges[0] < charges[1] < charges[2]
    assert len(only(SurgeReady, wait(game, 4 * SECOND))) == 1


def test_a_lull_charges_it_only_in_a_level_that_drags():
    game = rally(WALL)
    wait(game, 3 * SECOND)
    assert not game.state.charge
    game.state.clock = game.round.stats.lull_from
    assert only(SurgeReady, wait(game, 3 * SECOND))


def test_it_goes_only_when_it_is_charged_and_the_player_says_so():
    game = rally(WALL)
    assert not only(SurgeReleased, wait(game, 1, SURGE))
    game.state.charge = FULL_CHARGE
    assert not only(SurgeReleased, wait(game, SECOND))
    assert only(SurgeReleased, wait(game, 1, SURGE))
    assert game.state.charge < FULL_CHARGE // 10


def test_the_wheel_only_aims_while_a_ball_is_on_the_paddle():
    game = rally(WALL, sticky=True)
    game.state.charge = FULL_CHARGE
    game.state.world.balls.status[0], game.state.paddle.holding = 3, True
    game.state.world.balls.y[0] = game.state.field.riding_y
    assert not only(SurgeReleased, run(game, 1, tap(Button.SURGE | Button.AIM_LEFT)))
    assert only(SurgeReleased, run(game, 1, SURGE))


@pytest.mark.parametrize(("column", "side"), [(60, -1), (500, 1)])
def test_sparks_break_the_bricks_above_the_paddle_and_cost_nothing(column, side, core):
    game = rally(WALL, core=core)
    put_paddle(game, column)
    (released,) = only(SurgeReleased, let_go(game))
    events = wait(game, game.round.stats.surge_time)
    broken = only(BrickBroken, events)
    assert released.sparks <= len(broken) < 2 * released.sparks
    assert all(each.cause is Cause.SPARK and (each.x - 280) * side > 0 for each in broken)
    assert len(only(SurgeEnded, events)) == 1
    assert not only(BallLost | LifeLost, events)


def test_the_paddle_returns_sparks_and_those_that_last_burn_out():
    game = rally("E" * 14, fewest_sparks=60)
    let_go(game)
    wait(game, 3 * SECOND)
    assert 0 < game.state.surge.sparks.count < 60
    wait(game, game.round.stats.surge_time - 3 * SECOND)
    assert game.state.surge is None


def test_it_is_sized_to_the_level_and_grows_as_the_field_empties():
    grid = Grid(84, 10, 10)
    fine = replace(level("d"), grid=grid, bricks=("d" * 2016).ljust(grid.cells, "."))
    play = start(fine).round
    first, bites = surge.size(play)
    assert (first > 5 * surge.size(rally(WALL).round)[0], bites) == (True, 1)
    play.state.remaining = 300
    last, bites = surge.size(play)
    assert first < last <= MAX_SPARKS
    assert last * bites > 2 * 300


def test_sparks_burn_bad_capsules_and_all_but_a_few_others_but_never_a_precious_one():
    def dropped(char):
        game = rally(WALL, " ".join([char * 14] * 6), fewest_sparks=20)
        let_go(game)
        wait(game, 2 * SECOND)
        return len(game.state.capsules)

    assert (dropped("-"), dropped("+")) == (0, 2)
    assert dropped("m") >= 20


def test_a_lost_ball_costs_a_life_only_if_the_sparks_do_not_finish_the_level():
    for bricks, lives in ("......dd", 5), (WALL, 4):
        game = rally(bricks, top=".", fewest_sparks=60)
        let_go(game)
        lose_ball(game)
        run(game, game.round.stats.surge_time)
        assert game.state.lives == lives


def test_a_surge_is_the_same_on_every_core_and_across_a_snapshot(compiled, pure):
    cores = compiled, pure, without_look_ahead(compiled)
    games = [rally("d.d.E.d.d.E.d", core=core, fewest_sparks=90) for core in cores]
    for game in games:
        let_go(game)
    for tick in range(3 * SECOND):
        command = Command(Button.STEER if tick % 90 < 30 else Button.NONE, slide=tick % 41 * 3 - 60)
        for game in games:
            game.step(command)
        if tick == SECOND // 2:
            games.append(Campaign.from_snapshot(games[0].snapshot(), compiled))
    assert len({game.digest() for game in games}) == 1


@pytest.mark.parametrize(
    ("path", "value"),
    [("surge.seat", 1), ("surge.sparks.count", 10**4), ("surge.bites", 0), ("charge", 10**7)],
)
def test_a_surge_that_play_cannot_lead_to_is_refused(path, value):
    game = rally(WALL)
    let_go(game)
    with pytest.raises(SnapshotError):
        game.restore(edited(game, path, value))


@pytest.mark.parametrize(
    ("player", "uses"), [(GAMES["campaign"].human, True), (CampaignNovice, False)]
)
def test_the_handicapped_bot_steers_and_surges_and_the_novice_does_neither(player, uses, compiled):
    game = Campaign.start(Setup(stage=21), compiled)
    for _ in play(game, player(game), 60 * SECOND):
        if game.state.stage == 22:
            break
    state = game.state
    assert state.remaining < state.to_break // 2 or state.stage == 22
    assert (state.steered > 0, state.surges > 0) == (uses, uses)
