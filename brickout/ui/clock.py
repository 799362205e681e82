"""Spreads long work over frames, by the one clock that decides how much a frame gets done."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from threading import Thread
from time import perf_counter

TURN_SECONDS = 0.02  # of a frame that long work may take, so that keys are still answered
GLANCE = 0.002  # seconds for which one step waits for a thread

_read: Callable[[], float] = perf_counter


def now() -> float:
    """Give the time in seconds, from no particular start."""
    return _read()


@contextmanager
def counted(step: float = 0.001) -> Iterator[None]:
    """Let time pass only by a step at each reading, so that a busy machine gets as much done."""
    global _read
    usual, _read = _read, count(step=step).__next__
    try:
        yield
    finally:
        _read = usual


def take_a_turn(steps: Iterator[object], seconds: float = TURN_SECONDS) -> bool:
    """Go through steps for a part of a frame, and tell whether they ended with time to spare."""
    deadline = now() + seconds
    return all(now() < deadline for _step in steps)


def on_a_thread(work: Callable[[], object]) -> Iterator[None]:
    """Start a long piece of work for NumPy or Pillow, and give steps that wait for its end."""
    worker = Thread(target=work)
    worker.start()

    def wait() -> Iterator[None]:
        while _read is perf_counter and worker.is_alive():
            worker.join(GLANCE)
            yield
        worker.join()  # in counted time, it takes none

    return wait()
