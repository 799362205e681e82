"""One player's saves, scores, progress and replays.

One thread does all the work on disk, in the order in which it was asked for. So writing never holds
up a frame, and reading sees all that was written before it. A fault of the disk raises nothing:
it is reported once, through `news`, and the game plays on.
"""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from brickout.errors import BrickoutError
from brickout.games.catalogue import GAMES
from brickout.games.protocol import LevelResult, Status
from brickout.i18n import _
from brickout.replay.file import write_replay
from brickout.replay.guard import ReplayError
from brickout.storage import queries, shelf
from brickout.storage.folders import Folders
from brickout.storage.records import Progress, Record, Save, Table
from brickout.storage.store import Store

T = TypeVar("T")


class Profile:
    def __init__(self, folders: Folders) -> None:
        self._replays = folders.replays
        self._news: deque[str] = deque()
        self._store = Store(folders.store, self._news.append)
        self._thread = ThreadPoolExecutor(1, "profile")
        self._writes: deque[Future[bool]] = deque()
        self._complained = False

    def news(self) -> Iterator[str]:
        """What the player has yet to be told. An unexpected error of the thread is raised here."""
        while self._writes and self._writes[0].done():
            self._writes.popleft().result()
        while self._news:
            yield self._news.popleft()

    def wait(self) -> None:
        """Until all is written."""
        self._thread.submit(lambda: None).result()

    # Reading. Each waits for its answer, so ask when a screen opens and not in every frame.

    def saves(self) -> list[Record]:
        """The latest first."""
        return _of_known_games(self._ask(lambda: self._store.read(queries.saves), []))

    def load(self, slot: str) -> Save | None:
        """Raises ReplayError for a save that only a newer version can read."""
        return self._ask(lambda: self._store.read(queries.get_save, slot), None)

    def scores(self, table: Table) -> list[Record]:
        return self._ask(lambda: self._store.read(queries.scores, table), [])

    def all_scores(self) -> dict[Table, list[Record]]:
        return self._ask(lambda: self._store.read(queries.all_scores), {})

    def latest(self) -> list[Record]:
        return _of_known_games(self._ask(lambda: self._store.read(shelf.latest), []))

    def progress(self) -> dict[str, Progress]:
        """For every level that has been cleared, by `Level.identity`."""
        return self._ask(lambda: self._store.read(queries.progress), {})

    def replay_path(self, record: Record) -> Path | None:
        path = shelf.path_of(self._replays, record)
        return path if os.path.isfile(path) else None  # noqa: PTH113 (which raises without access)

    # Writing. Each returns at once; the future says whether it worked.

    def save(self, save: Save) -> Future[bool]:
        return self._write(lambda: self._store.write(queries.put_save, save))

    def delete(self, saved: Record) -> Future[bool]:
        return self._write(lambda: self._store.write(queries.drop_save, saved))

    def add_result(self, result: LevelResult) -> Future[bool]:
        return self._write(lambda: self._store.write(queries.add_result, result))

    def rename(self, record: Record, name: str) -> Future[bool]:
        return self._write(lambda: self._store.write(queries.rename, record, name))

    def shelve(self, save: Save) -> None:
        """Keep the replay of a game that was left or has ended, and then the score, if it ended.

        In this order, a kill at any point leaves either the save, or the score and its replay.
        """
        record, replay = save
        recorded = bool(replay.chapters)

        def keep_replay() -> None:
            self._store.write(queries.put_game, record, entered=False, has_replay=True)
            write_replay(shelf.path_of(self._replays, record), replay)

        if recorded:
            self._write(keep_replay)
        if record.status is not Status.PLAYING:
            entered = GAMES[record.game].scored and record.score > 0
            self._write(lambda: self._store.write(queries.finish, record, entered, recorded))
        if recorded:
            self._write(lambda: self._store.write(shelf.tidy, self._replays))

    def _ask(self, job: Callable[[], T], otherwise: T) -> T:
        return self._thread.submit(self._attempt, job, otherwise).result()

    def _write(self, job: Callable[[], None]) -> Future[bool]:
        def done() -> bool:
            job()
            return True

        self._writes.append(self._thread.submit(self._attempt, done, False))
        return self._writes[-1]

    def _attempt(self, job: Callable[[], T], otherwise: T) -> T:
        try:
            return job()
        except ReplayError:  # of one save, and no fault of the disk
            raise
        except BrickoutError as error:
            if not self._complained:
                self._complained = True
                advice = _("You can play on, but games and scores may not be kept.")
                self._news.append(f"{error}\n{advice}")
            return otherwise


def _of_known_games(records: list[Record]) -> list[Record]:
    return [record for record in records if record.game in GAMES]
