"""Measures stereo samples: two rows of floats."""

import numpy as np

from brickout.ui.sound.band import Conductor, Performance
from brickout.ui.sound.score import bars_of
from brickout.ui.sound.synth import RATE

# The K-weighting of ITU-R BS.1770, as its two filters at 48 kHz.
FILTERS = (
    ((1.53512486, -2.69169619, 1.19839281), (1, -1.69065929, 0.73248077)),
    ((1, -2, 1), (1, -1.99004745, 0.99007225)),
)
STEP = RATE // 10
HERTZ = np.fft.rfftfreq(STEP, 1 / RATE)


def spectra(stereo):
    """Give the mean square at each of HERTZ, in each tenth of a second, summed over the sides."""
    blocks = stereo[:, : stereo.shape[1] // STEP * STEP].reshape(2, -1, STEP)
    return (np.abs(np.fft.rfft(blocks)) ** 2).sum(axis=0) * 2 / STEP**2


def momentary(stereo):
    """Give the K-weighted power of each 400 ms, every 100 ms."""
    z = np.exp(2j * np.pi * HERTZ / 48_000)
    weights = np.prod(
        [np.abs(np.polyval(b, z) / np.polyval(a, z)) ** 2 for b, a in FILTERS], axis=0
    )
    return np.convolve((spectra(stereo) * weights).sum(axis=1), np.full(4, 0.25), "valid")


def lufs(power):
    return -0.691 + 10 * np.log10(power)


def loudness(stereo):
    """Give the integrated loudness in LUFS, with both of the standard's gates."""
    powers = momentary(stereo)
    powers = powers[powers > 10**-6.93]
    return lufs(powers[powers > powers.mean() / 10].mean())


def loudest_moment(mono):
    """Give the highest momentary loudness of an effect in the middle of the field."""
    return lufs(momentary(np.tile(np.pad(mono, (0, 5 * STEP)) * 0.5**0.5, (2, 1))).max())


def peak(stereo):
    return 20 * np.log10(np.abs(stereo).max())


def top_end(stereo):
    """Give the share of the energy that is above 4 kHz."""
    energy = spectra(stereo).sum(axis=0)
    return energy[HERTZ > 4000].sum() / energy.sum()


def perform(piece, intensity, beats=None):
    """Play a piece without a driver: so many beats, or else once through."""
    performance, conductor = Performance(piece), Conductor()
    conductor.ask(intensity)
    beats = beats or len(list(bars_of(performance.score))) * performance.score.beats
    return np.hstack([performance.next_beat(conductor) for _ in range(beats)])


def dropouts(stereo):
    """Count the silences of over a millisecond."""
    return int((np.diff(np.flatnonzero(np.abs(stereo).max(axis=0) > 1e-6)) > RATE // 1000).sum())
