"""Plays a written tune into one seamless loop: twice through, and fuller the second time."""

import math
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from brickout.levels.model import WorldName
from brickout.ui.sound import synth
from brickout.ui.sound.sounds import Sound, Tone, Wave
from brickout.ui.sound.synth import RATE
from brickout.ui.sound.tunes import PAD, TUNES, Tune, Voice

STEPS = 16  # to a bar
PHRASE = 8  # bars, of which the last ends in a drum fill
CYCLE = 2048  # samples in one period of a voice
MELLOWING = 4  # e-foldings a second, of the upper harmonics
ECHO_STEPS, ECHO_VOLUME = 3, 0.28
LOWEST_BASS, LOWEST_CHORD = 38, 53  # MIDI notes; a chord's root is in the octave above
LOUDNESS = 0.7  # so that the sounds of play stand above the music
SEMITONES = dict(zip("CDEFGAB", (0, 2, 4, 5, 7, 9, 11), strict=True))

KICK: Sound = (Tone(Wave.SINE, 140, 0.17, 0.42, 0.28), Tone(Wave.NOISE, 2500, 0.015, 0.06))
SNARE: Sound = (Tone(Wave.NOISE, 9000, 0.15, 0.17, 0.7), Tone(Wave.TRIANGLE, 196, 0.09, 0.14, 0.8))
HAT: Sound = (Tone(Wave.NOISE, 40_000, 0.04, 0.06),)
FILL = "....x.....o.oxox"

Samples = NDArray[np.float32]


class Note(NamedTuple):
    voice: Voice
    pitch: float  # a MIDI note
    start: int  # in steps
    length: int
    pan: float = 0
    echoes: bool = False


def pitch_of(name: str) -> int:
    return SEMITONES[name[0]] + 12 * (int(name[1]) + 1)


def chord_tone(chord: str, step: int, lowest: int) -> int:
    root = lowest + (SEMITONES[chord[0]] - lowest) % 12
    octave, degree = divmod(step, 3)
    return root + 12 * octave + (0, 3 if chord.endswith("m") else 4, 7)[degree]


def read_part(part: str, steps: int) -> Iterator[tuple[str, int, int]]:
    """The name, start and length of each note, when the whole part takes so many steps."""
    marks = part.split()
    each = steps // len(marks)
    for index, mark in enumerate(marks):
        if mark not in "-.":
            held = next((n for n, after in enumerate([*marks[index + 1 :], ""]) if after != "-"))
            yield mark, index * each, (1 + held) * each


def arrange(tune: Tune) -> Iterator[Note]:
    chords = tune.chords.split()
    steps = len(chords) * STEPS
    for verse, lead in enumerate(tune.leads):
        for name, start, length in read_part(tune.melody, steps):
            yield Note(lead, pitch_of(name), verse * steps + start, length, 0.1, echoes=True)
    for bar, chord in enumerate(chords * len(tune.leads)):
        first = bar * STEPS
        for name, start, length in read_part(tune.bass, STEPS):
            pitch = chord_tone(chord, int(name), LOWEST_BASS)
            yield Note(tune.bass_voice, pitch, first + start, length)
        for name, start, length in read_part(tune.arpeggio, STEPS) if bar >= PHRASE // 2 else ():
            pitch = chord_tone(chord, int(name), LOWEST_CHORD)
            yield Note(tune.arpeggio_voice, pitch, first + start, length, -0.5, echoes=True)
        for step in range(3):
            # The same octave for every chord keeps the voices close; a slight mistuning widens it.
            close = LOWEST_CHORD + (chord_tone(chord, step, 0) - LOWEST_CHORD) % 12
            for side in (-1, 1):
                yield Note(PAD, close + 0.05 * side, first, STEPS, side)


def compose(tune: Tune) -> bytes:
    step = round(RATE * 60 / tune.tempo / 4)  # in samples
    bars = len(tune.chords.split()) * len(tune.leads)
    mix = np.zeros((2, bars * STEPS * step), np.float32)
    sounded: dict[tuple[Voice, float, int], Samples] = {}
    for voice, pitch, start, length, pan, echoes in arrange(tune):
        if (key := (voice, pitch, length)) not in sounded:
            sounded[key] = _sound(voice, pitch, length * step / RATE)
        _add(mix, sounded[key], start * step, pan)
        if echoes:
            _add(
                mix, sounded[key], (start + ECHO_STEPS) * step, math.copysign(1, -pan), ECHO_VOLUME
            )
    for drum, beats, pan in zip((KICK, SNARE, HAT), tune.drums, (0, -0.15, 0.4), strict=True):
        hit = synth.render(drum).astype(np.float32)
        for bar in range(bars):
            filling = drum is SNARE and bar % PHRASE == PHRASE - 1
            for index, mark in enumerate(FILL if filling else beats):
                if mark != ".":
                    _add(mix, hit, (bar * STEPS + index) * step, pan, 1 if mark == "x" else 0.5)
    return b"".join(synth.to_pcm(*bar) for bar in np.split(mix, bars, axis=1))


def _add(mix: Samples, samples: Samples, start: int, pan: float, volume: float = 1) -> None:
    """What rings on past the end is heard at the start, so the loop has no seam."""
    start %= mix.shape[1]
    head, tail = samples[: mix.shape[1] - start], samples[mix.shape[1] - start :]
    angle = (pan + 1) * math.pi / 4
    for channel, share in zip(mix, (math.cos(angle), math.sin(angle)), strict=True):
        if (gain := share * volume * LOUDNESS) > 1e-3:
            channel[start : start + len(head)] += head * gain
            channel[: len(tail)] += tail * gain


def _sound(voice: Voice, pitch: float, seconds: float) -> Samples:
    time = np.arange(round((seconds + voice.release) * RATE), dtype=np.float32) / RATE
    waver = voice.vibrato * np.minimum(time * 3, 1) * np.sin(time * 34) / 34 if voice.vibrato else 0
    hertz = 440 * 2 ** ((pitch - 69) / 12)
    place = ((time + waver) * (hertz * CYCLE)).astype(np.int32) & (CYCLE - 1)
    orders = np.arange(1, len(voice.harmonics) + 1)
    partials = np.sin(np.outer(np.arange(CYCLE) * math.tau / CYCLE, orders)) * voice.harmonics
    bright, mellow = (
        (partials * weights).sum(axis=1).astype(np.float32)[place] for weights in (1, orders**-0.7)
    )
    wave = mellow + (bright - mellow) * np.exp(-MELLOWING * time)
    envelope = np.minimum(np.minimum(time / voice.attack, (time[-1] - time) / voice.release), 1)
    samples: Samples = wave * envelope * np.exp(-voice.decay * time) * voice.volume
    return samples


@cache
def music_of(world: str) -> Callable[[], bytes]:
    """Give a world's music. It is the same object each time, by which the audio knows it."""
    return partial(compose, TUNES[WorldName(world)])
