"""Practice: Classic's field with four walls, no paddle and no clock, to watch the table work."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Annotated, Any, Self

from msgspec import Meta

from brickout.core.grid import NO_PADDLE, Direction, Grid, Surface
from brickout.core.interface import Core
from brickout.core.rng import Rng
from brickout.games.classic.field import Stepped, place_bricks, step_ball, trace_field
from brickout.games.command import IDLE, Button, Command, tap
from brickout.games.protocol import Count, Game, Setup, State, Status

BRICKS = 20
BRICK_POINTS = 100
HOME = (38, 12)
INTERVALS = (3, 12, 50)  # ticks of 10 ms between steps: full speed, then the slowed ones
DIRECTIONS = {Button[f"DIRECTION_{direction.value}"]: direction for direction in Direction}


class Signal(Enum):
    """A signal is an event that carries no details."""

    PLACED = auto()
    LAUNCHED = auto()
    RESTARTED = auto()


@dataclass(slots=True, kw_only=True)
class PracticeState(State):
    """This is all that must be saved of a game of Practice."""

    grid: Grid = field(default_factory=Grid)
    moving: bool = False
    pace: Annotated[int, Meta(ge=0, lt=len(INTERVALS))] = 0
    ball_wait: Count = 0


class Practice(Game[PracticeState, Signal | Stepped]):
    """Practice is Classic's field with four walls, no paddle and no clock."""

    name = "practice"
    tick_rate = 100
    buttons = Button.FIRE | Button.RESTART | Button.SLOW | Button.STEP | Button(sum(DIRECTIONS))
    state_type = PracticeState

    @classmethod
    def start(cls, setup: Setup, core: Core) -> Self:
        game = cls(PracticeState(seed=setup.seed, rng=Rng.seeded(setup.seed)), core)
        game._start_over()
        return game

    def bind(self) -> None:
        self._stepper = self.core.GridStepper(self.state.grid)

    @property
    def interval(self) -> int:
        return INTERVALS[self.state.pace]

    def tick(self, command: Command) -> None:
        state = self.state
        if state.moving and Button.STEP not in command.pressed:
            state.ball_wait -= 1
            if state.ball_wait <= 0:
                self._step()
        if command.pressed and not self.over:
            self._obey(command.pressed)

    def trace(self) -> dict[str, Any]:
        return trace_field(self.state.grid, None, self.state.moving)

    def _obey(self, pressed: Button) -> None:
        state = self.state
        if Button.RESTART in pressed:
            self._start_over()
        for button, direction in DIRECTIONS.items():
            if button in pressed:
                self._place_ball(direction)
        if Button.SLOW in pressed:
            state.pace = (state.pace + 1) % len(INTERVALS)
            state.ball_wait = min(state.ball_wait, self.interval)
        if Button.STEP in pressed:
            state.moving = False
            self._step()
        elif Button.FIRE in pressed and not state.moving:
            state.moving = True
            state.ball_wait = self.interval
            self.events.append(Signal.LAUNCHED)

    def _start_over(self) -> None:
        place_bricks(self.state.grid, BRICKS, self.state.rng)
        self.state.score = 0
        self._place_ball(Direction.UP)
        self.events.append(Signal.RESTARTED)

    def _place_ball(self, direction: Direction) -> None:
        self.state.grid.put_ball(*HOME, direction)
        self.state.moving = False
        self.events.append(Signal.PLACED)

    def _step(self) -> None:
        state = self.state
        state.ball_wait = self.interval
        stepped = step_ball(state.grid, self._stepper, NO_PADDLE)
        self.events.append(stepped)
        state.score += BRICK_POINTS * len(stepped.broken)
        if stepped.broken and not state.grid.brick_count():
            state.status = Status.WON


class PracticeBot:
    """This bot lets the ball fly while it will meet a brick, then tries the best direction."""

    HORIZON = 4000  # steps; longer than any closed path round the empty field

    def __init__(self, game: Practice) -> None:
        self._game = game
        self._checked: tuple[bool, int] | None = None

    def command(self) -> Command:
        state = self._game.state
        situation = (state.moving, state.score)
        if state.moving and situation == self._checked:
            return IDLE
        self._checked = situation
        if self._steps_to_brick(*state.grid.ball) < self.HORIZON:
            return IDLE if state.moving else tap(Button.FIRE)
        steps, button = min(
            (self._steps_to_brick(*HOME, direction), button)
            for button, direction in DIRECTIONS.items()
        )
        return tap(button if steps < self.HORIZON else Button.RESTART)

    def _steps_to_brick(self, x: int, y: int, direction: int) -> int:
        grid = self._game.state.grid.copy()
        grid.put_ball(x, y, direction)
        step = self._game.core.GridStepper(grid).step
        return next(
            (count for count in range(self.HORIZON) if step(NO_PADDLE) == Surface.BRICK),
            self.HORIZON,
        )
