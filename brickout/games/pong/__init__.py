"""Pong: one player against the far wall, faster with each return."""

from brickout.games.pong.bot import PongBot
from brickout.games.pong.rules import Pong

__all__ = ["Pong", "PongBot"]
