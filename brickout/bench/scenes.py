"""The scenes that are timed."""

from collections.abc import Callable
from dataclasses import dataclass
from math import isqrt

import numpy as np

from brickout.bench.runners import GridRunner, Layout, Place, PlayRunner, SteppedRunner, SweptRunner
from brickout.bench.timing import CoreRunner
from brickout.core import grid as classic
from brickout.core.choose import without_look_ahead
from brickout.core.headings import HEADINGS, PIXEL, Side
from brickout.core.interface import Core
from brickout.core.rng import Rng
from brickout.core.world import Balls, Bricks, World, walls
from brickout.errors import BrickoutError
from brickout.games.players import play
from brickout.games.protocol import Setup
from brickout.games.storm import Storm, StormBot, field

BRICK = 9  # pixels each way
BAND = 7  # rows of bricks, as in a level
STRENGTH = 255  # and bricks are repaired between rounds, so they last


@dataclass(frozen=True)
class Scene:
    """A scene describes a made-up scene, whose balls and bricks can be of any number."""

    name: str
    balls: int
    bricks: int
    corridor: int = 15  # the empty rows under each band; they set the rate of hits

    @property
    def sizes(self) -> str:
        return f"{self.balls:,} ball{'s' * (self.balls > 1)}, {self.bricks:,} bricks"

    def world(self) -> World:
        """Lay bands of bricks across a square field, so that hits come at one rate at any size.

        Balls are half a brick wide and move a third of a brick a tick.
        """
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
        return Layout.of(self.world())

    def runners(self, compiled: Core, pure: Core, ticks: int) -> dict[str, CoreRunner]:
        """Make the runners of the two cores, by name."""
        world = self.world()
        return {
            "compiled": SweptRunner(compiled, world.copy(), ticks),
            "pure": SweptRunner(pure, world.copy(), ticks),
        } | by_tick(compiled, pure, ticks, lambda core, n: SteppedRunner(core, world.copy(), n))


def by_tick(
    compiled: Core, pure: Core, ticks: int, make: Callable[[Core, int], CoreRunner]
) -> dict[str, CoreRunner]:
    """Make a runner of each core with the look-ahead on and off. The slowest does fewer ticks."""
    return {
        "stepped": make(compiled, ticks),
        "stepped_no_look_ahead": make(without_look_ahead(compiled), ticks),
        "pure_stepped": make(pure, ticks),
        "pure_stepped_no_look_ahead": make(without_look_ahead(pure), max(ticks // 10, 1)),
    }


class ClassicScene(Scene):
    """This scene describes Classic's field, closed on all four sides."""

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
        bricks = [((x + 1) * column, (y + 0.5) * row, STRENGTH) for x, y in grid.bricks()]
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


@dataclass(frozen=True, eq=False)
class PlayScene(Scene):
    """This scene holds a moment of a real Storm, and where its paddle went next."""

    start: World | None = None
    track: tuple[Place, ...] = ()

    def world(self) -> World:
        assert self.start
        return self.start.copy()

    def layout(self) -> Layout:
        return Layout.of(self.world(), self.track)

    def runners(self, compiled: Core, pure: Core, ticks: int) -> dict[str, CoreRunner]:
        def make(core: Core, ticks: int) -> CoreRunner:
            return PlayRunner(core, self.world(), ticks, field.TABLES, self.track)

        return by_tick(compiled, pure, ticks, make)


PLAY = Setup(seed=7, stage=3)
SWARM = 5000  # balls, at least
MOMENTS = {"storm-early": 100, "storm-midway": 60, "storm-late": 35}  # percent of the bricks left
TRACK_TICKS = 300


def play_scene(name: str, core: Core) -> PlayScene:
    """Let the bot play up to one of the MOMENTS. The floor is then closed, so no ball is lost."""
    game = Storm.start(PLAY, core)
    bot, world = StormBot(game), game.round.world
    most_bricks = world.bricks.count() * MOMENTS[name] // 100
    while world.balls.count < SWARM or game.trace()["bricks_left"] > most_bricks:
        if game.over or game.state.stage != PLAY.stage:
            raise BrickoutError(f"The bot's game never came to the scene {name}.")
        game.step(bot.command())
    start = world.copy()
    start.walls[Side.BOTTOM] = field.SOLID
    start.balls.set_mode(field.PLAIN)
    edges = (world.boxes.edges(0) for _ in play(game, bot, TRACK_TICKS))
    track = tuple((left, top, right - left, bottom - top) for left, top, right, bottom in edges)
    return PlayScene(name, start.balls.count, start.bricks.count(), start=start, track=track)
