# All that one sweeper holds.

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from bodies cimport BodyIndex
from constants cimport KINDS
from look_ahead cimport Plans
from rehearsal cimport Legs
from space cimport Space
from tables cimport Tables
from world cimport Ball, Balls

cdef enum:
    ENOUGH = 128  # balls in the queue, for it to be swept
    QUEUE = 1152  # room for those and a whole batch

cdef struct Results:  # of the latest call
    int event_count
    int refused  # the first ball that was not valid, or -1
    int64_t brick_hits, broken, box_hits, wall_hits, lost, splashes, splits, sweeps

cdef struct State:
    Space space
    Balls balls
    uint32_t random
    Results results
    int event_room
    int *events
    int *recent
    int *recent_splashes
    long long *hits_by_mode
    long long *broken_by_mode
    long long *broken_by_kind
    int splash_budget  # what is left of this tick's
    BodyIndex index
    bint look_ahead  # whether it is switched on
    bint planning  # and whether it is worth its cost in this call
    Plans plans
    int group  # the balls that are rehearsed together
    Legs legs
    Tables tables
    int[QUEUE] queue  # of rows


cdef inline void clear_results(State *state) noexcept nogil:
    if state.results.brick_hits or state.results.broken:
        memset(state.hits_by_mode, 0, state.tables.modes * sizeof(long long))
        memset(state.broken_by_mode, 0, state.tables.modes * sizeof(long long))
        memset(state.broken_by_kind, 0, KINDS * sizeof(long long))
    state.results = Results(0, -1, 0, 0, 0, 0, 0, 0, 0, 0)


cdef inline void store(State *state, const Ball *ball) noexcept nogil:
    state.balls.x[ball.row], state.balls.y[ball.row] = ball.x, ball.y
    state.balls.heading[ball.row] = ball.heading
    state.balls.status[ball.row] = <uint8_t>ball.status


@cython.overflowcheck(False)  # unsigned numbers are meant to wrap
cdef inline int below(State *state, uint32_t limit) noexcept nogil:
    """Draw a random number just as `Rng.below` does."""
    state.random ^= state.random << 13
    state.random ^= state.random >> 17
    state.random ^= state.random << 5
    return <int>((<uint64_t>state.random * limit) >> 32)
