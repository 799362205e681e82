"""Short ways to run a bonus game and to edit its snapshot."""

import msgspec

from brickout.games.catalogue import GAMES
from brickout.games.command import IDLE
from brickout.games.players import play
from brickout.games.protocol import Setup

NAMES = ("fighter", "sortie", "pong", "maze")


def run(game, ticks, command=IDLE):
    """The events of all those ticks."""
    events = []
    for _ in range(ticks):
        game.step(command)
        events += game.events
    return events


def played(name, core, seconds, player=None, **setup):
    """By its bot, unless another player is given."""
    game = GAMES[name].rules.start(Setup(**setup), core)
    list(play(game, (player or GAMES[name].bot)(game), seconds * game.tick_rate))
    return game


def edited(game, path, value):
    """Its snapshot, with the value at a path such as "enemies.0.x"."""
    state = part = msgspec.msgpack.decode(game.snapshot())
    *parents, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in parents:
        part = part[step]
    assert part[last] != value
    part[last] = value
    return msgspec.msgpack.encode(state)
