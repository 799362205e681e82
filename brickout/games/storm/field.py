"""Storm's field as the core sees it. Lengths are in pixels."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from brickout.core.arrays import Ints
from brickout.core.headings import PIXEL
from brickout.core.tables import Reaction, Report, Tables, fan
from brickout.core.world import Balls
from brickout.games.breakout.field import Field
from brickout.games.storm.paint import FULL, X, Y, noise
from brickout.levels.picture import COLUMNS, ROWS, Picture

FIELD = Field(
    width=1240,
    height=604,
    columns=COLUMNS,
    rows=ROWS,
    cell_width=2,
    cell_height=2,
    grid_left=20,  # balls can get round the picture
    grid_top=20,
    paddle_top=572,
    paddle_height=16,
    capsule_width=64,
    capsule_height=30,
    ball_radius=3 * PIXEL // 2,
    most_balls=20_000,
)

SOLID = 0  # the one kind of wall, box and brick
PLAIN, BURNING = range(2)  # ball modes
DAMAGE = 1, 3  # by mode
CRUST = 12  # cells; within this depth of the open air a brick is weaker


def swarm_tables(damage: Sequence[int]) -> Tables:
    """Make the tables of a swarm, given the damage that each mode of ball does."""
    return Tables(
        lambda mode, _kind: Reaction(damage=damage[mode], report=Report.NEVER),
        modes=len(damage),
        aim=fan(62, narrowest=4),
        off_level=24,
        off_upright=4,
        report_losses=False,
    )


TABLES = swarm_tables(DAMAGE)


def strengths(picture: Picture, average: int) -> bytearray:
    """Work out the hits that each brick takes.

    The crust is weak, so that the first balls bite. Soft veins let the swarm tunnel in.
    """
    veins = np.minimum(FULL // 8 + 8 * np.abs(noise(X, Y, 56, 7, 2) - FULL // 2), FULL)
    hardness = picture.hardness * veins
    inside = picture.hardness > 0
    scale = average * int(np.count_nonzero(inside))
    hits = np.clip(hardness * scale // int(hardness.sum()), 1, 255)
    depth = np.zeros_like(hits)
    for _ in range(CRUST):
        depth += inside
        around = np.pad(inside, ((1, 0), (1, 1)), "edge")
        around = np.pad(around, ((0, 1), (0, 0)))
        inside = inside & around[:-2, 1:-1] & around[2:, 1:-1] & around[1:-1, :-2]
        inside &= around[1:-1, 2:]
    return bytearray(np.where(depth, 1 + (hits - 1) * depth**2 // CRUST**2, 0).astype(np.uint8))


def packed(balls: Balls) -> Balls:
    """Keep only the rows in use, less the columns that are the same for every ball."""
    count = balls.count
    x, y, heading = (Ints(each[:count].tobytes()) for each in (balls.x, balls.y, balls.heading))
    return replace(
        Balls.empty(0), count=count, x=x, y=y, heading=heading, status=balls.status[:count]
    )


def unpacked(balls: Balls, capacity: int) -> Balls:
    """Give the same balls, with room for all that there can be."""
    count, roomy = balls.count, Balls.empty(capacity)
    for name in "x", "y", "heading", "status":
        column = getattr(balls, name)
        if not 0 <= count <= len(column) <= capacity:
            raise ValueError(f"there are up to {capacity} balls, each with its {name}")
        getattr(roomy, name)[:count] = column[:count]
    roomy.count = count
    return roomy
