"""Turns a sound's recipe into samples."""

import math
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from brickout.ui.sound.harmony import C_MAJOR, Key
from brickout.ui.sound.sounds import Sound, Tone, Wave

RATE = 44_100  # samples a second
HIGHEST = 17_000  # hertz; a harmonic above this is left out, so that none folds back
CYCLE = 4096  # samples in a wave table
NOISE_POINTS = 1 << 16

Samples = NDArray[np.float32]
Harmonics = tuple[float, ...]  # the strength of each, from the fundamental up

SAW: Harmonics = tuple(1 / n for n in range(1, 65))
SQUARE: Harmonics = tuple(n % 2 / n for n in range(1, 48))
TRIANGLE: Harmonics = tuple(n % 2 * (-1) ** (n // 2) / n**2 for n in range(1, 32))
HARMONICS = {
    Wave.SINE: (1,),
    Wave.TRIANGLE: tuple(0.81 * each for each in TRIANGLE),
    Wave.SQUARE: tuple(1.2 * each for each in SQUARE[:15]),
    Wave.SAW: tuple(0.6 * each for each in SAW[:24]),
}
# A struck bar has these partials: each one's multiple of the pitch, and its strength.
BELL = ((1, 0.7), (2.756, 0.35), (5.404, 0.2))


@lru_cache(maxsize=64)
def wave_table(harmonics: Harmonics) -> Samples:
    """Draw one cycle of the wave that has these harmonics."""
    spectrum = np.array([0, *harmonics]) * (-0.5j * CYCLE)
    return np.fft.irfft(spectrum, CYCLE).astype(np.float32)


def audible(harmonics: Harmonics, hertz: float) -> Harmonics:
    return harmonics[: int(HIGHEST / hertz)]


def places(cycles: NDArray[np.floating]) -> NDArray[np.intp]:
    """Find where in a wave table each sample lies, from the cycles gone by."""
    return (cycles * CYCLE).astype(np.intp) & (CYCLE - 1)


@cache
def white_noise() -> Samples:
    return np.random.default_rng(0).uniform(-1, 1, NOISE_POINTS).astype(np.float32)


def render(sound: Sound, semitones: int = 0, key: Key = C_MAJOR) -> Samples:
    """Give a sound in mono, raised by so many semitones and then tuned to a key."""
    mix = np.zeros(max(round(t.start * RATE) + round(t.seconds * RATE) for t in sound), np.float32)
    for tone in sound:
        start = round(tone.start * RATE)
        for each in _pitched(tone, semitones, key):
            samples = _render_tone(each)
            mix[start : start + len(samples)] += samples
    return mix


def to_pcm(stereo: Samples) -> bytes:
    """Interleave two rows of samples from -1 to 1 as 16-bit stereo."""
    return (stereo * 32_767).astype("<i2").T.tobytes()


def sides(pan: float) -> tuple[float, float]:
    """Give the left and right gains, of constant power, for a pan from -1 to 1."""
    angle = (pan + 1) * math.pi / 4
    return math.cos(angle), math.sin(angle)


def panned(mono: Samples, pan: float) -> bytes:
    """Bake a pan into the samples, since not every audio driver has one."""
    return to_pcm(np.array(sides(pan), np.float32)[:, None] * mono)


def _pitched(tone: Tone, semitones: int, key: Key) -> Iterator[Tone]:
    """Raise and tune a tone. From an octave up it is a Shepard tone, which can rise for ever.

    That is three copies an octave apart. The top one fades as they rise and a new one fades in
    below, so each step is heard as higher, though twelve semitones bring the same sound back.
    """
    if tone.wave in (Wave.NOISE, Wave.HISS):
        yield tone
        return
    copies = [(semitones, 1.0)]
    if semitones >= 12:
        heights = range((semitones + 6) % 12, 36, 12)
        copies = [(n - 6, math.sin(math.pi * n / 36) / math.sqrt(1.5)) for n in heights]
    for shift, share in copies:
        hertz = key.retune(tone.hertz * 2 ** (shift / 12))
        yield tone._replace(hertz=hertz, volume=tone.volume * share)


def _render_tone(tone: Tone) -> Samples:
    time = np.arange(round(tone.seconds * RATE), dtype=np.float32) / RATE
    cycles = time * tone.hertz
    if tone.slide != 1:
        growth = math.log(tone.slide) / tone.seconds
        cycles = np.expm1(time * growth) * (tone.hertz / growth)
    dying = np.minimum((tone.seconds - time) / (tone.seconds - tone.attack), time / tone.attack)
    wave = _oscillate(tone, cycles.astype(np.float32, copy=False), dying)
    samples: Samples = wave * dying * dying * tone.volume
    return samples


def _oscillate(tone: Tone, cycles: Samples, dying: Samples) -> Samples:
    top, sine = tone.hertz * max(tone.slide, 1), wave_table((1,))
    match tone.wave:
        case Wave.NOISE:
            return _smooth_noise(cycles + tone.hertz)
        case Wave.HISS:  # slow noise, carried up to the pitch
            return _smooth_noise(cycles * 0.6 + tone.hertz) * sine[places(cycles)]
        case Wave.BELL:  # its upper partials die first
            wave = np.zeros_like(cycles)
            for order, (ratio, share) in enumerate(BELL):
                if ratio * top < HIGHEST:
                    wave += sine[places(cycles * ratio)] * share * dying**order
            return wave
        case _:
            return wave_table(audible(HARMONICS[tone.wave], top))[places(cycles)]


def _smooth_noise(points: Samples) -> Samples:
    """Draw straight lines between random values, one at each whole number."""
    whole = np.floor(points)
    index = whole.astype(np.intp)
    before, after = (white_noise().take(index + step, mode="wrap") for step in (0, 1))
    samples: Samples = before + (after - before) * (points - whole)
    return samples
