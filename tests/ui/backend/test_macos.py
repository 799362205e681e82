"""pyglet's Cocoa window, view and delegates, with macOS faked."""

import math
from types import SimpleNamespace
from unittest.mock import MagicMock, call

import pytest

from brickout.ui.input import keys
from brickout.ui.screens.editor.screen import open_editor
from tests.ui.backend import faked

pytestmark = faked.linux_only
Z, LEFT, COMMAND = 0x06, 0x7B, 0x37  # key codes
COMMAND_HELD = 1 << 20


@pytest.fixture(scope="module")
def mac():
    with faked.forgetting_imports():
        names = "pyglet.window.cocoa", "brickout.ui.backend.macos"
        pyglets, ours = faked.import_for_macos(*names)
        yield SimpleNamespace(
            pyglets=pyglets,
            ours=ours,
            view=pyglets.pyglet_view.PygletView_Implementation,
            delegate=pyglets.pyglet_delegate.PygletDelegate_Implementation,
            application=ours.cocoa._AppDelegate_Implementation._AppDelegate.methods,
        )


@pytest.fixture
def macbook(mac):
    mac.application.pop("applicationShouldTerminate_", None)
    screen = MagicMock(x=0, y=0, width=1280, height=800)
    free = screen._ns_screen.visibleFrame()
    free.origin.x, free.origin.y, free.size.width, free.size.height = 0, 70, 1280, 705
    window = faked.window_on(mac.ours.MacWindow, mac.pyglets.CocoaWindow, screen)
    window._nswindow.backingScaleFactor.return_value = 2
    window._delegate._window = window._nsview._window = window
    window._delegate.did_pause_exclusive_mouse = False
    window._mouse_in_window = True
    return window


@pytest.fixture
def editing(ui, macbook, monkeypatch):
    """The editor with three bricks painted one by one, hearing the faked window."""
    open_editor(ui.app.nav, ui.app.services)
    ui.tap("SPACE", "RIGHT", "SPACE", "RIGHT", "SPACE")
    macbook.listener = ui.window.listener
    monkeypatch.setattr("brickout.ui.backend.keyboard.sys", SimpleNamespace(platform="darwin"))
    return ui.screen


def event(**answers):
    answers = {"isARepeat": False, "modifierFlags": 0} | answers
    return MagicMock(**{f"{name}.return_value": value for name, value in answers.items()})


def test_one_cmd_z_undoes_one_step(mac, macbook, editing, ui):
    mac.view.flagsChanged_(macbook._nsview, event(keyCode=COMMAND, modifierFlags=COMMAND_HELD))
    z = event(keyCode=Z, modifierFlags=COMMAND_HELD, charactersIgnoringModifiers="z")
    mac.view.keyDown_(macbook._nsview, z)
    ui.run(2)  # and no key-up ever comes
    assert editing.document.level.bricks.count("d") == 2


def test_a_key_that_was_let_go_under_command_does_not_stay_down(mac, macbook, editing, ui):
    mac.view.keyDown_(macbook._nsview, event(keyCode=LEFT))
    for flags in COMMAND_HELD, 0:
        mac.view.flagsChanged_(macbook._nsview, event(keyCode=COMMAND, modifierFlags=flags))
    assert not ui.app.services.input.down


def test_the_pointer_is_free_on_return_from_another_app(mac, macbook):
    faked.capture(macbook)
    mac.delegate.windowDidResignKey_(macbook._delegate, None)
    macbook.capture_mouse(False)  # the game has paused
    mac.delegate.windowDidBecomeKey_(macbook._delegate, None)
    assert not macbook._mouse_exclusive
    macbook.capture_mouse(True)
    assert macbook._mouse_exclusive


def test_the_paddles_speed_is_the_same_with_a_button_held(mac, macbook):
    faked.capture(macbook)
    for handler in mac.view.mouseMoved_, mac.view.mouseMoved_, mac.view.mouseDragged_:
        handler(macbook._nsview, event(deltaX=7, deltaY=0))  # pyglet drops the first
    assert macbook.listener.slide.call_args_list == [call(7, 0)] * 2


def test_cmd_q_asks_about_unsaved_work_as_the_close_button_does(mac, macbook, editing, ui):
    assert not mac.application["applicationShouldTerminate_"](None, None)
    assert "Save your work?" in ui.read()


def test_cmd_q_stores_the_game_before_the_process_ends(mac, macbook, ui, home):
    ui.start("classic")
    ui.tap("SPACE")
    ui.run(0.5)
    macbook.listener = ui.window.listener
    assert mac.application["applicationShouldTerminate_"](None, None)
    assert len(ui.app.services.profile.saves()) == len(list((home / "replays").iterdir())) == 1


def test_the_window_fits_between_the_menu_bar_and_the_dock(macbook):
    (left, top), (width, height) = macbook._place, macbook.get_size()
    assert 25 + 28 <= top < top + height <= 800 - 70
    assert left == pytest.approx((1280 - width) / 2, abs=1)


@pytest.mark.parametrize("rate", [59.94, 60, 120])
def test_every_refresh_of_the_display_gets_one_frame(macbook, event_loop, rate):
    refreshes = []

    def flip():
        refreshes.append(math.floor((event_loop.now + 0.003) * rate) + 1)  # 3 ms of work
        event_loop.now = refreshes[-1] / rate
        macbook.listener.finished = len(refreshes) == 300

    macbook.screen.get_mode().rate = math.floor(rate)
    macbook.context.flip.side_effect = flip
    macbook.run()
    assert refreshes == list(range(1, 301))


def test_without_vertical_sync_frames_still_keep_to_about_the_displays_rate(macbook, event_loop):
    macbook.screen.get_mode().rate = 0
    macbook.listener.update.side_effect = lambda _: event_loop.now > 5 and macbook.close()
    macbook.run()
    assert 300 <= macbook.listener.draw.call_count <= 310


def test_the_hints_name_a_macs_keys_and_fit(ui, monkeypatch):
    monkeypatch.setattr(keys, "ON_A_MAC", True)
    open_editor(ui.app.nav, ui.app.services)
    seen = ""
    for key in "F1", *["DOWN"] * 30, "ESCAPE":
        seen += ui.read()
        assert ui.layout_faults() == []
        ui.tap(key)
    assert "Cmd+Z" in seen
    assert [name for name in ("Ctrl", "Insert", "PgUp", "Backspace", "Enter") if name in seen] == []
