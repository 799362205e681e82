"""Sets up moments of the campaign. Places are pixels."""

from dataclasses import replace

from brickout.core.choose import choose_core
from brickout.core.headings import PIXEL
from brickout.core.world import FLYING
from brickout.games.breakout.bricks import brick_at
from brickout.games.breakout.launching import lean
from brickout.games.breakout.state import Capsule
from brickout.games.breakout.stats import TICK_RATE
from brickout.games.campaign import Campaign
from brickout.games.command import IDLE, Button, tap
from brickout.games.protocol import Difficulty, Setup
from brickout.levels.kinds import BONUSES
from brickout.levels.model import COLUMNS, LevelSet
from tests.games.stepping import only, run
from tests.levels.samples import level

SECOND = TICK_RATE
LETTERS = {name: char for char, name in BONUSES.items()}  # tests write capsules as level files do
SPARE = "E" * 13 + "d"  # a top row with one brick far from the action, so that the level goes on


def start(*levels, core=None, seed=1, stage=1, difficulty=Difficulty.NORMAL, **tuning):
    setup = Setup(seed, stage, difficulty, LevelSet("Test", levels))
    game = Campaign.start(setup, core or choose_core("compiled").core)
    game.state.tuning = replace(game.state.tuning, **tuning)
    game.bind()
    return game


def rally(bricks="", bonuses="", *, top=SPARE, **options):
    """A served game. The rows given begin at row 1, under `top`."""
    game = start(level(f"{top} {bricks}", f". {bonuses}"), level("d"), **options)
    game.step(tap(Button.FIRE))
    return game


def cell(column, row):
    return row * COLUMNS + column


def put_ball(game, x, y, heading, ball=0):
    balls = game.state.world.balls
    balls.x[ball], balls.y[ball] = x * PIXEL, y * PIXEL
    balls.heading[ball], balls.status[ball] = heading % 360, FLYING
    game.state.progress[balls.tag[ball]] = game.state.clock


def put_paddle(game, x):
    game.state.paddle.x = x * PIXEL
    game.round.place_paddle(0)


def wait(game, ticks, command=IDLE):
    """Let time pass with every ball kept out of the way."""
    events = []
    for _ in range(ticks):
        for ball in range(game.state.world.balls.count):
            put_ball(game, 20, 390, 0, ball)
        events += run(game, 1, command)
    return events


def until(game, kind, limit=5 * SECOND, command=IDLE):
    """Step up to the first event of a kind, and return it."""
    for _ in range(limit):
        game.step(command)
        if found := only(kind, game.events):
            return found[0]
    raise AssertionError(f"no {kind.__name__} in {limit} ticks")


def hit(game, column, row):
    """One tick in which the ball strikes a cell from below."""
    x, y = game.state.field.centre_of(cell(column, row))
    put_ball(game, x, y + 17, 0)
    return run(game, 1)


def drop(game, char, x, y):
    state = game.state
    state.capsules.append(Capsule(BONUSES[char], x * PIXEL, y * PIXEL))
    return state.capsules[-1]


def catch(game, chars):
    """One tick in which these capsules land on the paddle, in this order."""
    for char in chars:
        drop(game, char, game.state.paddle.x // PIXEL, game.state.field.paddle_top)
    return wait(game, 1)


def lose_ball(game, ball=0):
    """It goes out in the next tick."""
    put_ball(game, 10, 459, 180, ball)


def char_at(game, column, row):
    brick = brick_at(game.state, cell(column, row))
    return brick.char if brick else "."


def speed(game):
    """Pixels a second."""
    return round(game.state.world.balls.speed[0] * SECOND / PIXEL)


def heading(game, ball=0):
    return lean(game.state.world.balls.heading[ball])
