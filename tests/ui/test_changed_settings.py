"""A setting that is changed in mid-game reaches all that is already on screen."""

from functools import reduce
from operator import or_

import pytest
import tomlkit

from brickout.games.catalogue import GAMES
from brickout.games.command import Button
from brickout.games.protocol import Setup
from brickout.storage.settings import SettingsFile
from brickout.ui import theme
from brickout.ui.input import actions, keys
from brickout.ui.input.keys import BINDABLE
from brickout.ui.screens.pause import PauseScreen
from brickout.ui.screens.play import start_game
from tests.storage.playing import TOUR, into_bonus_round
from tests.test_released_interface import RELEASED


def rebind(ui, action, key):
    ui.app.services.change_settings(keys=keys.rebound(ui.app.services.settings.values, action, key))


def buttons_sent_by(ui, key):
    ui.app.dispatcher.tap(key)
    listened = [action for each in ui.play.scene.controls() for action in each.handlers]
    return ui.app.services.input.commands(listened)[0].pressed


@pytest.mark.parametrize("name", ["classic", "storm", "practice", "fighter", "sortie", "maze"])
def test_a_waiting_card_follows_the_language(ui, name):
    start_game(ui.app.nav, ui.app.services, GAMES[name], Setup())
    while english := ui.play.card:
        ui.app.services.change_settings(language="ko")
        assert ui.play.card.title != english.title
        ui.app.services.change_settings(language="en")
        ui.tap("ENTER")
    assert ui.play.game.state.ticks


def test_a_waiting_card_names_the_new_key(ui):
    start_game(ui.app.nav, ui.app.services, GAMES["classic"], Setup())
    ui.tap("ENTER")
    rebind(ui, actions.CATCH, "F8")
    assert "Hold F8 to catch" in ui.read()


def test_the_game_behind_the_menu_follows_the_palette_and_the_core(ui):
    ui.run_until(lambda: ui.screen.demo and ui.screen.demo.scene)
    demo = ui.screen.demo
    ui.app.services.change_settings(colour_blind=True)
    ui.tap("F4")
    ui.draw()
    assert demo.scene.moment().palette.hues == theme.COLOUR_BLIND_HUES
    assert demo.game.core.NAME == "pure"


def test_a_games_own_key_gives_way_to_one_that_the_player_chose(ui):
    ui.start("campaign")
    rebind(ui, actions.CATCH, "R")
    assert buttons_sent_by(ui, "R") == Button.CATCH
    assert buttons_sent_by(ui, "HOME") == Button.RESTART
    rebind(ui, actions.PAUSE, "R")
    ui.tap("R")
    assert isinstance(ui.screen, PauseScreen)


def test_a_games_own_key_is_kept_while_it_is_the_only_one_or_a_usual_one_elsewhere(ui):
    ui.start("practice")
    rebind(ui, actions.LEFT, "4")
    rebind(ui, actions.RIGHT, "D")
    assert buttons_sent_by(ui, "4")
    assert buttons_sent_by(ui, "RIGHT") == Button.STEP


def test_a_bonus_round_is_ended_by_the_key_that_skips(ui):
    play = ui.start("campaign", levels=TOUR)
    into_bonus_round(play.session)
    play.scene.mirror()
    rebind(ui, actions.FIRE, "TAB")
    rebind(ui, actions.SKIP, "F8")
    assert not buttons_sent_by(ui, "TAB") & Button.SKIP
    assert buttons_sent_by(ui, "F8") == Button.SKIP


def test_steer_and_surge_give_up_the_keys_that_a_player_has_bound(ui):
    ui.start("campaign")
    assert buttons_sent_by(ui, "LSHIFT") == Button.SURGE
    assert buttons_sent_by(ui, "S") == Button.STEER
    ui.app.services.change_settings(keys={"turbo": ("lshift",), "catch": ("S",)})
    assert buttons_sent_by(ui, "LSHIFT") == Button.TURBO
    assert buttons_sent_by(ui, "S") == Button.CATCH
    assert buttons_sent_by(ui, "D") == Button.SURGE


@pytest.mark.parametrize(
    "device",
    [("MOUSE_LEFT", "WHEEL_UP", "WHEEL_DOWN"), ("PAD_A", "PAD_X", "PAD_Y", "PAD_B", "PAD_RB")],
)
def test_a_mouse_alone_or_a_pad_alone_can_steer_surge_aim_and_speed_up(ui, device):
    ui.start("campaign")
    sent = reduce(or_, (buttons_sent_by(ui, key) for key in device))
    assert Button.STEER | Button.SURGE | Button.AIM_LEFT | Button.AIM_RIGHT | Button.TURBO in sent


def test_every_binding_that_the_first_release_allowed_is_still_read(tmp_path):
    actions, keys = RELEASED["actions"].split(), RELEASED["keys"].split()
    path = tmp_path / "settings.toml"
    path.write_text(tomlkit.dumps({"version": 1, "keys": dict.fromkeys(actions, keys)}))
    settings = SettingsFile(path, BINDABLE)
    assert (settings.fault, settings.values.keys) == (None, dict.fromkeys(actions, tuple(keys)))
