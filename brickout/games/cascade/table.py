"""The transition table of a build: what each mode of ball does to each kind of thing.

All that happens on every hit is an entry here, so thousands of sparks need no work in Python.
"""

from collections.abc import Container
from enum import IntEnum
from functools import partial

from brickout.arithmetic import clamp, divide_up
from brickout.core.tables import DESTROY, MAX_SPLASH, Action, Reaction, Report, Tables, fan
from brickout.games.breakout import contacts
from brickout.games.cascade.tuning import Act, Build
from brickout.i18n import N_


class Kind(IntEnum):
    """These are the table's columns."""

    WALL = contacts.WALL
    PADDLE = contacts.PADDLE
    STICKY_PADDLE = contacts.STICKY_PADDLE
    FLOOR = contacts.FLOOR
    BRICK = 4
    BURNING = 5
    CHARGED = 6
    CRACKED = 7
    BOSS = 8
    ARMOUR = 9


class Mode(IntEnum):
    """These are its rows. Each maker of sparks has its own, so the core counts what each broke."""

    LEAD = 0
    DRILL = 1
    SPENT = 2
    SURGE = 3
    FOUNTAIN = 4
    SPLINTERS = 5
    NESTS = 6
    SHRAPNEL = 7
    NEEDLES = 8
    EMBERS = 9
    CINDERS = 10
    ROOFTOP = 11
    GEM_GUN = 12
    HIVE = 13
    DRAGON = 14
    GOLD_RAIN = 15
    FLARE = 16


# The name under which a mode's bricks are counted. It is a perk's, but for `MODE_TITLES`.
SOURCES = tuple(mode.name.lower() for mode in Mode)
FIERY = Mode.EMBERS, Mode.DRAGON
GOLDEN = Mode.SURGE, Mode.GEM_GUN, Mode.GOLD_RAIN  # these come in bursts, and hit harder
KIND_TITLES = {
    Kind.WALL: N_("Wall"),
    Kind.PADDLE: N_("Paddle"),
    Kind.BRICK: N_("Brick"),
    Kind.BURNING: N_("Burning"),
    Kind.CHARGED: N_("Charged"),
    Kind.CRACKED: N_("Cracked"),
    Kind.BOSS: N_("Boss"),
}
MODE_TITLES = {
    Mode.LEAD: N_("Lead ball"),
    Mode.SPENT: N_("Spent spark"),
    Mode.SURGE: N_("Surge"),
    Mode.FLARE: N_("Flare"),
}
BLOW = 100  # the damage that a lead ball does to a boss
STING = 12  # the same, for as many sparks as stand for one in the first act
NEEDLE_DEPTH = 22  # pixels that a needle pierces, on average


def modes_of(perks: Container[str]) -> list[Mode]:
    """List the rows that a build uses."""
    return [mode for mode in Mode if mode in MODE_TITLES or SOURCES[mode] in perks]


def lead_tables(build: Build, act: Act) -> Tables:
    return Tables(
        partial(reaction, build, act),
        modes=Mode.SPENT,
        kinds=len(Kind),
        aim=fan(build.widest_aim, narrowest=2),
        off_level=build.off_level,
        off_upright=build.off_upright,
    )


def spark_tables(build: Build, act: Act) -> Tables:
    return Tables(
        lambda mode, kind: reaction(build, act, max(mode, Mode.SPENT), kind),
        modes=len(Mode),
        kinds=len(Kind),
        aim=fan(50, narrowest=3),
        off_level=20,
        off_upright=4,
        report_losses=False,
    )


def reaction(build: Build, act: Act, mode: int, kind: int) -> Reaction:
    """Give one entry of the table."""
    entry = _lead(build, mode, kind) if mode < Mode.SPENT else _spark(build, act, mode, kind)
    if not entry.damage or kind == Kind.BOSS:
        return entry
    if kind == Kind.CRACKED:
        entry = entry._replace(damage=2 * entry.damage, splash_damage=2 * entry.splash_damage)
    burst = {Kind.BURNING: build.flashpoint, Kind.CHARGED: build.overload}.get(Kind(kind))
    if burst and entry.action is not Action.PASS:
        # Here a spark gives all that it has left, so that it bursts once and no more.
        hit = entry.splash_damage if mode < Mode.SPENT else 2 * build.spark_damage
        entry = entry._replace(
            damage=DESTROY,
            splash=max(entry.splash * 2 - 1, build.burst),
            splash_damage=hit * burst // 100,
            chance=100,
        )
    return entry._replace(
        damage=min(entry.damage, DESTROY),
        splash=min(entry.splash, MAX_SPLASH),
        splash_damage=min(entry.splash_damage, DESTROY),
    )


def _lead(build: Build, mode: int, kind: int) -> Reaction:
    if kind in (Kind.PADDLE, Kind.STICKY_PADDLE):
        turn = Action.BOUNCE if kind == Kind.PADDLE else Action.STICK
        return Reaction(turn, mode=Mode.DRILL) if build.drill else Reaction(turn)
    if kind < Kind.BRICK or kind == Kind.ARMOUR:
        return Reaction()
    crush = (build.crush * build.crush_percent + 50) // 100
    damage = build.crush_damage * build.crush_percent // 100
    if kind == Kind.BOSS:
        return Reaction(
            damage=clamp(build.crush_percent // 2 - 49, 1, BLOW)
        )  # the fight adds its blow
    if mode == Mode.DRILL:
        return Reaction(Action.PASS, DESTROY, splash=crush * 2 // 3, splash_damage=damage)
    return Reaction(damage=DESTROY, splash=crush, splash_damage=damage)


def _spark(build: Build, act: Act, mode: int, kind: int) -> Reaction:
    quiet = Reaction(report=Report.NEVER)
    if mode == Mode.SPENT or (mode == Mode.FLARE and kind < Kind.BRICK):
        return quiet._replace(action=Action.END)
    if kind in (Kind.PADDLE, Kind.STICKY_PADDLE):
        return quiet._replace(split=build.paddle_split)
    if kind < Kind.BRICK:
        return quiet
    # A spark's last hit takes it to SPENT, and any splash comes with that one.
    damage = build.surge_damage if mode in GOLDEN else build.spark_damage
    hit = quiet._replace(damage=damage, mode=Mode.SPENT, chance=build.wear)
    if kind in (Kind.BOSS, Kind.ARMOUR):
        damage = divide_up(STING, act.swarm)
        spare = 100 - 100 * STING // (damage * act.swarm)
        hit = hit._replace(damage=damage * (kind == Kind.BOSS), spare=spare)
        return hit._replace(action=Action.PASS, chance=0) if mode == Mode.FLARE else hit
    if mode == Mode.FLARE:
        return quiet._replace(action=Action.END, damage=DESTROY)
    if build.pop:
        hit = hit._replace(splash=build.burst, splash_damage=build.spark_damage * build.pop // 100)
    if mode == Mode.NEEDLES:
        blunted = 100 * act.cell_height // (NEEDLE_DEPTH + act.cell_height)
        return hit._replace(action=Action.PASS, damage=hit.damage * 3 // 2, chance=blunted)
    if mode in FIERY:
        hit = hit._replace(
            mark=Kind.BURNING,
            splash=build.burst - 1 or hit.splash,
            splash_mark=Kind.BURNING,
            chance=50,
        )
    return hit._replace(split=build.split)
