# What a box does to balls: it aims, carries and pushes them. The twin of
# brickout/core/pure/boxes.py.

from libc.limits cimport INT_MAX
from libc.stdint cimport int64_t

from constants cimport NO_FACE, NO_SIDE, RIGHT, TOP
from space cimport Space, Stop, sweep
from tools cimport magnitude
from world cimport Edges, Point


cdef inline int lead(Edges box, int side, int x, int y) noexcept nogil:
    """Return how far a point lies outside one side of a box. Behind it, that is negative."""
    if side & 1:
        return x - box.right if side == RIGHT else box.left - x
    return box.top - y if side == TOP else y - box.bottom


cdef inline bint overlapping(Edges box, int x, int y, int radius) noexcept nogil:
    return (
        (box.left - radius < x) & (x < box.right + radius)
        & (box.top - radius < y) & (y < box.bottom + radius)
    )


cdef inline bint on_face(Edges box, int face, int x, int y) noexcept nogil:
    """Say whether a touching ball is on the face. A tip counts until its centre is past it."""
    return face != NO_FACE and lead(box, face, x, y) >= 0


cdef inline int stretch(
    Edges box, int face, int x, int y, int radius, int stretches
) noexcept nogil:
    """Say which of so many equal parts of the face a touching ball is on."""
    cdef int at = y if face & 1 else x
    cdef int low = box.top if face & 1 else box.left
    cdef int high = box.bottom if face & 1 else box.right
    return <int>(<int64_t>(at - low + radius) * stretches // (high - low + 2 * radius + 1))


cdef inline Point against(
    Edges box, int face, int side, int x, int y, int radius
) noexcept nogil:
    """Find the nearest place against one side of a box. On the face, the centre is over it."""
    if side == face:
        x, y = min(max(x, box.left), box.right), min(max(y, box.top), box.bottom)
    if side & 1:
        return Point(box.right + radius if side == RIGHT else box.left - radius, y)
    return Point(x, box.top - radius if side == TOP else box.bottom + radius)


cdef inline Point carry(
    const Space *space, Edges was, Edges box, int face, int x, int y
) noexcept nogil:
    """Take a held ball along with the middle of its box, until something stops it."""
    cdef int shifted_x = x + ((box.left + box.right) >> 1) - ((was.left + was.right) >> 1)
    cdef int shifted_y = y + ((box.top + box.bottom) >> 1) - ((was.top + was.bottom) >> 1)
    cdef Point to = against(box, face, face, shifted_x, shifted_y, space.radius)
    cdef Stop stop = sweep(space, x, y, to.x - x, to.y - y)
    return Point(x + stop.gone_x, y + stop.gone_y)


cdef inline Point push(
    const Space *space, Edges was, Edges box, int face, int x, int y
) noexcept nogil:
    """Choose the side of a moving box that a ball goes to, of those that it has a free path to.

    Best is the face, if only a tip caught the ball; then ahead of the box; then the nearest.
    """
    cdef int side, cost, best = INT_MAX
    cdef Point to, place = Point(x, y)
    for side in range(4):
        to = against(box, face, side, x, y, space.radius)
        if side == face and on_face(box, face, x, y):
            cost = -2
        elif lead(was, side, x, y) >= space.radius:
            cost = -1
        else:
            cost = magnitude(to.x - x) + magnitude(to.y - y)
        if cost < best and sweep(space, x, y, to.x - x, to.y - y).side == NO_SIDE:
            best, place = cost, to
    return place
