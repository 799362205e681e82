"""The Nebula: a ringed planet and a belt of rocks, over a moon that grows crystals."""

from random import Random

from brickout.ui.art.worlds import parts
from brickout.ui.art.worlds.parts import Band, Prop, Scenery, Strip, Weather, rgb
from brickout.ui.drawing.outlines import arc, pairs, polar
from brickout.ui.drawing.sketch import Sketch
from brickout.ui.rect import Rect
from brickout.ui.theme import WHITE

VOID = rgb("0c0824")
CRYSTAL = rgb("58e0f0")


def _sky(strip: Strip, rng: Random) -> None:
    parts.stars(strip, rng, 620)
    _ring(strip, 270)
    for step in range(24):
        shade = rgb("30185c").mixed(rgb("f8a890"), (step / 23) ** 0.8)
        strip.disc(96 + step * 1.1, 220 - step * 1.1, 78 - step * 1.7, shade)
    for y in range(-56, 57, 16):
        half = (78**2 - y**2) ** 0.5
        belt = [(96 + x + y * 0.3, 220 + y - x * 0.3) for x in (-half * 0.94, half * 0.94)]
        strip.line(belt, rgb("802868", 0.2), rng.uniform(3, 9))
    _ring(strip, 90)
    for step in range(10):
        shade = VOID.mixed(CRYSTAL, 0.2 + step / 16)
        strip.disc(1190 - step, 110 - step * 0.4, 28 - step * 1.3, shade)


def _ring(strip: Strip, start: int) -> None:
    """Paint the half of the planet's rings that begins at this angle."""
    for radius, width, opacity in (108, 3, 0.35), (122, 5, 0.7), (138, 3, 0.45):
        half = (polar(0, 0, radius, angle) for angle in range(start, start + 181, 4))
        points = [(96 + x, 220 + y * 0.26 - x * 0.3) for x, y in half]
        strip.line(points, rgb("f0c8d8", opacity), width)


def _belt(strip: Strip, rng: Random) -> None:
    for x in parts.spread(rng, 130):
        size = 1.2 + 13 * rng.random() ** 5
        y = rng.triangular(strip.top + size + 2, strip.bottom - size - 2)
        rim = [polar(x, y, size * rng.uniform(0.75, 1.1), angle) for angle in range(0, 360, 45)]
        strip.polygon(rim, rgb("2c1c58"))
        strip.polygon([*rim[:4], (x, y)], rgb("9860b0"))


def _crags(strip: Strip, rng: Random) -> None:
    parts.peaks(strip, rng, 16, (528, 580), rgb("301c64"), rgb("7c40a0"))


def _ground(strip: Strip, rng: Random) -> None:
    for level, colour, tall in (662, rgb("20144c"), 24), (696, VOID, 44):
        ground = parts.ridge(strip, rng, level, 9, colour, rgb("e08cff", 0.4))
        for x in parts.spread(rng, 11):
            y, tint = ground(x) + 5, rng.choice((CRYSTAL, rgb("f070e0")))
            strip.glow(x, y - tall / 3, tall, tint.faded(0.3))
            for lean in -32, 28, rng.randint(-8, 8):
                length = tall * (1 - abs(lean) / 80) * rng.uniform(0.7, 1)
                for side, share in (-11, 0.3), (11, 0.62):
                    corners = (0, 0), (length * 0.75, lean + side), (length, lean)
                    facet = [polar(x, y, *corner) for corner in corners]
                    strip.polygon(facet, colour.mixed(tint, share))


def _satellite() -> Sketch:
    sketch = Sketch(64, 30).line(pairs(4, 17, 60, 17), rgb("8078a8"), 1.2)
    for x in 1, 12, 42, 53:
        sketch.box(Rect(x, 9, 10, 16), rgb("5080e8"), 0.5, rgb("282c88"))
    sketch.box(Rect(26, 9, 12, 17), rgb("e0c080"), 2, rgb("805840"))
    return sketch.polygon(arc(32, 1, 8, 110, 250), rgb("c0b8e0"))


def _saucer() -> Sketch:
    sketch = Sketch(48, 24).disc(24, 11, 8, CRYSTAL.faded(0.7), CRYSTAL.faded(0.2))
    sketch.disc(24, 9, 2.6, rgb("58b868")).oval(Rect(2, 11, 44, 10), rgb("9888c8"), rgb("302060"))
    for x in range(10, 39, 7):
        sketch.disc(x, 16.5, 1.1, rgb("ffe080"))
    return sketch


def _comet() -> Sketch:
    sketch = Sketch(90, 8)
    for start in 30, 55, 90:
        sketch.polygon(pairs(3, 2.5, start, 4, 3, 5.5), CRYSTAL.mixed(WHITE, 0.3).faded(0.22))
    return sketch


SCENERY = Scenery(
    air={0: "08061e", 260: "180c40", 440: "301460", 530: "78288c", 580: "c04898", 630: "48207c",
         720: "140c38"},
    bands=(
        Band(440, _sky, mist=60, clouds=(rgb("3848e8", 0.6), rgb("e838b0", 0.6),
                                         rgb("28c8e0", 0.4), rgb("08061e", 0.6))),
        Band(524, _belt, depth=5, drift=-20),
        Band(630, _crags, depth=12, mist=50),
        Band(720, _ground, depth=38),
    ),
    props=(
        Prop(_comet, 900, 90, 1.6, travel=-150),
        Prop(_comet, 100, 380, 1.2, travel=-95),
        Prop(_satellite, 1170, 320, 2, 12, bob=16, spin=7, pace=0.4),
        Prop(_saucer, 120, 500, 1.6, 16, travel=38, bob=22, swing=9, pace=1.2),
        Prop(_saucer, 40, 540, 1, 12, travel=38, bob=16, swing=9, pace=1.5),
    ),
    weather=Weather(rgb("e0d0ff", 0.7), (9, 1.4), (-46, 0), twinkle=0.7),
)  # fmt: skip
