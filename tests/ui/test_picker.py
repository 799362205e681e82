import pytest

from brickout.games.protocol import Difficulty
from brickout.levels.bundled import campaign_set
from brickout.levels.model import LevelSet
from brickout.storage.records import Result, level_key
from brickout.ui.screens.picker import A_PAGE, TABS, LevelPicker
from tests.ui.scenes.campaign.staging import clear, level

LONG_SET = LevelSet(
    "Long", tuple(level("d" * (1 + n % 14), name=f"Room {n + 1}") for n in range(278))
)


def pick(ui, level_set=None):
    ui.app.nav.push(LevelPicker(ui.app.nav, ui.app.services, level_set))
    return ui.screen


def test_it_opens_on_the_first_unfinished_level_and_one_key_starts_it(ui):
    levels = campaign_set().levels
    for index, stars in (0, 3), (1, 1), (3, 2):
        ui.app.services.profile.add_result(Result(level_key(index + 1), stars, 83))
    pick(ui)
    assert "6 / 150" in ui.read()
    ui.tap("LEFT")
    assert "1:23" in ui.read()
    ui.tap("RIGHT", "ENTER")
    assert (ui.screen, ui.play.card) == (ui.play, None)
    assert ui.play.game.level == levels[2]


def test_every_page_of_the_campaign_names_its_levels_with_room_to_spare(ui):
    pick(ui)
    for first in range(0, 50, A_PAGE):
        assert ui.layout_faults() == []
        text = ui.read()
        assert all(each.name in text for each in campaign_set().levels[first : first + A_PAGE])
        ui.tap("TAB")
    assert ui.screen.index == 0


@pytest.mark.parametrize(
    ("keys", "index"),
    [
        ("LEFT UP", 0),
        ("RIGHT UP", 1),
        ("RIGHT DOWN DOWN", 11),
        ("PAD_RIGHT PAD_DOWN PAD_RB PAD_RB PAD_LB", 16),
        ("WHEEL_DOWN PAGEDOWN", 15),
        ("END RIGHT DOWN", 277),
        ("END HOME", 0),
        ("DOWN RIGHT RIGHT RIGHT RIGHT PAGEUP", 277),
    ],
)
def test_keys_and_pad_reach_any_level_of_a_long_set(ui, keys, index):
    picker = pick(ui, LONG_SET)
    ui.tap(*keys.split())
    assert picker.index == index


def test_the_mouse_chooses_world_difficulty_and_level(ui):
    pick(ui)
    ui.click("Nebula")
    ui.click("▶")
    ui.click(campaign_set().levels[37].name)
    state = ui.play.game.state
    assert (state.stage, state.difficulty) == (38, Difficulty.HARD)


def test_the_mouse_reaches_the_last_page_of_a_long_set(ui):
    pick(ui, LONG_SET)
    ui.click_at(TABS.right - 2, TABS.centre_y)
    assert "Levels 271 to 278 of 278" in ui.read()
    assert ui.layout_faults() == []
    ui.click("Room 278")
    assert ui.play.game.level.name == "Room 278"


@pytest.mark.parametrize("key", ["F2", "PAD_Y"])
def test_a_key_changes_the_difficulty(ui, key):
    pick(ui)
    ui.tap(key)
    assert ui.app.services.settings.values.difficulty is Difficulty.HARD


def test_back_from_play_it_shows_the_new_stars_and_moves_on(ui):
    picker = pick(ui, LONG_SET)
    ui.tap("ENTER")
    clear(ui)
    ui.play.leave()
    assert picker.index == 1
    assert "60 / 834" in ui.read()  # twenty of the levels have the same cells as the first
