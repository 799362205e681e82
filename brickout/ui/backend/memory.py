"""Gives memory that is no longer used back to the system."""

import ctypes
import gc
import sys

# glibc keeps freed memory for itself until it is asked. Other C libraries lack the call.
_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def free_unused() -> None:
    """Collect now. Python counts objects, not their pixels, and would let screens pile up."""
    gc.collect()
    if _trim:
        _trim(0)
