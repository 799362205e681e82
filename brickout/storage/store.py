"""The store as a whole. One that is found damaged is set aside, and a new one takes its place."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, TypeVar

from brickout.errors import BrickoutError
from brickout.games.protocol import LevelResult
from brickout.i18n import _
from brickout.storage import queries
from brickout.storage.database import DamagedStoreError, transaction

P = ParamSpec("P")
T = TypeVar("T")


class Store:
    """Each call opens the file afresh, so other copies of the game may use it in between."""

    def __init__(self, path: Path, tell: Callable[[str], object]) -> None:
        self.path = path
        self._tell = tell
        self._checked = False

    def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return self._run(lambda db: query(db, *args, **kwargs), write=False)

    def write(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return self._run(lambda db: query(db, *args, **kwargs), write=True)

    def _run(self, query: Callable[[Connection], T], write: bool) -> T:
        for _attempt in range(2):
            file = self._file_number()
            try:
                with transaction(self.path, write) as db:
                    if not self._checked:
                        queries.check(db)
                        self._checked = True
                    return query(db)
            except DamagedStoreError:
                if file == self._file_number():  # or another copy has already replaced it
                    self._set_aside()
        raise self._stuck()

    def _file_number(self) -> int | None:
        with suppress(OSError):
            return self.path.stat().st_ino
        return None

    def _set_aside(self) -> None:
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
        with suppress(DamagedStoreError), transaction(self.path, write=True) as db:
            _salvage(aside, db)

    def _stuck(self) -> BrickoutError:
        message = _("{path}: is damaged, and cannot be set aside.")
        return BrickoutError(message.format(path=self.path))


def _salvage(damaged: Path, db: Connection) -> None:
    def rescue(query: Callable[[Connection], T]) -> T | None:
        with suppress(DamagedStoreError, BrickoutError), transaction(damaged, write=False) as old:
            return query(old)
        return None

    recorded = rescue(queries.with_replays) or []
    for record in recorded:
        queries.put_game(db, record, entered=False, has_replay=True)
    for records in (rescue(queries.all_scores) or {}).values():
        for record in records:
            queries.put_game(db, record, entered=True, has_replay=record in recorded)
    for level, best in (rescue(queries.progress) or {}).items():
        queries.add_result(db, LevelResult(level, *best))
    for record in rescue(queries.saves) or []:
        if save := rescue(partial(queries.get_save, slot=record.slot)):
            queries.put_save(db, save)
