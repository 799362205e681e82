"""Each bonus game has a piece of music of its own."""

from brickout.ui.scenes.base import GameT, Scene
from brickout.ui.sound.music import Intensity, Music, Piece


class BonusScene(Scene[GameT]):
    """A bonus game's scene plays that game's piece."""

    @property
    def music(self) -> Music:
        return Music(Piece(self.game.name), Intensity.LIVELY)
