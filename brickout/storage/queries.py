"""All that is asked of the store, and every change that can be made to it.

A change is plain data, so that it can wait in a file while the store is locked. Making the same
changes a second time does no harm.
"""

import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from sqlite3 import Connection
from typing import Any, Literal, TypeVar

import msgspec
from msgspec.structs import astuple, replace

from brickout.files import unzip
from brickout.games.protocol import Setup, Status, decode, encode
from brickout.replay.file import LARGEST_UNPACKED, Replay, newer
from brickout.replay.ghost import Track
from brickout.replay.recording import Chapter, digest_of
from brickout.storage.records import TABLE_LENGTH, Ghost, Progress, Record, Result, Save, Table
from brickout.storage.runs import Run

T = TypeVar("T")

DAILY_GHOSTS = 168  # rounds, which are two weeks of whole daily runs; older ones go
_FIELDS = Record.__struct_fields__
_COLUMNS = ", ".join(_FIELDS)


class DamagedStoreError(Exception):
    """The store holds something that Brickout cannot have written."""


def check(db: Connection) -> None:
    if db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise DamagedStoreError


def copy(source: Connection, target: Connection) -> None:
    """Fill an empty store from another, checking every record on the way."""
    put_records(target, "games", games(source)[::-1])
    put_records(target, "saves", saves(source)[::-1])
    put_results(target, results(source))
    put_ghosts(target, ghosts(source))
    put_runs(target, runs(source)[::-1])
    parts = source.execute("SELECT id, position, digest, packed FROM save_parts").fetchall()
    target.executemany("INSERT INTO save_parts VALUES (?, ?, ?, ?)", parts)


def _checked(rows: Iterable[Any], kind: type[T], salvaging: bool) -> list[T]:
    return _read_each(rows, partial(msgspec.convert, type=kind, strict=False), salvaging)


def _read_each(rows: Iterable[Any], read: Callable[[Any], T], salvaging: bool) -> list[T]:
    """Read every row. A damaged one raises an error, unless salvage is to pass over it."""
    found, passed_over = [], (ValueError, msgspec.DecodeError) if salvaging else ()
    for row in rows:
        with suppress(*passed_over):
            found.append(read(row))
    return found


# Games and saves.


def saves(db: Connection, salvaging: bool = False) -> list[Record]:
    """List the saved games, the latest first."""
    return _records(db, "saves ORDER BY serial DESC", salvaging=salvaging)


def games(db: Connection, salvaging: bool = False) -> list[Record]:
    """List the games that have a score or a replay, the latest first."""
    return _records(db, "games ORDER BY serial DESC", salvaging=salvaging)


def last_score(db: Connection) -> Record | None:
    return next(iter(_records(db, "games WHERE entered ORDER BY serial DESC LIMIT 1")), None)


def all_scores(db: Connection) -> dict[Table, list[Record]]:
    """List each table's best scores. Of two that tie, the earlier comes first."""
    tables: dict[Table, list[Record]] = {}
    for record in _records(db, "games WHERE entered ORDER BY score DESC, serial"):
        tables.setdefault(record.table, []).append(record)
    return {table: records[:TABLE_LENGTH] for table, records in tables.items()}


def put_records(
    db: Connection, table: Literal["games", "saves"], records: Iterable[Record]
) -> None:
    places = ", ".join("?" * len(_FIELDS))
    db.executemany(f"REPLACE INTO {table} ({_COLUMNS}) VALUES ({places})", map(astuple, records))


def forget_replay(db: Connection, record: Record) -> None:
    db.execute("UPDATE games SET has_replay = 0 WHERE id = ?", [record.id])
    db.execute("DELETE FROM games WHERE id = ? AND NOT entered", [record.id])


def _records(db: Connection, source: str, *values: object, salvaging: bool = False) -> list[Record]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM {source}", values).fetchall()
    return _checked((dict(zip(_FIELDS, row, strict=True)) for row in rows), Record, salvaging)


# A save is kept in parts, so that an autosave writes only those that have changed.


def put_parts(db: Connection, save: Save) -> None:
    record, replay = save
    head = replace(replay, setup=Setup(), chapters=())
    parts = [(digest_of(encode(each)), each) for each in (head, replay.setup)]
    chapters = [(chapter.digest, chapter) for chapter in replay.chapters]
    stored = dict(db.execute("SELECT position, digest FROM save_parts WHERE id = ?", [record.id]))
    for position, (digest, part) in enumerate([*parts, *chapters]):
        if stored.pop(position, None) != digest:
            row = record.id, position, digest, zlib.compress(encode(part), 1)
            db.execute("REPLACE INTO save_parts VALUES (?, ?, ?, ?)", row)
    surplus = [(record.id, position) for position in stored]
    db.executemany("DELETE FROM save_parts WHERE id = ? AND position = ?", surplus)


def get_save(db: Connection, saved: Record) -> Save | None:
    """Read a save as it is now, or None if it has gone."""
    if not (found := _records(db, "saves WHERE id = ?", saved.id)):
        return None
    parts: list[bytes] = []
    for position, digest, packed in db.execute(
        "SELECT position, digest, CAST(packed AS BLOB) FROM save_parts WHERE id = ? ORDER BY 1",
        [saved.id],
    ).fetchall():
        try:
            part = unzip(packed or b"", LARGEST_UNPACKED)
        except ValueError as error:
            raise DamagedStoreError from error
        if position != len(parts) or digest != digest_of(part):
            raise DamagedStoreError
        parts.append(part)
    if len(parts) < 2:
        raise DamagedStoreError
    head, setup, *chapters = parts
    try:
        replay = replace(
            decode(head, Replay),
            setup=decode(setup, Setup),
            chapters=tuple(decode(chapter, Chapter) for chapter in chapters),
        )
    except msgspec.ValidationError as error:  # its hashes hold, so it is as it was written
        raise newer() from error
    return Save(found[0], replay)


def _drop_save(db: Connection, record: Record) -> None:
    db.execute("DELETE FROM saves WHERE id = ?", [record.id])
    db.execute("DELETE FROM save_parts WHERE id = ?", [record.id])


# Stars.


def results(db: Connection, salvaging: bool = False) -> list[Result]:
    columns = "level, stars, seconds, easy, rewound, slowed, partner"
    rows = db.execute(f"SELECT {columns} FROM progress").fetchall()
    return _checked(((*row[:3], row[3:]) for row in rows), Result, salvaging)


def put_results(db: Connection, found: Iterable[Result]) -> None:
    db.executemany(
        """INSERT INTO progress VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (level, easy, rewound, slowed, partner) DO UPDATE
        SET stars = max(stars, excluded.stars), seconds = min(seconds, excluded.seconds)""",
        [(each.level, each.stars, each.seconds, *each.help) for each in found],
    )


def progress(db: Connection) -> dict[str, Progress]:
    by_level: dict[str, list[Result]] = {}
    for result in results(db):
        by_level.setdefault(result.level, []).append(result)
    return {level: Progress.of(found) for level, found in by_level.items()}


# Ghosts.


def ghosts(db: Connection, salvaging: bool = False) -> list[Ghost]:
    rows = db.execute("SELECT course, aided, ticks, track FROM ghosts ORDER BY rowid").fetchall()
    named = [
        (course, aided, {"ticks": ticks, "packed": track}) for course, aided, ticks, track in rows
    ]
    return _checked(named, Ghost, salvaging)


def ghost_on(db: Connection, course: str) -> Track | None:
    row = db.execute("SELECT ticks, track FROM ghosts WHERE course = ?", [course]).fetchone()
    return row and Track(*row)


def put_ghosts(db: Connection, found: Iterable[Ghost]) -> None:
    """Keep the fastest on each course. One that had no help is never beaten by one that had."""
    db.executemany(
        """INSERT INTO ghosts VALUES (?, ?, ?, ?) ON CONFLICT (course) DO UPDATE
        SET aided = excluded.aided, ticks = excluded.ticks, track = excluded.track
        WHERE (excluded.aided, excluded.ticks) < (aided, ticks)""",
        [(course, aided, *astuple(track)) for course, aided, track in found],
    )


# Runs of Cascade.


def runs(db: Connection, salvaging: bool = False) -> list[Run]:
    """List the runs, the one that was begun last first."""
    rows = db.execute("SELECT CAST(run AS BLOB) FROM runs ORDER BY serial DESC").fetchall()
    return _read_each(rows, lambda row: msgspec.json.decode(row[0] or b"", type=Run), salvaging)


def put_runs(db: Connection, found: Iterable[Run]) -> None:
    db.executemany(
        "INSERT INTO runs (id, run) VALUES (?, ?) "
        "ON CONFLICT (id) DO UPDATE SET run = excluded.run",
        [(run.id, msgspec.json.encode(run).decode()) for run in found],
    )


# Changes.


class PutSave(msgspec.Struct, tag=True):
    """A sitting saves its game. If it was rewound out of its ending, that score is withdrawn."""

    save: Save

    def apply(self, db: Connection) -> None:
        """List the save. Packing its parts is slow, and is left to `put_parts`."""
        put_records(db, "saves", [self.save.record])
        ended = "DELETE FROM games WHERE id = ? AND status != ?"
        db.execute(ended, [self.save.record.id, Status.PLAYING])


class DropSave(msgspec.Struct, tag=True):
    """A save goes, unless another copy of the game has played on in it since it was read."""

    saved: Record
    heir: str = ""  # the line of play that continues it, and so stands for its replays too

    def apply(self, db: Connection) -> None:
        if _records(db, "saves WHERE id = ?", self.saved.id) == [self.saved]:
            _drop_save(db, self.saved)
            if self.heir:
                db.execute("UPDATE games SET line = ? WHERE line = ?", [self.heir, self.saved.line])
                moved = "UPDATE OR IGNORE runs SET id = ? WHERE id = ?"
                db.execute(moved, [self.heir, self.saved.id])


class PutGame(msgspec.Struct, tag=True):
    """A game is listed with its replay. If it has ended, its save gives way to its score."""

    record: Record

    def apply(self, db: Connection) -> None:
        put_records(db, "games", [self.record])
        if self.record.status is not Status.PLAYING:
            _drop_save(db, self.record)


class Rename(msgspec.Struct, tag=True):
    """A score is given its player's name."""

    id: str
    name: str

    def apply(self, db: Connection) -> None:
        db.execute("UPDATE games SET name = ? WHERE id = ?", [self.name, self.id])


class AddResult(msgspec.Struct, tag=True):
    """A cleared level's stars and time are kept, where they beat the best so far."""

    result: Result

    def apply(self, db: Connection) -> None:
        put_results(db, [self.result])


class AddGhost(msgspec.Struct, tag=True):
    """A cleared level's track is kept, if it beats the best so far."""

    ghost: Ghost

    def apply(self, db: Connection) -> None:
        put_ghosts(db, [self.ghost])
        daily = "SELECT rowid FROM ghosts WHERE course LIKE 'cascade/%' ORDER BY rowid DESC"
        db.execute(f"DELETE FROM ghosts WHERE rowid IN ({daily} LIMIT -1 OFFSET ?)", [DAILY_GHOSTS])


class PutRun(msgspec.Struct, tag=True):
    """A run of Cascade is brought up to date, and keeps its place in the history."""

    run: Run

    def apply(self, db: Connection) -> None:
        put_runs(db, [self.run])


Change = PutSave | DropSave | PutGame | Rename | AddResult | AddGhost | PutRun
