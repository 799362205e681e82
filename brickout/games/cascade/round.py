"""One round of Cascade, from its serve to its collapse. `_rally` lists the phases of a tick."""

from collections.abc import Sequence

import numpy as np

from brickout.core import events as contacts
from brickout.core.headings import PIXEL, Side, to_pixels
from brickout.core.interface import Core, Sweeper
from brickout.core.world import FLYING, HELD
from brickout.games.breakout import balls, launching, steering
from brickout.games.breakout.bricks import multiplier
from brickout.games.breakout.effects import AnyEffect, Effect, Temper, by_name, fold
from brickout.games.breakout.events import (
    BallLost,
    CapsuleCaught,
    Events,
    LifeLost,
    PaddleHit,
    SurgeEnded,
    SurgeReady,
    SurgeReleased,
    WallHit,
)
from brickout.games.breakout.paddle import Paddle
from brickout.games.breakout.round import Round
from brickout.games.breakout.state import FULL_CHARGE, Phase
from brickout.games.cascade import events as happened
from brickout.games.cascade import tuning
from brickout.games.cascade.duel import Duel
from brickout.games.cascade.pictures import picture_of
from brickout.games.cascade.state import CascadeState, Medal, RoundResult, Tally
from brickout.games.cascade.swarm import Swarm
from brickout.games.cascade.table import BLOW, FIERY, SOURCES, Kind, Mode, lead_tables
from brickout.games.cascade.tuning import BEAT, DEADLINE, PULSE, TICK_RATE, Build
from brickout.games.cascade.wall import Wall
from brickout.games.command import Button, Command
from brickout.games.protocol import Status
from brickout.i18n import N_

TURBO, STEER, SURGE = int(Button.TURBO), int(Button.STEER), int(Button.SURGE)
AIM = int(Button.AIM_LEFT | Button.AIM_UP | Button.AIM_RIGHT)
RALLY = Phase.RALLY
STRIKE_GAP = 6  # ticks; a lead ball's contacts within so many are one strike
HIT_GEMS = 2  # shed by a boss for each of its hits
MOST_SHED = 4  # gems at once


class CascadeRound(Round[CascadeState]):
    """A round holds the perks as its effects. It ends in `Phase.FINISHED`, or with the run."""

    tick_rate = TICK_RATE
    stats: Build
    base: Build

    def __init__(
        self, state: CascadeState, held: Sequence[AnyEffect], core: Core, events: Events
    ) -> None:
        base = tuning.base_stats(state.stage, state.tier)
        build, self.stage = fold(base, held), tuning.STAGES[state.stage - 1]
        self.act = tuning.act_of(state.stage).against(build.strength_percent)
        tables = lead_tables(build, self.act)
        super().__init__(state, state.world, tables, base, LOOT, core, events, held)
        self.wall: Wall = Wall(state, self.act)
        self.swarm = Swarm(state, self.stats, self.act, core)
        self.duel: Duel | None = Duel(state, state.arena, core) if state.arena else None
        # The rows of the table that this build uses.
        self.modes = [m for m in Mode if m is Mode.SURGE or SOURCES[m] in state.perks]
        self._spark_modes = [int(mode) for mode in self.modes if mode > Mode.SPENT]
        self._fiery = [SOURCES[mode] for mode in FIERY if mode in self.modes]
        self._marks = bool(self.stats.flashpoint or self.stats.overload or self.stats.cracks)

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
            Medal.QUICK: state.clock <= self.par * TICK_RATE,
            Medal.SHARP: state.empty_trips <= tuning.SHARP_TRIPS,
            Medal.FLAWLESS: not state.misses,
        }
        return [medal for medal in Medal if earned[medal]]

    def apply_stats(self) -> None:
        """Do nothing: a build never changes within a round, and gems start no effect."""

    def lay(self) -> None:
        """Hang the round's picture in an empty grid, and serve."""
        state, wall = self.state, self.wall
        hardness = picture_of(state.seed, state.stage).hardness
        wall.strength[wall.band] = np.minimum(-(-hardness * self.stage.strength // 100), 255)
        wall.kind[:] = Kind.BRICK
        state.laid = state.remaining = state.world.bricks.count()
        self._serve()
        self.events.append(happened.Laid(state.field.width // 2, 0))
        self.answer_events()

    def tick(self, commands: Sequence[Command]) -> None:
        state, anyone = self.state, 0
        for seat, command in enumerate(commands):
            anyone |= self._control(seat, command)
        if self.duel:
            self._fight(self.duel)
        if state.phase is RALLY:
            self._rally(anyone)
        elif state.phase is Phase.COLLAPSING:
            self._collapse()
        elif state.phase is Phase.MISSED:
            state.pause = max(state.pause - 1, 0)
            if not state.pause:
                self._serve()

    def _control(self, seat: int, command: Command) -> int:
        """Work one seat's paddle, and return the buttons that are down."""
        state, lead, pressed = self.state, self.world.balls, int(command.pressed)
        down = int(command.held) | pressed
        self.move_paddle(seat, command)
        launching.prepare_catch(self, seat, down)
        if (ball := lead.status.find(HELD + seat, 0, lead.count)) >= 0:
            caught = state.phase is RALLY
            state.held += caught
            if state.held > tuning.LONGEST_HOLD:
                state.paddles[seat].holding = False
            launching.aim_and_launch(self, seat, down, pressed)
            if lead.status[ball] == FLYING:
                state.held = 0
                place = self.place_of(ball)
                self.events.append(happened.Served(*place, seat, lead.heading[ball], caught))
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
        balls.adjust_speed(self, bool(buttons & TURBO), holding=False)
        self._fly_lead_balls()
        swept = self._fly_sparks() if state.sparks.count else None
        if state.capsules:
            self.move_capsules()
        if state.clock % PULSE == 0:
            self._pulse()
        if self.events:
            self._follow_trip()
            self.answer_events()
        if swept:
            self.events.append(swept)

        if self.duel.is_beaten if self.duel else not self.to_break:
            self._begin_collapse()
        elif state.phase is RALLY and not self.world.balls.count:
            self._miss()

    def _pulse(self) -> None:
        state = self.state
        if state.pouring:
            self._pour()
        if state.boring:
            self._stop_drills()
        if state.fuses:
            self._burn_fuses()
        if state.prizes and state.clock % (2 * PULSE) == 0:
            self._unearth()
        if (state.kindler or self._fiery) and state.clock % self.act.fire_period == 0:
            self._burn()
        if state.clock % BEAT == 0:
            self._beat()

    def _beat(self) -> None:
        state, stats = self.state, self.stats
        if self.world.balls.count:
            self.events.append(happened.Beat(*self.place_of(0), state.tally))
        state.tally = Tally()
        if state.quiet >= stats.lull_after:
            self.gain(FULL_CHARGE * BEAT // stats.lull_time)
        if state.clock >= state.stalled:
            state.creeping += stats.creep * BEAT * (3 if self.duel else 5) // 5
            if state.creeping >= (row := state.field.cell_height * 60 * TICK_RATE):
                state.creeping %= row
                self._creep()

    def _fight(self, duel: Duel) -> None:
        """Move the boss, and reward the hits that it has taken."""
        state = self.state
        duel.events.clear()
        if state.ticks % PULSE == 0:
            before = duel.hits_left
            for place in duel.pulse():
                state.quiet = 0
                hits, before = before - duel.hits_left, duel.hits_left
                self.earn(hits * tuning.HIT_POINTS)
                self.drop_gems(*place, hits * HIT_GEMS * self.stats.gems // self.base.gems)
            for seat, paddle in enumerate(state.paddles):
                paddle.wanted_width = self.stats.width * PIXEL - duel.pinch(seat)
                self.place_paddle(seat)
        self.sweeper.move_bodies()

    # Balls.

    def place_of(self, ball: int) -> happened.Point:
        lead = self.world.balls
        return to_pixels(lead.x[ball]), to_pixels(lead.y[ball])

    def paddle_place(self, seat: int) -> happened.Point:
        return to_pixels(self.state.paddles[seat].x), self.state.field.paddle_top

    def _fly_lead_balls(self) -> None:
        sweeper = self.sweeper
        balls.fly(self, CascadeRound._strike)
        if sweeper.broken:
            self._count(sweeper, (Mode.LEAD, Mode.DRILL))

    def _strike(self, contact: contacts.Event) -> None:
        state, lead, ball = self.state, self.world.balls, contact.ball
        serial, drilling = lead.tag[ball], lead.mode[ball] == Mode.DRILL
        state.progress[serial] = state.clock
        if self.duel and contact.thing is contacts.Thing.BODY:
            self.duel.strike(contact.which)
        elif drilling:
            ticks = self.stats.drill * PIXEL // max(state.speed, 1)
            state.boring.setdefault(serial, state.clock + ticks)
        if not state.strikes or state.clock - state.struck >= STRIKE_GAP:
            state.strikes += 1
            state.struck = state.clock
            place = to_pixels(contact.x), to_pixels(contact.y)
            if contact.thing is contacts.Thing.BRICK:
                place = state.field.centre_of(contact.which)
            self.events.append(happened.Struck(*place, state.strikes, state.banked, drilling))

    def _stop_drills(self) -> None:
        state, lead = self.state, self.world.balls
        for ball in range(lead.count):
            if state.boring.get(lead.tag[ball], state.clock + 1) <= state.clock:
                lead.mode[ball] = Mode.LEAD
        state.boring = {serial: due for serial, due in state.boring.items() if due > state.clock}

    def _follow_trip(self) -> None:
        """Keep the count of trips and streaks, and put the engine's events in the perks' terms."""
        state, lead = self.state, self.world.balls
        for event in tuple(self.events):
            if type(event) is WallHit:
                state.banked |= event.side in (Side.LEFT, Side.RIGHT)
            elif type(event) is BallLost and not lead.count:
                self.events.append(happened.Dropped(event.x, event.y))
            elif type(event) is PaddleHit and lead.count:
                empty = not state.strikes and lead.count == 1
                state.trips += 1
                state.empty_trips += empty
                state.strikes, state.banked = 0, False
                state.streak = (state.streak + 1) * (abs(event.offset) <= tuning.SWEET_SPOT)
                state.best_streak = max(state.best_streak, state.streak)
                heading = lead.heading[max(range(lead.count), key=lead.y.__getitem__)]
                self.events.append(
                    happened.Returned(event.x, event.y, event.seat, event.offset, heading, empty)
                )

    def _fly_sparks(self) -> happened.Swept | None:
        state, sweeper = self.state, self.swarm.sweeper
        state.most_balls = max(state.most_balls, state.sparks.count + self.world.balls.count)
        self.swarm.fly()
        hits, returns = sweeper.brick_hits, sweeper.box_hits
        if not (hits or returns):
            return None
        swept = happened.Swept(hits, sweeper.broken, returns, sweeper.splits, sweeper.splashes)
        state.tally.splits += swept.splits
        state.tally.splashes += swept.splashes
        state.tally.returns += returns
        if swept.broken:
            self._count(sweeper, self._spark_modes)
        return swept

    def _count(self, sweeper: Sweeper, modes: Sequence[int]) -> None:
        """Credit the bricks that a sweeper's step broke, each to its ball's mode."""
        state, by_mode, broke = self.state, sweeper.broken_by_mode, self.state.broke
        parts = sweeper.broken_by_kind[Kind.BOSS] if self.duel else 0  # the next pulse mends these
        for mode in modes:
            if broken := by_mode[mode]:
                broke[SOURCES[mode]] = broke.get(SOURCES[mode], 0) + broken
        if self._marks:
            by_kind = sweeper.broken_by_kind
            state.tally.burning += by_kind[Kind.BURNING]
            state.tally.charged += by_kind[Kind.CHARGED]
            state.tally.cracked += by_kind[Kind.CRACKED]
        if self._take_off(sweeper.broken - parts):
            self._shed(*state.field.centre_of(min(sweeper.recent[0], state.field.cells - 1)))

    # Bricks and gems.

    def credit(self, source: str, broken: int, x: int, y: int) -> None:
        """Count bricks that something other than a ball has broken around a place."""
        if broken:
            self.state.broke[source] = self.state.broke.get(source, 0) + broken
            if self._take_off(broken):
                self._shed(x, y)

    def _take_off(self, broken: int) -> bool:
        """Score broken bricks, and tell whether a gem is due."""
        state = self.state
        state.remaining = max(state.remaining - broken, 0)
        state.quiet = 0
        state.shedding += broken * self.stats.gems // (2 if self.duel else 1)
        self.earn(broken * self.act.points * multiplier(self))  # passes are its only combo
        return state.shedding >= state.laid

    def _shed(self, x: int, y: int) -> None:
        gems, self.state.shedding = divmod(self.state.shedding, max(self.state.laid, 1))
        self.drop_gems(x, y, min(gems, MOST_SHED))

    def drop_gems(self, x: int, y: int, count: int) -> None:
        rng, width = self.state.rng, self.state.field.width
        for _ in range(count if self.state.phase is RALLY else 0):
            across = min(max(x + rng.between(-50, 50), 20), width - 20)
            self.drop("gem", across, max(y + rng.between(-25, 25), 0))

    def gain(self, charge: int) -> None:
        """Add to the Surge's charge."""
        state = self.state
        if state.charge < FULL_CHARGE:
            state.charge = min(state.charge + charge, FULL_CHARGE)
            if state.charge == FULL_CHARGE:
                self.events.append(SurgeReady())

    def gain_life(self) -> None:
        if self.state.lives < self.stats.most_lives:
            self.state.lives += 1
            self.events.append(happened.LifeGained())

    def _pour(self) -> None:
        state, size, ticks = self.state, self.surge_size, self.stats.surge_pour
        left = max(state.pouring - PULSE, 0)
        count = size * state.pouring // ticks - size * left // ticks
        state.pouring = left
        place = self.paddle_place(state.pourer)
        self.swarm.add(Mode.SURGE, *place, count, 0, self.stats.surge_spread)
        if not left:
            self.events.append(SurgeEnded())

    def blast(self, perk: str, x: int, y: int, radius: int) -> None:
        """Set off a blast, whose radius is given before the build's amplifiers."""
        radius = radius * self.stats.blast_percent // 100
        self.events.append(happened.Exploded(x, y, perk, radius))
        self.crater(perk, x, y, radius)

    def crater(self, perk: str, x: int, y: int, radius: int) -> None:
        self.credit(perk, self.wall.crater(x, y, radius), x, y)
        if self.duel:
            self.duel.hurt_near(x, y, radius, radius * BLOW // 80)

    def victim_near(self, x: int, y: int, reach: int) -> happened.Point | None:
        """Choose a brick near a place, or a weak spot of the boss if one is about as near."""
        brick = self.wall.brick_near(x, y, reach)
        if not (self.duel and (spots := self.duel.weak_spots().values())):
            return brick
        gap, spot = min((abs(each[0] - x) + abs(each[1] - y), each) for each in spots)
        return brick if brick and abs(brick[0] - x) + abs(brick[1] - y) < gap else spot

    def _burn_fuses(self) -> None:
        state = self.state
        burnt = [fuse for fuse in state.fuses if fuse.due <= state.clock]
        state.fuses = [fuse for fuse in state.fuses if fuse.due > state.clock]
        for fuse in burnt:
            self.blast(fuse.perk, fuse.x, fuse.y, fuse.radius)

    def _unearth(self) -> None:
        """Set off one prize whose brick is gone. Several then go off as a ripple."""
        state, strength = self.state, self.world.bricks.strength
        for prize in state.prizes:
            if not strength[prize.cell]:
                state.prizes.remove(prize)
                place = state.field.centre_of(prize.cell)
                self.events.append(happened.Unearthed(*place, prize.perk))
                return

    def _burn(self) -> None:
        state = self.state
        if Kind.BURNING not in self.world.bricks.kind:
            state.kindler = ""
            return
        state.kindler = state.kindler or self._fiery[0]
        if broken := self.wall.burn(self.act.burn * self.stats.burn_percent // 100):
            state.broke[state.kindler] = state.broke.get(state.kindler, 0) + broken
            if self._take_off(broken) and (place := self.wall.burning_brick()):
                self._shed(*place)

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

    def _miss(self) -> None:
        state = self.state
        self._end_rally()
        state.lives = max(state.lives - 1, 0)
        state.misses += 1
        state.sparks.count = 0
        state.phase, state.pause = Phase.MISSED, self.stats.miss_pause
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
        state.phase, state.pause = Phase.COLLAPSING, tuning.COLLAPSE_TICKS * (2 if self.duel else 1)
        self.events.append(happened.CollapseBegan())

    def _collapse(self) -> None:
        """Let the bricks that are left fall, from the bottom up. They score like any other."""
        state, band = self.state, self.wall.band
        state.pause = max(state.pause - 1, 0)
        if state.sparks.count and (swept := self._fly_sparks()):
            self.events.append(swept)
        row = band.start + (band.stop - band.start) * state.pause // tuning.COLLAPSE_TICKS
        self.credit("collapse", int(np.count_nonzero(self.wall.strength[row:])), 0, 0)
        self.wall.strength[row:] = 0
        if not state.pause:
            state.sparks.count = 0
            state.phase = Phase.FINISHED
            self.earn(len(state.results[-1].medals) * tuning.MEDAL_POINTS)
            self.events.append(happened.RoundCleared(state.results[-1]))


def _catch_gem(play: CascadeRound, caught: CapsuleCaught) -> None:
    play.state.gems += 1
    caught.points = play.earn(tuning.GEM_POINTS)
    play.gain(FULL_CHARGE * play.stats.gem_charge // 100)


LOOT = by_name(Effect("gem", Temper.GOOD, N_("Gem"), N_("It charges the Surge."), _catch_gem))
