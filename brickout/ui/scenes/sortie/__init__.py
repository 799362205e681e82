"""This package draws Sortie."""

from brickout.ui.scenes.sortie.scene import SortieScene

__all__ = ["SortieScene"]
