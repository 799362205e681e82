"""The transition tables of a level: what each mode of ball does to each kind of thing."""

from enum import IntFlag
from functools import lru_cache

from brickout.core.tables import DESTROY, Action, Reaction, Report, Tables, fan
from brickout.games.breakout.stats import Stats
from brickout.levels.kinds import BRICKS, EMPTY, SOLID, Brick, Family

# The core's kinds. A brick keeps the kind that it was laid with, however it wears.
WALL, PADDLE, STICKY_PADDLE, FLOOR, WEAK_SPOT = range(5)
KINDS = 128
BODIES_MOVED = True  # for `Sweeper.step`: `Motion` has moved them. A keyword would be slower
FULL_STRENGTH = 255  # of a boss's weak spot, at the start of each tick


class Mode(IntFlag):
    """A ball's mode in the core is the sum of its powers."""

    PIERCING = 1
    EXPLOSIVE = 2
    WEAK = 4
    CHAOTIC = 8


def mode_of(stats: Stats) -> int:
    return stats.piercing | stats.explosive << 1 | stats.weak << 2 | stats.chaotic << 3


def kind_of(brick: Brick) -> int:
    return ord(brick.char)


def _forms(brick: Brick) -> dict[int, Brick]:
    """List what a brick can become by hits and by healing, by the strength that it then has."""
    while brick.stronger:
        brick = BRICKS[brick.stronger]
    forms = {}
    # To the core a wall is of strength 1, and takes no damage.
    for strength in range(max(brick.hits, 1), 0, -1):
        if brick.weaker != EMPTY and BRICKS[brick.weaker].hits == strength:
            brick = BRICKS[brick.weaker]
        forms[strength] = brick
    return forms


BRICK_OF_KIND = {kind_of(brick): brick for brick in BRICKS.values()}
# FORMS[kind][strength] is the brick as it now looks.
FORMS = {kind: _forms(brick) for kind, brick in BRICK_OF_KIND.items()}
# A boss's target is a solid brick, but for the times when it is open.
ARMOUR = kind_of(BRICKS[SOLID])
BRICK_OF_KIND[WEAK_SPOT] = Brick(SOLID, Family.ARMOURED, hits=1, points=0)
FORMS[WEAK_SPOT] = dict.fromkeys(range(1, FULL_STRENGTH + 1), BRICK_OF_KIND[WEAK_SPOT])


def ball_tables(stats: Stats) -> Tables:
    angles = stats.widest_aim, stats.off_level, stats.off_upright
    return _ball_tables(*angles, stats.damage, stats.weak_percent)


@lru_cache(maxsize=4)
def _ball_tables(aim: int, off_level: int, off_upright: int, damage: int, spare: int) -> Tables:
    piercing, explosive, weak, chaotic = map(int, Mode)

    def react(mode: int, kind: int) -> Reaction:
        turn = Action.SCATTER if mode & chaotic else Action.BOUNCE
        brick = BRICK_OF_KIND.get(kind)
        if brick is None:
            return Reaction({WALL: turn, STICKY_PADDLE: Action.STICK}.get(kind, Action.BOUNCE))
        if kind == WEAK_SPOT:
            return Reaction(turn, damage=1)  # the rules add the rest of a ball's blow
        if mode & piercing and brick.family is not Family.SOLID:
            return Reaction(Action.PASS, DESTROY)
        if not brick.breakable:
            return Reaction(Action.SCATTER if brick.family is Family.CHAOS else turn)
        if mode & explosive:
            return Reaction(turn, DESTROY)
        return Reaction(turn, damage, spare if mode & weak else 0)

    return Tables(
        react,
        modes=sum(Mode) + 1,
        kinds=KINDS,
        aim=fan(aim, narrowest=2),
        off_level=off_level,
        off_upright=off_upright,
    )


def _shot_reaction(_mode: int, kind: int) -> Reaction:
    brick = BRICK_OF_KIND.get(kind)
    return Reaction(Action.END, damage=int(brick is not None and brick.breakable))


def _spark_reaction(_mode: int, kind: int) -> Reaction:
    brick = BRICK_OF_KIND.get(kind)
    if brick and brick.breakable:
        return Reaction(damage=1)
    # Scattered, a swarm finds its way round walls and into pockets.
    return Reaction(Action.SCATTER if brick else Action.BOUNCE, report=Report.NEVER)


SHOT_TABLES = Tables(_shot_reaction, kinds=KINDS)
SPARK_TABLES = Tables(_spark_reaction, kinds=KINDS, aim=fan(50), off_level=15, report_losses=False)
