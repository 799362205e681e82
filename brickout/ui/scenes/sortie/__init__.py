"""Sortie on screen."""

from brickout.ui.scenes.sortie.scene import SortieScene

__all__ = ["SortieScene"]
