"""Fighter's ship, raiders and bombs, and the city that they fight over."""

import arcade
from PIL import Image

from brickout.core.rng import Rng
from brickout.games.fighter.rules import COLUMNS, ROWS
from brickout.ui import theme
from brickout.ui.art.backdrop import SCATTERED
from brickout.ui.art.painting import Painting
from brickout.ui.backend.memory import art_cache
from brickout.ui.drawing.sketch import IRON, STEEL, Sketch, Symmetric, lit, shaded
from brickout.ui.rect import Rect
from brickout.ui.theme import ACCENT, FIELD, GOLD, HUES, WHITE, Colour

CELL_WIDTH, CELL_HEIGHT = 15, 24
MARGIN = 40  # of scenery on each side of the grid
SKY = Rect(-MARGIN, 0, COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2)
GROUND = SKY.bottom - 16
DUSK = HUES.magenta.mixed(HUES.blue, 0.35).mixed(FIELD, 0.62)
STAR = theme.MUTED.faded(0.5)


@art_cache
def ship(frame: int) -> arcade.Texture:
    sketch = Symmetric(88, 64)
    sketch.flames(11, 46, 8, 9 + 4 * frame, ACCENT).pods(11, 32, 9, 16, IRON)
    sketch.plates([(5, 22), (36, 38), (37, 45), (5, 42)], STEEL)
    sketch.plates([(20, 30), (28, 34), (28, 44), (20, 43.4)], ACCENT)
    sketch.pods(35, 27, 5, 20, ACCENT).pods(0, 5, 3.5, 14, IRON)
    sketch.plates([(0, 10), (5, 18), (8, 34), (6, 46), (0, 48)], lit(STEEL, 0.6))
    return sketch.glass(29, 8, 15, ACCENT).glow(ACCENT.faded(0.45), 2.5).texture()


@art_cache
def enemy(look: int, colour: Colour, frame: int) -> arcade.Texture:
    """Sketch an enemy five columns wide, with room for its glow."""
    sketch = Symmetric(86, 40)
    (_saucer, _bat, _crab, _ram)[look](sketch, colour, frame)
    return sketch.glow(colour.faded(0.5), 2).texture()


def _eyes(sketch: Symmetric, apart: float, y: float, radius: float) -> None:
    sketch.lamps(apart, y, radius, WHITE).lamps(apart * 0.92, y + radius * 0.3, radius / 2, FIELD)


def _saucer(sketch: Symmetric, colour: Colour, frame: int) -> None:
    sketch.glass(16, 28, 22, colour)
    _eyes(sketch, 0, 13.5, 4.5)
    sketch.oval(Rect(26, 24, 34, 9), IRON).oval(Rect(6, 17, 74, 13), lit(colour), shaded(colour))
    for index in range(4):
        sketch.lamps(9.5 * index, 24.5 - index**2 / 7, 2, WHITE if index % 2 == frame else FIELD)


def _bat(sketch: Symmetric, colour: Colour, frame: int) -> None:
    tip = 8 + 15 * frame
    wing = [(6, 15), (21, 8 + 4 * frame), (38, tip), (30, 20 + 5 * frame), (23, 20), (16, 27)]
    sketch.plates([*wing, (6, 24)], colour).seams(wing[:3], lit(colour, 0.5), 1.6)
    sketch.plates([(2, 13), (9, 5), (10, 17)], colour).pods(0, 10, 22, 21, colour)
    _eyes(sketch, 5, 18, 3.8)
    sketch.plates([(2, 26), (5.5, 26), (3.8, 33)], WHITE)


def _crab(sketch: Symmetric, colour: Colour, frame: int) -> None:
    for leg in (6, 13):
        sketch.seams([(leg, 24), (leg + 6, 28), (leg + 2 + 5 * frame, 33)], shaded(colour), 2.4)
    sketch.seams([(14, 22), (24, 24), (30, 19)], shaded(colour, 0.2), 3.5)
    gape = 1 + 3 * frame
    sketch.plates([(28, 22), (24, 14), (30 - gape, 6), (31, 14), (32 + gape, 6), (38, 16)], colour)
    sketch.oval(Rect(24, 13, 38, 16), lit(colour), shaded(colour))
    _eyes(sketch, 7, 11.5, 4.2)
    sketch.seams([(0, 24), (5, 22.5)], FIELD, 1.4)


def _ram(sketch: Symmetric, colour: Colour, frame: int) -> None:
    """Sketch the enemy that looks like a brick with engines."""
    sketch.flames(31, 26, 8, 6 + 4 * frame, GOLD).seams([(18, 19), (30, 19)], IRON, 5)
    sketch.pods(31, 9, 12, 18, STEEL).pods(31, 14, 12, 4, colour)
    sketch.box(Rect(21, 8, 44, 23), lit(colour), 4, shaded(colour))
    _eyes(sketch, 9, 18, 4.4)
    sketch.seams([(3, 15.5), (15, 11.5)], FIELD, 2.6).seams([(0, 26), (7, 27)], FIELD, 1.6)


@art_cache
def bomb() -> arcade.Texture:
    sketch = Symmetric(26, 34)
    sketch.plates([(0, 12), (2, 7), (6, 5), (5, 14)], STEEL).pods(0, 10, 11, 18, theme.DANGER)
    return sketch.pods(0, 16, 11, 3.5, WHITE).glow(theme.DANGER, 2.4).texture()


@art_cache
def moon() -> arcade.Texture:
    pale = theme.LINE.mixed(DUSK, 0.25)
    sketch = Sketch(120, 120).disc(60, 60, 44, lit(pale, 0.1), shaded(pale, 0.35))
    for x, y, radius in (46, 44, 9), (76, 66, 12), (48, 78, 6), (72, 36, 4), (32, 62, 3):
        sketch.disc(x, y, radius, FIELD.faded(0.3), FIELD.faded(0.08))
    return sketch.glow(pale.faded(0.6), 6).texture()


def _towers(stream: str, lowest: int, highest: int) -> list[Rect]:
    rng, x, towers = Rng.seeded(0, stream), SKY.x, []
    while x < SKY.right:
        width, height = rng.between(4, 8) * 9, rng.between(lowest, highest)
        towers.append(Rect(x, GROUND - height, width, height).overlap(SKY))
        x += width + rng.below(12)
    return towers


def _windows(towers: list[Rect]) -> list[Rect]:
    rng = Rng.seeded(0, "windows")
    return [
        Rect(tower.x + x, tower.y + y, 3, 4)
        for tower in towers
        for x in range(7, int(tower.width) - 6, 9)
        for y in range(7, int(tower.height) - 34, 10)
        if rng.one_in(3)
    ]


def night() -> Image.Image:
    """Paint a city at dusk, the size of `SKY`."""
    width, height = round(SKY.width), round(SKY.height)
    column = Image.new("RGB", (1, height))
    column.putdata([FIELD.mixed(DUSK, min(y / (GROUND - 60), 1) ** 3)[:3] for y in range(height)])
    painting = Painting(column.resize((width, height)))
    for across, down, size in SCATTERED:
        painting.disc(across * width, down * 400, 0.5 + size, STAR)
    near = _towers("near", 40, 90)
    for rects, colour in (
        (_towers("far", 70, 135), DUSK.mixed(FIELD, 0.55)),
        (near, FIELD),
        (_windows(near), GOLD.faded(0.4)),
        ([Rect(SKY.x, GROUND, width, height - GROUND)], theme.PANEL),
        ([Rect(SKY.x, GROUND, width, 2)], theme.LINE),
    ):
        for rect in rects:
            painting.box(rect.moved(MARGIN, 0), colour)
    return painting.image()
