# A rehearsal takes a group of balls through their tick without changing anything, as if each
# contact were a bounce. Bricks only vanish during a tick, so a rehearsed path holds for as long as
# there is still something at each of its contacts to bounce off, which `sweeper.follow` checks.
#
# Real contacts must come one ball after another, and each step of one waits for the last. Here each
# step is a short loop over all the balls, so the processor works on several at once. Rehearsals
# belong to the look-ahead, so this has no twin.

cimport cython
from libc.limits cimport INT_MAX
from libc.stdint cimport uint32_t

from brick_map cimport BrickMap, View
from constants cimport BOTTOM, BOUNCE, BRICK, EDGE, LEFT, NO_SIDE, OPEN, RIGHT, TOP, WALL, WEDGE
from forecast cimport (
    GROUP, TICK, TICK_BITS, Course, Path, forecast, search_paths, set_course, start_path,
)
from look_ahead cimport Plans
from space cimport Space, Touch
from tables cimport Reaction, Tables, reaction_to, velocity
from tools cimport magnitude, most, pick, prefetch, unlikely
from world cimport Ball, Point

cdef enum:
    LEGS = 160  # for a group; a ball whose next leg finds no room is left to the exact sweep
    LANES = 4  # legs that `locate` takes at once
    ROOM = 164  # so it may go on past the last
    IN_DOUBT = -2  # in place of a damage: the exact sweep must take the ball on

# A leg is a ball's way to one contact, and its forecast from there.
cdef struct Legs:
    # These are as the ball sets out, and later as it leaves the contact.
    int[ROOM] x, y, heading
    int[ROOM] distance  # that it has left to fly in this tick
    int[ROOM] step_x, step_y  # the move for that distance
    int[ROOM] free  # the parts of that move that meet nothing

    int[ROOM] side  # with NO_SIDE, the ball only makes a new forecast
    int[ROOM] gone  # on that axis
    int[ROOM] first, cells  # of the grid, along that side; with no cells, `first` is 0
    int[ROOM] wall  # whether it is there
    int[ROOM] kind, damage  # if all there is of one kind with a `plain_damage`; or else that is -1
    int[ROOM] time  # that is free after this tick, or less than 0
    int[ROOM] dx, dy  # the velocity from then on
    int[ROOM] before, after  # the ball's other legs; `after` is 0 if none was rehearsed
    const Ball *ball[ROOM]

cdef struct Rehearsal:
    int count  # of the legs
    Legs legs
    Path[GROUP] paths

# A loop over these runs `map.widest` times, a count that the processor never mistakes, and so
# may stay on the last.
cdef struct Cells:
    Py_ssize_t first, stride, last

cdef struct Crossing:  # the next line of the grid and the wall, as a move meets them on one axis
    int line
    int gap, room  # the steps to that line, and to the wall

cdef struct Gauge:  # what `locate` needs of one axis, as numbers that no store can change
    int start, cell, cells
    int lead, back_lead, wall, back_wall
    float inverse


cdef inline void start_leg(
    Legs *legs, int leg, const Tables *tables, const Ball *ball
) noexcept nogil:
    """Put a leg at the start of a ball's tick."""
    legs.x[leg], legs.y[leg], legs.free[leg], legs.ball[leg] = ball.x, ball.y, ball.free, ball
    legs.distance[leg] = ball.speed
    head(legs, leg, tables, ball.heading)


cdef inline void head(Legs *legs, int leg, const Tables *tables, int heading) noexcept nogil:
    cdef Point step = velocity(tables, heading, legs.distance[leg])
    legs.heading[leg], legs.step_x[leg], legs.step_y[leg] = heading, step.x, step.y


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
    Rehearsal *rehearsal, Plans *plans, const Space *space, const Tables *tables
) noexcept nogil:
    """Go on from the legs that were started, by one contact for each ball at a time."""
    cdef const BrickMap *map = &plans.map
    cdef Legs *legs = &rehearsal.legs
    cdef const Course *course
    cdef Path *path
    cdef int first = 0, end = rehearsal.count, count, leg
    while first < end:
        locate(legs, first, end, map, space.radius)
        for leg in range(first, end):
            fetch(legs, leg, space, map)
        for leg in range(first, end):
            bounce(legs, leg, first == 0, space, map, tables)
        for leg in range(first, end):
            path = &rehearsal.paths[leg - first]
            if unlikely(legs.damage[leg] == IN_DOUBT):
                path.end = path.gone  # so there is nothing to search
                continue
            course = course_of(plans, tables, legs.heading[leg], legs.ball[leg].speed)
            legs.dx[leg], legs.dy[leg] = course.dx, course.dy
            start_path(path, course, legs.x[leg], legs.y[leg], legs.wall[leg] ^ 1)
        search_paths(rehearsal.paths, end - first)
        # One forecast covers the rest of this tick and, if that is free, the next plan.
        count = end
        for leg in range(first, end):
            legs.time[leg] = forecast(&rehearsal.paths[leg - first]) - rest_of_tick(legs, leg)
            legs.before[count], legs.after[leg] = leg, 0
            count += (legs.time[leg] < 0) & (legs.damage[leg] != IN_DOUBT) & (count < LEGS)
        for leg in range(end, count):
            go_on(legs, leg, legs.before[leg])
        first, end = end, count
    rehearsal.count = end


cdef inline int rest_of_tick(const Legs *legs, int leg) noexcept nogil:
    """Give the time for a leg's distance, rounded up to an even number."""
    return (legs.distance[leg] * TICK // legs.ball[leg].speed + 2) & -2


cdef inline void go_on(Legs *legs, int leg, int before) noexcept nogil:
    """Start a leg where another has ended."""
    cdef int rest = rest_of_tick(legs, before), time = legs.time[before] + rest
    legs.after[before], legs.ball[leg] = leg, legs.ball[before]
    legs.x[leg], legs.y[leg] = legs.x[before], legs.y[before]
    legs.heading[leg], legs.distance[leg] = legs.heading[before], legs.distance[before]
    legs.step_x[leg], legs.step_y[leg] = legs.step_x[before], legs.step_y[before]
    legs.free[leg] = (time & -2) * TICK // rest & -2 | time & 1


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
    return quotient(most(length, 0), 1, 0, cell, inverse)


cdef inline Gauge gauge(const View *view, const View *back) noexcept nogil:
    return Gauge(
        view.axis.start, view.axis.cell, view.axis.cells, view.lead, back.lead, view.wall,
        back.wall, inverse_of(view.axis.cell),
    )


cdef inline int towards(int value, int move) noexcept nogil:
    """Negate a value if a move is negative."""
    return (value ^ move >> 31) - (move >> 31)


cdef inline Crossing crossing(Gauge axis, int at, int move, int free) noexcept nogil:
    """Find the first line that a move enters after its free part, and the steps to it."""
    cdef int front = towards(at, move) + pick(move < 0, axis.back_lead, axis.lead)
    cdef int passed = whole(front + (magnitude(move) * free >> TICK_BITS), axis.cell, axis.inverse)
    return Crossing(
        pick(move < 0, axis.cells - 1 - passed, passed),
        pick(passed < axis.cells, (passed + 1) * axis.cell - 1 - front, INT_MAX),
        pick(move < 0, axis.back_wall, axis.wall) - towards(at, move),
    )


cdef inline void locate(
    Legs *legs, int first, int end, const BrickMap *map, int radius
) noexcept nogil:
    """Take legs to the exact place at which their forecasts end, just as `sweep` would.

    Where that is not sure, a leg gets no cells and no wall. C compilers vectorise this loop.
    """
    cdef Gauge x = gauge(&map.views[RIGHT], &map.views[LEFT])
    cdef Gauge y = gauge(&map.views[BOTTOM], &map.views[TOP])
    cdef Crossing on_x, on_y
    cdef int dx, dy, upright, length, breadth, gap, wall, steps, drift, beside, cell, low, high
    cdef int to_x, to_y, cells
    cdef float inverse
    cdef bint exact
    cdef Py_ssize_t leg
    for leg in range(first, first + ((end - first + LANES - 1) & -LANES)):
        dx, dy, upright = legs.step_x[leg], legs.step_y[leg], legs.free[leg] & 1
        on_x = crossing(x, legs.x[leg], dx, legs.free[leg] - upright)
        on_y = crossing(y, legs.y[leg], dy, legs.free[leg] - upright)
        length, breadth = magnitude(pick(upright, dy, dx)), magnitude(pick(upright, dx, dy))

        # The contact must be at the first line or wall that comes after the free part.
        gap, wall = pick(upright, on_y.gap, on_x.gap), most(pick(upright, on_y.room, on_x.room), 0)
        steps = min(gap, wall, length)
        exact, length = steps < length, most(length, 1)
        inverse = inverse_of(length)
        drift = quotient(steps, breadth, length - 1 + (upright & (breadth != 0)), length, inverse)
        # And the ball must come to no line or wall on the other axis before that.
        exact &= drift <= pick(upright, min(on_x.gap, on_x.room), min(on_y.gap, on_y.room))
        to_x = legs.x[leg] + towards(pick(upright, drift, steps) & -exact, dx)
        to_y = legs.y[leg] + towards(pick(upright, steps, drift) & -exact, dy)
        legs.x[leg], legs.y[leg], legs.gone[leg] = to_x, to_y, steps
        legs.distance[leg] = quotient(legs.distance[leg], length - steps, 0, length, inverse)
        legs.side[leg] = (RIGHT + upright) ^ (pick(upright, dy, dx) >> 31 & 2)
        legs.wall[leg] = exact & (steps == wall)

        beside, cell = pick(upright, to_x - x.start, to_y - y.start), pick(upright, x.cell, y.cell)
        inverse = x.inverse if upright else y.inverse
        low = whole(beside - radius, cell, inverse)
        high = whole(beside + radius + cell - 1, cell, inverse)
        high = min(high, pick(upright, x.cells, y.cells))
        cells = most(high - low, 0) & -(exact & (steps == gap))
        cell = pick(upright, on_y.line, low) * x.cells + pick(upright, low, on_x.line)
        legs.first[leg], legs.cells[leg] = cell & -(cells > 0), cells


cdef inline Cells cells_at(const Legs *legs, int leg, const BrickMap *map) noexcept nogil:
    cdef Py_ssize_t stride = pick(legs.side[leg] & 1, map.columns, 1), first = legs.first[leg]
    return Cells(first, stride, first + stride * most(legs.cells[leg] - 1, 0))


@cython.overflowcheck(False)
cdef inline void fetch(
    const Legs *legs, int leg, const Space *space, const BrickMap *map
) noexcept nogil:
    """Start to fetch the cells of a contact into the cache."""
    cdef Cells cells = cells_at(legs, leg, map)
    cdef Py_ssize_t cell = cells.first, _index
    for _index in range(map.widest):
        prefetch(<size_t>space.strength + cell)
        prefetch(<size_t>space.kind + cell)
        cell = min(cell + cells.stride, cells.last)


cdef inline void bounce(
    Legs *legs, int leg, bint first, const Space *space, const BrickMap *map, const Tables *tables
) noexcept nogil:
    """Turn a leg at its contact, if there is anything there."""
    cdef Cells cells = cells_at(legs, leg, map)
    cdef Py_ssize_t cell = cells.first, _index
    cdef int side = legs.side[leg], strength = 0, any_kind = 0, every_kind = 255
    for _index in range(map.widest):
        strength |= space.strength[cell]
        any_kind |= space.kind[cell]
        every_kind &= space.kind[cell]
        cell = min(cell + cells.stride, cells.last)
    cdef bint brick = (strength != 0) & (legs.cells[leg] > 0), wall = legs.wall[leg]
    cdef bint mixed = brick & (wall | (any_kind != every_kind))
    cdef int kind = pick(wall, space.walls[side], any_kind)
    cdef const Reaction *reaction = reaction_to(tables, legs.ball[leg].mode, kind)
    if unlikely(not (brick | wall)):
        # A first leg may have followed an old plan. With a later one, the forecast was new.
        turn_back(legs, leg, tables, 0 if first else IN_DOUBT)
    elif unlikely(reaction.action != BOUNCE and not mixed) or (not first and is_wedged(legs, leg)):
        turn_back(legs, leg, tables, IN_DOUBT)
    else:
        # Extras could change the ball's mode or a brick's kind before the contact is made.
        legs.damage[leg] = reaction.plain_damage | -(mixed | tables.has_extras)
        legs.kind[leg] = kind
        legs.cells[leg] &= -brick
        head(legs, leg, tables, tables.turns[side][legs.heading[leg]])


cdef inline bint is_wedged(const Legs *legs, int leg) noexcept nogil:
    return (legs.side[leg] == legs.side[legs.before[leg]] ^ 2) & (legs.gone[leg] <= WEDGE)


cdef inline void turn_back(Legs *legs, int leg, const Tables *tables, int damage) noexcept nogil:
    """Leave a leg with no contact."""
    start_leg(legs, leg, tables, legs.ball[leg])
    legs.side[leg], legs.cells[leg], legs.wall[leg], legs.damage[leg] = NO_SIDE, 0, False, damage


cdef inline int confirm(
    const Legs *legs, int leg, const Space *space, const BrickMap *map, Touch *found
) noexcept nogil:
    """List what a ball touches at the end of a leg, just as `touches` would, and count it."""
    cdef Cells cells = cells_at(legs, leg, map)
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
