"""The arrays' own methods change what they are asked to, or refuse and change nothing."""

import pytest

from brickout.core.grid import MAX_X, ROWS, Grid
from brickout.core.headings import PIXEL
from brickout.core.rng import Rng
from brickout.core.tables import Reaction, Tables
from brickout.core.world import Balls, Boxes, Bricks


@pytest.mark.parametrize("place", [(3, 0), (-1, 1), (0, -1), (0, 2), (4, -1)])
def test_a_brick_outside_the_grid_is_refused(place):
    bricks = Bricks.empty(3, 2, PIXEL, PIXEL)
    with pytest.raises(IndexError, match="no cell"):
        bricks.put(*place, strength=1, kind=1)
    assert bricks == Bricks.empty(3, 2, PIXEL, PIXEL)


def test_a_brick_of_an_impossible_kind_is_not_half_put():
    bricks = Bricks.empty(3, 2, PIXEL, PIXEL)
    with pytest.raises(ValueError, match="range"):
        bricks.put(0, 0, strength=1, kind=256)
    assert bricks.count() == 0


@pytest.mark.parametrize("cell", [-1, 6])
def test_a_cell_outside_the_grid_has_no_edges(cell):
    with pytest.raises(IndexError, match="no cell"):
        Bricks.empty(3, 2, PIXEL, PIXEL).edges(cell)


@pytest.mark.parametrize("place", [(MAX_X + 1, 0), (MAX_X + 2, 0), (-1, 1), (0, -1), (0, ROWS)])
def test_a_classic_brick_outside_the_field_is_refused(place):
    grid = Grid()
    with pytest.raises(IndexError, match="no brick"):
        grid.put_brick(*place)
    assert grid == Grid()


def test_an_impossible_box_is_not_half_added():
    boxes = Boxes()
    with pytest.raises(ValueError, match="range"):
        boxes.add(0, 0, 1, 1, kind=256)
    assert boxes == Boxes()
    boxes.add(0, 0, 1, 1)
    with pytest.raises(IndexError, match="no box"):
        boxes.edges(-1)


def test_copies_turn_by_a_repeating_series_of_angles_from_their_own_parents():
    balls, tables = Balls.empty(500), Tables(lambda *_: Reaction())
    for heading in range(200):
        balls.add(0, 0, 359 - heading, 1)
    assert balls.multiply(2, 30, tables, Rng(1)) == 200
    turns = [
        (balls.heading[200 + row] - balls.heading[row] + 180) % 360 - 180 for row in range(200)
    ]
    assert turns[61:] == turns[:-61]
    assert {abs(turn) for turn in turns} <= set(range(1, 31))
