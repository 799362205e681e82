"""The real program under Xvfb, with real key and mouse events."""

import pytest

from brickout.ui.screens.menu import LIST
from tests.commands import brickout


def start_classic(desktop, **environment):
    desktop.open("play", "classic", "--seed", 1, **environment)
    pass_cards(desktop)


def pass_cards(desktop):
    for title in ("Classic", "Stage 1"):
        desktop.wait_for(card=title)
        desktop.key("Return")
    desktop.wait_for(card=None)


def step_paddle_to(desktop, target):
    """Holds the key while far away, then taps."""
    while distance := target - (state := desktop.state)["paddle"]:
        key = "l" if distance > 0 else "j"
        desktop.xdotool("keydown", key, "sleep", max(abs(distance) - 3, 0) * 0.05, "keyup", key)
        ticks = desktop.state["ticks"]
        desktop.wait_for(lambda now, ticks=ticks: now["ticks"] > ticks + 12 and not now["down"])
        assert state["status"] == "playing"


def test_from_the_menu_through_a_broken_brick_and_three_misses_to_the_result(desktop, home):
    home.mkdir()
    (home / "settings.toml").write_text("game_speed = 150\n")
    desktop.open()
    while (selected := desktop.state["selected"]) != "Classic":
        desktop.key("Down")
        desktop.wait_for(lambda state, before=selected: state["selected"] != before)
    desktop.key("Return")
    pass_cards(desktop)
    state = desktop.wait_for(game="classic", core="compiled", lives=3)
    columns = [x - 2 for x, _ in state["bricks"] if 2 <= x <= 76]
    step_paddle_to(desktop, min(columns, key=lambda column: abs(column - 30)))

    for lives in (2, 1, 0):  # fire straight up, and walk away
        away = "j" if desktop.state["paddle"] > 37 else "l"
        desktop.key("k")
        desktop.xdotool("keydown", away)
        state = desktop.wait_for(lives=lives)
        desktop.xdotool("keyup", away)
        assert len(state["bricks"]) < 10
        assert state["score"] >= 100

    desktop.wait_for(status="lost", card="Mission failed")
    desktop.key("Return")
    desktop.wait_for(screen="NameScreen")
    desktop.key("Return")
    desktop.wait_for(screen="ResultScreen")
    assert desktop.errors == ""  # this machine may well have no sound device


def test_losing_focus_pauses_and_no_key_sticks_or_is_swallowed(desktop):
    start_classic(desktop)
    desktop.xdotool("keydown", "Left")
    desktop.wait_for(lambda state: state["paddle"] < 30)
    desktop.lose_focus()
    desktop.wait_for(screen="PauseScreen")
    desktop.xdotool("keyup", "Left")
    desktop.focus()
    paused = desktop.wait_for(screen="PauseScreen", down=[])
    desktop.key("p")
    later = desktop.wait_for(lambda state: state["ticks"] > paused["ticks"] + 30)
    assert paused["paddle"] - later["paddle"] in (0, 1)  # a press may have been waiting its turn
    desktop.key("Right", "Right", "Left")
    desktop.wait_for(lambda state: state["ticks"] > later["ticks"] + 60)

    desktop.xdotool("keydown", "1", "keydown", "Shift_L", "keyup", "1", "keyup", "Shift_L")
    desktop.xdotool("keydown", "l", "keydown", "Shift_L", "keyup", "l", "keyup", "Shift_L")
    paddle = desktop.wait_for(lambda state: state["ball"]["direction"] == 5, down=[])["paddle"]
    desktop.xdotool("keydown", "Left")
    desktop.wait_for(lambda state: state["paddle"] < paddle - 2 or state["paddle"] == 0)


@pytest.mark.parametrize("layout", ["fr", "ru", "kr"])
def test_the_keys_work_by_their_place_on_other_layouts(desktop, layout):
    one, j, k, p = "10", "44", "45", "33"  # X11 key codes
    desktop.run("setxkbmap", layout)
    start_classic(desktop)
    desktop.key(one, j)
    desktop.wait_for(lambda state: state["ball"]["direction"] == 5 and state["paddle"] < 30)
    desktop.key(k)
    desktop.wait_for(lambda state: state["ball"]["moving"])
    desktop.key(p)
    desktop.wait_for(screen="PauseScreen")
    desktop.key("alt+F4")
    assert desktop.program.wait(30) == 0


def test_full_screen_comes_and_goes_and_the_core_can_be_switched(desktop):
    start_classic(desktop)
    desktop.key("F4")
    desktop.wait_for(core="pure")
    desktop.key("F11")
    desktop.wait_for(size=list(desktop.size))
    desktop.focus()
    desktop.key("F11")
    desktop.wait_for(size=[1280, 720])
    assert desktop.errors == ""


def test_pointer_and_picture_agree_in_a_window_of_another_shape(desktop):
    desktop.open()
    for width, height in ((800, 600), (1260, 400)):
        desktop.resize(width, height)
        desktop.move_to(LIST.right - 4, LIST.bottom - 4)
        desktop.wait_for(selected="Quit")
        desktop.move_to(LIST.x + 4, LIST.y + 4)
        desktop.wait_for(selected="Cascade")


def test_it_opens_at_a_fractional_dpi_and_when_muted_loads_no_audio_driver(desktop):
    desktop.set_dpi("96.0")
    desktop.open("--mute")
    desktop.key("Down")  # which has a sound
    assert desktop.wait_for(selected="Campaign")["drivers"] == ["silent"]


def test_opengl_2_is_explained_and_doctor_names_a_good_one(desktop):
    real = {"DISPLAY": desktop.display, "ARCADE_HEADLESS": None}
    result = brickout(**real, MESA_GL_VERSION_OVERRIDE="2.1")
    assert result.returncode == 1
    assert "needs OpenGL 3.3" in result.stderr
    assert len(result.stderr.splitlines()) == 2
    assert "Mesa" in brickout("doctor", **real).stdout


def test_two_seats_by_mouse_and_keys_play_a_level_and_a_save_and_a_resume(desktop, tmp_path):
    rows = "\n".join(["." * 14] * 8 + ["*" * 14])  # one blast clears them all
    level = f'[[level]]\nbricks = """\n{rows}\n"""\n'
    (levels := tmp_path / "two.toml").write_text(f'format = 1\nname = "Two"\n{level * 2}')

    def take_seats():
        desktop.wait_for(screen="SeatsScreen")
        desktop.click(340, 260)
        desktop.key("Return")
        desktop.wait_for(lambda state: {"Mouse", "Keyboard"} <= state["texts"].keys())
        desktop.key("Return")

    def move_apart():
        """The mouse goes left while a key is held for the right."""
        first, second = desktop.wait_for(screen="PlayScreen", captured=True)["paddles"]
        desktop.settle()  # a move in the instant of the capture is taken for its jump
        desktop.xdotool(
            "keydown", "Right", *["mousemove_relative", "--", -10, 0, "sleep", 0.05] * 3
        )
        desktop.wait_for(lambda now: now["paddles"][0] < first and now["paddles"][1] > second)
        desktop.xdotool("keyup", "Right")

    desktop.open("play", levels, "--players", 2, "--seed", 1)
    take_seats()
    move_apart()
    desktop.key("space")
    assert desktop.settle()["phase"] == "serve"  # the ball is the mouse's
    desktop.xdotool("click", 1)
    desktop.wait_for(lambda state: state["card"], to_break=0)
    desktop.key("Return")
    desktop.wait_for(stage=2, phase="serve")
    desktop.key("p")
    saved = desktop.wait_for(screen="PauseScreen")
    desktop.xdotool("key", "alt+F4")
    assert desktop.program.wait(desktop.patience) == 0

    desktop.open()
    desktop.wait_for(selected="Continue")
    desktop.key("Return")
    take_seats()
    desktop.wait_for(screen="PauseScreen", digest=saved["digest"])
    desktop.key("Return")
    move_apart()
    desktop.key("space")  # the second level's serve is the keyboard's
    desktop.wait_for(lambda state: state["score"] > saved["score"], stage=2)
    assert desktop.errors == ""
