# Balls at any heading, and what their contacts do. With the class `Sweeper` in compiled.pyx, this
# is the twin of brickout/core/pure/sweeper.py.

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from boxes cimport carry, on_face, overlapping, push, stretch
from brick_map cimport BrickMap
from constants cimport (
    ALWAYS, BOUNCE, BOX, BREAK, BRICK, END, EVENT_SIZE, FLYING, GONE, HEADINGS, HELD, KINDS,
    MAX_AIMS, MAX_CONTACTS, MAX_SPEED, MAX_TOUCHES, NO_FACE, NO_SIDE, PASS, RECENT, SCATTER,
    SINE_BITS, SINE_HALF, STICK, STUCK, WALL, WEDGE,
)
from forecast cimport HORIZON, TICK, Contact, Course, confirm, fetch, forecast, locate, set_course
from look_ahead cimport (
    BATCH, Plans, advance, anchor, forget_brick, list_marked, mark_equal, mark_near,
    move_plan, near_box, notice_changes, pays_to_plan, plan,
)
from space cimport Space, Stop, Touch, sweep, touches
from tools cimport Words, find, magnitude, most, pick, unlikely
from world cimport Ball, Balls, Edges, Point, ball_at

cdef enum:
    GROUP = 32  # balls whose contacts are located before any is moved
    ENOUGH = 128  # balls in the queue, for it to be swept
    QUEUE = 1152  # room for those and a whole batch

cdef struct Reaction:
    uint8_t action, damage, spare, report

cdef struct Tables:
    int modes, stretches
    const Reaction *reactions
    Point[HEADINGS] units
    int[4][HEADINGS] turns
    int[4][HEADINGS] scatters
    int[4][MAX_AIMS] aims

cdef struct Results:  # of the latest call
    int event_count
    int refused  # the first ball that was not valid, or -1
    int64_t brick_hits, broken, box_hits, wall_hits, lost, sweeps

cdef struct State:
    Space space
    Balls balls
    uint32_t random
    Results results
    int event_room
    int *events
    int *recent
    bint look_ahead  # whether it is switched on
    bint planning  # and whether it is worth its cost in this call
    Plans plans
    Tables tables
    Ball[QUEUE] queue


cdef inline Point velocity(const Tables *tables, int heading, int64_t speed) noexcept nogil:
    cdef Point unit = tables.units[heading]
    return Point(
        <int>((speed * unit.x + SINE_HALF) >> SINE_BITS),
        <int>((speed * unit.y + SINE_HALF) >> SINE_BITS),
    )


@cython.overflowcheck(False)  # the clock is meant to wrap
cdef inline int run_ticks(State *state, int ticks) noexcept nogil:
    """Step `ticks` times, or until a tick has events or a refusal, and return how many ran."""
    cdef Plans *plans = &state.plans
    cdef int tick = 0, balls = state.balls.count, start, queued, row
    if not ticks:
        return 0
    state.planning = state.look_ahead and pays_to_plan(plans, balls, ticks)
    if state.planning:
        notice_changes(plans, &state.space, &state.balls)
    else:
        plans.count = 0
    while tick < ticks and state.results.refused < 0 and not state.results.event_count:
        tick += 1
        plans.clock += 1
        start = queued = 0
        while start < balls:
            if state.planning:
                queued += advance(
                    plans, &state.space, &state.balls, state.tables.modes, tick == 1, start,
                    state.queue + queued,
                )
            else:
                for row in range(start, min(start + <int>BATCH, balls)):
                    state.queue[queued] = ball_at(&state.balls, row)
                    queued += 1
            start += BATCH
            if queued >= ENOUGH or (queued and start >= balls):
                sweep_queue(state, queued)
                queued = 0
    return tick


cdef inline void sweep_queue(State *state, int count) noexcept nogil:
    """Move the balls in the queue, and make their next plans. An invalid ball is left alone."""
    cdef Contact[GROUP] contacts
    cdef Ball *group[GROUP]
    cdef Ball *ball
    cdef int taken = 0, size, index
    state.results.sweeps += count
    while taken < count:
        size = 0
        while size < GROUP and taken < count:
            ball = group[size] = &state.queue[taken]
            taken += 1
            if unlikely(not is_valid(state, ball)):
                leave_alone(state, ball)
            else:
                ball.step = velocity(&state.tables, ball.heading, ball.speed)
                size += 1
        # Where each ball is due does not depend on the others. Finding that first lets the
        # processor work on several at once, and fetch their cells in good time.
        if state.planning:
            for index in range(size):
                ball = group[index]
                locate(
                    &contacts[index], &state.plans.map, state.space.radius, ball.x, ball.y,
                    ball.step.x, ball.step.y, ball.free,
                )
            for index in range(size):
                fetch(&contacts[index], &state.space)
        for index in range(size):
            move(state, group[index], &contacts[index])
            store(state, group[index])


cdef inline void leave_alone(State *state, const Ball *ball) noexcept nogil:
    if ball.status == FLYING and state.results.refused < 0:
        state.results.refused = ball.row
    store(state, ball)
    if state.planning:
        anchor(&state.plans, ball.row, ball.x, ball.y, 0)


cdef inline void store(State *state, const Ball *ball) noexcept nogil:
    state.balls.x[ball.row], state.balls.y[ball.row] = ball.x, ball.y
    state.balls.heading[ball.row] = ball.heading
    state.balls.status[ball.row] = <uint8_t>ball.status


cdef inline const Course *course_of(State *state, const Ball *ball) noexcept nogil:
    cdef Course *course = &state.plans.courses[ball.heading]
    cdef Point step
    if unlikely(course.speed != ball.speed):
        step = velocity(&state.tables, ball.heading, ball.speed)
        set_course(course, &state.plans.map, ball.speed, step.x, step.y)
    return course


cdef inline void shift_balls(
    State *state, int box, Edges was, Edges start, Edges now, bint solid
) noexcept nogil:
    """Carry the balls that a box holds, and push those in its way from `start` to `now`."""
    cdef const Space *space = &state.space
    cdef Balls balls = state.balls
    cdef Edges way = Edges(
        min(start.left, now.left), min(start.top, now.top),
        max(start.right, now.right), max(start.bottom, now.bottom),
    )
    cdef int face = space.faces[box], radius = space.radius, first = 0, count, index
    cdef uint8_t held = <uint8_t>(HELD + box), kind = space.boxes.kind[box]
    cdef uint8_t[BATCH] marks
    cdef int[BATCH] rows
    cdef bint in_way
    cdef Ball ball
    cdef Point to
    while first < balls.count:
        count = min(balls.count - first, <int>BATCH)
        mark_equal(balls.status + first, held, marks, count)
        mark_near(way, radius, <Words>balls.x + first, <Words>balls.y + first, marks, count)
        for index in range(list_marked(marks, first, count, rows)):
            ball = ball_at(&balls, rows[index])
            if not is_valid(state, &ball) or ball.status == GONE:
                continue
            to = Point(ball.x, ball.y)
            in_way = overlapping(way, to.x, to.y, radius)
            if ball.status == held and face != NO_FACE:
                to = carry(space, was, now, face, to.x, to.y)
                in_way = overlapping(now, to.x, to.y, radius)
            if solid and in_way and state.tables.reactions[ball.mode * KINDS + kind].action != PASS:
                to = push(space, start, now, face, to.x, to.y)
            balls.x[ball.row], balls.y[ball.row] = to.x, to.y
            if ball.row < state.plans.count:  # cheaper than to let the next tick find the change
                anchor(&state.plans, ball.row, to.x, to.y, 0)
        first += BATCH


cdef inline int close_gaps(Balls balls, Plans *plans) noexcept nogil:
    """Fill the row of each ball that is gone with the last ball, and return how many are left."""
    cdef int count = balls.count, row = find(balls.status, GONE, 0, count)
    while row >= 0:
        count -= 1
        balls.x[row], balls.x[count] = balls.x[count], 0
        balls.y[row], balls.y[count] = balls.y[count], 0
        balls.heading[row], balls.heading[count] = balls.heading[count], 0
        balls.speed[row], balls.speed[count] = balls.speed[count], 0
        balls.tag[row], balls.tag[count] = balls.tag[count], 0
        balls.mode[row], balls.mode[count] = balls.mode[count], 0
        balls.status[row], balls.status[count] = balls.status[count], 0
        move_plan(plans, count, row)
        row = find(balls.status, GONE, row, count)
    return count


cdef inline bint is_valid(const State *state, const Ball *ball) noexcept nogil:
    return (
        <uint32_t>ball.x <= <uint32_t>state.space.x.size
        and <uint32_t>ball.y <= <uint32_t>state.space.y.size
        and 0 <= ball.heading < HEADINGS
        and 0 <= ball.speed <= MAX_SPEED
        and ball.mode < state.tables.modes
    )


cdef inline void move(State *state, Ball *ball, Contact *contact) noexcept nogil:
    """Take one ball through a tick, from contact to contact."""
    cdef const Space *space = &state.space
    cdef Touch[MAX_TOUCHES] found
    cdef Stop stop
    cdef Point step = ball.step
    cdef int distance = ball.speed, contacts = 0, last_side = NO_SIDE, wedged = NO_SIDE
    cdef int side, count, gone, length, time, rest
    cdef const BrickMap *map = &state.plans.map
    cdef const Course *course
    cdef bint by_brick = True
    # A ball that passes through a thing gains a unit, so it may go a little further than its speed.
    cdef bint foreseeable = state.planning and ball.speed and not near_box(
        space, ball.x, ball.y, space.radius + ball.speed + 2 * MAX_CONTACTS
    )
    while contacts < MAX_CONTACTS and ball.status == FLYING:
        count = 0
        if foreseeable and wedged == NO_SIDE:
            if not contacts:
                count = confirm(contact, space, map, found)
            if not count:
                # One forecast covers the rest of this tick and, if that is free, the next plan.
                course = course_of(state, ball)
                time = forecast(map, course, ball.x, ball.y, by_brick)
                rest = (distance * TICK // ball.speed + 2) & -2
                if time >= rest:
                    ball.x += step.x
                    ball.y += step.y
                    plan(&state.plans, ball, course.dx, course.dy, time - rest)
                    return
                time = (time & -2) * TICK // rest & -2 | time & 1
                locate(contact, map, space.radius, ball.x, ball.y, step.x, step.y, time)
                count = confirm(contact, space, map, found)
            stop = contact.stop
        if unlikely(not count):
            stop = sweep(space, ball.x, ball.y, step.x, step.y)
            if stop.side != NO_SIDE:
                count = touches(space, ball.x + stop.gone_x, ball.y + stop.gone_y, stop.side, found)
        ball.x += stop.gone_x
        ball.y += stop.gone_y
        side = stop.side
        if side == NO_SIDE:
            break
        if state.results.event_count + count > state.event_room:
            break
        contacts += most(count, 1)  # none, only if another thread took the brick away
        by_brick = found[0].thing == BRICK
        gone = magnitude(pick(side & 1, stop.gone_x, stop.gone_y))
        length = magnitude(pick(side & 1, step.x, step.y))
        distance = <int>(<int64_t>distance * (length - gone) // length)
        if meet(state, ball, side, found, count) == PASS:
            ball.x += 2 - side if side & 1 else 0  # one step out through that side
            ball.y += 0 if side & 1 else side - 1
        else:
            if side == last_side ^ 2 and gone <= WEDGE:
                wedged = side
            last_side = side
        step = velocity(&state.tables, ball.heading, distance)
        if unlikely(wedged != NO_SIDE):
            step = Point(0, step.y) if wedged & 1 else Point(step.x, 0)

    if state.planning and ball.status == FLYING and ball.speed:
        course = course_of(state, ball)
        plan(&state.plans, ball, course.dx, course.dy, forecast(map, course, ball.x, ball.y, False))
    elif state.planning:
        plan(&state.plans, ball, 0, 0, HORIZON * TICK)


cdef inline int meet(
    State *state, Ball *ball, int side, const Touch *found, int count
) noexcept nogil:
    """Hit all that the ball touches, turn it once, and return the action that won."""
    cdef const Space *space = &state.space
    cdef const Tables *tables = &state.tables
    cdef Results *results = &state.results
    cdef int strongest = PASS, paddle = -1, index, action, damage, strength, face, part
    cdef int *event
    cdef Touch touch
    cdef Reaction reaction
    for index in range(count):
        touch = found[index]
        reaction = tables.reactions[ball.mode * KINDS + touch.kind]
        action, damage, strength = reaction.action, 0, 0
        if touch.thing == BRICK:
            damage = hit_brick(state, touch.which, reaction.damage, reaction.spare)
            strength = space.strength[touch.which]
        elif touch.thing == BOX:
            results.box_hits += 1
            face = space.faces[touch.which]
            if action != PASS and on_face(space.edges[touch.which], face, ball.x, ball.y):
                paddle = touch.which
            elif action == STICK and face != NO_FACE:
                action = BOUNCE
        elif touch.thing == WALL:
            results.wall_hits += 1
            action = most(action, BOUNCE)
        else:
            results.lost += 1
        if reaction.report == ALWAYS or (reaction.report == BREAK and damage and not strength):
            event = state.events + results.event_count * EVENT_SIZE
            event[:EVENT_SIZE] = [
                touch.thing, touch.which, ball.x, ball.y, side,
                ball.row, touch.kind, damage, strength,
            ]
            results.event_count += 1
        strongest = max(strongest, action)

    if strongest == END:
        ball.status = GONE
    elif strongest == SCATTER:
        ball.heading = tables.scatters[side][below(state, HEADINGS)]
    elif strongest != PASS:
        if paddle < 0:
            ball.heading = tables.turns[side][ball.heading]
        else:
            face = space.faces[paddle]
            part = stretch(
                space.edges[paddle], face, ball.x, ball.y, space.radius, tables.stretches
            )
            ball.heading = tables.aims[face ^ 2][part]
        if strongest == STICK:
            ball.status = STUCK if paddle < 0 else HELD + paddle
    return strongest


cdef inline int hit_brick(State *state, int cell, int damage, int spare) noexcept nogil:
    """Damage a brick, and return the strength that it lost."""
    state.results.brick_hits += 1
    if spare and below(state, 100) < spare:
        return 0
    cdef int strength = state.space.strength[cell]
    damage = min(damage, strength)
    state.space.strength[cell] = <uint8_t>(strength - damage)
    if damage == strength:
        state.recent[state.results.broken % RECENT] = cell
        state.results.broken += 1
        if state.planning:
            forget_brick(&state.plans, cell)
    return damage


@cython.overflowcheck(False)  # unsigned numbers are meant to wrap
cdef inline int below(State *state, uint32_t limit) noexcept nogil:
    """Draw a random number just as `Rng.below` does."""
    state.random ^= state.random << 13
    state.random ^= state.random >> 17
    state.random ^= state.random << 5
    return <int>((<uint64_t>state.random * limit) >> 32)
