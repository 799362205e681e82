import random
from contextlib import suppress

import pytest

from brickout.games.catalogue import GAMES
from brickout.games.classic import Classic
from brickout.replay import guard
from brickout.replay.guard import ReplayError
from brickout.ui.scenes.classic import ClassicScene
from brickout.ui.screens.pause import PauseScreen
from brickout.ui.screens.viewer import TIMELINE, watch
from tests.storage.mutation import forged
from tests.storage.playing import edited, file_of, record, with_chapter


@pytest.fixture(scope="module")
def classic():
    return record()[1]


@pytest.fixture
def viewer(ui, classic):
    watch(ui.app, classic)
    return ui.screen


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
    ui.run(0.1)
    assert viewer.playback.game.state.ticks == 999
    ui.draw()
    ui.app.point(ui.canvas, TIMELINE.centre_x, TIMELINE.y)
    ui.app.click(ui.canvas, TIMELINE.centre_x, TIMELINE.y)
    assert viewer.tick == 1250
    ui.app.point(ui.canvas, 5000, 0)
    ui.app.release("MOUSE_LEFT")
    ui.run(0.1)
    ui.app.point(ui.canvas, 0, 0)
    assert viewer.playback.game.state.ticks == viewer.tick == 2500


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
    watch(ui.app, classic)
    assert "rules have changed" in ui.read()


def test_a_dropped_file_is_known_for_a_replay_by_its_content(ui, classic, tmp_path):
    (tmp_path / "download").write_bytes(file_of(classic))
    (tmp_path / "levels").write_text("Version: 1.00")
    ui.app.drop(tmp_path / "levels")
    assert "Replay of" not in ui.read()
    ui.app.drop(tmp_path / "download")
    assert "Replay of Classic" in ui.read()


def test_a_replay_found_edited_half_way_is_closed_with_the_reason(ui, classic):
    below, snapshot = ui.screen, edited(classic.chapters[1].snapshot, score=7)
    watch(ui.app, with_chapter(classic, 1, snapshot=snapshot))
    ui.run(11, frame=0.1)
    assert ui.screen is below
    assert "has been edited" in ui.read()


@pytest.mark.parametrize("taken_over", [False, True])
@pytest.mark.parametrize("fault", ["fails", "loops"])
def test_a_scene_that_cannot_draw_a_strangers_state_is_no_crash(
    fault, taken_over, ui, classic, monkeypatch
):
    def draw_hud(scene, canvas):
        while fault == "loops":
            pass
        raise KeyError(5)

    below = ui.screen
    watch(ui.app, classic)
    ui.tap(*["ENTER"] * taken_over)
    ui.draw()
    with monkeypatch.context() as patch:
        patch.setattr(guard, "SECONDS_ALLOWED", 0.1)
        patch.setattr(ClassicScene, "draw_hud", draw_hud)
        ui.draw()
    assert ui.screen is below
    assert "damaged or has been edited" in ui.read()


@pytest.mark.parametrize("rounds", [2, pytest.param(300, marks=pytest.mark.soak)])
@pytest.mark.parametrize("name", GAMES)
def test_every_scene_shows_a_replay_and_survives_edited_ones(name, rounds, ui):
    below, chance = ui.screen, random.Random(name)
    replay = record(name, 40 * rounds)[1]
    for each in replay, *(forged(replay, chance) for _ in range(rounds)):
        with suppress(ReplayError):
            watch(ui.app, each)
        shown = ui.screen
        ui.run(0.2, frame=0.1)
        text = ui.read()
        assert "Replay of" in text or (each is not replay and ui.screen is below)
        if shown is not below:
            ui.app.leave(shown)
