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

SINE, TRIANGLE, SQUARE, SAW, BELL, NOISE, HISS = Wave

# The notes of C major that effects use, in hertz.
C3, G3, A3 = 130.8, 196.0, 220.0
C4, D4, E4, G4, A4 = 261.6, 293.7, 329.6, 392.0, 440.0
C5, D5, E5, G5, A5 = 523.3, 587.3, 659.3, 784.0, 880.0
C6, D6, E6, G6, A6, C7 = 1046.5, 1174.7, 1318.5, 1568.0, 1760.0, 2093.0


def arpeggio(wave: Wave, notes: tuple[float, ...], gap: float, volume: float = 0.25) -> Sound:
    """Play notes one after another, `gap` seconds apart."""
    return tuple(Tone(wave, hertz, gap * 3, volume, start=i * gap) for i, hertz in enumerate(notes))


def chord(
    wave: Wave, notes: tuple[float, ...], seconds: float, volume: float, start: float = 0
) -> Sound:
    """Strum notes together, a little apart so that their peaks do not pile up."""
    return tuple(
        Tone(wave, hertz, seconds, volume, start=start + 0.007 * i) for i, hertz in enumerate(notes)
    )


def rising(count: int) -> int:
    """Give the semitones for the nth of a run of hits, up a pentatonic scale without end."""
    octave, step = divmod(count, 5)
    return 12 * octave + (0, 2, 4, 7, 9)[step]


MOVE: Sound = (Tone(TRIANGLE, E5, 0.06, 0.26), Tone(HISS, 6000, 0.015, 0.08))
CHOOSE: Sound = arpeggio(TRIANGLE, (G5, C6), 0.045, 0.24)
WALL: Sound = (Tone(TRIANGLE, G4, 0.08, 0.28, 0.95), Tone(HISS, 3000, 0.02, 0.14))
PADDLE: Sound = (
    Tone(SINE, G3, 0.16, 0.36, 0.8),
    Tone(SQUARE, G4, 0.08, 0.13),
    Tone(HISS, 2500, 0.025, 0.16),
)
BRICK: Sound = (Tone(TRIANGLE, C5, 0.2, 0.3), Tone(SINE, C6, 0.1, 0.1), Tone(HISS, 6500, 0.06, 0.2))
LAUNCH: Sound = (Tone(TRIANGLE, G4, 0.14, 0.32, 2), Tone(HISS, 2000, 0.14, 0.12, 3))
CATCH: Sound = (Tone(SINE, D5, 0.12, 0.35, 0.5),)
PICK_UP: Sound = arpeggio(TRIANGLE, (G5, C6, E6), 0.045)
SHOT: Sound = (Tone(SQUARE, E6, 0.13, 0.2, 0.3), Tone(HISS, 5000, 0.06, 0.2, 0.4))
BLAST: Sound = (
    Tone(NOISE, 2400, 0.45, 0.3, 0.12),
    Tone(SINE, 110, 0.35, 0.36, 0.4),
    Tone(HISS, 5000, 0.18, 0.2, 0.4),
)
MISS: Sound = (Tone(SAW, C4, 0.5, 0.26, 0.3), Tone(SINE, C3, 0.5, 0.3, 0.4))
WARNING: Sound = (Tone(SQUARE, A5, 0.12, 0.18),)
WIN: Sound = (
    *arpeggio(TRIANGLE, (C5, E5, G5, C6), 0.09, 0.22),
    *chord(TRIANGLE, (C5, G5, E6), 0.7, 0.13, start=0.36),
    Tone(HISS, 8000, 0.8, 0.1, start=0.36),
)
LOSE: Sound = arpeggio(TRIANGLE, (E4, D4, C4, A3), 0.18, 0.3)
