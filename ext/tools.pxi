# What Python has built in and C lacks, and choices that must not become branches: a ball's
# direction is a coin toss, and a wrong guess costs the processor more than the sum that it saves.


cdef extern from * nogil:
    """
    #ifdef __GNUC__
    #define BRICKOUT_PREFETCH(address) __builtin_prefetch(address)
    #else
    #define BRICKOUT_PREFETCH(address) ((void)0)
    #endif
    """
    void prefetch "BRICKOUT_PREFETCH" (const void *address)
    bint likely(bint condition)  # Cython defines it for every compiler


cdef int *bind_ints(list views, int[::1] array) except? NULL:
    """The array's memory, which stays in place for as long as `views` lives."""
    views.append(array)
    return &array[0] if array.shape[0] else NULL


cdef uint8_t *bind_bytes(list views, uint8_t[::1] array) except? NULL:
    views.append(array)
    return &array[0] if array.shape[0] else NULL


cdef inline bint within(value, int64_t least, int64_t most) except -1:
    """The quick form of `validation.check_range`, which is left to word the refusal."""
    cdef int overflow = 0
    if not isinstance(value, int):
        return False
    return least <= PyLong_AsLongLongAndOverflow(value, &overflow) <= most and not overflow


cdef inline int find(const uint8_t *array, uint8_t value, int start, int end) noexcept nogil:
    """As `bytearray.find`."""
    if start >= end:
        return -1
    cdef const uint8_t *found = <const uint8_t *>memchr(array + start, value, end - start)
    return <int>(<size_t>found - <size_t>array) if found else -1


cdef inline int most(int one, int other) noexcept nogil:
    """Cython's own `max` widens to 64 bits at the sight of a constant."""
    return one if one > other else other


cdef inline int pick(bint condition, int yes, int no) noexcept nogil:
    return no ^ (yes ^ no) & -<int>condition


cdef inline int sign(int value) noexcept nogil:
    """-1 or, from zero up, 1."""
    return value >> 31 | 1


cdef inline int magnitude(int value) noexcept nogil:
    """`abs`, which Cython 3.3 cannot compile with overflow checks on."""
    return -value if value < 0 else value
