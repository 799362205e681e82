"""Reads either core's results into the forms that rules like."""

from collections.abc import Iterator
from struct import Struct

from brickout.core.events import EVENT_SIZE, SPLASH_SIZE, Contact, Event, Splash, Thing
from brickout.core.interface import Sweeper
from brickout.core.tables import Tables

_ROW = Struct(f"{EVENT_SIZE}i")
_SPLASH = Struct(f"{SPLASH_SIZE}i")
_THINGS = tuple(Thing)


def read_events(sweeper: Sweeper) -> list[Event]:
    """List the events of the latest step: ball after ball, and each ball's in order of time."""
    if not sweeper.event_count:
        return []
    rows = _ROW.iter_unpack(sweeper.events[: sweeper.event_count * EVENT_SIZE])
    return [Event(_THINGS[thing], *rest) for thing, *rest in rows]


def read_splashes(sweeper: Sweeper) -> list[Splash]:
    """List the splashes of the latest step, or the last `RECENT_SPLASHES` of them."""
    rows = sweeper.recent_splashes[: sweeper.splashes * SPLASH_SIZE]
    return list(map(Splash._make, _SPLASH.iter_unpack(rows)))


def predict(
    sweeper: Sweeper, tables: Tables, x: int, y: int, heading: int, *, bounces: int
) -> Iterator[Contact]:
    """Yield a ball's next contacts, as if it met no box and every brick stood and bounced it.

    The last is at an open edge, unless `bounces` run out first.
    """
    for _ in range(bounces + 1):
        contact = sweeper.cast(x, y, heading, False)
        yield contact
        if contact.thing is Thing.EDGE:
            return
        x, y, heading = contact.x, contact.y, tables.turns[contact.side][heading]
