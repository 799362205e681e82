# Free flight, which is most balls in most ticks. The twin of brickout/core/pure/flight.py.

cdef enum:
    BATCH = 256

cdef struct BallArrays:
    int count, capacity
    int *x
    int *y
    int *heading
    int *speed
    int *tag
    uint8_t *mode
    uint8_t *status


cdef int fly(
    const Space *space, const BallArrays *balls, int modes, int first, int count, int *near
) noexcept nogil:
    """List the flying balls of a batch in `near`, and return the length of the list."""
    cdef int ball, found = 0
    for ball in range(first, first + count):
        near[found] = ball
        found += balls.status[ball] == FLYING
    return found
