"""What a core offers. The package `pure` and the extension `_compiled` both meet this."""

from collections.abc import Callable
from typing import Protocol

from brickout.core.arrays import Ints
from brickout.core.events import Contact
from brickout.core.grid import Grid
from brickout.core.tables import Tables
from brickout.core.world import World


class GridStepper(Protocol):
    @property
    def broken(self) -> Ints: ...

    def step(self, paddle: int) -> int: ...


class Sweeper(Protocol):
    """Moves the balls of one world, in place. It holds no state of the game."""

    # What the latest `step` or `run` did, whether reported or not.
    @property
    def brick_hits(self) -> int: ...
    @property
    def broken(self) -> int: ...
    @property
    def box_hits(self) -> int: ...
    @property
    def wall_hits(self) -> int: ...
    @property
    def lost(self) -> int: ...

    @property
    def recent(self) -> Ints:
        """For sparks: the first `min(broken, RECENT)` entries are cells that it broke."""

    @property
    def events(self) -> Ints:
        """`event_count` rows of `EVENT_SIZE` numbers; `reading.read_events` unpacks them."""

    @property
    def event_count(self) -> int: ...

    def step(self) -> int:
        """Move every flying ball for one tick, and return the number of events."""

    def run(self, ticks: int) -> int:
        """Step `ticks` times, or until a tick has events, and return the ticks that ran."""

    def place_box(
        self, box: int, left: int, top: int, width: int, height: int, solid: bool = True
    ) -> None:
        """Move, resize or switch a box. It carries the balls that it holds, and pushes others."""

    def remove_gone(self) -> int:
        """Fill the row of each ball that is gone with the last ball, and return how many went."""

    def cast(self, x: int, y: int, heading: int, boxes: bool = True) -> Contact:
        """The first thing that a ball would meet from here. Nothing changes."""


class Core(Protocol):
    NAME: str

    @property
    def GridStepper(self) -> Callable[[Grid], GridStepper]: ...  # noqa: N802

    @property
    def Sweeper(self) -> Callable[[World, Tables], Sweeper]: ...  # noqa: N802

    def overlaps(self, first: Ints, second: Ints) -> list[tuple[int, int]]:
        """Each pair of rectangles, one from either array, that overlap or touch, in order.

        A rectangle is four numbers: left, top, right and bottom.
        """
