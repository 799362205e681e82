# What Python has built in and C lacks, and choices that must not become branches: a ball's
# direction is a coin toss, and a wrong guess costs the processor more than the sum that it saves.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memchr


cdef extern from * nogil:
    """
    #ifdef __GNUC__
    #define brickout_prefetch(address) __builtin_prefetch((void *)(address))
    #define brickout_lowest_bit(word) __builtin_ctzll(word)
    #else
    #define brickout_prefetch(address) ((void)0)
    static int brickout_lowest_bit(unsigned long long word) {
        int bit = 0, half;
        for (half = 32; half; half /= 2)
            if (!(word >> bit << (64 - half))) bit += half;
        return bit;
    }
    #endif
    """
    void prefetch "brickout_prefetch" (size_t address)  # which need not be valid
    int lowest_bit "brickout_lowest_bit" (uint64_t word)  # the word must not be zero
    bint unlikely(bint condition)  # Cython defines it for every compiler

    # Arrays that overlap no other. Knowing so lets a C compiler vectorise a loop over many.
    ctypedef uint32_t *Words "uint32_t *__restrict"
    ctypedef uint8_t *Bytes "uint8_t *__restrict"
    ctypedef uint16_t *Halves "uint16_t *__restrict"

cdef enum:
    LANES = 4  # numbers in a vector


cdef inline int in_lanes(int count) noexcept nogil:
    """Round a count up to whole vectors, so that a loop has no remainder to do one by one."""
    return count + LANES - 1 & -LANES


cdef inline uint64_t read_word(const uint8_t *at) noexcept nogil:
    """Read eight bytes, the lowest first. Compilers make this a single load."""
    return (
        <uint64_t>at[0] | <uint64_t>at[1] << 8 | <uint64_t>at[2] << 16 | <uint64_t>at[3] << 24
        | <uint64_t>at[4] << 32 | <uint64_t>at[5] << 40 | <uint64_t>at[6] << 48
        | <uint64_t>at[7] << 56
    )


cdef inline int find(const uint8_t *array, uint8_t value, int start, int end) noexcept nogil:
    """Search as `bytearray.find` does."""
    if start >= end:
        return -1
    cdef const uint8_t *found = <const uint8_t *>memchr(array + start, value, end - start)
    return <int>(<size_t>found - <size_t>array) if found else -1


cdef inline int most(int one, int other) noexcept nogil:
    """Return the larger. Cython's own `max` widens to 64 bits at the sight of a constant."""
    return one if one > other else other


cdef inline int blend(int mask, int yes, int no) noexcept nogil:
    """Choose by a mask that is all ones or 0."""
    return no ^ (yes ^ no) & mask


cdef inline int pick(bint condition, int yes, int no) noexcept nogil:
    return blend(-<int>condition, yes, no)


cdef inline int64_t pick_wide(bint condition, int64_t yes, int64_t no) noexcept nogil:
    return no ^ (yes ^ no) & -<int64_t>condition


cdef inline int sign(int value) noexcept nogil:
    """Return -1 or, from zero up, 1."""
    return value >> 31 | 1


cdef inline int magnitude(int value) noexcept nogil:
    """Stand in for `abs`, which Cython 3.3 cannot compile with overflow checks on."""
    return -value if value < 0 else value
