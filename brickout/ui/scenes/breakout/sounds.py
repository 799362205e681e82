"""Answers a round's events with sounds, each from the side on which it happened."""

from typing import Any

from brickout.core.headings import PIXEL, Side
from brickout.games.breakout import events
from brickout.games.breakout.bricks import multiplier
from brickout.games.breakout.round import Round
from brickout.games.breakout.state import LevelState
from brickout.ui.scenes.base import AnyScene
from brickout.ui.scenes.breakout import noises
from brickout.ui.scenes.breakout.feedback import WORTHY_COMBO
from brickout.ui.scenes.common.rate import RateLimiter
from brickout.ui.sound import sounds
from brickout.ui.sound.sounds import Sound

HUMS_A_SECOND = 7


class RoundSounds:
    """The scene hands this every event of its round, and then the round itself, each tick."""

    def __init__(self, scene: AnyScene) -> None:
        self._scene = scene
        self._blasts = RateLimiter(3, 12)
        # Sparks and a dying boss break many bricks that earn no combo, so they climb by themselves.
        self._flurry = RateLimiter(2, 16)
        self._flurry_heard = 0  # since the Surge or the death began
        self._hum = RateLimiter(1, HUMS_A_SECOND)
        self._hums = 0  # since steering began

    def follow(self, play: Round[Any]) -> None:
        """Sound steering, which has no events: it is heard for as long as it is held."""
        state = play.state
        paddle = next((each for each in state.paddles if each.steering), None)
        across = (paddle or state.paddle).x / (state.field.width * PIXEL)
        if paddle and self._hum.allows(self._scene.time):
            if not self._hums:
                self._scene.play(noises.STEER_ON, across)
            self._scene.play(noises.STEER_HUM, across, sounds.rising(self._hums))
            self._hums += 1
        elif not paddle and self._hums:
            self._scene.play(noises.STEER_OFF, across)
            self._hums = 0

    def answer(self, event: events.Event, play: Round[Any]) -> None:
        across = event.x / play.state.field.width if isinstance(event, events.Placed) else 0.5

        def sound(which: Sound, semitones: int = 0) -> None:
            self._scene.play(which, across, semitones)

        match event:
            case events.BrickBroken(brick=brick, cause=cause) if (
                cause is events.Cause.SPARK or _boss_is_dying(play)
            ):
                if self._flurry.allows(self._scene.time):
                    own = noises.BREAKS.get(brick.family, sounds.BRICK)
                    pitch = sounds.rising(self._flurry_heard)
                    sound(noises.SPARK if cause is events.Cause.SPARK else own, pitch)
                    self._flurry_heard += 1
            case events.BossBeaten():
                self._flurry_heard = 0
            case events.BrickBroken(brick=brick, combo=combo, multiplier=factor):
                sound(noises.BREAKS.get(brick.family, sounds.BRICK), sounds.rising(combo - 1))
                if factor > 1 and combo == (factor - 1) * play.stats.combo_step:
                    sound(noises.MULTIPLY, sounds.rising(factor - 2))
            case events.BrickHit(brick=brick, damaged=damaged):
                too_weak = brick.breakable and not damaged
                sound(noises.THUD if too_weak else noises.HITS.get(brick.family, noises.DENT))
            case events.BrickGrew():
                sound(noises.SPROUT)
            case events.BrickHealed():
                sound(noises.HEAL)
            case events.Blast() if self._blasts.allows(self._scene.time):
                sound(sounds.BLAST)
            case events.Lightning():
                sound(noises.THUNDER)
            case events.CapsuleCaught():
                sound(noises.capsule(event.effect))
            case events.SurgeReady():
                sound(noises.SURGE_READY)
            case events.SurgeReleased():
                sound(noises.SURGE)
                self._flurry_heard = 0
            case events.SurgeEnded():
                sound(noises.SURGE_END)
            case events.Launched():
                sound(sounds.LAUNCH)
            case events.PaddleHit(held=held, combo=combo):
                sound(sounds.CATCH if held else sounds.PADDLE)
                if combo >= WORTHY_COMBO:
                    sound(noises.BANK)
            case events.Passed():
                sound(noises.MULTIPLY, sounds.rising(max(multiplier(play) - 2, 0)))
            case events.WallHit(side=side):
                sound(noises.BOING if side == Side.BOTTOM else sounds.WALL)
            case events.ShotFired():
                sound(sounds.SHOT)
            case events.BallLost():
                sound(noises.DROP)
            case events.BallRecalled():
                sound(sounds.CATCH)
            case events.LifeLost():
                sound(sounds.MISS)
            case events.EffectEnded():
                sound(noises.WEAR_OFF)
            case events.CatchReady():
                sound(noises.READY)
            case events.SkipOffered():
                sound(noises.SHRUG)
            case events.LevelStarted():
                sound(noises.BEGIN)
            case events.LevelFinished(cleared=True):
                sound(sounds.WIN)


def _boss_is_dying(play: Round[Any]) -> bool:
    fight = play.state.fight if isinstance(play.state, LevelState) else None
    return bool(fight and fight.is_dying)
