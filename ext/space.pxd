# Where a ball can go: the swept move's geometry. The twin of brickout/core/pure/space.py, which
# explains the staircase.

from libc.stdint cimport int64_t, uint8_t, uint32_t

from constants cimport (
    BODY, BOTTOM, BOX, BRICK, EDGE, MAX_BODY_TOUCHES, MAX_BOXES, NO_SIDE, OPEN, WALL,
)
from tools cimport magnitude, most, pick, sign
from world cimport Bodies, Boxes, Edges, Point

cdef struct Extent:  # of a box or a body: its row, two edges on one axis and two on the other
    int box, low, high, first, last

cdef struct Body:
    Edges at
    Edges ground  # that it has covered in this tick
    Point move
    bint pushing  # the ball that is making way

cdef struct Axis:
    int size, start, cell, cells, stride, forward
    int magic, magic_bits  # for `whole_cells`

cdef struct Span:
    int first, last

cdef struct Line:
    int index, gap, left

cdef struct Stop:
    int gone_x, gone_y, side

cdef struct Touch:
    int thing, which, kind

cdef struct Space:
    int radius
    uint8_t *walls
    uint8_t *strength
    uint8_t *kind
    Boxes boxes
    Bodies bodies
    # Checked copies, since another thread could change the arrays while the GIL is released.
    Edges[MAX_BOXES] edges
    int[MAX_BOXES] faces
    Body *checked
    int solid_count, near_count
    Extent[2][MAX_BOXES] solids  # as seen along x, and along y
    Extent *near[2]  # the bodies that sweeps meet, for as long as they stand
    Axis x, y


cdef inline void set_axis(
    Axis *axis, int size, int start, int cell, int cells, int stride, int forward
) noexcept nogil:
    axis.size, axis.start, axis.cell, axis.cells = size, start, cell, cells
    axis.stride, axis.forward = stride, forward
    axis.magic_bits = 28
    while cell >> (axis.magic_bits - 28):
        axis.magic_bits += 1
    axis.magic = <int>((<int64_t>1 << axis.magic_bits) // cell + 1)


cdef inline int whole_cells(const Axis *axis, int length) noexcept nogil:
    """Return `max(length, 0) // cell`, by a multiplication that is exact below 2**28."""
    return <int>(<int64_t>most(length, 0) * axis.magic >> axis.magic_bits)


cdef inline Span span(const Axis *axis, int low, int high) noexcept nogil:
    """Find the first and the last cell between two coordinates."""
    cdef int first = whole_cells(axis, low - axis.start)
    cdef int end = whole_cells(axis, high - axis.start + axis.cell - 1)
    return Span(first, min(end, axis.cells) - 1)


cdef inline bint has_brick(const uint8_t *line, int stride, int first, int last) noexcept nogil:
    """Search part of a line. Reading both ends, even if they are one cell, spares a branch."""
    if first > last:
        return False
    cdef int seen = line[first * stride] | line[last * stride]
    while last - first > 1 and not seen:
        first += 1
        seen = line[first * stride]
    return seen != 0


cdef inline Line next_line(const Axis *axis, int front, bint forward) noexcept nogil:
    """Find the next row or column that an edge enters, the steps to it, and how many are left."""
    cdef int depth = front - axis.start
    depth = pick(forward, depth, axis.cells * axis.cell - depth)
    cdef int passed = whole_cells(axis, depth + axis.cell - 1)
    cdef int left = axis.cells - passed
    return Line(pick(forward, passed, left - 1), passed * axis.cell - depth, most(left, 0))


cdef inline int drift(const Axis *along, int steps, int move, int sideways) noexcept nogil:
    """Return how far a ball has gone sideways when it is `steps` into its move along an axis."""
    if not sideways:
        return 0
    cdef int length = magnitude(move)
    cdef int tie = along.forward == BOTTOM  # x goes first
    cdef int64_t across = <int64_t>steps * magnitude(sideways)
    return <int>((across + length - 1 + tie) // length) * sign(sideways)


cdef inline void list_solid_boxes(Space *space, int ignored) noexcept nogil:
    """List for each axis the solid boxes whose bits are not set in `ignored`."""
    cdef Edges at
    cdef int box
    space.solid_count = 0
    for box in range(space.boxes.count):
        if space.boxes.solid[box] and not ignored >> box & 1:
            at = space.edges[box]
            space.solids[0][space.solid_count] = Extent(box, at.left, at.right, at.top, at.bottom)
            space.solids[1][space.solid_count] = Extent(box, at.top, at.bottom, at.left, at.right)
            space.solid_count += 1


cdef inline void list_body(Space *space, int row) noexcept nogil:
    cdef Edges at = space.checked[row].at
    space.near[0][space.near_count] = Extent(row, at.left, at.right, at.top, at.bottom)
    space.near[1][space.near_count] = Extent(row, at.top, at.bottom, at.left, at.right)
    space.near_count += 1


cdef inline void list_all_bodies(Space *space) noexcept nogil:
    cdef int row
    space.near_count = 0
    for row in range(space.bodies.count):
        if space.bodies.strength[row]:
            list_body(space, row)


cdef inline int leading_side(const Axis *along, int move) noexcept nogil:
    return along.forward ^ (move >> 31 & 2)


cdef inline int wall_gap(const Space *space, const Axis *along, int at, int side) noexcept nogil:
    """Count the steps to the wall on one side. At an open edge, the centre counts."""
    cdef int gap = pick(side == along.forward, along.size - at, at)
    return most(gap - pick(space.walls[side] == OPEN, 0, space.radius), 0)


cdef inline int clearance(
    const Space *space, const Axis *along, const Axis *across,
    int at, int beside, int move, int sideways, int reach,
) noexcept nogil:
    """Count how many of the first `reach` steps along one axis are free."""
    cdef int radius = space.radius, sense = sign(move), front = at + sense * radius
    cdef int index, gap, centre
    cdef const Extent *box
    cdef Span cells
    reach = min(reach, wall_gap(space, along, at, leading_side(along, move)))

    for index in range(space.solid_count):
        box = &space.solids[along.forward == BOTTOM][index]
        gap = pick(move > 0, box.low - front, front - box.high)
        if <uint32_t>gap < <uint32_t>reach:
            centre = beside + drift(along, gap, move, sideways)
            if box.first - radius < centre < box.last + radius:
                reach = gap
    for index in range(space.near_count):
        box = &space.near[along.forward == BOTTOM][index]
        gap = pick(move > 0, box.low - front, front - box.high)
        if <uint32_t>gap < <uint32_t>reach and space.bodies.strength[box.box]:
            centre = beside + drift(along, gap, move, sideways)
            if box.first - radius < centre < box.last + radius:
                reach = gap

    # Only a step over a line of the grid can meet a brick, so go from line to line.
    cdef Line line = next_line(along, front, move > 0)
    cdef int end = min(reach, line.gap + line.left * along.cell), base = line.index * along.stride
    gap = line.gap
    while gap < end:
        centre = beside + drift(along, gap, move, sideways)
        cells = span(across, centre - radius, centre + radius)
        if has_brick(space.strength + base, across.stride, cells.first, cells.last):
            return gap
        gap += along.cell
        base += sense * along.stride
    return reach


cdef inline Stop sweep(const Space *space, int x, int y, int dx, int dy) noexcept nogil:
    """Find how far a move gets in x and y, and the ball's side that stops it, or NO_SIDE."""
    cdef Stop stop = Stop(dx, dy, NO_SIDE)
    cdef int steps = clearance(space, &space.x, &space.y, x, y, dx, dy, magnitude(dx))
    if steps < magnitude(dx):
        stop = Stop(steps * sign(dx), drift(&space.x, steps, dx, dy), leading_side(&space.x, dx))
    steps = clearance(space, &space.y, &space.x, y, x, dy, dx, magnitude(stop.gone_y))
    if steps < magnitude(stop.gone_y):
        stop = Stop(drift(&space.y, steps, dy, dx), steps * sign(dy), leading_side(&space.y, dy))
    return stop


cdef inline int touches(const Space *space, int x, int y, int side, Touch *found) noexcept nogil:
    """List all that lies against one side of a ball, and return the length of the list."""
    cdef const Axis *along = &space.x if side & 1 else &space.y
    cdef const Axis *across = &space.y if side & 1 else &space.x
    cdef int at = pick(side & 1, x, y), beside = pick(side & 1, y, x), radius = space.radius
    cdef bint forward = side == along.forward
    cdef int front = at + pick(forward, radius, -radius)
    cdef int count = 0, index, cell, kind
    cdef const Extent *box
    cdef Span cells

    cdef Line line = next_line(along, front, forward)
    if line.left and not line.gap:
        cells = span(across, beside - radius, beside + radius)
        for index in range(cells.first, cells.last + 1):
            cell = line.index * along.stride + index * across.stride
            found[count] = Touch(BRICK, cell, space.kind[cell])
            count += space.strength[cell] != 0
    cdef int room = count + MAX_BODY_TOUCHES
    for index in range(space.near_count):
        box = &space.near[along.forward == BOTTOM][index]
        if front == pick(forward, box.low, box.high) and space.bodies.strength[box.box]:
            if box.first - radius < beside < box.last + radius and count < room:
                found[count] = Touch(BODY, box.box, space.bodies.kind[box.box])
                count += 1
    for index in range(space.solid_count):
        box = &space.solids[along.forward == BOTTOM][index]
        if front == pick(forward, box.low, box.high):
            if box.first - radius < beside < box.last + radius:
                found[count] = Touch(BOX, box.box, space.boxes.kind[box.box])
                count += 1
    if not wall_gap(space, along, at, side):
        kind = space.walls[side]
        found[count] = Touch(EDGE if kind == OPEN else WALL, side, kind)
        count += 1
    return count
