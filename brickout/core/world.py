"""The state of the swept core: balls, bricks, bodies and boxes, in arrays that both cores share.

Rules may read and write any array between steps. A core finds such changes by itself.
"""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Self

from brickout.core.arrays import Ints
from brickout.core.headings import HEADINGS, PIXEL, Side
from brickout.core.rng import Rng
from brickout.core.tables import OPEN, Tables

# The limits, and the largest products that follow from them in the compiled core:
#   speed * sine            2**16 * 2**14, in 32 bits
#   length * length         2**28 * 2**28, in 64 bits (a cast, or a box that pushes a ball)
#   length * sine or aims   2**27 * 2**14, in 64 bits
MAX_SIZE = 1 << 25  # of the field, each way: 32,768 pixels
MAX_SPEED = 1 << 16  # 64 pixels a tick
MAX_RADIUS = 1 << 16
MIN_CELL = PIXEL
MAX_CELLS = 1 << 24
MAX_BALL_CELLS = 8  # a ball is at most this many cells wide and high
MAX_BALLS = 1 << 20
MAX_BOXES = 16
MAX_BODIES = 4096

# A ball's status.
FLYING = 0
GONE = 1  # lost or spent; it keeps its row until `Sweeper.remove_gone`
STUCK = 2  # at rest
HELD = 3  # HELD + n rides the face of box n

NO_FACE = 4

_RELEASED = bytes(GONE if status == GONE else FLYING for status in range(256))


@dataclass(slots=True)
class Balls:
    """One row of these arrays is one ball. The first `count` rows are in use."""

    count: int
    x: Ints  # of the centre
    y: Ints
    heading: Ints
    speed: Ints
    tag: Ints  # the rules' own; it stays with a ball that changes its row
    mode: bytearray
    status: bytearray

    @classmethod
    def empty(cls, capacity: int) -> Self:
        x, y, heading, speed, tag = (Ints.zeros(capacity) for _ in range(5))
        return cls(0, x, y, heading, speed, tag, bytearray(capacity), bytearray(capacity))

    @property
    def capacity(self) -> int:
        return len(self.x)

    def columns(self) -> tuple[Ints | bytearray, ...]:
        return self.x, self.y, self.heading, self.speed, self.tag, self.mode, self.status

    def add(
        self,
        x: int,
        y: int,
        heading: int,
        speed: int,
        *,
        tag: int = 0,
        mode: int = 0,
        status: int = FLYING,
    ) -> int | None:
        """Add a ball and return its row, or None if there is no room for it."""
        ball = self.count
        if ball == self.capacity:
            return None
        values = x, y, heading, speed, tag, mode, status
        for column, value in zip(self.columns(), values, strict=True):
            column[ball] = value
        self.count += 1
        return ball

    def multiply(self, factor: int, spread: int, tables: Tables, rng: Rng) -> int:
        """Make `factor` balls of each, as far as there is room, and return how many are new.

        A copy is turned from its parent by 1 to `spread` degrees, either way.
        """
        parents = self.count
        for _ in range(factor - 1):
            start, end = self.count, min(self.count + parents, self.capacity)
            if start == end:
                break
            for column in self.columns():
                memoryview(column)[start:end] = memoryview(column)[: end - start]
            turns = [
                rng.choice((-1, 1)) * rng.between(1, spread) % HEADINGS
                for _ in range(min(end - start, 61))  # enough to look random; then they repeat
            ]
            for first, turn in enumerate(turns, start):
                turned = tables.allowed[turn:] + tables.allowed[:turn]
                rows = slice(first, end, len(turns))
                self.heading[rows] = Ints([turned[heading] for heading in self.heading[rows]])
            self.count = end
        return self.count - parents

    def set_speed(self, speed: int) -> None:
        memoryview(self.speed)[: self.count] = Ints([speed]) * self.count

    def set_mode(self, mode: int) -> None:
        self.mode[: self.count] = bytes([mode]) * self.count

    def release(self) -> None:
        """Let every held or stuck ball fly."""
        self.status[: self.count] = self.status[: self.count].translate(_RELEASED)


@dataclass(slots=True, frozen=True)
class Bricks:
    """This is a grid inside the field, one byte a cell, row after row. Strength 0 is no brick."""

    columns: int = 0
    rows: int = 0
    cell_width: int = MAX_SIZE
    cell_height: int = MAX_SIZE
    left: int = 0
    top: int = 0
    strength: bytearray = field(default_factory=bytearray)
    kind: bytearray = field(default_factory=bytearray)  # stays as it was when a brick breaks

    @classmethod
    def empty(
        cls, columns: int, rows: int, cell_width: int, cell_height: int, left: int = 0, top: int = 0
    ) -> Self:
        strength, kind = bytearray(columns * rows), bytearray(columns * rows)
        return cls(columns, rows, cell_width, cell_height, left, top, strength, kind)

    def put(self, column: int, row: int, strength: int, kind: int = 0) -> None:
        """Set one cell's brick. A refusal leaves the grid as it was."""
        if not (0 <= column < self.columns and 0 <= row < self.rows):
            raise IndexError(f"the grid has no cell at column {column}, row {row}")
        cell = row * self.columns + column
        self.strength[cell], self.kind[cell] = bytes((strength, kind))

    def count(self) -> int:
        return len(self.strength) - self.strength.count(0)

    def edges(self, cell: int) -> tuple[int, int, int, int]:
        """Return a cell's left, top, right and bottom."""
        if not 0 <= cell < len(self.strength):
            raise IndexError(f"the grid has no cell {cell}")
        row, column = divmod(cell, self.columns)
        left, top = self.left + column * self.cell_width, self.top + row * self.cell_height
        return left, top, left + self.cell_width, top + self.cell_height


@dataclass(slots=True, frozen=True)
class Bodies:
    """This holds bricks that are free of the grid, one a row. Strength 0 is no body."""

    left: Ints
    top: Ints
    width: Ints
    height: Ints
    dx: Ints  # units a tick
    dy: Ints
    strength: bytearray
    kind: bytearray
    group: bytearray  # the rules' own

    @classmethod
    def empty(cls, count: int) -> Self:
        left, top, width, height, dx, dy = (Ints.zeros(count) for _ in range(6))
        strength, kind, group = (bytearray(count) for _ in range(3))
        return cls(left, top, width, height, dx, dy, strength, kind, group)

    def columns(self) -> tuple[Ints | bytearray, ...]:
        geometry = self.left, self.top, self.width, self.height, self.dx, self.dy
        return *geometry, self.strength, self.kind, self.group

    def count(self) -> int:
        return len(self.strength) - self.strength.count(0)

    def edges(self, row: int) -> tuple[int, int, int, int]:
        """Return a body's left, top, right and bottom."""
        if row < 0:
            raise IndexError(f"there is no body {row}")
        left, top = self.left[row], self.top[row]
        return left, top, left + self.width[row], top + self.height[row]


@dataclass(slots=True, frozen=True)
class Boxes:
    """Each row is a paddle or a floor. `Sweeper.place_box` moves one, and balls in its way."""

    left: Ints = field(default_factory=Ints)
    top: Ints = field(default_factory=Ints)
    right: Ints = field(default_factory=Ints)
    bottom: Ints = field(default_factory=Ints)
    kind: bytearray = field(default_factory=bytearray)
    face: bytearray = field(default_factory=bytearray)  # the Side that aims and holds, or NO_FACE
    solid: bytearray = field(default_factory=bytearray)

    def columns(self) -> tuple[Ints | bytearray, ...]:
        return self.left, self.top, self.right, self.bottom, self.kind, self.face, self.solid

    def add(
        self,
        left: int,
        top: int,
        width: int,
        height: int,
        *,
        kind: int = 0,
        face: int = NO_FACE,
        solid: bool = True,
    ) -> int:
        """Add a box and return its row. All boxes are added before a core is bound."""
        # Converting first refuses a bad value before any column has grown.
        values = *Ints((left, top, left + width, top + height)), *bytes((kind, face, solid))
        for column, value in zip(self.columns(), values, strict=True):
            column.append(value)
        return len(self.left) - 1

    def edges(self, box: int) -> tuple[int, int, int, int]:
        """Return a box's left, top, right and bottom."""
        if box < 0:
            raise IndexError(f"there is no box {box}")
        return self.left[box], self.top[box], self.right[box], self.bottom[box]


@dataclass(slots=True, frozen=True)
class World:
    """A world holds a field from (0, 0) to (`width`, `height`), and all that is in it."""

    width: int
    height: int
    radius: int  # of every ball, which collides as a square
    walls: bytearray  # the kind of the wall on each Side, or OPEN
    rng: Rng  # for scatters and spared hits
    balls: Balls
    bricks: Bricks = field(default_factory=Bricks)
    boxes: Boxes = field(default_factory=Boxes)

    @property
    def bodies(self) -> Bodies:
        """Give no bodies. Only a `MovingWorld` has them, so other snapshots need not say so."""
        return _NO_BODIES

    def copy(self) -> Self:
        return deepcopy(self)

    def has_ball_in(self, left: int, top: int, right: int, bottom: int) -> bool:
        """Say whether a ball overlaps a rectangle. Ask before making a brick appear there."""
        balls, radius = self.balls, self.radius
        return any(
            left - radius < balls.x[ball] < right + radius
            and top - radius < balls.y[ball] < bottom + radius
            and balls.status[ball] != GONE
            for ball in range(balls.count)
        )


@dataclass(slots=True, frozen=True)
class MovingWorld(World):
    """A moving world holds a field that also has bodies."""

    bodies: Bodies = field(default_factory=lambda: Bodies.empty(0))


_NO_BODIES = Bodies.empty(0)


def walls(kind: int = 0, *, open_side: Side | None = None) -> bytearray:
    """Make a field's four walls of one kind, with perhaps one side left open."""
    return bytearray(OPEN if side is open_side else kind for side in Side)
