"""Classic: six directions, three balls and ten stages against the clock."""

from brickout.games.classic.bot import ClassicBot
from brickout.games.classic.rules import Classic

__all__ = ["Classic", "ClassicBot"]
