"""The cursor, the tool and the brush, and what they do to the document."""

from brickout.levels.document import Brush, Document, Place, brushes_at, line
from brickout.levels.kinds import BONUSES, BRICKS, GROWN
from brickout.levels.layers import layer_of
from brickout.levels.model import Group
from brickout.ui.input.actions import InputAction
from brickout.ui.screens.editor import keys

ENLARGES_FROM = 640  # pixels of a field's width; a narrower one is held back by its height
PALETTE_COLUMNS = 6
BRICK_BRUSHES = [Brush(char) for char in sorted(BRICKS, key=lambda char: char in GROWN)]
BONUS_BRUSHES = [Brush(name, bonus=True) for name in BONUSES.values()]
BRUSHES = BRICK_BRUSHES + BONUS_BRUSHES
PALETTE_ROWS = [
    brushes[first : first + PALETTE_COLUMNS]
    for brushes in (BRICK_BRUSHES, BONUS_BRUSHES)
    for first in range(0, len(brushes), PALETTE_COLUMNS)
]


class Tools:
    """These are the author's tools, and what the editor shows besides the document."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.tool = keys.PAINT
        self.brush = BRUSHES[0]
        self._cursor: Place = (0, 2)
        self.watching = False  # the groups move
        self._enlarged = False
        self._lists_groups = False
        self.in_palette = False  # the arrows move through the palette, and not over the grid
        self.held: InputAction | None = None  # the key or button that keeps a stroke going
        self._stroke = (self.cursor, self.brush)  # where it has got to, and what it lays

    @property
    def cursor(self) -> Place:
        """Give the cursor's place, which stays on the grid when that shrinks."""
        grid = self.document.level.grid
        return min(self._cursor[0], grid.columns - 1), min(self._cursor[1], grid.rows - 1)

    @property
    def cell(self) -> int:
        return self.cursor[1] * self.document.level.grid.columns + self.cursor[0]

    @property
    def lists_groups(self) -> bool:
        """Tell whether the list at the left is that of the level's groups, or of the levels."""
        return self._lists_groups or self.document.group is not None

    @property
    def can_enlarge(self) -> bool:
        return self.document.level.grid.width >= ENLARGES_FROM

    @property
    def is_enlarged(self) -> bool:
        """Tell whether a wide field has taken the room of the list at the left."""
        return self._enlarged and self.can_enlarge

    def toggle_enlarged(self) -> None:
        self._enlarged = not self._enlarged

    def on_grid(self, place: Place) -> bool:
        grid = self.document.level.grid
        return 0 <= place[0] < grid.columns and 0 <= place[1] < grid.rows

    def list_levels(self) -> None:
        self.choose_group(None)
        self._lists_groups = False

    def choose_group(self, group: int | None) -> None:
        """Paint into a group from now on or, given None, into the bricks that stand still."""
        self.release()
        self.document.choose(group)
        self._lists_groups = True

    def turn_group(self, way: int) -> None:
        layers = [None, *range(len(self.document.level.groups))]
        self.choose_group(layers[(layers.index(self.document.chosen) + way) % len(layers)])

    def add_group(self, like: Group | None = None) -> None:
        self.document.add_group(like)
        self.watching, self._lists_groups = False, True

    def toggle_watching(self) -> None:
        self.watching = not self.watching

    def use(self, tool: InputAction, held: InputAction) -> None:
        """Use a tool at the cursor. Painting and erasing follow it until `release`."""
        self.release()
        self.in_palette = False
        self.watching &= self.document.group is None  # a group is painted at rest
        if tool is keys.FILL:
            self.document.fill(self.cell, self.brush)
        elif tool is keys.PICK:
            self._pick()
        else:
            self.held = held
            self._stroke = self.cursor, self.brush.eraser if tool is keys.ERASE else self.brush
            self.move_to(self.cursor)

    def _pick(self) -> None:
        """Take the brush from the cursor's cell, in whichever group has something there."""
        document = self.document
        for group in document.chosen, *reversed(range(len(document.level.groups))), None:
            if brushes_at(layer_of(document.level, group), self.cell):
                if group != document.chosen:
                    self.choose_group(group)
                self.take(document.pick(self.cell, self.brush) or self.brush)
                return

    def release(self) -> None:
        self.held = None
        self.document.end_stroke()

    def move_to(self, place: Place) -> None:
        """Move the cursor. A stroke may leave the grid and come back; the cursor stays on it."""
        if self.on_grid(place):
            self._cursor = place
        if self.held:
            start, brush = self._stroke
            self.document.paint(line(start, place, self.document.level.grid), brush)
            self._stroke = place, brush

    def step(self, across: int, down: int) -> None:
        if not self.in_palette:
            if self.on_grid(place := (self.cursor[0] + across, self.cursor[1] + down)):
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
        """Take a brush, and a tool that paints with it."""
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
