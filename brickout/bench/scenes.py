"""The scenes that are timed."""

from dataclasses import dataclass
from math import isqrt

import numpy as np

from brickout.bench.runners import GridRunner, Layout, SteppedRunner, SweptRunner
from brickout.bench.timing import CoreRunner
from brickout.core import grid as classic
from brickout.core.headings import HEADINGS, PIXEL, velocity
from brickout.core.interface import Core
from brickout.core.rng import Rng
from brickout.core.world import Balls, Bricks, World, walls

BRICK = 9  # pixels each way
BAND = 7  # rows of bricks, as in a level
STRENGTH = 255  # and bricks are repaired between rounds, so they last


@dataclass(frozen=True)
class Scene:
    name: str
    balls: int
    bricks: int
    corridor: int = 15  # the empty rows under each band; they set the rate of hits

    @property
    def sizes(self) -> str:
        return f"{self.balls:,} ball{'s' * (self.balls > 1)}, {self.bricks:,} bricks"

    def world(self) -> World:
        """Bands of bricks across a field that is about square, so that hits come at one rate
        whatever its size. Balls are half a brick wide and move a third of a brick a tick."""
        random = np.random.default_rng(1)
        period, cell = BAND + self.corridor, BRICK * PIXEL
        bands = max(1, isqrt(self.bricks // (BAND * period)))
        width = -(-self.bricks // (BAND * bands))
        bricks = Bricks.empty(width, bands * period, cell, cell)
        strength = np.frombuffer(bricks.strength, np.uint8)
        in_band = np.arange(len(strength)) // width % period < BAND
        strength[np.flatnonzero(in_band)[: self.bricks]] = STRENGTH
        rows, columns = np.divmod(random.choice(np.flatnonzero(~in_band), self.balls), width)

        balls = Balls.empty(self.balls)
        balls.count = self.balls
        for column, cells in (balls.x, columns), (balls.y, rows):
            inside = random.integers(cell // 4, cell - cell // 4, self.balls)
            np.frombuffer(column, np.int32)[:] = cells * cell + inside
        np.frombuffer(balls.heading, np.int32)[:] = random.integers(HEADINGS, size=self.balls)
        balls.set_speed(cell // 3)
        size = bricks.columns * cell, bricks.rows * cell
        return World(*size, cell // 4, walls(), Rng(1), balls, bricks)

    def layout(self) -> Layout:
        world = self.world()
        balls, size = world.balls, (world.width / PIXEL, world.height / PIXEL)
        rows, columns = np.divmod(np.flatnonzero(world.bricks.strength), world.bricks.columns)
        centres = ((columns + 0.5) * BRICK).tolist(), ((rows + 0.5) * BRICK).tolist()
        moves = map(velocity, balls.heading, balls.speed)
        flights = [
            (x / PIXEL, y / PIXEL, dx / PIXEL, dy / PIXEL)
            for x, y, (dx, dy) in zip(balls.x, balls.y, moves, strict=True)
        ]
        return Layout(*size, BRICK, BRICK / 2, list(zip(*centres, strict=True)), flights)

    def runners(self, compiled: Core, pure: Core, ticks: int) -> dict[str, CoreRunner]:
        world = self.world()
        return {
            "compiled": SweptRunner(compiled, world.copy(), ticks),
            "stepped": SteppedRunner(compiled, world.copy(), ticks),
            "pure": SweptRunner(pure, world, ticks),
        }


class ClassicScene(Scene):
    """Classic's field, closed on all four sides."""

    def grid(self) -> classic.Grid:
        grid, rng = classic.Grid(), Rng.seeded(1, "bench")
        places = [(x, y) for x in range(0, classic.MAX_X, 2) for y in range(11)]
        rng.shuffle(places)
        for x, y in places[: self.bricks]:
            grid.put_brick(x, y)
        grid.put_ball(38, 12, classic.Direction.UP_RIGHT)
        return grid

    def layout(self) -> Layout:
        grid = self.grid()
        column, row = BRICK / 2, float(BRICK)  # so a brick, two columns by one row, is square
        x, y, direction = grid.ball
        move = classic.DX[direction] * column, classic.DY[direction] * row
        bricks = [((x + 1) * column, (y + 0.5) * row) for x, y in grid.bricks()]
        balls = [((x + 1) * column, (y + 0.5) * row, *move)]
        return Layout(classic.COLUMNS * column, classic.ROWS * row, BRICK, BRICK, bricks, balls)

    def runners(self, compiled: Core, pure: Core, ticks: int) -> dict[str, CoreRunner]:
        return {core.NAME: GridRunner(core, self.grid(), ticks) for core in (compiled, pure)}


SCENES = {
    scene.name: scene
    for scene in (
        ClassicScene("classic", 1, 30),
        Scene("stage", 1, 100),
        Scene("multiball", 100, 1000),
        Scene("storm", 10_000, 100_000),
    )
}
