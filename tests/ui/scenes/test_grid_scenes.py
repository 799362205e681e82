"""Classic and Practice on screen."""

import math
from itertools import pairwise

import pytest
from PIL import ImageChops

from brickout.core.grid import Surface
from brickout.games.catalogue import GAMES
from brickout.games.protocol import Setup
from brickout.ui import theme
from brickout.ui.scenes.grid_field import centre_of
from brickout.ui.screens.play import start_game
from tests.ui.driver import picture_drawn_by


def leave_one_brick(play):
    """Straight above the ready ball."""
    state = play.game.state
    state.grid.cells[:] = bytes(len(state.grid.cells))
    state.grid.put_brick(32, 10)
    state.bricks_left = 1
    play.scene.mirror()


def test_title_stage_play_and_mission_complete_follow_in_order(ui):
    start_game(ui.app.nav, ui.app.services, GAMES["classic"], Setup())
    assert "Six directions" in ui.read()
    ui.tap("ENTER")
    assert all(text in ui.read() for text in ("Stage 1", "catch and", "BRICKS 10", "TIME 1:30"))
    ui.tap("ENTER")
    assert all(text in ui.read() for text in ("1/10", "BALLS", "BRICKS LEFT 10", "1:30", "SCORE"))
    leave_one_brick(ui.play)
    ui.tap("K")
    ui.run(3)
    assert "Mission complete" in ui.read()
    ui.tap("ENTER")
    assert "Stage 2" in ui.read()


def test_running_out_of_time_is_named_and_the_lost_stage_is_offered_again(ui):
    ui.start("classic", stage=4).game.state.ticks_left = 5
    ui.run(2)
    assert "Mission failed Time ran out." in ui.read()
    ui.tap("ENTER")
    ui.choose("Play again from Stage 4")
    assert (ui.play.game.state.stage, ui.play.game.state.lives) == (4, 3)


def test_the_sprites_mirror_the_bricks_as_they_break(ui):
    play = ui.start("classic", stage=10)
    bot = GAMES["classic"].bot(play.game)
    for _ in range(1500):
        play.game.step(bot.command())
        play.scene.react()
    bricks = play.game.state.grid.bricks()
    assert len(bricks) < 48
    sprites = play.scene.grid.bricks.values()
    assert {sprite.position for sprite in sprites} == {centre_of(*brick) for brick in bricks}


def test_the_ball_neither_jumps_nor_freezes_through_a_bounce(ui):
    play = ui.start("classic")
    play.game.state.grid.put_ball(32, 2, 1)
    play.game.state.moving, play.game.state.ball_wait = True, 10
    places = []
    for _ in range(45):
        ui.run(1 / 70, frame=1 / 70)
        ui.draw()
        places.append(play.scene.grid.ball.position)
    assert play.game.state.grid.ball[2] == 2
    moves = [math.dist(*pair) for pair in pairwise(places)]
    assert max(moves) < 4.1  # a cell's diagonal in a tenth of a second
    assert all(max(pair) > 1.9 for pair in pairwise(moves))  # one frame may straddle the turn


def test_practice_lights_the_entry_just_used(ui):
    scene = ui.start("practice").scene
    ui.tap("3", "F")
    ui.run(0.45)
    assert (scene.turns[0].surface, scene.turns[0].direction) == (Surface.BOTTOM, 3)
    assert "TURNS[2][3] = 0" in ui.read()
    assert ui.layout_faults() == []


def lit_width(ui, draw):
    picture = picture_drawn_by(ui.window, draw)
    blank = picture_drawn_by(ui.window, lambda canvas: None)
    left, _top, right, _bottom = ImageChops.difference(picture, blank).getbbox() or (0, 0, 0, 0)
    return right - left


@pytest.mark.parametrize("calm", [False, True])
def test_a_ripple_of_characters_spreads_unless_motion_is_reduced_and_then_dies(ui, calm):
    ui.app.services.change_settings(reduced_motion=calm)
    scene = ui.start("practice").scene
    scene.update(0)
    scene.grid.afterglow.ripple(600, 300, 120, theme.WHITE)
    scene.update(0.3)
    width = lit_width(ui, scene.grid.afterglow.draw)
    assert 0 < width < 60 if calm else width > 140
    scene.update(1)
    assert lit_width(ui, scene.grid.afterglow.draw) == 0


@pytest.mark.parametrize("name", ["classic", "practice", "pong"])
def test_the_console_follows_the_colour_blind_palette(ui, name):
    field = ui.start(name).scene.field
    on_the_frame = round(field.centre_x), round(field.y) - 1
    usual = ui.screenshot().getpixel(on_the_frame)
    ui.app.services.change_settings(colour_blind=True)
    assert ui.screenshot().getpixel(on_the_frame) != usual
