"""Looking ahead for the bot: where a ball will come down, and what a shot would be worth.

It sees a moving brick where that is now, and so is wrong about one that moves on, as a player is.
"""

from collections.abc import Iterator
from typing import NamedTuple

from brickout.arithmetic import clamp
from brickout.core.events import Contact, Thing
from brickout.core.headings import PIXEL, SINE_BITS, UNIT_X, UNIT_Y
from brickout.games.breakout import bricks
from brickout.games.breakout.boss import weak_spots
from brickout.games.breakout.contacts import BRICK_OF_KIND, FORMS, WEAK_SPOT
from brickout.games.breakout.effects import Temper
from brickout.games.breakout.level_round import LevelRound
from brickout.games.breakout.round import Round
from brickout.games.breakout.state import BallState, LevelState
from brickout.levels.kinds import Brick, Family

INTO = (0, -1), (1, 0), (0, 1), (-1, 0)  # one unit onward, by the side that touched
# What the bot thinks a capsule is worth, to aim for and to run for.
TEMPER_WORTH = {Temper.GOOD: 3, Temper.NEUTRAL: 0, Temper.BAD: -2}
CAPSULE_WORTH = {
    "energy_ball": 12, "extra_life": 8, "explosive_ball": 8, "extra_ball": 5, "gun": 5, "widen": 4,
    "more_time": 3, "reset": -1, "points_200": 1, "points_500": 1, "points_1000": 1,
}  # fmt: skip
# A first hit is worth 100; so much more for a brick that blows up or is half healed.
FAMILY_WORTH = {Family.EXPLOSIVE: 150, Family.REGENERATING: 30}
WEAK_SPOT_WORTH = 300


class Landing(NamedTuple):
    """A landing says when and where a ball will come down to the paddle."""

    ticks: int
    x: int  # in the core's units
    bounces: int  # off bricks, on the way: the more there are, the less it is to be trusted


def capsule_worth(play: LevelRound, name: str) -> int:
    return CAPSULE_WORTH.get(name, TEMPER_WORTH[play.effects[name].temper])


def targets(state: LevelState) -> list[int]:
    """List the bricks to aim for: a boss's weak spots, or else all that have to go."""
    return [state.field.cells + row for row in weak_spots(state)] or bricks.standing(state)


def _brick(play: Round[BallState], contact: Contact) -> Brick | None:
    """Give the brick that a contact is with, as it was laid."""
    if contact.thing is Thing.BRICK:
        return BRICK_OF_KIND[play.world.bricks.kind[contact.which]]
    if contact.thing is Thing.BODY:
        return BRICK_OF_KIND[play.world.bodies.kind[contact.which]]
    return None


def _contacts(
    play: Round[BallState], x: int, y: int, heading: int, most: int
) -> Iterator[tuple[Contact, int]]:
    """Yield each contact with the heading that led to it, as if no brick broke."""
    cast, turns = play.sweeper.cast, play.tables.turns
    piercing = play.stats.piercing
    for _ in range(most * 4 if piercing else most):
        contact = cast(x, y, heading, False)
        yield contact, heading
        thing, _which, x, y, side = contact
        if thing is Thing.EDGE:
            return
        brick = _brick(play, contact) if piercing else None
        if brick and brick.family is not Family.SOLID:
            x, y = x + INTO[side][0], y + INTO[side][1]
        else:
            heading = turns[side][heading]


def landing(play: Round[BallState], ball: int, most: int) -> Landing | None:
    """Find where a flying ball next comes down, if that is within so many contacts."""
    balls, riding_y = play.world.balls, play.state.field.riding_y
    x, y = balls.x[ball], balls.y[ball]
    if y > riding_y + 8 * PIXEL and UNIT_Y[balls.heading[ball]] > 0:
        return None
    length = bounces = 0
    for contact, heading in _contacts(play, x, y, balls.heading[ball], most):
        down = UNIT_Y[heading]
        if down > 0 and contact.y >= riding_y:
            drop = max(riding_y - y, 0)
            length += (drop << SINE_BITS) // down
            ticks = length // max(balls.speed[ball], 1)
            return Landing(ticks, x + drop * UNIT_X[heading] // down, bounces)
        length += (abs(contact.y - y) << SINE_BITS) // (abs(down) or 1)
        bounces += contact.thing in bricks.THINGS
        x, y = contact.x, contact.y
    return None


def _is_breakable(play: LevelRound, contact: Contact) -> bool:
    brick = _brick(play, contact)
    return brick is not None and brick.breakable


def will_hit(play: LevelRound, ball: int, most: int) -> bool:
    """Tell whether a flying ball meets a brick that can break within so many contacts."""
    balls = play.world.balls
    path = _contacts(play, balls.x[ball], balls.y[ball], balls.heading[ball], most)
    return any(_is_breakable(play, contact) for contact, _heading in path)


def is_exposed(play: LevelRound, x: int, y: int) -> bool:
    """Tell whether a ball that rose straight up from a place would meet a brick that can break."""
    radius = play.world.radius
    x = clamp(x, radius, play.world.width - radius)
    return _is_breakable(play, play.sweeper.cast(x, y, 0, False))


def worth(play: LevelRound, x: int, heading: int, most: int) -> int:
    """Rate a ball sent from the paddle: more for each brick that it meets, and the sooner."""
    state = play.state
    total, share, met = 0, 100, set()
    for contact, _heading in _contacts(play, x, state.field.riding_y, heading, most):
        brick = _brick(play, contact)
        if brick and (cell := bricks.cell_of(state, contact)) not in met:
            met.add(cell)
            store, index = bricks.slot(state, cell)
            if brick.breakable:
                capsule = capsule_worth(play, state.hidden[cell]) if cell in state.hidden else 0
                value = 100 + FAMILY_WORTH.get(brick.family, 0) + 15 * capsule
                value += WEAK_SPOT_WORTH if store.kind[index] == WEAK_SPOT else 0
                total += share * (
                    value - 15 * (FORMS[store.kind[index]][store.strength[index]].hits - 1)
                )
                share = share * 2 // 3  # the brick may break, and then the path is a guess
            elif brick.family is Family.CHAOS:
                return total + share * 10
        share -= share // 12
    return total
