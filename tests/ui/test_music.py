import numpy as np
import pytest

from brickout.levels.bundled import CAMPAIGN_WORLDS
from brickout.levels.model import WorldName
from brickout.ui.sound.composer import (
    STEPS,
    arrange,
    chord_tone,
    compose,
    music_of,
    pitch_of,
    read_part,
)
from brickout.ui.sound.synth import RATE
from brickout.ui.sound.tunes import PAD, TUNES

WHITE_KEYS = {0, 2, 4, 5, 7, 9, 11}


def test_a_part_holds_notes_and_rests():
    assert list(read_part("C4 - . E4", 16)) == [("C4", 0, 8), ("E4", 12, 4)]
    assert pitch_of("A4") == 69


def test_each_world_has_one_tune_of_its_own():
    assert len({TUNES[world].melody for world in CAMPAIGN_WORLDS}) == len(CAMPAIGN_WORLDS)
    assert music_of(WorldName.REEF) is music_of(WorldName.REEF)


@pytest.mark.parametrize("world", WorldName)
def test_a_tune_fills_its_bars_keeps_its_key_and_starts_each_bar_on_the_chord(world):
    tune = TUNES[world]
    chords = tune.chords.split()
    assert len(tune.melody.split()) == 8 * len(chords)
    assert {len(beats) for beats in tune.drums} == {STEPS}
    notes = list(arrange(tune))
    assert {note.voice for note in notes} == {
        *tune.leads,
        tune.bass_voice,
        tune.arpeggio_voice,
        PAD,
    }
    assert {round(note.pitch) % 12 for note in notes} <= WHITE_KEYS
    for note in notes:
        chord = chords[note.start // STEPS % len(chords)]
        if note.start % STEPS == 0:
            assert round(note.pitch) % 12 in {chord_tone(chord, n, 0) % 12 for n in range(3)}


@pytest.mark.parametrize("world", WorldName)
def test_a_loop_has_no_seam_no_gap_and_no_clipping(world):
    samples = np.frombuffer(music_of(world)(), "<i2").reshape(-1, 2) / 32_768
    bars = samples.reshape(32, -1, 2)
    assert len(samples) / RATE == pytest.approx(32 * 4 * 60 / TUNES[world].tempo, rel=1e-3)
    assert abs(samples).max() < 0.7
    assert bars.std(axis=1).min() > 0.05
    # From the end to the start is like any other bar line, with notes ringing on over it.
    assert abs(samples[0] - samples[-1]).max() <= 1.5 * abs(bars[1:, 0] - bars[:-1, -1]).max()
    assert samples[-200:].std() > 0.01


def test_the_melody_sounds_at_its_written_pitch():
    tune = TUNES[WorldName.MEADOW]._replace(chords="Am", melody="A5 - - - - - - -")
    left = np.frombuffer(compose(tune), "<i2")[: 2 * RATE : 2]
    spectrum = abs(np.fft.rfft(left))  # of one second, so its bins are hertz
    assert 600 + spectrum[600:].argmax() == pytest.approx(880, abs=3)  # a semitone is 52
