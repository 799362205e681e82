# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False
"""The compiled core. Each included file is the twin of a module in brickout/core/pure/."""

cimport cython

cdef extern from *:
    const unsigned long long BRICKOUT_FINGERPRINT  # defined by setup.py

NAME = "compiled"
FINGERPRINT = BRICKOUT_FINGERPRINT

include "grid.pxi"
