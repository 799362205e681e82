"""Storm: one round after another, each against a picture and the clock."""

from dataclasses import replace
from typing import Any, ClassVar, Self

from brickout.core.headings import PIXEL
from brickout.core.interface import Core
from brickout.core.rng import Rng
from brickout.games.breakout.events import Event, LevelStarted
from brickout.games.breakout.paddle import new_paddles
from brickout.games.command import Button, Command
from brickout.games.protocol import Game, Setup, Status, encode
from brickout.games.storm import migrations
from brickout.games.storm.field import FIELD, packed, strengths, unpacked
from brickout.games.storm.gallery import painted
from brickout.games.storm.round import StormRound, StormState
from brickout.games.storm.tuning import OWN_PICTURE_TUNING, TICK_RATE, TUNING, base_stats
from brickout.levels.picture import Picture, unpack_picture


class Storm(Game[StormState, Event]):
    """A game of Storm starts each stage in turn, and leaves its ticks to `round`."""

    name = "storm"
    tick_rate = TICK_RATE
    buttons = Button.LEFT | Button.RIGHT | Button.FIRE
    state_type = StormState
    migrations: ClassVar = (migrations.from_version_1,)

    round: StormRound

    @classmethod
    def start(cls, setup: Setup, core: Core) -> Self:
        tuning = TUNING if setup.picture is None else OWN_PICTURE_TUNING
        state = StormState(
            seed=setup.seed,
            rng=Rng.seeded(setup.seed),
            stage=setup.stage,
            tuning=tuning,
            picture=setup.picture,
            field=FIELD,
            paddles=new_paddles(base_stats(tuning, tuning.stages[0]), FIELD),
        )
        game = cls(state, core)
        game._start_stage()
        return game

    @classmethod
    def stage_count(cls, setup: Setup) -> int:
        return len(TUNING.stages) if setup.picture is None else 1

    @property
    def picture(self) -> Picture:
        return self._own_picture or painted(self.state.stage)

    def tick(self, *commands: Command) -> None:
        state = self.state
        if not state.standing_rows:  # a cleared field stands for one tick, so that it can be shown
            state.stage += 1
            self._start_stage()
            return
        self.round.tick(commands)
        if not state.standing_rows and state.stage == len(state.tuning.stages):
            state.status = Status.WON

    def _start_stage(self) -> None:
        state = self.state
        stage = state.tuning.stages[state.stage - 1]
        state.strength[:] = strengths(self.picture, stage.strength)
        state.bricks_at_start = state.bricks_left = len(state.strength) - state.strength.count(0)
        state.standing_rows = state.field.rows
        state.ticks_left = stage.seconds * TICK_RATE
        state.balls.count = state.most_balls = state.drop_clock = 0
        state.paddles = new_paddles(base_stats(state.tuning, stage), state.field)
        self.round = StormRound(state, self.core, self.events)
        self.round.clear_effects()
        self.round.serve()
        self.events.append(LevelStarted(state.stage))

    def bind(self) -> None:
        state = self.state
        self._own_picture = None if state.picture is None else unpack_picture(state.picture)
        state.balls = unpacked(state.balls, state.field.most_balls)
        self.round = StormRound(state, self.core, self.events)

    def snapshot(self) -> bytes:
        return encode(replace(self.state, balls=packed(self.state.balls)))

    def trace(self) -> dict[str, Any]:
        state = self.state
        return {
            "paddle": state.paddle.x // PIXEL,
            "balls": state.balls.count,
            "bricks_left": state.bricks_left,
            "ticks_left": state.ticks_left,
            "capsules": [
                [each.effect, each.x // PIXEL, each.y // PIXEL] for each in state.capsules
            ],
        }
