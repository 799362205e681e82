"""The balls in flight: their speed, and what their contacts mean."""

from collections.abc import Callable
from typing import TypeVar

from brickout.arithmetic import clamp
from brickout.core import events as core
from brickout.core.headings import HEADINGS, PIXEL, UNIT_Y, Side, to_pixels, to_speed
from brickout.core.reading import read_events
from brickout.core.world import HELD
from brickout.games.breakout import bricks, passing
from brickout.games.breakout.contacts import BODIES_MOVED, BRICK_OF_KIND, FLOOR
from brickout.games.breakout.events import BallLost, Cause, PaddleHit, WallHit
from brickout.games.breakout.round import Round
from brickout.games.breakout.state import BallState, LevelState
from brickout.levels.kinds import Family

RoundT = TypeVar("RoundT", bound=Round[BallState])


def is_falling(heading: int) -> bool:
    return UNIT_Y[heading] > 0


def is_arriving(play: Round[BallState], ball: int) -> bool:
    """Tell whether a ball is on its way down to the paddle, and the player is judging its path."""
    balls, line = play.world.balls, play.state.field.paddle_top - play.stats.turbo_margin
    return balls.y[ball] > line * PIXEL and is_falling(balls.heading[ball])


def _any_arriving(play: Round[BallState]) -> bool:
    return any(is_arriving(play, ball) for ball in range(play.world.balls.count))


def wanted_speed(play: Round[BallState]) -> int:
    """Give the speed, in pixels a second, that the ramp or an effect asks for."""
    stats = play.stats
    if stats.fast:
        return stats.top_speed
    gain = 0 if stats.slow else stats.ramp * play.state.flight // (60 * play.tick_rate)
    speed = stats.first_speed + gain
    return speed if speed < stats.top_speed else stats.top_speed


def adjust_speed(play: Round[BallState], turbo: bool, holding: bool) -> None:
    """Ease the balls towards their wanted speed, or towards that of the turbo key."""
    state, stats = play.state, play.stats
    if not (turbo or holding or stats.slow or stats.fast):
        state.flight += 1
    speed = wanted_speed(play)
    if turbo and not _any_arriving(play):
        speed = max(speed, stats.turbo_speed)
    if gap := to_speed(speed, play.tick_rate) - state.speed:
        state.speed += gap if abs(gap) < stats.easing else gap // stats.easing
        play.world.balls.set_speed(state.speed)


def fly(play: RoundT, hit: Callable[[RoundT, core.Event], None]) -> None:
    """Have the core move the balls for a tick, and follow up what they met: a brick by `hit`."""
    sweeper, balls = play.sweeper, play.world.balls
    if sweeper.step(BODIES_MOVED):
        for contact in passing.merge_returns(play.state, read_events(sweeper)):
            if contact.thing in bricks.THINGS:
                hit(play, contact)
            else:
                _meet(play, contact)
        if sweeper.lost:
            sweeper.remove_gone()
    top = play.state.field.paddle_top * PIXEL
    for ball in range(balls.count):
        if balls.y[ball] >= top and (seat := _pushed_by(play, ball)) is not None:
            _return(play, ball, seat)


def hit_brick(play: Round[LevelState], contact: core.Event) -> None:
    """Follow up a ball's contact with one of a level's bricks."""
    bricks.hit(play, contact, Cause.BALL, play.stats.explosive)
    heals = BRICK_OF_KIND[contact.kind].family is Family.REGENERATING
    if contact.broke or (contact.damage and not heals):
        play.state.progress[play.world.balls.tag[contact.ball]] = play.state.clock


def _meet(play: Round[BallState], contact: core.Event) -> None:
    state, balls, ball, thing = play.state, play.world.balls, contact.ball, contact.thing
    x, y = to_pixels(contact.x), to_pixels(contact.y)
    if thing is core.Thing.EDGE:
        state.progress.pop(balls.tag[ball], None)
        play.events.append(BallLost(x, y))
    elif thing is core.Thing.WALL:
        play.events.append(WallHit(x, y, contact.which))
    elif contact.kind == FLOOR or contact.which >= len(state.paddles):
        play.events.append(WallHit(x, y, Side.BOTTOM))
    elif contact.y < state.field.paddle_top * PIXEL or _falls_beside_paddle(play, ball, contact.y):
        _return(play, ball, contact.which)


def _falls_beside_paddle(play: Round[BallState], ball: int, y: int) -> bool:
    field = play.state.field
    beside = 0 <= y - field.paddle_top * PIXEL < field.paddle_height * PIXEL
    return beside and is_falling(play.world.balls.heading[ball])


def _pushed_by(play: Round[BallState], ball: int) -> int | None:
    """Find the paddle that came too late for a falling ball, and has it against one end."""
    balls, boxes = play.world.balls, play.world.boxes
    if _falls_beside_paddle(play, ball, balls.y[ball]):
        near = play.world.radius + PIXEL + play.state.speed
        for seat in range(len(play.state.paddles)):
            if (
                boxes.solid[seat]
                and boxes.left[seat] - near < balls.x[ball] < boxes.right[seat] + near
            ):
                return seat
    return None


def _return(play: Round[BallState], ball: int, seat: int) -> None:
    """Follow up a ball's meeting with a paddle. Even its ends send it up, at the widest angle."""
    state, stats, balls = play.state, play.stats, play.world.balls
    seat = passing.receiver(play, ball, seat)
    paddle = state.paddles[seat]
    offset = clamp((balls.x[ball] - paddle.x) * 200 // paddle.width, -100, 100)
    if is_falling(balls.heading[ball]):
        balls.heading[ball] = (1 if offset > 0 else -1) * stats.widest_aim % HEADINGS
    held = balls.status[ball] == HELD + seat
    if held and not stats.sticky:
        paddle.holding = True
        paddle.recharge = stats.recharge
    place = to_pixels(balls.x[ball]), state.field.paddle_top
    passed = passing.is_pass(state, ball, seat)
    play.events.append(PaddleHit(*place, seat, offset, held, 0 if passed else state.combo))
    if passed:
        passing.reward(play, ball, seat)
    else:
        state.combo = 0
    passing.claim(state, ball, seat)
    state.progress[balls.tag[ball]] = state.clock
