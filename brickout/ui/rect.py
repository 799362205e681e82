"""Rectangles for layout. As in the games, x runs right and y runs down."""

from typing import NamedTuple


class Rect(NamedTuple):
    """A rectangle is given by its top left corner and its size."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Rect":
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre_x(self) -> float:
        return self.x + self.width / 2

    @property
    def centre_y(self) -> float:
        return self.y + self.height / 2

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, x: float, y: float | None = None) -> "Rect":
        """Shrink by `x` at the left and right, and by `y`, or `x` again, at the top and bottom."""
        y = x if y is None else y
        return Rect(self.x + x, self.y + y, self.width - 2 * x, self.height - 2 * y)

    def moved(self, x: float, y: float) -> "Rect":
        return Rect(self.x + x, self.y + y, self.width, self.height)

    def overlap(self, other: "Rect") -> "Rect":
        """Give the part that is in both rectangles. It has no area if there is none."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(x, y, max(right - x, 0), max(bottom - y, 0))

    def fitted(self, width: float, height: float) -> "Rect":
        """Give the largest rectangle of that shape in the middle of this one."""
        scale = min(self.width / width, self.height / height)
        return Rect.around(self.centre_x, self.centre_y, width * scale, height * scale)

    def columns(self, count: int, gap: float = 0) -> list["Rect"]:
        width = (self.width - gap * (count - 1)) / count
        return [Rect(self.x + (width + gap) * i, self.y, width, self.height) for i in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Rect"]:
        height = (self.height - gap * (count - 1)) / count
        return [Rect(self.x, self.y + (height + gap) * i, self.width, height) for i in range(count)]

    def grid(self, across: int, count: int, gap: float = 0) -> list["Rect"]:
        """Give `count` cells in reading order, in as few rows of `across` as hold them."""
        rows = self.rows(-(-count // across), gap)
        return [cell for row in rows for cell in row.columns(across, gap)][:count]
