"""Timing, pause and keys in the play screen."""

import gc
import weakref

import pytest

from brickout.games.catalogue import GAMES
from brickout.games.command import Button
from brickout.games.protocol import Setup
from brickout.ui.input import actions, keys
from brickout.ui.realtime.pace import STEPPING_BUDGET, Pace
from brickout.ui.screens.play import start_game
from brickout.ui.widgets import listing


def test_the_same_inputs_give_the_same_states_at_any_frame_rate(open_app):
    histories = []
    for rate in (30, 60, 144):
        ui = open_app()
        scene = ui.start("classic").scene
        ui.play.game.restore(type(scene.game).start(Setup(), ui.app.services.core).snapshot())
        history = []
        scene.react = lambda history=history, game=scene.game: history.append(game.digest())
        ui.app.dispatcher.press("LEFT")
        ui.app.dispatcher.tap("SPACE")
        ui.run(2, frame=1 / rate)
        histories.append(history[:195])
    assert len(histories[0]) == 195
    assert histories[0] == histories[1] == histories[2]


def test_a_five_second_stall_neither_fast_forwards_nor_costs_a_ball(ui):
    state = ui.start("classic").game.state
    ui.tap("3", "SPACE")
    before = state.ticks
    ui.app.update(5)
    ui.run(0.5)
    assert 50 <= state.ticks - before <= 61
    assert state.lives == 3


def test_slow_ticks_slow_the_game_and_leave_the_frame_its_time():
    now = 0.0
    pace = Pace(100, lambda: now)
    for _ in range(50):
        started = now
        for _ in pace.ticks(0.04):
            now += 0.02
        assert now - started < STEPPING_BUDGET + 0.02
    assert pace.speed == pytest.approx(0.5, abs=0.05)


def test_game_speed_scales_the_ticks(ui):
    state = ui.start("classic").game.state
    ui.app.services.change_settings(game_speed=50)
    before = state.ticks
    ui.run(2)
    assert state.ticks - before == pytest.approx(100, abs=1)


@pytest.mark.parametrize("key", ["P", "ESCAPE", "PAD_START", "MOUSE_RIGHT"])
def test_one_key_pauses_and_resumes(ui, key):
    state = ui.start("classic").game.state
    ui.tap(key)
    ticks = state.ticks
    ui.run(1)
    assert state.ticks == ticks
    assert "Paused" in ui.read()
    ui.tap(key)
    assert state.ticks > ticks


def test_losing_focus_while_paused_does_not_resume(ui):
    ui.start("classic")
    for _ in range(3):
        ui.app.nav.interrupt()
        assert "Paused" in ui.read()


def test_the_key_that_closes_a_card_or_a_menu_does_not_launch(ui):
    state = ui.start("classic").game.state
    ui.tap("P", "SPACE")
    ui.run(0.2)
    assert not state.moving


def test_a_tap_shorter_than_a_tick_is_pressed_once_and_never_held(ui):
    ui.app.services.input.press("J")
    ui.app.services.input.release("J")
    first, second = (ui.app.services.input.commands([actions.LEFT])[0] for _ in range(2))
    assert (first.pressed, first.held, second.pressed) == (Button.LEFT, Button.NONE, Button.NONE)


def test_an_action_stays_held_until_its_last_key_is_up(ui):
    for key in ("J", "LEFT"):
        ui.app.services.input.press(key)
    ui.app.dispatcher.release("J")
    ui.app.dispatcher.release("NEVER_PRESSED")
    assert ui.app.services.input.commands([actions.LEFT])[0].held == Button.LEFT


def test_a_hint_on_the_bar_can_be_clicked(ui):
    state = ui.start("classic").game.state
    ui.click("3")
    assert (state.grid.ball[2], state.moving) == (1, False)
    ui.click("Launch")
    assert state.moving


def test_the_window_names_its_core_and_switches_it_in_mid_flight(ui):
    play = ui.start("classic")
    ui.tap("SPACE", "F3")
    assert "Compiled core" in ui.read()
    ui.tap("F4")
    assert play.game.core.NAME == "pure"
    assert all(text in ui.read() for text in ("Pure Python core", "Core, per tick", "Frame"))


def test_a_new_key_works_at_once_and_in_the_next_run(ui, open_app):
    ui.choose("Settings")
    ui.choose("Keys")
    ui.choose("Left")
    ui.tap("F11")
    assert "cannot be used" in ui.read()
    ui.tap("A")
    again = open_app()
    state = again.start("classic").game.state
    again.tap("A")
    assert state.paddle == 29


def test_a_key_that_is_taken_leaves_its_action_another(ui):
    ui.app.services.change_settings(
        keys=keys.rebound(ui.app.services.settings.values, actions.AIM_LEFT, "3")
    )
    assert ui.app.services.input.captions(actions.AIM_LEFT) == ["3"]
    assert ui.app.services.input.captions(actions.AIM_RIGHT) == ["1"]


def test_a_broken_settings_file_is_named_on_screen(home, open_app):
    home.mkdir()
    (home / "settings.toml").write_text("mute = true\ngame_speed = fast\n")
    ui = open_app()
    assert "line 2" in ui.read()
    assert not ui.app.services.settings.values.mute


def test_full_screen_that_fails_returns_to_a_window(ui, monkeypatch):
    def refuse(wanted):
        if wanted:
            raise RuntimeError("no such mode")

    monkeypatch.setattr(ui.window, "set_fullscreen", refuse)
    ui.app.services.change_settings(full_screen=True)
    ui.window.on_update(0.01)
    assert not ui.app.services.settings.values.full_screen
    assert "Full screen is not available." in ui.read()


def test_a_click_in_the_frame_of_a_key_does_not_reach_the_card_that_the_key_closed(ui):
    start_game(ui.app.nav, ui.app.services, GAMES["maze"], Setup())
    ui.draw()
    ui.app.dispatcher.tap("PAD_A")
    ui.app.dispatcher.click(ui.canvas, 640, 340)
    ui.run(0.1)
    assert ui.play.game.state.ticks


def test_rebinding_says_which_action_gave_the_key_up(ui):
    for label in "Settings", "Keys", "Right":
        ui.choose(label)
    ui.tap("BACKSPACE")
    assert "“Rewind” had that key, and now has: →" in ui.read()


@pytest.mark.parametrize(
    ("name", "standing"), [("campaign", "Level 1 · Score 0"), ("pong", "Pong · Score 0")]
)
def test_a_save_is_described_in_its_games_own_words(ui, name, standing):
    screen = ui.start(name)
    ui.tap("SPACE", "UP")
    ui.run(0.1)
    screen.leave()
    assert standing in listing.describe(ui.app.services.profile.saves()[0])


def test_the_window_frees_a_game_as_soon_as_it_is_left(ui):
    scene = weakref.ref(ui.start("campaign").scene)
    ui.draw()
    gc.disable()
    try:
        ui.play.leave()
        ui.window.on_update(0)
        assert scene() is None
    finally:
        gc.enable()
