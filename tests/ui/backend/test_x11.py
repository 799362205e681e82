"""The real program under Xvfb, among other programs and with unusual devices."""

import os
import signal
from contextlib import closing

import pytest

from brickout.storage.drafts import find_drafts
from brickout.storage.folders import Folders
from brickout.storage.profile import Profile
from brickout.storage.runs import setup_of
from tests.ui.backend.neighbour import Neighbour
from tests.ui.tour import RealWindow, Visitor, save_a_game_about_to_be_lost

LEVEL = "format = 1\n[[level]]\nbricks = 'dddd'\n"
FILES = "text/uri-list"


@pytest.fixture
def neighbour(desktop):
    with closing(Neighbour(desktop.display)) as other:
        yield other


def play(desktop, game="campaign"):
    desktop.open("play", game, "--seed", 1)
    while desktop.settle()["card"]:
        desktop.key("Return")


def enter_a_name(desktop, **environment):
    desktop.open("edit", **environment)
    desktop.key("F2", "Return")
    desktop.wait_for(screen="TextEntry")


def test_every_drag_is_answered_and_a_dropped_level_opens(desktop, neighbour, tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9 #1.toml")
    path.write_text(LEVEL)
    desktop.open()
    window = int(desktop.window)
    assert neighbour.drop(window, ["text/plain"], b"words") == (False, False)
    assert neighbour.drop(window, ["A", "B", "C", "image/png"], b"") == (False, False)
    useless = None, b"", b"\xff\0\xfe", b"http://[/a", b"file://elsewhere/a", b"file:///a%00"
    for content in useless:
        assert neighbour.drop(window, [FILES], content) == (True, False)
    assert desktop.settle()["screen"] == "MainMenu"
    listing = b"# from a file manager\r\n" + path.as_uri().encode() + b"\r\n"
    assert neighbour.drop(window, ["A", "B", "C", FILES], listing, piece=40) == (True, True)
    desktop.wait_for(screen="LevelPicker")
    assert desktop.errors == ""


def test_a_stalled_clipboard_is_given_up_on_and_a_working_one_pastes(desktop, neighbour):
    enter_a_name(desktop)
    neighbour.own("CLIPBOARD")
    desktop.key("ctrl+v")
    neighbour.await_request()
    desktop.wait_for(lambda state: "There is no text to paste." in state["texts"])
    for piece in None, 4:
        desktop.key("ctrl+v")
        neighbour.answer("벽돌".encode(), piece)
    desktop.wait_for(text="벽돌벽돌")


def test_a_code_that_the_game_copied_pastes_back_into_it(desktop, home):
    save_a_game_about_to_be_lost(home)
    desktop.open()
    visitor = Visitor(RealWindow(desktop), by_mouse=False)
    visitor.wait_for("Continue")
    visitor.use("Cascade", "History", "Copy the code", "Back", "Enter a code")
    desktop.key("ctrl+v")
    assert setup_of(desktop.wait_for(lambda state: state["text"])["text"]).starter == "anvil"


def test_accents_dead_keys_and_other_scripts_arrive_whole_in_the_c_locale(desktop):
    desktop.run("setxkbmap", "de")
    enter_a_name(desktop, LC_ALL="C")
    desktop.move_to(640, 40)  # with the pointer inside, keys go to pyglet's inner window
    o_umlaut, acute, e, c = "47", "21", "26", "54"  # key codes
    desktop.key(o_umlaut, acute, e, acute, c, "EuroSign")
    desktop.wait_for(text="öéć€")
    desktop.run("setxkbmap", "ir")
    desktop.key("38", "shift+space", "39")
    desktop.wait_for(text="öéć€ش\u200cس")


def test_the_keypad_is_arrows_without_num_lock_and_digits_with_it(desktop):
    keypad_6 = "85"
    play(desktop, "classic")
    desktop.xdotool("keydown", keypad_6)
    desktop.wait_for(lambda state: state["paddle"] > 30, down=["RIGHT"])
    desktop.xdotool("key", "Num_Lock", "keyup", keypad_6)
    desktop.wait_for(down=[])
    desktop.xdotool("keydown", keypad_6)
    desktop.wait_for(down=["6"])


def test_the_paddle_follows_an_absolute_pointer_and_a_mouse_alike(desktop):
    play(desktop)
    for x in 1200, 1201:  # so near the edge that the pointer is fetched back each time
        desktop.move_to(x, 360)
        start = desktop.settle()["slid"]
    for x in 1200, 1201, 1200:
        desktop.move_to(x, 360)
        desktop.wait_for(slid=start + x - 1201)
    desktop.move_to(1100, 360)
    desktop.wait_for(slid=start - 101)
    for moves in range(1, 9):  # which would take it out of the window
        desktop.xdotool("mousemove_relative", "--", -150, 0)
        desktop.wait_for(slid=start - 101 - 150 * moves)


def test_full_screen_frees_the_pointer_without_focus_and_changes_nothing(desktop, neighbour):
    def description():
        state, window = desktop.settle(), int(desktop.window)
        hints = [neighbour.numbers(window, name) for name in ("WM_NORMAL_HINTS", "_NET_WM_ICON")]
        return window, state["size"], state["place"], hints

    play(desktop)
    desktop.resize(700, 500)
    before = description()
    desktop.key("F11")
    desktop.wait_for(size=list(desktop.size), screen="PauseScreen")
    desktop.key("p")
    desktop.wait_for(lambda _: not neighbour.can_grab_pointer(), captured=True)
    neighbour.take_focus()
    desktop.wait_for(lambda _: neighbour.can_grab_pointer(), screen="PauseScreen")
    desktop.focus()
    desktop.key("F11")
    desktop.wait_for(size=[700, 500])
    assert description() == before


def test_the_window_has_its_icon_and_draws_nothing_while_minimised(desktop, neighbour):
    desktop.open()
    width, height, *pixels = neighbour.numbers(int(desktop.window), "_NET_WM_ICON")
    assert (width, height, pixels[0] >> 24) == (128, 128, 0)
    assert pixels[74 * width + 86] == 0xFFFF_FFFF  # the ball
    desktop.lose_focus()
    drawn = desktop.settle()["drawn"]
    assert desktop.settle()["drawn"] == drawn
    desktop.focus()
    desktop.wait_for(lambda state: state["drawn"] > drawn)


def test_at_150_percent_the_window_fits_the_screen_and_is_centred(desktop):
    desktop.set_dpi(144)
    desktop.open()
    state = desktop.settle()
    (left, top), (width, height) = state["place"], (side * 1.5 for side in state["size"])
    across, down = desktop.size
    assert width > 0.9 * across
    assert left == pytest.approx(across - left - width, abs=2)
    assert 20 < top < top + height <= down


ENDINGS = {
    "SIGTERM": lambda desktop: desktop.program.send_signal(signal.SIGTERM),
    "SIGHUP": lambda desktop: desktop.program.send_signal(signal.SIGHUP),
    "a lost display": lambda desktop: desktop.server.terminate(),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_ending_from_outside_keeps_the_save_and_the_replay(desktop, home, ending):
    play(desktop, "classic")
    desktop.key("space")
    ticks = desktop.wait_for(lambda state: state["ball"]["moving"])["ticks"]
    ENDINGS[ending](desktop)
    assert desktop.program.wait(30) == 0
    profile = Profile(Folders.under(home))
    [save] = profile.saves()
    assert profile.load(save).replay.ticks >= ticks
    assert len(list((home / "replays").iterdir())) == 1


def test_an_ending_from_outside_keeps_unsaved_work_as_a_draft(desktop, home):
    desktop.open("edit")
    desktop.key("space")
    desktop.wait_for(lambda _: find_drafts(home / "drafts")[0])
    desktop.key("Right", "space")  # too soon for the next draft to be due
    desktop.settle()
    desktop.program.terminate()
    assert desktop.program.wait(30) == 0
    [draft] = find_drafts(home / "drafts")[0]
    assert draft.work.document.level.bricks.count("d") == 2
