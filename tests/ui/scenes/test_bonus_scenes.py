"""Fighter, Sortie, Pong and Maze on screen."""

import random
from collections import Counter

import msgspec
import pytest
from PIL import ImageChops

from brickout.core.headings import PIXEL
from brickout.games.catalogue import GAMES
from brickout.games.fighter.rules import Bomb
from brickout.games.players import play
from brickout.games.protocol import Setup, SnapshotError
from brickout.games.sortie.sky import Enemy, Shot
from brickout.games.sortie.tuning import Kind
from brickout.ui.scenes import pong
from brickout.ui.scenes.sortie import pictures
from brickout.ui.scenes.table import scene_for
from brickout.ui.screens.guide import GuideScreen
from brickout.ui.screens.play import start_game
from tests.games.bonus.playing import NAMES, played
from tests.replay.mutation import mutated


def fly(ui, **setup):
    screen = ui.start("sortie", **setup)
    ui.tap("SPACE", "F1")
    screen.game.state.enemies.clear()
    screen.game.state.wave_wait = 10**6
    return screen


def put_pong_ball(screen, x, heading):
    balls = screen.game.state.world.balls
    balls.x[0], balls.y[0], balls.heading[0] = x * PIXEL, 250 * PIXEL, heading


def changed(before, after):
    return ImageChops.difference(before, after).getbbox()


@pytest.mark.parametrize(
    ("name", "keys"),
    [("fighter", "Move"), ("sortie", "Fly"), ("pong", "Move"), ("maze", "Step")],
)
def test_a_game_opens_with_its_keys_and_has_a_score_music_and_a_pause(ui, name, keys):
    start_game(ui.app.nav, ui.app.services, GAMES[name], Setup())
    assert (ui.play.card.title, ui.play.card.keys[0].label) == (GAMES[name].title, keys)
    ui.tap("ENTER")
    ui.run(0.2)
    assert "SCORE" in ui.read()
    assert ui.play.music
    ui.tap("P")
    ticks = ui.play.game.state.ticks
    ui.run(0.2)
    assert ui.play.game.state.ticks == ticks > 0


@pytest.mark.parametrize(
    ("name", "key", "field", "value"),
    [
        ("fighter", "LEFT", "ship", 39),
        ("pong", "UP", "paddle", 208),
        ("maze", "UP", "player", (2, 1)),
    ],
)
def test_a_key_that_goes_down_and_up_between_two_ticks_moves_once(ui, name, key, field, value):
    game = ui.start(name).game
    ui.app.dispatcher.tap(key)
    ui.run(0.2, frame=1 / 500)
    assert game.trace()[field] == value


def test_fighters_ending_waits_for_the_explosion(ui):
    screen = ui.start("fighter")
    screen.game.state.bombs.append(Bomb(40, 22, 6, 1))
    ui.run(1.9)
    assert not screen.card
    ui.run(0.3)
    assert "A bomb hit your ship." in ui.read()


def test_pong_plays_the_hit_sound_for_a_return_and_the_lose_sound_for_a_miss(ui, monkeypatch):
    screen, heard = ui.start("pong"), []
    monkeypatch.setattr(ui.app.services.audio, "play", lambda sound, *_place: heard.append(sound))
    for x in 60, 5:
        put_pong_ball(screen, x, 270)
        ui.run(0.1)
    assert heard == [pong.HIT, pong.LOST_BALL]


@pytest.mark.parametrize("calm", [False, True])
def test_pongs_wall_shudders_unless_motion_is_reduced(ui, calm):
    ui.app.services.settings.change(reduced_motion=calm)
    screen = ui.start("pong")
    wall = 1090, 100, 1170, 660
    before = ui.screenshot().crop(wall)
    put_pong_ball(screen, 788, 90)
    ui.run(0.15)
    assert (changed(before, ui.screenshot().crop(wall)) is None) == calm


def test_maze_names_the_clock_as_the_cause_or_declares_a_victory(ui):
    ui.start("maze").game.state.ticks_left = 2
    ui.run(1.2)
    assert "Mission failed Time ran out." in ui.read()
    game = played("maze", ui.app.services.core, 100, stage=8)
    assert scene_for(game, ui.app.services.scene_context()).ending().title == "Victory"


@pytest.mark.parametrize("key", ["Q", "SPACE"])
def test_q_or_space_fires_in_sortie(ui, key):
    state = fly(ui).game.state
    assert state.shots == []
    ui.tap(key, "F1")
    assert len(state.shots) == 2


def test_a_click_chooses_a_craft_and_a_second_takes_off(ui):
    state = ui.start("sortie").game.state
    for name, model in ("Swift", 2), ("Condor", 1):
        place = ui.place_of(name)
        ui.click_at(*place)
        ui.run(0.05)
        assert (state.craft, state.scrolled) == (model, 0)
    ui.click_at(*place)
    ui.run(0.05)
    assert state.scrolled


@pytest.mark.parametrize("x", [150, 650])
def test_an_enemy_at_the_edge_of_the_strip_is_not_drawn_over_the_panels(ui, x):
    screen = fly(ui)
    before = ui.screenshot()
    screen.game.state.enemies.append(Enemy(Kind.GUNSHIP, x * PIXEL, 200 * PIXEL, 180, 26))
    left, _top, right, _bottom = changed(before, ui.screenshot())
    assert screen.scene.field.x <= left < right <= screen.scene.field.right


def test_each_craft_is_64_by_96_with_three_different_frames():
    frames = [pictures.craft(model, frame).image for model in range(3) for frame in range(3)]
    assert {frame.size for frame in frames} == {(2 * 64, 2 * 96)}  # two texels to a pixel
    assert len({frame.tobytes() for frame in frames}) == 9


def test_an_enemys_missile_differs_from_the_crafts_in_shape(ui):
    state, widths = fly(ui).game.state, []
    before = ui.screenshot()
    for shots in state.shots, state.enemy_shots:
        shots.append(Shot(400 * PIXEL, 200 * PIXEL, 0, 1, turn=1))
        left, _top, right, _bottom = changed(before, ui.screenshot())
        widths.append(right - left)
        shots.clear()
    assert widths[1] > 1.4 * widths[0]


@pytest.mark.parametrize(
    ("downed", "text"), [(True, "the dreadnought is down"), (False, "the dreadnought got away")]
)
def test_sorties_ending_says_what_became_of_the_dreadnought(ui, downed, text):
    state = fly(ui, stage=6).game.state
    state.scrolled, state.dreadnought_downed = 17_595, downed
    ui.run(2)
    assert text in ui.read()


def test_the_guide_shows_the_three_craft(ui):
    ui.app.nav.push(GuideScreen(ui.app.nav, ui.app.services))
    ui.click("Craft")
    text = ui.read()
    assert all(name in text for name in ("Kestrel", "Condor", "Swift"))


@pytest.mark.parametrize("rounds", [8, pytest.param(600, marks=pytest.mark.soak)])
@pytest.mark.parametrize("name", NAMES)
def test_an_edited_snapshot_that_is_not_refused_plays_on_and_can_be_drawn(ui, name, rounds):
    original = played(name, ui.app.services.core, 14, stage=6 if name in ("sortie", "maze") else 1)
    state, chance, outcomes = (
        msgspec.msgpack.decode(original.snapshot()),
        random.Random(1),
        Counter(),
    )
    for _round in range(rounds):
        snapshot = msgspec.msgpack.encode(mutated(state, chance))
        try:
            game = type(original).from_snapshot(snapshot, ui.app.services.core)
        except SnapshotError:
            outcomes["refused"] += 1
            continue
        scene = scene_for(game, ui.app.services.scene_context())
        for _command in play(game, GAMES[name].bot(game), 30):
            scene.react()
        with ui.canvas.frame():
            scene.draw(ui.canvas, 0.5)
        scene.ending()
        ui.window.ctx.gc()
        outcomes["drawn"] += 1
    assert outcomes.keys() == {"refused", "drawn"}
