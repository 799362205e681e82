"""What Classic and Practice share: placing bricks, and stepping a ball with a report of it."""

from collections import Counter
from typing import Any, NamedTuple

from brickout.core.grid import COLUMNS, NO_BRICK, Grid, Surface, place_of
from brickout.core.interface import GridStepper
from brickout.core.rng import Rng

BRICK_ROWS = 11
BRICKS_PER_ROW = COLUMNS // 2
MAX_BRICKS = BRICK_ROWS * BRICKS_PER_ROW


class Stepped(NamedTuple):
    """The ball took a step: this says where it was, where it was going, and what it met."""

    x: int
    y: int
    direction: int
    surface: Surface
    broken: tuple[tuple[int, int], ...]


def step_ball(grid: Grid, stepper: GridStepper, paddle: int) -> Stepped:
    x, y, direction = grid.ball
    surface = Surface(stepper.step(paddle))
    cells = stepper.broken if surface is Surface.BRICK else ()
    broken = tuple(place_of(cell) for cell in cells if cell != NO_BRICK)
    return Stepped(x, y, direction, surface, broken)


def place_bricks(grid: Grid, count: int, rng: Rng) -> None:
    """Replace the bricks by `count` at random places. Nothing is retried, so it always ends."""
    if not 0 <= count <= MAX_BRICKS:
        raise ValueError(f"{count} bricks do not fit: the most is {MAX_BRICKS}")
    grid.cells[:] = bytes(len(grid.cells))
    rows = list(range(BRICK_ROWS)) * BRICKS_PER_ROW
    rng.shuffle(rows)
    for y, in_row in Counter(rows[:count]).items():
        # Place them as if one column wide in a shorter row, then give each its second column.
        columns = list(range(COLUMNS - in_row))
        rng.shuffle(columns)
        for earlier, column in enumerate(sorted(columns[:in_row])):
            grid.put_brick(column + earlier, y)


def trace_field(grid: Grid, paddle: int | None, moving: bool) -> dict[str, Any]:
    x, y, direction = grid.ball
    return {
        "paddle": paddle,
        "bricks": grid.bricks(),
        "ball": {"x": x, "y": y, "direction": direction, "moving": moving},
    }
