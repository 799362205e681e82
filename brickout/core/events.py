"""What the swept core tells the rules: the rows of its event array, and what a cast meets."""

from enum import IntEnum
from typing import NamedTuple

from brickout.core.headings import PIXEL
from brickout.core.tables import Tables
from brickout.core.world import MAX_BALL_CELLS, MAX_BOXES

# A ball that has touched this many things in a tick waits for the next.
MAX_CONTACTS = 16
# It touches at most this many bodies at once, those in the first rows.
MAX_BODY_TOUCHES = MAX_BALL_CELLS + 1
# The most that it can touch at once: a row of bricks, those bodies, every box and a wall.
MAX_TOUCHES = MAX_BALL_CELLS + 1 + MAX_BODY_TOUCHES + MAX_BOXES + 1
MAX_EVENTS = 1 << 16
# A ball that crosses a gap in this many units or fewer is wedged. It slides for the rest of the
# tick, or it would spend its contacts on the two sides and never get out.
WEDGE = PIXEL // 8
# A ball that flies away from a body is touching it when they are within its speed >> SLACK_BITS.
SLACK_BITS = 5
RECENT = 256  # the length of `Sweeper.recent`
RECENT_SPLASHES = 64
# The cells and bodies that the splashes of one tick may look at. Any further splash is skipped.
SPLASH_BUDGET = 1 << 18


class Thing(IntEnum):
    """This enum tells what sort of thing a ball has touched."""

    BRICK = 0
    BOX = 1
    WALL = 2
    EDGE = 3  # an open one: the ball is lost
    BODY = 4


class Contact(NamedTuple):
    """A contact tells where a cast ends, and on what."""

    thing: Thing
    which: int  # the brick's cell, the row of a box or a body, or the Side of the field
    x: int  # the ball's centre at that moment
    y: int
    side: int  # the Side of the ball that touched


class Event(NamedTuple):
    """An event reports a contact in a step. The first five fields are those of a `Contact`."""

    thing: Thing
    which: int
    x: int
    y: int
    side: int
    ball: int  # its row, good until `Sweeper.remove_gone`
    kind: int  # of the thing
    damage: int  # the strength that a brick lost
    strength: int  # the strength that it has left

    @property
    def broke(self) -> bool:
        return self.damage > 0 and self.strength == 0


class Splash(NamedTuple):
    """This tells where a splash was, for light and sound."""

    x: int  # the ball's centre
    y: int
    radius: int  # in cells
    mode: int  # of the ball


EVENT_SIZE = len(Event._fields)
SPLASH_SIZE = len(Splash._fields)


def event_room(capacity: int, tables: Tables) -> int:
    """Count the event array's rows for so many balls. When it is full, contacts wait a tick."""
    if not tables.reports:  # no row is ever filled
        return MAX_TOUCHES
    return min(capacity * (MAX_CONTACTS + MAX_TOUCHES), MAX_EVENTS)
