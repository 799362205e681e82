"""Runs a boss's script. Every attack has a warning, and costs width or control, never a life."""

from typing import NamedTuple

from brickout.arithmetic import clamp
from brickout.core.headings import PIXEL
from brickout.games.breakout import bricks
from brickout.games.breakout.events import BossActed, BossWarned, MissileLanded, PaddleHarmed
from brickout.games.breakout.round import Round
from brickout.games.breakout.state import MAX_MISSILES, Fight, LevelState, Missile, Pinch
from brickout.games.breakout.stats import SECOND
from brickout.levels.boss import Act, Harm, Step

WARNINGS = {
    Act.WAIT: 0,
    Act.SHUT: SECOND // 2,
    Act.THROW: SECOND * 3 // 4,
    Act.BEAM: SECOND * 3 // 2,
    Act.BLOW: SECOND,
    Act.PULL: SECOND,
}
FLIGHT = SECOND * 5 // 4  # of a missile
HARM_TIME = 4 * SECOND
GRACE = SECOND * 3 // 2  # after harm is done, in which no more can be
# In pixels:
SPACING = 170  # between the marks of one attack, which leaves room for a paddle
MISSILE_REACH, BEAM_REACH = 10, 26  # to either side of a mark
GUST = 1  # a tick: half the speed at which a key starts the paddle
PINCH = 24  # of a paddle's width


class Danger(NamedTuple):
    """A danger is a stretch of the paddle's line that has been marked for a hit, in pixels."""

    x: int
    reach: int
    ticks: int  # until it hurts


def step_of(state: LevelState) -> Step | None:
    """Give the step that the boss is warning of or doing."""
    boss, fight = state.level.boss, state.fight
    if not (boss and fight and fight.age):
        return None
    script = boss.phases[fight.phase].script
    return script[fight.step] if script else None


def is_shut(state: LevelState) -> bool:
    step, fight = step_of(state), state.fight
    return bool(step and fight and step.act is Act.SHUT and fight.age > WARNINGS[Act.SHUT])


def sources(state: LevelState, step: Step) -> list[int]:
    """List the bodies that an attack comes from: the end of a limb, or all that stand."""
    bodies = state.world.bodies
    for index, group in enumerate(state.level.groups):
        if group.name == step.source and (first := bodies.group.find(index)) >= 0:
            members = range(first, bodies.group.rfind(index) + 1)
            rows = [row for row in members if bodies.strength[row]]
            return rows[-1:] if group.look and group.look.is_limb else rows
    return []


def marks(state: LevelState, step: Step) -> list[tuple[int, int]]:
    """Pair each place that an attack is aimed at, from the left, with the body that it is from."""
    if not (state.fight and step.act.is_aimed and (rows := sources(state, step))):
        return []
    aim, width = state.fight.aim, state.field.width
    # One is at the paddle itself, and the others are as near to it as the walls allow.
    nearest = sorted(range(aim % SPACING, width + 1, SPACING), key=lambda x: abs(x - aim))
    places = sorted(nearest[: step.count])
    return [(x, rows[len(rows) * (2 * n + 1) // (2 * len(places))]) for n, x in enumerate(places)]


def dangers(state: LevelState) -> list[Danger]:
    """List all that a player can see to be coming."""
    if not (fight := state.fight):
        return []
    found = [Danger(each.mark, MISSILE_REACH, FLIGHT - each.age) for each in fight.missiles]
    if step := step_of(state):
        wait = max(WARNINGS[step.act] - fight.age, 0)
        reach, wait = (BEAM_REACH, wait) if step.act is Act.BEAM else (MISSILE_REACH, wait + FLIGHT)
        found += [Danger(x, reach, wait) for x, _row in marks(state, step)]
    return found


def gust(state: LevelState, step: Step, x: int) -> int:
    """Give the way, -1, 0 or 1, in which a step moves a paddle that is at this pixel."""
    if step.act not in (Act.BLOW, Act.PULL) or not (state.fight and sources(state, step)):
        return 0
    if step.act is Act.BLOW:  # its way is settled by the warning
        return 1 if state.fight.aim else -1
    gap = _middle(state, step) - x
    return (gap > 0) - (gap < 0)


def _middle(state: LevelState, step: Step) -> int:
    places = [bricks.centre_of_body(state, row)[0] for row in sources(state, step)]
    return sum(places) // max(len(places), 1)


def call_off(fight: Fight) -> None:
    """Stop all attacks. The step that was under way starts again, with its warning."""
    fight.age = 0
    fight.missiles.clear()


def tick(play: Round[LevelState], fight: Fight) -> None:
    state = play.state
    fight.grace = max(fight.grace - 1, 0)
    for pinch in [each for each in fight.pinches if each.ends <= state.clock]:
        fight.pinches.remove(pinch)
        paddle = state.paddles[pinch.seat]
        paddle.wanted_width = min(paddle.wanted_width + pinch.width, play.stats.widest * PIXEL)
    for missile in list(fight.missiles):
        missile.age += 1
        if missile.age >= FLIGHT:
            fight.missiles.remove(missile)
            play.events.append(MissileLanded(missile.mark, state.field.paddle_top, missile.row))
            _strike(play, fight, missile.mark, MISSILE_REACH, missile.harm)
    boss = state.level.boss
    if boss and not fight.rest and (script := boss.phases[fight.phase].script):
        step = script[fight.step]
        fight.age += 1
        _act(play, fight, step)
        if fight.age >= WARNINGS[step.act] + step.ticks:
            fight.step, fight.age = (fight.step + 1) % len(script), 0


def _act(play: Round[LevelState], fight: Fight, step: Step) -> None:
    state, top = play.state, play.state.field.paddle_top
    if step.act is Act.WAIT or (step.act.is_attack and not sources(state, step)):
        return
    if fight.age == 1:
        x = state.paddles[state.rng.below(len(state.paddles))].x // PIXEL
        fight.aim = int(x >= _middle(state, step)) if step.act is Act.BLOW else x
        play.events.append(BossWarned(step))
    if (into := fight.age - WARNINGS[step.act]) <= 0:
        return
    if into == 1:
        play.events.append(BossActed(step))
    for mark, row in marks(state, step):
        if step.act is Act.BEAM:
            _strike(play, fight, mark, BEAM_REACH, step.harm)
        elif into == 1 and len(fight.missiles) < MAX_MISSILES:
            x, y = bricks.centre_of_body(state, row)
            fight.missiles.append(Missile(x, min(y, top), mark, row, step.harm))
    for seat, paddle in enumerate(state.paddles):
        if way := gust(state, step, paddle.x // PIXEL):
            paddle.x = paddle.on_field(paddle.x + way * GUST * PIXEL, state.field)
            play.place_paddle(seat)


def _strike(play: Round[LevelState], fight: Fight, mark: int, reach: int, harm: Harm) -> None:
    state = play.state
    for seat, paddle in enumerate(state.paddles):
        if fight.grace or abs(paddle.x - mark * PIXEL) >= paddle.width // 2 + reach * PIXEL:
            continue
        fight.grace = GRACE
        if harm is not Harm.NARROW and harm in play.effects:
            had = state.running[harm].left if harm in state.running else 0
            timer = play.start_effect(play.effects[harm])
            timer.left = timer.full = max(had, HARM_TIME)
        else:
            harm = Harm.NARROW
            _pinch(play, fight, seat)
        play.events.append(PaddleHarmed(paddle.x // PIXEL, state.field.paddle_top, seat, harm))


def _pinch(play: Round[LevelState], fight: Fight, seat: int) -> None:
    """Narrow a paddle for a time. A second hit only makes that last longer."""
    paddle, ends = play.state.paddles[seat], play.state.clock + HARM_TIME
    for pinch in fight.pinches:
        if pinch.seat == seat:
            pinch.ends = ends
            return
    width = clamp(paddle.wanted_width - play.stats.narrowest * PIXEL, 0, PINCH * PIXEL)
    paddle.wanted_width -= width
    fight.pinches.append(Pinch(seat, width, ends))
