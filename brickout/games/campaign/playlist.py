"""A set of levels packed small, as a state carries it, and the par of a level that gives none."""

import zlib
from dataclasses import replace
from functools import lru_cache

import msgspec

from brickout.levels.kinds import hits_in
from brickout.levels.model import MAX_PAR, LevelSet
from brickout.levels.source import plain

MAX_UNPACKED = 8_000_000  # bytes; the limits of a set allow about 6,000,000
# Fitted to the handicapped bot's times over LBreakoutHD's levels.
PAR_SECONDS, PAR_SECONDS_PER_100_HITS = 35, 60


def pack(level_set: LevelSet) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(level_set))


@lru_cache(maxsize=4)
def unzip(packed: bytes) -> bytes:
    """Unlike the packed bytes, these are the same with every build of zlib."""
    stream = zlib.decompressobj()
    try:
        content = stream.decompress(packed, MAX_UNPACKED)
    except zlib.error as error:
        raise ValueError("the levels are damaged") from error
    if not stream.eof or stream.unused_data:
        raise ValueError("the levels are damaged or too large")
    return content


@lru_cache(maxsize=4)  # rewinding restores the same levels many times a second
def unpack(packed: bytes) -> LevelSet:
    """Names come out as plain text, since a snapshot may be a stranger's."""
    found = msgspec.msgpack.decode(unzip(packed), type=LevelSet)
    levels = tuple(
        replace(level, name=plain(level.name), author=plain(level.author), hint=plain(level.hint))
        for level in found.levels
    )
    return LevelSet(plain(found.name), levels, plain(found.version))


def estimated_par(bricks: str) -> int:
    return round_par(PAR_SECONDS + hits_in(bricks) * PAR_SECONDS_PER_100_HITS // 100)


def round_par(seconds: int) -> int:
    """Up to a multiple of five."""
    return min(max(-(-seconds // 5) * 5, 5), MAX_PAR)
