from itertools import count

import numpy as np
import pytest

from brickout.core.world import MAX_BALLS
from brickout.games.storm.field import FIELD
from brickout.games.storm.gallery import painted
from brickout.games.storm.sandbox import BATCH
from brickout.ui import clock, requests
from brickout.ui.scenes.storm.field import PLACE
from brickout.ui.screens import sandbox as module
from brickout.ui.screens.menu import MainMenu


@pytest.fixture
def screen(ui):
    ui.choose("Sandbox")
    return ui.screen


def fill(ui, doublings):
    ui.screen.doublings = doublings
    while ui.screen.sandbox.count != 1 << doublings:
        ui.run(1 / 60)


@pytest.mark.parametrize("keys", [("UP", "DOWN"), ("WHEEL_UP", "WHEEL_DOWN"), ("PAD_RB", "PAD_LB")])
def test_every_device_doubles_and_halves_the_balls(ui, screen, keys):
    more, fewer = keys
    ui.tap(fewer, more, more, more, fewer)
    assert screen.sandbox.count == 4
    assert "BALLS 4 " in ui.read()


def test_the_mouse_alone_sets_the_count_the_core_and_the_paddle(ui, screen):
    ui.click_at(module.LADDER.x + module.LADDER.width / 2, module.LADDER.centre_y)
    ui.run(10 / 60)
    ui.click("PURE PYTHON, A TICK")
    ui.click_at(PLACE.x + 300, 600)
    sandbox = screen.sandbox
    assert (sandbox.count, sandbox.core.NAME, sandbox.paddle_x) == (1024, "pure", 300)


def test_keys_move_the_paddle_as_far_as_the_wall(ui, screen):
    ui.app.dispatcher.press("LEFT")
    ui.run(1.5)
    assert screen.sandbox.paddle_x == module.PADDLE_WIDTH // 2


def test_the_speed_up_is_shown_once_both_cores_have_moved_the_same_number_of_balls(ui, screen):
    fill(ui, 5)
    ui.run(0.6)
    assert "SPEED-UP" not in ui.read()
    ui.tap("PAD_Y")
    ui.run(0.6)
    assert "SPEED-UP ×" in ui.read()
    assert "FRAME RATE 60" in ui.read()
    assert not ui.layout_faults()
    ui.tap("UP")
    assert "SPEED-UP" not in ui.read()


def test_on_the_pure_core_a_frame_plays_only_part_of_a_million_balls_tick(ui, screen, monkeypatch):
    fill(ui, 20)
    monkeypatch.setattr(clock, "now", count(step=0.03).__next__)  # 30 ms a batch
    ui.tap("F4")
    before = [batch.balls.y.tobytes() for batch in screen.sandbox.batches]
    ui.run(0.6, frame=0.2)
    after = [batch.balls.y.tobytes() for batch in screen.sandbox.batches]
    assert sum(map(bytes.__ne__, before, after)) == 3 < MAX_BALLS // BATCH["pure"]
    assert "first tick" in ui.read()
    assert screen.readings.tick_seconds["pure", MAX_BALLS] > 0
    assert not ui.layout_faults()
    pixels = np.asarray(ui.screenshot())
    assert pixels[PLACE.y + FIELD.paddle_top + 3, PLACE.x + screen.sandbox.paddle_x].min() > 200
    ui.tap("DOWN")
    assert screen.sandbox.count == MAX_BALLS // 2


def test_the_next_picture_grows_in_its_own_colours(ui, screen):
    ui.app.services.change_settings(reduced_motion=True)
    ui.tap("ENTER")
    ui.run(1)
    left, top = PLACE.x + FIELD.grid_left, PLACE.y + FIELD.grid_top
    shown = np.asarray(ui.screenshot())[top : top + 300 : 2, left : left + 1200 : 2].astype(int)
    assert np.abs(shown - painted(2).colours[:150])[15:].max() < 36


def test_nothing_of_the_sandbox_is_kept(ui):
    ui.app.open(requests.Sandbox(3))
    ui.run(1)
    assert ui.screen.sandbox.stage == 3
    ui.tap("ESCAPE")
    assert isinstance(ui.screen, MainMenu)
    assert not ui.app.services.profile.saves()
