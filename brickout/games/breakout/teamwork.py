"""How a bot shares the work with a partner, who may be a person or another bot."""

from collections.abc import Mapping

from brickout.arithmetic import divide_up
from brickout.core.headings import PIXEL
from brickout.games.breakout.foresight import Landing
from brickout.games.breakout.paddle import Paddle
from brickout.games.breakout.passing import last_seat
from brickout.games.breakout.state import BallState

ELBOW_ROOM = 30 * PIXEL  # between the landing and the tip of a paddle that stands by


class Teamwork:
    """The bot takes every pass that it can reach, and stands by in case its partner misses one."""

    def __init__(self, seat: int, speed: int, glance: int) -> None:
        self.seat = seat
        self._speed = speed * PIXEL  # a tick
        self._margin = 2 * glance + 12  # ticks, in which to notice a miss and to settle

    def takes(self, state: BallState, ball: int, landing: Landing) -> bool:
        """Tell whether the bot should return this ball."""
        mine, theirs = (
            self._ticks_to(state.paddles[seat], landing.x) for seat in (self.seat, 1 - self.seat)
        )
        if self.is_due(state, ball, landing):
            return mine <= max(landing.ticks, theirs)
        return theirs > 0 and landing.ticks < max(mine + self._margin, theirs)

    def is_due(self, state: BallState, ball: int, landing: Landing) -> bool:
        """Tell whether it is the bot's turn, which it is if it did not send the ball up."""
        return last_seat(state, ball) != self.seat

    def share(self, state: BallState, landings: Mapping[int, Landing]) -> list[Landing]:
        """List the landings that are the bot's to deal with.

        Of two that come too close together for one paddle, it leaves the other to its partner.
        """
        first, *later = sorted(landings, key=landings.__getitem__)
        if self.takes(state, first, landings[first]):
            return [landings[ball] for ball in (first, *later)]
        return [
            landing
            for ball in later
            if self.takes(state, ball, landing := landings[ball])
            or abs(landing.x - landings[first].x) // self._speed + self._margin
            > landing.ticks - landings[first].ticks
        ]

    def leads(self, state: BallState) -> bool:
        """Tell whether the bot is the one to steer and to surge, since it has just had its turn."""
        return last_seat(state, 0) == self.seat

    def stand_by(self, state: BallState, x: int) -> int:
        """Give a place beside the partner's landing, from which the bot could still step in."""
        paddle = state.paddles[self.seat]
        gap = paddle.width // 2 + ELBOW_ROOM
        places = [at for at in (x - gap, x + gap) if paddle.on_field(at, state.field) == at]
        return min(places, key=lambda at: abs(at - paddle.x), default=x)

    def _ticks_to(self, paddle: Paddle, x: int) -> int:
        return divide_up(max(abs(x - paddle.x) - paddle.width // 2, 0), self._speed)
