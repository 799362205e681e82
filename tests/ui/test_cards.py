"""The cards that stop play: how they are staged, and how they fill a window."""

from functools import partial
from unittest.mock import patch

import pytest
from PIL import ImageChops

from brickout.games.protocol import Status
from brickout.ui import theme
from brickout.ui.backend import opengl
from tests.ui.driver import picture_drawn_by


def end(ui, name, status, **setup):
    """Show the card of a game that is over."""
    play = ui.start(name, **setup)
    play.game.state.status = status
    play.scene.cards.append(play.scene.ending)
    ui.run(play.scene.ending().delay + 0.1, frame=0.05)
    return play


def pixels_like(picture, colour):
    counted = picture.getcolors(picture.width * picture.height)
    pairs = partial(zip, colour[:3], strict=True)
    return sum(n for n, each in counted if max(abs(a - b) for a, b in pairs(each)) < 50)


@pytest.mark.parametrize("calm", [False, True])
def test_a_heart_breaks_over_a_lost_game_unless_motion_is_reduced(ui, calm):
    ui.app.services.change_settings(reduced_motion=calm)
    end(ui, "campaign", Status.LOST, stage=3)
    middle = 630, 230, 650, 330  # the crack opens here
    before = pixels_like(ui.screenshot().crop(middle), theme.DANGER)
    ui.run(2, frame=0.05)
    after = pixels_like(ui.screenshot().crop(middle), theme.DANGER)
    assert after < 200
    assert before == after if calm else before > 500


@pytest.mark.parametrize("name", ["cascade", "storm", "maze"])
def test_a_game_that_is_won_gets_the_cup(ui, name):
    end(ui, name, Status.WON)
    ui.run(3, frame=0.1)
    assert pixels_like(ui.screenshot().crop((540, 200, 740, 320)), theme.HUES.yellow) > 5000
    assert ui.layout_faults() == []


@pytest.mark.parametrize("name", ["classic", "practice", "pong"])
def test_a_consoles_pause_menu_is_in_its_phosphor(ui, name):
    play = ui.start(name)
    ui.tap("P")
    assert (ui.screen.card().on_console, ui.screen.card().colour) == (True, play.scene.phosphor)
    assert ui.layout_faults() == []


def test_a_tall_window_is_filled_by_a_finale_and_its_card_is_enlarged(ui):
    end(ui, "campaign", Status.WON, stage=50)
    ui.run(3, frame=0.1)
    ui.draw()
    usual = dict(ui.canvas.lines)["Victory"].width
    with patch.object(ui.window, "get_framebuffer_size", return_value=(800, 600)):
        picture = ui.screenshot().crop((0, 120, 800, 720))
        assert ui.layout_faults() == []
        assert dict(ui.canvas.lines)["Victory"].width > 1.25 * usual
    top = picture.crop((0, 0, 800, 70))  # which a letterbox would leave plain
    assert len(top.getcolors(800 * 70)) > 100


def test_the_lifted_field_does_not_show_in_the_margin_of_an_upright_window(ui):
    end(ui, "campaign", Status.WON, stage=25)
    ui.run(1, frame=0.1)
    with patch.object(ui.window, "get_framebuffer_size", return_value=(600, 720)):
        assert len(ui.screenshot().crop((0, 0, 600, 100)).getcolors()) == 1


def test_a_page_with_a_picture_of_a_game_on_a_wall_paints_no_wall_anew(ui):
    scene = ui.start("maze").scene

    def draw(canvas):
        scene.draw(canvas, 1)
        with canvas.view(400, 100, 0.5):
            scene.draw(canvas, 1)

    first = picture_drawn_by(ui.window, draw)
    with patch.object(opengl, "Pixels", side_effect=AssertionError):
        assert not ImageChops.difference(first, picture_drawn_by(ui.window, draw)).getbbox()
