"""The SQLite file: its schema, its transactions, and what each of its failures means."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from brickout.errors import BrickoutError
from brickout.i18n import _

VERSION = 1
APPLICATION_ID = int.from_bytes(b"Brko")
PATIENCE = 15  # seconds to wait for another copy of the game to finish writing

_RECORD = """id TEXT NOT NULL, origin TEXT NOT NULL, game TEXT NOT NULL, content TEXT NOT NULL,
    title TEXT NOT NULL, difficulty TEXT NOT NULL, status TEXT NOT NULL, stage INTEGER NOT NULL,
    score INTEGER NOT NULL, seconds INTEGER NOT NULL, rewound INTEGER NOT NULL,
    slowed INTEGER NOT NULL, played_at REAL NOT NULL, name TEXT NOT NULL"""
SCHEMA = (
    "PRAGMA auto_vacuum = FULL",
    "BEGIN IMMEDIATE",
    f"""CREATE TABLE IF NOT EXISTS games ({_RECORD},
    entered INTEGER NOT NULL DEFAULT 0, has_replay INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (id))""",
    f"CREATE TABLE IF NOT EXISTS saves ({_RECORD}, slot TEXT PRIMARY KEY)",
    """CREATE TABLE IF NOT EXISTS save_parts (slot TEXT NOT NULL, position INTEGER NOT NULL,
    digest BLOB NOT NULL, packed BLOB NOT NULL, PRIMARY KEY (slot, position))""",
    """CREATE TABLE IF NOT EXISTS progress (level TEXT PRIMARY KEY, stars INTEGER NOT NULL,
    seconds INTEGER NOT NULL)""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
    "COMMIT",
)
# The statements are fixed, so a plain error or a broken constraint means that the tables are wrong.
_SIGNS_OF_DAMAGE = {
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
}


class DamagedStoreError(Exception):
    pass


class NewerStoreError(BrickoutError):
    pass


@contextmanager
def transaction(path: Path, write: bool) -> Iterator[sqlite3.Connection]:
    """All or nothing. A store that does not exist reads as an empty one, and is not made."""
    try:
        if write:
            path.parent.mkdir(parents=True, exist_ok=True)
        with closing(_connect(path, write)) as connection:
            connection.row_factory = sqlite3.Row
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection
            connection.execute("COMMIT")
    except (ValueError, msgspec.DecodeError, zlib.error) as error:
        raise DamagedStoreError from error
    except sqlite3.DatabaseError as error:
        # Text that is not UTF-8 gives an error without a code.
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _SIGNS_OF_DAMAGE:
            raise DamagedStoreError from error
        raise _unusable(path, str(error)) from error
    except OSError as error:
        raise _unusable(path, error.strerror) from error


def _connect(path: Path, write: bool) -> sqlite3.Connection:
    place = path if write or path.is_file() else ":memory:"
    connection = sqlite3.connect(place, PATIENCE, isolation_level=None)
    try:
        if _is_blank(connection, path):
            if not write:
                connection.close()
                connection = sqlite3.connect(":memory:", isolation_level=None)
            for statement in SCHEMA:
                connection.execute(statement)
    except BaseException:
        connection.close()
        raise
    return connection


def _is_blank(connection: sqlite3.Connection, path: Path) -> bool:
    application, version, tables = connection.execute(
        """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
        FROM pragma_application_id, pragma_user_version"""
    ).fetchone()
    if not (application or version or tables):
        return True
    if application != APPLICATION_ID or version < 1:
        raise DamagedStoreError
    if version > VERSION:
        message = _("{path}: is from a newer Brickout, and is left as it is.")
        raise NewerStoreError(message.format(path=path))
    return False


def _unusable(path: Path, cause: str | None) -> BrickoutError:
    return BrickoutError(_("{path}: cannot be used: {cause}.").format(path=path, cause=cause))
