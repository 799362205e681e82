"""One player's saves, scores, stars and replays, which are read and written without waiting.

The caller sees only a copy of the store in memory. A change is made to that copy at once, and is
queued for a thread that writes it to disk and brings back a fresh copy. What cannot be written
stays in the queue and is tried again. While the store is locked the queue is also kept in a file,
which the next run takes up if this one ends first.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from threading import Event, RLock
from typing import Any, TypeVar, cast

import msgspec
from msgspec.structs import replace

from brickout.errors import BrickoutError
from brickout.files import write_atomically
from brickout.games.catalogue import GAMES
from brickout.games.protocol import Status, decode, encode
from brickout.i18n import _
from brickout.replay.file import Replay, write_replay
from brickout.replay.ghost import Track
from brickout.storage import queries, replay_folder, schema
from brickout.storage.folders import Folders
from brickout.storage.queries import Change, DamagedStoreError, PutGame, PutRun, PutSave
from brickout.storage.records import Ghost, Progress, Record, Result, Save, Table
from brickout.storage.runs import Run, Unlocked
from brickout.storage.store import LockedStoreError, Store, in_memory

T = TypeVar("T")

MOMENT = 0.02  # seconds to wait for a lock when a window may be waiting too
PATIENCE = 5  # seconds to wait for one otherwise
POLL_SECONDS = 1  # between tries at a write, and between looks at what other copies have written
LOCKED_TRIES = 5  # after which the player is told
QUEUE_SUFFIX = f".queue-{schema.VERSION}"


class Profile:
    """A profile answers from memory, and reports faults of the disk through `news`."""

    def __init__(self, folders: Folders) -> None:
        self.loaded = False  # the store has been read at least once
        self.fault: BrickoutError | None = None  # of the latest try to read or write it
        self._folders = folders
        self._news: deque[str] = deque()
        self._store = Store(folders.store, self._news.append)
        self._lock = RLock()  # over the next four, and never held while using the disk
        self._copy = in_memory()
        self._answers: dict[Callable[[Connection], Any], Any] = {}
        self._queue: list[Change] = []
        self._replays: dict[Path, Replay | None] = {}  # files to write, or to remove
        self._queue_files: list[Path] = []  # that hold changes of the queue
        self._in_files: list[Change] = []  # the changes in those files
        self._file_seen: tuple[int, ...] | None = None  # the store's file, when it was copied
        self._locked_tries = 0
        self._complained = False
        self._thread = ThreadPoolExecutor(1, "profile")
        self._tried = Event()
        self._jobs: deque[Future[None]] = deque([self._thread.submit(self._open)])
        self._polled = time.monotonic()

    @property
    def ready(self) -> bool:
        """Tell whether the first try to read the store is over. Until then, a read waits."""
        return self._tried.is_set()

    def news(self) -> Iterator[str]:
        """Yield what the player has yet to be told. Call it every frame, since it also polls.

        An unexpected error of the thread is raised here.
        """
        while self._jobs and self._jobs[0].done():
            self._jobs.popleft().result()
        if not self._jobs and time.monotonic() - self._polled >= POLL_SECONDS:
            self._start(self._poll)
        while self._news:
            yield self._news.popleft()

    def wait(self, patience: float = PATIENCE) -> bool:
        """Catch up with the disk now, and say whether every change is safely on it."""
        self._start(partial(self._sync, patience)).exception()
        return self._queue in ([], self._in_files)

    def close(self) -> bool:
        """Do as `wait`, but leave to the next run whatever a lock holds up."""
        return self.wait(MOMENT)

    # Reading.

    def saves(self) -> list[Record]:
        """List the saved games, the latest first."""
        return _of_known_games(self._read(queries.saves))

    def load(self, saved: Record) -> Save | None:
        """Fetch a save, unless it has gone. One that needs a newer version raises ReplayError."""
        if all(each.id != saved.id for each in self.saves()):
            return None
        with self._lock:
            for change in self._queue:
                if isinstance(change, PutSave) and change.save.record.id == saved.id:
                    return change.save
            with suppress(DamagedStoreError):
                return queries.get_save(self._copy, saved)
        self._start(partial(self._mend, saved))
        return None

    def all_scores(self) -> dict[Table, list[Record]]:
        return self._read(queries.all_scores)

    def last_score(self) -> Record | None:
        return self._read(queries.last_score)

    def latest(self) -> list[Record]:
        """List the latest games that have replays."""
        return _of_known_games(self._read(replay_folder.latest))

    def progress(self) -> dict[str, Progress]:
        """Sum up every level that has been cleared, by its `level_key`."""
        return self._read(queries.progress)

    def runs(self) -> list[Run]:
        """List the runs of Cascade, the latest first."""
        return self._read(queries.runs)

    def unlocked(self) -> Unlocked:
        return Unlocked.by(self.runs(), self.progress())

    def ghost_on(self, course: str) -> Track | None:
        """Find the track of the player's best on a `Game.course`."""
        self._tried.wait()
        with self._lock:
            return queries.ghost_on(self._copy, course)

    def replay_path(self, record: Record) -> Path | None:
        """Find a game's replay, once it has been written."""
        path = replay_folder.path_of(self._folders.replays, record)
        return path if os.path.isfile(path) else None  # noqa: PTH113 (which raises without access)

    # Writing. Changes that are given together are written together, or not at all.

    def save(self, save: Save, *also: Change) -> None:
        self._change(*also, PutSave(save))

    def list_game(self, save: Save, *also: Change) -> Record:
        """Keep the replay of a game that was left, and also the score of one that has ended.

        A score takes the name that was last used, until `rename` gives it another.
        """
        record, replay = save
        with self._lock:
            last = queries.last_score(self._copy)
        entered = record.status is not Status.PLAYING and GAMES[record.game].scored
        record = replace(
            record,
            name=last.name if last else "",
            entered=entered and record.score > 0,
            has_replay=bool(replay.chapters),
        )
        with self._lock:
            if record.has_replay:
                self._replays[replay_folder.path_of(self._folders.replays, record)] = replay
            self._change(*also, PutGame(record))
        return record

    def withdraw(self, ended: Record, save: Save) -> None:
        """Turn a finished game back into a saved one, since it was rewound out of its ending."""
        with self._lock:
            self._replays[replay_folder.path_of(self._folders.replays, ended)] = None
            self.save(save)

    def delete(self, saved: Record) -> None:
        self._change(queries.DropSave(saved))

    def add_result(self, result: Result) -> None:
        self._change(queries.AddResult(result))

    def add_ghost(self, ghost: Ghost) -> None:
        self._change(queries.AddGhost(ghost))

    def rename(self, record: Record, name: str) -> None:
        self._change(queries.Rename(record.id, name))

    def _read(self, query: Callable[[Connection], T]) -> T:
        self._tried.wait()
        with self._lock:
            if query not in self._answers:
                self._answers[query] = query(self._copy)
            return cast(T, self._answers[query])

    def _change(self, *changes: Change) -> None:
        self._enqueue(changes)
        self._start(self._poll)

    def _enqueue(self, changes: Sequence[Change]) -> None:
        """Make changes to the copy and queue them. Only a sitting's latest save need wait."""
        with self._lock:
            for change in changes:
                change.apply(self._copy)
                saver = _saver(change)
                others = [each for each in self._queue if not saver or _saver(each) != saver]
                self._queue = [*others, change]
            self._answers = {}

    def _start(self, job: Callable[[], None]) -> Future[None]:
        self._polled = time.monotonic()
        self._jobs.append(started := self._thread.submit(job))
        return started

    # All below runs in the thread.

    def _open(self) -> None:
        """Take up what earlier runs left undone, and read the store."""
        try:
            undone: list[Change] = []
            for path in sorted(self._folders.data.glob(f"*{QUEUE_SUFFIX}")):
                with suppress(OSError, msgspec.DecodeError):
                    undone += decode(path.read_bytes(), list[Change])
                    self._queue_files.append(path)
            with self._lock:
                since, self._queue = self._queue, []
                self._enqueue(undone + since)
            self._sync()
        finally:
            self._tried.set()

    def _poll(self) -> None:
        if self._queue or self._replays or self._look_at_file() != self._file_seen:
            self._sync()

    def _sync(self, patience: float = MOMENT) -> None:
        """Write the queue and take a fresh copy, in one transaction."""
        with self._lock:
            changes, replays = self._queue, dict(self._replays)
        file, exchange = self._look_at_file(), partial(self._exchange, changes, replays)
        try:
            fresh = self._store.run(exchange, bool(changes or replays), patience)
        except BrickoutError as error:
            self._put_off(error, changes, replays)
            if changes and not self.loaded:  # what cannot be written may yet be read
                with suppress(BrickoutError):
                    self._adopt(self._store.run(_copy_of, False, MOMENT), [])
            return
        # Replays are removed only now, since a kill would have undone the changes that drop them.
        self._write_replays({path: None for path, replay in replays.items() if not replay})
        if any(isinstance(change, PutGame) for change in changes):
            with suppress(BrickoutError):
                untidy, fresh = fresh, self._store.run(self._tidy, True, patience)
                untidy.close()
        self._adopt(fresh, changes)
        self.fault, self._file_seen, self._locked_tries = None, file, 0
        self._forget_queue_files()
        self._enter_finished_saves()

    def _adopt(self, fresh: Connection, written: list[Change]) -> None:
        """Answer from a fresh copy from now on, with the changes that are still to be written."""
        with self._lock:
            done = set(map(id, written))
            waiting = [each for each in self._queue if id(each) not in done]
            self._copy.close()
            self._copy, self._queue, self.loaded = fresh, [], True
            self._enqueue(waiting)

    def _exchange(
        self, changes: list[Change], replays: dict[Path, Replay | None], db: Connection
    ) -> Connection:
        # Replays go first, so that a kill never leaves a score without its own.
        self._write_replays({path: replay for path, replay in replays.items() if replay})
        for change in changes:
            change.apply(db)
            if isinstance(change, PutSave):
                queries.put_parts(db, change.save)
        return _copy_of(db)

    def _tidy(self, db: Connection) -> Connection:
        with suppress(OSError):  # a replay that cannot be removed waits for the next time
            replay_folder.tidy(db, self._folders.replays)
        return _copy_of(db)

    def _write_replays(self, replays: dict[Path, Replay | None]) -> None:
        for path, replay in replays.items():
            try:
                if replay:
                    write_replay(path, replay)
                else:
                    with suppress(OSError):
                        path.unlink()
            except BrickoutError as error:
                self._complain(error)
                continue
            with self._lock:
                if path in self._replays and self._replays[path] is replay:
                    del self._replays[path]

    def _put_off(
        self, fault: BrickoutError, changes: list[Change], replays: dict[Path, Replay | None]
    ) -> None:
        """Deal with a failed try. If the store is only locked, the queue goes to a file."""
        self.fault = fault
        if not isinstance(fault, LockedStoreError):
            self._complain(fault)
            return
        self._locked_tries += 1
        if self._locked_tries == LOCKED_TRIES:
            comfort = _("Your games and scores are kept until it is free.")
            self._news.append(f"{fault}\n{comfort}")
        self._write_replays(replays)
        if changes != self._in_files:
            # The name sorts by time, so that the next run takes up several files in order.
            path = self._folders.data / f"{time.time_ns():020}-{os.getpid()}{QUEUE_SUFFIX}"
            try:
                write_atomically(path, encode(changes))
            except BrickoutError as error:
                self._complain(error)
            else:
                self._forget_queue_files()
                self._queue_files, self._in_files = [path], changes

    def _forget_queue_files(self) -> None:
        for path in self._queue_files:
            with suppress(OSError):
                path.unlink()
        self._queue_files, self._in_files = [], []

    def _enter_finished_saves(self) -> None:
        """Score the games that version 1 left as saves, when it was killed on their last card."""
        with self._lock:
            saves = _of_known_games(queries.saves(self._copy))
        for saved in saves:
            if saved.status is not Status.PLAYING:
                with suppress(BrickoutError, DamagedStoreError), self._lock:
                    if save := queries.get_save(self._copy, saved):
                        self.list_game(save)

    def _mend(self, damaged: Record) -> None:
        """Meet a damaged save on disk too, so that the store is set aside and salvaged."""
        with suppress(BrickoutError):
            self._store.run(partial(queries.get_save, saved=damaged), False, MOMENT)
        self._poll()

    def _look_at_file(self) -> tuple[int, ...]:
        with suppress(OSError):
            status = self._folders.store.stat()
            return status.st_ino, status.st_size, status.st_mtime_ns
        return ()

    def _complain(self, error: BrickoutError) -> None:
        if not self._complained:
            self._complained = True
            advice = _("You can play on, but games and scores may not be kept.")
            self._news.append(f"{error}\n{advice}")


def _copy_of(db: Connection) -> Connection:
    fresh = in_memory()
    queries.copy(db, fresh)
    return fresh


def _saver(change: Change) -> str | None:
    """Name the sitting's save, or its run, that a change writes afresh, if it writes either."""
    if isinstance(change, PutRun):
        return f"run {change.run.id}"
    return change.save.record.id if isinstance(change, PutSave) else None


def _of_known_games(records: list[Record]) -> list[Record]:
    return [record for record in records if record.game in GAMES]
