"""Clockwork: the inside of a clock tower, with its dial, its gears and a city beyond the arches."""

from functools import partial
from random import Random

from brickout.ui.art.worlds import parts
from brickout.ui.art.worlds.parts import SPAN, Band, Prop, Scenery, Strip, Weather, rgb
from brickout.ui.drawing.outlines import arc, pairs, polar
from brickout.ui.drawing.sketch import Sketch
from brickout.ui.rect import Rect
from brickout.ui.theme import BLACK

DARK = rgb("071618")
BRASS = rgb("c89848")
DIAL = 640, 250
NUMERALS = "XII", "I", "II", "III", "IIII", "V", "VI", "VII", "VIII", "IX", "X", "XI"
STROKES = {"I": ((0, 0),), "V": ((-1, 0), (1, 0)), "X": ((-1, 1), (1, -1))}  # outer end to inner


def _tower(strip: Strip, rng: Random) -> None:
    for x in parts.spread(rng, 11):
        y, radius = rng.uniform(20, 400), rng.uniform(50, 120)
        strip.polygon(parts.teeth(x, y, radius, round(radius / 5)), rgb("58b8a0", 0.12))
        for angle in range(0, 360, 60):
            strip.disc(*polar(x, y, radius * 0.55, angle), radius * 0.2, DARK.faded(0.3))
    for radius, colour in (
        (216, DARK), (210, BRASS.mixed(DARK, 0.35)), (203, DARK), (199, rgb("184844")),
        (134, BRASS.mixed(DARK, 0.35)), (131, rgb("205c54")),
    ):  # fmt: skip
        strip.disc(*DIAL, radius, colour)
    for minute in range(60):
        strip.line([polar(*DIAL, reach, 6 * minute) for reach in (188, 199)], BRASS, 2)
    for hour, numeral in enumerate(NUMERALS):
        petal = arc(*polar(*DIAL, 65, 30 * hour), 65)
        strip.line(petal, BRASS.faded(0.4), 1.5)
        widths = [2.6 if letter == "I" else 5.4 for letter in numeral]
        for index, letter in enumerate(numeral):
            turn = 30 * hour - sum(widths) / 2 + sum(widths[:index]) + widths[index] / 2
            for outer, inner in STROKES[letter]:
                ends = polar(*DIAL, 180, turn + 2 * outer), polar(*DIAL, 143, turn + 2 * inner)
                strip.line(list(ends), BRASS, 3.5)


def _city(strip: Strip, rng: Random) -> None:
    for level, colour in (572, rgb("8c7c48")), (598, rgb("40543c")):
        for x in parts.spread(rng, 44):
            y, half = level + rng.uniform(-16, 14), rng.uniform(10, 22)
            strip.box(Rect(x - half, y, 2 * half, 90), colour)
            if rng.random() < 0.3:
                strip.disc(x, y, half * 0.9, colour)
            strip.polygon(pairs(x - half, y + 1, x, y - 520 / half, x + half, y + 1), colour)
            strip.box(Rect(x - 2, y + 8, 4, 7), rgb("ffe090", rng.random()), 2)


def _gallery(strip: Strip, rng: Random) -> None:
    for x in range(int(SPAN.x), int(SPAN.right), 44):
        strip.box(Rect(x, 652, 48, 90), DARK, 22, outline=4)
        strip.disc(x + 2, 654, 5, DARK)
    strip.box(Rect(SPAN.x, 644, SPAN.width, 8), DARK)
    strip.box(Rect(SPAN.x, 644, SPAN.width, 1.5), BRASS.faded(0.5))


def _rack(strip: Strip, rng: Random) -> None:
    metal = BRASS.mixed(DARK, 0.55)
    strip.box(Rect(SPAN.x, 706, SPAN.width, 14), metal)
    for x in range(int(SPAN.x), int(SPAN.right), 22):
        strip.polygon(pairs(x, 707, x + 3, 696, x + 10, 696, x + 13, 707), metal)
        strip.disc(x + 6.5, 713, 2, DARK)


def _gear(count: int, code: str) -> Sketch:
    sketch, metal = Sketch(100, 100), rgb(code)
    sketch.polygon(parts.teeth(50, 50, 49.5, count), metal.mixed(BLACK, 0.2))
    sketch.disc(50, 50, 40, metal).disc(50, 50, 36.5, metal.mixed(BLACK, 0.45))
    return sketch.spokes(50, 50, 35, None, metal).disc(50, 50, 4, rgb("c83848"))


def _hand() -> Sketch:
    sketch = Sketch(14, 100).polygon(
        pairs(7, 0, 12, 22, 8.5, 30, 10, 96, 4, 96, 5.5, 30, 2, 22), BRASS
    )
    return sketch.disc(7, 93, 6.5, BRASS).disc(7, 93, 2.5, DARK)


def _pendulum() -> Sketch:
    sketch = Sketch(36, 150).box(Rect(16.5, 0, 3, 120), BRASS.mixed(DARK, 0.6), lower=BRASS)
    sketch.disc(18, 131, 17.5, rgb("f0d080"), rgb("6c4820"))
    return sketch.disc(18, 131, 12.5, rgb("8c6428"), rgb("e0b860"))


_BRASS_GEAR, _COPPER_GEAR = partial(_gear, 20, "b08838"), partial(_gear, 12, "a86040")

SCENERY = Scenery(
    air={0: "08181c", 260: "103438", 470: "286058", 540: "a8a060", 580: "f0c070", 640: "485c40",
         720: "0c2424"},
    bands=(
        Band(496, _tower, mist=28, clouds=(rgb("40a890", 0.2),),
             glows=((Rect.around(*DIAL, 900, 700), rgb("ffd078", 0.6)),)),
        Band(640, _city, depth=10, mist=30),
        Band(694, _gallery, depth=34),
        Band(720, _rack, depth=40, drift=20),
    ),
    props=(
        Prop(_hand, *DIAL, 1.4, spin=1, arm=60),
        Prop(_hand, *DIAL, 2, spin=12, arm=86),
        *parts.flock(partial(parts.bird, BRASS.mixed(DARK, 0.3)), 200, 500, 50, 1.3),
        Prop(_pendulum, 1170, -10, 1.7, swing=13, arm=-128, pace=1.6),
        Prop(_BRASS_GEAR, 22, 150, 1.6, 8, spin=12),
        Prop(_COPPER_GEAR, 84, 256, 0.96, 8, spin=-20),
        Prop(_COPPER_GEAR, 1262, 560, 1.3, 20, spin=-15),
    ),
    weather=Weather(rgb("ffe0a0", 0.7), (4, 4), (-6, 13), sway=18, twinkle=0.8, softness=2),
)  # fmt: skip
