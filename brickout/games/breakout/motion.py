"""Carries a level's groups along their course. To the core each of their bricks is a body."""

import numpy as np

from brickout.arithmetic import clamp
from brickout.core.arrays import Ints
from brickout.core.headings import PIXEL, to_speed
from brickout.core.world import FLYING, Bodies
from brickout.games.breakout.state import REST, Fight, LevelState
from brickout.games.breakout.stats import TICK_RATE
from brickout.levels import course as courses
from brickout.levels.boss import Boss
from brickout.levels.course import course_of, offset_at
from brickout.levels.model import Level
from brickout.levels.motion import Point

WHOLE = 100  # steps of a motion's clock to a tick, so that its speed is a percentage
GUARD_SPEED = 110  # pixels a second, in a phase of the usual speed
DYING_SPEED = 40  # percent
STRIDE = 16 * PIXEL  # more than a boss glides in a tick
# Places are worked out for this many ticks at once, or for fewer where there are many bricks.
AHEAD, AHEAD_PLACES = 32, 4096


def bodies_for(level: Level) -> Bodies:
    """Make a row for each moving brick of a level, with its size and its group."""
    course = course_of(level)
    bodies = Bodies.empty(len(course.bricks))
    bodies.width[:], bodies.height[:] = map(Ints, course.sizes.tolist())
    for index, rows in enumerate(course.members.values()):
        bodies.group[rows] = bytes([index] * (rows.stop - rows.start))
    return bodies


def _drift(boss: Boss, fight: Fight) -> Point:
    """Give the units by which the whole boss is moved. Between phases it glides back home."""
    if fight.rest and fight.health:
        (x, y), eased = fight.left_at, fight.rest**2 * (3 * REST - 2 * fight.rest)
        return x * eased // REST**3, y * eased // REST**3
    if not fight.health:
        return fight.left_at
    return phase_drift(boss, fight)


def phase_drift(boss: Boss, fight: Fight) -> Point:
    """Give the units by which the present phase's motion has moved the boss."""
    tick, share = divmod(fight.drifted, WHOLE)
    motion = boss.phases[fight.phase].motion
    (x, y), (next_x, next_y) = offset_at(motion, tick), offset_at(motion, tick + 1)
    return x + (next_x - x) * share // WHOLE, y + (next_y - y) * share // WHOLE


class Motion:
    """This writes the bodies' places from the state's clocks, once a tick for every sweeper."""

    def __init__(self, state: LevelState) -> None:
        self._state, self._course = state, course_of(state.level)
        bodies, boss = state.world.bodies, state.level.boss
        columns = bodies.left, bodies.top, bodies.dx, bodies.dy
        self._left, self._top, self._dx, self._dy = (np.frombuffer(c, np.int32) for c in columns)
        guards = tuple(name for phase in boss.phases for name in phase.guard) if boss else ()
        self._guards = self._course.rows_of(guards)
        self._ticks = range(0)  # for which the places have been worked out

    def start(self) -> None:
        """Put every body where it begins."""
        self._state.moved = 0
        self._left[:], self._top[:] = self._places()
        self._dx[:] = self._dy[:] = 0

    def advance(self, ticks: int = 1) -> None:
        """Move every body on in one stride. Those that are gone move too: one may hold a fuse."""
        state, speed = self._state, WHOLE * ticks
        if (boss := state.level.boss) and (fight := state.fight):
            speed = ticks * (boss.phases[fight.phase].speed if fight.health else DYING_SPEED)
            fight.drifted += 0 if fight.rest else speed
            if self._guards and fight.health:
                self._chase(boss, fight, to_speed(GUARD_SPEED * speed // WHOLE, TICK_RATE))
        state.moved += speed
        left, top = self._places()
        self._dx[:], self._dy[:] = left - self._left, top - self._top
        self._left[:], self._top[:] = left, top

    def _chase(self, boss: Boss, fight: Fight, most: int) -> None:
        """Slide the guards after the lowest ball, or home in a phase that has none."""
        world, widths = self._state.world, self._course.sizes[0, self._guards]
        lefts, balls = self._left[self._guards], world.balls
        left, right = int(lefts.min()), int((lefts + widths).max())
        flying = [ball for ball in range(balls.count) if balls.status[ball] == FLYING]
        step = -fight.shift
        if flying and boss.phases[fight.phase].guard:
            gap = balls.x[max(flying, key=balls.y.__getitem__)] - (left + right) // 2
            step = clamp(gap, -left, world.width - right)
        shift = fight.shift + clamp(step, -most, most)
        fight.shift = clamp(shift, -world.width, world.width)

    def _places(self) -> courses.Ints:
        state, course = self._state, self._course
        tick, share = divmod(state.moved, WHOLE)
        if tick not in self._ticks[:-1]:
            self._ticks = range(tick, tick + 2 + min(AHEAD, AHEAD_PLACES // (len(self._left) or 1)))
            self._ahead = course.places_at(self._ticks) - course.margins
        index = tick - self._ticks.start
        places: courses.Ints = self._ahead[index].copy()
        if share:
            places += (self._ahead[index + 1] - places) * share // WHOLE
        if (boss := state.level.boss) and (fight := state.fight):
            places += np.array(_drift(boss, fight))[:, None]
            if boss.mirrored:
                places[0] = state.field.width * PIXEL - places[0] - course.sizes[0]
            if fight.shift:
                places[0, self._guards] += fight.shift
        return places

    def check(self) -> None:
        """Raise ValueError for bodies that are not where, or what, their level says."""
        state, bodies = self._state, self._state.world.bodies
        if not courses.is_playable(state.level):
            raise ValueError("a group's motion cannot be played")
        laid = bodies_for(state.level)
        if (bodies.width, bodies.height, bodies.group) != (laid.width, laid.height, laid.group):
            raise ValueError("the moving bricks are not those of the level")
        # A boss's clocks are wound after it has moved, so it may be one stride off.
        slack = STRIDE if state.fight else 0
        if abs([self._left, self._top] - self._places()).max(initial=0) > slack:
            raise ValueError("a moving brick is off its course")
