"""The fight with a boss: its weak spots, its health, the parts that it sheds, and its end.

Damage is read from the strength of the weak spots, so a swarm that reports no events counts too.
"""

from contextlib import suppress
from dataclasses import replace
from heapq import nlargest
from itertools import permutations

from brickout.arithmetic import divide_up
from brickout.core.rng import Rng
from brickout.games.breakout import attacks, bricks, motion
from brickout.games.breakout.contacts import ARMOUR, FULL_STRENGTH, WEAK_SPOT
from brickout.games.breakout.events import BossBeaten, BossGone, BossHurt, BossRoared, Cause
from brickout.games.breakout.round import Round
from brickout.games.breakout.state import DEATH, REST, Fight, LevelState, Phase
from brickout.games.breakout.stats import SECOND, Stats
from brickout.levels.boss import FASTEST, Boss, BossPhase
from brickout.levels.course import course_of
from brickout.levels.model import Level
from brickout.levels.motion import LevelError

HIT_POINTS = 500  # score for each hit, before the combo
FLINCH = SECOND * 35 // 100  # after a ball's blow, in which another is only a spark's
PATIENCE = 10 * SECOND  # after which it closes to a still paddle, so that luck alone cannot win
AFTERGLOW = SECOND  # from the last blast of its death to the end of the level
LARGEST_LASTING = 2  # bricks in a group that stays whole until that blast


def stats_for(base: Stats) -> Stats:
    """Suit a game's numbers to a fight: a small Surge in every lull, and no skipping of its end."""
    return replace(
        base,
        last_percent=0,
        trickle_from=100,
        lull_from=0,
        lull_after=SECOND,
        lull_time=3 * SECOND,
        fewest_sparks=20,
    )


def varied(level: Level, rng: Rng) -> Level:
    """Give a boss level that is perhaps mirrored, up to 30% faster, and in another order.

    The last phase stays last.
    """
    if not level.boss:
        return level
    mirrored, haste = bool(rng.below(2)), rng.between(100, 130)
    *early, last = (
        replace(phase, speed=min(phase.speed * haste // 100, FASTEST))
        for phase in level.boss.phases
    )
    choices = []
    for order in permutations(early) if len(early) <= 3 else [tuple(early)]:
        with suppress(LevelError):  # a target would be shed before its phase
            choices.append(Boss((*order, last), mirrored))
    return replace(level, boss=rng.choice(choices))


def new_fight(level: Level) -> Fight | None:
    boss = level.boss
    return Fight(health=boss.phases[0].hits * boss.hit_size) if boss else None


def health(boss: Boss, fight: Fight) -> int:
    """Give the damage that is still to be done, in this phase and in those to come."""
    return fight.health + sum(each.hits for each in boss.phases[fight.phase + 1 :]) * boss.hit_size


def hits_left(state: LevelState) -> int:
    """Count what the boss adds to `state.remaining`. The last hit counts until it has gone."""
    boss, fight = state.level.boss, state.fight
    if not (boss and fight):
        return 0
    return max(divide_up(health(boss, fight), boss.hit_size), int(fight.rest > 0))


def is_beaten(state: LevelState) -> bool:
    return state.fight is not None and not state.fight.health


def check(state: LevelState) -> None:
    """Raise ValueError for a fight that play cannot lead to."""
    boss, fight, bodies = state.level.boss, state.fight, state.world.bodies
    if (boss is None) != (fight is None) or WEAK_SPOT in state.world.bricks.kind:
        raise ValueError("the fight is not that of the level")
    targets: list[int] = []
    if boss and fight:
        if fight.phase >= len(boss.phases) or fight.struck >= len(bodies.kind):
            raise ValueError("the boss has no such phase or part")
        phase = boss.phases[fight.phase]
        beaten = not fight.health and fight.phase == len(boss.phases) - 1
        if not (beaten or (0 < fight.health <= phase.hits * boss.hit_size and fight.rest <= REST)):
            raise ValueError("the boss's health is not that of its phase")
        if fight.step >= max(len(phase.script), 1):
            raise ValueError("the boss's script has no such step")
        if any(pinch.seat >= state.field.seats for pinch in fight.pinches):
            raise ValueError("the boss has hit a paddle that is not there")
        targets = course_of(state.level).rows_of(phase.target)
    if any(kind == WEAK_SPOT and row not in targets for row, kind in enumerate(bodies.kind)):
        raise ValueError("a brick is a weak spot, and no target")


def tick(play: Round[LevelState], ticks: int = 1) -> None:
    """Play the boss's part of a tick, or of several, after all that can hit it has moved."""
    state, boss, fight = play.state, play.state.level.boss, play.state.fight
    if not (boss and fight):
        return
    before = hits_left(state)
    if not fight.health:
        _die(play, boss, fight, ticks)
    else:
        _take_damage(play, boss, fight)
        fight.rest, fight.flinch = max(fight.rest - ticks, 0), max(fight.flinch - ticks, 0)
        if state.phase is Phase.RALLY:
            for _ in range(ticks):
                attacks.tick(play, fight)
        else:
            attacks.call_off(fight)
            fight.pinches.clear()  # the next life has a fresh paddle
        expose(state)
    state.remaining += hits_left(state) - before


def _standing(state: LevelState, names: tuple[str, ...]) -> list[int]:
    strength = state.world.bodies.strength
    return [row for row in course_of(state.level).rows_of(names) if strength[row]]


def weak_spots(state: LevelState) -> list[int]:
    """List the rows of the bodies that can be hurt now."""
    kinds = state.world.bodies.kind
    return [row for row, kind in enumerate(kinds) if kind == WEAK_SPOT] if state.fight else []


def _harden(state: LevelState) -> None:
    bodies = state.world.bodies
    for row in weak_spots(state):
        bodies.kind[row], bodies.strength[row] = ARMOUR, 1


def expose(state: LevelState) -> None:
    """Make the phase's targets weak spots, or armour while it is shut, roars or is ignored."""
    boss, fight, bodies = state.level.boss, state.fight, state.world.bodies
    if not (boss and fight) or fight.rest or fight.idle >= PATIENCE or attacks.is_shut(state):
        _harden(state)
    elif WEAK_SPOT not in bodies.kind:
        for row in _standing(state, boss.phases[fight.phase].target):
            bodies.kind[row], bodies.strength[row] = WEAK_SPOT, FULL_STRENGTH


def _take_damage(play: Round[LevelState], boss: Boss, fight: Fight) -> None:
    state, strength = play.state, play.world.bodies.strength
    struck, fight.struck = fight.struck, -1
    damage, worst = 0, (0, 0)
    for row in weak_spots(state):
        if lost := FULL_STRENGTH - strength[row]:
            damage, worst, strength[row] = damage + lost, max(worst, (lost, row)), FULL_STRENGTH
    if not damage:
        return
    if blow := struck >= 0 and not fight.flinch:
        damage, fight.flinch = damage + boss.blow - 1, FLINCH
    row = struck if blow else worst[1]
    before, fight.health = health(boss, fight), max(fight.health - damage, 0)
    hits = divide_up(before, boss.hit_size) - divide_up(health(boss, fight), boss.hit_size)
    state.quiet = 0
    state.raise_combo(hits)
    points = play.earn(hits * HIT_POINTS * bricks.multiplier(play))
    place = bricks.centre_of_body(state, row)
    play.events.append(BossHurt(*place, row, blow, points))
    _shed(play, boss, fight, row)
    if not fight.health:
        _end_phase(play, boss, fight)


def _shed(play: Round[LevelState], boss: Boss, fight: Fight, hit: int) -> None:
    """Break parts off, until their share is that of the phase's health. The one hit goes first."""
    state, bodies, phase = play.state, play.world.bodies, boss.phases[fight.phase]
    whole = len(course_of(state.level).rows_of(phase.sheds))
    kept = divide_up(whole * fight.health, phase.hits * boss.hit_size)
    look = state.level.groups[bodies.group[hit]].look
    in_limb = look is not None and look.is_limb

    def turn(row: int) -> tuple[bool, bool, int]:
        return row == hit and not in_limb, bodies.group[row] == bodies.group[hit], row

    for row in reversed(sorted(_standing(state, phase.sheds), key=turn)[kept:]):
        if not fight.health or _standing(state, phase.target) != [row]:  # or it could not be won
            _break_off(play, row)


def _break_off(play: Round[LevelState], row: int) -> None:
    bodies = play.world.bodies
    if bodies.kind[row] == WEAK_SPOT:
        bodies.kind[row], bodies.strength[row] = ARMOUR, 1
    bricks.smash(play, play.state.field.cells + row, Cause.BLAST)


def _end_phase(play: Round[LevelState], boss: Boss, fight: Fight) -> None:
    state = play.state
    fight.left_at, fight.drifted = motion.phase_drift(boss, fight), 0
    attacks.call_off(fight)
    fight.step = 0
    if fight.phase + 1 < len(boss.phases):
        fight.phase += 1
        fight.health, fight.rest = boss.phases[fight.phase].hits * boss.hit_size, REST
        play.events.append(BossRoared(fight.phase))
        return
    # Nothing can be lost while it dies, and nothing bad falls from it.
    fight.rest, state.surge, state.offer = DEATH, None, None
    play.world.balls.count = state.shots.count = state.combo = 0
    state.hidden = {cell: name for cell, name in state.hidden.items() if play.effects[name].prize}
    state.capsules = [each for each in state.capsules if play.effects[each.effect].prize]
    play.end_effects(state.running)
    play.events.append(BossBeaten())


def _outermost(state: LevelState, cells: set[int], count: int, phase: BossPhase) -> list[int]:
    """Choose the bricks that are furthest from a phase's target."""
    x, y = bricks.centre_of_body(state, course_of(state.level).rows_of(phase.target)[-1])

    def distance(cell: int) -> tuple[int, int]:
        to_x, to_y = bricks.centre_of(state, cell)
        return (to_x - x) ** 2 + (to_y - y) ** 2, cell

    return nlargest(count, cells, distance)


def _die(play: Round[LevelState], boss: Boss, fight: Fight, ticks: int) -> None:
    """Blow up the bricks and the small parts from the outside in, and then the rest at once."""
    state, bodies = play.state, play.world.bodies
    fight.rest = max(fight.rest - ticks, 0)
    left, first = fight.rest - AFTERGLOW, state.field.cells
    parts = [row for row, strength in enumerate(bodies.strength) if strength]
    if left > 0:
        small = (row for row in parts if bodies.group.count(bodies.group[row]) > LARGEST_LASTING)
        doomed = {*bricks.standing(state), *(first + row for row in small)}
        count = (len(doomed) * ticks + state.rng.below(left)) // left  # so they last to the end
        for cell in _outermost(state, doomed, count, boss.phases[-1]):
            bricks.smash(play, cell, Cause.BLAST)
    else:
        for row in parts:
            _break_off(play, row)
        while rest := bricks.standing(state):  # more than once, if they grow
            for cell in rest:
                bricks.smash(play, cell, Cause.BLAST)
    state.fuses.clear()
    if -ticks < left <= 0:
        play.events.append(BossGone())
