"""Makes Classic misbehave in a worker's process only, as a hostile snapshot might make it."""

import os
import time
from pkgutil import resolve_name

from brickout.ui.backend.startup import open_hidden_window

RULES = "brickout.games.classic:Classic", "tick"
SCENE = "brickout.ui.scenes.classic:ClassicScene", "draw_hud"
_hoard = []


def loop():
    while True:
        pass


def loop_in_c():
    sum(range(10**15))


def dawdle():
    until = time.process_time() + 0.02  # longer than a step of Windows' clock
    while time.process_time() < until:
        pass


def hoard():
    _hoard.append(b"x" * (1 << 20))  # a little in every tick


def fail():
    raise IndexError("out of range")


def die():
    os._exit(9)


def sabotage(place, fault, from_tick=0, window=False):
    """Serves as a worker's `prepare`."""
    if window:
        open_hidden_window()
    owner, name = resolve_name(place[0]), place[1]
    honest = getattr(owner, name)

    def method(self, *arguments):
        if getattr(self, "game", self).state.ticks >= from_tick:
            fault()
        honest(self, *arguments)

    setattr(owner, name, method)
