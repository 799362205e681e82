# The tables of brickout/core/tables.py and brickout/core/headings.py, as C sees them.

from libc.stdint cimport int16_t, int64_t

from constants cimport HEADINGS, KINDS, MAX_AIMS, SINE_BITS, SINE_HALF
from world cimport Point

cdef struct Reaction:
    int16_t action, damage, spare, report
    int16_t mode, mark, splash, splash_damage, splash_mark, chance, split, split_mode
    int16_t has_extras
    int16_t plain_damage  # its damage if it only bounces and damages, or else -1

cdef struct Tables:
    int modes, stretches
    const Reaction *reactions
    Point[HEADINGS] units
    int[HEADINGS] allowed
    int[4][HEADINGS] turns
    int[4][HEADINGS] scatters
    int[4][MAX_AIMS] aims


cdef inline const Reaction *reaction_to(const Tables *tables, int mode, int kind) noexcept nogil:
    return &tables.reactions[mode * KINDS + kind]


cdef inline Point velocity(const Tables *tables, int heading, int64_t speed) noexcept nogil:
    cdef Point unit = tables.units[heading]
    return Point(
        <int>((speed * unit.x + SINE_HALF) >> SINE_BITS),
        <int>((speed * unit.y + SINE_HALF) >> SINE_BITS),
    )
