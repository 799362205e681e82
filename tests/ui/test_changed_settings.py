"""A setting that is changed in mid-game reaches all that is already on screen."""

import pytest

from brickout.games.catalogue import GAMES
from brickout.games.command import Button
from brickout.games.protocol import Setup
from brickout.ui import theme
from brickout.ui.input import actions, keys
from brickout.ui.screens.pause import PauseScreen
from brickout.ui.screens.play import start_game
from tests.storage.playing import TOUR, into_bonus_round


def rebind(ui, action, key):
    ui.app.services.change_settings(keys=keys.rebound(ui.app.services.settings.values, action, key))


def buttons_sent_by(ui, key):
    ui.app.dispatcher.tap(key)
    listened = [action for each in ui.play.scene.controls() for action in each.handlers]
    return ui.app.services.input.command(listened).pressed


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
    assert demo.scene.palette.hues == theme.COLOUR_BLIND_HUES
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
