"""The look-ahead skips most sweeps and changes no result, on worlds large enough to need it."""

import random
from dataclasses import replace

import numpy as np
import pytest

from brickout.core.headings import PIXEL, Side
from brickout.core.rng import Rng
from brickout.core.tables import OPEN, Action, Reaction, Report, Tables, fan
from brickout.core.world import GONE, MAX_SPEED, STUCK, Balls, Bricks, World, walls
from tests.core.test_twins import results
from tests.core.worlds import Field, px

TABLES = Tables(
    lambda mode, _kind: Reaction((Action.BOUNCE, Action.PASS)[mode], 1, report=Report.BREAK),
    modes=2,
    aim=fan(60),
)


def crowd(choose):
    """Make a world of blocks of bricks and a few batches of balls, some placed on exact lines."""
    grain = choose.choice([1, 1, PIXEL // 2])

    def length(least, most):
        return choose.randint(least, most) // grain * grain

    cell = [length(PIXEL, choose.choice(px(2, 6, 40))) for _ in range(2)]
    columns, rows = (choose.choice([5, 64, choose.randint(20, 400)]) for _ in range(2))
    corner = [choose.choice([0, length(0, px(200))]) for _ in range(2)]
    bricks = Bricks.empty(columns, rows, *cell, *corner)
    for _ in range(choose.choice([1, 5, 40])):
        paint(choose, bricks, choose.choice([1, 3, 200]))
    size = [
        start + count * each + choose.choice([0, px(90)]) + px(40)
        for start, count, each in zip(corner, (columns, rows), cell, strict=True)
    ]
    radius = length(PIXEL // 2, min(choose.choice([1, 4]) * min(cell), px(20)))
    world = World(*size, radius, walls(open_side=Side.BOTTOM), Rng(1), Balls.empty(2500), bricks)
    world.boxes.add(0, size[1] - px(20), px(30), px(8), face=Side.TOP)
    speeds = [length(0, choose.choice([3, *px(2, 8), MAX_SPEED])) for _ in range(2)]
    for _ in range(choose.choice([200, 1024, 2100])):
        heading = choose.choice([choose.randrange(360)] * 3 + [45 * choose.randrange(8)])
        place = (length(0, each) for each in size)
        world.balls.add(*place, heading, choose.choice(speeds), mode=choose.random() < 0.02)
    return world


def paint(choose, bricks, strength):
    grid = np.frombuffer(bricks.strength, np.uint8).reshape(bricks.rows, bricks.columns)
    row, column = (
        choose.randrange(bricks.rows),
        choose.choice([0, choose.randrange(bricks.columns)]),
    )
    height, width = choose.choice([1, 3, 20]), choose.choice([1, 1, 9, 400])
    grid[row : row + height, column : column + width] = strength


def meddle(choose, world, sweeper):
    balls, ball = world.balls, choose.randrange(world.balls.capacity)
    match choose.randrange(30):
        case 0 | 1 | 2:
            paint(choose, world.bricks, choose.randrange(3))
        case 3:
            world.walls[choose.randrange(4)] = choose.choice([0, 0, OPEN])
        case 4 | 5 | 6:
            sweeper.remove_gone()
        case 7:
            balls.count -= balls.count // 4
        case 8:
            balls.multiply(2, 30, TABLES, Rng(5))
        case 9:
            balls.status[ball] = choose.choice([GONE, STUCK])
        case 10:
            balls.release()
        case 11:
            balls.heading[ball], balls.speed[ball // 2] = choose.randrange(360), px(9)
        case 12:
            balls.x[ball], balls.y[ball // 2] = world.width // 2, world.height // 3
        case 13 | 14 | 15:
            top = choose.choice([world.height - px(20), choose.randrange(world.height)])
            sweeper.place_box(0, choose.randrange(world.width), top, px(30), px(8))


def check_crowd(compiled, seed):
    world = crowd(random.Random(seed))
    plain = world.copy()
    pairs = [(each, compiled.Sweeper(each, TABLES, each is world)) for each in (world, plain)]
    for tick in range(100):
        for each, sweeper in pairs:
            meddle(random.Random(1000 * seed + tick), each, sweeper)
            sweeper.step()
        assert pairs[0][1].brick_hits == pairs[1][1].brick_hits
        assert world == plain
    assert results(pairs[0][1]) == results(pairs[1][1])


@pytest.mark.parametrize("seed", range(40))
def test_a_crowd_moves_the_same_with_and_without_look_ahead(compiled, seed):
    check_crowd(compiled, seed)


@pytest.mark.soak
def test_many_crowds_move_the_same_with_and_without_look_ahead(compiled):
    for seed in range(40, 1000):
        check_crowd(compiled, seed)


@pytest.fixture
def field(core):
    """Two balls that have made their plans, and are far from everything."""
    field = Field(core, bricks=[(0, 0, 5), (13, 0, 5)], paddle=100)
    field.ball(200, 200, 10, speed=1)
    field.ball(300, 300, 80, speed=1)
    field.run(2)
    return field


def test_bricks_that_weaken_or_vanish_make_no_ball_plan_again(field):
    for strength in 4, 0:
        field.world.bricks.strength[0] = strength
        field.run()
        assert field.sweeper.sweeps == 0


def test_a_paddle_that_moves_along_its_row_makes_no_ball_plan_again(field):
    for left in 0, 480, 200:
        field.move_paddle(left)
        field.run()
        assert field.sweeper.sweeps == 0


def test_a_new_brick_wakes_only_the_balls_that_head_its_way(compiled):
    field = Field(compiled)
    field.ball(100, 300, 0, speed=1)
    field.ball(400, 300, 0, speed=1)
    field.run(2)
    field.world.bricks.put(2, 5, 1)
    field.sweeper.run(150)
    assert field.sweeper.sweeps == 1


def test_without_look_ahead_every_ball_is_swept_in_every_tick(core, field):
    sweeper = core.Sweeper(field.world, Tables(lambda *_: Reaction(), kinds=5), False)
    sweeper.run(10)
    assert sweeper.sweeps == 20


def test_two_sweepers_can_share_their_bricks(compiled):
    def play(look_ahead):
        first = crowd(random.Random(3))
        second = replace(first.copy(), bricks=first.bricks)
        second.balls.set_speed(px(7))
        sweepers = [compiled.Sweeper(world, TABLES, look_ahead) for world in (first, second)]
        broken = sum(sweeper.step() for _ in range(60) for sweeper in sweepers)
        return broken, first, second

    assert play(True) == play(False)
