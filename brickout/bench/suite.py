"""What `brickout bench` measures."""

import os
import platform
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from brickout import __version__
from brickout.bench import bodies
from brickout.bench.runners import (
    FloorRunner,
    GameRunner,
    SteppedRunner,
    StretchRunner,
    SweptRunner,
    warm_up,
)
from brickout.bench.scenes import MOMENTS, SCENES, Scene, play_scene
from brickout.bench.timing import Race, Runner, race
from brickout.core import pure
from brickout.core.choose import compiled_core
from brickout.core.interface import Core
from brickout.games.cascade import Cascade, CascadeBot
from brickout.games.cascade.perks import PERKS
from brickout.games.catalogue import GAMES
from brickout.games.players import play
from brickout.games.protocol import Setup
from brickout.late import LateModule

if TYPE_CHECKING:
    from brickout.bench import peers
else:  # it loads Arcade, which needs a system's graphics libraries
    peers = LateModule("brickout.bench.peers")

STORM = SCENES["storm"]
MOST_TICKS = 50_000  # a round; a lone ball would wear its few bricks out in more

# Each series is the storm scene with one thing changed.
SERIES = {
    "balls": [replace(STORM, balls=10**power) for power in range(1, 6)],
    "bricks": [replace(STORM, bricks=10**power) for power in range(3, 7)],
    "hits": [replace(STORM, corridor=rows) for rows in (127, 63, 31, 15, 7, 3)],
}

# The ticks in a round of each whole game. Those with a swarm are far longer.
GAME_TICKS = {"classic": 1000, "pong": 1000, "campaign": 500, "storm": 2, "cascade": 10}
# Cascade is timed on its last wall, with this build at full rank, once it has so many balls.
CASCADE_BUILD = "fountain", "split", "avalanche", "nests", "wings", "hive", "torch", "live_wire"
CASCADE_STAGE, CASCADE_BALLS = 11, 2000
# The whole of that wall is also timed with this build, whose only sparks are the Surge's.
BLAST_BUILD = "firecracker", "echo", "chain_reaction", "kegs", "black_powder", "mortar"


@dataclass(frozen=True)
class Effort:
    """An effort says how long to measure for."""

    rounds: int = 9
    work: int = 400_000  # ball-ticks a round, on either core

    def ticks(self, scene: Scene, share: float = 1) -> int:
        return max(1, int(share * min(self.work / scene.balls, MOST_TICKS)))


@dataclass(frozen=True)
class GameResult:
    """This holds the times of a whole game on both cores."""

    balls: int | None  # when the timing starts, if the game has many
    race: Race


@dataclass
class Results:
    """This holds all that has been measured."""

    machine: dict[str, str]
    rounds: int
    scenes: dict[Scene, Race] = field(default_factory=dict)
    games: dict[str, GameResult] = field(default_factory=dict)
    scaling: dict[str, dict[Scene, Race]] = field(default_factory=dict)
    bodies: Race | None = None

    @property
    def cores_agree(self) -> bool:
        races = *self.scenes.values(), *(game.race for game in self.games.values())
        return all(each.cores_agree for each in races)


def describe_machine() -> dict[str, str]:
    info = Path("/proc/cpuinfo")  # on Linux, `platform` knows only the architecture
    lines = info.read_text(encoding="utf-8").splitlines() if info.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return {
        "processor": names[0] if names else platform.processor(),
        "architecture": platform.machine(),
        "cores": str(os.cpu_count()),
        "system": platform.system(),
        "python": f"{platform.python_implementation()} {platform.python_version()}",
        "brickout": __version__,
    }


def time_scene(scene: Scene, compiled: Core, effort: Effort, with_peers: bool) -> Race:
    twins, layout = scene.runners(compiled, pure, effort.ticks(scene)), scene.layout()
    runners: dict[str, Runner] = {**twins}
    runners["floor"] = FloorRunner(compiled, layout, effort.ticks(scene, 5))
    if with_peers:
        runners["pymunk"] = peers.PymunkRunner(layout, effort.ticks(scene, 1 / 5))
        runners["arcade"] = peers.ArcadeRunner(layout, effort.ticks(scene, 1 / 40))
    twins.pop("pure_stepped_no_look_ahead", None)  # it runs fewer ticks
    return race(runners, effort.rounds, list(twins.values()))


def time_game(name: str, compiled: Core, effort: Effort) -> GameResult:
    """Let the bot play once, and time both cores on its commands."""
    entry = GAMES[name]
    game = entry.rules.start(Setup(), compiled)
    bot, balls = entry.bot(game), None
    if isinstance(game, Cascade):
        game.skip_to(CASCADE_STAGE, {perk: PERKS[perk].ranks for perk in CASCADE_BUILD})
    if swarm := {"storm": STORM.balls, "cascade": CASCADE_BALLS}.get(name):
        while (balls := game.trace()["balls"]) < swarm and not game.over:
            game.step(bot.command())
    start, ticks = game.snapshot(), GAME_TICKS[name]
    commands = list(play(game, bot, effort.rounds * (warm_up(ticks) + ticks)))
    if game.over:  # then share out what there is, warm-ups included
        ticks = (len(commands) // effort.rounds - 1) * 10 // 11
    twins = {
        core.NAME: GameRunner(entry.rules.from_snapshot(start, core), commands, ticks)
        for core in (compiled, pure)
    }
    return GameResult(balls, race(twins, effort.rounds, list(twins.values())))


def time_blasts(compiled: Core, effort: Effort) -> GameResult:
    """Time both cores on Cascade's last wall, from its serve to its collapse."""
    game = Cascade.start(Setup(), compiled)
    game.skip_to(CASCADE_STAGE, {perk: PERKS[perk].ranks for perk in BLAST_BUILD})
    start, played = game.snapshot(), play(game, CascadeBot(game), effort.work // 100)
    commands = list(takewhile(lambda _command: game.round.to_break, played))
    twins = {
        core.NAME: StretchRunner(Cascade.from_snapshot(start, core), commands)
        for core in (compiled, pure)
    }
    return GameResult(None, race(twins, effort.rounds, list(twins.values())))


def time_series(scenes: Sequence[Scene], compiled: Core, effort: Effort) -> dict[Scene, Race]:
    """Time the compiled core alone, by round and by tick, with the scenes taking turns.

    No round is of fewer ticks than the storm scene's, or it would bear more of a call's fixed cost.
    """
    least = effort.ticks(STORM, 5)
    runners: dict[str, Runner] = {}
    for scene in scenes:
        ticks = max(effort.ticks(scene, 5), least)
        runners[f"compiled {scene}"] = SweptRunner(compiled, scene.world(), ticks)
        runners[f"stepped {scene}"] = SteppedRunner(compiled, scene.world(), least)
    timings = race(runners, effort.rounds).timings
    return {
        scene: Race({name: timings[f"{name} {scene}"] for name in ("compiled", "stepped")}, True)
        for scene in scenes
    }


class Suite:
    """A suite lists the measurements, and keeps their results. Named scenes are timed alone."""

    def __init__(self, scenes: Sequence[str], peers: bool, effort: Effort) -> None:
        self._compiled = compiled_core()
        self._peers = peers
        self._effort = effort
        self.results = Results(describe_machine(), effort.rounds)
        self.steps = list(self._steps(scenes))

    def _steps(self, scenes: Sequence[str]) -> Iterator[tuple[str, Callable[[], None]]]:
        for name in dict.fromkeys(scenes or [*MOMENTS, *SCENES]):
            yield f"scene: {name}", partial(self._scene, name)
        if not scenes:
            yield from ((f"game: {name}", partial(self._game, name)) for name in GAME_TICKS)
            yield "game: cascade-blasts", self._blasts
            yield from ((f"more {name}", partial(self._series, name)) for name in SERIES)
            yield "bodies", self._bodies

    def _scene(self, name: str) -> None:
        scene = SCENES.get(name) or play_scene(name, self._compiled)
        self.results.scenes[scene] = time_scene(scene, self._compiled, self._effort, self._peers)

    def _game(self, name: str) -> None:
        self.results.games[name] = time_game(name, self._compiled, self._effort)

    def _blasts(self) -> None:
        self.results.games["cascade-blasts"] = time_blasts(self._compiled, self._effort)

    def _bodies(self) -> None:
        runners = bodies.body_runners(self._compiled, self._effort.work // bodies.BALLS)
        self.results.bodies = race(runners, self._effort.rounds)

    def _series(self, name: str) -> None:
        self.results.scaling[name] = time_series(SERIES[name], self._compiled, self._effort)
