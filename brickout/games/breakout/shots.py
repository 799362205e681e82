"""The gun's shots. They are small balls, which the core ends at whatever they meet."""

from dataclasses import replace

from brickout.core.headings import PIXEL, to_pixels, to_speed
from brickout.core.interface import Core, Sweeper
from brickout.core.reading import read_events
from brickout.core.world import Boxes
from brickout.games.breakout import bricks
from brickout.games.breakout.contacts import BODIES_MOVED, SHOT_TABLES
from brickout.games.breakout.events import Cause, ShotFired
from brickout.games.breakout.round import Round
from brickout.games.breakout.state import LevelState
from brickout.games.breakout.stats import TICK_RATE

MOST_SHOTS = 64
SHOT_RADIUS = 2 * PIXEL


def bind(state: LevelState, core: Core) -> Sweeper:
    """Make the sweeper of the shots' world, which shares its bricks with that of the balls."""
    world = replace(state.world, radius=SHOT_RADIUS, balls=state.shots, boxes=Boxes())
    return core.Sweeper(world, SHOT_TABLES)


def fire(play: Round[LevelState], seat: int, trigger: bool) -> None:
    """Reload a paddle's gun for a tick, and fire it if the trigger is down."""
    state, stats, paddle = play.state, play.stats, play.state.paddles[seat]
    paddle.reload = max(paddle.reload - 1, 0)
    if trigger and not paddle.reload:
        x, y = paddle.x, state.field.paddle_top * PIXEL + SHOT_RADIUS
        speed = to_speed(stats.shot_speed, TICK_RATE)
        if state.shots.add(x, y, 0, speed, tag=state.next_serial()) is not None:
            paddle.reload = stats.reload
            play.events.append(ShotFired(to_pixels(x), state.field.paddle_top))


def fly(play: Round[LevelState], sweeper: Sweeper) -> None:
    if sweeper.step(BODIES_MOVED):
        for contact in read_events(sweeper):
            if contact.thing in bricks.THINGS:
                bricks.hit(play, contact, Cause.SHOT)
        sweeper.remove_gone()
