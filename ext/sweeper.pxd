# A tick: each ball goes from contact to contact. With the class `Sweeper` in compiled.pyx, this is
# the twin of brickout/core/pure/sweeper.py.

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t

from bodies cimport (
    Runner, around, former_edges, index_bodies, list_near, make_way, move_bodies, outrun, run_in,
)
from boxes cimport carry, overlapping, push
from constants cimport (
    BODY, BOUNCE, BRICK, FLYING, GONE, HEADINGS, HELD, MAX_BODY_TOUCHES, MAX_CONTACTS, MAX_SIZE,
    MAX_SPEED, MAX_TOUCHES, NO_FACE, NO_SIDE, PASS, SPLASH_BUDGET, WEDGE,
)
from contacts cimport meet
from forecast cimport HORIZON, TICK, Path, search, start_path
from look_ahead cimport (
    BATCH, FEW, Plans, advance, advance_few, anchor, body_margin, list_marked, mark_equal,
    mark_near, move_plan, near_box, notice_changes, pays_to_plan, plan, wake_near,
)
from rehearsal cimport GROUP, LEGS, NO_LEG, Cells, Legs, cells_at, confirm, course_of, rehearse
from space cimport Space, Stop, Touch, list_all_bodies, sweep, touches
from state cimport ENOUGH, State, store
from tables cimport reaction_to, velocity
from tools cimport Words, find, magnitude, most, pick, unlikely
from world cimport Ball, Balls, Edges, Point, ball_at

cdef struct Progress:  # of a ball, through its tick
    int distance  # that it has left to fly
    int contacts, last_side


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
        elif state.planning and tick > 1 and state.balls.count <= FEW:
            queued = advance_few(plans, &state.space, &state.balls, state.queue)
            if queued:
                sweep_queue(state, queued)
            continue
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
                    state.queue[queued] = row
                    queued += 1
            start += BATCH
            if queued >= ENOUGH or (queued and start >= before.count):
                sweep_queue(state, queued)
                queued = 0
    return tick


cdef inline void sweep_queue(State *state, int count) noexcept nogil:
    """Move the balls in the queue, and make their next plans. An invalid ball is left alone."""
    cdef int first = 0, size
    state.results.sweeps += count
    if count == 1:  # a rehearsal gains only by working on several balls at once
        sweep_on(state, state.queue[0], NO_LEG, 0)
        return
    while first < count:
        size = min(count - first, state.group)
        sweep_group(state, state.queue + first, size)
        first += size
        # Where balls make many contacts in a tick, fewer fit in a rehearsal.
        if state.legs.count > LEGS * 3 // 4:
            state.group = most(size * 7 // 8, 1)
        else:
            state.group = min(state.group + 1, <int>GROUP)


cdef inline void sweep_group(State *state, const int *rows, int count) noexcept nogil:
    """Rehearse the balls that can be, and then move each in turn and make its next plan."""
    cdef int[GROUP] first_legs
    cdef Py_ssize_t index
    start_legs(state, rows, count, first_legs)
    rehearse(&state.legs, &state.plans, &state.space, &state.tables)
    for index in range(count):
        follow(state, rows[index], first_legs[index])


cdef inline void sweep_on(State *state, int row, int leg, int contacts) noexcept nogil:
    """Sweep a ball to the end of its tick, from the end of a leg if it has come so far."""
    cdef const Legs *legs = &state.legs
    cdef Ball ball = before_tick(state, row)
    cdef Progress progress = Progress(ball.speed, contacts, NO_SIDE)
    if leg != NO_LEG:
        ball.x, ball.y, ball.heading = legs.x[leg], legs.y[leg], legs.heading[leg]
        progress.distance, progress.last_side = legs.distance[leg], legs.side[leg]
    if not is_valid(state, &ball):
        leave_alone(state, &ball)
        return
    move(state, &ball, progress)
    store(state, &ball)
    if state.planning:
        plan_afresh(state, &ball)


@cython.overflowcheck(False)
cdef inline Ball before_tick(const State *state, int row) noexcept nogil:
    """Give a queued ball as it was before `advance` moved it by its plan."""
    cdef Ball ball = ball_at(&state.balls, row)
    if state.planning:
        ball.x, ball.y = <int>(ball.x - state.plans.dx[row]), <int>(ball.y - state.plans.dy[row])
    return ball


cdef inline void start_legs(
    State *state, const int *rows, int count, int *first_legs
) noexcept nogil:
    """Start a leg for each ball that can be rehearsed."""
    cdef Legs *legs = &state.legs
    cdef Ball ball
    cdef Py_ssize_t leg = 0, index
    cdef int free, known
    for index in range(count):
        ball, first_legs[index] = before_tick(state, rows[index]), NO_LEG
        if unlikely(not (state.planning and is_foreseeable(state, &ball))):
            continue
        free = state.plans.free[ball.row]
        known = -(free != 0)  # or else the rules may have changed its velocity
        legs.x[leg], legs.y[leg], legs.heading[leg] = ball.x, ball.y, ball.heading
        legs.speed[leg], legs.distance[leg] = ball.speed, ball.speed
        legs.step_x[leg] = <int>state.plans.dx[ball.row] & known
        legs.step_y[leg] = <int>state.plans.dy[ball.row] & known
        legs.free[leg], legs.side[leg], first_legs[index] = free, NO_SIDE, leg
        leg += 1
    legs.count = leg


cdef inline bint is_foreseeable(State *state, const Ball *ball) noexcept nogil:
    """Say whether a ball flies, and can meet only bricks and walls in this tick."""
    if unlikely(not (is_valid(state, ball) and ball.speed and ball.status == FLYING)):
        return False
    # One that a body has woken has nothing `free`, which spares a search.
    if unlikely(state.space.bodies.count):
        if not state.plans.free[ball.row] or list_within_reach(state, ball):
            return False
    return not near_box(&state.space, ball.x, ball.y, reach_of(state, ball))


cdef inline int reach_of(const State *state, const Ball *ball) noexcept nogil:
    """Bound what a ball can touch in a tick. It gains a unit by each thing that it passes."""
    return state.space.radius + ball.speed + 2 * MAX_CONTACTS


cdef inline void follow(State *state, int row, Py_ssize_t leg) noexcept nogil:
    """Make a ball's rehearsed contacts while they hold, and sweep it on from where they do not."""
    cdef const Legs *legs = &state.legs
    cdef int widest = state.plans.map.widest, last = NO_LEG, contacts = 0, count, mode
    cdef Ball ball
    while leg != NO_LEG and state.results.event_count + widest < state.event_room:
        mode = min(state.balls.mode[row], state.tables.modes - 1)  # another thread may write to it
        if widest == 2:  # a loop of a known length is far quicker
            count = hit_plainly(state, mode, leg, 2)
        elif widest == 3:
            count = hit_plainly(state, mode, leg, 3)
        else:
            count = hit_plainly(state, mode, leg, widest) if widest else -1
        if unlikely(count < 0):
            count = meet_as_rehearsed(state, row, mode, leg)
        if unlikely((count == 0) & ((legs.side[leg] != NO_SIDE) | (last != NO_LEG))):
            break
        contacts, last = contacts + count, leg
        if unlikely(contacts >= MAX_CONTACTS):
            break
        if legs.time[leg] >= legs.rest[leg]:
            ball = Ball(
                row, legs.x[leg] + legs.step_x[leg], legs.y[leg] + legs.step_y[leg],
                legs.heading[leg], legs.speed[leg], mode, FLYING,
            )
            plan(&state.plans, &ball, legs.dx[leg], legs.dy[leg], legs.time[leg] - legs.rest[leg])
            store(state, &ball)
            return
        leg = legs.after[leg]
    sweep_on(state, row, last, contacts)


@cython.overflowcheck(False)
cdef inline int hit_plainly(State *state, int mode, Py_ssize_t leg, int widest) noexcept nogil:
    """Do as `meet` would where a contact only bounces and weakens, and count the things hit.

    Where it does more, or meets things of several kinds, this changes nothing and returns -1.
    """
    cdef const Legs *legs = &state.legs
    cdef Cells cells = cells_at(legs, leg, state.plans.map.columns)
    cdef uint8_t *strengths = state.space.strength
    cdef const uint8_t *kinds = state.space.kind
    cdef Py_ssize_t cell = cells.first, index
    cdef uint32_t[MAX_TOUCHES] had
    cdef uint32_t weakest = 255
    cdef int wall = legs.wall[leg], count = legs.cells[leg], hits = 0, mixed = 0
    cdef int kind = pick(wall, state.space.walls[legs.side[leg] & 3], kinds[cell])
    cdef int damage = reaction_to(&state.tables, mode, kind).plain_damage
    for index in range(widest):
        had[index] = strengths[cell]
        hits += (had[index] != 0) & (index < count)
        weakest = min(weakest, had[index] - <uint32_t>1)
        mixed |= kinds[cell] ^ kind
        cell = min(cell + cells.stride, cells.last)
    mixed = (mixed | (weakest < <uint32_t>damage)) & -(count > 0) | damage >> 31
    if unlikely(mixed):
        return -1
    cell, damage = cells.first, damage & -(count > 0)
    for index in range(widest):
        strengths[cell] = <uint8_t>most(had[index] - damage, 0)
        cell = min(cell + cells.stride, cells.last)
    state.results.brick_hits += hits
    state.hits_by_mode[mode] += hits
    state.results.wall_hits += wall
    return hits + wall


cdef inline int meet_as_rehearsed(State *state, int row, int mode, int leg) noexcept nogil:
    """Meet and count the things at a leg's contact, but only if all of them bounce the ball."""
    cdef const Legs *legs = &state.legs
    cdef Touch[MAX_TOUCHES] found
    cdef int count = confirm(legs, leg, &state.space, &state.plans.map, found), index
    cdef Ball ball = Ball(row, legs.x[leg], legs.y[leg], 0, legs.speed[leg], mode, FLYING)
    for index in range(count):
        if reaction_to(&state.tables, mode, found[index].kind).action != BOUNCE:
            return 0
    if count:
        meet(state, &ball, legs.side[leg], found, count)
    return count


cdef inline void plan_afresh(State *state, const Ball *ball) noexcept nogil:
    """Make the plan of a ball that has been swept to the end of its tick."""
    cdef Plans *plans = &state.plans
    if ball.status != FLYING or not ball.speed:
        plan(plans, ball, 0, 0, HORIZON * TICK)
        return
    cdef Path path
    cdef Point step = velocity(&state.tables, ball.heading, ball.speed)
    start_path(&path, course_of(plans, &state.tables, ball.heading, ball.speed), ball.x, ball.y)
    plan(plans, ball, step.x, step.y, search(&path))


cdef inline void leave_alone(State *state, const Ball *ball) noexcept nogil:
    if ball.status == FLYING and state.results.refused < 0:
        state.results.refused = ball.row
    store(state, ball)
    if state.planning:
        anchor(&state.plans, ball.row, ball.x, ball.y, 0)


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


cdef inline void move(State *state, Ball *ball, Progress progress) noexcept nogil:
    """Take one ball through what is left of its tick, from contact to contact."""
    cdef Space *space = &state.space
    cdef Touch[MAX_TOUCHES] found
    cdef Stop stop
    cdef int distance = progress.distance, contacts = progress.contacts
    cdef int last_side = progress.last_side, wedged = NO_SIDE, side, count, gone, length
    space.near_count = 0
    cdef bint by_body = space.bodies.count and not contacts and list_within_reach(state, ball)
    if by_body:
        contacts = meet_bodies(state, ball)
    cdef Point step = velocity(&state.tables, ball.heading, distance)
    while contacts < MAX_CONTACTS and ball.status == FLYING:
        stop = sweep(space, ball.x, ball.y, step.x, step.y)
        ball.x += stop.gone_x
        ball.y += stop.gone_y
        side = stop.side
        if side == NO_SIDE:
            break
        count = touches(space, ball.x, ball.y, side, found)
        if unlikely(by_body) and is_buried(state, ball, False):
            count = without_bodies(found, count)
        if state.results.event_count + count > state.event_room:
            break
        contacts += most(count, 1)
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
    list_near(&state.index, &state.space, around(ball.x, ball.y, 0, 0, reach_of(state, ball)))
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
    return contacts
