from dataclasses import replace

import pytest

from brickout.games.command import Button, Command, hold, tap
from brickout.games.fighter import Fighter
from brickout.games.fighter.rules import Bomb, Dropped, Enemy, Shot, Signal
from brickout.games.protocol import Setup, Status
from tests.games.stepping import run

NEVER = 10**9


@pytest.fixture
def game(compiled):
    """Nothing comes by chance."""
    quiet = Fighter.start(Setup(), compiled)
    set_odds(quiet, enemy_one_in=NEVER, bomb_one_in=NEVER)
    return quiet


def set_odds(game, **odds):
    game.state.tuning = replace(game.state.tuning, **odds)


def add_enemy(game, x, y=5, way=1, period=6, wait=None):
    game.state.enemies.append(Enemy(x, y, way, 0, period, wait or period))
    return game.state.enemies[-1]


def test_the_ship_starts_at_column_40_and_moves_every_fifth_of_100_ticks_a_second(game):
    columns = []
    for _ in range(10):
        game.step(hold(Button.RIGHT))
        columns.append(game.state.ship)
    assert columns == [40, 40, 40, 40, 41, 41, 41, 41, 41, 42]
    assert game.tick_rate == 100


@pytest.mark.parametrize(("button", "end"), [(Button.LEFT, 6), (Button.RIGHT, 72)])
def test_the_ship_stays_within_columns_6_to_72(game, button, end):
    run(game, 300, hold(button))
    assert game.state.ship == end


@pytest.mark.parametrize("before", range(5))
def test_a_tap_in_any_tick_moves_the_ship_one_column(game, before):
    run(game, before)
    game.step(tap(Button.LEFT))
    run(game, 20)
    assert game.state.ship == 39


def test_the_ship_fires_while_moving_from_the_column_that_it_has_just_reached(game):
    run(game, 4)
    game.step(Command(held=Button.RIGHT, pressed=Button.FIRE))
    assert (game.state.ship, game.state.shot) == (41, Shot(41, 22))


def test_the_one_shot_climbs_a_row_a_tick_from_row_23_and_ends_after_row_0(game):
    rows = []
    for _ in range(25):
        game.step(hold(Button.FIRE))
        rows.append(game.state.shot and game.state.shot.y)
    assert rows == [*range(22, -1, -1), None, 22]


def test_an_enemy_comes_in_1_tick_of_100_and_drops_a_bomb_in_1_move_of_40(compiled):
    game = Fighter.start(Setup(), compiled)
    came = dropped = 0
    for _ in range(40_000):
        game.state.enemies, game.state.bombs = [], []
        add_enemy(game, 20, period=1)
        dropped += run(game, 1).count(Dropped(23))
        came += len(game.state.enemies) - 1
    assert came == pytest.approx(400, rel=0.12)
    assert dropped == pytest.approx(1000, rel=0.08)


def test_enemies_enter_at_either_side_on_rows_1_to_10_with_four_looks_and_six_periods(game):
    set_odds(game, enemy_one_in=1)
    seen = []
    for _ in range(300):
        run(game, 1)
        seen.append(game.state.enemies.pop())
    # The quickest take their first turn in the tick in which they come.
    entries = {(each.x - each.way * (each.period == 1), each.way) for each in seen}
    assert entries == {(5, 1), (75, -1)}
    assert {each.y for each in seen} == set(range(1, 11))
    assert len({each.look for each in seen}) == 4
    assert {each.period for each in seen} == set(range(1, 7))


def test_at_most_ten_enemies_are_alive_each_on_a_row_of_its_own(game):
    set_odds(game, enemy_one_in=1)
    run(game, 30)
    assert sorted(enemy.y for enemy in game.state.enemies) == list(range(1, 11))


@pytest.mark.parametrize("period", range(1, 7))
@pytest.mark.parametrize(("entry", "way", "last"), [(5, 1, 76), (75, -1, 4)])
def test_an_enemy_moves_a_column_a_period_and_leaves_at_its_turn_past_the_far_entry(
    game, period, entry, way, last
):
    enemy = add_enemy(game, entry, way=way, period=period)
    run(game, 72 * period - 1)
    assert (game.state.enemies, enemy.x) == ([enemy], last)
    run(game, 1)
    assert game.state.enemies == []


@pytest.mark.parametrize("period", range(1, 7))
def test_a_bomb_starts_under_its_enemy_falls_a_row_in_six_periods_and_ends_after_row_23(
    game, period
):
    set_odds(game, bomb_one_in=1)
    enemy = add_enemy(game, 10, y=7, period=period, wait=1)
    run(game, 1)
    game.state.enemies.clear()
    assert enemy.x == 11
    places = []
    while game.state.bombs:
        places += game.trace()["bombs"]
        run(game, 1)
    assert places == [[13, row] for row in range(8, 24) for _ in range(6 * period)]


def test_at_most_twenty_bombs_are_in_the_air(game):
    set_odds(game, bomb_one_in=1)
    add_enemy(game, 5, period=1)
    run(game, 40)
    assert len(game.state.bombs) == 20


@pytest.mark.parametrize("column", range(29, 36))
def test_a_shot_within_two_columns_of_an_enemys_centre_destroys_both(game, column):
    add_enemy(game, 30)
    game.state.shot = Shot(column, 7)
    run(game, 1)
    assert game.state.enemies
    run(game, 1)
    hit = 30 <= column <= 34
    assert (game.state.enemies == [], game.state.shot is None) == (hit, hit)


@pytest.mark.parametrize("period", range(1, 7))
def test_a_hit_comes_before_the_enemy_moves_away_and_scores_7_minus_its_period(game, period):
    add_enemy(game, 30, period=period, wait=1)
    game.state.shot = Shot(30, 6)
    run(game, 1)
    assert game.state.score == 7 - period


def test_an_enemy_can_be_hit_in_the_tick_in_which_it_comes(game):
    set_odds(game, enemy_one_in=1)
    before = game.snapshot()
    run(game, 1)
    (enemy,) = game.state.enemies
    game.restore(before)
    game.state.shot = Shot(enemy.x + 2, enemy.y + 1)
    run(game, 1)
    assert game.state.downed == 1


@pytest.mark.parametrize("column", range(37, 44))
def test_a_bomb_hits_as_it_reaches_row_23_within_two_columns_of_the_ship(game, column):
    game.state.bombs.append(Bomb(column, 22, period=6, wait=2))
    assert run(game, 1) == []
    assert (Signal.SHIP_HIT in run(game, 1)) == (38 <= column <= 42)


def test_the_ship_moves_before_a_bomb_can_hit_it(game):
    game.state.bombs.append(Bomb(38, 22, period=6, wait=5))
    run(game, 5, hold(Button.RIGHT))
    assert (game.trace()["bombs"], game.state.lives) == ([[38, 23]], 1)


def test_the_game_ends_after_two_seconds_of_explosion_in_which_the_ship_does_nothing(game):
    game.state.bombs.append(Bomb(40, 22, period=6, wait=1))
    run(game, 1)
    assert run(game, 199, hold(Button.LEFT | Button.FIRE)) == []
    assert (game.state.status, game.state.ship) == (Status.PLAYING, 40)
    run(game, 1)
    assert game.state.status is Status.LOST
