"""The round of one level, from its first serve to its last brick. `tick` lists the phases."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Self

from brickout.core.headings import PIXEL, Side
from brickout.core.interface import Core
from brickout.core.rng import Rng
from brickout.core.world import FLYING, HELD, Balls, Bodies, MovingWorld, World
from brickout.games.breakout import (
    balls,
    boss,
    bricks,
    launching,
    shots,
    stall_assist,
    steering,
    surge,
)
from brickout.games.breakout.contacts import FLOOR, PADDLE, ball_tables, mode_of
from brickout.games.breakout.effects import AnyEffect
from brickout.games.breakout.events import Events, LevelFinished, LevelStarted, LifeLost
from brickout.games.breakout.field import Field
from brickout.games.breakout.motion import Motion, bodies_for
from brickout.games.breakout.paddle import LEFT, RIGHT, new_paddles
from brickout.games.breakout.round import Round
from brickout.games.breakout.state import FINISHED, MISSED, RALLY, BallState, LevelState, Phase
from brickout.games.breakout.stats import TICK_RATE, Stats
from brickout.games.command import Button, Command
from brickout.games.protocol import Status
from brickout.levels.model import COLUMNS, ROWS, Level

FLOOR_DROP, FLOOR_HEIGHT = 20, 6  # pixels; the floor's top is this far below the paddle's
FIRE, TURBO, SKIP, RESTART = map(int, (Button.FIRE, Button.TURBO, Button.SKIP, Button.RESTART))
STEER, SURGE = int(Button.STEER), int(Button.SURGE)
AIM = int(Button.AIM_LEFT | Button.AIM_UP | Button.AIM_RIGHT)
# In LBreakout's proportions.
STANDARD_FIELD = Field(
    width=COLUMNS * 40,
    height=460,
    columns=COLUMNS,
    rows=ROWS + 1,  # bricks can grow one row below a level's own
    cell_width=40,
    cell_height=20,
    paddle_top=420,
    paddle_height=14,
    capsule_width=40,
    capsule_height=20,
    ball_radius=6 * PIXEL,
    most_balls=24,
)


def field_for(level: Level, seats: int = 1) -> Field:
    """Give the field on which a level is played."""
    grid = level.grid
    return replace(
        STANDARD_FIELD,
        width=grid.width,
        columns=grid.columns,
        rows=grid.rows + 1,
        cell_width=grid.cell_width,
        cell_height=grid.cell_height,
        seats=seats,
    )


def empty_world(field: Field, rng: Rng, bodies: Bodies | None = None) -> MovingWorld:
    """Make a world with a box for each paddle and one for the floor, and no bricks."""
    still = field.world(rng, Balls.empty(field.most_balls), bytearray(field.cells))
    parts = {each.name: getattr(still, each.name) for each in fields(World)}
    world = MovingWorld(**parts, bodies=bodies or Bodies.empty(0))
    top, height = field.paddle_top * PIXEL, field.paddle_height * PIXEL
    for _seat in range(field.seats):
        world.boxes.add(0, top, PIXEL, height, kind=PADDLE, face=Side.TOP)
    world.boxes.add(*_floor_box(field), kind=FLOOR, solid=False)
    return world


def _floor_box(field: Field) -> tuple[int, int, int, int]:
    return 0, (field.paddle_top + FLOOR_DROP) * PIXEL, field.width * PIXEL, FLOOR_HEIGHT * PIXEL


class LevelRound(Round[LevelState]):
    """This round plays one level, until `Phase.FINISHED` or the loss of the game."""

    tick_rate = TICK_RATE

    def __init__(
        self,
        state: LevelState,
        base: Stats,
        effects: Mapping[str, AnyEffect],
        core: Core,
        events: Events,
    ) -> None:
        super().__init__(state, state.world, ball_tables(base), base, effects, core, events)
        self._shot_sweeper = shots.bind(state, core)
        self._core = core
        self._spark_sweeper = surge.bind(state, state.surge, core) if state.surge else None
        self._motion = Motion(state) if state.level.groups else None
        _check(state)
        if self._motion:
            self._motion.check()
        if not effects.keys() >= {*state.hidden.values(), *state.level.all_bonuses}:
            raise ValueError("a brick hides no known capsule")

    @classmethod
    def begin(
        cls,
        state: LevelState,
        level: Level,
        base: Stats,
        effects: Mapping[str, AnyEffect],
        core: Core,
        events: Events,
    ) -> Self:
        """Lay a level on a field of its own. The paddles keep their distance from the middle."""
        old, field = state.field, field_for(level, state.field.seats)
        state.level, state.field = level, field
        state.world = empty_world(field, state.world.rng, bodies_for(level))
        state.fight = boss.new_fight(level)
        if level.groups:
            Motion(state).start()
        for paddle in state.paddles:
            paddle.x = paddle.on_field(paddle.x + (field.width - old.width) // 2 * PIXEL, field)
        state.remaining, state.shots.count = boss.hits_left(state), 0
        state.hidden, state.healing, state.fuses, state.surge = {}, {}, [], None
        play = cls(state, base, effects, core, events)
        play._lay()
        return play

    @property
    def can_restart(self) -> bool:
        return self.state.offer is not None and self.state.lives > 1

    def apply_stats(self) -> None:
        self.world.balls.set_mode(mode_of(self.stats))
        field = self.state.field
        self.sweeper.place_box(field.seats, *_floor_box(field), self.stats.floor)

    def tick(self, commands: Sequence[Command]) -> None:
        state = self.state
        if state.offer and self._take_offer(commands):
            return

        anyone = self._control(0, commands[0])  # the buttons that are down at any seat
        holding = state.paddles[0].holding
        if len(commands) > 1:
            anyone |= self._control(1, commands[1])
            holding |= state.paddles[1].holding
        if self._motion:
            self._motion.advance()
        if state.fight and boss.is_beaten(state):
            self.move_capsules()
        elif state.phase is RALLY:
            state.clock += 1
            if anyone & STEER:
                steering.pull(self, state.surge.sparks if state.surge else None)
            balls.adjust_speed(self, (anyone & TURBO) != 0 or state.clock < state.rush, holding)
            balls.fly(self, balls.hit_brick)
            if state.shots.count:
                shots.fly(self, self._shot_sweeper)
            if state.surge and self._spark_sweeper:
                surge.fly(self, state.surge, self._spark_sweeper)
            if state.running:
                self.run_timers()
            if state.fuses:
                bricks.burn_fuses(self)
            if state.capsules:
                self.move_capsules()
            if self.events:
                surge.charge_from_breaks(self)
            if state.clock % surge.TRICKLE_PERIOD == 0:
                surge.trickle(self)
                if state.clock % TICK_RATE == 0:
                    stall_assist.nudge_balls(self)
            if not holding or self.world.balls.count > 1:
                stall_assist.watch(self)
        if state.fight:
            moved = anyone & (LEFT | RIGHT) or commands[0].slide or commands[-1].slide
            flying = state.phase is RALLY and not holding
            state.fight.idle = 0 if moved else state.fight.idle + flying
            boss.tick(self)
        if state.healing:
            bricks.heal(self)
        if self.events and state.running:
            self.answer_events()

        if not state.remaining:
            self._finish(cleared=True)
        elif state.phase is MISSED:
            state.pause -= 1
            if state.pause <= 0:
                self._serve()
        elif not (self.world.balls.count or state.fuses or state.surge or boss.is_beaten(state)):
            self._miss()  # not before, since a last blast or spark may yet win the level

    def _control(self, seat: int, command: Command) -> int:
        """Work one seat's paddle, and return the buttons that are down."""
        in_play, down = self.world.balls, self.move_paddle(seat, command)
        pressed = down and int(command.pressed)
        launching.prepare_catch(self, seat, down)
        if HELD + seat in in_play.status[: in_play.count]:
            launching.aim_and_launch(self, seat, down, pressed)
            if pressed & AIM:  # the wheel, and a button of the pad, aim a held ball and no more
                pressed &= ~(SURGE | TURBO)
        if down & STEER or self.state.paddles[seat].steering:
            steering.control(self, seat, bool(down & STEER))
        if pressed:
            self._answer_presses(seat, pressed, int(command.held))
        if self.stats.gun:
            shots.fire(self, seat, bool(down & FIRE))
        return down

    def _answer_presses(self, seat: int, pressed: int, held: int) -> None:
        state = self.state
        if pressed & TURBO & ~held:
            state.rush = state.clock + self.stats.turbo_tap
        if pressed & SURGE and surge.is_ready(state):
            self._spark_sweeper = surge.bind(state, surge.release(self, seat), self._core)

    def _take_offer(self, commands: Sequence[Command]) -> bool:
        state = self.state
        if any(command.pressed & SKIP for command in commands):
            self._finish(cleared=False)
        elif any(command.pressed & RESTART for command in commands) and self.can_restart:
            misses = state.misses + 1
            state.lives -= 1
            state.score = state.first_score
            self.events.append(LevelStarted(state.stage))
            self._lay()
            state.misses = misses
        else:
            return False
        return True

    def _lay(self) -> None:
        state = self.state
        state.fight = boss.new_fight(state.level)
        if self._motion:
            self._motion.start()
        bricks.lay(self)
        boss.expose(state)
        state.par = state.level.par_or_estimate * self.base.par_percent // 100 or 1
        state.clock = state.quiet = state.misses = state.best_combo = state.charge = 0
        state.first_score = state.score
        state.offer = None
        self._serve()
        stall_assist.examine(self)

    def _end_rally(self) -> None:
        state = self.state
        state.combo = state.rush = state.shots.count = self.world.balls.count = 0
        state.surge = None
        self.clear_effects()

    def _serve(self) -> None:
        state = self.state
        self._end_rally()
        state.phase = Phase.SERVE
        for seat, fresh in enumerate(new_paddles(self.stats, state.field)):
            fresh.x = fresh.on_field(state.paddles[seat].x, state.field)
            state.paddles[seat] = fresh
            self.place_paddle(seat)
            launching.prepare_catch(self, seat, 0)
        launching.serve(self, (state.stage - 1 + state.misses) % state.field.seats)

    def _miss(self) -> None:
        state = self.state
        state.lives = max(state.lives - 1, 0)
        state.misses += 1
        state.phase, state.pause = MISSED, self.stats.miss_pause
        self._end_rally()
        self.events.append(LifeLost())
        if state.lives:
            stall_assist.examine(self)  # a capsule that it needs may have gone too
        else:
            state.status = Status.LOST

    def _finish(self, cleared: bool) -> None:
        state, stats = self.state, self.stats
        spare_ticks = state.par * TICK_RATE - state.clock
        under_par, flawless = cleared and spare_ticks >= 0, cleared and not state.misses
        award = 0
        if cleared and state.to_break:
            # Nobody should have to spare the last brick to wait for points or a life.
            for capsule in state.capsules:
                if self.effects[capsule.effect].prize:
                    self.collect(capsule, 0)
            award = self.earn(
                (1 + under_par + flawless) * stats.star_points
                + max(spare_ticks, 0) // TICK_RATE * stats.second_points
            )
        self.clear_effects()
        state.phase, state.offer = FINISHED, None
        self.events.append(
            LevelFinished(
                stage=state.stage,
                identity=state.level.identity,
                cleared=cleared,
                under_par=under_par,
                flawless=flawless,
                ticks=state.clock,
                par=state.par,
                score=state.score - state.first_score,
                award=award,
                best_combo=state.best_combo,
            )
        )


def _check(state: LevelState) -> None:
    """Raise ValueError for a state that play cannot lead to. The core checks its own arrays."""
    field, fired = state.field, state.shots
    check_balls(state)
    if len(state.level.bricks) > field.cells or field.columns != state.level.grid.columns:
        raise ValueError("the level does not fit its field")
    if any(fired.status[: fired.count]):
        raise ValueError("a shot does not fly")
    if len(state.world.bodies.kind) != state.level.size.moving_bricks:
        raise ValueError("the moving bricks are not those of the level")
    boss.check(state)
    bricks.check(state, boss.hits_left(state))


def check_balls(state: BallState) -> None:
    """Raise ValueError for a world that is not its field's, or a ball that cannot be in it."""
    field, in_play = state.field, state.world.balls
    if _shape(state.world) != _shape(empty_world(field, Rng(1))):
        raise ValueError("the world is not that of its field")
    if not set(in_play.status[: in_play.count]) <= {FLYING, *range(HELD, HELD + field.seats)}:
        raise ValueError("a ball neither flies nor rides a paddle")
    if len(state.progress) > in_play.capacity:
        raise ValueError("a ball is unknown")


def _shape(world: World) -> tuple[object, ...]:
    grid, boxes = world.bricks, world.boxes
    size = world.width, world.height, world.radius, world.balls.capacity
    cells = grid.columns, grid.rows, grid.cell_width, grid.cell_height, grid.left, grid.top
    return size, cells, world.walls, boxes.face, boxes.top, boxes.bottom
