"""A bonus game by itself has the music of the world that it ends."""

from brickout.levels.bundled import BONUS_ROUND_AFTER
from brickout.ui.scenes.base import GameT, Scene
from brickout.ui.sound.audio import Music
from brickout.ui.sound.composer import music_of

WORLD_OF = {name: world for world, name in BONUS_ROUND_AFTER.items()}


class BonusScene(Scene[GameT]):
    @property
    def music(self) -> Music:
        return music_of(WORLD_OF[self.game.name])
