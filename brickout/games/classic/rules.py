"""The rules of Classic. The core steps the ball; everything else is here."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Annotated, Any, NamedTuple, Self

from msgspec import Meta

from brickout.arithmetic import clamp
from brickout.core.grid import (
    DX,
    DY,
    MAX_PADDLE_X,
    PADDLE_ROW,
    PADDLE_WIDTH,
    Direction,
    Grid,
    Surface,
)
from brickout.core.interface import Core
from brickout.core.rng import Rng
from brickout.games import countdown
from brickout.games.classic.field import Stepped, place_bricks, step_ball, trace_field
from brickout.games.classic.stages import TUNING, Stage, Tuning
from brickout.games.command import Button, Command
from brickout.games.protocol import Count, Game, Setup, State, Status

BALLS = 3
PADDLE_START = 30
READY_ROW = PADDLE_ROW - 1
READY_OFFSET = 2  # columns from the paddle's x to a ready ball's
WARNING_SECONDS = 10
LONGEST_FLIGHT = 400  # steps; a preview or a plan looks no further
AIMS = {
    Button.AIM_LEFT: Direction.UP_LEFT,
    Button.AIM_UP: Direction.UP,
    Button.AIM_RIGHT: Direction.UP_RIGHT,
}


class Signal(Enum):
    """A signal is an event that carries no details."""

    STAGE_STARTED = auto()
    AIMED = auto()
    LAUNCHED = auto()
    CAUGHT = auto()
    MISSED = auto()
    COUNTDOWN = auto()  # one of the last seconds has begun


class Scored(NamedTuple):
    """A brick broke at this place, for points that grow with each brick of one flight."""

    x: int
    y: int
    points: int
    nth_of_flight: int


class Cleared(NamedTuple):
    """The last brick of a stage broke, and the time left was paid as a bonus."""

    seconds_left: int
    bonus: int


Event = Signal | Stepped | Scored | Cleared


@dataclass(slots=True, kw_only=True)
class ClassicState(State):
    """This is all that must be saved of a game of Classic."""

    tuning: Tuning
    grid: Grid = field(default_factory=Grid)
    bricks_left: Count = 0
    ticks_left: Count = 0
    paddle: Annotated[int, Meta(ge=0, le=MAX_PADDLE_X)] = PADDLE_START
    paddle_wait: Count = 0  # ticks until it may move again
    tapped: Annotated[int, Meta(ge=-1, le=1)] = 0  # a press that came during that wait
    moving: bool = False
    ball_wait: Count = 0  # ticks until the next step
    just_launched: bool = False  # and still on the ready row, so not to be caught
    flight_bricks: Count = 0

    def __post_init__(self) -> None:
        if self.stage > len(self.tuning.stages):
            raise ValueError(f"there is no stage {self.stage}")
        if self.bricks_left != self.grid.brick_count():
            raise ValueError("the count of bricks is not that of the grid")


class Classic(Game[ClassicState, Event]):
    """Classic is Breakout on a text grid, with six directions, three balls and a clock."""

    name = "classic"
    tick_rate = 100
    buttons = (
        Button.LEFT
        | Button.RIGHT
        | Button.FIRE
        | Button.CATCH
        | Button.AIM_LEFT
        | Button.AIM_UP
        | Button.AIM_RIGHT
    )
    state_type = ClassicState

    @classmethod
    def start(cls, setup: Setup, core: Core) -> Self:
        rng = Rng.seeded(setup.seed)
        state = ClassicState(
            seed=setup.seed, rng=rng, stage=setup.stage, lives=BALLS, tuning=TUNING
        )
        game = cls(state, core)
        game._start_stage()
        return game

    @classmethod
    def stage_count(cls, setup: Setup) -> int:
        return len(TUNING.stages)

    def bind(self) -> None:
        self._stepper = self.core.GridStepper(self.state.grid)

    @property
    def stage(self) -> Stage:
        return self.state.tuning.stages[self.state.stage - 1]

    @property
    def waiting(self) -> bool:
        return not self.state.moving

    @property
    def seconds_left(self) -> int:
        return countdown.seconds_left(self.state, self.tick_rate)

    def tick(self, command: Command) -> None:
        state = self.state
        if not state.bricks_left:  # a cleared field stands for one tick, so that it can be shown
            state.stage += 1
            self._start_stage()
            return
        self._move_paddle(command)
        if state.moving:
            self._fly(catching=command.down(Button.CATCH))
        else:
            self._ride(command)
        if not state.bricks_left:
            self._clear_stage()
        elif not self.over and countdown.run_down(state, self.tick_rate, WARNING_SECONDS):
            self.events.append(Signal.COUNTDOWN)

    def aimed_path(self) -> list[Stepped]:
        """List the steps that a ready ball would take, to the first brick or back to its row."""
        grid = self.state.grid.copy()
        stepper = self.core.GridStepper(grid)
        path: list[Stepped] = []
        for _ in range(LONGEST_FLIGHT):
            path.append(step_ball(grid, stepper, self.state.paddle))
            if path[-1].broken or (grid.ball[1] >= READY_ROW and DY[grid.ball[2]] > 0):
                break
        return path

    def trace(self) -> dict[str, Any]:
        return trace_field(self.state.grid, self.state.paddle, self.state.moving)

    def _start_stage(self) -> None:
        state = self.state
        place_bricks(state.grid, self.stage.bricks, state.rng)
        state.bricks_left = self.stage.bricks
        state.ticks_left = self.stage.seconds * self.tick_rate
        state.paddle = PADDLE_START
        state.paddle_wait = state.tapped = 0
        self._make_ready()
        self.events.append(Signal.STAGE_STARTED)

    def _make_ready(self) -> None:
        state = self.state
        state.moving = False
        state.flight_bricks = 0
        state.grid.put_ball(state.paddle + READY_OFFSET, READY_ROW, Direction.UP)

    def _move_paddle(self, command: Command) -> None:
        state = self.state
        if command.pressed and (pressed := _sideways(command.pressed)):
            state.tapped = pressed
        state.paddle_wait = max(0, state.paddle_wait - 1)
        if state.paddle_wait:
            return
        if way := state.tapped or _sideways(command.held):
            state.paddle = clamp(state.paddle + way, 0, MAX_PADDLE_X)
            state.paddle_wait = self.stage.paddle_interval
            state.tapped = 0

    def _ride(self, command: Command) -> None:
        state = self.state
        state.grid.ball[0] = state.paddle + READY_OFFSET
        for button, direction in AIMS.items():
            if button in command.pressed:
                state.grid.ball[2] = direction
                self.events.append(Signal.AIMED)
        if Button.FIRE in command.pressed:
            state.moving = state.just_launched = True
            state.ball_wait = self.stage.ball_interval
            self.events.append(Signal.LAUNCHED)

    def _fly(self, catching: bool) -> None:
        state = self.state
        if catching and self._try_catch():
            return
        state.ball_wait -= 1
        if state.ball_wait > 0:
            return
        state.ball_wait = self.stage.ball_interval
        stepped = step_ball(state.grid, self._stepper, state.paddle)
        self.events.append(stepped)
        if state.grid.ball[1] != READY_ROW:
            state.just_launched = False
        for x, y in stepped.broken:
            self._score_brick(x, y)
        if stepped.surface is Surface.BOTTOM:
            self._miss()
        elif catching:
            self._try_catch()

    def _try_catch(self) -> bool:
        state = self.state
        x, y, direction = state.grid.ball
        if y != READY_ROW or state.just_launched:
            return False
        reach = range(state.paddle - 1, state.paddle + PADDLE_WIDTH)
        if x not in reach and not (DY[direction] > 0 and x + DX[direction] in reach):
            return False
        self._make_ready()
        self.events.append(Signal.CAUGHT)
        return True

    def _score_brick(self, x: int, y: int) -> None:
        state = self.state
        state.bricks_left -= 1
        state.flight_bricks += 1
        points = state.flight_bricks * state.tuning.brick_points
        state.score += points
        self.events.append(Scored(x, y, points, state.flight_bricks))

    def _miss(self) -> None:
        self.state.lives -= 1
        self.events.append(Signal.MISSED)
        if self.state.lives > 0:
            self._make_ready()
        else:
            self.state.moving = False
            self.state.status = Status.LOST

    def _clear_stage(self) -> None:
        state = self.state
        bonus = self.seconds_left * state.tuning.points_per_second_left
        state.score += bonus
        self.events.append(Cleared(self.seconds_left, bonus))
        if state.stage == len(state.tuning.stages):
            state.status = Status.WON


def _sideways(buttons: Button) -> int:
    return (Button.RIGHT in buttons) - (Button.LEFT in buttons)
