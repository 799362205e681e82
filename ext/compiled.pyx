"""The compiled core, as Python sees it: validation, and binding the arrays to C.

The work is done in the .pxd files, which are plain C without Python objects. Their functions are
all inline, so that the whole core is one C file and one extension. `constants` is not among them:
setup.py writes it from the Python modules.

C rounds a negative quotient the other way from Python, so nothing negative is ever divided.
"""

cimport cython
from cpython.long cimport PyLong_AsLongLongAndOverflow
from libc.stdint cimport UINT32_MAX, int64_t, uint8_t, uint32_t

from bodies cimport lay_out_bodies, move_bodies
from constants cimport (
    BOTTOM, EVENT_SIZE, HEADINGS, KINDS, MAX_AIMS, MAX_PADDLE_X, MAX_SIZE, MAX_SPEED, MAX_TOUCHES,
    MAX_X, NO_BRICK, NO_FACE, NO_PADDLE, RECENT, RECENT_SPLASHES, RIGHT, ROWS, SPLASH_SIZE,
    SURFACE_NOTHING, WALL, fingerprint,
)
from grid cimport surface_at
from look_ahead cimport lay_out_plans
from rehearsal cimport GROUP
from space cimport (
    Space, Stop, Touch, list_all_bodies, list_solid_boxes, set_axis, sweep, touches,
)
from state cimport State, clear_results
from sweeper cimport close_gaps, run_ticks, shift_balls
from tables cimport Reaction, Tables, velocity
from world cimport Balls, Bodies, Boxes, Edges, Point

from array import array

from brickout.core import events, grid as classic, headings, validation
from brickout.core.arrays import Ints

NAME = "compiled"
FINGERPRINT = fingerprint()

cdef enum:
    LONG_RUN = 2000  # ball-ticks that are worth releasing the GIL for

cdef tuple THINGS = tuple(events.Thing)
cdef int[HEADINGS] UNIT_X = headings.UNIT_X
cdef int[HEADINGS] UNIT_Y = headings.UNIT_Y
cdef int[6] DX = classic.DX
cdef int[6] DY = classic.DY
cdef int[6][6] TURNS = classic.TURNS


cdef inline bint within(value, int64_t least, int64_t most) except -1:
    """Test quickly what `validation.check_range` tests. That is left to word the refusal."""
    cdef int overflow = 0
    if not isinstance(value, int):
        return False
    return least <= PyLong_AsLongLongAndOverflow(value, &overflow) <= most and not overflow


cdef inline bint is_box(Edges box) noexcept:
    return (
        -MAX_SIZE <= box.left < box.right <= 2 * MAX_SIZE
        and -MAX_SIZE <= box.top < box.bottom <= 2 * MAX_SIZE
    )


cdef int copy_headings(int *target, source, int count) except -1:
    cdef int index
    cdef tuple values = tuple(source)
    if len(values) < count:
        raise ValueError("a table of headings is too short")
    for index in range(count):
        target[index] = <uint32_t>values[index] % HEADINGS
    return 0


@cython.final
cdef class Sweeper:
    """Moves the balls of one world, in place. `interface.Sweeper` describes its methods."""

    cdef State _state
    cdef object _world, _balls, _rng
    cdef list _views  # while these live, the arrays stay where they are
    cdef bint _busy
    cdef readonly object events, recent, recent_splashes
    cdef readonly object hits_by_mode, broken_by_mode, broken_by_kind

    def __cinit__(self, world, tables, bint look_ahead=True):
        validation.check_world(world, tables)
        cdef State *state = &self._state
        self._world, self._balls, self._rng = world, world.balls, world.rng
        self._views = []
        self._bind_world(world)
        self._bind_tables(tables)
        if world.bodies.left:
            self._bind_bodies(world.bodies)

        state.event_room = events.event_room(state.balls.capacity, tables)
        self.events = Ints.zeros(state.event_room * EVENT_SIZE)
        self.recent = Ints.zeros(RECENT)
        state.events, state.recent = self._ints(self.events), self._ints(self.recent)
        self.recent_splashes = Ints.zeros(RECENT_SPLASHES * SPLASH_SIZE)
        state.recent_splashes = self._ints(self.recent_splashes)
        self.hits_by_mode = self._counters(&state.hits_by_mode, state.tables.modes)
        self.broken_by_mode = self._counters(&state.broken_by_mode, state.tables.modes)
        self.broken_by_kind = self._counters(&state.broken_by_kind, KINDS)

        state.look_ahead, state.group = look_ahead, GROUP
        if look_ahead:  # laying the plans out from address 0 measures them
            memory = bytearray(lay_out_plans(&state.plans, &state.space, state.balls.capacity, 0))
            start = <size_t>self._bytes(memory)
            lay_out_plans(&state.plans, &state.space, state.balls.capacity, start)

    cdef int *_ints(self, int[::1] values) except? NULL:
        self._views.append(values)
        return &values[0] if values.shape[0] else NULL

    cdef uint8_t *_bytes(self, uint8_t[::1] values) except? NULL:
        self._views.append(values)
        return &values[0] if values.shape[0] else NULL

    cdef object _counters(self, long long **pointer, int count):
        counters = array("q", bytes(count * sizeof(long long)))
        cdef long long[::1] view = counters
        self._views.append(view)
        pointer[0] = &view[0]
        return counters

    cdef int _bind_bodies(self, bodies) except -1:
        cdef State *state = &self._state
        state.space.bodies = Bodies(
            len(bodies.left), self._ints(bodies.left), self._ints(bodies.top),
            self._ints(bodies.width), self._ints(bodies.height), self._ints(bodies.dx),
            self._ints(bodies.dy), self._bytes(bodies.strength), self._bytes(bodies.kind),
        )
        self._bytes(bodies.group)
        memory = bytearray(lay_out_bodies(&state.index, &state.space, 0))
        lay_out_bodies(&state.index, &state.space, <size_t>self._bytes(memory))
        return 0

    cdef int _bind_world(self, world) except -1:
        cdef Space *space = &self._state.space
        balls, bricks, boxes = world.balls, world.bricks, world.boxes
        self._state.balls = Balls(
            0, balls.capacity, self._ints(balls.x), self._ints(balls.y), self._ints(balls.heading),
            self._ints(balls.speed), self._ints(balls.tag), self._bytes(balls.mode),
            self._bytes(balls.status),
        )
        space.boxes = Boxes(
            len(boxes.left), self._ints(boxes.left), self._ints(boxes.top), self._ints(boxes.right),
            self._ints(boxes.bottom), self._bytes(boxes.kind), self._bytes(boxes.face),
            self._bytes(boxes.solid),
        )
        space.radius, space.walls = world.radius, self._bytes(world.walls)
        space.strength, space.kind = self._bytes(bricks.strength), self._bytes(bricks.kind)
        columns, rows = (bricks.columns, bricks.rows) if bricks.strength else (0, 0)
        set_axis(&space.x, world.width, bricks.left, bricks.cell_width, columns, 1, RIGHT)
        set_axis(&space.y, world.height, bricks.top, bricks.cell_height, rows, columns or 1, BOTTOM)
        return 0

    cdef int _bind_tables(self, source) except -1:
        cdef Tables *tables = &self._state.tables
        cdef bytes packed = source.packed
        self._views.append(packed)
        tables.reactions = <const Reaction *><const char *>packed
        tables.modes = len(packed) // (KINDS * sizeof(Reaction))
        copy_headings(tables.allowed, source.allowed, HEADINGS)
        tables.stretches = min(max(len(source.aims[0]), 1), MAX_AIMS)
        for heading in range(HEADINGS):
            tables.units[heading] = Point(UNIT_X[heading], UNIT_Y[heading])
        for side in range(4):
            copy_headings(tables.turns[side], source.turns[side], HEADINGS)
            copy_headings(tables.scatters[side], source.scatters[side], HEADINGS)
            copy_headings(tables.aims[side], source.aims[side], tables.stretches)
        return 0

    @property
    def event_count(self):
        return self._state.results.event_count

    @property
    def brick_hits(self):
        return self._state.results.brick_hits

    @property
    def broken(self):
        return self._state.results.broken

    @property
    def box_hits(self):
        return self._state.results.box_hits

    @property
    def wall_hits(self):
        return self._state.results.wall_hits

    @property
    def lost(self):
        return self._state.results.lost

    @property
    def splashes(self):
        return self._state.results.splashes

    @property
    def splits(self):
        return self._state.results.splits

    @property
    def sweeps(self):
        return self._state.results.sweeps

    def step(self, bint bodies_moved=False):
        self._run(1, bodies_moved)
        return self._state.results.event_count

    def run(self, ticks):
        validation.check_range("the number of ticks", ticks, 0, validation.MAX_RUN)
        return self._run(ticks, False)

    def move_bodies(self):
        self._check_idle()
        self._read_bodies()
        move_bodies(&self._state.space)

    cdef int _run(self, int ticks, bint bodies_moved) except -1:
        cdef State *state = &self._state
        self._read_changes(0)
        self._read_bodies()
        clear_results(state)
        cdef uint32_t random = state.random
        if <int64_t>ticks * (state.balls.count + state.space.bodies.count) < LONG_RUN:
            ticks = run_ticks(state, ticks, bodies_moved)
        else:
            self._busy = True
            with nogil:
                ticks = run_ticks(state, ticks, bodies_moved)
            self._busy = False
        if state.random != random:
            self._rng.state = state.random
        if state.results.splits:
            self._balls.count = state.balls.count
        if state.results.refused >= 0:
            raise validation.refuse_ball(state.results.refused)
        return ticks

    def place_box(self, box, left, top, width, height, bint solid=True):
        cdef Boxes *boxes = &self._state.space.boxes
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
        self._read_changes(1 << row)
        self._read_bodies()
        cdef Edges was = self._state.space.edges[row]
        cdef Edges start = was if boxes.solid[row] else now  # one that appears came from nowhere
        boxes.left[row], boxes.top[row] = now.left, now.top
        boxes.right[row], boxes.bottom[row] = now.right, now.bottom
        boxes.solid[row] = solid
        shift_balls(&self._state, row, was, start, now, solid)

    def remove_gone(self):
        self._read_changes(0)
        cdef int left = close_gaps(self._state.balls, &self._state.plans)
        self._balls.count = left
        return self._state.balls.count - left

    def cast(self, x, y, heading, bint boxes=True):
        cdef Space *space = &self._state.space
        if not (
            within(x, 0, space.x.size) and within(y, 0, space.y.size)
            and within(heading, 0, HEADINGS - 1)
        ):
            validation.check_cast(x, y, heading, space.x.size, space.y.size)
        self._check_idle()
        self._read_boxes(0 if boxes else -1)
        self._read_bodies()
        list_all_bodies(space)
        cdef Point step = velocity(&self._state.tables, heading, 2 * MAX_SIZE)
        cdef Stop stop = sweep(space, x, y, step.x, step.y)
        cdef Point to = Point(<int>x + stop.gone_x, <int>y + stop.gone_y)
        cdef Touch[MAX_TOUCHES] found
        found[0] = Touch(WALL, stop.side, 0)  # in case another thread takes the brick away
        touches(space, to.x, to.y, stop.side, found)
        return events.Contact(THINGS[found[0].thing], found[0].which, to.x, to.y, stop.side)

    cdef int _check_idle(self) except -1:
        if self._busy:
            raise RuntimeError("another thread is stepping this world")
        return 0

    cdef int _read_changes(self, int ignored_boxes) except -1:
        """Read and check what the rules may have changed since the last call."""
        cdef State *state = &self._state
        count, random = self._balls.count, self._rng.state
        if not (within(count, 0, state.balls.capacity) and within(random, 1, UINT32_MAX)):
            validation.check_counts(self._world, state.balls.capacity)
        self._check_idle()
        state.balls.count, state.random = count, random
        return self._read_boxes(ignored_boxes)

    cdef int _read_boxes(self, int ignored) except -1:
        """Check the boxes, and list the solid ones whose bits are not set in `ignored`."""
        cdef Space *space = &self._state.space
        cdef Boxes *boxes = &space.boxes
        cdef Edges at
        cdef int box, face
        for box in range(boxes.count):
            at = Edges(boxes.left[box], boxes.top[box], boxes.right[box], boxes.bottom[box])
            face = boxes.face[box]
            if not is_box(at) or face > NO_FACE:
                validation.check_box(at.left, at.top, at.right, at.bottom, face)
            space.edges[box], space.faces[box] = at, face
        list_solid_boxes(space, ignored)
        return 0

    cdef int _read_bodies(self) except -1:
        """Check the bodies, and copy them."""
        cdef Space *space = &self._state.space
        cdef Bodies bodies = space.bodies
        cdef int row, left, top, width, height, dx, dy
        for row in range(bodies.count):
            left, top, dx, dy = bodies.left[row], bodies.top[row], bodies.dx[row], bodies.dy[row]
            width, height = bodies.width[row], bodies.height[row]
            if not (
                -MAX_SIZE <= left <= MAX_SIZE and -MAX_SIZE <= top <= MAX_SIZE
                and 0 <= width <= MAX_SIZE and 0 <= height <= MAX_SIZE
                and -MAX_SPEED <= dx <= MAX_SPEED and -MAX_SPEED <= dy <= MAX_SPEED
            ):
                validation.check_bodies(self._world.bodies)
                raise RuntimeError("another thread is writing to the bodies")
            space.checked[row].at = Edges(left, top, left + width, top + height)
            space.checked[row].move = Point(dx, dy)
        return 0


@cython.final
cdef class GridStepper:
    """Steps the ball of one Classic grid, in place."""

    cdef uint8_t[::1] _cells
    cdef int[::1] _ball
    cdef int[::1] _broken
    cdef readonly object broken

    def __cinit__(self, grid):
        classic.check_sizes(grid)
        self._cells = grid.cells
        self._ball = grid.ball
        self.broken = Ints([NO_BRICK] * 3)
        self._broken = self.broken

    def step(self, paddle):
        """Move or turn the ball once, and return the surface that it met."""
        cdef int x = self._ball[0], y = self._ball[1], direction = self._ball[2]
        if not (0 <= x <= MAX_X and 0 <= y < ROWS and 0 <= direction < 6):
            classic.check_ball(x, y, direction)
        if not within(paddle, NO_PADDLE, MAX_PADDLE_X):
            classic.check_paddle(paddle)
        x += DX[direction]
        y += DY[direction]
        cdef int surface = surface_at(&self._cells[0], &self._broken[0], x, y, paddle)
        if surface == SURFACE_NOTHING:
            self._ball[0] = x
            self._ball[1] = y
        else:
            self._ball[2] = TURNS[surface][direction]
        return surface


def overlaps(first, second):
    """List each pair of rectangles, one from either array, that overlap or touch, in order."""
    validation.check_rectangles(first)
    validation.check_rectangles(second)
    cdef const int[::1] ones = first, others = second
    cdef Py_ssize_t one, other
    cdef list pairs = []
    for one in range(0, ones.shape[0] - 3, 4):
        for other in range(0, others.shape[0] - 3, 4):
            if (
                ones[one] <= others[other + 2]
                and others[other] <= ones[one + 2]
                and ones[one + 1] <= others[other + 3]
                and others[other + 1] <= ones[one + 3]
            ):
                pairs.append((one // 4, other // 4))
    return pairs


@cython.overflowcheck(False)  # unsigned numbers are meant to wrap
def floor(int[::1] x, int[::1] y, const int[::1] dx, const int[::1] dy, int ticks):
    """Add each velocity to its position `ticks` times: the benchmark's least possible work."""
    cdef Py_ssize_t ball, count = min(x.shape[0], y.shape[0], dx.shape[0], dy.shape[0])
    cdef int _tick
    for _tick in range(ticks):
        for ball in range(count):
            x[ball] = <int>(<uint32_t>x[ball] + <uint32_t>dx[ball])
            y[ball] = <int>(<uint32_t>y[ball] + <uint32_t>dy[ball])
