"""Paints pictures of bricks in whole numbers only, so that every processor paints the same.

A layer is one number for each cell. A share runs from 0 to `FULL`. Distances and angles are in
sixteenths of a cell and of a degree, which is fine enough for smooth shading.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from brickout.core.headings import HEADINGS, SINE_BITS, UNIT_X
from brickout.core.rng import Rng
from brickout.levels.picture import COLUMNS, ROWS, Picture

Layer = NDArray[np.int64]
Mask = NDArray[np.bool_]

FULL = 256
FINE = 16
X: Layer = np.arange(COLUMNS, dtype=np.int64)[None, :]
Y: Layer = np.arange(ROWS, dtype=np.int64)[:, None]

_LATTICE = 64  # points each way, after which noise repeats
_SINES = np.array(UNIT_X, np.int64)
_TANGENTS = (_SINES[:46] << SINE_BITS) // _SINES[90:136]  # of 0 to 45 degrees


def ramp(values: Layer, low: int, high: int) -> Layer:
    """The share of the way from `low` to `high`, which may be the smaller."""
    return np.clip((values - low) * FULL // (high - low), 0, FULL)


def ease(shares: Layer) -> Layer:
    return shares * shares * (3 * FULL - 2 * shares) // (FULL * FULL)


def sine(degrees: Layer) -> Layer:
    """From -FULL to FULL."""
    return _SINES[degrees % HEADINGS] * FULL >> SINE_BITS


def root(squares: Layer) -> Layer:
    """Rounded down, for numbers below 2**32."""
    roots = np.zeros_like(squares)
    for bit in range(15, -1, -1):
        trial = roots + (1 << bit)
        roots = np.where(trial * trial <= squares, trial, roots)
    return roots


def distance(across: Layer, down: Layer) -> Layer:
    return root((across * across + down * down) * FINE * FINE)


def angle(across: Layer, down: Layer) -> Layer:
    """Clockwise from straight up."""
    wide, high = np.abs(across), np.abs(down)
    slope = (np.minimum(wide, high) << SINE_BITS) // np.maximum(np.maximum(wide, high), 1)
    whole = np.minimum(np.searchsorted(_TANGENTS, slope, "right") - 1, 44)
    below, above = _TANGENTS[whole], _TANGENTS[whole + 1]
    turned: Layer = whole * FINE + (slope - below) * FINE // (above - below)
    turned = np.where(wide > high, 90 * FINE - turned, turned)
    turned = np.where(down > 0, 180 * FINE - turned, turned)
    return np.where(across < 0, HEADINGS * FINE - turned, turned)


def speckle(x: Layer, y: Layer, seed: int) -> Layer:
    """A share for each place that has nothing to do with its neighbours'."""
    mixed: Layer = (x * 73_856_093 ^ y * 19_349_663 ^ seed * 83_492_791) & 0x7FFF_FFFF
    for _ in range(2):
        mixed = (mixed ^ mixed >> 15) * 0x2C1B_3C6D & 0x7FFF_FFFF
    return mixed >> 23


def noise(x: Layer, y: Layer, size: int, seed: int, octaves: int = 1) -> Layer:
    """Shares that drift over about `size`, each further octave adding detail of half the size."""
    rng = Rng.seeded(seed, "noise")
    points = np.arange(_LATTICE + 1, dtype=np.int64) % _LATTICE
    total = np.zeros((1, 1), np.int64)
    for octave in range(octaves):
        lattice = speckle(points[None, :], points[:, None], rng.below(1 << 16))
        column, across = np.divmod((x * FULL << octave) // size, FULL)
        row, down = np.divmod((y * FULL << octave) // size, FULL)
        column, row, across = column % _LATTICE, row % _LATTICE, ease(across)
        upper = mix(lattice[row, column], lattice[row, column + 1], across)
        lower = mix(lattice[row + 1, column], lattice[row + 1, column + 1], across)
        total = total + (mix(upper, lower, ease(down)) << (octaves - 1 - octave))
    return total // ((1 << octaves) - 1)


def mix(first: Layer, second: Layer, shares: Layer) -> Layer:
    return np.asarray(first + (second - first) * shares // FULL)


def rgb(colour: int) -> Layer:
    return np.array(list(colour.to_bytes(3)), np.int64)


def gradient(shares: Layer, *colours: int) -> Layer:
    """The colour at each share of the way through evenly spaced 0xRRGGBB."""
    steps = np.arange(FULL, dtype=np.int64)[:, None]
    table: Layer = np.concatenate([mix(rgb(a), rgb(b), steps) for a, b in pairwise(colours)])
    return table[np.clip(shares, 0, FULL - 1) * (len(colours) - 1)]


class Easel:
    """A picture being painted, from the back to the front."""

    def __init__(self, colours: Layer, hardness: Layer | int) -> None:
        self.colours = colours + np.zeros((ROWS, COLUMNS, 3), np.int64)
        self.hardness = hardness + np.zeros((ROWS, COLUMNS), np.int64)

    def fill(self, where: Mask, colours: Layer, hardness: Layer | int) -> None:
        self.colours = np.where(where[..., None], colours, self.colours)
        self.hardness = np.where(where, hardness, self.hardness)

    def tint(self, shares: Layer, colours: Layer) -> None:
        self.colours = mix(self.colours, colours, np.clip(shares, 0, FULL)[..., None])

    def cut(self, where: Mask) -> None:
        self.hardness = np.where(where, 0, self.hardness)

    def picture(self) -> Picture:
        colours, hardness = (np.clip(each, 0, 255) for each in (self.colours, self.hardness))
        return Picture(colours.astype(np.uint8), hardness.astype(np.uint8))
