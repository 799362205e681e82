"""Records a game as its commands, in chapters that each begin with a snapshot."""

import struct
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from hashlib import blake2b
from itertools import starmap
from typing import Annotated

import msgspec
from msgspec import Meta

from brickout.games.command import Button, Command
from brickout.games.protocol import AnyGame

COMMAND = struct.Struct("<IIh")  # held, pressed, slide
CHAPTER_SECONDS = 10
MOST_TICKS = 4_000_000  # over nine hours at 120 a second
LARGEST_SNAPSHOT = 8 << 20  # bytes
SNAPSHOT_BUDGET = 12 << 20  # bytes for all of a recording's, beyond which chapters are joined

Snapshot = Annotated[bytes, Meta(max_length=LARGEST_SNAPSHOT)]
RulesVersion = Annotated[int, Meta(ge=0, le=10**6)]


class Chapter(msgspec.Struct, frozen=True, dict=True):
    """A snapshot and the commands that follow it. Seeking starts from the nearest chapter."""

    rules_version: RulesVersion
    snapshot: Snapshot
    commands: bytes  # one COMMAND a tick

    def __post_init__(self) -> None:
        if not self.commands or len(self.commands) % COMMAND.size:
            raise ValueError("a chapter holds one or more whole commands")

    @property
    def ticks(self) -> int:
        return len(self.commands) // COMMAND.size

    @cached_property
    def digest(self) -> bytes:
        return digest_of(msgspec.msgpack.encode(self))


def digest_of(*parts: bytes) -> bytes:
    return blake2b(b"".join(parts), digest_size=16).digest()


def unpack_commands(packed: bytes, buttons: Button) -> Iterator[Command]:
    """Read packed commands, leaving out the buttons that the game does not have."""
    known = int(buttons)
    return starmap(
        _command,
        ((held & known, pressed & known, x) for held, pressed, x in COMMAND.iter_unpack(packed)),
    )


@lru_cache(maxsize=4096)  # making the flags costs a good part of a tick
def _command(held: int, pressed: int, slide: int) -> Command:
    return Command(Button(held), Button(pressed), slide)


class Recording:
    """Collects a game's commands from its present state on, after the chapters that led there."""

    def __init__(self, game: AnyGame, earlier: Sequence[Chapter] = ()) -> None:
        self._game = game
        self._closed = list(earlier)
        self._chapter_ticks = CHAPTER_SECONDS * game.tick_rate
        self._snapshot = game.snapshot()  # of the open chapter
        self._commands = bytearray()
        if earlier and earlier[-1].rules_version == game.rules_version:
            self._reopen()

    def chapters(self) -> tuple[Chapter, ...]:
        """Return the chapters so far. A game too long for one replay loses its first ones."""
        chapters = self._closed.copy()
        if commands := bytes(self._commands):
            chapters.append(Chapter(self._game.rules_version, self._snapshot, commands))
        while sum(len(each.commands) for each in chapters) > MOST_TICKS * COMMAND.size:
            del chapters[0]
        return tuple(chapters)

    def add(self, command: Command) -> None:
        """Record a command, after the tick that it drove."""
        self._commands += COMMAND.pack(*command)
        if len(self._commands) >= self._chapter_ticks * COMMAND.size:
            self._closed = list(self.chapters())
            self._snapshot, self._commands = self._game.snapshot(), bytearray()
            self._thin_out()

    def take_back(self, ticks: int) -> bytes:
        """Forget the latest commands, and return them."""
        taken = b""
        while wanted := ticks * COMMAND.size - len(taken):
            if not self._commands:
                self._reopen()
            taken = bytes(self._commands[-wanted:]) + taken
            del self._commands[-wanted:]
        return taken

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
            closed[at : at + 2] = [Chapter(first.rules_version, first.snapshot, joined)]
