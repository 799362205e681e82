"""Runs work on a stranger's replay in a child process, which is killed if it goes past a limit.

A snapshot that passes every range check may still make the rules or a scene loop, fill the memory
or crash. The limits are kept from outside the child, in the same way on every platform.
"""

import multiprocessing
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import wait
from time import monotonic
from typing import Any, NamedTuple, Self

import psutil

from brickout.errors import BrickoutError
from brickout.i18n import _
from brickout.processes import follow_parent
from brickout.replay.guard import ReplayError, blaming_the_replay, damaged

MEMORY_ALLOWED = 512 << 20  # bytes, on top of what the child holds at its first report
SECONDS_ALLOWED = 4  # of processor time, between two reports or answers
CHECK_INTERVAL = 0.02  # seconds between two looks at the limits, and between two reports

Report = Callable[[int], object]  # is told how much is done, which shows that the work goes on
# A job is a generator that takes a Report first. It yields answers, and is sent the next request.
Job = Callable[..., Generator[Any, Any, None]]


class _Progress(NamedTuple):
    done: int
    memory: int  # bytes that the child holds


class Worker:
    """A worker runs `job(report, *arguments)` in a child process, and never blocks the caller.

    `prepare` runs there before the job's module is imported. The limits start with the job's first
    report, so it must make one after loading its libraries and before touching the replay.
    """

    def __init__(
        self,
        job: Job,
        *arguments: object,
        prepare: Callable[[], object] | None = None,
        on_progress: Report | None = None,
    ) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would share the window's driver
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, prepare), daemon=True)
        self._process.start()
        far_end.close()
        self._usage = psutil.Process(self._process.pid)
        self._on_progress = on_progress
        self._most_memory = 0  # bytes; 0 until the first report
        self._started = False
        self._failure: BrickoutError | None = None
        self._thread = ThreadPoolExecutor(1, "replay worker")
        self.first_answer = self.ask((job, arguments))

    def ask(self, request: object = None) -> Future[Any]:
        """Send the job a request. The result is what it yields next, or raises a refusal."""
        return self._thread.submit(self._exchange, request)

    def stop(self) -> None:
        """Kill the child, whatever it is doing."""
        self._process.kill()
        self._thread.shutdown(cancel_futures=True)
        self._process.join()
        self._pipe.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.stop()

    def _exchange(self, request: object) -> Any:
        if not self._failure:
            try:
                if not self._started:
                    self._wait_for_start()
                self._pipe.send(request)
                return self._wait_for_answer()
            except (EOFError, OSError, psutil.Error):
                self._failure = damaged(_("it stopped the process that was checking it"))
            except BrickoutError as error:
                self._failure = error
            self._process.kill()
        raise self._failure

    def _wait_for_start(self) -> None:
        """Watch the child itself: until it takes its end of the pipe, Windows keeps that open."""
        if self._pipe not in wait([self._pipe, self._process.sentinel]):
            raise EOFError
        self._started = self._pipe.recv()

    def _wait_for_answer(self) -> Any:
        deadline = self._seconds_used() + SECONDS_ALLOWED
        while True:
            if self._most_memory and self._usage.memory_info().rss > self._most_memory:
                raise damaged(_("it needs too much memory"))
            if not self._pipe.poll(CHECK_INTERVAL):
                if self._most_memory and self._seconds_used() > deadline:
                    raise damaged(_("a tick of it does not end"))
                continue
            match self._pipe.recv():
                case _Progress(done, memory):
                    deadline = self._seconds_used() + SECONDS_ALLOWED
                    self._most_memory = self._most_memory or memory + MEMORY_ALLOWED
                    if self._on_progress:
                        self._on_progress(done)
                case BrickoutError() as error:
                    raise error
                case answer:
                    return answer

    def _seconds_used(self) -> float:
        """Processor time is used, so that a busy or sleeping computer refuses no good replay."""
        times = self._usage.cpu_times()
        return times.user + times.system


def _serve(pipe: Any, prepare: Callable[[], object] | None) -> None:
    """Be the child: start the job, and answer requests until the parent kills this process."""
    follow_parent()
    due, usage = 0.0, psutil.Process()

    def report(done: int) -> None:
        nonlocal due
        if monotonic() >= due:
            pipe.send(_Progress(done, usage.memory_info().rss))
            due = monotonic() + CHECK_INTERVAL

    with suppress(EOFError, OSError):  # the parent is gone
        pipe.send(True)  # it has started
        try:
            if prepare:
                prepare()
            job, arguments = pipe.recv()
            answers, request = job(report, *arguments), None
            while True:
                with blaming_the_replay():
                    answer = answers.send(request)
                pipe.send(answer)
                request = pipe.recv()
        except BrickoutError as error:  # of the subclasses, not all can be pickled
            pipe.send(error if isinstance(error, ReplayError) else BrickoutError(str(error)))
        while True:  # staying alive lets the parent measure this process until it has read that
            pipe.recv_bytes()
