"""Plays sounds and music. Whatever the audio driver does, the game goes on."""

import io
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from pyglet import media
from pyglet.media.codecs.base import AudioData, AudioFormat

from brickout.storage.settings import SettingsFile
from brickout.ui.sound.sounds import Sound

VOICES = 12  # OpenAL dies at 257, and the ear gives up long before
PAN_STEPS = 4  # to each side
WIDEST_PAN = 0.8
STEREO = AudioFormat(channels=2, sample_size=16, sample_rate=44_100)

# Composes one seamless loop, as `synth.to_pcm` gives it. It runs in a thread, once.
Music = Callable[[], bytes]


class Clip(media.StreamingSource):
    """Samples in memory. It loops by itself, because a player's looping leaves a gap."""

    def __init__(self, samples: bytes, loop: bool = False) -> None:
        self.audio_format = STEREO  # type: ignore[assignment]
        self._samples = io.BytesIO(samples)
        self._loop = loop

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0) -> AudioData | None:
        data = self._samples.read(num_bytes)
        if self._loop and not data:
            self._samples.seek(0)
            data = self._samples.read(num_bytes)
        return AudioData(data, len(data)) if data else None


class Audio:
    def __init__(self, settings: SettingsFile, enabled: bool) -> None:
        self.enabled = enabled
        self.voices: deque[tuple[media.Player, float]] = deque()  # each with the time of its end
        self._settings = settings
        self._time = 0.0
        self._this_frame: set[Sound] = set()
        self._composer = ThreadPoolExecutor(1)
        self._composed: dict[Music, Future[bytes]] = {}
        self._music: Music | None = None
        self._music_player: media.Player | None = None

    def play(self, sound: Sound, pan: float = 0, semitones: int = 0) -> None:
        """At most once a frame. `pan` runs from -1, left, to 1."""
        volume = self._volume(self._settings.values.sound_volume)
        if not volume or sound in self._this_frame:
            return
        from brickout.ui.sound import synth  # NumPy can wait until after the first frame

        self._this_frame.add(sound)
        side = round(min(max(pan, -1), 1) * PAN_STEPS) / PAN_STEPS * WIDEST_PAN
        samples = synth.panned(sound, semitones, side)
        with self._driver():
            if len(self.voices) >= VOICES:
                self.voices.popleft()[0].delete()
            end = self._time + len(samples) / STEREO.bytes_per_second + 0.2
            self.voices.append((_start(Clip(samples), volume), end))

    def update(self, seconds: float, music: Music | None) -> None:
        """Once a frame, with the music that should be playing."""
        self._time += seconds
        self._this_frame.clear()
        with self._driver():
            while self.voices and self.voices[0][1] < self._time:
                self.voices.popleft()[0].delete()
            self._keep_playing(music)

    def close(self) -> None:
        self.update(float("inf"), None)

    def _keep_playing(self, music: Music | None) -> None:
        volume = self._volume(self._settings.values.music_volume)
        wanted = music if volume else None
        if self._music_player and wanted != self._music:
            player, self._music_player = self._music_player, None
            player.delete()
        self._music = wanted
        if self._music_player:
            if self._music_player.volume != volume:
                self._music_player.volume = volume
        elif wanted:
            if wanted not in self._composed:
                self._composed[wanted] = self._composer.submit(wanted)
            if self._composed[wanted].done():
                self._music_player = _start(
                    Clip(self._composed[wanted].result(), loop=True), volume
                )

    def _volume(self, percent: int) -> float:
        """Squared, so that equal steps sound about equal."""
        return (percent / 100) ** 2 if self.enabled and not self._settings.values.mute else 0

    @contextmanager
    def _driver(self) -> Iterator[None]:
        try:
            yield
        except Exception:  # each driver has exceptions of its own, with no common base
            self.enabled = False


def _start(source: media.Source, volume: float) -> media.Player:
    player = media.Player()
    player.push_handlers(on_eos=lambda: True)  # it is deleted here, so it need not rewind itself
    player.volume = volume
    player.queue(source)
    player.play()
    return player
