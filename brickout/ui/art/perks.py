"""The icons of Cascade's perks. A plate's shape and colour give the family, its glyph the perk."""

import arcade
from PIL import Image, ImageDraw

from brickout.games.cascade.perk import Family
from brickout.games.cascade.perks import PERKS
from brickout.games.cascade.state import Medal
from brickout.ui.backend.memory import art_cache
from brickout.ui.drawing.outlines import Point, arc, pairs, polar, star
from brickout.ui.drawing.sketch import DENSITY, Sketch, texture_of
from brickout.ui.rect import Rect
from brickout.ui.theme import ACCENT, BLACK, FIELD, GOLD, LINE, WHITE, Colour, Hues

SMALL, LARGE = 44, 112  # the sizes in which icons are drawn, in canvas pixels
FINE = 3  # Pillow draws without antialiasing, so draw larger and reduce
PLATE = 36  # units across, of which a glyph has the 20 in the middle
STROKE = 1.9

# A glyph is a list of marks, in units from its middle with y downward:
#   L points       a line             P points       a filled polygon
#   D x y r ...    discs              O x y r        a ring
#   A x y r a b    an arc, in degrees V x y degrees  an arrowhead
#   B x y ...      bricks             _ y            a paddle
#   S x y r        a burst            F, Z, G, H     a flame, a bolt, a gem, a heart: x y r
# A small letter cuts its mark out of what is drawn already.
GLYPHS = {
    "fountain": "_ 8; L 0 4 0 -4; A -5 3 4 -20 90; A 5 3 4 -90 20; D 0 -8 2 -8 -4 2 8 -4 2",
    "splinters": "B 0 -7; D 0 0 2.6 -8 2 1.6 8 2 1.6 -5 7 1.6 5 7 1.6 0 9 1.6",
    "nests": "A 0 0 9 90 270; L -9 1 9 1; L -5 5 5 5; D -4.5 -3.5 2.4 4.5 -3.5 2.4 0 -7 2.4",
    "split": "L 0 9 0 2 -5 -4; L 0 2 5 -4; D -6 -6 3.2 6 -6 3.2",
    "wings": "B 0 4; P -5 5 -11 1 -11 -7 -4 -1; P 5 5 11 1 11 -7 4 -1",
    "trampoline": "A 0 -8 14 140 220; L -9 3 -9 9; L 9 3 9 9; D 0 0 2.4; V 0 -9 0",
    "shepherd": "L -3 10 -3 -4; A 2 -4 5 -90 120; D 4 6 1.7 8 4 1.7 -8 4 1.7",
    "twins": "D -5 3 4.8 5 -3 4.8",
    "firecracker": "P -9 6 -1 -3 3 1 -5 10; L 1 -1 4 -4; S 6 -6 5",
    "kegs": "P -5 -9 5 -9 8 -3 8 3 5 9 -5 9 -8 3 -8 -3; l -9 -5 9 -5; l -9 5 9 5; d 0 0 2",
    "black_powder": "D -2 3 7; L 1 -3 4 -7 7 -6; S 8 -7 3.4; a -2 3 4 270 340",
    "echo": "S 0 5 5.5; A 0 5 9.5 -50 50; A 0 5 14 -38 38",
    "shrapnel": "S 0 0 6; D -8 -6 1.8 8 -6 1.8 0 -10 1.8 -8 6 1.8 8 6 1.8 0 10 1.8",
    "poppers": "S -5 -5 5; S 6 -1 4.4; S -2 6 4.4",
    "mortar": "G 0 7 4.4; L 0 1 0 0; S 0 -6 6",
    "shockwave": "L -9 -8 9 -8; L -3 -4 -3 1; L 3 -4 3 1; A 0 -3 11 120 240",
    "drill": "P -6 9 6 9 0 -11; l -7 7 7 2; l -7 1 7 -4",
    "lance": "_ 8; L 0 6 0 -4; P -4 -3 4 -3 0 -11",
    "crosscut": "L -10 0 10 0; V -11 0 270; V 11 0 90; B 0 -6 0 6",
    "needles": "P -7 7 -4 7 -6 -5; P -1.5 9 1.5 9 0 -11; P 4 7 7 7 6 -5",
    "broad_blade": "P -4 4 -4 -6 0 -11 4 -6 4 4; L -7 5 7 5; L 0 5 0 10",
    "hairline": "L 0 -10 0 10; L -3 -3 -6 0 -5 2 -9 3; L 3 2 6 -1 5 -3 9 -4",
    "spearhead": "L 0 9 0 -9; L 0 9 -8 -3; L 0 9 8 -3; V 0 -10 0; V -8 -3 -35; V 8 -3 35",
    "guillotine": "P -6 -7 6 -7 6 -3 -6 3; L -8 6 8 6",
    "torch": "F 0 -4 7; P -3 4 3 4 1 11 -1 11",
    "embers": "L -8 -8 -8 9; F 3 -3 5.5; D -3 6 1.7 3 7 1.5 8 5 1.3",
    "oil": "P -7 -8 7 -8 7 9 -7 9; f 0 0 5.5",
    "wind": "L -9 -2 3 -2; A 3 -5 3 -70 180; L -9 2 7 2; A 7 5 3 0 230; L -6 6 0 6",
    "white_heat": "F 0 0 11; f 0 4 5",
    "flashpoint": "S 0 0 11; f 0 0 5",
    "cinders": "F 0 -4 6.5; D -7 5 1.8 0 8 1.8 7 5 1.8",
    "phoenix": "P 0 10 -3 3 -9 0 -11 -7 -3 -2 0 -5 3 -2 11 -7 9 0 3 3; D 0 -7 2.4",
    "live_wire": "Z 0 0 11",
    "thundercloud": "D -6 -3 3.8 0 -6 4.8 6 -3 3.8; L -6 0 6 0; z 0 4 8; Z 0 5 6",
    "coils": "L -9 -8 -9 8; L 9 -8 9 8; L -9 0 -5 -6 -2 6 2 -6 5 6 9 0",
    "copper": "L -8 6 -3 -5 3 5 8 -6; D -8 6 2.6 -3 -5 2.6 3 5 2.6 8 -6 2.6",
    "fork": "L 1 -10 -2 -5 1 -2 -5 3 -4 5 -8 9; L 1 -2 6 2 5 5 8 9; L 1 -2 0 9",
    "overload": "P -9 -7 9 -7 9 7 -9 7; z 0 0 6.5",
    "dynamo": "A 0 0 9 30 330; V -2 -9 75; Z 0 0 6",
    "jump_start": "H 0 0 10; z 0 -0.5 6",
    "sweet_spot": "_ 8; D 0 -6 3.4; V 0 4 180",
    "razor_tips": "L -8 7 8 7; P -9 8 -4 8 -9 -8; P 9 8 4 8 9 -8",
    "bank_shot": "L -9 -9 -9 9; L 5 9 -7 1 2 -4; S 5 -6 5",
    "bullseye": "O 0 0 9.5; O 0 0 5.4; D 0 0 2",
    "rooftop": "L -10 -2 0 -9 10 -2; D 0 -1 1.7 -5 3 1.7 5 3 1.7 0 7 1.7 -8 8 1.7 8 8 1.7",
    "slingshot": "L 0 10 0 3; A 0 -3 6 90 270; L -6 -3 -6 -8; L 6 -3 6 -8; D 0 -5 2.6",
    "wrecking_ball": "D 2 3 6.6; L -8 -9 -1 -1; L -10 -9 -3 -9",
    "long_paddle": "_ 6; L -8 -3 8 -3; V -10 -3 270; V 10 -3 90",
    "gem_gun": "G 0 5 6; D 0 -4 1.7 0 -9 1.7 -5 -6 1.7 5 -6 1.7",
    "chests": "P -9 8 -9 -3 -6 -7 6 -7 9 -3 9 8; l -10 -1 10 -1; d 0 0 3.4; D 0 0 1.7",
    "magnet": "D 0 1 9; P -9 1 -9 -9 9 -9 9 1; d 0 1 4; p -4 1 -4 -10 4 -10 4 1; l -9 -5 9 -5",
    "jackpot": "P -8 -8 8 -8 8 8 -8 8; d -4 -5 1.7 -4 0 1.7 -4 5 1.7 4 -5 1.7 4 0 1.7 4 5 1.7",
    "floodgate": "L -9 -8 -9 8; L 9 -8 9 8; V 0 -8 0; V 0 -2 0; V 0 4 0",
    "lucky_strike": "D -4 -5 3.8 4 -5 3.8 -4 2 3.8 4 2 3.8; L 0 0 2 10",
    "high_tide": "L -9 4 -4.5 1 0 4 4.5 1 9 4; L -7 9 -3.5 6.5 0 9 3.5 6.5 7 9; D 0 -6 3.2",
    "piggy_bank": "D 0 0 7.4 7.5 1 2.6; L -4 5 -4 9; L 4 5 4 9; P 2 -6 6 -9 6 -3; h -1 0 4",
    "avalanche": "D 0 -8 2 -3.5 -2.5 2 3.5 -2.5 2 -7 3 2 0 3 2 7 3 2 -3.5 8 2 3.5 8 2",
    "hive": "L 0 -9 8 -4.5 8 4.5 0 9 -8 4.5 -8 -4.5 0 -9; D 0 -3.5 2 -3 2 2 3 2 2",
    "chain_reaction": "S 0 0 6; S -8 5 4; S 8 -5 4",
    "volcano": "P -10 9 -3 0 3 0 10 9; F 0 -6 5; D -7 -5 1.5 7 -5 1.5",
    "railgun": "L -9 4 1 -6; L -4 9 6 -1; L -4 4 8 -8; V 9 -9 45",
    "prism": "L 0 -7 7 6 -7 6 0 -7; L -10 -2 -4 0; L 4 -2 9 -7; L 5 0 11 -1",
    "wildfire": "F 4 2 8; Z -6 -2 8",
    "dragon": "P -10 9 -9 -3 -10 -9 -4 -5 8 -4 8 -1 -1 1 5 4 -3 6 -3 9; d -4 -2 1.3; F 9 4 3",
    "ball_lightning": "D 0 0 9.5; z 0 0 7.5",
    "tempest": "Z -7 0 7; Z 0 0 10; Z 7 0 7",
    "supernova": "S 0 0 12; d 0 0 4.4; D 0 0 2.4",
    "gold_rain": "G -6 4 4.4; G 6 4 4.4; G 0 -4 4.4; L -7 -3 -7 -7; L 7 -3 7 -7",
}
LOCKED = "A 0 -3 4.5 -90 90; L -4.5 -3 -4.5 0; L 4.5 -3 4.5 0; P -7 0 7 0 7 9 -7 9; d 0 4 1.7"
MEDAL_GLYPHS = {
    Medal.QUICK: "O 0 1 8; L 0 -4 0 1 3 3; L -2 -10 2 -10",
    Medal.SHARP: "L -7 7 6 -6; V 7 -7 45; L -9 4 -4 4 -4 9",
    Medal.FLAWLESS: "H 0 0.5 9.5",
}
UNKNOWN = "A 0 -4 5 -80 150; L 2.5 0.3 0 2 0 3.5; D 0 8.5 1.7"

# Shapes of radius 1, as x, y, x, y and so on.
_SHAPES = {
    "F": (0.1, -1, 0.25, -0.45, 0.6, -0.05, 0.68, 0.4, 0.45, 0.82, 0, 0.98, -0.45, 0.82, -0.68, 0.4,
          -0.62, -0.05, -0.42, -0.42, -0.28, -0.12, -0.22, -0.62),
    "Z": (0.35, -1, 0.15, -0.2, 0.6, -0.2, -0.35, 1, -0.15, 0.2, -0.6, 0.2),
    "G": (-0.55, -0.7, 0.55, -0.7, 1, -0.15, 0, 0.95, -1, -0.15),
    "H": (0, -0.45, 0.3, -0.8, 0.7, -0.8, 1, -0.45, 0.95, 0.05, 0, 0.95, -0.95, 0.05, -1, -0.45,
          -0.7, -0.8, -0.3, -0.8),
}  # fmt: skip
_PLATES = {
    Family.SWARM: arc(0, 0, 16.5),
    Family.BLAST: star(0, 0, 18, 15, 10),
    Family.PIERCE: star(0, 0, 18, 14.6, 4),
    Family.FIRE: [(0, -18), *arc(0, 1.5, 16, 55, 305)],
    Family.LIGHTNING: [polar(0, 0, 18, 30 + 60 * corner) for corner in range(6)],
    Family.PRECISION: pairs(-15.5, -15.5, 15.5, -15.5, 15.5, 15.5, -15.5, 15.5),
    Family.TREASURE: pairs(-10, -16, 10, -16, 17.5, -6, 13, 12, 0, 18, -13, 12, -17.5, -6),
}
_FLAME = pairs(-6, 0, -10, 7, -9, 14, -6, 20, -4, 15, -2, 23, 3, 30, 4, 22, 9, 15, 10, 7, 6, 0)


@art_cache
def family_colour(family: Family, hues: Hues) -> Colour:
    return {
        Family.SWARM: hues.blue.mixed(ACCENT, 0.7),
        Family.BLAST: hues.red,
        Family.PIERCE: hues.magenta,
        Family.FIRE: hues.orange,
        Family.LIGHTNING: hues.yellow,
        Family.PRECISION: Colour(196, 204, 255),
        Family.TREASURE: hues.green,
    }[family]


def perk_colour(name: str, hues: Hues) -> Colour:
    """Give a perk's colour. Whatever else breaks bricks, such as the Surge, is gold."""
    return family_colour(PERKS[name].family, hues) if name in PERKS else GOLD


@art_cache
def icon(name: str, hues: Hues, size: int = SMALL) -> arcade.Texture:
    """Make a perk's icon. A fusion's is bright, with a dark glyph and a golden rim."""
    perk, colour = PERKS[name], perk_colour(name, hues)
    glyph = GLYPHS.get(name, UNKNOWN)
    if perk.parents:
        return _icon(perk.family, glyph, size, GOLD.mixed(WHITE, 0.4), colour, FIELD)
    face = colour.mixed(FIELD, 0.62)
    return _icon(perk.family, glyph, size, colour, face, colour.mixed(WHITE, 0.78))


@art_cache
def blank_icon(family: Family, glyph: str, size: int = SMALL) -> arcade.Texture:
    """Make the icon of a perk that is `LOCKED` or `UNKNOWN`."""
    return _icon(family, glyph, size, LINE, FIELD.mixed(LINE, 0.2), LINE.mixed(WHITE, 0.15))


@art_cache
def medal_icon(medal: Medal, won: bool) -> arcade.Texture:
    if won:
        return _icon(Family.SWARM, MEDAL_GLYPHS[medal], SMALL, GOLD.mixed(WHITE, 0.5), GOLD, FIELD)
    return blank_icon(Family.SWARM, MEDAL_GLYPHS[medal])


@art_cache
def gem_texture(hues: Hues) -> arcade.Texture:
    sketch, colour = Sketch(36, 36), family_colour(Family.TREASURE, hues)
    outline = _placed("G", 18, 17, 11)
    sketch.polygon(_placed("G", 18, 17, 13.5), FIELD).glow(colour, 2.5)
    sketch.polygon(outline, colour, colour.mixed(BLACK, 0.35))
    sketch.polygon([outline[4], *outline[:3]], colour.mixed(WHITE, 0.6))
    return sketch.polygon([(14, 15.5), (22, 15.5), outline[3]], colour.mixed(WHITE, 0.25)).texture()


@art_cache
def clover_texture() -> arcade.Texture:
    """Make the four golden leaves that turn behind each gem with Lucky strike."""
    sketch = Sketch(44, 44)
    for turn in range(0, 360, 90):
        for scale, colour in (1, FIELD), (0.8, GOLD):
            for lobe in -17, 17:
                sketch.disc(*polar(22, 22, 15, turn + lobe), 6.5 * scale, colour)
            stalk = [(22, 22), *(polar(22, 22, 15, turn + side * 38 * scale) for side in (-1, 1))]
            sketch.polygon(stalk, colour)
    return sketch.texture()


@art_cache
def fork_texture(hues: Hues) -> arcade.Texture:
    """Make the sign of a split: one path that parts in two, as on its icon."""
    sketch = Sketch(32, 32)
    for colour, girth in (FIELD, 3), (family_colour(Family.SWARM, hues).mixed(WHITE, 0.8), 0):
        for side in -1, 1:
            sketch.line([(16, 29), (16, 19), (16 + 9 * side, 8)], colour, 3 + girth)
            sketch.disc(16 + 9 * side, 8, 4 + girth / 2, colour)
    return sketch.texture()


@art_cache
def pop_texture(hues: Hues) -> arcade.Texture:
    """Make the jagged star of a spark's last pop."""
    sketch = Sketch(36, 36).polygon(star(18, 18, 18, 10.5, 8), FIELD)
    sketch.polygon(star(18, 18, 15, 8, 8), family_colour(Family.BLAST, hues))
    return sketch.polygon(star(18, 18, 8.5, 4.5, 8), hues.yellow.mixed(WHITE, 0.5)).texture()


@art_cache
def flame_texture(hues: Hues) -> arcade.Texture:
    """Make one of the flames that line the floor while Phoenix is ready."""
    sketch = Sketch(24, 32)
    for scale, colours in (1, (hues.red, hues.orange)), (0.58, (hues.orange, hues.yellow)):
        sketch.polygon([(12 + x * scale, 31 - y * scale) for x, y in _FLAME], *colours)
    return sketch.texture()


def _icon(
    family: Family, glyph: str, size: int, rim: Colour, face: Colour, ink: Colour
) -> arcade.Texture:
    side, plate = size * DENSITY, _PLATES[family]
    image = Image.new("RGBA", (side, side), (*rim[:3], 0))
    light = Image.linear_gradient("L").resize(image.size)
    ends = face.mixed(WHITE, 0.16), face.mixed(BLACK, 0.3)
    top, foot = (Image.new("RGBA", image.size, each) for each in ends)
    shaded = Image.composite(foot, top, light)
    for paint, scale in (rim, 1), (shaded, 0.88):
        pen = _Pen(side)
        pen.polygon([(x * scale, y * scale) for x, y in plate])
        image.paste(paint, mask=pen.mask())
    pen = _Pen(side)
    for letter, *numbers in map(str.split, glyph.split(";")):
        pen.mark(letter, [*map(float, numbers)])
    image.paste(ink, mask=pen.mask())
    return texture_of(image)


def _placed(shape: str, x: float, y: float, radius: float) -> list[Point]:
    return [(x + across * radius, y + down * radius) for across, down in pairs(*_SHAPES[shape])]


class _Pen:
    """A pen draws a glyph's marks on a mask."""

    def __init__(self, side: int) -> None:
        self._image = Image.new("L", (side * FINE, side * FINE))
        self._draw, self._unit, self._ink = ImageDraw.Draw(self._image), side * FINE / PLATE, 255

    def mask(self) -> Image.Image:
        return self._image.reduce(FINE)

    def polygon(self, points: list[Point]) -> None:
        self._draw.polygon(self._scaled(points), self._ink)

    def mark(self, letter: str, numbers: list[float]) -> None:
        self._ink = 0 if letter.islower() else 255
        match letter.upper(), numbers:
            case "L", _:
                self._line(pairs(*numbers))
            case "P", _:
                self.polygon(pairs(*numbers))
            case "D", _:
                for at in range(0, len(numbers), 3):
                    self.polygon(arc(*numbers[at : at + 3]))
            case "O" | "A", _:
                self._line(arc(*numbers))
            case "V", [x, y, way]:
                self._line([polar(x, y, -5.5, way - 42), (x, y), polar(x, y, -5.5, way + 42)])
            case "B", _:
                for x, y in pairs(*numbers):
                    box = Rect.around(x, y, 10, 4.6)
                    self._draw.rectangle(self._scaled([box[:2], (box.right, box.bottom)]), 255)
            case "_", [y]:
                self._line([(-7.5, y), (7.5, y)], 3.4)
            case "S", [x, y, radius]:
                self.polygon(star(x, y, radius, radius * 0.55, 8))
            case shape, [x, y, radius]:
                self.polygon(_placed(shape, x, y, radius))

    def _line(self, points: list[Point], width: float = STROKE) -> None:
        scaled = self._scaled(points)
        self._draw.line(scaled, self._ink, round(width * self._unit))
        for point in scaled:
            self._draw.circle(point, width * self._unit / 2 - 0.5, self._ink)

    def _scaled(self, points: list[Point]) -> list[Point]:
        return [((x + PLATE / 2) * self._unit, (y + PLATE / 2) * self._unit) for x, y in points]
