"""Turns the time between frames into whole ticks."""

from collections.abc import Callable, Iterator
from time import perf_counter

LONGEST_FRAME = 0.1  # seconds; time lost to a longer stall is dropped, never made up
STEPPING_BUDGET = 0.025  # seconds of a frame that ticks may take, so that keys are still answered
SMOOTHING = 0.5  # seconds over which `speed` is averaged


class Pace:
    """A pace decides how many ticks each frame plays, and notices when they fall behind."""

    def __init__(self, tick_rate: int, clock: Callable[[], float] | None = None) -> None:
        self.phase = 1.0  # how far the picture is from the tick before last to the last
        self.speed = 1.0  # the share of the ticks due that there was time for
        self._tick_rate = tick_rate
        self._clock = clock or perf_counter
        self._owed = 0.0

    def ticks(self, seconds: float, rate: float = 1) -> Iterator[None]:
        """Yield once for each tick that is due at `rate` times real time, while time allows."""
        due = self._owed + min(seconds, LONGEST_FRAME) * rate * self._tick_rate
        count, self._owed = divmod(due, 1)
        self.phase = 1  # unless the frame runs its course
        deadline = self._clock() + STEPPING_BUDGET
        done = 0
        while (done < count and self._clock() < deadline) or done == 0 < count:
            yield
            done += 1
        if done == count:
            self.phase = self._owed
        if count:
            share = done / count * min(1, LONGEST_FRAME / max(seconds, 1e-9)) if done < count else 1
            self.speed += (share - self.speed) * min(seconds / SMOOTHING, 1)
