"""Keys, chords and pitches. A pitch is a MIDI note; a degree counts scale steps from 0."""

import math
import re
from typing import NamedTuple, Self

MAJOR = (0, 2, 4, 5, 7, 9, 11)  # semitones
MODES = ("major", "dorian", "phrygian", "lydian", "mixolydian", "minor")  # from each note of MAJOR
NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii")


def hertz_of(pitch: float) -> float:
    return 440 * math.pow(2, (pitch - 69) / 12)


class Key(NamedTuple):
    """A key is a tonic and seven notes."""

    tonic: int
    scale: tuple[int, ...]  # semitones above the tonic

    @classmethod
    def named(cls, name: str) -> Self:
        """Read a name such as "F#4 minor"."""
        note, mode = name.split()
        tonic = MAJOR["CDEFGAB".index(note[0])] + note.count("#") - note.count("b")
        first = MAJOR[MODES.index(mode)]
        return cls(tonic + 12 * (int(note[-1]) + 1), tuple(sorted((n - first) % 12 for n in MAJOR)))

    def pitch(self, degree: int) -> int:
        octave, step = divmod(degree, 7)
        return self.tonic + 12 * octave + self.scale[step]

    def retune(self, hertz: float) -> float:
        """Move a pitch that was written in C major into this key, by half an octave or so at most.

        A minor key takes it to its relative major, so that what was cheerful stays so. A pitch
        outside C major is meant to jar, and is only transposed.
        """
        home = 0 if self.scale[2] == MAJOR[2] else 2
        shift = (self.pitch(home) + 6) % 12 - 6
        written = round(12 * math.log2(hertz / hertz_of(0))) % 12
        if written in MAJOR:
            shift += self.pitch(home + MAJOR.index(written)) - self.pitch(home) - written
        return hertz * math.pow(2, shift / 12)


C_MAJOR = Key.named("C4 major")


class Chord(NamedTuple):
    """A chord bends the key to its own notes, so V in a minor key brings its leading note."""

    key: Key  # as it is bent
    root: int  # a degree
    size: int  # 3 notes, or 4 with the seventh

    @classmethod
    def named(cls, name: str, key: Key) -> Self:
        """Read a Roman numeral such as "V", "ii7" or "bVI". Capitals are major."""
        flat, numeral, seventh = re.split("([IViv]+)", name)
        root, scale = NUMERALS.index(numeral.lower()), list(key.scale)
        lowest = scale[root] - len(flat)
        for step, semitones in (0, 0), (2, 3 + numeral.isupper()), (4, 7):
            octave, degree = divmod(root + step, 7)
            scale[degree] = lowest + semitones - 12 * octave
        return cls(Key(key.tonic, tuple(scale)), root, 3 + bool(seventh))

    @property
    def notes(self) -> list[int]:
        """List the pitch classes, from the root up."""
        return [self.key.pitch(self.root + 2 * n) % 12 for n in range(self.size)]

    def within(self, pitches: range) -> list[int]:
        """List the chord's notes among these pitches."""
        notes = self.notes
        return [pitch for pitch in pitches if pitch % 12 in notes]
