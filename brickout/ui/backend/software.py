"""Shares the processor with Mesa's software renderer, which draws on threads of this process.

Left alone, those threads idle until a frame's end. Given work earlier, they push the game's thread
off its core, and on two cores nothing is gained. So there they are told which core to use: both
take the other one while the game's thread works, and one each while it waits for them.
"""

import ctypes
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import perf_counter

from arcade import ArcadeContext
from pyglet import gl

HEAD_START = 0.0003  # seconds for which drawing is saved up before the renderer is given it


class Renderer:
    """This keeps a software renderer busy beside the game. With a GPU it does nothing."""

    def __init__(self, context: ArcadeContext) -> None:
        self.in_software = "llvmpipe" in context.info.RENDERER
        self.busy = False  # with drawing, for which a copy would have to wait
        self._threads: dict[int, int] = {}  # by the core that each has to itself
        self._vacated: int | None = None  # the core that is left to the game's thread
        self._started = 0.0

    def take_cores(self) -> None:
        """Give each thread a core, if there are just two. Linux may leave both on the same one."""
        cores, threads = _cores_and_threads()
        if len(cores) == len(threads) == 2:
            self._threads = dict(zip(sorted(cores), threads, strict=True))
            for core, thread in self._threads.items():
                _confine(thread, {core})

    def work_ahead(self) -> None:
        """Let the renderer begin on what has been drawn so far."""
        self.busy = True
        if self.in_software and (now := perf_counter()) > self._started + HEAD_START:
            self._started, threads = now, self._threads
            if threads and self._vacated is None and (core := _libc().sched_getcpu()) in threads:
                self._vacated = core
                _confine(threads[core], threads.keys() - {core})
            gl.glFlush()

    def hurry(self) -> None:
        """Give the renderer every core, since the game's thread is about to wait for it."""
        self.busy = False
        if self._vacated is not None:
            _confine(self._threads[self._vacated], {self._vacated})
            self._vacated = None


renderer_of = cache(Renderer)


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None)


def _cores_and_threads() -> tuple[set[int], list[int]]:
    """List the cores that this process may use and the renderer's threads, which Linux tells."""
    if sys.platform == "linux":
        with suppress(OSError):  # a thread may end while it is read
            names = Path("/proc/self/task").glob("*/comm")
            threads = [int(each.parent.name) for each in names if b"llvmpipe-" in each.read_bytes()]
            return os.sched_getaffinity(0), threads
    return set(), []


def _confine(thread: int, cores: set[int]) -> None:
    if sys.platform == "linux":
        with suppress(OSError):  # the process may have been given other cores since
            os.sched_setaffinity(thread, cores)
