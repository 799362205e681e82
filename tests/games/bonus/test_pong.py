import random

import pytest

from brickout.core.headings import PIXEL, to_speed, velocity
from brickout.games.command import Button, Command, hold, tap
from brickout.games.pong import Pong, PongBot
from brickout.games.pong.rules import Signal
from brickout.games.protocol import Setup, Status
from tests.games.stepping import run


@pytest.fixture
def game(core):
    return Pong.start(Setup(), core)


def put_ball(game, x, y, heading, speed=240):
    balls = game.state.world.balls
    balls.x[0], balls.y[0], balls.heading[0] = x * PIXEL, y * PIXEL, heading
    balls.set_speed(to_speed(speed, 120))


def place(game):
    return game.ball[0] / PIXEL, game.ball[1] / PIXEL


def motion(game):
    """Pixels a second."""
    return [120 * each / PIXEL for each in velocity(game.ball[2], game.state.world.balls.speed[0])]


def signals(game, ticks):
    return [event.signal for event in run(game, ticks)]


def test_the_court_the_paddle_and_the_ball_have_their_sizes_and_places(game):
    world = game.state.world
    assert [each / PIXEL for each in (world.width, world.height, world.radius)] == [800, 500, 10]
    assert [edge / PIXEL for edge in world.boxes.edges(0)] == [30, 210, 45, 290]
    assert place(game) == (400, 250)


def test_the_ball_starts_at_about_260_by_180_pixels_in_a_second_of_120_ticks(game):
    run(game, 120)
    assert place(game) == pytest.approx((660, 430), abs=2)
    assert game.tick_rate == 120


@pytest.mark.parametrize(("button", "half", "end"), [(Button.UP, 60, 0), (Button.DOWN, 360, 420)])
def test_the_paddle_moves_300_pixels_a_second_and_stays_within_0_to_420(game, button, half, end):
    run(game, 60, hold(button))
    assert game.paddle == half * PIXEL
    run(game, 60, hold(button))
    assert game.paddle == end * PIXEL


def test_a_tap_moves_the_paddle_for_a_tick_and_the_mouse_as_far_as_it_went(game):
    game.step(tap(Button.DOWN))
    game.step(Command(slide=-40))
    assert game.paddle == 172.5 * PIXEL


@pytest.mark.parametrize(
    ("start", "heading", "turned"),
    [((400, 15), 45, 135), ((400, 485), 135, 45), ((785, 250), 60, 300)],
    ids=["top", "bottom", "right"],
)
def test_the_ball_bounces_off_three_walls_and_scores_nothing(game, start, heading, turned):
    put_ball(game, *start, heading)
    assert len(signals(game, 10)) == 1
    assert (game.ball[2], game.state.score) == (turned, 0)


@pytest.mark.parametrize("y", range(201, 300, 14))
def test_a_return_from_any_part_of_the_paddle_scores_a_point_and_is_never_level(game, y):
    put_ball(game, 60, y, 270)
    assert signals(game, 10) == [Signal.RETURNED]
    across, down = motion(game)
    assert game.state.score == 1
    assert across > 200
    assert down * (y - 250) > 0
    assert abs(down) > 40


def test_each_return_is_faster_than_the_last(game):
    bot, speeds = PongBot(game), []
    while game.state.score < 4:
        if any(event.signal is Signal.RETURNED for event in run(game, 1, bot.command())):
            speeds.append(round(120 * game.state.world.balls.speed[0] / PIXEL))
    assert speeds == [346, 376, 406, 436]


def test_a_ball_is_missed_only_when_its_centre_passes_x_0(game):
    put_ball(game, 9, 100, 270)
    assert (signals(game, 4), place(game)) == ([], (1, 100))
    assert signals(game, 1) == [Signal.MISSED]


@pytest.mark.parametrize(("heading", "down"), [(230, 180), (310, -180)])
def test_a_miss_serves_from_the_middle_to_the_right_keeping_the_vertical_direction(
    game, heading, down
):
    game.state.rally = 9
    put_ball(game, 1, 100, heading, speed=900)
    assert signals(game, 1) == [Signal.MISSED]
    assert place(game) == (400, 250)
    assert motion(game) == pytest.approx([260, down], abs=2)


def test_the_third_miss_ends_the_game(game):
    for status in Status.PLAYING, Status.PLAYING, Status.LOST:
        put_ball(game, 1, 100, 250)
        run(game, 1)
        assert game.state.status is status


@pytest.mark.parametrize("rally", [0, 30, 200])
def test_a_paddle_flung_at_the_ball_leaves_it_beyond_nothing_and_scores_once_a_flight(game, rally):
    chance, may_score = random.Random(rally), True
    for _ in range(3000):
        game.state.lives, game.state.rally = 3, rally
        slide = round(place(game)[1] - game.paddle / PIXEL) - 40 + chance.randint(-70, 70)
        for event in run(game, 1, Command(slide=slide if chance.random() < 0.3 else 0)):
            assert may_score or event.signal is not Signal.RETURNED
            if event.signal is not Signal.BOUNCED:
                may_score = event.signal is not Signal.RETURNED
        (x, y), top = place(game), game.paddle / PIXEL
        assert 0 <= x <= 790
        assert 10 <= y <= 490
        assert not (20 < x < 55 and top - 10 < y < top + 90)
    assert game.state.score >= 2


def test_a_bonus_round_has_the_same_serve_and_speeds_up_sooner(game):
    round_ = Pong.start(Setup(bonus_round=True), game.core)
    assert motion(round_) == motion(game)
    put_ball(round_, 60, 250, 270)
    run(round_, 10)
    assert round_.speed == 316 + 45
