"""Performs the music a beat at a time: chooses the layers, and mixes their notes.

Only the notes in use and the reverb's tail are held, so a piece of any length takes a few
megabytes. A layer only ever starts or stops playing notes and never cuts one, so it cannot click.
"""

import numpy as np

from brickout.ui.sound import instruments, synth
from brickout.ui.sound.arranger import LOW_DRUMS, Note, Part, beats_of, stroke
from brickout.ui.sound.harmony import C_MAJOR, Key
from brickout.ui.sound.music import Intensity, Music, Piece
from brickout.ui.sound.score import Score, score_of
from brickout.ui.sound.synth import RATE, Samples

HOLD_BEATS = 6  # a layer stays at least this long after play last called for it
HUSH_BEATS = 4  # of quiet after a miss, however soon the ball is served
FAR_OFF = 0.55  # the tune's volume while hushed
CEILING = 0.6  # peaks are rounded off under this, which leaves room for the effects
NOTE_BYTES = 4 << 20  # kept for playing again
FADE = RATE // 4  # samples in which a piece dies away before the next

# The reverb and the echo are one convolution. It has room for a beat at 75 a minute.
REVERB = round(1.4 * RATE)  # samples
FFT_SIZE = 3 << 15
REVERB_LEVEL, ECHO_LEVEL = 0.3, 0.4
ECHO_BEATS = 0.75

ROWS = {part: row for row, part in enumerate(Part)}
# From each part to the left, to the right and to the reverb.
DESK = np.array(
    [[gain * to for to in (*synth.sides(pan), wet)] for gain, pan, wet in (p.value for p in Part)],
    np.float32,
)


class Conductor:
    """A conductor turns what play asks for from frame to frame into a level for each beat.

    The level rises on the next beat, and falls a step at a time at bar lines. A miss drops it
    at once.
    """

    def __init__(self) -> None:
        self.level = self._latest = self._peak = Intensity.HUSHED
        self._missed = False
        self._held = self._hushed = 0  # beats left

    def ask(self, intensity: Intensity) -> None:
        """Note what play wants. A peak or a miss counts though it is over before the beat."""
        self._latest = intensity
        self._peak = max(self._peak, intensity)
        self._missed |= intensity is Intensity.HUSHED

    def beat(self, bar_line: bool) -> Intensity:
        """Decide the next beat's level."""
        wanted, self._peak = self._peak, self._latest
        self._held, self._hushed = self._held - 1, self._hushed - 1
        if self._missed:
            self.level, self._hushed, self._missed = Intensity.HUSHED, HUSH_BEATS, False
        elif wanted >= self.level:
            if self._hushed <= 0 or wanted is Intensity.SURGE:
                self.level, self._held = wanted, HOLD_BEATS
        elif bar_line and (self._held <= 0 or self.level is Intensity.SURGE):
            self.level, self._held = Intensity(self.level - 1), HOLD_BEATS
        return self.level


class Performance:
    """A performance plays one piece from its introduction, and then round and round."""

    def __init__(self, piece: Piece) -> None:
        self.piece = piece
        self.score = score_of(piece)
        self.key = Key.named(self.score.key)
        self.beat_length = round(RATE * 60 / self.score.tempo)  # samples
        self._beats = beats_of(self.score)
        self._sounding: list[tuple[int, Samples, int]] = []  # a row, samples, and their start
        self._notes: dict[tuple[str, int, float], Samples] = {}  # the longest unused first
        self._note_bytes = 0
        self._room = np.fft.rfft(_impulse_response(self.score), FFT_SIZE)
        self._tail: Samples = np.zeros((2, FFT_SIZE), np.float32)
        self._desk = DESK * np.float32(10 ** (self.score.gain / 20) / CEILING)

    def next_beat(self, conductor: Conductor) -> Samples:
        """Give the next beat in stereo."""
        beat, notes = next(self._beats)
        before, level = conductor.level, conductor.beat(bar_line=beat == 0)
        crashes = any(note.instrument == "crash" for note in notes)
        if level > before and level >= Intensity.FULL and not crashes:
            notes.append(stroke("crash", level, beat, 0.7))
        for note in notes:
            if note.layer <= level:
                self._start(note, beat, level is Intensity.HUSHED)
        return self._mix(self.beat_length)

    def fade_out(self) -> Samples:
        """Let what is sounding die away."""
        return self._mix(FADE) * np.linspace(1, 0, FADE, dtype=np.float32)

    def _start(self, note: Note, beat: int, hushed: bool) -> None:
        start = self._swung(note.start)
        seconds = (self._swung(note.start + note.length) - start) * self.beat_length / RATE
        samples = self._samples(note.instrument, note.pitch, round(seconds, 3))
        if (volume := note.volume * (FAR_OFF if hushed and note.part is Part.LEAD else 1)) != 1:
            samples = samples * volume
        offset = round((start - beat) * self.beat_length)
        self._sounding.append((ROWS[note.part], samples, offset))

    def _swung(self, beats: float) -> float:
        return beats + (2 * self.score.swing - 1) * min(beats % 1, -beats % 1)

    def _samples(self, name: str, pitch: int, seconds: float) -> Samples:
        samples = self._notes.pop((name, pitch, seconds), None)
        if samples is None:
            if pitch:
                samples = instruments.play(instruments.INSTRUMENTS[name], pitch, seconds)
            else:
                key = C_MAJOR if name in LOW_DRUMS else self.key  # an anvil or a triangle rings
                samples = synth.render(instruments.DRUMS[name], key=key)
            self._note_bytes += samples.nbytes
            while self._note_bytes > NOTE_BYTES:
                self._note_bytes -= self._notes.pop(next(iter(self._notes))).nbytes
        self._notes[name, pitch, seconds] = samples
        return samples

    def _mix(self, length: int) -> Samples:
        parts = np.zeros((len(ROWS), length), np.float32)
        for row, samples, start in self._sounding:
            heard = samples[: length - start]
            parts[row, start : start + len(heard)] += heard
        self._sounding = [
            (row, samples[length - start :], 0)
            for row, samples, start in self._sounding
            if start + len(samples) > length
        ]
        # A matrix product would do, but it wakes the BLAS library's threads, which then spin.
        mix = np.einsum("pc,pt->ct", self._desk, parts)
        spectrum = np.fft.rfft(mix[2], FFT_SIZE) * self._room
        wet = np.fft.irfft(spectrum).astype(np.float32, copy=False)
        wet[:, : self._tail.shape[1]] += self._tail
        self._tail = wet[:, length:]
        stereo: Samples = np.tanh(mix[:2] + wet[:, :length]) * CEILING
        return stereo


class Band:
    """The band plays what it was last asked for. One thread may ask while another listens."""

    def __init__(self, music: Music) -> None:
        self.key: Key = C_MAJOR  # of the piece in hand
        self._conductor = Conductor()
        self._performance: Performance | None = None
        self.ask(music)

    def ask(self, music: Music) -> None:
        self._piece = music.piece
        self._conductor.ask(music.intensity)

    def play_on(self) -> bytes:
        """Give the next beat as 16-bit stereo, or the end of a piece that is no longer wanted."""
        piece, playing = self._piece, self._performance
        if playing and playing.piece is not piece:
            self._performance, self._conductor.level = None, Intensity.HUSHED
            return synth.to_pcm(playing.fade_out())
        if not playing:
            playing = self._performance = Performance(piece)
            self.key = playing.key
        return synth.to_pcm(playing.next_beat(self._conductor))


def _impulse_response(score: Score) -> Samples:
    """Make a hall out of dying noise, and add echoes that cross from side to side in time."""
    time = np.arange(REVERB, dtype=np.float32) / RATE
    noise = np.stack([np.roll(synth.white_noise(), side)[:REVERB] for side in (0, 30_011)])
    # A hall swallows high notes first. Low ones are left out, since they would muddy the bass.
    dull, low = (_blurred(noise, width) for width in (7, 150))
    hall = (dull - low) * np.exp(-4.6 * time) + 0.2 * noise * np.exp(-9 * time)
    hall *= np.clip(time * 50 - 0.75, 0, 1) * np.minimum((time[-1] - time) * 5, 1)
    hall *= REVERB_LEVEL / np.sqrt(np.square(hall).sum(axis=1, keepdims=True))
    gap = round(RATE * 60 / score.tempo * (ECHO_BEATS if score.swing == 0.5 else 1))
    for number, start in enumerate(range(gap, REVERB - 3, gap)):
        hall[number % 2, start : start + 3] += ECHO_LEVEL * 0.45**number / 3
    response: Samples = hall.astype(np.float32)
    return response


def _blurred(rows: Samples, width: int) -> Samples:
    """Take a moving average, which is a gentle low-pass filter."""
    sums = np.cumsum(np.pad(rows, ((0, 0), (width // 2 + 1, width - width // 2 - 1))), axis=1)
    blurred: Samples = (sums[:, width:] - sums[:, :-width]) / width
    return blurred
