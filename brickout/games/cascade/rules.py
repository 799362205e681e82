"""Cascade: twelve rounds, with perks to pick between them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

from brickout.core.headings import PIXEL
from brickout.core.interface import Core
from brickout.core.rng import Rng
from brickout.core.world import Balls
from brickout.games.breakout.effects import AnyEffect, fold
from brickout.games.breakout.events import Event, LevelStarted
from brickout.games.breakout.level_round import empty_world
from brickout.games.breakout.paddle import new_paddles
from brickout.games.breakout.state import FINISHED, Phase
from brickout.games.cascade import duel, tuning
from brickout.games.cascade.checks import check_run, check_tuning
from brickout.games.cascade.events import Offered, Picked
from brickout.games.cascade.offers import draw_offers, picks_earned
from brickout.games.cascade.perks import FUSIONS, PERKS
from brickout.games.cascade.pictures import Picture, picture_of
from brickout.games.cascade.round import CascadeRound
from brickout.games.cascade.state import CascadeState, RoundResult
from brickout.games.cascade.swarm import resized
from brickout.games.cascade.tuning import ROUNDS, STARTERS, TICK_RATE, act_of, field_of
from brickout.games.cascade.unlocks import daily_setup
from brickout.games.command import Button, Command
from brickout.games.protocol import Game, Setup, Status, encode
from brickout.levels.model import Level

TUNING = tuning.tuning_with({name: perk.numbers for name, perk in PERKS.items()})
# Each takes the offer at its place. LEFT, RIGHT and FIRE do the same by way of `state.cursor`.
PICK_BUTTONS = Button.DIRECTION_0, Button.DIRECTION_1, Button.DIRECTION_2, Button.DIRECTION_3
PICK_GUARD = TICK_RATE // 2  # ticks in which Fire, perhaps meant for the ball, picks nothing


class Cascade(Game[CascadeState, Event]):
    """A run starts each round in turn, leaves its ticks to `round`, and holds the picks."""

    name = "cascade"
    tick_rate = TICK_RATE
    buttons = (
        Button.LEFT | Button.RIGHT | Button.FIRE | Button.CATCH | Button.TURBO | Button.STEER
        | Button.SURGE | Button.AIM_LEFT | Button.AIM_UP | Button.AIM_RIGHT
        | Button(sum(PICK_BUTTONS))
    )  # fmt: skip
    tuned_fields = "tuning", "bosses"
    state_type = CascadeState

    round: CascadeRound

    @classmethod
    def start(cls, setup: Setup, core: Core) -> Self:
        if setup.daily:
            setup = replace(daily_setup(setup.daily), players=setup.players)
        if setup.starter not in STARTERS:
            raise ValueError("the starting paddle is of no known kind")
        field, perk = field_of(act_of(1), setup.players), STARTERS[setup.starter].perk
        state = CascadeState(
            seed=setup.seed,
            rng=Rng.seeded(setup.seed),
            field=field,
            paddles=new_paddles(TUNING.acts[0], field),
            world=empty_world(field, Rng.seeded(setup.seed, "core")),
            heat=bytearray(field.cells),
            tier=setup.tier,
            starter=setup.starter,
            open_perks=tuple(name for name in PERKS if setup.perks is None or name in setup.perks),
            daily=setup.daily,
            tuning=TUNING,
            bosses=duel.bosses_of(setup.seed),
            perks={perk: 1} if perk else {},
        )
        game = cls(state, core)
        state.lives = game.round.stats.lives
        game._start_round()
        return game

    @property
    def picture(self) -> Picture:
        return picture_of(self.state.seed, self.state.stage)

    @property
    def seats(self) -> int:
        return self.state.field.seats

    @property
    def waiting(self) -> bool:
        return self.state.phase in (Phase.SERVE, Phase.PICKING)

    def held(self) -> list[AnyEffect]:
        """List the effects that last the whole run: hardships, the paddle's price and the perks."""
        state = self.state
        perks = (PERKS[name].tuned(state.tuning).at(rank) for name, rank in state.perks.items())
        return [*state.tuning.hardships(state.stage, state.tier, state.starter, self.seats), *perks]

    def tick(self, *commands: Command) -> None:
        state = self.state
        if state.offers:
            self._choose(commands[state.pickers[0]])
        elif state.phase is FINISHED:
            state.toughness = state.tuning.toughness_after(
                state.stage, state.toughness, state.results[-1].ticks
            )
            state.stage += 1
            self._start_round()
        else:
            self.round.tick(commands)
            if self.state.phase is FINISHED:
                self._finish_round()

    def skip_to(self, stage: int, perks: Mapping[str, int]) -> None:
        """Start a round with a given build, for tests and pictures. No replay of it verifies."""
        state = self.state
        state.stage, state.perks, state.offers, state.pickers = stage, dict(perks), [], []
        state.results = [RoundResult(0, 0, []) for _ in range(stage - 1)]
        self.events.clear()
        self._start_round()

    def _start_round(self) -> None:
        state, act = self.state, act_of(self.state.stage)
        state.field = field_of(act, state.field.seats)
        level = self._boss_level()
        state.arena = duel.new_arena(state, level, self.core) if level else None
        bodies = duel.enlarged(state.arena.world.bodies) if state.arena else None
        state.world = empty_world(state.field, state.world.rng, bodies)
        state.sparks, state.heat = Balls.empty(act.most_sparks), bytearray(state.field.cells)
        state.sunk, state.kindler = tuning.WALL_TOP // act.cell_height, ""
        state.clock = state.quiet = state.misses = state.empty_trips = state.trips = 0
        state.creeping = state.stalled = state.shedding = state.trampoline = state.struck = 0
        state.prizes, state.target = [], None
        self.round = CascadeRound(state, self.held(), self.core, self.events)
        self.events.append(LevelStarted(state.stage))
        self.round.lay()

    def _boss_level(self) -> Level | None:
        state = self.state
        base = state.tuning.base(state.stage, state.tier, state.toughness)
        return duel.level_of(state, fold(base, self.held()).boss_percent)

    def _finish_round(self) -> None:
        state = self.state
        if state.stage == ROUNDS:
            state.status = Status.WON
            return
        if tuning.has_boss(state.stage):
            self.round.loot.gain_life()
        state.pickers = list(range(state.field.seats)) * picks_earned(state.results[-1].medals)
        self._offer()

    def _offer(self) -> None:
        """Lay out the next picker's offers, or end the picking."""
        state = self.state
        state.offers = draw_offers(state) if state.pickers else []
        if state.offers:
            state.phase, state.cursor, state.pause = Phase.PICKING, 0, PICK_GUARD
            self.events.append(Offered())
        else:
            state.phase, state.pickers = Phase.FINISHED, []

    def _choose(self, command: Command) -> None:
        state, pressed = self.state, command.pressed
        state.pause = max(state.pause - 1, 0)
        if not pressed:
            return
        step = (Button.RIGHT in pressed) - (Button.LEFT in pressed)
        state.cursor = (state.cursor + step) % len(state.offers)
        chosen = [
            name for name, key in zip(state.offers, PICK_BUTTONS, strict=False) if key in pressed
        ]
        if Button.FIRE in pressed and not state.pause:
            chosen.append(state.offers[state.cursor])
        if chosen:
            rank = state.perks[chosen[0]] = state.perks.get(chosen[0], 0) + 1
            self.events.append(Picked(state.pickers.pop(0), chosen[0], rank))
            self._offer()

    def bind(self) -> None:
        check_run(self.state)
        check_tuning(self.state, TUNING)
        duel.check_bosses(self.state)
        if (arena := self.state.arena) and arena.level != self._boss_level():
            raise ValueError("the boss is not that of the round")
        self.state.sparks = resized(self.state.sparks, act_of(self.state.stage).most_sparks)
        self.round = CascadeRound(self.state, self.held(), self.core, self.events)

    def snapshot(self) -> bytes:
        sparks = self.state.sparks
        return encode(replace(self.state, sparks=resized(sparks, sparks.count)))

    def course(self) -> str:
        return f"{self.name}/{self.state.seed}/{self.state.tier}/{self.state.stage}"

    def work_left(self) -> int:
        return self.round.to_break

    def trace(self) -> dict[str, Any]:
        state = self.state
        return {
            "phase": state.phase.value,
            "paddle": state.paddle.x // PIXEL,
            "balls": state.world.balls.count + state.sparks.count,
            "bricks": state.remaining,
            "to_break": self.round.to_break,
            "offers": state.offers,
        }

    def summary(self) -> dict[str, Any]:
        state = self.state
        return super().summary() | {
            "tier": state.tier,
            "starter": state.starter,
            "daily": state.daily,
            "open_perks": len([name for name in state.open_perks if name not in FUSIONS]),
            "perks": state.perks,
            "most_balls": state.most_balls,
        }
