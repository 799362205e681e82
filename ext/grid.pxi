# Classic's ball, stepped cell by cell. The twin of brickout/core/pure/grid.py.

from brickout.core import grid as shared_grid
from brickout.core.arrays import Ints

cdef int COLUMNS = shared_grid.COLUMNS
cdef int ROWS = shared_grid.ROWS
cdef int MAX_X = shared_grid.MAX_X
cdef int PADDLE_ROW = shared_grid.PADDLE_ROW
cdef int PADDLE_WIDTH = shared_grid.PADDLE_WIDTH
cdef int MAX_PADDLE_X = shared_grid.MAX_PADDLE_X
cdef int NO_PADDLE = shared_grid.NO_PADDLE
cdef int NO_BRICK = shared_grid.NO_BRICK
cdef int[6] DX = shared_grid.DX
cdef int[6] DY = shared_grid.DY
cdef int[6][6] TURNS = shared_grid.TURNS

# The four walls have the numbers of the four sides.
cdef int GRID_BRICK = shared_grid.Surface.BRICK
cdef int PADDLE = shared_grid.Surface.PADDLE
cdef int NOTHING = shared_grid.Surface.NOTHING


@cython.final
cdef class GridStepper:
    """Steps the ball of one grid, in place."""

    cdef unsigned char[::1] _cells
    cdef int[::1] _ball
    cdef int[::1] _broken
    cdef readonly object broken

    def __cinit__(self, grid):
        shared_grid.check_sizes(grid)
        self._cells = grid.cells
        self._ball = grid.ball
        self.broken = Ints([NO_BRICK] * 3)
        self._broken = self.broken

    def step(self, paddle):
        """Move or turn the ball once, and return the surface that it met."""
        cdef int x = self._ball[0], y = self._ball[1], direction = self._ball[2]
        if not (0 <= x <= MAX_X and 0 <= y < ROWS and 0 <= direction < 6):
            shared_grid.check_ball(x, y, direction)
        if not within(paddle, NO_PADDLE, MAX_PADDLE_X):
            shared_grid.check_paddle(paddle)
        x += DX[direction]
        y += DY[direction]
        cdef int surface = self._meet(x, y, paddle)
        if surface == NOTHING:
            self._ball[0] = x
            self._ball[1] = y
        else:
            self._ball[2] = TURNS[surface][direction]
        return surface

    cdef int _meet(self, int x, int y, int paddle) noexcept nogil:
        if 0 <= y < ROWS and self._break_bricks(x, y):
            return GRID_BRICK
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

    cdef bint _break_bricks(self, int x, int y) noexcept nogil:
        cdef bint hit = False
        cdef int side, column, cell
        for side in range(3):
            column = x - 1 + side
            cell = y * COLUMNS + column
            if 0 <= column <= MAX_X and self._cells[cell]:
                self._cells[cell] = 0
                self._broken[side] = cell
                hit = True
            else:
                self._broken[side] = NO_BRICK
        return hit
