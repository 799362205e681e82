# The swept core's constants. C needs them as it compiles, so they are repeated here, and a binary
# whose values differ from the shared modules' refuses to load.
# They are plain numbers, since Cython cannot check a sum or a shift in an enum for overflow.

from cpython.long cimport PyLong_AsLongLongAndOverflow
from libc.limits cimport INT_MAX
from libc.stdint cimport UINT32_MAX, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memchr, memcmp, memcpy

from brickout.core import validation, events, headings, tables as shared_tables, world as shared_world

cdef enum:
    HEADINGS = 360
    SINE_BITS = 14
    SINE_HALF = 0x2000
    MAX_SIZE = 0x200_0000
    MAX_SPEED = 0x1_0000
    MAX_BOXES = 16
    NO_FACE = 4
    OPEN = 255
    KINDS = 256
    MAX_AIMS = 256
    MAX_CONTACTS = 16
    MAX_TOUCHES = 26
    WEDGE = 128
    RECENT = 256
    EVENT_SIZE = 9

cdef enum:
    NO_SIDE = -1, TOP, RIGHT, BOTTOM, LEFT
cdef enum:
    FLYING, GONE, STUCK, HELD
cdef enum:
    PASS, BOUNCE, SCATTER, STICK, END
cdef enum:
    NEVER, BREAK, ALWAYS
cdef enum:
    BRICK, BOX, WALL, EDGE

for _source, _values in [
    (headings, dict(HEADINGS=HEADINGS, SINE_BITS=SINE_BITS, SINE_HALF=SINE_HALF)),
    (headings.Side, dict(TOP=TOP, RIGHT=RIGHT, BOTTOM=BOTTOM, LEFT=LEFT)),
    (shared_world, dict(MAX_SIZE=MAX_SIZE, MAX_SPEED=MAX_SPEED, MAX_BOXES=MAX_BOXES)),
    (shared_world, dict(NO_FACE=NO_FACE, FLYING=FLYING, GONE=GONE, STUCK=STUCK, HELD=HELD)),
    (shared_tables, dict(OPEN=OPEN, KINDS=KINDS, MAX_AIMS=MAX_AIMS)),
    (shared_tables.Action, dict(PASS=PASS, BOUNCE=BOUNCE, SCATTER=SCATTER, STICK=STICK, END=END)),
    (shared_tables.Report, dict(NEVER=NEVER, BREAK=BREAK, ALWAYS=ALWAYS)),
    (events, dict(MAX_CONTACTS=MAX_CONTACTS, MAX_TOUCHES=MAX_TOUCHES, WEDGE=WEDGE)),
    (events, dict(RECENT=RECENT, EVENT_SIZE=EVENT_SIZE)),
    (events.Thing, dict(BRICK=BRICK, BOX=BOX, WALL=WALL, EDGE=EDGE)),
]:
    for _name, _value in _values.items():
        if getattr(_source, _name) != _value:
            raise ImportError(f"the compiled core was built with another {_name}")

cdef int[HEADINGS] UNIT_X = headings.UNIT_X
cdef int[HEADINGS] UNIT_Y = headings.UNIT_Y
