"""Every number and switch that the engine's rules read."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from brickout.levels import motion

TICK_RATE = motion.TICK_RATE  # of a level; Storm has a rate of its own
SECOND = TICK_RATE

# A snapshot may be a stranger's, and its numbers are held to these ranges.
Ticks = Annotated[int, Meta(ge=1, le=3600 * SECOND)]
Wait = Annotated[int, Meta(ge=SECOND, le=3600 * SECOND)]  # before work too slow for every tick
Speed = Annotated[int, Meta(ge=1, le=2000)]  # pixels a second
Width = Annotated[int, Meta(ge=10, le=500)]  # pixels
Degrees = Annotated[int, Meta(ge=2, le=40)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Amount = Annotated[int, Meta(ge=0, le=10_000)]
Few = Annotated[int, Meta(ge=1, le=99)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Stats:
    """A game gives its base values, and `effects.fold` lays the running effects over them.

    The defaults are those of the campaign on Normal.
    """

    # The paddle.
    width: Width = 90
    narrowest: Width = 54
    widest: Width = 180
    width_step: Width = 18
    width_percent: Annotated[int, Meta(ge=40, le=400)] = 100
    resize_speed: Speed = 120
    grace: Percent = 2  # pixels beyond each drawn tip that still return the ball
    # A key starts the paddle gently, so that a tap is a small, exact move.
    key_speed: Speed = 240
    top_key_speed: Speed = 720
    key_acceleration: Annotated[int, Meta(ge=1, le=240_000)] = 1920  # pixels a second, each second
    frozen: bool = False
    sticky: bool = False
    ghost_paddle: bool = False  # it is solid only while it moves...
    ghost_delay: Ticks = SECOND // 5  # ...and for this long afterwards
    floor: bool = False  # nothing is lost below the paddle

    # Capsules and their effects.
    fall_speed: Speed = 90  # a magnet draws them sideways as fast
    catch_depth: Percent = 24  # pixels past the paddle's top at which one is still caught
    good_magnet: bool = False
    bad_magnet: bool = False
    durations: dict[str, Ticks] = field(default_factory=dict)  # in place of an effect's own
    more_time: Ticks = 7 * SECOND
    dark: bool = False

    # The ball starts slowly at each serve, and gains speed too gradually to notice.
    first_speed: Speed = 260
    top_speed: Speed = 400
    ramp: Amount = 100  # pixels a second, gained in a minute of flight
    easing: Few = 12  # ticks in which most of a change of speed is made
    slow: bool = False  # it keeps to its first speed
    fast: bool = False  # it keeps to its top speed
    turbo_speed: Speed = 800
    turbo_margin: Amount = 170  # pixels above the paddle at which turbo lets a falling ball go
    turbo_tap: Ticks = SECOND * 3 // 4  # of turbo for a notch of the wheel, which cannot be held

    # What a ball does to what it hits.
    off_level: Degrees = 20  # no bounce leaves flatter than this
    off_upright: Degrees = 7  # nor steeper
    damage: Few = 1
    piercing: bool = False
    explosive: bool = False
    weak: bool = False
    weak_percent: Percent = 40  # of a weak ball's hits, which do nothing
    chaotic: bool = False
    fuse: Ticks = SECOND * 15 // 100  # from a break to its blast
    healing: Ticks = 4 * SECOND

    # Serving, catching and aiming.
    widest_aim: Annotated[int, Meta(ge=10, le=70)] = 60  # degrees from upright, at a tip
    serve_spread: Degrees = 25
    miss_pause: Ticks = SECOND * 3 // 4
    recharge: Ticks = 6 * SECOND  # from letting a caught ball go to the next catch
    catch_window: Ticks = SECOND // 4  # a tap this much too early still catches
    aim_tap: Degrees = 3  # turned by a press of an aim key
    aim_period: Ticks = 2  # for each further degree while it is held

    # Steering.
    steer_rate: Amount = 210  # degrees a second by which it bends a ball
    steer_drift: Speed = 150  # at which it draws a capsule sideways
    steer_margin: Amount = 150  # pixels above the paddle at which it lets a falling ball go
    steer_wait: Ticks = SECOND // 4  # after a launch

    # The Surge. Its charge and its size go by shares of the level, so they suit any level.
    surge_gain: Amount = 90  # percent of a charge for breaking the whole level with no combo
    trickle_from: Percent = 65  # of the level cleared; from here it also charges by itself...
    trickle_time: Ticks = SECOND  # ...and at the very end fills in this time
    lull_from: Ticks = 12 * SECOND  # in a level that has run for so long...
    lull_after: Ticks = SECOND // 2  # ...it also charges whenever no brick has broken for this...
    lull_time: Ticks = SECOND * 3 // 2  # ...and would fill in this time
    first_surge: Amount = 4  # hits that its sparks make, in percent of the level's bricks...
    last_surge: Amount = 220  # ...rising to this as the field empties
    fewest_sparks: Few = 8
    surge_pour: Ticks = SECOND  # for which sparks leave the paddle
    surge_time: Ticks = 4 * SECOND  # after which they have all burnt out
    surge_spread: Degrees = 30
    spark_speed: Speed = 520
    spark_capsules: Amount = 2  # with so many in the air, sparks burn the capsules that they free

    gun: bool = False
    reload: Ticks = SECOND * 15 // 100
    shot_speed: Speed = 400

    # Score and lives.
    most_lives: Few = 7
    score_percent: Amount = 100
    par_percent: Amount = 100  # a slower ball is given longer
    combo_step: Few = 3  # bricks for each rise of the multiplier
    top_multiplier: Few = 8
    star_points: Amount = 1000
    second_points: Amount = 50  # for each second under par

    # A ball that touches no paddle and gets nowhere is nudged, and at last brought back.
    nudge_after: Ticks = 4 * SECOND
    nudge: Degrees = 9
    recall_after: Ticks = 10 * SECOND
    # Lightning takes one of the last bricks whenever none has broken for a while.
    last_bricks: Amount = 6
    last_percent: Percent = 20  # of the level's bricks; as many are its "tail"
    lightning_after: Wait = 8 * SECOND
    # With no brick broken for so long, the level is examined, or may be skipped.
    examine_after: Wait = 3 * SECOND
    skip_tail_after: Wait = 15 * SECOND
    skip_after: Wait = 40 * SECOND
