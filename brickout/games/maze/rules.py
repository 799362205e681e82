"""The rules of Maze."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Annotated, Any, NamedTuple, Self

from msgspec import Meta

from brickout.core.interface import Core
from brickout.core.rng import Rng
from brickout.games import countdown
from brickout.games.command import Button, Command
from brickout.games.maze.board import MOST_TILES, STEPS, Board, Tile, first_room, generate
from brickout.games.protocol import Count, Game, Setup, State, Status

WARNING_SECONDS = 5

Junctions = Annotated[int, Meta(ge=2, le=MOST_TILES // 2)]
Amount = Annotated[int, Meta(ge=1, le=10_000)]


@dataclass(frozen=True, slots=True)
class Plan:
    """A plan is for a generated maze, which is twice its junctions and one tile more each way."""

    across: Junctions
    down: Junctions
    gems: Annotated[int, Meta(ge=1, le=40)]
    ticks_a_step: Amount  # allowed for each step of the walk that solved it


@dataclass(frozen=True, slots=True)
class Tuning:
    """The tuning holds the mazes' plans, their time limits and what scores."""

    # None stands for the first room.
    stages: Annotated[tuple[Plan | None, ...], Meta(min_length=1, max_length=100)]
    room_seconds: Amount = 30
    seconds_to_look: Amount = 8  # on the clock besides those for walking
    gem_points: Amount = 100
    points_per_second_left: Amount = 10
    rest_ticks: Amount = 100  # between one maze and the next


TUNING = Tuning(
    stages=(
        None,
        Plan(3, 3, 2, 48),
        Plan(5, 3, 3, 42),
        Plan(6, 4, 4, 36),
        Plan(8, 4, 5, 32),
        Plan(9, 5, 6, 28),
        Plan(11, 5, 7, 25),
        Plan(12, 6, 8, 22),
    )
)
BONUS_TUNING = Tuning(
    stages=(Plan(5, 3, 5, 48), Plan(6, 4, 7, 48), Plan(8, 4, 9, 48)), rest_ticks=50
)


class Signal(Enum):
    """A signal is an event that carries no details."""

    STAGE_STARTED = auto()
    GEM_TAKEN = auto()
    EXIT_OPENED = auto()
    CLEARED = auto()
    COUNTDOWN = auto()  # one of the last seconds has begun


class Stepped(NamedTuple):
    """The player took a step this way, or was blocked."""

    way: Button
    blocked: bool


Event = Signal | Stepped


@dataclass(slots=True, kw_only=True)
class MazeState(State):
    """This is all that must be saved of a game of Maze."""

    tuning: Tuning
    board: Board = field(default_factory=first_room)
    ticks_allowed: Annotated[int, Meta(ge=1, le=10**9)] = 1
    ticks_left: Annotated[int, Meta(ge=0, le=10**9)] = 0
    rest: Count = 0  # ticks until the next maze
    steps: Count = 0
    gems_taken: Count = 0

    def __post_init__(self) -> None:
        if self.stage + bool(self.rest) > len(self.tuning.stages):
            raise ValueError(f"there are only {len(self.tuning.stages)} mazes")


class Maze(Game[MazeState, Event]):
    """Maze is a race through one maze after another, to take every gem and reach the exit."""

    name = "maze"
    tick_rate = 60
    buttons = Button.LEFT | Button.RIGHT | Button.UP | Button.DOWN
    state_type = MazeState

    @classmethod
    def start(cls, setup: Setup, core: Core, bonus: Tuning = BONUS_TUNING) -> Self:
        tuning, stage = (bonus, 1) if setup.bonus_round else (TUNING, setup.stage)
        rng = Rng.seeded(setup.seed)
        game = cls(MazeState(seed=setup.seed, rng=rng, stage=stage, tuning=tuning), core)
        game._start_stage()
        return game

    @classmethod
    def stage_count(cls, setup: Setup) -> int:
        return len(TUNING.stages)

    @property
    def seconds_left(self) -> int:
        return countdown.seconds_left(self.state, self.tick_rate)

    @property
    def time_bonus(self) -> int:
        return self.seconds_left * self.state.tuning.points_per_second_left

    def tick(self, command: Command) -> None:
        state = self.state
        if state.rest:
            state.rest -= 1
            if not state.rest:
                state.stage += 1
                self._start_stage()
            return
        for way in STEPS if command.pressed else ():
            if way in command.pressed:
                self._step(way)
                if state.board.solved:
                    self._clear_stage()
                    return
        self._run_clock()

    def trace(self) -> dict[str, Any]:
        board = self.state.board
        return {
            "map": board.rows(),
            "player": board.place(board.player),
            "exit": board.place(board.exit),
            "ticks_left": self.state.ticks_left,
        }

    def _start_stage(self) -> None:
        state, tuning = self.state, self.state.tuning
        if plan := tuning.stages[state.stage - 1]:
            state.board = generate(plan.across, plan.down, plan.gems, state.rng)
            walking = state.board.solution_length() * plan.ticks_a_step // self.tick_rate
            seconds = tuning.seconds_to_look + walking
        else:
            state.board, seconds = first_room(), tuning.room_seconds
        state.ticks_allowed = state.ticks_left = seconds * self.tick_rate
        self.events.append(Signal.STAGE_STARTED)

    def _step(self, way: Button) -> None:
        state, board = self.state, self.state.board
        target = board.beyond(board.player, way)
        self.events.append(Stepped(way, blocked=target is None))
        if target is None:
            return
        gem = board.tiles[target] == Tile.GEM
        board.move_player(target)
        state.steps += 1
        if gem:
            state.gems_taken += 1
            state.score += state.tuning.gem_points
            self.events.append(Signal.GEM_TAKEN)
            if not board.gems:
                self.events.append(Signal.EXIT_OPENED)

    def _clear_stage(self) -> None:
        state = self.state
        state.score += self.time_bonus
        self.events.append(Signal.CLEARED)
        if state.stage == len(state.tuning.stages):
            state.status = Status.WON
        else:
            state.rest = state.tuning.rest_ticks

    def _run_clock(self) -> None:
        if countdown.run_down(self.state, self.tick_rate, WARNING_SECONDS):
            self.events.append(Signal.COUNTDOWN)
        elif self.over:
            self.state.lives = 0
