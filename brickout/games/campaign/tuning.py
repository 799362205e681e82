"""Every number that decides how the campaign feels. A game keeps its own copy in its state."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from brickout.games.campaign.field import TICK_RATE
from brickout.games.protocol import Difficulty

SECOND = TICK_RATE

# The ranges are what a stranger's snapshot is held to.
Ticks = Annotated[int, Meta(ge=1, le=3600 * SECOND)]
Wait = Annotated[int, Meta(ge=SECOND, le=3600 * SECOND)]  # before work too slow for every tick
Speed = Annotated[int, Meta(ge=1, le=2000)]  # pixels a second
Width = Annotated[int, Meta(ge=10, le=500)]  # pixels
Degrees = Annotated[int, Meta(ge=2, le=40)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Amount = Annotated[int, Meta(ge=0, le=10_000)]
Few = Annotated[int, Meta(ge=1, le=99)]

# How long each timed bonus lasts: LBreakout's times, which its levels are built around.
_SECONDS = {"gs<}>d~{": 20, "w*cW": 10, "mp": 5, "f": 1}
DURATIONS = {char: seconds * SECOND for chars, seconds in _SECONDS.items() for char in chars}
# What a point of each guest is worth, so that a good round of any pays about the same.
BONUS_RATES = {"fighter": 60, "pong": 1100, "maze": 6, "sortie": 2}


@dataclass(frozen=True, slots=True, kw_only=True)
class Tuning:
    """The defaults are those of the normal difficulty."""

    lives: Few = 5
    most_lives: Few = 7
    score_percent: Amount = 100
    par_percent: Amount = 100  # a slower ball is given longer

    # The ball starts slowly at each serve and gains speed too gradually to notice.
    first_speed: Speed = 260
    top_speed: Speed = 400
    ramp: Amount = 100  # pixels a second, gained in a minute of flight
    stage_gain: Amount = 0  # added to both speeds with each stage...
    most_stage_gain: Amount = 150  # ...up to this
    easing: Few = 12  # ticks in which most of a change of speed is made
    turbo_speed: Speed = 800
    turbo_line: Amount = 250  # turbo lets go of a ball that falls past this y
    off_level: Degrees = 20  # no bounce leaves flatter than this
    off_upright: Degrees = 7  # nor steeper

    narrowest: Width = 54
    width: Width = 90
    widest: Width = 180
    width_step: Width = 18
    resize_speed: Speed = 120
    grace: Percent = 2  # pixels beyond each drawn tip that still return the ball
    widest_aim: Annotated[int, Meta(ge=10, le=70)] = 60  # degrees from upright, at a tip
    # A key starts the paddle gently, so that a tap is a small, exact move.
    key_speed: Speed = 240
    top_key_speed: Speed = 720
    key_ramp: Ticks = SECOND // 4

    recharge: Ticks = 6 * SECOND  # from letting a caught ball go to the next catch
    catch_window: Ticks = SECOND // 4  # a tap this much too early still catches
    aim_tap: Degrees = 3  # turned by a press of an aim key
    aim_period: Ticks = 2  # for each further degree while it is held
    serve_spread: Degrees = 25
    miss_pause: Ticks = SECOND * 3 // 4

    combo_step: Few = 3  # bricks for each rise of the multiplier
    top_multiplier: Few = 8
    star_points: Amount = 1000
    second_points: Amount = 50  # for each second under par

    fuse: Ticks = SECOND * 15 // 100
    healing: Ticks = 4 * SECOND
    fall_speed: Speed = 90  # of capsules; a magnet draws them sideways as fast
    durations: dict[str, Ticks] = field(default_factory=DURATIONS.copy)
    floor_fade: Ticks = SECOND  # the floor is still solid as it fades
    more_time: Ticks = 7 * SECOND
    weak_percent: Percent = 40
    ghost_delay: Ticks = SECOND // 5
    reload: Ticks = SECOND * 15 // 100
    shot_speed: Speed = 400

    # A ball that touches no paddle and gets nowhere is nudged, and at last brought back.
    nudge_after: Ticks = 4 * SECOND
    nudge: Degrees = 9
    recall_after: Ticks = 10 * SECOND
    # Lightning takes one of the last bricks whenever none has broken for a while.
    last_bricks: Amount = 6
    last_percent: Percent = 20  # of the level's bricks; as many are its "tail"
    lightning_after: Wait = 5 * SECOND
    # With no brick broken for so long, the level is examined, or may be skipped.
    examine_after: Wait = 3 * SECOND
    skip_tail_after: Wait = 15 * SECOND
    skip_after: Wait = 40 * SECOND

    bonus_round: Annotated[int, Meta(ge=1, le=45 * SECOND)] = 45 * SECOND
    bonus_rates: dict[str, Amount] = field(default_factory=BONUS_RATES.copy)

    def __post_init__(self) -> None:
        """A save from before a bonus or a guest was added takes the usual number for it."""
        self.durations.update(DURATIONS | self.durations)
        self.bonus_rates.update(BONUS_RATES | self.bonus_rates)


TUNINGS = {
    Difficulty.EASY: Tuning(
        lives=7,
        most_lives=9,
        score_percent=70,
        par_percent=125,
        first_speed=210,
        top_speed=310,
        ramp=60,
        narrowest=72,
        width=108,
        widest=216,
        recharge=3 * SECOND,
    ),
    Difficulty.NORMAL: Tuning(),
    Difficulty.HARD: Tuning(
        lives=4,
        most_lives=5,
        score_percent=130,
        par_percent=90,
        first_speed=310,
        top_speed=470,
        ramp=130,
        narrowest=36,
        width=72,
        widest=144,
        recharge=9 * SECOND,
    ),
}
