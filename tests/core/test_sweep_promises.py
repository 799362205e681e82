"""What the swept move promises on any scene, checked without reference to the other core."""

from fractions import Fraction
from math import hypot

import pytest
from hypothesis import given, settings

from brickout.core.events import MAX_CONTACTS, MAX_TOUCHES, Thing
from brickout.core.headings import Side, velocity
from brickout.core.reading import read_events
from brickout.core.tables import Action, Reaction, Tables
from brickout.core.world import MAX_SIZE
from tests.core.exact import NEVER, first_contact
from tests.core.worlds import is_inside_something, moving_scenes, obstacles, scenes

STOPS = Tables(lambda _mode, _kind: Reaction(Action.END))
BOUNCES = Tables(lambda _mode, _kind: Reaction(Action.BOUNCE))
PIERCES = Tables(lambda _mode, _kind: Reaction(Action.PASS))
SOLIDS = Thing.BRICK, Thing.BODY, Thing.BOX


def still(world):
    """Stop the bodies, and take away each ball that starts in one."""
    balls, bodies = world.balls, world.bodies
    for row in range(len(bodies.dx)):
        bodies.dx[row] = bodies.dy[row] = 0
    rows = list(zip(*balls.columns(), strict=True))[: balls.count]
    balls.count = 0
    for x, y, heading, speed, tag, mode, _status in rows:
        if not is_inside_something(world, x, y):
            balls.add(x, y, heading, speed, tag=tag, mode=mode)
    return world


def assert_exact(world, start, move, stop, side):
    """The core stops when the exact solver does. It may miss a corner by under one unit."""
    gone = stop[0] - start[0], stop[1] - start[1]
    if side is None:
        time = NEVER
        assert gone == move
    else:
        along = 0 if side in (Side.LEFT, Side.RIGHT) else 1
        time = Fraction(gone[along], move[along])
        assert abs(gone[1 - along] - move[1 - along] * time) <= 1
    assert first_contact(world, *start, *move) <= time <= first_contact(world, *start, *move, 1)


def touching(world, x, y, side):
    """What a ball would newly overlap after one more unit towards a side."""
    dx, dy = velocity(90 * side, 1)
    radius = world.radius
    return {
        (thing, which)
        for thing, which, (left, top, right, bottom) in obstacles(world)
        if left - radius < x + dx < right + radius and top - radius < y + dy < bottom + radius
    }


def check_first_contacts(core, dice):
    world = still(dice.world(balls=10))
    before, sweeper = world.copy().balls, core.Sweeper(world, STOPS)
    sweeper.step()
    for ball in range(before.count):
        events = [event for event in read_events(sweeper) if event.ball == ball]
        side = events[0].side if events else None
        stop = world.balls.x[ball], world.balls.y[ball]
        move = velocity(before.heading[ball], before.speed[ball])
        assert_exact(world, (before.x[ball], before.y[ball]), move, stop, side)
        if events:
            met = {event[:2] for event in events if event.thing in SOLIDS}
            assert met == touching(world, *stop, side)


@given(scenes | moving_scenes)
def test_a_ball_meets_what_the_exact_solver_says_and_when(core, dice):
    check_first_contacts(core, dice)


@pytest.mark.soak
@settings(max_examples=5000)
@given(scenes | moving_scenes)
def test_the_exact_solver_agrees_on_thousands_of_scenes(compiled, dice):
    check_first_contacts(compiled, dice)


@given(scenes | moving_scenes)
def test_a_cast_is_exact_and_changes_nothing(core, dice):
    world = still(dice.world())
    before, sweeper = world.copy(), core.Sweeper(world, BOUNCES)
    balls = world.balls
    for x, y, heading in list(zip(balls.x, balls.y, balls.heading, strict=True))[: balls.count]:
        contact = sweeper.cast(x, y, heading)
        move = velocity(heading, 2 * MAX_SIZE)
        assert_exact(world, (x, y), move, (contact.x, contact.y), contact.side)
        if contact.thing in SOLIDS:
            assert contact[:2] in touching(world, contact.x, contact.y, contact.side)
    assert world == before


@settings(max_examples=30)
@given(scenes)
def test_a_ball_never_tunnels_and_covers_its_speed_through_any_bounces(core, dice):
    world = dice.world(balls=3)
    balls, sweeper = world.balls, core.Sweeper(world, BOUNCES)
    thin = world.copy()  # rounding may put a leg a unit or two off the true line
    object.__setattr__(thin, "radius", max(world.radius - 2, 0))
    for _ in range(6):
        starts = list(zip(balls.x, balls.y, strict=True))
        sweeper.step()
        for ball in range(balls.count):
            events = [event for event in read_events(sweeper) if event.ball == ball]
            stops = [(event.x, event.y) for event in events] + [(balls.x[ball], balls.y[ball])]
            length = 0
            for (x, y), (to_x, to_y) in zip([starts[ball], *stops], stops, strict=False):
                assert not is_inside_something(world, to_x, to_y)
                if (x, y) != (to_x, to_y) and thin.radius:
                    assert first_contact(thin, x, y, to_x - x, to_y - y) == NEVER
                length += hypot(to_x - x, to_y - y)
            assert len(events) < MAX_CONTACTS + MAX_TOUCHES
            slack = 2 + 60 * len(events)  # a unit of a glancing move is 57 along the path
            assert length <= balls.speed[ball] + slack
            if len({event.side for event in events}) < 2 and not balls.status[ball]:
                assert length >= balls.speed[ball] - slack
        sweeper.remove_gone()


@settings(max_examples=30)
@given(scenes)
def test_no_ball_ends_inside_anything_or_outside_the_field(core, dice):
    world = dice.world(kinds=3, modes=2)
    solid = Action.BOUNCE, Action.SCATTER, Action.STICK, Action.END
    balls, sweeper = world.balls, core.Sweeper(world, dice.tables(3, 2, solid))
    for _ in range(25):
        sweeper.step()
        balls.release()
        for ball in range(balls.count):
            assert not is_inside_something(world, balls.x[ball], balls.y[ball])


@given(scenes | moving_scenes)
def test_a_box_never_pushes_a_ball_into_a_wall_or_anything_else(core, dice):
    world = still(dice.world(balls=12))
    box = world.boxes.add(-9000, -9000, 1, 1, face=dice.seed % 5)
    balls, sweeper = world.balls, core.Sweeper(world, BOUNCES)
    for _ in range(4):
        before = world.copy().balls
        sweeper.place_box(box, *dice.rectangle(world))
        for ball in range(balls.count):
            if (balls.x[ball], balls.y[ball]) != (before.x[ball], before.y[ball]):
                assert not is_inside_something(world, balls.x[ball], balls.y[ball])


@settings(max_examples=30)
@given(scenes)
def test_a_piercing_ball_hits_each_thing_once_on_its_way_to_a_wall(core, dice):
    world = dice.world(balls=1)
    world.balls.set_speed(dice.fastest)
    sweeper, met = core.Sweeper(world, PIERCES), []
    while world.balls.count and not (sweeper.wall_hits or sweeper.lost):
        sweeper.run(1000)
        met += [event[:2] for event in read_events(sweeper)]
    way = met[: next((n for n, hit in enumerate(met) if hit[0] >= Thing.WALL), 0)]
    assert len(way) == len(set(way))
