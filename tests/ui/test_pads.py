"""Gamepads, played by stand-ins that send pyglet's events."""

from types import SimpleNamespace

import pyglet
import pytest
from pyglet.event import EventDispatcher
from pyglet.math import Vec2

from brickout.ui.backend.pads import Pads


class FakePad(EventDispatcher):
    event_types = ("on_button_press", "on_button_release", "on_stick_motion", "on_dpad_motion")

    def __init__(self, opens=True, guid="model"):
        self.guid = guid
        self.opens = opens

    def open(self):
        if not self.opens:
            raise OSError("busy")

    def send(self, event, *arguments):
        self.dispatch_event(f"on_{event}", self, *arguments)


class FakeManager(EventDispatcher):
    event_types = ("on_connect", "on_disconnect")

    def __init__(self, pads):
        self.pads = pads

    def get_controllers(self):
        if self.pads is None:
            raise FileNotFoundError("/dev/input")
        return self.pads


@pytest.fixture
def plug(ui, monkeypatch):
    def start(pads):
        manager = FakeManager(pads)
        monkeypatch.setitem(
            vars(pyglet), "input", SimpleNamespace(ControllerManager=lambda: manager)
        )
        ui.pads = Pads(ui.window.listener)
        return manager

    return start


@pytest.mark.parametrize("pads", [None, [FakePad(opens=False)]])
def test_a_pad_that_cannot_be_listed_or_opened_leaves_the_keyboard_working(ui, plug, pads):
    plug(pads)
    state = ui.start("classic").game.state
    ui.tap("LEFT")
    assert state.paddle == 29


def test_either_of_two_pads_plays_and_the_hints_name_its_buttons(ui, plug):
    first, second = FakePad(), FakePad()
    plug([first, second])
    state = ui.start("classic").game.state
    first.send("dpad_motion", Vec2(1, 0))
    first.send("dpad_motion", Vec2(0, 0))
    second.send("button_press", "a")
    ui.run(0.1)
    assert (state.paddle, state.moving) == (31, True)
    assert "LB" in ui.read()


def test_a_held_stick_moves_a_menu_by_one_entry(ui, plug):
    pad = FakePad()
    plug([pad])
    for tilt in (0.3, 0.6, 0.9, 0.5, 1):
        pad.send("stick_motion", "leftstick", Vec2(0, -tilt))
        ui.run(0.3)
    assert ui.screen.menu.index == 1


def test_unplugging_with_the_stick_over_pauses_and_plugging_in_works_again(ui, plug):
    pad = FakePad()
    manager = plug([pad])
    state = ui.start("classic").game.state
    pad.send("stick_motion", "leftstick", Vec2(-1, 0))
    ui.run(0.3)
    manager.dispatch_event("on_disconnect", pad)
    assert "Paused" in ui.read()
    left_at = state.paddle
    manager.dispatch_event("on_connect", pad)
    pad.send("button_press", "start")
    ui.run(0.5)
    assert ui.screen is ui.play
    assert state.paddle == left_at < 30
