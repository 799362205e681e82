"""The numbers of a run: its acts, rounds and tiers. Lengths are in pixels and times in ticks."""

from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from brickout.core.headings import PIXEL
from brickout.games.breakout.effects import AnyEffect, Effect, Temper
from brickout.games.breakout.field import Field
from brickout.games.breakout.stats import Stats
from brickout.i18n import N_

TICK_RATE = SECOND = 60
PULSE = 3  # ticks; the work that need not be done in every tick is done this often
BEAT = SECOND // 4  # between two chances for the perks that act on a timer

WIDTH, HEIGHT = 1248, 604
WALL_HEIGHT = 270  # of a whole picture
WALL_TOP = 27  # where it hangs at first
DEADLINE = 540  # a wall that would creep past this height costs a life...
SETBACK = 108  # ...and goes back by this much
DANGER = 135  # a wall within this distance of the deadline is close
SWEET_SPOT, TIP = 35, 50  # percent of the way from the paddle's middle to its end

COLLAPSE_AT = 20  # percent of the bricks; when no more are left, the rest fall
COLLAPSE_TICKS = 2 * SECOND
ROUNDS_AN_ACT = 4  # the last is a boss
GEM_POINTS, HIT_POINTS, MEDAL_POINTS = 50, 1000, 1000
LONGEST_HOLD = 3 * SECOND  # of a caught ball, or a build could play on with nothing at risk
SHARP_TRIPS = 1  # the most empty trips that still earn their medal


class Act(NamedTuple):
    """An act sets how fine the bricks are, and scales the powers to suit them."""

    title: str
    cell_width: int
    cell_height: int
    points: int  # for a brick
    swarm: int  # sparks for each one that a perk makes in the first act
    most_sparks: int
    might: int  # the damage of a blast, a beam or a bolt's jump
    hole: int  # how much of a blast's radius gets that damage, in percent
    kerf: int  # the same, of a beam's width
    spark_damage: int
    surge_damage: int
    crush: int  # cells around its brick that the lead ball also hits
    crush_damage: int
    pop: int  # cells around its brick that a bursting spark hits
    burn: int  # the damage of one step of a fire
    fire_period: int  # from one step to the next, in which it spreads by one cell

    def against(self, percent: int) -> "Act":
        """Suit the damage to tougher bricks. Their strength is a byte, and has no room to grow."""
        names = "might", "spark_damage", "surge_damage", "crush_damage", "burn"
        return self._replace(
            **{n: (getattr(self, n) * 100 + percent // 2) // percent for n in names}
        )


# fmt: off
ACTS = (
    Act(N_("Trickle"), 39, 27, points=50, swarm=1, most_sparks=120, might=48,
        hole=86, kerf=88,
        spark_damage=8, surge_damage=8, crush=1, crush_damage=24, pop=1, burn=6, fire_period=24),
    Act(N_("Torrent"), 12, 9, points=10, swarm=8, most_sparks=1200, might=156,
        hole=60, kerf=55,
        spark_damage=18, surge_damage=26, crush=2, crush_damage=140, pop=1, burn=7, fire_period=12),
    Act(N_("Avalanche"), 4, 3, points=2, swarm=60, most_sparks=5000, might=255,
        hole=36, kerf=28,
        spark_damage=10, surge_damage=32, crush=6, crush_damage=240, pop=2, burn=4, fire_period=6),
)
# fmt: on


class Stage(NamedTuple):
    """These are the numbers that differ from round to round."""

    bricks: int
    strength: int  # of the average brick
    par: int  # seconds
    boss: int = 0  # its health, in blows of the lead ball


STAGES = (
    Stage(180, 16, 40),
    Stage(205, 25, 40),
    Stage(220, 30, 40),
    Stage(170, 30, 55, boss=24),
    Stage(2000, 90, 40),
    Stage(2150, 118, 40),
    Stage(2300, 152, 40),
    Stage(1700, 140, 55, boss=62),
    Stage(21_000, 190, 40),
    Stage(23_000, 210, 40),
    Stage(24_500, 230, 40),
    Stage(16_000, 200, 55, boss=120),
)


def act_of(stage: int) -> Act:
    return ACTS[(stage - 1) // ROUNDS_AN_ACT]


def has_boss(stage: int) -> bool:
    return stage % ROUNDS_AN_ACT == 0


@cache
def field_of(act: Act, seats: int = 1) -> Field:
    """Give an act's field. Its grid reaches to the deadline, and the wall creeps down inside it."""
    return Field(
        width=WIDTH,
        height=HEIGHT,
        columns=WIDTH // act.cell_width,
        rows=DEADLINE // act.cell_height,
        cell_width=act.cell_width,
        cell_height=act.cell_height,
        paddle_top=572,
        paddle_height=16,
        capsule_width=36,
        capsule_height=20,
        ball_radius=9 * PIXEL,
        most_balls=4,
        seats=seats,
    )


@dataclass(frozen=True, slots=True, kw_only=True)
class Build(Stats):
    """These are the engine's stats, and those that only Cascade's perks and tiers change."""

    lives: int = 3  # at the start
    strength_percent: int = 100
    boss_percent: int = 100
    creep: int = 285  # pixels a minute
    gems: int = 48  # shed by a whole wall
    gem_charge: int = 14  # percent of a Surge
    surge_sparks: int = 28  # in the first act

    crush_percent: int = 100
    drill: int = 0  # pixels that the lead ball bores after each return
    wear: int = 12  # the chance, in percent, that a hit is a spark's last
    split: int = 0  # the chance that it makes another
    paddle_split: int = 0
    pop: int = 0  # the damage of the burst that ends a spark, in percent of its hit
    wings: int = 0  # pixels by which the paddle is wider for sparks

    blast_percent: int = 100
    beam_percent: int = 100
    cracks: int = 0  # pixels of cracked bricks on each side of a beam
    fire_percent: int = 100
    burn_percent: int = 100
    flashpoint: int = 0  # the damage of a burning brick's burst, in percent of a hit
    jumps: int = 0  # added to every bolt
    forks: int = 0
    overload: int = 0  # the same as `flashpoint`, for a charged brick


_BASE = Build(
    width=140,
    grace=4,
    resize_speed=480,
    key_speed=300,
    top_key_speed=1200,
    key_acceleration=7200,
    fall_speed=200,
    first_speed=450,
    top_speed=540,
    ramp=120,
    easing=6,
    off_level=28,
    off_upright=5,
    widest_aim=55,
    miss_pause=SECOND,
    recharge=5 * SECOND,
    catch_window=SECOND // 4,
    aim_period=1,
    steer_drift=260,
    steer_wait=SECOND // 4,
    nudge_after=4 * SECOND,
    lull_after=SECOND * 3 // 2,
    lull_time=4 * SECOND,
    surge_pour=SECOND,
    surge_spread=35,
    spark_speed=480,
    most_lives=5,
)


def base_stats(stage: int, tier: int) -> Build:
    """Give the numbers of a round, before any hardship or perk."""
    faster = 15 * ((stage - 1) // ROUNDS_AN_ACT)
    return replace(
        _BASE,
        first_speed=_BASE.first_speed + faster,
        top_speed=_BASE.top_speed + faster,
        score_percent=100 * (tier + 3) // 4,
    )


def _hardship(title: str, description: str, **scales: int) -> AnyEffect:
    return Effect(title, Temper.BAD, title, description, scales=scales)


# A tier has its own hardship and all those before it.
TIERS = (
    _hardship(N_("Gravity"), N_("The wall creeps down.")),
    _hardship(N_("Mortar and stone"), N_("Bricks are tougher."), strength_percent=120),
    _hardship(N_("Haste"), N_("The lead ball is faster."), first_speed=115, top_speed=115),
    _hardship(N_("Lean times"), N_("Bricks shed fewer gems."), gems=70),
    _hardship(N_("Landslide"), N_("The wall creeps faster."), creep=140),
    _hardship(N_("Short reach"), N_("The paddle is narrower."), width_percent=80),
    _hardship(N_("Giants"), N_("Bosses are tougher."), boss_percent=140),
    _hardship(N_("Strict judges"), N_("The medal for speed allows less time."), par_percent=75),
    _hardship(N_("Thin ice"), N_("You start with one life fewer."), lives=67),
    _hardship(N_("Bedrock"), N_("Bricks are far tougher."), strength_percent=145),
)


def pair(stage: int) -> AnyEffect:
    """Make up for what two players gain: a second paddle, and twice the perks as rounds go by.

    The last act's bricks are already near the core's greatest strength, so the wall speeds up too.
    """
    tougher, faster = 100 + 22 * (stage - 1), 110 + 3 * (stage - 1)
    return _hardship(
        "pair", "", strength_percent=tougher, boss_percent=tougher, creep=faster, width_percent=70
    )


class Starter(NamedTuple):
    """A starting paddle comes with a perk, and pays for it."""

    perk: str | None
    effect: AnyEffect  # its name, title, description and price


def _starter(name: str, title: str, text: str, perk: str | None, **scales: int) -> Starter:
    return Starter(perk, Effect(name, Temper.NEUTRAL, title, text, scales=scales))


# fmt: off
STARTERS = {each.effect.name: each for each in (
    _starter("plain", N_("Old faithful"), N_("No perk and no weakness."), None),
    _starter("spring", N_("Wellspring"), N_("Starts with Fountain, but is narrower."),
             "fountain", width_percent=88),
    _starter("anvil", N_("Anvil"), N_("Starts with Firecracker, but the wall creeps faster."),
             "firecracker", creep=130),
    _starter("hearth", N_("Hearth"), N_("Starts with Torch, but the lead ball is faster."),
             "torch", first_speed=110, top_speed=110),
    _starter("rod", N_("Lightning rod"), N_("Starts with Live wire, but bricks shed fewer gems."),
             "live_wire", gems=60),
)}
# fmt: on
