"""Paints pictures of bricks in whole numbers only, so that every processor paints the same.

A layer is one number for each cell. A share runs from 0 to `FULL`. Distances and angles are in
sixteenths of a cell and of a degree, which is fine enough for smooth shading.

Colours have red, green and blue on their last axis, but lie in memory a whole channel at a time,
which NumPy works through several times faster.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from brickout.core.headings import HEADINGS, SINE_BITS, UNIT_X
from brickout.core.rng import Rng
from brickout.levels.picture import COLUMNS, ROWS, Picture

Layer = NDArray[np.int64]
Mask = NDArray[np.bool_]

FULL_BITS = 8
FULL = 1 << FULL_BITS
FINE = 16
X: Layer = np.arange(COLUMNS, dtype=np.int64)[None, :]
Y: Layer = np.arange(ROWS, dtype=np.int64)[:, None]

_LATTICE = 64  # points each way, after which noise repeats
_SINES = np.array(UNIT_X, np.int64)
_TANGENTS = (_SINES[:46] << SINE_BITS) // _SINES[90:136]  # of 0 to 45 degrees


def ramp(values: Layer, low: int, high: int) -> Layer:
    """Give the share of the way from `low` to `high`, which may be the smaller."""
    return np.clip((values - low) * FULL // (high - low), 0, FULL)


def ease(shares: Layer) -> Layer:
    """Make shares start and end gently."""
    return shares * shares * (3 * FULL - 2 * shares) >> 2 * FULL_BITS


_EASED = ease(np.arange(FULL, dtype=np.int64))


def sine(degrees: Layer) -> Layer:
    """Give the sine, from -FULL to FULL."""
    return (_SINES * FULL >> SINE_BITS).take(degrees, mode="wrap")


def distance(across: Layer, down: Layer) -> Layer:
    """Give a length, rounded down. IEEE 754 fixes every bit of a square root, so this is exact."""
    return np.asarray(np.sqrt((across * across + down * down) * FINE**2), np.int64)


def angle(across: Layer, down: Layer) -> Layer:
    """Give a direction, clockwise from straight up."""
    wide, high = np.abs(across), np.abs(down)
    slope = (np.minimum(wide, high) << SINE_BITS) // np.maximum(np.maximum(wide, high), 1)
    whole = np.minimum(np.searchsorted(_TANGENTS, slope, "right") - 1, 44)
    below, above = _TANGENTS[whole], _TANGENTS[whole + 1]
    turned: Layer = whole * FINE + (slope - below) * FINE // (above - below)
    turned = np.where(wide > high, 90 * FINE - turned, turned)
    turned = np.where(down > 0, 180 * FINE - turned, turned)
    return np.where(across < 0, HEADINGS * FINE - turned, turned)


def speckle(x: Layer, y: Layer, seed: int) -> Layer:
    """Give each place a share that has nothing to do with its neighbours'."""
    mixed: Layer = (x * 73_856_093 ^ y * 19_349_663 ^ seed * 83_492_791) & 0x7FFF_FFFF
    for _ in range(2):
        mixed = (mixed ^ mixed >> 15) * 0x2C1B_3C6D & 0x7FFF_FFFF
    return mixed >> 23


def noise(x: Layer, y: Layer, size: int, seed: int, octaves: int = 1) -> Layer:
    """Give shares that drift over about `size`. Each octave adds detail of half the size."""
    rng = Rng.seeded(seed, "noise")
    points = np.arange(_LATTICE + 1, dtype=np.int64) % _LATTICE
    total = np.zeros((1, 1), np.int64)
    for octave in range(octaves):
        lattice = speckle(points[None, :], points[:, None], rng.below(1 << 16))
        at_x, at_y = ((each * FULL << octave) // size for each in (x, y))
        column, row = (each >> FULL_BITS & _LATTICE - 1 for each in (at_x, at_y))
        across, down = (_EASED.take(each & FULL - 1) for each in (at_x, at_y))
        if len(x) == y.shape[1] == 1:  # all the rows between two of the lattice share this work
            lines = mix(lattice[:, column[0]], lattice[:, column[0] + 1], across)
            upper, lower = lines[row[:, 0]], lines[row[:, 0] + 1]
        else:
            point = row * len(points) + column
            upper, lower = (
                mix(lattice.take(left), lattice.take(left + 1), across)
                for left in (point, point + len(points))
            )
        total = 2 * total + mix(upper, lower, down)
    return total // ((1 << octaves) - 1)


def mix(first: Layer, second: Layer, shares: Layer) -> Layer:
    """Go a share of the way from the first to the second."""
    mixed: Layer = (second - first) * shares
    mixed >>= FULL_BITS
    mixed += first
    return mixed


def rgb(colour: int) -> Layer:
    return np.array(list(colour.to_bytes(3)), np.int64)


def gradient(shares: Layer, *colours: int) -> Layer:
    """Give the colour at each share of the way through evenly spaced 0xRRGGBB."""
    steps = np.arange(FULL, dtype=np.int64)[:, None]
    table: Layer = np.concatenate([mix(rgb(a), rgb(b), steps) for a, b in pairwise(colours)])
    return np.moveaxis(table[:: len(colours) - 1].T.take(shares, axis=1, mode="clip"), 0, -1)


class Easel:
    """An easel holds a picture while it is painted, from the back to the front."""

    def __init__(self, colours: Layer, hardness: Layer | int) -> None:
        self.colours = np.moveaxis(np.empty((3, ROWS, COLUMNS), np.int64), 0, -1)
        self.colours[:] = colours
        self.hardness = hardness + np.zeros((ROWS, COLUMNS), np.int64)

    def fill(self, where: Mask, colours: Layer, hardness: Layer | int) -> None:
        for channel in range(3):
            np.copyto(self.colours[..., channel], colours[..., channel], where=where)
        np.copyto(self.hardness, hardness, where=where)

    def tint(self, shares: Layer, colours: Layer) -> None:
        shares = np.clip(shares, 0, FULL)
        for channel in range(3):
            old = self.colours[..., channel]
            old[:] = mix(old, colours[..., channel], shares)

    def cut(self, where: Mask) -> None:
        """Take the bricks away from some cells."""
        np.copyto(self.hardness, 0, where=where)

    def picture(self) -> Picture:
        colours, hardness = (np.clip(each, 0, 255) for each in (self.colours, self.hardness))
        return Picture(colours.astype(np.uint8, order="C"), hardness.astype(np.uint8))
