"""What it costs for bricks to move: one scene, with its bricks in the grid and as bodies."""

from dataclasses import replace
from itertools import cycle, islice

from brickout.bench.runners import warm_up
from brickout.core.arrays import Ints
from brickout.core.headings import HEADINGS, PIXEL
from brickout.core.interface import Core
from brickout.core.rng import Rng
from brickout.core.tables import Reaction, Report, Tables
from brickout.core.world import Balls, Bodies, Bricks, MovingWorld, walls

BALLS = 2000
BRICKS = 200
SWING = 40  # ticks each way, at one pixel a tick
TABLES = Tables(lambda _mode, _kind: Reaction(report=Report.NEVER))  # no damage, so bricks last


def grid_world() -> MovingWorld:
    """Scatter bricks of the campaign's size over the upper half of a window, among flying balls."""
    rng, bricks = Rng.seeded(1, "bench"), Bricks.empty(30, 18, 40 * PIXEL, 20 * PIXEL, 40 * PIXEL)
    cells = list(range(len(bricks.strength)))
    rng.shuffle(cells)
    for cell in cells[:BRICKS]:
        bricks.strength[cell] = 1
    balls = Balls.empty(BALLS)
    for _ in range(BALLS):
        x, y = rng.between(10, 1270), rng.between(370, 710)
        balls.add(x * PIXEL, y * PIXEL, rng.below(HEADINGS), 4 * PIXEL)
    return MovingWorld(1280 * PIXEL, 720 * PIXEL, 2 * PIXEL, walls(), rng, balls, bricks)


def body_world() -> MovingWorld:
    """Make the same scene with a body in place of each brick."""
    world, bodies = grid_world(), Bodies.empty(BRICKS)
    bricks = world.bricks
    for row, cell in enumerate(cell for cell, strength in enumerate(bricks.strength) if strength):
        bodies.left[row], bodies.top[row], *_ = bricks.edges(cell)
        bodies.width[row], bodies.height[row] = bricks.cell_width, bricks.cell_height
        bodies.strength[row] = 1
    return replace(world, bricks=Bricks(), bodies=bodies)


class BodyRunner:
    """This runner writes the bodies' velocities each tick. Alternate rows swing opposite ways."""

    def __init__(self, core: Core, world: MovingWorld, ticks: int, pace: int = 0) -> None:
        self._sweeper, self._dx = core.Sweeper(world, TABLES), memoryview(world.bodies.dx)
        out = Ints(pace if top // (20 * PIXEL) % 2 else -pace for top in world.bodies.top)
        self._velocities = cycle([out] * SWING + [Ints(-dx for dx in out)] * SWING)
        self._ticks = ticks
        self.hits = 0
        self._fly(1000)  # until the balls have spread among the bricks

    def prepare(self) -> None:
        self._fly(warm_up(self._ticks))

    def run(self) -> int:
        self.hits = self._fly(self._ticks)
        return self._ticks * BALLS

    def _fly(self, ticks: int) -> int:
        sweeper, hits = self._sweeper, 0
        for velocities in islice(self._velocities, ticks):
            self._dx[:] = velocities
            sweeper.step()
            hits += sweeper.brick_hits
        return hits


def body_runners(core: Core, ticks: int) -> dict[str, BodyRunner]:
    return {
        "grid": BodyRunner(core, grid_world(), ticks),
        "resting": BodyRunner(core, body_world(), ticks),
        "moving": BodyRunner(core, body_world(), ticks, PIXEL),
    }
