"""The pure core. Each module but `look_ahead` is the twin of its namesake in ext/."""

from brickout.core.pure.boxes import overlaps
from brickout.core.pure.grid import GridStepper
from brickout.core.pure.sweeper import Sweeper

NAME = "pure"

__all__ = ["NAME", "GridStepper", "Sweeper", "overlaps"]
