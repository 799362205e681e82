from collections import Counter
from itertools import groupby, pairwise
from types import SimpleNamespace

import pytest

from brickout.core.headings import PIXEL
from brickout.games.command import Button, hold, tap
from brickout.games.protocol import Setup, Status
from brickout.games.sortie import Sortie
from brickout.games.sortie.rules import Cause, Downed, Signal, Volleyed
from brickout.games.sortie.sky import Enemy, Shot
from brickout.games.sortie.tuning import Kind
from tests.games.stepping import run

NEVER = 10**6
FLIGHT = (5000 - 600) * 4  # ticks


def take_off(core, craft=0, waves=False, **setup):
    game = Sortie.start(Setup(**setup), core)
    run(game, craft, tap(Button.RIGHT))
    game.step(tap(Button.FIRE))
    game.state.wave_wait = 0 if waves else NEVER
    return game


@pytest.fixture
def game(core):
    """In an empty sky."""
    return take_off(core)


def add_enemy(game, kind, x, y, reload=NEVER):
    strength = game.state.tuning.builds[kind].strength
    game.state.enemies.append(Enemy(kind, x * PIXEL, y * PIXEL, 180, strength, reload))
    return game.state.enemies[-1]


def place(game):
    return game.state.x, game.state.y


def test_the_map_of_5000_scrolls_a_quarter_pixel_a_tick_and_its_top_wins(compiled):
    game = take_off(compiled)
    for _ in range(FLIGHT - 1):
        game.state.enemies.clear()
        run(game, 1)
    assert not game.over
    assert run(game, 1) == [Signal.ARRIVED]
    assert (game.state.status, game.state.score, game.tick_rate) == (Status.WON, 5000, 60)


def test_a_hit_in_the_last_tick_loses(game):
    game.state.scrolled = FLIGHT - 1
    add_enemy(game, Kind.DART, 352, 540)
    run(game, 1)
    assert (game.state.status, game.state.score) == (Status.LOST, 0)


def test_the_craft_has_three_frames_that_change_every_ten_ticks(game):
    frames = []
    for _ in range(48):
        run(game, 1)
        frames.append(game.frame)
    spells = [(frame, len(list(ticks))) for frame, ticks in groupby(frames)]
    assert spells[1:] == [(1, 10), (2, 10), (0, 10), (1, 10)]


def test_the_craft_starts_at_320_500_and_moves_5_pixels_on_each_axis_even_for_a_tap(game):
    assert place(game) == (320, 500)
    run(game, 3, hold(Button.LEFT | Button.UP))
    assert place(game) == (305, 485)
    game.step(tap(Button.RIGHT))
    game.step(tap(Button.DOWN))
    assert place(game) == (310, 490)


@pytest.mark.parametrize("craft", range(3))
def test_the_corner_of_each_craft_stays_within_x_150_to_586_and_y_0_to_504(compiled, craft):
    game = take_off(compiled, craft)
    run(game, 150, hold(Button.LEFT | Button.UP))
    assert place(game) == (150, 0)
    run(game, 150, hold(Button.RIGHT | Button.DOWN))
    assert place(game) == (586, 504)


@pytest.mark.parametrize("gap", [0, 1])
@pytest.mark.parametrize(
    ("x", "y", "across", "down"),
    [(5, 40, -1, 0), (59, 40, 1, 0), (30, 12, 0, -1), (30, 76, 0, 1), (5, 12, -1, -1)],
)
def test_fire_that_touches_the_hit_box_from_5_12_to_59_76_ends_the_flight(
    game, x, y, across, down, gap
):
    shot = Shot(0, 0, 180, speed=60)
    reach = shot.box()[2] + gap
    shot.x, shot.y = (320 + x) * PIXEL + across * reach, (499 + y) * PIXEL + down * reach
    game.state.enemy_shots.append(shot)  # a pixel short of that place
    run(game, 1)
    ending = (Status.PLAYING, None) if gap else (Status.LOST, Cause.SHOT)
    assert (game.state.status, game.state.cause) == ending


@pytest.mark.parametrize("kind", Kind)
def test_a_collision_with_any_enemy_ends_the_flight(game, kind):
    add_enemy(game, kind, 352, 520)
    assert run(game, 1) == [Signal.CRASHED]
    assert (game.state.status, game.state.cause) == (Status.LOST, Cause.RAMMED)


def test_enemies_come_from_outside_the_strip_and_leave_it(compiled):
    game = take_off(compiled, waves=True, stage=2)
    run(game, 1)
    game.state.wave_wait, raider, columns = NEVER, game.state.enemies[0], []
    for _ in range(700):
        columns.append(raider.x / PIXEL)
        game.state.enemy_shots.clear()
        run(game, 1)
    assert min(columns) < 150 < 650 < max(columns)
    assert (game.state.enemies, game.over) == ([], False)


def test_a_tap_fires_at_once_or_as_soon_as_the_gun_has_reloaded(game):
    assert run(game, 2, tap(Button.FIRE)) == [Signal.FIRED]
    assert run(game, 8) == []
    assert run(game, 1) == [Signal.FIRED]
    assert run(game, 60) == []


def test_the_three_craft_differ_in_speed_and_fire_straight_angled_and_homing_shots(compiled):
    speeds, leaving, later = [], [], []
    for craft in range(3):
        game = take_off(compiled, craft)
        game.step(tap(Button.UP | Button.FIRE))
        speeds.append(500 - game.state.y)
        leaving.append([shot.heading for shot in game.state.shots])
        add_enemy(game, Kind.GUNSHIP, 600, 110)
        run(game, 20)
        later.append([shot.heading for shot in game.state.shots])
    assert speeds == [5, 4, 6]
    assert leaving[:2] == later[:2] == [[0, 0], [347, 0, 13]]
    assert leaving[2] == [350, 10]
    assert all(25 < heading < 60 for heading in later[2])


def test_the_choice_of_craft_goes_round_and_the_map_waits_for_it_for_15_seconds(compiled):
    game = Sortie.start(Setup(), compiled)
    game.step(tap(Button.LEFT))
    assert run(game, 15 * 60 - 1, hold(Button.LEFT | Button.FIRE)) == []
    assert (game.state.craft, game.state.scrolled) == (2, 0)
    assert run(game, 1) == [Signal.TOOK_OFF]


@pytest.mark.parametrize(
    ("kind", "points"), list(zip(Kind, (50, 80, 120, 500, 600, 25_000), strict=True))
)
def test_an_enemy_scores_once_and_takes_only_the_shots_that_it_needs(game, kind, points):
    enemy = add_enemy(game, kind, 400, 200)
    enemy.strength = 2
    game.state.shots = [Shot(enemy.x, enemy.y, 0, 60) for _ in range(3)]
    assert Downed(enemy, points) in run(game, 1)
    assert (game.state.score, game.state.enemies, len(game.state.shots)) == (points, [], 1)


def test_it_is_the_cores_query_that_says_whether_a_shot_hits(game):
    enemy = add_enemy(game, Kind.DART, 400, 200)
    game.state.shots = [Shot(enemy.x, enemy.y, 0, 60, damage=9)]
    core, game.core = game.core, SimpleNamespace(overlaps=lambda _these, _those: [])
    assert run(game, 1) == []
    game.core = core
    assert Downed(enemy, 50) in run(game, 1)


@pytest.mark.parametrize(
    ("kind", "headings"),
    [(Kind.WEAVER, [180]), (Kind.GUNSHIP, [212, 180, 148]), (Kind.DART, [])],
)
def test_enemies_fire_straight_or_angled_shots_or_none(game, kind, headings):
    add_enemy(game, kind, 500, 110, reload=1)
    run(game, 20)
    assert [shot.heading for shot in game.state.enemy_shots] == headings


@pytest.mark.parametrize(
    ("kind", "cause"), [(Kind.RAIDER, Cause.SHOT), (Kind.HUNTER, Cause.MISSILE)]
)
def test_aimed_and_homing_fire_finds_a_craft_that_keeps_still(game, kind, cause):
    add_enemy(game, kind, 520, 110, reload=1)
    run(game, 200)
    assert game.state.cause is cause


@pytest.mark.parametrize(("kind", "fires"), [(Kind.GUNSHIP, False), (Kind.DREADNOUGHT, True)])
def test_only_the_dreadnought_fires_at_a_craft_right_under_it(game, kind, fires):
    game.state.y = 200
    add_enemy(game, kind, 352, 105, reload=1)
    assert any(isinstance(event, Volleyed) for event in run(game, 5)) == fires


def test_the_waves_build_over_the_map_and_bring_every_kind_and_one_dreadnought(compiled):
    game, ticks, came, kinds = take_off(compiled, waves=True), Counter(), Counter(), Counter()
    while not game.over:
        run(game, 1)
        ticks[game.state.stage] += 1
        came[game.state.stage] += sum(enemy.strength for enemy in game.state.enemies)
        kinds.update(enemy.kind for enemy in game.state.enemies)
        game.state.enemies.clear()
    strengths = [came[sector] / ticks[sector] for sector in range(1, 7)]
    assert strengths[0] * 3 < strengths[-1]
    assert all(earlier < later for earlier, later in pairwise(strengths))
    assert (kinds.keys(), kinds[Kind.DREADNOUGHT]) == (set(Kind), 1)


def test_the_dreadnought_comes_alone_and_takes_its_fire_down_with_it(compiled):
    game = take_off(compiled)
    game.state.stage, game.state.scrolled, game.state.wave_wait = 6, 14_999, 0
    assert run(game, 1) == [Signal.DREADNOUGHT_CAME]
    while not game.state.enemy_shots:
        run(game, 1)
    (boss,) = game.state.enemies
    game.state.shots = [Shot(boss.x, boss.y, 0, 60, damage=boss.strength)]
    run(game, 1)
    assert (game.state.dreadnought_downed, game.state.enemy_shots) == (True, [])
