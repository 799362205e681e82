"""Finds a few triangles that cover all that can be seen of a picture.

A software renderer takes as long over a clear pixel as over any other, and most of the box round a
tree or a pendulum is clear.
"""

from itertools import pairwise

from PIL import Image

FAINTEST = 3  # the highest alpha that counts as clear
STEP = 4  # rows that are measured together
BAND = 48  # rows of a band, within which each side is straight
SEAM = 8  # rows that cost as much as the edges that one more band adds

Level = tuple[int, float, float]  # a y at which bands meet, and the left and right x there
_IS_SEEN = [alpha > FAINTEST for alpha in range(256)]


def cover(image: Image.Image) -> list[tuple[float, float]]:
    """List the corners of the triangles in pixels, with one to spare, over which an edge fades."""
    seen = image.getchannel("A").point(_IS_SEEN)
    if not (box := seen.getbbox()):
        return []
    (left, top, right, bottom), (width, height) = box, image.size
    levels: list[Level] = [(top, left, right), (bottom, left, right)]
    if (bands := (bottom - top) // BAND) > 1:
        ys = [top + (bottom - top) * band // bands for band in range(bands + 1)]
        mirrored = _side(seen.transpose(Image.Transpose.FLIP_LEFT_RIGHT), ys)
        fitted = list(zip(ys, _side(seen, ys), (width - x for x in mirrored), strict=True))
        levels = min(levels, fitted, key=_cost)
    ends = []
    for y, start, end in levels:
        spare_y = min(max(y + (y == bottom) - (y == top), 0), height)
        ends.append(((max(start - 1, 0), spare_y), (min(end + 1, width), spare_y)))
    return [each for (a, b), (c, d) in pairwise(ends) for each in (a, b, c, b, c, d)]


def _side(seen: Image.Image, ys: list[int]) -> list[float]:
    """Give an x for each y, so that the line through them stays left of all that is seen."""
    reach = []  # for each band: how far down it and how far left each few rows go
    for top, bottom in pairwise(ys):
        strips = ((y, min(y + STEP, bottom)) for y in range(top, bottom, STEP))
        boxes = ((rows, seen.crop((0, rows[0], seen.width, rows[1])).getbbox()) for rows in strips)
        points = [((y - top) / (bottom - top), box[0]) for rows, box in boxes if box for y in rows]
        reach.append(points or [(0.5, seen.width // 2)])
    # Each level has its bands' points, by how much of their place on the line is its own.
    above = [[], *reach]
    below = [*([(1 - share, x) for share, x in band] for band in reach), []]
    xs: list[float] = [min(x for _share, x in a + b) for a, b in zip(above, below, strict=True)]
    for level, bands in enumerate(zip(above, below, strict=True)):
        sides = zip(bands, (level - 1, level + 1), strict=True)
        xs[level] = min(
            (x - (1 - share) * xs[other]) / share
            for band, other in sides
            for share, x in band
            if share
        )
    return xs


def _cost(levels: list[Level]) -> float:
    return sum(
        (right - left + end - start) / 2 * (bottom - top + SEAM)
        for (top, left, right), (bottom, start, end) in pairwise(levels)
    )
