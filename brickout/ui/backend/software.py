"""Keeps Mesa's software renderer, which draws on threads of this process, busy beside the game.

Left alone, those threads idle until a frame's end. Given work earlier, they push the game's thread
off its core, and on two cores nothing is gained. So there they are told which core to use: both
take the other one while the game's thread works, and one each while it waits for them.

A copy of pixels has to wait for all drawing before it. It is held back meanwhile, with all that
follows it, so that the game's thread can go on with the frame.
"""

import ctypes
import os
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import perf_counter
from typing import Any

from arcade import ArcadeContext
from pyglet import gl

HEAD_START = 0.0003  # seconds for which drawing is saved up before the renderer is given it

Step = Callable[[], object]  # some calls to OpenGL, which set all the state that they need


class Renderer:
    """This takes the steps of a frame in order. With a GPU it takes each at once."""

    def __init__(self, context: ArcadeContext) -> None:
        self.in_software = "llvmpipe" in context.info.RENDERER
        self.drawing = False  # the latest step was not a copy, so a copy would have to wait
        self._threads: dict[int, int] = {}  # by the core that each has to itself
        self._vacated: int | None = None  # the core that is left to the game's thread
        self._held: deque[Step | None] = deque()  # None stands before a copy that has to wait
        self._fence: Any = None  # at the end of the drawing for which the first one waits
        self._started = 0.0  # when the renderer was last given work

    def take_cores(self) -> None:
        """Give each thread a core, if there are just two. Linux may leave both on the same one."""
        cores, threads = _cores_and_threads()
        if len(cores) == len(threads) == 2:
            self._threads = dict(zip(sorted(cores), threads, strict=True))
            for core, thread in self._threads.items():
                _confine(thread, {core})

    def draw(self, step: Step) -> None:
        """Take a step that draws, and let a software renderer begin on it soon."""
        self.drawing = True
        self._held.append(step)
        self._go_on()

    def copy(self, step: Step) -> None:
        """Take a step that copies pixels, once all drawing before it is done."""
        if self.drawing and self._threads:
            self._held.append(None)
        self.drawing = False
        self._held.append(step)
        self._go_on()

    def finish(self) -> None:
        """Give the renderer both cores, and take every step that is held, waiting if need be."""
        self.drawing = False
        self._share_cores()
        while self._held:
            self._go_on()
            self._share_cores()

    def _go_on(self) -> None:
        while self._held and (self._held[0] or self._may_copy()):
            if step := self._held.popleft():
                step()
                if self.in_software and perf_counter() > self._started + HEAD_START:
                    self._start()

    def _start(self) -> None:
        self._started, threads = perf_counter(), self._threads
        if threads and self._vacated is None and (core := _libc().sched_getcpu()) in threads:
            self._vacated = core
            _confine(threads[core], threads.keys() - {core})
        gl.glFlush()

    def _share_cores(self) -> None:
        if self._vacated is not None:
            _confine(self._threads[self._vacated], {self._vacated})
            self._vacated = None

    def _may_copy(self) -> bool:
        """Tell whether the renderer has caught up, or has both cores and is to be waited for."""
        self._fence = self._fence or gl.glFenceSync(gl.GL_SYNC_GPU_COMMANDS_COMPLETE, 0)
        answer = gl.glClientWaitSync(self._fence, gl.GL_SYNC_FLUSH_COMMANDS_BIT, 0)
        if answer == gl.GL_TIMEOUT_EXPIRED and self._vacated is not None:
            return False
        gl.glDeleteSync(self._fence)
        self._fence = None
        return True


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
