"""One stage of Storm. It reads the core's counters, and never looks at one ball or one hit."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from brickout.arithmetic import clamp
from brickout.core.headings import PIXEL, Side, to_pixels, to_speed
from brickout.core.interface import Core
from brickout.core.rng import Rng
from brickout.core.tables import OPEN
from brickout.core.world import HELD, Balls
from brickout.games import countdown
from brickout.games.breakout.effects import Effect, Temper, by_name
from brickout.games.breakout.events import CapsuleCaught, Event, Events, Launched
from brickout.games.breakout.round import Round
from brickout.games.breakout.state import RoundState
from brickout.games.command import Button, Command
from brickout.games.protocol import Count, Status
from brickout.games.storm.field import BURNING, FIELD, PLAIN, SOLID, TABLES
from brickout.games.storm.gallery import GALLERY
from brickout.games.storm.tuning import TICK_RATE, Stage, Tuning, base_stats
from brickout.i18n import N_
from brickout.levels.picture import MAX_PACKED_SIZE

WARNING_SECONDS = 10
SERVE_SPREAD = 20  # degrees either side of straight up
COPY_SPREAD = 40  # degrees either side of its parent
CAPSULE_START = 250  # pixels down the field
NEAREST_DROP, FURTHEST_DROP = 60, 380  # pixels sideways from the paddle's tip
COLLAPSE_ROWS = 3  # a tick
HELPFUL = ("wide", "net", "fire")
HARMFUL = ("halve", "halve", "narrow")


@dataclass(slots=True, kw_only=True)
class StormState(RoundState):
    """This is all that decides the future of a game of Storm."""

    version: int = 2
    tuning: Tuning
    picture: Annotated[bytes, Meta(max_length=MAX_PACKED_SIZE)] | None = None  # a player's own
    balls: Balls = dataclasses.field(default_factory=lambda: Balls.empty(0))
    strength: bytearray = dataclasses.field(default_factory=lambda: bytearray(FIELD.cells))
    bricks_left: Count = 0
    bricks_at_start: Annotated[int, Meta(ge=1, le=FIELD.cells)] = 1
    ticks_left: Count = 0
    serve_wait: Count = 0  # ticks until the waiting ball launches itself; 0 if none waits
    drop_clock: Count = 0  # ticks since the last multiplier
    standing_rows: Annotated[int, Meta(ge=0, le=FIELD.rows)] = FIELD.rows  # fewer in the collapse
    most_balls: Count = 0  # at once, in this stage

    def __post_init__(self) -> None:
        if (self.field.columns, self.field.rows) != (FIELD.columns, FIELD.rows):
            raise ValueError("the grid is not that of a picture")
        if not self.stage <= len(self.tuning.stages) <= len(GALLERY):
            raise ValueError(f"there is no stage {self.stage}")
        last = self.stage == len(self.tuning.stages)
        if last and not self.standing_rows and self.status is Status.PLAYING:
            raise ValueError("the last stage is cleared, yet the game goes on")
        if self.bricks_left != len(self.strength) - self.strength.count(0):
            raise ValueError("the count of bricks is not that of the grid")


class SwarmLost(Event):
    """The last ball is gone, and a new one waits on the paddle."""


class CollapseBegan(Event):
    """Enough bricks are broken, and the rest begin to fall."""


class Countdown(Event):
    """One of the last seconds has begun."""


class Swept(Event):
    """This is what all the balls did in one tick."""

    brick_hits: int
    paddle_hits: int
    wall_hits: int
    some_broken: Sequence[int]  # cells


class Cleared(Event):
    """The last row has fallen."""

    seconds_left: int
    bonus: int


class StormRound(Round[StormState]):
    """A round is one stage. It ends when no row is left standing, or when time runs out."""

    tick_rate = TICK_RATE

    def __init__(self, state: StormState, core: Core, events: Events) -> None:
        self.stage: Stage = state.tuning.stages[state.stage - 1]
        self.ball_speed = to_speed(self.stage.ball_speed, TICK_RATE)
        base = base_stats(state.tuning, self.stage)
        # No reaction of Storm's is left to chance, so the core never draws on its generator.
        world = state.field.world(Rng(1), state.balls, state.strength)
        for paddle in state.paddles:
            world.boxes.add(*paddle.box(base, state.field), kind=SOLID, face=Side.TOP)
        state.balls.set_speed(self.ball_speed)
        super().__init__(state, world, TABLES, base, CAPSULES, core, events)
        self.apply_stats()

    @property
    def seconds_left(self) -> int:
        return countdown.seconds_left(self.state, TICK_RATE)

    @property
    def spared(self) -> int:
        """Count the last bricks, which need not be broken."""
        return self.state.bricks_at_start * self.state.tuning.collapse_at // 100

    @property
    def collapsing(self) -> bool:
        return self.state.bricks_left <= self.spared

    def apply_stats(self) -> None:
        self.world.walls[Side.BOTTOM] = SOLID if self.stats.floor else OPEN
        self.world.balls.set_mode(BURNING if self.stats.damage > 1 else PLAIN)

    def tick(self, commands: Sequence[Command]) -> None:
        state = self.state
        for seat, command in enumerate(commands):
            self.move_paddle(seat, command)
        if self.collapsing:
            self.fly()
            self._collapse()
            return
        if state.serve_wait > 1 and not any(each.down(Button.FIRE) for each in commands):
            state.serve_wait -= 1
        else:
            self.launch()
        self.fly()
        if self.collapsing:
            self.clear_effects()
            self.events.append(CollapseBegan())
            return
        if not state.balls.count:
            self.events.append(SwarmLost())
            self.serve()
        self._drop_capsules()
        self.move_capsules()
        self.run_timers()
        if countdown.run_down(state, TICK_RATE, WARNING_SECONDS):
            self.events.append(Countdown())

    def serve(self) -> None:
        """Put a ball on the first paddle, with the net up."""
        state = self.state
        heading = TABLES.allowed[state.rng.between(-SERVE_SPREAD, SERVE_SPREAD)]
        state.balls.add(state.paddle.x, state.field.riding_y, heading, self.ball_speed, status=HELD)
        state.serve_wait = state.tuning.serve_ticks
        self.start_effect(CAPSULES["net"]).left = state.tuning.serve_net_ticks

    def launch(self) -> None:
        """Let the served ball go, if one is waiting."""
        state = self.state
        if state.serve_wait:
            state.serve_wait = 0
            state.balls.release()
            self.events.append(Launched(to_pixels(state.paddle.x), state.field.paddle_top))

    def fly(self) -> None:
        """Move the balls for one tick, and score the bricks that they break."""
        state, sweeper = self.state, self.sweeper
        sweeper.step()
        broken, hits = sweeper.broken, (sweeper.brick_hits, sweeper.box_hits, sweeper.wall_hits)
        state.bricks_left -= broken
        state.score += broken
        if any(hits):
            self.events.append(Swept(*hits, sweeper.recent[:broken]))
        if sweeper.lost:
            sweeper.remove_gone()
        state.most_balls = max(state.most_balls, state.balls.count)

    def multiply(self, factor: int) -> None:
        state = self.state
        self.launch()
        state.balls.multiply(factor, COPY_SPREAD, TABLES, state.rng)
        state.most_balls = max(state.most_balls, state.balls.count)

    def halve(self) -> None:
        self.state.balls.count -= self.state.balls.count // 2

    def apply(self, caught: CapsuleCaught) -> None:
        if caught.effect.temper is Temper.GOOD:
            self.earn(self.state.tuning.capsule_points)
        super().apply(caught)

    def _drop_capsules(self) -> None:
        """Drop a multiplier or fire at each beat, and between beats perhaps something else."""
        state, tuning, rng = self.state, self.state.tuning, self.state.rng
        state.drop_clock += 1
        if state.drop_clock >= tuning.capsule_interval:
            state.drop_clock = 0
            if state.balls.count >= tuning.plenty and rng.one_in(2):
                self.drop("fire", self._out_of_reach(), CAPSULE_START)
            else:
                factors = (factor for below, factor in tuning.factors if state.balls.count < below)
                self.drop("multiply", self._out_of_reach(), CAPSULE_START, next(factors, 2))
        elif state.drop_clock == tuning.capsule_interval // 2:
            draw, margin = rng.below(100), state.field.capsule_width
            if draw < tuning.help_chance:
                self.drop(rng.choice(HELPFUL), self._out_of_reach(), CAPSULE_START)
            elif draw < tuning.help_chance + self.stage.harm:
                name, x = rng.choice(HARMFUL), rng.between(margin, state.field.width - margin)
                self.drop(name, x, CAPSULE_START)

    def _out_of_reach(self) -> int:
        """Choose a place that the paddle has to go to: nothing good falls into a still one."""
        state, field, middle = self.state, self.state.field, self.state.paddle.x // PIXEL
        shift = state.paddle.width // PIXEL // 2 + state.rng.between(NEAREST_DROP, FURTHEST_DROP)
        shift *= state.rng.choice((-1, 1))
        x = middle + (shift if 0 <= middle + shift <= field.width else -shift)
        return clamp(x, field.capsule_width, field.width - field.capsule_width)

    def _collapse(self) -> None:
        """Let the bricks that are left fall, from the bottom up. They score like any other."""
        state, columns = self.state, self.state.field.columns
        end = state.standing_rows * columns
        state.standing_rows = max(state.standing_rows - COLLAPSE_ROWS, 0)
        start = state.standing_rows * columns
        fallen = end - start - state.strength.count(0, start, end)
        state.strength[start:end] = bytes(end - start)
        state.bricks_left -= fallen
        state.score += fallen
        if not state.standing_rows:
            bonus = self.earn(self.seconds_left * state.tuning.points_per_second_left)
            self.events.append(Cleared(self.seconds_left, bonus))


GOOD, BAD = Temper.GOOD, Temper.BAD
Row = Effect[StormRound]
# fmt: off
CAPSULES = by_name(
    Row("multiply", GOOD, N_("Multiplier"), N_("Every ball becomes this many."),
        when_caught=lambda play, caught: play.multiply(caught.amount)),
    Row("wide", GOOD, N_("Wide paddle"), N_("More of the swarm comes back."),
        seconds=8, stacks=False, scales={"width_percent": 175}, excludes=("wide", "narrow")),
    Row("net", GOOD, N_("Safety net"), N_("For a moment, no ball is lost."),
        seconds=3, stacks=False, turns_on=("floor",)),
    Row("fire", GOOD, N_("Blaze"), N_("Every hit counts three times."),
        seconds=2, stacks=False, scales={"damage": 300}),
    Row("halve", BAD, N_("Halver"), N_("Half of the balls vanish."),
        when_caught=lambda play, _caught: play.halve()),
    Row("narrow", BAD, N_("Narrow paddle"), N_("Balls and capsules are harder to catch."),
        seconds=8, stacks=False, scales={"width_percent": 60}, excludes=("wide", "narrow")),
)
# fmt: on
