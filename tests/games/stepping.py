"""Short ways to run any game and to edit its snapshot."""

import msgspec

from brickout.games.command import IDLE


def run(game, ticks, command=IDLE):
    """The events of all those ticks."""
    events = []
    for _ in range(ticks):
        game.step(command)
        events += game.events
    return events


def edited(game, path, value):
    """Its snapshot, with the value at a path: a list of keys, or text such as "enemies.0.x"."""
    if isinstance(path, str):
        path = [int(step) if step.isdigit() else step for step in path.split(".")]
    state = part = msgspec.msgpack.decode(game.snapshot())
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    return msgspec.msgpack.encode(state)


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]
