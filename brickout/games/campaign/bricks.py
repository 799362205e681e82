"""What bricks do: take hits, heal, blow up, grow and let their capsules fall."""

from brickout.core.headings import PIXEL
from brickout.games.campaign.events import (
    Blast,
    BrickBroken,
    BrickGrew,
    BrickHealed,
    BrickHit,
    Cause,
    Events,
    Lightning,
)
from brickout.games.campaign.field import BRICK_OF_KIND, FORMS, GRID_CELLS, GRID_ROWS, centre_of
from brickout.games.campaign.state import (
    MAX_CAPSULES,
    MAX_FUSES,
    CampaignState,
    Capsule,
    breakable_mask,
)
from brickout.levels.kinds import BRICKS, EMPTY, GROWN, Brick, Family
from brickout.levels.model import Level, neighbours

GOLD_SHOWER, GOLD = "g", "2"
AROUND = [tuple(neighbours(cell, GRID_ROWS)) for cell in range(GRID_CELLS)]


def lay(state: CampaignState, level: Level) -> None:
    bricks = state.world.bricks
    bricks.strength[:] = bricks.kind[:] = bytes(GRID_CELLS)
    state.bonuses[:] = level.bonuses.ljust(GRID_CELLS, EMPTY).encode()
    state.remaining = 0
    state.healing.clear()
    state.fuses.clear()
    for cell, char in enumerate(level.bricks):
        if char != EMPTY:
            _put(state, cell, BRICKS[char])
    state.to_break = state.remaining


def _put(state: CampaignState, cell: int, brick: Brick) -> None:
    bricks = state.world.bricks
    bricks.kind[cell], bricks.strength[cell] = ord(brick.char), max(brick.hits, 1)
    state.remaining += brick.breakable
    if brick.stronger:
        state.healing[cell] = state.ticks + state.tuning.healing


def brick_at(state: CampaignState, cell: int) -> Brick | None:
    bricks = state.world.bricks
    strength = bricks.strength[cell]
    return FORMS[bricks.kind[cell]][strength] if strength else None


def picture(state: CampaignState) -> str:
    """The bricks as a level would write them now."""
    forms = (brick_at(state, cell) for cell in range(GRID_CELLS))
    return "".join(brick.char if brick else EMPTY for brick in forms)


def standing(state: CampaignState) -> list[int]:
    """The cells of the bricks that still have to go."""
    strength = state.world.bricks.strength
    return [
        cell for cell, must in enumerate(breakable_mask(state.world)) if must and strength[cell]
    ]


def strike(state: CampaignState, events: Events, cell: int, damage: int, cause: Cause) -> None:
    """A hit on a standing brick by anything but a ball. It does nothing to a wall."""
    bricks = state.world.bricks
    kind, strength = bricks.kind[cell], bricks.strength[cell]
    damage = min(damage, strength) if BRICK_OF_KIND[kind].breakable else 0
    bricks.strength[cell] = strength - damage
    struck(state, events, cell, kind, strength, damage, cause)


def struck(
    state: CampaignState,
    events: Events,
    cell: int,
    kind: int,
    strength: int,
    damage: int,
    cause: Cause,
    explosive: bool = False,
) -> None:
    """All that follows once a brick of this kind and strength has taken the damage."""
    laid, form = BRICK_OF_KIND[kind], FORMS[kind][strength]
    x, y = centre_of(cell)
    if damage and laid.family is Family.REGENERATING:
        state.healing.pop(cell, None)
        if damage < strength:
            state.healing[cell] = state.ticks + state.tuning.healing
    if damage < strength:
        events.append(BrickHit(x, y, cell, form, damage > 0))
        return

    state.remaining -= laid.breakable
    state.quiet = 0
    state.combo += 1
    state.best_combo = max(state.best_combo, state.combo)
    points = state.earn(laid.points * state.multiplier)
    events.append(BrickBroken(x, y, cell, form, cause, points, state.combo, state.multiplier))
    _drop(state, cell)
    if explosive or laid.family is Family.EXPLOSIVE:
        if len(state.fuses) < MAX_FUSES:
            state.fuses.append((cell, state.ticks + state.tuning.fuse))
    elif laid.family is Family.GROWING:
        _grow(state, events, cell)


def _drop(state: CampaignState, cell: int) -> None:
    char = chr(state.bonuses[cell])
    state.bonuses[cell] = ord(EMPTY)
    if char == EMPTY and GOLD_SHOWER in state.running:
        char = GOLD
    if char != EMPTY and len(state.capsules) < MAX_CAPSULES:
        x, y = centre_of(cell)
        state.capsules.append(Capsule(state.next_serial(), char, x * PIXEL, y * PIXEL))


def _grow(state: CampaignState, events: Events, cell: int) -> None:
    world = state.world
    for near in AROUND[cell]:
        if not world.bricks.strength[near] and not world.has_ball_in(*world.bricks.edges(near)):
            _put(state, near, BRICKS[state.rng.choice(GROWN)])
            events.append(BrickGrew(*centre_of(near), near))


def heal(state: CampaignState, events: Events) -> None:
    while state.healing:
        cell = next(iter(state.healing))
        if state.healing[cell] > state.ticks:
            return
        del state.healing[cell]
        if (brick := brick_at(state, cell)) and brick.stronger:
            state.world.bricks.strength[cell] += 1
            events.append(BrickHealed(*centre_of(cell), cell))
            if BRICKS[brick.stronger].stronger:
                state.healing[cell] = state.ticks + state.tuning.healing


def burn_fuses(state: CampaignState, events: Events) -> None:
    while state.fuses and state.fuses[0][1] <= state.ticks:
        cell, _due = state.fuses.pop(0)
        events.append(Blast(*centre_of(cell), cell))
        # Chosen first, so that a blast spares what grows out of its own victims.
        victims = [(near, brick_at(state, near)) for near in AROUND[cell]]
        for near, brick in victims:
            if brick and brick.breakable:
                strike(state, events, near, brick.hits, Cause.BLAST)


def lightning(state: CampaignState, events: Events) -> None:
    """Takes the highest brick, which is the slowest to get at."""
    cell = standing(state)[0]
    events.append(Lightning(*centre_of(cell), cell))
    strike(state, events, cell, state.world.bricks.strength[cell], Cause.LIGHTNING)
