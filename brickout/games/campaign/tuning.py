"""The campaign's numbers for each difficulty. A game keeps its own copy in its state."""

from dataclasses import dataclass, field

from brickout.games.breakout.capsules import CAPSULES
from brickout.games.breakout.stats import SECOND, Amount, Few, Stats, Ticks
from brickout.games.campaign.bonus_round import BonusTuning
from brickout.games.protocol import Difficulty

DURATIONS = {name: each.seconds * SECOND for name, each in CAPSULES.items() if each.seconds}


@dataclass(frozen=True, slots=True, kw_only=True)
class Tuning(Stats):
    """A tuning is the base of a level's `Stats`, and has the numbers of the run besides."""

    lives: Few = 5
    stage_gain: Amount = 0  # pixels a second, added to the ball's speeds with each stage...
    most_stage_gain: Amount = 150  # ...up to this
    durations: dict[str, Ticks] = field(default_factory=DURATIONS.copy)
    bonus: BonusTuning = field(default_factory=BonusTuning)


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
