"""The rules of Storm. They read the core's counters, and never look at one ball or one hit."""

from dataclasses import replace
from enum import Enum, auto
from typing import Any, NamedTuple, Self

from brickout.core.arrays import Ints
from brickout.core.headings import PIXEL, Side, to_speed
from brickout.core.interface import Core
from brickout.core.rng import Rng
from brickout.core.tables import OPEN
from brickout.core.world import HELD
from brickout.games import countdown
from brickout.games.command import Button, Command
from brickout.games.protocol import Game, Setup, Status, encode
from brickout.games.storm.field import (
    BALL_RADIUS,
    BURNING,
    HEIGHT,
    PADDLE_BOX,
    PADDLE_HEIGHT,
    PADDLE_TOP,
    PLAIN,
    SOLID,
    TABLES,
    WIDTH,
    make_world,
    packed,
    strengths,
    unpacked,
)
from brickout.games.storm.gallery import painted
from brickout.games.storm.state import KEY_SPEED, MOST_CAPSULES, Capsule, StormState
from brickout.games.storm.tuning import (
    OWN_PICTURE_TUNING,
    TICK_RATE,
    TUNING,
    Power,
    Stage,
)
from brickout.levels.picture import COLUMNS, ROWS, Picture, unpack_picture

WARNING_SECONDS = 10
KEY_PUSH = 3  # pixels a tick, gained in each tick that a key is held
GROWTH = 8  # pixels a tick, as the paddle changes its width
SERVE_SPREAD = 20  # degrees either side of straight up
COPY_SPREAD = 40  # degrees either side of its parent
CAPSULE_WIDTH, CAPSULE_HEIGHT = 64, 30
CAPSULE_START = 250  # how far down the field
NEAREST_DROP, FURTHEST_DROP = 60, 380  # sideways from the paddle's tip
COLLAPSE_ROWS = 3  # a tick
HELPFUL = (Power.WIDE, Power.NET, Power.FIRE)
HARMFUL = (Power.HALVE, Power.HALVE, Power.NARROW)


class Signal(Enum):
    STAGE_STARTED = auto()
    LAUNCHED = auto()
    SWARM_LOST = auto()
    COLLAPSING = auto()
    COUNTDOWN = auto()  # one of the last seconds has begun


class Swept(NamedTuple):
    """What all the balls did in one tick."""

    brick_hits: int
    paddle_hits: int
    wall_hits: int
    some_broken: Ints  # cells


class Caught(NamedTuple):
    capsule: Capsule


class Cleared(NamedTuple):
    seconds_left: int
    bonus: int


Event = Signal | Swept | Caught | Cleared


class Storm(Game[StormState, Event]):
    name = "storm"
    tick_rate = TICK_RATE
    buttons = Button.LEFT | Button.RIGHT | Button.FIRE
    state_type = StormState

    @classmethod
    def start(cls, setup: Setup, core: Core) -> Self:
        state = StormState(
            seed=setup.seed,
            rng=Rng.seeded(setup.seed),
            stage=setup.stage,
            tuning=TUNING if setup.picture is None else OWN_PICTURE_TUNING,
            picture=setup.picture,
        )
        game = cls(state, core)
        game._start_stage()
        return game

    @classmethod
    def stage_count(cls, setup: Setup) -> int:
        return len(TUNING.stages) if setup.picture is None else 1

    def bind(self) -> None:
        state = self.state
        self._own_picture = None if state.picture is None else unpack_picture(state.picture)
        state.balls = unpacked(state.balls)
        # No reaction of Storm's is left to chance, so the core never draws on its generator.
        self._world = make_world(state.balls, state.strength, Rng(1))
        self._world.boxes.add(*self._paddle_box(), kind=SOLID, face=Side.TOP)
        self._apply_powers()
        state.balls.set_speed(self.ball_speed)
        self._sweeper = self.core.Sweeper(self._world, TABLES)

    def snapshot(self) -> bytes:
        return encode(replace(self.state, balls=packed(self.state.balls)))

    @property
    def stage(self) -> Stage:
        return self.state.tuning.stages[self.state.stage - 1]

    @property
    def picture(self) -> Picture:
        return self._own_picture or painted(self.state.stage)

    @property
    def seconds_left(self) -> int:
        return countdown.seconds_left(self.state, self.tick_rate)

    @property
    def ball_speed(self) -> int:
        return to_speed(self.stage.ball_speed, TICK_RATE)

    @property
    def capsule_speed(self) -> int:
        return to_speed(self.stage.capsule_speed, TICK_RATE)

    @property
    def spared(self) -> int:
        """The last bricks, which need not be broken."""
        return self.state.bricks_at_start * self.state.tuning.collapse_at // 100

    @property
    def collapsing(self) -> bool:
        return self.state.bricks_left <= self.spared

    def duration(self, power: Power) -> int:
        """In ticks, of a power that lasts."""
        tuning = self.state.tuning
        return {Power.NET: tuning.net_ticks, Power.FIRE: tuning.fire_ticks}.get(
            power, tuning.paddle_ticks
        )

    def tick(self, command: Command) -> None:
        state = self.state
        if not state.standing_rows:  # a cleared field stands for one tick, so that it can be shown
            state.stage += 1
            self._start_stage()
            return
        was = state.paddle
        self._move_paddle(command)
        if self.collapsing:
            self._fly()
            self._collapse()
            return
        self._serve(command)
        self._fly()
        if self.collapsing:
            state.capsules.clear()
            state.running.clear()
            self._apply_powers()
            self.events.append(Signal.COLLAPSING)
            return
        if not state.balls.count:
            self.events.append(Signal.SWARM_LOST)
            self._make_ready()
        self._drop_capsules()
        self._catch_capsules(was)
        self._wear_powers()
        self._run_clock()

    def trace(self) -> dict[str, Any]:
        state = self.state
        return {
            "paddle": state.paddle,
            "balls": state.balls.count,
            "bricks_left": state.bricks_left,
            "ticks_left": state.ticks_left,
            "capsules": [[each.power.value, each.x, each.y // PIXEL] for each in state.capsules],
        }

    def _start_stage(self) -> None:
        state = self.state
        state.strength[:] = strengths(self.picture, self.stage.strength)
        state.bricks_at_start = state.bricks_left = self._world.bricks.count()
        state.standing_rows = ROWS
        state.ticks_left = self.stage.seconds * TICK_RATE
        state.balls.count = state.most_balls = state.drop_clock = state.paddle_speed = 0
        state.capsules.clear()
        state.running.clear()
        state.paddle = WIDTH // 2
        state.paddle_width = self.stage.paddle
        self._sweeper.place_box(PADDLE_BOX, *self._paddle_box())
        self._make_ready()
        self.events.append(Signal.STAGE_STARTED)

    def _make_ready(self) -> None:
        state = self.state
        heading = TABLES.allowed[state.rng.between(-SERVE_SPREAD, SERVE_SPREAD)]
        x, y = state.paddle * PIXEL, PADDLE_TOP * PIXEL - BALL_RADIUS
        state.balls.add(x, y, heading, self.ball_speed, status=HELD + PADDLE_BOX)
        state.serve_wait = state.tuning.serve_ticks
        state.running[Power.NET] = state.tuning.serve_net_ticks
        self._apply_powers()

    def _serve(self, command: Command) -> None:
        state = self.state
        if state.serve_wait > 1 and not command.down(Button.FIRE):
            state.serve_wait -= 1
        elif state.serve_wait:
            self._launch()

    def _launch(self) -> None:
        self.state.serve_wait = 0
        self.state.balls.release()
        self.events.append(Signal.LAUNCHED)

    def _paddle_box(self) -> tuple[int, int, int, int]:
        width = self.state.paddle_width * PIXEL
        left = self.state.paddle * PIXEL - width // 2
        return left, PADDLE_TOP * PIXEL, width, PADDLE_HEIGHT * PIXEL

    def _move_paddle(self, command: Command) -> None:
        state, was = self.state, self._paddle_box()
        wanted = self.stage.paddle
        if Power.WIDE in state.running:
            wanted = wanted * 7 // 4
        elif Power.NARROW in state.running:
            wanted = wanted * 3 // 5
        state.paddle_width += min(max(wanted - state.paddle_width, -GROWTH), GROWTH)
        way = command.axis(Button.LEFT, Button.RIGHT)
        state.paddle_speed = way * min(max(way * state.paddle_speed, 0) + KEY_PUSH, KEY_SPEED)
        half = (state.paddle_width + 1) // 2
        moved = state.paddle + state.paddle_speed + command.slide
        state.paddle = min(max(moved, half), WIDTH - half)
        if (now := self._paddle_box()) != was:
            self._sweeper.place_box(PADDLE_BOX, *now)

    def _fly(self) -> None:
        state, sweeper = self.state, self._sweeper
        sweeper.step()
        state.bricks_left -= sweeper.broken
        state.score += sweeper.broken
        if sweeper.brick_hits or sweeper.box_hits or sweeper.wall_hits:
            cells = Ints(sweeper.recent[: sweeper.broken].tobytes())
            self.events.append(
                Swept(sweeper.brick_hits, sweeper.box_hits, sweeper.wall_hits, cells)
            )
        if sweeper.lost:
            sweeper.remove_gone()
        state.most_balls = max(state.most_balls, state.balls.count)

    def _drop_capsules(self) -> None:
        """A multiplier or fire at each beat, and between beats perhaps something else."""
        state, tuning, rng = self.state, self.state.tuning, self.state.rng
        state.drop_clock += 1
        if state.drop_clock >= tuning.capsule_interval:
            state.drop_clock = 0
            if state.balls.count >= tuning.plenty and rng.one_in(2):
                self._drop(Power.FIRE, self._out_of_reach())
            else:
                factors = (factor for below, factor in tuning.factors if state.balls.count < below)
                self._drop(Power.MULTIPLY, self._out_of_reach(), next(factors, 2))
        elif state.drop_clock == tuning.capsule_interval // 2:
            draw = rng.below(100)
            if draw < tuning.help_chance:
                self._drop(rng.choice(HELPFUL), self._out_of_reach())
            elif draw < tuning.help_chance + self.stage.harm:
                self._drop(rng.choice(HARMFUL), rng.between(CAPSULE_WIDTH, WIDTH - CAPSULE_WIDTH))

    def _out_of_reach(self) -> int:
        """A place that the paddle has to go to: nothing good falls into a still one."""
        state = self.state
        shift = state.paddle_width // 2 + state.rng.between(NEAREST_DROP, FURTHEST_DROP)
        shift *= state.rng.choice((-1, 1))
        x = state.paddle + (shift if 0 <= state.paddle + shift <= WIDTH else -shift)
        return min(max(x, CAPSULE_WIDTH), WIDTH - CAPSULE_WIDTH)

    def _drop(self, power: Power, x: int, factor: int = 1) -> None:
        if len(self.state.capsules) < MOST_CAPSULES:
            self.state.capsules.append(Capsule(power, x, CAPSULE_START * PIXEL, factor))

    def _catch_capsules(self, paddle_was: int) -> None:
        """The paddle catches along its whole move, so that a fast mouse jumps over nothing."""
        state = self.state
        reach = (state.paddle_width + CAPSULE_WIDTH) // 2
        left, right = sorted((paddle_was, state.paddle))
        top, bottom = PADDLE_TOP - CAPSULE_HEIGHT // 2, PADDLE_TOP + PADDLE_HEIGHT
        falling = []
        for capsule in state.capsules:
            capsule.y += self.capsule_speed
            y = capsule.y // PIXEL
            if top <= y <= bottom and left - reach <= capsule.x <= right + reach:
                self._take(capsule)
            elif y < HEIGHT + CAPSULE_HEIGHT:
                falling.append(capsule)
        state.capsules = falling

    def _take(self, capsule: Capsule) -> None:
        state, balls = self.state, self.state.balls
        state.score += 0 if capsule.power.harmful else state.tuning.capsule_points
        match capsule.power:
            case Power.MULTIPLY:
                if state.serve_wait:
                    self._launch()
                balls.multiply(capsule.factor, COPY_SPREAD, TABLES, state.rng)
                state.most_balls = max(state.most_balls, balls.count)
            case Power.HALVE:
                balls.count -= balls.count // 2
            case power:
                if power in (Power.WIDE, Power.NARROW):
                    state.running.pop(Power.WIDE, None)
                    state.running.pop(Power.NARROW, None)
                state.running[power] = max(self.duration(power), state.running.get(power, 0))
                self._apply_powers()
        self.events.append(Caught(capsule))

    def _wear_powers(self) -> None:
        state = self.state
        count = len(state.running)
        state.running = {power: left - 1 for power, left in state.running.items() if left > 1}
        if len(state.running) < count:
            self._apply_powers()

    def _apply_powers(self) -> None:
        running = self.state.running
        self._world.walls[Side.BOTTOM] = SOLID if Power.NET in running else OPEN
        self.state.balls.set_mode(BURNING if Power.FIRE in running else PLAIN)

    def _collapse(self) -> None:
        """The bricks that are left fall, from the bottom up, and score like any other."""
        state = self.state
        end = state.standing_rows * COLUMNS
        state.standing_rows = max(state.standing_rows - COLLAPSE_ROWS, 0)
        start = state.standing_rows * COLUMNS
        fallen = end - start - state.strength.count(0, start, end)
        state.strength[start:end] = bytes(end - start)
        state.bricks_left -= fallen
        state.score += fallen
        if state.standing_rows:
            return
        bonus = self.seconds_left * state.tuning.points_per_second_left
        state.score += bonus
        self.events.append(Cleared(self.seconds_left, bonus))
        if state.stage == len(state.tuning.stages):
            state.status = Status.WON

    def _run_clock(self) -> None:
        if countdown.run_down(self.state, self.tick_rate, WARNING_SECONDS):
            self.events.append(Signal.COUNTDOWN)
