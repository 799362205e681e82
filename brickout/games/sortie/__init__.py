"""Sortie: a scrolling shooter, flown once from the bottom of the map to its top."""

from brickout.games.sortie.bot import SortieBot
from brickout.games.sortie.rules import Sortie

__all__ = ["Sortie", "SortieBot"]
