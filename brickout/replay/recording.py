"""Records a game as its commands, in chapters that each begin with a snapshot."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from hashlib import blake2b
from itertools import starmap
from typing import Annotated

import msgspec
from msgspec import Meta

from brickout.games.command import Button, Command
from brickout.games.protocol import AnyGame, Seats

COMMAND = struct.Struct("<IIh")  # held, pressed, slide
CHAPTER_SECONDS = 10
MOST_TICKS = 4_000_000  # over nine hours at 120 a second
LARGEST_SNAPSHOT = 8 << 20  # bytes
SNAPSHOT_BUDGET = 12 << 20  # bytes for all of a recording's, beyond which chapters are joined

Snapshot = Annotated[bytes, Meta(max_length=LARGEST_SNAPSHOT)]
RulesVersion = Annotated[int, Meta(ge=0, le=10**6)]


class Chapter(msgspec.Struct, frozen=True, dict=True, omit_defaults=True):
    """A chapter is a snapshot and the commands that follow it. Seeking starts from the nearest."""

    rules_version: RulesVersion
    snapshot: Snapshot
    commands: bytes  # for each tick, one COMMAND for each seat
    seats: Seats = 1

    def __post_init__(self) -> None:
        if not self.commands or len(self.commands) % tick_size(self.seats):
            raise ValueError("a chapter holds the whole commands of one or more ticks")

    @property
    def ticks(self) -> int:
        return len(self.commands) // tick_size(self.seats)

    @cached_property
    def digest(self) -> bytes:
        return digest_of(msgspec.msgpack.encode(self))


def digest_of(*parts: bytes) -> bytes:
    return blake2b(b"".join(parts), digest_size=16).digest()


def tick_size(seats: int) -> int:
    """Give the bytes that the commands of one tick take."""
    return COMMAND.size * seats


def pack_commands(commands: Iterable[Command]) -> bytes:
    return b"".join(starmap(COMMAND.pack, commands))


def unpack_ticks(packed: bytes, game: AnyGame) -> Iterator[tuple[Command, ...]]:
    """Read each tick's commands, leaving out the buttons that the game does not have."""
    known = int(game.buttons)
    commands = starmap(
        _command,
        ((held & known, pressed & known, x) for held, pressed, x in COMMAND.iter_unpack(packed)),
    )
    return zip(*[commands] * game.seats, strict=True)


@lru_cache(maxsize=4096)  # making the flags costs a good part of a tick
def _command(held: int, pressed: int, slide: int) -> Command:
    return Command(Button(held), Button(pressed), slide)


class Recording:
    """A recording collects a game's commands from now on, after the chapters that led here."""

    def __init__(self, game: AnyGame, earlier: Sequence[Chapter] = ()) -> None:
        self._game = game
        self._closed = list(earlier)
        self._tick_size = tick_size(game.seats)
        self._chapter_ticks = CHAPTER_SECONDS * game.tick_rate
        self._snapshot = game.snapshot()  # of the open chapter
        self._commands = bytearray()
        if earlier and earlier[-1].rules_version == game.rules_version:
            self._reopen()

    def chapters(self) -> tuple[Chapter, ...]:
        """Return the chapters so far. A game too long for one replay loses its first ones."""
        chapters, game = self._closed.copy(), self._game
        if commands := bytes(self._commands):
            chapters.append(Chapter(game.rules_version, self._snapshot, commands, game.seats))
        while sum(len(each.commands) for each in chapters) > MOST_TICKS * COMMAND.size:
            del chapters[0]
        return tuple(chapters)

    def add(self, *commands: Command) -> None:
        """Record a command for each seat, after the tick that they drove."""
        self._commands += pack_commands(commands)
        if len(self._commands) >= self._chapter_ticks * self._tick_size:
            self._closed = list(self.chapters())
            self._snapshot, self._commands = self._game.snapshot(), bytearray()
            self._thin_out()

    def take_back(self, ticks: int) -> None:
        """Forget the commands of the latest ticks."""
        size = ticks * self._tick_size
        while size > len(self._commands):
            size -= len(self._commands)
            self._reopen()
        del self._commands[len(self._commands) - size :]

    def _reopen(self) -> None:
        last = self._closed.pop()
        self._snapshot, self._commands = last.snapshot, bytearray(last.commands)

    def _thin_out(self) -> None:
        """Join the shortest neighbours, until the snapshots are within their budget."""
        closed = self._closed
        while len(closed) > 1 and sum(len(each.snapshot) for each in closed) > SNAPSHOT_BUDGET:
            ticks = [each.ticks for each in closed]
            at = min(range(len(closed) - 1), key=lambda at: ticks[at] + ticks[at + 1])
            first, second = closed[at : at + 2]
            joined = first.commands + second.commands
            closed[at : at + 2] = [
                Chapter(first.rules_version, first.snapshot, joined, first.seats)
            ]
