import json
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from brickout.core.arrays import Ints
from brickout.core.grid import (
    IMPOSSIBLE,
    MAX_PADDLE_X,
    MAX_X,
    NO_PADDLE,
    ROWS,
    TURNS,
    Direction,
    Grid,
    Surface,
)

TRACES = Path(__file__).parents[1] / "data" / "classic_traces.jsonl"
CASES = [json.loads(line) for line in TRACES.read_text().splitlines()]


def grid_of(ball, bricks=()):
    grid = Grid()
    grid.put_ball(*ball)
    for x, y in bricks:
        grid.put_brick(x, y)
    return grid


def path(core, ball, bricks, paddle, steps):
    grid = grid_of(ball, bricks)
    stepper = core.GridStepper(grid)
    trail = []
    for _ in range(steps):
        stepper.step(NO_PADDLE if paddle is None else paddle)
        trail.append([*grid.ball, grid.brick_count()])
    return trail


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_the_ball_follows_the_reference_path(core, case):
    steps = case["steps"]
    assert path(core, case["ball"], case["bricks"], case["paddle"], len(steps)) == steps


def test_two_bricks_hit_at_once_both_break_and_turn_the_ball_once(core):
    steps = path(core, [38, 12, 0], [[37, 10], [39, 10]], None, 3)
    assert steps == [[38, 11, 0, 2], [38, 11, 3, 0], [38, 12, 3, 0]]


def test_no_state_meets_an_impossible_entry_and_every_other_entry_is_used(core):
    grid = Grid()
    stepper = core.GridStepper(grid)
    used = set()
    for x, y, direction, paddle in product(
        range(MAX_X + 1), range(ROWS), Direction, (NO_PADDLE, 0)
    ):
        grid.put_ball(x, y, direction)
        used.add((stepper.step(paddle), direction))
        assert 0 <= grid.ball[0] <= MAX_X
        assert 0 <= grid.ball[1] < ROWS
        assert grid.ball[2] in range(6)
    walls = (Surface.TOP, Surface.RIGHT, Surface.BOTTOM, Surface.LEFT)
    possible = {
        (wall, way) for wall in walls for way in Direction if TURNS[wall][way] != IMPOSSIBLE
    }
    assert {entry for entry in used if entry[0] in walls} == possible
    assert IMPOSSIBLE not in TURNS[Surface.BRICK] + TURNS[Surface.PADDLE]


def test_a_brick_at_one_edge_is_not_hit_from_the_other(core):
    assert path(core, [0, 5, 5], [[78, 3], [78, 4]], None, 1) == [[0, 5, 1, 2]]
    assert path(core, [78, 5, 1], [[0, 4], [0, 5]], None, 1) == [[78, 5, 5, 2]]


places = st.tuples(st.integers(0, MAX_X), st.integers(0, ROWS - 1))


@given(places, st.integers(0, 5), st.lists(places, max_size=200), st.integers(-1, MAX_PADDLE_X))
def test_the_cores_agree_step_by_step(compiled, pure, place, direction, bricks, paddle):
    grids = [grid_of((*place, direction), bricks) for _ in range(2)]
    fast, slow = compiled.GridStepper(grids[0]), pure.GridStepper(grids[1])
    for _ in range(200):
        assert fast.step(paddle) == slow.step(paddle)
        assert fast.broken == slow.broken
        assert grids[0] == grids[1]


@pytest.mark.parametrize("ball", [(-1, 0, 0), (79, 0, 0), (0, 25, 0), (0, 0, 6), (0, -(2**31), -1)])
def test_a_ball_written_out_of_range_is_refused(core, ball):
    grid = Grid()
    stepper = core.GridStepper(grid)
    grid.put_ball(*ball)
    with pytest.raises(ValueError, match="no ball can be at"):
        stepper.step(NO_PADDLE)


@pytest.mark.parametrize("paddle", [-2, 75, 2**70])
def test_a_paddle_out_of_range_is_refused(core, paddle):
    with pytest.raises(ValueError, match="no paddle can be at"):
        core.GridStepper(Grid()).step(paddle)


@pytest.mark.parametrize(("name", "short"), [("cells", bytearray(10)), ("ball", Ints([1]))])
def test_arrays_of_the_wrong_size_are_refused(core, name, short):
    grid = Grid()
    setattr(grid, name, short)
    with pytest.raises(ValueError, match="a grid has 2000 cells"):
        core.GridStepper(grid)
