from dataclasses import replace

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from brickout.core.headings import PIXEL
from brickout.core.rng import Rng
from brickout.games.breakout.events import CapsuleCaught, Launched
from brickout.games.command import IDLE, Button, Command, hold, tap
from brickout.games.players import IdlePlayer, RandomPlayer, play
from brickout.games.protocol import Setup, SnapshotError, Status
from brickout.games.storm import Storm, StormBot
from brickout.games.storm.field import FIELD
from brickout.games.storm.round import CAPSULES, Cleared, Countdown, SwarmLost, Swept
from brickout.games.storm.tuning import TUNING
from brickout.levels.picture import PictureError, read_picture
from tests.games.stepping import edited, only, run
from tests.games.storm.situations import catch, fill_with_balls, leave_bricks, rainbow

SECOND = Storm.tick_rate
WIDTH, MOST_BALLS = FIELD.width, FIELD.most_balls
KEY_SPEED = 20  # pixels a tick


@pytest.fixture
def game(compiled):
    return Storm.start(Setup(), compiled)


def without_capsules(game):
    game.state.tuning = replace(game.state.tuning, capsule_interval=3600 * SECOND)
    game.state.running.clear()
    game.bind()
    return game


def test_the_ball_rides_the_paddle_until_it_is_launched(game):
    game.step(Command(slide=-100))
    assert game.state.balls.x[0] == game.state.paddle.x == (WIDTH // 2 - 100) * PIXEL
    resting = game.state.balls.y[0]
    game.step(tap(Button.FIRE))
    assert game.state.balls.y[0] < resting


def test_a_ball_that_waits_launches_itself(game):
    assert not only(Launched, run(game, TUNING.serve_ticks - 1))
    assert only(Launched, run(game, 1))


def test_keys_speed_the_paddle_up_and_it_stops_when_they_are_let_go(game):
    places = [game.state.paddle.x // PIXEL]
    for command in [hold(Button.RIGHT)] * 10 + [IDLE]:
        game.step(command)
        places.append(game.state.paddle.x // PIXEL)
    steps = np.diff(places).tolist()
    assert 0 < steps[0] < steps[1] < steps[9] == KEY_SPEED
    assert steps[10] == 0


@pytest.mark.parametrize("way", [-1, 1])
def test_the_paddle_stays_between_the_walls_even_as_it_widens(game, way):
    game.step(Command(slide=way * 30_000))
    catch(game, "wide")
    run(game, 30)
    assert game.state.paddle.width // PIXEL > game.round.stage.paddle
    assert (
        abs(game.state.paddle.x // PIXEL - WIDTH // 2)
        == (WIDTH - game.state.paddle.width // PIXEL) // 2
    )


def test_a_multiplier_launches_a_waiting_ball_and_multiplies_it(game):
    catch(game, "multiply", 5)
    run(game, 5)
    assert len(set(game.state.balls.x[: game.state.balls.count])) > 1
    assert game.state.balls.count == game.state.most_balls == 5
    assert game.state.score == TUNING.capsule_points


def test_the_swarm_stops_growing_at_its_limit(game):
    fill_with_balls(game, 15_000)
    catch(game, "multiply", 2)
    assert game.state.balls.count == MOST_BALLS


@pytest.mark.parametrize(("before", "after"), [(1, 1), (7, 4), (1000, 500)])
def test_a_halver_takes_half_of_the_balls_but_never_the_last(game, before, after):
    fill_with_balls(game, before)
    catch(game, "halve")
    assert (game.state.balls.count, game.state.score) == (after, 0)


@pytest.mark.parametrize(
    ("first", "second", "width"),
    [("wide", "narrow", 144), ("narrow", "wide", 420)],
)
def test_the_later_of_wide_and_narrow_counts_and_then_wears_off(game, first, second, width):
    without_capsules(game)
    catch(game, first)
    catch(game, second)
    run(game, SECOND)
    assert game.state.paddle.width // PIXEL == width
    run(game, TUNING.paddle_ticks)
    assert game.state.paddle.width // PIXEL == game.round.stage.paddle


def test_no_ball_is_lost_while_the_net_lasts(game):
    fill_with_balls(without_capsules(game), 500)
    catch(game, "net")
    run(game, TUNING.net_ticks - 1)
    assert game.state.balls.count == 500
    run(game, SECOND // 2)
    assert game.state.balls.count < 500


@pytest.mark.parametrize(("power", "damage"), [("wide", 1), ("fire", 3)])
def test_fire_makes_every_hit_count_three_times(game, power, damage):
    strength = np.frombuffer(game.state.strength, np.uint8)
    strength[strength > 0] = 200
    fill_with_balls(game, 100)
    before = int(strength.sum())
    catch(game, power)
    hits = sum(event.brick_hits for event in run(game, SECOND) if isinstance(event, Swept))
    assert before - strength.sum() == damage * hits > 0


def test_the_paddle_returns_the_balls_that_it_meets(game):
    balls = without_capsules(game).state.balls
    fill_with_balls(game, 2)
    for ball, x in enumerate((game.state.paddle.x // PIXEL, 100)):
        balls.x[ball], balls.heading[ball] = x * PIXEL, 180
    run(game, SECOND // 2)
    assert balls.count == 1
    assert abs(balls.x[0] // PIXEL - game.state.paddle.x // PIXEL) < 20


def test_losing_the_last_ball_costs_no_life_and_brings_a_new_one_over_the_net(game):
    fill_with_balls(without_capsules(game), 1)
    game.state.balls.x[0], game.state.balls.heading[0] = 100 * PIXEL, 180
    assert run(game, SECOND).count(SwarmLost()) == 1
    assert (game.state.balls.count, game.state.lives, game.over) == (1, 1, False)
    assert game.state.serve_wait
    assert "net" in game.state.running


def test_a_fast_mouse_catches_the_capsule_that_it_sweeps_over(game):
    game.step(Command(slide=-WIDTH))
    game.round.drop("wide", WIDTH // 2, FIELD.paddle_top)
    game.step(Command(slide=WIDTH))
    assert "wide" in game.state.running


def test_a_missed_capsule_leaves_the_field(game):
    without_capsules(game).round.drop("wide", 70, FIELD.height - 90)
    assert not [event for event in run(game, SECOND) if isinstance(event, CapsuleCaught)]
    assert not game.state.capsules


@pytest.mark.parametrize("stage", [1, 6])
@pytest.mark.parametrize("place", [-WIDTH, 0, 300])
def test_a_player_who_never_moves_gains_nothing_and_loses_when_time_runs_out(
    compiled, stage, place
):
    game = Storm.start(Setup(stage=stage), compiled)
    game.step(Command(slide=place))
    list(play(game, IdlePlayer(game), 10**6))
    assert (game.state.status, game.state.most_balls) == (Status.LOST, 1)
    assert game.state.ticks == game.round.stage.seconds * SECOND


def test_each_of_the_last_ten_seconds_is_counted_down(game):
    game.state.ticks_left = 12 * SECOND
    assert run(game, 13 * SECOND).count(Countdown()) == 10


def test_the_last_fifth_of_the_bricks_falls_by_itself_while_the_clock_stands(game):
    state = game.state
    leave_bricks(game, game.round.spared + 1)
    game.step(IDLE)
    assert not game.round.collapsing
    leave_bricks(game, game.round.spared)
    state.ticks_left, bricks, events = 1, state.bricks_left, []
    while state.standing_rows:
        events += run(game, 1)
    assert events == [Cleared(1, TUNING.points_per_second_left)]
    assert (state.score, any(state.strength)) == (bricks + TUNING.points_per_second_left, False)


def test_the_next_stage_starts_afresh(game, compiled):
    fill_with_balls(game, 300)
    catch(game, "wide")
    catch(game, "fire")
    leave_bricks(game, 10)
    while game.state.stage == 1:
        game.step(hold(Button.LEFT))
    fresh = Storm.start(Setup(stage=2), compiled)
    assert game.trace() == fresh.trace()
    for name in "strength", "running", "paddles":
        assert getattr(game.state, name) == getattr(fresh.state, name)


def test_clearing_the_last_stage_wins(compiled):
    game = Storm.start(Setup(stage=Storm.stage_count(Setup())), compiled)
    leave_bricks(game, 10)
    run(game, 2 * SECOND)
    assert game.state.status is Status.WON


def test_the_bot_has_ten_thousand_balls_in_half_a_minute_and_clears_the_first_stage(game):
    bot = StormBot(game)
    list(play(game, bot, 30 * SECOND))
    assert game.state.most_balls >= 10_000
    assert game.state.bricks_left == np.count_nonzero(game.state.strength)
    assert any(game.state.stage == 2 for _ in play(game, bot, game.state.ticks_left))


def test_the_cores_agree_on_a_swarm_through_a_restore_and_every_capsule(game, pure):
    fill_with_balls(game, 400)
    run(game, SECOND)
    slow = Storm.from_snapshot(game.snapshot(), pure)
    player = RandomPlayer(game)
    for power in CAPSULES:
        for each in game, slow:
            catch(each, power, 3)
        for command in play(game, player, 12):
            slow.step(command)
        assert slow.digest() == game.digest()
    assert game.state.bricks_left < game.state.bricks_at_start - 500


def test_a_snapshot_holds_only_the_balls_that_there_are(game):
    assert len(game.snapshot()) < 122_000
    fill_with_balls(game, MOST_BALLS)
    assert len(game.snapshot()) < 383_000


def test_a_players_picture_is_one_stage_and_travels_in_the_snapshot(compiled, tmp_path):
    setup = Setup(picture=read_picture(rainbow(tmp_path)))
    game = Storm.start(setup, compiled)
    assert (Storm.stage_count(setup), game.state.bricks_left) == (1, 120_000)
    restored = Storm.from_snapshot(game.snapshot(), compiled)
    assert (restored.picture.colours == game.picture.colours).all()
    leave_bricks(restored, 10)
    run(restored, 2 * SECOND)
    assert restored.state.status is Status.WON


def test_a_damaged_picture_starts_no_game(compiled):
    with pytest.raises(PictureError):
        Storm.start(Setup(picture=b"\x01 no picture"), compiled)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (["stage"], 7),
        (["bricks_left"], 5),
        (["strength"], b"\x01" * 115_415),
        (["picture"], b"\x01junk"),
        (["paddles", 0, "x"], 2000 * PIXEL),
        (["balls", "count"], 2),
        (["balls", "count"], -1),
        (["balls", "x"], bytes(4 * (MOST_BALLS + 1))),
        (["balls", "y"], b"\x7f" * 4),
        (["balls", "heading"], b"\x01"),
        (["balls", "status"], b"\x09"),
        (["capsules"], [{"effect": "multiply", "x": 0, "y": 0, "amount": 10**9}]),
        (["capsules"], [{"effect": "wide", "x": 0, "y": 0}] * 300),
        (["tuning", "stages"], []),
        (["tuning", "stages", 0, "ball_speed"], 10**9),
    ],
    ids=lambda each: type(each).__name__,
)
def test_an_edited_snapshot_is_refused(game, core, path, value):
    with pytest.raises(SnapshotError):
        Storm.from_snapshot(edited(game, path, value), core)


@pytest.fixture(scope="module")
def last_stage(compiled):
    return Storm.start(Setup(stage=6), compiled).snapshot()


@pytest.mark.fuzz
@given(data=st.data())
def test_any_number_edited_is_refused_or_plays_on(compiled, last_stage, data):
    game = Storm.from_snapshot(last_stage, compiled)
    state = msgspec.msgpack.decode(last_stage)
    parts = {(): state, ("tuning",): state["tuning"]}
    parts |= {("field",): state["field"], ("paddles", 0): state["paddles"][0]}
    parts["tuning", "stages", 5] = state["tuning"]["stages"][5]
    paths = [(*at, key) for at, part in parts.items() for key in part if type(part[key]) is int]
    path = data.draw(st.sampled_from(paths))
    value = data.draw(st.sampled_from([-1, 0, 1, 2, 100, 600, WIDTH, 10**6, 10**12]))
    try:
        game.restore(edited(game, path, value))
    except SnapshotError:
        return
    list(play(game, StormBot(game), 120))
    assert Storm.from_snapshot(game.snapshot(), compiled).digest() == game.digest()


def test_the_last_stage_cannot_be_cleared_with_the_game_going_on(compiled):
    game = Storm.start(Setup(stage=6), compiled)
    with pytest.raises(SnapshotError):
        game.restore(edited(game, ["standing_rows"], 0))


class Casual:
    """Goes for four multipliers in five, at a key's speed, and looks at nothing else."""

    def __init__(self, game):
        self.game, self.target, self.seen = game, game.state.paddle.x // PIXEL, []
        self.rng = Rng.seeded(game.state.seed, "casual")

    def command(self):
        state = self.game.state
        for capsule in state.capsules:
            if capsule.y > 400 * PIXEL and not any(capsule is each for each in self.seen):
                self.seen = [*self.seen[-3:], capsule]
                if capsule.effect in ("multiply", "fire") and not self.rng.one_in(5):
                    self.target = capsule.x // PIXEL
        return Command(slide=min(max(self.target - state.paddle.x // PIXEL, -KEY_SPEED), KEY_SPEED))


def clears(core, player_type, seed, stage):
    game = Storm.start(Setup(seed, stage), core)
    return any(game.round.collapsing for _ in play(game, player_type(game), 10**6))


@pytest.mark.soak
@pytest.mark.parametrize(
    ("player_type", "stage", "least", "most"),
    [
        *((StormBot, stage, 9, 10) for stage in range(1, 7)),
        (Casual, 1, 9, 10),
        (Casual, 2, 8, 10),
        (Casual, 6, 0, 5),
    ],
)
def test_who_clears_a_stage_in_ten_games(compiled, player_type, stage, least, most):
    wins = sum(clears(compiled, player_type, seed, stage) for seed in range(1, 11))
    print(player_type.__name__, stage, wins)
    assert least <= wins <= most
