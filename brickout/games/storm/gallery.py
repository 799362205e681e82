"""Paints Storm's pictures. Skies and glass are soft, so the swarm carves the subject out."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from brickout.games.storm.paint import (
    FINE,
    FULL,
    Easel,
    Layer,
    Mask,
    X,
    Y,
    angle,
    distance,
    ease,
    gradient,
    mix,
    noise,
    ramp,
    rgb,
    sine,
    speckle,
)
from brickout.i18n import N_
from brickout.levels.picture import COLUMNS, ROWS, Picture

SOFT, FIRM, HARD = 2, 6, 16
MIDDLE = COLUMNS // 2
LINE: Layer = np.zeros((1, 1), np.int64)  # as the y of noise that runs along x only


def _daybreak() -> Easel:
    horizon = 132
    easel = Easel(
        gradient(ramp(Y, 0, horizon), 0x35307F, 0x7B3FA6, 0xE0548F, 0xFF8F66, 0xFFD27A), SOFT
    )
    from_sun = distance(X - MIDDLE, Y - 92)
    rays = ramp(sine(angle(X - MIDDLE, Y - 92) * 18 // FINE), -60, 60)
    glow = ramp(from_sun, 260 * FINE, 40 * FINE)
    easel.tint(glow * glow // FULL * (130 + rays // 5) // FULL, rgb(0xFFD98A))
    clouds = ramp(noise(X, Y * 7, 110, 3, 4), 138, 176) * ramp(Y, 110, 50) // FULL
    easel.tint(clouds * 3 // 4, gradient(glow, 0xB467B8, 0xFF9FA0, 0xFFE9C2))
    slits = (Y > 84) & (Y % 10 < (Y - 76) // 11)
    sun = gradient(ramp(Y, 30, horizon), 0xFFFBDC, 0xFFE268, 0xFF9A3D, 0xFF4F79)
    easel.fill((from_sun < 62 * FINE) & ~slits, sun, HARD)
    for seed, height, top, foot in (
        (11, 120, 0x8D4AA8, 0xF5809A),
        (12, 84, 0x5A3594, 0xC05C9C),
        (14, 48, 0x322A72, 0x71408F),
    ):
        crags = FULL - np.abs(2 * noise(X, LINE, 90, seed, 5) - FULL)
        ridge = horizon - height * crags * ramp(np.abs(X - MIDDLE), 45, 290) // FULL**2
        easel.fill(ridge <= Y, gradient(ramp(Y - ridge, 0, 60), top, foot), FIRM)
    ripples = noise(X, Y * 9, 22, 5, 2)
    mirrored = easel.colours[
        np.clip(2 * horizon - Y - 2, 0, horizon - 1), np.clip(X + ripples // 12 - 10, 0, X.max())
    ]
    water = gradient(ramp(Y, horizon, ROWS), 0x4F58B8, 0x1F6FB0, 0x17A3C4)
    sea = mix(mirrored, water, (90 + ramp(Y, horizon, ROWS) // 2 + ripples // 6)[..., None])
    easel.fill(horizon <= Y, sea, SOFT + 1)
    glitter = (horizon <= Y) & (ripples > 100 + 2 * np.abs(X - MIDDLE))
    easel.fill(glitter, gradient(ramp(Y, horizon, ROWS), 0xFFF0B0, 0xFFA070), FIRM)
    easel.cut(ROWS - 8 + sine(X * 3) // 36 < Y)
    return easel


def _aurora() -> Easel:
    easel = Easel(gradient(ramp(Y, 0, 150), 0x232A66, 0x1F3F7E, 0x1D6A88), SOFT)
    _stars(easel, 1)
    for seed, base, colours in (
        (21, 58, (0xFFB8F0, 0xD85CE8, 0x6A48D8)),
        (22, 84, (0xC8FFFF, 0x3CD8E8, 0x5A64E8)),
        (23, 104, (0xF0FFC8, 0x48F5A0, 0x20B8B0, 0x8A50E0)),
    ):
        hem = base + sine(X + seed * 130) // 12 + noise(X, LINE, 60, seed, 2) // 7 - 18
        height = 34 + noise(X + Y // 5, LINE, 7, seed, 2) // 5
        up = (hem - Y) * FULL // height
        light = np.minimum(ramp(Y - hem, 5, -1), ramp(up, FULL, 0))
        light = light * ramp(noise(X, LINE, 130, seed + 9), -40, 150) // FULL
        easel.tint(light, gradient(up, *colours))
        easel.hardness += light // 36
    slant = np.abs(2 * noise(X, LINE, 70, 27, 4) - FULL)
    ridge = 112 + slant // 4
    facets = noise(X + (Y - ridge) // 2, Y // 2, 16, 28, 3) + np.roll(slant, -4) - np.roll(slant, 4)
    snow = gradient(ramp(facets, 100, 150), 0x5A7CC0, 0xE4F6FF)
    easel.fill(ridge <= Y, mix(snow, rgb(0x2F6A9C), ramp(Y, 122, 178)[..., None]), HARD)
    for seed, spacing, tips, colour in ((1, 9, 150, 0x1F6478), (2, 15, 158, 0x17484F)):
        tree, across = np.divmod(X + 5 * seed, spacing)
        below = Y - tips - speckle(tree, LINE, seed) // 14
        pines = np.abs(across - spacing // 2) * 4 <= below + np.minimum(below % 5 * 2 - 4, below)
        easel.fill(pines, rgb(colour) + ramp(below, 30, 0)[..., None] // 12, SOFT + seed)
    easel.cut(ROWS - noise(X, LINE, 50, 29, 2) // 16 < Y)
    return easel


def _rose_window() -> Easel:
    lead = rgb(0x3C3A58)
    row, down = np.divmod(X + Y, 20)
    column, across = np.divmod(X - Y, 20)
    panes = gradient(speckle(row, column, 31), 0x2A3FA8, 0x2478D0, 0x28B0C8, 0x6048C0)
    easel = Easel(panes + (down + across - 20)[..., None], SOFT)
    easel.fill((down < 2) | (across < 2), lead, FIRM)
    side = np.abs(X - MIDDLE)
    for centre, radius, petals, colours in (
        (198, 84, 8, (0xFFF2A8, 0x58E0A0, 0x18A8C8, 0xF0C840, 0x9A50E8, 0xF05898)),
        (0, 99, 12, (0xFFF8D0, 0xFFC030, 0xF03858, 0xFF9838, 0xC040D0, 0x40C8F0)),
    ):
        reach = distance(side - centre, Y - 100)
        turn = angle(side - centre, Y - 100) * petals // FINE
        out = reach * FULL // (radius * FINE)
        for ring, (tip, depth) in enumerate(
            ((256, 0), (236, 50), (188, 62), (132, 50), (80, 30), (30, 0))
        ):
            around = turn + ring * 180
            inside = tip - depth * (FULL - np.abs(sine(around // 2))) // FULL - out
            light = ramp(inside, 0, 50) // 3 + noise(X, Y, 5, ring) // 8 - 44
            easel.fill(inside >= 0, rgb(colours[-1 - ring]) + light[..., None], SOFT)
            rib = (np.abs(around % 360 - 180) * out < 130 * petals) & (0 < ring < 4)
            easel.fill((inside >= 0) & ((inside < 5) | rib), lead, HARD)
        easel.fill(np.abs(reach - radius * FINE) < 2 * FINE, rgb(0xE8D8B0), HARD)
    easel.cut((np.abs(side - 110) * 2 < Y - 160) | (side * 2 + Y > 740))
    return easel


def _ringed_world() -> Easel:
    swirl = noise(X, Y, 70, 41, 2) // 3
    gas = noise(X + swirl, Y + swirl, 110, 42, 5)
    easel = Easel(
        gradient(ramp(gas, 60, 215), 0x22255C, 0x3A2F86, 0x8438A0, 0xE0609A, 0xFFC0A8),
        SOFT + ramp(gas, 130, 215) // 64,
    )
    easel.tint(ramp(noise(X + swirl, Y, 130, 44, 4), 130, 250), rgb(0x28C0E0))
    _stars(easel, 2)
    across, down = X - MIDDLE, Y - 100
    along, off = (across * 63 - down * 11) // 16, (down * 63 + across * 11) // 16  # quarter cells
    orbit = distance(along // 4, off + off // 4) // (FINE // 4)
    grooves = noise(orbit, LINE, 26, 45, 3)
    rings = (orbit > 450) & (orbit < 940) & (np.abs(orbit - 760) > 16)
    dust = gradient(ramp(grooves, 50, 200), 0x94687C, 0xE0B088, 0xFFF2D0)
    easel.fill(rings, dust, FIRM + 3)
    belts = noise(LINE, off + along * along // 2600 + noise(X, Y * 3, 26, 46, 2) // 12, 56, 47, 3)
    planet = gradient(ramp(belts, 50, 210), 0xB8482E, 0xF08C3C, 0xFFD088, 0xFFF4DC)
    _globe(easel, MIDDLE, 100, 84, planet)
    easel.fill(rings & (off > 0), dust, FIRM + 3)
    _globe(easel, 84, 52, 24, gradient(noise(X, Y, 12, 48, 3), 0x2878C8, 0x70D8E8, 0xFFFFFF))
    _globe(easel, 528, 146, 16, gradient(noise(X, Y, 7, 49, 3), 0x806898, 0xFFF0F0))
    easel.cut(ROWS - noise(X, Y, 36, 43, 3) // 11 < Y)
    return easel


def _dragon() -> Easel:
    """Paint the Julia set of -0.8 + 0.156i, in fixed point. No square exceeds 2**50."""
    bits, escape, most = 20, 16, 160
    real, imaginary = (
        each.ravel() for each in np.broadcast_arrays((X - MIDDLE) * 5300, (Y - 100) * 5300)
    )
    times: Layer = np.full(ROWS * COLUMNS, most * FINE, np.int64)
    cells = np.arange(ROWS * COLUMNS)
    for step in range(most):
        first, second = real * real >> bits, imaginary * imaginary >> bits
        gone = first + second > escape << bits
        overshoot = np.minimum(distance(real[gone] >> 16, imaginary[gone] >> 16) >> 4, 256) - 64
        times[cells[gone]] = step * FINE - overshoot * (384 - overshoot) * FINE // 192**2
        real, imaginary = first - second - 838_861, (real * imaginary >> bits - 1) + 163_578
        real, imaginary, cells = real[~gone], imaginary[~gone], cells[~gone]
    times = times.reshape(ROWS, COLUMNS)
    depth = np.maximum(times, 0) * 330 // (np.maximum(times, 0) + 44 * FINE)
    colours = 0x28286C, 0x2858B8, 0x20B8D0, 0xD8FFF0, 0xFFD050, 0xFF7038, 0xD02870, 0x682888
    easel = Easel(gradient(depth, *colours), SOFT + ease(ramp(depth, 50, 200)) // 20)
    easel.cut(ROWS - 14 + np.abs(sine(X * 3)) // 18 < Y)
    return easel


def _eye_of_the_storm() -> Easel:
    across, down = X - MIDDLE, (Y - 96) * 7 // 4
    reach, turn = distance(across, down), angle(across, down)
    wound = turn + 1100 * FINE * reach // (reach + 130 * FINE)
    x, y = (reach * sine(wound // FINE + phase) // (FULL * FINE) for phase in (0, 90))
    billows = noise(x + 999, y + 999, 44, 61, 3) // 2 + noise(X, Y, 12, 62, 3) // 5
    cloud = billows + sine(wound * 3 // FINE) // 6 + ramp(reach, 300 * FINE, 10 * FINE) // 2 - 40
    colours = 0x20286A, 0x28489C, 0x3080C0, 0x70C0E0, 0xD0F0FA, 0xFFFFFF
    easel = Easel(gradient(cloud, *colours), SOFT + ramp(cloud, 80, 230) // 20)
    easel.tint(ramp(np.roll(cloud, (2, 2), (0, 1)) - cloud, 0, 90), rgb(0x382C84))
    easel.tint(ramp(reach, 40 * FINE, 14 * FINE), rgb(0x4838A0))
    for seed, start, lean, top in (
        (1, 104, -3, 0),
        (2, 76, 5, 84),
        (3, 484, 4, 0),
        (4, 524, -4, 92),
    ):
        jags = noise(LINE, Y, 30, 63 + seed // 3, 4) // 5 - 25
        apart = np.abs(X - start - (Y - top) * lean // 9 - jags) + np.maximum(top - Y, 0)
        easel.tint(ramp(apart, 26, 0) ** 2 // 400, rgb(0xE890FF))
        easel.fill(apart < 2 - Y // 130, rgb(0xFFFAD8), HARD)
    easel.cut((reach < 17 * FINE) | (ROWS - 20 + cloud // 9 < Y))
    return easel


def _stars(easel: Easel, seed: int) -> None:
    rare = (speckle(X, Y, seed) < 3) * speckle(X, Y, seed + 50)
    easel.tint(rare, rgb(0xFFFFFF))


def _globe(easel: Easel, x: int, y: int, radius: int, colours: Layer) -> None:
    """Paint a sphere that is lit from the upper left."""
    from_light = distance(X - x + radius * 2 // 5, Y - y + radius * 2 // 5)
    night = ease(ramp(from_light, radius * FINE // 2, radius * FINE * 8 // 5)) * 7 // 8
    shaded = mix(colours, rgb(0x30245C), night[..., None])
    easel.fill(distance(X - x, Y - y) < radius * FINE, shaded, HARD)


def _corners() -> Mask:
    """Mark the cells outside a picture's rounded corners."""
    radius = 14
    across: Layer = np.maximum(np.abs(2 * X + 1 - COLUMNS) - (COLUMNS - 2 * radius), 0)
    down: Layer = np.maximum(np.abs(2 * Y + 1 - ROWS) - (ROWS - 2 * radius), 0)
    return across * across + down * down > 4 * radius * radius


class Painting(NamedTuple):
    """A painting is one stage's title, and the function that paints it."""

    title: str
    paint: Callable[[], Easel]


GALLERY = (
    Painting(N_("Daybreak"), _daybreak),
    Painting(N_("Aurora"), _aurora),
    Painting(N_("Rose Window"), _rose_window),
    Painting(N_("Ringed World"), _ringed_world),
    Painting(N_("Dragon"), _dragon),
    Painting(N_("Eye of the Storm"), _eye_of_the_storm),
)


@cache
def painted(stage: int) -> Picture:
    """Paint a stage, once. It takes up to a tenth of a second."""
    easel = GALLERY[stage - 1].paint()
    easel.cut(_corners())
    return easel.picture()
