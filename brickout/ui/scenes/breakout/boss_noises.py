"""Lists a fight's sounds. A warning always rises, and each family of boss has its own voice."""

from typing import NamedTuple

from brickout.levels.boss import Act
from brickout.ui.art.bosses import Kin
from brickout.ui.sound.sounds import (
    A3,
    A4,
    A5,
    BELL,
    C3,
    C4,
    C5,
    C6,
    E4,
    E5,
    E6,
    G3,
    G4,
    G5,
    HISS,
    NOISE,
    SAW,
    SINE,
    SQUARE,
    TRIANGLE,
    Sound,
    Tone,
    arpeggio,
    chord,
)


class Voice(NamedTuple):
    """A voice has a sound for a new phase, one for a wound and one for a throw."""

    roar: Sound
    cry: Sound
    throw: Sound


VOICES = {
    Kin.OWL: Voice(
        (
            Tone(SINE, A4, 0.3, 0.34, 0.92, attack=0.05),
            Tone(SINE, A4, 0.14, 0.28, 0.95, 0.4, 0.03),
            Tone(SINE, A4, 0.7, 0.34, 0.8, 0.56, 0.06),
        ),
        (Tone(SAW, E6, 0.26, 0.13, 0.6, 0.03), Tone(SINE, A5, 0.26, 0.14, 0.7, 0.03)),
        (Tone(HISS, 1200, 0.25, 0.3, 3, attack=0.06),),
    ),
    Kin.DRAGON: Voice(
        (
            Tone(SAW, C3, 1.3, 0.22, 0.6, attack=0.15),
            Tone(SAW, 139, 1.3, 0.18, 0.55, attack=0.15),
            Tone(NOISE, 2600, 1.3, 0.26, 0.25, attack=0.12),
        ),
        (Tone(SAW, A3, 0.35, 0.17, 0.55, 0.03), Tone(SAW, 233, 0.35, 0.12, 0.5, 0.03)),
        (Tone(NOISE, 3000, 0.35, 0.34, 0.3, attack=0.03),),
    ),
    Kin.KRAKEN: Voice(
        (
            Tone(TRIANGLE, C3, 1.4, 0.32, 1.5, attack=0.3),
            *(Tone(SINE, 240 + 70 * (n * 3 % 5), 0.1, 0.18, 2.2, 0.13 * n) for n in range(8)),
        ),
        tuple(Tone(SINE, G3 + 60 * n, 0.1, 0.2, 2.4, 0.05 + 0.07 * n) for n in range(3)),
        (Tone(SINE, G3, 0.16, 0.32, 3), Tone(HISS, 900, 0.2, 0.2)),
    ),
    Kin.SHIP: Voice(
        tuple(Tone(SAW, E4, 0.4, 0.22, 1.6, 0.42 * n, 0.1) for n in range(3)),
        arpeggio(SQUARE, (E6, A5, C6, E5), 0.04, 0.09),
        (Tone(SQUARE, A5, 0.2, 0.18, 0.25),),
    ),
    Kin.CLOCK: Voice(
        tuple(Tone(BELL, note, 0.9, 0.24, start=0.3 * n) for n, note in enumerate((E4, C4, G3))),
        tuple(Tone(BELL, (C6, E6)[n % 2], 0.08, 0.12, start=0.045 * n) for n in range(6)),
        (Tone(TRIANGLE, G3, 0.25, 0.3, 2.5), Tone(HISS, 5000, 0.03, 0.25)),
    ),
}

_BREATH: Sound = (Tone(HISS, 500, 1, 0.26, 4, attack=0.8),)
_WIND: Sound = (Tone(HISS, 1800, 2, 0.32, 0.4, attack=0.3), Tone(NOISE, 900, 2, 0.2, attack=0.3))
WARNINGS: dict[Act, Sound] = {
    Act.THROW: arpeggio(SQUARE, (E5, A5), 0.09, 0.14),
    Act.BEAM: (Tone(SAW, A3, 1.5, 0.2, 4, attack=1.3), Tone(SQUARE, A5, 0.12, 0.14)),
    Act.BLOW: _BREATH,
    Act.PULL: _BREATH,
}
ACTS: dict[Act, Sound] = {
    Act.SHUT: (Tone(TRIANGLE, G4, 0.1, 0.28, 0.5),),
    Act.BEAM: (Tone(NOISE, 4200, 1.1, 0.32, 0.3), Tone(SAW, C3, 1, 0.2, 0.8)),
    Act.BLOW: _WIND,
    Act.PULL: _WIND,
}
BLOW: Sound = (Tone(SINE, 150, 0.25, 0.32, 0.4), Tone(NOISE, 5000, 0.14, 0.22, 0.3))
STING: Sound = (Tone(TRIANGLE, G5, 0.06, 0.2, 0.8),)
LANDING: Sound = (Tone(NOISE, 1800, 0.14, 0.26, 0.4),)
HARMED: Sound = (Tone(SAW, G4, 0.3, 0.24, 0.4), Tone(SQUARE, 185, 0.25, 0.14, 0.6))
LAST_BLAST: Sound = (
    Tone(NOISE, 3600, 1.6, 0.3, 0.08),
    Tone(SINE, 100, 1.2, 0.34, 0.3),
    *chord(BELL, (C5, G5, C6, E6), 1.2, 0.1, start=0.3),
)
