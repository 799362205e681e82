"""What a player tells a game in one tick, whether by keys, mouse, pad, bot or replay."""

from enum import IntFlag
from typing import NamedTuple

MAX_SLIDE = 32_767


class Button(IntFlag):
    """A game reads these in place of keys. Replays store the values, so they never change."""

    NONE = 0
    LEFT = 1 << 0
    RIGHT = 1 << 1
    UP = 1 << 2
    DOWN = 1 << 3
    FIRE = 1 << 4
    CATCH = 1 << 5
    AIM_LEFT = 1 << 6
    AIM_UP = 1 << 7
    AIM_RIGHT = 1 << 8
    TURBO = 1 << 9
    SKIP = 1 << 10
    RESTART = 1 << 11
    SLOW = 1 << 12
    STEP = 1 << 13
    DIRECTION_0 = 1 << 14
    DIRECTION_1 = 1 << 15
    DIRECTION_2 = 1 << 16
    DIRECTION_3 = 1 << 17
    DIRECTION_4 = 1 << 18
    DIRECTION_5 = 1 << 19
    STEER = 1 << 20
    SURGE = 1 << 21


class Command(NamedTuple):
    """This is all that one player does in one tick."""

    held: Button = Button.NONE
    # Went down since the last tick. A tap shorter than a tick is pressed and not held.
    pressed: Button = Button.NONE
    # How far mouse or stick moved the paddle since the last tick, in the game's own pixels:
    # to the right, or down for an upright paddle. At most MAX_SLIDE either way.
    slide: int = 0

    def down(self, button: Button) -> bool:
        """Tell whether the button was down at any time in this tick."""
        return button in self.held or button in self.pressed

    def axis(self, negative: Button, positive: Button) -> int:
        """Give -1, 0 or 1. Opposite buttons cancel."""
        return self.down(positive) - self.down(negative)


IDLE = Command()


def tap(button: Button) -> Command:
    return Command(pressed=button)


def hold(button: Button) -> Command:
    return Command(held=button)
