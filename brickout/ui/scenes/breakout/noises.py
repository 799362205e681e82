"""The campaign's own sounds. Those with a pitch are in C, like the music."""

from brickout.ui.sound import sounds
from brickout.ui.sound.sounds import Sound, Tone, Wave, arpeggio

DENT: Sound = (Tone(Wave.SQUARE, 392, 0.06, 0.1), Tone(Wave.NOISE, 4000, 0.07, 0.2, 0.5))
CLANK: Sound = (Tone(Wave.SINE, 1480, 0.11, 0.13), Tone(Wave.TRIANGLE, 554, 0.07, 0.17))
BOING: Sound = (Tone(Wave.SINE, 196, 0.15, 0.35, 2),)
SPROUT: Sound = (Tone(Wave.SINE, 262, 0.13, 0.3, 3),)
HEAL: Sound = (Tone(Wave.SINE, 784, 0.1, 0.06, 1.33),)
THUNDER: Sound = (Tone(Wave.NOISE, 9000, 0.3, 0.32, 0.08), Tone(Wave.SAW, 1400, 0.1, 0.12, 0.1))
COIN: Sound = (Tone(Wave.SQUARE, 988, 0.06, 0.08), Tone(Wave.SQUARE, 1319, 0.16, 0.08, start=0.06))
CURSE: Sound = arpeggio(Wave.SAW, (311, 220), 0.06, 0.17)
SHRUG: Sound = arpeggio(Wave.SINE, (587, 440, 587), 0.04)
WEAR_OFF: Sound = (Tone(Wave.TRIANGLE, 659, 0.14, 0.13, 0.5),)
DROP: Sound = (Tone(Wave.SINE, 330, 0.16, 0.25, 0.4),)
READY: Sound = arpeggio(Wave.SINE, (1047, 1568), 0.04, 0.1)
MULTIPLY: Sound = (Tone(Wave.SINE, 784, 0.14, 0.14, start=0.05),)
BANK: Sound = arpeggio(Wave.TRIANGLE, (523, 784, 1047), 0.035, 0.16)
BEGIN: Sound = arpeggio(Wave.TRIANGLE, (262, 392, 523), 0.06, 0.18)
VICTORY: Sound = (
    *sounds.WIN,
    *(Tone(Wave.TRIANGLE, hertz, 1.2, 0.16, start=0.55) for hertz in (262, 523, 659, 784, 1568)),
)


def chimes(times: list[float]) -> Sound:
    """One for each star as it lands, each higher than the last."""
    return tuple(
        Tone(Wave.SINE, hertz * overtone, 0.5 / overtone, 0.3 / overtone**2, start=time)
        for time, hertz in zip(times, (784, 1047, 1319), strict=False)
        for overtone in (1, 2)
    )
