"""The pure core. Each module is the twin of the file of the same name in ext/."""

from brickout.core.pure.grid import GridStepper

NAME = "pure"

__all__ = ["NAME", "GridStepper"]
