"""Plays sounds and music. Whatever the audio driver does, the game goes on."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from brickout.arithmetic import clamp
from brickout.storage.settings import SettingsFile
from brickout.ui.backend.audio import Clip, Stream, Voice
from brickout.ui.sound import synth
from brickout.ui.sound.band import CEILING, Band
from brickout.ui.sound.harmony import C_MAJOR, Key
from brickout.ui.sound.music import Music
from brickout.ui.sound.sounds import Sound
from brickout.ui.sound.synth import RATE, Samples

VOICES = 12  # OpenAL dies at 257, and the ear gives up long before
FULL_VOLUME = 0.7  # the gain at a setting of 100, which leaves room for several effects at once
WIDEST_PAN = 0.8
RETRY_DELAY = 2  # seconds of silence after the driver fails, as it does while a headset is away
TAIL = 0.2  # seconds for which a voice outlives its clip, while the driver's buffer plays out
LONG_SOUND = 1.0  # seconds of tones; more would take too much of a frame to render
OUTLINE_STEP = RATE // 50  # samples


class Rendered(NamedTuple):
    """This is an effect that is ready to play."""

    samples: Samples
    outline: list[float]  # the highest peak still to come, at each `OUTLINE_STEP`


class Playing(NamedTuple):
    """This is an effect that has a voice."""

    voice: Voice
    start: float
    end: float
    outline: list[float]
    gain: float  # of its louder side


class Audio:
    """This plays effects and music at the volumes in the settings."""

    def __init__(self, settings: SettingsFile, enabled: bool) -> None:
        self.enabled = enabled
        self.voices: list[Playing] = []
        self._settings = settings
        self._time = self._silent_until = 0.0
        self._this_frame: set[Sound] = set()
        self._renderer = ThreadPoolExecutor(1, "effects")
        self._rendering: list[tuple[Future[Rendered], float]] = []  # each with its pan
        self._band: Band | None = None
        self._stream: Stream | None = None
        self._music_voice: Voice | None = None

    @property
    def key(self) -> Key:
        """Give the key of the music, to which the effects are tuned."""
        return self._band.key if self._band else C_MAJOR

    def play(self, sound: Sound, pan: float = 0, semitones: int = 0) -> None:
        """Play an effect, at most once a frame. `pan` runs from -1, left, to 1.

        A long one is rendered in a thread, and starts a frame or two later.
        """
        if not self._volume(self._settings.values.sound_volume) or sound in self._this_frame:
            return
        self._this_frame.add(sound)
        semitones = min(semitones, 12 + semitones % 12)  # a Shepard tone repeats at the octave
        if sum(tone.seconds for tone in sound) > LONG_SOUND:
            self._rendering.append((self._renderer.submit(_long, sound, semitones, self.key), pan))
        else:
            self._start(_short(sound, semitones, self.key), pan)

    def update(self, seconds: float, music: Music | None) -> None:
        """Free finished voices and keep this music playing. Call it once a frame."""
        self._time += seconds
        self._this_frame.clear()
        for playing in [each for each in self.voices if each.end + TAIL < self._time]:
            self._stop(playing)
        while self._rendering and self._rendering[0][0].done():
            rendered, pan = self._rendering.pop(0)
            self._start(rendered.result(), pan)
        self._keep_playing(music)

    def close(self) -> None:
        self._rendering.clear()
        self.update(float("inf"), None)

    def _start(self, rendered: Rendered, pan: float) -> None:
        if len(self.voices) >= VOICES:
            self._stop(min(self.voices, key=self._peak_to_come))
        pan = clamp(pan, -1, 1) * WIDEST_PAN
        side = max(synth.sides(pan))
        # In a pile-up, a new effect gets only the room that is left, so that the sum cannot clip.
        music = CEILING * self._volume(self._settings.values.music_volume)
        room = 1 - music - sum(map(self._peak_to_come, self.voices))
        wanted = self._volume(self._settings.values.sound_volume)
        volume = min(wanted, room / (rendered.outline[0] * side))
        if volume > wanted / 10:
            with self._driver():
                voice = Voice(Clip(synth.panned(rendered.samples, pan)), volume)
                end = self._time + len(rendered.samples) / RATE
                self.voices.append(Playing(voice, self._time, end, rendered.outline, volume * side))

    def _peak_to_come(self, playing: Playing) -> float:
        step = int((self._time - playing.start) * RATE / OUTLINE_STEP)
        return playing.gain * playing.outline[step] if step < len(playing.outline) else 0

    def _stop(self, playing: Playing) -> None:
        self.voices.remove(playing)
        playing.voice.delete()

    def _keep_playing(self, music: Music | None) -> None:
        volume = self._volume(self._settings.values.music_volume)
        if not (music and volume):
            self._stop_music()
            return
        if not (self._band and self._stream):
            self._band = Band(music)
            self._stream = Stream(self._band.play_on)
        self._band.ask(music)
        if self._stream.ready():
            with self._driver():
                if not self._music_voice:
                    self._music_voice = Voice(self._stream, volume)
                elif self._music_voice.volume != volume:
                    self._music_voice.volume = volume

    def _stop_music(self) -> None:
        if self._music_voice:
            self._music_voice.delete()
        if self._stream:
            self._stream.close()
        self._band = self._stream = self._music_voice = None

    def _volume(self, percent: int) -> float:
        """Square a setting, so that equal steps sound about equal. Silence gives 0."""
        heard = self.enabled and self._time >= self._silent_until
        muted = self._settings.values.mute
        return FULL_VOLUME * (percent / 100) ** 2 if heard and not muted else 0

    @contextmanager
    def _driver(self) -> Iterator[None]:
        try:
            yield
        except Exception:  # each driver has exceptions of its own, with no common base
            self._silent_until = self._time + RETRY_DELAY


def _render(sound: Sound, semitones: int, key: Key) -> Rendered:
    samples = np.tanh(synth.render(sound, semitones, key))
    peaks = np.maximum.reduceat(np.abs(samples), range(0, len(samples), OUTLINE_STEP))
    return Rendered(samples, np.maximum.accumulate(peaks[::-1])[::-1].tolist())


# Together these keep about 5 MB.
_short, _long = lru_cache(maxsize=64)(_render), lru_cache(maxsize=12)(_render)
