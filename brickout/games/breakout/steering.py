"""Steering: a paddle pulls all that is in the air towards its own column."""

from brickout.arithmetic import clamp
from brickout.core.headings import HEADINGS, PIXEL, UNIT_Y, to_speed
from brickout.core.world import FLYING, Balls
from brickout.games.breakout.launching import lean
from brickout.games.breakout.round import Round, gap_to
from brickout.games.breakout.state import RALLY, BallState


def control(play: Round[BallState], seat: int, wanted: bool) -> None:
    """Switch a paddle's pull on or off. It spares a launch, whose button it may share."""
    state, paddle = play.state, play.state.paddles[seat]
    launching = state.ticks - paddle.launched < play.stats.steer_wait
    paddle.steering = wanted and state.phase is RALLY and not launching
    state.steered += paddle.steering


def pulled_balls(play: Round[BallState]) -> list[int]:
    """List the balls that steering has a hold on.

    It lets go of one that is about to land, which the player still has to return, and of one that
    is getting nowhere, which it might be keeping in a pocket.
    """
    state, stats, balls = play.state, play.stats, play.world.balls
    line = (state.field.paddle_top - stats.steer_margin) * PIXEL
    return [
        ball
        for ball in range(balls.count)
        if balls.status[ball] == FLYING
        and (balls.y[ball] < line or UNIT_Y[balls.heading[ball]] < 0)
        and state.clock - state.progress.get(balls.tag[ball], 0) < stats.nudge_after
    ]


def pull(play: Round[BallState], sparks: Balls | None = None) -> None:
    """Draw balls, sparks and capsules towards the nearest paddle that steers, for one tick."""
    state, rate = play.state, play.stats.steer_rate
    columns = [paddle.x for paddle in state.paddles if paddle.steering]
    if not columns:
        return
    most = state.clock * rate // play.tick_rate - (state.clock - 1) * rate // play.tick_rate
    for ball in pulled_balls(play):
        _bend(play, play.world.balls, ball, columns, most)
    if sparks:
        for spark in range(sparks.count):
            _bend(play, sparks, spark, columns, most)
    step = to_speed(play.stats.steer_drift, play.tick_rate)
    for capsule in state.capsules:
        capsule.x += clamp(gap_to(columns, capsule.x), -step, step)


def _bend(play: Round[BallState], balls: Balls, ball: int, columns: list[int], most: int) -> None:
    """Turn a ball by at most so many degrees. It keeps rising or falling, and never flattens."""
    widest, heading = play.stats.widest_aim, balls.heading[ball]
    # A degree off upright for each pixel of the way brings it in on a curve, with little swing.
    wanted = clamp(gap_to(columns, balls.x[ball]) // PIXEL, -widest, widest)
    falling = UNIT_Y[heading] > 0
    slant = lean(180 - heading if falling else heading)
    slant += clamp(wanted - slant, -most, most)
    balls.heading[ball] = (180 - slant if falling else slant) % HEADINGS
