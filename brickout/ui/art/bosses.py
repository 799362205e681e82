"""The pieces that bosses are drawn from, in pixels of the field. Eyes are added as they move."""

from collections.abc import Callable
from enum import Enum, auto

import arcade

from brickout.levels.boss import Look
from brickout.ui.backend.memory import art_cache
from brickout.ui.drawing.outlines import Point, arc, pairs, polar, star
from brickout.ui.drawing.sketch import DENSITY, Sketch, lit, shaded, texture_of
from brickout.ui.rect import Rect
from brickout.ui.theme import WHITE, Colour

INK = Colour(24, 14, 30)
BROWN, CREAM, AMBER = Colour(150, 98, 62), Colour(250, 232, 198), Colour(255, 186, 48)
JADE, CRIMSON, BONE = Colour(56, 186, 104), Colour(222, 60, 62), Colour(255, 240, 204)
PLUM, PINK = Colour(188, 70, 186), Colour(255, 176, 208)
STEEL, NEON = Colour(170, 182, 214), Colour(110, 255, 190)
BRASS, IRON = Colour(226, 172, 74), Colour(70, 60, 72)


class Kin(Enum):
    """Looks come in five families. The value is the colour of their wreckage."""

    OWL = BROWN
    DRAGON = JADE
    KRAKEN = PLUM
    SHIP = STEEL
    CLOCK = BRASS


KIN = {
    look: kin
    for kin, looks in {
        Kin.OWL: (Look.OWL, Look.EYE, Look.WING, Look.PLUME),
        Kin.DRAGON: (Look.DRAGON, Look.WINGED_COIL, Look.COIL),
        Kin.KRAKEN: (Look.KRAKEN, Look.MAW, Look.ARM),
        Kin.SHIP: (Look.HULL, Look.DOME, Look.TURRET, Look.CORE, Look.DRONE),
        Kin.CLOCK: (Look.DIAL, Look.GEAR, Look.COG, Look.BAT),
    }.items()
    for look in looks
}


class Extra(Enum):
    """These pieces are no look's own picture."""

    COVERT = auto()  # the short feathers along the top of a wing
    JAW = auto()
    SAIL = auto()  # a dragon's wing, whose root is at its middle
    FIN = auto()
    BARREL = auto()
    PILOT = auto()
    BURR = auto()  # a missile, white so that it can be tinted


def _both(points: list[Point], middle: float) -> list[list[Point]]:
    """Give an outline whose x is measured from the middle, and its mirror image."""
    return [[(middle + side * x, y) for x, y in points] for side in (-1, 1)]


def _owl() -> Sketch:
    sketch = Sketch(168, 172)
    for foot in _both(pairs(20, 146, 14, 168, 22, 158, 23, 170, 27, 158, 33, 166, 28, 146), 84):
        sketch.polygon(foot, AMBER, shaded(AMBER))
    sketch.oval(Rect(34, 80, 100, 76), shaded(BROWN, 0.3), shaded(BROWN, 0.55))
    for ear in _both(pairs(26, 30, 52, 16, 58, 20, 80, 1, 76, 28, 80, 30, 68, 62), 84):
        sketch.polygon(ear, lit(BROWN, 0.15), shaded(BROWN, 0.25))
    for ear in _both(pairs(46, 32, 72, 13, 66, 46), 84):
        sketch.polygon(ear, shaded(BROWN, 0.55))
    sketch.box(Rect(8, 22, 152, 108), lit(BROWN, 0.15), 52, shaded(BROWN, 0.3))
    for x, y in pairs(0, 30, 15, 33, 30, 34, 46, 39, 7, 42, 22, 44):
        for fleck in _both(pairs(x - 3, y, x, y + 4, x + 3, y), 84):
            sketch.line(fleck, CREAM.faded(0.7), 1.6)
    for radius, colour in (40, shaded(BROWN, 0.55)), (37, CREAM):
        for x in 52, 116:
            sketch.disc(x, 91, radius, colour, colour.mixed(BROWN, 0.45))
    for x in 54, 114:
        sketch.polygon(star(x, 92, 35, 26, 18), BROWN.faded(0.3))
    sketch.polygon(pairs(58, 48, 110, 48, 84, 88), lit(BROWN, 0.05), shaded(BROWN, 0.3))
    sketch.polygon(pairs(84, 100, 95, 114, 84, 140, 73, 114), lit(AMBER), shaded(AMBER, 0.25))
    return sketch.polygon(pairs(84, 100, 95, 114, 84, 140), INK.faded(0.2))


def _feather() -> Sketch:
    sketch = Sketch(22, 64).oval(Rect(0, 0, 22, 64), shaded(BROWN, 0.6))
    sketch.oval(Rect(1.3, 1, 19.4, 61), shaded(BROWN, 0.15), lit(BROWN, 0.35))
    for y, half in (30, 8), (40, 7.5), (50, 5.5):
        sketch.line(pairs(11 - half, y, 11, y + 4, 11 + half, y), shaded(BROWN, 0.45), 2.6)
    return sketch.line(pairs(11, 6, 11, 56), CREAM.faded(0.6), 1)


def _covert() -> Sketch:
    sketch = Sketch(28, 32).oval(Rect(0, 2, 28, 30), shaded(BROWN, 0.5))
    sketch.oval(Rect(0, 0, 28, 30), lit(BROWN, 0.25), shaded(BROWN, 0.1))
    return sketch.line(pairs(10, 17, 14, 22, 18, 17), CREAM.faded(0.8), 1.8)


def _plume() -> Sketch:
    sketch = Sketch(34, 30).oval(Rect(0, 2, 34, 28), shaded(BROWN, 0.35))
    sketch.oval(Rect(0.5, 0, 33, 28), CREAM.mixed(BROWN, 0.3), CREAM)
    return sketch.line(pairs(12, 17, 17, 22, 22, 17), BROWN, 2)


def _dragon() -> Sketch:
    """Sketch the dragon's head, facing right."""
    sketch = Sketch(104, 76)
    frill = pairs(34, 32, 4, 30, 20, 40, 2, 48, 22, 48, 12, 64, 38, 50)
    sketch.polygon(frill, lit(CRIMSON, 0.1), shaded(CRIMSON))
    for horn in pairs(54, 24, 40, 8, 24, 1, 36, 14, 42, 28), pairs(42, 26, 24, 12, 4, 10, 30, 34):
        sketch.polygon(horn, BONE, shaded(BONE, 0.35))
    for x in 66, 75, 84, 92:
        sketch.polygon(pairs(x - 3, 45, x + 3, 45, x, 54), WHITE)
    skull = pairs(24, 34, 34, 21, 54, 18, 66, 27, 86, 30, 92, 25, 100, 33, 99, 46, 56, 48, 42, 58,
                  27, 52)  # fmt: skip
    sketch.line([*skull, skull[0]], shaded(JADE, 0.65), 2.4)
    sketch.polygon(skull, lit(JADE, 0.25), shaded(JADE, 0.25))
    for scale in pairs(36, 36, 40, 46, 33, 44):
        sketch.line(arc(*scale, 3.5, 200, 340), shaded(JADE, 0.45), 1.2)
    return sketch.oval(Rect(89, 32, 6, 4), INK)


def _jaw() -> Sketch:
    """Paint a jaw, with its hinge at its middle."""
    sketch = Sketch(104, 28)
    for x in 76, 85, 94:
        sketch.polygon(pairs(x - 3, 15, x + 3, 15, x, 7), WHITE)
    jaw = pairs(48, 10, 100, 14, 97, 21, 72, 24, 64, 27, 50, 22)
    return sketch.line([*jaw, jaw[0]], shaded(JADE, 0.65), 2).polygon(jaw, JADE, AMBER)


def _coil() -> Sketch:
    sketch = Sketch(42, 50).polygon(pairs(10, 16, 10, 0, 30, 12), lit(CRIMSON, 0.2), CRIMSON)
    sketch.oval(Rect(0, 9, 42, 33), shaded(JADE, 0.6))
    sketch.oval(Rect(1.5, 10, 40, 31), lit(JADE, 0.25), shaded(JADE, 0.3))
    sketch.oval(Rect(7, 31, 30, 10), lit(AMBER, 0.4), shaded(AMBER, 0.15))
    for x, y in pairs(12, 20, 12, 27, 20, 17, 20, 24):
        sketch.line(arc(x, y, 3.5, 200, 340), shaded(JADE, 0.4), 1.1)
    return sketch


def _sail() -> Sketch:
    sketch, wrist, tips = Sketch(120, 148), (72, 22), pairs(30, 1, 2, 30, 14, 58)
    skin = pairs(62, 74, *wrist, 30, 1, 30, 22, 2, 30, 24, 43, 14, 58, 36, 60, 40, 76)
    sketch.polygon(skin, lit(CRIMSON, 0.25), shaded(CRIMSON, 0.4))
    for tip in tips:
        sketch.line([wrist, tip], shaded(JADE, 0.35), 2)
    sketch.line([(60, 74), (76, 50), wrist], JADE, 5)
    return sketch.polygon(pairs(69, 22, 80, 11, 75, 25), BONE)


def _fin() -> Sketch:
    sketch = Sketch(64, 32).polygon(pairs(40, 9, 40, 23, 16, 16), JADE, shaded(JADE))
    return sketch.polygon(pairs(0, 16, 26, 1, 19, 16, 26, 31), lit(AMBER, 0.2), CRIMSON)


def _kraken() -> Sketch:
    sketch = Sketch(164, 140)
    for fin in _both(pairs(30, 8, 66, 6, 81, 26, 74, 48, 56, 56), 82):
        sketch.polygon(fin, PINK.mixed(PLUM, 0.5), shaded(PLUM, 0.35))
    sketch.oval(Rect(18, 0, 128, 116), shaded(PLUM, 0.55))
    sketch.oval(Rect(19.5, 1.5, 125, 113), lit(PLUM, 0.3), shaded(PLUM, 0.25))
    sketch.box(Rect(10, 84, 144, 50), shaded(PLUM, 0.14), 25, shaded(PLUM, 0.3))
    for x, y, radius in (0, 16, 6), (24, 24, 7.5), (44, 42, 5), (11, 40, 4), (31, 45, 2.5):
        for side in -1, 1:
            sketch.disc(82 + side * x, y, radius, PINK.faded(0.45))
    for x in 48, 116:
        sketch.disc(x, 84, 24, shaded(PLUM, 0.45), shaded(PLUM, 0.25))
    return sketch.line(arc(82, 60, 52, 305, 335), WHITE.faded(0.45), 4)


def _maw() -> Sketch:
    sketch = Sketch(60, 46).oval(Rect(0, 0, 60, 46), lit(PINK, 0.2), PINK.mixed(CRIMSON, 0.5))
    sketch.oval(Rect(7, 7, 46, 32), INK, shaded(CRIMSON, 0.3))
    for x, y in pairs(15, 13, 25, 8, 35, 8, 45, 13):
        sketch.polygon(pairs(x - 4.5, y - 1, x + 4.5, y - 1, x, y + 12), BONE)
    for x, y in pairs(20, 36, 30, 39, 40, 36):
        sketch.polygon(pairs(x - 4, y, x + 4, y, x, y - 9), BONE)
    return sketch


def _arm() -> Sketch:
    """Sketch a joint of an arm, pointing up and shaded across so that no seam shows."""
    sketch = Sketch(20, 30).box(Rect(0, 0, 20, 30), shaded(PLUM, 0.3), 10)
    sketch.box(Rect(3, 0, 14, 30), PLUM, 7).box(Rect(5, 1, 4, 28), lit(PLUM, 0.22), 2)
    return sketch.disc(14, 12, 4.4, PINK).disc(14, 12, 2.1, shaded(PLUM, 0.25))


def _hull() -> Sketch:
    sketch = Sketch(308, 56).oval(Rect(24, 14, 260, 42), shaded(STEEL, 0.45), shaded(STEEL, 0.7))
    sketch.oval(Rect(36, 0, 236, 40), lit(STEEL, 0.5), shaded(STEEL, 0.3))
    for x in 30, 62, 92:
        for seam in _both([(x * 0.8, 3 + x / 22), (x * 1.1, 18)], 154):
            sketch.line(seam, shaded(STEEL, 0.4), 1)
    for blade in _both(pairs(120, 18, 138, 2, 141, 18, 154, 27, 141, 36, 138, 48, 120, 36), 154):
        sketch.polygon(blade, lit(PLUM, 0.2), shaded(PLUM, 0.4))
    sketch.box(Rect(8, 17, 292, 20), lit(STEEL, 0.3), 10, shaded(STEEL, 0.45))
    return sketch.box(Rect(18, 22, 272, 10), INK, 5)


def _dome() -> Sketch:
    glass = Colour(130, 226, 255)
    sketch = Sketch(100, 56).polygon(arc(50, 53, 49, -90, 90), glass.faded(0.42), glass.faded(0.16))
    sketch.line(arc(50, 53, 48, -90, 90), lit(glass), 2)
    return sketch.line(arc(50, 53, 41, -62, -28), WHITE.faded(0.8), 3)


def _pilot() -> Sketch:
    sketch, skin = Sketch(64, 50), NEON.mixed(JADE, 0.4)
    for feeler in _both(pairs(8, 14, 14, 4), 32):
        sketch.line(feeler, skin, 1.6).disc(*feeler[1], 3, AMBER)
    sketch.oval(Rect(16, 38, 32, 22), PLUM)
    return sketch.oval(Rect(5, 9, 54, 34), lit(skin, 0.25), shaded(skin, 0.25))


def _turret() -> Sketch:
    sketch = Sketch(36, 36).box(Rect(6, 0, 24, 14), shaded(STEEL, 0.5), 2)
    sketch.disc(18, 18, 16, lit(STEEL, 0.3), shaded(STEEL, 0.55))
    return sketch.disc(18, 19, 8, INK).disc(18, 19, 5.5, lit(CRIMSON), CRIMSON)


def _barrel() -> Sketch:
    sketch = Sketch(14, 56).box(Rect(3, 2, 8, 28), shaded(STEEL, 0.3))
    return sketch.box(Rect(1, 0, 12, 6), PLUM, 2)


def _core() -> Sketch:
    housing = pairs(0, 0, 68, 0, 58, 28, 46, 36, 22, 36, 10, 28)
    return Sketch(68, 36).polygon(housing, shaded(STEEL, 0.55), shaded(STEEL, 0.1))


def _drone() -> Sketch:
    sketch = Sketch(32, 20).disc(16, 8, 7.5, lit(NEON, 0.4), JADE).disc(16, 6, 2.2, INK)
    sketch.oval(Rect(0, 8, 32, 11), lit(PLUM, 0.4), shaded(PLUM))
    return sketch.disc(8, 13, 1.4, WHITE).disc(16, 14, 1.4, WHITE).disc(24, 13, 1.4, WHITE)


def _dial() -> Sketch:
    sketch = Sketch(124, 124)
    for side in -1, 1:
        x, y = polar(62, 62, 51, 38 * side)
        sketch.polygon(arc(x, y, 20, 38 * side - 95, 38 * side + 95), lit(BRASS), shaded(BRASS))
    sketch.disc(62, 62, 52, lit(BRASS, 0.35), shaded(BRASS, 0.4))
    sketch.disc(62, 62, 45, IRON).disc(62, 62, 43.5, BONE, BONE.mixed(BRASS, 0.5))
    for hour in range(12):
        inner, width = (39, 1.3) if hour % 3 else (36, 2.6)
        sketch.line([polar(62, 62, radius, 30 * hour) for radius in (inner, 41.5)], IRON, width)
    return sketch


def _toothed(radius: int, teeth: int, metal: Colour) -> Sketch:
    rim = [
        polar(radius, radius, radius * depth, (tooth + along) * 360 / teeth)
        for tooth in range(teeth)
        for along, depth in ((0, 0.76), (0.12, 1), (0.42, 1), (0.54, 0.76))
    ]
    return Sketch(2 * radius, 2 * radius).polygon(rim, lit(metal), shaded(metal, 0.25))


def _gear() -> Sketch:
    copper = BRASS.mixed(CRIMSON, 0.35)
    return _toothed(33, 10, copper).spokes(33, 33, 18, IRON, lit(copper)).disc(33, 33, 2.5, INK)


def _cog() -> Sketch:
    return _toothed(14, 7, STEEL).disc(14, 14, 5.5, IRON).disc(14, 14, 2.5, BRASS)


def _bat() -> Sketch:
    sketch = Sketch(108, 18).box(Rect(0, 0, 108, 18), lit(CRIMSON, 0.2), 9, shaded(CRIMSON, 0.4))
    return sketch.box(Rect(16, 0, 76, 18), lit(BRASS, 0.4), 2, shaded(BRASS, 0.4))


def _burr() -> Sketch:
    sketch = Sketch(30, 30).polygon(star(15, 15, 15, 9, 7), INK)
    return sketch.polygon(star(15, 15, 12.5, 7, 7), WHITE).disc(15, 15, 4, INK)


_SKETCHES: dict[Look | Extra, Callable[[], Sketch]] = {
    Look.OWL: _owl, Look.WING: _feather, Look.PLUME: _plume, Extra.COVERT: _covert,
    Look.DRAGON: _dragon, Look.COIL: _coil, Extra.JAW: _jaw, Extra.SAIL: _sail, Extra.FIN: _fin,
    Look.KRAKEN: _kraken, Look.MAW: _maw, Look.ARM: _arm,
    Look.HULL: _hull, Look.DOME: _dome, Look.TURRET: _turret, Look.CORE: _core, Look.DRONE: _drone,
    Extra.BARREL: _barrel, Extra.PILOT: _pilot,
    Look.DIAL: _dial, Look.GEAR: _gear, Look.COG: _cog, Look.BAT: _bat, Extra.BURR: _burr,
}  # fmt: skip
_EXTRAS: dict[Look, tuple[Look | Extra, ...]] = {
    Look.WING: (Extra.COVERT,),
    Look.DRAGON: (Extra.JAW,),
    Look.COIL: (Extra.FIN,),
    Look.WINGED_COIL: (Look.COIL, Extra.SAIL, Extra.FIN),
    Look.DOME: (Extra.PILOT,),
    Look.TURRET: (Extra.BARREL,),
}


@art_cache
def cut_out(piece: Look | Extra) -> tuple[arcade.Texture, Point]:
    """Give a piece without its empty margins, which are slow to draw, and its new middle."""
    image = _SKETCHES[piece]().image()
    left, top, right, bottom = bounds = image.getbbox() or (0, 0, 1, 1)
    across, down = left + right - image.width, top + bottom - image.height
    return texture_of(image.crop(bounds)), (across / (2 * DENSITY), down / (2 * DENSITY))


def piece_texture(piece: Look | Extra) -> arcade.Texture:
    return cut_out(piece)[0]


def pieces_of(look: Look) -> list[Look | Extra]:
    """List the pieces that a look is drawn from."""
    return [each for each in (look, *_EXTRAS.get(look, ())) if each in _SKETCHES]
