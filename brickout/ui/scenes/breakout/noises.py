"""Lists the sounds of a Breakout round: its bricks, its capsules, steering and the Surge."""

import zlib
from itertools import combinations

from brickout.games.breakout.effects import AnyEffect, Temper
from brickout.levels.kinds import Family
from brickout.ui.sound import sounds
from brickout.ui.sound.sounds import (
    A3,
    A4,
    A5,
    A6,
    BELL,
    C3,
    C4,
    C5,
    C6,
    C7,
    D5,
    D6,
    E4,
    E5,
    E6,
    G3,
    G4,
    G5,
    G6,
    HISS,
    NOISE,
    SAW,
    SINE,
    SQUARE,
    TRIANGLE,
    Sound,
    Tone,
    arpeggio,
    chord,
)

# A hit that leaves the brick standing.
DENT: Sound = (Tone(SQUARE, G4, 0.08, 0.17), Tone(NOISE, 4000, 0.08, 0.26, 0.5))
THUD: Sound = (Tone(SINE, A3, 0.1, 0.34, 0.75), Tone(NOISE, 1200, 0.05, 0.2))  # does no damage
HITS: dict[Family, Sound] = {
    Family.ARMOURED: DENT,
    Family.INVISIBLE: (Tone(SINE, G6, 0.2, 0.13), Tone(SINE, 1585, 0.2, 0.11)),  # a ringing glass
    Family.REGENERATING: (Tone(SINE, E5, 0.12, 0.32, 0.6), Tone(HISS, 1200, 0.05, 0.16)),
    Family.METAL: (Tone(BELL, D6, 0.24, 0.2), Tone(BELL, A4, 0.1, 0.16)),
    Family.CHAOS: (Tone(SQUARE, A4, 0.1, 0.14, 2.6), Tone(BELL, A6, 0.14, 0.17, 0.4, 0.04)),
    Family.SOLID: (Tone(TRIANGLE, C4, 0.07, 0.36, 0.85), Tone(HISS, 1400, 0.04, 0.3)),
}
# Every break sounds a C, which the combo raises, so that a run through any bricks is one scale.
BREAKS: dict[Family, Sound] = {
    Family.PLAIN: sounds.BRICK,
    Family.ARMOURED: (Tone(SQUARE, C5, 0.18, 0.19), Tone(NOISE, 7000, 0.16, 0.28, 0.3)),
    Family.INVISIBLE: (
        Tone(SINE, C6, 0.28, 0.2),
        *(Tone(HISS, 7000 + 1500 * n, 0.06, 0.24, start=0.03 * n) for n in range(3)),
    ),
    Family.REGENERATING: (Tone(SINE, C5, 0.2, 0.28), Tone(SINE, G4, 0.08, 0.2, 4, 0.03)),
    Family.EXPLOSIVE: (Tone(SAW, C5, 0.14, 0.32), Tone(HISS, 3000, 0.22, 0.26, 3, attack=0.1)),
    Family.GROWING: arpeggio(TRIANGLE, (C5, G4, C5), 0.045, 0.28),
    Family.GROWN: (Tone(SINE, C5, 0.1, 0.36), Tone(HISS, 3500, 0.07, 0.22)),
    Family.METAL: (Tone(BELL, C5, 0.4, 0.27), Tone(HISS, 5000, 0.2, 0.2)),
    Family.CHAOS: (Tone(BELL, C5, 0.25, 0.26), Tone(SQUARE, C7, 0.16, 0.09, 0.25)),
}
SPROUT: Sound = (Tone(SINE, C4, 0.13, 0.3, 3),)
HEAL: Sound = (Tone(SINE, G5, 0.16, 0.14, 1.33, attack=0.04),)
THUNDER: Sound = (Tone(NOISE, 9000, 0.4, 0.38, 0.08), Tone(SAW, 1400, 0.1, 0.16, 0.1))

BOING: Sound = (Tone(SINE, G3, 0.15, 0.35, 2),)
DROP: Sound = (Tone(SINE, E4, 0.16, 0.28, 0.4),)
READY: Sound = arpeggio(SINE, (C6, G6), 0.04, 0.14)
SHRUG: Sound = arpeggio(SINE, (D5, A4, D5), 0.04)
WEAR_OFF: Sound = (Tone(TRIANGLE, E5, 0.16, 0.22, 0.5),)
MULTIPLY: Sound = (Tone(SINE, G5, 0.14, 0.17, start=0.05),)
BANK: Sound = arpeggio(TRIANGLE, (C5, G5, C6), 0.035, 0.2)
BEGIN: Sound = arpeggio(TRIANGLE, (C4, G4, C5), 0.06, 0.24)
VICTORY: Sound = (
    *arpeggio(SQUARE, (G4, C5, E5, G5, E5, G5), 0.1, 0.13),
    *chord(TRIANGLE, (C4, C5, E5, G5, C6), 1.5, 0.13, start=0.62),
    Tone(HISS, 7500, 1.5, 0.14, start=0.62),
)

# Steering locks on, hums in overlapping swells that climb for as long as it is held, and lets go.
STEER_ON: Sound = (
    Tone(SAW, C4, 0.16, 0.2, 2, attack=0.02),
    Tone(HISS, 1500, 0.18, 0.16, 4, attack=0.06),
)
STEER_HUM: Sound = (
    Tone(TRIANGLE, C4, 0.3, 0.12, attack=0.12),
    Tone(SAW, G4, 0.3, 0.07, attack=0.12),
    Tone(HISS, 5000, 0.3, 0.05, 1.5, attack=0.15),
)
STEER_OFF: Sound = (Tone(TRIANGLE, G5, 0.14, 0.18, 0.5), Tone(HISS, 5000, 0.12, 0.1, 0.3))

SURGE_READY: Sound = (
    *arpeggio(BELL, (C5, G5, C6, E6), 0.06, 0.2),
    *chord(SINE, (C6, G6, C7), 0.8, 0.09, start=0.24),
    Tone(HISS, 3000, 0.5, 0.12, 3, attack=0.24),
)
# A boom, a wide chord, and a rush with a run of bells for the second in which the sparks pour.
SURGE: Sound = (
    Tone(SINE, 130, 0.7, 0.34, 0.3),
    Tone(NOISE, 5000, 0.5, 0.2, 0.1),
    *chord(SAW, (C3, G3, C4, E4, G4, D5), 1.5, 0.11, start=0.02),
    Tone(HISS, 1200, 1.6, 0.24, 8, attack=0.7),
    *(
        Tone(BELL, C5 * 2 ** (sounds.rising(n) / 12), 0.3, 0.11, start=0.12 + 0.075 * n)
        for n in range(13)
    ),
)
SPARK: Sound = (Tone(BELL, C5, 0.1, 0.18), Tone(HISS, 9000, 0.04, 0.2))  # breaks a brick
SURGE_END: Sound = (*arpeggio(SINE, (G6, E6, C6, G5), 0.07, 0.12), Tone(HISS, 8000, 0.5, 0.1, 0.2))


def _coins(*notes: float) -> Sound:
    """Clink through the notes, and ring on the last."""
    last = Tone(SQUARE, notes[-1], 0.22, 0.15, start=0.05 * (len(notes) - 1))
    return (*(Tone(SQUARE, n, 0.07, 0.15, start=0.05 * i) for i, n in enumerate(notes[:-1])), last)


# Opposites mirror each other. Good ones rise, in key; bad ones buzz, and fall out of it.
CAPSULES: dict[str, Sound] = {
    "points_200": _coins(G5, C6),
    "points_500": _coins(A5, D6),
    "points_1000": _coins(C6, E6),
    "points_2000": _coins(G5, C6, G6),
    "points_5000": _coins(G5, C6, E6, A6),
    "points_10000": _coins(G5, C6, E6, G6, C7),
    "gold_shower": arpeggio(BELL, (C7, G6, A6, E6, G6, D6, C6), 0.045, 0.17),
    "extra_life": arpeggio(SQUARE, (C5, G5, E5, C6, G5, E6), 0.07, 0.14),
    "extra_ball": (Tone(SINE, G4, 0.1, 0.34, 2), Tone(SINE, C5, 0.12, 0.34, 2, 0.09)),
    "widen": (Tone(TRIANGLE, C5, 0.3, 0.22, 1.5), Tone(TRIANGLE, C5, 0.3, 0.2, 0.75)),
    "narrow": (Tone(SAW, G5, 0.3, 0.22, 0.6), Tone(SAW, 311, 0.3, 0.22, 1.5)),
    "sticky": (Tone(SINE, G5, 0.1, 0.3, 0.4), Tone(SINE, E4, 0.22, 0.3, 1.6, 0.08, 0.03)),
    "energy_ball": (
        *chord(SAW, (C4, G4, C5), 0.4, 0.16),
        Tone(HISS, 2000, 0.4, 0.2, 5, attack=0.15),
    ),
    "weak_ball": tuple(Tone(SAW, n, 0.16, 0.3, 0.85, 0.12 * i) for i, n in enumerate((466, 415))),
    "explosive_ball": (
        Tone(HISS, 6000, 0.16, 0.24, attack=0.08),
        Tone(NOISE, 1500, 0.3, 0.32, 0.3, 0.14),
        Tone(TRIANGLE, G4, 0.25, 0.24, start=0.14),
    ),
    "floor": (*arpeggio(SQUARE, (C4, C4), 0.06, 0.16), *chord(TRIANGLE, (G4, C5), 0.3, 0.2, 0.12)),
    "gun": (
        Tone(HISS, 2500, 0.05, 0.45),
        Tone(HISS, 4000, 0.05, 0.45, start=0.09),
        Tone(SQUARE, G4, 0.18, 0.2, 2, 0.16),
    ),
    "slow": tuple(
        Tone(TRIANGLE, n, 0.2, 0.27, start=0.04 * i * (i + 1))
        for i, n in enumerate((C6, G5, E5, C5))
    ),
    "fast": tuple(
        Tone(SAW, n, 0.09, 0.32, 1.2, 0.13 * i**0.6)
        for i, n in enumerate((311, 415, 554, 740, 932))
    ),
    "joker": arpeggio(TRIANGLE, (C6, G5, E6, C6, G6, C7), 0.05, 0.21),
    "good_magnet": (
        Tone(TRIANGLE, G4, 0.4, 0.17, 2, attack=0.1),
        Tone(SINE, 400, 0.4, 0.15, 2, attack=0.1),
    ),
    "bad_magnet": (
        Tone(SAW, 622, 0.4, 0.2, 0.5, attack=0.1),
        Tone(SAW, 640, 0.4, 0.17, 0.5, attack=0.1),
    ),
    "random": arpeggio(SQUARE, (E5, A5, D5, G5), 0.04, 0.16),
    "more_time": (
        *(Tone(BELL, n, 0.05, 0.26, start=0.09 * i) for i, n in enumerate((E6, A5))),
        Tone(BELL, C6, 0.4, 0.22, start=0.18),
    ),
    "reset": (Tone(TRIANGLE, C6, 0.3, 0.28, 0.125), Tone(HISS, 8000, 0.3, 0.18, 0.1)),
    "freeze": (*arpeggio(BELL, (2960, 2489, 1865), 0.05, 0.15), Tone(HISS, 10_000, 0.4, 0.18, 0.6)),
    "darkness": (*chord(SAW, (139, 185, 208), 0.5, 0.19), Tone(HISS, 3000, 0.4, 0.14, 0.1)),
    "chaos": tuple(
        Tone(SQUARE, n, 0.08, 0.19, 2.0 ** (i % 2 * 2 - 1), 0.05 * i)
        for i, n in enumerate((932, 277, 1245, 370, 622))
    ),
    "ghost": (
        Tone(SINE, 622, 0.45, 0.15, 1.3, attack=0.2),
        Tone(SINE, 831, 0.45, 0.15, 0.6, 0.2, 0.12),
    ),
}
# For a capsule with no sound of its own: a wave, a volume, and notes to choose from, in order.
SIGNATURES = {
    Temper.GOOD: (TRIANGLE, 0.25, (C5, D5, E5, G5, A5, C6, D6, E6)),
    Temper.NEUTRAL: (SINE, 0.22, (G5, D5, A5, E5, C6, C5, G5, A4)),
    Temper.BAD: (SAW, 0.32, (622, 554, 466, 415, 370, 311, 277, 233)),
}


def capsule(effect: AnyEffect) -> Sound:
    """Give a capsule's own sound, or else four notes that its name picks and its temper colours."""
    if effect.name in CAPSULES:
        return CAPSULES[effect.name]
    wave, volume, notes = SIGNATURES[effect.temper]
    phrases = list(combinations(notes, 4))
    return arpeggio(wave, phrases[zlib.crc32(effect.name.encode()) % len(phrases)], 0.05, volume)


def chimes(times: list[float]) -> Sound:
    """Ring once for each star as it lands, each higher than the last."""
    return tuple(
        Tone(BELL, hertz, 0.6, 0.3, start=time)
        for time, hertz in zip(times, (G5, C6, E6), strict=False)
    )
