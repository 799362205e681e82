"""Plays Pong with the keys, by going to where the ball will come back."""

from brickout.core.headings import to_units
from brickout.core.reading import predict
from brickout.core.rng import Rng
from brickout.games.command import IDLE, Button, Command, hold
from brickout.games.pong.rules import (
    PADDLE_HEIGHT,
    PADDLE_STEP,
    PADDLE_WIDTH,
    PADDLE_X,
    RADIUS,
    TABLES,
    Pong,
)

FACE = to_units(PADDLE_X + PADDLE_WIDTH + RADIUS)  # where a ball's centre meets the paddle
MOST_BOUNCES = 12
WIDEST_AIM = 30  # pixels from the paddle's middle


class PongBot:
    """This bot moves the paddle to where the ball will arrive."""

    def __init__(self, game: Pong) -> None:
        self._game = game
        self._rng = Rng.seeded(game.state.seed, "bot")
        self._flight: tuple[int, int] | None = None  # the score and lives that the goal is for
        self._goal = 0

    def command(self) -> Command:
        game = self._game
        if self._flight != (flight := (game.state.score, game.state.lives)):
            aim = self._rng.between(-WIDEST_AIM, WIDEST_AIM)
            self._flight, self._goal = flight, self._arrival() - to_units(PADDLE_HEIGHT // 2 + aim)
        if abs(self._goal - game.paddle) < PADDLE_STEP:
            return IDLE
        return hold(Button.DOWN if self._goal > game.paddle else Button.UP)

    def _arrival(self) -> int:
        """Predict the ball's y when it is next level with the paddle's face."""
        x, y, heading = self._game.ball
        for contact in predict(self._game.sweeper, TABLES, x, y, heading, bounces=MOST_BOUNCES):
            if contact.x < FACE <= x:
                return y + (contact.y - y) * (x - FACE) // (x - contact.x)
            x, y = contact.x, contact.y
        return y
