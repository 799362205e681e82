"""Maze: gather the gems and reach the exit in time, one step to a press."""

from brickout.games.maze.bot import MazeBot
from brickout.games.maze.rules import Maze

__all__ = ["Maze", "MazeBot"]
