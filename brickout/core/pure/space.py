"""Where a ball can go: the swept move's geometry. The twin of ext/space.pxd.

A move is a staircase of steps one unit long, each taken as soon as the straight line starts on it,
x before y in a tie. A contact is the first step that would take the ball into something. So it
has one side and a whole-numbered place, and no rounding can put a ball inside anything.
"""

from itertools import compress, count

from brickout.core.events import MAX_BODY_TOUCHES, Thing
from brickout.core.headings import NO_SIDE, Side
from brickout.core.tables import OPEN
from brickout.core.validation import check_box
from brickout.core.world import World

TOP, RIGHT, BOTTOM, LEFT = map(int, Side)
BRICK, BOX, WALL, EDGE, BODY = map(int, Thing)
CELL_BITS = 40  # of the fraction, in a length that is measured in cells

Edges = tuple[int, int, int, int]  # left, top, right, bottom
Touch = tuple[int, int, int]  # a Thing, which one, and its kind


class Axis:
    """This holds the field, the grid, the boxes and the near bodies, as seen along x or along y."""

    def __init__(self, size: int, start: int, cell: int, cells: int, stride: int, forward: int):
        self.size = size
        self.start = start  # of the grid
        self.cell = cell
        self.inverse = (1 << CELL_BITS) // cell
        self.cells = cells
        self.stride = stride  # from one cell's index to the next
        self.forward = forward  # the Side that leads when the coordinate grows
        # Each box as its row, its two edges on this axis and its two on the other.
        self.boxes: list[tuple[int, int, int, int, int]] = []
        self.bodies: list[tuple[int, int, int, int, int]] = []


def span(axis: Axis, low: int, high: int) -> range:
    """List the cells between two coordinates, as their shares of a cell's index."""
    first = (low - axis.start) // axis.cell
    end = (high - 1 - axis.start) // axis.cell + 1
    stride = axis.stride
    return range(
        first * stride if first > 0 else 0,
        (end if end < axis.cells else axis.cells) * stride,
        stride,
    )


def next_line(axis: Axis, front: int, forward: bool) -> tuple[int, int, int]:
    """Find the next row or column that an edge enters, the steps to it, and how many are left."""
    cell, cells = axis.cell, axis.cells
    depth = front - axis.start if forward else axis.start + cells * cell - front
    passed = (depth + cell - 1) // cell if depth > 0 else 0
    left = cells - passed
    return passed if forward else left - 1, passed * cell - depth, left if left > 0 else 0


def drift(along: Axis, steps: int, move: int, sideways: int) -> int:
    """Return how far a ball has gone sideways when it is `steps` into its move along an axis."""
    if not sideways:
        return 0
    length = abs(move)
    tie = along.forward == BOTTOM  # x goes first
    gone = (steps * abs(sideways) + length - 1 + tie) // length
    return gone if sideways > 0 else -gone


class Space:
    """A space finds a ball's way among the walls, boxes, bricks and bodies of one world."""

    def __init__(self, world: World) -> None:
        bricks = world.bricks
        self.radius = world.radius
        self.walls = world.walls
        self.boxes = world.boxes
        self.bodies = world.bodies
        self.strength = bricks.strength
        self.kind = bricks.kind
        columns, rows = (bricks.columns, bricks.rows) if bricks.strength else (0, 0)
        self.x = Axis(world.width, bricks.left, bricks.cell_width, columns, 1, RIGHT)
        self.y = Axis(world.height, bricks.top, bricks.cell_height, rows, columns or 1, BOTTOM)
        self._checked: list[tuple[int, ...]] = []

    def read_boxes(self, ignored: int) -> None:
        """Check the boxes, and list the solid ones whose bits are not set in `ignored`."""
        boxes = self.boxes
        rows = list(zip(boxes.left, boxes.top, boxes.right, boxes.bottom, boxes.face, strict=True))
        if rows != self._checked:
            for row in rows:
                check_box(*row)
            self._checked = list(rows)
        self.x.boxes.clear()
        self.y.boxes.clear()
        for box, (left, top, right, bottom, _face) in enumerate(rows):
            if boxes.solid[box] and not ignored >> box & 1:
                self.x.boxes.append((box, left, right, top, bottom))
                self.y.boxes.append((box, top, bottom, left, right))

    def list_body(self, row: int) -> None:
        """Add a body to those that sweeps meet, for as long as they stand."""
        left, top, right, bottom = self.bodies.edges(row)
        self.x.bodies.append((row, left, right, top, bottom))
        self.y.bodies.append((row, top, bottom, left, right))

    def list_all_bodies(self) -> None:
        self.x.bodies, self.y.bodies = [], []
        for row in compress(count(), self.bodies.strength):
            self.list_body(row)

    def wall_gap(self, along: Axis, at: int, side: int) -> int:
        """Count the steps to the wall on one side. At an open edge, the centre counts."""
        gap = along.size - at if side == along.forward else at
        if self.walls[side] != OPEN:
            gap -= self.radius
        return gap if gap > 0 else 0

    def clearance(
        self, along: Axis, across: Axis, at: int, beside: int, move: int, sideways: int, reach: int
    ) -> int:
        """Count how many of the first `reach` steps along one axis are free."""
        radius = self.radius
        forward = move > 0
        front = at + radius if forward else at - radius
        reach = min(reach, self.wall_gap(along, at, along.forward ^ (0 if forward else 2)))

        for _box, low, high, first, last in along.boxes:
            gap = low - front if forward else front - high
            if 0 <= gap < reach:
                centre = beside + drift(along, gap, move, sideways)
                if first - radius < centre < last + radius:
                    reach = gap
        for body, low, high, first, last in along.bodies:
            gap = low - front if forward else front - high
            if 0 <= gap < reach and self.bodies.strength[body]:
                centre = beside + drift(along, gap, move, sideways)
                if first - radius < centre < last + radius:
                    reach = gap

        # Only a step over a line of the grid can meet a brick, so go from line to line.
        line, gap, lines = next_line(along, front, forward)
        while gap < reach and lines:
            centre = beside + drift(along, gap, move, sideways)
            base = line * along.stride
            for offset in span(across, centre - radius, centre + radius):
                if self.strength[base + offset]:
                    return gap
            gap += along.cell
            line += 1 if forward else -1
            lines -= 1
        return reach

    def sweep(self, x: int, y: int, dx: int, dy: int) -> tuple[int, int, int]:
        """Find how far a move gets in x and y, and the ball's side that stops it, or NO_SIDE."""
        gone_x, gone_y, side = dx, dy, NO_SIDE
        if dx:
            steps = self.clearance(self.x, self.y, x, y, dx, dy, abs(dx))
            if steps < abs(dx):
                gone_x, side = (steps, RIGHT) if dx > 0 else (-steps, LEFT)
                gone_y = drift(self.x, steps, dx, dy)
        if gone_y:
            steps = self.clearance(self.y, self.x, y, x, dy, dx, abs(gone_y))
            if steps < abs(gone_y):
                gone_y, side = (steps, BOTTOM) if dy > 0 else (-steps, TOP)
                gone_x = drift(self.y, steps, dy, dx)
        return gone_x, gone_y, side

    def touches(self, x: int, y: int, side: int) -> list[Touch]:
        """List all that lies against one side of a ball."""
        along, across, at, beside = (self.x, self.y, x, y) if side & 1 else (self.y, self.x, y, x)
        radius = self.radius
        forward = side == along.forward
        front = at + radius if forward else at - radius
        found = []

        line, gap, lines = next_line(along, front, forward)
        if lines and not gap:
            base = line * along.stride
            for offset in span(across, beside - radius, beside + radius):
                if self.strength[base + offset]:
                    found.append((BRICK, base + offset, self.kind[base + offset]))
        if along.bodies:
            found += [
                (BODY, body, self.bodies.kind[body])
                for body, low, high, first, last in along.bodies
                if front == (low if forward else high)
                and first - radius < beside < last + radius
                and self.bodies.strength[body]
            ][:MAX_BODY_TOUCHES]
        for box, low, high, first, last in along.boxes:
            if front == (low if forward else high) and first - radius < beside < last + radius:
                found.append((BOX, box, self.boxes.kind[box]))
        if not self.wall_gap(along, at, side):
            kind = self.walls[side]
            found.append((EDGE if kind == OPEN else WALL, side, kind))
        return found
