# Where a ball can go: the swept move's geometry. The twin of brickout/core/pure/space.py, which
# explains the staircase.

cdef struct Edges:
    int left, top, right, bottom

cdef struct Extent:  # of a box: its row, its two edges on one axis and its two on the other
    int box, low, high, first, last

cdef struct Axis:
    int size, start, cell, cells, stride, forward
    Extent[MAX_BOXES] boxes

cdef struct Span:
    int first, end

cdef struct Stop:
    int gone_x, gone_y, side

cdef struct Touch:
    int thing, which, kind

cdef struct BoxArrays:
    int count
    int *left
    int *top
    int *right
    int *bottom
    uint8_t *kind
    uint8_t *face
    uint8_t *solid

cdef struct Space:
    int radius
    uint8_t *walls
    uint8_t *strength
    uint8_t *kind
    BoxArrays boxes
    # Checked copies, since another thread could change the arrays while the GIL is released.
    Edges[MAX_BOXES] edges
    int[MAX_BOXES] faces
    int solid_count
    Axis x, y


cdef int *bind_ints(list views, int[::1] array) except? NULL:
    """The array's memory, which stays in place for as long as `views` lives."""
    views.append(array)
    return &array[0] if array.shape[0] else NULL


cdef uint8_t *bind_bytes(list views, uint8_t[::1] array) except? NULL:
    views.append(array)
    return &array[0] if array.shape[0] else NULL


cdef void bind_axis(
    Axis *axis, int size, int start, int cell, int cells, int stride, int forward
) noexcept:
    axis.size, axis.start, axis.cell, axis.cells = size, start, cell, cells
    axis.stride, axis.forward = stride, forward


cdef inline Span span(const Axis *axis, int low, int high) noexcept nogil:
    """The cells between two coordinates, as their shares of a cell's index."""
    cdef int first = min(max(low - axis.start, 0) // axis.cell, axis.cells)
    cdef int end = min(max(high - axis.start + axis.cell - 1, 0) // axis.cell, axis.cells)
    return Span(first * axis.stride, end * axis.stride)


cdef inline int drift(const Axis *along, int steps, int move, int sideways) noexcept nogil:
    """How far a ball has gone sideways when it is `steps` into its move along an axis."""
    if not sideways:
        return 0
    cdef int length = abs(move)
    cdef int tie = along.forward == BOTTOM  # x goes first
    cdef int gone = <int>((<int64_t>steps * abs(sideways) + length - 1 + tie) // length)
    return gone if sideways > 0 else -gone


cdef int bind_space(Space *space, list views, world) except -1:
    bricks, boxes = world.bricks, world.boxes
    space.radius = world.radius
    space.walls = bind_bytes(views, world.walls)
    space.strength = bind_bytes(views, bricks.strength)
    space.kind = bind_bytes(views, bricks.kind)
    space.boxes = BoxArrays(
        len(boxes.left),
        bind_ints(views, boxes.left),
        bind_ints(views, boxes.top),
        bind_ints(views, boxes.right),
        bind_ints(views, boxes.bottom),
        bind_bytes(views, boxes.kind),
        bind_bytes(views, boxes.face),
        bind_bytes(views, boxes.solid),
    )
    bind_axis(&space.x, world.width, bricks.left, bricks.cell_width, bricks.columns, 1, RIGHT)
    stride = bricks.columns or 1
    rows = bricks.rows if bricks.columns else 0
    bind_axis(&space.y, world.height, bricks.top, bricks.cell_height, rows, stride, BOTTOM)
    return 0


cdef inline bint is_box(Edges box) noexcept nogil:
    return (
        -MAX_SIZE <= box.left < box.right <= 2 * MAX_SIZE
        and -MAX_SIZE <= box.top < box.bottom <= 2 * MAX_SIZE
    )


cdef int read_boxes(Space *space, int ignored) except -1:
    """Check the boxes, and list the solid ones whose bits are not set in `ignored`."""
    cdef BoxArrays *boxes = &space.boxes
    cdef Edges at
    cdef int box, face
    space.solid_count = 0
    for box in range(boxes.count):
        at = Edges(boxes.left[box], boxes.top[box], boxes.right[box], boxes.bottom[box])
        face = boxes.face[box]
        if not is_box(at) or face > NO_FACE:
            door.check_box(at.left, at.top, at.right, at.bottom, face)
        space.edges[box], space.faces[box] = at, face
        if boxes.solid[box] and not ignored >> box & 1:
            space.x.boxes[space.solid_count] = Extent(box, at.left, at.right, at.top, at.bottom)
            space.y.boxes[space.solid_count] = Extent(box, at.top, at.bottom, at.left, at.right)
            space.solid_count += 1
    return 0


cdef inline int wall_gap(const Space *space, const Axis *along, int at, int side) noexcept nogil:
    """The steps to the wall on one side. At an open edge, it is the centre that counts."""
    cdef int gap = along.size - at if side == along.forward else at
    if space.walls[side] != OPEN:
        gap -= space.radius
    return max(gap, 0)


cdef inline int clearance(
    const Space *space, const Axis *along, const Axis *across,
    int at, int beside, int move, int sideways, int reach,
) noexcept nogil:
    """How many of the first `reach` steps along one axis are free."""
    cdef int radius = space.radius
    cdef bint forward = move > 0
    cdef int front = at + radius if forward else at - radius
    cdef int index, gap, centre, line, offset
    cdef const Extent *box
    cdef Span cells
    reach = min(reach, wall_gap(space, along, at, along.forward ^ (0 if forward else 2)))

    for index in range(space.solid_count):
        box = &along.boxes[index]
        gap = box.low - front if forward else front - box.high
        if 0 <= gap < reach:
            centre = beside + drift(along, gap, move, sideways)
            if box.first - radius < centre < box.last + radius:
                reach = gap

    # Only a step over a line of the grid can meet a brick, so go from line to line.
    cdef int cell = along.cell, depth = front - along.start
    if forward:
        line = max(depth + cell - 1, 0) // cell
        gap = line * cell - depth
    else:
        line = min(max(depth, 0) // cell, along.cells) - 1
        gap = depth - (line + 1) * cell
    while gap < reach and 0 <= line < along.cells:
        centre = beside + drift(along, gap, move, sideways)
        cells = span(across, centre - radius, centre + radius)
        offset = cells.first
        while offset < cells.end:
            if space.strength[line * along.stride + offset]:
                return gap
            offset += across.stride
        gap += cell
        line += 1 if forward else -1
    return reach


cdef inline Stop sweep(const Space *space, int x, int y, int dx, int dy) noexcept nogil:
    """How far a move gets in x and in y, and the ball's side that stops it, or NO_SIDE."""
    cdef Stop stop = Stop(dx, dy, NO_SIDE)
    cdef int steps
    if dx:
        steps = clearance(space, &space.x, &space.y, x, y, dx, dy, abs(dx))
        if steps < abs(dx):
            stop.gone_x = steps if dx > 0 else -steps
            stop.side = RIGHT if dx > 0 else LEFT
            stop.gone_y = drift(&space.x, steps, dx, dy)
    if stop.gone_y:
        steps = clearance(space, &space.y, &space.x, y, x, dy, dx, abs(stop.gone_y))
        if steps < abs(stop.gone_y):
            stop.gone_y = steps if dy > 0 else -steps
            stop.side = BOTTOM if dy > 0 else TOP
            stop.gone_x = drift(&space.y, steps, dy, dx)
    return stop


cdef inline int touches(const Space *space, int x, int y, int side, Touch *found) noexcept nogil:
    """List all that lies against one side of a ball, and return the length of the list."""
    cdef const Axis *along = &space.x if side & 1 else &space.y
    cdef const Axis *across = &space.y if side & 1 else &space.x
    cdef int at = x if side & 1 else y, beside = y if side & 1 else x
    cdef int radius = space.radius
    cdef bint forward = side == along.forward
    cdef int front = at + radius if forward else at - radius
    cdef int count = 0, index, offset, cell, kind
    cdef const Extent *box
    cdef Span cells

    cdef int depth = front - along.start
    cdef int line = max(depth, 0) // along.cell
    if line * along.cell == depth and 0 <= line - (not forward) < along.cells:
        line -= not forward
        cells = span(across, beside - radius, beside + radius)
        offset = cells.first
        while offset < cells.end:
            cell = line * along.stride + offset
            if space.strength[cell]:
                found[count] = Touch(BRICK, cell, space.kind[cell])
                count += 1
            offset += across.stride
    for index in range(space.solid_count):
        box = &along.boxes[index]
        if front == (box.low if forward else box.high):
            if box.first - radius < beside < box.last + radius:
                found[count] = Touch(BOX, box.box, space.boxes.kind[box.box])
                count += 1
    if not wall_gap(space, along, at, side):
        kind = space.walls[side]
        found[count] = Touch(EDGE if kind == OPEN else WALL, side, kind)
        count += 1
    return count
