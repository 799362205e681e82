"""The transition tables of the swept core: what a contact does, and where the ball goes next."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

from brickout.core.headings import HEADINGS, Side

OPEN = 255  # the kind of an edge that has no wall; a game's own kinds are below this
KINDS = 256
MAX_MODES = 256
MAX_AIMS = 256
DESTROY = 255  # enough damage for any brick


class Action(IntEnum):
    """Says what a ball does on contact. Of several things touched at once, the highest wins."""

    PASS = 0  # flies on; nothing passes a wall, which bounces it
    BOUNCE = 1
    SCATTER = 2  # leaves at a random heading
    STICK = 3  # turns as for a bounce, then waits to be released
    END = 4  # is gone, like a shot


class Report(IntEnum):
    """Says which contacts become events. All of them add to the counters."""

    NEVER = 0
    BREAK = 1  # those that break a brick
    ALWAYS = 2


class Reaction(NamedTuple):
    """Says what happens when a ball of some mode meets a brick, box or wall of some kind."""

    action: Action = Action.BOUNCE
    damage: int = 0  # taken from a brick's strength, 0 to 255
    spare: int = 0  # the chance of doing no damage, in percent
    report: Report = Report.ALWAYS


def fan(widest: int, narrowest: int = 0) -> list[int]:
    """Make a paddle's aim: one degree after another, up to `widest` at either tip."""
    return [degrees for degrees in range(-widest, widest + 1) if abs(degrees) >= narrowest]


class Tables:
    """Holds a game's transition tables. They never change, so they are kept out of the state.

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

        unused = bytes(Reaction(report=Report.NEVER)) * (OPEN - kinds)
        lost = bytes(Reaction(Action.END, report=Report.ALWAYS if report_losses else Report.NEVER))
        # The four bytes of a Reaction at 4 * (mode * KINDS + kind).
        self.reactions = b"".join(
            b"".join(bytes(react(mode, kind)) for kind in range(kinds)) + unused + lost
            for mode in range(modes)
        )

        # allowed[heading] is the nearest heading that is neither too level nor too upright.
        self.allowed = tuple(_limit(heading, off_upright, 90 - off_level) for heading in _ALL)
        # The next three go by the side of the ball that made the contact.
        # turns[side][heading] is the heading after a bounce.
        self.turns = tuple(
            tuple(self.allowed[_mirror(side, heading)] for heading in _ALL) for side in Side
        )
        # scatters[side][a random number below HEADINGS] is the heading after a scatter.
        self.scatters = tuple(self._ways_out(side) for side in Side)
        # aims[side][stretch] is the heading from a box's face.
        self.aims = tuple(
            tuple((90 * side + 180 + sense * degrees) % HEADINGS for degrees in aim)
            for side, sense in zip(Side, (-1, -1, 1, 1), strict=True)
        )

    def _ways_out(self, side: Side) -> tuple[int, ...]:
        away = [(90 * side + 180 + degrees) % HEADINGS for degrees in range(-89, 90)]
        ways = [heading for heading in away if self.allowed[heading] == heading]
        return tuple(ways[draw * len(ways) // HEADINGS] for draw in _ALL)


_ALL = range(HEADINGS)


def _mirror(side: Side, heading: int) -> int:
    return (180 * side + 180 - heading) % HEADINGS


def _limit(heading: int, least: int, most: int) -> int:
    """Keep a heading in its quadrant, from `least` to `most` degrees off upright."""
    rightward = min(heading, HEADINGS - heading)
    degrees = min(max(min(rightward, 180 - rightward), least), most)
    if rightward > 90:
        degrees = 180 - degrees
    return degrees if heading <= 180 else -degrees % HEADINGS
