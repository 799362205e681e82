"""Where moving bricks are at each tick."""

import hashlib
import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brickout.core.headings import PIXEL
from brickout.levels.course import MAX_SPEED, Course
from brickout.levels.model import BRICKS_BOTTOM, STANDARD_GRID
from brickout.levels.motion import TICK_RATE, Kind
from brickout.levels.notation import EXAMPLES
from tests.levels.samples import FINEST, group

TOP_STRIDE = MAX_SPEED * PIXEL / TICK_RATE


def middles(moving, seconds):
    """Give the middle of each brick, in pixels."""
    places = Course(STANDARD_GRID, [moving]).places(round(seconds * TICK_RATE))
    return (places.T / PIXEL + (20, 10)).round(1).tolist()


def track(course, ticks):
    return np.array([course.places(tick) for tick in ticks])


def longest_stride(places):
    return np.hypot(*np.diff(places, axis=0).transpose(1, 0, 2)).max()


@pytest.mark.parametrize(
    ("motion", "offsets"),
    [
        ("", {9: (0, 0)}),
        (
            "shuttle right 100 up 20 in 4s",
            {1: (50, -10), 2: (100, -20), 4: (0, 0), 402: (100, -20)},
        ),
        ("move left 60 in 3s", {1: (-15, 0), 3: (-60, 0), 99: (-60, 0)}),
        ("descend 100 in 10s", {1: (0, 10), 10: (0, 100), 500: (0, 100)}),
        ("path right 30, down 40, left 30 up 40 in 12s", {3: (30, 0), 7: (30, 40), 13: (10, 0)}),
        ("orbit around down 50 in 4s", {1: (50, 50), 2: (0, 100), 7: (-50, 50)}),
        ("orbit -180 around down 50 in 2s", {1: (-50, 50), 9: (0, 100)}),
        ("wait 1s then descend 10 in 1s, 3 times", {1: (0, 0), 3.5: (0, 15), 60: (0, 30)}),
        ("shuttle right 40 in 2s, once", {1: (40, 0), 3: (0, 0)}),
        ("shuttle right 40 in 2s; descend 60 in 6s", {1: (40, 10), 7: (40, 60)}),
    ],
)
def test_each_part_takes_a_brick_where_it_says(motion, offsets):
    for seconds, (x, y) in offsets.items():
        assert middles(group("d", motion), seconds) == [[280 + x, 150 + y]]


def test_a_curve_passes_through_its_corners_at_one_speed_and_with_no_kink():
    course = Course(FINEST, [group("d", "curve right 100, down 100, left 100, up 100 in 4s")])
    places = track(course, range(2 * 480))[..., 0] / PIXEL
    assert (places[[120, 240, 360, 480]] - places[0]).round().tolist() == [
        [100, 0],
        [100, 100],
        [0, 100],
        [0, 0],
    ]
    steps = np.diff(places, axis=0)
    assert np.ptp(np.hypot(*steps.T)) < 0.01
    assert np.hypot(*np.diff(steps, axis=0).T).max() < 0.3


def test_a_ring_keeps_its_radius_and_spacing_while_it_spins_and_rides_a_shuttle():
    wheel = group("dddd", "spin in 8s; shuttle right 100 in 4s", ring=80)
    assert middles(wheel, 0) == [[280, 70], [360, 150], [280, 230], [200, 150]]
    assert middles(wheel, 2) == [[460, 150], [380, 230], [300, 150], [380, 70]]
    for seconds in 4, 12, 4 * 10**6:
        assert all(abs(math.dist(each, (280, 150)) - 80) < 0.1 for each in middles(wheel, seconds))


def test_a_line_that_only_turns_goes_on_round_and_a_swing_goes_both_ways():
    hand = group("d", "spin 90 in 1s then wait 1s", pivot=(280, 200))
    assert [middles(hand, at) for at in (1.5, 3.5)] == [[[330, 200]], [[280, 250]]]
    pendulum = group("d", "swing 90 in 4s", pivot=(280, 100))
    assert [middles(pendulum, at) for at in (1, 3)] == [[[230, 100]], [[330, 100]]]


def test_each_segment_of_a_chain_is_where_the_one_before_it_was():
    snake = group("hf.f", EXAMPLES[Kind.CURVE], follow=TICK_RATE // 2)
    head, second, after_the_gap = middles(snake, 8)
    assert [second, after_the_gap] == [middles(snake, at)[0] for at in (7.5, 6.5)]
    assert head != second
    assert middles(snake, 0) == middles(snake, 6)  # so it begins unrolled


def test_staggered_rows_take_turns_and_a_start_skips_ahead():
    rows = group("d e", "shuttle right 60 in 1s then wait 1s", stagger=(0, TICK_RATE))
    assert [middles(rows, at) for at in (0.5, 1.5)] == [
        [[340, 140], [280, 160]],
        [[280, 140], [340, 160]],
    ]
    assert middles(replace(rows, start=60), 1) == middles(rows, 1.5)


def test_groups_move_together_as_each_does_alone():
    groups = [group("de fg", text, name=kind, stagger=(3, 7)) for kind, text in EXAMPLES.items()]
    groups[2:2] = [group(".", name="empty"), group("d", "spin in 3s; wait 1s; descend 9 in 1s")]
    course = Course(FINEST, groups)
    for each in groups:
        together = course.places(777)[:, course.members[each.name]]
        assert together.tolist() == Course(FINEST, [each]).places(777).tolist()


def test_every_machine_finds_the_same_places():
    groups = [group("de fg", text, name=kind, stagger=(3, 7)) for kind, text in EXAMPLES.items()]
    places = track(Course(FINEST, groups), range(0, 2000, 7))
    assert places.dtype == np.int64
    assert hashlib.sha256(places.astype("<i8").tobytes()).hexdigest()[:16] == "08c1dd6a2a223458"


parts = st.sampled_from([*EXAMPLES.values(), "spin -50 in 1s", "move left 90 up 70 in 1s"])
lines = st.builds(
    lambda parts, ending: " then ".join(parts) + ending,
    st.lists(parts, min_size=1, max_size=2),
    st.sampled_from(["", ", 2 times"]),
)


@settings(max_examples=25)
@given(st.lists(lines, max_size=3), st.integers(0, 60), st.integers(0, 40))
def test_a_brick_stays_within_its_reach_and_accepted_motion_within_the_limits(lines, ring, follow):
    moving = group("d.dd", ";".join(lines), (400, 170), ring=ring, follow=follow)
    course = Course(FINEST, [moving])
    if not any(course.faults()):
        places, reach = track(course, range(0, 6000, 20)), course.reach()
        assert (reach[:2] - 64 <= places).all()
        assert (places + 10 * PIXEL <= reach[2:] + 64).all()
        assert longest_stride(track(course, range(300))) <= TOP_STRIDE * 1.05


def test_even_a_motion_that_is_refused_never_leaves_the_field():
    course = Course(
        STANDARD_GRID, [group("d", "path left 800 up 800, right 840 down 840 in 1s, 99 times")]
    )
    places = track(course, range(0, 12000, 30))
    assert places.min() == 0
    assert (places.max(axis=(0, 2)) // PIXEL).tolist() == [560 - 40, BRICKS_BOTTOM - 20]
