"""A player of Storm: it goes for capsules, and between them stands where most balls will land."""

import numpy as np

from brickout.core.headings import PIXEL, UNIT_X, UNIT_Y, to_speed
from brickout.games.breakout.state import Capsule
from brickout.games.command import Button, Command
from brickout.games.storm.field import FIELD
from brickout.games.storm.paint import Layer
from brickout.games.storm.rules import Storm

SPEED = 26  # pixels a tick
THINKING_TICKS = 4  # between two looks at the field
LOOK_ABOVE = 110  # pixels above the paddle, within which a falling ball counts
SAMPLE = 1000  # balls, by which a larger swarm is judged
MARGIN = 10  # pixels by which it catches or dodges a capsule
# What a capsule is worth, beside 100 for all the balls that are about to land.
WORTH = {
    "multiply": 900,
    "net": 400,
    "fire": 300,
    "wide": 300,
    "narrow": -200,
    "halve": -500,
}

_UNIT_X, _UNIT_Y = np.array(UNIT_X, np.int64), np.array(UNIT_Y, np.int64)
_PLACES: Layer = np.arange(FIELD.width + 1, dtype=np.int64)


class StormBot:
    """It plays with a mouse, and looks at the field fifteen times a second."""

    def __init__(self, game: Storm) -> None:
        self._game = game
        self._target = game.state.paddle.x // PIXEL

    def command(self) -> Command:
        state = self._game.state
        if state.ticks % THINKING_TICKS == 0:
            self._target = self._best_place()
        slide = min(max(self._target - state.paddle.x // PIXEL, -SPEED), SPEED)
        return Command(pressed=Button.FIRE if state.serve_wait else Button.NONE, slide=slide)

    def _best_place(self) -> int:
        state = self._game.state
        half = state.paddle.width // PIXEL // 2
        places = _PLACES[half : FIELD.width - half + 1]
        worth = self._share_saved(places, half - MARGIN)
        for capsule in state.capsules:
            worth += self._capsule_worth(capsule, places, half + FIELD.capsule_width // 2)
        return int(places[np.argmax(worth * 64 - np.abs(places - state.paddle.x // PIXEL))])

    def _share_saved(self, places: Layer, half: int) -> Layer:
        """Give, for each place, the percentage of landing balls that the paddle would meet."""
        balls = self._game.state.balls
        every = slice(0, balls.count, balls.count // SAMPLE + 1)
        x, y, heading = (
            np.frombuffer(column, np.int32)[every] for column in (balls.x, balls.y, balls.heading)
        )
        drop = FIELD.paddle_top - y // PIXEL
        landing = (_UNIT_Y[heading] > 0) & (drop >= 0) & (drop < LOOK_ABOVE)
        heading = heading[landing]
        unfolded = x[landing] // PIXEL + drop[landing] * _UNIT_X[heading] // _UNIT_Y[heading]
        spots = np.sort(np.abs((unfolded + FIELD.width) % (2 * FIELD.width) - FIELD.width))
        saved = np.searchsorted(spots, places + half) - np.searchsorted(spots, places - half)
        return 100 * saved // max(len(spots), 1)

    def _capsule_worth(self, capsule: Capsule, places: Layer, reach: int) -> Layer:
        """Rate each place from which a capsule would be caught, if it is time to be there."""
        worth = WORTH[capsule.effect]
        above = (FIELD.paddle_top - FIELD.capsule_height // 2) * PIXEL - capsule.y
        if capsule.y > (FIELD.paddle_top + FIELD.paddle_height) * PIXEL:
            worth = 0
        ticks = max(
            above // to_speed(self._game.round.stats.fall_speed, Storm.tick_rate)
            - 2 * THINKING_TICKS,
            0,
        )
        reach += ticks * SPEED + (-MARGIN if worth > 0 else MARGIN)
        if worth < 0 < ticks:
            worth = 0
        return worth * (np.abs(places - capsule.x // PIXEL) <= reach)
