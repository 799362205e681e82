"""Every capsule of a level, one row each. The times are LBreakout's, which its levels rely on."""

from functools import partial

from brickout.arithmetic import clamp
from brickout.core.headings import PIXEL
from brickout.games.breakout.effects import Effect, Temper, by_name
from brickout.games.breakout.events import BrickBroken, CapsuleCaught, Cause
from brickout.games.breakout.launching import launch_extra_ball
from brickout.games.breakout.round import Round, prolong
from brickout.games.breakout.state import LevelState
from brickout.i18n import N_

GOOD, NEUTRAL, BAD = Temper
GOLD = "points_1000"  # what a gold shower is made of

Play = Round[LevelState]
Row = Effect[Play]


def _points(amount: int, title: str) -> Row:
    def pay(play: Play, caught: CapsuleCaught) -> None:
        caught.points = play.earn(amount)

    return Row(f"points_{amount}", GOOD, title, N_("Adds to the score."), pay, prize=True)


def _resize(steps: int, play: Play, caught: CapsuleCaught) -> None:
    stats, paddle = play.stats, play.state.paddles[caught.seat]
    width = paddle.wanted_width // PIXEL + steps * stats.width_step
    paddle.wanted_width = clamp(width, stats.narrowest, stats.widest) * PIXEL


def _add_life(play: Play, _caught: CapsuleCaught) -> None:
    play.state.lives += play.state.lives < play.stats.most_lives


def _drop_gold(play: Play, broken: BrickBroken) -> None:
    if not broken.held_capsule and broken.cause is not Cause.SPARK:
        play.drop(GOLD, broken.x, broken.y)


def _prolong_all(play: Play, _caught: CapsuleCaught) -> None:
    for timer in play.state.running.values():
        prolong(timer, play.stats.more_time)


def _gather(play: Play, caught: CapsuleCaught) -> None:
    falling, play.state.capsules = play.state.capsules, []
    for capsule in falling:
        good = play.effects[capsule.effect].temper is GOOD and capsule.effect != "joker"
        if good or capsule.effect == "more_time":
            play.collect(capsule, caught.seat)
            play.collect(capsule, caught.seat)


def _draw_another(play: Play, caught: CapsuleCaught) -> None:
    others = [effect for effect in play.effects.values() if effect is not caught.effect]
    caught.effect = play.state.rng.choice(others)
    if caught.effect.name != "joker":  # a joker that is drawn does nothing, as in LBreakout
        play.apply(caught)


# fmt: off
CAPSULES = by_name(
    _points(200, N_("200 points")),
    _points(500, N_("500 points")),
    _points(1000, N_("1,000 points")),
    _points(2000, N_("2,000 points")),
    _points(5000, N_("5,000 points")),
    _points(10000, N_("10,000 points")),
    Row("gold_shower", GOOD, N_("Gold shower"), N_("Bricks with no capsule drop 1,000 points."),
        seconds=20, on={BrickBroken: _drop_gold}),
    Row("widen", GOOD, N_("Widen"), N_("The paddle grows."),
        when_caught=partial(_resize, 1)),
    Row("extra_life", GOOD, N_("Extra life"), N_("One more life."),
        when_caught=_add_life, prize=True, precious=True),
    Row("sticky", GOOD, N_("Sticky"), N_("The paddle holds each ball until you fire."),
        seconds=20, turns_on=("sticky",)),
    Row("energy_ball", GOOD, N_("Energy ball"), N_("Ploughs through all but solid walls."),
        seconds=5, turns_on=("piercing",), excludes=("explosive_ball", "weak_ball"), precious=True),
    Row("extra_ball", GOOD, N_("Extra ball"), N_("One more ball leaves the paddle."),
        when_caught=lambda play, caught: launch_extra_ball(play, caught.seat)),
    Row("floor", GOOD, N_("Floor"), N_("A wall below the paddle saves every ball."),
        seconds=10, fade_seconds=1, turns_on=("floor",)),
    Row("gun", GOOD, N_("Gun"), N_("Hold fire to shoot."),
        seconds=5, turns_on=("gun",)),
    Row("slow", GOOD, N_("Slow"), N_("Balls move at their slowest."),
        seconds=20, turns_on=("slow",), excludes=("fast",)),
    Row("joker", GOOD, N_("Joker"), N_("Collects every good capsule in the air, twice."),
        when_caught=_gather),
    Row("explosive_ball", GOOD, N_("Explosive ball"), N_("Every brick that it hits blows up."),
        seconds=10, turns_on=("explosive",), excludes=("energy_ball", "weak_ball"), precious=True),
    Row("good_magnet", GOOD, N_("Good magnet"), N_("Good capsules drift towards the paddle."),
        seconds=20, turns_on=("good_magnet",), excludes=("bad_magnet",)),
    Row("random", NEUTRAL, N_("Random"), N_("Any other capsule, good or bad."),
        when_caught=_draw_another),
    Row("more_time", NEUTRAL, N_("More time"), N_("Every running effect lasts longer."),
        when_caught=_prolong_all),
    Row("reset", NEUTRAL, N_("Reset"), N_("Every running effect ends."),
        when_caught=lambda play, _caught: play.end_effects(play.state.running)),
    Row("narrow", BAD, N_("Narrow"), N_("The paddle shrinks."),
        when_caught=partial(_resize, -1)),
    Row("freeze", BAD, N_("Freeze"), N_("The paddle cannot move for a second."),
        seconds=1, turns_on=("frozen",), excludes=("freeze",)),
    Row("fast", BAD, N_("Fast"), N_("Balls move at their fastest."),
        seconds=20, turns_on=("fast",), excludes=("slow",)),
    Row("darkness", BAD, N_("Darkness"), N_("The bricks are hidden."),
        seconds=20, turns_on=("dark",)),
    Row("chaos", BAD, N_("Chaos"), N_("Balls leave bricks and walls in any direction."),
        seconds=10, turns_on=("chaotic",)),
    Row("ghost", BAD, N_("Ghost"), N_("The paddle vanishes when it stands still."),
        seconds=20, turns_on=("ghost_paddle",)),
    Row("bad_magnet", BAD, N_("Bad magnet"), N_("Bad capsules drift towards the paddle."),
        seconds=20, turns_on=("bad_magnet",), excludes=("good_magnet",)),
    Row("weak_ball", BAD, N_("Weak ball"), N_("Two hits in five do no damage."),
        seconds=10, turns_on=("weak",), excludes=("energy_ball", "explosive_ball")),
)
# fmt: on
