"""What every game has in common, so that pause, saves, replays and `sim` are written once."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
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
from brickout.levels.model import LevelSet

MAX_SEED = 2**32 - 1

# A snapshot may come from a stranger, so the numbers in a state say how large they can be.
Count = Annotated[int, msgspec.Meta(ge=0, le=10**12)]


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Difficulty(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class SnapshotError(BrickoutError):
    """The bytes are not a state that this game can be in."""


@dataclass(frozen=True)
class Setup:
    """What is chosen before a game starts. A game ignores what it has no use for."""

    seed: int = 1
    stage: int = 1
    difficulty: Difficulty = Difficulty.NORMAL
    levels: LevelSet | None = None  # played in place of the bundled ones
    picture: bytes | None = None  # a Storm stage in place of the generated ones
    bonus_round: bool = False  # a short game inside the campaign: no choices, action at once


class LevelResult(NamedTuple):
    """How well a level was cleared."""

    identity: str  # `Level.identity`
    stars: int
    seconds: int


@dataclass(slots=True, kw_only=True)
class State:
    """Everything that decides a game's future, its tuning numbers included.

    Each game adds fields to this. They are dataclasses, enums, integers, strings, lists, tuples,
    `bytearray` and `Ints`; never a float or a set. Ranges are checked on restoring, by
    `msgspec.Meta` and by a ValueError from `__post_init__` or `Game.bind`.

    Saves and replays keep snapshots for ever, by field name and enum value. So a field that is
    added after a release has a default, and no name or value is given a new meaning.
    """

    seed: Count
    rng: Rng
    ticks: Count = 0
    status: Status = Status.PLAYING
    stage: Annotated[int, msgspec.Meta(ge=1, le=10**6)] = 1
    score: Count = 0
    lives: Annotated[int, msgspec.Meta(ge=0, le=999)] = 1


StateT = TypeVar("StateT", bound=State)
EventT = TypeVar("EventT")


class Game(ABC, Generic[StateT, EventT]):
    """A state, and the rules that take it from one tick to the next."""

    name: ClassVar[str]  # its row in the catalogue
    tick_rate: ClassVar[int]  # ticks a second
    buttons: ClassVar[Button]  # all that the rules read
    # Goes up with any change of logic that could make an old replay play differently.
    rules_version: ClassVar[int] = 1
    # The fields of the state that a release may change without that: its numbers and levels.
    tuned_fields: ClassVar[tuple[str, ...]] = ("tuning", "levels")
    state_type: type[StateT]

    def __init__(self, state: StateT, core: Core) -> None:
        self.state = state
        self.core = core
        # What happened in the latest tick, for sounds and effects. The rules never read it.
        self.events: list[EventT] = []
        self.bind()

    @classmethod
    @abstractmethod
    def start(cls, setup: Setup, core: Core) -> Self:
        """A new game."""

    @classmethod
    def stage_count(cls, setup: Setup) -> int:
        """The highest stage that a game can start from."""
        return 1

    @classmethod
    def from_snapshot(cls, snapshot: bytes, core: Core) -> Self:
        game = cls.__new__(cls)
        game.core = core
        game.restore(snapshot)
        return game

    def bind(self) -> None:
        """Tie `core` to the arrays of `state`. Runs whenever either is replaced."""

    @abstractmethod
    def tick(self, command: Command) -> None:
        """The rules of one tick of a game that is not over."""

    def step(self, command: Command) -> None:
        self.events.clear()
        if self.state.status is Status.PLAYING:
            self.state.ticks += 1
            self.tick(command)

    @property
    def over(self) -> bool:
        return self.state.status is not Status.PLAYING

    @property
    def waiting(self) -> bool:
        """Whether play stands still until the player serves."""
        return False

    def cleared_levels(self) -> Iterable[LevelResult]:
        """Those of the latest tick, for the player's progress."""
        return ()

    def use_core(self, core: Core) -> None:
        """Carry on from this very tick on another core."""
        self.core = core
        self.bind()

    def snapshot(self) -> bytes:
        return encode(self.state)

    def restore(self, snapshot: bytes) -> None:
        try:
            self.state = msgspec.msgpack.decode(snapshot, type=self.state_type, dec_hook=_to_ints)
            self.events = []
            self.bind()
        except (ValueError, msgspec.DecodeError) as error:
            raise SnapshotError(f"This is no state of {self.name}: {error}") from error

    def canonical(self) -> bytes:
        """The state, as bytes that are the same wherever it is."""
        return self.snapshot()

    def digest(self) -> str:
        """A hash of the whole state, the same on every core and processor."""
        return blake2b(self.canonical(), digest_size=16).hexdigest()

    @abstractmethod
    def trace(self) -> dict[str, Any]:
        """The game's own fields of a line of `sim --trace`."""

    def summary(self) -> dict[str, Any]:
        """The line that `sim` and `replay --verify` end with."""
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
    """Stands in for a person. It may read its game, and changes it only by commands."""

    def command(self) -> Command: ...


def encode(state: State) -> bytes:
    return msgspec.msgpack.encode(state, enc_hook=Ints.tobytes)


def _to_ints(_type: type, value: object) -> Ints:
    if not isinstance(value, bytes):
        raise ValueError("expected the bytes of an array")
    return Ints(value)
