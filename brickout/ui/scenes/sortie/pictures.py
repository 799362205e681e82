"""Sortie's craft, enemies and shots. The craft and shots point up, and the enemies down."""

from collections.abc import Iterator
from itertools import product

import arcade

from brickout.games.sortie.rules import CRAFT_HEIGHT, CRAFT_WIDTH, FRAMES
from brickout.games.sortie.tuning import Kind
from brickout.ui import theme
from brickout.ui.backend.memory import art_cache
from brickout.ui.drawing.sketch import IRON, STEEL, Sketch, Symmetric, lit, shaded
from brickout.ui.rect import Rect
from brickout.ui.theme import ACCENT, DANGER, FIELD, GOLD, GOOD, WHITE, Colour, Hues

LIVERIES = (ACCENT, GOLD, GOOD)  # by craft
PAINT = lit(STEEL, 0.6)


def enemy_colour(kind: Kind, hues: Hues) -> Colour:
    return (hues.red, hues.yellow, hues.orange, hues.magenta, hues.blue, hues.red)[kind]


def everything(hues: Hues) -> Iterator[arcade.Texture]:
    for kind, frame in product(Kind, range(2)):
        yield enemy(kind, enemy_colour(kind, hues), frame)
    for model, frame in product(range(len(LIVERIES)), range(FRAMES)):
        yield craft(model, frame)
    for colour in LIVERIES:
        yield from (bolt(colour), missile(colour, False), missile(colour, True))
    yield from (orb(), seeker(False), seeker(True))


@art_cache
def craft(model: int, frame: int) -> arcade.Texture:
    """Sketch a craft whose wings fill most of its hit box, so that no hit looks like a miss."""
    sketch = Symmetric(CRAFT_WIDTH, CRAFT_HEIGHT)
    (_kestrel, _condor, _swift)[model](sketch, LIVERIES[model], (12, 19, 15)[frame])
    return sketch.glow(FIELD, 1).texture()


def _kestrel(sketch: Symmetric, colour: Colour, flame: float) -> None:
    sketch.flames(6, 76, 8, flame, colour).pods(6, 58, 9, 20, IRON)
    sketch.pods(13, 14, 3.5, 34, IRON).plates([(4, 18), (19, 26), (19, 30), (4, 29)], colour)
    sketch.plates([(4, 30), (29, 50), (29, 62), (4, 58)], PAINT)
    sketch.plates([(18, 41.2), (23, 45.2), (23, 61), (18, 60.2)], colour)
    sketch.pods(27.5, 22, 5, 44, STEEL).pods(27.5, 22, 5, 9, colour)
    sketch.plates([(7, 62), (21, 73), (21, 78), (7, 73)], colour)
    sketch.plates([(0, 2), (4, 12), (7, 34), (7, 62), (0, 73)], PAINT)
    sketch.glass(31, 8, 20, colour).seams([(0, 47), (0, 68)], IRON, 1.5)


def _condor(sketch: Symmetric, colour: Colour, flame: float) -> None:
    sketch.flames(19, 76, 10, flame, colour).pods(0, 3, 4, 16, IRON).pods(19, 9, 4, 16, IRON)
    sketch.plates([(0, 66), (28, 67), (28, 74), (0, 73)], colour)
    sketch.plates([(0, 24), (31, 32), (31, 48), (0, 54)], PAINT)
    sketch.plates([(26, 30.7), (31, 32), (31, 48), (26, 49)], colour)
    sketch.pods(19, 18, 11, 60, STEEL).pods(19, 18, 11, 11, colour).pods(19, 52, 5, 20, IRON)
    sketch.plates([(0, 10), (6, 15), (9, 32), (7, 54), (0, 62)], PAINT)
    sketch.glass(30, 10, 17, colour).seams([(0, 46), (5, 50)], colour, 2.5)


def _swift(sketch: Symmetric, colour: Colour, flame: float) -> None:
    sketch.flames(0, 76, 13, flame, colour).pods(0, 60, 13, 18, IRON)
    sketch.pods(19, 20, 5, 28, STEEL).pods(19, 20, 5, 7, DANGER)
    sketch.plates([(4, 42), (26, 30), (29, 13), (31, 42), (6, 66)], PAINT)
    sketch.plates([(25, 30.5), (29, 13), (31, 42), (25, 47.7)], colour)
    sketch.plates([(5, 58), (25, 70), (27, 79), (5, 71)], colour)
    sketch.plates([(0, 1), (3, 14), (7, 44), (6, 66), (0, 70)], PAINT)
    sketch.glass(36, 8, 22, colour).seams([(0, 53), (0, 66)], colour, 2)


@art_cache
def enemy(kind: Kind, colour: Colour, frame: int) -> arcade.Texture:
    draw = (_dart, _weaver, _raider, _gunship, _hunter, _dreadnought)[kind]
    return draw(colour, frame).glow(FIELD, 1.2).texture()


def _dart(colour: Colour, frame: int) -> Symmetric:
    sketch = Symmetric(48, 60).flames(0, 15, 8, -8 - 5 * frame, GOLD)
    sketch.plates([(0, 18), (20, 9), (18, 26), (0, 48)], colour)
    sketch.seams([(16, 15), (14, 26), (7, 35)], lit(colour, 0.7), 1.5)
    return sketch.plates([(0, 12), (5, 14), (5, 34), (0, 52)], STEEL).glass(31, 6, 12, colour)


def _weaver(colour: Colour, frame: int) -> Symmetric:
    sketch, beat = Symmetric(56, 52), 4 * frame
    sketch.plates([(4, 24), (16, 10 + beat), (26, 9 + beat), (22, 21 + beat), (4, 30)], PAINT)
    sketch.plates([(4, 28), (23, 27 + beat), (20, 36 + beat), (4, 33)], STEEL)
    sketch.pods(0, 5, 15, 26, colour).pods(0, 12, 14, 3, FIELD).pods(0, 19, 15, 3, FIELD)
    return sketch.pods(0, 38, 3, 11, STEEL).pods(0, 27, 17, 15, colour).lamps(4.5, 36, 2.8, FIELD)


def _raider(colour: Colour, frame: int) -> Symmetric:
    sketch = Symmetric(56, 60).flames(6, 16, 6, -8 - 4 * frame, GOLD).pods(6, 13, 7, 12, IRON)
    sketch.plates([(0, 18), (14, 17), (24, 28), (20, 52), (14, 34), (0, 32)], colour)
    sketch.seams([(14, 21), (20.5, 29), (19.5, 41)], lit(colour, 0.7), 1.5)
    return sketch.pods(0, 34, 3.5, 14, STEEL).pods(0, 17, 15, 23, STEEL).glass(30, 8, 10, colour)


def _gunship(colour: Colour, frame: int) -> Symmetric:
    sketch = Symmetric(100, 76)
    sketch.seams([(8, 52), (16, 66)], STEEL, 4).pods(0, 50, 5, 22, STEEL)
    sketch.plates([(0, 22), (34, 26), (34, 44), (0, 52)], IRON).pods(0, 4, 5, 18, IRON)
    sketch.lamps(31, 35, 17, colour).lamps(31, 35, 13.5, FIELD)
    for across, down in ((12, 0), (0, 12)) if frame else ((8.5, 8.5), (8.5, -8.5)):
        sketch.seams([(31 - across, 35 - down), (31 + across, 35 + down)], theme.MUTED, 3)
    sketch.lamps(31, 35, 3.5, WHITE).plates([(0, 6), (13, 4), (11, 11), (0, 13)], colour)
    sketch.plates([(0, 12), (10, 17), (15, 40), (10, 58), (0, 62)], colour)
    return sketch.seams([(0, 24), (8, 27)], shaded(colour, 0.5), 2).glass(45, 13, 16, GOLD)


def _hunter(colour: Colour, frame: int) -> Symmetric:
    sketch = Symmetric(76, 80).flames(11, 14, 8, -8 - 5 * frame, GOLD)
    sketch.plates([(0, 16), (16, 11), (33, 26), (33, 42), (0, 50)], colour)
    for x, top in (26, 34), (17, 38):
        sketch.pods(x, top, 7, 28, PAINT).pods(x, top + 20, 7, 9, DANGER)
    sketch.seams([(15, 17), (28, 28)], lit(colour, 0.7), 2)
    sketch.plates([(0, 12), (9, 18), (11, 46), (0, 72)], STEEL)
    return sketch.glass(39, 14, 14, DANGER).lamps(0, 39, 2 + frame, WHITE)


def _dreadnought(colour: Colour, frame: int) -> Symmetric:
    sketch = Symmetric(250, 160)
    for x, top in (24, 20), (54, 28), (84, 36):
        sketch.flames(x, top + 2, 14, -14 - 7 * frame, GOLD).pods(x, top, 18, 30, IRON)
    sketch.plates([(0, 30), (66, 40), (118, 56), (121, 96), (96, 116), (40, 112), (0, 128)], IRON)
    sketch.plates([(30, 44), (66, 48), (108, 62), (110, 90), (92, 106), (40, 102)], theme.MUTED)
    sketch.plates([(104, 48), (120, 42), (123, 100), (108, 126), (104, 96)], colour)
    for course in range(3):  # armour of bricks
        for x in range(38 + 8 * (course % 2), 70, 16):
            sketch.pods(x, 54 + 9 * course, 14.5, 7.5, shaded(colour, 0.1 * course))
    for x, y in (84, 92), (56, 98):
        sketch.pods(x - 4, y, 4.5, 34, STEEL).pods(x + 4, y, 4.5, 34, STEEL)
        sketch.lamps(x, y, 13, FIELD).pods(x, y - 11, 22, 22, colour).lamps(x, y, 4, GOLD)
    sketch.pods(0, 120, 9, 36, STEEL)
    sketch.plates([(0, 16), (16, 24), (30, 60), (30, 108), (12, 140), (0, 142)], STEEL)
    sketch.plates([(0, 112), (22, 104), (10, 132), (0, 134)], colour)
    for y in (32, 39, 46):
        sketch.seams([(0, y), (10, y)], theme.RAISED, 3)
    sketch.lamps(0, 80, 22, theme.RAISED).glass(80, 33, 33, lit(colour, 0.25 * frame))
    return sketch.pods(0, 69, 6, 22, FIELD)


@art_cache
def bolt(colour: Colour) -> arcade.Texture:
    sketch = Sketch(16, 34).box(Rect(5.5, 5, 5, 24), WHITE, 2.5, colour.faded(0.5))
    return sketch.glow(colour, 2).texture()


@art_cache
def missile(colour: Colour, burning: bool) -> arcade.Texture:
    sketch = Symmetric(22, 46)
    if burning:
        sketch.flames(0, 31, 7, 13, GOLD)
    sketch.plates([(0, 22), (7, 32), (0, 30)], colour).pods(0, 12, 7, 19, WHITE)
    return sketch.pods(0, 11, 7, 8, colour).glow(colour, 2).texture()


@art_cache
def orb() -> arcade.Texture:
    """Sketch an enemy's shot, which is round where the craft's are long."""
    sketch = Sketch(28, 28).disc(14, 14, 8, FIELD).glow(DANGER, 2.6)
    return sketch.disc(14, 14, 7, DANGER).disc(14, 14, 4, WHITE).texture()


@art_cache
def seeker(burning: bool) -> arcade.Texture:
    """Sketch an enemy's missile: an orb with barbs, so that its shape tells friend from foe."""
    sketch = Symmetric(38, 56)
    if burning:
        sketch.flames(0, 36, 9, 18, GOLD)
    sketch.plates([(0, 14), (6, 22), (15, 40), (0, 34)], DANGER).glow(FIELD, 1.5).glow(DANGER, 2.6)
    return sketch.lamps(0, 28, 8.5, FIELD).lamps(0, 28, 7, DANGER).lamps(0, 28, 4, WHITE).texture()
