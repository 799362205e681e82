"""What every game has in common, so that pause, saves, replays and `sim` are written once."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from hashlib import blake2b
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

import msgspec

from brickout.core.arrays import Ints
from brickout.core.interface import Core
from brickout.core.rng import Rng
from brickout.errors import BrickoutError
from brickout.games.command import Button, Command
from brickout.levels.kinds import Bonuses
from brickout.levels.model import LevelSet

MAX_SEED = 2**32 - 1
MAX_SEATS = 2
MAX_TIER = 10

# A snapshot may come from a stranger, so the numbers in a state say how large they can be.
Count = Annotated[int, msgspec.Meta(ge=0, le=10**12)]
Seats = Annotated[int, msgspec.Meta(ge=1, le=MAX_SEATS)]
Tier = Annotated[int, msgspec.Meta(ge=1, le=MAX_TIER)]
Name = Annotated[str, msgspec.Meta(max_length=32)]
Names = Annotated[tuple[Name, ...], msgspec.Meta(max_length=256)]
Day = Annotated[str, msgspec.Meta(max_length=10, pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$")]


class Status(StrEnum):
    """A game is in play until it has been won or lost."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


_PLAYING = Status.PLAYING  # looking a member up costs a tenth of a small game's tick


class Difficulty(StrEnum):
    """A difficulty chooses the tuning of the games that have several."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class SnapshotError(BrickoutError):
    """The bytes are not a state that this game can be in."""


@dataclass(frozen=True)
class Setup:
    """A setup is what is chosen before a game starts. A game ignores what it has no use for."""

    seed: int = 1
    stage: int = 1
    difficulty: Difficulty = Difficulty.NORMAL
    levels: LevelSet | None = None  # played in place of the bundled ones
    picture: bytes | None = None  # a Storm stage in place of the generated ones
    bonus_round: bool = False  # a short game inside the campaign: no choices, action at once
    players: Seats = 1  # for a game whose `Entry.for_two` is set
    bot_partner: bool = False  # the bot has the second seat; the rules never ask
    # Cascade's.
    tier: Tier = 1
    starter: Name = "plain"  # the starting paddle
    perks: Names | None = None  # those that can be offered; by default, all
    daily: Day | None = None  # a date that sets the seed and those three


class LevelResult(NamedTuple):
    """A result says how well a level was cleared."""

    identity: str  # `Level.identity`
    stars: int
    seconds: int


@dataclass(slots=True, kw_only=True)
class State:
    """A state holds everything that decides a game's future, its tuning numbers included.

    Each game adds fields to this. They are dataclasses, enums, integers, strings, lists, tuples,
    `bytearray` and `Ints`; never a float or a set. Ranges are checked on restoring, by
    `msgspec.Meta` and by a ValueError from `__post_init__` or `Game.bind`.

    Saves and replays keep snapshots for ever, by field name and enum value. A field with a default
    can be added freely. Any other change to a released state needs one of `Game.migrations`.
    """

    seed: Count
    rng: Rng
    ticks: Count = 0
    status: Status = Status.PLAYING
    stage: Annotated[int, msgspec.Meta(ge=1, le=10**6)] = 1
    score: Count = 0
    lives: Annotated[int, msgspec.Meta(ge=0, le=999)] = 1


class _Versioned(msgspec.Struct):
    """A state gets a `version` field with its first migration. Without one it is of version 1."""

    version: Annotated[int, msgspec.Meta(ge=1)] = 1


# It changes the map of a snapshot into that of the next version.
Migration = Callable[[dict[str, Any]], dict[str, Any]]
T = TypeVar("T")
StateT = TypeVar("StateT", bound=State)
EventT = TypeVar("EventT")


class Game(ABC, Generic[StateT, EventT]):
    """A game is a state, and the rules that take it from one tick to the next."""

    name: ClassVar[str]  # its row in the catalogue
    tick_rate: ClassVar[int]  # ticks a second
    buttons: ClassVar[Button]  # all that the rules read
    # Goes up with any change of logic that could make an old replay play differently.
    rules_version: ClassVar[int] = 1
    # The fields of the state that a release may change without that: its numbers and levels.
    tuned_fields: ClassVar[tuple[str, ...]] = ("tuning", "levels")
    state_type: type[StateT]
    migrations: ClassVar[tuple[Migration, ...]] = ()  # from version 1, from version 2, and so on

    def __init__(self, state: StateT, core: Core) -> None:
        self.state = state
        self.core = core
        # What happened in the latest tick, for sounds and effects. No later tick reads it.
        self.events: list[EventT] = []
        self.bind()

    @classmethod
    @abstractmethod
    def start(cls, setup: Setup, core: Core) -> Self:
        """Start a new game."""

    @classmethod
    def stage_count(cls, setup: Setup) -> int:
        """Give the highest stage that a game can start from."""
        return 1

    @classmethod
    def from_snapshot(cls, snapshot: bytes, core: Core) -> Self:
        game = cls.__new__(cls)
        game.core = core
        game.restore(snapshot)
        return game

    def bind(self) -> None:
        """Tie `core` to the arrays of `state`. This runs whenever either is replaced."""

    @abstractmethod
    def tick(self, command: Command, /) -> None:
        """Apply the rules of one tick. A game with several seats takes a command for each."""

    def step(self, command: Command, *others: Command) -> None:
        """Play one tick, with one command for each seat. A game that is over stands still."""
        self.events.clear()
        if self.state.status is _PLAYING:
            self.state.ticks += 1
            if others:
                self.tick(command, *others)
            else:  # a call with a star would cost a tenth of a small game's tick
                self.tick(command)

    @property
    def seats(self) -> int:
        """Give the number of commands that `step` takes."""
        return 1

    @property
    def over(self) -> bool:
        return self.state.status is not _PLAYING

    @property
    def waiting(self) -> bool:
        """Tell whether play stands still until the player serves."""
        return False

    def cleared_levels(self) -> Iterable[LevelResult]:
        """List the levels that the latest tick cleared, for the player's progress."""
        return ()

    def course(self) -> str:
        """Name the stage in play, so that it can be raced against a ghost of the same name.

        A game with `Entry.ghosts` has this, `work_left`, and a state with a `clock` and a `paddle`.
        """
        raise NotImplementedError

    def work_left(self) -> int:
        """Measure what is left of the stage in play, such as its bricks. At 0 it is cleared."""
        raise NotImplementedError

    def use_core(self, core: Core) -> None:
        """Carry on from this very tick on another core."""
        self.core = core
        self.bind()

    def snapshot(self) -> bytes:
        return encode(self.state)

    def restore(self, snapshot: bytes) -> None:
        """Take on a snapshot of any version so far. One that is refused changes nothing."""
        before = vars(self).copy()
        try:
            self.state = decode(self._migrated(snapshot), self.state_type)
            self.events = []
            self.bind()
        except (ValueError, msgspec.DecodeError, SnapshotError) as error:
            self.__dict__ = before
            raise SnapshotError(f"This is no state of {self.name}: {error}") from error

    @classmethod
    def _migrated(cls, snapshot: bytes) -> bytes:
        version = msgspec.msgpack.decode(snapshot, type=_Versioned).version
        if version > len(cls.migrations) + 1:
            raise ValueError("it is from a newer Brickout")
        for migrate in cls.migrations[version - 1 :]:
            version += 1
            try:
                state = migrate(msgspec.msgpack.decode(snapshot)) | {"version": version}
            except (LookupError, TypeError, AttributeError, ArithmeticError) as error:
                raise ValueError(f"it is not of version {version - 1}: {error!r}") from error
            snapshot = encode(state)
        return snapshot

    def canonical(self) -> bytes:
        """Encode the state as bytes that are the same on every machine."""
        return self.snapshot()

    def digest(self) -> str:
        """Hash the whole state. The hash is the same on every core and processor."""
        return blake2b(self.canonical(), digest_size=16).hexdigest()

    @abstractmethod
    def trace(self) -> dict[str, Any]:
        """Give the game's own fields of a line of `sim --trace`."""

    def summary(self) -> dict[str, Any]:
        """Give the line that `sim` and `replay --verify` end with."""
        state = self.state
        return {
            "game": self.name,
            "core": self.core.NAME,
            "seed": state.seed,
            "ticks": state.ticks,
            "status": state.status.value,
            "stage": state.stage,
            "score": state.score,
            "lives": state.lives,
            "digest": self.digest(),
        }


AnyGame = Game[Any, Any]


class Player(Protocol):
    """A player stands in for a person. It may read its game, and changes it only by commands."""

    def command(self) -> Command: ...


def encode(value: object) -> bytes:
    """Pack a state, a setup or anything else that is stored, as MessagePack."""
    return msgspec.msgpack.encode(value, enc_hook=_to_stored)


def decode(packed: bytes, kind: type[T]) -> T:
    """Unpack what `encode` made, checking every type and range on the way."""
    return msgspec.msgpack.decode(packed, type=kind, dec_hook=_from_stored)


def _to_stored(value: Ints | Bonuses) -> bytes | str:
    return value.letters() if isinstance(value, Bonuses) else Ints.tobytes(value)


def _from_stored(kind: type, value: object) -> Ints | Bonuses:
    if kind is Bonuses and isinstance(value, str):
        return Bonuses.from_letters(value)
    if kind is Ints and isinstance(value, bytes):
        return Ints(value)
    raise ValueError(f"expected {kind.__name__}")
