"""The paddle: moving, resizing, catching, aiming and its gun."""

from brickout.core.headings import HEADINGS, PIXEL, to_pixels, to_speed
from brickout.core.interface import Sweeper
from brickout.games.campaign import bricks
from brickout.games.campaign.events import CatchReady, Cause, Events, Launched, ShotFired
from brickout.games.campaign.field import (
    CELL_HEIGHT,
    CELL_WIDTH,
    GRID_ROWS,
    PADDLE,
    PADDLE_BOX,
    PADDLE_HEIGHT,
    PADDLE_TOP,
    STICKY_PADDLE,
    TICK_RATE,
    WIDTH,
)
from brickout.games.campaign.state import MAX_SHOTS, ON_PADDLE, CampaignState, Phase, Shot
from brickout.games.command import Button
from brickout.levels.model import COLUMNS

STICKY, FREEZE, GHOST, GUN = "sf~p"
# Plain integers: an operation on a Button costs as much as moving the ball does.
LEFT, RIGHT, FIRE, CATCH = map(int, (Button.LEFT, Button.RIGHT, Button.FIRE, Button.CATCH))
AIM_LEFT, AIM_UP, AIM_RIGHT = map(int, (Button.AIM_LEFT, Button.AIM_UP, Button.AIM_RIGHT))


def move(state: CampaignState, sweeper: Sweeper, down: int, slide: int) -> None:
    paddle, tuning = state.paddle, state.tuning
    before = paddle.x, paddle.width
    step = slide * PIXEL
    if way := bool(down & RIGHT) - bool(down & LEFT):
        held = min(max(paddle.push * way, 0), tuning.key_ramp)  # turning round starts afresh
        gain = (tuning.top_key_speed - tuning.key_speed) * held // tuning.key_ramp
        step += way * to_speed(tuning.key_speed + gain, TICK_RATE)
        paddle.push = way * (held + 1)
    else:
        paddle.push = 0
    paddle.still = 0 if step else paddle.still + 1
    if growth := paddle.wanted_width - paddle.width:
        most = to_speed(tuning.resize_speed, TICK_RATE)
        paddle.width += min(max(growth, -most), most)
    if step or growth:
        half = paddle.width // 2
        x = paddle.x if FREEZE in state.running else paddle.x + step
        paddle.x = min(max(x, half), WIDTH * PIXEL - half)
    solid = is_solid(state)
    if (paddle.x, paddle.width) != before or solid != state.world.boxes.solid[PADDLE_BOX]:
        place(state, sweeper)


def is_solid(state: CampaignState) -> bool:
    return GHOST not in state.running or state.paddle.still < state.tuning.ghost_delay


def place(state: CampaignState, sweeper: Sweeper) -> None:
    width = state.paddle.width + 2 * state.tuning.grace * PIXEL
    left = state.paddle.x - width // 2
    top, height = PADDLE_TOP * PIXEL, PADDLE_HEIGHT * PIXEL
    sweeper.place_box(PADDLE_BOX, left, top, width, height, is_solid(state))


def reach(state: CampaignState, events: Events, down: int) -> None:
    """Make the paddle hold the next ball, or not."""
    paddle = state.paddle
    if down & CATCH:
        paddle.reach = state.tuning.catch_window
    elif paddle.reach:
        paddle.reach -= 1
    if paddle.recharge and not paddle.holding:
        paddle.recharge -= 1
        if not paddle.recharge:
            events.append(CatchReady())
    holds = STICKY in state.running or (paddle.reach and not paddle.recharge)
    state.world.boxes.kind[PADDLE_BOX] = STICKY_PADDLE if holds else PADDLE


def held_balls(state: CampaignState) -> list[int]:
    balls = state.world.balls
    return [ball for ball in range(balls.count) if balls.status[ball] == ON_PADDLE]


def aim_and_launch(state: CampaignState, events: Events, down: int, pressed: int) -> None:
    """For the balls that ride the paddle."""
    balls, tuning = state.world.balls, state.tuning
    held = held_balls(state)
    if down & (AIM_LEFT | AIM_UP | AIM_RIGHT):
        turn = _way(pressed) * tuning.aim_tap
        if not turn and state.ticks % tuning.aim_period == 0:
            turn = _way(down)
        for ball in held:
            aim = 0 if down & AIM_UP else lean(balls.heading[ball]) + turn
            balls.heading[ball] = min(max(aim, -tuning.widest_aim), tuning.widest_aim) % HEADINGS
    if pressed & FIRE or not (state.paddle.holding or STICKY in state.running):
        balls.release()
        state.paddle.holding = False
        state.phase = Phase.RALLY
        for ball in held:
            state.progress[balls.tag[ball]] = state.clock
            events.append(Launched(to_pixels(balls.x[ball]), to_pixels(balls.y[ball])))


def _way(buttons: int) -> int:
    return bool(buttons & AIM_RIGHT) - bool(buttons & AIM_LEFT)


def lean(heading: int) -> int:
    """Degrees to the right of straight up, from -180."""
    return (heading + 180) % HEADINGS - 180


def shoot(state: CampaignState, events: Events, down: int) -> None:
    paddle, tuning = state.paddle, state.tuning
    paddle.reload = max(paddle.reload - 1, 0)
    if down & FIRE and GUN in state.running and not paddle.reload and len(state.shots) < MAX_SHOTS:
        paddle.reload = tuning.reload
        state.shots.append(Shot(state.next_serial(), paddle.x, PADDLE_TOP * PIXEL))
        events.append(ShotFired(to_pixels(paddle.x), PADDLE_TOP))
    climb = to_speed(tuning.shot_speed, TICK_RATE)  # always less than a cell's height
    flying = []
    for shot in state.shots:
        shot.y -= climb
        row = shot.y // (CELL_HEIGHT * PIXEL)
        cell = row * COLUMNS + min(shot.x // (CELL_WIDTH * PIXEL), COLUMNS - 1)
        if 0 <= row < GRID_ROWS and state.world.bricks.strength[cell]:
            bricks.strike(state, events, cell, 1, Cause.SHOT)
        elif row >= 0:
            flying.append(shot)
    state.shots = flying
