"""What happens in Cascade besides the engine's events. Perks answer these, and so does the scene.

Places and lengths are in pixels. `perk` names what did it.
"""

from brickout.games.breakout.events import Event, Placed
from brickout.games.cascade.state import RoundResult, Tally

Point = tuple[int, int]


# What sets perks off.


class Laid(Placed):
    """A round's wall has been laid."""


class Served(Placed):
    """A lead ball has left a paddle's hold: at a serve, or after a catch."""

    seat: int
    heading: int
    caught: bool


class Returned(Placed):
    """A paddle has sent a lead ball back. This follows its `PaddleHit`."""

    seat: int
    offset: int  # from -100 at the left tip to 100 at the right
    heading: int


class Struck(Placed):
    """A lead ball has struck the wall or the boss."""

    nth: int  # of this trip, from 1
    banked: bool
    drilling: bool


class Beat(Placed):
    """A quarter of a second of play has passed. The place is that of a lead ball."""

    tally: Tally


class Unearthed(Placed):
    """The brick that held a prize has broken."""

    perk: str


class Dropped(Placed):
    """The last lead ball has fallen. Unless a perk saves it, `LifeLost` follows."""


# What perks do.


class PerkActed(Placed):
    """A perk has acted, or has made something else stronger. `state.acts` counts these."""

    perk: str


class Exploded(Placed):
    """A blast has dug a crater."""

    perk: str
    radius: int


class BeamCut(Placed):
    """A beam has cut from this place to `end`."""

    perk: str
    end: Point
    width: int


class Ignited(Placed):
    """A fire has been lit, and will spread about as far as `reach`."""

    perk: str
    reach: int


class BoltStruck(Placed):
    """Lightning has jumped along `path`, and ended at this place."""

    perk: str
    path: list[Point]


class Sprayed(Placed):
    """New sparks have set off."""

    perk: str
    sparks: int


class Rescued(Placed):
    """A fallen lead ball is on its way up again."""

    perk: str


class LifeGained(Event):
    """There is one more life."""


# The course of a round.


class Flared(Placed):
    """Nothing has broken for a while, so a paddle has shot at the bricks."""


class Swept(Event):
    """This is what all the sparks did in one tick."""

    brick_hits: int
    broken: int
    paddle_hits: int
    split_at: Point | None  # where one of them split, if any did
    splashes: int  # `read_splashes(round.swarm.sweeper)` says where


class Crept(Event):
    """The wall has moved down by so many rows of the grid, or up if that is negative."""

    rows: int


class BossTired(Event):
    """The fight has lasted so long that the boss takes double damage from now on."""


class Crushed(Event):
    """The wall has reached the deadline. `LifeLost` follows."""


class CollapseBegan(Event):
    """The round is won, and the rest of the wall begins to fall."""


class RoundCleared(Event):
    """The last row has fallen."""

    result: RoundResult


class Offered(Event):
    """There are new `state.offers`, for the first of `state.pickers`."""


class Picked(Event):
    """A seat has picked a perk, which now has this rank."""

    seat: int
    perk: str
    rank: int
