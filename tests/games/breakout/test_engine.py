"""The engine by itself: fields of any size, two seats, and effects as rows."""

from dataclasses import fields, replace

import pytest

from brickout.core.headings import PIXEL
from brickout.core.rng import Rng
from brickout.core.world import HELD, Balls
from brickout.games.breakout import level_round
from brickout.games.breakout.bot import LevelBot
from brickout.games.breakout.capsules import CAPSULES
from brickout.games.breakout.effects import Effect, Temper, fold
from brickout.games.breakout.events import CapsuleCaught, CatchReady, PaddleHit, SurgeReleased
from brickout.games.breakout.level_round import LevelRound, empty_world, field_for
from brickout.games.breakout.paddle import new_paddles
from brickout.games.breakout.round import MOST_ANSWERED
from brickout.games.breakout.state import FULL_CHARGE, LevelState, Phase
from brickout.games.breakout.stats import SECOND, Stats
from brickout.games.command import IDLE, Button, Command, tap
from brickout.games.storm import round as storm
from tests.games.campaign.stage import catch, drop, hit, rally, wait
from tests.games.stepping import only
from tests.levels.samples import level

WALL = level(". . dddddddddddddd eeeeeeeeeeeeee")


def alone(core, seats=1, effects=CAPSULES):
    """A round with no game around it."""
    field = field_for(WALL, seats)
    state = LevelState(
        seed=1,
        rng=Rng.seeded(1),
        lives=3,
        level=WALL,
        field=field,
        world=empty_world(field, Rng.seeded(2)),
        paddles=new_paddles(Stats(), field),
        shots=Balls.empty(8),
    )
    return LevelRound.begin(state, WALL, Stats(), effects, core, [])


def step(play, *commands):
    play.events.clear()
    play.state.ticks += 1
    play.tick(commands)
    return play.events


def row(name, **parts):
    return Effect(name, Temper.GOOD, "", "", **parts)


def test_each_seat_moves_its_own_paddle_and_they_pass_through_each_other(core):
    play = alone(core, seats=2)
    assert [paddle.x // PIXEL for paddle in play.state.paddles] == [186, 373]
    step(play, Command(slide=300), Command(slide=-300))
    assert [paddle.x // PIXEL for paddle in play.state.paddles] == [486, 73]


def test_only_the_seat_that_holds_the_ball_can_launch_it(core):
    play = alone(core, seats=2)
    step(play, IDLE, tap(Button.FIRE))
    assert play.world.balls.status[0] == HELD
    step(play, tap(Button.FIRE), IDLE)
    assert play.state.phase is Phase.RALLY


def test_a_capsule_resizes_the_paddle_that_caught_it(core):
    play = alone(core, seats=2)
    step(play, tap(Button.FIRE), IDLE)
    play.drop("widen", 373, 420)
    assert only(CapsuleCaught, step(play, IDLE, IDLE))[0].seat == 1
    assert [paddle.wanted_width // PIXEL for paddle in play.state.paddles] == [90, 108]


def test_the_second_paddle_returns_a_ball(core):
    play = alone(core, seats=2)
    step(play, tap(Button.FIRE), IDLE)
    balls = play.world.balls
    balls.x[0], balls.y[0], balls.heading[0] = 373 * PIXEL, 413 * PIXEL, 180
    assert only(PaddleHit, step(play, IDLE, IDLE))[0].seat == 1


@pytest.mark.parametrize(
    "shape", [{}, {"width": 840, "cell_width": 60}, {"height": 700, "paddle_top": 660}]
)
@pytest.mark.parametrize("seats", [1, 2])
def test_bots_clear_a_level_on_a_field_of_any_size(compiled, monkeypatch, shape, seats):
    monkeypatch.setattr(level_round, "STANDARD_FIELD", replace(level_round.STANDARD_FIELD, **shape))
    play = alone(compiled, seats)
    bots = [LevelBot(play, seat=seat) for seat in range(seats)]
    while play.state.phase is not Phase.FINISHED and play.state.ticks < 200 * SECOND:
        step(play, *(bot.command(play) for bot in bots))
    assert (play.state.remaining, play.state.lives) == (0, 3)


def test_a_fast_mouse_catches_the_capsule_that_it_sweeps_over():
    game = rally()
    wait(game, 1, Command(slide=-600))
    drop(game, "l", 280, 415)
    assert only(CapsuleCaught, wait(game, 1, Command(slide=600)))


def test_effects_add_first_and_then_multiply_in_whatever_order_they_began():
    double, more = row("double", scales={"grace": 200}), row("more", adds={"grace": 3})
    assert fold(Stats(), [double, more]).grace == fold(Stats(), [more, double]).grace == 10


def test_every_row_names_only_stats_and_effects_that_exist():
    known = {field.name for field in fields(Stats)}
    for table in CAPSULES, storm.CAPSULES:
        for effect in table.values():
            assert {*effect.turns_on, *effect.adds, *effect.scales} <= known
            assert set(effect.excludes) <= table.keys()
            assert effect.seconds or effect.when_caught


def test_an_effect_that_answers_itself_comes_to_an_end_within_the_tick(compiled):
    echo = row("echo", seconds=1, on={CatchReady: lambda play, event: play.events.append(event)})
    play = alone(compiled, effects={"echo": echo})
    play.start_effect(echo)
    play.state.paddle.holding, play.state.paddle.recharge = False, 1
    assert MOST_ANSWERED // 2 < len(only(CatchReady, step(play, IDLE))) <= MOST_ANSWERED + 1


def test_no_effect_outlasts_its_level_to_darken_the_cards():
    game = rally(".......d", top=".")
    catch(game, "dw")
    hit(game, 7, 1)
    assert game.state.phase is Phase.FINISHED
    assert (game.round.stats.dark, game.state.running) == (False, {})


def test_either_seat_steers_to_its_own_column_and_surges_from_its_own_paddle(core):
    play = alone(core, seats=2)
    step(play, tap(Button.FIRE), IDLE)
    play.state.ticks, play.state.charge = SECOND, FULL_CHARGE
    play.drop("widen", 280, 100)
    events = step(play, IDLE, Command(Button.STEER, Button.SURGE))
    assert [paddle.steering for paddle in play.state.paddles] == [False, True]
    assert play.state.capsules[0].x > 280 * PIXEL
    assert [(each.seat, each.x) for each in only(SurgeReleased, events)] == [(1, 373)]
