"""The band's instruments and drums, by the names that the scores use."""

import math
from typing import NamedTuple

import numpy as np

from brickout.ui.sound import synth
from brickout.ui.sound.harmony import hertz_of
from brickout.ui.sound.sounds import BELL, HISS, NOISE, SINE, Sound, Tone, Wave
from brickout.ui.sound.synth import RATE, SAW, SQUARE, TRIANGLE, Harmonics, Samples

LEVEL = 0.075  # the root mean square of a note's first moments, whatever the instrument
FIRST_MOMENTS = RATE // 4
VIBRATO_RATE = 34  # radians a second
SCRAPE_SECONDS = 0.03


class Instrument(NamedTuple):
    """An instrument is a bright wave that mellows into a dull one, inside an envelope."""

    harmonics: Harmonics  # as it is struck
    decay: float  # e-foldings a second, of the whole note
    mellowing: float = 4  # e-foldings a second, from the bright wave to the dull one
    warmth: float = 3  # the harmonic above which the dull wave falls away
    attack: float = 0.004  # seconds
    release: float = 0.06  # seconds that it sounds on after its note
    vibrato: float = 0  # as a share of the pitch
    chorus: float = 0  # a second player is sharp by this share of the pitch
    scrape: float = 0  # the noise of a pick, a mallet or a breath, at the start
    volume: float = 1


def _pulse(width: float) -> Harmonics:
    return tuple(math.sin(math.pi * n * width) / n for n in range(1, 41))


def _partials(**strengths: float) -> Harmonics:
    """Write a few harmonics by number: h4=0.5 makes the fourth half as strong as the first."""
    return (1, *(strengths.get(f"h{n}", 0) for n in range(2, 21)))


# fmt: off
INSTRUMENTS = {
    # Struck and plucked.
    "marimba": Instrument(_partials(h4=0.6, h10=0.25), 6, 16, 2, release=0.2, scrape=0.15),
    "vibraphone": Instrument(_partials(h4=0.45, h10=0.12), 1.6, 4, release=0.3, chorus=0.004),
    "kalimba": Instrument(_partials(h2=0.1, h6=0.5, h13=0.2), 4, 18, release=0.25, scrape=0.1),
    "musical_box": Instrument(_partials(h3=0.2, h6=0.4, h11=0.25), 3.5, 7, release=0.3),
    "steel_pan": Instrument(
        _partials(h2=0.9, h3=0.35, h4=0.3, h6=0.12, h8=0.1), 3, 6, 2, 0.008, 0.2, chorus=0.003),
    "bell": Instrument(
        _partials(h2=0.5, h4=0.35, h6=0.2, h9=0.2, h14=0.1), 2, 3, release=0.4, chorus=0.002),
    "glass": Instrument(_partials(h2=0.2, h5=0.25, h8=0.14), 4, 5, release=0.22),
    "piano": Instrument(
        _partials(h2=0.55, h3=0.25, h4=0.2, h5=0.08, h7=0.1, h14=0.12), 1.7, 5, 2.5, release=0.12),
    "harp": Instrument(tuple(n**-1.5 for n in range(1, 20)), 5, 8, release=0.22),
    "guitar": Instrument(_pulse(0.18), 3, 9, 4, release=0.08, scrape=0.08),
    "harpsichord": Instrument(_pulse(0.11), 4, 4, 7, scrape=0.1, volume=0.85),
    "pizzicato": Instrument(SAW, 9, 22, 2.5, 0.006, 0.1, chorus=0.004),
    "pluck": Instrument(SAW, 4, 10, 3, release=0.12, chorus=0.005),
    # Blown and bowed.
    "flute": Instrument(
        _partials(h2=0.35, h3=0.18, h4=0.06, h5=0.04), 0.5, 3, 4, 0.035, vibrato=0.005, scrape=0.2,
        volume=0.85),
    "reed": Instrument(_pulse(0.42), 0.9, 5, 6, 0.014, vibrato=0.004, volume=0.85),
    "brass": Instrument(SAW, 0.7, 3, 5, 0.025, 0.08, vibrato=0.004, chorus=0.002, volume=0.85),
    "organ": Instrument(
        _partials(h2=0.8, h3=0.7, h4=0.4, h6=0.3, h8=0.25, h16=0.1), 0.5, 8, 9, 0.008, 0.04,
        chorus=0.003, volume=0.9),
    "strings": Instrument(SAW, 0.2, 0.7, 7, 0.09, 0.25, chorus=0.004, volume=0.8),
    "violin": Instrument(SAW, 0.2, 1, 4, 0.15, 0.2, vibrato=0.005),
    # Electronic.
    "warm_pad": Instrument(SAW, 0.15, 0.9, 4, 0.25, 0.4, chorus=0.006, volume=0.7),
    "saw": Instrument(SAW, 0.7, 3, 6, 0.008, 0.1, vibrato=0.005, chorus=0.005, volume=0.85),
    "shine": Instrument(SAW, 1.2, 2, 5, 0.008, 0.12, chorus=0.007),
    "square": Instrument(SQUARE, 1.6, 3, 9, release=0.03, vibrato=0.006, volume=0.85),
    "thin_square": Instrument(_pulse(0.25), 1.6, 3, 9, release=0.03, vibrato=0.006, volume=0.85),
    "soft_square": Instrument(SQUARE, 1.6, 7, 3, 0.01, 0.1, vibrato=0.005, volume=0.9),
    "pulse": Instrument(_pulse(0.125), 10, 10, 5, release=0.03, volume=0.9),
    "chip_pad": Instrument(SQUARE, 1.2, 6, 6, release=0.03),
    # Basses, each with harmonics enough to be heard on a laptop.
    "round_bass": Instrument(_partials(h2=0.6, h3=0.3, h4=0.15, h5=0.06), 1.3, attack=0.008),
    "upright": Instrument(tuple(n**-1.2 for n in range(1, 16)), 2.6, 9, 3, 0.007),
    "buzz_bass": Instrument(SAW, 3, 14, 6, release=0.02),
    "growl_bass": Instrument(SAW, 0.9, 6, 7, release=0.03, chorus=0.007, volume=0.9),
    "slap_bass": Instrument(_pulse(0.22), 3, 18, 4, release=0.03, scrape=0.05, volume=1.1),
    "chip_bass": Instrument(
        tuple(a + 0.25 * b for a, b in zip(TRIANGLE, SAW, strict=False)), 1, 1, 12, release=0.02),
}

DRUMS: dict[str, Sound] = {
    "kick": (Tone(SINE, 190, 0.05, 0.2, 0.35), Tone(SINE, 72, 0.22, 0.27, 0.6),
             Tone(HISS, 3500, 0.012, 0.08, attack=0.001)),
    "chip_kick": (Tone(Wave.TRIANGLE, 220, 0.12, 0.36, 0.16),),
    "timpani": (Tone(SINE, 92, 0.5, 0.17, 0.75), Tone(SINE, 143, 0.25, 0.08, 0.8),
                Tone(NOISE, 900, 0.08, 0.08)),
    "tom": (Tone(SINE, 175, 0.2, 0.2, 0.6), Tone(NOISE, 3000, 0.04, 0.07)),
    "snare": (Tone(HISS, 5200, 0.17, 0.24), Tone(HISS, 1900, 0.1, 0.2),
              Tone(Wave.TRIANGLE, 210, 0.09, 0.17, 0.8)),
    "big_snare": (Tone(HISS, 5600, 0.3, 0.2), Tone(HISS, 1500, 0.22, 0.18),
                  Tone(Wave.TRIANGLE, 190, 0.13, 0.19, 0.75)),
    "chip_snare": (Tone(NOISE, 14_000, 0.13, 0.24, 0.5), Tone(Wave.SQUARE, 260, 0.04, 0.07, 0.6)),
    "clap": (*(Tone(HISS, 1500 + 200 * n, 0.02, 0.22, start=0.009 * n, attack=0.001)
               for n in range(3)),
             Tone(HISS, 2100, 0.14, 0.18, start=0.026), Tone(HISS, 6000, 0.12, 0.13, start=0.026)),
    "brush": (Tone(HISS, 5000, 0.18, 0.19, attack=0.008), Tone(HISS, 1700, 0.08, 0.12),
              Tone(SINE, 200, 0.06, 0.08)),
    "rim": (Tone(BELL, 1650, 0.035, 0.13, attack=0.001), Tone(SINE, 440, 0.04, 0.12)),
    "conga": (Tone(SINE, 294, 0.14, 0.13, 0.88), Tone(HISS, 2400, 0.015, 0.08)),
    "block": (Tone(BELL, 1319, 0.045, 0.12, attack=0.001),),
    "tock": (Tone(BELL, 880, 0.055, 0.13, attack=0.001),),
    "ratchet": (Tone(HISS, 4200, 0.02, 0.22, attack=0.001), Tone(BELL, 2300, 0.02, 0.06)),
    "bubble": (Tone(SINE, 620, 0.07, 0.08, 2.4),),
    "anvil": (Tone(BELL, 1175, 0.22, 0.07), Tone(BELL, 1760, 0.14, 0.06),
              Tone(HISS, 6000, 0.04, 0.12)),
    "triangle": (Tone(BELL, 3136, 0.7, 0.025), Tone(SINE, 7040, 0.5, 0.02)),
    "hat": (Tone(HISS, 9500, 0.06, 0.19, attack=0.001), Tone(HISS, 6800, 0.03, 0.1)),
    "chip_hat": (Tone(HISS, 9000, 0.045, 0.21, attack=0.001),),
    "open_hat": (Tone(HISS, 9200, 0.22, 0.11), Tone(HISS, 6400, 0.12, 0.06)),
    "shaker": (Tone(HISS, 7800, 0.08, 0.15, attack=0.014),),
    "sizzle": (Tone(HISS, 11_000, 0.09, 0.15),),
    "tambourine": (Tone(HISS, 8600, 0.13, 0.13), Tone(BELL, 5300, 0.09, 0.025),
                   Tone(HISS, 7000, 0.06, 0.08, start=0.018)),
    "ride": (Tone(HISS, 8000, 0.45, 0.065), Tone(BELL, 3150, 0.3, 0.012),
             Tone(HISS, 10_500, 0.03, 0.1)),
    "crash": (Tone(HISS, 7500, 1.4, 0.12), Tone(HISS, 4300, 0.6, 0.1)),
    "riser": (Tone(HISS, 1500, 1.5, 0.13, 6, attack=1.3),),
}
# fmt: on


def play(instrument: Instrument, pitch: int, seconds: float) -> Samples:
    """Give one note in mono. It starts from silence and ends in it."""
    hertz, end = hertz_of(pitch), seconds + instrument.release
    time = np.arange(round(end * RATE), dtype=np.float32) / RATE
    bent = time
    if instrument.vibrato:  # it sets in over a third of a second
        depth = np.minimum(time * 3, 1) * (instrument.vibrato / VIBRATO_RATE)
        bent = time + depth * np.sin(time * VIBRATO_RATE)
    bright = synth.audible(instrument.harmonics, hertz)
    dull = tuple(each / (1 + (n / instrument.warmth) ** 3) for n, each in enumerate(bright))
    tables = np.stack([synth.wave_table(bright), synth.wave_table(dull)])
    waves = tables.take(synth.places(bent * hertz), axis=1)
    if instrument.chorus:
        sharp = synth.places(bent * (hertz * (1 + instrument.chorus)) + 0.2)
        waves += 0.55 * tables.take(sharp, axis=1)
    wave: Samples = waves[1] + (waves[0] - waves[1]) * np.exp(time * -instrument.mellowing)
    if instrument.scrape:
        noise = synth.white_noise()[: round(SCRAPE_SECONDS * RATE)]
        wave[: len(noise)] += noise * np.linspace(instrument.scrape, 0, len(noise), dtype="f")
    wave *= np.exp(time * -instrument.decay)
    gain = LEVEL * instrument.volume / math.sqrt(np.square(wave[:FIRST_MOMENTS]).mean())
    wave *= np.minimum(np.minimum(time / instrument.attack, (end - time) / instrument.release), 1)
    wave *= gain
    return wave
