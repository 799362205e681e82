# Forecasts: how long a ball can fly straight before it may meet a brick or a wall, and on which
# axis. They belong to the look-ahead, so this has no twin.
#
# A forecast is not exact. It takes the ball to be a little larger than it is, by more than all its
# rounding. So an answer is too early if anything, which only costs time, and it may use floating
# point although that varies between machines.
#
# A path is followed in the view of the map that it runs most along, so that it crosses few lines,
# and what the ball covers of each is one range of bits. A place on a path is that of the ball's
# trailing edge along those lines, in the view's fixed point. A time is counted in parts of a tick.
# The lowest bit of a place or a time is not part of the number: it tells the axis of the contact.

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

from brick_map cimport BLOCK, BLOCK_BITS, COARSE, FINE, FRACTION, ONE, BrickMap, View, read_bits
from constants cimport BOTTOM, RIGHT
from tools cimport lowest_bit, pick, pick_wide, prefetch, unlikely

cdef enum:
    TICK = 4096  # parts
    TICK_BITS = 12
    HORIZON = 254  # ticks that a ball looks ahead, at most
    FURTHEST = 1024  # and cells
    LONGEST_PITCH = 0x40_0000  # cells; over FURTHEST, such a drift is lost in the margin
    WORD = 56  # bits that one read of a line gives
    LINES = 16  # that are searched cell by cell after the band in which such a search begins
    FETCHED_LINES = 8  # of each path, ahead of its search

cdef struct Pattern:  # how a path lies on the lines of its view
    const uint8_t *first[2]  # line, at each level
    Py_ssize_t[2] stride  # bytes from one line to the next
    uint64_t[2] mask  # the bits of one line that a ball may pass over
    int64_t pitch  # the distance from one line to the next
    int64_t dwell  # the distance for which a ball stays on a line
    int64_t width  # of a ball, along the lines
    float slowness  # the time for one unit of distance
    int steep  # whether it is followed along y

cdef struct Course:  # what is the same for all the balls of one heading and speed
    Pattern pattern
    const View *view  # that it is followed in
    const View *across  # that it drifts to
    double pitch  # in cells
    int64_t horizon  # the distance that it looks ahead
    int64_t stretch  # the distance that one word covers, if a line takes more than that; or 0
    int speed

cdef struct Path:  # a forecast that is ready to be searched
    Pattern pattern  # a copy, since a ball of another speed may replace its course
    const uint8_t *bits  # of the first line to search
    int64_t line, entry  # its number, and the place at which the ball's leading edge enters it
    int64_t start  # the ball's place
    int64_t rearmost  # an edge never goes back, so a margin need not reach behind this
    int64_t end  # of the search
    int64_t limit  # the place at which the ball meets a wall or the horizon


cdef inline void set_course(
    Course *course, const BrickMap *map, int speed, int dx, int dy
) noexcept nogil:
    cdef int side_x = RIGHT ^ (dx >> 31 & 2), side_y = BOTTOM ^ (dy >> 31 & 2), level, shift
    cdef bint steep = dy * map.views[side_y].scale > dx * map.views[side_x].scale
    cdef const View *view = &map.views[pick(steep, side_y, side_x)]
    cdef const View *across = &map.views[pick(steep, side_x, side_y)]
    # No division is by zero, since a ball that does not move on an axis is taken to creep.
    cdef double rate = max(pick(steep, dy, dx) * view.scale, 2.0 ** -20)  # the distance for a tick
    cdef double drift = max(pick(steep, dx, dy) * across.scale, rate / LONGEST_PITCH)
    cdef Pattern *pattern = &course.pattern
    course.speed, course.view, course.across, course.pitch = speed, view, across, rate / drift
    course.horizon = <int64_t>min(HORIZON * rate, <double>FURTHEST * ONE)
    pattern.pitch = <int64_t>(course.pitch * ONE)
    pattern.dwell = <int64_t>(course.pitch * (ONE + across.width))
    pattern.width, pattern.steep = view.width, steep
    pattern.slowness = <float>(TICK * (1 - 2.0 ** -20) / rate)  # early, by more than floats err
    cdef int64_t covered = pattern.dwell + view.width
    course.stretch = (WORD - 2) * ONE - view.width if covered > (WORD - 2) * ONE else 0
    for level in range(2):
        shift = level * BLOCK_BITS
        pattern.first[level] = view.first_lines[level][across.sense > 0]
        pattern.stride[level] = view.stride[level] * across.sense
        covered = pattern.dwell + view.width + ((1 << shift) - 1) * pattern.pitch
        pattern.mask[level] = (<uint64_t>1 << min((covered >> FRACTION + shift) + 2, WORD)) - 1


cdef inline void start_path(Path *path, const Course *course, int x, int y) noexcept nogil:
    """Forecast the walls, and find the part of a path that is over the grid."""
    cdef const View *view = course.view
    cdef const View *across = course.across
    cdef int at = pick(course.pattern.steep, y, x), beside = x ^ y ^ at
    cdef double tail = at * view.scale + view.tail, back = beside * across.scale + across.tail
    cdef int64_t start = <int64_t>tail & -2
    cdef int64_t line = max(<int64_t>back + across.margin >> FRACTION, <int64_t>0)
    # These are where the leading edge enters that line, reaches the wall, and passes the last line.
    cdef int64_t entry = <int64_t>((line * ONE - across.width - back) * course.pitch) + start
    cdef int64_t limit = <int64_t>((across.wall - back) * course.pitch) + start - 1 | 1
    cdef int64_t end = ((across.length >> FRACTION) - line) * course.pattern.pitch + entry
    cdef int64_t rearmost = min(max(start + view.margin, <int64_t>0), view.length)
    limit, end = min(limit, view.wall, start + course.horizon), min(end, view.length)
    if unlikely(course.stretch != 0) and entry < end and rearmost < view.length:
        limit = min(limit, max(entry, rearmost) + course.stretch)
    path.pattern, path.line, path.entry = course.pattern, line, entry
    path.start, path.rearmost, path.end, path.limit = start, rearmost, min(end, limit), limit
    path.bits = fetch_lines(&course.pattern, line, rearmost)


@cython.overflowcheck(False)  # the lines need not exist
cdef inline const uint8_t *fetch_lines(
    const Pattern *pattern, int64_t line, int64_t place
) noexcept nogil:
    """Start to fetch a few lines into the cache, and return the first."""
    cdef size_t bits = <size_t>pattern.first[FINE] + <size_t>(line * pattern.stride[FINE])
    for line in range(FETCHED_LINES):
        prefetch(bits + <size_t>((place >> FRACTION + 3) + line * pattern.stride[FINE]))
    return <const uint8_t *>bits


cdef inline int search(const Path *path) noexcept nogil:
    """Give the time for which a path is free. It is odd if the contact may be on the y axis.

    The search goes by turns in cells, near bricks, and in blocks, which leap the empty bands.
    """
    cdef const Pattern *pattern = &path.pattern
    cdef int64_t entry = path.entry, end = path.end, met = path.limit, rearmost = path.rearmost
    cdef int64_t pitch = pattern.pitch, line = path.line, stop, at, gap
    cdef int64_t lines = LINES + BLOCK - (line & BLOCK - 1)
    cdef const uint8_t *bits = path.bits
    cdef uint64_t word
    while True:
        stop = min(entry + lines * pitch, end)
        while entry < stop:
            at = max(entry, rearmost) >> FRACTION
            word = read_bits(bits, at) & pattern.mask[FINE]
            if unlikely(word != 0):  # the place is odd if the ball meets the brick as it enters
                gap = (at + lowest_bit(word) << FRACTION) - pattern.width
                met = pick_wide(gap < entry + pattern.dwell, min(met, max(gap, entry | 1)), met)
                end, stop = min(end, met), min(stop, met)
            entry += pitch
            bits += pattern.stride[FINE]
        if entry >= end:
            break
        line += lines
        bits = pattern.first[COARSE] + (line >> BLOCK_BITS) * pattern.stride[COARSE]
        while entry < end and not (
            read_bits(bits, max(entry, rearmost) >> FRACTION + BLOCK_BITS) & pattern.mask[COARSE]
        ):
            entry += BLOCK * pitch
            line += BLOCK
            bits += pattern.stride[COARSE]
        if entry >= end:
            break
        bits, lines = pattern.first[FINE] + line * pattern.stride[FINE], LINES + BLOCK
    cdef int time = <int>(max(met - path.start, <int64_t>0) * pattern.slowness)
    return time & -2 | met & 1 ^ pattern.steep
