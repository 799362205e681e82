"""The rules of Pong. The swept core moves the ball; lengths here are pixels unless they say."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Annotated, Any, NamedTuple, Self

from msgspec import Meta

from brickout.arithmetic import clamp
from brickout.core.events import Thing
from brickout.core.headings import PIXEL, Side, heading_towards, to_pixels, to_speed, to_units
from brickout.core.interface import Core
from brickout.core.reading import read_events
from brickout.core.rng import Rng
from brickout.core.tables import Reaction, Tables, fan
from brickout.core.world import FLYING, Balls, World, walls
from brickout.games.command import Button, Command
from brickout.games.protocol import Count, Game, Setup, State, Status

TICK_RATE = 120
WIDTH, HEIGHT = 800, 500
RADIUS = 10
PADDLE_X, PADDLE_START, PADDLE_WIDTH, PADDLE_HEIGHT = 30, 210, 15, 80
PADDLE_STEP = to_speed(300, TICK_RATE)  # units a tick
PADDLE_LOWEST = to_units(HEIGHT - PADDLE_HEIGHT)
SERVE_DOWN, SERVE_UP = heading_towards(260, 180), heading_towards(260, -180)
MISSES = 3
BALL = PADDLE = 0  # their rows in the world
# The paddle never sends the ball level, so standing still cannot keep a rally going.
TABLES = Tables(lambda _mode, _kind: Reaction(), aim=fan(52, narrowest=9), off_upright=30)

Speed = Annotated[int, Meta(ge=1, le=5000)]  # pixels a second


@dataclass(frozen=True, slots=True)
class Tuning:
    """The tuning holds the ball's first speed, its gain at each return, and its limit."""

    serve_speed: Speed = 316
    gain: Speed = 30  # with each return
    top_speed: Speed = 3000


TUNING = Tuning()
BONUS_TUNING = Tuning(gain=45)


class Signal(Enum):
    """A signal says what the ball met."""

    RETURNED = auto()
    BOUNCED = auto()  # off the top, the bottom or an end of the paddle
    REBOUNDED = auto()  # off the far wall
    MISSED = auto()


class Event(NamedTuple):
    """An event is a signal, with the place where it happened."""

    signal: Signal
    x: int
    y: int


@dataclass(slots=True, kw_only=True)
class PongState(State):
    """This is all that must be saved of a game of Pong."""

    tuning: Tuning
    world: World
    rally: Count = 0  # returns since the serve
    best_rally: Count = 0

    def __post_init__(self) -> None:
        world, model = self.world, _court(self.world.rng)
        tops = world.boxes.top
        if len(tops) == 1 and 0 <= tops[PADDLE] <= PADDLE_LOWEST:
            model.boxes.top[PADDLE] = tops[PADDLE]
            model.boxes.bottom[PADDLE] = tops[PADDLE] + to_units(PADDLE_HEIGHT)
        if world != replace(model, balls=world.balls):
            raise ValueError("the court or the paddle is not Pong's")
        if world.balls.count != 1 or world.balls.status != bytes([FLYING]):
            raise ValueError("there must be one ball, in flight")


class Pong(Game[PongState, Event]):
    """Pong is a rally against a wall, which gets faster with each return."""

    name = "pong"
    tick_rate = TICK_RATE
    buttons = Button.UP | Button.DOWN
    state_type = PongState

    @classmethod
    def start(cls, setup: Setup, core: Core, bonus: Tuning = BONUS_TUNING) -> Self:
        state = PongState(
            seed=setup.seed,
            rng=Rng.seeded(setup.seed),
            lives=MISSES,
            tuning=bonus if setup.bonus_round else TUNING,
            world=_court(Rng.seeded(setup.seed, "core")),
        )
        game = cls(state, core)
        game._serve(SERVE_DOWN)
        return game

    def bind(self) -> None:
        self.sweeper = self.core.Sweeper(self.state.world, TABLES)

    @property
    def paddle(self) -> int:
        """Give the top of the paddle, in units."""
        return self.state.world.boxes.top[PADDLE]

    @property
    def ball(self) -> tuple[int, int, int]:
        """Give the ball's place, in units, and its heading."""
        balls = self.state.world.balls
        return balls.x[BALL], balls.y[BALL], balls.heading[BALL]

    @property
    def speed(self) -> int:
        tuning = self.state.tuning
        return min(tuning.serve_speed + self.state.rally * tuning.gain, tuning.top_speed)

    def tick(self, command: Command) -> None:
        self._move_paddle(command)
        self.sweeper.step()
        for contact in read_events(self.sweeper):
            if contact.thing is Thing.EDGE:
                signal = self._miss()
            elif contact.thing is Thing.BOX and self.ball[2] < 180:
                signal = self._count_return()
            else:
                signal = Signal.REBOUNDED if contact.side == Side.RIGHT else Signal.BOUNCED
            self.events.append(Event(signal, to_pixels(contact.x), to_pixels(contact.y)))

    def trace(self) -> dict[str, Any]:
        x, y, heading = self.ball
        ball = {"x": to_pixels(x), "y": to_pixels(y), "heading": heading, "speed": self.speed}
        return {"paddle": to_pixels(self.paddle), "ball": ball, "rally": self.state.rally}

    def _move_paddle(self, command: Command) -> None:
        move = command.axis(Button.UP, Button.DOWN) * PADDLE_STEP + command.slide * PIXEL
        if move:
            top = clamp(self.paddle + move, 0, PADDLE_LOWEST)
            size = to_units(PADDLE_WIDTH), to_units(PADDLE_HEIGHT)
            self.sweeper.place_box(PADDLE, to_units(PADDLE_X), top, *size)

    def _count_return(self) -> Signal:
        state = self.state
        state.score += 1
        state.rally += 1
        state.best_rally = max(state.best_rally, state.rally)
        state.world.balls.set_speed(to_speed(self.speed, TICK_RATE))
        return Signal.RETURNED

    def _miss(self) -> Signal:
        state = self.state
        state.lives = max(state.lives - 1, 0)
        if not state.lives:
            state.status = Status.LOST
        self._serve(SERVE_DOWN if 90 < self.ball[2] < 270 else SERVE_UP)
        return Signal.MISSED

    def _serve(self, heading: int) -> None:
        self.state.rally = 0
        balls = self.state.world.balls
        balls.count = 0
        middle = to_units(WIDTH // 2), to_units(HEIGHT // 2)
        balls.add(*middle, heading, to_speed(self.speed, TICK_RATE))


def _court(rng: Rng) -> World:
    width, height, radius = map(to_units, (WIDTH, HEIGHT, RADIUS))
    world = World(width, height, radius, walls(open_side=Side.LEFT), rng, Balls.empty(1))
    world.balls.add(0, 0, 0, 0)
    paddle = map(to_units, (PADDLE_X, PADDLE_START, PADDLE_WIDTH, PADDLE_HEIGHT))
    world.boxes.add(*paddle, face=Side.RIGHT)
    return world
