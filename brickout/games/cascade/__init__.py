"""Cascade: a run of twelve rounds, with a perk to pick after each. docs/cascade.md has a map."""

from brickout.games.cascade.bot import CascadeBot, CascadeNovice
from brickout.games.cascade.rules import Cascade

__all__ = ["Cascade", "CascadeBot", "CascadeNovice"]
