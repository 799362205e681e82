"""What a core offers. The package `pure` and the extension `_compiled` both meet this."""

from collections.abc import Callable, Sequence
from typing import Protocol

from brickout.core.arrays import Ints
from brickout.core.events import Contact
from brickout.core.grid import Grid
from brickout.core.tables import Tables
from brickout.core.world import World


class GridStepper(Protocol):
    """A stepper steps the ball of one Classic grid, in place."""

    @property
    def broken(self) -> Ints:
        """List the cells just broken to the left, ahead and to the right, or NO_BRICK for each."""

    def step(self, paddle: int) -> int:
        """Move or turn the ball once, and return the `Surface` that it met."""


class Sweeper(Protocol):
    """A sweeper moves the balls of one world, in place. It holds no state of the game."""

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
    def splashes(self) -> int: ...
    @property
    def splits(self) -> int: ...

    @property
    def hits_by_mode(self) -> Sequence[int]:
        """These are the `brick_hits`, by the mode that the ball had."""

    @property
    def broken_by_mode(self) -> Sequence[int]:
        """These are the `broken`, by the mode of the ball that hit or splashed them."""

    @property
    def broken_by_kind(self) -> Sequence[int]:
        """These are the `broken`, by the kind that they had."""

    @property
    def sweeps(self) -> int:
        """Count the ball-ticks that the look-ahead could not skip. Rules must not read this."""

    @property
    def recent(self) -> Ints:
        """The first `min(broken, RECENT)` entries are cells that were just broken, for sparks.

        A body counts as the number of the grid's cells plus its row.
        """

    @property
    def recent_splashes(self) -> Ints:
        """These are rows of `SPLASH_SIZE` numbers, which `read_splashes` unpacks."""

    @property
    def events(self) -> Ints:
        """There are `event_count` rows of `EVENT_SIZE` numbers, which `read_events` unpacks."""

    @property
    def event_count(self) -> int: ...

    def step(self, bodies_moved: bool = False) -> int:
        """Move the bodies and then the balls for one tick, and return the number of events.

        With `bodies_moved` the bodies have made this tick's move already, and only meet the balls.
        """

    def move_bodies(self) -> None:
        """Move the bodies for one tick, for all the sweepers that share them."""

    def run(self, ticks: int) -> int:
        """Step `ticks` times, or until a tick has events, and return the ticks that ran."""

    def place_box(
        self, box: int, left: int, top: int, width: int, height: int, solid: bool = True
    ) -> None:
        """Move, resize or switch a box. It carries the balls that it holds, and pushes others."""

    def remove_gone(self) -> int:
        """Fill the row of each ball that is gone with the last ball, and return how many went."""

    def cast(self, x: int, y: int, heading: int, boxes: bool = True) -> Contact:
        """Find the first thing that a ball would meet from here. Nothing changes."""


class Binder(Protocol):
    """This binds a world to a new sweeper. The look-ahead changes its speed and nothing else."""

    def __call__(self, world: World, tables: Tables, look_ahead: bool = True) -> Sweeper: ...


class Core(Protocol):
    """A core is a module with these names."""

    NAME: str

    @property
    def GridStepper(self) -> Callable[[Grid], GridStepper]: ...  # noqa: N802

    @property
    def Sweeper(self) -> Binder: ...  # noqa: N802

    def overlaps(self, first: Ints, second: Ints) -> list[tuple[int, int]]:
        """List each pair of rectangles, one from either array, that overlap or touch, in order.

        A rectangle is four numbers: left, top, right and bottom.
        """
