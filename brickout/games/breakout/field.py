"""The size and shape of a playing field, which a game keeps in its state."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from brickout.arithmetic import clamp
from brickout.core.headings import PIXEL, Side
from brickout.core.rng import Rng
from brickout.core.world import MAX_BALLS, Balls, Bricks, World, walls
from brickout.games.protocol import Seats

MAX_LENGTH = 2048  # pixels

Length = Annotated[int, Meta(ge=1, le=MAX_LENGTH)]
Margin = Annotated[int, Meta(ge=0, le=MAX_LENGTH)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Field:
    """Lengths are in pixels from the top left corner inside the walls, with y downward."""

    width: Length
    height: Length
    columns: Length
    rows: Length
    cell_width: Length
    cell_height: Length
    grid_left: Margin = 0
    grid_top: Margin = 0
    paddle_top: Length
    paddle_height: Length
    capsule_width: Length
    capsule_height: Length
    ball_radius: Annotated[int, Meta(ge=PIXEL, le=16 * PIXEL)]  # in the core's units
    most_balls: Annotated[int, Meta(ge=1, le=MAX_BALLS)]
    seats: Seats = 1  # each has a paddle and a command

    def __post_init__(self) -> None:
        if not 2 * self.ball_radius < self.paddle_top * PIXEL < self.height * PIXEL:
            raise ValueError("the paddle is outside the field")

    @property
    def cells(self) -> int:
        return self.columns * self.rows

    @property
    def riding_y(self) -> int:
        """Give the height, in the core's units, of a ball that rests on a paddle."""
        return self.paddle_top * PIXEL - self.ball_radius

    def centre_of(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self.columns)
        return (
            self.grid_left + column * self.cell_width + self.cell_width // 2,
            self.grid_top + row * self.cell_height + self.cell_height // 2,
        )

    def cell_at(self, x: int, y: int) -> int:
        """Give the cell nearest to a place."""
        column = clamp((x - self.grid_left) // self.cell_width, 0, self.columns - 1)
        row = clamp((y - self.grid_top) // self.cell_height, 0, self.rows - 1)
        return row * self.columns + column

    def neighbours(self, cell: int) -> list[int]:
        """List the cells around a cell, corners included, in reading order."""
        row, column = divmod(cell, self.columns)
        return [
            near_row * self.columns + near_column
            for near_row in range(max(row - 1, 0), min(row + 2, self.rows))
            for near_column in range(max(column - 1, 0), min(column + 2, self.columns))
            if (near_row, near_column) != (row, column)
        ]

    def world(self, rng: Rng, balls: Balls, strength: bytearray) -> World:
        """Make the core's world over these balls and bricks. It has no paddle yet."""
        lengths = self.cell_width, self.cell_height, self.grid_left, self.grid_top
        width, height, left, top = (length * PIXEL for length in lengths)
        kinds = bytearray(len(strength))
        bricks = Bricks(self.columns, self.rows, width, height, left, top, strength, kinds)
        size = self.width * PIXEL, self.height * PIXEL
        return World(*size, self.ball_radius, walls(open_side=Side.BOTTOM), rng, balls, bricks)
