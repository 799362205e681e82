"""Limits how often something may happen."""

import math


class RateLimiter:
    """A limiter lets through a few at once, and then so many a second."""

    def __init__(self, at_once: int, each_second: int) -> None:
        self._gap, self._slack = 1 / each_second, (at_once - 0.5) / each_second
        self._free_from = -math.inf

    def allows(self, time: float) -> bool:
        if self._free_from > time + self._slack:
            return False
        self._free_from = max(self._free_from, time) + self._gap
        return True
