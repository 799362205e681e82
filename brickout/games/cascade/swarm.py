"""The sparks. They fly in a world of their own, which shares its bricks with the lead balls'."""

from copy import deepcopy
from dataclasses import replace

import numpy as np

from brickout.arithmetic import clamp
from brickout.core.headings import HEADINGS, PIXEL, UNIT_X, UNIT_Y, Side, to_speed
from brickout.core.interface import Core
from brickout.core.tables import OPEN
from brickout.core.world import FLYING, GONE, Balls
from brickout.games.breakout.contacts import BODIES_MOVED
from brickout.games.cascade.events import Point, Swept
from brickout.games.cascade.loot import Loot
from brickout.games.cascade.state import CascadeState
from brickout.games.cascade.table import Kind, Mode, modes_of, spark_tables
from brickout.games.cascade.tuning import TICK_RATE, Act, Build
from brickout.games.storm.paint import speckle

RADIUS = 3 * PIXEL // 2
BOTTOM, FLOOR = int(Side.BOTTOM), int(Kind.FLOOR)
_UNITS = np.array([UNIT_X, UNIT_Y], np.int64)
_FALLING = _UNITS[1] > 0
_DRAWS = speckle(np.arange(8192), np.zeros(1, np.int64), 5)  # each from 0 to 255


class Swarm:
    """A swarm never looks at one spark: it adds and turns them in bulk, and the core flies them."""

    def __init__(self, state: CascadeState, build: Build, act: Act, core: Core) -> None:
        self._state, self._build, self._act = state, build, act
        self._modes = [int(mode) for mode in modes_of(state.perks) if mode > Mode.SPENT]
        sparks, lead = state.sparks, state.world
        if any(sparks.status[: sparks.count]):
            raise ValueError("a spark does not fly")
        self.tables = spark_tables(build, act)
        boxes, walls = deepcopy(lead.boxes), lead.walls.copy()
        boxes.solid[state.field.seats] = False  # for sparks, the floor is an edge of the field
        self.world = replace(lead, radius=RADIUS, balls=sparks, boxes=boxes, walls=walls)
        self.sweeper = core.Sweeper(self.world, self.tables)
        numbers = sparks.x, sparks.y, sparks.heading, sparks.speed
        self._x, self._y, self._heading, self._speed = (np.frombuffer(n, np.int32) for n in numbers)
        self._allowed = np.array(self.tables.allowed)
        speed = to_speed(build.spark_speed, TICK_RATE)
        self._speeds = np.repeat(speed * np.arange(92, 156) // 128, 4)

    def add(self, mode: int, x: int, y: int, count: int, heading: int, spread: int) -> int:
        """Send sparks from a place in pixels, and return how many there was room for."""
        sparks, world = self._state.sparks, self.world
        count = min(count, sparks.capacity - sparks.count)
        if count > 0:
            rows, first = slice(sparks.count, sparks.count + count), self._state.rng.below(2048)
            turns = (_DRAWS[first : first + count] - 128) * spread >> 7
            self._x[rows] = clamp(x * PIXEL, RADIUS, world.width - RADIUS)
            self._y[rows] = clamp(y * PIXEL, RADIUS, self._state.field.riding_y)
            self._heading[rows] = self._allowed.take(turns + heading, mode="wrap")
            self._speed[rows] = self._speeds.take(_DRAWS[first + 99 : first + 99 + count])
            sparks.mode[rows], sparks.status[rows] = bytes([mode]) * count, bytes([FLYING]) * count
            sparks.count += count
        return count

    def shoot(self, start: Point, target: Point) -> None:
        """Send a flare straight at a place. In the later acts it is a string of sparks."""
        first = self._state.sparks.count
        rows = slice(first, first + self.add(Mode.FLARE, *start, self._act.swarm, 0, 0))
        way = target[0] - start[0], target[1] - self._state.field.riding_y // PIXEL
        self._heading[rows] = np.argmax(way @ _UNITS)
        speed = to_speed(self._build.flare_speed, TICK_RATE)
        self._speed[rows] = speed - speed * np.arange(rows.stop - first) // (3 * self._act.swarm)

    def fly(self, loot: Loot) -> Swept | None:
        """Move every spark for a tick, and say what they hit. A paddle pushes none aside."""
        state, sweeper, wings = self._state, self.sweeper, self._build.wings * PIXEL // 2
        paddles, boxes, count = state.world.boxes, self.world.boxes, state.sparks.count
        if count >= state.most_balls - state.field.most_balls:
            state.most_balls = max(state.most_balls, count + state.world.balls.count)
        for seat in range(state.field.seats):
            boxes.left[seat] = paddles.left[seat] - wings
            boxes.right[seat] = paddles.right[seat] + wings
        self.world.walls[BOTTOM] = FLOOR if state.tide or state.clock < state.trampoline else OPEN
        sweeper.step(BODIES_MOVED)
        sparks = state.sparks  # those that split off are in the last rows, until gaps are closed
        split_at = (sparks.x[count] // PIXEL, sparks.y[count] // PIXEL) if sweeper.splits else None
        if sparks.status.find(GONE, 0, sparks.count) >= 0:
            sweeper.remove_gone()
        hits, returns = sweeper.brick_hits, sweeper.box_hits
        if not (hits or returns):
            return None
        swept = Swept(hits, sweeper.broken, returns, split_at, sweeper.splashes)
        state.tally.splits += sweeper.splits
        state.tally.splashes += swept.splashes
        state.tally.returns += returns
        if swept.broken:
            loot.count(sweeper, self._modes)
        return swept

    def herd(self, column: int, below: int, most: int) -> None:
        """Turn the sparks that are falling below a height towards a column, by some degrees."""
        count = self._state.sparks.count
        heading = self._heading[:count]
        rows = np.flatnonzero(_FALLING.take(heading) & (self._y[:count] > below * PIXEL))
        wanted = HEADINGS // 2 - np.clip((column - self._x[rows] // PIXEL) // 2, -65, 65)
        heading[rows] += np.clip(wanted - heading[rows], -most, most)


def resized(balls: Balls, capacity: int) -> Balls:
    """Give the same balls with room for so many. A snapshot keeps only the rows in use."""
    count, copy = balls.count, Balls.empty(capacity)
    if not all(0 <= count <= min(len(column), capacity) for column in balls.columns()):
        raise ValueError(f"there are up to {capacity} sparks, each with all its numbers")
    for new, old in zip(copy.columns(), balls.columns(), strict=True):
        memoryview(new)[:count] = memoryview(old)[:count]
    copy.count = count
    return copy
