"""How a scene or a screen asks for music: its `music` property gives a piece and an intensity.

It says only how things stand now. The band waits for the beat, holds on to a peak for some bars
and builds up again after a miss, so the asker need remember nothing.
"""

from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

from brickout.games.breakout.state import LevelState, Phase

LIVELY_COMBO, FULL_COMBO = 3, 8  # bricks


class Piece(StrEnum):
    """These are the pieces of music. A world's or a bonus game's is `Piece(its name)`."""

    MENU = auto()
    MEADOW = auto()
    FOUNDRY = auto()
    REEF = auto()
    NEBULA = auto()
    CLOCKWORK = auto()
    BOSS = auto()
    CLASSIC = auto()
    PRACTICE = auto()
    STORM = auto()
    SANDBOX = auto()
    FIGHTER = auto()
    PONG = auto()
    MAZE = auto()
    SORTIE = auto()
    TRICKLE = auto()  # the three acts of Cascade
    TORRENT = auto()
    AVALANCHE = auto()


class Intensity(IntEnum):
    """Each step adds a layer of instruments to those below it."""

    HUSHED = 0  # after a miss: chords and a far-off tune
    CALM = 1  # the ball waits: the tune, the bass and light percussion
    STEADY = 2  # in play: the drums
    LIVELY = 3  # arpeggios, and more percussion
    FULL = 4  # a second voice, and cymbals
    SURGE = 5  # the tune doubled an octave up, over running drums


class Music(NamedTuple):
    """This is what should be heard now."""

    piece: Piece
    intensity: Intensity = Intensity.STEADY

    def calmed(self) -> "Music":
        """Give the same piece as it is heard while play waits."""
        return Music(self.piece, min(self.intensity, Intensity.CALM))


def rising_with(count: float, lively: float, full: float, surge: float = float("inf")) -> Intensity:
    """Give the intensity of play for a count, such as a combo, from where each step begins."""
    return Intensity(Intensity.STEADY + sum(count >= step for step in (lively, full, surge)))


def intensity_of(state: LevelState) -> Intensity:
    """Give the intensity for a level on the Breakout engine."""
    if state.phase is Phase.MISSED:
        return Intensity.HUSHED
    if state.phase is not Phase.RALLY:
        return Intensity.CALM
    if state.surge:
        return Intensity.SURGE
    return rising_with(state.combo, LIVELY_COMBO, FULL_COMBO)
