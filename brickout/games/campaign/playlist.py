"""A set of levels, packed small for a state to carry."""

import zlib
from dataclasses import replace
from functools import lru_cache

from brickout import files
from brickout.games.protocol import decode, encode
from brickout.levels.model import Level, LevelSet
from brickout.text import plain

MAX_UNPACKED = 8_000_000  # bytes; the limits of a set allow about 7,500,000


def pack(level_set: LevelSet) -> bytes:
    return zlib.compress(encode(level_set), 1)  # fast, since a key press waits


@lru_cache(maxsize=4)
def unzip(packed: bytes) -> bytes:
    """Give the set's MessagePack bytes which, unlike the packed ones, every zlib agrees on."""
    return files.unzip(packed, MAX_UNPACKED)


@lru_cache(maxsize=4)  # rewinding restores the same levels many times a second
def unpack(packed: bytes) -> LevelSet:
    found = decode(unzip(packed), LevelSet)
    levels = tuple(map(with_plain_text, found.levels))
    return LevelSet(plain(found.name), levels, plain(found.version))


def with_plain_text(level: Level) -> Level:
    """Remove control characters from a level's texts, since a snapshot may be a stranger's."""
    name, author, hint = map(plain, (level.name, level.author, level.hint))
    if (name, author, hint) == (level.name, level.author, level.hint) and not (
        level.groups or level.boss
    ):
        return level  # as nearly all are, and a copy would check its cells again
    groups = tuple(replace(group, name=plain(group.name)) for group in level.groups)
    if boss := level.boss:
        phases = (replace(phase, hint=plain(phase.hint)) for phase in boss.phases)
        boss = replace(boss, phases=tuple(phases))
    return replace(level, name=name, author=author, hint=hint, groups=groups, boss=boss)
