"""The folder of replays, which keeps the best and the latest games up to a total size."""

import time
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

from brickout.games.protocol import Status
from brickout.replay.file import SUFFIX
from brickout.storage import queries
from brickout.storage.records import Record

LATEST_KEPT = 20
LARGEST_FOLDER = 100_000_000  # bytes
ABANDONED_AFTER = 3600  # seconds, after which a half-written file has no writer


def path_of(folder: Path, record: Record) -> Path:
    return folder / f"{record.game}-{record.score}-{record.id}{SUFFIX}"


def latest(db: Connection) -> list[Record]:
    """List the newest replays. A game that was left and then continued counts once."""
    seen, records = set(), []
    for record in _with_replays(db):
        if record.status is not Status.PLAYING or record.line not in seen:
            records.append(record)
        seen.add(record.line)
    return records[:LATEST_KEPT]


def tidy(db: Connection, folder: Path) -> None:
    """Remove the replays that are no longer wanted. Files that the store does not list stay."""
    tables = queries.all_scores(db).values()
    ranked = [*enumerate(latest(db)), *(each for table in tables for each in enumerate(table))]
    # When room is short: the newest game, each table's first, the game before, each second...
    wanted = {record.id: record for _rank, record in sorted(ranked, key=lambda each: each[0])}
    room, kept = LARGEST_FOLDER, set()
    for record in wanted.values():
        if (size := _size(path_of(folder, record))) <= room:
            room -= size
            kept.add(record.id)
    for record in _with_replays(db):
        if record.id not in kept:
            path_of(folder, record).unlink(missing_ok=True)
            queries.forget_replay(db, record)
    for draft in folder.glob(".*.part"):
        with suppress(FileNotFoundError):
            if time.time() - draft.stat().st_mtime > ABANDONED_AFTER:
                draft.unlink()


def _with_replays(db: Connection) -> list[Record]:
    return [record for record in queries.games(db) if record.has_replay]


def _size(path: Path) -> int:
    with suppress(FileNotFoundError):
        return path.stat().st_size
    return 0
