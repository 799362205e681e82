"""Classic's ball, stepped cell by cell. The twin of ext/grid.pxd."""

from brickout.core.arrays import Ints
from brickout.core.grid import (
    COLUMNS,
    DX,
    DY,
    MAX_X,
    NO_BRICK,
    NO_PADDLE,
    PADDLE_ROW,
    PADDLE_WIDTH,
    ROWS,
    TURNS,
    Grid,
    Surface,
    check_ball,
    check_paddle,
    check_sizes,
)

TOP, RIGHT, BOTTOM, LEFT, BRICK, PADDLE, NOTHING = map(int, Surface)


class GridStepper:
    """A stepper steps the ball of one grid, in place."""

    def __init__(self, grid: Grid) -> None:
        check_sizes(grid)
        self._cells = grid.cells
        self._ball = grid.ball
        # After a step that met bricks: the cell broken to the left, straight ahead and to the
        # right, or NO_BRICK.
        self.broken = Ints([NO_BRICK] * 3)

    def step(self, paddle: int) -> int:
        """Move or turn the ball once, and return the surface that it met."""
        x, y, direction = self._ball
        check_ball(x, y, direction)
        check_paddle(paddle)
        x += DX[direction]
        y += DY[direction]
        surface = self._surface_at(x, y, paddle)
        if surface == NOTHING:
            self._ball[0] = x
            self._ball[1] = y
        else:
            self._ball[2] = TURNS[surface][direction]
        return surface

    def _surface_at(self, x: int, y: int, paddle: int) -> int:
        if 0 <= y < ROWS and self._break_bricks(x, y):
            return BRICK
        if y == PADDLE_ROW and paddle != NO_PADDLE and paddle - 1 <= x < paddle + PADDLE_WIDTH:
            return PADDLE
        if y < 0:
            return TOP
        if x > MAX_X:
            return RIGHT
        if y >= ROWS:
            return BOTTOM
        if x < 0:
            return LEFT
        return NOTHING

    def _break_bricks(self, x: int, y: int) -> bool:
        hit = False
        for side in range(3):
            column = x - 1 + side
            cell = y * COLUMNS + column
            if 0 <= column <= MAX_X and self._cells[cell]:
                self._cells[cell] = 0
                self.broken[side] = cell
                hit = True
            else:
                self.broken[side] = NO_BRICK
        return hit
