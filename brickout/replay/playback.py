"""Plays a replay back. A stranger's is played only in a `Worker`, or after one has played it."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from brickout.core.interface import Core
from brickout.games.catalogue import GAMES
from brickout.games.command import Command
from brickout.games.protocol import AnyGame
from brickout.i18n import _
from brickout.replay.file import Replay
from brickout.replay.guard import ReplayError, damaged
from brickout.replay.recording import tick_size, unpack_ticks


class Playback:
    """A playback steps a game through a replay, and checks it against each snapshot on the way."""

    def __init__(self, replay: Replay, core: Core) -> None:
        self.replay = replay
        self.game = GAMES[replay.game].rules.from_snapshot(replay.last, core)
        if self.game.state.score != replay.score:
            raise ReplayError(_("The replay's score has been changed since it was recorded."))
        if self.game.seats != replay.setup.players:
            raise ReplayError(_("The replay was not played with the settings that it claims."))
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
        """Play one tick, and return whether the state was then replaced by a snapshot.

        That happens only under older rules, where today's may stray from what was recorded.
        """
        game, following = self.game, self._chapter + 1
        if self._exact and game.over:
            raise self._mismatch()
        game.step(*next(self._commands))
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
        """Go to a tick from the nearest snapshot, yielding after each tick on the way."""
        chapter = bisect_right(self._starts, tick) - 1
        if not self._starts[chapter] <= self.position <= tick:
            self._jump(chapter)
        while self.position < tick:
            self.step()
            yield

    def resume(self, tick: int, snapshot: bytes) -> None:
        """Carry on from a state that another playback of the same replay had at this tick."""
        self.game.restore(snapshot)
        chapter = bisect_right(self._starts, tick) - 1
        self._enter(chapter, tick - self._starts[chapter])

    def copy_of_game(self) -> AnyGame:
        """Make a game in the present state, which can be played without disturbing this one."""
        return self.game.from_snapshot(self.game.snapshot(), self.game.core)

    def _jump(self, chapter: int) -> None:
        self.game.restore(self._snapshots[chapter])
        self._enter(chapter)

    def _enter(self, index: int, ticks_in: int = 0) -> None:
        self._chapter, self.position = index, self._starts[index] + ticks_in
        self._commands: Iterator[tuple[Command, ...]] = iter(())
        self._exact = True
        if not self.ended:
            chapter = self.replay.chapters[index]
            if chapter.seats != self.game.seats:
                raise damaged("a chapter is for another number of players")
            remaining = chapter.commands[ticks_in * tick_size(chapter.seats) :]
            self._commands = unpack_ticks(remaining, self.game)
            self._exact = chapter.rules_version == self.game.rules_version

    def _mismatch(self) -> ReplayError:
        message = _("The replay has been edited: by tick {tick:,} its inputs give another game.")
        return ReplayError(message.format(tick=self.position))


def is_in_state(game: AnyGame, snapshot: bytes) -> bool:
    """Tell whether a game is in a stored state, whose bytes may be of an older version."""
    return (
        game.snapshot() == snapshot
        or game.digest() == game.from_snapshot(snapshot, game.core).digest()
    )
