# The benchmark's floor: the least that any compiled core could do. It has no twin.


@cython.overflowcheck(False)  # unsigned numbers are meant to wrap
def floor(int[::1] x, int[::1] y, const int[::1] dx, const int[::1] dy, int ticks):
    """Add each velocity to its position, `ticks` times over, and look for no contact at all."""
    cdef Py_ssize_t ball, count = min(x.shape[0], y.shape[0], dx.shape[0], dy.shape[0])
    cdef int _tick
    for _tick in range(ticks):
        for ball in range(count):
            x[ball] = <int>(<uint32_t>x[ball] + <uint32_t>dx[ball])
            y[ball] = <int>(<uint32_t>y[ball] + <uint32_t>dy[ball])
