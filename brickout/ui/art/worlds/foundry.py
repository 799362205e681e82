"""The Foundry: a city of furnaces under a red sun."""

from functools import partial
from random import Random

from brickout.ui.art.worlds import parts
from brickout.ui.art.worlds.parts import SPAN, Band, Prop, Scenery, Strip, Weather, rgb
from brickout.ui.drawing.outlines import pairs
from brickout.ui.drawing.sketch import Sketch
from brickout.ui.rect import Rect
from brickout.ui.theme import Colour

IRON = rgb("1a0c12")
MOLTEN = rgb("ffb840")


def _sky(strip: Strip, rng: Random) -> None:
    for step in range(12):
        strip.disc(1168, 190, 88 - 5 * step, rgb("e04828").mixed(rgb("ffa040"), step / 14))
    for y, height in (176, 3), (204, 5), (228, 8), (252, 11):
        strip.box(Rect(1030 + rng.uniform(0, 40), y, 230, height), rgb("6c2020", 0.8), height // 2)
    for y in 44, 76:
        strip.box(Rect(SPAN.x, y, SPAN.width, 6), IRON)
    braces = [(SPAN.x + 40 * step, 47.0 + 32 * (step % 2)) for step in range(45)]
    strip.line(braces, IRON, 3.5)


def _smoke(strip: Strip, rng: Random) -> None:
    parts.clouds(strip, rng, 8, rgb("58201e"), rgb("8c3420"))
    parts.clouds(strip, rng, 7, rgb("44181c"), rgb("d86028"))


def _skyline(strip: Strip, rng: Random) -> None:
    _works(strip, rng, 490, 70, rgb("a03c1c"), MOLTEN.faded(0.35))
    _works(strip, rng, 522, 100, rgb("60201c"), MOLTEN.faded(0.7))


def _yards(strip: Strip, rng: Random) -> None:
    _works(strip, rng, 622, 40, rgb("301018"), MOLTEN)
    strip.box(Rect(SPAN.x, 654, SPAN.width, 30), IRON)
    for x in range(int(SPAN.x), int(SPAN.right), 88):
        strip.box(Rect(x, 668, 44, 40), rgb("b84418"), 14)


def _works(strip: Strip, rng: Random, level: int, stack: int, colour: Colour, lamp: Colour) -> None:
    """Paint a row of halls, with chimneys up to `stack` high."""
    left = SPAN.x
    while left < SPAN.right:
        hall = Rect(left, level + rng.uniform(-18, 16), 24 * rng.randint(2, 4), 200)
        x, y, roof, left = hall.centre_x, hall.y + 1, rng.random(), hall.right - 1
        strip.box(hall, colour)
        if roof < 0.4:
            top = y - stack * rng.uniform(0.5, 1)
            strip.polygon(pairs(x - 10, y, x - 6, top, x + 6, top, x + 10, y), colour)
            strip.box(Rect.around(x, top + 6, 17, 4), colour)
            strip.line(pairs(x + 5.5, top + 9, x + 9, y), lamp.faded(0.35), 1.2)
        elif roof < 0.75:
            for tooth in range(round(hall.x), round(hall.right) - 12, 24):
                strip.polygon(pairs(tooth, y, tooth + 23, y - 14, tooth + 23, y), colour)
        else:
            strip.box(Rect.around(x, y, hall.width * 0.7, 56), colour, 16)
        for pane in range(round(hall.x) + 9, round(hall.right) - 9, 11):
            for drop in 10, 24:
                if rng.random() < 0.35:
                    strip.box(Rect(pane, y + drop, 4, 7), lamp)


def _melt(strip: Strip, rng: Random) -> None:
    for colour, count in (rgb("ffc040", 0.5), 90), (rgb("581410", 0.8), 70):
        for x in parts.spread(rng, count):
            strip.box(Rect(x, rng.uniform(688, 716), rng.uniform(14, 60), 4), colour, 2)


def _ladle() -> Sketch:
    sketch = Sketch(48, 130)
    for link in range(11):
        wide = 3.6 if link % 2 else 1.6
        sketch.box(Rect.around(24, 3 + 6.5 * link, wide, 8), IRON, 1.8)
    sketch.line(pairs(3, 106, 3, 84, 24, 72, 45, 84, 45, 106), IRON, 2.4)
    sketch.oval(Rect(7, 90, 34, 9), rgb("fff0a0"), MOLTEN)
    sketch.polygon(pairs(5, 95, 43, 95, 40, 122, 33, 129, 15, 129, 8, 122), rgb("5c2820"), IRON)
    for y in 96, 113:
        sketch.box(Rect(5.5, y, 37, 3), rgb("8c4428"), 1, IRON)
    return sketch.line(pairs(15, 95, 15, 106), MOLTEN, 2).line(pairs(20, 95, 20, 100), MOLTEN, 1.6)


def _wheel() -> Sketch:
    sketch = Sketch(90, 90).polygon(parts.teeth(45, 45, 44.5, 16), rgb("48201e"))
    return sketch.spokes(45, 45, 32, rgb("24101a"), rgb("48201e")).disc(45, 45, 4, MOLTEN)


def _airship() -> Sketch:
    sketch = Sketch(90, 36).polygon(pairs(1, 2, 20, 13, 1, 26, 5, 14), IRON)
    sketch.oval(Rect(5, 1, 84, 26), rgb("30141c"), rgb("a84424"))
    sketch.line(pairs(8, 14, 87, 14), IRON.faded(0.5), 0.6).box(Rect(38, 26, 26, 7), IRON, 2.5)
    for x in range(41, 60, 5):
        sketch.box(Rect(x, 28, 2.5, 2.5), MOLTEN)
    return sketch


SCENERY = Scenery(
    air={0: "1c0c16", 180: "40141c", 330: "80281c", 440: "e86820", 490: "ffa038", 560: "983418",
         640: "501818", 683: "501818", 684: "b84418", 720: "d85818"},
    bands=(
        Band(300, _sky, mist=24, clouds=(rgb("a04028", 0.35), rgb("100810", 0.5)),
             glows=((Rect.around(1168, 190, 520, 440), rgb("ff6020", 0.6)),)),
        Band(392, _smoke, depth=3, drift=-16),
        Band(560, _skyline, depth=9, mist=44),
        Band(684, _yards, depth=28),
        Band(720, _melt, depth=40, drift=24),
    ),
    props=(
        Prop(_airship, 380, 380, 1.5, 5, travel=17, bob=7, pace=0.5),
        *parts.flock(partial(parts.bird, IRON), 900, 300, -52, 1.3, 3),
        Prop(_ladle, 160, 80, 1.3, swing=7, arm=-84, pace=1.3),
        Prop(_ladle, 76, 80, 2.1, swing=5, arm=-136, pace=0.9),
        Prop(_wheel, 40, 668, 2, 34, spin=14),
        Prop(_wheel, 1250, 630, 1.8, 34, spin=-16),
        Prop(_wheel, 1144, 696, 1.1, 34, spin=27),
    ),
    weather=Weather(rgb("ffb040"), (7, 2.5), (26, -62), sway=16, twinkle=0.6),
)  # fmt: skip
