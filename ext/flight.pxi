# Free flight, which is most balls in most ticks. The twin of brickout/core/pure/flight.py, which
# explains the plans. The loops over all balls have no branches, so C compilers vectorise them.

cdef enum:
    CLOCK = 256
    HORIZON = 254
    MAX_LINES = 256
    CELLS_A_SWEEP = 512

cdef struct BallArrays:
    int count, capacity
    int *x
    int *y
    int *heading
    int *speed
    int *tag
    uint8_t *mode
    uint8_t *status

cdef struct Flight:
    const Space *space
    BallArrays *balls
    # Unsigned, so that a sum may wrap if another thread writes nonsense in mid-call.
    uint32_t *dx
    uint32_t *dy
    uint8_t *due
    uint8_t clock
    int horizon
    Edges air
    BallArrays seen
    uint8_t *seen_strength


cdef BallArrays bind_balls(list views, balls):
    return BallArrays(
        0,
        balls.capacity,
        bind_ints(views, balls.x),
        bind_ints(views, balls.y),
        bind_ints(views, balls.heading),
        bind_ints(views, balls.speed),
        bind_ints(views, balls.tag),
        bind_bytes(views, balls.mode),
        bind_bytes(views, balls.status),
    )


cdef Edges open_air(const Space *space) noexcept nogil:
    """A large rectangle in which a ball's centre is clear of every wall and box."""
    cdef int radius = space.radius, index, side
    cdef Edges air = Edges(radius, radius, space.x.size - radius, space.y.size - radius), box
    cdef Edges[4] parts
    for index in range(space.solid_count):
        box = space.edges[space.x.boxes[index].box]
        parts[TOP] = parts[RIGHT] = parts[BOTTOM] = parts[LEFT] = air
        parts[TOP].bottom = min(air.bottom, box.top - radius)
        parts[RIGHT].left = max(air.left, box.right + radius)
        parts[BOTTOM].top = max(air.top, box.bottom + radius)
        parts[LEFT].right = min(air.right, box.left - radius)
        air = parts[TOP]
        for side in range(4):
            if area(parts[side]) > area(air):
                air = parts[side]
    return air


cdef inline int64_t area(Edges edges) noexcept nogil:
    return <int64_t>most(edges.right - edges.left, 0) * most(edges.bottom - edges.top, 0)


cdef bint is_open(const Space *space, Edges air) noexcept nogil:
    """Whether the boxes have stayed out of it."""
    cdef int radius = space.radius, index
    cdef bint level
    cdef Edges box
    for index in range(space.solid_count):
        box = space.edges[space.x.boxes[index].box]
        level = air.top < box.bottom + radius and box.top - radius < air.bottom
        if level and air.left < box.right + radius and box.left - radius < air.right:
            return False
    return True


cdef inline int clear_ticks(
    const Space *space, const Axis *along, const Axis *across,
    int at, int beside, int move, int sideways, int room, int ticks,
) noexcept nogil:
    """For how many of the next `ticks` the steps along one axis stay in `room` and meet no brick.

    It may say too few, never too many. That saves the exact sweep's divisions at every line.
    """
    if not move:
        return ticks
    cdef int length = magnitude(move), radius = space.radius, cell = along.cell
    cdef int sense = sign(move)
    cdef Line line = next_line(along, at + sense * radius, move > 0)
    cdef int gap = line.gap
    cdef int reach = min(ticks * length, room)
    if line.left > MAX_LINES:
        reach = min(reach, gap + MAX_LINES * cell)
    cdef int end = min(reach, gap + line.left * cell)
    if gap >= end:
        return reach // length

    # Where the ball's two edges cross the line, in cells, with a margin for all the rounding.
    # No product passes 2**57: a gap is at most 2**24, and an inverse 2**30.
    cdef int64_t margin = 2 * across.inverse + (1 << 27)
    cdef int64_t slope = magnitude(sideways) * across.inverse // length * sign(sideways)
    cdef int64_t low = (beside - radius - across.start) * across.inverse + gap * slope - margin
    cdef int64_t width = 2 * (radius * across.inverse + margin)
    cdef int64_t shift = slope * min(cell, end)
    cdef int64_t base = line.index * along.stride, pace = sense * along.stride
    cdef int64_t stride = across.stride, last_cell = across.cells - 1, first, last
    cdef const uint8_t *strength = space.strength
    # Away from the grid's rim, a ball under two cells wide is on three at most. Reading them all,
    # even when they are the same cell, is quicker than counting them.
    cdef uint64_t inner = max(last_cell - 1, 0) if width >> CELL_BITS < 2 else 0
    cdef int seen
    while gap < end:
        first, last = low >> CELL_BITS, (low + width) >> CELL_BITS
        if likely(<uint64_t>first < inner):
            first, last = base + first * stride, base + last * stride
            seen = strength[first] | strength[min(first + stride, last)] | strength[last]
        elif (first > last_cell and shift >= 0) or (last < 0 and shift <= 0):
            break  # it has left the grid
        else:
            first, last = max(first, 0), min(last, last_cell)
            seen = has_brick(strength + base, across.stride, <int>first, <int>last)
        if seen:
            return gap // length
        gap += cell
        base += pace
        low += shift
    return reach // length


cdef int bind_flight(Flight *flight, list views, const Space *space, BallArrays *balls) except -1:
    flight.space, flight.balls = space, balls
    flight.dx = <uint32_t *>bind_ints(views, Ints.zeros(balls.capacity))
    flight.dy = <uint32_t *>bind_ints(views, Ints.zeros(balls.capacity))
    flight.due = bind_bytes(views, bytearray(balls.capacity))
    flight.clock = flight.horizon = 0
    flight.air = open_air(space)
    flight.seen = bind_balls(views, shared_world.Balls.empty(balls.capacity))
    flight.seen_strength = bind_bytes(views, bytearray(space.x.cells * space.y.cells))
    return 0


cdef inline void wake(Flight *flight, int ball) noexcept nogil:
    """Drop a ball's plan, so that the next tick sweeps it."""
    flight.due[ball] = <uint8_t>(flight.clock + 1)


cdef void notice_changes(Flight *flight, int ticks) noexcept nogil:
    """Wake each ball whose plan may be wrong after what the rules have done."""
    cdef const Space *space = flight.space
    cdef BallArrays balls = flight.balls[0], seen = flight.seen
    cdef int cells = space.x.cells * space.y.cells, kept = min(seen.count, balls.count), ball
    flight.horizon = HORIZON if cells <= <int64_t>CELLS_A_SWEEP * balls.count * ticks else 0
    if not flight.horizon:
        kept = 0
    elif cells and memcmp(space.strength, flight.seen_strength, cells):
        memcpy(flight.seen_strength, space.strength, cells)
        kept = 0
    if not is_open(space, flight.air):
        flight.air = open_air(space)
        kept = 0

    cdef uint8_t *due = flight.due
    cdef uint8_t next_tick = <uint8_t>(flight.clock + 1), planned
    cdef int changed
    for ball in range(kept):
        changed = (
            balls.x[ball] ^ seen.x[ball] | balls.y[ball] ^ seen.y[ball]
            | balls.heading[ball] ^ seen.heading[ball] | balls.speed[ball] ^ seen.speed[ball]
        )
        planned = due[ball]
        due[ball] = next_tick if changed else planned
    for ball in range(kept):
        changed = balls.mode[ball] ^ seen.mode[ball] | balls.status[ball] ^ seen.status[ball]
        planned = due[ball]
        due[ball] = next_tick if changed else planned
    for ball in range(kept, balls.count):
        due[ball] = next_tick


cdef void remember(Flight *flight) noexcept nogil:
    cdef BallArrays *balls = flight.balls
    flight.seen.count = balls.count
    if balls.count:
        memcpy(flight.seen.x, balls.x, balls.count * sizeof(int))
        memcpy(flight.seen.y, balls.y, balls.count * sizeof(int))
        memcpy(flight.seen.heading, balls.heading, balls.count * sizeof(int))
        memcpy(flight.seen.speed, balls.speed, balls.count * sizeof(int))
        memcpy(flight.seen.mode, balls.mode, balls.count)
        memcpy(flight.seen.status, balls.status, balls.count)


@cython.overflowcheck(False)  # unsigned numbers are meant to wrap
cdef inline void advance(Flight *flight) noexcept nogil:
    """Start a tick, by moving every ball as planned."""
    flight.clock += 1
    cdef uint32_t *xs = <uint32_t *>flight.balls.x
    cdef uint32_t *ys = <uint32_t *>flight.balls.y
    cdef const uint32_t *dxs = flight.dx
    cdef const uint32_t *dys = flight.dy
    cdef int ball
    for ball in range(flight.balls.count):
        xs[ball] += dxs[ball]
        ys[ball] += dys[ball]


@cython.overflowcheck(False)  # unsigned numbers are meant to wrap
cdef inline int next_due(Flight *flight, int start) noexcept nogil:
    """The next ball whose plan has run out, put back where it began the tick; or -1."""
    cdef BallArrays *balls = flight.balls
    cdef int ball = find(flight.due, flight.clock, start, balls.count)
    if ball < 0:
        return ball

    # The plan has run into the cell that the ball will hit. Start fetching it now, so that it is
    # there when the ball before this one has been swept.
    cdef const Space *space = flight.space
    cdef int64_t front = <int64_t>balls.y[ball] + sign(<int>flight.dy[ball]) * space.radius
    cdef uint64_t row = (front - space.y.start) * space.y.inverse >> CELL_BITS
    cdef uint64_t column = (<int64_t>balls.x[ball] - space.x.start) * space.x.inverse >> CELL_BITS
    if row < <uint64_t>space.y.cells and column < <uint64_t>space.x.cells:
        prefetch(space.strength + row * space.y.stride + column)
        prefetch(space.kind + row * space.y.stride + column)
        prefetch(flight.seen_strength + row * space.y.stride + column)
    prefetch(balls.heading + ball)
    prefetch(balls.speed + ball)

    balls.x[ball] = <int>(<uint32_t>balls.x[ball] - flight.dx[ball])
    balls.y[ball] = <int>(<uint32_t>balls.y[ball] - flight.dy[ball])
    return ball


cdef inline void plan(Flight *flight, int ball, int x, int y, int dx, int dy) noexcept nogil:
    """Look ahead from the end of this tick."""
    cdef const Space *space = flight.space
    cdef Edges air = flight.air
    cdef int ticks = 0, room_x, room_y
    if flight.horizon and air.left <= x <= air.right and air.top <= y <= air.bottom:
        room_x = pick(dx > 0, air.right - x, x - air.left)
        room_y = pick(dy > 0, air.bottom - y, y - air.top)
        ticks = clear_ticks(space, &space.y, &space.x, y, x, dy, dx, room_y, flight.horizon)
        ticks = clear_ticks(space, &space.x, &space.y, x, y, dx, dy, room_x, ticks)
    flight.dx[ball], flight.dy[ball] = <uint32_t>dx, <uint32_t>dy
    flight.due[ball] = <uint8_t>(flight.clock + 1 + ticks)
