# Classic's ball, stepped cell by cell. The twin of brickout/core/pure/grid.py.

from libc.stdint cimport uint8_t

from constants cimport (
    COLUMNS, MAX_X, NO_BRICK, NO_PADDLE, PADDLE_ROW, PADDLE_WIDTH, ROWS, SURFACE_BOTTOM,
    SURFACE_BRICK, SURFACE_LEFT, SURFACE_NOTHING, SURFACE_PADDLE, SURFACE_RIGHT, SURFACE_TOP,
)


cdef inline int surface_at(uint8_t *cells, int *broken, int x, int y, int paddle) noexcept nogil:
    """Return the surface that a ball meets on entering a cell, and break the bricks there."""
    if 0 <= y < ROWS and break_bricks(cells, broken, x, y):
        return SURFACE_BRICK
    if y == PADDLE_ROW and paddle != NO_PADDLE and paddle - 1 <= x < paddle + PADDLE_WIDTH:
        return SURFACE_PADDLE
    if y < 0:
        return SURFACE_TOP
    if x > MAX_X:
        return SURFACE_RIGHT
    if y >= ROWS:
        return SURFACE_BOTTOM
    if x < 0:
        return SURFACE_LEFT
    return SURFACE_NOTHING


cdef inline bint break_bricks(uint8_t *cells, int *broken, int x, int y) noexcept nogil:
    cdef bint hit = False
    cdef int side, column, cell
    for side in range(3):
        column = x - 1 + side
        cell = y * COLUMNS + column
        if 0 <= column <= MAX_X and cells[cell]:
            cells[cell] = 0
            broken[side] = cell
            hit = True
        else:
            broken[side] = NO_BRICK
    return hit
