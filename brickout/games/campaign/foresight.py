"""Looking ahead for the bot: where a ball will come down, and what a shot would be worth."""

from collections.abc import Iterator
from typing import NamedTuple

from brickout.core.events import Contact, Thing
from brickout.core.headings import PIXEL, SINE_BITS, UNIT_X, UNIT_Y
from brickout.games.campaign.balls import RIDING_Y, mode
from brickout.games.campaign.field import BRICK_OF_KIND, CHAOTIC, ENERGY
from brickout.games.campaign.rules import Campaign
from brickout.levels.kinds import BONUSES, Family, Temper, chars_of

INTO = (0, -1), (1, 0), (0, 1), (-1, 0)  # one unit onward, by the side that touched
SOLID = frozenset(map(ord, chars_of(Family.SOLID)))  # the kinds that stop an energy ball
# What the bot thinks each capsule is worth, to aim for and to run for.
WORTH = {
    char: {Temper.GOOD: 3, Temper.NEUTRAL: 0, Temper.BAD: -2}[bonus.temper]
    for char, bonus in BONUSES.items()
} | {"m": 12, "l": 8, "*": 8, "b": 5, "p": 5, "+": 4, "&": 3, "!": -1, "0": 1, "1": 1, "2": 1}
# A first hit is worth 100; so much more for a brick that blows up or is half healed.
FAMILY_WORTH = {Family.EXPLOSIVE: 150, Family.REGENERATING: 30}


class Landing(NamedTuple):
    ticks: int
    x: int  # in the core's units
    bounces: int  # off bricks, on the way: the more there are, the less it is to be trusted


def _contacts(
    game: Campaign, x: int, y: int, heading: int, most: int
) -> Iterator[tuple[Contact, int]]:
    """Each contact with the heading that led to it, as if no brick broke."""
    cast, turns, kinds = game.sweeper.cast, game.tables.turns, game.state.world.bricks.kind
    ploughs = mode(game.state) % CHAOTIC == ENERGY
    for _ in range(most * 4 if ploughs else most):
        contact = cast(x, y, heading, False)
        yield contact, heading
        thing, which, x, y, side = contact
        if thing is Thing.EDGE:
            return
        if ploughs and thing is Thing.BRICK and kinds[which] not in SOLID:
            x, y = x + INTO[side][0], y + INTO[side][1]
        else:
            heading = turns[side][heading]


def landing(game: Campaign, ball: int, most: int) -> Landing | None:
    """Where a flying ball next comes down to the paddle, if that is within so many contacts."""
    balls = game.state.world.balls
    x, y = balls.x[ball], balls.y[ball]
    if y > RIDING_Y + 8 * PIXEL and UNIT_Y[balls.heading[ball]] > 0:
        return None
    length = bounces = 0
    for contact, heading in _contacts(game, x, y, balls.heading[ball], most):
        down = UNIT_Y[heading]
        if down > 0 and contact.y >= RIDING_Y:
            drop = max(RIDING_Y - y, 0)
            length += (drop << SINE_BITS) // down
            ticks = length // max(balls.speed[ball], 1)
            return Landing(ticks, x + drop * UNIT_X[heading] // down, bounces)
        length += (abs(contact.y - y) << SINE_BITS) // (abs(down) or 1)
        bounces += contact.thing is Thing.BRICK
        x, y = contact.x, contact.y
    return None


def worth(game: Campaign, x: int, heading: int, most: int) -> int:
    """Of a ball sent from the paddle: more for each brick that it meets, and the sooner."""
    state = game.state
    kinds, strength = state.world.bricks.kind, state.world.bricks.strength
    total, share, met = 0, 100, set()
    for contact, _heading in _contacts(game, x, RIDING_Y, heading, most):
        cell = contact.which
        if contact.thing is Thing.BRICK and cell not in met:
            met.add(cell)
            brick = BRICK_OF_KIND[kinds[cell]]
            if brick.breakable:
                capsule = WORTH.get(chr(state.bonuses[cell]), 0)
                value = 100 + FAMILY_WORTH.get(brick.family, 0) + 15 * capsule
                total += share * (value - 15 * (strength[cell] - 1))
                share = share * 2 // 3  # the brick may break, and then the path is a guess
            elif brick.family is Family.CHAOS:
                return total + share * 10
        share -= share // 12
    return total
