"""Headings, transition tables, and the bulk changes to balls, which both cores share."""

from math import atan2, cos, degrees, radians, sin

import pytest
from hypothesis import given
from hypothesis import strategies as st

from brickout.core.headings import (
    PIXEL,
    UNIT_X,
    UNIT_Y,
    Side,
    heading_towards,
    to_pixels,
    to_speed,
    to_units,
    velocity,
)
from brickout.core.rng import Rng
from brickout.core.tables import Reaction, Tables, fan
from brickout.core.world import FLYING, GONE, HELD, STUCK, Balls


def tables(**options):
    return Tables(lambda _mode, _kind: Reaction(), **options)


def test_the_unit_vectors_are_the_nearest_to_the_true_ones():
    for heading in range(360):
        angle = radians(heading)
        assert UNIT_X[heading] == round(2**14 * sin(angle))
        assert UNIT_Y[heading] == round(-(2**14) * cos(angle))


def test_pixels_and_speeds_convert_to_the_nearest_unit():
    assert [to_pixels(to_units(7) + off) for off in (-513, -512, 511, 512)] == [6, 7, 7, 8]
    assert velocity(90, to_speed(300, 120)) == (2.5 * PIXEL, 0)


@given(st.integers(-(10**9), 10**9), st.integers(-(10**9), 10**9))
def test_the_heading_towards_a_vector_is_the_nearest(dx, dy):
    error = heading_towards(dx, dy) - degrees(atan2(dx, -dy))
    assert abs((error + 180) % 360 - 180) < 0.51


def test_each_heading_is_the_heading_towards_its_own_velocity():
    assert [heading_towards(*velocity(heading, PIXEL)) for heading in range(360)] == [*range(360)]


def test_a_bounce_mirrors_one_axis():
    for side, turns in zip(Side, tables().turns, strict=True):
        for heading, turned in enumerate(turns):
            flip = -1 if side in (Side.LEFT, Side.RIGHT) else 1
            assert UNIT_X[turned] == flip * UNIT_X[heading]
            assert UNIT_Y[turned] == -flip * UNIT_Y[heading]


@pytest.mark.parametrize(("off_level", "off_upright"), [(0, 0), (20, 0), (0, 30), (44, 45)])
def test_every_way_out_leaves_the_surface_within_the_allowed_angles(off_level, off_upright):
    made = tables(off_level=off_level, off_upright=off_upright, aim=fan(89))
    for side in Side:

        def towards(heading, side=side):
            return UNIT_X[heading] * UNIT_X[90 * side] + UNIT_Y[heading] * UNIT_Y[90 * side]

        bounces = [made.turns[side][heading] for heading in range(360) if towards(heading) > 0]
        for heading in *bounces, *made.scatters[side]:
            assert towards(heading) < 0
            assert off_upright <= 90 - abs(heading % 180 - 90) <= 90 - off_level
        assert all(towards(heading) < 0 for heading in made.aims[side])


def test_a_fan_can_leave_out_the_upright():
    assert fan(3, narrowest=2) == [-3, -2, 2, 3]


@pytest.mark.parametrize(
    "options",
    [
        {"modes": 0},
        {"kinds": 256},
        {"aim": []},
        {"aim": [90]},
        {"off_level": 45, "off_upright": 45},
    ],
)
def test_impossible_tables_are_refused(options):
    with pytest.raises(ValueError, match=r"there are|an aim|no heading"):
        tables(**options)


def test_multiplying_turns_each_copy_and_stops_when_there_is_no_room():
    balls = Balls.empty(7)
    balls.add(1, 2, 0, 9, tag=5, mode=1)
    balls.add(3, 4, 180, 9)
    assert balls.multiply(3, 10, tables(), Rng.seeded(1)) == 4
    assert list(balls.x) == [1, 3, 1, 3, 1, 3, 0]
    assert (list(balls.tag), list(balls.mode)) == ([5, 0] * 3 + [0], [1, 0] * 3 + [0])
    assert all(0 < abs(balls.heading[ball] - 180) <= 10 for ball in (3, 5))
    assert balls.multiply(3, 10, tables(), Rng.seeded(1)) == 1
    assert balls.add(0, 0, 0, 0) is None


def test_no_copy_flies_flat():
    balls = Balls.empty(100)
    balls.add(0, 0, 70, 9)
    balls.multiply(100, 40, tables(off_level=20), Rng.seeded(1))
    assert not any(70 < heading < 110 for heading in balls.heading)


@pytest.mark.parametrize("statuses", [[], [FLYING, GONE, STUCK, HELD + 1]])
def test_bulk_changes_reach_each_ball_and_no_spare_row(statuses):
    balls = Balls.empty(5)
    pinned = [memoryview(column) for column in balls.columns()]  # as a core holds them
    for status in statuses:
        balls.add(0, 0, 0, 1, status=status)
    balls.set_speed(7)
    balls.set_mode(2)
    balls.release()
    spare = [0] * (len(pinned[0]) - len(statuses))
    assert list(balls.speed) == [7] * len(statuses) + spare
    assert list(balls.mode) == [2] * len(statuses) + spare
    assert list(balls.status) == [GONE if each == GONE else FLYING for each in statuses] + spare


def test_a_ball_takes_22_bytes():
    assert sum(memoryview(column).nbytes for column in Balls.empty(1).columns()) == 22
