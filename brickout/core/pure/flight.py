"""Free flight, which is most balls in most ticks. The twin of ext/flight.pxi."""

from collections.abc import Iterator

from brickout.core.headings import HEADINGS, SINE_BITS, SINE_HALF, UNIT_X, UNIT_Y
from brickout.core.pure.space import Space
from brickout.core.world import MAX_SPEED, Balls


def fly(space: Space, balls: Balls, modes: int) -> Iterator[int]:
    """Move each flying ball that has nothing near its path, and yield the rows of the others.

    This is only a short cut: the full sweep would move such a ball to the same place.
    """
    xs, ys, strength, radius = balls.x, balls.y, space.strength, space.radius
    width, height, boxes = space.x.size, space.y.size, space.x.boxes
    grid_left, cell_width, columns = space.x.start, space.x.cell, space.x.cells
    grid_top, cell_height, rows = space.y.start, space.y.cell, space.y.cells

    for ball, x, y, heading, speed, mode, status in zip(
        range(balls.count), xs, ys, balls.heading, balls.speed, balls.mode, balls.status,
        strict=False,
    ):  # fmt: skip
        if status:
            continue
        if not (0 <= heading < HEADINGS and 0 <= speed <= MAX_SPEED and mode < modes):
            yield ball
            continue
        to_x = x + ((speed * UNIT_X[heading] + SINE_HALF) >> SINE_BITS)
        to_y = y + ((speed * UNIT_Y[heading] + SINE_HALF) >> SINE_BITS)

        # The rectangle around the whole move.
        left, right = (x - radius, to_x + radius) if x < to_x else (to_x - radius, x + radius)
        top, bottom = (y - radius, to_y + radius) if y < to_y else (to_y - radius, y + radius)
        near = left < 0 or right > width or top < 0 or bottom > height
        for _box, box_left, box_right, box_top, box_bottom in boxes:
            if bottom > box_top and top < box_bottom and right > box_left and left < box_right:
                near = True

        row, last_row = (top - grid_top) // cell_height, (bottom - 1 - grid_top) // cell_height
        if row < rows and last_row >= 0 and not near:
            first, last = (left - grid_left) // cell_width, (right - 1 - grid_left) // cell_width
            first = first if first > 0 else 0
            last = last if last < columns else columns - 1
            row = row if row > 0 else 0
            while row <= last_row and row < rows and not near:
                cell, end = row * columns + first, row * columns + last
                while cell <= end and not strength[cell]:
                    cell += 1
                near = cell <= end
                row += 1

        if near:
            yield ball
        else:
            xs[ball], ys[ball] = to_x, to_y
