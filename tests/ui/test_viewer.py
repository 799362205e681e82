import multiprocessing
import random
from functools import partial

import pytest

from brickout.games.catalogue import GAMES
from brickout.games.classic import Classic
from brickout.replay import worker
from brickout.ui import clock
from brickout.ui.scenes.classic import ClassicScene
from brickout.ui.screens import viewer as viewing
from brickout.ui.screens.pause import PauseScreen
from brickout.ui.screens.viewer import TIMELINE, Opening, Viewer, watch
from tests.replay import sabotage
from tests.replay.mutation import forged
from tests.storage.playing import edited, file_of, record, with_chapter


@pytest.fixture(scope="module")
def classic():
    return record()[1]


def opened(ui, replay, own=True):
    watch(ui.app.nav, ui.app.services, replay, own)
    ui.run_until(lambda: not isinstance(ui.screen, Opening))
    return ui.screen


@pytest.fixture
def viewer(ui, classic):
    return opened(ui, classic)


def test_a_replay_plays_to_its_end_the_same_at_any_speed_and_can_start_again(ui, viewer, classic):
    ui.run(1)
    assert viewer.tick == pytest.approx(100, abs=1)
    ui.tap("SPACE", "UP", "UP", "UP", "UP")
    ui.run(1)
    assert (viewer.tick, viewer.speed) == (pytest.approx(100, abs=1), 8)
    assert ui.layout_faults() == []
    ui.tap("SPACE")
    ui.run(4)
    assert viewer.playback.game.snapshot() == classic.last
    ui.tap("SPACE")
    assert viewer.tick == 0


def test_seeking_by_keys_by_click_and_by_drag(ui, viewer):
    ui.tap("SPACE", "RIGHT", "RIGHT", "RIGHT", "LEFT", "PAGEUP")
    ui.run_until(lambda: viewer.playback.position == viewer.tick)
    assert viewer.playback.game.state.ticks == 999
    ui.draw()
    ui.app.dispatcher.point(ui.canvas, TIMELINE.centre_x, TIMELINE.y)
    ui.app.dispatcher.click(ui.canvas, TIMELINE.centre_x, TIMELINE.y)
    assert viewer.tick == 1250
    ui.app.dispatcher.point(ui.canvas, 5000, 0)
    ui.app.dispatcher.release("MOUSE_LEFT")
    ui.run_until(lambda: viewer.playback.position == viewer.tick)
    ui.app.dispatcher.point(ui.canvas, 0, 0)
    assert viewer.playback.game.state.ticks == viewer.tick == 2500


def test_the_art_of_a_level_that_is_sought_is_made_over_many_frames_before_it_shows(
    ui, monkeypatch
):
    viewer, made = opened(ui, record("campaign", 50)[1]), []
    honest = type(viewer.scene).preload

    def preload(game, hues):
        for piece in honest(game, hues):
            made.append((ui.app.services.time, viewer.playback.position))
            yield piece

    monkeypatch.setattr(type(viewer.scene), "preload", preload)
    monkeypatch.setattr(clock, "take_a_turn", partial(clock.take_a_turn, seconds=0))
    viewer.seek(50)
    ui.run_until(lambda: viewer.playback.ended)
    assert len(set(made)) == len(made) > 10
    assert {position for _time, position in made} == {0}


def test_taking_over_plays_on_from_there_and_keeps_nothing(ui, viewer, home):
    ui.run(2)
    digest = viewer.playback.game.digest()
    ui.tap("ENTER")
    assert isinstance(ui.screen, PauseScreen)
    assert "NOTHING OF THIS GAME IS KEPT" in ui.read()
    game = ui.play.game
    assert game.digest() == digest
    ui.choose("Resume")
    while not game.over:
        ui.tap("3", "SPACE")
        ui.run(1)
    ui.run(1)
    ui.tap("ENTER")
    assert ui.screen is viewer
    assert viewer.playback.game.digest() == digest
    ui.app.quit()
    assert not home.exists()


def test_a_replay_of_older_rules_says_so(ui, classic, monkeypatch):
    monkeypatch.setattr(Classic, "rules_version", Classic.rules_version + 1)
    opened(ui, classic)
    assert "rules have changed" in ui.read()


def test_a_dropped_file_is_known_for_a_replay_by_its_content(ui, classic, tmp_path):
    (tmp_path / "download").write_bytes(file_of(classic))
    (tmp_path / "levels").write_text("Version: 1.00")
    ui.app.drop(tmp_path / "levels")
    assert "Replay of" not in ui.read()
    ui.app.drop(tmp_path / "download")
    ui.run_until(lambda: isinstance(ui.screen, Viewer))
    assert "Replay of Classic" in ui.read()


def test_a_replay_found_edited_half_way_is_closed_with_the_reason(ui, classic):
    below, snapshot = ui.screen, edited(classic.chapters[1].snapshot, score=7)
    opened(ui, with_chapter(classic, 1, snapshot=snapshot))
    ui.run(11, frame=0.1)
    assert ui.screen is below
    assert "has been edited" in ui.read()


def test_a_strangers_replay_is_watched_sought_and_taken_over_as_ones_own_is(ui, classic):
    others = set(multiprocessing.active_children())
    viewer = opened(ui, classic, own=False)
    ui.run_until(lambda: viewer.tick > 20)
    viewer.seek(2450)
    ui.tap("F4")
    ui.run_until(lambda: viewer.playback.ended)
    assert viewer.playback.game.snapshot() == classic.last
    viewer.seek(1500)
    ui.tap("ENTER")
    ui.run_until(lambda: isinstance(ui.screen, PauseScreen))
    ui.choose("Resume")
    state = lambda: ui.play.game.state  # noqa: E731
    assert state().ticks == pytest.approx(1500, abs=2)
    ui.run_until(lambda: state().ticks > 1530)
    ui.app.dispatcher.press("BACKSPACE")
    ui.run_until(lambda: state().ticks == 1500)
    ui.app.nav.leave(viewer)
    assert set(multiprocessing.active_children()) <= others


def test_keys_are_answered_while_a_replay_is_checked_and_leaving_ends_the_check(ui, classic):
    below, others = ui.screen, set(multiprocessing.active_children())
    watch(ui.app.nav, ui.app.services, classic)
    ui.run_until(lambda: set(multiprocessing.active_children()) - others)
    assert "Opening the replay" in ui.read()
    assert ui.layout_faults() == []
    ui.tap("ESCAPE")
    assert ui.screen is below
    assert set(multiprocessing.active_children()) <= others


@pytest.mark.parametrize(
    ("place", "tick", "keys"),
    [
        (sabotage.SCENE, 0, []),
        (sabotage.SCENE, 30, []),
        (sabotage.RULES, 400, ["SPACE", "RIGHT"]),
        (sabotage.RULES, 30, ["ENTER"]),
    ],
    ids=["opening", "watching", "seeking", "taken over"],
)
def test_the_window_never_reaches_a_state_that_loops(place, tick, keys, ui, classic, monkeypatch):
    prepare = partial(sabotage.sabotage, place, sabotage.loop, tick, window=True)
    monkeypatch.setattr(viewing, "open_hidden_window", prepare)
    below, games = ui.screen, []
    if tick:
        games.append(opened(ui, classic, own=False).playback.game)
    else:
        watch(ui.app.nav, ui.app.services, classic)
    monkeypatch.setattr(worker, "SECONDS_ALLOWED", 0.4)
    ui.tap(*keys)
    if "ENTER" in keys:
        ui.run_until(lambda: isinstance(ui.screen, PauseScreen))
        ui.choose("Resume")
        games.append(ui.play.game)
    ui.run_until(lambda: ui.screen is below)
    assert "does not end" in ui.read()
    assert all(game.state.ticks < tick for game in games)


@pytest.mark.parametrize("taken_over", [False, True])
def test_a_scene_that_fails_in_the_window_is_no_crash(taken_over, ui, classic, monkeypatch):
    below = ui.screen
    opened(ui, classic)
    if taken_over:
        ui.tap("ENTER")
        ui.choose("Resume")
    with monkeypatch.context() as patch:
        patch.setattr(ClassicScene, "draw_hud", lambda scene, canvas: sabotage.fail())
        ui.draw()
    ui.run(0.1)
    assert ui.screen is below
    assert "damaged or has been edited" in ui.read()


@pytest.mark.parametrize("rounds", [2, pytest.param(300, marks=pytest.mark.soak)])
@pytest.mark.parametrize("name", GAMES)
def test_every_scene_shows_a_replay_and_survives_edited_ones(name, rounds, ui):
    below, chance = ui.screen, random.Random(name)
    replay = record(name, 40 * rounds)[1]
    for each in replay, *(forged(replay, chance) for _ in range(rounds)):
        shown = opened(ui, each, own=rounds < 100)  # a process for each is too slow but for a soak
        ui.run(0.2, frame=0.1)
        ui.draw()
        ui.run(0.1, frame=0.1)
        text = ui.read()
        assert "Replay of" in text or (each is not replay and ui.screen is below)
        if shown is not below:
            ui.app.nav.leave(shown)
