"""What broken bricks give: score, a count for whatever broke them, gems and the Surge's charge."""

from collections.abc import Sequence

from brickout.arithmetic import clamp
from brickout.core.headings import to_speed
from brickout.core.interface import Sweeper
from brickout.games.breakout.bricks import multiplier
from brickout.games.breakout.events import SurgeReady
from brickout.games.breakout.round import Round, gap_to
from brickout.games.breakout.state import FULL_CHARGE, RALLY
from brickout.games.cascade.events import LifeGained
from brickout.games.cascade.state import CascadeState
from brickout.games.cascade.table import SOURCES, Kind
from brickout.games.cascade.tuning import TICK_RATE, WIDTH, Build

MOST_SHED = 4  # gems at once
BURNING, CHARGED, BOSS = map(int, (Kind.BURNING, Kind.CHARGED, Kind.BOSS))


class Loot:
    """This keeps a round's accounts. Places are in pixels."""

    def __init__(self, play: Round[CascadeState], build: Build) -> None:
        self._play, self._state, self._build = play, play.state, build

    def credit(self, source: str, broken: int, x: int, y: int) -> None:
        """Count bricks that something other than a ball has broken around a place."""
        if broken:
            self._state.broke[source] = self._state.broke.get(source, 0) + broken
            if self._take_off(broken):
                self._shed(x, y)

    def count(self, sweeper: Sweeper, modes: Sequence[int]) -> None:
        """Count the bricks that a sweeper's step broke, each for its ball's mode."""
        state, by_mode, by_kind = self._state, sweeper.broken_by_mode, sweeper.broken_by_kind
        for mode in modes:
            if broken := by_mode[mode]:
                state.broke[SOURCES[mode]] = state.broke.get(SOURCES[mode], 0) + broken
        state.tally.burning += by_kind[BURNING]
        state.tally.charged += by_kind[CHARGED]
        if self._take_off(sweeper.broken - by_kind[BOSS]):  # the next pulse mends a boss's parts
            self._shed(*state.field.centre_of(min(sweeper.recent[0], state.field.cells - 1)))

    def _take_off(self, broken: int) -> bool:
        """Score broken bricks, and tell whether a gem is due."""
        state, build = self._state, self._build
        state.remaining = state.remaining - broken if broken < state.remaining else 0
        state.quiet = 0
        state.shedding += broken * build.gems // (2 if state.arena else 1)
        points = broken * build.brick_points
        self._play.earn(points * multiplier(self._play) if state.combo else points)
        return state.shedding >= state.laid

    def _shed(self, x: int, y: int) -> None:
        gems, self._state.shedding = divmod(self._state.shedding, max(self._state.laid, 1))
        self.drop_gems(x, y, min(gems, MOST_SHED))

    def drop_gems(self, x: int, y: int, count: int) -> None:
        rng = self._state.rng
        for _ in range(count if self._state.phase is RALLY else 0):
            across = clamp(x + rng.between(-50, 50), 20, WIDTH - 20)
            self._play.drop("gem", across, max(y + rng.between(-25, 25), 0))

    def attract_gems(self) -> None:
        """Let a magnet draw each gem towards the nearest paddle, for one tick."""
        columns = [paddle.x for paddle in self._state.paddles]
        step = to_speed(self._build.magnet, TICK_RATE)
        for gem in self._state.capsules:
            gem.x += clamp(gap_to(columns, gem.x), -step, step)

    def catch_gem(self) -> int:
        """Reward a caught gem, and return its points."""
        self._state.gems += 1
        self.charge(FULL_CHARGE * self._build.gem_charge // 100)
        return self._play.earn(self._build.gem_points)

    def charge(self, amount: int) -> None:
        """Add to the Surge's charge."""
        state = self._state
        if state.charge < FULL_CHARGE:
            state.charge = min(state.charge + amount, FULL_CHARGE)
            if state.charge == FULL_CHARGE:
                self._play.events.append(SurgeReady())

    def gain_life(self) -> None:
        if self._state.lives < self._build.most_lives:
            self._state.lives += 1
            self._play.events.append(LifeGained())
