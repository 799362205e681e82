"""What a world is described with, and the shapes that several worlds paint.

A landscape is a stack of bands that slide sideways at different rates, which makes parallax out of
nothing but copied pixels. No seam shows, because every band begins and ends in the plain air.
"""

import math
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from PIL import Image

from brickout.ui.art.painting import Painting
from brickout.ui.drawing.outlines import Point, pairs, polar
from brickout.ui.drawing.sketch import Sketch
from brickout.ui.rect import Rect
from brickout.ui.theme import CANVAS, WHITE, Colour

# A landscape joins up with itself, and is wide enough not to repeat in a window of 21:9.
SPAN = CANVAS.inset(-240, 0)


class Strip:
    """A strip paints one band in the canvas's coordinates. What leaves one end enters the other."""

    def __init__(self, under: Image.Image, top: int) -> None:
        self.painting = Painting(under)
        self.top, self.bottom = top, top + under.height

    def polygon(self, points: list[Point], colour: Colour) -> None:
        for moved in self._copies(points):
            self.painting.polygon(moved, colour)

    def line(self, points: list[Point], colour: Colour, width: float) -> None:
        for moved in self._copies(points):
            self.painting.line(moved, colour, width)

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        for (middle,) in self._copies([(x, y)], radius):
            self.painting.disc(*middle, radius, colour)

    def box(self, rect: Rect, colour: Colour, radius: float = 0, outline: float = 0) -> None:
        for (corner,) in self._copies([(rect.x, rect.y)], rect.width):
            self.painting.box(Rect(*corner, rect.width, rect.height), colour, radius, outline)

    def glow(self, x: float, y: float, radius: float, colour: Colour) -> None:
        for (middle,) in self._copies([(x, y)], radius):
            self.painting.glow(*middle, radius, colour)

    def _copies(self, points: list[Point], reach: float = 0) -> list[list[Point]]:
        across = [x for x, _y in points]
        left, right = min(across) - reach, max(across) + reach
        return [
            [(x + shift - SPAN.x, y - self.top) for x, y in points]
            for shift in (-SPAN.width, 0, SPAN.width)
            if left + shift < SPAN.right and right + shift > SPAN.x
        ]


class Band(NamedTuple):
    """A band is the rows of a landscape from the band before it down to `bottom`."""

    bottom: int
    paint: Callable[[Strip, Random], None]
    depth: float = 0  # pixels by which it shifts as the paddle goes from the middle to a wall
    drift: float = 0  # pixels a second
    mist: int = 0  # rows at its foot over which it fades into the air
    glows: tuple[tuple[Rect, Colour], ...] = ()  # soft lights behind it
    clouds: tuple[Colour, ...] = ()  # each a layer of ragged haze behind it


class Prop(NamedTuple):
    """A prop is a creature or a machine that moves in front of the landscape."""

    picture: Callable[[], Sketch]
    x: float
    y: float
    size: float = 2
    depth: float = 0  # as a band's
    travel: float = 0  # pixels a second
    bob: float = 0  # pixels up and down
    spin: float = 0  # degrees a second
    swing: float = 0  # degrees to each side
    arm: float = 0  # it is drawn this far above the place that it turns round
    beat: float = 0  # the share of its height by which wings or a bell close
    pace: float = 1  # radians a second, of its bobbing, swinging and beating


class Weather(NamedTuple):
    """This is what fills a world's air. It is too small and dim to pass for a ball."""

    colour: Colour
    size: tuple[float, float]  # pixels along its way and across it
    wind: tuple[float, float]  # pixels a second
    sway: float = 0
    twinkle: float = 0  # the share of its light that comes and goes
    outline: float = 0
    softness: float = 0
    top: float = 0


class Scenery(NamedTuple):
    """This is all that is seen of a world besides its bricks and its frame."""

    air: dict[int, str]  # its colour at each of these heights, from 0 to the canvas's foot
    bands: tuple[Band, ...]
    props: tuple[Prop, ...]  # from the farthest to the nearest
    weather: Weather


def rgb(code: str, opacity: float = 1) -> Colour:
    return Colour(*bytes.fromhex(code)).faded(opacity)


def anywhere(rng: Random) -> float:
    return rng.uniform(SPAN.x, SPAN.right)


def spread(rng: Random, count: int) -> list[float]:
    """Choose places all along a landscape, with neither heaps nor long gaps."""
    return [SPAN.x + SPAN.width * (index + rng.uniform(0, 0.8)) / count for index in range(count)]


def stars(strip: Strip, rng: Random, count: int) -> None:
    for _star in range(count):
        x, y, size = anywhere(rng), rng.uniform(strip.top, strip.bottom), rng.random() ** 4
        strip.disc(x, y, 0.5 + size, WHITE.faded(0.3 + 0.6 * size))
        if size > 0.85:
            strip.glow(x, y, 9, rgb("b0c8ff", 0.5))


def ridge(
    strip: Strip, rng: Random, level: float, swell: float, colour: Colour, rim: Colour | None = None
) -> Callable[[float], float]:
    """Paint rolling ground, with light along its crest, and return its y at each x."""
    waves = [(count, rng.uniform(0, math.tau)) for count in (3, 5, 11)]

    def ground(x: float) -> float:
        turn = x * math.tau / SPAN.width
        return level + swell * sum(math.sin(turn * n + start) * 1.6 / n for n, start in waves)

    crest = [(float(x), ground(x)) for x in range(int(SPAN.x), int(SPAN.right) + 1, 8)]
    strip.polygon([*crest, (SPAN.right, strip.bottom), (SPAN.x, strip.bottom)], colour)
    if rim:
        strip.line(crest, rim, 1.5)
    return ground


def peaks(
    strip: Strip, rng: Random, count: int, tops: Point, shade: Colour, lit: Colour, cap: float = 0
) -> None:
    """Paint mountains with summits between two heights. `cap` is how white their snow is."""
    for x in sorted(spread(rng, count), key=lambda _x: rng.random()):
        top = rng.uniform(*tops)
        step, slope = (strip.bottom - top) / 6, rng.uniform(1.1, 1.7)
        left, spine, right = (
            [(x + step * (way * slope * n + rng.uniform(-0.4, 0.4)), top + step * n)
             for n in range(1, 7)]
            for way in (-1, 0.15, 1)
        )  # fmt: skip
        for side, colour in (left, shade), (right, lit):
            strip.polygon([(x, top), *side, *spine[::-1]], colour)
            notch = (side[1][0] + x) / 2, top + step * 1.3
            strip.polygon([(x, top), *side[:2], notch, *spine[1::-1]], colour.mixed(WHITE, cap))


def clouds(strip: Strip, rng: Random, count: int, body: Colour, lining: Colour) -> None:
    """Paint long clouds with flat feet, lit from below."""
    for x in spread(rng, count):
        foot, length = rng.uniform(strip.top + 44, strip.bottom - 12), rng.uniform(60, 130)
        humps = [(rng.uniform(-0.6, 0.6), rng.uniform(0.7, 1.1)) for _hump in range(9)]
        for colour, drop in (lining, 3), (body, 0):
            strip.box(Rect(x - length, foot - 9 + drop, 2 * length, 9), colour, 4)
            strip.box(Rect(x - length / 4, foot + 3 + drop / 2, 1.6 * length, 4), colour, 2)
        for along, size in humps:
            radius = 19 * size * (1.1 - abs(along))
            hump = [polar(x + along * length, foot - 6, radius, a) for a in range(-90, 91, 15)]
            strip.polygon([(a + (a - hump[6][0]) * 0.7, b) for a, b in hump], body)


def teeth(x: float, y: float, radius: float, count: int) -> list[Point]:
    """Give the outline of a gear whose teeth reach to this radius."""
    root = radius * (1 - 2 / (count + 2))
    corners = (root, 0), (radius, 0.14), (radius, 0.4), (root, 0.54)
    return [
        polar(x, y, reach, (tooth + part) * 360 / count)
        for tooth in range(count)
        for reach, part in corners
    ]


def flock(
    picture: Callable[[], Sketch], x: float, y: float, travel: float, beat: float, count: int = 5
) -> tuple[Prop, ...]:
    """Make creatures that travel in a V."""
    behind = math.copysign(24, -travel)
    return tuple(
        Prop(picture, x + behind * n, y + 7 * n * (-1) ** n, 1 - 0.05 * n, 0, travel, 3, beat=beat,
             pace=5 + 0.3 * n)
        for n in range(count)
    )  # fmt: skip


def bird(colour: Colour) -> Sketch:
    sketch = Sketch(26, 16)
    return sketch.polygon(pairs(0, 3, 7, 2, 13, 8, 19, 2, 26, 3, 19, 5, 13, 12, 7, 5), colour)
