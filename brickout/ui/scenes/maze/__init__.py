"""Maze on screen."""

from brickout.ui.scenes.maze.scene import MazeScene

__all__ = ["MazeScene"]
