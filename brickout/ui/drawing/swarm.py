"""Draws from one ball to a million, straight from the core's arrays.

The fewer the balls, the larger each one is. They are drawn in one of three ways:

- Up to a few thousand are comets, with a halo and a tail, drawn by OpenGL.
- Up to `MOST_SPARKS` are sparks, stamped on a bitmap by NumPy, over a haze where they crowd.
- More are heat: each pixel's colour says how many balls are in it.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from brickout.core.headings import PIXEL, SINE_BITS, UNIT_X, UNIT_Y
from brickout.core.world import FLYING, GONE, Balls
from brickout.ui import theme
from brickout.ui.backend.comets import draw_comets
from brickout.ui.drawing.bitmap import (
    BLOCK,
    MARGIN,
    Bitmap,
    Pixels,
    Raster,
    add_light,
    channels,
    pack,
)
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.mosaic import Mosaic
from brickout.ui.rect import Rect
from brickout.ui.theme import Colour

MOST_COMETS = 1500  # over a mosaic
MOST_SHARP_COMETS = 40_000  # on a display that is finer than a bitmap
MOST_SPARKS = 1 << 17

# How a ball looks, by the number of balls. Lengths are in the field's units.
COUNTS = (1, 10, 100, 1000, 10_000, 30_000, MOST_SPARKS)
DIAMETERS = (13, 10, 6.5, 4, 2.6, 2.2, 1.2)
HALOS = (2.8, 2.8, 2.8, 2.2, 1.7, 1.6, 1.5)  # times the radius
TAILS = (48, 44, 28, 12, 7, 6, 3)
WHITES = (1, 1, 0.9, 0.3, 0.05, 0, 0)  # the share of white in its head

LANDING_FROM, LANDING_TO = 0.5, 0.8  # shares of the field's height, over which a colour turns
SHADES = 8  # steps of that turn
FAINTEST = 0.15  # share of a pixel that a spark must cover to light it
HAZE_CELL = 16  # pixels each way, within which balls are counted for the haze
HAZE = 0.6  # how bright it can get
HAZE_SAMPLE = 8000  # balls, by which a larger swarm is judged
HAZE_CROWD = 0.12  # balls to a square unit, at which it is half of that
HEAT_LEVELS = 4096
HEAT_GAIN = 16  # the count that a ball which stays in a pixel builds up to
CHUNK = 1 << 15  # balls or pixels that are worked on together, so that they stay in the cache

Floats = NDArray[np.float32]
_WAY_X, _WAY_Y = np.array([UNIT_X, UNIT_Y], np.float32) / (1 << SINE_BITS)


@dataclass(frozen=True)
class Look:
    """A look gives a swarm its colours."""

    colours: tuple[Colour, ...]  # by the ball's mode; a higher mode has the last
    landing: Colour | None = None  # which a ball turns to as it falls towards the floor
    largest: float = math.inf  # diameter, for balls that should stay small however few they are
    white: float = 1  # scales the white in a head; with less, sparks cannot pass for a ball
    tail: float = 1  # scales a tail's length
    # From a thin swarm to the thickest, when there are too many balls to tell apart.
    heat: tuple[Colour, ...] = (
        theme.BLACK,
        Colour(22, 22, 96),
        Colour(30, 96, 220),
        theme.ACCENT,
        Colour(255, 232, 160),
        theme.WHITE,
    )


class Form(NamedTuple):
    """This is the shape of every ball of a swarm, in the field's units."""

    radius: float
    halo: float
    tail: float
    white: float


@lru_cache(64)
def form_of(count: int, look: Look) -> Form:
    """Give a lone ball a size that shows, and a crowd one that is no blot."""
    diameter, halo, tail, white = (
        float(np.interp(math.log(max(count, 1)), np.log(COUNTS), values))
        for values in (DIAMETERS, HALOS, TAILS, WHITES)
    )
    shrink, tail, white = min(look.largest / diameter, 1), tail * look.tail, white * look.white
    return Form(shrink * diameter / 2, shrink * halo * diameter / 2, shrink * tail, white)


class Flight(NamedTuple):
    """These are the balls to draw, as of this frame, in the field's units."""

    x: Floats
    y: Floats
    heading: NDArray[np.int32]
    way_x: Floats
    way_y: Floats
    shade: NDArray[np.intp]  # the row of the palette


class Swarm:
    """A scene keeps one of these for a field, and calls `draw` in each frame."""

    def __init__(self, width: float, height: float) -> None:
        self._field = Rect(0, 0, width, height)
        self._bitmap: Bitmap | None = None
        self._afterglow = np.zeros(0, np.uint16)
        # Each ball's heading, and where it took it: no tail reaches back through a bounce.
        self._turns: Floats = np.zeros((3, 0), np.float32)

    def draw(
        self,
        canvas: Canvas,
        balls: Balls | Sequence[Balls],
        look: Look,
        phase: float = 1,
        over: Mosaic | None = None,
    ) -> None:
        """Draw balls on the field, whose top left corner is the view's origin.

        `phase` runs from 0, a tick before the balls' places, to 1. The balls add light to whatever
        is drawn already. Given a mosaic of the same field, this draws it too, under them, and
        only then can thousands be sparks or heat, which are much cheaper than comets.
        """
        groups = [balls] if isinstance(balls, Balls) else balls
        count = sum(group.count for group in groups)
        raster = Raster.of(canvas, self._field)
        if not over or count <= (MOST_SHARP_COMETS if raster.enlarged else MOST_COMETS):
            if over:
                over.draw(canvas)
            if count:
                self._draw_comets(canvas, self._flight(groups, look, phase), look)
            return
        bitmap = self._bitmap_for(canvas, raster)
        behind = over.painted(canvas).pixels
        if count <= MOST_SPARKS:
            flight = self._flight(groups, look, phase)
            _paint_haze(bitmap, behind, flight, look)
            _stamp_sparks(bitmap, flight, look)
        else:
            self._paint_heat(bitmap, behind, groups, look)
        bitmap.draw(canvas)

    def _bitmap_for(self, canvas: Canvas, raster: Raster) -> Bitmap:
        if not self._bitmap or self._bitmap.raster != raster:
            self._bitmap = Bitmap(canvas, raster)
        return self._bitmap

    def _flight(self, groups: Sequence[Balls], look: Look, phase: float) -> Flight:
        x, y, heading, speed, _tag, mode, status = (
            np.concatenate(column) for column in zip(*map(_columns, groups), strict=True)
        )
        if (status == GONE).any():
            kept = np.flatnonzero(status != GONE)
            x, y, heading, speed, mode, status = (
                column[kept] for column in (x, y, heading, speed, mode, status)
            )
        way_x, way_y = _WAY_X.take(heading), _WAY_Y.take(heading)
        back = (speed * (status == FLYING)).astype(np.float32) * (1 - phase)
        across = (x.astype(np.float32) - way_x * back) / PIXEL
        down = (y.astype(np.float32) - way_y * back) / PIXEL
        shade = np.minimum(mode.astype(np.intp), len(look.colours) - 1) * SHADES
        if look.landing:
            low = (down / self._field.height - LANDING_FROM) / (LANDING_TO - LANDING_FROM)
            shade += (np.clip(low, 0, 1) * (SHADES - 1) * (way_y > 0)).astype(np.intp)
        heading[status != FLYING] = -1
        return Flight(across, down, heading, way_x, way_y, shade)

    def _draw_comets(self, canvas: Canvas, flight: Flight, look: Look) -> None:
        if not (count := len(flight.x)):
            return
        turns, old = np.array([flight.heading, flight.x, flight.y], np.float32), self._turns
        known = min(count, old.shape[1])
        straight = (turns[0, :known] == old[0, :known]) & (turns[0, :known] >= 0)
        np.copyto(turns[:, :known], old[:, :known], where=straight)
        self._turns, form = turns, form_of(count, look)
        tails = np.minimum(np.hypot(flight.x - turns[1], flight.y - turns[2]), form.tail)
        tints = _palette(look).take(flight.shade, axis=0) / 255
        rows = np.column_stack((flight.x, flight.y, flight.way_x, flight.way_y, tails, tints))
        scale = canvas.pixels_per_unit
        radius = max(form.radius, 0.7 / scale)  # a ball is never lost between the pixels
        halo = max(form.halo, radius + 0.5 / scale)
        draw_comets(canvas.context, rows, radius, halo, form.white, canvas.settle())

    def _paint_heat(
        self, bitmap: Bitmap, behind: Pixels, groups: Sequence[Balls], look: Look
    ) -> None:
        raster, pixels = bitmap.raster, bitmap.pixels.ravel()
        stride = raster.shape[1]
        if len(self._afterglow) != len(pixels):
            self._afterglow = np.zeros(len(pixels), np.uint16)
        counts = self._afterglow
        for group in groups:
            _count(group, raster, counts)
        crowd = sum(group.count for group in groups) / (raster.width * raster.height)
        ramp, behind = _heat_ramp(look.heat, round(crowd, 2)), behind.ravel()
        for start in range(0, len(pixels) - stride - 1, CHUNK):
            near = counts[start : start + CHUNK + stride + 1]
            pairs = near[1:] + near[:-1]
            levels = pairs[stride:] + pairs[:-stride]  # each of 2 x 2 pixels
            part = slice(start, start + len(levels))
            light = channels(ramp.take(levels, mode="clip"))
            np.maximum(light, channels(behind[part]), out=channels(pixels[part]))
            counts[part] -= (counts[part] + 3) >> 2  # a quarter fades before the next frame


def _count(balls: Balls, raster: Raster, counts: NDArray[np.uint16]) -> None:
    """Add each ball to its pixel of a flattened bitmap."""
    stride = raster.shape[1]
    field, weight = counts[MARGIN * (stride + 1) :], np.uint16(HEAT_GAIN // 4)
    xs, ys = (np.frombuffer(each, np.int32, balls.count) for each in (balls.x, balls.y))
    for start in range(0, balls.count, CHUNK):
        x, y = (_to_pixels(each[start : start + CHUNK], raster.scale) for each in (xs, ys))
        y *= stride
        y += x
        np.add.at(field, y.astype(np.intp), weight)


def _to_pixels(units: NDArray[np.int32], scale: float) -> NDArray[np.int32]:
    if scale == 1:
        return units >> 10  # a unit of the field is 2**10 of the core's
    pixels = units >> 6  # so that the product fits in 32 bits
    pixels *= int(scale * 4096)
    pixels >>= 16
    return pixels


def _columns(balls: Balls) -> list[NDArray[Any]]:
    return [np.asarray(column)[: balls.count] for column in balls.columns()]


@lru_cache(16)
def _palette(look: Look) -> Floats:
    """List the red, green and blue of each mode's shades, from its own colour to `landing`."""
    shades = product(look.colours, np.linspace(0, 1, SHADES))
    mixed = [colour.mixed(look.landing or colour, share)[:3] for colour, share in shades]
    return np.array(mixed, np.float32)


@lru_cache(16)
def _heat_ramp(colours: tuple[Colour, ...], crowd: float) -> Pixels:
    """List the colour of each level. As an eye does, it adapts to `crowd`, the balls a pixel."""
    balls = np.arange(HEAT_LEVELS) / (4 * HEAT_GAIN)
    shares = balls / (balls + 2.6 * max(crowd, 0.01) ** 0.75) * 1.03
    stops = np.linspace(0, 1, len(colours))
    return pack(np.transpose([np.interp(shares, stops, each) for each in np.transpose(colours)]))


def _paint_haze(bitmap: Bitmap, behind: Pixels, flight: Flight, look: Look) -> None:
    """Fill a bitmap with what is behind the swarm, lit in the balls' colours where they crowd."""
    raster, every = bitmap.raster, len(flight.x) // HAZE_SAMPLE + 1
    height, width = raster.shape
    rows, columns = height // HAZE_CELL + 1, width // HAZE_CELL + 1
    x, y = (
        np.clip((each[::every] * raster.scale + MARGIN) / HAZE_CELL, 0, most - 1).astype(np.intp)
        for each, most in ((flight.x, columns), (flight.y, rows))
    )
    cells, shades = y * columns + x, flight.shade[::every]
    rich = (_palette(look).T / 255) ** 6  # deeper colours than those of the sparks before it
    sums = [np.bincount(cells, channel.take(shades), rows * columns) for channel in rich]
    light = np.array(sums, np.float32).reshape(3, rows, columns)
    for _axis in range(2):
        around = np.concatenate((light[:, :1], light, light[:, -1:]), axis=1)
        light = (around[:, :-2] + 2 * light + around[:, 2:]).swapaxes(1, 2)
    half = 16 * HAZE_CROWD * (HAZE_CELL / raster.scale) ** 2 / every
    coarse = pack(np.moveaxis(255 * HAZE * light / (light.max(axis=0) + half), 0, 2))
    smooth = Image.frombytes("RGBX", (columns, rows), coarse.tobytes()).resize(
        (width // BLOCK, height // BLOCK),
        Image.Resampling.BILINEAR,
        (0, 0, width / HAZE_CELL, height / HAZE_CELL),
    )
    haze = np.frombuffer(smooth.tobytes(), np.uint32).reshape(height // BLOCK, -1)
    blocks = height // BLOCK, BLOCK, -1
    np.maximum(
        channels(behind).reshape(blocks),
        channels(haze.repeat(BLOCK, axis=1))[:, None],
        out=channels(bitmap.pixels).reshape(blocks),
    )


def _stamp_sparks(bitmap: Bitmap, flight: Flight, look: Look) -> None:
    """Add the light of every ball to a bitmap, one pixel of their common shape at a time."""
    raster, pixels, palette = bitmap.raster, bitmap.pixels.ravel(), _palette(look)
    form, stride = form_of(len(flight.x), look), raster.shape[1]

    def light_of_each(colours: NDArray[Any]) -> Pixels:
        return pack(colours).take(flight.shade)

    heads, radius = raster.places(flight.x, flight.y), min(form.radius * raster.scale, MARGIN - 2)
    reach, rings = range(-int(radius) - 1, int(radius) + 2), defaultdict(list)
    for down, across in product(reach, reach):
        rings[min(radius + 0.3 - math.hypot(across, down), 1)].append(down * stride + across)
    for cover, offsets in rings.items():
        if cover > FAINTEST:
            light = light_of_each(cover * (palette + (255 - palette) * form.white))
            for offset in offsets:
                add_light(pixels, heads + offset, light)
    tail = min(form.tail * raster.scale, MARGIN)
    for back in range(int(radius) + 1, int(tail)):
        steps = (np.rint(_WAY_Y * back) * stride + np.rint(_WAY_X * back)).astype(np.intp)
        light = light_of_each(0.55 * (1 - back / tail) * palette)
        add_light(pixels, heads - steps.take(flight.heading), light)
