from collections import Counter
from itertools import product

import pytest

from brickout.core.headings import PIXEL
from brickout.games.breakout.capsules import CAPSULES
from brickout.games.breakout.effects import Temper
from brickout.games.breakout.events import (
    Blast,
    BrickBroken,
    BrickGrew,
    BrickHit,
    CapsuleCaught,
    Cause,
    EffectEnded,
    Launched,
    LifeLost,
    PaddleHit,
    ShotFired,
    WallHit,
)
from brickout.games.breakout.state import Timer
from brickout.games.command import Button, Command, hold, tap
from brickout.games.protocol import Difficulty
from brickout.levels.kinds import BONUSES
from brickout.levels.lbreakout import KNOWN_BONUSES
from tests.games.campaign.stage import (
    LETTERS,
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
    speed,
    until,
    wait,
)
from tests.games.stepping import run

SECONDS = (
    dict.fromkeys("gs<}>d~{", 20) | dict.fromkeys("*cW", 10) | {"w": 11, "m": 5, "p": 5, "f": 1}
)
POINTS = dict(zip("012345", (200, 500, 1000, 2000, 5000, 10000), strict=True))
GROUPS = "m*W", "<>", "}{"


def test_every_bonus_of_lbreakout_is_known_and_each_bonus_has_a_rule():
    assert len(KNOWN_BONUSES.intersection(BONUSES)) == 29
    assert CAPSULES.keys() >= set(BONUSES.values())


def test_a_capsule_falls_from_its_brick_and_acts_on_touching_the_paddle():
    game = rally("d.....d", "5.....1")
    hit(game, 0, 1)
    hit(game, 6, 1)
    (caught,) = only(CapsuleCaught, wait(game, 6 * SECOND))
    assert (LETTERS[caught.effect.name], caught.x, caught.y, caught.points) == ("1", 260, 410, 500)
    assert not game.state.capsules


@pytest.mark.parametrize("char", POINTS)
@pytest.mark.parametrize(
    ("difficulty", "percent"), list(zip(Difficulty, (70, 100, 130), strict=True))
)
def test_points_are_paid_at_the_difficultys_rate(char, difficulty, percent):
    game = rally(difficulty=difficulty)
    catch(game, char)
    assert game.state.score == POINTS[char] * percent // 100


@pytest.mark.parametrize("char", SECONDS)
def test_a_timed_effect_lasts_its_time(char):
    game = rally()
    catch(game, char)
    ticks = SECONDS[char] * SECOND
    assert game.state.running == {BONUSES[char]: Timer(ticks, ticks)}
    assert not only(EffectEnded, wait(game, ticks - 1))
    assert only(EffectEnded, wait(game, 1)) == [EffectEnded(CAPSULES[BONUSES[char]])]
    assert not game.state.running


def test_gold_shower_gives_a_capsule_to_each_brick_that_has_none():
    game = rally("dd", "l")
    catch(game, "g")
    hit(game, 0, 1)
    hit(game, 1, 1)
    assert [LETTERS[capsule.effect] for capsule in game.state.capsules] == ["l", "2"]


@pytest.mark.parametrize(("chars", "width"), [("+", 108), ("-", 72), ("+" * 9, 180), ("-" * 9, 54)])
def test_the_paddle_changes_its_width_smoothly_within_limits(chars, width):
    game = rally()
    catch(game, chars)
    wait(game, 1)
    assert abs(game.state.paddle.width - 90 * PIXEL) == PIXEL
    wait(game, SECOND)
    assert game.state.paddle.width == width * PIXEL
    put_ball(game, 280 + width // 2 + 7, 410, 180)
    assert only(PaddleHit, run(game, 3))


def test_a_life_is_added_up_to_the_most():
    game = rally()
    assert [(catch(game, "l"), game.state.lives)[1] for _ in range(3)] == [6, 7, 7]


def test_a_sticky_paddle_holds_the_ball_until_fire_or_until_its_time_is_up():
    game = rally()
    catch(game, "s")
    for release, ticks in (tap(Button.FIRE), 1), (Command(), 20 * SECOND):
        put_ball(game, 300, 410, 180)
        assert until(game, PaddleHit).held
        assert not only(Launched, run(game, 2 * SECOND))
        until(game, Launched, ticks, release)
        assert 15 < heading(game) < 30  # as it would have bounced
    assert game.state.paddle.recharge == 0


def test_an_energy_ball_ploughs_through_all_but_solid_walls():
    game = rally("..E ..# ..@ ..v ..z")
    catch(game, "m")
    put_ball(game, 100, 130, 0)
    events = run(game, 45)
    assert [each.brick.char for each in only(BrickBroken, events)] == list("zv@#")
    assert [each.brick.char for each in only(BrickHit, events)] == ["E"]


def test_an_extra_ball_leaves_the_paddles_middle_with_the_others_powers():
    game = rally()
    catch(game, "mb")
    balls = game.state.world.balls
    assert (balls.count, balls.x[1], balls.mode[1]) == (2, 280 * PIXEL, balls.mode[0])
    assert balls.speed[1] == balls.speed[0]
    catch(game, "b" * 40)
    assert balls.count == 24
    assert len(set(balls.heading)) > 10
    assert len(set(balls.tag)) == 24


def test_the_floor_saves_the_ball_until_it_has_faded():
    game = rally()
    catch(game, "w")
    wait(game, 10 * SECOND + SECOND // 2)
    put_ball(game, 50, 425, 180)
    assert until(game, WallHit, 10).y == 434
    wait(game, SECOND)
    put_ball(game, 50, 425, 180)
    until(game, LifeLost, 30)


def test_the_gun_fires_every_150_ms_while_fire_is_held_and_each_shot_is_one_hit():
    game = rally(".......# .......b")
    assert not only(ShotFired, wait(game, 20, hold(Button.FIRE)))
    catch(game, "p")
    assert not only(ShotFired, wait(game, 20))
    events = wait(game, 3 * 18, hold(Button.FIRE)) + wait(game, 2 * SECOND)
    assert len(only(ShotFired, events)) == 3
    assert [(each.brick.char, each.damaged) for each in only(BrickHit, events)] == [
        ("b", True),
        ("#", False),
    ]
    assert only(BrickBroken, events)[0].cause is Cause.SHOT
    assert not game.state.shots.count


@pytest.mark.parametrize(("char", "wanted"), [("<", 260), (">", 400)])
def test_slow_and_fast_set_the_speed_and_pause_the_ramp(char, wanted):
    game = rally()
    game.state.flight = 36 * SECOND
    catch(game, char)
    wait(game, SECOND)
    assert speed(game) == wanted
    wait(game, 19 * SECOND + SECOND // 2)
    assert speed(game) == 320


def test_a_joker_takes_good_capsules_twice_and_discards_the_rest():
    game = rally()
    for char in "1p&j-?!":
        drop(game, char, 50, 100)
    catch(game, "j")
    assert (game.state.score, game.state.capsules) == (1000, [])
    assert game.state.running["gun"].left == (2 * 5 + 2 * 7) * SECOND
    assert game.state.paddle.wanted_width == 90 * PIXEL


def test_an_explosive_ball_blows_up_what_it_hits_in_place_of_its_own_effect():
    game = rally("..cd.....d ..!......#")
    catch(game, "*")
    events = hit(game, 2, 2) + hit(game, 9, 2) + wait(game, SECOND)
    assert (len(only(Blast, events)), only(BrickGrew, events)) == (1, [])
    assert [char_at(game, column, 1) for column in (2, 3, 9)] == [".", ".", "d"]


@pytest.mark.parametrize(("magnet", "drawn"), [("}", "l"), ("{", "-")])
def test_a_magnet_draws_its_own_sort_of_capsule(magnet, drawn):
    game = rally()
    catch(game, magnet)
    capsules = [drop(game, char, 20, 20) for char in "l-?"]
    wait(game, SECOND)
    assert {LETTERS[each.effect]: each.x // PIXEL for each in capsules} == dict.fromkeys(
        "l-?", 20
    ) | {drawn: 110}


def test_a_random_capsule_is_any_other_and_its_joker_does_nothing():
    game, drawn = rally(), Counter()
    for _ in range(1400):
        waiting = drop(game, "0", 20, 20)
        (caught,) = only(CapsuleCaught, catch(game, "?"))
        drawn[LETTERS[caught.effect.name]] += 1
        game.state.capsules.remove(waiting)
        game.state.running.clear()
    assert drawn.keys() == BONUSES.keys() - {"?"}
    assert all(25 < count < 80 for count in drawn.values())


def test_a_frozen_paddle_moves_by_neither_key_nor_mouse():
    game = rally()
    catch(game, "f")
    both = Command(Button.LEFT, slide=-5)
    wait(game, SECOND, both)
    assert game.state.paddle.x == 280 * PIXEL
    wait(game, 1, both)
    assert game.state.paddle.x < 275 * PIXEL


def test_darkness_hides_the_bricks_and_changes_no_bounce():
    game = rally("..d")
    assert not game.round.stats.dark
    catch(game, "d")
    assert game.round.stats.dark
    assert only(BrickBroken, hit(game, 2, 1))


def test_chaos_scatters_off_bricks_and_walls_but_not_off_the_paddle():
    game = rally("..E")
    catch(game, "c")
    for place, many in ((100, 47, 0), True), ((7, 200, 270), True), ((300, 413, 180), False):
        headings = {(put_ball(game, *place), run(game, 1), heading(game))[2] for _ in range(12)}
        assert (len(headings) > 6) if many else (len(headings) == 1)


def test_a_ghost_paddle_is_there_only_while_it_moves_and_for_200_ms_after():
    game = rally()
    catch(game, "~")
    wait(game, 1, Command(slide=1))
    wait(game, 23)
    assert game.state.paddle.is_solid(game.round.stats)
    wait(game, 1)
    assert not game.state.paddle.is_solid(game.round.stats)
    assert not only(CapsuleCaught, catch(game, "l"))
    put_ball(game, 280, 413, 180)
    assert not only(PaddleHit, run(game, 1))
    put_ball(game, 280, 413, 180)
    assert only(PaddleHit, run(game, 1, Command(slide=1)))


def test_two_in_five_of_a_weak_balls_hits_do_no_damage():
    game, spared = rally("..c"), 0
    catch(game, "W")
    for _ in range(600):
        game.state.world.bricks.strength[16] = 3
        spared += not only(BrickHit, hit(game, 2, 1))[0].damaged
    assert 200 < spared < 280


def expected_times(chars):
    """docs/campaign.md, said again."""
    times = {}
    for char in chars:
        if char == "!":
            times = {}
        elif char == "&":
            times = {running: seconds + 7 for running, seconds in times.items()}
        elif char in times and char != "f":
            times[char] += SECONDS[char] - (char == "w")
        elif char in SECONDS:
            rivals = next((group for group in GROUPS if char in group), "")
            times = {each: times[each] for each in times if each not in rivals}
            times[char] = SECONDS[char]
    return times


def paddle_and_ball(game):
    state, balls, boxes = game.state, game.state.world.balls, game.state.world.boxes
    paddle = state.paddle.width, state.paddle.wanted_width, bytes(boxes.kind), bytes(boxes.solid)
    ball = balls.count, balls.mode[0], balls.speed[0]
    return paddle, ball, dict(state.running), list(state.capsules), state.shots.count


def run_out(game):
    for timer in game.state.running.values():
        timer.left = 1
    wait(game, 2)


def lose_life(game):
    for ball in range(game.state.world.balls.count):
        lose_ball(game, ball)
    run(game, 3)


def clear_level(game):
    while game.state.stage == 1:  # a weak ball may need several tries
        hit(game, 13, 0)


@pytest.mark.parametrize("first", BONUSES)
def test_every_pair_caught_in_one_tick_has_its_stated_result_and_leaves_nothing_behind(first):
    game = rally(miss_pause=1, ramp=0, easing=99)
    fresh, served = paddle_and_ball(game), game.snapshot()
    for second, ending in product(BONUSES, (run_out, lose_life, clear_level)):
        game.restore(served)
        events = catch(game, first + second)
        chars = "".join(LETTERS[event.effect.name] for event in only(CapsuleCaught, events))
        if "?" not in first + second:
            good = CAPSULES[BONUSES[second]].temper is Temper.GOOD and second != "j"
            twice = 2 * second * (good or second == "&")
            assert chars == first + (twice if first == "j" else second)
        state = game.state
        assert {LETTERS[name]: timer.left / SECOND for name, timer in state.running.items()} == (
            expected_times(chars)
        )
        assert state.score == sum(POINTS.get(char, 0) for char in chars)
        assert state.lives == 5 + chars.count("l")
        assert state.world.balls.count == 1 + chars.count("b")
        assert (
            state.paddle.wanted_width == (90 + 18 * (chars.count("+") - chars.count("-"))) * PIXEL
        )
        if ending is run_out and set(chars) & set("+-b<>"):
            continue  # these outlast a timer, and speed eases back: each has its own test
        ending(game)
        assert paddle_and_ball(game) == fresh, (chars, ending)
