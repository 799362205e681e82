"""Small levels, and short cuts to the moments that the scene has to show."""

from PIL import ImageChops

from brickout.games.breakout.state import Capsule
from brickout.games.catalogue import GAMES
from brickout.games.protocol import Setup
from brickout.levels.kinds import BONUSES
from brickout.levels.model import Level, LevelSet, grid_of
from brickout.ui.screens.game import try_game

ROW = "defghijkdefghi"


def level(*rows, name="Trial", **fields):
    return Level(name, "", grid_of(rows or [ROW]), **fields)


def start(ui, *levels):
    """With the level built, and waiting for the serve."""
    play = ui.start("campaign", levels=LevelSet("Trials", levels or (level(),)))
    ui.run(1)
    return play


def watch_bot(ui, name="campaign", **setup):
    return try_game(ui.app.nav, ui.app.services, GAMES[name], Setup(**setup), GAMES[name].bot)


def give(game, chars):
    for char in chars:
        game.round.collect(Capsule(BONUSES[char], 0, 0), 0)


def clear(ui):
    """Up to the level's card."""
    state = ui.play.game.state
    state.world.bricks.strength[:] = bytes(len(state.world.bricks.strength))
    state.remaining = 0
    ui.run(1)


def picture_of(ui, rect):
    return ui.screenshot().crop([round(edge) for edge in (rect.x, rect.y, rect.right, rect.bottom)])


def difference(one, other):
    """The most by which a channel of a pixel differs."""
    return max(high for _low, high in ImageChops.difference(one, other).getextrema())
