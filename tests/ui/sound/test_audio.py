import numpy as np
import pytest
from pyglet import media

from brickout.ui.backend.audio import Clip
from brickout.ui.sound import sounds, synth
from brickout.ui.sound.audio import RETRY_DELAY, VOICES
from brickout.ui.sound.sounds import Tone, Wave


def channels(pcm):
    return np.frombuffer(pcm, "<i2").reshape(-1, 2).T.astype(float)


def test_a_sound_is_louder_on_its_own_side():
    left, right = channels(synth.panned(sounds.BRICK, 0, -0.8))
    assert left.std() > 4 * right.std() > 0


@pytest.mark.parametrize("wave", [Wave.SINE, Wave.TRIANGLE, Wave.SQUARE, Wave.SAW])
def test_twelve_semitones_double_the_pitch(wave):
    spectrum = np.abs(np.fft.rfft(synth.render([Tone(wave, 440, 1)], 12)))
    assert spectrum.argmax() == 880


def test_a_loop_starts_again_without_a_gap():
    clip = Clip(b"12345678", loop=True)
    assert [bytes(clip.get_audio_data(4).data) for _ in range(3)] == [b"1234", b"5678", b"1234"]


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
