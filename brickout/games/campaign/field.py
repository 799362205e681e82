"""The campaign's field, in LBreakout's proportions, and what a ball does to each thing in it.

Lengths here are pixels from the top left corner inside the walls, with y downward.
"""

from functools import lru_cache

from brickout.core.headings import PIXEL, Side
from brickout.core.rng import Rng
from brickout.core.tables import DESTROY, Action, Reaction, Tables, fan
from brickout.core.world import Balls, Bricks, World, walls
from brickout.levels.kinds import BRICKS, EMPTY, Brick, Family
from brickout.levels.model import COLUMNS, ROWS

TICK_RATE = 120
CELL_WIDTH, CELL_HEIGHT = 40, 20
GRID_ROWS = ROWS + 1  # bricks can grow one row below a level's own
GRID_CELLS = COLUMNS * GRID_ROWS
WIDTH, HEIGHT = COLUMNS * CELL_WIDTH, 460
BALL_RADIUS = 6
MAX_BALLS = 24
PADDLE_TOP, PADDLE_HEIGHT = 420, 14
FLOOR_TOP, FLOOR_HEIGHT = 440, 6
CAPSULE_WIDTH, CAPSULE_HEIGHT = 40, 20

PADDLE_BOX, FLOOR_BOX = range(2)
# The core's kinds. A brick's is the code of the character that it was laid with.
WALL, PADDLE, STICKY_PADDLE, FLOOR = range(4)
KINDS = 128
# The core's modes: a ball's power, plus CHAOTIC while its bounces are random.
NORMAL, ENERGY, EXPLOSIVE, WEAK, CHAOTIC = range(5)

BRICK_OF_KIND = {ord(char): brick for char, brick in BRICKS.items()}


def _forms(brick: Brick) -> dict[int, Brick]:
    """What a brick can become by hits and by healing, by the strength that it then has."""
    while brick.stronger:
        brick = BRICKS[brick.stronger]
    forms = {}
    # To the core a wall is of strength 1, and takes no damage.
    for strength in range(max(brick.hits, 1), 0, -1):
        if brick.weaker != EMPTY and BRICKS[brick.weaker].hits == strength:
            brick = BRICKS[brick.weaker]
        forms[strength] = brick
    return forms


# FORMS[kind][strength] is the brick as it now looks.
FORMS = {kind: _forms(brick) for kind, brick in BRICK_OF_KIND.items()}


def centre_of(cell: int) -> tuple[int, int]:
    row, column = divmod(cell, COLUMNS)
    return column * CELL_WIDTH + CELL_WIDTH // 2, row * CELL_HEIGHT + CELL_HEIGHT // 2


def new_world(rng: Rng) -> World:
    """With no brick and no ball yet."""
    world = World(
        width=WIDTH * PIXEL,
        height=HEIGHT * PIXEL,
        radius=BALL_RADIUS * PIXEL,
        walls=walls(WALL, open_side=Side.BOTTOM),
        rng=rng,
        balls=Balls.empty(MAX_BALLS),
        bricks=Bricks.empty(COLUMNS, GRID_ROWS, CELL_WIDTH * PIXEL, CELL_HEIGHT * PIXEL),
    )
    world.boxes.add(0, PADDLE_TOP * PIXEL, PIXEL, PADDLE_HEIGHT * PIXEL, kind=PADDLE, face=Side.TOP)
    size = WIDTH * PIXEL, FLOOR_HEIGHT * PIXEL
    world.boxes.add(0, FLOOR_TOP * PIXEL, *size, kind=FLOOR, solid=False)
    return world


@lru_cache(maxsize=4)
def tables_for(widest_aim: int, off_level: int, off_upright: int, weak_percent: int) -> Tables:
    def react(mode: int, kind: int) -> Reaction:
        chaotic, power = divmod(mode, CHAOTIC)
        turn = Action.SCATTER if chaotic else Action.BOUNCE
        brick = BRICK_OF_KIND.get(kind)
        if brick is None:
            return Reaction({WALL: turn, STICKY_PADDLE: Action.STICK}.get(kind, Action.BOUNCE))
        if power == ENERGY and brick.family is not Family.SOLID:
            return Reaction(Action.PASS, DESTROY)
        if not brick.breakable:
            return Reaction(Action.SCATTER if brick.family is Family.CHAOS else turn)
        if power == EXPLOSIVE:
            return Reaction(turn, DESTROY)
        return Reaction(turn, damage=1, spare=weak_percent if power == WEAK else 0)

    return Tables(
        react,
        modes=2 * CHAOTIC,
        kinds=KINDS,
        aim=fan(widest_aim, narrowest=2),
        off_level=off_level,
        off_upright=off_upright,
    )
