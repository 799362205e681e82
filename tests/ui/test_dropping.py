"""Files dropped on the window, whatever is going on in it."""

import pytest
from PIL import Image

from brickout.levels.formats import write_set
from brickout.levels.picture import read_picture
from brickout.replay.file import write_replay
from brickout.ui.screens.pause import PauseScreen
from brickout.ui.screens.picker import LevelPicker
from brickout.ui.screens.viewer import Viewer
from tests.levels.samples import SET


@pytest.fixture
def level_set(tmp_path):
    write_set(tmp_path / "Sample", SET)
    return tmp_path / "Sample"


def replay_of_play(ui, path):
    ui.tap("SPACE")
    ui.run(0.5)
    write_replay(path, ui.play.session.replay())
    return path


def test_a_set_opens_its_picker_and_a_picture_starts_a_storm(ui, level_set, tmp_path):
    ui.app.drop(level_set)
    assert isinstance(ui.screen, LevelPicker)
    Image.linear_gradient("L").save(tmp_path / "grey.WebP")
    ui.app.drop(tmp_path / "grey.WebP")
    assert ui.screen.game.name == "storm"
    assert ui.screen.session.setup.picture == read_picture(tmp_path / "grey.WebP")


@pytest.mark.parametrize("name", ["notes.txt", "false.png"])
def test_any_other_file_is_named_and_changes_nothing(ui, tmp_path, name):
    (tmp_path / name).write_text("Hello")
    ui.start("classic")
    screens = list(ui.app.nav.screens)
    ui.app.drop(tmp_path / name)
    assert name in ui.app.services.notices.shown[-1].text
    assert ui.app.nav.screens == screens


def test_a_game_waits_paused_behind_a_replay(ui, tmp_path):
    ui.start("classic")
    ui.app.drop(replay_of_play(ui, tmp_path / "mine"))
    ui.run_until(lambda: isinstance(ui.screen, Viewer))
    ui.tap("ESCAPE")
    assert isinstance(ui.screen, PauseScreen)


def test_dropping_the_set_that_is_in_play_leaves_one_game_of_it(ui, level_set):
    ui.app.drop(level_set)
    ui.tap("ENTER", "SPACE")
    ui.run(1)
    ui.app.drop(level_set)
    ui.tap("ENTER")
    ui.choose("Continue the saved game")
    ui.choose("Resume")
    ui.run(3)
    ticks = ui.screen.game.state.ticks
    ui.tap("P")
    ui.choose("Leave the game")
    ui.tap("ESCAPE", "ESCAPE")  # which would resume an earlier copy, and save it over this one
    ui.run(0.1)
    ui.app.quit()
    (saved,) = ui.app.services.profile.saves()
    assert ui.app.services.profile.load(saved).replay.ticks == ticks


def test_a_game_dropped_on_a_replay_is_not_run_as_part_of_it(ui, level_set, tmp_path):
    ui.start("classic")
    replay = replay_of_play(ui, tmp_path / "mine")
    ui.play.leave()
    ui.app.drop(replay)
    ui.app.drop(level_set)
    ui.tap("ENTER")
    ui.screen.update = lambda seconds: 1 / 0
    with pytest.raises(ZeroDivisionError):  # to be logged, and not blamed on the replay
        ui.run(0.1)
