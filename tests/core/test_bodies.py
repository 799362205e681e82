"""Bodies are hit like bricks, hit the balls that they run into, and never crush one."""

from dataclasses import replace
from itertools import pairwise

import msgspec
import pytest
from hypothesis import given, settings

from brickout.core.arrays import Ints
from brickout.core.events import MAX_BODY_TOUCHES, Thing
from brickout.core.headings import Side, velocity
from brickout.core.reading import read_events
from brickout.core.tables import Action, Reaction, Tables
from brickout.core.world import (
    FLYING,
    GONE,
    MAX_BODIES,
    MAX_SIZE,
    MAX_SPEED,
    STUCK,
    Balls,
    MovingWorld,
)
from tests.core.exact import NEVER, first_run_in
from tests.core.worlds import (
    PIERCING,
    SHOT,
    STEEL,
    TABLES,
    Field,
    is_inside_something,
    moving_scenes,
    put_body,
    px,
)

BOUNCES = Tables(lambda _mode, _kind: Reaction(), kinds=5)
STOPS = Tables(lambda _mode, _kind: Reaction(Action.END))


def body(left, top, dx=0, dy=0, *, strength=9, kind=0, size=(40, 20)):
    return *px(left, top, *size, dx, dy), strength, kind


def hits(events):
    return [event for event in events if event.thing is Thing.BODY]


@pytest.mark.parametrize("mode", range(6))
def test_a_body_at_rest_is_hit_and_broken_just_as_a_brick_is(core, mode):
    cells = [(column, row) for column in range(1, 13) for row in (3, 4, 7)]
    grid = Field(core, bricks=[(*cell, 2) for cell in cells], floor=True)
    in_order = sorted(cells, key=lambda cell: cell[::-1])
    free = Field(core, bodies=[body(40 * x, 20 * y, strength=2) for x, y in in_order], floor=True)
    for field in grid, free:
        for heading in 0, 17, 45, 300:
            field.ball(240, 300, heading, 9, mode=mode)
    met = 0
    for _ in range(200):
        assert [event[2:] for event in grid.run()] == [event[2:] for event in free.run()]
        assert grid.balls == free.balls
        assert grid.sweeper.broken == free.sweeper.broken
        assert grid.sweeper.brick_hits == free.sweeper.brick_hits
        met += free.sweeper.brick_hits
    assert met >= 4


def test_a_broken_body_is_named_by_its_row(core):
    field = Field(core, bodies=[body(0, 0), body(200, 100, strength=1)])
    field.ball(220, 200, 0)
    assert field.sweeper.cast(*px(220, 200), 0) == (Thing.BODY, 1, *px(220, 126), Side.TOP)
    (event,) = field.next_events()
    assert (event.thing, event.which, event.broke) == (Thing.BODY, 1, True)
    assert field.sweeper.recent[0] == 14 * 18 + 1
    assert field.world.bodies.count() == 1


def test_bodies_move_before_the_balls_and_so_do_rows_without_strength(core):
    field = Field(core, bodies=[body(200, 100, 0, -10), body(0, 0, 3, 2, strength=0)])
    field.ball(220, 128, 0)
    assert not field.run()
    assert [field.world.bodies.edges(row)[:2] for row in (0, 1)] == [px(200, 90), px(3, 2)]


@pytest.mark.parametrize(("dx", "dy"), [(3, 0), (-3, 0), (0, 3), (0, -3)])
@pytest.mark.parametrize("speed", [0, 1, 2])
@pytest.mark.parametrize("turn", [0, 30, 90, 150, 180])
def test_a_body_hits_a_ball_once_however_long_it_then_pushes_it(core, dx, dy, speed, turn):
    ahead = {(3, 0): 90, (-3, 0): 270, (0, 3): 180, (0, -3): 0}[dx, dy]
    start = body(280 - 60 - 24 * dx, 230 - 60 - 24 * dy, dx, dy, size=(120, 120))
    field = Field(core, bodies=[start])
    field.ball(280, 230, (ahead + turn) % 360, speed)
    (event,) = field.run(30)
    assert (event.thing, event.damage, event.side) == (Thing.BODY, 1, ahead // 90 ^ 2)
    assert field.balls.heading[0] == ahead
    assert not is_inside_something(field.world, field.balls.x[0], field.balls.y[0])


def test_steering_a_ball_that_is_being_pushed_brings_no_more_hits(core):
    field = Field(core, bodies=[body(100, 100, 0, 4, size=(200, 20))])
    field.ball(200, 140, 180, 3)
    events = []
    for _ in range(50):
        field.balls.heading[0] += 3
        events += field.run()
    assert len(events) == 1


def test_a_ball_leaves_a_body_steeply_enough_to_outrun_it(core):
    field = Field(core, bodies=[body(0, 100, 0, 2, size=(560, 20))])
    field.ball(100, 140, 85, 5)
    assert len(field.run(40)) == 1
    assert field.balls.heading[0] == 127  # the first at which 5 pixels a tick make over 3 down


def test_the_fastest_thin_body_cannot_jump_the_fastest_ball(core):
    for start in range(100, 228, 7):
        field = Field(core, bodies=[body(start, 100, 64, 0, size=(0.01, 100))])
        field.ball(400, 150, 270, 64)
        while not (events := field.run()):
            assert field.world.bodies.left[0] < field.balls.x[0]
        assert events[0][:2] == (Thing.BODY, 0)


def test_a_body_shields_a_ball_from_one_that_overlaps_it_from_behind(core):
    field = Field(core, bodies=[body(99, 100, 4), body(100, 100, 4)])
    field.ball(160, 110, 90, 1)
    assert [event.which for event in field.run(30)] == [1]


def test_a_heap_of_bodies_gives_a_bounded_number_of_hits(core):
    field = Field(core, bodies=[body(100, 100, 4)] * MAX_BODIES)
    field.ball(148, 110, 270)
    assert [event.which for event in field.run()] == list(range(MAX_BODY_TOUCHES))
    assert field.place() == (155, 110)


def test_a_body_passes_over_a_piercing_ball_with_one_hit(core):
    tables = Tables(lambda _mode, _kind: Reaction(Action.PASS, 1), kinds=5)
    field = Field(core, bodies=[body(100, 100, 4)], tables=tables)
    field.ball(160, 110, 90, 1)
    assert len(field.run(40)) == 1
    assert field.place() == (200, 110)


def test_a_body_that_breaks_on_a_ball_does_not_push_it(core):
    field = Field(core, bodies=[body(100, 100, 20)])
    field.ball(150, 110, 0, 0, mode=PIERCING)
    assert field.run()[0].broke
    assert field.place() == (150, 110)


def test_a_body_ends_a_shot_pushes_a_resting_ball_and_ignores_one_that_is_gone(core):
    field = Field(core, bodies=[body(100, 100, 20)])
    field.ball(150, 110, 0, 1, mode=SHOT)
    field.ball(150, 110, 0, status=STUCK)
    field.ball(150, 110, 0, status=GONE)
    assert [event.ball for event in field.run()] == [0]
    assert list(field.balls.status[:3]) == [GONE, STUCK, GONE]
    assert (field.place(1), field.place(2)) == ((166, 110), (150, 110))


SQUEEZES = {
    "a wall": ({"bodies": [body(480, 100, 2)]}, (540, 108, 90)),
    "a brick": ({"bodies": [body(120, 100, 2)], "bricks": [(5, 5, 9, STEEL)]}, (180, 108, 90)),
    "the paddle": ({"bodies": [body(216, 360, 0, 2)], "paddle": 200}, (236, 400, 180)),
    "another body": ({"bodies": [body(100, 100, 2), body(200, 100, -2)]}, (170, 108, 90)),
    "an open edge": ({"bodies": [body(200, 400, 0, 2)]}, (210, 440, 180)),
}


@pytest.mark.parametrize("against", SQUEEZES)
def test_a_squeezed_ball_pops_out_to_the_side(core, against):
    scene, ball = SQUEEZES[against]
    field = Field(core, **scene)
    field.ball(*ball, 0)
    for _ in range(30):
        field.run()
        assert not is_inside_something(field.world, field.balls.x[0], field.balls.y[0])
    assert field.balls.status[0] == FLYING


def test_with_no_way_aside_a_ball_flies_out_through_a_whole_block_of_bodies(core):
    block = [body(40 * x, 20 * y, 0, 1, kind=STEEL) for x in range(14) for y in range(16, 20)]
    field = Field(core, bodies=block, floor=True)
    field.ball(220, 420, 10, 4)
    field.run(75)
    assert field.balls.y[0] < min(field.world.bodies.top)


def test_a_box_does_not_push_a_ball_into_a_body(core):
    field = Field(core, bodies=[body(300, 421)], paddle=200)
    field.ball(290, 425, 0, 0)
    field.move_paddle(225)
    assert field.place() == (290, 414)


def test_sweepers_that_share_bodies_play_as_each_would_alone(core):
    bodies = [body(100, 100, 3, 1, kind=STEEL), body(400, 200, -4, kind=STEEL)]
    field = Field(core, bodies=bodies)
    field.ball(200, 125, 300, 1)
    sparks = replace(field.world, radius=px(2), balls=Balls.empty(1))
    sparks.balls.add(*px(300, 210), 80, px(1))
    worlds = field.world, sparks
    copies = [world.copy() for world in worlds]
    shared, alone = ([core.Sweeper(each, TABLES) for each in pair] for pair in (worlds, copies))
    met = [0, 0]
    for tick in range(60):
        shared[tick % 2].move_bodies()
        for index in 1, 0:
            assert shared[index].step(bodies_moved=True) == alone[index].step()
            assert worlds[index] == copies[index]
            met[index] += shared[index].brick_hits
    assert all(met)


def test_a_body_that_flies_off_stops_at_the_limit(core):
    field = Field(core, bodies=[(MAX_SIZE - 1, 1 - MAX_SIZE, 1, 1, MAX_SPEED, -MAX_SPEED, 1)])
    field.run(3)
    assert field.world.bodies.edges(0)[:2] == (MAX_SIZE, -MAX_SIZE)


@pytest.mark.parametrize("column", ["left", "top", "width", "height", "dx", "dy"])
def test_a_spoilt_body_is_refused_by_name_before_anything_moves(core, column):
    field = Field(core, bodies=[body(100, 100, 1, 1)] * 2)
    field.ball(300, 300, 0)
    getattr(field.world.bodies, column)[1] = -(2**31)
    before = field.world.copy()
    for call in field.sweeper.step, field.sweeper.move_bodies, lambda: core.Sweeper(before, TABLES):
        with pytest.raises(ValueError, match=f"a body's {column} must"):
            call()
    assert field.world == before


def test_only_a_moving_world_has_bodies_in_its_snapshot(pure):
    still, moving = Field(pure).world, Field(pure, bodies=[body(1, 2, 3, 4)]).world
    snapshots = [msgspec.msgpack.encode(each, enc_hook=Ints.tobytes) for each in (still, moving)]
    assert b"bodies" not in snapshots[0]
    decoder = msgspec.msgpack.Decoder(MovingWorld, dec_hook=lambda _, raw: Ints(raw))
    assert [decoder.decode(each).bodies for each in snapshots] == [still.bodies, moving.bodies]


def check_run_ins(core, dice):
    """Every ball that the exact solver says a body runs into is hit where it stands, and no other.

    The balls have no speed, so that only the bodies' moves count.
    """
    world = dice.world(balls=20)
    world.balls.set_speed(0)
    before, sweeper = world.copy(), core.Sweeper(world, STOPS)
    sweeper.step()
    balls, bodies = before.balls, before.bodies
    standing = [row for row, strength in enumerate(bodies.strength) if strength]
    for ball, x, y in zip(range(balls.count), balls.x, balls.y, strict=False):
        events = [event for event in read_events(sweeper) if event.ball == ball]
        for event in events:
            assert (event.thing, event.x, event.y) == (Thing.BODY, x, y)
            assert first_run_in(before, event.which, x, y, -1) != NEVER
        # One that starts against the ball only pushes it.
        times = [first_run_in(before, row, x, y, 1) for row in standing]
        if not is_inside_something(before, x, y) and 0 < min(times, default=NEVER) < NEVER:
            assert events or min(first_run_in(before, row, x, y, -1) for row in standing) == 0


@given(moving_scenes)
def test_a_body_runs_into_the_balls_that_the_exact_solver_says(core, dice):
    check_run_ins(core, dice)


def check_promises(core, dice):
    """Follow each ball through each tick, by the sides of the bodies that it is on."""
    world = dice.world(balls=6)
    balls, bodies, sweeper = world.balls, world.bodies, core.Sweeper(world, BOUNCES)
    bare = replace(world, bodies=bodies.empty(0))
    for _ in range(15):
        before = world.copy()
        sweeper.step()
        for ball in range(balls.count):
            start, end = ((each.x[ball], each.y[ball]) for each in (before.balls, balls))
            assert not is_inside_something(bare, *end)
            quiet = not any(event.ball == ball for event in read_events(sweeper))
            dx, dy = velocity(before.balls.heading[ball], before.balls.speed[ball])
            flew = end == (start[0] + dx, start[1] + dy) and (dx or dy)
            turned = balls.heading[ball] != before.balls.heading[ball]
            if quiet and flew and not turned and not is_inside_something(before, *start):
                # A ball that felt nothing was not run over, unless it had nowhere to go.
                for row in (row for row, strength in enumerate(bodies.strength) if strength):
                    time = first_run_in(before, row, *start, 1)
                    assert time == NEVER or is_touching(before, ball)
        sweeper.remove_gone()


def is_touching(world, ball):
    """Say whether a ball is near enough to a body to have touched it a tick ago."""
    balls, reach = world.balls, world.radius + world.balls.speed[ball] * 33 // 32 + 1
    return any(
        left - reach <= balls.x[ball] <= right + reach
        and top - reach <= balls.y[ball] <= bottom + reach
        for left, top, right, bottom in map(world.bodies.edges, range(len(world.bodies.left)))
    )


@settings(max_examples=30)
@given(moving_scenes)
def test_no_body_passes_a_ball_unfelt_or_pushes_it_into_anything(core, dice):
    check_promises(core, dice)


def check_open_air(core, dice):
    field = Field(core, bodies=[body(0, 0)], tables=BOUNCES)
    world = replace(field.world, width=px(9000), height=px(9000))
    move = dice.pace(), dice.pace()
    put_body(world.bodies, 0, *px(4500, 4500), *dice.rectangle(world)[2:], *move)
    for _ in range(8):  # each is to be near the body's corner in the third tick
        heading, speed = dice.heading(), dice.speed()
        x, y = (
            px(4500) + dice.length(*px(-6, 20)) + 3 * (its - own)
            for its, own in zip(move, velocity(heading, speed), strict=True)
        )
        if not is_inside_something(world, x, y):
            world.balls.add(x, y, heading, speed)
    sweeper, ticks = core.Sweeper(world, BOUNCES), {ball: [] for ball in range(8)}
    for tick in range(12):
        sweeper.step()
        for event in hits(read_events(sweeper)):
            ticks[event.ball].append(tick)
        for ball in range(world.balls.count):
            assert not is_inside_something(world, world.balls.x[ball], world.balls.y[ball])
    for each in ticks.values():
        assert all(later > earlier + 1 for earlier, later in pairwise(each))


@settings(max_examples=30)
@given(moving_scenes)
def test_in_open_air_a_body_never_overlaps_a_ball_or_hits_it_in_two_ticks_running(core, dice):
    check_open_air(core, dice)


@pytest.mark.soak
@settings(max_examples=1000)
@given(moving_scenes)
def test_the_promises_hold_on_thousands_of_scenes(compiled, dice):
    check_run_ins(compiled, dice)
    check_promises(compiled, dice)
    check_open_air(compiled, dice)
