"""Cascade's sounds. A family has a voice of its own, and each of its perks a note in that voice."""

from collections import defaultdict
from functools import partial

from brickout.games.breakout import events as rally
from brickout.games.cascade import events
from brickout.games.cascade.perk import Family
from brickout.games.cascade.perks import PERKS
from brickout.games.cascade.round import CascadeRound
from brickout.games.cascade.tuning import WIDTH
from brickout.ui.scenes.base import AnyScene
from brickout.ui.scenes.breakout import noises
from brickout.ui.scenes.breakout.sounds import RoundSounds
from brickout.ui.scenes.cascade.markings import danger_of
from brickout.ui.scenes.common.rate import RateLimiter
from brickout.ui.scenes.storm.sound import THUNDER, Rain
from brickout.ui.sound import sounds
from brickout.ui.sound.sounds import (
    BELL,
    C3,
    C4,
    C5,
    C6,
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

VOICES: dict[Family, Sound] = {
    Family.SWARM: tuple(
        Tone(SINE, hertz, 0.09, 0.15, 1.5, 0.04 * n) for n, hertz in enumerate((C5, G5))
    ),
    Family.BLAST: (Tone(SINE, C4, 0.16, 0.26, 0.5), Tone(NOISE, 3000, 0.07, 0.14)),
    Family.PIERCE: (Tone(SAW, C5, 0.14, 0.13, 2), Tone(HISS, 8000, 0.08, 0.1)),
    Family.FIRE: (Tone(TRIANGLE, C4, 0.24, 0.16, attack=0.05), Tone(HISS, 1800, 0.2, 0.12, 2)),
    Family.LIGHTNING: tuple(Tone(SQUARE, C5, 0.03, 0.12, start=0.04 * n) for n in range(3)),
    Family.PRECISION: (Tone(BELL, C5, 0.4, 0.2),),
    Family.TREASURE: (Tone(SQUARE, G4, 0.05, 0.1), Tone(SQUARE, C5, 0.2, 0.11, start=0.05)),
}
NOTES = {
    perk.name: sounds.rising(place - 2)
    for family in Family
    for place, perk in enumerate(each for each in PERKS.values() if each.family is family)
}
BEAM: Sound = (Tone(SAW, G6, 0.3, 0.2, 0.12), Tone(HISS, 7000, 0.26, 0.2, 0.3))
FLAME: Sound = (
    Tone(NOISE, 700, 0.55, 0.3, 5, attack=0.08),
    Tone(HISS, 2400, 0.5, 0.14, attack=0.1),
)
CRACKLE: Sound = tuple(Tone(HISS, 3000 + 900 * n, 0.02, 0.1, start=0.03 * n * n) for n in range(4))
BOLT: Sound = (
    *(Tone(SAW, 1900 - 300 * n, 0.05, 0.16, 0.3, 0.035 * n) for n in range(4)),
    Tone(NOISE, 9000, 0.3, 0.22, 0.1),
)
SPRAY: Sound = (Tone(HISS, 2500, 0.18, 0.17, 3.5, attack=0.02),)
FLARE: Sound = (Tone(SINE, G5, 0.16, 0.1, 2),)
GEM: Sound = (Tone(BELL, C5, 0.22, 0.2), Tone(SINE, G5, 0.12, 0.12, start=0.04))
HEARTBEAT: Sound = tuple(Tone(SINE, 98, 0.16, 0.36, 0.6, start) for start in (0, 0.19))
GRIND: Sound = (Tone(NOISE, 500, 0.3, 0.3, 0.5), Tone(SINE, 82, 0.2, 0.24, 0.7))
DEAL: Sound = tuple(Tone(HISS, 2600, 0.08, 0.2, 2, 0.09 * n, 0.03) for n in range(3))
FUSION_OFFERED: Sound = (*DEAL, *arpeggio(BELL, (C5, E5, G5, C6, E6, G6), 0.07, 0.16))
FUSION: Sound = (
    Tone(SAW, C3, 0.7, 0.16, 4, attack=0.55),
    Tone(HISS, 900, 0.7, 0.16, 8, attack=0.6),
    Tone(SINE, 130, 0.7, 0.3, 0.3, start=0.7),
    *chord(TRIANGLE, (G3, C4, G4, E5, C6), 1.4, 0.11, start=0.7),
    Tone(HISS, 8000, 1.2, 0.1, start=0.7),
)
PLAIN: dict[type, Sound] = {
    events.Exploded: sounds.BLAST,
    events.BeamCut: BEAM,
    events.Ignited: FLAME,
    events.BoltStruck: BOLT,
    events.Sprayed: SPRAY,
    events.Flared: FLARE,
    events.Rescued: noises.SURGE_READY,
    events.BossTired: noises.SURGE_READY,
    events.LifeGained: noises.BANK,
    events.Crushed: THUNDER,
    events.CollapseBegan: THUNDER,
    events.RoundCleared: sounds.WIN,
}


class CascadeSounds:
    """This keeps a flood audible: each kind of sound, and each perk, is heard only so often."""

    def __init__(self, scene: AnyScene) -> None:
        self._scene, self._rally, self._rain = scene, RoundSounds(scene), Rain()
        self._kinds: dict[type, RateLimiter] = defaultdict(partial(RateLimiter, 2, 6))
        self._perks: dict[str, RateLimiter] = defaultdict(partial(RateLimiter, 1, 1))
        self._voices = RateLimiter(2, 5)
        self._heart, self._fire = RateLimiter(1, 1), RateLimiter(1, 2)
        self._gems = 0  # since the last Surge

    def answer(self, event: rally.Event, play: CascadeRound) -> None:
        time, sound = self._scene.time, self._scene.play
        across = event.x / WIDTH if isinstance(event, rally.Placed) else 0.5
        match event:
            case events.Swept():
                self._rain.add(event.brick_hits)
            case events.Struck():
                sound(sounds.BRICK, across, sounds.rising(event.nth - 1))
            case events.PerkActed(perk=perk):
                if self._perks[perk].allows(time) and self._voices.allows(time):
                    sound(VOICES[PERKS[perk].family], across, NOTES[perk])
            case rally.CapsuleCaught():
                self._gems = (self._gems + 1) % 10
                if self._kinds[type(event)].allows(time):
                    sound(GEM, across, sounds.rising(self._gems))
            case events.Crept(rows=rows) if abs(rows) * play.act.cell_height > 20:
                sound(GRIND)
            case events.Offered():
                fusion = any(PERKS[name].parents for name in play.state.offers)
                sound(FUSION_OFFERED if fusion else DEAL)
            case events.Picked(perk=perk):
                sound(FUSION if PERKS[perk].parents else sounds.PICK_UP)
                sound(VOICES[PERKS[perk].family], 0.5, NOTES[perk])
            case _ if type(event) in PLAIN:
                if self._kinds[type(event)].allows(time):
                    sound(PLAIN[type(event)], across)
            case _:
                self._rally.answer(event, play)

    def follow(self, play: CascadeRound) -> None:
        """Sound, after a tick's events, what lasts: the swarm, fire, and a wall that is close."""
        time, sound = self._scene.time, self._scene.play
        self._rally.follow(play)
        if grain := self._rain.due(1 / play.tick_rate):
            sound(grain)
        if play.state.kindler and play.to_break and self._fire.allows(time):
            sound(CRACKLE)
        if self._heart.allows(time) and danger_of(play) > 0.3:
            sound(HEARTBEAT)
