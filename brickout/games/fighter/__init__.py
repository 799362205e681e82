"""Fighter: a fixed shooter, with one shot at a time and bombs to dodge."""

from brickout.games.fighter.bot import FighterBot
from brickout.games.fighter.rules import Fighter

__all__ = ["Fighter", "FighterBot"]
