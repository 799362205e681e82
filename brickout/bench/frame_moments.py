"""Finds a busy stretch of each game for the frame benchmark, by letting its bot play ahead."""

from collections import deque
from collections.abc import Callable
from itertools import accumulate
from typing import Any, NamedTuple

from brickout.core.interface import Core
from brickout.errors import BrickoutError
from brickout.games.cascade import Cascade
from brickout.games.cascade.perks import PERKS
from brickout.games.catalogue import Entry
from brickout.games.players import play
from brickout.games.protocol import Setup
from brickout.levels.bundled import campaign_set
from brickout.levels.model import EMPTY

SCOUTED_SECONDS = 40
LATEST_STAGE = 10  # of a game whose stages only get busier
STORM_BALLS = 10_000
# A late build that floods the field with sparks, and has every other kind of effect as well.
FLOOD_STAGE = 12  # the last boss, whose figure is drawn on top of all that
FLOOD_BUILD = (
    "fountain split avalanche wings trampoline firecracker shrapnel torch live_wire lance gem_gun"
)


class Moment(NamedTuple):
    """The bot reaches this moment after `tick` ticks of a game with this setup."""

    setup: Setup
    tick: int
    description: str
    prepare: Callable[[Any], None] = lambda _game: None  # is given the game before its first tick


def busy_moment(entry: Entry, core: Core, ticks: int) -> Moment:
    """Find the start of `ticks` busy ticks, all before the game's end."""
    if entry.name == "storm":
        return _full_swarm(entry, core, ticks)
    if entry.name == "cascade":
        return _full_flood(entry, core, ticks)
    return _most_eventful(entry, core, ticks, _busy_stage(entry))


def boss_moment(entry: Entry, core: Core, ticks: int) -> Moment:
    """Find a busy stretch of the campaign's fight with the boss that has the most parts."""
    levels = campaign_set().levels
    parts = [sum(len(group.cells) for group in each.groups) * bool(each.boss) for each in levels]
    return _most_eventful(entry, core, ticks, parts.index(max(parts)) + 1)


def _most_eventful(entry: Entry, core: Core, ticks: int, stage: int) -> Moment:
    setup = Setup(stage=stage)
    game = entry.rules.start(setup, core)
    scouted = play(game, entry.bot(game), ticks + SCOUTED_SECONDS * game.tick_rate)
    same_stage = (len(game.events) for _command in scouted if game.state.stage == setup.stage)
    totals = [0, *accumulate(same_stage)]
    starts = range(max(len(totals) - ticks - 1, 1))
    start = max(starts, key=lambda tick: totals[min(tick + ticks, len(totals) - 1)] - totals[tick])
    return Moment(setup, start, f"stage {setup.stage}, from {start // game.tick_rate} s")


def _busy_stage(entry: Entry) -> int:
    if entry.name != "campaign":
        return min(entry.rules.stage_count(Setup()), LATEST_STAGE)
    sizes = [len(level.bricks.replace(EMPTY, "")) for level in campaign_set().levels]
    return sizes.index(max(sizes)) + 1


def _flood(game: Cascade) -> None:
    game.skip_to(FLOOD_STAGE, {name: PERKS[name].ranks for name in FLOOD_BUILD.split()})


def _full_flood(entry: Entry, core: Core, ticks: int) -> Moment:
    """Find the stretch of the last round, before its collapse, that has the most sparks in all."""
    game, counts = Cascade.start(Setup(), core), []
    _flood(game)
    for _command in play(game, entry.bot(game), SCOUTED_SECONDS * game.tick_rate):
        if not game.round.to_break:
            break
        counts.append(game.state.sparks.count)
    if len(counts) <= ticks:
        raise BrickoutError("Cascade's round does not last so long. Time fewer frames.")
    totals = [0, *accumulate(counts)]
    start = max(range(len(counts) - ticks), key=lambda tick: totals[tick + ticks] - totals[tick])
    shown = counts[start : start + ticks]
    description = f"round {FLOOD_STAGE}, {min(shown):,} to {max(shown):,} sparks"
    return Moment(Setup(), start, description, _flood)


def _full_swarm(entry: Entry, core: Core, ticks: int) -> Moment:
    """Find the first stretch in which there are never fewer than `STORM_BALLS`."""
    setup = Setup()
    game = entry.rules.start(setup, core)
    counts: deque[int] = deque(maxlen=ticks + 1)
    for _command in play(game, entry.bot(game), 10 * SCOUTED_SECONDS * game.tick_rate):
        counts.append(game.state.balls.count)
        if min(counts) >= STORM_BALLS:
            description = f"{min(counts):,} to {max(counts):,} balls"
            return Moment(setup, game.state.ticks - ticks, description)
    raise BrickoutError(f"Storm never keeps {STORM_BALLS:,} balls for so long. Time fewer frames.")
