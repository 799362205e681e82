"""The replay file. It may come from a stranger, so every size is checked before it is spent."""

import lzma
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from brickout.files import read_limited, write_atomically
from brickout.games.catalogue import GAMES
from brickout.games.protocol import AnyGame, Count, Setup, decode, encode
from brickout.i18n import _
from brickout.replay.guard import ReplayError, blaming_the_replay, damaged
from brickout.replay.recording import (
    MOST_TICKS,
    Chapter,
    Recording,
    RulesVersion,
    Snapshot,
    digest_of,
)
from brickout.text import plain

SUFFIX = ".replay"
MAGIC = b"BRICKOUT REPLAY\n"
VERSION = 1
HEADER = struct.Struct("<16sH16s")  # MAGIC, VERSION, a hash of the commands
LARGEST_FILE = 32 << 20  # bytes
LARGEST_UNPACKED = 80 << 20
MOST_CHAPTERS = 20_000
# The compressor's dictionary reaches the snapshot before, so what two share is stored once.
PACKING = [{"id": lzma.FILTER_LZMA2, "preset": 2, "dict_size": 8 << 20}]
UNPACKER_MEMORY = 80 << 20  # bytes; enough for xz's highest preset


class Replay(msgspec.Struct, frozen=True, kw_only=True):
    """A replay is a whole recorded game: its setup, its inputs with snapshots, and its end."""

    game: Annotated[str, Meta(max_length=40)]
    setup: Setup
    chapters: Annotated[tuple[Chapter, ...], Meta(max_length=MOST_CHAPTERS)]
    rules_version: RulesVersion  # of the last state
    last: Snapshot
    score: Count
    rewound: bool = False
    slowed: bool = False
    by_person: bool = True

    @property
    def ticks(self) -> int:
        return sum(chapter.ticks for chapter in self.chapters)

    @property
    def tick_rate(self) -> int:
        return GAMES[self.game].rules.tick_rate

    def inputs_hash(self) -> bytes:
        """Hash all the commands, so that even a change with no effect on the game is noticed."""
        return digest_of(*(chapter.commands for chapter in self.chapters))


class _Stamp(msgspec.Struct):
    """These fields are read first, since a newer version's setup might be taken for damage."""

    game: str
    rules_version: int


def replay_of(game: AnyGame, setup: Setup, recording: Recording | None, **marks: bool) -> Replay:
    """Make the replay of a game so far. The marks are `rewound`, `slowed` and `by_person`."""
    return Replay(
        game=game.name,
        setup=setup,
        chapters=recording.chapters() if recording else (),
        rules_version=game.rules_version,
        last=game.snapshot(),
        score=game.state.score,
        **marks,
    )


def encode_replay(replay: Replay) -> bytes:
    packed = lzma.compress(encode(replay), filters=PACKING)
    return HEADER.pack(MAGIC, VERSION, replay.inputs_hash()) + packed


def write_replay(path: Path, replay: Replay) -> None:
    write_atomically(path, encode_replay(replay))


def read_replay(path: Path) -> Replay:
    content = read_limited(path, LARGEST_FILE)
    with naming(path):
        return decode_replay(content)


def is_replay(path: Path) -> bool:
    """Tell whether a file is meant as a replay, by its name or else by how it begins."""
    if path.suffix.lower() == SUFFIX:
        return True
    with suppress(OSError), path.open("rb") as file:
        return file.read(len(MAGIC)) == MAGIC
    return False


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name before a refusal."""
    try:
        yield
    except ReplayError as error:
        raise ReplayError(f"{plain(str(path))}: {error}") from error


def decode_replay(content: bytes) -> Replay:
    """Unpack a replay file within its size limits. Its snapshots stay bytes, and are not run."""
    if not content.startswith(MAGIC):
        raise ReplayError(_("This is not a Brickout replay."))
    if len(content) < HEADER.size:
        raise _cut_short()
    _magic, version, inputs_hash = HEADER.unpack_from(content)
    if version > VERSION:
        raise newer()
    if version < 1:
        raise damaged("there is no version 0")
    with blaming_the_replay():
        body = _unpack(content[HEADER.size :])
        stamp = decode(body, _Stamp)
    _check_rules(stamp.game, stamp.rules_version)
    with blaming_the_replay():
        replay = decode(body, Replay)
    if replay.ticks > MOST_TICKS:
        message = _("The replay is longer than the limit of {limit:,} ticks.")
        raise ReplayError(message.format(limit=MOST_TICKS))
    if replay.inputs_hash() != inputs_hash:
        raise ReplayError(_("The replay's inputs have been changed since it was recorded."))
    check_known(replay)
    return replay


def check_known(replay: Replay) -> None:
    """Refuse a game, or rules, that this version has never heard of."""
    versions = [replay.rules_version, *(each.rules_version for each in replay.chapters)]
    _check_rules(replay.game, max(versions))


def _check_rules(game: str, version: int) -> None:
    if game not in GAMES or version > GAMES[game].rules.rules_version:
        raise newer()


def newer() -> ReplayError:
    """Make the refusal of a file that a later version wrote."""
    return ReplayError(_("This is from a newer Brickout. Update the game to open it."))


def _unpack(packed: bytes) -> bytes:
    unpacker = lzma.LZMADecompressor(lzma.FORMAT_XZ, UNPACKER_MEMORY)
    body = unpacker.decompress(packed, LARGEST_UNPACKED + 1)
    if len(body) > LARGEST_UNPACKED:
        message = _("The replay unpacks to more than the limit of {limit:,} bytes.")
        raise ReplayError(message.format(limit=LARGEST_UNPACKED))
    if not unpacker.eof:
        raise _cut_short()
    if unpacker.unused_data:
        raise damaged("there is more after its end")
    return body


def _cut_short() -> ReplayError:
    return ReplayError(_("The replay is cut short. Copy or download it again."))
