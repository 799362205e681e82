"""Draws what the games on a text console share: its tube, its status line and glowing text."""

import math
from collections.abc import Sequence
from itertools import product

from PIL import Image

from brickout.ui import theme, typeset
from brickout.ui.art import console
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.drawing.still import Still
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import AnyScene
from brickout.ui.theme import BLACK, CONSOLE, WHITE, Colour

STATUS_Y = 40  # the middle of the status line
FADING = ".:+*#"  # what a lit cell shows, from nearly dark to bright
RIPPLE_SPEED = 260  # pixels a second
METER_CELLS = 16


class Tube:
    """A tube draws the console's case and glass, and paints them again when they should change."""

    def __init__(self) -> None:
        self._still = Still()
        self._painted: tuple[object, Image.Image] | None = None  # from what, and the result

    def prepare(
        self,
        phosphor: Colour,
        frames: Sequence[Rect],
        art: tuple[console.TextArt, Rect] | None = None,
        pit: Rect | None = None,
    ) -> None:
        """Paint the tube as `paint_tube` does, unless it already looks like that."""
        look = phosphor, frames, art, pit
        if not self._painted or self._painted[0] != look:
            self._painted = look, console.paint_tube(*look)

    def draw(self, canvas: Canvas) -> None:
        if self._painted:
            self._still.draw(canvas, self._painted[1], theme.CANVAS)


class Afterglow:
    """These are the character cells that something has lit, each fading through fainter glyphs."""

    def __init__(self, scene: AnyScene, area: Rect, cell_width: float, cell_height: float) -> None:
        self._scene = scene
        self._area = area
        self._cell = cell_width, cell_height
        self._stamps = Stamps(map(console.glyph, FADING))
        # For each column and row: when it lights, for how many seconds, how brightly, and in what.
        self._lit: dict[tuple[int, int], tuple[float, float, float, Colour]] = {}

    def clear(self) -> None:
        self._lit.clear()

    def light(
        self,
        x: float,
        y: float,
        colour: Colour,
        seconds: float,
        strength: float = 1,
        delay: float = 0,
    ) -> None:
        """Light the cell at a place for so many seconds, with a strength from 0 to 1."""
        if self._area.contains(x, y):
            cell = int(x // self._cell[0]), int(y // self._cell[1])
            self._lit[cell] = self._scene.time + delay, seconds, strength, colour

    def ripple(self, x: float, y: float, radius: float, colour: Colour) -> None:
        """Send a ring of characters out from a place, or light only the nearest for less motion."""
        width, height = self._cell
        radius = height if self._scene.particles.calm else radius
        across, down = int(radius // width), int(radius // height)
        for column, row in product(range(-across, across + 1), range(-down, down + 1)):
            if (out := math.hypot(column * width, row * height)) <= radius:
                place = x + column * width, y + row * height
                self.light(*place, colour, 0.3, 1 - 0.5 * out / radius, out / RIPPLE_SPEED)

    def draw(self, canvas: Canvas) -> None:
        (width, height), time = self._cell, self._scene.time
        for (column, row), (since, seconds, strength, colour) in list(self._lit.items()):
            if (left := 1 - (time - since) / seconds) <= 0:
                del self._lit[column, row]
            elif left <= 1:
                glyph = console.glyph(FADING[math.ceil(left * strength * len(FADING)) - 1])
                x, y = (column + 0.5) * width, (row + 0.5) * height
                self._stamps.put(glyph, x, y, tint=colour.faded(0.35 + left))
        self._stamps.draw(canvas)


def draw_readout(
    canvas: Canvas,
    label: str,
    value: str,
    x: float,
    phosphor: Colour,
    ink: Colour | None = None,
    align: Align = Align.LEFT,
) -> float:
    """Draw a label and its brighter value on the status line, and return where they end."""
    label = label.upper()
    indent = typeset.width_of(label, CONSOLE) + 12
    width = indent + typeset.width_of(value, theme.CONSOLE_LARGE)
    x -= width * align
    canvas.text(label, x, STATUS_Y + 3, CONSOLE, phosphor)
    canvas.text(value, x + indent, STATUS_Y, theme.CONSOLE_LARGE, ink or phosphor.mixed(WHITE, 0.7))
    return x + width


def draw_lives(canvas: Canvas, label: str, lives: int, full: int, x: float, ink: Colour) -> None:
    """Draw a label on the status line, with a ball for each life and a ring for each one lost."""
    x = draw_readout(canvas, label, "", x, ink)
    for index in range(max(lives, full)):
        colour, outline = (WHITE, 0) if index < lives else (ink.faded(0.5), 2)
        canvas.disc(x + 9 + 22 * index, STATUS_Y + 2, 8, colour, outline)


def draw_meter(canvas: Canvas, x: float, width: float, share: float, colour: Colour) -> None:
    """Draw a row of character cells on the status line, of which a share is lit."""
    lit, dark = math.ceil(share * METER_CELLS), colour.mixed(BLACK, 0.78)
    for index, cell in enumerate(Rect(x, STATUS_Y - 10, width, 21).columns(METER_CELLS, 3)):
        canvas.box(cell, colour if index < lit else dark)
