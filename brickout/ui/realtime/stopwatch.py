"""Adds up the time that is spent in the core, for the timing graph."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

from brickout.core.interface import Core


class TimedCore:
    """This stands in for the core, but only while the graph is shown: it slows every call."""

    def __init__(self, core: Core) -> None:
        self.core = core
        self.seconds = 0.0
        self.NAME = core.NAME
        self.overlaps = self.timed(core.overlaps)
        self.Sweeper = self._timed_type(core.Sweeper)
        self.GridStepper = self._timed_type(core.GridStepper)

    def timed(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            started = perf_counter()
            result = function(*arguments, **options)
            self.seconds += perf_counter() - started
            return result

        return call

    def _timed_type(self, make: Callable[..., object]) -> Callable[..., Any]:
        return lambda *arguments: _TimedMethods(make(*arguments), self)


class _TimedMethods:
    def __init__(self, target: object, clock: TimedCore) -> None:
        self._target = target
        self._clock = clock

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._target, name)
        return self._clock.timed(found) if callable(found) else found
