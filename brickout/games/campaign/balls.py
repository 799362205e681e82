"""The balls: serving, their pace, what their contacts mean, and ways out of a rut."""

from brickout.core import events as core
from brickout.core.headings import HEADINGS, PIXEL, UNIT_Y, Side, to_pixels, to_speed
from brickout.core.interface import Sweeper
from brickout.core.reading import read_events
from brickout.core.tables import Tables
from brickout.core.world import FLYING
from brickout.games.campaign import bricks
from brickout.games.campaign.events import (
    BallLost,
    BallRecalled,
    Cause,
    Events,
    Launched,
    PaddleHit,
    WallHit,
)
from brickout.games.campaign.field import (
    BALL_RADIUS,
    BRICK_OF_KIND,
    CHAOTIC,
    ENERGY,
    EXPLOSIVE,
    FLOOR_BOX,
    NORMAL,
    PADDLE_BOX,
    PADDLE_HEIGHT,
    PADDLE_TOP,
    TICK_RATE,
    WEAK,
    WIDTH,
)
from brickout.games.campaign.paddle import STICKY
from brickout.games.campaign.state import ON_PADDLE, CampaignState
from brickout.levels.kinds import Family

SLOW, FAST, CHAOS = "<>c"
POWERS = {"m": ENERGY, "*": EXPLOSIVE, "W": WEAK}
RIDING_Y = (PADDLE_TOP - BALL_RADIUS) * PIXEL
BESIDE_PADDLE = range(PADDLE_TOP * PIXEL, (PADDLE_TOP + PADDLE_HEIGHT) * PIXEL)


def mode(state: CampaignState) -> int:
    power = next((POWERS[char] for char in state.running if char in POWERS), NORMAL)
    return power + CHAOTIC * (CHAOS in state.running)


def is_falling(heading: int) -> bool:
    return UNIT_Y[heading] > 0


def _random_lean(state: CampaignState, least: int, most: int) -> int:
    return state.rng.choice((-1, 1)) * state.rng.between(min(least, most), most)


def _add(state: CampaignState, spread: int, status: int) -> bool:
    heading = _random_lean(state, state.tuning.off_upright, spread) % HEADINGS
    serial = state.next_serial()
    place = state.paddle.x, RIDING_Y
    row = state.world.balls.add(
        *place, heading, state.speed, tag=serial, mode=mode(state), status=status
    )
    if row is not None:
        state.progress[serial] = state.clock
    return row is not None


def serve(state: CampaignState) -> None:
    """One ball, on the paddle, at the first speed."""
    state.world.balls.count = state.flight = 0
    state.progress.clear()
    state.speed = to_speed(_wanted_speed(state), TICK_RATE)
    state.paddle.holding = True
    _add(state, state.tuning.serve_spread, ON_PADDLE)


def add_extra(state: CampaignState, events: Events) -> None:
    if _add(state, state.tuning.widest_aim, FLYING):
        events.append(Launched(to_pixels(state.paddle.x), to_pixels(RIDING_Y)))


def _wanted_speed(state: CampaignState) -> int:
    tuning = state.tuning
    if FAST in state.running:
        speed = tuning.top_speed
    elif SLOW in state.running:
        speed = tuning.first_speed
    else:
        gain = tuning.ramp * state.flight // (60 * TICK_RATE)
        speed = min(tuning.first_speed + gain, tuning.top_speed)
    if tuning.stage_gain:
        speed += min(tuning.stage_gain * (state.stage - 1), tuning.most_stage_gain, 1000)
    return speed


def pace(state: CampaignState, turbo: bool) -> None:
    """Ease the balls towards the speed that the ramp, a capsule or the turbo key asks for."""
    balls, tuning = state.world.balls, state.tuning
    if not (turbo or state.paddle.holding or SLOW in state.running or FAST in state.running):
        state.flight += 1
    speed = _wanted_speed(state)
    if turbo and not any(
        balls.y[ball] > tuning.turbo_line * PIXEL and is_falling(balls.heading[ball])
        for ball in range(balls.count)
    ):
        speed = max(speed, tuning.turbo_speed)
    if gap := to_speed(speed, TICK_RATE) - state.speed:
        state.speed += gap if abs(gap) < tuning.easing else gap // tuning.easing
        balls.set_speed(state.speed)


def fly(state: CampaignState, events: Events, sweeper: Sweeper) -> None:
    if sweeper.step():
        for contact in read_events(sweeper):
            _meet(state, events, contact)
        if sweeper.lost:
            sweeper.remove_gone()
    balls = state.world.balls
    for ball in range(balls.count):
        if balls.y[ball] in BESIDE_PADDLE and _is_shoved(state, ball):
            _return(state, events, ball)


def _meet(state: CampaignState, events: Events, contact: core.Event) -> None:
    balls, ball, thing = state.world.balls, contact.ball, contact.thing
    if thing is core.Thing.BRICK:
        kind, damage = contact.kind, contact.damage
        explosive = balls.mode[ball] % CHAOTIC == EXPLOSIVE
        strength = contact.strength + damage
        bricks.struck(state, events, contact.which, kind, strength, damage, Cause.BALL, explosive)
        if contact.broke or (damage and BRICK_OF_KIND[kind].family is not Family.REGENERATING):
            state.progress[balls.tag[ball]] = state.clock
        return
    x, y = to_pixels(contact.x), to_pixels(contact.y)
    if thing is core.Thing.EDGE:
        state.progress.pop(balls.tag[ball], None)
        events.append(BallLost(x, y))
    elif thing is core.Thing.WALL:
        events.append(WallHit(x, y, contact.which))
    elif contact.which == FLOOR_BOX:
        events.append(WallHit(x, y, Side.BOTTOM))
    elif contact.y < BESIDE_PADDLE.start or (
        contact.y in BESIDE_PADDLE and is_falling(balls.heading[ball])
    ):
        _return(state, events, ball)


def _is_shoved(state: CampaignState, ball: int) -> bool:
    """Whether a falling ball is against an end of the paddle, which came too late for it."""
    balls, boxes = state.world.balls, state.world.boxes
    near = (BALL_RADIUS + 1) * PIXEL + state.speed
    return bool(
        boxes.solid[PADDLE_BOX]
        and is_falling(balls.heading[ball])
        and boxes.left[PADDLE_BOX] - near < balls.x[ball] < boxes.right[PADDLE_BOX] + near
    )


def _return(state: CampaignState, events: Events, ball: int) -> None:
    """The ball has met the paddle. Even its ends send the ball up, at the widest angle."""
    balls, paddle = state.world.balls, state.paddle
    offset = min(max((balls.x[ball] - paddle.x) * 200 // paddle.width, -100), 100)
    if is_falling(balls.heading[ball]):
        balls.heading[ball] = (1 if offset > 0 else -1) * state.tuning.widest_aim % HEADINGS
    held = balls.status[ball] == ON_PADDLE
    if held and STICKY not in state.running:
        paddle.holding = True
        paddle.recharge = state.tuning.recharge
    events.append(PaddleHit(to_pixels(balls.x[ball]), PADDLE_TOP, offset, held, state.combo))
    state.combo = 0
    state.progress[balls.tag[ball]] = state.clock


def break_ruts(state: CampaignState, events: Events, tables: Tables) -> None:
    """Once a second: turn each ball that is getting nowhere a little, and at last recall it."""
    balls, tuning = state.world.balls, state.tuning
    for ball in range(balls.count):
        idle = state.clock - state.progress.get(balls.tag[ball], 0)
        x, y = balls.x[ball], balls.y[ball]
        # One that is on its way to the paddle is left alone: the player is judging its path.
        arriving = y > tuning.turbo_line * PIXEL and is_falling(balls.heading[ball])
        if balls.status[ball] != FLYING or idle < tuning.nudge_after:
            continue
        if idle >= tuning.recall_after * (2 if arriving else 1):
            events.append(BallRecalled(to_pixels(x), to_pixels(y)))
            radius = BALL_RADIUS * PIXEL
            balls.x[ball] = min(max(state.paddle.x, radius), WIDTH * PIXEL - radius)
            balls.y[ball], balls.status[ball] = RIDING_Y, ON_PADDLE
            balls.heading[ball] = _random_lean(state, 0, tuning.serve_spread) % HEADINGS
            state.paddle.holding = True
            state.combo = 0
        elif not arriving:
            turned = balls.heading[ball] + _random_lean(state, 2, tuning.nudge)
            balls.heading[ball] = tables.allowed[turned % HEADINGS]
