import weakref

import numpy as np
import pytest

from brickout.ui.sound import band, instruments
from brickout.ui.sound.band import CEILING, FADE, Band, Conductor, Performance
from brickout.ui.sound.instruments import DRUMS, INSTRUMENTS, Instrument
from brickout.ui.sound.music import Intensity, Music, Piece
from brickout.ui.sound.score import score_of
from brickout.ui.sound.sounds import SINE, Tone
from brickout.ui.sound.synth import RATE
from tests.ui.sound import meter


def levels(asked):
    """Each word is a beat, and each digit of it an intensity that is asked for before it."""
    conductor, heard = Conductor(), ""
    for beat, word in enumerate(asked.split()):
        for digit in word:
            conductor.ask(Intensity(int(digit)))
        heard += str(conductor.beat(bar_line=beat % 4 == 0).value)
    return heard


def test_a_short_combo_is_answered_on_the_next_beat_and_thins_out_at_bar_lines():
    assert levels("2 242 " + "2 " * 18) == "24444444333333332222"


def test_a_miss_hushes_the_band_at_once_though_the_ball_is_served_again():
    assert levels("4 4 402 2 2 2 2 2") == "44000022"


def test_the_surge_cuts_a_hush_short_and_ends_at_a_bar_line():
    assert levels("02 5 2 2 2 2") == "055544"


def test_the_meter_reads_the_standards_test_tone():
    tone = np.sin(np.arange(2 * RATE) * 2 * np.pi * 1000 / RATE) * 10 ** (-23 / 20)
    assert meter.loudness(np.stack([tone, tone])) == pytest.approx(-23, abs=0.1)


def test_each_layer_is_louder_than_the_last():
    loudness = [
        meter.loudness(meter.perform(Piece.PONG, each, 14)[:, -3 * RATE :]) for each in Intensity
    ]
    assert loudness == sorted(loudness)
    assert loudness[-1] - loudness[0] > 6


@pytest.mark.soak
@pytest.mark.parametrize("piece", Piece)
def test_every_piece_is_as_loud_as_the_others_and_has_a_top_end(piece):
    stereo = meter.perform(piece, Intensity.LIVELY)
    assert meter.loudness(stereo) == pytest.approx(-20, abs=0.3)
    assert np.abs(stereo).max() < 0.9 * CEILING
    assert 0.02 < meter.top_end(stereo) < 0.1
    assert not meter.dropouts(stereo)


@pytest.mark.parametrize("piece", Piece)
def test_a_beat_and_its_reverb_fit_the_transform(piece):
    assert RATE * 60 / score_of(piece).tempo + band.REVERB < band.FFT_SIZE


def test_nothing_clicks_at_a_beat_a_change_of_layer_or_a_change_of_piece(monkeypatch):
    """With every player on a soft sine wave, only a break in the wave has a sharp corner."""
    for name in INSTRUMENTS:
        monkeypatch.setitem(INSTRUMENTS, name, Instrument((1,), 0.5, attack=0.02))
    for name in DRUMS:
        monkeypatch.setitem(DRUMS, name, (Tone(SINE, 200, 0.9, 0.02, attack=0.02),))
    playing, beats = Band(Music(Piece.MEADOW)), []
    for beat, intensity in enumerate("1252340111114452"):
        playing.ask(Music(Piece.MEADOW if beat < 11 else Piece.BOSS, Intensity(int(intensity))))
        beats.append(np.frombuffer(playing.play_on(), "<i2").reshape(-1, 2) / 32_768)
    lengths = [len(beat) for beat in beats]
    assert lengths == [round(RATE * 60 / 116)] * 11 + [FADE] + [round(RATE * 60 / 152)] * 4
    assert np.abs(np.diff(np.vstack(beats), 4, axis=0)).max() < 0.004
    assert np.abs(np.diff(np.vstack(beats[::-1]), 4, axis=0)).max() > 0.1


@pytest.mark.parametrize("name", INSTRUMENTS)
def test_a_note_is_in_tune_and_starts_and_ends_in_silence(name):
    note = instruments.play(INSTRUMENTS[name], 69, 0.5)
    assert np.abs(np.fft.rfft(note, RATE))[300:600].argmax() + 300 == pytest.approx(440, abs=2)
    assert max(abs(note[0]), abs(note[-1])) < 1e-3


def test_a_piece_frees_its_notes_as_it_ends_without_waiting_for_the_collector():
    performance = Performance(Piece.MENU)
    performance.next_beat(Conductor())
    alive = weakref.ref(performance)
    del performance
    assert alive() is None


def test_notes_that_were_dropped_to_save_memory_sound_the_same_again(monkeypatch):
    kept = meter.perform(Piece.MENU, Intensity.FULL, 6)
    monkeypatch.setattr(band, "NOTE_BYTES", 1 << 20)
    performance, conductor = Performance(Piece.MENU), Conductor()
    conductor.ask(Intensity.FULL)
    assert (np.hstack([performance.next_beat(conductor) for _ in range(6)]) == kept).all()
    assert sum(note.nbytes for note in performance._notes.values()) <= 1 << 20
