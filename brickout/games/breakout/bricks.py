"""What bricks do: take hits, heal, blow up, grow and let their capsules fall."""

from brickout.core import events as core
from brickout.games.breakout.contacts import BRICK_OF_KIND, FORMS, kind_of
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
from brickout.games.breakout.state import MAX_FUSES, LevelState
from brickout.levels.kinds import BRICKS, EMPTY, GROWN, Brick, Family

_BREAKABLE = bytes(kind in BRICK_OF_KIND and BRICK_OF_KIND[kind].breakable for kind in range(256))
_POSSIBLE = {(0, 0)} | {(kind, strength) for kind in FORMS for strength in (0, *FORMS[kind])}


def lay(play: Round[LevelState]) -> None:
    """Fill the grid with the level's bricks and the capsules that they hide."""
    state, bricks = play.state, play.world.bricks
    bricks.strength[:] = bricks.kind[:] = bytes(state.field.cells)
    state.hidden = state.level.capsules
    state.remaining = 0
    state.healing.clear()
    state.fuses.clear()
    for cell, char in enumerate(state.level.bricks):
        if char != EMPTY:
            _put(play, cell, BRICKS[char])
    state.to_break = state.remaining


def _put(play: Round[LevelState], cell: int, brick: Brick) -> None:
    state, bricks = play.state, play.world.bricks
    bricks.kind[cell], bricks.strength[cell] = kind_of(brick), max(brick.hits, 1)
    state.remaining += brick.breakable
    if brick.stronger:
        state.healing[cell] = state.ticks + play.stats.healing


def check(state: LevelState) -> None:
    """Raise ValueError for bricks that play cannot lead to."""
    bricks = state.world.bricks
    if not _POSSIBLE.issuperset(zip(bricks.kind, bricks.strength, strict=True)):
        raise ValueError("a brick is of no known kind or strength")
    if state.remaining != len(standing(state)):
        raise ValueError("the bricks are miscounted")
    cells = [*state.hidden, *state.healing, *(cell for cell, _due in state.fuses)]
    if max(cells, default=0) >= state.field.cells:
        raise ValueError("a cell is outside the grid")


def brick_at(state: LevelState, cell: int) -> Brick | None:
    """Give the brick as it looks now: armour that has been hit once is the next weaker armour."""
    bricks = state.world.bricks
    strength = bricks.strength[cell]
    return FORMS[bricks.kind[cell]][strength] if strength else None


def picture(state: LevelState) -> str:
    """Write the bricks as a level would have them now."""
    forms = (brick_at(state, cell) for cell in range(state.field.cells))
    return "".join(brick.char if brick else EMPTY for brick in forms)


def standing(state: LevelState) -> list[int]:
    """List the cells of the bricks that still have to go."""
    bricks = state.world.bricks
    breakable = bricks.kind.translate(_BREAKABLE)
    return [cell for cell, must in enumerate(breakable) if must and bricks.strength[cell]]


def multiplier(play: Round[LevelState]) -> int:
    """Give the factor by which the combo now raises a brick's points."""
    return min(1 + play.state.combo // play.stats.combo_step, play.stats.top_multiplier)


def smash(play: Round[LevelState], cell: int, cause: Cause) -> None:
    """Break a standing brick outright, by something other than a ball or a shot."""
    bricks = play.world.bricks
    strength, bricks.strength[cell] = bricks.strength[cell], 0
    _damaged(play, cell, bricks.kind[cell], strength, strength, cause)


def hit(play: Round[LevelState], contact: core.Event, cause: Cause, blast: bool = False) -> None:
    """Follow up a hit that the core has made. With `blast`, a brick that breaks blows up."""
    damage = contact.damage
    _damaged(play, contact.which, contact.kind, contact.strength + damage, damage, cause, blast)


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
    x, y = state.field.centre_of(cell)
    if damage and laid.family is Family.REGENERATING:
        state.healing.pop(cell, None)
        if damage < strength:
            state.healing[cell] = state.ticks + play.stats.healing
    if damage < strength:
        play.events.append(BrickHit(x, y, cell, form, damage > 0))
        return

    state.remaining -= laid.breakable
    state.quiet = 0
    state.combo += 1
    state.best_combo = max(state.best_combo, state.combo)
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
        _grow(play, cell)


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
            state.world.bricks.strength[cell] += 1
            play.events.append(BrickHealed(*state.field.centre_of(cell), cell))
            if BRICKS[brick.stronger].stronger:
                state.healing[cell] = state.ticks + play.stats.healing


def burn_fuses(play: Round[LevelState]) -> None:
    """Set off the blasts that are due."""
    state = play.state
    while state.fuses and state.fuses[0][1] <= state.ticks:
        cell, _due = state.fuses.pop(0)
        play.events.append(Blast(*state.field.centre_of(cell), cell))
        # Chosen first, so that a blast spares what grows out of its own victims.
        victims = [(near, brick_at(state, near)) for near in state.field.neighbours(cell)]
        for near, brick in victims:
            if brick and brick.breakable:
                smash(play, near, Cause.BLAST)
