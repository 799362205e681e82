import pkgutil
import subprocess
import sys
from importlib import import_module

import brickout.ui
from brickout.ui.art import backdrop
from brickout.ui.input import keys
from brickout.ui.input.actions import InputAction
from brickout.ui.screens.menu import MainMenu
from brickout.ui.widgets.menu import cursor_frame


def test_the_cursor_has_three_frames_and_changes_four_times_a_second():
    assert [cursor_frame(eighth / 8) for eighth in range(8)] == [0, 0, 1, 1, 2, 2, 0, 0]


def test_a_held_key_moves_the_cursor_one_entry(ui):
    ui.app.dispatcher.press("DOWN")
    ui.run(1)
    assert ui.screen.menu.index == 1


def test_the_cursor_stops_at_the_ends(ui):
    ui.tap("UP")
    assert ui.screen.menu.selected.label == "Campaign"
    ui.tap(*["DOWN"] * 20)
    assert ui.screen.menu.selected.label == "Quit"
    ui.tap("ENTER")
    assert ui.app.nav.screens == []


def test_escape_leaves_the_bonus_games_and_then_points_at_quit(ui):
    ui.choose("Bonus games")
    assert ui.screen.menu.selected.label == "Fighter"
    ui.tap("ESCAPE")
    assert ui.screen.menu.selected.label == "Bonus games"
    ui.tap("ESCAPE")
    assert ui.screen.menu.selected.label == "Quit"


def test_the_background_is_one_of_three_that_differ(ui):
    assert len({MainMenu(ui.app.nav, ui.app.services).background for _ in range(200)}) == 3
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
    assert ui.app.services.profile.saves() == ui.app.services.profile.latest() == []


def test_every_action_has_a_key_that_no_layout_moves():
    modules = pkgutil.walk_packages(brickout.ui.__path__, "brickout.ui.")
    names = (each.name for each in modules if ".backend." not in each.name)  # some need a Mac
    values = (value for name in names for value in vars(import_module(name)).values())
    actions = {value for value in values if isinstance(value, InputAction)}
    assert len(actions) > 60
    for action in actions:
        keyboard = [key.removeprefix("CTRL+") for key in action.keys if keys.is_keyboard(key)]
        assert not keyboard or any(len(key) > 1 or key.isdigit() for key in keyboard), action


def test_the_first_frame_waits_for_no_game_store_or_screen():
    slow = {"numpy", "sqlite3", "brickout.games.catalogue", "brickout.ui.screens"}
    code = "import sys, brickout.cli, brickout.ui.splash; print(*sys.modules)"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    loaded = set(result.stdout.split())
    assert "brickout.ui.splash" in loaded, result.stderr
    assert not slow & loaded
