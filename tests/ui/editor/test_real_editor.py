"""The editor in the real window, with real mouse events."""

import pytest

from brickout.levels.document import Brush
from brickout.levels.formats import read_set
from brickout.levels.model import CELLS, COLUMNS
from brickout.storage.drafts import find_drafts
from brickout.ui.screens.editor import keys
from brickout.ui.screens.editor.field import Board
from brickout.ui.screens.editor.view import BUTTONS, SWATCHES
from tests.commands import brickout
from tests.levels.samples import level

cell_rect = Board().cell_rect
CORNERS = (0, COLUMNS - 1, CELLS - COLUMNS, CELLS - 1)
SHAPES = {"4:3": (500, 375), "16:9": (576, 324), "very wide": (640, 272)}  # before scaling


def click(desktop, rect, button=1):
    desktop.click(rect.centre_x, rect.centre_y, button)
    desktop.settle()


def test_a_level_is_built_with_the_mouse_saved_and_played(desktop, home):
    desktop.open("edit")
    click(desktop, SWATCHES[Brush("g")])
    first, last = cell_rect(CELLS - COLUMNS), cell_rect(CELLS - 1)
    desktop.move_to(first.centre_x, first.centre_y)
    desktop.xdotool("mousedown", 1)
    desktop.move_to(last.centre_x, last.centre_y)  # one leap
    desktop.xdotool("mouseup", 1)
    click(desktop, first, button=3)
    click(desktop, SWATCHES[Brush("extra_life", bonus=True)])
    click(desktop, last)
    click(desktop, BUTTONS[keys.SAVE])
    desktop.wait_for(screen="TextEntry")
    desktop.xdotool("type", "Made 1")
    desktop.key("Return")
    path = home / "levels" / "Made 1.toml"
    desktop.wait_for(lambda _: path.exists(), screen="EditorScreen")
    rows = ". " * 17
    assert read_set(path).levels == (level(rows + "." + "g" * 13, rows + "." * 13 + "l", name=""),)

    desktop.settle()
    click(desktop, BUTTONS[keys.TEST])
    desktop.wait_for(game="campaign", to_break=13)
    desktop.key("F5")
    desktop.wait_for(screen="EditorScreen")
    desktop.key("alt+F4")
    assert desktop.program.wait(30) == 0

    desktop.open("play", path, "--seed", 1)
    while desktop.wait_for(game="campaign", to_break=13)["card"]:
        desktop.key("Return")
        desktop.settle()
    desktop.key("space")
    desktop.wait_for(lambda state: state["to_break"] < 13 and state["score"] > 0)
    assert desktop.errors == ""


@pytest.mark.parametrize("percent", [100, 125, 200])
def test_pointer_and_picture_agree_on_the_corner_cells(desktop, tmp_path, percent):
    desktop.set_dpi(96 * percent // 100)
    path = tmp_path / "corners.toml"
    desktop.open("edit", path)
    window = desktop.window
    for size in SHAPES.values():
        width, height = (side * percent // 100 for side in size)  # in the screen's pixels
        desktop.xdotool("windowsize", window, width, height, "windowmove", window, 0, 0)
        desktop.wait_for(lambda state, size=size: abs(state["size"][1] - size[1]) <= 1)
        desktop.settle()
        scale, pointed = min(width / 1280, height / 720), []
        for rect in map(cell_rect, CORNERS):
            x = width / 2 + (rect.centre_x - 640) * scale
            y = height / 2 + (rect.centre_y - 360) * scale
            place = desktop.xdotool(
                "mousemove", "--window", window, round(x), round(y), "click", 1, "getmouselocation"
            )
            pointed.append([int(field[2:]) for field in place.split()[:2]])
        desktop.key("Left")
        desktop.settle()
        picture = desktop.screenshot()
        for red, green, _blue in map(picture.getpixel, pointed):
            assert red > 200 > green
        desktop.key("ctrl+n")
    desktop.key("ctrl+s")
    desktop.wait_for(lambda _: path.exists())
    for each in read_set(path).levels[: len(SHAPES)]:
        assert tuple(cell for cell, char in enumerate(each.bricks) if char == "d") == CORNERS


def test_closing_the_window_asks_and_a_kill_leaves_a_draft_to_recover(desktop, home, tmp_path):
    path = tmp_path / "killed.toml"
    desktop.open("edit", path)
    click(desktop, cell_rect(0))
    desktop.wait_for(lambda _: find_drafts(home / "drafts")[0])
    desktop.key("alt+F4")
    desktop.wait_for(screen="Question", selected="Save")
    desktop.program.kill()
    desktop.program.wait()

    desktop.open("edit", path)
    desktop.wait_for(selected="Recover it")
    desktop.key("Return", "ctrl+s")
    desktop.wait_for(lambda _: path.exists() and not list(home.glob("drafts/*")))
    assert read_set(path).levels == (level("d", name=""),)


@pytest.mark.parametrize("name", ["broken.toml", "."])
def test_a_broken_file_gets_its_message_before_any_window_opens(tmp_path, name):
    (tmp_path / "broken.toml").write_text('format = 1\n[[level]]\nbricks = "d$"\n')
    result = brickout("edit", name, cwd=tmp_path, DISPLAY=None, ARCADE_HEADLESS=None)
    assert result.returncode == 1
    assert ("cannot be read" if name == "." else "broken.toml, line 3: '$'") in result.stderr
