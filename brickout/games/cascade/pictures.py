"""Paints each round's wall from the seed, in whole numbers, at any fineness of brick.

A painter works in pixels, so one design serves for 200 bricks and for 20,000.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from brickout.core.rng import Rng
from brickout.games.cascade.tuning import WALL_HEIGHT, WIDTH, act_of, has_boss
from brickout.games.storm.paint import (
    FINE,
    FULL,
    Layer,
    angle,
    distance,
    gradient,
    noise,
    ramp,
    sine,
    speckle,
)

BRICKS = 180, 205, 220, 170, 2000, 2150, 2300, 1700, 21_000, 23_000, 24_500, 16_000  # by round
MIDDLE = WALL_HEIGHT // 2
# Each runs from dark to bright, and a brighter brick is a tougher one.
PALETTES = (
    (0x43307F, 0x8B3FA6, 0xE0548F, 0xFF8F66, 0xFFE29A),
    (0x1F3C8C, 0x1F6FB0, 0x17A3C4, 0x5FE0C8, 0xE6FFD9),
    (0x27536B, 0x238A6B, 0x5CBF54, 0xC4DE4F, 0xFFF6B8),
    (0x5E2550, 0xA82C4B, 0xE8563A, 0xFFA136, 0xFFEB99),
    (0x34308F, 0x5B4FD6, 0x9A72F0, 0xF08FE0, 0xFFE0F0),
    (0x2C3E8F, 0x2F8FC4, 0x7FD6C2, 0xFFC46B, 0xFF7A6B),
    (0x5A2D91, 0x2F74D0, 0x35C48D, 0xF5D547, 0xFF6B57),
)


class Picture(NamedTuple):
    """Both arrays go by row and column of the wall, whose first row is `state.sunk` of the grid."""

    colours: NDArray[np.uint8]  # red, green and blue
    hardness: Layer  # in percent of the average; 0 where there is no brick


class Design(NamedTuple):
    """A design gives each cell a tone, and says how far it is from being cut away."""

    tone: Layer  # a share of the way through the palette
    outline: Layer  # the cells with the lowest values hold the bricks


def _length(across: Layer, down: Layer) -> Layer:
    return distance(across, down) // FINE


def _repeated(x: Layer, count: int) -> tuple[Layer, Layer]:
    """Cut the width into equal panels, and give each place's panel and its offset in that."""
    width = WIDTH // count
    return x // width, x % width - width // 2


def _flowers(x: Layer, y: Layer, rng: Rng) -> Design:
    panel, across = _repeated(x, 4)
    down, petals = y - MIDDLE, rng.between(5, 8)
    wave = sine(angle(across, down) * petals // FINE + 90 + 180 * panel)
    radius = _length(across, down)
    bloom = radius * FULL // (FULL + wave // 5)
    tone = ramp(bloom, 170, 20) * 3 // 4 + sine(bloom * 9) // 9 + wave // 14
    return Design(np.where(radius < 32, FULL - radius, tone), bloom)


def _sunset(x: Layer, y: Layer, rng: Rng) -> Design:
    across, down = x - rng.between(450, 800), y - 130
    radius, line = _length(across, down), np.zeros((1, 1), np.int64)
    rays = sine(angle(across, down) * 14 // FINE) // 22
    tone = np.where(radius < 88, FULL - y // 8, ramp(radius, 760, 40) * 3 // 4 + rays)
    for height, shade in (150, 70), (95, 20):
        crags = FULL - np.abs(2 * noise(x, line, 210, rng.below(999), 4) - FULL)
        ridge = 275 - height * crags // FULL
        tone = np.where(y > ridge, shade + ramp(y - ridge, 70, 0) // 6, tone)
    return Design(tone, _length((x - WIDTH // 2) // 3, (y - 185) * 5 // 4))


def _planets(x: Layer, y: Layer, rng: Rng) -> Design:
    panel, across = _repeated(x, 3)
    down = y - MIDDLE
    radius, slant = _length(across, down), down + across * (panel % 2 * 2 - 1) // 4
    bands = sine(slant * rng.between(4, 7) + noise(x, y, 70, rng.below(999), 2)) // 7
    globe = ramp(_length(across + 45, down + 45), 190, 0) * 3 // 4 + bands + 50
    ring = np.abs(_length(across, slant * 4) - 175)
    is_ring = (ring < 34) & ((radius > 112) | (slant > 0))
    stars = np.where(speckle(x, y, 3) > 250, 200, ramp(radius, 200, 112) // 4)
    tone = np.where(is_ring, FULL - 2 * ring, np.where(radius < 112, globe, stars))
    return Design(tone, np.minimum(radius, 100 + ring))


def _ribbons(x: Layer, y: Layer, rng: Rng) -> Design:
    along = x * rng.between(7, 12) // 12 + rng.below(360)
    down = y - MIDDLE + sine(along) // 7
    braid = sine(down * 5 + sine(along * 2) // 3) // 5
    return Design(ramp(np.abs(down), 140, 0) * 3 // 4 + braid + 30, np.abs(down))


def _butterflies(x: Layer, y: Layer, rng: Rng) -> Design:
    across, down = np.abs(_repeated(x, 3)[1]), y - MIDDLE
    upper = _length(across - 105, (down + 48 + (across - 105) // 4) * 5 // 4)
    lower = _length(across - 72, down - 62) * 4 // 3
    wing = np.minimum(upper, lower)
    veins = sine(angle(across, down) * rng.between(14, 22) // FINE) // 12
    tone = np.where(wing < 34, FULL - wing * wing // 6, ramp(wing, 135, 30) * 3 // 4 + veins + 20)
    body = _length(across * 5, down)
    return Design(np.where(body < 95, 230 - body, tone), np.minimum(wing, body))


def _jewels(x: Layer, y: Layer, rng: Rng) -> Design:
    panel, across = _repeated(x, rng.choice((4, 6)))
    down = y - MIDDLE
    edge = np.abs(across) + np.abs(down) * 4 // 5
    facets = 22 * (across < 0) + 34 * (down < 0) + 24 * (panel % 2)
    return Design(ramp(edge // 27 * 27, 170, 0) * 2 // 3 + facets, edge)


def _whirlpools(x: Layer, y: Layer, rng: Rng) -> Design:
    across, down = np.abs(x - WIDTH // 2) - WIDTH // 4, (y - MIDDLE) * 2
    radius = _length(across, down)
    arms = sine(angle(across, down) * rng.between(2, 4) // FINE + radius * 2)
    return Design(ramp(radius, 380, 0) * 2 // 3 + arms // 4 + 50, radius - arms // 8)


def _hearts(x: Layer, y: Layer, rng: Rng) -> Design:
    panel, across = _repeated(x, 4)
    heart = _length(across, (y - 150) * 9 // 8 + np.abs(across) * 5 // 9)
    rings = sine(heart * rng.between(6, 9) + 180 * panel) // 7
    return Design(ramp(heart, 185, 0) * 4 // 5 + rings + 30, heart)


def _fish(x: Layer, y: Layer, rng: Rng) -> Design:
    across, down = _repeated(x, 3)[1] * rng.choice((-1, 1)), y - MIDDLE
    body = _length((across - 45) * 3 // 4, down)
    tail = np.abs(down) + np.abs(across + 185) + 10
    scales = 24 - _length(across % 30 - 15, (down + across // 30 * 12) % 24 - 12) * 2
    stripes = ramp(sine(across * 4 + down * down // 70), -80, 80) // 3
    tone = np.where(body < tail, ramp(body, 170, 0) // 2 + stripes + scales + 20, 210 - tail)
    eye = _length(across - 135, down + 26)
    return Design(np.where(eye < 26, FULL * (eye > 12), tone), np.minimum(body, tail))


def _pillars(x: Layer, y: Layer, rng: Rng) -> Design:
    across, down = WIDTH // 2 - np.abs(x - WIDTH // 2), y - MIDDLE
    radius = _length(across, down * 3 // 2)
    rays = sine(angle(across, down) * rng.between(10, 16) // FINE) // 12
    return Design(ramp(radius // 36 * 36, 420, 0) + rays, np.minimum(radius, 90 + 3 * y))


Painter = Callable[[Layer, Layer, Rng], Design]
BOLD: tuple[Painter, ...] = _flowers, _sunset, _ribbons, _jewels, _hearts, _fish
DELICATE: tuple[Painter, ...] = _planets, _butterflies, _whirlpools  # too fine for the first act


@lru_cache(maxsize=4)
def picture_of(seed: int, stage: int) -> Picture:
    """Paint a round's wall. No two of a run's nine walls have the same design."""
    act, rng = act_of(stage), Rng.seeded(seed, "pictures")
    painters, palettes = list(BOLD), list(PALETTES)
    rng.shuffle(painters)
    later = [*painters[3:], *DELICATE]
    rng.shuffle(later)
    rng.shuffle(palettes)
    x = np.arange(act.cell_width // 2, WIDTH, act.cell_width, dtype=np.int64)[None, :]
    y = np.arange(act.cell_height // 2, WALL_HEIGHT, act.cell_height, dtype=np.int64)[:, None]
    painter = _pillars if has_boss(stage) else [*painters[:3], *later][stage - 1 - stage // 4]
    tone, outline = np.broadcast_arrays(*painter(x, y, Rng.seeded(seed, f"picture {stage}")))
    tone, count = np.clip(tone, 0, FULL - 1), BRICKS[stage - 1]
    hardness = (FULL // 2 + tone) * (outline <= np.partition(outline, count, axis=None)[count])
    colours = gradient(tone, *palettes[stage % len(palettes)]).astype(np.uint8, order="C")
    return Picture(colours, hardness * 100 * np.count_nonzero(hardness) // hardness.sum())
