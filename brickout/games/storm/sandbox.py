"""Storm with no clock, score or end: a fountain of up to a million balls wears a picture away.

The balls fly in batches, each a world of its own over the same bricks. A tick is played a batch at
a time, so a caller can stop between two of them, however slow the core is.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brickout.arithmetic import clamp
from brickout.core.headings import HEADINGS, PIXEL, SINE_BITS, UNIT_X, UNIT_Y, Side, to_speed
from brickout.core.interface import Core, Sweeper
from brickout.core.rng import Rng
from brickout.core.world import FLYING, GONE, MAX_BALLS, Balls, Boxes, World
from brickout.games.storm.field import FIELD, SOLID, strengths, swarm_tables
from brickout.games.storm.gallery import GALLERY, painted
from brickout.games.storm.paint import speckle
from brickout.games.storm.tuning import TICK_RATE, TUNING

# Balls to a batch, by core. The dearest tick of one, its first, takes some tens of milliseconds.
BATCH = {"compiled": 1 << 17, "pure": 1 << 11}
SPEED = to_speed(TUNING.stages[0].ball_speed, TICK_RATE)
PADDLE_WIDTH = 160  # pixels

JETS = 5  # a ball's mode is its jet, and changes nothing but its colour
JET_SPACING = 26  # pixels along the paddle
JET_WIDTH = 14  # pixels
JET_FAN = 15  # degrees between two jets
SWAY = 33  # degrees to either side
SWAY_TICKS = 300  # to and fro
SWAY_LAG = 14  # ticks by which a jet follows its neighbour

STRENGTH = 48  # hits that the average brick takes among `STRENGTH_BALLS`, and so in proportion
STRENGTH_BALLS = 1 << 17
WORN = 40  # percent of the bricks; when no more stand, the next picture grows
HEALING_TICKS = 30 * TICK_RATE  # after which a picture that is not worn down grows back
GROWTH_ROWS = 8  # a tick
MENDED_ROWS = 8  # above those, which grow again so that no ball is walled up in a hole

TABLES = swarm_tables([1] * JETS)

EVERY_CELL = slice(None)
Rows = NDArray[np.intp]
_UNIT_X, _UNIT_Y, _ALLOWED = (np.array(each, np.int32) for each in (UNIT_X, UNIT_Y, TABLES.allowed))
THROWS = 1 << 12  # of three dice from 0 to 255, which stand in for chance
_DICE = speckle(np.arange(THROWS), np.arange(3)[:, None], 0).astype(np.int32)


@lru_cache(1)
def _spray(tick: int, paddle_x: int) -> NDArray[np.int32]:
    """Give the x, y, heading and jet of a ball that leaves the fountain, for each throw.

    The balls are spread over the way that they cover in a tick, so that a jet has no gaps.
    """
    choice, across, along = _DICE
    jets, jet = np.arange(JETS) - JETS // 2, choice * JETS >> 8
    turn = (tick - SWAY_LAG * jets) * HEADINGS // SWAY_TICKS % HEADINGS
    aims = (jets * JET_FAN + (SWAY * _UNIT_X[turn] >> SINE_BITS)) % HEADINGS
    way, gone = aims.take(jet), along * SPEED >> 8
    x = (paddle_x + jets * JET_SPACING).take(jet) * PIXEL + (gone * _UNIT_X.take(way) >> SINE_BITS)
    x += (across - 128) * (JET_WIDTH * PIXEL >> 8)
    y = FIELD.riding_y + (gone * _UNIT_Y.take(way) >> SINE_BITS)
    return np.array([x, y, way, jet], np.int32)


class Batch:
    """A batch is some of the balls, with a paddle of their own, on one core."""

    def __init__(self, field: World, paddle: tuple[int, int, int, int], core: Core) -> None:
        self.balls = Balls.empty(BATCH[core.NAME])
        self.paddle = paddle
        self._world = replace(field, balls=self.balls, boxes=Boxes())
        self._world.boxes.add(*paddle, kind=SOLID, face=Side.TOP)
        self._core = core

    @cached_property
    def sweeper(self) -> Sweeper:
        """Bind the core when it is first needed, and with no balls, which it would check singly."""
        count, self.balls.count = self.balls.count, 0
        sweeper = self._core.Sweeper(self._world, TABLES)
        self.balls.count = count
        return sweeper

    def columns(self) -> list[NDArray[Any]]:
        """View the rows in use, in the order of `Balls.columns`."""
        return [np.asarray(column)[: self.balls.count] for column in self.balls.columns()]


class Sandbox:
    """The number of balls is always a power of two. A lost ball leaves the fountain again."""

    def __init__(self, core: Core, stage: int = 1) -> None:
        self.core = core
        self.ticks = 0
        self.paddle_x = FIELD.width // 2  # of its middle, in pixels
        self.strength = bytearray(FIELD.cells)
        self.brick_hits = 0  # since the start
        self._field = FIELD.world(Rng(1), Balls.empty(0), self.strength)
        self._bricks = np.frombuffer(self.strength, np.uint8)
        self._thrown = 0  # balls since the start, which picks their dice
        self.batches = [self._new_batch()]
        self.batches[0].balls.add(0, 0, 0, SPEED)
        self._launch(self.batches[0], np.zeros(1, np.intp))
        self.grow(stage)
        self._bricks[:], self.grown_rows = self._whole(), FIELD.rows

    @property
    def count(self) -> int:
        return len(self.batches) * self.batches[0].balls.count

    @property
    def next_stage(self) -> int:
        return self.stage % len(GALLERY) + 1

    def steer(self, x: float) -> None:
        """Put the paddle's middle as near to a place as the walls allow."""
        self.paddle_x = round(clamp(x, PADDLE_WIDTH // 2, FIELD.width - PADDLE_WIDTH // 2))

    def double(self) -> None:
        """Split every ball in two, unless there are as many as a core can hold."""
        count, first = self.count, self.batches[0]
        if count == MAX_BALLS:
            return
        if count < first.balls.capacity:
            first.balls.count = 2 * count
            for column in first.columns():
                column[count:] = column[:count]
            copies = [[column[count:] for column in first.columns()]]
        else:
            twins = [self._new_batch(batch.columns()) for batch in self.batches]
            self.batches += twins
            copies = [twin.columns() for twin in twins]
        for _x, _y, heading, *_rest in copies:
            turns = _DICE[0].take(self._throw(len(heading))) // 4 - 32 | 1  # odd, so never none
            heading[:] = _ALLOWED.take(heading + turns, mode="wrap")
        self._harden()

    def halve(self) -> None:
        """Take half of the balls away, but never the last."""
        if len(self.batches) > 1:
            del self.batches[len(self.batches) // 2 :]
        else:
            self.batches[0].balls.count = max(self.count // 2, 1)
        self._harden()

    def use_core(self, core: Core) -> None:
        """Carry on with the same balls, in batches of another core's size."""
        columns = zip(*(batch.columns() for batch in self.batches), strict=True)
        whole, count, size = list(map(np.concatenate, columns)), self.count, BATCH[core.NAME]
        self.core = core
        self.batches = [
            self._new_batch([column[start : start + size] for column in whole])
            for start in range(0, count, size)
        ]

    def grow(self, stage: int) -> None:
        """Have a picture grow down from the top, in place of what stands."""
        self.stage, self.grown_rows, self._grown_at = stage, 0, self.ticks
        self._hits = np.frombuffer(strengths(painted(stage), STRENGTH), np.uint8)

    def tick(self) -> Iterator[int]:
        """Play one tick, and yield the number of balls in each batch as it is moved.

        After `double`, `halve` or `use_core`, drop a tick that is under way and start another.
        """
        self.ticks += 1
        rows = self._grow_rows()
        for batch in self.batches:
            if rows:
                self._launch(batch, self._buried(batch, rows))
            yield self.move(batch)

    def move(self, batch: Batch) -> int:
        """Move one batch for a tick, and return the number of its balls."""
        sweeper = batch.sweeper
        if batch.paddle != (paddle := self._paddle()):
            batch.paddle = paddle
            sweeper.place_box(0, *paddle)
        sweeper.step()
        self.brick_hits += sweeper.brick_hits
        if sweeper.lost:
            self._launch(batch, np.flatnonzero(np.asarray(batch.balls.status) == GONE))
        return batch.balls.count

    def _new_batch(self, columns: Sequence[NDArray[Any]] = ()) -> Batch:
        batch = Batch(self._field, self._paddle(), self.core)
        if columns:
            batch.balls.count = len(columns[0])
            for target, column in zip(batch.columns(), columns, strict=True):
                target[:] = column
        return batch

    def _paddle(self) -> tuple[int, int, int, int]:
        left, top = self.paddle_x - PADDLE_WIDTH // 2, FIELD.paddle_top
        return left * PIXEL, top * PIXEL, PADDLE_WIDTH * PIXEL, FIELD.paddle_height * PIXEL

    def _throw(self, count: int) -> Rows:
        """Pick one of the throws of the dice for each of so many balls."""
        start = self._thrown % THROWS
        self._thrown += count + 1
        return np.arange(start, start + count) & THROWS - 1

    def _launch(self, batch: Batch, rows: Rows) -> None:
        """Send balls out of the paddle's jets."""
        x, y, heading, _speed, _tag, mode, status = batch.columns()
        spray = _spray(self.ticks % SWAY_TICKS, self.paddle_x).take(self._throw(len(rows)), axis=1)
        x[rows], y[rows], heading[rows], mode[rows] = spray
        status[rows] = FLYING

    def _whole(self, cells: slice = EVERY_CELL) -> NDArray[np.uint8]:
        """Give the whole picture's strengths, so that any swarm takes a while to wear it down."""
        scaled = np.clip(np.arange(256) * self.count // STRENGTH_BALLS, 1, 255).astype(np.uint8)
        scaled[0] = 0
        return scaled.take(self._hits[cells])

    def _harden(self) -> None:
        """Suit the bricks that stand to the number of balls."""
        self._bricks[:] = np.maximum(self._whole(), 1) * (self._bricks > 0)

    def _grow_rows(self) -> range:
        """Start a picture growing if it is time to, and return the rows that grow in this tick."""
        if self.grown_rows == FIELD.rows:
            if 100 * np.count_nonzero(self._bricks) <= WORN * np.count_nonzero(self._hits):
                self.grow(self.next_stage)
            elif self.ticks - self._grown_at >= HEALING_TICKS:
                self.grow(self.stage)
        if self.grown_rows == FIELD.rows:
            return range(0)
        first = max(self.grown_rows - MENDED_ROWS, 0)
        self.grown_rows = min(self.grown_rows + GROWTH_ROWS, FIELD.rows)
        cells = slice(first * FIELD.columns, self.grown_rows * FIELD.columns)
        self._bricks[cells] = self._whole(cells)
        return range(first, self.grown_rows)

    def _buried(self, batch: Batch, rows: range) -> Rows:
        """Find the balls that touch these rows of the grid."""
        x, y, *_rest = batch.columns()
        left, top, _right, _bottom = self._field.bricks.edges(rows.start * FIELD.columns)
        _left, _top, right, bottom = self._field.bricks.edges(rows.stop * FIELD.columns - 1)
        radius = FIELD.ball_radius
        level = np.flatnonzero((top - radius < y) & (y < bottom + radius))
        return level[(left - radius < x[level]) & (x[level] < right + radius)]
