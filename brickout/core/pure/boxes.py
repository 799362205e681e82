"""What a box does to balls: it aims, carries and pushes them. The twin of ext/boxes.pxd."""

from brickout.core.arrays import Ints
from brickout.core.headings import NO_SIDE
from brickout.core.pure.space import BOTTOM, LEFT, RIGHT, TOP, Edges, Space
from brickout.core.validation import check_rectangles
from brickout.core.world import NO_FACE


def lead(box: Edges, side: int, x: int, y: int) -> int:
    """Return how far a point lies outside one side of a box. Behind it, that is negative."""
    left, top, right, bottom = box
    return (top - y, x - right, y - bottom, left - x)[side]


def overlapping(box: Edges, x: int, y: int, radius: int) -> bool:
    left, top, right, bottom = box
    return left - radius < x < right + radius and top - radius < y < bottom + radius


def on_face(box: Edges, face: int, x: int, y: int) -> bool:
    """Say whether a touching ball is on the face. A tip counts until its centre is past it."""
    return face != NO_FACE and lead(box, face, x, y) >= 0


def stretch(box: Edges, face: int, x: int, y: int, radius: int, stretches: int) -> int:
    """Say which of so many equal parts of the face a touching ball is on."""
    left, top, right, bottom = box
    at, low, high = (y, top, bottom) if face & 1 else (x, left, right)
    return (at - low + radius) * stretches // (high - low + 2 * radius + 1)


def against(box: Edges, face: int, side: int, x: int, y: int, radius: int) -> tuple[int, int]:
    """Find the nearest place against one side of a box. On the face, the centre is over it."""
    left, top, right, bottom = box
    if side == face:
        x, y = min(max(x, left), right), min(max(y, top), bottom)
    if side & 1:
        return (right + radius if side == RIGHT else left - radius), y
    return x, (top - radius if side == TOP else bottom + radius)


def carry(space: Space, was: Edges, box: Edges, face: int, x: int, y: int) -> tuple[int, int]:
    """Take a held ball along with the middle of its box, until something stops it."""
    shifted_x = x + ((box[0] + box[2]) >> 1) - ((was[0] + was[2]) >> 1)
    shifted_y = y + ((box[1] + box[3]) >> 1) - ((was[1] + was[3]) >> 1)
    to_x, to_y = against(box, face, face, shifted_x, shifted_y, space.radius)
    gone_x, gone_y, _side = space.sweep(x, y, to_x - x, to_y - y)
    return x + gone_x, y + gone_y


def push(space: Space, was: Edges, box: Edges, face: int, x: int, y: int) -> tuple[int, int]:
    """Choose the side of a moving box that a ball goes to, of those that it has a free path to.

    Best is the face, if only a tip caught the ball; then ahead of the box; then the nearest.
    """
    best, place = None, (x, y)
    for side in TOP, RIGHT, BOTTOM, LEFT:
        to_x, to_y = against(box, face, side, x, y, space.radius)
        if side == face and on_face(box, face, x, y):
            cost = -2
        elif lead(was, side, x, y) >= space.radius:
            cost = -1
        else:
            cost = abs(to_x - x) + abs(to_y - y)
        if (best is None or cost < best) and space.sweep(x, y, to_x - x, to_y - y)[2] == NO_SIDE:
            best, place = cost, (to_x, to_y)
    return place


def overlaps(first: Ints, second: Ints) -> list[tuple[int, int]]:
    """List each pair of rectangles, one from either array, that overlap or touch, in order."""
    check_rectangles(first)
    check_rectangles(second)
    others = list(enumerate(zip(*[iter(second)] * 4, strict=True)))
    return [
        (one, other)
        for one, (left, top, right, bottom) in enumerate(zip(*[iter(first)] * 4, strict=True))
        for other, (other_left, other_top, other_right, other_bottom) in others
        if left <= other_right
        and other_left <= right
        and top <= other_bottom
        and other_top <= bottom
    ]
