"""Sounds as recipes, and those that several games share. `synth` turns a recipe into samples.

Pitches are written in C major, and are played in the key of the music.
"""

from enum import Enum, auto
from typing import NamedTuple


class Wave(Enum):
    """These are the timbres that a tone can have."""

    SINE = auto()
    TRIANGLE = auto()
    SQUARE = auto()
    SAW = auto()
    BELL = auto()  # struck metal or glass
    NOISE = auto()  # everything below half of the tone's hertz: a thud or a rumble
    HISS = auto()  # a band of noise around the tone's hertz: a cymbal or a rush of air


class Tone(NamedTuple):
    """A tone is a note that swells or is struck, and then dies away."""

    wave: Wave
    hertz: float
    seconds: float
    volume: float = 0.3
    slide: float = 1.0  # the pitch at its end, as a multiple of that at its start
    start: float = 0.0  # seconds into the sound
    attack: float = 0.003  # seconds to its peak; much less is heard as a click


Sound = tuple[Tone, ...]


def arpeggio(wave: Wave, notes: tuple[float, ...], gap: float, volume: float = 0.25) -> Sound:
    return tuple(Tone(wave, hertz, gap * 3, volume, start=i * gap) for i, hertz in enumerate(notes))


def rising(count: int) -> int:
    """Give the semitones for the nth of a run of hits, up a pentatonic scale without end."""
    octave, step = divmod(count, 5)
    return 12 * octave + (0, 2, 4, 7, 9)[step]


MOVE: Sound = (Tone(Wave.TRIANGLE, 660, 0.05, 0.16),)
CHOOSE: Sound = arpeggio(Wave.TRIANGLE, (660, 990), 0.045, 0.2)
WALL: Sound = (Tone(Wave.TRIANGLE, 247, 0.07, 0.25, 0.9),)
PADDLE: Sound = (Tone(Wave.SINE, 220, 0.14, 0.45, 0.7), Tone(Wave.SQUARE, 330, 0.05, 0.08))
BRICK: Sound = (
    Tone(Wave.TRIANGLE, 523, 0.2, 0.32),
    Tone(Wave.SINE, 1046, 0.1, 0.12),
    Tone(Wave.NOISE, 7000, 0.05, 0.1),
)
LAUNCH: Sound = (Tone(Wave.TRIANGLE, 330, 0.13, 0.3, 2.2),)
CATCH: Sound = (Tone(Wave.SINE, 587, 0.11, 0.35, 0.5),)
PICK_UP: Sound = arpeggio(Wave.TRIANGLE, (784, 988, 1319), 0.045)
SHOT: Sound = (Tone(Wave.SQUARE, 1100, 0.09, 0.09, 0.35),)
BLAST: Sound = (Tone(Wave.NOISE, 1800, 0.45, 0.32, 0.15), Tone(Wave.SINE, 110, 0.35, 0.45, 0.4))
MISS: Sound = (Tone(Wave.SAW, 262, 0.55, 0.2, 0.3), Tone(Wave.SINE, 131, 0.55, 0.35, 0.4))
WARNING: Sound = (Tone(Wave.SQUARE, 880, 0.1, 0.12),)
WIN: Sound = arpeggio(Wave.TRIANGLE, (523, 659, 784, 1047, 1319), 0.1)
LOSE: Sound = arpeggio(Wave.TRIANGLE, (392, 330, 262, 196), 0.18)
