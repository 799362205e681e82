import pkgutil
from importlib import import_module

import brickout.ui
from brickout.ui.art import backdrop
from brickout.ui.input import keys
from brickout.ui.input.actions import Action
from brickout.ui.parts import widgets
from brickout.ui.screens.menu import MainMenu


def test_the_cursor_has_three_frames_and_changes_four_times_a_second():
    assert [widgets.cursor_frame(eighth / 8) for eighth in range(8)] == [0, 0, 1, 1, 2, 2, 0, 0]


def test_a_held_key_moves_the_cursor_one_entry(ui):
    ui.app.press("DOWN")
    ui.run(1)
    assert ui.screen.menu.index == 1


def test_the_cursor_stops_at_the_ends(ui):
    ui.tap("UP")
    assert ui.screen.menu.selected.label == "Campaign"
    ui.tap(*["DOWN"] * 20)
    assert ui.screen.menu.selected.label == "Quit"
    ui.tap("ENTER")
    assert ui.app.screens == []


def test_escape_leaves_the_bonus_games_and_then_points_at_quit(ui):
    ui.choose("Bonus games")
    assert ui.screen.menu.selected.label == "Fighter"
    ui.tap("ESCAPE")
    assert ui.screen.menu.selected.label == "Bonus games"
    ui.tap("ESCAPE")
    assert ui.screen.menu.selected.label == "Quit"


def test_the_background_is_one_of_three_that_differ(ui):
    assert len({MainMenu(ui.app).background for _ in range(200)}) == 3
    pictures = set()
    for ui.screen.background in backdrop.BACKGROUNDS:
        pictures.add(ui.screenshot().tobytes())
    assert len(pictures) == 3


def test_the_campaign_is_two_key_presses_from_the_start(ui):
    ui.tap("ENTER", "ENTER")
    assert (ui.screen.game.name, ui.screen.game.state.stage) == ("campaign", 1)
    assert ui.screen.card is None


def test_the_bot_plays_behind_the_menu_and_nothing_of_it_is_kept(ui):
    ui.run(10)
    assert ui.screen.demo.game.state.score > 0
    assert ui.app.profile.saves() == ui.app.profile.latest() == []


def test_every_action_has_a_key_that_no_layout_moves():
    modules = pkgutil.walk_packages(brickout.ui.__path__, "brickout.ui.")
    values = (value for each in modules for value in vars(import_module(each.name)).values())
    actions = {value for value in values if isinstance(value, Action)}
    assert len(actions) > 60
    for action in actions:
        keyboard = [key.removeprefix("CTRL+") for key in action.keys if keys.is_keyboard(key)]
        assert not keyboard or any(len(key) > 1 or key.isdigit() for key in keyboard), action
