"""Plays Maze at a person's pace: always to the nearest gem, and then to the exit."""

from brickout.games.command import IDLE, Command, tap
from brickout.games.maze.rules import Maze

TICKS_A_STEP = 12


class MazeBot:
    """This bot walks to the nearest gem, and at last to the exit."""

    def __init__(self, game: Maze) -> None:
        self._game = game

    def command(self) -> Command:
        state = self._game.state
        if (state.ticks + 1) % TICKS_A_STEP == 0 and (goal := state.board.next_goal()) and goal[1]:
            return tap(goal[1][0])
        return IDLE
