"""The campaign: one round after another through a set of levels, with bonus games between."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from brickout.core.headings import to_pixels
from brickout.core.interface import Core
from brickout.core.rng import Rng
from brickout.core.world import Balls
from brickout.games.breakout import boss
from brickout.games.breakout.bricks import centre_of_body
from brickout.games.breakout.capsules import CAPSULES
from brickout.games.breakout.events import Event, LevelFinished, LevelStarted
from brickout.games.breakout.level_round import LevelRound, empty_world, field_for
from brickout.games.breakout.paddle import new_paddles
from brickout.games.breakout.shots import MOST_SHOTS
from brickout.games.breakout.state import FINISHED, FULL_CHARGE, LevelState, Phase
from brickout.games.breakout.stats import TICK_RATE, Stats
from brickout.games.campaign import migrations, playlist
from brickout.games.campaign.bonus_round import (
    BonusRound,
    BonusRoundEnded,
    BonusRoundStarted,
    BonusRoundState,
    tick_together,
)
from brickout.games.campaign.tuning import TUNINGS, Tuning
from brickout.games.command import Button, Command
from brickout.games.protocol import (
    MAX_SEED,
    AnyGame,
    Difficulty,
    Game,
    LevelResult,
    Setup,
    Status,
    encode,
)
from brickout.levels.bundled import campaign_set
from brickout.levels.model import Level, LevelSet


@dataclass(slots=True, kw_only=True)
class CampaignState(LevelState):
    """This is the state of the level in play, and of the run around it."""

    version: int = 2
    difficulty: Difficulty
    tuning: Tuning
    levels: bytes  # packed by `playlist`
    bonus_rounds: tuple[BonusRoundState, ...] = ()  # each seat has its own copy of the game

    def __post_init__(self) -> None:
        self.level = playlist.with_plain_text(self.level)


class Campaign(Game[CampaignState, Event]):
    """A campaign plays each level in `round`, and after some hosts a bonus game for each seat."""

    name = "campaign"
    tick_rate = TICK_RATE
    rules_version = 2
    # Up and Down are for the bonus rounds.
    buttons = (
        (Button.LEFT | Button.RIGHT | Button.UP | Button.DOWN | Button.FIRE | Button.CATCH)
        | (Button.AIM_LEFT | Button.AIM_UP | Button.AIM_RIGHT)
        | (Button.STEER | Button.SURGE | Button.TURBO | Button.SKIP | Button.RESTART)
    )
    state_type = CampaignState
    migrations: ClassVar = (migrations.campaign_from_version_1,)
    tunings: ClassVar = TUNINGS

    round: LevelRound
    bonus_rounds: tuple[BonusRound, ...] = ()

    @classmethod
    def start(cls, setup: Setup, core: Core) -> Self:
        tuning, levels = cls.tunings[setup.difficulty], cls.packed_levels(setup)
        level = cls.level_at(setup.stage, setup.seed, levels)
        field = field_for(level, setup.players)
        state = CampaignState(
            seed=setup.seed,
            rng=Rng.seeded(setup.seed, cls.name),
            stage=setup.stage,
            lives=tuning.lives,
            difficulty=setup.difficulty,
            tuning=tuning,
            levels=levels,
            level=Level("", "", level.grid.blank, grid=level.grid),  # none yet
            field=field,
            world=empty_world(field, Rng.seeded(setup.seed, "core")),
            paddles=new_paddles(tuning, field),
            shots=Balls.empty(MOST_SHOTS),
        )
        game = cls(state, core)
        game._begin_level()
        return game

    # Which levels are played. Endless has its own answers.

    @classmethod
    def stage_count(cls, setup: Setup) -> int:
        return len((setup.levels or campaign_set()).levels)

    @classmethod
    def packed_levels(cls, setup: Setup) -> bytes:
        return playlist.pack(setup.levels or campaign_set())

    @classmethod
    def level_at(cls, stage: int, seed: int, packed_levels: bytes) -> Level:
        return playlist.unpack(packed_levels).levels[stage - 1]

    @property
    def level_set(self) -> LevelSet:
        return playlist.unpack(self.state.levels)

    @property
    def last_stage(self) -> int:
        return len(self.level_set.levels)

    @property
    def level(self) -> Level:
        return self.state.level

    @property
    def bonus_round(self) -> BonusRound | None:
        """Give the first seat's bonus round, while there is one."""
        return self.bonus_rounds[0] if self.bonus_rounds else None

    @property
    def guest(self) -> AnyGame | None:
        """Give the game of the bonus round, while there is one."""
        return self.bonus_round.guest if self.bonus_round else None

    # The rules.

    def tick(self, *commands: Command) -> None:
        if self.state.phase is FINISHED:
            self._tick_between_levels(commands)
        else:
            self.round.tick(commands)

    def _tick_between_levels(self, commands: Sequence[Command]) -> None:
        state, bonus = self.state, self.bonus_round
        if bonus and not bonus.state.ended:
            if points := tick_together(self.bonus_rounds, commands):
                self.events.append(BonusRoundEnded(bonus.state.name, self.round.earn(sum(points))))
        elif not bonus and (name := state.level.bonus_round):
            setup = Setup(state.rng.below(MAX_SEED), difficulty=state.difficulty, bonus_round=True)
            self.bonus_rounds = tuple(
                BonusRound.start(name, state.tuning.bonus, setup, self.core) for _ in commands
            )
            state.bonus_rounds = tuple(each.state for each in self.bonus_rounds)
            self.events.append(BonusRoundStarted(name))
        else:
            self._go_on()

    def _go_on(self) -> None:
        state = self.state
        self.bonus_rounds = state.bonus_rounds = ()
        if state.stage == self.last_stage:
            state.status = Status.WON
        else:
            state.stage += 1
            self.events.append(LevelStarted(state.stage))
            self._begin_level()

    def _begin_level(self) -> None:
        state = self.state
        level = self.level_at(state.stage, state.seed, state.levels)
        self.round = LevelRound.begin(
            state, level, self._base(level), CAPSULES, self.core, self.events
        )

    def _base(self, level: Level) -> Stats:
        tuning = self.state.tuning
        gain = min(tuning.stage_gain * (self.state.stage - 1), tuning.most_stage_gain, 1000)
        speeds = tuning.first_speed + gain, tuning.top_speed + gain
        base = replace(tuning, first_speed=speeds[0], top_speed=speeds[1]) if gain else tuning
        return boss.stats_for(base) if level.boss else base

    # Snapshots and reports.

    def bind(self) -> None:
        state = self.state
        if state.stage > self.last_stage:
            raise ValueError("the set has no such stage")
        if state.bonus_rounds and state.phase is not FINISHED:
            raise ValueError("a bonus round has begun before the level's end")
        self.round = LevelRound(state, self._base(state.level), CAPSULES, self.core, self.events)
        if len(state.bonus_rounds) not in (0, self.seats):
            raise ValueError("there is not one bonus round for each seat")
        bonus = state.tuning.bonus
        resumed = tuple(BonusRound.resume(each, bonus, self.core) for each in state.bonus_rounds)
        for new, old in zip(resumed, self.bonus_rounds, strict=False):  # now that none is refused
            new.take_over(old.guest)
        self.bonus_rounds = resumed

    def use_core(self, core: Core) -> None:
        self._save_guest()
        super().use_core(core)

    def snapshot(self) -> bytes:
        self._save_guest()
        return super().snapshot()

    def canonical(self) -> bytes:
        """Encode the state with its levels unpacked, since builds of zlib pack differently."""
        self._save_guest()
        levels = self.state.levels and playlist.unzip(self.state.levels)
        return encode(replace(self.state, levels=levels))

    def _save_guest(self) -> None:
        for each in self.bonus_rounds:
            each.save()

    @property
    def seats(self) -> int:
        return self.state.field.seats

    @property
    def waiting(self) -> bool:
        return self.state.phase is Phase.SERVE

    def cleared_levels(self) -> list[LevelResult]:
        return [
            LevelResult(event.identity, event.stars, event.seconds)
            for event in self.events
            if isinstance(event, LevelFinished) and event.cleared
        ]

    def course(self) -> str:
        return f"{self.level.identity}/{self.state.difficulty}"

    def work_left(self) -> int:
        return self.state.remaining

    def trace(self) -> dict[str, Any]:
        state, flying, guest = self.state, self.state.world.balls, self.guest
        rows = list(zip(flying.x, flying.y, flying.heading, strict=True))[: flying.count]
        moving = [row for row, strength in enumerate(state.world.bodies.strength) if strength]
        in_bonus_round = self.bonus_round and not self.bonus_round.state.ended
        return {
            "phase": "bonus round" if in_bonus_round else state.phase.value,
            "score": state.score,
            "combo": state.combo,
            "paddle": {"x": to_pixels(state.paddle.x), "width": to_pixels(state.paddle.width)},
            "balls": [{"x": to_pixels(x), "y": to_pixels(y), "heading": to} for x, y, to in rows],
            "to_break": state.remaining,
            "bodies": [list(centre_of_body(state, row)) for row in moving],
            "steering": state.paddle.steering,
            "charge": 100 * state.charge // FULL_CHARGE,
            "sparks": state.surge.sparks.count if state.surge else 0,
            "capsules": [
                [each.effect, to_pixels(each.x), to_pixels(each.y)] for each in state.capsules
            ],
            "effects": {name: timer.left for name, timer in state.running.items()},
            "bonus_round": {"game": guest.name} | guest.trace() if guest else None,
        }
