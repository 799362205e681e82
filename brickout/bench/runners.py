"""How a core runs a scene or a game, a round at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any, Self, cast

import numpy as np

from brickout.core import grid as classic
from brickout.core.arrays import Ints
from brickout.core.headings import PIXEL, velocity
from brickout.core.interface import Core
from brickout.core.tables import Reaction, Report, Tables
from brickout.core.world import World
from brickout.games.command import Command
from brickout.games.protocol import AnyGame

TABLES = Tables(lambda _mode, _kind: Reaction(damage=1, report=Report.NEVER))


Place = tuple[int, int, int, int]  # a paddle's left, top, width and height


@dataclass(frozen=True)
class Layout:
    """A layout describes a scene in pixels, for the runners that have no `World`."""

    width: float
    height: float
    brick: float  # a brick's side
    ball: float
    bricks: list[tuple[float, float, int]]  # centres and strengths
    balls: list[tuple[float, float, float, float]]  # centres, and velocities a tick
    paddle: Sequence[tuple[float, ...]] = ()  # its `Place` in each tick, if there is one

    @classmethod
    def of(cls, world: World, track: Sequence[Place] = ()) -> Self:
        """Convert a world with square cells, and the track of its paddle."""
        balls, grid = world.balls, world.bricks
        cells = np.flatnonzero(grid.strength)
        rows, columns = np.divmod(cells, grid.columns)
        xs = (grid.left + (columns + 0.5) * grid.cell_width) / PIXEL
        ys = (grid.top + (rows + 0.5) * grid.cell_height) / PIXEL
        bricks = zip(xs.tolist(), ys.tolist(), filter(None, grid.strength), strict=True)
        moves = map(velocity, balls.heading[: balls.count], balls.speed)
        flights = [
            (x / PIXEL, y / PIXEL, dx / PIXEL, dy / PIXEL)
            for x, y, (dx, dy) in zip(balls.x, balls.y, moves, strict=False)
        ]
        sizes = world.width, world.height, grid.cell_width, 2 * world.radius
        width, height, brick, ball = (size / PIXEL for size in sizes)
        paddle = [tuple(length / PIXEL for length in place) for place in track]
        return cls(width, height, brick, ball, list(bricks), flights, paddle)


def warm_up(ticks: int) -> int:
    """Count the untimed ticks before a round, since the last runner has emptied the caches."""
    return 1 + ticks // 10


class SweptRunner:
    """This makes one call a round. Each flies on from the last, so no branch is learnt by heart."""

    def __init__(self, core: Core, world: World, ticks: int, tables: Tables = TABLES) -> None:
        self._world = world
        self._sweeper = core.Sweeper(world, tables)
        self._strength = bytes(world.bricks.strength)
        self._bricks = world.bricks.count()
        self._wear = 0
        self._ticks = ticks
        self.hits = 0

    def prepare(self) -> None:
        self._wear += self.hits
        if self._wear > self._bricks:  # long before any brick could break
            memoryview(self._world.bricks.strength)[:] = self._strength
            self._wear = 0
        self._fly(warm_up(self._ticks))

    def run(self) -> int:
        self.hits = self._fly(self._ticks)
        return self._ticks * self._world.balls.count

    def state(self) -> object:
        return self._world, self.hits

    def _fly(self, ticks: int) -> int:
        self._sweeper.run(ticks)
        return self._sweeper.brick_hits


class SteppedRunner(SweptRunner):
    """This runner makes one call a tick, as a game does."""

    def _fly(self, ticks: int) -> int:
        sweeper, hits = self._sweeper, 0
        for _ in range(ticks):
            sweeper.step()
            hits += sweeper.brick_hits
        return hits


class PlayRunner(SweptRunner):
    """This moves a paddle and steps in each tick, as a game does. Bricks break, and stay broken."""

    def __init__(
        self, core: Core, world: World, ticks: int, tables: Tables, track: Sequence[Place]
    ) -> None:
        super().__init__(core, world, ticks, tables)
        self._track = cycle(track)

    def prepare(self) -> None:
        self._fly(warm_up(self._ticks))

    def _fly(self, ticks: int) -> int:
        sweeper, hits = self._sweeper, 0
        for place in islice(self._track, ticks):
            sweeper.place_box(0, *place)
            sweeper.step()
            hits += sweeper.brick_hits
        return hits


class GridRunner:
    """This runner makes one call a step, as Classic does. A brick that breaks is put back."""

    def __init__(self, core: Core, grid: classic.Grid, ticks: int) -> None:
        self._grid = grid
        self._stepper = core.GridStepper(grid)
        self._bricks = bytes(grid.cells)
        self._ticks = ticks
        self.hits = 0

    def prepare(self) -> None:
        self.hits = 0

    def run(self) -> int:
        step, cells = self._stepper.step, memoryview(self._grid.cells)
        no_paddle, brick = classic.NO_PADDLE, int(classic.Surface.BRICK)
        for _ in range(self._ticks):
            if step(no_paddle) == brick:
                self.hits += 1
                cells[:] = self._bricks
        return self._ticks

    def state(self) -> object:
        return self._grid, self.hits


class FloorRunner:
    """This runner runs a compiled loop that only adds velocity to position."""

    hits = 0

    def __init__(self, compiled: Core, layout: Layout, ticks: int) -> None:
        self._floor = cast(Any, compiled).floor
        columns = zip(*layout.balls, strict=True)
        self._columns = [Ints(round(value * PIXEL) for value in column) for column in columns]
        self._ticks = ticks

    def prepare(self) -> None:
        self._floor(*self._columns, warm_up(self._ticks))

    def run(self) -> int:
        self._floor(*self._columns, self._ticks)
        return self._ticks * len(self._columns[0])


class GameRunner:
    """This plays a whole game, rules included, on recorded commands, so that no bot is timed."""

    hits = 0

    def __init__(self, game: AnyGame, commands: Sequence[Command], ticks: int) -> None:
        self._game = game
        self._commands = iter(commands)
        self._ticks = ticks

    def prepare(self) -> None:
        for command in islice(self._commands, warm_up(self._ticks)):
            self._game.step(command)

    def run(self) -> int:
        step = self._game.step
        for command in islice(self._commands, self._ticks):
            step(command)
        return self._ticks

    def state(self) -> object:
        return self._game.digest()


class StretchRunner(GameRunner):
    """This plays all its commands in every round, so that quiet and busy ticks both count."""

    def __init__(self, game: AnyGame, commands: Sequence[Command]) -> None:
        super().__init__(game, commands, len(commands))
        self._start, self._stretch = game.snapshot(), commands

    def prepare(self) -> None:
        self._game.restore(self._start)
        self._commands = iter(self._stretch)
