# Rectangles against rectangles. The twin of brickout/core/pure/overlap.py.


def overlaps(first, second):
    """Each pair of rectangles, one from either array, that overlap or touch, in order."""
    validation.check_rectangles(first)
    validation.check_rectangles(second)
    cdef const int[::1] ones = first, others = second
    cdef Py_ssize_t one, other
    cdef list pairs = []
    for one in range(0, ones.shape[0] - 3, 4):
        for other in range(0, others.shape[0] - 3, 4):
            if (
                ones[one] <= others[other + 2]
                and others[other] <= ones[one + 2]
                and ones[one + 1] <= others[other + 3]
                and others[other + 1] <= ones[one + 3]
            ):
                pairs.append((one // 4, other // 4))
    return pairs
