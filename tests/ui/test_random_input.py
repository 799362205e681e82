"""Random keys, pads, clicks and text, offscreen, starting from each screen in turn."""

import random
import shutil
from contextlib import suppress

import pytest

from brickout import i18n
from brickout.levels import library
from brickout.ui.backend.keyboard import NAMES
from brickout.ui.screens.navigation import Navigator
from tests.ui.test_every_screen import BASES, PASSING, screens
from tests.ui.tour import Offscreen, Visitor, save_a_game_about_to_be_lost, tour

GESTURES = 300  # from each screen
KEYS = [*sorted(NAMES.values()), "MOUSE_RIGHT", "MOUSE_MIDDLE", "WHEEL_UP", "WHEEL_DOWN"]
TEXTS = "a", "0", "-1", "99999999999", "1e9", "0.001", ".", " ", "벽돌", "{0}%s", "../x", "א" * 300


class NewScreenError(Exception):
    """This stops a tour at a screen that has not had its turn."""


def gesture(ui, chance):
    """Do one thing, most often one that the screen offers, and draw the next frame."""
    events, canvas = ui.window.listener, ui.canvas
    actions = [action for control in ui.screen.controls() for action in control.handlers]
    offered = [key for action in actions for key in ui.app.services.input.keys_of(action)]
    key = chance.choice(offered if offered and chance.random() < 0.8 else KEYS)
    point = chance.uniform(-20, 1300), chance.uniform(-20, 740)
    pad = chance.randrange(2) if key.startswith("PAD_") else None
    kinds = {"tap": 40, "hold": 3, "region": 25, "click": 8, "drag": 5, "type": 8, "wait": 8}
    match chance.choices([*kinds, "focus", "unplug"], [*kinds.values(), 1, 1])[0]:
        case "tap" | "hold" as kind:
            events.press(key, pad)
            ui.run(0.5 * (kind == "hold"), frame=0.1)
            events.release(key.removeprefix("CTRL+"), pad)
        case "region" if canvas.regions:
            rect = chance.choice(canvas.regions).rect
            ui.click_at(rect.centre_x, rect.centre_y)
        case "click":
            ui.click_at(*point)
        case "drag":
            ui.app.dispatcher.click(canvas, chance.uniform(0, 1280), chance.uniform(0, 720))
            ui.app.dispatcher.point(canvas, *point)
            events.slide(chance.uniform(-300, 300), 0)
            events.release("MOUSE_LEFT")
        case "type":
            events.type(chance.choice(TEXTS))
        case "wait":
            ui.run(1, frame=0.1)
        case "focus":
            events.interrupt()
        case "unplug":
            chance.choice([events.plug, events.unplug])(chance.randrange(2))
    ui.run(0.05, frame=0.05)
    ui.draw()


@pytest.fixture
def chance(window, monkeypatch):
    """The random choices, in a program that cannot be quit and finds no installed sets."""
    choices = random.Random(2)
    monkeypatch.setattr(library, "installed_folders", list)
    monkeypatch.setattr(Navigator, "ask_to_quit", lambda _nav: None)
    monkeypatch.setattr(window, "set_clipboard_text", len)  # an offscreen window has no clipboard
    monkeypatch.setattr(window, "get_clipboard_text", lambda: choices.choice(TEXTS))
    return choices


def test_a_short_burst_of_random_input_raises_no_error(chance, ui):
    seen = set()
    for _gesture in range(100):
        gesture(ui, chance)
        seen.add(type(ui.screen))
    assert len(seen) > 1


@pytest.mark.soak
def test_random_input_from_every_screen_raises_no_error(chance, open_app, home):
    done = set()

    def stop_if_new(_name):
        if (screen := type(ui.screen).__name__) not in done:
            done.add(screen)
            raise NewScreenError

    while done != {*screens()} - BASES - PASSING:
        save_a_game_about_to_be_lost(home)
        ui = open_app()
        with suppress(NewScreenError):
            tour(Visitor(Offscreen(ui), False, stop_if_new))
            pytest.fail("the tour misses a screen")
        for _gesture in range(GESTURES):
            gesture(ui, chance)
        ui.app.quit()
        shutil.rmtree(home)
        i18n.set_language("en")
