from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest

from brickout.core.choose import choose_core
from brickout.games.breakout import events
from brickout.games.breakout.capsules import CAPSULES
from brickout.games.breakout.state import Phase
from brickout.games.campaign import Campaign
from brickout.games.protocol import Setup
from brickout.levels.kinds import BRICKS, Family
from brickout.ui.scenes.breakout import boss_noises, noises
from brickout.ui.scenes.breakout.sounds import RoundSounds
from brickout.ui.sound import sounds, synth
from brickout.ui.sound.harmony import MAJOR, Key, hertz_of
from brickout.ui.sound.music import Intensity, Piece, intensity_of
from brickout.ui.sound.score import score_of
from brickout.ui.sound.sounds import C5, SINE, Tone
from tests.ui.sound import meter


class Ear:
    """This stands in for a scene, and notes what it is asked to play."""

    def __init__(self):
        self.time, self.heard, self.pitches = 0, [], []
        self.sounds = RoundSounds(self)
        self.round = Campaign.start(Setup(), choose_core().core).round

    def play(self, sound, _across=0.5, semitones=0):
        self.heard.append(sound)
        self.pitches.append(semitones)

    def hear(self, event):
        self.heard.clear()
        self.sounds.answer(event, self.round)
        return tuple(self.heard)


def loudness(sound):
    return meter.loudest_moment(synth.render(sound))


def broken(brick, cause=events.Cause.BALL):
    return events.BrickBroken(0, 0, 0, brick, cause, 10, 1, 1, False)


@pytest.mark.parametrize("piece", Piece)
def test_a_run_of_hits_keeps_to_the_key_of_the_music(piece):
    key = Key.named(score_of(piece).key)
    in_key = [pytest.approx(hertz_of(key.pitch(degree))) for degree in range(-21, 28)]
    run = [key.retune(hertz_of(72 + step)) for step in MAJOR]
    assert all(hertz in in_key for hertz in run)
    assert run == sorted(set(run))


def test_the_combo_goes_on_rising_however_long_it_is():
    """A Shepard tone rises if each strong partial has one a small step below it in the last."""

    def partials(count):
        spectrum = np.abs(np.fft.rfft(synth.render((Tone(SINE, C5, 0.25),), sounds.rising(count))))
        peaks = (spectrum > np.roll(spectrum, 1)) & (spectrum > np.roll(spectrum, -1))
        return 12 * np.log2(np.flatnonzero(peaks & (spectrum > spectrum.max() / 10)) * 4 / C5)

    for before, after in pairwise(map(partials, range(40))):
        steps = (after[:, None] - before + 6) % 12 - 6
        assert ((steps > 1.5) & (steps < 3.5)).all()
        assert after.max() < 30


def test_the_bricks_that_go_up_with_a_boss_rise_in_pitch_though_they_earn_no_combo():
    ear = Ear()
    ear.round = Campaign.start(Setup(stage=10), choose_core().core).round
    fight = ear.round.state.fight
    fight.health, fight.rest = 0, 100
    for ear.time in range(6):
        ear.hear(broken(BRICKS["d"], events.Cause.BLAST))
    assert len(ear.pitches) == 6
    assert ear.pitches == sorted(set(ear.pitches))


def test_each_family_of_brick_has_its_own_sound():
    ear, bricks = Ear(), {brick.family: brick for brick in BRICKS.values()}
    breaks = [ear.hear(broken(bricks[family])) for family in Family if family is not Family.SOLID]
    standing = (Family.ARMOURED, Family.INVISIBLE, Family.REGENERATING)
    hits = [ear.hear(events.BrickHit(0, 0, 0, bricks[family], True)) for family in standing]
    walls = (brick for brick in bricks.values() if not brick.breakable)
    hits += [ear.hear(events.BrickHit(0, 0, 0, brick, False)) for brick in walls]
    assert len({*breaks, *hits}) == len(breaks) + len(hits) >= 15


def test_each_capsule_has_its_own_sound_and_a_new_one_follows_its_temper():
    good, bad = (replace(CAPSULES[like], name="new") for like in ("widen", "narrow"))
    heard = [noises.capsule(effect) for effect in (*CAPSULES.values(), good, bad)]
    assert len(set(heard)) == len(heard)
    assert set(noises.CAPSULES) <= set(CAPSULES)
    assert heard[-2][0].hertz < heard[-2][-1].hertz
    assert heard[-1][0].hertz > heard[-1][-1].hertz


def test_the_gun_the_breaks_and_every_capsule_are_about_as_loud_as_the_paddle():
    paddle = loudness(sounds.PADDLE)
    for sound in sounds.SHOT, *noises.BREAKS.values(), *map(noises.capsule, CAPSULES.values()):
        assert -3 < loudness(sound) - paddle < 5
    assert loudness(noises.SURGE) > paddle + 5


def test_steering_hums_ever_higher_while_it_is_held():
    ear = Ear()
    for tick in range(300):
        ear.time, ear.round.state.paddle.steering = tick / 100, 50 <= tick < 250
        ear.sounds.follow(ear.round)
    assert ear.heard == [noises.STEER_ON, *[noises.STEER_HUM] * 15, noises.STEER_OFF]
    assert ear.pitches[1:-1] == sorted(set(ear.pitches[1:-1]))


def test_a_surge_has_a_start_and_an_end_and_its_sparks_do_not_take_every_voice():
    ear, brick = Ear(), next(iter(BRICKS.values()))
    assert ear.hear(events.SurgeReady()) == (noises.SURGE_READY,)
    assert ear.hear(events.SurgeReleased(0, 0, 0, 100)) == (noises.SURGE,)
    assert (
        sum((ear.hear(broken(brick, events.Cause.SPARK)) for _ in range(50)), ())
        == (noises.SPARK,) * 2
    )
    assert ear.hear(events.SurgeEnded()) == (noises.SURGE_END,)


@pytest.mark.parametrize(
    ("phase", "combo", "surge", "intensity"),
    [
        (Phase.SERVE, 0, None, Intensity.CALM),
        (Phase.RALLY, 2, None, Intensity.STEADY),
        (Phase.RALLY, 3, None, Intensity.LIVELY),
        (Phase.RALLY, 500, None, Intensity.FULL),
        (Phase.RALLY, 0, object(), Intensity.SURGE),
        (Phase.MISSED, 9, None, Intensity.HUSHED),
    ],
)
def test_the_music_follows_the_combo_the_surge_and_a_miss(phase, combo, surge, intensity):
    assert intensity_of(SimpleNamespace(phase=phase, combo=combo, surge=surge)) is intensity


def test_a_bosss_warnings_and_voices_are_as_plain_as_the_paddle_and_none_drowns_the_rest():
    voices = [sound for voice in boss_noises.VOICES.values() for sound in voice]
    levels = [loudness(sound) for sound in (*boss_noises.WARNINGS.values(), *voices)]
    assert min(levels) > loudness(sounds.PADDLE) - 8
    assert max(levels) < loudness(noises.SURGE) + 3
