# A tick: each ball goes from contact to contact. With the class `Sweeper` in compiled.pyx, this is
# the twin of brickout/core/pure/sweeper.py.

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t

from bodies cimport (
    Runner, around, former_edges, index_bodies, list_near, make_way, move_bodies, outrun, run_in,
)
from boxes cimport carry, overlapping, push
from brick_map cimport BrickMap
from constants cimport (
    BODY, BRICK, FLYING, GONE, HEADINGS, HELD, MAX_BODY_TOUCHES, MAX_CONTACTS, MAX_SIZE, MAX_SPEED,
    MAX_TOUCHES, NO_FACE, NO_SIDE, PASS, SPLASH_BUDGET, WEDGE,
)
from contacts cimport meet
from forecast cimport HORIZON, TICK, Contact, Course, confirm, fetch, forecast, locate, set_course
from look_ahead cimport (
    BATCH, Plans, advance, anchor, body_margin, list_marked, mark_equal, mark_near, move_plan,
    near_box, notice_changes, pays_to_plan, plan, wake_near,
)
from space cimport Space, Stop, Touch, list_all_bodies, sweep, touches
from state cimport ENOUGH, State, store
from tables cimport reaction_to, velocity
from tools cimport Words, find, magnitude, most, pick, unlikely
from world cimport Ball, Balls, Edges, Point, ball_at

cdef enum:
    GROUP = 32  # balls whose contacts are located before any is moved


@cython.overflowcheck(False)  # the clock is meant to wrap
cdef inline int run_ticks(State *state, int ticks, bint bodies_moved) noexcept nogil:
    """Step `ticks` times, or until a tick has events or a refusal, and return how many ran."""
    cdef Plans *plans = &state.plans
    cdef int tick = 0, start, queued, row
    cdef Balls before
    if not ticks:
        return 0
    state.planning = state.look_ahead and pays_to_plan(plans, state.balls.count, ticks)
    if state.planning:
        notice_changes(plans, &state.space, &state.balls)
    else:
        plans.count = 0
    while tick < ticks and state.results.refused < 0 and not state.results.event_count:
        tick += 1
        plans.clock += 1
        state.splash_budget = SPLASH_BUDGET
        if unlikely(state.space.bodies.count):
            if not bodies_moved:
                move_bodies(&state.space)
            index_bodies(&state.index, &state.space, body_margin(plans, state.space.radius))
        before = state.balls  # a ball that splits off first moves in the next tick
        start = queued = 0
        while start < before.count:
            if state.planning:
                if unlikely(state.space.bodies.count):
                    wake_near(plans, &state.index, &state.space, &before, start)
                queued += advance(
                    plans, &state.space, &before, state.tables.modes, tick == 1, start,
                    state.queue + queued,
                )
            else:
                for row in range(start, min(start + <int>BATCH, before.count)):
                    state.queue[queued] = ball_at(&state.balls, row)
                    queued += 1
            start += BATCH
            if queued >= ENOUGH or (queued and start >= before.count):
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
    cdef Space *space = &state.space
    cdef Balls balls = state.balls
    cdef Edges way = Edges(
        min(start.left, now.left), min(start.top, now.top),
        max(start.right, now.right), max(start.bottom, now.bottom),
    )
    cdef int face = space.faces[box], radius = space.radius, first = 0, count, index
    cdef uint8_t held = <uint8_t>(HELD + box), kind = space.boxes.kind[box]
    cdef uint8_t[BATCH] marks
    cdef int[BATCH] rows
    cdef bint in_way, listed = False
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
            if not listed:
                list_all_bodies(space)
                listed = True
            to = Point(ball.x, ball.y)
            in_way = overlapping(way, to.x, to.y, radius)
            if ball.status == held and face != NO_FACE:
                to = carry(space, was, now, face, to.x, to.y)
                in_way = overlapping(now, to.x, to.y, radius)
            if solid and in_way and stops(state, &ball, kind):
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
    cdef bint by_body = unlikely(space.bodies.count) and list_within_reach(state, ball)
    cdef int contacts = meet_bodies(state, ball) if unlikely(by_body) else 0
    cdef Point step = ball.step
    cdef int distance = ball.speed, last_side = NO_SIDE, wedged = NO_SIDE
    cdef int side, count, gone, length, time, rest
    cdef const BrickMap *map = &state.plans.map
    cdef const Course *course
    cdef bint by_brick = True
    # A ball that passes through a thing gains a unit, so it may go a little further than its speed.
    cdef bint foreseeable = state.planning and ball.speed and not by_body and not near_box(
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
        if unlikely(by_body) and is_buried(state, ball, False):
            count = without_bodies(found, count)
        if state.results.event_count + count > state.event_room:
            break
        contacts += most(count, 1)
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


cdef inline bint stops(const State *state, const Ball *ball, int kind) noexcept nogil:
    """Say whether a ball cannot pass through things of a kind."""
    return reaction_to(&state.tables, ball.mode, kind).action != PASS


cdef inline bint is_buried(const State *state, const Ball *ball, bint before_move) noexcept nogil:
    """Say whether a ball is in a body that stops it. It then ignores all, so as to get out."""
    cdef const Space *space = &state.space
    cdef int index, row
    cdef Edges edges
    for index in range(space.near_count):
        row = space.near[0][index].box
        edges = former_edges(&space.checked[row]) if before_move else space.checked[row].at
        if overlapping(edges, ball.x, ball.y, space.radius) and space.bodies.strength[row]:
            if stops(state, ball, space.bodies.kind[row]):
                return True
    return False


cdef inline int without_bodies(Touch *found, int count) noexcept nogil:
    cdef int kept = 0, index
    for index in range(count):
        found[kept] = found[index]
        kept += found[index].thing != BODY
    return kept


cdef inline int list_within_reach(State *state, const Ball *ball) noexcept nogil:
    """List the bodies that a ball may meet in this tick, and return how many there are."""
    cdef int reach = state.space.radius + ball.speed + 2 * MAX_CONTACTS
    list_near(&state.index, &state.space, around(ball.x, ball.y, 0, 0, reach))
    return state.space.near_count


cdef inline int meet_bodies(State *state, Ball *ball) noexcept nogil:
    """Let the listed bodies run into a ball, and count its contacts."""
    cdef Space *space = &state.space
    cdef Runner *runners = state.index.runners
    cdef Runner runner
    cdef Touch[MAX_BODY_TOUCHES] found
    cdef int speed = ball.speed if ball.status == FLYING else 0
    cdef int count = 0, contacts = 0, pushers = 0, index, row, side, touched
    cdef int[4] nearest = [MAX_SIZE, MAX_SIZE, MAX_SIZE, MAX_SIZE]
    cdef int[4] pace = [0, 0, 0, 0]
    for index in range(space.near_count):
        row = space.near[0][index].box
        if space.bodies.strength[row] and run_in(
            space, &state.tables, row, ball.x, ball.y, ball.heading, speed, &runner
        ):
            runner.solid = stops(state, ball, space.bodies.kind[row])
            if runner.solid:  # the nearest such body shields the ball from those behind
                nearest[runner.side] = min(nearest[runner.side], runner.gap)
                pace[runner.side] = most(pace[runner.side], runner.pace)
            runners[count] = runner
            count += 1
    if not count or ball.status == GONE or is_buried(state, ball, True):
        return 0

    for side in range(4):
        if ball.status != FLYING:
            break
        touched = 0
        for index in range(count):
            runner = runners[index]
            if runner.side == side and runner.hits and runner.gap <= nearest[side]:
                if space.bodies.strength[runner.row] and touched < MAX_BODY_TOUCHES:
                    found[touched] = Touch(BODY, runner.row, space.bodies.kind[runner.row])
                    touched += 1
        if touched and contacts < MAX_CONTACTS:
            if state.results.event_count + touched <= state.event_room:
                contacts += touched
                meet(state, ball, side, found, touched)
        if pace[side]:
            ball.heading = outrun(&state.tables, side, pace[side], ball.heading, speed)
    for index in range(count):
        runners[pushers] = runners[index]
        pushers += runners[index].solid and space.bodies.strength[runners[index].row] != 0
    cdef Point to
    if pushers and ball.status != GONE:
        to = make_way(&state.index, space, runners, pushers, ball.x, ball.y)
        ball.x, ball.y = to.x, to.y
        list_within_reach(state, ball)
    ball.step = velocity(&state.tables, ball.heading, ball.speed)
    return contacts
