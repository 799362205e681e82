"""Fighter on screen."""

from brickout.ui.scenes.fighter.scene import FighterScene

__all__ = ["FighterScene"]
