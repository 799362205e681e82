import threading
import time

import numpy as np
import pytest
from pyglet import media

from brickout.ui.backend.audio import LEAD, Stream
from brickout.ui.sound import sounds, synth
from brickout.ui.sound.audio import FULL_VOLUME, RETRY_DELAY, VOICES
from brickout.ui.sound.band import CEILING
from brickout.ui.sound.harmony import Key, hertz_of
from brickout.ui.sound.music import Intensity, Music, Piece
from brickout.ui.sound.score import score_of
from brickout.ui.sound.sounds import Tone, Wave


def channels(pcm):
    return np.frombuffer(pcm, "<i2").reshape(-1, 2).T.astype(float)


def test_a_sound_is_louder_on_its_own_side():
    left, right = channels(synth.panned(synth.render(sounds.BRICK), -0.8))
    assert left.std() > 4 * right.std() > 0


def strongest(second):
    return np.abs(np.fft.rfft(second)).argmax()


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.001)


@pytest.mark.parametrize("wave", [Wave.SINE, Wave.TRIANGLE, Wave.SQUARE, Wave.SAW, Wave.BELL])
def test_seven_semitones_raise_the_pitch_by_a_fifth(wave):
    assert strongest(synth.render((Tone(wave, 440, 1),), 7)) == 659


def test_a_stream_gives_its_samples_in_order_and_is_made_only_a_little_ahead():
    made = []

    def make():
        made.append(bytes([len(made) + 1]) * 50_000)
        return made[-1]

    stream, heard = Stream(make), b""
    for _ in range(10):
        wait_for(stream.ready)
        heard += bytes(stream.get_audio_data(33_332).data)
    stream.close()
    assert b"".join(made).startswith(heard)
    assert 50_000 * len(made) - len(heard) < LEAD + 50_000


def test_a_late_stream_gives_silence_and_does_not_make_the_driver_wait():
    go = threading.Event()
    stream = Stream(lambda: go.wait() and b"1234")
    assert bytes(stream.get_audio_data(8).data) == bytes(8)
    stream.close()
    go.set()


def test_a_fault_in_making_music_is_raised_in_the_main_thread():
    stream = Stream(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        wait_for(stream.ready)


def test_the_menu_has_music_whose_key_the_effects_take_until_it_is_muted(ui, monkeypatch):
    audio, key = ui.app.services.audio, Key.named(score_of(Piece.MENU).key)
    ui.run_until(lambda: audio.key == key)
    clips = []
    monkeypatch.setattr(synth, "panned", lambda mono, _pan: clips.append(mono) or b"1234")
    audio.play((Tone(Wave.SINE, sounds.C5, 1),))
    assert strongest(clips[0]) == round(hertz_of(key.tonic + 12))
    ui.tap("M")
    ui.run(0.1)
    wait_for(lambda: "music" not in [thread.name for thread in threading.enumerate()])


def test_a_pile_of_effects_leaves_room_for_the_music(ui):
    ui.app.services.settings.change(sound_volume=100, music_volume=100)
    audio = ui.app.services.audio
    for number in range(8):
        audio.play((Tone(Wave.SINE, 440, 0.2 + number / 100, 0.3),))
    assert len(audio.voices) > 1
    loudest = sum(each.voice.volume * 0.29 * 0.5**0.5 for each in audio.voices)
    assert loudest + CEILING * FULL_VOLUME <= 1.01


def test_a_long_effect_is_rendered_aside_and_then_played(ui):
    audio = ui.app.services.audio
    audio.play(sounds.WIN)
    assert not audio.voices
    ui.run_until(lambda: audio.voices, 5)


def test_the_music_calms_down_under_the_pause_menu(ui):
    play = ui.start("practice")
    ui.draw()
    assert play.music == Music(Piece.PRACTICE, Intensity.STEADY)
    ui.tap("P")
    ui.draw()
    assert play.music == Music(Piece.PRACTICE, Intensity.CALM)


def test_a_sound_plays_once_a_frame_and_not_at_all_when_muted(ui):
    audio = ui.app.services.audio
    for _ in range(5):
        audio.play(sounds.BRICK)
    assert len(audio.voices) == 1
    ui.tap("M")
    audio.play(sounds.WALL)
    assert len(audio.voices) == 1
    assert "Muted" in ui.read()


def test_five_thousand_effects_across_pauses_keep_to_the_voices(ui):
    ui.start("classic")
    audio = ui.app.services.audio
    for count in range(1000):
        for sound in (sounds.BRICK, sounds.WALL, sounds.PADDLE, sounds.SHOT, sounds.CATCH):
            audio.play(sound, semitones=count % 3)
        assert 0 < len(audio.voices) <= VOICES
        ui.tap("P" if count % 50 == 0 else "F6")
    ui.run(2)
    assert audio.enabled
    assert not audio.voices


def test_play_goes_on_when_the_driver_fails_and_sound_returns_with_it(ui, monkeypatch):
    state = ui.start("classic").game.state
    ui.run(2)
    with monkeypatch.context() as broken:
        broken.setattr(media.Player, "play", lambda player: 1 / 0)
        ui.tap("SPACE")
        ui.run(1)
        assert not ui.app.services.audio.voices
        assert state.ticks > 300
    ui.run(RETRY_DELAY)
    ui.app.services.audio.play(sounds.CHOOSE)
    assert ui.app.services.audio.voices


@pytest.mark.parametrize("name", ["classic", "storm", "pong"])
def test_a_game_asks_for_its_own_piece(ui, name):
    assert ui.start(name).music.piece is Piece(name)
