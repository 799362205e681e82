# Bricks that move: finding those near a ball, and what they do to it. The twin of
# brickout/core/pure/bodies.py, which gives the reasons.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from boxes cimport lead
from constants cimport BOTTOM, HEADINGS, LEFT, MAX_SIZE, NO_SIDE, RIGHT, SLACK_BITS, TOP
from space cimport Axis, Body, Extent, Space, drift, list_body, sweep
from tables cimport Tables, velocity
from tools cimport lowest_bit, magnitude, most, sign
from world cimport Edges, Point

cdef enum:
    STRIPS = 256  # that the field is cut into each way, at most
    CHUNK = 4  # words of a set that are read together

cdef struct Runner:
    int row, side, gap, pace
    bint hits, solid

# The index never changes a result, so the pure core has a simpler one. A set of bodies is `words`
# words, with one bit for each row.
cdef struct Strips:  # of the field, along one axis
    int shift, last  # a coordinate >> shift is its strip
    uint64_t *sets  # for each strip, the bodies that have come within the index's margin of it

cdef struct BodyIndex:
    int words, margin
    Strips x, y
    Runner *runners  # room for one of each body


cdef inline size_t lay_out_strips(Strips *strips, int size, int words, size_t start) noexcept nogil:
    strips.shift = 0
    while size >> strips.shift >= STRIPS:
        strips.shift += 1
    strips.last, strips.sets = size >> strips.shift, <uint64_t *>start
    return start + (strips.last + 2) * words * sizeof(uint64_t)


cdef inline size_t lay_out_bodies(BodyIndex *index, Space *space, size_t start) noexcept nogil:
    """Lay out all that is kept for the bodies from the address `start`, and return its end."""
    cdef int count = space.bodies.count, side
    index.words = (count + 64 * CHUNK - 1) // (64 * CHUNK) * CHUNK
    start = lay_out_strips(&index.x, space.x.size, index.words, start)
    start = lay_out_strips(&index.y, space.y.size, index.words, start)
    for side in range(2):
        space.near[side] = <Extent *>start
        start += count * sizeof(Extent)
    space.checked, index.runners = <Body *>start, <Runner *>(start + count * sizeof(Body))
    return start + count * (sizeof(Body) + sizeof(Runner))


cdef inline void move_bodies(Space *space) noexcept nogil:
    """Add each velocity to its place, which stays within its limits."""
    cdef Body *body
    cdef int row, left, top, limit = MAX_SIZE
    for row in range(space.bodies.count):
        body = &space.checked[row]
        left = min(most(body.at.left + body.move.x, -limit), limit)
        top = min(most(body.at.top + body.move.y, -limit), limit)
        body.at = Edges(
            left, top, left + body.at.right - body.at.left, top + body.at.bottom - body.at.top
        )
        space.bodies.left[row], space.bodies.top[row] = left, top


cdef inline int strip_of(const Strips *strips, int at) noexcept nogil:
    return min(most(at, 0) >> strips.shift, strips.last)


cdef inline void toggle(Strips *strips, int words, int row, int low, int high) noexcept nogil:
    """Flip a body's bit in its first strip and in the one after its last, for `fill`."""
    cdef uint64_t bit = <uint64_t>1 << (row & 63)
    strips.sets[strip_of(strips, low) * words + (row >> 6)] ^= bit
    strips.sets[(strip_of(strips, high) + 1) * words + (row >> 6)] ^= bit


cdef inline void fill(Strips *strips, int words) noexcept nogil:
    """Set each body's bit in all the strips from its first toggle up to its second."""
    cdef uint64_t[CHUNK] within
    cdef uint64_t *chunk
    cdef int part, _strip, word
    for part in range(words // CHUNK):
        chunk = strips.sets + part * CHUNK
        memset(within, 0, sizeof(within))
        for _strip in range(strips.last + 1):
            for word in range(CHUNK):
                within[word] ^= chunk[word]
            for word in range(CHUNK):
                chunk[word] = within[word]
            chunk += words


cdef inline void index_bodies(BodyIndex *index, Space *space, int margin) noexcept nogil:
    """Note the ground that each body has covered in this tick."""
    cdef Strips x = index.x, y = index.y
    cdef int words = index.words, row
    cdef Body *body
    cdef Edges ground
    index.margin = margin
    memset(x.sets, 0, (x.last + y.last + 4) * words * sizeof(uint64_t))
    for row in range(space.bodies.count):
        if space.bodies.strength[row]:
            body = &space.checked[row]
            body.ground = ground = Edges(
                body.at.left - most(body.move.x, 0), body.at.top - most(body.move.y, 0),
                body.at.right + most(-body.move.x, 0), body.at.bottom + most(-body.move.y, 0),
            )
            toggle(&x, words, row, ground.left - margin, ground.right + margin)
            toggle(&y, words, row, ground.top - margin, ground.bottom + margin)
    fill(&x, words)
    fill(&y, words)


cdef inline void across(
    const BodyIndex *index, const Strips *strips, int first, int low, int high, uint64_t *found
) noexcept nogil:
    """Give a chunk of the set of bodies that may have been between two coordinates."""
    cdef int inset = min(index.margin, (high - low) >> 1), strip, word
    cdef int start = strip_of(strips, low + inset), last = strip_of(strips, high - inset)
    cdef const uint64_t *sets = strips.sets + first
    for word in range(CHUNK):  # there are seldom strips between these two
        found[word] = sets[start * index.words + word] | sets[last * index.words + word]
    for strip in range(start + 1, last):
        for word in range(CHUNK):
            found[word] |= sets[strip * index.words + word]


cdef inline int common_bits(
    const uint64_t *one, const uint64_t *other, uint64_t *both
) noexcept nogil:
    """Intersect two chunks, and return a bit for each word of the result that is not empty."""
    cdef int filled = 0, word
    for word in range(CHUNK):
        both[word] = one[word] & other[word]
        filled |= (both[word] != 0) << word
    return filled


cdef inline int take_bit(uint64_t *chunk, int *filled) noexcept nogil:
    """Remove a chunk's lowest bit and return its place, with no branch on which word holds it."""
    cdef int word = lowest_bit(filled[0]), bit = lowest_bit(chunk[word])
    chunk[word] &= chunk[word] - 1
    filled[0] ^= (chunk[word] == 0) << word
    return 64 * word + bit


cdef inline bint has_covered(const Body *body, Edges area) noexcept nogil:
    return (
        (body.ground.left <= area.right) & (area.left <= body.ground.right)
        & (body.ground.top <= area.bottom) & (area.top <= body.ground.bottom)
    )


cdef inline void list_near(const BodyIndex *index, Space *space, Edges area) noexcept nogil:
    """Make the bodies that have touched an area the ones that sweeps meet, but for any pushers."""
    cdef uint64_t[CHUNK] columns, rows
    cdef int part, row, filled
    space.near_count = 0
    for part in range(index.words // CHUNK):
        across(index, &index.x, part * CHUNK, area.left, area.right, columns)
        across(index, &index.y, part * CHUNK, area.top, area.bottom, rows)
        filled = common_bits(columns, rows, rows)
        while filled:
            row = 64 * CHUNK * part + take_bit(rows, &filled)
            if has_covered(&space.checked[row], area) and not space.checked[row].pushing:
                list_body(space, row)


cdef inline Edges around(int x, int y, int dx, int dy, int reach) noexcept nogil:
    """Give the rectangle that holds all within `reach` of a move."""
    return Edges(
        x - most(-dx, 0) - reach, y - most(-dy, 0) - reach,
        x + most(dx, 0) + reach, y + most(dy, 0) + reach,
    )


cdef inline Edges former_edges(const Body *body) noexcept nogil:
    """Give a body's edges before its move in this tick."""
    return Edges(
        body.at.left - body.move.x, body.at.top - body.move.y,
        body.at.right - body.move.x, body.at.bottom - body.move.y,
    )


cdef inline int leaving(const Tables *tables, int side, int heading, int speed) noexcept nogil:
    """Return how far a ball flies away from one of its own sides in a tick."""
    cdef Point step = velocity(tables, heading, speed)
    return step.x * (side - 2) if side & 1 else step.y * (1 - side)


cdef inline bint run_in(
    const Space *space, const Tables *tables, int row, int x, int y, int heading, int speed,
    Runner *runner,
) noexcept nogil:
    """Say whether a body's move has run into a ball, and fill in `runner` with how."""
    cdef const Body *body = &space.checked[row]
    cdef const Axis *along
    cdef Edges was = former_edges(body)
    cdef int radius = space.radius, slack = speed >> SLACK_BITS
    cdef int upright, move, sideways, beside, first, last, front, gap, pace, away
    for upright in range(2):
        if upright:
            along, move, sideways = &space.y, body.move.y, body.move.x
            beside, first, last = x, was.left, was.right
        else:
            along, move, sideways = &space.x, body.move.x, body.move.y
            beside, first, last = y, was.top, was.bottom
        front = along.forward if move > 0 else along.forward ^ 2
        gap, pace = lead(was, front, x, y) - radius, magnitude(move)
        if not (move and 0 <= gap <= pace + slack):
            continue
        away = leaving(tables, front ^ 2, heading, speed)
        beside -= drift(along, gap, move, sideways) if gap < pace else sideways
        if (gap < pace or away >= 0) and first - radius < beside < last + radius:
            runner[0] = Runner(row, front ^ 2, gap, pace, away < 0 or gap > away + slack, False)
            return True
    return False


cdef inline int outrun(
    const Tables *tables, int side, int pace, int heading, int speed
) noexcept nogil:
    """Turn a ball away from a body, until it leaves half as fast again as the body, if it can."""
    if leaving(tables, side, heading, speed) < 0:
        heading = tables.turns[side][heading]
    cdef int straight_out = 90 * (side ^ 2), steeper
    cdef int off = (heading - straight_out + HEADINGS + 180) % HEADINGS - 180
    while off and 2 * leaving(tables, side, heading, speed) <= 3 * pace:
        off -= sign(off)
        steeper = (straight_out + off + HEADINGS) % HEADINGS
        if tables.allowed[steeper] == steeper:
            heading = steeper
    return heading


cdef inline bint is_free(
    const BodyIndex *index, Space *space, int x, int y, int dx, int dy
) noexcept nogil:
    """Say whether a move meets nothing, the bodies that push the ball aside."""
    list_near(index, space, around(x, y, dx, dy, space.radius))
    return sweep(space, x, y, dx, dy).side == NO_SIDE


cdef inline Point make_way(
    const BodyIndex *index, Space *space, const Runner *pushers, int count, int x, int y
) noexcept nogil:
    """Move a ball ahead of the bodies that push it or, with no room there, the shortest way aside.

    With no free path at all it stays, and flies out through them.
    """
    # How far it must go each way, to clear the bodies behind it and to clear them all.
    cdef int[4] ahead, aside
    cdef int best = 4 * MAX_SIZE, through = 0, side, pusher, depth, dx, dy
    cdef Point place = Point(x, y)
    for side in range(4):
        ahead[side], aside[side] = -best, 0
    for pusher in range(count):
        space.checked[pushers[pusher].row].pushing = True
        through |= 1 << pushers[pusher].side
        for side in range(4):
            depth = space.radius - lead(space.checked[pushers[pusher].row].at, side, x, y)
            aside[side] = most(aside[side], depth)
            if side == pushers[pusher].side ^ 2:
                ahead[side] = most(ahead[side], depth)
    dx = most(ahead[RIGHT], 0) - most(ahead[LEFT], 0)
    dy = most(ahead[BOTTOM], 0) - most(ahead[TOP], 0)
    if (
        ahead[LEFT] + ahead[RIGHT] <= 0 and ahead[TOP] + ahead[BOTTOM] <= 0
        and is_free(index, space, x, y, dx, dy)
    ):
        place = Point(x + dx, y + dy)
    else:
        for side in range(4):
            dx = aside[side] * (2 - side) if side & 1 else 0
            dy = 0 if side & 1 else aside[side] * (side - 1)
            if aside[side] >= best or through >> side & 1:
                continue
            if is_free(index, space, x, y, dx, dy):
                best, place = aside[side], Point(x + dx, y + dy)
    for pusher in range(count):
        space.checked[pushers[pusher].row].pushing = False
    return place
