# Look-ahead: most balls touch nothing in most ticks, so they are not swept.
#
# After a sweep a ball makes a plan: a velocity, and the tick in which it is due to be swept again.
# Until then it only adds that velocity, which takes it exactly where sweeps would have. A plan
# knows of bricks and walls, and holds while bricks only weaken or vanish. It knows nothing of
# boxes and bodies: each tick wakes the balls that are near one, so they may move freely.
#
# Plans never change a result, so brickout/core/pure/look_ahead.py is a simpler form, not a twin.
# The loops over many balls have no branches, so that C compilers vectorise them. Their numbers
# are unsigned and meant to wrap, which keeps nonsense in an array harmless.

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from bodies cimport CHUNK, BodyIndex, Strips, around, common_bits, has_covered, strip_of, take_bit
from brick_map cimport BrickMap, flip_cell, lay_out_map, read_wall, refresh_map
from constants cimport BOTTOM, HEADINGS, LEFT, RIGHT, SLACK_BITS, TOP
from forecast cimport TICK, TICK_BITS, Course
from space cimport Extent, Space
from tools cimport Bytes, Halves, Words, find, lowest_bit, most, pick, read_word, unlikely
from world cimport Ball, Balls, Edges

cdef enum:
    BATCH = 1024  # balls that go through a tick together, while their rows are in the cache
    # Checking this many cells for changes costs less than sweeping one ball. If the grid is too
    # large for its balls they make no plans, so the number of bricks never sets the cost.
    CELLS_A_SWEEP = 1024
    FEW = 16  # balls, that are quicker to test one by one than to mark
    BATCH_WORDS = 17  # of 64 marks each, and one to end the list
    ANY_PLACE = 0xFFF_FFFF  # masks a coordinate, so that nonsense cannot overflow
    HEADING_BITS = 9
    HEADING_MASK = 511

cdef struct Plans:
    uint32_t clock  # counts the ticks
    int count  # the rows that have a plan
    int fastest  # no plan moves further in a tick, either way
    # A ball that follows its plan is at origin + clock * velocity.
    uint32_t *origin_x
    uint32_t *origin_y
    uint32_t *dx
    uint32_t *dy
    uint32_t *course  # its speed and heading, in one word
    uint8_t *status
    uint8_t *due  # the low byte of the clock
    uint16_t *free  # the parts of that tick, in TICK, that meet no brick and no wall
    BrickMap map
    Course[HEADINGS] courses  # the latest of each heading


cdef inline size_t lay_out_plans(
    Plans *plans, const Space *space, int capacity, size_t start
) noexcept nogil:
    """Lay the plans out in zeroed memory from the address `start`, and return their end."""
    # Columns 4 KB apart would compete for the cache.
    cdef size_t rows = (capacity // 64 + 1 | 1) * 64
    cdef int heading
    for heading in range(HEADINGS):
        plans.courses[heading].speed = -1
    plans.origin_x = <uint32_t *>start
    plans.origin_y = <uint32_t *>(start + 4 * rows)
    plans.dx = <uint32_t *>(start + 8 * rows)
    plans.dy = <uint32_t *>(start + 12 * rows)
    plans.course = <uint32_t *>(start + 16 * rows)
    plans.status = <uint8_t *>(start + 20 * rows)
    plans.due = <uint8_t *>(start + 21 * rows)
    plans.free = <uint16_t *>(start + 22 * rows)
    return lay_out_map(&plans.map, space, start + 24 * rows)


cdef inline bint pays_to_plan(const Plans *plans, int balls, int ticks) noexcept nogil:
    return plans.map.cells <= <int64_t>CELLS_A_SWEEP * balls * ticks


@cython.overflowcheck(False)
cdef inline void anchor(Plans *plans, int row, int x, int y, int time) noexcept nogil:
    """Note where a ball ends this tick, and its forecast from there."""
    plans.origin_x[row] = <uint32_t>x - plans.clock * plans.dx[row]
    plans.origin_y[row] = <uint32_t>y - plans.clock * plans.dy[row]
    plans.due[row] = <uint8_t>(plans.clock + 1 + (time >> TICK_BITS))
    plans.free[row] = <uint16_t>(time & TICK - 1)


cdef inline void plan(Plans *plans, const Ball *ball, int dx, int dy, int time) noexcept nogil:
    """Note how a ball flies on from the end of this tick."""
    cdef int row = ball.row
    plans.dx[row], plans.dy[row] = <uint32_t>dx, <uint32_t>dy
    plans.course[row] = <uint32_t>(ball.speed << HEADING_BITS | ball.heading)
    plans.fastest = most(plans.fastest, ball.speed)
    anchor(plans, row, ball.x, ball.y, time)
    plans.status[row] = <uint8_t>ball.status


cdef inline bint near_box(const Space *space, int x, int y, int reach) noexcept nogil:
    """Say whether a place is within `reach` of a solid box."""
    cdef const Extent *box
    cdef int index
    for index in range(space.solid_count):
        box = &space.solids[1][index]
        if unlikely((box.low - reach <= y) & (y <= box.high + reach)):
            if (box.first - reach <= x) & (x <= box.last + reach):
                return True
    return False


cdef inline bint crosses_box(const Space *space, int x, int y, int dx, int dy) noexcept nogil:
    """Say whether the rectangle around a ball's move overlaps a solid box."""
    cdef int index, radius = space.radius
    cdef const Extent *box
    cdef bint crosses = False
    for index in range(space.solid_count):
        box = &space.solids[1][index]
        crosses |= (
            (y + min(dy, 0) < box.high + radius) & (y + most(dy, 0) > box.low - radius)
            & (x + min(dx, 0) < box.last + radius) & (x + most(dx, 0) > box.first - radius)
        )
    return crosses


cdef inline void forget_brick(Plans *plans, int cell) noexcept nogil:
    if plans.map.present[cell]:
        flip_cell(&plans.map, cell)


@cython.overflowcheck(False)
cdef inline void notice_changes(
    Plans *plans, const Space *space, const Balls *balls
) noexcept nogil:
    """Wake the balls that are new, and those that may be heading for a new brick or wall."""
    cdef int kept = min(plans.count, balls.count), width = space.x.size, height = space.y.size, side
    if not kept:
        plans.fastest = 0
    if kept < balls.count:
        memset(plans.due + kept, <uint8_t>(plans.clock + 1), balls.count - kept)
        memset(plans.free + kept, 0, (balls.count - kept) * sizeof(uint16_t))
    plans.count = balls.count

    cdef Edges new = refresh_map(&plans.map, space.strength)
    if new.left < new.right:
        wake_heading_for(plans, balls, space.radius, Edges(
            space.x.start + new.left * space.x.cell, space.y.start + new.top * space.y.cell,
            space.x.start + new.right * space.x.cell, space.y.start + new.bottom * space.y.cell,
        ))
    for side in range(4):
        if read_wall(&plans.map, space, side):
            wake_heading_for(plans, balls, space.radius, Edges(
                width if side == RIGHT else 0, height if side == BOTTOM else 0,
                0 if side == LEFT else width, 0 if side == TOP else height,
            ))


@cython.overflowcheck(False)
cdef inline void wake_heading_for(
    Plans *plans, const Balls *balls, int radius, Edges area
) noexcept nogil:
    """Cut short each plan that may lead into an area, to end before the ball could get there.

    So the balls plan again as they come near, and not all in one tick.
    """
    cdef Words xs = <Words>balls.x, ys = <Words>balls.y, dxs = plans.dx, dys = plans.dy
    cdef Bytes due = plans.due
    cdef uint8_t soon = <uint8_t>(plans.clock + 1)
    cdef int left = area.left - radius, right = area.right + radius, speed_bits = 0
    cdef int top = area.top - radius, bottom = area.bottom + radius, row, ticks, x, y, to_x, to_y
    cdef int distance
    while plans.fastest >> speed_bits:
        speed_bits += 1
    for row in range(balls.count):
        ticks = <uint8_t>(due[row] - soon)
        x, y = <int>(xs[row] & ANY_PLACE), <int>(ys[row] & ANY_PLACE)
        to_x, to_y = <int>(xs[row] + ticks * dxs[row]), <int>(ys[row] + ticks * dys[row])
        distance = most(most(left - x, x - right), most(top - y, y - bottom))
        ticks = pick(
            (min(x, to_x) <= right) & (max(x, to_x) >= left)
            & (min(y, to_y) <= bottom) & (max(y, to_y) >= top),
            min(ticks, most(distance, 0) >> speed_bits), ticks,
        )
        due[row] = <uint8_t>(soon + ticks)
    memset(plans.free, 0, balls.count * sizeof(uint16_t))


cdef inline int body_margin(const Plans *plans, int radius) noexcept nogil:
    """Return how far from the middle of a planned move a body can be, and still matter to it."""
    return radius + (plans.fastest >> SLACK_BITS) + (plans.fastest >> 1) + 1


@cython.overflowcheck(False)
cdef inline void wake_near(
    Plans *plans, const BodyIndex *index, const Space *space, const Balls *balls, int start
) noexcept nogil:
    """Wake each ball of a batch whose planned move comes to ground that a body has covered.

    One loop without branches picks the suspects from the index, and a second tests those exactly.
    """
    cdef int count = min(balls.count - start, <int>BATCH), words = index.words, listed, filled
    cdef int reach = space.radius + (plans.fastest >> SLACK_BITS), at, row, part, first, word
    cdef int[BATCH] columns, rows, suspects
    cdef const uint64_t *column_set
    cdef const uint64_t *row_set
    cdef uint64_t found
    cdef uint64_t[CHUNK] both
    cdef bint near
    cdef Edges area
    find_sets(index.x, words, <Words>balls.x + start, plans.dx + start, <Words>columns, count)
    find_sets(index.y, words, <Words>balls.y + start, plans.dy + start, <Words>rows, count)
    for part in range(words // CHUNK):
        first, listed = part * CHUNK, 0
        for at in range(count):
            column_set = index.x.sets + first + columns[at]
            row_set = index.y.sets + first + rows[at]
            found = 0
            for word in range(CHUNK):
                found |= column_set[word] & row_set[word]
            suspects[listed] = at
            listed += found != 0
        for at in suspects[:listed]:
            row, near = start + at, False
            area = around(
                balls.x[row] & ANY_PLACE, balls.y[row] & ANY_PLACE, <int>plans.dx[row],
                <int>plans.dy[row], reach,
            )
            filled = common_bits(
                index.x.sets + first + columns[at], index.y.sets + first + rows[at], both
            )
            while filled:
                near |= has_covered(&space.checked[64 * first + take_bit(both, &filled)], area)
            plans.due[row] = <uint8_t>pick(near, <uint8_t>plans.clock, plans.due[row])
            plans.free[row] = <uint16_t>pick(near, 0, plans.free[row])


@cython.overflowcheck(False)
cdef inline void find_sets(
    Strips strips, int words, Words places, Words moves, Words offsets, int count
) noexcept nogil:
    """Find where the set of bodies is for the middle of each move, along one axis."""
    cdef int row
    for row in range(count):
        offsets[row] = words * strip_of(&strips, <int>(places[row] + (<int>moves[row] >> 1)))


@cython.overflowcheck(False)
cdef inline void fly(Words xs, Words ys, Words dxs, Words dys, int count) noexcept nogil:
    cdef int row
    for row in range(count):
        xs[row] += dxs[row]
        ys[row] += dys[row]


@cython.overflowcheck(False)
cdef inline uint32_t stray(
    uint32_t x, uint32_t y, uint32_t heading, uint32_t speed, uint32_t origin_x, uint32_t origin_y,
    uint32_t dx, uint32_t dy, uint32_t course, uint32_t clock,
) noexcept nogil:
    """Return zero only if a ball is just as its plan says."""
    return (
        x ^ (origin_x + clock * dx) | y ^ (origin_y + clock * dy)
        | heading ^ course & <uint32_t>HEADING_MASK | speed ^ course >> HEADING_BITS
    )


@cython.overflowcheck(False)
cdef inline void fly_and_check(
    Words xs, Words ys, Words headings, Words speeds, Words origins_x, Words origins_y,
    Words dxs, Words dys, Words courses, Bytes due, Halves free, int count, uint32_t clock,
) noexcept nogil:
    """Fly, and wake each ball whose place, heading or speed the rules have changed."""
    cdef uint32_t strays = 0, x, y
    cdef uint16_t kept
    cdef int row
    for row in range(count):
        x, y = xs[row] + dxs[row], ys[row] + dys[row]
        strays |= stray(
            x, y, headings[row], speeds[row],
            origins_x[row], origins_y[row], dxs[row], dys[row], courses[row], clock,
        )
        xs[row], ys[row] = x, y
    if strays:
        for row in range(count):
            kept = -<uint16_t>(not stray(
                xs[row], ys[row], headings[row], speeds[row],
                origins_x[row], origins_y[row], dxs[row], dys[row], courses[row], clock,
            ))
            due[row] = <uint8_t>(due[row] & kept | clock & ~kept)
            free[row] &= kept


cdef inline void check_bytes(
    Bytes statuses, Bytes planned, Bytes modes, uint8_t last_mode, Bytes due, int count, uint8_t now
) noexcept nogil:
    """Wake each ball that has a new status, or a mode to be refused. No plan depends on a mode."""
    cdef int row
    for row in range(count):
        due[row] = now if (statuses[row] != planned[row]) | (modes[row] > last_mode) else due[row]


cdef inline void mark_equal(Bytes values, uint8_t value, Bytes marks, int count) noexcept nogil:
    """Start a batch's marks, with a 1 for each row that has a value."""
    cdef int row
    for row in range(count):
        marks[row] = values[row] == value
    if count > 0 and count & 63:
        memset(marks + count, 0, -count & 63)  # `list_marked` reads 64 at a time


@cython.overflowcheck(False)
cdef inline void mark_near(
    Edges box, int reach, Words xs, Words ys, Bytes marks, int count
) noexcept nogil:
    """Mark each ball whose centre is within `reach` of a box."""
    cdef uint32_t left = <uint32_t>(box.left - reach), width = box.right + reach - left
    cdef uint32_t top = <uint32_t>(box.top - reach), height = box.bottom + reach - top
    cdef int row
    for row in range(count):
        marks[row] |= (xs[row] - left <= width) & (ys[row] - top <= height)


@cython.overflowcheck(False)
cdef inline int list_marked(const uint8_t *marks, int start, int count, int *rows) noexcept nogil:
    """List the marked rows of the batch that begins at `start`, and return how many there are."""
    cdef uint64_t[BATCH_WORDS] words
    cdef uint64_t word
    cdef int[BATCH_WORDS] firsts
    cdef int listed = 0, filled = 0, at = 0, first, part
    for first in range(0, count, 64):
        word = 0
        for part in range(8):  # the product has eight marks side by side in its top byte
            word |= read_word(marks + first + 8 * part) * 0x0102040810204080ULL >> 56 << 8 * part
        words[filled], firsts[filled] = word, start + first
        filled += word != 0
    words[filled] = 0
    # One loop over all the words, since the end of a loop for each would be hard to predict.
    word = words[0]
    while word:
        rows[listed] = firsts[at] + lowest_bit(word)
        listed += 1
        word &= word - 1
        first = word == 0
        word |= words[at + 1] & -<uint64_t>first
        at += first
    return listed


@cython.overflowcheck(False)
cdef inline bint must_sweep(
    const Plans *plans, const Space *space, const Balls *balls, int row
) noexcept nogil:
    """Say whether the planned move that a ball has just made may have met something."""
    return plans.due[row] == <uint8_t>plans.clock or crosses_box(
        space, balls.x[row], balls.y[row], <int>-plans.dx[row], <int>-plans.dy[row]
    )


@cython.overflowcheck(False)
cdef inline int advance_few(
    const Plans *plans, const Space *space, const Balls *balls, int *queue
) noexcept nogil:
    """Do as `advance` does with no check, for balls that are too few to be worth marking."""
    cdef int listed = 0, row
    fly(<Words>balls.x, <Words>balls.y, plans.dx, plans.dy, balls.count)
    if space.solid_count or find(plans.due, <uint8_t>plans.clock, 0, balls.count) >= 0:
        for row in range(balls.count):
            queue[listed] = row
            listed += must_sweep(plans, space, balls, row)
    return listed


@cython.overflowcheck(False)
cdef inline int advance(
    Plans *plans, const Space *space, const Balls *balls, int modes, bint check, int start,
    int *queue,
) noexcept nogil:
    """Move a batch of balls as planned, queue those that must be swept instead, and count them.

    `check` is set in the first tick of a call, since the rules may have written to any ball.
    """
    cdef int count = min(balls.count - start, <int>BATCH), listed = 0, marked, index, row
    cdef uint8_t[BATCH] marks
    cdef uint32_t *xs = <uint32_t *>balls.x
    cdef uint32_t *ys = <uint32_t *>balls.y
    cdef uint8_t *due = plans.due + start
    cdef uint8_t now = <uint8_t>plans.clock
    if check:
        fly_and_check(
            xs + start, ys + start, <Words>balls.heading + start, <Words>balls.speed + start,
            plans.origin_x + start, plans.origin_y + start, plans.dx + start, plans.dy + start,
            plans.course + start, due, plans.free + start, count, plans.clock,
        )
        check_bytes(
            balls.status + start, plans.status + start, balls.mode + start, <uint8_t>(modes - 1),
            due, count, now,
        )
    else:
        fly(xs + start, ys + start, plans.dx + start, plans.dy + start, count)
    if count <= FEW:
        for marked in range(count):
            queue[marked] = start + marked
        marked = count
    else:
        mark_equal(due, now, marks, count)
        for index in range(space.solid_count):
            mark_near(
                space.edges[space.solids[0][index].box], space.radius + plans.fastest,
                xs + start, ys + start, marks, count,
            )
        marked = list_marked(marks, start, count, queue)

    for index in range(marked):
        row = queue[listed] = queue[index]
        listed += must_sweep(plans, space, balls, row)
    return listed


cdef inline void move_plan(Plans *plans, int row, int to) noexcept nogil:
    """Let a plan follow its ball to another row."""
    if row < plans.count:
        plans.origin_x[to], plans.origin_y[to] = plans.origin_x[row], plans.origin_y[row]
        plans.dx[to], plans.dy[to] = plans.dx[row], plans.dy[row]
        plans.course[to], plans.status[to] = plans.course[row], plans.status[row]
        plans.due[to], plans.free[to] = plans.due[row], plans.free[row]
