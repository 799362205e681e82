"""Chooses the moment to teach a newcomer the Surge and steering, one at a time."""

from enum import Enum, auto

from brickout.games.breakout import surge
from brickout.games.breakout.state import LevelState, Phase
from brickout.games.breakout.stats import SECOND

STEERING_STAGES = range(2, 6)  # the first level has the Surge to teach
SURGES_TO_LEARN = 3
STEERING_TO_LEARN = 2 * SECOND
EMPTY_TRIP = 2 * SECOND  # with no brick broken


class Lesson(Enum):
    """This is a control that the player has not yet made their own."""

    SURGE = auto()
    STEER = auto()


def lesson(state: LevelState) -> Lesson | None:
    """Give the control to prompt for now, because it would help and has hardly been used."""
    if state.phase is not Phase.RALLY or state.surge:
        return None
    if surge.is_ready(state):
        return Lesson.SURGE if state.surges < SURGES_TO_LEARN else None
    if state.stage not in STEERING_STAGES or state.steered >= STEERING_TO_LEARN:
        return None
    if any(paddle.holding for paddle in state.paddles):
        return None
    trying = any(paddle.steering for paddle in state.paddles)
    return Lesson.STEER if trying or state.capsules or state.quiet >= EMPTY_TRIP else None
