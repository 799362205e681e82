"""What a core offers. The package `pure` and the extension `_compiled` both meet this."""

from collections.abc import Callable
from typing import Protocol

from brickout.core.arrays import Ints
from brickout.core.grid import Grid


class GridStepper(Protocol):
    @property
    def broken(self) -> Ints: ...

    def step(self, paddle: int) -> int: ...


class Core(Protocol):
    NAME: str

    @property
    def GridStepper(self) -> Callable[[Grid], GridStepper]: ...  # noqa: N802
