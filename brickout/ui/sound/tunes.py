"""The tune of each world, written out. `composer` plays them into samples.

All keep to the white keys, so that the rising notes of a combo are in tune with every one.
"""

from typing import NamedTuple

from brickout.levels.model import WorldName


class Voice(NamedTuple):
    harmonics: tuple[float, ...]  # as it is struck; the upper ones fade first
    volume: float
    attack: float = 0.005  # seconds
    decay: float = 3  # e-foldings a second
    release: float = 0.08  # seconds that it sounds on after its note
    vibrato: float = 0  # of its pitch


class Tune(NamedTuple):
    """A chord to a bar. In the parts, `-` holds a note on and `.` is a rest."""

    tempo: int  # beats a minute, four to a bar
    chords: str
    melody: str  # eight notes to a bar
    # One bar each, in steps of the chord: 0 is its root, 1 its third, 2 its fifth, 3 the octave.
    bass: str
    arpeggio: str
    drums: tuple[str, str, str]  # kick, snare and hat, in sixteenths; `o` is softer than `x`
    leads: tuple[Voice, Voice]  # for the first time through, and the second
    bass_voice: Voice
    arpeggio_voice: Voice


FLUTE = Voice((1, 0.25, 0.12, 0.03), 0.2, attack=0.03, decay=0.8, vibrato=0.005)
MARIMBA = Voice((1, 0, 0, 0.45, 0, 0, 0, 0, 0, 0.1), 0.26, decay=5, release=0.25)
BELL = Voice((1, 0.5, 0, 0.3, 0, 0.15, 0, 0.08), 0.22, decay=2.6, release=0.5)
REED = Voice((1, 0, 0.4, 0, 0.25, 0, 0.15, 0, 0.08), 0.16, attack=0.012, decay=1.2, vibrato=0.004)
BRASS = Voice(tuple(1 / n for n in range(1, 11)), 0.17, attack=0.02, decay=1, vibrato=0.005)
HARP = Voice((1, 0.45, 0.25, 0.12, 0.06), 0.075, decay=7, release=0.2)
PULSE = Voice((1, 0.7, 0.35, 0, 0.2, 0.22, 0.14), 0.06, decay=11, release=0.05)
ROUND_BASS = Voice((1, 0.55, 0.2, 0.08), 0.25, decay=2.5, release=0.04)
BUZZ_BASS = Voice(tuple(1 / n for n in range(1, 15)), 0.23, decay=4, release=0.02)
PAD = Voice((1, 0.4, 0.25, 0.12, 0.08), 0.04, attack=0.25, decay=0.25, release=0.4)

TUNES = {
    WorldName.MEADOW: Tune(
        tempo=116,
        chords="C G Am F C G F G  F G Em Am Dm G C G",
        melody="""
            E4 -  G4 -  C5 -  G4 E4   D4 -  G4 -  B4 -  A4 G4
            A4 -  -  E4 C4 -  E4 A4   A4 G4 F4 -  C4 -  .  .
            E4 -  G4 -  C5 -  D5 E5   D5 -  B4 -  G4 -  A4 B4
            C5 -  A4 -  F4 G4 A4 -    G4 -  -  -  -  -  .  .
            A4 -  A4 G4 A4 -  C5 -    B4 -  B4 A4 G4 -  D4 -
            G4 -  G4 E4 G4 -  B4 -    A4 -  -  -  E4 -  .  .
            F4 -  A4 -  D5 -  C5 A4   B4 -  G4 -  D4 E4 F4 D4
            E4 -  G4 E4 C4 -  -  -    .  .  G4 A4 B4 -  D4 -
        """,
        bass="0 - . 0 2 - 3 2",
        arpeggio=". 2 3 2 . 2 4 2",
        drums=("x.......x.o.....", "....o.......o...", "o.x.o.x.o.x.o.xo"),
        leads=(MARIMBA, FLUTE),
        bass_voice=ROUND_BASS,
        arpeggio_voice=HARP,
    ),
    WorldName.FOUNDRY: Tune(
        tempo=128,
        chords="Dm Dm C G Dm Dm F Am  F G Dm Dm F G Am Am",
        melody="""
            D4 .  D4 F4 -  G4 A4 -    A4 C5 A4 G4 F4 -  D4 .
            E4 .  E4 G4 -  A4 G4 E4   D4 -  -  B3 D4 -  .  .
            D4 .  D4 F4 -  G4 A4 -    D5 -  C5 A4 -  G4 A4 .
            C5 -  A4 F4 -  G4 A4 F4   E4 -  -  -  -  -  .  .
            A4 -  -  C5 -  -  A4 -    B4 -  -  D5 -  -  B4 G4
            A4 -  -  -  F4 G4 A4 F4   D4 -  -  -  .  .  D4 E4
            F4 -  -  A4 -  -  C5 -    D5 -  -  B4 -  -  D5 -
            E5 -  -  -  C5 D5 E5 C5   A4 -  G4 -  E4 -  C4 -
        """,
        bass="0 . 0 0 3 . 0 . 0 0 . 0 3 . 2 .",
        arpeggio=". . 3 . . 3 . 2 . . 3 . . 4 . 2",
        drums=("x...x...x...x..o", "....x.......x...", "o.x.o.xoo.x.o.x."),
        leads=(REED, BRASS),
        bass_voice=BUZZ_BASS,
        arpeggio_voice=PULSE,
    ),
    WorldName.REEF: Tune(
        tempo=100,
        chords="F G Em Am F G C C  Dm Em F G Am Em F G",
        melody="""
            A4 -  -  C5 -  -  E5 -    D5 -  -  B4 -  -  G4 -
            B4 -  -  G4 E4 -  G4 B4   A4 -  -  -  -  -  .  .
            A4 -  -  C5 -  -  F5 E5   D5 -  -  B4 G4 -  A4 B4
            C5 -  -  G4 E4 -  D4 E4   G4 -  -  -  -  -  .  .
            F4 -  A4 D5 -  C5 A4 -    G4 -  B4 E5 -  D5 B4 -
            A4 -  C5 F5 -  E5 C5 -    D5 -  -  -  B4 -  .  .
            E5 -  -  C5 A4 -  B4 C5   B4 -  -  G4 E4 -  .  .
            F4 -  A4 -  C5 -  B4 A4   G4 -  -  -  -  -  .  .
        """,
        bass="0 - - 2 3 - - 2",
        arpeggio="0 2 3 4 5 4 3 2",
        drums=("x.....o.x.......", "......o.....o...", "o.ooo.o.o.ooo.o."),
        leads=(BELL, FLUTE),
        bass_voice=ROUND_BASS,
        arpeggio_voice=HARP,
    ),
    WorldName.NEBULA: Tune(
        tempo=122,
        chords="Am F C G Am F Dm Em  F G Am Am F G Em Em",
        melody="""
            A4 -  -  -  E5 -  -  D5   C5 -  -  -  A4 -  B4 C5
            G4 -  -  -  E5 -  -  C5   D5 -  -  -  B4 -  G4 -
            A4 -  -  -  E5 -  -  G5   F5 -  -  E5 C5 -  A4 -
            D5 -  -  E5 F5 -  E5 D5   B4 -  -  -  -  -  .  .
            C5 -  C5 D5 C5 -  A4 -    D5 -  D5 E5 D5 -  B4 -
            E5 -  -  D5 C5 -  B4 C5   A4 -  -  -  .  .  A4 B4
            C5 -  C5 D5 F5 -  E5 -    D5 -  D5 E5 G5 -  F5 -
            E5 -  -  -  B4 -  -  -    G4 -  -  -  B4 -  G4 -
        """,
        bass="0 0 3 0 0 3 0 2",
        arpeggio="0 2 3 2 4 2 3 2 0 2 3 2 5 4 3 2",
        drums=("x...x...x...x...", "....x.......x..o", "..x...x...x...xo"),
        leads=(BELL, BRASS),
        bass_voice=BUZZ_BASS,
        arpeggio_voice=PULSE,
    ),
}
TUNES[WorldName.CLOCKWORK] = TUNES[WorldName.FOUNDRY]
