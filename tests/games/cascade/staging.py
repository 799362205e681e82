"""Sets up rounds of Cascade for tests."""

from brickout.core.choose import choose_core
from brickout.core.world import STUCK
from brickout.games.breakout.state import Phase
from brickout.games.cascade import Cascade, CascadeBot
from brickout.games.cascade.perks import PERKS
from brickout.games.command import IDLE, Button, tap
from brickout.games.protocol import Setup

IN_PLAY = Phase.SERVE, Phase.RALLY, Phase.MISSED


def at_full_rank(*names):
    return {name: PERKS[name].ranks for name in names}


def staged(stage=1, perks=(), core=None, **setup):
    """Start a round with some perks at full rank."""
    game = Cascade.start(Setup(**setup), core or choose_core().core)
    game.skip_to(stage, at_full_rank(*perks))
    return game


def served(*args, **setup):
    game = staged(*args, **setup)
    game.step(tap(Button.FIRE))
    return game


def parked(game):
    """Stop the lead ball where it is, so that the rally goes on without it."""
    game.state.world.balls.status[0] = STUCK
    return game


def wait(game, ticks):
    """Let ticks pass with no command, and return their events."""
    events = []
    for _ in range(ticks):
        game.step(IDLE)
        events += game.events
    return events


def play_round(game, ticks=60 * 60 * 5, bot=None):
    """Let a bot play until the round is decided, yielding each command after its tick."""
    bot = bot or CascadeBot(game)
    for _ in range(ticks):
        if game.over or game.state.phase not in IN_PLAY:
            return
        command = bot.command()
        game.step(command)
        yield command


def finish_round(game):
    """Take away all but a few bricks, and wait for the pick."""
    game.step(tap(Button.FIRE))
    game.round.loot.credit("lead", game.state.remaining, 0, 0)
    game.round.wall.strength[:] = 0
    while game.state.phase is not Phase.PICKING:
        game.step(IDLE)


def of_type(kind, events):
    return [event for event in events if type(event) is kind]
