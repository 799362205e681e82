"""What opens between runs: deeds and the campaign's stars add perks and paddles, never power."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from brickout.core.rng import Rng
from brickout.games.cascade.perk import Family
from brickout.games.cascade.perks import PERKS
from brickout.games.cascade.state import CascadeState, Medal
from brickout.games.cascade.tuning import ROUNDS_AN_ACT, STARTERS, TIERS
from brickout.games.protocol import MAX_SEED, Setup, Status
from brickout.i18n import N_

DAILY_TIERS = 4  # a daily run is on one of the first so many
# A fusion needs no opening: it is offered to whoever has both of its halves.
FIRST_PERKS = (
    "fountain", "splinters", "split", "wings", "firecracker", "kegs", "black_powder", "echo",
    "drill", "lance", "broad_blade", "torch", "wind", "live_wire", "copper", "thundercloud",
    "sweet_spot", "long_paddle", "gem_gun", "magnet",
)  # fmt: skip


class Deed(NamedTuple):
    """A deed is something to do within one run, and what doing it opens."""

    name: str  # stored in the profile
    description: str
    is_done: Callable[[CascadeState], bool]
    perks: tuple[str, ...]
    starter: str | None = None


def _broke(family: Family, bricks: int) -> Callable[[CascadeState], bool]:
    names = [name for name, perk in PERKS.items() if perk.family is family]
    return lambda state: sum(state.broke.get(name, 0) for name in names) >= bricks


def _cleared(rounds: int) -> Callable[[CascadeState], bool]:
    return lambda state: len(state.results) >= rounds


# fmt: off
DEEDS = {deed.name: deed for deed in (
    Deed("two_walls", N_("Clear two walls."), _cleared(2), ("nests", "crosscut", "chests")),
    Deed("first_boss", N_("Beat the first boss."), _cleared(ROUNDS_AN_ACT),
         ("bullseye", "oil", "coils")),
    Deed("second_boss", N_("Beat the second boss."), _cleared(2 * ROUNDS_AN_ACT),
         ("twins", "guillotine")),
    Deed("win", N_("Win a run."), lambda state: state.status is Status.WON,
         ("slingshot", "high_tide")),
    Deed("swarm", N_("Have 1,000 sparks in the air at once."),
         lambda state: state.most_balls > 1000, ("trampoline", "shepherd"), "spring"),
    Deed("blasts", N_("Break 1,000 bricks with blasts."), _broke(Family.BLAST, 1000),
         ("shrapnel", "poppers", "shockwave"), "anvil"),
    Deed("piercing", N_("Break 1,000 bricks by piercing."), _broke(Family.PIERCE, 1000),
         ("needles", "hairline")),
    Deed("fire", N_("Break 1,000 bricks with fire."), _broke(Family.FIRE, 1000),
         ("embers", "white_heat", "cinders"), "hearth"),
    Deed("lightning", N_("Break 1,000 bricks with lightning."), _broke(Family.LIGHTNING, 1000),
         ("fork", "overload", "dynamo"), "rod"),
    Deed("streak", N_("Hit with the paddle's middle five times in a row."),
         lambda state: state.best_streak >= 5, ("razor_tips", "bank_shot")),
    Deed("gems", N_("Catch 100 gems."), lambda state: state.gems >= 100, ("mortar", "jackpot")),
    Deed("surges", N_("Let the Surge go ten times."), lambda state: state.surges >= 10,
         ("floodgate", "spearhead")),
    Deed("medals", N_("Earn all three medals in one round."),
         lambda state: any(len(each.medals) == len(Medal) for each in state.results),
         ("wrecking_ball",)),
    Deed("fusion", N_("Fuse two perks."),
         lambda state: any(PERKS[name].parents for name in state.perks), ("phoenix",)),
)}
# fmt: on
# By the campaign stars that open them.
STAR_PERKS = {
    10: "lucky_strike",
    25: "rooftop",
    45: "flashpoint",
    70: "jump_start",
    100: "piggy_bank",
}


def deeds_done(state: CascadeState) -> list[str]:
    """Name the deeds that a run has done so far."""
    return [name for name, deed in DEEDS.items() if deed.is_done(state)]


def open_perks(deeds: Collection[str], stars: int) -> tuple[str, ...]:
    """Give `Setup.perks` for a player with these deeds and so many campaign stars."""
    opened = {perk for name, deed in DEEDS.items() if name in deeds for perk in deed.perks}
    opened |= {perk for needed, perk in STAR_PERKS.items() if stars >= needed}
    return tuple(name for name in PERKS if name in FIRST_PERKS or name in opened)


def open_starters(deeds: Collection[str]) -> list[str]:
    locked = {deed.starter for name, deed in DEEDS.items() if name not in deeds}
    return [name for name in STARTERS if name not in locked]


def open_tiers(highest_won: int) -> int:
    """Count the tiers that can be played. `highest_won` is 0 before the first win."""
    return min(highest_won + 1, len(TIERS))


def daily_setup(day: str) -> Setup:
    """Give the run of a date, written YYYY-MM-DD. It is the same for every player."""
    rng = Rng.seeded(0, f"daily {day}")
    names = [name for name, perk in PERKS.items() if not perk.parents]
    rng.shuffle(names)
    return Setup(
        seed=rng.below(MAX_SEED),
        tier=rng.between(1, DAILY_TIERS),
        starter=rng.choice(list(STARTERS)),
        perks=tuple(sorted(names[: len(names) * 3 // 4])),
        daily=day,
    )
