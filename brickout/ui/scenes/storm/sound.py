"""Sounds a swarm by its rate of hits: as single ticks, then rain, then hail and thunder."""

import math

from brickout.core.rng import Rng
from brickout.ui.sound import sounds
from brickout.ui.sound.sounds import Sound, Tone, Wave

GRAIN_SECONDS = 0.1  # one sound stands for all the hits in this long
LEVELS = 8  # each for three times the hits of the last
VARIANTS = 3  # of each level, so that the rain does not drone
CHIMES = (0, 2, 4, 7, 9, 12, 14, 16)  # semitones of a pentatonic scale

THUNDER: Sound = (Tone(Wave.NOISE, 900, 1.8, 0.38, 0.1), Tone(Wave.SINE, 70, 1.2, 0.36, 0.5))
HARM: Sound = (Tone(Wave.SAW, 311, 0.3, 0.32, 0.5),)


def _grain(level: int, variant: int) -> Sound:
    """Make a tenth of a second of rain: tuned drops, a hiss and a rumble, more at each level."""
    rng, share = Rng.seeded(variant, f"rain {level}"), level / (LEVELS - 1)
    drops = [
        Tone(
            Wave.TRIANGLE,
            523 * 2 ** (rng.choice(CHIMES) / 12),
            0.07,
            0.2 - 0.1 * share,
            start=GRAIN_SECONDS * (drop + rng.below(60) / 100 * (drop > 0)) / (level + 1),
        )
        for drop in range(level + 1)
    ]
    # Overlapping bursts, since each dies away and together they should hiss steadily.
    hiss = [
        Tone(
            Wave.NOISE, hertz + rng.below(hertz // 4), 0.26, volume, start=GRAIN_SECONDS * part / 4
        )
        for hertz, volume in ((12_000, 0.05 * share**2), (240, 0.07 * share**3))
        for part in range(4 if level > 1 else 0)
    ]
    return (*drops, *hiss)


GRAINS = [[_grain(level, variant) for variant in range(VARIANTS)] for level in range(LEVELS)]


class Rain:
    """This gathers hits on bricks, and gives one short sound for all those of a moment."""

    def __init__(self) -> None:
        self._hits = 0
        self._since = GRAIN_SECONDS  # the last sound
        self._rng = Rng.seeded(0, "rain")

    def add(self, hits: int) -> None:
        self._hits += hits

    def due(self, seconds: float) -> Sound | None:
        """Return the sound for the hits so far, if it is time for one."""
        self._since += seconds
        if not self._hits or self._since < GRAIN_SECONDS:
            return None
        level = min(int(math.log(self._hits, 3)), LEVELS - 1)
        self._hits, self._since = 0, 0
        return self._rng.choice(GRAINS[level])


def pitch_of_swarm(balls: int) -> int:
    """Give a pitch in semitones, which rises as the swarm grows."""
    return sounds.rising(balls.bit_length() // 2)
