"""Ghosts: the track of a paddle through one level, and the race of a game against it.

A track is a few numbers for every eighth tick. It is all that is kept of a player's best,
and all that leaves the process in which a stranger's replay is played.
"""

import struct
from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Callable, Generator
from functools import cached_property
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta

from brickout.arithmetic import clamp
from brickout.core.choose import choose_core
from brickout.core.headings import PIXEL
from brickout.core.interface import Core
from brickout.games.protocol import AnyGame
from brickout.replay.file import Replay
from brickout.replay.playback import Playback
from brickout.replay.verification import verify
from brickout.replay.worker import Report

SAMPLE = struct.Struct("<HHI")  # the fields of `Sample`
PERIOD = 8  # ticks from one sample to the next
MOST_SAMPLES = 9000  # ten minutes of the campaign; a level that takes longer leaves no ghost
MOST_TRACKS = 60  # from one replay


class Sample(NamedTuple):
    """This is where a paddle was at one moment, in the field's pixels."""

    x: float
    width: float
    remaining: int  # the least `Game.work_left` so far


class Track(msgspec.Struct, frozen=True, dict=True):
    """A track follows a paddle from a level's first serve to its last brick."""

    ticks: Annotated[int, Meta(ge=0, le=MOST_SAMPLES * PERIOD)]  # by the level's clock
    packed: bytes

    def __post_init__(self) -> None:
        if len(self.packed) != (self.ticks // PERIOD + 1) * SAMPLE.size:
            raise ValueError("a track has one sample for each period")

    @cached_property
    def samples(self) -> list[Sample]:
        return list(map(Sample._make, SAMPLE.iter_unpack(self.packed)))

    def at(self, clock: float) -> Sample:
        """Give the paddle's place at any time. After the end it stands where it finished."""
        index, part = divmod(clamp(clock, 0, self.ticks) / PERIOD, 1)
        before, after = (self.samples[int(index) : int(index) + 2] * 2)[:2]
        return before._replace(x=before.x + (after.x - before.x) * part)

    def lead(self, clock: int, remaining: int) -> int:
        """Give the ticks by which a game is ahead: how much later the ghost had so few bricks."""
        if not remaining:
            return self.ticks - clock
        first, last = (
            min(
                search(self.samples, -remaining, key=lambda each: -each.remaining) * PERIOD,
                self.ticks,
            )
            for search in (bisect_left, bisect_right)
        )
        return clamp(clock, first, last) - clock


class Race:
    """This traces a game's own paddle, and compares the game with a rival's track. It only reads.

    `rival_on` finds the track to race, if there is one, for each `Game.course`.
    """

    def __init__(self, game: AnyGame, rival_on: Callable[[str], Track | None]) -> None:
        self._game, self._rival_on = game, rival_on
        self._stage = 0
        self.follow()

    @property
    def lead(self) -> float:
        """Give the seconds by which the game is ahead of the rival. Behind, they are negative."""
        ticks = self.rival.lead(self._game.state.clock, self._fewest) if self.rival else 0
        return ticks / self._game.tick_rate

    def follow(self) -> bool:
        """Take note of a tick or a rewind, and tell whether that has just cleared the level."""
        state = self._game.state
        if state.stage != self._stage:
            self._stage, self.course = state.stage, self._game.course()
            self.rival = self._rival_on(self.course)
            self._samples: list[Sample] = []
            self._cleared = False
        samples, index = self._samples, state.clock // PERIOD
        del samples[index + 1 if state.clock else 0 :]
        self._fewest = left = self._game.work_left()
        if samples:
            self._fewest = min(self._fewest, samples[-1].remaining)
        if len(samples) == index < MOST_SAMPLES:
            samples.append(
                Sample(state.paddle.x // PIXEL, state.paddle.width // PIXEL, self._fewest)
            )
        before, self._cleared = self._cleared, not left
        return self._cleared and not before

    def track(self) -> Track | None:
        """Give the game's own track, unless it is too long or was not followed from the serve."""
        clock = self._game.state.clock
        if len(self._samples) != clock // PERIOD + 1:
            return None
        return Track(clock, b"".join(SAMPLE.pack(*each) for each in self._samples))


def retrace(replay: Replay, core: Core) -> Track | None:
    """Trace the level that one's own replay ends on, which may have begun in an earlier sitting."""
    playback = Playback(replay, core)
    if playback.rules_changed:
        return None
    game, end = playback.game, playback.game.from_snapshot(replay.last, core).state
    back = end.clock + 1  # it is longer by the waits at the serve, for which the clock stands
    while True:
        deque(playback.seek(max(playback.length - back, 0)), 0)
        if not (playback.position and game.state.stage == end.stage and game.state.clock):
            break
        back *= 2
    race = Race(game, lambda _course: None)
    while not playback.ended:
        playback.step()
        race.follow()
    return race.track()


def tracing(
    report: Report, replay: Replay, core: str, first: int
) -> Generator[dict[str, Track], None, None]:
    """As a `Worker`'s job, verify a replay and answer with its tracks from stage `first` on."""
    report(0)
    tracks: dict[str, Track] = {}
    race: Race | None = None

    def follow(game: AnyGame) -> None:
        nonlocal race
        race = race or Race(game, lambda _course: None)
        wanted = race.follow() and game.state.stage >= first and len(tracks) < MOST_TRACKS
        if wanted and (track := race.track()):
            tracks[race.course] = track

    verify(replay, choose_core(core).core, report, follow)
    yield tracks
