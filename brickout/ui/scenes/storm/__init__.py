"""This package draws Storm."""

from brickout.ui.scenes.storm.scene import StormScene

__all__ = ["StormScene"]
