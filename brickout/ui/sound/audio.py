"""Plays sounds and music. Whatever the audio driver does, the game goes on."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from brickout.storage.settings import SettingsFile
from brickout.ui.backend.audio import Voice
from brickout.ui.sound import synth
from brickout.ui.sound.composer import music_of
from brickout.ui.sound.music import Music
from brickout.ui.sound.sounds import Sound
from brickout.ui.sound.tunes import TUNES

VOICES = 12  # OpenAL dies at 257, and the ear gives up long before
PAN_STEPS = 4  # to each side
WIDEST_PAN = 0.8
RETRY_DELAY = 2  # seconds of silence after the driver fails, as it does while a headset is away
TAIL = 0.2  # seconds for which a voice outlives its clip, while the driver's buffer plays out

Loop = Callable[[], bytes]


class Audio:
    """This plays effects and music at the volumes in the settings."""

    def __init__(self, settings: SettingsFile, enabled: bool) -> None:
        self.enabled = enabled
        self.voices: deque[tuple[Voice, float]] = deque()  # each with the time of its end
        self._settings = settings
        self._time = self._silent_until = 0.0
        self._this_frame: set[Sound] = set()
        self._composer = ThreadPoolExecutor(1)
        self._composed: dict[Loop, Future[bytes]] = {}
        self._music: Loop | None = None
        self._music_player: Voice | None = None

    def play(self, sound: Sound, pan: float = 0, semitones: int = 0) -> None:
        """Play an effect, at most once a frame. `pan` runs from -1, left, to 1."""
        volume = self._volume(self._settings.values.sound_volume)
        if not volume or sound in self._this_frame:
            return
        self._this_frame.add(sound)
        side = round(min(max(pan, -1), 1) * PAN_STEPS) / PAN_STEPS * WIDEST_PAN
        samples = synth.panned(sound, semitones, side)
        with self._driver():
            if len(self.voices) >= VOICES:
                self.voices.popleft()[0].delete()
            voice = Voice(samples, volume)
            self.voices.append((voice, self._time + voice.seconds + TAIL))

    def update(self, seconds: float, music: Music | None) -> None:
        """Free finished voices and keep this music playing. Call it once a frame."""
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
        wanted = music_of(music.piece) if volume and music and music.piece in TUNES else None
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
                self._music_player = Voice(self._composed[wanted].result(), volume, loop=True)

    def _volume(self, percent: int) -> float:
        """Square a setting, so that equal steps sound about equal. Silence gives 0."""
        heard = self.enabled and self._time >= self._silent_until
        return (percent / 100) ** 2 if heard and not self._settings.values.mute else 0

    @contextmanager
    def _driver(self) -> Iterator[None]:
        try:
            yield
        except Exception:  # each driver has exceptions of its own, with no common base
            self._silent_until = self._time + RETRY_DELAY
