"""Puts a game of Storm where a test wants it."""

import numpy as np
from PIL import Image

from brickout.core.headings import PIXEL
from brickout.games.command import IDLE
from brickout.games.storm.field import FIELD, TABLES


def fill_with_balls(game, count):
    """In flight between the picture and the paddle, at all headings."""
    state = game.state
    state.balls.count = state.serve_wait = 0
    for ball in range(count):
        x, y = 10 + ball * 37 % (FIELD.width - 20), 500 - ball % 59
        state.balls.add(x * PIXEL, y * PIXEL, TABLES.allowed[ball * 7 % 360], game.round.ball_speed)


def catch(game, power, factor=1):
    game.round.drop(power, game.state.paddle.x // PIXEL, FIELD.paddle_top, factor)
    game.step(IDLE)


def leave_bricks(game, count):
    strength = np.frombuffer(game.state.strength, np.uint8)
    strength[np.flatnonzero(strength)[count:]] = 0
    game.state.bricks_left = count


def rainbow(folder):
    ramp = Image.linear_gradient("L")
    path = folder / "rainbow.png"
    Image.merge("RGB", (ramp, ramp.rotate(90), ramp.rotate(180))).save(path)
    return path
