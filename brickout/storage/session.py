"""A game in play, as it is stepped, recorded, rewound and saved. It needs no window."""

import time
from collections import deque
from collections.abc import Mapping, Sequence
from secrets import token_hex
from typing import NamedTuple, Self

from brickout.core.interface import Core
from brickout.games.cascade import Cascade
from brickout.games.catalogue import GAMES, Entry
from brickout.games.command import IDLE, Command
from brickout.games.protocol import AnyGame, Difficulty, Setup
from brickout.replay.file import Replay, check_known, replay_of
from brickout.replay.ghost import Race, Track, retrace
from brickout.replay.recording import Recording, pack_commands, tick_size, unpack_ticks
from brickout.storage.profile import Profile
from brickout.storage.queries import Change, DropSave, PutRun
from brickout.storage.records import (
    CAMPAIGN,
    Ghost,
    Help,
    Party,
    Record,
    Result,
    Save,
    content_of,
    level_key,
    title_of,
)
from brickout.storage.runs import Run

REWIND_SECONDS = 10
CHECKPOINTS_PER_SECOND = 5
COUNTED_WAIT = 1  # seconds of a wait at the serve that use up rewind; the rest is jumped over
LONGEST_WAIT = 3600  # seconds, beyond which a recording may no longer hold what came before
AUTOSAVE_SECONDS = 3


class Checkpoint(NamedTuple):
    """A checkpoint is a recent state, with the commands that were played from it."""

    clock: int  # see `Session._clock`
    snapshot: bytes
    commands: bytearray
    idle: bool  # the commands are one long wait at the serve, which counts as a single tick


class Session:
    """A session steps and rewinds a game. This kind stores nothing, and serves test play."""

    def __init__(self, game: AnyGame, setup: Setup, recording: Recording | None = None) -> None:
        self.game = game
        self.setup = setup
        self.entry = GAMES[game.name]
        self.difficulty = setup.difficulty if self.entry.difficulties else Difficulty.NORMAL
        self.rewound = self.slowed = False  # at any time in the game
        self.help = self._help_at_start()  # in the present level
        self.race: Race | None = None
        self._recording = recording
        self._clock = 0  # ticks since the session began, without long waits at the serve
        self._earliest = 0  # the clock's reading to which it can be rewound
        self._waiting = 0  # ticks for which the game has been waiting at the serve
        self._checkpoints: deque[Checkpoint] = deque()
        self._torn = False  # the state is half way through a tick, as after a crash in the rules

    @property
    def over(self) -> bool:
        return self.game.over

    @property
    def rewindable(self) -> int:
        """Count the ticks that a rewind can go back."""
        return self._clock - self._earliest if self.entry.rewindable else 0

    def step(self, *commands: Command) -> None:
        """Play one tick, with a command for each seat."""
        if not self.over:
            self._tick(commands)

    def rewind(self, ticks: int) -> None:
        """Go back as far as it can. What is rewound never happened, and leaves the recording."""
        if not (ticks := min(ticks, self.rewindable)):
            return
        self._torn = self.rewound = True
        self.help = self.help._replace(rewound=True)
        self._clock -= ticks
        self._waiting = undone = 0
        while self._checkpoints[-1].clock > self._clock:
            undone += len(self._checkpoints.pop().commands)
        last = self._checkpoints[-1]
        size = tick_size(self.game.seats)
        kept = (self._clock - last.clock) * size
        undone += len(last.commands) - kept
        del last.commands[kept:]
        if self._recording:
            self._recording.take_back(undone // size)
        self._rebuild()

    def mark_slowed(self) -> None:
        """Note that the game is running below its full speed."""
        self.slowed, self.help = True, self.help._replace(slowed=True)

    def replay(self) -> Replay:
        marks = {"rewound": self.rewound, "slowed": self.slowed}
        return replay_of(self.game, self.setup, self._recording, **marks)

    def _help_at_start(self) -> Help:
        return Help(easy=self.difficulty is Difficulty.EASY, partner=self.game.seats > 1)

    def _tick(self, commands: Sequence[Command]) -> None:
        game, stage = self.game, self.game.state.stage
        if self.entry.rewindable:
            self._keep_checkpoints()
        packed = pack_commands(commands)
        self._torn = True
        game.step(*next(unpack_ticks(packed, game)))  # exactly as a replay will give it
        if self._recording:
            self._recording.add(*commands)
        if self._checkpoints:
            last = self._checkpoints[-1]
            last.commands.extend(packed)
            self._clock = last.clock + 1 if last.idle else self._clock + 1
        self._torn = False
        self._earliest = max(self._earliest, self._clock - REWIND_SECONDS * game.tick_rate)
        if game.state.stage != stage:
            self.help = self._help_at_start()

    def _keep_checkpoints(self) -> None:
        checkpoints, rate = self._checkpoints, self.game.tick_rate
        self._waiting = self._waiting + 1 if self.game.waiting else 0
        if self._waiting > LONGEST_WAIT * rate:
            self._waiting, self._earliest = 0, self._clock
        idle = self._waiting > COUNTED_WAIT * rate
        if (
            not checkpoints
            or checkpoints[-1].idle != idle
            or self._clock - checkpoints[-1].clock >= rate // CHECKPOINTS_PER_SECOND
        ):
            checkpoints.append(Checkpoint(self._clock, self.game.snapshot(), bytearray(), idle))
            while len(checkpoints) > 1 and checkpoints[1].clock <= self._earliest:
                checkpoints.popleft()

    def _rebuild(self) -> None:
        """Restore the last checkpoint, and play its commands again."""
        last = self._checkpoints[-1]
        self.game.restore(last.snapshot)
        for commands in unpack_ticks(bytes(last.commands), self.game):
            self.game.step(*commands)
        self._torn = False


class StarSession(Session):
    """This session keeps the stars and the ghost of each level in the tick that clears it.

    A player who is alone races `rivals`, by course, or else the ghosts of their own best.
    """

    def __init__(
        self,
        profile: Profile,
        game: AnyGame,
        setup: Setup,
        recording: Recording | None = None,
        rivals: Mapping[str, Track] | None = None,
    ) -> None:
        super().__init__(game, setup, recording)
        self._profile = profile
        if self.entry.ghosts and game.seats == 1:
            self.race = Race(game, rivals.get if rivals else profile.ghost_on)

    def rewind(self, ticks: int) -> None:
        super().rewind(ticks)
        if self.race:
            self.race.follow()

    def _keep_ghost(self, race: Race) -> None:
        """Keep the track of a level that will be played again, as a random one will not."""
        if self.game.name != CAMPAIGN and not self.setup.daily:
            return
        track = race.track() or (self._recording and retrace(self.replay(), self.game.core))
        if track:
            aided = self.help.rewound or self.help.slowed
            self._profile.add_ghost(Ghost(race.course, aided, track))

    def _tick(self, commands: Sequence[Command]) -> None:
        super()._tick(commands)
        if self.race and self.race.follow():
            self._keep_ghost(self.race)
        bundled = self.game.name == CAMPAIGN and not self.setup.levels
        for identity, stars, seconds in self.game.cleared_levels():
            key = level_key(self.game.state.stage if bundled else identity)
            self._profile.add_result(Result(key, stars, seconds, self.help))


class Attempt(StarSession):
    """An attempt plays one level for its stars, and has no save, score or replay."""

    ended = False  # the level was cleared or given up

    @property
    def over(self) -> bool:
        return self.ended or self.game.over

    @property
    def rewindable(self) -> int:
        return 0 if self.ended else super().rewindable

    def _tick(self, commands: Sequence[Command]) -> None:
        super()._tick(commands)
        self.ended = any(self.game.cleared_levels())


class KeptSession(StarSession):
    """This is a person's own run. It is saved as it goes, and its score and replay are kept."""

    def __init__(
        self, profile: Profile, game: AnyGame, setup: Setup, recording: Recording | None
    ) -> None:
        super().__init__(profile, game, setup, recording)
        self.saved: Record | None = None  # its save, or the one that its first save will replace
        self.result: Record | None = None  # while the game is over
        self._id = token_hex(6)
        self._content = content_of(setup)
        self._rules_version = game.rules_version
        self._continued = False
        self._played = False  # until it is, nothing is stored and no save is replaced
        self._changed = False  # since the last save
        self._unsaved_seconds = 0.0

    @classmethod
    def start(
        cls, profile: Profile, entry: Entry, setup: Setup, core: Core, record: bool = False
    ) -> Self:
        """Begin a new game. One that is not `rewindable` may be recorded only with `record`."""
        game = entry.rules.start(setup, core)
        recorded = entry.rewindable or entry.always_recorded or record
        return cls(profile, game, setup, Recording(game) if recorded else None)

    @classmethod
    def resume(cls, profile: Profile, save: Save, core: Core) -> Self:
        """Go on with a save under today's rules. Its score stays with the rules it began under."""
        record, replay = save
        check_known(replay)
        game = GAMES[replay.game].rules.from_snapshot(replay.last, core)
        recorded = GAMES[replay.game].rewindable or replay.chapters
        recording = Recording(game, replay.chapters) if recorded else None
        session = cls(profile, game, replay.setup, recording)
        session.rewound, session.slowed = replay.rewound, replay.slowed
        session.help = session.help._replace(
            rewound=record.level_rewound, slowed=record.level_slowed
        )
        session.saved, session._continued = record, True
        session._rules_version = record.rules_version
        return session

    @property
    def recorded(self) -> bool:
        return self._recording is not None

    def rewind(self, ticks: int) -> None:
        if self.rewindable:
            self._changed = True
            super().rewind(ticks)
            if self.result and not self.over:
                ended, self.result = self.result, None
                if self._played:
                    save = self._as_save()
                    self._profile.withdraw(ended, save)
                    self.saved = save.record

    def autosave(self, seconds: float) -> None:
        """Count a frame's time, and save when a save is due."""
        self._unsaved_seconds += seconds
        if self._unsaved_seconds >= AUTOSAVE_SECONDS:
            self.save()

    def save(self) -> None:
        """Queue a save, if anything has been played since the last."""
        if self._played and self._changed and not self.over:
            save = self._as_save()
            self._profile.save(save, *self._along_with(save))
            self.saved, self._changed, self._unsaved_seconds = save.record, False, 0

    def finish(self) -> Record:
        """Enter the score of a game that is over, unless that has been done."""
        if not self.result:
            save = self._as_save()
            self.result = save.record
            if self._played or save.record.score:
                self.result = self._profile.list_game(save, *self._along_with(save))
                self.saved = None
        return self.result

    def close(self) -> bool:
        """Store the game at its last whole tick, and say whether it can be continued."""
        if self._torn and self._checkpoints:
            self._rebuild()
        if self._torn:
            pass  # the last autosave stands
        elif self.over:
            self.finish()
            return False
        elif self._played:
            self.save()
            if self.recorded:
                self._profile.list_game(self._as_save())
        return bool(self.saved and (self._continued or self.saved.id == self._id))

    def _tick(self, commands: Sequence[Command]) -> None:
        self._changed = True
        super()._tick(commands)
        if not self._played:
            people = commands[:1] if self.setup.bot_partner else commands
            acted = any(command != IDLE for command in people) and not self.game.waiting
            self._played = acted or self._continued or self.game.state.score > 0
        if self.over:
            self.finish()

    def _along_with(self, save: Save) -> list[Change]:
        """List what else a save or a score changes: the save that it replaces, and the history."""
        changes: list[Change] = []
        if self.saved and self.saved.id != self._id:
            changes.append(DropSave(self.saved, self._id if self._continued else ""))
        if isinstance(self.game, Cascade):
            changes.append(PutRun(Run.of(save.record, self.game.state)))
        return changes

    def _as_save(self) -> Save:
        state = self.game.state
        record = Record(
            id=self._id,
            line=self._id,
            game=self.game.name,
            content=self._content,
            title=title_of(self.setup),
            difficulty=self.difficulty,
            party=Party.of(self.setup),
            status=state.status,
            stage=state.stage,
            score=state.score,
            seconds=state.ticks // self.game.tick_rate,
            rewound=self.rewound,
            slowed=self.slowed,
            played_at=time.time(),
            rules_version=self._rules_version,
            level_rewound=self.help.rewound,
            level_slowed=self.help.slowed,
        )
        return Save(record, self.replay())
