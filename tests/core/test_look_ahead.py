"""The look-ahead skips most sweeps and changes no result, on worlds large enough to need it."""

import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from brickout.core.headings import PIXEL, Side, velocity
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
QUIET = Reaction(damage=1, report=Report.NEVER)
# By kind. A contact that only bounces and damages takes a shorter way through the compiled core.
PLAIN = [QUIET, QUIET._replace(damage=2), QUIET._replace(damage=0), QUIET._replace(damage=255)]
OTHERS = [QUIET._replace(action=Action.SCATTER), QUIET._replace(spare=50), Reaction(damage=1)]
EXTRAS = [QUIET._replace(mark=1), QUIET._replace(mode=1, splash=1, splash_mark=3, split=1)]


def tables_of(reactions):
    def react(mode, kind):
        return reactions[(mode + kind) % len(reactions)]

    return Tables(react, modes=2, kinds=8, aim=fan(60))


VARIED = [tables_of(each) for each in (PLAIN, PLAIN + OTHERS, PLAIN + EXTRAS)]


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


def check_crowd(compiled, seed, tables=TABLES):
    world = crowd(random.Random(seed))
    if tables is not TABLES:
        cells, length = len(world.bricks.kind), 1 + seed % 5 * 300
        world.bricks.kind[:] = (np.arange(cells) // length % 8).astype(np.uint8).tobytes()
    plain = world.copy()
    pairs = [(each, compiled.Sweeper(each, tables, each is world)) for each in (world, plain)]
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


@pytest.mark.parametrize("seed", range(30))
def test_a_crowd_among_bricks_of_many_kinds_moves_the_same_without_look_ahead(compiled, seed):
    check_crowd(compiled, seed, VARIED[seed % len(VARIED)])


@pytest.mark.soak
def test_many_crowds_move_the_same_with_and_without_look_ahead(compiled):
    for seed in range(40, 1000):
        check_crowd(compiled, seed)
        check_crowd(compiled, seed, VARIED[seed % len(VARIED)])


@pytest.mark.parametrize(("cell", "speed"), [(px(40), px(60)), (px(2), px(3))])
def test_balls_that_graze_a_corner_from_afar_meet_it_as_without_look_ahead(compiled, cell, speed):
    bricks = Bricks.empty(301, 301, cell, cell)
    bricks.put(150, 150, 1)
    world = World(301 * cell, 301 * cell, px(1), walls(), Rng(1), Balls.empty(8000), bricks)
    corners = list(product([150 * cell - px(1), 151 * cell + px(1)], repeat=2))
    for heading, (x, y), miss in product(range(360), corners, range(-2, 3)):
        dx, dy = velocity(heading, speed)
        world.balls.add(x + miss - dx * 181 // 2, y + miss - dy * 181 // 2, heading, speed)
    plain, tables = world.copy(), Tables(lambda *_: Reaction(report=Report.NEVER))
    sweeper = compiled.Sweeper(world, tables)
    assert sweeper.run(95) == compiled.Sweeper(plain, tables, look_ahead=False).run(95)
    assert sweeper.brick_hits > 1000
    assert world == plain


def test_balls_that_graze_a_corner_after_a_bounce_meet_it_as_without_look_ahead(compiled):
    """The rest of a tick after a bounce is rounded, so it is not quite on the forecast's line."""
    choose, tables = random.Random(1), Tables(lambda *_: Reaction(report=Report.NEVER))
    bricks = Bricks.empty(30, 200, *px(2, 2))
    world = World(*px(60, 400, 1), walls(), Rng(1), Balls.empty(8000), bricks)
    for _ in range(8000):
        world.balls.add(px(1) + choose.randrange(px(1)), px(200), choose.randrange(200, 340), px(3))
    bounced = world.copy()
    compiled.Sweeper(bounced, tables, look_ahead=False).step()
    bricks.put(5, 100, 1)
    for ball, (x, y, heading) in enumerate(zip(*bounced.balls.columns()[:3], strict=True)):
        dx, dy = velocity(heading, px(3))
        corner_x, corner_y = choose.choice(px(9, 13)), choose.choice(px(199, 203))
        world.balls.y[ball] += corner_y - y - (corner_x - x) * dy // dx + choose.randint(-1, 1)
    plain = world.copy()
    compiled.Sweeper(world, tables).run(20)
    compiled.Sweeper(plain, tables, look_ahead=False).run(20)
    assert world == plain


@pytest.mark.parametrize("lean", [0, 1, 2, 5, 10])
def test_balls_that_skim_the_edges_of_a_long_grid_meet_its_far_bricks(compiled, lean):
    bricks = Bricks.empty(400, 8, *px(2, 2, 40, 40))
    for row in 0, 7:
        bricks.put(200, row, 9)
    world = World(*px(880, 96, 3), walls(), Rng(1), Balls.empty(8000), bricks)
    for x, y, way in product(px(10, 200, 330, 600, 870), range(px(30), px(66), 300), (90, 270)):
        for heading in way - lean, way + lean:
            world.balls.add(x, y, heading, px(7))
    plain, tables = world.copy(), Tables(lambda *_: Reaction(report=Report.NEVER))
    sweeper = compiled.Sweeper(world, tables)
    assert sweeper.run(70) == compiled.Sweeper(plain, tables, look_ahead=False).run(70)
    assert sweeper.brick_hits > 20
    assert world == plain


def test_a_plan_is_forgotten_once_a_call_has_been_too_short_to_keep_it(compiled):
    bricks = Bricks.empty(64, 64, *px(2, 2))
    for row in 39, *range(20, 31):
        bricks.put(32, row, 9)
    world = World(*px(128, 128, 1), walls(), Rng(1), Balls.empty(1), bricks)
    world.balls.add(*px(65, 120), 0, px(8))
    sweeper = compiled.Sweeper(world, TABLES)
    sweeper.run(4)
    bricks.put(32, 39, 0)
    for _ in range(3):
        sweeper.step()
    sweeper.run(4)
    assert bricks.strength[30 * 64 + 32] == 8


def test_a_ball_keeps_its_own_plan_when_it_takes_the_row_of_one_that_is_gone(compiled):
    bricks = Bricks.empty(64, 64, *px(2, 2))
    for column, row in (10, 39), *product([32], range(20, 31)):
        bricks.put(column, row, 9)
    world = World(*px(128, 128, 1), walls(), Rng(1), Balls.empty(2), bricks)
    for x in 21, 65:
        world.balls.add(*px(x, 120), 0, px(8))
    sweeper = compiled.Sweeper(world, TABLES)
    sweeper.run(2)
    world.balls.status[0] = GONE
    sweeper.remove_gone()
    sweeper.run(6)
    assert bricks.strength[30 * 64 + 32] == 8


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


def test_with_no_grid_a_ball_rests_until_it_is_at_the_wall(compiled):
    world = World(*px(640, 480, 2), walls(), Rng(1), Balls.empty(1), Bricks())
    world.balls.add(*px(320, 100), 0, px(1))
    sweeper = compiled.Sweeper(world, TABLES)
    sweeper.run(2)
    sweeper.run(94)
    assert (world.balls.y[0], sweeper.sweeps) == (px(4), 0)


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
