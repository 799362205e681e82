"""Classic's field: its arrays and its transition table, which both cores share."""

from dataclasses import dataclass, field
from enum import IntEnum

from brickout.core.arrays import Ints

COLUMNS = 80
ROWS = 25
MAX_X = COLUMNS - 2  # a ball or a brick is two columns wide, and x names the left one
PADDLE_ROW = 20
PADDLE_WIDTH = 6
MAX_PADDLE_X = COLUMNS - PADDLE_WIDTH
NO_PADDLE = -1
NO_BRICK = -1
IMPOSSIBLE = -1


class Direction(IntEnum):
    """This enum names the six ways that Classic's ball can fly."""

    UP = 0
    UP_RIGHT = 1
    DOWN_RIGHT = 2
    DOWN = 3
    DOWN_LEFT = 4
    UP_LEFT = 5


class Surface(IntEnum):
    """This enum names what a step met. All but NOTHING are rows of `TURNS`."""

    TOP = 0
    RIGHT = 1
    BOTTOM = 2
    LEFT = 3
    BRICK = 4
    PADDLE = 5
    NOTHING = 6


DX = (0, 1, 1, 0, -1, -1)
DY = (-1, -1, 1, 1, 1, -1)

# TURNS[surface][direction] is the direction after the bounce. No ball meets a wall that it is
# not flying towards, hence the impossible entries.
_X = IMPOSSIBLE
TURNS = (
    (3, 2, _X, _X, _X, 4),
    (_X, 5, 4, _X, _X, _X),
    (_X, _X, 1, 0, 5, _X),
    (_X, _X, _X, _X, 2, 1),
    (3, 2, 1, 0, 5, 4),
    (3, 2, 1, 0, 5, 4),
)


@dataclass(slots=True)
class Grid:
    """A grid holds the state that a stepper works on, in place."""

    # One byte a cell, row after row; set in the cell of a brick's left column.
    cells: bytearray = field(default_factory=lambda: bytearray(COLUMNS * ROWS))
    # x, y and direction.
    ball: Ints = field(default_factory=lambda: Ints.zeros(3))

    def __post_init__(self) -> None:
        check_sizes(self)
        check_ball(*self.ball)

    def copy(self) -> "Grid":
        return Grid(self.cells.copy(), Ints(self.ball))

    def put_ball(self, x: int, y: int, direction: int) -> None:
        self.ball[0], self.ball[1], self.ball[2] = x, y, direction

    def put_brick(self, x: int, y: int) -> None:
        if not (0 <= x <= MAX_X and 0 <= y < ROWS):
            raise IndexError(f"no brick can be at ({x}, {y})")
        self.cells[y * COLUMNS + x] = 1

    def brick_count(self) -> int:
        return len(self.cells) - self.cells.count(0)

    def bricks(self) -> list[tuple[int, int]]:
        return [place_of(cell) for cell, brick in enumerate(self.cells) if brick]


def place_of(cell: int) -> tuple[int, int]:
    """Return the x and y of a cell."""
    return cell % COLUMNS, cell // COLUMNS


# Both cores validate with these, so their errors are the same.


def check_sizes(grid: Grid) -> None:
    if len(grid.cells) != COLUMNS * ROWS or len(grid.ball) != 3:
        raise ValueError(f"a grid has {COLUMNS * ROWS} cells and one ball")


def check_ball(x: int, y: int, direction: int) -> None:
    if not (0 <= x <= MAX_X and 0 <= y < ROWS and 0 <= direction < len(DX)):
        raise ValueError(f"no ball can be at ({x}, {y}) with direction {direction}")


def check_paddle(paddle: int) -> None:
    if not NO_PADDLE <= paddle <= MAX_PADDLE_X:
        raise ValueError(f"no paddle can be at {paddle}")
