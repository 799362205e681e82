"""A short way to play a bonus game."""

from brickout.games.catalogue import GAMES
from brickout.games.players import play
from brickout.games.protocol import Setup

NAMES = ("fighter", "sortie", "pong", "maze")


def played(name, core, seconds, player=None, **setup):
    """By its bot, unless another player is given."""
    game = GAMES[name].rules.start(Setup(**setup), core)
    list(play(game, (player or GAMES[name].bot)(game), seconds * game.tick_rate))
    return game
