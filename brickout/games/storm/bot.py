"""The bot of Storm goes for capsules, and between them stands where most balls will land."""

import numpy as np

from brickout.arithmetic import clamp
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
_FALLING = _UNIT_Y > 0
_PLACES: Layer = np.arange(FIELD.width + 1, dtype=np.int64)


class StormBot:
    """The bot plays with a mouse, and looks at the field fifteen times a second."""

    def __init__(self, game: Storm) -> None:
        self._game = game
        self._target = game.state.paddle.x // PIXEL

    def command(self) -> Command:
        state = self._game.state
        if state.ticks % THINKING_TICKS == 0:
            self._target = self._best_place()
        slide = clamp(self._target - state.paddle.x // PIXEL, -SPEED, SPEED)
        return Command(pressed=Button.FIRE if state.serve_wait else Button.NONE, slide=slide)

    def _best_place(self) -> int:
        state = self._game.state
        half = state.paddle.width // PIXEL // 2
        places = _PLACES[half : FIELD.width - half + 1]
        worth = self._share_saved(places, half - MARGIN)
        for capsule in state.capsules:
            value, reach = self._rate(capsule, half + FIELD.capsule_width // 2)
            middle = capsule.x // PIXEL - half  # among the places
            worth[max(middle - reach, 0) : max(middle + reach + 1, 0)] += value
        return int(places[np.argmax(worth * 64 - np.abs(places - state.paddle.x // PIXEL))])

    def _share_saved(self, places: Layer, half: int) -> Layer:
        """Give, for each place, the percentage of landing balls that the paddle would meet."""
        balls = self._game.state.balls
        every = slice(0, balls.count, balls.count // SAMPLE + 1)
        x, y, heading = (
            np.frombuffer(column, np.int32)[every] for column in (balls.x, balls.y, balls.heading)
        )
        drop = FIELD.paddle_top - y // PIXEL
        landing = np.flatnonzero(_FALLING.take(heading) & (drop >= 0) & (drop < LOOK_ABOVE))
        if not len(landing):
            return np.zeros_like(places)
        heading = heading[landing]
        unfolded = x[landing] // PIXEL + drop[landing] * _UNIT_X[heading] // _UNIT_Y[heading]
        spots = np.abs((unfolded + FIELD.width) % (2 * FIELD.width) - FIELD.width)
        left_of = np.bincount(spots + 1, minlength=FIELD.width + 2).cumsum()  # balls, by place
        saved: Layer = left_of.take(places + half, mode="clip")
        saved -= left_of.take(places - half, mode="clip")
        return 100 * saved // len(spots)

    def _rate(self, capsule: Capsule, reach: int) -> tuple[int, int]:
        """Say what catching a capsule is worth now, and how far from it the paddle may stand."""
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
        return worth, reach
