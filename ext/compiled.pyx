"""The compiled core. Each included file is the twin of a module in brickout/core/pure/.

C rounds a negative quotient the other way from Python, so nothing negative is ever divided.
"""

cimport cython

cdef extern from *:
    const unsigned long long BRICKOUT_FINGERPRINT  # defined by setup.py

NAME = "compiled"
FINGERPRINT = BRICKOUT_FINGERPRINT

include "constants.pxi"
include "tools.pxi"
include "grid.pxi"
include "space.pxi"
include "flight.pxi"
include "paddle.pxi"
include "sweeper.pxi"
include "overlap.pxi"
include "floor.pxi"
