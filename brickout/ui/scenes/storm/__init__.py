"""Storm on screen."""

from brickout.ui.scenes.storm.scene import StormScene

__all__ = ["StormScene"]
