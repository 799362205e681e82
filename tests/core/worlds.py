"""Worlds for the swept core's tests: a campaign's field, and generated scenes."""

import random
from dataclasses import dataclass, fields

from hypothesis import strategies as st

from brickout.core.events import Thing
from brickout.core.headings import PIXEL, Side
from brickout.core.reading import read_events
from brickout.core.rng import Rng
from brickout.core.tables import DESTROY, KEEP, OPEN, Action, Reaction, Report, Tables, fan
from brickout.core.world import MAX_SPEED, NO_FACE, Balls, Bodies, Bricks, MovingWorld, World, walls

PLAIN, STEEL, WALL, PADDLE, STICKY = range(5)
NORMAL, PIERCING, WEAK, CHAOS, SHOT, HARMLESS = range(6)


def react(mode, kind):
    if kind in (PADDLE, STICKY):
        action = Action.STICK if kind == STICKY else Action.BOUNCE
        return Reaction(Action.PASS if mode == SHOT else action)
    if mode == PIERCING and kind != STEEL:
        return Reaction(Action.PASS, DESTROY)
    action = {CHAOS: Action.SCATTER, SHOT: Action.END}.get(mode, Action.BOUNCE)
    return Reaction(action, int(kind == PLAIN and mode != HARMLESS), 40 if mode == WEAK else 0)


TABLES = Tables(react, modes=6, kinds=5, aim=fan(60))


def px(*pixels):
    units = [round(each * PIXEL) for each in pixels]
    return tuple(units) if len(units) > 1 else units[0]


class Field:
    """560 x 460 pixels, with cells of 40 x 20 and balls of radius 6. Arguments are in pixels.

    Each of `bodies` is the values for `put_body`, in units.
    """

    def __init__(
        self, core, *, bricks=(), bodies=(), paddle=None, floor=False, tables=TABLES, capacity=8
    ):
        grid = Bricks.empty(14, 18, *px(40, 20))
        for column, row, *rest in bricks:
            grid.put(column, row, *(rest or [1]))
        sides = walls(WALL, open_side=Side.BOTTOM)
        self.world = World(*px(560, 460, 6), sides, Rng(1), Balls.empty(capacity), grid)
        if bodies:
            self.world = with_bodies(self.world, Bodies.empty(len(bodies)))
        for row, values in enumerate(bodies):
            put_body(self.world.bodies, row, *values)
        self.balls = self.world.balls
        if paddle is not None:
            self.world.boxes.add(*px(paddle, 420, 72, 18), kind=PADDLE, face=Side.TOP)
        if floor:
            self.world.boxes.add(*px(0, 440, 560, 20), kind=WALL)
        self.sweeper = core.Sweeper(self.world, tables)

    def ball(self, x, y, heading, speed=5, **rest):
        return self.balls.add(*px(x, y), heading, px(speed), **rest)

    def place(self, ball=0):
        return self.balls.x[ball] / PIXEL, self.balls.y[ball] / PIXEL

    def move_paddle(self, left, width=72, solid=True):
        self.sweeper.place_box(0, *px(left, 420, width, 18), solid)

    def run(self, ticks=1):
        events = []
        for _ in range(ticks):
            self.sweeper.step()
            events += read_events(self.sweeper)
        return events

    def next_events(self):
        self.sweeper.run(10_000)
        return read_events(self.sweeper)


def obstacles(world):
    """Each brick, body and solid box, as its Thing, which one, and its edges."""
    boxes = world.boxes
    return [
        (thing, which, bricks.edges(which))
        for thing, bricks in ((Thing.BRICK, world.bricks), (Thing.BODY, world.bodies))
        for which, strength in enumerate(bricks.strength)
        if strength
    ] + [(Thing.BOX, box, boxes.edges(box)) for box, solid in enumerate(boxes.solid) if solid]


def is_inside_something(world, x, y):
    radius = world.radius
    margins = y, world.width - x, world.height - y, x
    return any(
        margin < (0 if kind == OPEN else radius)
        for margin, kind in zip(margins, world.walls, strict=True)
    ) or any(
        left - radius < x < right + radius and top - radius < y < bottom + radius
        for _, _, (left, top, right, bottom) in obstacles(world)
    )


@dataclass
class Dice:
    """Makes scenes. Hypothesis picks their character, and a seeded generator the many details."""

    seed: int
    grain: int  # lengths are multiples of this; a coarse grain makes ties, seams and exact corners
    fastest: int
    density: float

    def __post_init__(self):
        self.random = random.Random(self.seed)

    def length(self, least, most):
        return self.grain * self.random.randint(-(-least // self.grain), most // self.grain)

    def heading(self):
        return self.random.choice([self.random.randrange(360), 45 * self.random.randrange(8)])

    def speed(self):
        return self.random.choice([self.fastest, self.random.randint(0, self.fastest)])

    def rectangle(self, world):
        left, top = self.length(px(-8), world.width), self.length(px(-8), world.height)
        return left, top, self.length(1, px(40)), self.length(1, px(16))

    def free_place(self, world):
        for _ in range(30):
            x, y = self.length(0, world.width), self.length(0, world.height)
            if not is_inside_something(world, x, y):
                return x, y
        return None

    def world(self, balls=6, kinds=1, modes=1):
        choose = self.random
        width, height = self.length(*px(48, 120)), self.length(*px(48, 120))
        cell_width, cell_height = self.length(*px(4, 20)), self.length(*px(4, 20))
        left, top = self.length(0, px(12)), self.length(0, px(12))
        columns, rows = (
            (width - left) // cell_width,
            choose.randint(0, (height - top) // cell_height),
        )
        bricks = Bricks.empty(columns, rows, cell_width, cell_height, left, top)
        for cell in range(columns * rows):
            if choose.random() < self.density:
                bricks.strength[cell] = choose.randint(1, 3)
                bricks.kind[cell] = choose.randrange(kinds)
        sides = bytearray(OPEN if choose.random() < 0.1 else choose.randrange(kinds) for _ in Side)
        radius = self.length(1, px(choose.choice([2, 2, 8])))
        world = World(width, height, radius, sides, Rng(self.seed + 1), Balls.empty(balls), bricks)
        for _ in range(choose.randrange(4)):
            kind, face = choose.randrange(kinds), choose.randint(0, NO_FACE)
            world.boxes.add(*self.rectangle(world), kind=kind, face=face)
        for tag in range(balls):
            if place := self.free_place(world):
                mode = choose.randrange(modes)
                world.balls.add(*place, self.heading(), self.speed(), tag=tag, mode=mode)
        return world

    def tables(self, kinds, modes, actions=tuple(Action)):
        choose = self.random

        def any_reaction(_mode, _kind):
            action = choose.choice([Action.BOUNCE, choose.choice(actions)])
            report = choose.choice(list(Report))
            return Reaction(action, choose.randrange(3), choose.choice([0, 40]), report)

        limits = {"off_level": choose.choice([0, 20]), "off_upright": choose.choice([0, 10])}
        return Tables(any_reaction, modes=modes, kinds=kinds, aim=fan(60), **limits)


def with_bodies(world, bodies):
    return MovingWorld(*(getattr(world, each.name) for each in fields(World)), bodies)


def put_body(bodies, row, *values):
    """Write a body's place, size, velocity, strength and kind, as far as they are given."""
    for column, value in zip(bodies.columns(), values, strict=False):
        column[row] = value


class MovingDice(Dice):
    """Makes scenes that have bodies, and tables that have extras."""

    def pace(self):
        fastest = self.random.choice([0, px(2), px(2), self.fastest, MAX_SPEED])
        return self.length(-fastest, fastest)

    def body(self, world, kinds=1):
        choose = self.random
        rest = self.pace(), self.pace(), choose.choice([0, 1, 2, 200]), choose.randrange(kinds)
        return *self.rectangle(world), *rest

    def world(self, balls=6, kinds=1, modes=1):
        count = self.random.choice([1, 3, 8, 8, 70])
        world = with_bodies(super().world(balls, kinds, modes), Bodies.empty(count))
        for row in range(count):
            if count < 64 or self.random.random() < 0.2:
                put_body(world.bodies, row, *self.body(world, kinds))
        return world

    def tables(self, kinds, modes, actions=tuple(Action)):
        choose, plain = self.random, super().tables(kinds, modes, actions)

        def perhaps(limit):
            return choose.choice([KEEP, KEEP, choose.randrange(limit)])

        def with_extras(mode, kind):
            splash = choose.choice([0, 0, 1, 3]), choose.randrange(2), perhaps(kinds)
            chances = choose.choice([100, 100, 50]), choose.choice([0, 0, 30, 100])
            extras = perhaps(modes), perhaps(kinds), *splash, *chances, perhaps(modes)
            return Reaction(*plain.reaction(mode, kind)[:4], *extras)

        level = choose.choice([0, 20])
        return Tables(with_extras, modes=modes, kinds=kinds, aim=fan(60), off_level=level)


_CHARACTER = {
    "seed": st.integers(0, 10**6),
    "grain": st.sampled_from([1, PIXEL, 2 * PIXEL]),
    "fastest": st.sampled_from([px(1), px(6), px(20), MAX_SPEED]),
    "density": st.sampled_from([0.02, 0.1, 0.3]),
}
scenes = st.builds(Dice, **_CHARACTER)
moving_scenes = st.builds(MovingDice, **_CHARACTER)
