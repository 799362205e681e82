"""The cursor, the tool and the brush, and what they do to the document."""

from brickout.levels.document import Brush, Document, Place, line
from brickout.levels.kinds import BONUSES, BRICKS, GROWN
from brickout.levels.model import COLUMNS, ROWS
from brickout.ui.input.actions import InputAction
from brickout.ui.screens.editor import keys

PALETTE_COLUMNS = 6
BRICK_BRUSHES = [Brush(char) for char in sorted(BRICKS, key=lambda char: char in GROWN)]
BONUS_BRUSHES = [Brush(char, bonus=True) for char in BONUSES]
BRUSHES = BRICK_BRUSHES + BONUS_BRUSHES
PALETTE_ROWS = [
    brushes[first : first + PALETTE_COLUMNS]
    for brushes in (BRICK_BRUSHES, BONUS_BRUSHES)
    for first in range(0, len(brushes), PALETTE_COLUMNS)
]


def on_grid(place: Place) -> bool:
    return 0 <= place[0] < COLUMNS and 0 <= place[1] < ROWS


class Tools:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.tool = keys.PAINT
        self.brush = BRUSHES[0]
        self.cursor: Place = (0, 2)
        self.in_palette = False  # the arrows move through the palette, and not over the grid
        self.held: InputAction | None = None  # the key or button that keeps a stroke going
        self._stroke = (self.cursor, self.brush)  # where it has got to, and what it lays

    @property
    def cell(self) -> int:
        return self.cursor[1] * COLUMNS + self.cursor[0]

    def use(self, tool: InputAction, held: InputAction) -> None:
        """At the cursor. Painting and erasing go on wherever it moves, until `release`."""
        self.release()
        self.in_palette = False
        if tool is keys.FILL:
            self.document.fill(self.cell, self.brush)
        elif tool is keys.PICK:
            if picked := self.document.pick(self.cell, self.brush):
                self.take(picked)
        else:
            self.held = held
            self._stroke = self.cursor, self.brush.eraser if tool is keys.ERASE else self.brush
            self.move_to(self.cursor)

    def release(self) -> None:
        self.held = None
        self.document.end_stroke()

    def move_to(self, place: Place) -> None:
        """A stroke may leave the grid and come back; the cursor stays on it."""
        if on_grid(place):
            self.cursor = place
        if self.held:
            start, brush = self._stroke
            self.document.paint(line(start, place), brush)
            self._stroke = place, brush

    def step(self, across: int, down: int) -> None:
        if not self.in_palette:
            if on_grid(place := (self.cursor[0] + across, self.cursor[1] + down)):
                self.move_to(place)
        elif across:
            self.turn_brush(across)
        else:
            row = next(index for index, each in enumerate(PALETTE_ROWS) if self.brush in each)
            brushes = PALETTE_ROWS[(row + down) % len(PALETTE_ROWS)]
            self.take(brushes[min(PALETTE_ROWS[row].index(self.brush), len(brushes) - 1)])

    def choose(self, tool: InputAction) -> None:
        self.tool = tool

    def take(self, brush: Brush) -> None:
        """Whoever takes a brush means to use it."""
        self.brush = brush
        if self.tool is not keys.FILL:
            self.tool = keys.PAINT

    def turn_brush(self, way: int) -> None:
        self.take(BRUSHES[(BRUSHES.index(self.brush) + way) % len(BRUSHES)])

    def toggle_palette(self) -> None:
        self.release()
        self.in_palette = not self.in_palette

    def toggle_mirror(self) -> None:
        self.document.mirrored = not self.document.mirrored
