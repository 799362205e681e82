import pkgutil
import subprocess
import sys
from importlib import import_module

import pytest

import brickout.ui
from brickout.games.catalogue import GAMES
from brickout.ui import theme
from brickout.ui.art import backdrop
from brickout.ui.input import keys
from brickout.ui.input.actions import InputAction
from brickout.ui.screens.menu import PICTURE, MainMenu
from brickout.ui.screens.menu_entries import EXTRAS, TOP_LEVEL
from brickout.ui.widgets.menu import cursor_frame
from tests.ui.driver import picture_drawn_by


def test_the_cursor_has_three_frames_and_changes_four_times_a_second():
    assert [cursor_frame(eighth / 8) for eighth in range(8)] == [0, 0, 1, 1, 2, 2, 0, 0]


def test_a_held_key_moves_the_cursor_one_entry(ui):
    ui.app.dispatcher.press("DOWN")
    ui.run(1)
    assert ui.screen.menu.index == 1


def test_the_cursor_stops_at_the_ends(ui):
    ui.tap("UP")
    assert ui.screen.menu.selected.label == "Cascade"
    ui.tap(*["DOWN"] * 20)
    assert ui.screen.menu.selected.label == "Quit"
    ui.tap("ENTER")
    assert ui.app.nav.screens == []


def test_escape_leaves_the_list_of_games_and_then_points_at_quit(ui):
    ui.choose("More games")
    assert ui.screen.menu.selected.label == "Two players"
    ui.tap("ESCAPE")
    assert ui.screen.menu.selected.label == "More games"
    ui.tap("ESCAPE")
    assert ui.screen.menu.selected.label == "Quit"


def test_the_background_is_one_of_three_that_differ(ui):
    assert len({MainMenu(ui.app.nav, ui.app.services).background for _ in range(200)}) == 3
    pictures = set()
    ui.run(0.6)
    for ui.screen.background in backdrop.BACKGROUNDS:
        pictures.add(ui.screenshot().tobytes())
    assert len(pictures) == 3


def test_the_campaign_is_three_key_presses_from_the_start(ui):
    ui.tap("DOWN", "ENTER", "ENTER")
    assert (ui.screen.game.name, ui.screen.game.state.stage) == ("campaign", 1)
    assert ui.screen.card is None


def test_the_bot_plays_behind_the_menu_and_nothing_of_it_is_kept(ui):
    ui.run_until(lambda: ui.screen.demo and ui.screen.demo.scene)
    ui.run(6)
    assert ui.screen.demo.game.state.score > 0
    assert ui.app.services.profile.saves() == ui.app.services.profile.latest() == []


def labels(ui):
    return [item.label for item in ui.screen.menu.items()]


def leave_a_save(ui):
    ui.choose("Classic")
    ui.tap("ENTER", "ENTER", "SPACE", "P")
    ui.choose("Leave the game")
    ui.run(0.1)


def test_every_game_is_on_the_menu_and_classic_at_its_top_level():
    entries = [each for top in TOP_LEVEL for each in (top, *top.entries)]
    assert {entry.title for entry in GAMES.values()} <= {each.label for each in entries}
    assert "Classic" in [each.label for each in TOP_LEVEL]
    assert len(TOP_LEVEL) <= 8


def test_continue_comes_first_once_there_is_a_save_and_does_not_move_the_cursor(ui):
    assert "Continue" not in labels(ui)
    leave_a_save(ui)
    assert labels(ui)[0] == "Continue"
    assert ui.screen.menu.selected.label == "Classic"


def test_the_next_start_opens_on_continue_with_a_picture_of_the_saved_game(ui, open_app):
    leave_a_save(ui)
    (saved,) = ui.app.services.profile.saves()
    ui.app.quit()
    again = open_app()
    again.run_until(lambda: again.screen.demo and again.screen.demo.scene)
    assert again.screen.menu.selected.label == "Continue"
    game = again.screen.demo.game
    ticks = game.state.ticks
    again.run(1)
    assert (game.name, game.state.ticks) == (saved.game, ticks)


def test_the_picture_follows_the_cursor_but_passing_over_a_game_loads_nothing(ui):
    ui.run(0.6)
    ui.tap("DOWN", "DOWN", "UP")
    assert ui.screen.demo is None
    ui.run_until(lambda: ui.screen.demo and ui.screen.demo.scene)
    assert ui.screen.demo.game.name == "campaign"


@pytest.mark.parametrize("calm", [False, True])
@pytest.mark.parametrize("entry", EXTRAS, ids=lambda entry: entry.label)
def test_the_picture_of_a_screen_moves_unless_motion_is_reduced(ui, entry, calm):
    ui.app.services.change_settings(reduced_motion=calm)
    ui.choose("Extras")
    ui.tap(*["DOWN"] * EXTRAS.index(entry))
    pictures = set()
    for _look in range(2):
        ui.run(0.7)
        pictures.add(ui.screenshot().crop((*PICTURE[:2], PICTURE.right, PICTURE.bottom)).tobytes())
    assert len(pictures) == (1 if calm else 2)


def test_the_menu_opens_on_the_picture_of_the_first_frame(ui):
    stage = 0, 0, theme.STAGE.right, theme.STAGE.bottom
    place = backdrop.TITLE_LEFT, backdrop.SPLASH_TOP, backdrop.TITLE_SCALE
    splash = picture_drawn_by(ui.window, lambda canvas: backdrop.draw_logo(canvas, *place))
    assert ui.screenshot().crop(stage) == splash.crop(stage)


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
