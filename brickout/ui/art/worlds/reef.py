"""The Reef: coral, kelp and a whale, under shafts of sunlight."""

import math
from functools import partial
from random import Random

from brickout.ui.art.worlds import parts
from brickout.ui.art.worlds.parts import Band, Prop, Scenery, Strip, Weather, rgb
from brickout.ui.drawing.outlines import Point, arc, pairs, polar
from brickout.ui.drawing.sketch import Sketch
from brickout.ui.rect import Rect
from brickout.ui.theme import Colour

DEEP = rgb("051c38")
CORALS = "f06888", "f89858", "b868e0", "40d0b8"
FISH = pairs(9, 0, 3, -3.5, -5, -1, -10, -4, -10, 4, -5, 1, 3, 3.5)


def _surface(strip: Strip, rng: Random) -> None:
    for x in parts.spread(rng, 150):
        y = strip.bottom * rng.uniform(0.05, 0.95) ** 1.6 + 2
        half, nearness = rng.uniform(16, 50), 1 - y / strip.bottom
        crest = [(x + half * n / 4, y - 3 * math.cos(n * math.pi / 8)) for n in range(-4, 5)]
        strip.polygon([*crest, (x, y + 1)], rgb("c8fff8", 0.5 * nearness))


def _shafts(strip: Strip, rng: Random) -> None:
    for x in parts.spread(rng, 13):
        top, wide = strip.top + rng.uniform(0, 30), rng.uniform(5, 13)
        for step in range(1, 5):
            half, y = wide * step, top + 26 * (4 - step)
            ray = pairs(x + (y - top) * 0.3, y, x + 110 + half, 430, x + 110 - half, 430)
            strip.polygon(ray, rgb("b0fff0", 0.035))


def _shoals(strip: Strip, rng: Random) -> None:
    for shoal in parts.spread(rng, 5):
        for _fish in range(34):
            x, size = rng.gauss(shoal, 56), rng.uniform(0.5, 0.9)
            y = 440 + 12 * math.sin(x / 50) + rng.uniform(-14, 14)
            colour = rng.choice((rgb("88d8f0", 0.5), DEEP.faded(0.45)))
            strip.polygon([(x - a * size, y + b * size) for a, b in FISH], colour)


def _rocks(strip: Strip, rng: Random) -> None:
    parts.peaks(strip, rng, 13, (478, 535), rgb("0c4874"), rgb("14608c"))
    hull = rgb("08345c")
    strip.polygon(pairs(770, 548, 810, 560, 900, 566, 904, 552, 940, 556, 926, 600, 812, 600), hull)
    for x, tall in (836, 72), (884, 56):
        strip.line(pairs(x, 566, x + 10, 566 - tall), hull, 3.5)
        strip.line(pairs(x - 12, 578 - tall, x + 28, 585 - tall), hull, 2.5)
    parts.ridge(strip, rng, 584, 12, hull)


def _garden(strip: Strip, rng: Random) -> None:
    for level, colour, tint in (668, rgb("082c50"), 0.28), (700, DEEP, 0.55):
        ground = parts.ridge(strip, rng, level, 11, colour, rgb("50c8d8", 0.25))
        for x in parts.spread(rng, 30):
            coral, y = colour.mixed(rgb(rng.choice(CORALS)), tint), ground(x) + 4
            if rng.random() < 0.6:
                _branch(strip, rng, (x, y), 0, rng.uniform(12, 18), coral)
                continue
            for tube in range(-2, 3):
                tall = rng.uniform(22, 32) - 5 * abs(tube)
                strip.box(Rect(x + 8 * tube, y - tall, 7, tall), coral, 3)
                strip.box(Rect(x + 8 * tube + 1.5, y - tall + 1.5, 4, 2.5), colour, 1)


def _branch(
    strip: Strip, rng: Random, root: Point, angle: float, length: float, colour: Colour
) -> None:
    tip = polar(*root, length, angle)
    strip.line([root, tip], colour, length / 3)
    strip.disc(*tip, length / 6, colour)
    for side in (-1, 1) if length > 7 else ():
        _branch(strip, rng, tip, angle + side * rng.uniform(16, 38), length * 0.74, colour)


def _kelp() -> Sketch:
    sketch, spine = Sketch(26, 150), [(13 + 2.5 * math.sin(n), 150.0 - 11 * n) for n in range(13)]
    for index, (x, y) in enumerate(spine[1:]):
        way = (-1) ** index
        leaf = pairs(x, y, x + 8 * way, y - 5, x + 10 * way, y - 18, x + 3 * way, y - 10)
        sketch.polygon(leaf, DEEP.mixed(rgb("38c890"), 0.25 + index / 20), rgb("0c5458"))
    return sketch.line(spine, rgb("0c5458"), 1.5)


def _jellyfish(code: str) -> Sketch:
    sketch, colour = Sketch(40, 60), rgb(code)
    for arm in range(5):
        trail = [(12 + 4 * arm + 1.6 * math.sin(n + 2 * arm), 22.0 + 3.5 * n) for n in range(10)]
        sketch.line(trail[: 10 - arm % 2 * 3], colour.faded(0.55), 0.9 + arm % 2)
    sketch.polygon(arc(20, 21, 14, -100, 100), colour.faded(0.9), colour.faded(0.4))
    return sketch.oval(Rect(14, 11, 12, 7), rgb("ffffff", 0.35)).glow(colour.faded(0.7), 2.2)


def _whale() -> Sketch:
    sketch, hide = Sketch(130, 44), rgb("0a3864")
    sketch.polygon(pairs(1, 4, 11, 8, 17, 15, 50, 11, 60, 32, 30, 26, 15, 19, 2, 22, 8, 14), hide)
    sketch.oval(Rect(34, 7, 95, 28), hide, rgb("1c6490"))
    sketch.polygon(pairs(92, 28, 80, 29, 68, 43, 82, 39), hide)
    sketch.line(pairs(128, 22, 112, 25, 102, 24), DEEP, 0.7)
    return sketch.disc(103, 20, 1, rgb("a8e8ff"))


def _fish() -> Sketch:
    sketch = Sketch(22, 12).polygon([(11 + x, 6 + 1.4 * y) for x, y in FISH], rgb("e8a040"))
    return sketch.box(Rect(12, 2, 2, 8), rgb("f8e8d0")).disc(17, 5.4, 0.8, DEEP)


SCENERY = Scenery(
    air={0: "28b0c8", 90: "1488b4", 280: "0c5890", 470: "105c94", 540: "187ca4", 604: "0c4470",
         720: "062444"},
    bands=(
        Band(84, _surface, depth=10, drift=18),
        Band(404, _shafts, depth=4, drift=4, mist=190),
        Band(474, _shoals, depth=6, drift=-30),
        Band(606, _rocks, depth=12, mist=50),
        Band(720, _garden, depth=38),
    ),
    props=(
        Prop(_whale, 200, 350, 1.9, 5, travel=15, bob=14, swing=3, pace=0.5),
        *parts.flock(_fish, 900, 540, 42, 0.1, 6),
        Prop(partial(_jellyfish, "f890d8"), 110, 200, 2, 8, bob=26, beat=0.16, pace=1.3),
        Prop(partial(_jellyfish, "c0a0ff"), 1190, 250, 1.7, 8, bob=24, beat=0.16, pace=1.1),
        Prop(partial(_jellyfish, "f890d8"), 1120, 140, 1, 6, bob=14, beat=0.16, pace=1.6),
        Prop(_kelp, 36, 730, 2.4, 48, swing=4, arm=180, pace=0.8),
        Prop(_kelp, 110, 730, 1.6, 44, swing=6, arm=120),
        Prop(_kelp, 1170, 730, 1.5, 44, swing=6, arm=112, pace=0.9),
        Prop(_kelp, 1240, 730, 2.2, 48, swing=4, arm=165, pace=0.7),
    ),
    weather=Weather(rgb("a8f0ff", 0.45), (8, 8), (0, -44), sway=7, outline=1.1),
)  # fmt: skip
