"""The checks on what is given to the swept core. Both cores use them, so their errors agree."""

from brickout.core.arrays import Ints
from brickout.core.headings import HEADINGS, Side
from brickout.core.rng import MASK
from brickout.core.tables import OPEN, Tables
from brickout.core.world import (
    HELD,
    MAX_BALL_CELLS,
    MAX_BALLS,
    MAX_BODIES,
    MAX_BOXES,
    MAX_CELLS,
    MAX_RADIUS,
    MAX_SIZE,
    MAX_SPEED,
    MIN_CELL,
    NO_FACE,
    Bodies,
    World,
)

MAX_RUN = 1 << 30  # ticks in one call


def check_range(name: str, value: int, least: int, most: int) -> None:
    if not (isinstance(value, int) and least <= value <= most):
        raise ValueError(f"{name} must be a whole number from {least} to {most}")


def check_world(world: World, tables: Tables) -> None:
    """Check every size and range of a world that is about to be bound."""
    check_range("the field's width", world.width, 1, MAX_SIZE)
    check_range("the field's height", world.height, 1, MAX_SIZE)
    widest = min(world.width, world.height) // 2
    check_range("the balls' radius", world.radius, 1, min(MAX_RADIUS, widest))
    _check_arrays(world)
    _check_grid(world)
    check_counts(world, world.balls.capacity)
    _check_balls(world, tables)
    for box in range(len(world.boxes.left)):
        check_box(*world.boxes.edges(box), world.boxes.face[box])
    check_bodies(world.bodies)
    known = bytes(range(tables.kinds))
    walls = world.walls.replace(bytes([OPEN]), b"")
    kinds = world.bricks.kind, world.bodies.kind, world.boxes.kind, walls
    if any(column.translate(None, known) for column in kinds):
        raise ValueError(f"every brick, body, box and wall must be of a kind below {tables.kinds}")


def check_counts(world: World, capacity: int) -> None:
    """Check the two numbers that change outside the arrays."""
    check_range("the number of balls", world.balls.count, 0, capacity)
    check_range("the random state", world.rng.state, 1, MASK)


def check_box(left: int, top: int, right: int, bottom: int, face: int = NO_FACE) -> None:
    check_range("a box's left", left, -MAX_SIZE, 2 * MAX_SIZE)
    check_range("a box's top", top, -MAX_SIZE, 2 * MAX_SIZE)
    check_range("a box's right", right, left + 1, 2 * MAX_SIZE)
    check_range("a box's bottom", bottom, top + 1, 2 * MAX_SIZE)
    check_range("a box's face", face, 0, NO_FACE)


def check_bodies(bodies: Bodies) -> None:
    """Check every row, since one without strength moves too."""
    if not bodies.left:
        return
    for name, column, least, most in (
        ("left", bodies.left, -MAX_SIZE, MAX_SIZE),
        ("top", bodies.top, -MAX_SIZE, MAX_SIZE),
        ("width", bodies.width, 0, MAX_SIZE),
        ("height", bodies.height, 0, MAX_SIZE),
        ("dx", bodies.dx, -MAX_SPEED, MAX_SPEED),
        ("dy", bodies.dy, -MAX_SPEED, MAX_SPEED),
    ):
        for value in min(column), max(column):
            check_range(f"a body's {name}", value, least, most)


def check_cast(x: int, y: int, heading: int, width: int, height: int) -> None:
    check_range("x", x, 0, width)
    check_range("y", y, 0, height)
    check_range("a heading", heading, 0, HEADINGS - 1)


def check_rectangles(edges: Ints) -> None:
    if not isinstance(edges, Ints) or len(edges) % 4:
        raise ValueError("rectangles are Ints, four to each: left, top, right and bottom")


def refuse_ball(ball: int) -> ValueError:
    return ValueError(f"ball {ball} has a place, heading, speed or mode that no ball can have")


def _check_arrays(world: World) -> None:
    balls, bricks, boxes = world.balls.columns(), world.bricks, world.boxes.columns()
    bodies = world.bodies.columns()
    numbers = *balls[:5], *boxes[:4], *bodies[:6]
    small = *balls[5:], *boxes[4:], *bodies[6:], bricks.strength, bricks.kind, world.walls
    if not (
        all(isinstance(column, Ints) for column in numbers)
        and all(isinstance(column, bytearray) for column in small)
        and len(set(map(id, numbers + small))) == len(numbers + small)
    ):
        raise ValueError("each array of a world must be an Ints or a bytearray of its own")
    for name, columns, most in (
        ("balls", balls, MAX_BALLS),
        ("boxes", boxes, MAX_BOXES),
        ("bodies", bodies, MAX_BODIES),
    ):
        if len(set(map(len, columns))) > 1 or len(columns[0]) > most:
            raise ValueError(f"the arrays of the {name} must be of one length, {most} at most")
    if len(world.walls) != len(Side):
        raise ValueError("a field has four sides")


def _check_grid(world: World) -> None:
    bricks = world.bricks
    smallest = max(MIN_CELL, -(-2 * world.radius // MAX_BALL_CELLS))
    for start, cell, count, size in (
        (bricks.left, bricks.cell_width, bricks.columns, world.width),
        (bricks.top, bricks.cell_height, bricks.rows, world.height),
    ):
        check_range("the grid's corner", start, 0, size)
        check_range("a cell's size", cell, smallest, MAX_SIZE)
        check_range("the cells each way, inside the field,", count, 0, (size - start) // cell)
    if not len(bricks.strength) == len(bricks.kind) == bricks.columns * bricks.rows <= MAX_CELLS:
        raise ValueError(f"a grid has a strength and a kind for each cell, {MAX_CELLS} at most")


def _check_balls(world: World, tables: Tables) -> None:
    balls = world.balls
    for name, column, most in (
        ("x", balls.x, world.width),
        ("y", balls.y, world.height),
        ("heading", balls.heading, HEADINGS - 1),
        ("speed", balls.speed, MAX_SPEED),
        ("mode", balls.mode, tables.modes - 1),
        ("status", balls.status, HELD + len(world.boxes.left) - 1),
    ):
        if used := column[: balls.count]:
            check_range(f"a ball's {name}", min(used), 0, most)
            check_range(f"a ball's {name}", max(used), 0, most)
