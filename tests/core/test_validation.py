"""Both cores refuse the same things in the same words, and no array's content can hurt them."""

import threading
from array import array
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brickout.core.arrays import Ints
from brickout.core.reading import read_events
from brickout.core.rng import Rng
from brickout.core.tables import Reaction, Report, Tables
from brickout.core.world import (
    MAX_BODIES,
    MAX_BOXES,
    MAX_RADIUS,
    MAX_SIZE,
    MAX_SPEED,
    Balls,
    Bodies,
    World,
    walls,
)
from tests.core.worlds import TABLES, Field, moving_scenes, put_body, px, scenes, with_bodies

EXTREMES = [-(2**31), -MAX_SIZE - 1, -MAX_SIZE, -1, 0, 1, 255, 359, 360, MAX_SPEED, MAX_SPEED + 1]
EXTREMES += [MAX_SIZE, 2 * MAX_SIZE, 2 * MAX_SIZE + 1, 2**31 - 1]
HUGE = [*EXTREMES, 2**32, 2**32 + 5, 2**64 + 1, -(2**70), 1.5]


def outcome(call, *arguments):
    try:
        return call(*arguments)
    except ValueError as error:
        return str(error)


def sample(core):
    field = Field(core, bricks=[(5, 5)], paddle=200)
    field.ball(220, 300, 0)
    return field


def with_balls(world, **changes):
    return replace(world, balls=replace(world.balls, **changes))


def with_bricks(world, **changes):
    return replace(world, bricks=replace(world.bricks, **changes))


def with_boxes(world, **changes):
    return replace(world, boxes=replace(world.boxes, **changes))


def with_body(world, **changes):
    return with_bodies(world, replace(Bodies.empty(1), **changes))


def crowded(world):
    for _ in range(MAX_BOXES):
        world.boxes.add(0, 0, 1, 1)
    return world


EDITS = {
    "no width": lambda world: replace(world, width=0),
    "vast height": lambda world: replace(world, height=2**64),
    "no radius": lambda world: replace(world, radius=0),
    "vast radius": lambda world: replace(world, radius=MAX_RADIUS + 1),
    "three walls": lambda world: replace(world, walls=bytearray(3)),
    "unknown wall": lambda world: replace(world, walls=walls(77)),
    "too many balls": lambda world: with_balls(world, count=9),
    "fewer than no balls": lambda world: with_balls(world, count=-1),
    "short column": lambda world: with_balls(world, tag=Ints([0])),
    "shared column": lambda world: with_balls(world, tag=world.balls.x),
    "narrow integers": lambda world: with_balls(world, tag=array("b", bytes(8))),
    "ball outside": lambda world: with_balls(world, x=Ints([px(561)] * 8)),
    "heading 360": lambda world: with_balls(world, heading=Ints([360] * 8)),
    "too fast": lambda world: with_balls(world, speed=Ints([MAX_SPEED + 1] * 8)),
    "unknown mode": lambda world: with_balls(world, mode=bytearray([6] * 8)),
    "held by nothing": lambda world: with_balls(world, status=bytearray([4] * 8)),
    "short grid": lambda world: with_bricks(world, strength=bytearray(5)),
    "frozen grid": lambda world: with_bricks(world, strength=bytes(252)),
    "negative grid": lambda world: with_bricks(world, columns=-14, rows=-18),
    "grid outside": lambda world: with_bricks(world, left=1),
    "no cell": lambda world: with_bricks(world, cell_height=0),
    "cells too small for the ball": lambda world: with_bricks(world, cell_width=px(1)),
    "unknown brick": lambda world: with_bricks(world, kind=bytearray([5] * 252)),
    "box inside out": lambda world: with_boxes(world, right=Ints([0])),
    "unknown face": lambda world: with_boxes(world, face=bytearray([5])),
    "too many boxes": crowded,
    "too many bodies": lambda world: with_bodies(world, Bodies.empty(MAX_BODIES + 1)),
    "short column of bodies": lambda world: with_body(world, strength=bytearray()),
    "list for bodies": lambda world: with_body(world, dx=[0]),
    "unknown body": lambda world: with_body(world, kind=bytearray([5])),
    "body too fast": lambda world: with_body(world, dy=Ints([MAX_SPEED + 1])),
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edited_world_is_refused_on_binding(compiled, pure, edit):
    world = EDITS[edit](sample(pure).world.copy())
    refusal = outcome(compiled.Sweeper, world, TABLES)
    assert isinstance(refusal, str)
    assert refusal == outcome(pure.Sweeper, world, TABLES)


@pytest.mark.parametrize("column", ["x", "y", "heading", "speed"])
@pytest.mark.parametrize("value", [-(2**31), -1, 2**31 - 1])
def test_a_ball_spoilt_in_flight_is_refused_and_left_alone(core, column, value):
    field = sample(core)
    field.ball(100, 300, 0)
    field.run(2)
    getattr(field.balls, column)[0] = value
    place = field.place()
    for _ in range(2):
        with pytest.raises(ValueError, match="ball 0 has"):
            field.sweeper.step()
    assert (field.place(), field.place(1)) == (place, (100, 280))


def test_a_bound_array_keeps_its_length(core):
    field = sample(core)
    for bound in field.balls.x, field.world.bricks.strength, field.sweeper.events:
        with pytest.raises(BufferError):
            bound.pop()


@pytest.mark.parametrize("rectangles", [Ints([1, 2, 3]), [0, 0, 1, 1], bytes(16), None])
def test_only_whole_rectangles_are_compared(core, rectangles):
    with pytest.raises(ValueError, match="four to each"):
        core.overlaps(Ints(), rectangles)


def test_wild_arguments_get_the_same_answer_from_both_cores(compiled, pure):
    calls = {
        "place_box": (0, *px(200, 290, 72, 18)),
        "cast": (*px(220, 300), 0),
        "run": (1,),
    }
    first, second = sample(compiled), sample(pure)
    for name, usual in calls.items():
        for position in range(len(usual)):
            for value in HUGE:
                if name == "run" and 1000 < value <= 2**30:
                    continue  # allowed, and long
                arguments = (*usual[:position], value, *usual[position + 1 :])
                answer = outcome(getattr(first.sweeper, name), *arguments)
                assert answer == outcome(getattr(second.sweeper, name), *arguments)
                assert first.world == second.world


@pytest.mark.parametrize("value", [-1, 2**32, 2**64 + 1, 1.0])
@pytest.mark.parametrize(("part", "name"), [("balls", "count"), ("rng", "state")])
def test_a_count_or_random_state_spoilt_between_steps_is_refused(core, part, name, value):
    field = sample(core)
    setattr(getattr(field.world, part), name, value)
    for call in field.sweeper.step, field.sweeper.remove_gone:
        with pytest.raises(ValueError, match="must be a whole number"):
            call()


def arrays(world):
    bricks = world.bricks
    columns = world.balls.columns() + world.boxes.columns() + world.bodies.columns()
    return *columns, bricks.strength, bricks.kind, world.walls


def check_scribbles(compiled, pure, dice):
    world, tables, choose = dice.world(6, 3, 2), dice.tables(3, 2), dice.random
    twin = world.copy()
    sweepers = compiled.Sweeper(world, tables), pure.Sweeper(twin, tables)
    for _ in range(25):
        one, other = choose.choice(list(zip(arrays(world), arrays(twin), strict=True)))
        if not one:
            continue
        index, value = choose.randrange(len(one)), choose.choice(EXTREMES)
        old = one[index]
        one[index] = other[index] = value if isinstance(one, Ints) else choose.randrange(256)
        for name, *arguments in (
            ("step", choose.random() < 0.2),
            ("move_bodies",),
            ("place_box", 0, *dice.rectangle(world)),
            ("cast", 0, world.height, dice.heading()),
            ("remove_gone",),
        ):
            answers = [outcome(getattr(sweeper, name), *arguments) for sweeper in sweepers]
            assert answers[0] == answers[1]
            assert read_events(sweepers[0]) == read_events(sweepers[1])
            assert world == twin
        if choose.random() < 0.9:
            one[index] = other[index] = old


@given(scenes | moving_scenes)
def test_scribbling_on_bound_arrays_has_the_same_effect_on_both_cores(compiled, pure, dice):
    check_scribbles(compiled, pure, dice)


@pytest.mark.soak
@settings(max_examples=3000)
@given(scenes | moving_scenes)
def test_much_scribbling_has_the_same_effect_on_both_cores(compiled, pure, dice):
    check_scribbles(compiled, pure, dice)


@given(st.data())
def test_the_cores_agree_at_the_limits(compiled, pure, data):
    def pick(*values):
        return data.draw(st.sampled_from(values))

    size = pick(2 * MAX_RADIUS, MAX_SIZE)
    world = World(size, size, pick(1, MAX_RADIUS), walls(), Rng(1), Balls.empty(1))
    cell = pick(MAX_RADIUS // 4, size // 2, size)
    count = min(size // cell, 4)
    corner = pick(0, size - count * cell)
    grid = world.bricks.empty(count, count, cell, cell, corner, corner)
    grid.strength[pick(0, -1)] = 1
    world = replace(world, bricks=grid)
    world.boxes.add(-MAX_SIZE, pick(-MAX_SIZE, size - 1), pick(1, 3 * MAX_SIZE), 1, face=pick(0, 3))
    place = pick(0, size // 2, size), pick(0, size // 2, size)
    heading = pick(0, 1, 45, 91, 179, 225, 359)
    world.balls.add(*place, heading, pick(0, 1, 60, MAX_SPEED), status=pick(0, 3))
    box = pick(-MAX_SIZE, size - 1), pick(-MAX_SIZE, size - 1), pick(1, MAX_SIZE), pick(1, MAX_SIZE)
    world = with_bodies(world, Bodies.empty(pick(0, 1, 2)))
    for row in range(len(world.bodies.left)):
        corner = (pick(-MAX_SIZE, at - MAX_RADIUS - 9, MAX_SIZE) for at in place)
        move = (pick(-MAX_SPEED, 0, 1, MAX_SPEED) for _ in place)
        put_body(world.bodies, row, *corner, pick(0, MAX_SIZE), pick(1, MAX_SIZE), *move, 9)
    tables = pick(TABLES, Tables(lambda _mode, _kind: Reaction(damage=1, splash=16)))
    answers = []
    for core in compiled, pure:
        played = world.copy()
        sweeper = core.Sweeper(played, tables)
        steps = sweeper.run(5), sweeper.place_box(0, *box), sweeper.run(5)
        answers.append((steps, sweeper.cast(*place, heading), played))
    assert answers[0] == answers[1]


def test_a_long_run_lets_other_threads_work_but_not_on_its_world(compiled):
    tables = Tables(lambda _mode, _kind: Reaction(report=Report.NEVER))
    world = World(*px(100, 100, 1), walls(), Rng(1), Balls.empty(1000))
    world.balls.add(*px(50, 50), 30, px(20))
    world.balls.multiply(1000, 90, tables, Rng(1))
    sweeper, refusals = compiled.Sweeper(world, tables), []

    def run_until_noticed():
        for _ in range(200):
            if not refusals:
                sweeper.run(1000)

    runner = threading.Thread(target=run_until_noticed)
    runner.start()
    while runner.is_alive():
        try:
            sweeper.cast(0, 0, 135)
        except RuntimeError as error:
            refusals.append(str(error))
    assert set(refusals) == {"another thread is stepping this world"}
