"""The pure core. Each module is the twin of the file of the same name in ext/."""

from brickout.core.pure.grid import GridStepper
from brickout.core.pure.overlap import overlaps
from brickout.core.pure.sweeper import Sweeper

NAME = "pure"

__all__ = ["NAME", "GridStepper", "Sweeper", "overlaps"]
