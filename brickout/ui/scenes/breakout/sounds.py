"""Answers a round's events with sounds, each from the side on which it happened."""

from brickout.core.headings import Side
from brickout.games.breakout import events
from brickout.games.breakout.effects import Temper
from brickout.games.breakout.level_round import LevelRound
from brickout.ui.scenes.base import AnyScene
from brickout.ui.scenes.breakout import noises
from brickout.ui.scenes.common.rate import RateLimiter
from brickout.ui.sound import sounds
from brickout.ui.sound.sounds import Sound

WORTHY_COMBO = 6  # bricks; a shorter combo ends unremarked
CAPSULE_SOUNDS = {
    Temper.GOOD: sounds.PICK_UP,
    Temper.NEUTRAL: noises.SHRUG,
    Temper.BAD: noises.CURSE,
}


class RoundSounds:
    """The scene hands this every event of its round."""

    def __init__(self, scene: AnyScene) -> None:
        self._scene = scene
        self._blasts = RateLimiter(3, 12)

    def answer(self, event: events.Event, play: LevelRound) -> None:
        across = event.x / play.state.field.width if isinstance(event, events.Placed) else 0.5

        def sound(which: Sound, semitones: int = 0) -> None:
            self._scene.play(which, across, semitones)

        match event:
            case events.BrickBroken(combo=combo, multiplier=factor):
                sound(sounds.BRICK, sounds.rising(combo - 1))
                if factor > 1 and combo == (factor - 1) * play.stats.combo_step:
                    sound(noises.MULTIPLY, sounds.rising(factor - 2))
            case events.BrickHit(damaged=damaged):
                sound(noises.DENT if damaged else noises.CLANK)
            case events.BrickGrew():
                sound(noises.SPROUT)
            case events.BrickHealed():
                sound(noises.HEAL)
            case events.Blast() if self._blasts.allows(self._scene.time):
                sound(sounds.BLAST)
            case events.Lightning():
                sound(noises.THUNDER)
            case events.CapsuleCaught():
                sound(noises.COIN if event.points else CAPSULE_SOUNDS[event.effect.temper])
            case events.Launched():
                sound(sounds.LAUNCH)
            case events.PaddleHit(held=held, combo=combo):
                sound(sounds.CATCH if held else sounds.PADDLE)
                if combo >= WORTHY_COMBO:
                    sound(noises.BANK)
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
