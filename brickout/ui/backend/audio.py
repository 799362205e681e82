"""Hands samples to the audio driver."""

import io
import threading
from collections.abc import Callable
from contextlib import suppress

from pyglet import media
from pyglet.media.codecs.base import AudioData, AudioFormat
from pyglet.media.drivers.base import AbstractAudioPlayer

STEREO = AudioFormat(channels=2, sample_size=16, sample_rate=44_100)
# The music answers play only after the driver's buffer and a stream's lead have been heard.
DRIVER_SECONDS = 0.4  # pyglet's own is 0.9
LEAD = round(0.45 * STEREO.bytes_per_second)  # enough to fill the driver's buffer from empty

AbstractAudioPlayer.audio_buffer_length = DRIVER_SECONDS
# pyglet keeps sound in step with video by cutting or padding 12 ms at a time, which clicks.
AbstractAudioPlayer.get_audio_time_diff = lambda *_: (0, False)  # type: ignore[method-assign]


class Clip(media.StreamingSource):
    """A clip is 16-bit stereo samples in memory."""

    def __init__(self, samples: bytes) -> None:
        self.audio_format = STEREO  # type: ignore[assignment]
        self._samples = io.BytesIO(samples)

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0) -> AudioData | None:
        data = self._samples.read(num_bytes)
        return AudioData(data, len(data)) if data else None


class Stream(media.StreamingSource):
    """A stream has no end: a thread of its own calls `make` for samples just ahead of the driver.

    The driver's thread must not make them, for it holds a lock that every new effect waits for.
    """

    def __init__(self, make: Callable[[], bytes]) -> None:
        self.audio_format = STEREO  # type: ignore[assignment]
        self._samples = bytearray()
        self._wanted = threading.Semaphore()
        self._closed = False
        self._error: Exception | None = None
        threading.Thread(target=self._feed, args=(make,), name="music", daemon=True).start()

    def ready(self) -> bool:
        """Tell whether there is enough to start on. This raises what `make` has raised."""
        if self._error:
            raise self._error
        return len(self._samples) >= LEAD

    def close(self) -> None:
        self._closed = True
        self._wanted.release()

    def is_precise(self) -> bool:
        """Promise exactly the bytes asked for, which stops pyglet from reading further ahead."""
        return True

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0) -> AudioData:
        """Hand over what has been made, and silence for the rest if the thread is late."""
        data = bytes(self._samples[:num_bytes])
        del self._samples[: len(data)]
        self._wanted.release()
        return AudioData(data.ljust(num_bytes, b"\0"), num_bytes)

    def _feed(self, make: Callable[[], bytes]) -> None:
        """Top the stream up whenever it has been read, until it is closed."""
        try:
            while self._wanted.acquire() and not self._closed:
                while len(self._samples) < LEAD and not self._closed:
                    self._samples.extend(make())
        except Exception as error:
            self._error = error


class Voice(media.Player):
    """A voice plays one source from the moment it is made. It raises what the driver raises."""

    def __init__(self, source: Clip | Stream, volume: float) -> None:
        super().__init__()
        self.volume = volume
        self.queue(source)
        self.play()

    def on_eos(self) -> None:
        """Do nothing at the clip's end, where pyglet would look for another."""

    def delete(self) -> None:
        """Stop for good. This never fails, though the device may be gone."""
        with suppress(Exception):
            super().delete()
        self._audio_player = None
