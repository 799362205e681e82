# The arrays of brickout/core/world.py, as C sees them.

from libc.stdint cimport uint8_t

cdef struct Point:
    int x, y

cdef struct Edges:
    int left, top, right, bottom

cdef struct Balls:
    int count, capacity
    int *x
    int *y
    int *heading
    int *speed
    int *tag
    uint8_t *mode
    uint8_t *status

cdef struct Bodies:
    int count
    int *left
    int *top
    int *width
    int *height
    int *dx
    int *dy
    uint8_t *strength
    uint8_t *kind

cdef struct Boxes:
    int count
    int *left
    int *top
    int *right
    int *bottom
    uint8_t *kind
    uint8_t *face
    uint8_t *solid

cdef struct Ball:  # a copy of one row, so that what is used is what was checked
    int row, x, y, heading, speed, mode, status


cdef inline Ball ball_at(const Balls *balls, int row) noexcept nogil:
    return Ball(
        row, balls.x[row], balls.y[row], balls.heading[row], balls.speed[row], balls.mode[row],
        balls.status[row],
    )
