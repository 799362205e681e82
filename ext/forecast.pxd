# Forecasts: how long a ball can fly straight before it may meet a brick or a wall, and on which
# axis. They belong to the look-ahead, so this has no twin.
#
# A forecast is not exact. Its margins make every answer too early if anything, which only costs
# time, so it may use floating point although that varies between machines.
#
# A path is followed in the view of the map that it runs most along, so that it crosses few lines,
# and what the ball covers of each is one range of bits. Distances are measured along the lines, in
# cells with FRACTION bits of fraction. A time is counted in parts of a tick. The lowest bit of a
# distance or a time is not part of the number: it tells the axis of the contact.

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from brick_map cimport BLOCK_BITS, COARSE, FINE, FRACTION, ONE, BrickMap, View, read_bits
from constants cimport BOTTOM, RIGHT
from tools cimport lowest_bit, magnitude, most, pick, pick_wide, prefetch, unlikely

cdef enum:
    TICK = 256  # parts
    TICK_BITS = 8
    HORIZON = 254  # ticks that a ball looks ahead, at most
    FURTHEST = 1024  # and cells
    LINES = 28  # in one search, since to begin another costs as much
    FETCHED_LINES = 4  # of each fine search, ahead of it
    GROUP = 64  # paths that are searched together
    WORD = 56  # bits that one read of a line gives
    STRETCH = 40  # bits in one search, if a line has more than that; a ball's width must fit too
    LONGEST_PITCH = 0x4000  # cells; so no distance passes 2**29 cells, or 2**53 with its fraction

cdef struct Course:  # what is the same for all the balls of one heading and speed
    int speed, dx, dy
    uint8_t steep  # whether it is followed along y
    uint8_t[2] covered  # the most bits of one line that a ball passes over, at each level
    const View *view  # that it is followed in
    const View *across  # that it drifts to
    int[2] stretch  # the cells in one search, at each level
    int slope  # lines for each cell along, with 16 bits of fraction
    int horizon  # the time that it looks ahead
    float[2] slowness  # the time for one unit along the lines, and across them
    float rate, time  # the distance for a part of a tick, and the inverse
    int64_t pitch  # the distance from one line to the next
    int64_t dwell  # the distance for which a ball stays on a line

cdef struct Path:  # a forecast in the making
    Course course  # a copy, since a ball of another speed may replace it
    int64_t tail, back  # where the ball's trailing edges start: along the lines, and across them
    int64_t entry  # the distance at which its leading edge enters line 0
    int64_t gone, end  # the distance that is known to be free, and the distance to search
    int time  # at which it meets a wall, the horizon or the first brick found
    bint by_brick  # a guess that bricks are near, which decides the first level to search

# One stretch of a path. Its distances are where the trailing edge then is, less its margin.
cdef struct Search:
    const uint8_t *bits  # the first line
    int64_t stride, entry, stop, rearmost, pitch, dwell, width
    uint64_t mask
    int64_t origin  # what such a distance is at the start of the path
    int64_t reached  # the answer


cdef inline void set_course(
    Course *course, const BrickMap *map, int speed, int dx, int dy
) noexcept nogil:
    cdef int side_x = RIGHT ^ (dx >> 31 & 2), side_y = BOTTOM ^ (dy >> 31 & 2)
    cdef bint steep = dy * map.views[side_y].scale > dx * map.views[side_x].scale
    course.speed, course.dx, course.dy = speed, dx, dy
    cdef const View *view = &map.views[pick(steep, side_y, side_x)]
    cdef const View *across = &map.views[pick(steep, side_x, side_y)]
    course.steep, course.view, course.across = steep, view, across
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
    cdef int64_t covered
    cdef int level, shift
    for level in range(2):
        shift = level * BLOCK_BITS
        covered = view.width + view.margin + course.dwell + (course.pitch << shift) - course.pitch
        covered = (covered >> FRACTION + shift) + 2
        course.covered[level] = <uint8_t>min(covered, <int64_t>WORD)
        course.stretch[level] = (<int>(LINES * pitch) + 1 if covered <= WORD else STRETCH) << shift


cdef inline void start_path(
    Path *path, const Course *course, int x, int y, bint by_brick
) noexcept nogil:
    """Forecast the walls, and find the part of a path that is over the grid."""
    cdef const View *view = course.view
    cdef const View *across = course.across
    cdef int at = pick(course.steep, y, x), beside = x ^ y ^ at
    cdef int64_t time = min(
        <int64_t>(most(view.wall - view.sense * at - 2, 0) * course.slowness[0]) & -2,
        <int64_t>(most(across.wall - across.sense * beside - 2, 0) * course.slowness[1]) - 1 | 1,
        <int64_t>course.horizon,
    )
    cdef int64_t tail = <int64_t>(at * view.scale + view.tail)
    cdef int64_t back = <int64_t>(beside * across.scale + across.tail), front = back + across.width
    cdef int64_t entry = -(front >> FRACTION) * course.pitch
    entry -= (front & <int>ONE - 1) * (course.pitch >> 8) >> 16
    cdef int64_t gone = max(entry, -tail - view.width, <int64_t>0)
    cdef int64_t end = min(
        entry + (across.length - 1) * course.pitch + course.dwell,
        <int64_t>view.length * ONE - tail,
        <int64_t>((time + 1) * course.rate),
    )
    path.tail, path.back, path.entry, path.time = tail, back, entry, <int>time
    path.gone, path.end, path.by_brick = gone, end, by_brick
    memcpy(&path.course, course, sizeof(Course))


cdef inline void start_search(Search *stretch, const Path *path, int level) noexcept nogil:
    """Find where the next stretch of a path is on the map."""
    cdef const Course *course = &path.course
    cdef const View *view = course.view
    cdef int shift = level * BLOCK_BITS, sense = course.across.sense
    cdef int64_t origin = path.tail - view.margin & -2, stride = view.stride[level] * sense
    # An edge never goes back, so a margin need not reach behind where the ball starts.
    cdef int64_t drifted = (path.gone * course.slope >> 16) - course.across.margin
    cdef int64_t line = max(path.back + drifted, path.back, <int64_t>0) >> FRACTION + shift
    stretch.bits, stretch.stride = view.first_lines[level][sense > 0] + line * stride, stride
    stretch.entry = origin + path.entry + (line << shift) * course.pitch
    stretch.stop = origin + min(path.gone + <int64_t>course.stretch[level] * ONE, path.end)
    stretch.rearmost = max(origin + path.gone, path.tail, <int64_t>0)
    stretch.pitch, stretch.dwell = course.pitch << shift, course.dwell
    stretch.width = path.tail + view.width - origin + 1 & -2
    stretch.mask, stretch.origin = (<uint64_t>1 << course.covered[level]) - 1, origin


@cython.overflowcheck(False)  # the lines need not exist
cdef inline void fetch_lines(const Search *stretch) noexcept nogil:
    cdef size_t first = <size_t>stretch.bits + <size_t>(stretch.rearmost >> FRACTION + 3)
    cdef int line
    for line in range(FETCHED_LINES):
        prefetch(first + <size_t>(line * stretch.stride))


cdef inline int64_t search(const Search *stretch, int level) noexcept nogil:
    """Return how far a ball gets in a stretch before it meets a set bit.

    The answer is odd if the ball meets it by entering a line, and even if by flying along one.
    """
    cdef int to_bit = FRACTION + level * BLOCK_BITS
    cdef int64_t entry = stretch.entry, stop = stretch.stop, at, gap
    cdef const uint8_t *bits = stretch.bits
    cdef uint64_t word
    while entry < stop:
        at = max(entry, stretch.rearmost)
        word = read_bits(bits, at >> to_bit) & stretch.mask
        if unlikely(word != 0):
            gap = (at & -(<int64_t>1 << to_bit)) + (<int64_t>lowest_bit(word) << to_bit)
            gap -= stretch.width
            if level == COARSE:  # a rough answer will do, since a fine search follows
                return min(stop, max(gap, entry), entry + stretch.pitch)
            stop = pick_wide(gap < entry + stretch.dwell, min(stop, max(gap, entry | 1)), stop)
        entry += stretch.pitch
        bits += stretch.stride
    return stop


cdef inline void search_paths(Path *paths, int count) noexcept nogil:
    """Search up to GROUP paths to their ends, by turns in cells and in blocks.

    The processor cannot guess where a search ends, and so all else is kept out of those loops.
    """
    cdef Path *in_cells[GROUP]
    cdef Path *in_blocks[GROUP]
    cdef Search[GROUP] stretches
    cdef Path *path
    cdef Py_ssize_t fine = 0, coarse = 0, index
    cdef int64_t gone
    cdef bint found
    for index in range(count):
        path = in_cells[fine] = in_blocks[coarse] = &paths[index]
        fine += (path.gone < path.end) & path.by_brick
        coarse += (path.gone < path.end) & (path.by_brick ^ 1)
    while fine or coarse:
        for index in range(fine):
            start_search(&stretches[index], in_cells[index], FINE)
            fetch_lines(&stretches[index])
        for index in range(fine):
            stretches[index].reached = search(&stretches[index], FINE)
        for index in range(fine):
            path = in_blocks[coarse] = in_cells[index]
            gone = path.gone = max(stretches[index].reached - stretches[index].origin, path.gone)
            found = stretches[index].reached < stretches[index].stop
            path.time = min(
                path.time, pick(found, <int>(gone * path.course.time) & -2 | gone & 1, path.time)
            )
            coarse += (not found) & (gone < path.end)

        for index in range(coarse):
            start_search(&stretches[index], in_blocks[index], COARSE)
        for index in range(coarse):
            stretches[index].reached = search(&stretches[index], COARSE)
        fine = 0
        for index in range(coarse):
            path = in_cells[fine] = in_blocks[index]
            path.gone = max(stretches[index].reached - stretches[index].origin, path.gone)
            fine += path.gone < path.end
        coarse = 0


cdef inline int forecast(const Path *path) noexcept nogil:
    """Give the time for which a searched path is free. It is odd if the contact may be on y."""
    return most(path.time, 0) ^ path.course.steep
