"""Turns a score into every player's notes, a bar at a time and for every layer at once."""

from collections.abc import Iterator
from enum import Enum
from itertools import chain, combinations, count
from typing import NamedTuple

from brickout.ui.sound.harmony import Chord
from brickout.ui.sound.music import Intensity
from brickout.ui.sound.score import BREAK, INTRO, Bar, Score, bars_of, pattern_for, timed

# Each part keeps to its own register, in MIDI notes.
LOWEST_ROOT = 34
CHORD_RANGE = range(52, 71)
DESCANT_RANGE = range(77, 92)
SOFT = 0.5  # the volume of a drum's "o", against its "x"
CLASHES = (1, 2, 6, 11)  # semitones above the tune, which the descant avoids
PERFECT = (0, 7)  # two voices that move together at these intervals merge into one

# These end a section, in sixteenths up to the bar line.
SHORT_FILL = {"snare": "o.ox"}
LONG_FILL = {"snare": "x.oo....", "tom": "....xo..", "timpani": "......x."}
LOW_DRUMS = ("kick", "chip_kick", "timpani", "tom", "snare", "chip_snare", "big_snare", "clap")


class Part(Enum):
    """Each part has a place in the mix: a volume, a pan, and a share that goes to the reverb."""

    LEAD = 1.0, 0.05, 0.4
    DOUBLE = 0.5, -0.25, 0.5
    DESCANT = 0.24, 0.45, 0.8
    LOW_CHORD = 0.39, -0.6, 0.35
    MIDDLE_CHORD = 0.35, 0.0, 0.35
    HIGH_CHORD = 0.37, 0.6, 0.35
    ARPEGGIO = 0.42, -0.45, 0.6
    BASS = 0.95, 0.0, 0.0
    DRUMS = 1.15, 0.0, 0.08
    PERCUSSION = 1.1, 0.3, 0.12


CHORD_PARTS = Part.LOW_CHORD, Part.MIDDLE_CHORD, Part.HIGH_CHORD


class Note(NamedTuple):
    """This is one note or drum stroke. Its times are in beats from the start of the bar."""

    part: Part
    layer: Intensity  # the least at which it is played
    instrument: str
    start: float
    length: float = 0  # a drum has no length and no pitch
    pitch: int = 0
    volume: float = 1


def stroke(drum: str, layer: Intensity, start: float, volume: float = 1) -> Note:
    part = Part.DRUMS if drum in LOW_DRUMS else Part.PERCUSSION
    return Note(part, layer, drum, start, volume=volume)


class Arranger:
    """An arranger remembers where each voice was, and leads it on from there."""

    def __init__(self, score: Score) -> None:
        self._score = score
        self._voicing: tuple[int, ...] = (55, 60, 64)
        self._descant = 84
        self._under_descant = 0  # the tune's note when the descant last moved

    def notes(self, bar: Bar) -> list[Note]:
        """Arrange the next bar."""
        self._voicing = _nearest_voicing(bar.chord, self._voicing)
        tune = list(self._tune(bar))
        parts = self._chords(bar), self._bass(bar), self._arpeggio(bar), self._drums(bar)
        doubled = (
            note._replace(
                part=Part.DOUBLE, layer=Intensity.SURGE, instrument="shine", pitch=note.pitch + 12
            )
            for note in tune
        )
        return [*tune, *doubled, *self._second_voice(bar, tune), *(n for p in parts for n in p)]

    def _tune(self, bar: Bar) -> Iterator[Note]:
        players = self._score.players
        player = players.relief if bar.relieved else players.lead
        for degree, start, length in bar.tune:
            pitch = bar.chord.key.pitch(degree)
            yield Note(Part.LEAD, Intensity.HUSHED, player, start, length, pitch, _stress(start))

    def _second_voice(self, bar: Bar, tune: list[Note]) -> Iterator[Note]:
        """Hold notes of the chord above the tune, moving by small steps where it can."""
        beats = self._score.beats
        split = (beats + 1) // 2
        for start, end in ((0, split), (split, beats)) if beats > 3 else ((0, beats),):
            under = [note for note in tune if start - note.length < note.start < end]
            choices = bar.chord.within(DESCANT_RANGE)
            self._descant = min((self._fault(pitch, under), pitch) for pitch in choices)[1]
            self._under_descant = under[0].pitch if under else 0
            yield Note(Part.DESCANT, Intensity.FULL, "violin", start, end - start, self._descant)

    def _fault(self, pitch: int, under: list[Note]) -> float:
        """Weigh what counterpoint has against this as the descant's next note."""
        leap = abs(pitch - self._descant)
        fault = (leap or 3.5) + 8 * (leap > 5) + abs(pitch - 84) / 4
        for note in under:
            fault += note.length * 6 * ((pitch - note.pitch) % 12 in CLASHES or pitch <= note.pitch)
        if under and leap:
            was, now = self._descant - self._under_descant, pitch - under[0].pitch
            fault += 100 * (now % 12 == was % 12 and now % 12 in PERFECT)
        return fault

    def _chords(self, bar: Bar) -> Iterator[Note]:
        player = self._score.players.chords
        for _mark, start, length in self._timed(self._score.chords, bar, resting="x"):
            for part, pitch in zip(CHORD_PARTS, self._voicing, strict=True):
                yield Note(part, Intensity.HUSHED, player, start, length, pitch)

    def _bass(self, bar: Bar) -> Iterator[Note]:
        """Play steps above the chord's root. The mark ">" is a note that leads to the next root."""
        chord, player = bar.chord, self._score.players.bass
        root, goal = (_bass_note(each) for each in (chord, bar.next_chord))
        octaves = root - chord.key.pitch(chord.root)
        for mark, start, length in self._timed(self._score.bass, bar, resting="1"):
            if mark == ">":
                scale = (chord.key.pitch(chord.root + step) + octaves for step in range(-8, 9))
                pitch = min((abs(p - goal), abs(p - root), p) for p in scale if p != goal)[2]
            else:
                pitch = chord.key.pitch(chord.root + int(mark) - 1) + octaves
            yield Note(Part.BASS, Intensity.CALM, player, start, 0.9 * length, pitch)

    def _arpeggio(self, bar: Bar) -> Iterator[Note]:
        """Count up through the chord as it is voiced, and on into the next octave."""
        player = self._score.players.arpeggio
        # With the drums away, the arpeggio carries the pulse.
        layer = Intensity.CALM if _is_quiet(bar) else Intensity.LIVELY
        for mark, start, length in self._timed(self._score.arpeggio, bar):
            octave, voice = divmod(int(mark) - 1, 3)
            pitch = self._voicing[voice] + 12 * (octave + 1)
            volume = _stress(start) * (0.8 if length < 0.5 else 1)  # quick notes add up
            yield Note(Part.ARPEGGIO, layer, player, start, length, pitch, volume)

    def _drums(self, bar: Bar) -> Iterator[Note]:
        beats, quiet = self._score.beats, _is_quiet(bar)
        fill = (LONG_FILL if bar.last else SHORT_FILL) if bar.number % 4 == 3 or bar.last else {}
        fill_from = beats - len(fill.get("snare", "")) / 4
        for name, drums in self._score.drums.items():
            for drum, patterns in drums.items():
                low = drum in LOW_DRUMS
                # The heavy drums sit out an introduction or a break, unless play is at its height.
                layer = Intensity.FULL if low and quiet else Intensity[name.upper()]
                for mark, start, _length in self._timed(patterns, bar):
                    if not low or start < fill_from or "kick" in drum:
                        yield stroke(drum, layer, start, 1 if mark == "x" else SOFT)
        yield from self._fill(bar, fill, fill_from)
        yield from self._signposts(bar)

    def _fill(self, bar: Bar, fill: dict[str, str], fill_from: float) -> Iterator[Note]:
        """Lead into the next phrase, on the piece's own kind of snare."""
        quiet = _is_quiet(bar)
        layer = Intensity.STEADY if bar.last else Intensity.FULL if quiet else Intensity.LIVELY
        kit = self._score.drums["steady"]
        for drum, marks in fill.items():
            own = next((each for each in ("brush", "chip_snare") if each in kit), drum)
            for mark, start, _length in timed(marks, len(marks) // 4):
                played = own if drum == "snare" else drum
                yield stroke(played, layer, fill_from + start, 0.8 if mark == "x" else SOFT)

    def _signposts(self, bar: Bar) -> Iterator[Note]:
        """Mark a new section with a cymbal, a return with a rush of air, and the Surge."""
        beats = self._score.beats
        if bar.number == 0 and bar.section != INTRO:
            yield stroke("crash", Intensity.STEADY, 0)
        if bar.last and _is_quiet(bar):
            yield stroke("riser", Intensity.CALM, max(beats - self._score.tempo // 40, 0))
        steps = 4 if self._score.swing == 0.5 else 2
        for step in range(beats * steps):
            yield stroke("sizzle", Intensity.SURGE, step / steps, 1 if step % 2 == 0 else SOFT)
        for beat in range(beats):
            yield stroke("tom", Intensity.SURGE, beat + 0.5, SOFT)

    def _timed(
        self, patterns: str, bar: Bar, resting: str = ""
    ) -> Iterator[tuple[str, float, float]]:
        """Time a part's marks. `resting` takes their place in an introduction or a break."""
        marks = resting if resting and _is_quiet(bar) else pattern_for(patterns, bar)
        return timed(marks, self._score.beats)


def beats_of(score: Score) -> Iterator[tuple[int, list[Note]]]:
    """Give each beat's place in its bar and its notes, for ever. The introduction comes once."""
    arranger = Arranger(score)
    for bar in chain.from_iterable(bars_of(score, intro=not turn) for turn in count()):
        notes = arranger.notes(bar)
        for beat in range(score.beats):
            yield beat, [note for note in notes if int(note.start) == beat]


def _is_quiet(bar: Bar) -> bool:
    return bar.section in (INTRO, BREAK)


def _stress(start: float) -> float:
    """Play a note more softly between the beats, as a musician would."""
    return 0.8 if start % 1 else 1


def _bass_note(chord: Chord) -> int:
    return LOWEST_ROOT + (chord.notes[0] - LOWEST_ROOT) % 12


def _nearest_voicing(chord: Chord, last: tuple[int, ...]) -> tuple[int, ...]:
    """Choose three notes within an octave that the voices reach with the least movement.

    A seventh chord leaves its root to the bass.
    """
    wanted = set(chord.notes[-3:])
    voicings = (
        voicing
        for voicing in combinations(chord.within(CHORD_RANGE), 3)
        if {pitch % 12 for pitch in voicing} == wanted and voicing[2] - voicing[0] < 12
    )
    return min(voicings, key=lambda new: sum((a - b) ** 2 for a, b in zip(new, last, strict=True)))
