"""Times several runners side by side."""

import gc
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median, quantiles
from typing import Protocol

# Processor time leaves out what other programs take. Windows counts it in steps of 16 ms.
clock_ns = time.perf_counter_ns if sys.platform == "win32" else time.thread_time_ns


class Runner(Protocol):
    """A runner does one kind of work, a round at a time."""

    hits: int  # on bricks, in the latest run

    def prepare(self) -> None:
        """Get ready for a run. This is not timed."""

    def run(self) -> int:
        """Do one round's work, and return its amount: ball-ticks, or a game's ticks."""


class CoreRunner(Runner, Protocol):
    """This runner runs one of our cores, so its results can be compared with another's."""

    def state(self) -> object:
        """Return something that is equal for two runners that agree."""


@dataclass(frozen=True)
class Timing:
    """A timing sums up the rounds of one runner."""

    ns: float  # for one unit of work: the median of the rounds
    spread: float  # between the quartiles, as a share of the median
    work: int  # of all the rounds together
    hits: int

    @property
    def hit_rate(self) -> float:
        return self.hits / self.work

    @property
    def balls_in_real_time(self) -> int:
        """Work out how many balls could be moved 60 times a second, at this cost for each."""
        return int(1e9 / 60 / self.ns)


@dataclass(frozen=True)
class Race:
    """A race holds the timings of runners that took turns."""

    timings: dict[str, Timing]
    cores_agree: bool  # after every round

    def ratio(self, slow: str, fast: str = "compiled") -> float:
        return self.timings[slow].ns / self.timings[fast].ns

    def like_for_like(self, name: str) -> float:
        """Compare a runner with the compiled core, called as often as that runner is."""
        by_round = name in ("floor", "compiled", "pure")
        bases = ("compiled", "stepped") if by_round else ("stepped", "compiled")
        return self.ratio(name, next(base for base in bases if base in self.timings))


def race(runners: Mapping[str, Runner], rounds: int, twins: Sequence[CoreRunner] = ()) -> Race:
    """Run every runner once in each round, so that a slow spell of the machine falls on all.

    The `twins` are those of the runners that must be in one state after every round.
    """
    samples: dict[str, list[tuple[int, int, int]]] = {name: [] for name in runners}
    agree = True
    gc.collect()
    gc.freeze()  # or a collection would charge one runner for another's 100,000 sprites
    try:
        for _ in range(rounds):
            for name, runner in runners.items():
                runner.prepare()
                start = clock_ns()
                work = runner.run()
                samples[name].append((clock_ns() - start, work, runner.hits))
            states = [twin.state() for twin in twins]
            agree &= all(state == states[0] for state in states[1:])
    finally:
        gc.unfreeze()
    return Race({name: _summarise(rows) for name, rows in samples.items()}, agree)


def _summarise(samples: list[tuple[int, int, int]]) -> Timing:
    times = [ns / work for ns, work, _hits in samples]
    low, _, high = quantiles(times, method="inclusive")
    _, work, hits = map(sum, zip(*samples, strict=True))
    return Timing(median(times), (high - low) / median(times), work, hits)
