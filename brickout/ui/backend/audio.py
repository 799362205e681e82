"""Hands samples to the audio driver."""

import io
from contextlib import suppress

from pyglet import media
from pyglet.media.codecs.base import AudioData, AudioFormat

STEREO = AudioFormat(channels=2, sample_size=16, sample_rate=44_100)


class Clip(media.StreamingSource):
    """A clip is samples in memory. It loops by itself, because a player's looping leaves a gap."""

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


class Voice(media.Player):
    """A voice plays one clip from the moment it is made. It raises what the driver raises."""

    def __init__(self, samples: bytes, volume: float, loop: bool = False) -> None:
        super().__init__()
        self.seconds = len(samples) / STEREO.bytes_per_second
        self.volume = volume
        self.queue(Clip(samples, loop))
        self.play()

    def on_eos(self) -> None:
        """Do nothing at the clip's end, where pyglet would look for another."""

    def delete(self) -> None:
        """Stop for good. This never fails, though the device may be gone."""
        with suppress(Exception):
            super().delete()
        self._audio_player = None
