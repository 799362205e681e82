"""Help for play that gets nowhere: nudges for a ball, lightning, and a way past the level."""

from brickout.core.headings import HEADINGS, to_pixels
from brickout.core.world import FLYING, HELD
from brickout.games.breakout import bricks
from brickout.games.breakout.balls import is_arriving
from brickout.games.breakout.events import BallRecalled, Cause, Lightning, SkipOffered
from brickout.games.breakout.launching import random_lean, serving_place
from brickout.games.breakout.passing import claim
from brickout.games.breakout.round import Round
from brickout.games.breakout.state import LevelState, Offer, Timer
from brickout.levels.checker import movers_of, removable
from brickout.levels.course import course_of
from brickout.levels.kinds import EMPTY


def nudge_balls(play: Round[LevelState]) -> None:
    """Turn each ball that is getting nowhere a little, and at last bring it back to a paddle."""
    state, stats, balls = play.state, play.stats, play.world.balls
    for ball in range(balls.count):
        idle = state.clock - state.progress.get(balls.tag[ball], 0)
        if balls.status[ball] != FLYING or idle < stats.nudge_after:
            continue
        arriving = is_arriving(play, ball)
        if idle >= stats.recall_after * (2 if arriving else 1):
            _recall(play, ball)
        elif not arriving:
            turned = balls.heading[ball] + random_lean(state, 2, stats.nudge)
            balls.heading[ball] = play.tables.allowed[turned % HEADINGS]


def _recall(play: Round[LevelState], ball: int) -> None:
    state, balls = play.state, play.world.balls
    x, y = balls.x[ball], balls.y[ball]
    seat = min(range(len(state.paddles)), key=lambda seat: abs(state.paddles[seat].x - x))
    play.events.append(BallRecalled(to_pixels(x), to_pixels(y)))
    balls.x[ball], balls.y[ball] = serving_place(state, seat)
    balls.status[ball] = HELD + seat
    claim(state, ball, seat)
    balls.heading[ball] = random_lean(state, 0, play.stats.serve_spread) % HEADINGS
    state.paddles[seat].holding = True
    state.combo = 0


def _tail(play: Round[LevelState]) -> int:
    return play.state.to_break * play.stats.last_percent // 100


def _last_bricks(play: Round[LevelState]) -> int:
    """Count what lightning will take: none of a few bricks, since reaching them is the puzzle."""
    return min(play.stats.last_bricks, _tail(play))


def _awaits_lightning(play: Round[LevelState]) -> bool:
    return not play.state.fight and 0 < play.state.remaining <= _last_bricks(play)


def lightning(play: Round[LevelState]) -> Timer | None:
    """Give the wait for the next strike, once only the last bricks are left."""
    wait = play.stats.lightning_after
    return Timer(max(wait - play.state.quiet, 0), wait) if _awaits_lightning(play) else None


def watch(play: Round[LevelState]) -> None:
    """Count one more tick in which the player is trying, and help if nothing has broken of late."""
    state, stats = play.state, play.stats
    state.quiet += 1
    if state.remaining <= stats.last_bricks and _awaits_lightning(play):
        if state.quiet >= stats.lightning_after:
            _strike(play)
        return
    if state.quiet % stats.examine_after == 0:
        examine(play)
    if state.quiet < stats.skip_tail_after or state.offer:
        return
    if state.quiet >= stats.skip_after or state.remaining <= _tail(play):
        _offer(play, Offer.STALLED)


def _strike(play: Round[LevelState]) -> None:
    """Have lightning take the highest brick, which is the slowest to get at."""
    state = play.state
    cell = min(bricks.standing(state), key=lambda each: bricks.centre_of(state, each)[1])
    play.events.append(Lightning(*bricks.centre_of(state, cell), cell))
    bricks.smash(play, cell, Cause.LIGHTNING)


def examine(play: Round[LevelState]) -> None:
    """Offer a way on if more bricks are out of reach than lightning will take."""
    state = play.state
    if state.offer is Offer.IMPOSSIBLE or state.fuses or state.fight:
        return
    in_play = [*state.running, *(capsule.effect for capsule in state.capsules)]
    movers = []
    for cell, mover in enumerate(movers_of(course_of(state.level)), state.field.cells):
        brick = bricks.brick_at(state, cell)
        movers.append(mover._replace(char=brick.char if brick else EMPTY))
    can_go = removable(bricks.picture(state), state.hidden, in_play, state.field.columns, movers)
    if len(set(bricks.standing(state)) - can_go) > _last_bricks(play):
        _offer(play, Offer.IMPOSSIBLE)


def _offer(play: Round[LevelState], offer: Offer) -> None:
    play.state.offer = offer
    play.events.append(SkipOffered(offer))
