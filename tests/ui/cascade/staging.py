"""Puts a run of Cascade on the screen at the point that a test needs."""

import numpy as np

from brickout.games.breakout.state import Phase
from brickout.games.cascade.perks import PERKS
from brickout.games.command import IDLE, Button, tap
from tests.ui.driver import picture_drawn_by


def stage(ui, number, *perks, **setup):
    screen = ui.start("cascade", **setup)
    screen.game.skip_to(number, {name: PERKS[name].ranks for name in perks})
    screen.scene.mirror()
    return screen


def step(screen, command=IDLE):
    screen.session.step(command)
    screen.scene.react()


def clear_round(screen):
    """Serve, knock the wall down, and play on until the cards are dealt."""
    step(screen, tap(Button.FIRE))
    screen.game.state.remaining = 0
    while screen.game.state.phase is not Phase.PICKING:
        step(screen)


def lose(ui):
    """Lose the run that is on screen, and go on to its result."""
    state = ui.play.game.state
    step(ui.play, tap(Button.FIRE))
    state.lives, state.world.balls.count = 1, 0
    state.score += 10
    ui.run(1.2)
    ui.tap("ENTER")


def lit_by(ui, draw):
    """Tell which pixels are bright after drawing, and were not before."""
    before, after = (
        np.array(picture_drawn_by(ui.window, each)).max(axis=2) > 110
        for each in (lambda _canvas: None, draw)
    )
    return after & ~before
