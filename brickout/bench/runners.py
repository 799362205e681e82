"""How a core runs a scene or a game, a round at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, cast

from brickout.core import grid as classic
from brickout.core.arrays import Ints
from brickout.core.headings import PIXEL
from brickout.core.interface import Core
from brickout.core.tables import Reaction, Report, Tables
from brickout.core.world import World
from brickout.games.command import Command
from brickout.games.protocol import AnyGame

TABLES = Tables(lambda _mode, _kind: Reaction(damage=1, report=Report.NEVER))


@dataclass(frozen=True)
class Layout:
    """A scene in pixels, for the runners that have no `World`."""

    width: float
    height: float
    brick: float  # a brick's side
    ball: float
    bricks: list[tuple[float, float]]  # centres
    balls: list[tuple[float, float, float, float]]  # centres, and velocities a tick


def warm_up(ticks: int) -> int:
    """The untimed ticks before a round, since the last runner has emptied the caches."""
    return 1 + ticks // 10


class SweptRunner:
    """One call a round. Each round flies on from the last, so no branch can be learnt by heart."""

    def __init__(self, core: Core, world: World, ticks: int) -> None:
        self._world = world
        self._sweeper = core.Sweeper(world, TABLES)
        self._strength = bytes(world.bricks.strength)
        self._bricks = world.bricks.count()
        self._wear = 0
        self._ticks = ticks
        self.hits = 0

    def prepare(self) -> None:
        self._wear += self.hits
        if self._wear > self._bricks:  # not sooner, since a repair has every ball plan again
            memoryview(self._world.bricks.strength)[:] = self._strength
            self._wear = 0
        self._sweeper.run(warm_up(self._ticks))

    def run(self) -> int:
        ticks = self._sweeper.run(self._ticks)
        self.hits = self._sweeper.brick_hits
        return ticks * self._world.balls.count

    def state(self) -> object:
        return self._world, self.hits


class SteppedRunner(SweptRunner):
    """One call a tick, as a game makes them."""

    def run(self) -> int:
        sweeper, hits = self._sweeper, 0
        for _ in range(self._ticks):
            sweeper.step()
            hits += sweeper.brick_hits
        self.hits = hits
        return self._ticks * self._world.balls.count


class GridRunner:
    """One call a step, as Classic makes them. A brick that breaks is put back."""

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
    """A compiled loop that only adds velocity to position."""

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
    """A whole game, rules included, on recorded commands, so that no bot is timed."""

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
