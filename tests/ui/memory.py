"""Measures the game's memory after a visit to every screen, beside an empty Arcade window's.

Run it with `python -m tests.ui.memory`. It is a benchmark, and no test. Both run under Xvfb, and
the figure is the resident set. The stops at which it grew most are listed, to show what holds it.
"""

import subprocess
import sys
from tempfile import TemporaryDirectory

from tests.ui.desktop import Desktop

PRELUDE = """
import os, psutil, pyglet
pyglet.options.debug_gl = False
def note(name):
    print(psutil.Process().memory_info().rss / 2**20, name, flush=True)
"""
EMPTY = """
import arcade
window = arcade.Window(1280, 720, antialiasing=False)
for frame in range(30):
    window.clear()
    window.flip()
note("empty")
"""
GAME = """
from pathlib import Path
from brickout.cli import main
from brickout.ui.backend import startup

def open_window(*arguments, open_window=startup.open_window):
    window = open_window(*arguments)
    window.run = lambda: visit(window)
    return window

def visit(window):
    from tests.ui.tour import InProcess, Visitor, tour
    machine = InProcess(window)
    tour(Visitor(machine, False, note))
    for frame in range(30):
        machine.wait()
    note("settled")

startup.open_window = open_window
main()
"""
SAVE = """
import os, pathlib
os.environ["ARCADE_HEADLESS"] = "1"
from tests.ui.tour import save_a_game_about_to_be_lost
save_a_game_about_to_be_lost(pathlib.Path(os.environ["BRICKOUT_HOME"]))
"""


def megabytes_at_stops(program, environment):
    command = [sys.executable, "-c", PRELUDE + program]
    output = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True)
    stops = (line.split(" ", 1) for line in output.stdout.splitlines())
    return [(float(size), name) for size, name in stops]


if __name__ == "__main__":
    with TemporaryDirectory() as home, Desktop(home) as desktop:
        environment = desktop.environment | {"BRICKOUT_HOME": home, "LANGUAGE": "en"}
        _none, empty, game = (megabytes_at_stops(each, environment) for each in (SAVE, EMPTY, GAME))
    before = empty[0][0]
    for size, name in game:
        if abs(size - before) > 4:
            print(f"{size:4.0f} MB {size - before:+4.0f} at {name}")
        before = size
    print(
        f"empty window {empty[0][0]:.0f} MB, Brickout {before:.0f} MB: {before / empty[0][0]:.2f}x"
    )
