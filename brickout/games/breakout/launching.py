"""Balls on a paddle: serving, catching, aiming and letting go."""

from brickout.arithmetic import clamp
from brickout.core.headings import HEADINGS, to_pixels, to_speed
from brickout.core.world import FLYING, HELD
from brickout.games.breakout.balls import wanted_speed
from brickout.games.breakout.contacts import PADDLE, STICKY_PADDLE, mode_of
from brickout.games.breakout.events import CatchReady, Launched
from brickout.games.breakout.passing import claim
from brickout.games.breakout.round import Round
from brickout.games.breakout.state import BallState, Phase
from brickout.games.command import Button

FIRE, CATCH = int(Button.FIRE), int(Button.CATCH)
AIM_LEFT, AIM_UP, AIM_RIGHT = map(int, (Button.AIM_LEFT, Button.AIM_UP, Button.AIM_RIGHT))


def lean(heading: int) -> int:
    """Convert a heading to degrees right of straight up, from -180 to 179."""
    return (heading + 180) % HEADINGS - 180


def random_lean(state: BallState, least: int, most: int) -> int:
    return state.rng.choice((-1, 1)) * state.rng.between(min(least, most), most)


def held_balls(state: BallState, seat: int) -> list[int]:
    balls = state.world.balls
    return [ball for ball in range(balls.count) if balls.status[ball] == HELD + seat]


def serving_place(state: BallState, seat: int) -> tuple[int, int]:
    """Give the place of a ball on the middle of a paddle."""
    radius = state.world.radius
    x = clamp(state.paddles[seat].x, radius, state.world.width - radius)
    return x, state.field.riding_y


def _add_ball(play: Round[BallState], seat: int, spread: int, status: int) -> bool:
    state = play.state
    heading = random_lean(state, play.stats.off_upright, spread) % HEADINGS
    serial, mode = state.next_serial(), mode_of(play.stats)
    row = state.world.balls.add(
        *serving_place(state, seat), heading, state.speed, tag=serial, mode=mode, status=status
    )
    if row is not None:
        claim(state, row, seat)
        state.progress[serial] = state.clock
    return row is not None


def serve(play: Round[BallState], seat: int) -> None:
    """Put one ball on a paddle, at the first speed."""
    state = play.state
    state.flight = 0
    state.progress.clear()
    state.speed = to_speed(wanted_speed(play), play.tick_rate)
    state.paddles[seat].holding = True
    _add_ball(play, seat, play.stats.serve_spread, HELD + seat)


def launch_extra_ball(play: Round[BallState], seat: int) -> None:
    if _add_ball(play, seat, play.stats.widest_aim, FLYING):
        x, y = serving_place(play.state, seat)
        play.events.append(Launched(to_pixels(x), to_pixels(y)))


def prepare_catch(play: Round[BallState], seat: int, down: int) -> None:
    """Decide whether a paddle will hold the next ball that it meets."""
    paddle = play.state.paddles[seat]
    if down & CATCH:
        paddle.reach = play.stats.catch_window
    elif paddle.reach:
        paddle.reach -= 1
    if paddle.recharge and not paddle.holding:
        paddle.recharge -= 1
        if not paddle.recharge:
            play.events.append(CatchReady(seat))
    holds = play.stats.sticky or (paddle.reach and not paddle.recharge)
    play.world.boxes.kind[seat] = STICKY_PADDLE if holds else PADDLE


def aim_and_launch(play: Round[BallState], seat: int, down: int, pressed: int) -> None:
    """Turn the balls that ride a paddle, and let them go on Fire."""
    state, stats, balls = play.state, play.stats, play.world.balls
    paddle, held = state.paddles[seat], held_balls(state, seat)
    if down & (AIM_LEFT | AIM_UP | AIM_RIGHT):
        turn = _way(pressed) * stats.aim_tap
        if not turn and state.ticks % stats.aim_period == 0:
            turn = _way(down)
        for ball in held:
            aim = 0 if down & AIM_UP else lean(balls.heading[ball]) + turn
            balls.heading[ball] = clamp(aim, -stats.widest_aim, stats.widest_aim) % HEADINGS
    if pressed & FIRE or not (paddle.holding or stats.sticky):
        paddle.holding = False
        paddle.launched = state.ticks
        state.phase = Phase.RALLY
        for ball in held:
            balls.status[ball] = FLYING
            state.progress[balls.tag[ball]] = state.clock
            play.events.append(Launched(to_pixels(balls.x[ball]), to_pixels(balls.y[ball])))


def _way(buttons: int) -> int:
    return bool(buttons & AIM_RIGHT) - bool(buttons & AIM_LEFT)


def aimed_paths(play: Round[BallState]) -> list[tuple[int, tuple[int, int], tuple[int, int]]]:
    """List each held ball's seat, its place and its first contact, in the core's units."""
    balls, paths = play.world.balls, []
    for ball in range(balls.count):
        if balls.status[ball] >= HELD:
            x, y = balls.x[ball], balls.y[ball]
            end = play.sweeper.cast(x, y, balls.heading[ball], False)
            paths.append((balls.status[ball] - HELD, (x, y), (end.x, end.y)))
    return paths
