"""Maze's walls, gems, exit and explorer, each drawn for a tile of `TILE` units."""

import arcade

from brickout.ui import theme
from brickout.ui.backend.memory import art_cache
from brickout.ui.drawing.sketch import IRON, STEEL, Sketch, Symmetric, lit, shaded
from brickout.ui.rect import Rect
from brickout.ui.theme import ACCENT, FIELD, GOLD, GOOD, WHITE, Colour

TILE = 60
FACE = 14  # the height of a wall's front, where it shows


@art_cache
def wall(hue: Colour, front: bool, pattern: int) -> arcade.Texture:
    """Sketch opaque brickwork. With `front` there is floor below, and so its side is seen."""
    stone = hue.mixed(theme.LINE, 0.55).mixed(FIELD, 0.12)
    sketch = Sketch(TILE, TILE)
    sketch.box(sketch.rect, shaded(stone, 0.45))
    for course in range(4):
        for index, left in enumerate(range(-15 * (course % 2), TILE, 30)):
            whole = 0 <= left <= TILE - 30  # a half must match the one in the next tile
            tone = shaded(stone, 0.07 * ((pattern + course * 2 + index * 5) % 3) if whole else 0.07)
            sketch.box(
                Rect(left + 1, course * 15 + 1, 28, 13), lit(tone, 0.1), 2, shaded(tone, 0.1)
            )
    if front:
        side = Rect(0, TILE - FACE, TILE, FACE)
        sketch.box(side, shaded(stone, 0.45), 0, shaded(stone, 0.7))
        sketch.box(side._replace(y=side.y - 1.5, height=2), lit(stone, 0.35))
        for x in (15, 45):
            sketch.box(Rect(x - 0.7, side.y + 1, 1.4, FACE), shaded(stone, 0.75))
    return sketch.texture()


@art_cache
def gem() -> arcade.Texture:
    sketch = Symmetric(TILE, TILE)
    sketch.plates([(0, 17), (9, 17), (16, 26), (0, 46)], GOLD).glow(GOLD, 4.5)
    sketch.plates([(0, 17), (9, 17), (16, 26), (0, 26)], lit(GOLD, 0.45))
    sketch.polygon([(30, 17), (37, 26), (23, 26)], lit(GOLD, 0.85))
    return sketch.polygon([(23, 26), (37, 26), (30, 46)], lit(GOLD, 0.35), GOLD).texture()


@art_cache
def way_out(unlocked: bool) -> arcade.Texture:
    """Sketch a pad on the floor, with arrows once it works and a padlock until then."""
    sketch = Symmetric(TILE, TILE)
    colour, pad = (GOOD if unlocked else IRON), sketch.rect.inset(6)
    sketch.box(pad, colour, 10).glow(colour, 2.5).box(pad.inset(2.5), colour.mixed(FIELD, 0.75), 8)
    if unlocked:
        for y in (18, 31):
            sketch.seams([(0, y), (11, y + 10)], lit(GOOD, 0.5), 4.5)
    else:
        sketch.seams([(0, 17), (4, 18), (6, 22), (6, 29)], theme.MUTED, 3)
        sketch.box(Rect(19, 27, 22, 17), STEEL, 3, IRON).pods(0, 31, 4, 9, FIELD)
    return sketch.texture()


@art_cache
def explorer(across: int, down: int, blinking: bool = False) -> arcade.Texture:
    """Sketch a small round robot, looking that way."""
    sketch = Symmetric(TILE, TILE)
    x, y = 30 + 4 * across, 30 + 3 * down
    sketch.pods(9, 45, 12, 8, ACCENT).pods(19, 26, 7, 13, ACCENT)
    sketch.line([(30, 14), (30 - 2 * across, 8)], STEEL, 2).disc(30 - 2 * across, 7, 3.2, GOLD)
    sketch.disc(30, 31, 18, WHITE, theme.MUTED).box(Rect.around(x, y, 26, 16), FIELD, 8)
    for side in (-5.5, 5.5):
        eye = Rect.around(x + side + across, y + down / 2, 5, 1.8 if blinking else 8)
        sketch.box(eye, lit(ACCENT), 2.5)
    return sketch.glow(ACCENT.faded(0.6), 2.5).texture()
