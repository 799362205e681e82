"""The campaign: a run through a set of levels. `_play` lists the phases of a tick."""

from dataclasses import replace
from typing import Any, ClassVar, NamedTuple, Self

from brickout.core.headings import PIXEL, to_pixels
from brickout.core.interface import Core
from brickout.core.rng import Rng
from brickout.games.campaign import balls, bonus_round, bricks, capsules, paddle, playlist, relief
from brickout.games.campaign.events import (
    BonusRoundEnded,
    BonusRoundStarted,
    Event,
    LevelFinished,
    LevelStarted,
    LifeLost,
)
from brickout.games.campaign.field import GRID_CELLS, TICK_RATE, WIDTH, new_world, tables_for
from brickout.games.campaign.state import ON_PADDLE, CampaignState, Paddle, Phase, Timer
from brickout.games.campaign.tuning import TUNINGS, Tuning
from brickout.games.command import Button, Command
from brickout.games.protocol import AnyGame, Game, LevelResult, Setup, Status, encode
from brickout.levels.bundled import campaign_set
from brickout.levels.kinds import Brick
from brickout.levels.model import Level, LevelSet

TURBO, SKIP, RESTART = map(int, (Button.TURBO, Button.SKIP, Button.RESTART))
DARKNESS = "d"


class Path(NamedTuple):
    """From a ball on the paddle to its first contact, in pixels."""

    start: tuple[int, int]
    end: tuple[int, int]


class Campaign(Game[CampaignState, Event]):
    name = "campaign"
    tick_rate = TICK_RATE
    # Up and Down are for the bonus rounds.
    buttons = (
        (Button.LEFT | Button.RIGHT | Button.UP | Button.DOWN | Button.FIRE | Button.CATCH)
        | (Button.AIM_LEFT | Button.AIM_UP | Button.AIM_RIGHT)
        | (Button.TURBO | Button.SKIP | Button.RESTART)
    )
    state_type = CampaignState
    tunings: ClassVar = TUNINGS

    # The game of the bonus round, while there is one. Its `events` are those of our latest tick.
    guest: AnyGame | None = None

    @classmethod
    def start(cls, setup: Setup, core: Core) -> Self:
        tuning = cls.tunings[setup.difficulty]
        state = CampaignState(
            seed=setup.seed,
            rng=Rng.seeded(setup.seed, cls.name),
            stage=setup.stage,
            lives=tuning.lives,
            difficulty=setup.difficulty,
            tuning=tuning,
            levels=cls.packed_levels(setup),
            world=new_world(Rng.seeded(setup.seed, "core")),
            paddle=_fresh_paddle(tuning, WIDTH * PIXEL // 2),
            bonuses=bytearray(b"." * GRID_CELLS),
        )
        game = cls(state, core)
        game._begin_level()
        return game

    @classmethod
    def stage_count(cls, setup: Setup) -> int:
        return len((setup.levels or campaign_set()).levels)

    @classmethod
    def packed_levels(cls, setup: Setup) -> bytes:
        return playlist.pack(setup.levels or campaign_set())

    def bind(self) -> None:
        state, tuning = self.state, self.state.tuning
        angles = tuning.widest_aim, tuning.off_level, tuning.off_upright
        self.tables = tables_for(*angles, tuning.weak_percent)
        self.sweeper = self.core.Sweeper(state.world, self.tables)
        state.check()
        if state.stage > self.last_stage:
            raise ValueError("the set has no such stage")
        round_ = state.bonus_round
        self.guest = bonus_round.resume(round_, self.guest, self.core) if round_ else None

    def use_core(self, core: Core) -> None:
        self._save_guest()
        super().use_core(core)

    def snapshot(self) -> bytes:
        self._save_guest()
        return super().snapshot()

    def _save_guest(self) -> None:
        if self.guest and self.state.bonus_round:
            self.state.bonus_round.snapshot = self.guest.snapshot()

    def canonical(self) -> bytes:
        """With the levels unpacked, since builds of zlib pack them differently."""
        self._save_guest()
        levels = self.state.levels and playlist.unzip(self.state.levels)
        return encode(replace(self.state, levels=levels))

    @property
    def waiting(self) -> bool:
        return self.state.phase is Phase.SERVE

    def cleared_levels(self) -> list[LevelResult]:
        return [
            LevelResult(event.identity, event.stars, event.seconds)
            for event in self.events
            if isinstance(event, LevelFinished) and event.cleared
        ]

    def trace(self) -> dict[str, Any]:
        state, flying = self.state, self.state.world.balls
        rows = list(zip(flying.x, flying.y, flying.heading, strict=True))[: flying.count]
        return {
            "phase": state.phase.value,
            "score": state.score,
            "combo": state.combo,
            "paddle": {"x": to_pixels(state.paddle.x), "width": to_pixels(state.paddle.width)},
            "balls": [{"x": to_pixels(x), "y": to_pixels(y), "heading": to} for x, y, to in rows],
            "to_break": state.remaining,
            "capsules": [
                [each.char, to_pixels(each.x), to_pixels(each.y)] for each in state.capsules
            ],
            "effects": {char: timer.left for char, timer in state.running.items()},
            "bonus_round": {"game": self.guest.name} | self.guest.trace() if self.guest else None,
        }

    # What a scene asks.

    @property
    def level_set(self) -> LevelSet:
        return playlist.unpack(self.state.levels)

    @property
    def level(self) -> Level:
        return self.level_set.levels[self.state.stage - 1]

    @property
    def last_stage(self) -> int:
        return len(self.level_set.levels)

    def brick_at(self, cell: int) -> Brick | None:
        """As it looks now: a `c` that has been hit once is a `b`."""
        return bricks.brick_at(self.state, cell)

    def paths(self) -> list[Path]:
        found, held = [], self.state.world.balls
        for ball in paddle.held_balls(self.state):
            x, y = held.x[ball], held.y[ball]
            end = self.sweeper.cast(x, y, held.heading[ball], False)
            found.append(Path((to_pixels(x), to_pixels(y)), (to_pixels(end.x), to_pixels(end.y))))
        return found

    @property
    def dark(self) -> bool:
        return DARKNESS in self.state.running

    @property
    def paddle_solid(self) -> bool:
        return paddle.is_solid(self.state)

    @property
    def recharge(self) -> Timer:
        """The catch is ready when nothing is left."""
        return Timer(self.state.paddle.recharge, self.state.tuning.recharge)

    @property
    def lightning(self) -> Timer | None:
        """The wait for the next strike, once only the last bricks are left."""
        return relief.lightning(self.state)

    @property
    def can_restart(self) -> bool:
        return self.state.offer is not None and self.state.lives > 1

    @property
    def bonus_time(self) -> Timer | None:
        round_ = self.state.bonus_round
        return Timer(round_.left, self.state.tuning.bonus_round) if round_ else None

    @property
    def bonus_points(self) -> int:
        """What the bonus round would add to the score if it ended now."""
        points = bonus_round.points(self.state, self.guest) if self.guest else 0
        return points * self.state.tuning.score_percent // 100

    @property
    def guest_stepped(self) -> bool:
        """Whether the guest took a step in our latest tick."""
        round_ = self.state.bonus_round
        if not (round_ and self.guest) or round_.left == self.state.tuning.bonus_round:
            return False
        return round_.clock < self.guest.tick_rate

    @property
    def guest_phase(self) -> tuple[int, int]:
        """`(done, step)`: a part `t` through our tick, the guest is `(done + t * step) / 120`
        of the way from its previous state to its present one, or all of it if that is more."""
        round_ = self.state.bonus_round
        return (round_.clock, self.guest.tick_rate) if round_ and self.guest else (0, 0)

    # The rules.

    def tick(self, command: Command) -> None:
        phase = self.state.phase
        if phase is Phase.FINISHED:
            self._go_on()
        elif phase is Phase.BONUS_ROUND:
            self._play_bonus_round(command)
        else:
            self._play(command)

    def _play(self, command: Command) -> None:
        state, events, sweeper = self.state, self.events, self.sweeper
        pressed = int(command.pressed)
        down = int(command.held) | pressed
        if pressed & (SKIP | RESTART) and self._take_offer(pressed):
            return

        paddle.move(state, sweeper, down, command.slide)
        paddle.reach(state, events, down)
        if state.world.balls.status.find(ON_PADDLE, 0, state.world.balls.count) >= 0:
            paddle.aim_and_launch(state, events, down, pressed)
        if state.phase is Phase.RALLY:
            state.clock += 1
            balls.pace(state, bool(down & TURBO))
            balls.fly(state, events, sweeper)
            if state.running or state.shots:
                paddle.shoot(state, events, down)
                capsules.run_down(state, events, sweeper)
            if state.fuses:
                bricks.burn_fuses(state, events)
            if state.capsules:
                capsules.fall(state, events, sweeper)
            if state.clock % TICK_RATE == 0:
                balls.break_ruts(state, events, self.tables)
            if not state.paddle.holding or state.world.balls.count > 1:
                relief.watch(state, events)
        if state.healing:
            bricks.heal(state, events)

        if not state.remaining:
            self._finish(cleared=True)
        elif state.phase is Phase.MISSED:
            state.pause -= 1
            if state.pause <= 0:
                self._serve()
        elif not (state.world.balls.count or state.fuses):  # a last blast may yet win the level
            self._miss()

    def _take_offer(self, pressed: int) -> bool:
        state = self.state
        if pressed & SKIP and state.offer:
            self._finish(cleared=False)
        elif pressed & RESTART and self.can_restart:
            misses = state.misses + 1
            state.lives -= 1
            state.score = state.first_score
            self.events.append(LevelStarted(state.stage))
            self._begin_level()
            state.misses = misses
        else:
            return False
        return True

    def _begin_level(self) -> None:
        state, level = self.state, self.level
        bricks.lay(state, level)
        par = level.par or playlist.estimated_par(level.bricks)
        state.par = par * state.tuning.par_percent // 100 or 1
        state.clock = state.quiet = state.misses = state.best_combo = 0
        state.first_score = state.score
        state.offer = None
        self._serve()
        relief.examine(state, self.events)

    def _clear_effects(self) -> None:
        state = self.state
        state.combo = 0
        for things in state.capsules, state.shots, state.running:
            things.clear()
        capsules.apply_running(state, self.sweeper)

    def _serve(self) -> None:
        state = self.state
        state.world.balls.count = 0
        self._clear_effects()
        state.phase = Phase.SERVE
        state.paddle = _fresh_paddle(state.tuning, state.paddle.x)
        paddle.place(state, self.sweeper)
        paddle.reach(state, self.events, 0)
        balls.serve(state)

    def _miss(self) -> None:
        state = self.state
        state.lives = max(state.lives - 1, 0)
        state.misses += 1
        state.phase, state.pause = Phase.MISSED, state.tuning.miss_pause
        self._clear_effects()
        self.events.append(LifeLost())
        if state.lives:
            relief.examine(state, self.events)  # a capsule that it needs may have gone too
        else:
            state.status = Status.LOST

    def _finish(self, cleared: bool) -> None:
        state, tuning = self.state, self.state.tuning
        spare_ticks = state.par * TICK_RATE - state.clock
        under_par, flawless = cleared and spare_ticks >= 0, cleared and not state.misses
        award = 0
        if cleared and state.to_break:
            capsules.collect_prizes(state, self.events)
            award = state.earn(
                (1 + under_par + flawless) * tuning.star_points
                + max(spare_ticks, 0) // TICK_RATE * tuning.second_points
            )
        state.phase, state.offer = Phase.FINISHED, None
        self.events.append(
            LevelFinished(
                stage=state.stage,
                identity=self.level.identity,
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

    def _go_on(self) -> None:
        state = self.state
        if not state.bonus_round and (name := self.level.bonus_round):
            self.guest = bonus_round.start(state, name, self.core)
            state.phase = Phase.BONUS_ROUND
            self.events.append(BonusRoundStarted(name))
            return
        self.guest = state.bonus_round = None
        if state.stage == self.last_stage:
            state.status = Status.WON
        else:
            state.stage += 1
            self.events.append(LevelStarted(state.stage))
            self._begin_level()

    def _play_bonus_round(self, command: Command) -> None:
        state, round_, guest = self.state, self.state.bonus_round, self.guest
        assert round_ and guest  # noqa: PT018 (`bind` has seen to both)
        bonus_round.step(round_, guest, command)
        if guest.over or round_.left <= 0 or Button.SKIP in command.pressed:
            state.phase = Phase.FINISHED
            points = state.earn(bonus_round.points(state, guest))
            self.events.append(BonusRoundEnded(round_.name, points))


def _fresh_paddle(tuning: Tuning, x: int) -> Paddle:
    width = tuning.width * PIXEL
    return Paddle(min(max(x, width // 2), WIDTH * PIXEL - width // 2), width, width)
