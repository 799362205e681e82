"""Everything that is asked of the store. Each function runs inside one transaction."""

import zlib
from sqlite3 import Connection
from typing import Any

import msgspec
from msgspec import msgpack

from brickout.games.protocol import LevelResult, Setup
from brickout.replay.file import LARGEST_UNPACKED, Replay, newer
from brickout.replay.recording import Chapter, digest_of
from brickout.storage.database import DamagedStoreError
from brickout.storage.records import TABLE_LENGTH, Progress, Record, Save, Table

_COLUMNS = ", ".join(Record.__struct_fields__)
_VALUES = ", ".join(f":{name}" for name in Record.__struct_fields__)
_BEST_FIRST = "ORDER BY score DESC, played_at"


def check(db: Connection) -> None:
    if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise DamagedStoreError


# Saves. One is kept in parts, so that an autosave writes only those that have changed.


def saves(db: Connection) -> list[Record]:
    return _records(db, "saves ORDER BY played_at DESC")


def put_save(db: Connection, save: Save) -> None:
    record, replay = save
    head = msgspec.structs.replace(replay, setup=Setup(), chapters=())
    parts = [(digest_of(msgpack.encode(each)), each) for each in (head, replay.setup)]
    chapters = [(chapter.digest, chapter) for chapter in replay.chapters]
    stored = dict(
        db.execute("SELECT position, digest FROM save_parts WHERE slot = ?", [record.slot])
    )
    for position, (digest, part) in enumerate([*parts, *chapters]):
        if stored.pop(position, None) != digest:
            row = record.slot, position, digest, zlib.compress(msgpack.encode(part), 1)
            db.execute("REPLACE INTO save_parts VALUES (?, ?, ?, ?)", row)
    surplus = [(record.slot, position) for position in stored]
    db.executemany("DELETE FROM save_parts WHERE slot = ? AND position = ?", surplus)
    db.execute(
        f"REPLACE INTO saves ({_COLUMNS}, slot) VALUES ({_VALUES}, :slot)",
        _row(record) | {"slot": record.slot},
    )


def get_save(db: Connection, slot: str) -> Save | None:
    if not (found := _records(db, "saves WHERE slot = ?", slot)):
        return None
    parts: list[bytes] = []
    for position, digest, packed in db.execute(
        "SELECT position, digest, CAST(packed AS BLOB) FROM save_parts WHERE slot = ? ORDER BY 1",
        [slot],
    ):
        part = zlib.decompressobj().decompress(packed or b"", LARGEST_UNPACKED)
        if position != len(parts) or digest != digest_of(part):
            raise DamagedStoreError
        parts.append(part)
    head, setup, *chapters = parts
    try:
        replay = msgspec.structs.replace(
            msgpack.decode(head, type=Replay),
            setup=msgpack.decode(setup, type=Setup),
            chapters=tuple(msgpack.decode(chapter, type=Chapter) for chapter in chapters),
        )
    except msgspec.ValidationError as error:  # its hashes hold, so it is as it was written
        raise newer() from error
    return Save(found[0], replay)


def drop_save(db: Connection, record: Record) -> None:
    """Unless another game has taken its slot since."""
    mine = "DELETE FROM saves WHERE slot = ? AND id = ?"
    if db.execute(mine, [record.slot, record.id]).rowcount:
        db.execute("DELETE FROM save_parts WHERE slot = ?", [record.slot])


# Scores.


def put_game(db: Connection, record: Record, entered: bool, has_replay: bool) -> None:
    db.execute(
        f"""REPLACE INTO games ({_COLUMNS}, entered, has_replay)
        VALUES ({_VALUES}, :entered, :has_replay)""",
        _row(record) | {"entered": entered, "has_replay": has_replay},
    )


def finish(db: Connection, record: Record, entered: bool, has_replay: bool) -> None:
    """The save gives way to the score, which takes the name that was last used."""
    last = _records(db, "games WHERE entered ORDER BY played_at DESC LIMIT 1")
    named = msgspec.structs.replace(record, name=last[0].name if last else "")
    put_game(db, named, entered, has_replay)
    drop_save(db, record)


def rename(db: Connection, record: Record, name: str) -> None:
    db.execute("UPDATE games SET name = ? WHERE id = ?", [name, record.id])


def scores(db: Connection, table: Table) -> list[Record]:
    within = "game = ? AND content = ? AND difficulty = ?"
    return _records(
        db, f"games WHERE entered AND {within} {_BEST_FIRST} LIMIT ?", *table, TABLE_LENGTH
    )


def all_scores(db: Connection) -> dict[Table, list[Record]]:
    tables: dict[Table, list[Record]] = {}
    for record in _records(db, f"games WHERE entered {_BEST_FIRST}"):
        tables.setdefault(record.table, []).append(record)
    return {table: records[:TABLE_LENGTH] for table, records in tables.items()}


# Replays.


def with_replays(db: Connection) -> list[Record]:
    """The latest first."""
    return _records(db, "games WHERE has_replay ORDER BY played_at DESC")


def forget_replay(db: Connection, record: Record) -> None:
    db.execute("UPDATE games SET has_replay = 0 WHERE id = ?", [record.id])
    db.execute("DELETE FROM games WHERE id = ? AND NOT entered", [record.id])


# Progress.


def add_result(db: Connection, result: LevelResult) -> None:
    db.execute(
        """INSERT INTO progress VALUES (?, ?, ?) ON CONFLICT (level) DO UPDATE
        SET stars = max(stars, excluded.stars), seconds = min(seconds, excluded.seconds)""",
        result,
    )


def progress(db: Connection) -> dict[str, Progress]:
    rows = db.execute("SELECT level, stars, seconds FROM progress")
    return msgspec.convert({level: best for level, *best in rows}, dict[str, Progress])


def _records(db: Connection, source: str, *values: object) -> list[Record]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM {source}", values)
    return msgspec.convert([dict(row) for row in rows], list[Record], strict=False)


def _row(record: Record) -> dict[str, Any]:
    return msgspec.structs.asdict(record)
