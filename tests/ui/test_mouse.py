"""Every game can be played with a mouse alone."""

import pytest

from brickout.games.breakout.state import Offer
from brickout.games.maze.board import STEPS
from brickout.levels.model import LevelSet
from brickout.ui.screens.pause import PauseScreen
from tests.levels.samples import level

PLACES = {
    "classic": (lambda state: state.paddle, (300, 500), 14),
    "fighter": (lambda state: state.ship, (947, 500), 60),
}


@pytest.mark.parametrize("name", PLACES)
def test_the_paddle_or_ship_goes_to_the_pointer_and_stays_until_a_key_steers(ui, name):
    column, place, expected = PLACES[name]
    game = ui.start(name).game
    ui.app.dispatcher.point(ui.canvas, *place)
    for seconds in 1.5, 0.03, 0.05:
        ui.run(seconds)
        assert column(game.state) == expected
    ui.tap("RIGHT")
    ui.run(0.5)
    assert column(game.state) == expected + 1


def test_the_craft_flies_to_the_pointer(ui):
    game = ui.start("sortie").game
    ui.tap("SPACE")
    ui.app.dispatcher.point(ui.canvas, 640, 342)  # the middle of the strip
    ui.run(1.5)
    assert (game.state.x + 32, game.state.y + 48) == pytest.approx((400, 300), abs=3)


def test_a_click_in_the_maze_is_one_step_towards_it(ui):
    board = ui.start("maze").game.state.board
    for (across, down), place in zip(STEPS.values(), [(1, 2), (2, 2), (2, 1), (2, 2)], strict=True):
        ui.click_at(640 + 200 * across, 376 + 200 * down)
        ui.run(0.3)
        assert board.place(board.player) == place


def test_a_captured_mouse_is_told_its_buttons_and_can_skip_from_the_pause_menu(ui):
    walled_in = level("." * 14 + "d" * 14 + "E" * 14)
    screen = ui.start("campaign", levels=LevelSet("Shut", (walled_in, level("d"))))
    screen.slide(1, 0)
    assert all(name in ui.read() for name in ("Click", "Middle click", "Right click"))
    while screen.game.state.offer is not Offer.IMPOSSIBLE and not screen.game.over:
        ui.tap("MOUSE_LEFT")
    ui.tap("MOUSE_RIGHT")
    assert isinstance(ui.screen, PauseScreen)
    assert ui.layout_faults() == []
    ui.click("Skip level")
    ui.run(0.1)
    assert screen.game.state.stage == 2
