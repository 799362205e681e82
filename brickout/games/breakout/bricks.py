"""What bricks do: take hits, heal, blow up, grow and let their capsules fall.

A brick is known by its cell. Those that move are numbered on from the grid's last cell.
"""

from itertools import compress, count

from brickout.arithmetic import clamp
from brickout.core import events as core
from brickout.core.headings import PIXEL
from brickout.core.world import Bodies, Bricks
from brickout.games.breakout.contacts import BRICK_OF_KIND, FORMS, WEAK_SPOT, kind_of
from brickout.games.breakout.effects import Temper
from brickout.games.breakout.events import (
    Blast,
    BrickBroken,
    BrickGrew,
    BrickHealed,
    BrickHit,
    Cause,
)
from brickout.games.breakout.round import Round
from brickout.games.breakout.state import MAX_FUSES, BallState, LevelState
from brickout.levels.course import all_hidden, course_of
from brickout.levels.kinds import BREAKABLE, BRICKS, EMPTY, GROWN, Brick, Family

BLAST_DAMAGE = 4  # to a boss's weak spot: half a ball's
THINGS = core.Thing.BRICK, core.Thing.BODY  # the core's names for a still brick and a moving one

_BREAKABLE = frozenset(map(ord, BREAKABLE))  # kinds
_POSSIBLE = {(0, 0)} | {(kind, strength) for kind in FORMS for strength in (0, *FORMS[kind])}


def slot(state: LevelState, cell: int) -> tuple[Bricks | Bodies, int]:
    """Give the arrays that hold a brick's strength and kind, and its index in them."""
    row = cell - len(state.world.bricks.kind)
    return (state.world.bricks, cell) if row < 0 else (state.world.bodies, row)


def cell_of(state: LevelState, contact: core.Event | core.Contact) -> int:
    """Give the number of the brick that the core has met."""
    return contact.which + (state.field.cells if contact.thing is core.Thing.BODY else 0)


def centre_of(state: LevelState, cell: int) -> tuple[int, int]:
    """Give the place, in pixels, at which a brick is now."""
    row = cell - state.field.cells
    return state.field.centre_of(cell) if row < 0 else centre_of_body(state, row)


def centre_of_body(state: LevelState, row: int) -> tuple[int, int]:
    """Give the place, in pixels, at which a moving brick is now."""
    left, top, right, bottom = state.world.bodies.edges(row)
    return (left + right) // (2 * PIXEL), (top + bottom) // (2 * PIXEL)


def lay(play: Round[LevelState]) -> None:
    """Stand all the level's bricks, with the capsules that they hide."""
    state, bricks = play.state, play.world.bricks
    bricks.strength[:] = bricks.kind[:] = bytes(state.field.cells)
    state.hidden = all_hidden(state.level, state.field.cells)
    state.remaining = 0
    state.healing.clear()
    state.fuses.clear()
    chars = state.level.bricks.ljust(state.field.cells, EMPTY) + course_of(state.level).bricks
    for cell, char in enumerate(chars):
        if char != EMPTY:
            _put(play, cell, BRICKS[char])
    state.remaining += state.level.boss.hits if state.level.boss else 0
    state.to_break = state.remaining


def _put(play: Round[LevelState], cell: int, brick: Brick) -> None:
    state, (store, index) = play.state, slot(play.state, cell)
    store.kind[index], store.strength[index] = kind_of(brick), max(brick.hits, 1)
    state.remaining += brick.breakable
    if brick.stronger:
        state.healing[cell] = state.ticks + play.stats.healing


def _all(state: LevelState) -> tuple[bytearray, bytearray]:
    """Copy the kind and the strength of every brick, still or moving."""
    bricks, bodies = state.world.bricks, state.world.bodies
    return bricks.kind + bodies.kind, bricks.strength + bodies.strength


def check(state: LevelState, boss_hits: int = 0) -> None:
    """Raise ValueError for bricks that play cannot lead to."""
    kinds, strengths = _all(state)
    if not _POSSIBLE.issuperset(zip(kinds, strengths, strict=True)):
        raise ValueError("a brick is of no known kind or strength")
    if state.remaining != len(standing(state)) + boss_hits:
        raise ValueError("the bricks are miscounted")
    cells = [*state.hidden, *state.healing, *(cell for cell, _due in state.fuses)]
    if max(cells, default=0) >= len(kinds):
        raise ValueError("a cell is outside the grid")


def brick_at(state: LevelState, cell: int) -> Brick | None:
    """Give the brick as it looks now: armour that has been hit once is the next weaker armour."""
    store, index = slot(state, cell)
    strength = store.strength[index]
    return FORMS[store.kind[index]][strength] if strength else None


def picture(state: LevelState) -> str:
    """Write the grid's bricks as a level would have them now."""
    forms = (brick_at(state, cell) for cell in range(state.field.cells))
    return "".join(brick.char if brick else EMPTY for brick in forms)


def standing(state: LevelState) -> list[int]:
    """List the cells of the bricks that still have to go."""
    kinds, strengths = _all(state)
    return [cell for cell in compress(count(), strengths) if kinds[cell] in _BREAKABLE]


def multiplier(play: Round[BallState]) -> int:
    """Give the factor by which the combo now raises a brick's points."""
    return clamp(1 + play.state.combo // play.stats.combo_step, 1, play.stats.top_multiplier)


def smash(play: Round[LevelState], cell: int, cause: Cause) -> None:
    """Break a standing brick outright, by something other than a ball or a shot."""
    store, index = slot(play.state, cell)
    strength, store.strength[index] = store.strength[index], 0
    _damaged(play, cell, store.kind[index], strength, strength, cause)


def hit(play: Round[LevelState], contact: core.Event, cause: Cause, blast: bool = False) -> None:
    """Follow up a hit that the core has made. With `blast`, a brick that breaks blows up."""
    cell, damage = cell_of(play.state, contact), contact.damage
    if contact.kind != WEAK_SPOT:
        _damaged(play, cell, contact.kind, contact.strength + damage, damage, cause, blast)
    elif cause is Cause.BALL and play.state.fight:
        play.state.fight.struck = contact.which


def _damaged(
    play: Round[LevelState],
    cell: int,
    kind: int,
    strength: int,
    damage: int,
    cause: Cause,
    blast: bool = False,
) -> None:
    """Do all that follows once a brick of this kind and strength has taken the damage."""
    state, laid, form = play.state, BRICK_OF_KIND[kind], FORMS[kind][strength]
    x, y = centre_of(state, cell)
    if damage and laid.family is Family.REGENERATING:
        state.healing.pop(cell, None)
        if damage < strength:
            state.healing[cell] = state.ticks + play.stats.healing
    if damage < strength:
        play.events.append(BrickHit(x, y, cell, form, damage > 0))
        return

    state.remaining -= laid.breakable
    state.quiet = 0
    # What goes up with a boss earns no combo, or it would pay to leave bricks standing.
    if not (state.fight and state.fight.is_dying):
        state.raise_combo(1)
    factor, capsule = multiplier(play), state.hidden.pop(cell, None)
    if capsule and cause is Cause.SPARK and _burns(play, capsule):
        capsule = None
    points = play.earn(laid.points * factor)
    play.events.append(
        BrickBroken(x, y, cell, form, cause, points, state.combo, factor, capsule is not None)
    )
    if capsule:
        play.drop(capsule, x, y)
    if blast or laid.family is Family.EXPLOSIVE:
        if len(state.fuses) < MAX_FUSES:
            state.fuses.append((cell, state.ticks + play.stats.fuse))
    elif laid.family is Family.GROWING:
        _grow(play, state.field.cell_at(x, y))


def _burns(play: Round[LevelState], capsule: str) -> bool:
    """Tell whether a spark destroys a capsule: a reward brings nothing bad, and no flood."""
    effect, crowded = play.effects[capsule], len(play.state.capsules) >= play.stats.spark_capsules
    return effect.temper is Temper.BAD or (crowded and not effect.precious)


def _grow(play: Round[LevelState], cell: int) -> None:
    world, field = play.world, play.state.field
    for near in field.neighbours(cell):
        if not world.bricks.strength[near] and not world.has_ball_in(*world.bricks.edges(near)):
            _put(play, near, BRICKS[play.state.rng.choice(GROWN)])
            play.events.append(BrickGrew(*field.centre_of(near), near))


def heal(play: Round[LevelState]) -> None:
    """Give a hit back to each regenerating brick that has been left alone for long enough."""
    state = play.state
    while state.healing:
        cell = next(iter(state.healing))
        if state.healing[cell] > state.ticks:
            return
        del state.healing[cell]
        if (brick := brick_at(state, cell)) and brick.stronger:
            store, index = slot(state, cell)
            store.strength[index] += 1
            play.events.append(BrickHealed(*centre_of(state, cell), cell))
            if BRICKS[brick.stronger].stronger:
                state.healing[cell] = state.ticks + play.stats.healing


def _in_blast(state: LevelState, cell: int) -> list[int]:
    """List the bricks that overlap what lies within one cell's length of a brick's centre."""
    field, bodies, (x, y) = state.field, state.world.bodies, centre_of(state, cell)
    under = field.cell_at(x, y)
    left, right = (x - field.cell_width) * PIXEL, (x + field.cell_width) * PIXEL
    top, bottom = (y - field.cell_height) * PIXEL, (y + field.cell_height) * PIXEL
    moving = [
        field.cells + row
        for row, strength in enumerate(bodies.strength)
        if strength
        and left - bodies.width[row] < bodies.left[row] < right
        and top - bodies.height[row] < bodies.top[row] < bottom
    ]
    return [under] * (under != cell) + field.neighbours(under) + moving


def burn_fuses(play: Round[LevelState]) -> None:
    """Set off the blasts that are due."""
    state = play.state
    while state.fuses and state.fuses[0][1] <= state.ticks:
        cell, _due = state.fuses.pop(0)
        play.events.append(Blast(*centre_of(state, cell), cell))
        # Chosen first, so that a blast spares what grows out of its own victims.
        victims = [(near, brick_at(state, near)) for near in _in_blast(state, cell)]
        for near, brick in victims:
            store, index = slot(state, near)
            if store.kind[index] == WEAK_SPOT:
                store.strength[index] = max(store.strength[index] - BLAST_DAMAGE, 0)
            elif brick and brick.breakable:
                smash(play, near, Cause.BLAST)
