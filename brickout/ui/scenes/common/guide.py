"""Defines the pages of the guide. Each scene offers those of its own game."""

from collections.abc import Callable
from dataclasses import dataclass

from brickout.ui.drawing.canvas import Canvas
from brickout.ui.rect import Rect


@dataclass(frozen=True)
class GuideEntry:
    """An entry explains one thing, beside its picture."""

    name: str
    text: str
    picture: Callable[[Canvas, Rect], None] | None = None  # draws in the middle of the rectangle


@dataclass(frozen=True)
class GuidePage:
    """A page lays its entries in a grid, of up to six rows with two lines of text each."""

    title: str
    entries: tuple[GuideEntry, ...]
    columns: int = 2
    picture_width: float = 84
