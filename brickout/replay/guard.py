"""Running a stranger's replay: whatever its snapshots make rules or scenes do ends in a refusal.

The core checks its own door. Above it, a state that passes every range check may still make Python
fail, loop or fill the memory. The cap on time needs POSIX signals, and that on memory needs Linux.
"""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import thread_time

from brickout.errors import BrickoutError
from brickout.i18n import _
from brickout.levels.source import plain

MEMORY_ALLOWED = 512 << 20  # bytes, on top of what the program holds when the guard is made
SECONDS_ALLOWED = 4  # of processor time, for one tick or frame
LONGEST_CAUSE = 160  # characters quoted from an error


class ReplayError(BrickoutError):
    """The replay is damaged, edited, too large or from a newer version."""


def damaged(cause: object) -> ReplayError:
    quoted = plain(str(cause)[:LONGEST_CAUSE]) or type(cause).__name__
    message = _("The replay is damaged or has been edited ({cause}).")
    return ReplayError(message.format(cause=quoted))


class Guard:
    """Make it after importing what will run under it, since libraries reserve much memory."""

    def __init__(self) -> None:
        self._ceiling = _memory_held() + MEMORY_ALLOWED

    @contextmanager
    def watch(self, progress: Callable[[], object] = lambda: None) -> Iterator[None]:
        """The time allowed starts again whenever `progress` gives a new value."""
        try:
            with _memory_cap(self._ceiling), _time_cap(progress):
                yield
        except ReplayError:
            raise
        except MemoryError as error:
            raise damaged(_("it needs too much memory")) from error
        except Exception as error:
            raise damaged(error) from error


if sys.platform == "linux":
    import resource

    def _memory_held() -> int:
        return int(Path("/proc/self/statm").read_bytes().split()[5]) * resource.getpagesize()

    @contextmanager
    def _memory_cap(ceiling: int) -> Iterator[None]:
        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        lower = ceiling if soft == resource.RLIM_INFINITY else min(soft, ceiling)
        resource.setrlimit(resource.RLIMIT_DATA, (lower, hard))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))

else:

    def _memory_held() -> int:
        return 0

    @contextmanager
    def _memory_cap(ceiling: int) -> Iterator[None]:
        yield


@contextmanager
def _time_cap(progress: Callable[[], object]) -> Iterator[None]:
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    seen, since = progress(), thread_time()

    def look(_signal: int, _frame: object) -> None:
        nonlocal seen, since
        if progress() != seen:
            seen, since = progress(), thread_time()
        elif thread_time() - since > SECONDS_ALLOWED:
            raise damaged(_("a tick of it does not end"))

    handler = signal.signal(signal.SIGVTALRM, look)
    timer = signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_ALLOWED / 8, SECONDS_ALLOWED / 8)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, *timer)
        signal.signal(signal.SIGVTALRM, handler)
