"""A boss as a level describes it: the looks of its parts, its phases, and what it does in each.

Its parts are the level's groups, which its phases name. Times are ticks, and lengths are pixels.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from brickout.i18n import _
from brickout.levels.motion import (
    TICK_RATE,
    LevelError,
    Motion,
    Point,
    require,
    require_few_lines,
)

MAX_PHASES = 8
MAX_HITS = 99  # of a phase
MAX_NAMES = 16  # groups in one list
MAX_STEPS = 32  # of a script
MAX_AT_ONCE = 7  # missiles or beams
MAX_STEP_SECONDS = 20
MAX_PARTS = 256  # bricks of a level that have a look
MAX_HINT = 200  # characters
SLOWEST, FASTEST = 50, 200  # percent
HIT = 8  # damage; a spark or a shot does 1

Names = Annotated[tuple[str, ...], Meta(max_length=MAX_NAMES)]


class Look(StrEnum):
    """A look gives each brick of a group a picture and a size of its own."""

    OWL = "owl"
    EYE = "eye"
    WING = "wing"
    PLUME = "plume"
    DRAGON = "dragon"
    WINGED_COIL = "winged coil"
    COIL = "coil"
    KRAKEN = "kraken"
    MAW = "maw"
    ARM = "arm"
    HULL = "hull"
    DOME = "dome"
    TURRET = "turret"
    CORE = "core"
    DRONE = "drone"
    DIAL = "dial"
    GEAR = "gear"
    COG = "cog"
    BAT = "bat"

    @property
    def size(self) -> Point:
        """Give the size of what a ball meets, round the middle of the brick."""
        return _SIZES[self]

    @property
    def is_limb(self) -> bool:
        """Tell whether a group of these is one limb, which can only grow shorter from its end."""
        return self in (Look.WING, Look.COIL, Look.ARM)


_SIZES = {
    Look.OWL: (140, 44), Look.EYE: (48, 48), Look.WING: (30, 40),
    Look.PLUME: (30, 22), Look.DRAGON: (60, 44), Look.WINGED_COIL: (32, 32),
    Look.COIL: (30, 30), Look.KRAKEN: (132, 96), Look.MAW: (70, 46),
    Look.ARM: (20, 20), Look.HULL: (290, 36), Look.DOME: (96, 48),
    Look.TURRET: (36, 32), Look.CORE: (60, 32), Look.DRONE: (28, 18),
    Look.DIAL: (96, 96), Look.GEAR: (56, 56), Look.COG: (24, 24),
    Look.BAT: (104, 16),
}  # fmt: skip


class Act(StrEnum):
    """These are the things that a boss can do."""

    WAIT = "wait"
    SHUT = "shut"  # its weak spots are armour meanwhile
    THROW = "throw"  # missiles, at and beside the paddle
    BEAM = "beam"
    BLOW = "blow"  # the paddle away from a part
    PULL = "pull"  # the paddle towards a part

    @property
    def is_attack(self) -> bool:
        return self not in (Act.WAIT, Act.SHUT)

    @property
    def is_aimed(self) -> bool:
        return self in (Act.THROW, Act.BEAM)


class Harm(StrEnum):
    """This is what a paddle that is hit suffers, for a few seconds. Each is a capsule's name."""

    NARROW = "narrow"
    DARKNESS = "darkness"
    FAST = "fast"
    CHAOS = "chaos"


@dataclass(frozen=True, slots=True)
class Step:
    """A step is one line of a script. Its warning comes first, and is no part of `ticks`."""

    act: Act
    ticks: int = 1
    source: str = ""  # the group that attacks
    count: int = 1
    harm: Harm = Harm.NARROW

    def __post_init__(self) -> None:
        if not 1 <= self.ticks <= MAX_STEP_SECONDS * TICK_RATE:
            cause = _("A step takes from 0.01 to {most} seconds.").format(most=MAX_STEP_SECONDS)
        elif not 1 <= self.count <= MAX_AT_ONCE:
            cause = _("An attack has from 1 to {most} shots.").format(most=MAX_AT_ONCE)
        elif not self.can_come_from(self.source):
            cause = _("The name of a group that attacks cannot hold , # or '.")
        elif bool(self.source) != self.act.is_attack:
            raise ValueError("an attack, and nothing else, comes from a group")
        else:
            return
        raise LevelError("script", cause)

    @staticmethod
    def can_come_from(name: str) -> bool:
        """Tell whether a group's name can be written in a script."""
        return set(name).isdisjoint(",#'")


@dataclass(frozen=True, slots=True)
class BossPhase:
    """A phase lasts until its targets have taken its hits between them."""

    hits: int
    target: Names
    sheds: Names = ()  # their bricks break off, one by one, as the hits land
    guard: Names = ()  # they slide after the ball, like a rival's paddle
    speed: int = 100  # of all its motion, in percent
    hint: str = ""
    motion: Motion = ()  # of the whole boss, on top of each group's own
    script: Annotated[tuple[Step, ...], Meta(max_length=MAX_STEPS)] = ()  # it repeats

    def __post_init__(self) -> None:
        require("hits", self.hits, 1, MAX_HITS)
        require("speed", self.speed, SLOWEST, FASTEST)
        for key, least in ("target", 1), ("sheds", 0), ("guard", 0):
            if not least <= len(getattr(self, key)) <= MAX_NAMES:
                cause = _("“{key}” names from {least} to {most} groups.")
                raise LevelError(key, cause.format(key=key, least=least, most=MAX_NAMES))
        if len(self.hint) > MAX_HINT:
            raise ValueError(f"a hint has at most {MAX_HINT} characters")
        require_few_lines(self.motion)
        if any(part.kind.turns_bricks for line in self.motion for part in line.parts):
            raise LevelError("motion", _("A whole boss cannot spin or swing. Its groups can."))
        self._check_script()

    def _check_script(self) -> None:
        if len(self.script) > MAX_STEPS:
            cause = _("A script has at most {most} steps.")
            raise LevelError("script", cause.format(most=MAX_STEPS))
        if self.script and not any(
            step.act.is_attack or (step.act is Act.WAIT and step.ticks >= TICK_RATE)
            for step in self.script
        ):
            cause = _("The target must be open some of the time. Add a step such as “wait 2s”.")
            raise LevelError("script", cause)

    def names(self) -> dict[str, Names]:
        """List the groups that it names, by the key of a level file."""
        sources = tuple(step.source for step in self.script if step.source)
        return {"target": self.target, "sheds": self.sheds, "guard": self.guard, "script": sources}

    def renamed(self, old: str, new: str) -> "BossPhase":
        target, sheds, guard = (
            tuple(new if name == old else name for name in names)
            for names in (self.target, self.sheds, self.guard)
        )
        script = (replace(each, source=new) if each.source == old else each for each in self.script)
        return replace(self, target=target, sheds=sheds, guard=guard, script=tuple(script))


@dataclass(frozen=True, slots=True)
class Boss:
    """A boss is its phases, in order. The other fields are for a game to vary; no file has them."""

    phases: Annotated[tuple[BossPhase, ...], Meta(max_length=MAX_PHASES)]
    mirrored: bool = False
    hit_size: Annotated[int, Meta(ge=1, le=10**6)] = HIT  # the damage that makes one hit
    blow: Annotated[int, Meta(ge=1, le=10**6)] = HIT  # the damage that a ball does

    def __post_init__(self) -> None:
        if not 1 <= len(self.phases) <= MAX_PHASES:
            raise LevelError("", _("A boss has at most {most} phases.").format(most=MAX_PHASES))
        shed: set[str] = set()
        for phase in self.phases:
            if gone := [name for name in phase.target if name in shed]:
                cause = _("“{name}” cannot be a target, since an earlier phase sheds it.")
                raise LevelError("target", cause.format(name=gone[0]))
            shed.update(phase.sheds)

    @property
    def hits(self) -> int:
        return sum(phase.hits for phase in self.phases)

    def renamed(self, old: str, new: str) -> "Boss":
        """Give the same boss for a level in which a group has another name."""
        return replace(self, phases=tuple(phase.renamed(old, new) for phase in self.phases))
