"""This package draws Maze."""

from brickout.ui.scenes.maze.scene import MazeScene

__all__ = ["MazeScene"]
