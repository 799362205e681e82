"""The transition tables of the swept core: what a contact does, and where the ball goes next."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import lru_cache
from struct import Struct
from typing import NamedTuple

from brickout.core.headings import HEADINGS, Side

OPEN = 255  # the kind of an edge that has no wall; a game's own kinds are below this
KINDS = 256
MAX_MODES = 256
MAX_AIMS = 256
DESTROY = 255  # enough damage for any brick
KEEP = -1  # in place of a mode or a kind: no change
MAX_SPLASH = 16  # cells of radius


class Action(IntEnum):
    """An action is what a ball does on contact. Of several at once, the highest wins."""

    PASS = 0  # flies on; nothing passes a wall, which bounces it
    BOUNCE = 1
    SCATTER = 2  # leaves at a random heading
    STICK = 3  # turns as for a bounce, then waits to be released
    END = 4  # is gone, like a shot


class Report(IntEnum):
    """This enum says which contacts become events. All of them add to the counters."""

    NEVER = 0
    BREAK = 1  # those that break a brick
    ALWAYS = 2


class Reaction(NamedTuple):
    """A reaction says what happens when a ball of some mode meets a thing of some kind."""

    action: Action = Action.BOUNCE
    damage: int = 0  # taken from a brick's strength, 0 to 255
    spare: int = 0  # the chance of doing no damage, in percent
    report: Report = Report.ALWAYS
    # The extras.
    mode: int = KEEP  # the ball's next
    mark: int = KEEP  # the brick's next kind, if it still stands
    splash: int = 0  # a radius in cells, within which the other bricks are hit too
    splash_damage: int = 0
    splash_mark: int = KEEP  # the next kind of each brick that the splash leaves standing
    chance: int = 100  # of the mode, the mark and the splash together, in percent
    split: int = 0  # the chance of a new ball, in percent
    split_mode: int = KEEP  # of that ball, if it is not to be its parent's

    @property
    def has_extras(self) -> bool:
        return bool(self.mode != KEEP or self.mark != KEEP or self.splash or self.split)


_PACKED = Struct(f"{len(Reaction._fields) + 2}h")
_UNUSED = Reaction(report=Report.NEVER)


@lru_cache(maxsize=4096)
def _pack(reaction: Reaction, modes: int, kinds: int) -> bytes:
    """Check a reaction, and lay it out as the compiled core reads it."""
    byte, percent, mode, kind = (0, 255), (0, 100), (KEEP, modes - 1), (KEEP, kinds - 1)
    basics = (0, max(Action)), byte, byte, (0, max(Report))
    extras = mode, kind, (0, MAX_SPLASH), byte, kind, percent, percent, mode
    for name, value, (least, most) in zip(Reaction._fields, reaction, basics + extras, strict=True):
        if not (isinstance(value, int) and least <= value <= most):
            raise ValueError(f"a reaction's {name} must be a whole number from {least} to {most}")
    plain = reaction == Reaction(Action.BOUNCE, reaction.damage, report=Report.NEVER)
    return _PACKED.pack(*reaction, reaction.has_extras, reaction.damage if plain else -1)


def fan(widest: int, narrowest: int = 0) -> list[int]:
    """Make a paddle's aim: one degree after another, up to `widest` at either tip."""
    return [degrees for degrees in range(-widest, widest + 1) if abs(degrees) >= narrowest]


class Tables:
    """This holds a game's transition tables. They never change, so they are kept out of the state.

    `react(mode, kind)` is asked once for each pair. `aim` lists degrees from straight out, for
    equal stretches of a box's face from its left or top tip to the other. A bounce or a scatter
    leaves at least `off_level` degrees from level and `off_upright` degrees from upright.
    """

    def __init__(
        self,
        react: Callable[[int, int], Reaction],
        *,
        modes: int = 1,
        kinds: int = 1,
        aim: Sequence[int] = (0,),
        off_level: int = 0,
        off_upright: int = 0,
        report_losses: bool = True,
    ) -> None:
        if not (0 < modes <= MAX_MODES and 0 < kinds <= OPEN):
            raise ValueError(f"there are 1 to {MAX_MODES} modes and 1 to {OPEN} kinds")
        if not (0 < len(aim) <= MAX_AIMS and all(abs(degrees) < 90 for degrees in aim)):
            raise ValueError(f"an aim is 1 to {MAX_AIMS} angles of less than 90 degrees")
        if not (0 <= off_upright < 90 and 0 <= off_level < 90 - off_upright):
            raise ValueError("off_level and off_upright leave no heading to fly at")
        self.modes = modes
        self.kinds = kinds

        lost = Reaction(Action.END, report=Report.ALWAYS if report_losses else Report.NEVER)
        used = [[react(mode, kind) for kind in range(kinds)] for mode in range(modes)]
        # entries[mode][kind] is there for every byte, so that no kind can lead out of the table.
        rest = [_UNUSED] * (OPEN - kinds) + [lost]
        self.entries = [row + rest for row in used]
        self.reports = report_losses or any(each.report for row in used for each in row)
        self.has_extras = any(each.has_extras for row in used for each in row)
        packed_rest = _pack(_UNUSED, modes, kinds) * (OPEN - kinds) + _pack(lost, modes, kinds)
        self.packed = b"".join(
            part
            for row in used
            for part in (*[_pack(each, modes, kinds) for each in row], packed_rest)
        )

        # allowed[heading] is the nearest heading that is neither too level nor too upright.
        # The other three go by the side of the ball that made the contact:
        # turns[side][heading] is the heading after a bounce.
        # scatters[side][a random number below HEADINGS] is the heading after a scatter.
        self.allowed, self.turns, self.scatters = _headings(off_level, off_upright)
        # aims[side][stretch] is the heading from a box's face.
        self.aims = tuple(
            tuple((90 * side + 180 + sense * degrees) % HEADINGS for degrees in aim)
            for side, sense in zip(Side, (-1, -1, 1, 1), strict=True)
        )

    def reaction(self, mode: int, kind: int) -> Reaction:
        """Give back the entry for a ball's mode and a thing's kind."""
        if not (0 <= mode < self.modes and 0 <= kind < self.kinds):
            raise IndexError(f"the table has no entry for mode {mode} and kind {kind}")
        return self.entries[mode][kind]


_ALL = range(HEADINGS)
_Headings = tuple[int, ...]


@lru_cache(maxsize=32)
def _headings(
    off_level: int, off_upright: int
) -> tuple[_Headings, tuple[_Headings, ...], tuple[_Headings, ...]]:
    allowed = tuple(_limit(heading, off_upright, 90 - off_level) for heading in _ALL)
    turns = tuple(tuple(allowed[_mirror(side, heading)] for heading in _ALL) for side in Side)
    return allowed, turns, tuple(_ways_out(side, allowed) for side in Side)


def _ways_out(side: Side, allowed: _Headings) -> _Headings:
    away = [(90 * side + 180 + degrees) % HEADINGS for degrees in range(-89, 90)]
    ways = [heading for heading in away if allowed[heading] == heading]
    return tuple(ways[draw * len(ways) // HEADINGS] for draw in _ALL)


def _mirror(side: Side, heading: int) -> int:
    return (180 * side + 180 - heading) % HEADINGS


def _limit(heading: int, least: int, most: int) -> int:
    """Keep a heading in its quadrant, from `least` to `most` degrees off upright."""
    rightward = min(heading, HEADINGS - heading)
    degrees = min(max(min(rightward, 180 - rightward), least), most)
    if rightward > 90:
        degrees = 180 - degrees
    return degrees if heading <= 180 else -degrees % HEADINGS
