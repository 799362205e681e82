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
EXIT_AT_THE_FIRST_FRAME = """
import os, pyglet
pyglet.options.debug_gl = False
import arcade
def flip(window, flip=arcade.Window.flip):
    flip(window)
    window.ctx.finish()
    os._exit(0)
arcade.Window.flip = flip
"""
EMPTY = "window = arcade.Window(1280, 720, antialiasing=False); window.clear(); window.flip()"
GAME = "from brickout.cli import main; main()"


def seconds_to_start(program, environment):
    started = time.perf_counter()
    command = [sys.executable, "-c", EXIT_AT_THE_FIRST_FRAME + program]
    subprocess.run(command, env=environment, capture_output=True, check=True)
    return time.perf_counter() - started


if __name__ == "__main__":
    with TemporaryDirectory() as home, Desktop(home) as desktop:
        environment = desktop.environment | {"BRICKOUT_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # installed packages have their bytecode
        rounds = [
            [seconds_to_start(program, environment) for program in (EMPTY, GAME)]
            for _ in range(ROUNDS)
        ]
    empty, game = map(median, zip(*rounds, strict=True))
    print(f"empty window {empty:.2f} s, Brickout {game:.2f} s: {game / empty:.2f}x")
