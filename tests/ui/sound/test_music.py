"""The written music keeps the rules of harmony, since no test can listen to it."""

from functools import cache
from itertools import islice, pairwise

import msgspec
import pytest

from brickout.levels.bundled import BONUS_ROUND_AFTER
from brickout.levels.model import WorldName
from brickout.ui.sound.arranger import CHORD_PARTS, Arranger, Part, beats_of
from brickout.ui.sound.harmony import Chord, Key
from brickout.ui.sound.instruments import DRUMS, INSTRUMENTS
from brickout.ui.sound.music import Intensity, Piece
from brickout.ui.sound.score import bars_of, score_of

every_piece = pytest.mark.parametrize("piece", Piece)


@cache
def arranged(piece):
    arranger = Arranger(score_of(piece))
    return [(bar, arranger.notes(bar)) for bar in bars_of(score_of(piece))]


def line(piece, part):
    return [(bar, note) for bar, notes in arranged(piece) for note in notes if note.part is part]


def where(bar):
    return f"{bar.section} {bar.number + 1}"


def test_every_world_and_bonus_game_has_a_piece_in_its_own_key_and_tempo():
    assert {*WorldName, *BONUS_ROUND_AFTER.values()} <= set(Piece)
    scores = [score_of(piece) for piece in Piece]
    keys = [Key.named(score.key) for score in scores]
    assert len({(key.tonic % 12, key.scale) for key in keys}) == len(Piece)
    assert len({(score.tempo, score.beats) for score in scores}) == len(Piece)
    assert len({score.players for score in scores}) == len(Piece)


def test_a_piece_goes_round_again_without_its_introduction():
    score = score_of(Piece.TRICKLE)
    once, again = (len(list(bars_of(score, intro))) * score.beats for intro in (True, False))
    beats = islice(beats_of(score), once + 16)
    tune = [[note for note in notes if note.part is Part.LEAD] for _beat, notes in beats]
    assert tune[once:] == tune[once - again :][:16] != tune[:16]


def test_a_numeral_gives_the_notes_of_its_chord():
    key = Key.named("A4 minor")
    names = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"]
    spelt = [[names[n] for n in Chord.named(name, key).notes] for name in ("i", "V7", "bII", "IV")]
    assert [" ".join(each) for each in spelt] == ["A C E", "E G# B D", "A# D F", "D F# A"]


def test_a_motif_can_be_moved_mirrored_and_slowed():
    written = {"A": ("I " * 6, "a | a+1 | a mirror | a slow | 1' - 7, .")}
    score = msgspec.structs.replace(
        score_of(Piece.MENU), form="A A", motifs={"a": "1 2 3 5"}, sections=written
    )
    tunes = [bar.tune for bar in bars_of(score)][:6]
    degrees = [[note.degree + 1 for note in tune] for tune in tunes]
    assert degrees == [[1, 2, 3, 5], [2, 3, 4, 6], [5, 4, 3, 1], [1, 2], [3, 5], [8, 0]]
    assert [note[1:] for note in tunes[-1]] == [(0, 2), (2, 1)]


@every_piece
def test_a_piece_has_sections_and_lasts_two_minutes_before_it_repeats(piece):
    score = score_of(piece)
    bars = list(bars_of(score, intro=False))
    assert len(bars) * score.beats / score.tempo >= 2
    assert score.form.startswith("intro A ")
    assert {bar.section for bar in bars} == set(score.sections) - {"intro"} >= {"A", "B", "break"}
    assert bars[-1].section in ("A", "A2")


@every_piece
def test_every_layer_adds_notes_and_every_note_has_a_player_and_is_on_the_grid(piece):
    notes = [note for _bar, notes in arranged(piece) for note in notes]
    assert {note.layer for note in notes} == set(Intensity)
    assert {note.part for note in notes} == set(Part)
    assert all(note.instrument in (INSTRUMENTS if note.pitch else DRUMS) for note in notes)
    assert not [note for note in notes if abs(note.start * 12 - round(note.start * 12)) > 1e-6]


@every_piece
def test_a_stressed_or_long_note_of_the_tune_is_in_the_chord_or_steps_into_it(piece):
    stressed = {3: (0,), 4: (0, 2), 5: (0, 3)}[score_of(piece).beats]
    faults = []
    for (bar, note), (next_bar, after) in pairwise(line(piece, Part.LEAD)):
        if note.pitch % 12 not in bar.chord.notes:
            resolves = (
                abs(after.pitch - note.pitch) <= 2 and after.pitch % 12 in next_bar.chord.notes
            )
            if note.length > 1 or (note.start in stressed and not resolves):
                faults.append(where(bar))
    assert not faults


@every_piece
def test_a_tune_can_be_sung(piece):
    tune = line(piece, Part.LEAD)
    leaps = [(abs(b.pitch - a.pitch), where(bar)) for (_, a), (bar, b) in pairwise(tune)]
    assert not [each for each in leaps if each[0] > 12]
    assert sum(leap <= 5 for leap, _ in leaps) > 0.7 * len(leaps)
    assert not [where(bar) for bar, note in tune if not 55 <= note.pitch <= 86]


@every_piece
def test_the_chords_voices_move_by_small_steps(piece):
    for part in CHORD_PARTS:
        voice = line(piece, part)
        assert all(note.pitch % 12 in bar.chord.notes for bar, note in voice)
        moves = [abs(b.pitch - a.pitch) for (_, a), (_, b) in pairwise(voice) if a.pitch != b.pitch]
        assert max(moves) <= 5
        assert sum(moves) / len(moves) < 2.5


@every_piece
def test_the_bass_begins_a_bar_in_the_chord_and_stays_under_it(piece):
    for bar, notes in arranged(piece):
        bass = [note.pitch for note in notes if note.part is Part.BASS]
        assert bass[0] % 12 in bar.chord.notes
        assert 30 <= min(bass) <= bass[0] <= min(n.pitch for n in notes if n.part in CHORD_PARTS)


@every_piece
def test_the_descant_moves_smoothly_and_never_in_fifths_or_octaves_with_the_tune(piece):
    pairs = []
    for bar, notes in arranged(piece):
        for note in (each for each in notes if each.part is Part.DESCANT):
            assert note.pitch % 12 in bar.chord.notes
            tune = (n for n in notes if n.part is Part.LEAD)
            under = [n.pitch for n in tune if n.start <= note.start < n.start + n.length]
            pairs.append((note.pitch, (note.pitch - under[0]) % 12 if under else None))
    moves = [abs(b - a) for (a, _), (b, _) in pairwise(pairs)]
    assert sum(move <= 5 for move in moves) > 0.9 * len(moves)
    assert not [a for a, b in pairwise(pairs) if a[0] != b[0] and a[1] == b[1] and a[1] in (0, 7)]
