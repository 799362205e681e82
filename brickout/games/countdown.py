"""The clock of a game that is played against time."""

from typing import Protocol

from brickout.arithmetic import divide_up
from brickout.games.protocol import Status


class Timed(Protocol):
    """A state with these fields can be played against the clock."""

    ticks_left: int
    status: Status


def seconds_left(state: Timed, tick_rate: int) -> int:
    """Give the seconds left, rounded up so that 0 shows only when the time is out."""
    return divide_up(state.ticks_left, tick_rate)


def run_down(state: Timed, tick_rate: int, last_seconds: int) -> bool:
    """Take a tick off the clock, and tell whether one of the last seconds has just begun.

    At zero the game is lost.
    """
    state.ticks_left = max(state.ticks_left - 1, 0)
    if not state.ticks_left:
        state.status = Status.LOST
    seconds, ticks = divmod(state.ticks_left, tick_rate)
    return ticks == 0 and 0 < seconds <= last_seconds
