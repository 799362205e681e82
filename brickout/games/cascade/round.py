"""One round of Cascade, from its serve to its collapse. `_rally` lists the phases of a tick."""

from collections.abc import Sequence

import numpy as np

from brickout.core.headings import PIXEL, to_pixels
from brickout.core.interface import Core
from brickout.core.world import HELD
from brickout.games.breakout import balls, launching, steering
from brickout.games.breakout.effects import AnyEffect, Effect, Temper, by_name, fold
from brickout.games.breakout.events import (
    CapsuleCaught,
    Events,
    LifeLost,
    SurgeEnded,
    SurgeReleased,
)
from brickout.games.breakout.paddle import Paddle
from brickout.games.breakout.round import Round
from brickout.games.breakout.state import FULL_CHARGE, MISSED, RALLY, Phase
from brickout.games.cascade import events as happened
from brickout.games.cascade import lead, tuning
from brickout.games.cascade.duel import Duel
from brickout.games.cascade.loot import Loot
from brickout.games.cascade.pictures import picture_of
from brickout.games.cascade.state import CascadeState, Medal, RoundResult, Tally
from brickout.games.cascade.swarm import Swarm
from brickout.games.cascade.table import Kind, Mode, lead_tables
from brickout.games.cascade.tuning import BEAT, COLLAPSE_TICKS, DEADLINE, PULSE, SECOND, Build
from brickout.games.cascade.wall import Wall
from brickout.games.cascade.weapons import Weapons
from brickout.games.command import Button, Command
from brickout.games.protocol import Status
from brickout.i18n import N_

TURBO, STEER, SURGE = int(Button.TURBO), int(Button.STEER), int(Button.SURGE)
AIM = int(Button.AIM_LEFT | Button.AIM_UP | Button.AIM_RIGHT)
HIT_GEMS = 2  # shed by a boss for each of its hits
BOSS_CREEP = 60  # percent of the usual speed


class CascadeRound(Round[CascadeState]):
    """A round holds the perks as its effects. It ends in `Phase.FINISHED`, or with the run."""

    tick_rate = SECOND
    stats: Build
    base: Build

    def __init__(
        self, state: CascadeState, held: Sequence[AnyEffect], core: Core, events: Events
    ) -> None:
        self.stage, self.act = state.tuning.stages[state.stage - 1], tuning.act_of(state.stage)
        base = state.tuning.base(state.stage, state.tier, state.toughness)
        base = base.against(fold(base, held).strength_percent)
        build = fold(base, held)
        tables = lead_tables(build, self.act)
        super().__init__(state, state.world, tables, base, GEMS, core, events, held)
        self.wall: Wall = Wall(state, build, self.act)
        self.swarm = Swarm(state, build, self.act, core)
        self.duel: Duel | None = Duel(state, state.arena, build, core) if state.arena else None
        self.loot = Loot(self, build)
        self.lead = lead.LeadBalls(self, build, self.duel)
        self.weapons = Weapons(state, build, events, self.wall, self.duel, self.loot)

    @property
    def par(self) -> int:
        """Give the seconds within which the round earns its medal for speed."""
        return self.stage.par * self.stats.par_percent // 100

    @property
    def to_break(self) -> int:
        """Count the bricks that must still break before the rest collapse, or a boss's hits."""
        if self.duel:
            return 0 if self.duel.is_beaten else self.duel.hits_left
        return max(self.state.remaining - self.state.laid * tuning.COLLAPSE_AT // 100, 0)

    @property
    def can_surge(self) -> bool:
        state = self.state
        return state.charge == FULL_CHARGE and not state.pouring and state.phase is RALLY

    @property
    def surge_size(self) -> int:
        return self.stats.surge_sparks * self.act.swarm

    def medals(self) -> list[Medal]:
        """List the medals that the round would earn if it ended now."""
        state = self.state
        earned = {
            Medal.QUICK: state.clock <= self.par * SECOND,
            Medal.SHARP: state.empty_trips <= tuning.SHARP_TRIPS,
            Medal.FLAWLESS: not state.misses,
        }
        return [medal for medal in Medal if earned[medal]]

    def paddle_place(self, seat: int) -> happened.Point:
        return to_pixels(self.state.paddles[seat].x), self.state.field.paddle_top

    def nearest_seat(self, x: int) -> int:
        """Find the seat whose paddle is nearest to a column of pixels."""
        paddles = self.state.paddles
        return min(range(len(paddles)), key=lambda seat: abs(paddles[seat].x - x * PIXEL))

    def apply_stats(self) -> None:
        """Do nothing: a build never changes within a round, and gems start no effect."""

    def lay(self) -> None:
        """Hang the round's picture in an empty grid, and serve."""
        state, wall = self.state, self.wall
        strength = -(-picture_of(state.seed, state.stage).hardness * self.stage.strength // 100)
        wall.strength[wall.band] = np.minimum(strength, 255)
        wall.kind[:] = Kind.BRICK
        state.laid = state.remaining = state.world.bricks.count()
        self._serve()
        self.events.append(happened.Laid(state.field.width // 2, 0))
        self.answer_events()

    def tick(self, commands: Sequence[Command]) -> None:
        state, anyone = self.state, self._control(0, commands[0])
        if len(commands) > 1:
            anyone |= self._control(1, commands[1])
        if self.duel:
            self._fight(self.duel)
        if state.phase is RALLY:
            self._rally(anyone)
        elif state.phase is Phase.COLLAPSING:
            self._collapse()
        elif state.phase is MISSED:
            state.pause = max(state.pause - 1, 0)
            if not state.pause:
                self._serve()

    def _control(self, seat: int, command: Command) -> int:
        """Work one seat's paddle, and return the buttons that are down."""
        state, in_play, down = self.state, self.world.balls, self.move_paddle(seat, command)
        pressed = down and int(command.pressed)
        launching.prepare_catch(self, seat, down)
        if (ball := in_play.status.find(HELD + seat, 0, in_play.count)) >= 0:
            self.lead.hold(ball, seat, down, pressed)
            if pressed & AIM:  # the wheel, and a button of the pad, aim a held ball and no more
                pressed &= ~SURGE
        if down & STEER or state.paddles[seat].steering:
            steering.control(self, seat, bool(down & STEER))
        if pressed & SURGE and self.can_surge:
            state.charge, state.pouring, state.pourer = 0, self.stats.surge_pour, seat
            state.surges += 1
            self.events.append(SurgeReleased(*self.paddle_place(seat), seat, self.surge_size))
        return down

    def _rally(self, buttons: int) -> None:
        state = self.state
        state.clock += 1
        state.played += 1
        state.quiet += 1
        if buttons & STEER:
            steering.pull(self)
        balls.adjust_speed(self, buttons & TURBO > 0, holding=False)
        balls.fly(self, self.lead.strike)
        if self.sweeper.broken:
            self.loot.count(self.sweeper, lead.MODES)
        swept = self.swarm.fly(self.loot) if state.sparks.count else None
        if state.capsules:
            if self.stats.magnet:
                self.loot.attract_gems()
            self.move_capsules()
        if state.clock % PULSE == 0:
            self._pulse()
        if self.events:
            self.lead.follow_trip()
            self.answer_events()
        if swept:
            self.events.append(swept)

        if not self.duel and 100 * state.remaining <= state.laid * tuning.COLLAPSE_AT:
            self._begin_collapse()
        elif not self.world.balls.count and state.phase is RALLY:
            self._miss()

    def _pulse(self) -> None:
        state = self.state
        if state.pouring:
            self._pour()
        if state.boring:
            self.lead.stop_drills()
        if state.fuses:
            self.weapons.burn_fuses()
        if state.prizes and state.clock % (2 * PULSE) == 0 and (found := self.wall.unearth()):
            self.events.append(found)
        if state.clock % self.act.fire_period == 0:
            self.weapons.burn()
        if (late := state.quiet - self.stats.flare_after) >= 0 and late % BEAT < PULSE:
            self._flare()
        if state.clock % BEAT == 0:
            self._beat()

    def _beat(self) -> None:
        state, stats = self.state, self.stats
        if self.world.balls.count:
            self.events.append(happened.Beat(*self.lead.place_of(0), state.tally))
        state.tally = Tally()
        if state.quiet >= stats.lull_after:
            self.loot.charge(FULL_CHARGE * BEAT // stats.lull_time)
        if self.duel and 0 <= state.clock - stats.boss_stamina < BEAT:
            self.events.append(happened.BossTired())
        if 0 < state.tide <= state.clock:
            self.flood(0)
        if state.clock >= state.stalled:
            state.creeping += stats.creep * BEAT * (BOSS_CREEP if self.duel else 100) // 100
            if state.creeping >= (row := state.field.cell_height * 60 * SECOND):
                state.creeping %= row
                self._creep()

    def _fight(self, duel: Duel) -> None:
        """Move the boss, and reward the hits that it has taken."""
        state = self.state
        duel.events.clear()
        if state.ticks % PULSE == 0:
            for place, hits in duel.pulse():
                state.quiet = 0
                self.earn(hits * self.stats.hit_points)
                gems = hits * HIT_GEMS * self.stats.gems // max(self.base.gems, 1)
                self.loot.drop_gems(*place, gems)
            for seat, paddle in enumerate(state.paddles):
                paddle.wanted_width = self.stats.width * PIXEL - duel.pinch(seat)
                self.place_paddle(seat)
            if duel.is_beaten and state.phase is RALLY:
                self._begin_collapse()
        self.sweeper.move_bodies()

    def _pour(self) -> None:
        """Send a pulse's share of the Surge's sparks on their way."""
        state, size, ticks = self.state, self.surge_size, self.stats.surge_pour
        left = max(state.pouring - PULSE, 0)
        count = size * state.pouring // ticks - size * left // ticks
        state.pouring = left
        place = self.paddle_place(state.pourer)
        self.swarm.add(Mode.SURGE, *place, count, 0, self.stats.surge_spread)
        if not left:
            self.events.append(SurgeEnded())

    def _flare(self) -> None:
        """End a lull: shoot at the nearest bricks, or with none left at the boss."""
        x, y = self.paddle_place(self.nearest_seat(self.lead.place_of(0)[0]))
        if target := self.wall.surface(x) or self.weapons.above(x):
            self.swarm.shoot((x, y), target)
            self.events.append(happened.Flared(x, y))

    def flood(self, ticks: int) -> None:
        """Close the floor to every ball for so long. With 0 it opens again."""
        state, floor = self.state, self.state.field.seats
        state.tide = ticks and state.clock + ticks
        left, top, right, bottom = self.world.boxes.edges(floor)
        self.sweeper.place_box(floor, left, top, right - left, bottom - top, ticks > 0)

    def _creep(self) -> None:
        if self.wall.bottom() < DEADLINE:
            self.move_wall(1)
        else:
            self.events.append(happened.Crushed())
            self._miss()
            self.move_wall(-tuning.SETBACK // self.act.cell_height)

    def move_wall(self, rows: int) -> None:
        """Move the wall down, or up as far as there is room."""
        if rows := max(rows, -self.state.sunk):
            self.wall.shift(rows)
            self.events.append(happened.Crept(rows))

    # Lives, and the end.

    def _serve(self) -> None:
        state = self.state
        state.phase = Phase.SERVE
        for seat, paddle in enumerate(state.paddles):
            width = self.stats.width * self.stats.width_percent // 100 * PIXEL
            fresh = Paddle(paddle.x, width, self.stats.width * PIXEL)
            fresh.x = fresh.on_field(fresh.x, state.field)
            state.paddles[seat] = fresh
            self.place_paddle(seat)
        launching.serve(self, (state.stage - 1 + state.misses) % state.field.seats)

    def _end_rally(self) -> None:
        state = self.state
        state.strikes = state.streak = state.combo = state.pouring = self.world.balls.count = 0
        state.boring, state.fuses, state.banked, state.held = {}, [], False, 0
        state.capsules.clear()
        self.flood(0)

    def _miss(self) -> None:
        state = self.state
        self._end_rally()
        state.lives = max(state.lives - 1, 0)
        state.misses += 1
        state.sparks.count = 0
        state.phase, state.pause = MISSED, self.stats.miss_pause
        self.events.append(LifeLost())
        if not state.lives:
            state.status = Status.LOST

    def _begin_collapse(self) -> None:
        state = self.state
        self._end_rally()
        state.prizes, state.target = [], None
        state.results.append(
            RoundResult(state.clock, max(state.laid - state.remaining, 0), self.medals())
        )
        # A boss takes twice as long to die.
        state.phase, state.pause = Phase.COLLAPSING, COLLAPSE_TICKS * (2 if self.duel else 1)
        self.events.append(happened.CollapseBegan())

    def _collapse(self) -> None:
        """Let the bricks that are left fall, from the bottom up. They score like any other."""
        state, band = self.state, self.wall.band
        state.pause = max(state.pause - 1, 0)
        if state.sparks.count and (swept := self.swarm.fly(self.loot)):
            self.events.append(swept)
        row = band.start + (band.stop - band.start) * state.pause // COLLAPSE_TICKS
        self.loot.credit("collapse", int(np.count_nonzero(self.wall.strength[row:])), 0, 0)
        self.wall.strength[row:] = 0
        if not state.pause:
            state.sparks.count = 0
            state.phase = Phase.FINISHED
            self.earn(len(state.results[-1].medals) * self.stats.medal_points)
            self.events.append(happened.RoundCleared(state.results[-1]))


def _catch_gem(play: CascadeRound, caught: CapsuleCaught) -> None:
    caught.points = play.loot.catch_gem()


GEMS = by_name(Effect("gem", Temper.GOOD, N_("Gem"), N_("It charges the Surge."), _catch_gem))
