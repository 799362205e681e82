"""Turns tones into samples."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from brickout.ui.sound.sounds import Sound, Tone, Wave

RATE = 44_100  # samples a second
ATTACK = 0.003  # seconds; a sharper start clicks

Samples = NDArray[np.float64]


def render_tone(tone: Tone, semitones: int = 0) -> Samples:
    time = np.arange(round(tone.seconds * RATE)) / RATE
    progress = time / tone.seconds
    cycles = np.cumsum(tone.hertz * 2 ** (semitones / 12) * tone.slide**progress) / RATE
    envelope = np.minimum(time / ATTACK, 1) * (1 - progress) ** 2
    samples: Samples = _oscillate(tone.wave, cycles) * envelope * tone.volume
    return samples


def render(tones: Iterable[Tone], semitones: int = 0) -> Samples:
    """Mono, from -1 to 1."""
    parts = [(round(tone.start * RATE), render_tone(tone, semitones)) for tone in tones]
    mix = np.zeros(max(start + len(part) for start, part in parts))
    for start, part in parts:
        mix[start : start + len(part)] += part
    return mix


def to_pcm(left: Samples, right: Samples) -> bytes:
    """16-bit stereo. Peaks are rounded off rather than clipped."""
    return (np.tanh(np.column_stack([left, right])) * 32_767).astype("<i2").tobytes()


@lru_cache(maxsize=256)
def panned(sound: Sound, semitones: int, pan: float) -> bytes:
    """Pan and pitch are baked in, since not every audio driver has them."""
    mono = render(sound, semitones)
    angle = (pan + 1) * math.pi / 4
    return to_pcm(mono * math.cos(angle), mono * math.sin(angle))


def _oscillate(wave: Wave, cycles: Samples) -> Samples:
    match wave:
        case Wave.SINE:
            return np.sin(math.tau * cycles)
        case Wave.TRIANGLE:
            return _ramps(cycles, peak=0.25)
        case Wave.SQUARE:  # with soft edges, which alias less
            return np.asarray(np.tanh(4 * np.sin(math.tau * cycles)))
        case Wave.SAW:
            return _ramps(cycles, peak=0.48)
        case Wave.NOISE:
            points = np.random.default_rng(0).uniform(-1, 1, int(cycles[-1]) + 2)
            return np.interp(cycles, np.arange(len(points)), points)


def _ramps(cycles: Samples, peak: float) -> Samples:
    """Straight up to 1 at `peak` of each cycle, down to -1, and back."""
    return np.asarray(np.interp(cycles % 1, (0, peak, 1 - peak, 1), (0, 1, -1, 0)))
