"""What an effect is made of, and how the running ones combine into one `Stats`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from brickout.games.breakout.stats import Stats

RoundT = TypeVar("RoundT")
StatsT = TypeVar("StatsT", bound=Stats)


class Temper(Enum):
    """A temper says if an effect is wanted. It sets the capsule's shape and what magnets draw."""

    GOOD = auto()
    NEUTRAL = auto()
    BAD = auto()


@dataclass(frozen=True, eq=False)
class Effect(Generic[RoundT]):
    """One row says all that a capsule is and does. `RoundT` is the kind of round it acts on."""

    name: str  # stored in saves and replays
    temper: Temper
    title: str
    description: str

    # Runs once, with the round and the `CapsuleCaught` event.
    when_caught: Callable[[RoundT, Any], object] | None = None
    prize: bool = False  # it is collected if it is still falling when the level is cleared
    precious: bool = False  # a level may depend on it, or a run, so no spark burns it

    # An effect that lasts changes fields of `Stats`, and can answer events, while it runs.
    seconds: int = 0
    fade_seconds: int = 0  # added once, however many are caught
    stacks: bool = True  # a second one adds its time; otherwise it only starts the time again
    excludes: tuple[str, ...] = ()  # the effects that it ends
    turns_on: tuple[str, ...] = ()
    adds: Mapping[str, int] = field(default_factory=dict)
    scales: Mapping[str, int] = field(default_factory=dict)  # in percent
    on: Mapping[type, Callable[[RoundT, Any], object]] = field(default_factory=dict)


AnyEffect = Effect[Any]


def by_name(*effects: Effect[RoundT]) -> dict[str, Effect[RoundT]]:
    return {effect.name: effect for effect in effects}


def fold(base: StatsT, effects: Sequence[AnyEffect]) -> StatsT:
    """Lay effects over the base values: all additions first, and then all multiplications."""
    changed: dict[str, Any] = {stat: True for effect in effects for stat in effect.turns_on}
    for effect in effects:
        for stat, amount in effect.adds.items():
            changed[stat] = changed.get(stat, getattr(base, stat)) + amount
    for effect in effects:
        for stat, percent in effect.scales.items():
            changed[stat] = changed.get(stat, getattr(base, stat)) * percent // 100
    return replace(base, **changed) if changed else base
