"""Each bonus game has a piece of music of its own, which grows with what is at stake."""

from brickout.games.fighter import Fighter
from brickout.games.maze import Maze
from brickout.games.pong import Pong
from brickout.games.protocol import AnyGame
from brickout.games.sortie import Sortie
from brickout.ui.scenes.base import GameT, Scene
from brickout.ui.sound.music import Intensity, Music, Piece, rising_with


class BonusScene(Scene[GameT]):
    """A bonus game's scene plays that game's piece."""

    @property
    def music(self) -> Music:
        return Music(Piece(self.game.name), _intensity(self.game))


def _intensity(game: AnyGame) -> Intensity:
    match game:
        case Pong():
            return rising_with(game.state.rally, 3, 8, 16)
        case Fighter() if game.state.explosion:
            return Intensity.HUSHED
        case Fighter():
            return rising_with(game.state.downed, 2, 6, 20)
        case Maze():
            return rising_with(1 - game.state.ticks_left / game.state.ticks_allowed, 0.2, 0.5, 0.8)
        case Sortie() if not game.state.choosing:
            return rising_with(len(game.state.enemies) + len(game.state.enemy_shots), 2, 8, 16)
        case _:
            return Intensity.CALM
