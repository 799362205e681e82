"""Storm: ten thousand balls against a hundred thousand bricks, and the clock."""

from brickout.games.storm.bot import StormBot
from brickout.games.storm.rules import Storm

__all__ = ["Storm", "StormBot"]
