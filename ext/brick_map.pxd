# Where the bricks are, as one bit a cell, and how far a ball can fly among them. Only the
# look-ahead reads this, so it has no twin. It may show a brick that has gone, never the reverse.
#
# The bits are kept in four views, one for each side of the field. A view's lines run towards its
# side, so a ball that flies mostly that way finds the next brick of a line as the lowest set bit
# of one word. Each view has a second, coarse level with one bit for a block of 8 x 8 cells, on
# which a ball crosses empty space.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

from constants cimport BOTTOM, LEFT, OPEN, RIGHT, TOP
from space cimport Axis, Space, whole_cells
from tools cimport read_word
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
    MARGIN = 16  # empty lines before and after the grid, enough for a ball that is leaving it

cdef struct View:  # the field, as a ball meets it on its way to one side
    Axis axis
    int sense  # 1 if the side is the right or the bottom, or else -1
    int wall  # the largest that sense * centre can be
    int lead  # sense * centre + lead, in whole cells, is the next line that a ball enters

    # Measured in cells, with FRACTION bits of fraction, from the first bit of a line.
    double scale, tail  # centre * scale + tail is just inside a ball's trailing edge
    int64_t width  # from there to past its leading edge
    int64_t margin  # for all the rounding

    int length  # of a line, in cells: a whole number of blocks
    int[2] stride  # bytes from one line to the next, at each level
    uint8_t *first_lines[2][2]  # at each level: the last line, and the first

cdef struct BrickMap:
    int columns, cells
    int widest  # the most cells that one side of a ball can touch
    uint8_t calls
    uint8_t *present  # 1 for each cell whose bits are set
    uint16_t *in_run  # how many of each run's cells those are
    uint8_t *in_block  # and of each block's
    View[4] views


cdef inline uint64_t read_bits(const uint8_t *line, int64_t first) noexcept nogil:
    """Read at least 57 bits of a line, from the bit `first`."""
    return read_word(line + (first >> 3)) >> (first & 7)


cdef inline int cells_under(const Axis *axis, int radius) noexcept nogil:
    return min(whole_cells(axis, 2 * radius + axis.cell - 2) + 1, axis.cells)


cdef inline void set_view(View *view, const Axis *axis, int radius, bint forward) noexcept nogil:
    view.axis, view.sense = axis[0], 1 if forward else -1
    view.lead = -axis.start if forward else axis.start + axis.cells * axis.cell
    view.lead += radius + axis.cell - 1

    view.length = (axis.cells + BLOCK - 1) // BLOCK * BLOCK
    cdef double unit = <double>ONE / axis.cell
    cdef double origin = -axis.start if forward else axis.start + <double>view.length * axis.cell
    view.scale, view.tail = view.sense * unit, (origin - radius + 0.5) * unit
    # A ball strays less than three units from its forecast's line, which errs by 2**-11 cells.
    view.margin = <int64_t>(4 * unit) + (ONE >> 11)
    view.width = <int64_t>(2 * radius * unit) + view.margin
    # A word may be read from any cell of a line, so eight empty bytes follow each.
    view.stride[FINE] = view.length // 8 + 8
    view.stride[COARSE] = view.length // BLOCK // 8 + 8


cdef inline bint read_wall(BrickMap *map, const Space *space, int side) noexcept nogil:
    """Catch up with the wall on one side, and say whether it has appeared."""
    cdef View *view = &map.views[side]
    cdef int was = view.wall
    view.wall = view.axis.size if view.sense > 0 else 0
    view.wall -= 0 if space.walls[side] == OPEN else space.radius
    return view.wall < was


cdef inline size_t lay_out_map(BrickMap *map, const Space *space, size_t start) noexcept nogil:
    """Lay an empty map out in zeroed memory from the address `start`, and return its end."""
    map.columns, map.cells = space.x.cells, space.x.cells * space.y.cells
    map.widest = max(cells_under(&space.x, space.radius), cells_under(&space.y, space.radius))
    cdef int side, level, stride, lines
    cdef View *view
    for side in range(4):
        set_view(
            &map.views[side], &space.x if side & 1 else &space.y, space.radius,
            side == RIGHT or side == BOTTOM,
        )
    map.in_run = <uint16_t *>start
    start += (map.cells // RUN + 1) * sizeof(uint16_t)
    map.present = <uint8_t *>start
    start += map.cells
    map.in_block = <uint8_t *>start
    start += map.views[TOP].length * map.views[LEFT].length // (BLOCK * BLOCK)
    for side in range(4):
        view = &map.views[side]
        for level in range(2):
            stride, lines = view.stride[level], map.views[side ^ 1].length >> level * BLOCK_BITS
            start += stride * (MARGIN >> level * BLOCK_BITS)
            view.first_lines[level][0] = <uint8_t *>(start + stride * lines - stride)
            view.first_lines[level][1] = <uint8_t *>start
            start += stride * (lines + (MARGIN >> level * BLOCK_BITS))
    return start


cdef inline void flip_bits(BrickMap *map, int level, int column, int row) noexcept nogil:
    cdef int side, line, bit, shift = level * BLOCK_BITS
    cdef View *view
    for side in range(4):
        view = &map.views[side]
        line, bit = (row if side & 1 else column), (column if side & 1 else row)
        if side == TOP or side == LEFT:
            bit = view.length - 1 - bit
        line, bit = line >> shift, bit >> shift
        view.first_lines[level][1][line * view.stride[level] + (bit >> 3)] ^= 1 << (bit & 7)


cdef inline void flip_cell(BrickMap *map, int cell) noexcept nogil:
    """Put a brick on the map, or take off the one that is there."""
    cdef int row = cell // map.columns, column = cell - row * map.columns
    cdef int change = -1 if map.present[cell] else 1
    cdef int block = row // BLOCK * (map.views[RIGHT].length // BLOCK) + column // BLOCK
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
