# Balls at any heading, and what their contacts do. The twin of brickout/core/pure/sweeper.py.

cdef enum:
    LONG_RUN = 2000  # ball-ticks that are worth releasing the GIL for

cdef struct Ball:  # a checked copy of one row
    int row, x, y, heading, speed, mode, status

cdef struct Reaction:
    uint8_t action, damage, spare, report

cdef int[4] STEP_X = [0, 1, 0, -1]  # out through each side
cdef int[4] STEP_Y = [-1, 0, 1, 0]
cdef tuple THINGS = tuple(events.Thing)


cdef inline int component(int unit, int distance) noexcept nogil:
    return <int>((<int64_t>distance * unit + SINE_HALF) >> SINE_BITS)


cdef int copy_headings(int *target, source, int count) except -1:
    for index in range(count):
        target[index] = source[index] % HEADINGS
    return 0


@cython.final
cdef class Sweeper:
    """Moves the balls of one world, in place. `interface.Sweeper` describes its methods."""

    cdef object _world, _world_balls, _rng
    cdef list _views
    cdef bint _busy
    cdef Space _space
    cdef BallArrays _balls
    cdef Flight _flight
    cdef uint32_t _random

    cdef int _modes, _stretches
    cdef const Reaction *_reactions
    cdef int[4][HEADINGS] _turns
    cdef int[4][HEADINGS] _scatters
    cdef int[4][MAX_AIMS] _aims

    cdef int _room
    cdef int *_events
    cdef int *_recent
    cdef readonly object events, recent
    cdef readonly int event_count
    cdef readonly int64_t brick_hits, broken, box_hits, wall_hits, lost

    def __cinit__(self, world, tables):
        validation.check_world(world, tables)
        balls = world.balls
        self._world, self._world_balls, self._rng = world, balls, world.rng
        self._views = views = []
        bind_space(&self._space, views, world)
        self._balls = bind_balls(views, balls)
        bind_flight(&self._flight, views, &self._space, &self._balls)

        reactions = bytearray(tables.reactions)
        self._reactions = <const Reaction *>bind_bytes(views, reactions)
        self._modes = len(reactions) // (KINDS * sizeof(Reaction))
        self._stretches = min(max(len(tables.aims[0]), 1), MAX_AIMS)
        for side in range(4):
            copy_headings(self._turns[side], tables.turns[side], HEADINGS)
            copy_headings(self._scatters[side], tables.scatters[side], HEADINGS)
            copy_headings(self._aims[side], tables.aims[side], self._stretches)

        self._room = events.event_room(balls.capacity)
        self.events = Ints.zeros(self._room * EVENT_SIZE)
        self.recent = Ints.zeros(RECENT)
        self._events = bind_ints(views, self.events)
        self._recent = bind_ints(views, self.recent)

    def step(self):
        self._run(1)
        return self.event_count

    def run(self, ticks):
        validation.check_range("the number of ticks", ticks, 0, validation.MAX_RUN)
        return self._run(ticks)

    cdef int _run(self, int ticks) except -1:
        self._enter(0)
        self.event_count = self.brick_hits = self.broken = 0
        self.box_hits = self.wall_hits = self.lost = 0
        cdef uint32_t random = self._random
        cdef int refused = -1
        if <int64_t>ticks * self._balls.count < LONG_RUN:
            ticks = self._ticks(ticks, &refused)
        else:
            self._busy = True
            with nogil:
                ticks = self._ticks(ticks, &refused)
            self._busy = False
        if self._random != random:
            self._rng.state = self._random
        if refused >= 0:
            raise validation.refuse_ball(refused)
        return ticks

    cdef int _ticks(self, int ticks, int *refused) noexcept nogil:
        cdef Flight *flight = &self._flight
        cdef int tick = 0, ball, following
        notice_changes(flight, ticks)
        while tick < ticks and refused[0] < 0 and not self.event_count:
            tick += 1
            advance(flight)
            ball = next_due(flight, 0)
            while ball >= 0:
                following = next_due(flight, ball + 1)
                if not self._move(ball) and refused[0] < 0:
                    refused[0] = ball
                ball = following
        remember(flight)
        return tick

    def place_box(self, box, left, top, width, height, bint solid=True):
        cdef Space *space = &self._space
        cdef BoxArrays *boxes = &space.boxes
        if not within(box, 0, boxes.count - 1):
            validation.check_range("a box's row", box, 0, boxes.count - 1)
        right, bottom = left + width, top + height
        if not (
            within(left, -MAX_SIZE, 2 * MAX_SIZE) and within(right, left + 1, 2 * MAX_SIZE)
            and within(top, -MAX_SIZE, 2 * MAX_SIZE) and within(bottom, top + 1, 2 * MAX_SIZE)
        ):
            validation.check_box(left, top, right, bottom)
        cdef int row = box
        cdef Edges now = Edges(left, top, right, bottom)
        self._enter(1 << row)
        cdef Edges was = space.edges[row]
        cdef Edges start = was if boxes.solid[row] else now  # one that appears came from nowhere
        cdef Edges way = Edges(
            min(start.left, now.left), min(start.top, now.top),
            max(start.right, now.right), max(start.bottom, now.bottom),
        )
        boxes.left[row], boxes.top[row] = now.left, now.top
        boxes.right[row], boxes.bottom[row] = now.right, now.bottom
        boxes.solid[row] = solid

        cdef BallArrays balls = self._balls
        cdef int face = space.faces[row], radius = space.radius, held = HELD + row, index
        cdef bint in_way
        cdef Ball ball
        cdef Point to
        for index in range(balls.count):
            in_way = overlapping(way, balls.x[index], balls.y[index], radius)
            if not (in_way or balls.status[index] == held):
                continue
            if not self._is_sound(index, &ball) or ball.status == GONE:
                continue
            to = Point(ball.x, ball.y)
            if ball.status == held and face != NO_FACE:
                to = carry(space, was, now, face, to.x, to.y)
                in_way = overlapping(now, to.x, to.y, radius)
            if solid and in_way:
                if self._reactions[ball.mode * KINDS + boxes.kind[row]].action != PASS:
                    to = push(space, start, now, face, to.x, to.y)
            balls.x[index], balls.y[index] = to.x, to.y

    def remove_gone(self):
        self._enter(0)
        cdef BallArrays balls = self._balls
        cdef int count = balls.count, ball = find(balls.status, GONE, 0, count)
        while ball >= 0:
            count -= 1
            balls.x[ball], balls.x[count] = balls.x[count], 0
            balls.y[ball], balls.y[count] = balls.y[count], 0
            balls.heading[ball], balls.heading[count] = balls.heading[count], 0
            balls.speed[ball], balls.speed[count] = balls.speed[count], 0
            balls.tag[ball], balls.tag[count] = balls.tag[count], 0
            balls.mode[ball], balls.mode[count] = balls.mode[count], 0
            balls.status[ball], balls.status[count] = balls.status[count], 0
            ball = find(balls.status, GONE, ball, count)
        self._world_balls.count = count
        return balls.count - count

    def cast(self, x, y, heading, bint boxes=True):
        cdef Space *space = &self._space
        if not (
            within(x, 0, space.x.size) and within(y, 0, space.y.size)
            and within(heading, 0, HEADINGS - 1)
        ):
            validation.check_cast(x, y, heading, space.x.size, space.y.size)
        self._check_idle()
        read_boxes(space, 0 if boxes else -1)
        cdef int dx = component(UNIT_X[<int>heading], 2 * MAX_SIZE)
        cdef int dy = component(UNIT_Y[<int>heading], 2 * MAX_SIZE)
        cdef Stop stop = sweep(space, x, y, dx, dy)
        cdef Point to = Point(<int>x + stop.gone_x, <int>y + stop.gone_y)
        cdef Touch[MAX_TOUCHES] found
        found[0] = Touch(WALL, stop.side, 0)  # in case another thread takes the brick away
        touches(space, to.x, to.y, stop.side, found)
        return events.Contact(THINGS[found[0].thing], found[0].which, to.x, to.y, stop.side)

    cdef int _check_idle(self) except -1:
        if self._busy:
            raise RuntimeError("another thread is stepping this world")
        return 0

    cdef int _enter(self, int ignored_boxes) except -1:
        """Read and check what the rules may have changed since the last call."""
        count, random = self._world_balls.count, self._rng.state
        if not (within(count, 0, self._balls.capacity) and within(random, 1, UINT32_MAX)):
            validation.check_counts(self._world, self._balls.capacity)
        self._check_idle()
        self._balls.count, self._random = count, random
        return read_boxes(&self._space, ignored_boxes)

    cdef inline bint _is_sound(self, int row, Ball *ball) noexcept nogil:
        """It also copies the row, so that what is used is what was checked."""
        cdef BallArrays *balls = &self._balls
        ball[0] = Ball(
            row, balls.x[row], balls.y[row], balls.heading[row], balls.speed[row],
            balls.mode[row], balls.status[row],
        )
        return (
            0 <= ball.x <= self._space.x.size
            and 0 <= ball.y <= self._space.y.size
            and 0 <= ball.heading < HEADINGS
            and 0 <= ball.speed <= MAX_SPEED
            and ball.mode < self._modes
        )

    cdef inline bint _move(self, int row) noexcept nogil:
        """One ball's tick, from contact to contact. A ball that is not sound is left alone."""
        cdef Ball ball
        if not self._is_sound(row, &ball):
            wake(&self._flight, row)
            return ball.status != FLYING
        cdef Touch[MAX_TOUCHES] found
        cdef Stop stop
        cdef int distance = ball.speed, contacts = 0, last_side = NO_SIDE, wedged = NO_SIDE
        cdef int dx, dy, side, count, gone, length
        while contacts < MAX_CONTACTS and ball.status == FLYING:
            dx = component(UNIT_X[ball.heading], distance)
            dy = component(UNIT_Y[ball.heading], distance)
            if wedged != NO_SIDE:
                dx, dy = (0 if wedged & 1 else dx), (dy if wedged & 1 else 0)
            stop = sweep(&self._space, ball.x, ball.y, dx, dy)
            ball.x += stop.gone_x
            ball.y += stop.gone_y
            side = stop.side
            if side == NO_SIDE:
                break
            count = touches(&self._space, ball.x, ball.y, side, found)
            if self.event_count + count > self._room:
                break
            contacts += max(count, 1)  # none, only if another thread took the brick away
            gone = magnitude(pick(side & 1, stop.gone_x, stop.gone_y))
            length = magnitude(pick(side & 1, dx, dy))
            distance = <int>(<int64_t>distance * (length - gone) // length)
            if self._meet(&ball, side, found, count) == PASS:
                ball.x += STEP_X[side]
                ball.y += STEP_Y[side]
            else:
                if side == last_side ^ 2 and gone <= WEDGE:
                    wedged = side
                last_side = side
        self._balls.x[row], self._balls.y[row] = ball.x, ball.y
        self._balls.heading[row], self._balls.status[row] = ball.heading, <uint8_t>ball.status
        distance = ball.speed if ball.status == FLYING else 0
        dx = component(UNIT_X[ball.heading], distance)
        dy = component(UNIT_Y[ball.heading], distance)
        plan(&self._flight, row, ball.x, ball.y, dx, dy)
        return True

    cdef inline int _meet(self, Ball *ball, int side, const Touch *found, int count) noexcept nogil:
        """Hit all that the ball touches, turn it once, and return the action that won."""
        cdef Space *space = &self._space
        cdef int strongest = PASS, paddle = -1, index, action, damage, strength, face, part
        cdef int *event
        cdef Touch touch
        cdef Reaction reaction
        for index in range(count):
            touch = found[index]
            reaction = self._reactions[ball.mode * KINDS + touch.kind]
            action, damage, strength = reaction.action, 0, 0
            if touch.thing == BRICK:
                damage = self._hit_brick(touch.which, reaction.damage, reaction.spare)
                strength = space.strength[touch.which]
            elif touch.thing == BOX:
                self.box_hits += 1
                face = space.faces[touch.which]
                if action != PASS and on_face(space.edges[touch.which], face, ball.x, ball.y):
                    paddle = touch.which
                elif action == STICK and face != NO_FACE:
                    action = BOUNCE
            elif touch.thing == WALL:
                self.wall_hits += 1
                action = max(action, BOUNCE)
            else:
                self.lost += 1
            if reaction.report == ALWAYS or (reaction.report == BREAK and damage and not strength):
                event = self._events + self.event_count * EVENT_SIZE
                event[:EVENT_SIZE] = [
                    touch.thing, touch.which, ball.x, ball.y, side,
                    ball.row, touch.kind, damage, strength,
                ]
                self.event_count += 1
            strongest = max(strongest, action)

        if strongest == END:
            ball.status = GONE
        elif strongest == SCATTER:
            ball.heading = self._scatters[side][self._below(HEADINGS)]
        elif strongest != PASS:
            if paddle < 0:
                ball.heading = self._turns[side][ball.heading]
            else:
                face = space.faces[paddle]
                part = stretch(
                    space.edges[paddle], face, ball.x, ball.y, space.radius, self._stretches
                )
                ball.heading = self._aims[face ^ 2][part]
            if strongest == STICK:
                ball.status = STUCK if paddle < 0 else HELD + paddle
        return strongest

    cdef inline int _hit_brick(self, int cell, int damage, int spare) noexcept nogil:
        """The strength that the brick loses."""
        self.brick_hits += 1
        if spare and self._below(100) < spare:
            return 0
        cdef int strength = self._space.strength[cell]
        damage = min(damage, strength)
        cdef uint8_t left = <uint8_t>(strength - damage)
        self._space.strength[cell] = self._flight.seen_strength[cell] = left
        if damage == strength:
            self._recent[self.broken % RECENT] = cell
            self.broken += 1
        return damage

    @cython.overflowcheck(False)  # unsigned numbers are meant to wrap
    cdef inline int _below(self, uint32_t limit) noexcept nogil:
        """The twin of `Rng.below`."""
        self._random ^= self._random << 13
        self._random ^= self._random >> 17
        self._random ^= self._random << 5
        return <int>((<uint64_t>self._random * limit) >> 32)
