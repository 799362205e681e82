"""Rectangles against rectangles. The twin of ext/overlap.pxi."""

from brickout.core.arrays import Ints
from brickout.core.validation import check_rectangles


def overlaps(first: Ints, second: Ints) -> list[tuple[int, int]]:
    """Each pair of rectangles, one from either array, that overlap or touch, in order."""
    check_rectangles(first)
    check_rectangles(second)
    others = list(enumerate(zip(*[iter(second)] * 4, strict=True)))
    return [
        (one, other)
        for one, (left, top, right, bottom) in enumerate(zip(*[iter(first)] * 4, strict=True))
        for other, (other_left, other_top, other_right, other_bottom) in others
        if left <= other_right
        and other_left <= right
        and top <= other_bottom
        and other_top <= bottom
    ]
