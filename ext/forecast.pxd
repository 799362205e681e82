# Forecasts: how long a ball can fly straight before it may meet a brick or a wall, and on which
# axis. They belong to the look-ahead, so this has no twin.
#
# `forecast` is not exact. Its margins make every answer too early if anything, which only costs
# time, so it may use floating point although that varies between machines. `locate` and
# `confirm` are exact: they find just what `sweep` and `touches` would, or else give up.
#
# A path is followed in the view of the map that it runs most along, so that it crosses few lines,
# and what the ball covers of each is one range of bits. Distances are measured along the lines, in
# cells with FRACTION bits of fraction. A time is counted in parts of a tick. The lowest bit of a
# distance or a time is not part of the number: it tells the axis of the contact.

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from brick_map cimport BLOCK, BLOCK_BITS, COARSE, FINE, FRACTION, ONE, BrickMap, View, read_bits
from constants cimport BOTTOM, BRICK, EDGE, OPEN, RIGHT, WALL
from space cimport Space, Span, Stop, Touch, span, whole_cells
from tools cimport lowest_bit, magnitude, most, pick, pick_wide, prefetch, unlikely

cdef enum:
    TICK = 256  # parts
    TICK_BITS = 8
    HORIZON = 254  # ticks that a ball looks ahead, at most
    FURTHEST = 1024  # and cells
    FIRST_STRETCH = 32  # cells in the search that takes a ball away from a brick
    STRETCH = 40  # bits in one search of a line; with a ball's width, they fit in a word
    LONGEST_PITCH = 0x4000  # cells; so no distance passes 2**29 cells, or 2**53 with its fraction

cdef struct Course:  # what is the same for all the balls of one heading and speed
    int speed, dx, dy
    uint8_t along, across  # the sides of the view that it is followed in, and that it drifts to
    int slope  # lines for each cell along, with 16 bits of fraction
    int horizon  # the time that it looks ahead
    float[2] slowness  # the time for one unit towards `along`, and towards `across`
    float rate, time  # the distance for a part of a tick, and the inverse
    int64_t pitch  # the distance from one line to the next
    int64_t dwell  # the distance for which a ball stays on a line

cdef struct Contact:  # that a ball will make, if there is anything there
    Stop stop
    int first, cells  # of the grid, along the ball's side
    bint wall

cdef struct Path:
    const Course *course
    const View *view
    const View *across
    int64_t tail, back  # where the ball's trailing edges start: along the lines, and across them
    int64_t line, entry  # the line of its leading edge, and the distance at which it entered that


cdef inline void set_course(
    Course *course, const BrickMap *map, int speed, int dx, int dy
) noexcept nogil:
    cdef int side_x = RIGHT ^ (dx >> 31 & 2), side_y = BOTTOM ^ (dy >> 31 & 2)
    cdef bint steep = dy * map.views[side_y].scale > dx * map.views[side_x].scale
    course.speed, course.dx, course.dy = speed, dx, dy
    course.along, course.across = pick(steep, side_y, side_x), pick(steep, side_x, side_y)
    cdef const View *view = &map.views[course.along]
    cdef const View *across = &map.views[course.across]
    # No division is by zero, since a ball that does not move on an axis is taken to creep.
    cdef double forward = magnitude(pick(steep, dy, dx)) + 2.0 ** -20
    cdef double sideways = magnitude(pick(steep, dx, dy)) + 2.0 ** -20
    cdef double rate = forward * view.scale * view.sense  # the distance for a tick
    cdef double pitch = rate / (sideways * across.scale * across.sense)
    # A ball that hardly drifts is taken to enter the next line early, and never to leave its own.
    cdef bint straight = pitch > LONGEST_PITCH
    pitch = LONGEST_PITCH if straight else pitch
    course.pitch = <int64_t>(pitch * ONE)
    course.dwell = <int64_t>((ONE + across.width + across.margin) * pitch) + straight * course.pitch
    course.slope = 0 if straight else <int>(65536 / pitch)
    cdef double early = 1 - 2.0 ** -20  # more than makes up for rounding to a float
    course.slowness = [TICK * early / forward, TICK * early / sideways]
    course.rate, course.time = rate / TICK / early, TICK * early / rate
    course.horizon = <int>(TICK * min(<double>HORIZON, <double>FURTHEST * ONE / rate))


cdef inline int64_t search(const Path *path, int level, int64_t start, int64_t stop) noexcept nogil:
    """Return how far a ball gets, from `start` to `stop`, before it meets a set bit.

    The answer is odd if the ball meets it by entering a line, and even if by flying along one.
    """
    cdef const Course *course = path.course
    cdef const View *view = path.view
    cdef int shift = level * BLOCK_BITS, to_bit = FRACTION + shift
    # An edge never goes back, so a margin need not reach behind where the ball starts.
    cdef int64_t tail = path.tail - view.margin, nose = path.tail + view.width
    cdef int64_t rearmost = max(tail + start, path.tail, <int64_t>0)
    cdef int64_t drifted = (start * course.slope >> 16) - path.across.margin
    cdef int64_t line = max(path.back + drifted, path.back, <int64_t>0) >> to_bit
    cdef int64_t entry = path.entry + ((line << shift) - path.line) * course.pitch, bit, gap
    cdef int64_t pitch = course.pitch << shift, dwell = course.dwell - course.pitch + pitch
    cdef int64_t covered = min(((nose - tail + dwell) >> to_bit) + 2, <int64_t>56)
    cdef uint64_t word, mask = (<uint64_t>1 << covered) - 1
    cdef int64_t stride = view.stride[level] * path.across.sense
    cdef const uint8_t *bits = view.first_lines[level][path.across.sense > 0] + line * stride
    while entry < stop:
        bit = max(tail + entry, rearmost) >> to_bit
        word = read_bits(bits, bit) & mask
        if unlikely(word != 0):
            gap = ((bit + lowest_bit(word)) << to_bit) - nose
            if level == COARSE:  # a rough answer will do, since a fine search follows
                return max(min(stop, max(gap, entry), entry + pitch), start)
            stop = pick_wide(gap < entry + dwell, min(stop, max(gap & -2, entry | 1)), stop)
        entry += pitch
        bits += stride
    return max(stop, start)


cdef inline int forecast(
    const BrickMap *map, const Course *course, int x, int y, bint by_brick
) noexcept nogil:
    """Return a time for which a ball meets nothing. It is odd if the contact may then be on y.

    `by_brick` is a guess that there are bricks nearby, which decides the first level to search.
    """
    cdef const View *view = &map.views[course.along]
    cdef const View *across = &map.views[course.across]
    cdef int steep = ~course.along & 1, at = pick(steep, y, x), beside = x ^ y ^ at
    cdef int64_t time = min(
        <int64_t>(most(view.wall - view.sense * at - 2, 0) * course.slowness[0]) & -2,
        <int64_t>(most(across.wall - across.sense * beside - 2, 0) * course.slowness[1]) - 1 | 1,
        <int64_t>course.horizon,
    )

    cdef Path path
    path.course, path.view, path.across = course, view, across
    path.tail = <int64_t>(at * view.scale + view.tail)
    path.back = <int64_t>(beside * across.scale + across.tail)
    cdef int64_t front = path.back + across.width
    path.line = front >> FRACTION
    path.entry = -((front & <int>ONE - 1) * (course.pitch >> 8) >> 16)
    # Only the part of the path that is over the grid is searched, by turns in cells and in blocks.
    cdef int64_t gone = max(
        path.entry - path.line * course.pitch, -path.tail - view.width, <int64_t>0
    )
    cdef int64_t end = min(
        path.entry + (across.length - 1 - path.line) * course.pitch + course.dwell,
        <int64_t>view.length * ONE - path.tail,
        <int64_t>((time + 1) * course.rate),
    )
    cdef int64_t stop, stretch = <int64_t>FIRST_STRETCH * ONE
    while gone < end:
        if by_brick:
            stop = min(gone + stretch, end)
            gone = search(&path, FINE, gone, stop)
            if gone < stop:
                time = min(time, <int64_t>(gone * course.time) & -2 | gone & 1)
                break
            if gone == end:
                break
        by_brick, stretch = True, <int64_t>STRETCH * ONE
        gone = search(&path, COARSE, gone, min(gone + BLOCK * stretch, end))
    return <int>max(time, <int64_t>0) ^ steep


cdef inline void locate(
    Contact *contact, const BrickMap *map, int radius, int x, int y, int dx, int dy, int free
) noexcept nogil:
    """Find the exact place at which a move reaches the end of a forecast. No box may be near.

    `free` is the forecast, in parts of this move. This has no branches, so calls can overlap.
    """
    cdef int upright = free & 1
    cdef int at = pick(upright, y, x), beside = x ^ y ^ at
    cdef int move = pick(upright, dy, dx), sideways = dx ^ dy ^ move
    cdef int side = (RIGHT + upright) ^ (move >> 31 & 2)
    cdef const View *view = &map.views[side]
    cdef const View *other = &map.views[(BOTTOM - upright) ^ (sideways >> 31 & 2)]
    cdef int length = magnitude(move), breadth = magnitude(sideways)
    free -= upright

    # The contact must be at the first line or wall that comes after the free part.
    at *= view.sense
    cdef int line = whole_cells(&view.axis, at + view.lead + (length * free >> TICK_BITS))
    cdef int gap = (line + 1) * view.axis.cell - 1 - at - view.lead, wall = most(view.wall - at, 0)
    gap = pick(line < view.axis.cells, gap, length)
    cdef int steps = min(gap, wall, length)
    cdef uint32_t divisor = most(length, 1), tie = upright & (breadth != 0)
    cdef int drift = <int>((<uint32_t>steps * <uint32_t>breadth + divisor + tie - 1) // divisor)
    # And the ball must come to no line or wall on the other axis before that.
    at = beside * other.sense
    cdef int passed = whole_cells(&other.axis, at + other.lead + (breadth * free >> TICK_BITS))
    cdef bint exact = (steps < length) & (at + drift <= other.wall) & (
        (at + other.lead + drift < (passed + 1) * other.axis.cell) | (passed >= other.axis.cells)
    )

    drift *= other.sense
    cdef Span cells = span(&other.axis, beside + drift - radius, beside + drift + radius)
    contact.cells = (cells.last + 1 - cells.first) & -(exact & (steps == gap))
    contact.first = view.first_cell + line * view.pace + cells.first * other.axis.stride
    contact.wall = exact & (steps == wall)
    steps *= view.sense
    contact.stop.gone_x = pick(upright, drift, steps)
    contact.stop.gone_y, contact.stop.side = drift ^ steps ^ contact.stop.gone_x, side


@cython.overflowcheck(False)
cdef inline void fetch(const Contact *contact, const Space *space) noexcept nogil:
    """Start to fetch the cells of a contact into the cache. No address need be valid."""
    cdef size_t first = contact.first, last = contact.first
    last += <size_t>(contact.cells - 1) * pick(contact.stop.side & 1, space.y.stride, 1)
    prefetch(<size_t>space.strength + first)
    prefetch(<size_t>space.kind + first)
    prefetch(<size_t>space.strength + last)
    prefetch(<size_t>space.kind + last)


cdef inline int confirm(
    const Contact *contact, const Space *space, const BrickMap *map, Touch *found
) noexcept nogil:
    """List what a ball touches at a located contact, and return how many: 0 if nothing is sure."""
    cdef int side = contact.stop.side, count = 0, cells = contact.cells, cell = contact.first, index
    cdef int stride = map.views[side ^ 1].axis.stride
    if cells > 0:
        for index in range(map.views[side ^ 1].widest):  # a count that never varies
            found[count] = Touch(BRICK, cell, space.kind[cell])
            count += (space.strength[cell] != 0) & (index < cells)
            cell += stride & -(index + 1 < cells)
    if contact.wall:
        found[count] = Touch(EDGE if space.walls[side] == OPEN else WALL, side, space.walls[side])
        count += 1
    return count
