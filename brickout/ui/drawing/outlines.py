"""Finds the points on lines, arcs and stars, of which pictures are made."""

import math

Point = tuple[float, float]


def arc(x: float, y: float, radius: float, start: float = 0, end: float = 360) -> list[Point]:
    """Return points along an arc that runs clockwise, in degrees from the top."""
    steps = 24
    return [polar(x, y, radius, start + (end - start) * step / steps) for step in range(steps + 1)]


def star(x: float, y: float, outer: float, inner: float, points: int = 5) -> list[Point]:
    return [
        polar(x, y, inner if corner % 2 else outer, corner * 180 / points)
        for corner in range(2 * points)
    ]


def polar(x: float, y: float, radius: float, degrees: float) -> Point:
    """Return the point at this distance from (x, y), clockwise in degrees from the top."""
    angle = math.radians(degrees)
    return x + radius * math.sin(angle), y - radius * math.cos(angle)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def pairs(*numbers: float) -> list[Point]:
    """Read x, y, x, y and so on as points."""
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def overshoot(progress: float) -> float:
    """Go from 0 to a little over 1, and back to 1."""
    left = min(max(progress, 0), 1) - 1
    return 1 + 2.7 * left**3 + 1.7 * left**2
