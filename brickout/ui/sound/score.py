"""Reads a piece of music from its file in pieces/. docs/sound.md describes the notation."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import resources
from typing import NamedTuple

import msgspec

from brickout.ui.sound.harmony import Chord, Key
from brickout.ui.sound.music import Piece

HOLD, REST = "-", "."
INTRO, BREAK = "intro", "break"
RELIEF, ORNAMENT = "*", "~"
MOTIF = re.compile(r"([a-z])([+-]\d)?")


class Players(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """This names the instrument for each part."""

    lead: str
    relief: str  # takes the tune over in the sections that the form marks
    chords: str
    bass: str
    arpeggio: str


class Score(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """This is a piece as it is written."""

    key: str
    tempo: int  # beats a minute
    gain: float  # decibels, which make it as loud as the others
    form: str
    players: Players
    bass: str
    chords: str
    arpeggio: str
    drums: dict[str, dict[str, str]]  # patterns, by the intensity that adds them and by drum
    motifs: dict[str, str]
    sections: dict[str, tuple[str, str]]  # the chords, one to a bar, and the tune
    beats: int = 4  # to a bar
    swing: float = 0.5  # how far through a beat its second half begins


class Sung(NamedTuple):
    """This is a note of the tune. Its times are in beats from the start of the bar."""

    degree: int
    start: float
    length: float


class Bar(NamedTuple):
    """This is one bar of a piece, with its place in the form."""

    section: str
    number: int  # in the section, from 0
    last: bool  # of the section
    relieved: bool  # the relief plays the tune
    chord: Chord
    next_chord: Chord
    tune: list[Sung]


@cache
def score_of(piece: Piece) -> Score:
    file = resources.files("brickout.ui.sound") / "pieces" / f"{piece}.toml"
    return msgspec.toml.decode(file.read_bytes(), type=Score)


def bars_of(score: Score, intro: bool = True) -> Iterator[Bar]:
    """Go once through the form, with or without the introduction that opens it."""
    key, form = Key.named(score.key), score.form.split()
    names = [entry.rstrip(RELIEF + ORNAMENT) for entry in form]
    for entry, name, after in zip(form, names, [*names[1:], names[1]], strict=True):
        if name == INTRO and not intro:
            continue
        numerals, tune = score.sections[name]
        coming = score.sections[after][0].split()[0]
        chords = [Chord.named(numeral, key) for numeral in (*numerals.split(), coming)]
        written = zip(chords[:-1], _expand(score, tune), strict=True)
        for number, (chord, marks) in enumerate(written):
            notes = [Sung(int(mark), *when) for mark, *when in timed(marks, score.beats)]
            notes = list(_ornament(notes)) if ORNAMENT in entry else notes
            last = number == len(chords) - 2
            yield Bar(name, number, last, RELIEF in entry, chord, chords[number + 1], notes)


def timed(marks: Sequence[str], beats: int) -> Iterator[tuple[str, float, float]]:
    """Give each note's mark, start and length, when the marks share a bar equally."""
    for index, mark in enumerate(marks):
        if mark not in (HOLD, REST):
            end = next((n for n in range(index + 1, len(marks)) if marks[n] != HOLD), len(marks))
            yield mark, index * beats / len(marks), (end - index) * beats / len(marks)


def pattern_for(patterns: str, bar: Bar) -> str:
    """Choose a bar's marks. Those after a "/" are for section B, and "|" parts bars in turn."""
    turns = patterns.split("/")[-1 if bar.section == "B" else 0].split("|")
    return turns[bar.number % len(turns)].replace(" ", "")


def _expand(score: Score, tune: str) -> Iterator[list[str]]:
    """Write out each bar of a tune, with its motifs developed and its notes as degrees."""
    for text in tune.split("|"):
        words, shift = text.split(), 0
        marks = words
        if motif := MOTIF.fullmatch(words[0]):
            marks, shift = score.motifs[motif[1]].split(), int(motif[2] or 0)
        marks = [_degree(mark, shift, "mirror" in words) for mark in marks]
        if "slow" in words:
            yield marks[: len(marks) // 2]
            yield marks[len(marks) // 2 :]
        else:
            yield marks


def _degree(mark: str, shift: int, mirror: bool) -> str:
    if mark in (HOLD, REST):
        return mark
    degree = int(mark[0]) - 1 + 7 * (mark.count("'") - mark.count(","))
    # Turned over about the third, the notes of the tonic chord are still that chord's.
    return str((4 - degree if mirror else degree) + shift)


def _ornament(notes: list[Sung]) -> Iterator[Sung]:
    """Fill each leap of a third with a passing note, and add a turn to a long last note."""
    for note, after in zip(notes, [*notes[1:], None], strict=False):
        degree, start, length = note
        if after and abs(after.degree - degree) == 2 and length >= 1:
            yield Sung(degree, start, length - 0.5)
            yield Sung((degree + after.degree) // 2, start + length - 0.5, 0.5)
        elif not after and length >= 3:
            yield Sung(degree, start, 0.5)
            yield Sung(degree + 1, start + 0.5, 0.5)
            yield Sung(degree, start + 1, length - 1)
        else:
            yield note
