from random import Random, SystemRandom

import pytest

from brickout import i18n
from brickout.core.choose import choose_core
from brickout.storage.folders import Folders
from brickout.ui import clock
from brickout.ui.app import App
from brickout.ui.backend.window import Window
from brickout.ui.realtime import pace
from tests.ui.desktop import Desktop
from tests.ui.driver import Driver
from tests.ui.reading import ReadableCanvas


@pytest.fixture(scope="session")
def window():
    """One offscreen window serves every test."""
    shared = Window(visible=False)
    shared.surface = ReadableCanvas(shared)
    return shared


@pytest.fixture
def repeatable(monkeypatch):
    """Makes what a frame gets done, and the seed of each new game, the same in every run."""
    monkeypatch.setattr(pace, "perf_counter", lambda: 0.0)  # so every tick that is due is played
    monkeypatch.setattr(SystemRandom, "getrandbits", Random(1).getrandbits)  # behind `secrets`
    with clock.counted():
        yield


@pytest.fixture
def open_app(window, home, repeatable):
    """Starts the program at its main menu; each call is a new run with the same files."""
    apps = []

    def start():
        apps.append(App(Folders.under(home), choose_core()))
        apps[-1].open()
        return Driver(window, apps[-1])

    yield start
    for app in apps:
        app.quit()
    i18n.set_language("en")


@pytest.fixture
def ui(open_app):
    return open_app()


@pytest.fixture
def desktop(tmp_path):
    with Desktop(tmp_path) as running:
        yield running


@pytest.fixture
def large_desktop(tmp_path):
    with Desktop(tmp_path, (2600, 1140)) as running:
        yield running
