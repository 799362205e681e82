# What a contact does, by the tables. The twin of brickout/core/pure/contacts.py.

from libc.stdint cimport int64_t, uint8_t

from boxes cimport on_face, stretch
from constants cimport (
    ALWAYS, BODY, BOUNCE, BOX, BREAK, BRICK, END, EVENT_SIZE, FLYING, GONE, HEADINGS, HELD, KEEP,
    NO_FACE, PASS, RECENT, RECENT_SPLASHES, SCATTER, SPLASH_SIZE, STICK, STUCK, WALL,
)
from look_ahead cimport forget_brick, plan
from space cimport Axis, Space, Touch, whole_cells
from state cimport Results, State, below, store
from tables cimport Reaction, Tables, reaction_to
from tools cimport most, unlikely
from world cimport Ball, Balls, Edges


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
    cdef const Reaction *reaction
    cdef int mode = ball.mode
    cdef bint has_extras = False
    for index in range(count):
        touch = found[index]
        reaction = reaction_to(tables, mode, touch.kind)
        has_extras |= reaction.has_extras
        action, damage, strength = reaction.action, 0, 0
        if touch.thing == BRICK or unlikely(touch.thing == BODY):
            results.brick_hits += 1
            state.hits_by_mode[mode] += 1
            damage = 0 if reaction.spare and below(state, 100) < reaction.spare else reaction.damage
            damage = harm(state, touch, mode, damage)
            strength = strength_of(space, touch)[0]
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
    if unlikely(has_extras):
        add_extras(state, ball, side, found, count)
    return strongest


cdef inline uint8_t *strength_of(const Space *space, Touch brick) noexcept nogil:
    if unlikely(brick.thing == BODY):
        return space.bodies.strength + brick.which
    return space.strength + brick.which


cdef inline int harm(State *state, Touch brick, int mode, int damage) noexcept nogil:
    """Damage a brick or a body, and return the strength that it lost."""
    cdef uint8_t *strength = strength_of(&state.space, brick)
    cdef int had = strength[0], cell = brick.which
    damage = min(damage, had)
    strength[0] = <uint8_t>(had - damage)
    if damage == had:
        if brick.thing == BODY:
            cell += state.space.x.cells * state.space.y.cells
        elif state.planning:
            forget_brick(&state.plans, cell)
        state.recent[state.results.broken % RECENT] = cell
        state.results.broken += 1
        state.broken_by_mode[mode] += 1
        state.broken_by_kind[brick.kind] += 1
    return damage


cdef inline void mark(Space *space, Touch touch, int kind) noexcept nogil:
    """Give a brick or a body another kind, if it stands."""
    if kind != KEEP and (touch.thing == BRICK or touch.thing == BODY):
        if strength_of(space, touch)[0]:
            (space.bodies.kind if touch.thing == BODY else space.kind)[touch.which] = <uint8_t>kind


cdef inline bint happens(State *state, int percent) noexcept nogil:
    """Take a chance. One that is sure either way draws no number."""
    return percent >= 100 or (percent > 0 and below(state, 100) < percent)


cdef inline void add_extras(
    State *state, Ball *ball, int side, const Touch *found, int count
) noexcept nogil:
    """Mark each thing touched, and take the first new mode, splash and split among them."""
    cdef int mode = ball.mode, index
    cdef bint changed = False, splashed = False, has_split = False
    cdef const Reaction *reaction
    for index in range(count):
        reaction = reaction_to(&state.tables, mode, found[index].kind)
        if not reaction.has_extras:
            continue
        if happens(state, reaction.chance):
            mark(&state.space, found[index], reaction.mark)
            if 0 <= reaction.mode < state.tables.modes and not changed:
                ball.mode, changed = reaction.mode, True
                state.balls.mode[ball.row] = <uint8_t>ball.mode
            if reaction.splash and not splashed:
                splash(state, reaction, mode, ball.x, ball.y, found[index])
                splashed = True
        if not has_split and happens(state, reaction.split):
            split(state, ball, side, mode if reaction.split_mode == KEEP else reaction.split_mode)
            has_split = True


cdef inline void split(State *state, const Ball *parent, int side, int mode) noexcept nogil:
    """Add a ball that scatters from a contact in the next tick, if there is room for one."""
    cdef Balls *balls = &state.balls
    if balls.count == balls.capacity:
        return
    cdef Ball ball = parent[0]
    ball.row, ball.status = balls.count, FLYING
    ball.heading = state.tables.scatters[side][below(state, HEADINGS)]
    store(state, &ball)
    balls.speed[ball.row], balls.tag[ball.row], balls.mode[ball.row] = ball.speed, 0, <uint8_t>mode
    balls.count += 1
    state.results.splits += 1
    if state.planning:
        plan(&state.plans, &ball, 0, 0, 0)
        state.plans.count = balls.count


cdef inline void splash(
    State *state, const Reaction *reaction, int mode, int x, int y, Touch struck
) noexcept nogil:
    """Hit the other bricks and bodies in a disc of cells, around a brick or else the ball."""
    cdef const Space *space = &state.space
    cdef int radius = reaction.splash, columns = space.x.cells, column, row, which
    cdef int64_t across, down, disc = radius * (radius + 1)
    cdef int64_t cost = <int64_t>(2 * radius + 1) * (2 * radius + 1) + space.bodies.count
    if cost > state.splash_budget:
        return
    state.splash_budget -= <int>cost
    cdef int *noted = state.recent_splashes + state.results.splashes % RECENT_SPLASHES * SPLASH_SIZE
    noted[:SPLASH_SIZE] = [x, y, radius, mode]
    state.results.splashes += 1

    cdef Edges cells = cells_of(space, Edges(x, y, x, y))
    column, row = cells.left, cells.top
    if struck.thing == BRICK:
        column, row = struck.which % columns, struck.which // columns
    for down in range(most(row - radius, 0), min(row + radius + 1, space.y.cells)):
        for across in range(most(column - radius, 0), min(column + radius + 1, columns)):
            which = <int>(down * columns + across)
            if space.strength[which] and not (struck.thing == BRICK and struck.which == which):
                if (across - column) * (across - column) + (down - row) * (down - row) <= disc:
                    splash_on(state, reaction, mode, Touch(BRICK, which, space.kind[which]))
    for which in range(space.bodies.count):
        if space.bodies.strength[which] and not (struck.thing == BODY and struck.which == which):
            cells = cells_of(space, space.checked[which].at)
            across = most(most(cells.left - column, column - cells.right), 0)
            down = most(most(cells.top - row, row - cells.bottom), 0)
            if across * across + down * down <= disc:
                splash_on(state, reaction, mode, Touch(BODY, which, space.bodies.kind[which]))


cdef inline int cell_at(const Axis *axis, int at) noexcept nogil:
    """Find the cell of a coordinate, rounding down on either side of the grid's start."""
    at -= axis.start
    return whole_cells(axis, at) if at >= 0 else -1 - whole_cells(axis, -1 - at)


cdef inline Edges cells_of(const Space *space, Edges edges) noexcept nogil:
    """Give the first and last column and row of a rectangle, as if the grid had no end."""
    return Edges(
        cell_at(&space.x, edges.left), cell_at(&space.y, edges.top),
        cell_at(&space.x, most(edges.right - 1, edges.left)),
        cell_at(&space.y, most(edges.bottom - 1, edges.top)),
    )


cdef inline void splash_on(
    State *state, const Reaction *reaction, int mode, Touch brick
) noexcept nogil:
    """Splash one brick or body, unless it is of a kind that this ball could not damage."""
    if reaction_to(&state.tables, mode, brick.kind).damage:
        harm(state, brick, mode, reaction.splash_damage)
        mark(&state.space, brick, reaction.splash_mark)
