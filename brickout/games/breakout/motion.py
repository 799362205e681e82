"""Carries a level's groups along their course. To the core each of their bricks is a body."""

import numpy as np

from brickout.core.arrays import Ints
from brickout.core.headings import PIXEL
from brickout.core.world import Bodies
from brickout.games.breakout.state import LevelState
from brickout.levels.course import course_of
from brickout.levels.model import Level


def bodies_for(level: Level) -> Bodies:
    """Make a row for each moving brick of a level, with its size and its group."""
    course = course_of(level)
    bodies = Bodies.empty(len(course.bricks))
    for index, rows in enumerate(course.members.values()):
        count = rows.stop - rows.start
        bodies.width[rows] = Ints([level.grid.cell_width * PIXEL] * count)
        bodies.height[rows] = Ints([level.grid.cell_height * PIXEL] * count)
        bodies.group[rows] = bytes([index] * count)
    return bodies


class Motion:
    """This writes the bodies' places from the state's clock, once a tick for every sweeper."""

    def __init__(self, state: LevelState) -> None:
        self._state, self._course = state, course_of(state.level)
        bodies = state.world.bodies
        columns = bodies.left, bodies.top, bodies.dx, bodies.dy
        self._left, self._top, self._dx, self._dy = (np.frombuffer(c, np.int32) for c in columns)

    def start(self) -> None:
        """Put every body where it begins."""
        self._state.moved = 0
        self._left[:], self._top[:] = self._course.places(0)
        self._dx[:] = self._dy[:] = 0

    def advance(self) -> None:
        """Move every body on by a tick. Those that are gone move too, for a fuse may be in one."""
        self._state.moved += 1
        left, top = self._course.places(self._state.moved)
        self._dx[:], self._dy[:] = left - self._left, top - self._top
        self._left[:], self._top[:] = left, top

    def check(self) -> None:
        """Raise ValueError for bodies that are not where, or what, their level says."""
        state, bodies = self._state, self._state.world.bodies
        if not self._course.is_playable:
            raise ValueError("a group's motion cannot be played")
        laid = bodies_for(state.level)
        if (bodies.width, bodies.height, bodies.group) != (laid.width, laid.height, laid.group):
            raise ValueError("the moving bricks are not those of the level")
        if not np.array_equal([self._left, self._top], self._course.places(state.moved)):
            raise ValueError("a moving brick is off its course")
