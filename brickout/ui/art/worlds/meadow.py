"""The Meadow: mountains, firs and cottages just after sunset."""

from functools import partial
from random import Random

from brickout.ui.art.worlds import parts
from brickout.ui.art.worlds.parts import Band, Prop, Scenery, Strip, Weather, rgb
from brickout.ui.drawing.outlines import arc, pairs, polar
from brickout.ui.drawing.sketch import Sketch
from brickout.ui.rect import Rect
from brickout.ui.theme import BLACK, Colour

LAMP = rgb("ffd070")
NIGHT = rgb("071c24")


def _sky(strip: Strip, rng: Random) -> None:
    parts.stars(strip, rng, 300)
    strip.disc(112, 132, 54, rgb("d8d4e4"))
    strip.disc(115, 129, 49.5, rgb("f4eedc"))
    for x, y, radius in (96, 114, 11), (132, 148, 14), (100, 152, 6), (134, 104, 6), (82, 138, 4):
        strip.disc(x, y, radius, rgb("dcd6d4"))
        strip.disc(x - 1.2, y + 1.2, radius - 2, rgb("e6e0d8"))


def _clouds(strip: Strip, rng: Random) -> None:
    parts.clouds(strip, rng, 7, rgb("56488e"), rgb("a068a4"))
    parts.clouds(strip, rng, 6, rgb("6c5098"), rgb("f09c98"))


def _mountains(strip: Strip, rng: Random) -> None:
    parts.peaks(strip, rng, 9, (394, 450), rgb("5c4c8c"), rgb("9c6898"), 0.42)
    parts.peaks(strip, rng, 14, (468, 505), rgb("3c4078"), rgb("585088"))


def _hills(strip: Strip, rng: Random) -> None:
    for level, size, colour in (592, 17, rgb("28486c")), (620, 28, rgb("183c54")):
        ground = parts.ridge(strip, rng, level, 13, colour, rgb("6cb0a0", 0.3))
        for wood in parts.spread(rng, 9):
            for _tree in range(11):
                x = wood + rng.gauss(0, 34)
                _fir(strip, x, ground(x) + 4, size * rng.uniform(0.7, 1.25), colour)
    for x in parts.spread(rng, 8):
        y = ground(x) + 5
        strip.glow(x, y - 6, 26, LAMP.faded(0.3))
        strip.box(Rect(x - 11, y - 13, 22, 13), rgb("3c5068"))
        strip.polygon(pairs(x - 14, y - 12, x - 8, y - 22, x + 8, y - 22, x + 14, y - 12), NIGHT)
        for pane in x - 7, x + 3:
            strip.box(Rect(pane, y - 9, 4, 5), LAMP)


def _fir(strip: Strip, x: float, y: float, height: float, colour: Colour) -> None:
    for tier in range(3):
        base, half = y - height * 0.25 * tier, height * (0.28 - 0.06 * tier)
        strip.polygon(pairs(x - half, base, x, base - height * 0.55, x + half, base), colour)


def _grass(strip: Strip, rng: Random) -> None:
    for level, colour in (680, rgb("0e3038")), (702, NIGHT):
        ground = parts.ridge(strip, rng, level, 9, colour)
        for _blade in range(520):
            x = parts.anywhere(rng)
            y, lean, tall = ground(x) + 2, rng.uniform(-5, 5), rng.uniform(6, 18)
            strip.polygon(pairs(x - 1.4, y, x + lean, y - tall, x + 1.4, y), colour)
            if tall > 16.8:
                strip.disc(x + lean, y - tall, 2, rgb(rng.choice(("c87cb0", "d8c080")), 0.7))


def _tall_fir() -> Sketch:
    sketch = Sketch(56, 130).box(Rect(26, 100, 4, 30), NIGHT)
    for tier in range(8):
        foot, half = 116 - 13.5 * tier, 27 - 3 * tier
        edge = [(28 + half * (n / 4 - 1), foot - 4 * (n % 2)) for n in range(9)]
        sketch.polygon([(28, foot - 30 + tier * 1.2), *edge], NIGHT, rgb("14404c"))
    return sketch


def _mill() -> Sketch:
    sketch = Sketch(50, 110)
    sketch.polygon(pairs(3, 110, 14, 20, 36, 20, 47, 110), rgb("3c4068"), NIGHT)
    sketch.polygon(pairs(40, 110, 32, 20, 36, 20, 47, 110), rgb("a87490"), NIGHT)
    sketch.polygon(arc(25, 21, 14, -90, 90), rgb("54304c"), rgb("2c2040"))
    sketch.box(Rect(3, 66, 44, 2.5), NIGHT)
    for y in 46, 76:
        sketch.box(Rect(22, y, 6, 9), LAMP, 2.5, rgb("f09040"))
    return sketch


def _sails() -> Sketch:
    sketch, wood = Sketch(90, 90), rgb("1c1c38")
    for angle in range(0, 360, 90):
        corners = (11, angle), (43, angle), (44.5, angle + 15), (15, angle + 44)
        cloth = [polar(45, 45, *corner) for corner in corners]
        sketch.polygon(cloth, rgb("c8a0b0", 0.85)).line([*cloth, cloth[0], (45, 45)], wood, 1)
    return sketch.disc(45, 45, 3.5, wood)


def _balloon(light: str, dark: str) -> Sketch:
    sketch = Sketch(40, 56).line(pairs(15, 42, 17, 50, 23, 50, 25, 42), rgb("30203c"), 0.7)
    for stripe, half in enumerate((19, 14, 8.5, 3)):
        colour = rgb(light if stripe % 2 else dark)
        crown = [(20 + x * half / 19, y) for x, y in arc(0, 20, 19, -125, 125)]
        neck = pairs(20 + half / 4, 43, 20 - half / 4, 43)
        sketch.polygon(crown + neck, colour.mixed(BLACK, 0.35), colour.mixed(LAMP, 0.55))
    return sketch.box(Rect(16.5, 49, 7, 6), rgb("50303c"), 1.5).disc(20, 45.5, 1.6, LAMP)


_BIRD = partial(parts.bird, rgb("1c1c44"))

SCENERY = Scenery(
    air={0: "0a1038", 200: "202870", 330: "584490", 420: "c87088", 480: "f8b078", 520: "a87890",
         560: "4c5484", 650: "16404c", 720: "0a2830"},
    bands=(
        Band(296, _sky, mist=70, clouds=(rgb("4868d0", 0.3), rgb("30c8b0", 0.16)),
             glows=((Rect.around(112, 132, 380, 380), rgb("b0b8ff", 0.6)),)),
        Band(390, _clouds, depth=3, drift=11),
        Band(560, _mountains, depth=8, mist=70),
        Band(650, _hills, depth=22, mist=22),
        Band(720, _grass, depth=46),
    ),
    props=(
        Prop(partial(_balloon, "f8e0c0", "48a8b8"), 1090, 290, 0.9, 6, bob=12, pace=0.5),
        Prop(partial(_balloon, "f8d8a0", "d84860"), 1180, 170, 1.9, 10, bob=20, swing=3, pace=0.4),
        *parts.flock(_BIRD, 300, 420, 46, 1.3, 7),
        Prop(_mill, 1180, 632, 1.7, 30),
        Prop(_sails, 1180, 567, 1.6, 30, spin=26),
        Prop(_tall_fir, 126, 736, 1.15, 40, swing=1.6, arm=75, pace=1.1),
        Prop(_tall_fir, 34, 744, 1.9, 54, swing=1.2, arm=124, pace=0.8),
    ),
    weather=Weather(rgb("d0ff80"), (8, 8), (7, -5), sway=30, twinkle=1, softness=5, top=400),
)  # fmt: skip
