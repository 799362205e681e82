"""What a perk is made of: a trigger, a condition, a power, and a value for each rank."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import Enum, StrEnum, auto
from functools import partial
from typing import Any, Self

from brickout.games.breakout.effects import Effect, Temper
from brickout.games.breakout.events import Placed
from brickout.games.cascade.events import PerkActed
from brickout.games.cascade.powers import Power
from brickout.games.cascade.round import CascadeRound
from brickout.games.cascade.tuning import ROUNDS, PerkNumbers, Tuning, act_of
from brickout.i18n import N_

Condition = Callable[[CascadeRound, Any], object]


class Family(StrEnum):
    """The perks of a family look and sound alike, and work together."""

    SWARM = "swarm"
    BLAST = "blast"
    PIERCE = "pierce"
    FIRE = "fire"
    LIGHTNING = "lightning"
    PRECISION = "precision"
    TREASURE = "treasure"


FAMILY_TITLES = {
    Family.SWARM: N_("Swarm"),
    Family.BLAST: N_("Blasts"),
    Family.PIERCE: N_("Piercing"),
    Family.FIRE: N_("Flame"),
    Family.LIGHTNING: N_("Lightning"),
    Family.PRECISION: N_("Precision"),
    Family.TREASURE: N_("Treasure"),
}


class Thing(Enum):
    """Perks meet through these: one makes a thing, and another needs it."""

    SPARKS = auto()
    BLASTS = auto()
    BEAMS = auto()
    FIRES = auto()
    WILDFIRES = auto()  # the fires that spread, unlike those that sparks light
    BOLTS = auto()
    GEMS = auto()  # every wall sheds them
    SURGES = auto()  # and every paddle has one


class Unit(StrEnum):
    """A unit is the line of a card that shows a perk's number, which goes in place of {n}."""

    SPARKS = N_("Sparks: {n}")
    HIDDEN = N_("In each wall: {n}")
    BALLS = N_("Extra balls: {n}")
    BLAST = N_("Blast size: {n}")
    BLASTS = N_("Blasts: {n}")
    ECHO = N_("Size of the echo: {n}%")
    BURST = N_("Burst strength: {n}%")
    BEAMS = N_("Beams: {n}")
    WIDTH = N_("Width: {n}")
    LENGTH = N_("Length: {n}")
    DEPTH = N_("Depth: {n}")
    FIRE = N_("Fire size: {n}")
    BOLTS = N_("Bolts: {n}")
    JUMPS = N_("Jumps: {n}")
    MORE_JUMPS = N_("Extra jumps: {n}")
    BRANCHES = N_("Extra branches: {n}")
    CHARGE = N_("Charge from each bolt: {n}%")
    PULL = N_("Pull: {n}")
    MORE = N_("Extra: {n}%")
    CHANCE = N_("Chance: {n}%")
    TENTHS = N_("Seconds: {n}")  # its values are tenths
    WAIT = N_("Seconds to recharge: {n}")
    GEMS = N_("Gems needed: {n}")


@dataclass(frozen=True, eq=False)
class Perk:
    """One row says all that a perk is and does. At a rank, it is one of the engine's effects."""

    name: str  # stored in saves, replays and unlocks
    families: tuple[Family, ...]  # the first gives its look
    title: str
    description: str
    unit: Unit
    values: tuple[int, ...]  # by rank
    # It acts on each event of this type that meets the condition, unless it is resting. One with
    # no power works through its stat, and "acts" whenever that has made a difference.
    trigger: type[Placed]
    condition: Condition | None = None
    power: Power | None = None
    _: KW_ONLY
    size: int = 0  # a second number, the same at every rank, for a power that needs one
    rest: int = 6  # ticks; it also ends any chain of perks that set each other off
    adds: str = ""  # the stat that the value is added to...
    scales: tuple[str, ...] = ()  # ...or those that grow by so many percent
    # What else it does, even while it rests. That counts as acting if the power returns True.
    upkeep: Mapping[type, Power] = field(default_factory=dict)
    makes: tuple[Thing, ...] = ()
    needs: Thing | None = None
    excludes: tuple[str, ...] = ()
    too_late: int = ROUNDS  # from the end of this round on, it could not pay off
    parents: tuple[str, ...] = ()  # a fusion is offered once these two are at full rank

    @property
    def family(self) -> Family:
        return self.families[0]

    @property
    def ranks(self) -> int:
        return len(self.values)

    @property
    def is_only_a_number(self) -> bool:
        return self.adds == "jumps" if self.adds else bool(self.scales)

    @property
    def numbers(self) -> PerkNumbers:
        return PerkNumbers(self.values, self.size, self.rest)

    def tuned(self, tuning: Tuning) -> Self:
        """Give this perk with the numbers that a run began with."""
        numbers = tuning.perks[self.name]
        return replace(self, values=numbers.values, size=numbers.size, rest=numbers.rest)

    def shown(self, rank: int, stage: int) -> str:
        """Give the number on the card for a rank, in a round."""
        value = self.values[rank - 1]
        if self.unit is Unit.TENTHS:
            return f"{value / 10:g}"
        return f"{value * act_of(stage).swarm if self.unit is Unit.SPARKS else value:,}"

    def works_with(self, other: "Perk") -> bool:
        """Tell whether one of the two feeds the other, or is part of it."""
        return other.name != self.name and any(
            one.needs in two.makes or two.name in one.parents
            for one, two in ((self, other), (other, self))
        )

    def at(self, rank: int) -> Effect[CascadeRound]:
        value = self.values[rank - 1]
        on = {event: partial(self._keep, power, value) for event, power in self.upkeep.items()}
        return Effect(
            self.name,
            Temper.GOOD,
            self.title,
            self.description,
            adds={self.adds: value} if self.adds else {},
            scales=dict.fromkeys(self.scales, 100 + value),
            on=on | {self.trigger: partial(self._answer, value)},
        )

    def _keep(self, power: Power, value: int, play: CascadeRound, event: Placed) -> None:
        if power(play, self.name, event, value) is True:
            self._announce(play, event)

    def _answer(self, value: int, play: CascadeRound, event: Placed) -> None:
        state, name = play.state, self.name
        resting = state.played < state.rested.get(name, 0)
        if resting or (self.condition and not self.condition(play, event)):
            return
        state.rested[name] = state.played + self.rest
        self._announce(play, event)
        if self.power:
            self.power(play, name, event, value)

    def _announce(self, play: CascadeRound, event: Placed) -> None:
        play.state.acts[self.name] = play.state.acts.get(self.name, 0) + 1
        play.events.append(PerkActed(event.x, event.y, self.name))
