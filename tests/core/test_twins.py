"""The two cores agree bit for bit, whatever the rules do between steps."""

import re
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brickout.core.arrays import Ints
from brickout.core.choose import without_look_ahead
from brickout.core.headings import PIXEL
from brickout.core.reading import read_events, read_splashes
from brickout.core.rng import Rng
from brickout.core.tables import OPEN, Reaction, Report, Tables
from brickout.core.world import (
    MAX_SIZE,
    MAX_SPEED,
    Balls,
    Bodies,
    Bricks,
    MovingWorld,
    World,
    walls,
)
from tests.core.worlds import MovingDice, moving_scenes, put_body, scenes

ROOT = Path(__file__).parents[2]
KINDS, MODES = 4, 2


def results(sweeper):
    counters = sweeper.brick_hits, sweeper.broken, sweeper.box_hits, sweeper.wall_hits, sweeper.lost
    extras = sweeper.splashes, sweeper.splits, read_splashes(sweeper)
    tallies = sweeper.hits_by_mode, sweeper.broken_by_mode, sweeper.broken_by_kind
    return counters, extras, tallies, read_events(sweeper), sweeper.recent[: sweeper.broken]


def meddling(dice, world):
    """Something that rules might do between steps, as a function of a world and its sweeper."""
    choose, balls = dice.random, world.balls
    ball, seed = choose.randrange(balls.capacity), choose.randrange(1, 1000)
    rectangle, solid = dice.rectangle(world), choose.random() < 0.8
    heading, speed = dice.heading(), dice.speed()
    x, y = dice.length(0, world.width), dice.length(0, world.height)
    cells = [choose.randrange(len(world.bricks.kind)) for _ in world.bricks.kind[:6]]
    deed = choose.randrange(40)
    body = dice.body(world, KINDS) if isinstance(dice, MovingDice) else None

    def meddle(world, sweeper, tables):
        balls = world.balls
        match deed:
            case 0 | 1 if world.boxes.left:
                sweeper.place_box(seed % len(world.boxes.left), *rectangle, solid)
            case 2 | 3:
                for cell in cells:
                    world.bricks.strength[cell] = seed % 3
            case 4:
                balls.heading[ball] = heading
            case 5:
                balls.speed[ball] = speed
            case 6:
                balls.x[ball] = x
            case 7:
                balls.y[ball] = y
            case 8:
                balls.status[ball] = seed % 3
            case 9 | 10:
                balls.release()
            case 11 | 12:
                return sweeper.remove_gone()
            case 13:
                balls.add(x, y, heading, speed)
            case 14:
                balls.multiply(2, 30, tables, Rng(seed))
            case 15:
                world.walls[seed % 4] = OPEN if seed % 5 == 0 else 0
            case 16:
                return sweeper.cast(x, y, heading, solid)
            case _ if body and deed < 30:
                put_body(world.bodies, seed % len(world.bodies.left), *body)
        return None

    return meddle


def check_agreement(compiled, pure, dice, ticks):
    """Play on both cores, with the look-ahead on and off, and on a sweeper bound for each tick."""
    world, tables = dice.world(8, KINDS, MODES), dice.tables(KINDS, MODES)
    worlds = [world.copy() for _ in range(5)]
    cores = compiled, pure, without_look_ahead(compiled), without_look_ahead(pure), compiled
    sweepers = [core.Sweeper(each, tables) for core, each in zip(cores, worlds, strict=True)]
    for _ in range(ticks):
        sweepers[-1] = compiled.Sweeper(worlds[-1], tables)
        meddle = meddling(dice, worlds[0])
        first, *others = [
            (meddle(each, sweeper, tables), sweeper.step(), results(sweeper), each)
            for each, sweeper in zip(worlds, sweepers, strict=True)
        ]
        assert others == [first] * 4


@given(scenes)
def test_both_cores_agree_tick_by_tick_with_and_without_look_ahead(compiled, pure, dice):
    check_agreement(compiled, pure, dice, 50)


@given(moving_scenes)
def test_they_agree_on_bodies_and_on_the_extras_of_reactions(compiled, pure, dice):
    check_agreement(compiled, pure, dice, 30)


@pytest.mark.soak
@settings(max_examples=400)
@given(scenes | moving_scenes)
def test_the_cores_agree_on_many_long_games(compiled, pure, dice):
    check_agreement(compiled, pure, dice, 300)


@settings(max_examples=20)
@given(scenes | moving_scenes)
def test_a_run_is_so_many_steps_and_stops_at_the_first_event(core, dice):
    world, tables = dice.world(3, KINDS, MODES), dice.tables(KINDS, MODES)
    stepped = world.copy()
    runner, stepper = core.Sweeper(world, tables), core.Sweeper(stepped, tables)
    for _ in range(3):
        ticks = runner.run(300)
        counts = [stepper.step() for _ in range(ticks)]
        assert not any(counts[:-1])
        assert counts[-1] or ticks == 300
        assert (world, read_events(runner)) == (stepped, read_events(stepper))


@pytest.mark.parametrize("cell", [(PIXEL, 3000 * PIXEL), (MAX_SIZE // 700, MAX_SIZE // 500)])
def test_plans_hold_on_the_largest_field(compiled, pure, cell):
    """Rounding in the look-ahead grows with the distance from the grid's corner."""
    rng = Rng.seeded(1)
    bricks = Bricks.empty(MAX_SIZE // cell[0], MAX_SIZE // cell[1], *cell)
    for _ in range(len(bricks.kind) // 100):
        bricks.strength[rng.below(len(bricks.kind))] = 2
    world = World(MAX_SIZE, MAX_SIZE, 3 * PIXEL, walls(), rng, Balls.empty(800), bricks)
    for _ in range(800):
        x, y = (MAX_SIZE - rng.below(MAX_SIZE // 20) for _ in range(2))
        world.balls.add(x, y, rng.below(360), rng.choice([MAX_SPEED, rng.below(MAX_SPEED)]))
    tables = Tables(lambda _mode, _kind: Reaction(damage=1))
    twin, restored = world.copy(), world.copy()
    sweeper, twin_sweeper = compiled.Sweeper(world, tables), pure.Sweeper(twin, tables)
    hits = 0
    for _ in range(25):
        hits += sweeper.step()
        twin_sweeper.step()
        compiled.Sweeper(restored, tables).step()
        assert world == twin == restored
    assert hits > 100


def test_the_cores_agree_on_a_swarm_that_splits_among_thousands_of_bodies(compiled, pure):
    """The sets of bodies span many words here, and the balls grow past one batch."""
    rng, size = Rng.seeded(2), 2000 * PIXEL
    grid, balls = Bricks.empty(0, 0, 8 * PIXEL, 8 * PIXEL), Balls.empty(1300)
    world = MovingWorld(size, size, PIXEL, walls(), rng, balls, grid, bodies=Bodies.empty(2048))
    for row in range(2048):
        move = (rng.between(-4 * PIXEL, 4 * PIXEL) for _ in range(2))
        put_body(world.bodies, row, rng.below(size), rng.below(size), 9000, 7000, *move, 2)
    for _ in range(1000):
        balls.add(rng.below(size), rng.below(size), rng.below(360), rng.below(9 * PIXEL))
    reaction = Reaction(
        damage=1, report=Report.NEVER, splash=3, splash_damage=1, chance=9, split=50
    )
    tables = Tables(lambda _mode, _kind: reaction)
    played = []
    for core in compiled, without_look_ahead(compiled), pure:
        each = world.copy()
        sweeper = core.Sweeper(each, tables)
        played.append((sweeper.run(12), results(sweeper), each))
    assert played[0] == played[1] == played[2]
    assert each.balls.count > 1100
    assert sweeper.broken > 20


@settings(max_examples=10)
@given(scenes)
def test_a_world_survives_a_snapshot_and_a_change_of_core(compiled, pure, dice):
    world, tables = dice.world(6, KINDS, MODES), dice.tables(KINDS, MODES)
    switched, sweeper = world.copy(), compiled.Sweeper(world, tables)
    for core in pure, compiled, pure:
        snapshot = msgspec.msgpack.encode(switched, enc_hook=Ints.tobytes)
        switched = msgspec.msgpack.decode(snapshot, type=World, dec_hook=lambda _, raw: Ints(raw))
        other = core.Sweeper(switched, tables)
        for _ in range(10):
            assert sweeper.step() == other.step()
        assert world == switched


edges = st.sampled_from([-(2**31), -1, 0, 1, 2, 3, 4, 2**31 - 1])
rectangles = st.lists(st.tuples(edges, edges, edges, edges), max_size=6)


@given(rectangles, rectangles)
def test_the_cores_find_the_same_overlaps(compiled, pure, first, second):
    arrays = Ints(sum(first, ())), Ints(sum(second, ()))
    assert compiled.overlaps(*arrays) == pure.overlaps(*arrays)


@pytest.mark.parametrize("name", ["space", "boxes", "bodies", "contacts", "sweeper", "grid"])
def test_each_function_of_the_pure_core_has_a_twin_of_the_same_name(name):
    python = (ROOT / "brickout/core/pure" / f"{name}.py").read_text(encoding="utf-8")
    paths = ROOT / "ext" / f"{name}.pxd", ROOT / "ext/state.pxd", ROOT / "ext/compiled.pyx"
    cython = "".join(path.read_text(encoding="utf-8") for path in paths)
    functions = set(re.findall(r"def (?!__)_?(\w+)\(", python))
    assert functions
    assert functions <= set(re.findall(r"def (?:[\w *]*[ *])?_?(\w+)\(", cython))
