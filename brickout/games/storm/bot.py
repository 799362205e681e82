"""A player of Storm: it goes for capsules, and between them stands where most balls will land."""

import numpy as np

from brickout.core.headings import PIXEL, UNIT_X, UNIT_Y
from brickout.games.command import Button, Command
from brickout.games.storm.field import PADDLE_HEIGHT, PADDLE_TOP, WIDTH
from brickout.games.storm.paint import Layer
from brickout.games.storm.rules import CAPSULE_HEIGHT, CAPSULE_WIDTH, Storm
from brickout.games.storm.state import Capsule
from brickout.games.storm.tuning import Power

SPEED = 26  # pixels a tick
THINKING_TICKS = 4  # between two looks at the field
LOOK_ABOVE = 110  # pixels above the paddle, within which a falling ball counts
SAMPLE = 1000  # balls, by which a larger swarm is judged
MARGIN = 10  # pixels by which it catches or dodges a capsule
# What a capsule is worth, beside 100 for all the balls that are about to land.
WORTH = {
    Power.MULTIPLY: 900,
    Power.NET: 400,
    Power.FIRE: 300,
    Power.WIDE: 300,
    Power.NARROW: -200,
    Power.HALVE: -500,
}

_UNIT_X, _UNIT_Y = np.array(UNIT_X, np.int64), np.array(UNIT_Y, np.int64)
_PLACES: Layer = np.arange(WIDTH + 1, dtype=np.int64)


class StormBot:
    def __init__(self, game: Storm) -> None:
        self._game = game
        self._target = game.state.paddle

    def command(self) -> Command:
        state = self._game.state
        if state.ticks % THINKING_TICKS == 0:
            self._target = self._best_place()
        slide = min(max(self._target - state.paddle, -SPEED), SPEED)
        return Command(pressed=Button.FIRE if state.serve_wait else Button.NONE, slide=slide)

    def _best_place(self) -> int:
        state = self._game.state
        half = state.paddle_width // 2
        places = _PLACES[half : WIDTH - half + 1]
        worth = self._share_saved(places, half - MARGIN)
        for capsule in state.capsules:
            worth += self._capsule_worth(capsule, places, half + CAPSULE_WIDTH // 2)
        return int(places[np.argmax(worth * 64 - np.abs(places - state.paddle))])

    def _share_saved(self, places: Layer, half: int) -> Layer:
        """The percentage of the balls about to land that the paddle would meet at each place."""
        balls = self._game.state.balls
        every = slice(0, balls.count, balls.count // SAMPLE + 1)
        x, y, heading = (
            np.frombuffer(column, np.int32)[every] for column in (balls.x, balls.y, balls.heading)
        )
        drop = PADDLE_TOP - y // PIXEL
        landing = (_UNIT_Y[heading] > 0) & (drop >= 0) & (drop < LOOK_ABOVE)
        heading = heading[landing]
        unfolded = x[landing] // PIXEL + drop[landing] * _UNIT_X[heading] // _UNIT_Y[heading]
        spots = np.sort(np.abs((unfolded + WIDTH) % (2 * WIDTH) - WIDTH))
        saved = np.searchsorted(spots, places + half) - np.searchsorted(spots, places - half)
        return 100 * saved // max(len(spots), 1)

    def _capsule_worth(self, capsule: Capsule, places: Layer, reach: int) -> Layer:
        """Its worth at each place from which it would be caught, if it is time to be there."""
        worth = WORTH[capsule.power]
        above = (PADDLE_TOP - CAPSULE_HEIGHT // 2) * PIXEL - capsule.y
        if capsule.y > (PADDLE_TOP + PADDLE_HEIGHT) * PIXEL:
            worth = 0
        ticks = max(above // self._game.capsule_speed - 2 * THINKING_TICKS, 0)
        reach += ticks * SPEED + (-MARGIN if worth > 0 else MARGIN)
        if worth < 0 < ticks:
            worth = 0
        return worth * (np.abs(places - capsule.x) <= reach)
