"""The SQLite file: its transactions, and what is done when it is old, locked or damaged."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

import msgspec

from brickout.errors import BrickoutError
from brickout.files import write_with_backup
from brickout.i18n import _
from brickout.storage import queries, schema
from brickout.storage.queries import DamagedStoreError

T = TypeVar("T")

# The statements are fixed, so a plain error or a broken constraint means that the tables are wrong.
_SIGNS_OF_DAMAGE = {
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
}


class LockedStoreError(BrickoutError):
    """Another program is using the store, and it is worth trying again."""


class Store:
    """The store is a file that each call opens afresh, so other copies may use it in between.

    A store that is found damaged is set aside, and what can be read of it goes into a new one.
    """

    def __init__(self, path: Path, tell: Callable[[str], object]) -> None:
        self.path = path
        self._tell = tell
        self._checked = False

    def run(self, query: Callable[[Connection], T], write: bool, patience: float) -> T:
        """Run the query as one transaction, after waiting up to `patience` seconds for a lock."""
        for _attempt in range(2):
            file = self._file_number()
            with suppress(DamagedStoreError), _transaction(self.path, write, patience) as db:
                if not self._checked:
                    queries.check(db)
                    self._checked = True
                return query(db)
            # Only now are the error and the cursors in its traceback gone. While a cursor lives
            # the file stays open, and Windows does not rename an open file.
            if file == self._file_number():  # or another copy has already replaced it
                self._set_aside(patience)
        raise self._stuck()

    def _file_number(self) -> int | None:
        with suppress(OSError):
            return self.path.stat().st_ino
        return None

    def _set_aside(self, patience: float) -> None:
        stamp = f"{datetime.now():%Y%m%d-%H%M%S}-{os.urandom(2).hex()}"
        aside = self.path.with_stem(f"{self.path.stem}-damaged-{stamp}")
        try:
            with suppress(FileNotFoundError):
                Path(f"{self.path}-journal").rename(f"{aside}-journal")
            with suppress(FileNotFoundError):
                self.path.rename(aside)
        except OSError as error:
            raise self._stuck() from error
        message = _(
            "Your scores and saves were damaged. What could be read is carried over, "
            "and the damaged file is kept as {path}"
        )
        self._tell(message.format(path=aside))
        with suppress(DamagedStoreError), _transaction(self.path, True, patience) as db:
            _salvage(aside, db)

    def _stuck(self) -> BrickoutError:
        message = _("{path}: is damaged, and cannot be set aside.")
        return BrickoutError(message.format(path=self.path))


def in_memory() -> Connection:
    """Make an empty store that has no file, and that one thread may hand to another."""
    db = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    schema.create(db)
    return db


@contextmanager
def _transaction(path: Path, write: bool, patience: float) -> Iterator[Connection]:
    """Open a store of today's version. Reading never makes a file, or changes an old one."""
    try:
        if write:
            path.parent.mkdir(parents=True, exist_ok=True)
        place = path if write or path.is_file() else ":memory:"
        with closing(sqlite3.connect(place, timeout=patience, isolation_level=None)) as db:
            if write and not path.stat().st_size:
                db.execute("PRAGMA auto_vacuum = FULL")
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            version = _version(db, path)
            if write or version == schema.VERSION:
                if version == 0:
                    schema.create(db)
                elif version == 1:
                    write_with_backup(path.with_stem(f"{path.stem}-version-1"), db.serialize())
                    schema.migrate(db)
                yield db
                db.execute("COMMIT")
            else:
                with closing(in_memory()) as stand_in:
                    if version == 1:
                        stand_in.deserialize(db.serialize())
                        schema.migrate(stand_in)
                    yield stand_in
    except (ValueError, msgspec.DecodeError) as error:
        raise DamagedStoreError from error
    except sqlite3.DatabaseError as error:
        # Text that is not UTF-8 gives an error without a code.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in _SIGNS_OF_DAMAGE:
            raise DamagedStoreError from error
        if code == sqlite3.SQLITE_BUSY:
            message = _("{path}: is locked by another program.")
            raise LockedStoreError(message.format(path=path)) from error
        raise _unusable(path, str(error)) from error
    except OSError as error:
        raise _unusable(path, error.strerror) from error


def _version(db: Connection, path: Path) -> int:
    """Read the store's version, which is 0 for an empty file."""
    [(application, version, tables)] = db.execute(
        """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
        FROM pragma_application_id, pragma_user_version"""
    )
    if (application or version or tables) and (application != schema.APPLICATION_ID or version < 1):
        raise DamagedStoreError
    if version > schema.VERSION:
        message = _("{path}: is from a newer Brickout, and is left as it is.")
        raise BrickoutError(message.format(path=path))
    return int(version)


def _unusable(path: Path, cause: str | None) -> BrickoutError:
    return BrickoutError(_("{path}: cannot be used: {cause}.").format(path=path, cause=cause))


def _salvage(damaged: Path, db: Connection) -> None:
    """Copy each row and each save that can still be read."""

    def rescue(query: Callable[..., T], **arguments: object) -> T | None:
        with suppress(DamagedStoreError, BrickoutError), _transaction(damaged, False, 0) as old:
            old.text_factory = lambda text: text.decode(errors="replace")
            return query(old, **arguments)
        return None

    queries.put_records(db, "games", (rescue(queries.games, salvaging=True) or [])[::-1])
    queries.put_results(db, rescue(queries.results, salvaging=True) or [])
    queries.put_ghosts(db, rescue(queries.ghosts, salvaging=True) or [])
    queries.put_runs(db, (rescue(queries.runs, salvaging=True) or [])[::-1])
    for record in (rescue(queries.saves, salvaging=True) or [])[::-1]:
        if save := rescue(queries.get_save, saved=record):
            queries.put_records(db, "saves", [record])
            queries.put_parts(db, save)
