# Where the bricks are, as one bit a cell, and how far a ball can fly among them. Only the
# look-ahead reads this, so it has no twin. It may show a brick that has gone, never the reverse.
#
# The bits are kept in four views, one for each side of the field. A view's lines run towards its
# side, so a ball that flies mostly that way finds the next brick of a line as the lowest set bit
# of one word. Each view has a second, coarse level with one bit for a block of 8 x 8 cells, on
# which a ball crosses empty space.

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from constants cimport BOTTOM, LEFT, OPEN, RIGHT, TOP
from space cimport Axis, Space, whole_cells
from tools cimport most, read_word
from world cimport Edges

cdef enum:
    FINE, COARSE
cdef enum:
    FRACTION = 24
    ONE = 0x100_0000
    BLOCK_BITS = 3
    BLOCK = 8  # cells each way
    RUN = 256  # cells that are checked for changes together
    RECHECK = 32  # calls between two checks of a run that is full
    # A world with no grid has huge cells, whose margin would keep balls awake far from the walls.
    NOMINAL_CELL = 16384

# One axis of the field. What is called `back` is for a ball that flies left or up, whose centre is
# then negated.
cdef struct Gauge:
    int start, cell, cells
    int length  # the cells, rounded up to whole blocks
    int lead, back_lead  # centre + lead, in whole cells, is the next line that a ball enters
    int wall, back_wall  # the largest that the centre can be
    # A ball lies over `under` cells, or one more if it has over `spare` steps to its next line.
    int under, spare
    float inverse  # of a cell, for `whole`

# The field, as a ball meets it on its way to one side. Lengths are in cells, with FRACTION bits of
# fraction, and places are counted from the first bit of a line.
cdef struct View:
    double scale, tail  # centre * scale + tail is a ball's trailing edge, less the margin
    int64_t margin  # that a forecast adds to each side of a ball, for all its rounding
    int64_t width  # of a ball with its margins; it is even
    int64_t wall  # where the trailing edge is as the ball meets it; it is even too
    int64_t length  # of a line
    int sense  # 1 if the side is the right or the bottom, or else -1
    int[2] stride  # bytes from one line to the next, at each level
    uint8_t *first_lines[2][2]  # at each level: the last line, and the first

cdef struct BrickMap:
    int columns, cells
    int widest  # the most cells that one side of a ball can touch
    uint8_t calls
    uint8_t *present  # 1 for each cell whose bits are set
    uint16_t *in_run  # how many of each run's cells those are
    uint8_t *in_block  # and of each block's
    Gauge x, y
    View[4] views


cdef inline float inverse_of(int divisor) noexcept nogil:
    """Give a little less than 1 / divisor, by more than floats can err in `quotient`."""
    return <float>(1 - 2.0 ** -20) / <float>divisor


@cython.overflowcheck(False)  # the remainder is small, though the products may wrap
cdef inline int quotient(int one, int other, int extra, int divisor, float inverse) noexcept nogil:
    """Return `(one * other + extra) // divisor` exactly, if that is from 0 to 2**18.

    Vectors cannot divide integers. The estimate is never too large, and at most one too small.
    """
    cdef int estimate = <int>((<float>one * <float>other + <float>extra) * inverse)
    cdef uint32_t left = <uint32_t>one * other + extra - <uint32_t>estimate * divisor
    return estimate + (<int>left >= divisor)


cdef inline int whole(int length, int cell, float inverse) noexcept nogil:
    """Stand in for `whole_cells`, whose shift some processors cannot vary within a vector."""
    length = most(length, 0)
    cdef int estimate = <int>(<float>length * inverse)
    return estimate + (length - estimate * cell >= cell)


cdef inline uint64_t read_bits(const uint8_t *line, int64_t first) noexcept nogil:
    """Read at least 57 bits of a line, from the bit `first`."""
    return read_word(line + (first >> 3)) >> (first & 7)


cdef inline int cells_under(const Axis *axis, int radius) noexcept nogil:
    return min(whole_cells(axis, 2 * radius + axis.cell - 2) + 1, axis.cells)


cdef inline void set_gauge(Gauge *gauge, const Axis *axis, int radius) noexcept nogil:
    cdef int cell = axis.cell if axis.cells else <int>NOMINAL_CELL
    gauge.start, gauge.cell, gauge.cells = axis.start, cell, axis.cells
    gauge.length = (axis.cells + BLOCK - 1) // BLOCK * BLOCK
    gauge.lead = radius + cell - 1 - axis.start
    gauge.back_lead = radius + cell - 1 + axis.start + axis.cells * cell
    gauge.under = (2 * radius + cell - 1) // cell
    gauge.spare, gauge.inverse = gauge.under * cell - 2 * radius, inverse_of(cell)


cdef inline void set_view(View *view, const Gauge *axis, int radius, bint forward) noexcept nogil:
    cdef double unit = <double>ONE / axis.cell
    cdef double origin = -axis.start if forward else axis.start + <double>axis.length * axis.cell
    view.sense, view.length = 1 if forward else -1, <int64_t>axis.length * ONE
    # A ball strays less than three units from its forecast's line, which errs by 2**-11 cells.
    view.margin = <int64_t>(4 * unit) + (ONE >> 11)
    view.width = <int64_t>(2 * radius * unit) + 2 * view.margin & -2
    # With half a unit to spare, a brick that a ball has just left is surely behind it.
    view.scale, view.tail = view.sense * unit, (origin - radius + 0.5) * unit - view.margin
    # A word may be read from any cell of a line, so eight empty bytes follow each.
    view.stride[FINE] = axis.length // 8 + 8
    view.stride[COARSE] = axis.length // BLOCK // 8 + 8


cdef inline bint read_wall(BrickMap *map, const Space *space, int side) noexcept nogil:
    """Catch up with the wall on one side, and say whether it has appeared."""
    cdef Gauge *gauge = &map.x if side & 1 else &map.y
    cdef bint forward = side == RIGHT or side == BOTTOM
    cdef int *wall = &gauge.wall if forward else &gauge.back_wall
    cdef int was = wall[0]
    wall[0] = (space.x.size if side & 1 else space.y.size) if forward else 0
    wall[0] -= 0 if space.walls[side] == OPEN else space.radius
    cdef View *view = &map.views[side]
    view.wall = <int64_t>(view.sense * wall[0] * view.scale + view.tail) - view.margin & -2
    return wall[0] < was


cdef inline size_t lay_out_map(BrickMap *map, const Space *space, size_t start) noexcept nogil:
    """Lay an empty map out in zeroed memory from the address `start`, and return its end."""
    map.columns, map.cells = space.x.cells, space.x.cells * space.y.cells
    map.widest = max(cells_under(&space.x, space.radius), cells_under(&space.y, space.radius))
    set_gauge(&map.x, &space.x, space.radius)
    set_gauge(&map.y, &space.y, space.radius)
    map.in_run = <uint16_t *>start
    start += (map.cells // RUN + 1) * sizeof(uint16_t)
    map.present = <uint8_t *>start
    start += map.cells
    map.in_block = <uint8_t *>start
    start += map.x.length * map.y.length // (BLOCK * BLOCK)
    cdef int side, level, stride, lines
    cdef View *view
    for side in range(4):
        view = &map.views[side]
        set_view(view, &map.x if side & 1 else &map.y, space.radius, side in (RIGHT, BOTTOM))
        for level in range(2):
            stride = view.stride[level]
            lines = (map.y.length if side & 1 else map.x.length) >> level * BLOCK_BITS
            view.first_lines[level][0] = <uint8_t *>(start + stride * lines - stride)
            view.first_lines[level][1] = <uint8_t *>start
            start += stride * lines
    return start + 8  # `bounce` reads the first word of a map, even if that has no cells


cdef inline void flip_bits(BrickMap *map, int level, int column, int row) noexcept nogil:
    cdef int side, line, bit, shift = level * BLOCK_BITS
    cdef View *view
    for side in range(4):
        view = &map.views[side]
        line, bit = (row if side & 1 else column), (column if side & 1 else row)
        if side == TOP or side == LEFT:
            bit = (map.x.length if side & 1 else map.y.length) - 1 - bit
        line, bit = line >> shift, bit >> shift
        view.first_lines[level][1][line * view.stride[level] + (bit >> 3)] ^= 1 << (bit & 7)


cdef inline void flip_cell(BrickMap *map, int cell) noexcept nogil:
    """Put a brick on the map, or take off the one that is there."""
    cdef int row = cell // map.columns, column = cell - row * map.columns
    cdef int change = -1 if map.present[cell] else 1
    cdef int block = row // BLOCK * (map.x.length // BLOCK) + column // BLOCK
    cdef int before = map.in_block[block]
    map.present[cell] ^= 1
    map.in_run[cell // RUN] = <uint16_t>(map.in_run[cell // RUN] + change)
    map.in_block[block] = <uint8_t>(before + change)
    flip_bits(map, FINE, column, row)
    if not before or not before + change:
        flip_bits(map, COARSE, column, row)


cdef inline bint differs(
    const BrickMap *map, const uint8_t *strength, int start, int end, bint empty
) noexcept nogil:
    """Compare whole runs of cells with the map. If it is `empty` there, it need not be read."""
    cdef size_t part = (end - start) >> 2, cell
    cdef const uint8_t *now = strength + start
    cdef const uint8_t *known = map.present + start
    cdef uint8_t seen = 0, one = 1
    if empty:  # in parts side by side, so that no step waits for the last
        for cell in range(part):
            seen |= now[cell] | now[part + cell] | now[2 * part + cell] | now[3 * part + cell]
        return seen != 0
    part *= 2
    for cell in range(part):
        seen |= min(now[cell], one) ^ known[cell] | min(now[part + cell], one) ^ known[part + cell]
    return seen != 0


cdef inline void copy_cells(
    BrickMap *map, const uint8_t *strength, int start, int end, Edges *new
) noexcept nogil:
    """Bring some cells of the map up to date, and widen `new` to the bricks that have appeared."""
    cdef int cell, row, column
    for cell in range(start, end):
        if (strength[cell] != 0) != map.present[cell]:
            flip_cell(map, cell)
            if map.present[cell]:
                row, column = cell // map.columns, cell % map.columns
                new.left, new.right = min(new.left, column), max(new.right, column + 1)
                new.top, new.bottom = min(new.top, row), row + 1


cdef inline int fullness(int bricks) noexcept nogil:
    return (bricks != 0) + bricks // RUN


cdef inline Edges refresh_map(BrickMap *map, const uint8_t *strength) noexcept nogil:
    """Catch up with the rules, and return the columns and rows in which bricks have appeared."""
    cdef Edges new = Edges(map.columns, map.cells, 0, 0)
    cdef int runs = map.cells // RUN, first = 0, end, run, bricks
    map.calls = (map.calls + 1) % RECHECK
    while first < runs:
        # Neighbouring runs go together if all are empty, all are full, or none is either.
        end, bricks = first + 1, map.in_run[first]
        while end < runs and fullness(map.in_run[end]) == fullness(bricks):
            end += 1
        # No brick can appear in a full run, and one that has gone can wait to be noticed.
        if bricks < RUN or not map.calls:
            if differs(map, strength, first * RUN, end * RUN, not bricks):
                for run in range(first, end):
                    if differs(map, strength, run * RUN, (run + 1) * RUN, not bricks):
                        copy_cells(map, strength, run * RUN, (run + 1) * RUN, &new)
        first = end
    end = map.cells // 64 * 64
    first = runs * RUN if differs(map, strength, runs * RUN, end, False) else end
    copy_cells(map, strength, first, map.cells, &new)
    return new
