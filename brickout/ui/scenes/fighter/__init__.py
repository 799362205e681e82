"""This package draws Fighter."""

from brickout.ui.scenes.fighter.scene import FighterScene

__all__ = ["FighterScene"]
