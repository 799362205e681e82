"""Times the start of the game beside that of an empty Arcade window, under Xvfb.

Run it with `python -m tests.ui.first_frame`. It is a benchmark, and no test.
"""

import subprocess
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

from tests.ui.desktop import Desktop

ROUNDS = 15
TIME_THE_FRAMES = """
import os, time, pyglet
pyglet.options.debug_gl = False
import arcade
def flip(window, flip=arcade.Window.flip):
    flip(window)
    window.ctx.finish()
    print(time.time(), flush=True)
    if type(window) is arcade.Window or window.running:
        os._exit(0)
arcade.Window.flip = flip
"""
EMPTY = "window = arcade.Window(1280, 720, antialiasing=False); window.clear(); window.flip()"
GAME = """
import pyglet.app
def run(*arguments, run=pyglet.app.run):
    arcade.get_window().running = True  # keys are handled from here on
    run(*arguments)
pyglet.app.run, arcade.Window.running = run, False
from brickout.cli import main
main()
"""


def seconds_to_start(program, environment):
    """Until the first frame, and until the first one in which keys are answered."""
    started = time.time()
    command = [sys.executable, "-c", TIME_THE_FRAMES + program]
    frames = subprocess.run(
        command, env=environment, capture_output=True, check=True
    ).stdout.split()
    return float(frames[0]) - started, float(frames[-1]) - started


if __name__ == "__main__":
    with TemporaryDirectory() as home, Desktop(home) as desktop:
        environment = desktop.environment | {"BRICKOUT_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # installed packages have their bytecode
        rounds = [
            [seconds_to_start(EMPTY, environment)[0], *seconds_to_start(GAME, environment)]
            for _ in range(ROUNDS)
        ]
    empty, first, menu = map(median, zip(*rounds, strict=True))
    print(f"empty window {empty:.2f} s")
    print(f"first frame  {first:.2f} s: {first / empty:.2f}x")
    print(f"menu answers {menu:.2f} s: {menu / empty:.2f}x")
