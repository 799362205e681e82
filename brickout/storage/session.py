"""A game in play: stepped, recorded, rewound and saved. It needs no window."""

import time
from collections import deque
from concurrent.futures import Future
from secrets import token_hex
from typing import NamedTuple, Self

from brickout.core.interface import Core
from brickout.games.catalogue import GAMES, Entry
from brickout.games.command import Command
from brickout.games.protocol import AnyGame, Setup
from brickout.levels.source import plain
from brickout.replay.file import Replay, check_known, replay_of
from brickout.replay.recording import COMMAND, Recording, unpack_commands
from brickout.storage.profile import Profile
from brickout.storage.records import Record, Save, table_of

REWIND_SECONDS = 10
FOOTHOLDS_PER_SECOND = 5
AUTOSAVE_SECONDS = 3


class Foothold(NamedTuple):
    """A recent state, from which the ticks after it can be played again."""

    tick: int
    snapshot: bytes
    commands: bytearray


class Session:
    """This one stores nothing: it serves trials, stand-ins and games taken over from a replay."""

    def __init__(self, game: AnyGame, setup: Setup, recording: Recording | None = None) -> None:
        self.game = game
        self.setup = setup
        self.entry = GAMES[game.name]
        self.rewound = self.slowed = False
        self._recording = recording
        self._tick = 0  # since this session began
        self._earliest = 0  # the tick to which it can be rewound
        self._footholds: deque[Foothold] = deque()
        self._torn = False  # the state is half way through a tick, as after a crash in the rules

    @property
    def rewindable(self) -> int:
        """In ticks."""
        return self._tick - self._earliest if self.entry.light else 0

    def step(self, command: Command) -> None:
        game = self.game
        if game.over:
            return
        if self.entry.light:
            self._keep_footholds()
        packed = COMMAND.pack(*command)
        self._torn = True
        game.step(*unpack_commands(packed, game.buttons))  # exactly as a replay will give it
        if self._recording:
            self._recording.add(command)
        if self._footholds:
            self._footholds[-1].commands.extend(packed)
        self._tick += 1
        self._torn = False
        self._earliest = max(self._earliest, self._tick - REWIND_SECONDS * game.tick_rate)

    def rewind(self, ticks: int) -> None:
        """As far as it can. What is rewound never happened, so the recording stays one line."""
        if ticks := min(ticks, self.rewindable):
            self._torn = self.rewound = True
            self._tick -= ticks
            if self._recording:
                self._recording.take_back(ticks)
            self._rebuild()

    def replay(self) -> Replay:
        marks = {"rewound": self.rewound, "slowed": self.slowed}
        return replay_of(self.game, self.setup, self._recording, **marks)

    def _keep_footholds(self) -> None:
        footholds, spacing = self._footholds, self.game.tick_rate // FOOTHOLDS_PER_SECOND
        if not footholds or self._tick - footholds[-1].tick >= spacing:
            footholds.append(Foothold(self._tick, self.game.snapshot(), bytearray()))
            while len(footholds) > 1 and footholds[1].tick <= self._earliest:
                footholds.popleft()

    def _rebuild(self) -> None:
        """Make the state that of `_tick` again."""
        while self._footholds[-1].tick > self._tick:
            self._footholds.pop()
        tick, snapshot, commands = self._footholds[-1]
        del commands[(self._tick - tick) * COMMAND.size :]
        self.game.restore(snapshot)
        for command in unpack_commands(bytes(commands), self.game.buttons):
            self.game.step(command)
        self._torn = False


class KeptSession(Session):
    """A person's own game. It is saved as it goes, and its stars, score and replay are kept."""

    def __init__(
        self, profile: Profile, game: AnyGame, setup: Setup, recording: Recording | None
    ) -> None:
        super().__init__(game, setup, recording)
        self._profile = profile
        self._table = table_of(self.entry, setup)
        self._id = self._origin = token_hex(6)
        self._changed = False  # since the last save that was asked for
        self._waited = 0.0  # seconds since then
        self._saving: Future[bool] | None = None
        self._finished: Record | None = None

    @classmethod
    def start(
        cls, profile: Profile, entry: Entry, setup: Setup, core: Core, record: bool = False
    ) -> Self:
        """A game that is not `light` is recorded only with `record`."""
        game = entry.rules.start(setup, core)
        return cls(profile, game, setup, Recording(game) if entry.light or record else None)

    @classmethod
    def resume(cls, profile: Profile, save: Save, core: Core) -> Self:
        record, replay = save
        check_known(replay)
        game = GAMES[replay.game].rules.from_snapshot(replay.last, core)
        recorded = GAMES[replay.game].light or replay.chapters
        recording = Recording(game, replay.chapters) if recorded else None
        session = cls(profile, game, replay.setup, recording)
        session.rewound, session.slowed = replay.rewound, replay.slowed
        session._origin = record.origin
        if game.over:  # the save must be this sitting's, for `finish` to remove it
            session._changed = True
        return session

    @property
    def recorded(self) -> bool:
        return self._recording is not None

    def step(self, command: Command) -> None:
        if not self.game.over:
            self._changed = True
            super().step(command)
            for result in self.game.cleared_levels():
                self._profile.add_result(result)

    def rewind(self, ticks: int) -> None:
        if self.rewindable and not self._finished:
            self._changed = True
            super().rewind(ticks)

    def autosave(self, seconds: float) -> None:
        """Once a frame. It skips a turn rather than queue up behind a slow disk."""
        self._waited += seconds
        if self._waited >= AUTOSAVE_SECONDS and (not self._saving or self._saving.done()):
            self.save()

    def save(self) -> None:
        """Returns at once. A game that has not moved leaves the earlier save in its slot."""
        failed = self._saving and self._saving.done() and not self._saving.result()
        if (self._changed or failed) and not self._finished:
            self._changed, self._waited = False, 0
            self._saving = self._profile.save(self._as_save())

    def finish(self) -> Record:
        """The game is over for good: its save gives way to its score."""
        if not self._finished:
            self.save()
            save = self._as_save()
            self._finished = save.record
            self._profile.shelve(save)
        return self._finished

    def close(self) -> bool:
        """Store all, at the last whole tick. True if the game is saved, to be continued."""
        if self._torn and self._footholds:
            self._rebuild()
        if self.game.over and not self._torn:
            self.finish()
            return False
        if not self._torn:  # or the last autosave stands
            self.save()
            if self._saving:
                self._profile.shelve(self._as_save())
        return self._saving.result() if self._saving else self._origin != self._id

    def _as_save(self) -> Save:
        state, levels = self.game.state, self.setup.levels
        record = Record(
            id=self._id,
            origin=self._origin,
            game=self._table.game,
            content=self._table.content,
            title=plain(levels.name) if levels else "",
            difficulty=self._table.difficulty,
            status=state.status,
            stage=state.stage,
            score=state.score,
            seconds=state.ticks // self.game.tick_rate,
            rewound=self.rewound,
            slowed=self.slowed,
            played_at=time.time(),
        )
        return Save(record, self.replay())
