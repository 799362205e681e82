"""The numbers of a run: its acts, rounds and tiers. Lengths are in pixels and times in ticks."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from math import isqrt
from typing import Annotated, NamedTuple, Self

from msgspec import Meta

from brickout.arithmetic import clamp
from brickout.core.headings import PIXEL
from brickout.games.breakout.effects import AnyEffect, Effect, Temper
from brickout.games.breakout.field import Field
from brickout.games.breakout.stats import Amount, Few, Percent, Speed, Stats, Ticks
from brickout.games.protocol import MAX_TIER, Name
from brickout.i18n import N_
from brickout.levels.model import WorldName

TICK_RATE = SECOND = 60
PULSE = 3  # ticks; the work that need not be done in every tick is done this often
BEAT = SECOND // 4  # between two chances for the perks that act on a timer

WIDTH, HEIGHT = 1248, 604
WALL_HEIGHT = 270  # of a whole picture
WALL_TOP = 27  # where it hangs at first
DEADLINE = 540  # a wall that would creep past this height costs a life...
SETBACK = 108  # ...and goes back by this much
DANGER = 135  # a wall within this distance of the deadline is close
ROOF = 205  # below the top of the picture; a ball above this sets Rooftop off
SWEET_SPOT, TIP = 35, 50  # percent of the way from the paddle's middle to its end
LARGEST_BLAST = 400  # its radius
FASTEST = 1500  # pixels a second; with a spark's random share added, the core takes no more

COLLAPSE_AT = 20  # percent of the bricks; when no more are left, the rest fall
COLLAPSE_TICKS = 2 * SECOND
ROUNDS, ROUNDS_AN_ACT = 12, 4  # an act's last round is a boss
LONGEST_HOLD = 3 * SECOND  # of a caught ball, or a build could play on with nothing at risk
SHARP_TRIPS = 1  # the most empty trips that still earn their medal

Byte = Annotated[int, Meta(ge=1, le=255)]
Scale = Annotated[int, Meta(ge=10, le=1000)]  # percent


class Act(NamedTuple):
    """An act sets how fine the bricks are, and how large the swarm that eats them."""

    title: str
    cell_width: int
    cell_height: int
    swarm: int  # sparks for each one that a perk makes in the first act
    most_sparks: int
    fire_period: int  # from one step of a fire to the next, in which it spreads by one cell


ACTS = (
    Act(N_("Trickle"), 39, 27, swarm=1, most_sparks=120, fire_period=24),
    Act(N_("Torrent"), 12, 9, swarm=8, most_sparks=1200, fire_period=12),
    Act(N_("Avalanche"), 4, 3, swarm=60, most_sparks=5000, fire_period=6),
)


def act_number(stage: int) -> int:
    """Give the act of a round, counted from 0."""
    return (stage - 1) // ROUNDS_AN_ACT


def act_of(stage: int) -> Act:
    return ACTS[act_number(stage)]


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
    """These are the engine's stats and Cascade's own. The defaults are those of the first act."""

    lives: Few = 3  # at the start
    strength_percent: Amount = 100
    boss_percent: Amount = 100
    creep: Amount = 270  # pixels a minute
    boss_stamina: Ticks = 75 * SECOND  # after which it takes double damage
    flare_after: Ticks = SECOND * 9 // 4  # with no break
    flare_speed: Speed = 1200

    brick_points: Amount = 50
    gem_points: Amount = 50
    hit_points: Amount = 1000  # for each of a boss's hits
    medal_points: Amount = 1000
    gems: Amount = 48  # shed by a whole wall
    gem_charge: Percent = 14  # of a Surge
    magnet: Amount = 0  # pixels a second at which gems drift towards a paddle
    surge_sparks: Amount = 28  # times the act's `swarm`

    crush: Few = 1  # cells around its brick that the lead ball also hits
    crush_damage: Byte = 24
    crush_percent: Scale = 100
    drill: Amount = 0  # pixels that the lead ball bores after each return

    spark_damage: Byte = 8
    surge_damage: Byte = 8
    burst: Few = 1  # cells around its brick that a bursting spark hits
    wear: Percent = 12  # the chance that a hit is a spark's last
    split: Percent = 0  # the chance that it makes another
    paddle_split: Percent = 0
    pop: Amount = 0  # the damage of the burst that ends a spark, in percent of its hit
    wings: Annotated[int, Meta(ge=0, le=WIDTH)] = 0  # by which the paddle is wider for sparks

    might: Byte = 48  # the damage of a blast, a beam or a bolt's jump
    hole: Annotated[int, Meta(ge=10, le=86)] = 86  # percent of a blast's radius that gets it all
    kerf: Annotated[int, Meta(ge=10, le=100)] = 88  # the same, of a beam's width
    blast_percent: Scale = 100
    beam_percent: Scale = 100
    cracks: Amount = 0  # pixels of cracked bricks on each side of a beam
    burn: Byte = 7  # the damage of one step of a fire
    burn_percent: Scale = 100
    fire_percent: Scale = 100
    flashpoint: Amount = 0  # the damage of a burning brick's burst, in percent of a hit
    jumps: Percent = 0  # added to every bolt
    forks: Annotated[int, Meta(ge=0, le=8)] = 0
    overload: Amount = 0  # the same as `flashpoint`, for a charged brick

    def against(self, percent: int) -> Self:
        """Suit the damage to tougher bricks, whose strength is a byte and has no room to grow.

        A blast or a beam makes a smaller hole, since with less damage it would make none.
        """

        def less(value: int, by: int = percent, least: int = 1) -> int:
            return clamp((value * 100 + by // 2) // max(by, 1), least, value)

        return replace(
            self,
            crush_damage=less(self.crush_damage),
            spark_damage=less(self.spark_damage),
            surge_damage=less(self.surge_damage),
            burn=less(self.burn),
            hole=less(self.hole, isqrt(100 * percent), 10),
            kerf=less(self.kerf, least=10),
        )


@dataclass(frozen=True, slots=True)
class Stage:
    """These are the numbers that differ from round to round."""

    strength: Byte  # of the average brick
    par: Annotated[int, Meta(ge=1, le=3600)]  # seconds
    boss: Amount = 0  # its health, in blows of the lead ball


@dataclass(frozen=True, slots=True)
class PerkNumbers:
    """These are the numbers of a row of the table of perks. `Perk` says what each means."""

    values: Annotated[tuple[Annotated[int, Meta(ge=1)], ...], Meta(min_length=1)]
    size: Amount
    rest: Amount


@dataclass(frozen=True, slots=True, kw_only=True)
class Tuning:
    """A run keeps its own copy of these in its state."""

    acts: tuple[Build, Build, Build]
    stages: Annotated[tuple[Stage, ...], Meta(min_length=ROUNDS, max_length=ROUNDS)]
    perks: Annotated[dict[Name, PerkNumbers], Meta(max_length=256)]
    # The percentages of `TIERS` and of `STARTERS`.
    tiers: Annotated[tuple[Scale, ...], Meta(min_length=MAX_TIER, max_length=MAX_TIER)]
    starters: Annotated[dict[Name, Scale], Meta(max_length=16)]
    bosses: dict[WorldName, Scale]  # of its round's health; one that is harder to reach has less

    pace: Scale = 95  # percent of par; a quicker round makes the next one tougher...
    toughest: Scale = 300  # ...up to this

    # Two players have a second paddle, and twice the perks as the rounds go by.
    pair_width: Scale = 70
    pair_toughness: Percent = 14  # more with each round
    pair_creep: Percent = 3  # the same

    def toughness_after(self, stage: int, toughness: int, ticks: int) -> int:
        """Give the next round's toughness. It makes up for half of this one's haste, or delay."""
        haste = min(self.stages[stage - 1].par * self.pace * SECOND // max(ticks, 1), 200)
        return clamp(toughness * (100 + haste) // 1000 * 5, 100, max(self.toughest, 100))

    def base(self, stage: int, tier: int, toughness: int = 100) -> Build:
        """Give the numbers of a round, before any hardship or perk. A tough wall is a slow one."""
        act = self.acts[act_number(stage)]
        return replace(
            act,
            creep=act.creep * 100 // toughness,
            strength_percent=toughness,
            boss_percent=toughness,
            score_percent=toughness * (tier + 3) // 4,
        )

    def hardships(self, stage: int, tier: int, starter: str, seats: int) -> list[AnyEffect]:
        """List what makes a round harder: the tiers, the paddle's price and a second player."""
        rows = [*zip(TIERS[:tier], self.tiers, strict=False)]
        rows.append((STARTERS[starter].effect, self.starters[starter]))
        effects = [replace(row, scales=dict.fromkeys(row.scales, n)) for row, n in rows]
        if seats > 1:
            tougher = 100 + self.pair_toughness * (stage - 1)
            scales = {"width_percent": self.pair_width, "creep": 100 + self.pair_creep * stage}
            scales |= {"strength_percent": tougher, "boss_percent": tougher}
            effects.append(Effect("pair", Temper.BAD, "", "", scales=scales))
        return effects


def _hardship(title: str, text: str, percent: int, *stats: str) -> AnyEffect:
    return Effect(title, Temper.BAD, title, text, scales=dict.fromkeys(stats, percent))


class Starter(NamedTuple):
    """A starting paddle comes with a perk, and pays for it."""

    perk: str | None
    effect: AnyEffect  # its title, description and price


# fmt: off
# A tier has its own hardship and all those before it.
TIERS = (
    _hardship(N_("Gravity"), N_("The wall creeps down."), 100, "creep"),
    _hardship(N_("Mortar and stone"), N_("Bricks are tougher."), 120, "strength_percent"),
    _hardship(N_("Haste"), N_("The lead ball is faster."), 115, "first_speed", "top_speed"),
    _hardship(N_("Lean times"), N_("Bricks shed fewer gems."), 70, "gems"),
    _hardship(N_("Landslide"), N_("The wall creeps faster."), 140, "creep"),
    _hardship(N_("Short reach"), N_("The paddle is narrower."), 80, "width_percent"),
    _hardship(N_("Giants"), N_("Bosses are tougher."), 140, "boss_percent"),
    _hardship(N_("Strict judges"), N_("The medal for speed allows less time."), 75, "par_percent"),
    _hardship(N_("Thin ice"), N_("You start with one life fewer."), 67, "lives"),
    _hardship(N_("Bedrock"), N_("Bricks are far tougher."), 145, "strength_percent"),
)
STARTERS = {
    "plain": Starter(None, _hardship(
        N_("Old faithful"), N_("No perk and no weakness."), 100, "creep")),
    "spring": Starter("fountain", _hardship(
        N_("Wellspring"), N_("Starts with Fountain, but is narrower."), 88, "width_percent")),
    "anvil": Starter("firecracker", _hardship(
        N_("Anvil"), N_("Starts with Firecracker, but the wall creeps faster."), 130, "creep")),
    "hearth": Starter("torch", _hardship(
        N_("Hearth"), N_("Starts with Torch, but the lead ball is faster."),
        110, "first_speed", "top_speed")),
    "rod": Starter("live_wire", _hardship(
        N_("Lightning rod"), N_("Starts with Live wire, but bricks shed fewer gems."), 60, "gems")),
}

_FIRST_ACT = Build(
    width=134, grace=4, resize_speed=480, key_speed=300, top_key_speed=1200, key_acceleration=7200,
    first_speed=450, top_speed=540, ramp=120, easing=6, off_level=28, off_upright=5,
    widest_aim=55, miss_pause=SECOND, recharge=5 * SECOND, catch_window=SECOND // 4, aim_period=1,
    fall_speed=200, steer_drift=260, steer_wait=SECOND // 4, nudge_after=4 * SECOND,
    lull_after=SECOND * 3 // 2, lull_time=4 * SECOND,
    surge_pour=SECOND, surge_spread=35, spark_speed=480, most_lives=5,
)
_ACTS = (
    _FIRST_ACT,
    replace(_FIRST_ACT, first_speed=465, top_speed=555, brick_points=10, creep=335,
            crush=2, crush_damage=140,
            spark_damage=17, surge_damage=26, might=170, hole=58, kerf=58, burn=9),
    replace(_FIRST_ACT, first_speed=480, top_speed=570, brick_points=2, creep=360,
            crush=6, crush_damage=240,
            spark_damage=9, surge_sparks=35, surge_damage=26, burst=2,
            might=255, hole=36, kerf=35, burn=5),
)
_STAGES = (
    Stage(22, 45), Stage(26, 45), Stage(31, 45), Stage(30, 65, boss=27),
    Stage(96, 45), Stage(126, 45), Stage(160, 45), Stage(140, 65, boss=56),
    Stage(190, 45), Stage(220, 45), Stage(238, 45), Stage(200, 70, boss=110),
)
_BOSSES = {
    WorldName.MEADOW: 90, WorldName.REEF: 120, WorldName.FOUNDRY: 104, WorldName.NEBULA: 108,
    WorldName.CLOCKWORK: 88,
}
# fmt: on


def tuning_with(perks: Mapping[str, PerkNumbers]) -> Tuning:
    """Gather today's numbers. The perks' come from their own table."""
    return Tuning(
        acts=_ACTS,
        stages=_STAGES,
        perks=dict(perks),
        tiers=tuple(max(each.scales.values()) for each in TIERS),
        starters={name: max(each.effect.scales.values()) for name, each in STARTERS.items()},
        bosses=_BOSSES,
    )
