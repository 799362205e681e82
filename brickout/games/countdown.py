"""The clock of a game that is played against time."""

from typing import Protocol

from brickout.games.protocol import Status


class Timed(Protocol):
    ticks_left: int
    status: Status


def seconds_left(state: Timed, tick_rate: int) -> int:
    """Rounded up, so that it shows 0 only when the time is out."""
    return -(-state.ticks_left // tick_rate)


def run_down(state: Timed, tick_rate: int, last_seconds: int) -> bool:
    """By one tick; at zero the game is lost. True as each of the last seconds begins."""
    state.ticks_left = max(state.ticks_left - 1, 0)
    if not state.ticks_left:
        state.status = Status.LOST
    seconds, ticks = divmod(state.ticks_left, tick_rate)
    return ticks == 0 and 0 < seconds <= last_seconds
