"""What the store holds: games, saved or finished, and the best results on levels."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Annotated, NamedTuple, Self

import msgspec
from msgspec import Meta

from brickout.games.protocol import Count, Difficulty, Setup, Status
from brickout.levels.model import Level
from brickout.replay.file import Replay
from brickout.replay.ghost import Track
from brickout.replay.recording import digest_of
from brickout.storage.schema import VERSION_1_LEVELS
from brickout.text import plain

TABLE_LENGTH = 10
LONGEST_NAME = 16  # characters
CAMPAIGN = "campaign"
DAILY = "daily"  # the content of every daily run, so that they have a save and a table of their own


class Party(StrEnum):
    """This is who plays a game. Each party has saves and score tables of its own."""

    ALONE = "alone"
    TWO = "two"
    WITH_BOT = "with_bot"

    @classmethod
    def of(cls, setup: Setup) -> "Party":
        return cls.ALONE if setup.players == 1 else cls.WITH_BOT if setup.bot_partner else cls.TWO


class Table(NamedTuple):
    """Scores can be compared, and so share a table, when they agree in all of these."""

    game: str
    content: str
    difficulty: Difficulty
    rules_version: int
    party: Party = Party.ALONE


class Record(msgspec.Struct, frozen=True, kw_only=True):
    """A record describes a saved or finished game, as lists show it.

    A sitting lasts from starting or continuing a game to leaving it. Each has an id of its own and
    writes only its own rows, so two copies of the program never write over each other.
    """

    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{12}\Z")]  # of the sitting
    line: str  # shared by the sittings of one line of play, of which the latest has all the replay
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
    rules_version: Count  # under which the game began
    level_rewound: bool = False  # in the level that is being played
    level_slowed: bool = False
    entered: bool = False  # in a table of scores
    has_replay: bool = False
    party: Party = Party.ALONE

    @property
    def table(self) -> Table:
        return Table(self.game, self.content, self.difficulty, self.rules_version, self.party)


class Save(NamedTuple):
    """A save holds all that is needed to go on with a game."""

    record: Record
    replay: Replay  # the game goes on from `last`; one that is not recorded has no chapters


class Help(NamedTuple):
    """These are the things that can make a level's stars easier to win."""

    easy: bool = False
    rewound: bool = False
    slowed: bool = False
    partner: bool = False  # a second player, or the bot


class Result(NamedTuple):
    """A result is the most stars and the shortest time on one level, with the same help."""

    level: str  # see `level_key`
    stars: Annotated[int, Meta(ge=0, le=3)]
    seconds: Count
    help: Help = Help()


class Ghost(NamedTuple):
    """A ghost is the track of the fastest clear of a level. It needs no replay."""

    course: str  # see `Game.course`
    aided: bool  # it was rewound or slowed
    track: Track


class Progress(NamedTuple):
    """Progress sums up the results on one level."""

    stars: int
    unaided: int  # how many of them were won with no help
    seconds: int  # the shortest time with no help, or else with it
    help: Help  # that the other stars had

    @classmethod
    def of(cls, results: Sequence[Result]) -> Self:
        best = min(results, key=lambda each: (-each.stars, sum(each.help)))
        unaided = next((each for each in results if not any(each.help)), None)
        seconds = unaided.seconds if unaided else min(each.seconds for each in results)
        return cls(best.stars, unaided.stars if unaided else 0, seconds, best.help)


def level_key(level: int | str) -> str:
    """Name a bundled level by its number, which outlasts edits, and any other by its identity."""
    return f"{CAMPAIGN}/{level}" if isinstance(level, int) else level


def bundled_number(key: str) -> int | None:
    """Find the number of the bundled level that a key names, if it names one."""
    number = key.removeprefix(f"{CAMPAIGN}/")
    return int(number) if number != key and number.isdecimal() else None


def progress_on(progress: Mapping[str, Progress], level: Level) -> Progress | None:
    """Look up a level of a player's own set.

    Version 1 kept one result for a bundled level and its copies, so a copy still shows that.
    """
    identity = level.identity
    return progress.get(identity) or progress.get(VERSION_1_LEVELS.get(identity, ""))


def content_of(setup: Setup) -> str:
    """Hash what decides the score in a player's own levels or picture. Names are left out."""
    if setup.daily:
        return DAILY
    if not setup.levels:
        return digest_of(setup.picture).hex() if setup.picture else ""
    # A level with no par or bonus round adds neither, so its set keeps its table of version 1.
    parts = (
        level.identity
        + (f"({level.par},{level.bonus_round})" if level.par or level.bonus_round else "")
        for level in setup.levels.levels
    )
    return digest_of("".join(parts).encode()).hex()


def title_of(setup: Setup) -> str:
    return plain(setup.levels.name) if setup.levels else ""


def save_for(saves: Sequence[Record], game: str, setup: Setup) -> Record | None:
    """Find the party's latest save of these very levels, or else of a set by the same name."""
    saves = [each for each in saves if each.party is Party.of(setup)]
    content, title = content_of(setup), title_of(setup)
    same = (each for each in saves if (each.game, each.content) == (game, content))
    edited = (each for each in saves if title and (each.game, each.title) == (game, title))
    return next(same, None) or next(edited, None)
