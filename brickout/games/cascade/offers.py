"""Draws the perks to pick from. They follow from the seed and the build, never from a reload."""

from brickout.core.rng import Rng
from brickout.games.cascade.perk import Perk, Thing
from brickout.games.cascade.perks import PERKS, other_halves, partners
from brickout.games.cascade.state import CascadeState, Medal

OFFERS = 3  # two medals earn one more


def can_offer(perk: Perk, held: dict[str, int]) -> bool:
    """Tell whether a perk's next rank would do something for a build, and clash with none of it."""
    made = {thing for name in held for thing in PERKS[name].makes}
    return (
        held.get(perk.name, 0) < perk.ranks
        and perk.needs in {None, Thing.GEMS, Thing.SURGES, *made}
        and not any(rival in held for rival in perk.excludes)
        and all(held.get(parent) == PERKS[parent].ranks for parent in perk.parents)
    )


def picks_earned(medals: list[Medal]) -> int:
    return 1 + (len(medals) == len(Medal))


def draw_offers(state: CascadeState) -> list[str]:
    """Offer any fusion that is due, a perk that is held, one that fits, and then any at all."""
    held, rng = state.perks, Rng.seeded(state.seed, f"offers {state.stage} {len(state.pickers)}")
    pool = [
        perk
        for name, perk in PERKS.items()
        if name in state.tuning.perks  # or it is newer than the run
        and (perk.parents or name in state.open_perks or name in held)
        and state.stage < perk.too_late
        and can_offer(perk, held)
    ]
    rng.shuffle(pool)
    fusions = [perk for perk in pool if perk.parents]
    upgrades = [perk for perk in pool if perk.name in held]
    upgrades.sort(key=lambda perk: held.keys().isdisjoint(other_halves(perk.name)))
    # With nothing to fit yet, a run starts with something that can be seen.
    fitting = [
        perk
        for perk in pool
        if perk.name not in held
        and (partners(perk.name, held) if held else perk.power and perk.makes)
    ]
    halves = [perk for perk in fitting if not held.keys().isdisjoint(other_halves(perk.name))]
    fitting = halves if halves and rng.one_in(2) else fitting
    count = OFFERS + (len(state.results[-1].medals) >= len(Medal) - 1)
    chosen = dict.fromkeys([*fusions[:1], *upgrades[:1], *fitting[: 1 if held else count], *pool])
    offers = [perk.name for perk in chosen][:count]
    rng.shuffle(offers)
    return offers
