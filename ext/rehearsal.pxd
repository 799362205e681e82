# A rehearsal takes a group of balls through their tick without changing anything, as if each
# contact were a bounce. Bricks only vanish during a tick, so a rehearsed path holds for as long as
# there is still something at each of its contacts to bounce off, which `sweeper.follow` checks.
#
# Real contacts must come one ball after another, and each step of one waits for the last. Here each
# step is a short loop over all the balls, so the processor works on several at once. Rehearsals
# belong to the look-ahead, so this has no twin.

cimport cython
from libc.limits cimport INT_MAX
from libc.stdint cimport uint8_t, uint32_t

from brick_map cimport FINE, BrickMap, Gauge, inverse_of, quotient, read_bits, whole
from constants cimport (
    BOTTOM, BRICK, EDGE, NO_SIDE, OPEN, RIGHT, SINE_BITS, SINE_HALF, WALL, WEDGE,
)
from forecast cimport TICK, TICK_BITS, Course, Path, search, set_course, start_path
from look_ahead cimport Plans
from space cimport Space, Touch
from tables cimport Tables, velocity
from tools cimport blend, in_lanes, magnitude, most, pick, prefetch, unlikely
from world cimport Point

cdef enum:
    GROUP = 64  # balls that are rehearsed together
    NO_LEG = -1
    LEGS = 160  # for a group; a ball whose next leg finds no room is left to the exact sweep
    ROOM = 164  # since a loop may go on to the end of a vector

# A leg is a ball's way to one contact, and its forecast from there.
cdef struct Legs:
    int count
    int[ROOM] speed
    # These are as the ball sets out, and later as it leaves the contact.
    int[ROOM] x, y, heading
    int[ROOM] distance  # that it has left to fly in this tick
    int[ROOM] step_x, step_y  # the move for that distance
    int[ROOM] side  # of its latest contact in this tick; with NO_SIDE, it makes a new forecast only
    int[ROOM] free  # the parts of the first move that meet nothing

    int[ROOM] gone_x, gone_y, left  # the move to the contact, and the distance left there
    int[ROOM] first, cells  # of the grid, along that side; with no cells, `first` is 0
    int[ROOM] bit  # where those cells are on the map
    int[ROOM] wall  # whether it is there
    int[ROOM] dx, dy  # the unit vector from then on, and later the velocity
    int[ROOM] time  # that is free from then on
    int[ROOM] rest  # the time for the distance left, rounded up to an even number
    int[ROOM] before, after  # the ball's other legs; `after` is NO_LEG if none was rehearsed

# A loop over these runs `map.widest` times, a count that the processor never mistakes, and so
# may stay on the last.
cdef struct Cells:
    Py_ssize_t first, stride, last

cdef struct Crossing:  # the next line of the grid and the wall, as a move meets them on one axis
    int back  # all ones if the move is left or up, or else 0
    int length  # of the move
    int passed  # the lines that the ball has entered, counted the way that it flies
    int gap, room  # the steps to the next line, even if that is beyond the grid, and to the wall
    int cells  # of the grid


cdef inline const Course *course_of(
    Plans *plans, const Tables *tables, int heading, int speed
) noexcept nogil:
    cdef Course *course = &plans.courses[heading]
    cdef Point step
    if unlikely(course.speed != speed):
        step = velocity(tables, heading, speed)
        set_course(course, &plans.map, speed, step.x, step.y)
    return course


cdef inline void rehearse(
    Legs *legs, Plans *plans, const Space *space, const Tables *tables
) noexcept nogil:
    """Go on from the legs that were started, by one contact for each ball at a time."""
    cdef const BrickMap *map = &plans.map
    cdef Path[GROUP] paths
    cdef const Course *course
    cdef Py_ssize_t first = 0, end = legs.count, count, leg
    while first < end:
        locate(legs, first, end, map)
        bounce(legs, first, end, map, space, tables)
        leave(legs, first, end)
        for leg in range(first, end):
            course = course_of(plans, tables, legs.heading[leg], legs.speed[leg])
            start_path(&paths[leg - first], course, legs.x[leg], legs.y[leg])
        for leg in range(first, end):
            legs.time[leg] = search(&paths[leg - first])
        # One forecast covers the rest of this tick and, if that is free, the next plan. A later
        # leg that met nothing had a new forecast already, so it is left to the exact sweep.
        count = end
        for leg in range(first, end):
            legs.before[count], legs.after[leg] = leg, NO_LEG
            count += (legs.time[leg] < legs.rest[leg]) & (count < LEGS) & (
                (first == 0) | (legs.side[leg] != NO_SIDE)
            )
        for leg in range(end, count):
            go_on(legs, leg, legs.before[leg])
        first, end = end, count
    legs.count = end


cdef inline void go_on(Legs *legs, int leg, int before) noexcept nogil:
    """Start a leg where another has ended."""
    cdef int time = legs.time[before]
    legs.after[before], legs.speed[leg], legs.side[leg] = leg, legs.speed[before], legs.side[before]
    legs.x[leg], legs.y[leg] = legs.x[before], legs.y[before]
    legs.heading[leg], legs.distance[leg] = legs.heading[before], legs.distance[before]
    legs.step_x[leg], legs.step_y[leg] = legs.step_x[before], legs.step_y[before]
    legs.free[leg] = (time & -2) * TICK // legs.rest[before] & -2 | time & 1


cdef inline Crossing crossing(Gauge axis, int at, int move, int free) noexcept nogil:
    """Find the first line that a move enters after its free part, and the steps to it."""
    cdef int back = move >> 31, ahead = at ^ back, length = magnitude(move)
    cdef int front = ahead + blend(back, axis.back_lead + 1, axis.lead)
    cdef int passed = whole(front + (length * free >> TICK_BITS), axis.cell, axis.inverse)
    return Crossing(
        back, length, passed, passed * axis.cell + (axis.cell - 1 - front),
        blend(back, axis.back_wall - 1, axis.wall) - ahead, axis.cells,
    )


cdef inline Crossing either(int mask, Crossing yes, Crossing no) noexcept nogil:
    return Crossing(
        blend(mask, yes.back, no.back), blend(mask, yes.length, no.length),
        blend(mask, yes.passed, no.passed), blend(mask, yes.gap, no.gap),
        blend(mask, yes.room, no.room), blend(mask, yes.cells, no.cells),
    )


cdef inline void locate(Legs *legs, int first, int end, const BrickMap *map) noexcept nogil:
    """Find the exact places at which the forecasts of some legs end, just as `sweep` would.

    Where that is not sure, a leg gets no cells and no wall. C compilers vectorise this loop.
    """
    cdef Gauge x = map.x, y = map.y
    cdef int row_bits = 8 * map.views[RIGHT].stride[FINE]
    cdef int column_bits = 8 * map.views[BOTTOM].stride[FINE]
    cdef const uint8_t *by_columns = map.views[BOTTOM].first_lines[FINE][1]
    cdef int columns_at = 8 * <int>(<size_t>by_columns - <size_t>by_rows(map))
    cdef Crossing on_x, on_y, along, across
    cdef int upright, length, gap, wall, steps, drift, exact, side, low, high, line, cells
    cdef float inverse
    cdef Py_ssize_t leg
    for leg in range(first, first + in_lanes(end - first)):
        upright = -(legs.free[leg] & 1)
        on_x = crossing(x, legs.x[leg], legs.step_x[leg], legs.free[leg] & -2)
        on_y = crossing(y, legs.y[leg], legs.step_y[leg], legs.free[leg] & -2)
        along, across = either(upright, on_y, on_x), either(upright, on_x, on_y)
        side = RIGHT - upright ^ along.back & 2

        # The contact must be at the first line or wall that comes after the free part.
        gap, wall = along.gap if along.passed < along.cells else INT_MAX, most(along.room, 0)
        steps, length = min(gap, wall, along.length), most(along.length, 1)
        inverse = inverse_of(length)
        drift = quotient(
            steps, across.length, length - 1 + min(across.length, -upright), length, inverse
        )
        # And the ball must come to no line or wall on the other axis before that, nor be wedged.
        exact = -(
            (steps < along.length) & (drift <= min(across.gap, across.room))
            & ((side != legs.side[leg] ^ 2) | (steps > WEDGE))
        )
        legs.gone_x[leg] = (blend(upright, drift, steps) ^ on_x.back) - on_x.back
        legs.gone_y[leg] = (blend(upright, steps, drift) ^ on_y.back) - on_y.back
        legs.left[leg] = quotient(legs.distance[leg], length - steps, 0, length, inverse)
        legs.side[leg], legs.wall[leg] = side, exact & (steps == wall)

        # The ball lies over the last lines that it has entered on the other axis.
        low = across.passed - blend(upright, x.under, y.under)
        low = most(low - (across.gap - drift > blend(upright, x.spare, y.spare)), 0)
        high = min(across.passed, across.cells)
        legs.cells[leg] = cells = most(high - low, 0) & exact & -(steps == gap)
        low = blend(across.back, across.cells - high, low)
        line = (along.passed ^ along.back) + (along.cells & along.back)
        legs.first[leg] = (
            blend(upright, line, low) * x.cells + blend(upright, low, line) & -(cells > 0)
        )
        legs.bit[leg] = (
            line * blend(upright, row_bits, column_bits) + (columns_at & ~upright) + low
            & -(cells > 0)
        )


cdef inline const uint8_t *by_rows(const BrickMap *map) noexcept nogil:
    """Give the start of the bits that `Legs.bit` counts from."""
    return map.views[RIGHT].first_lines[FINE][1]


cdef inline Cells cells_at(const Legs *legs, Py_ssize_t leg, int columns) noexcept nogil:
    cdef Py_ssize_t stride = pick(legs.side[leg] & 1, columns, 1), first = legs.first[leg]
    return Cells(first, stride, first + stride * most(legs.cells[leg] - 1, 0))


@cython.overflowcheck(False)  # a fetched cell need not exist
cdef inline void bounce(
    Legs *legs, int first, int end, const BrickMap *map, const Space *space, const Tables *tables
) noexcept nogil:
    """Turn each leg at its contact, if the map shows anything there, and fetch its cells."""
    cdef const uint8_t *bits = by_rows(map)
    cdef size_t strength = <size_t>space.strength, kind = <size_t>space.kind, cell
    cdef int heading, side, columns = map.columns
    cdef bint brick, met
    cdef Py_ssize_t leg, stride
    for leg in range(first, end):
        brick = <uint32_t>read_bits(bits, legs.bit[leg]) & ~(~<uint32_t>0 << legs.cells[leg]) != 0
        side, heading, cell = legs.side[leg], legs.heading[leg], legs.first[leg]
        stride = columns if side & 1 else 0
        prefetch(strength + cell)
        prefetch(kind + cell)
        prefetch(strength + cell + stride)
        prefetch(kind + cell + stride)
        legs.cells[leg] &= -brick
        met = brick | legs.wall[leg]
        heading = legs.heading[leg] = pick(met, tables.turns[side][heading], heading)
        legs.side[leg] = pick(met, side, NO_SIDE)
        legs.dx[leg], legs.dy[leg] = tables.units[heading].x, tables.units[heading].y


cdef inline int scaled(int unit, int length) noexcept nogil:
    """Work out one part of a `velocity`, in 32 bits."""
    return unit * length + SINE_HALF >> SINE_BITS


cdef inline void leave(Legs *legs, int first, int end) noexcept nogil:
    """Put each leg at its contact, and turn its unit vector into moves. This is vectorised too."""
    cdef int unit_x, unit_y, distance, speed, met
    cdef Py_ssize_t leg
    for leg in range(end, first + in_lanes(end - first)):  # the spare lanes stand still
        legs.dx[leg], legs.dy[leg], legs.side[leg], legs.speed[leg] = 0, 0, NO_SIDE, 1
        legs.distance[leg] = 0
    for leg in range(first, first + in_lanes(end - first)):
        met, speed = ~(legs.side[leg] >> 31), legs.speed[leg]
        legs.x[leg] += legs.gone_x[leg] & met
        legs.y[leg] += legs.gone_y[leg] & met
        legs.distance[leg] = distance = blend(met, legs.left[leg], legs.distance[leg])
        unit_x, unit_y = legs.dx[leg], legs.dy[leg]
        legs.step_x[leg], legs.step_y[leg] = scaled(unit_x, distance), scaled(unit_y, distance)
        legs.dx[leg], legs.dy[leg] = scaled(unit_x, speed), scaled(unit_y, speed)
        legs.rest[leg] = <int>(<float>(distance * TICK) / <float>speed) + 3 & -2


cdef inline int confirm(
    const Legs *legs, int leg, const Space *space, const BrickMap *map, Touch *found
) noexcept nogil:
    """List what a ball touches at the end of a leg, just as `touches` would, and count it."""
    cdef Cells cells = cells_at(legs, leg, map.columns)
    cdef Py_ssize_t cell = cells.first
    cdef int side = legs.side[leg], count = 0, index
    for index in range(map.widest):
        found[count] = Touch(BRICK, <int>cell, space.kind[cell])
        count += (space.strength[cell] != 0) & (index < legs.cells[leg])
        cell = min(cell + cells.stride, cells.last)
    if legs.wall[leg]:
        found[count] = Touch(EDGE if space.walls[side] == OPEN else WALL, side, space.walls[side])
        count += 1
    return count
