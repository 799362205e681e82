"""Plays a level as a newcomer does, who watches the ball and knows only how to move and serve."""

from collections import deque

from brickout.arithmetic import clamp
from brickout.core.headings import PIXEL
from brickout.games.breakout.balls import is_falling
from brickout.games.breakout.bot import HUMAN
from brickout.games.breakout.launching import held_balls
from brickout.games.breakout.level_round import LevelRound
from brickout.games.breakout.round import Round
from brickout.games.breakout.state import BallState, Offer
from brickout.games.breakout.stats import SECOND
from brickout.games.command import Button, Command, tap

DELAY = SECOND * 15 // 100  # from the eye to the hand


class Follower:
    """A follower moves to where the ball was a moment ago, and never aims, steers or surges."""

    def __init__(self, seat: int = 0, tick_rate: int = SECOND) -> None:
        self._seat = seat
        self._speed, self._pause = (
            HUMAN.speed * SECOND // tick_rate,
            HUMAN.pause * tick_rate // SECOND,
        )
        self._seen: deque[int] = deque(maxlen=DELAY * tick_rate // SECOND + 1)
        self._waited = 0  # ticks with a ball on the paddle

    def follow(self, play: Round[BallState]) -> Command:
        state, balls = play.state, play.world.balls
        here, held = state.paddles[self._seat].x, held_balls(state, self._seat)
        self._waited = self._waited + 1 if held else 0
        free = [ball for ball in range(balls.count) if ball not in held]
        lowest = max(
            free, key=lambda at: (is_falling(balls.heading[at]), balls.y[at]), default=None
        )
        self._seen.append(here if lowest is None else balls.x[lowest])
        slide = 0 if lowest is None else (self._seen[0] - here) // PIXEL
        serve = Button.FIRE if self._waited >= self._pause else Button.NONE
        return Command(pressed=serve, slide=clamp(slide, -self._speed, self._speed))


class LevelNovice(Follower):
    """This follower plays a level, and skips one that cannot be cleared."""

    def command(self, play: LevelRound) -> Command:
        return tap(Button.SKIP) if play.state.offer is Offer.IMPOSSIBLE else self.follow(play)
