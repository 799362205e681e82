"""What the store holds: games, saved or finished, and the best results on levels."""

from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta

from brickout.games.catalogue import Entry
from brickout.games.protocol import Count, Difficulty, Setup, Status
from brickout.replay.file import Replay
from brickout.replay.recording import digest_of

TABLE_LENGTH = 10
LONGEST_NAME = 16  # characters


class Table(NamedTuple):
    """Games whose scores can be compared."""

    game: str
    content: str
    difficulty: Difficulty


class Record(msgspec.Struct, frozen=True, kw_only=True):
    """A game, as lists show it."""

    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{12}\Z")]  # of this sitting
    origin: str  # the id of its first sitting
    game: Annotated[str, Meta(pattern=r"^[a-z_]+\Z")]
    content: str  # see `content_of`
    title: str  # of the level set, if it is not the bundled one
    difficulty: Difficulty
    status: Status
    stage: Count
    score: Count
    seconds: Count
    rewound: bool
    slowed: bool
    played_at: Annotated[float, Meta(ge=0, lt=2**34)]  # seconds since 1970
    name: str = ""

    @property
    def slot(self) -> str:
        return slot_of(self.game, self.content)

    @property
    def table(self) -> Table:
        return Table(self.game, self.content, self.difficulty)


class Save(NamedTuple):
    record: Record
    replay: Replay  # the game goes on from `last`; one that is not recorded has no chapters


class Progress(NamedTuple):
    """The most stars and the shortest time, which may be from different games."""

    stars: Annotated[int, Meta(ge=0, le=3)]
    seconds: Count


def content_of(setup: Setup) -> str:
    """Empty for the bundled levels; the same for the same cells, whatever they are called."""
    if setup.levels:
        return digest_of(*(level.identity.encode() for level in setup.levels.levels)).hex()
    return digest_of(setup.picture).hex() if setup.picture else ""


def table_of(entry: Entry, setup: Setup) -> Table:
    difficulty = setup.difficulty if entry.difficulties else Difficulty.NORMAL
    return Table(entry.name, content_of(setup), difficulty)


def slot_of(game: str, content: str) -> str:
    """There is one save to a slot."""
    return f"{game}/{content}"
