"""Playing a replay back, and verifying one. Use a `Playback` under a `Guard`."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from brickout.core.interface import Core
from brickout.games.catalogue import GAMES
from brickout.games.command import Command
from brickout.games.protocol import AnyGame
from brickout.i18n import _
from brickout.replay.file import Replay
from brickout.replay.guard import Guard, ReplayError
from brickout.replay.recording import unpack_commands

TICKS_BETWEEN_REPORTS = 256
ALWAYS_FRESH = ("seed", "ticks", "status", "stage", "score")  # whatever the tuning


class Playback:
    def __init__(self, replay: Replay, core: Core) -> None:
        self.replay = replay
        self.game = GAMES[replay.game].rules.from_snapshot(replay.last, core)
        if self.game.state.score != replay.score:
            raise ReplayError(_("The replay's score has been changed since it was recorded."))
        self._starts = [0, *accumulate(chapter.ticks for chapter in replay.chapters)]
        self._snapshots = [*(chapter.snapshot for chapter in replay.chapters), replay.last]
        self.length = self._starts[-1]
        self._jump(0)

    @property
    def ended(self) -> bool:
        return self.position == self.length

    @property
    def rules_changed(self) -> bool:
        return any(each.rules_version != self.game.rules_version for each in self.replay.chapters)

    def step(self) -> bool:
        """True if the state was replaced, as that of old rules is at each of their snapshots."""
        game, following = self.game, self._chapter + 1
        if self._exact and game.over:
            raise self._mismatch()
        game.step(next(self._commands))
        self.position += 1
        if self.position < self._starts[following]:
            return False
        if is_in_state(game, self._snapshots[following]):
            self._enter(following)
            return False
        if self._exact:
            raise self._mismatch()
        self._jump(following)
        return True

    def seek(self, tick: int) -> Iterator[None]:
        """Go there from the nearest snapshot, yielding after each tick on the way."""
        chapter = bisect_right(self._starts, tick) - 1
        if not self._starts[chapter] <= self.position <= tick:
            self._jump(chapter)
        while self.position < tick:
            self.step()
            yield

    def _jump(self, chapter: int) -> None:
        self.game.restore(self._snapshots[chapter])
        self._enter(chapter)

    def _enter(self, index: int) -> None:
        self._chapter, self.position = index, self._starts[index]
        self._commands: Iterator[Command] = iter(())
        self._exact = True
        if not self.ended:
            chapter = self.replay.chapters[index]
            self._commands = unpack_commands(chapter.commands, self.game.buttons)
            self._exact = chapter.rules_version == self.game.rules_version

    def _mismatch(self) -> ReplayError:
        message = _("The replay has been edited: by tick {tick:,} its inputs give another game.")
        return ReplayError(message.format(tick=self.position))


def is_in_state(game: AnyGame, snapshot: bytes) -> bool:
    """The bytes may differ for the same state, as when a field has been added since."""
    return (
        game.snapshot() == snapshot
        or game.digest() == game.from_snapshot(snapshot, game.core).digest()
    )


class Verdict(NamedTuple):
    game: AnyGame  # as recomputed
    retuned: bool  # it began with other numbers or levels than a game begins with today


def verify(replay: Replay, core: Core, report: Callable[[int], object] = int) -> Verdict:
    """Recompute the game from its first state and inputs alone, or raise ReplayError.

    `report` is given the ticks done, now and then.
    """
    guard = Guard()
    with guard.watch():
        playback = Playback(replay, core)
        if playback.rules_changed:
            raise ReplayError(
                _("The rules have changed since this replay. It can be watched, but not verified.")
            )
        retuned = _check_start(playback.game, replay)
    while not playback.ended:
        with guard.watch(lambda: playback.position):
            for _tick in range(min(TICKS_BETWEEN_REPORTS, playback.length - playback.position)):
                playback.step()
        report(playback.position)
    return Verdict(playback.game, retuned)


def _check_start(game: AnyGame, replay: Replay) -> bool:
    """A first state is a new game's. Only other tuning excuses a difference, and never of score."""
    fresh = game.start(replace(replay.setup, bonus_round=False), game.core)
    if fresh.digest() == game.digest():
        return False

    def differs(name: str) -> bool:
        return getattr(game.state, name, None) != getattr(fresh.state, name, None)

    # Packed levels may differ and yet be the same, so it is the digest that says if they matter.
    probe = game.from_snapshot(fresh.snapshot(), game.core)
    for name in filter(differs, game.tuned_fields):
        setattr(probe.state, name, getattr(game.state, name))
    if any(map(differs, ALWAYS_FRESH)) or probe.digest() == fresh.digest():
        raise ReplayError(_("The replay does not begin as a new game does: it has a head start."))
    return True
