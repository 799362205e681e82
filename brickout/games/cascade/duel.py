"""The fight that ends an act: one of the campaign's bosses, run by the engine's own rules.

The boss lives in an arena, which is a round of its level with no other bricks, at the campaign's
size and tick rate. The duel copies its parts into Cascade's field, and carries the damage back.
"""

from dataclasses import replace
from functools import cache

import numpy as np

from brickout.arithmetic import clamp
from brickout.core.arrays import Ints
from brickout.core.headings import PIXEL, SINE_BITS, UNIT_X, UNIT_Y
from brickout.core.interface import Core
from brickout.core.rng import Rng
from brickout.core.world import Balls, Bodies
from brickout.games.breakout import boss, bricks, contacts, stats
from brickout.games.breakout.events import BossHurt, Cause, Events
from brickout.games.breakout.level_round import LevelRound, empty_world, field_for
from brickout.games.breakout.motion import Motion
from brickout.games.breakout.paddle import new_paddles
from brickout.games.breakout.state import LevelState, Phase
from brickout.games.cascade.events import Point
from brickout.games.cascade.state import CascadeState
from brickout.games.cascade.table import BLOW, Kind
from brickout.games.cascade.tuning import PULSE, TICK_RATE, WIDTH, Build, act_number, has_boss
from brickout.levels.bundled import boss_of
from brickout.levels.course import is_playable
from brickout.levels.kinds import BREAKABLE, NO_BONUSES
from brickout.levels.model import Level, WorldName

ARENA_WIDTH = 840  # pixels; enlarged by a third, it reaches wherever a paddle's middle can be
LEFT, TOP = (WIDTH - ARENA_WIDTH * 4 // 3) // 2, 12  # its corner; the paddles' lines then agree
STEPS = PULSE * stats.TICK_RATE // TICK_RATE  # of the arena in one pulse
DENT = BLOW // 5
FULL = contacts.FULL_STRENGTH
WORLDS = WorldName.MEADOW, WorldName.REEF, WorldName.FOUNDRY, WorldName.NEBULA, WorldName.CLOCKWORK
_KINDS = bytes(
    Kind.BOSS if kind == contacts.WEAK_SPOT or chr(kind) in BREAKABLE else Kind.ARMOUR
    for kind in range(256)
)
_STANDING = bytes([0] + [FULL] * 255)


def bosses_of(seed: int) -> tuple[Level, Level, Level]:
    """Choose three different bosses, and vary each."""
    worlds, rng = list(WORLDS), Rng.seeded(seed, "bosses")
    rng.shuffle(worlds)
    first, second, third = (boss.varied(_alone(world), rng) for world in worlds[:3])
    return first, second, third


@cache
def _alone(world: WorldName) -> Level:
    """Give a world's boss by itself in the middle of the arena."""
    level = boss_of(world)
    grid = replace(level.grid, columns=ARENA_WIDTH // level.grid.cell_width)
    shift = (grid.width - level.grid.width) // 2
    groups = tuple(
        replace(
            group,
            bonuses=NO_BONUSES,
            at=(group.at[0] + shift, group.at[1]),
            pivot=group.pivot and (group.pivot[0] + shift, group.pivot[1]),
        )
        for group in level.groups
    )
    return replace(
        level, world=world, bricks=grid.blank, bonuses=NO_BONUSES, grid=grid, groups=groups
    )


def level_of(state: CascadeState, percent: int) -> Level | None:
    """Give the round's boss, if it has one, with so much of its usual health."""
    level, tuning = state.bosses[act_number(state.stage)], state.tuning
    if not (has_boss(state.stage) and level.boss and level.world):
        return None
    health = BLOW * tuning.stages[state.stage - 1].boss * percent * tuning.bosses[level.world]
    hit_size = clamp(health // (100**2 * level.boss.hits), 1, 10**6)
    return replace(level, boss=replace(level.boss, hit_size=hit_size, blow=BLOW))


def check_bosses(state: CascadeState) -> None:
    """Raise ValueError unless each of a run's bosses can be fought in the arena."""
    for level in state.bosses:
        fits = level.grid.width == ARENA_WIDTH and level.world in state.tuning.bosses
        if not (level.boss and fits and is_playable(level)):
            raise ValueError("a boss cannot be fought")


def new_arena(state: CascadeState, level: Level, core: Core) -> LevelState:
    field, rng = field_for(level, state.field.seats), Rng.seeded(state.seed, f"arena {state.stage}")
    arena = LevelState(
        seed=state.seed,
        rng=rng,
        level=replace(level, groups=(), boss=None),  # until it is laid
        field=field,
        world=empty_world(field, Rng(1)),
        paddles=new_paddles(stats.Stats(), field),
        shots=Balls.empty(1),
    )
    LevelRound.begin(arena, level, stats.Stats(), {}, core, [])
    arena.world.balls.release()
    return arena


def enlarged(parts: Bodies) -> Bodies:
    """Make the bodies that stand for the arena's in Cascade's field."""
    bodies = Bodies.empty(len(parts.kind))
    bodies.left[:] = Ints(left * 4 // 3 + LEFT * PIXEL for left in parts.left)
    bodies.top[:] = Ints(top * 4 // 3 + TOP * PIXEL for top in parts.top)
    bodies.width[:] = Ints(width * 4 // 3 for width in parts.width)
    bodies.height[:] = Ints(height * 4 // 3 for height in parts.height)
    bodies.kind[:] = parts.kind.translate(_KINDS)
    bodies.strength[:] = parts.strength.translate(_STANDING)
    return bodies


class Duel:
    """A duel joins the arena to the field. Its own places are pixels of Cascade's field."""

    def __init__(self, state: CascadeState, arena: LevelState, build: Build, core: Core) -> None:
        self._stamina = build.boss_stamina
        self.events: Events = []  # the arena's, in its own pixels, of the latest tick
        self.arena = LevelRound(arena, stats.Stats(), {}, core, self.events)
        parts, bodies = arena.world.bodies, state.world.bodies
        if not (arena.fight and arena.field == field_for(arena.level, state.field.seats)):
            raise ValueError("the arena is not that of the round")
        if (bodies.width, bodies.height) != ((laid := enlarged(parts)).width, laid.height):
            raise ValueError("the boss's parts are not those in the arena")
        self._state, self._fight, self._motion = state, arena.fight, Motion(arena)
        columns = parts.left, bodies.left, bodies.dx, parts.top, bodies.top, bodies.dy
        self._views = [np.frombuffer(column, np.int32) for column in columns]

    @property
    def hits_left(self) -> int:
        return boss.hits_left(self.arena.state)

    @property
    def is_beaten(self) -> bool:
        return not self._fight.health

    @property
    def is_tired(self) -> bool:
        return self._state.clock >= self._stamina

    def weak_spots(self) -> dict[Point, int]:
        """Give the row of each part that can be hurt now, by its middle."""
        bodies = self._state.world.bodies
        return {
            (
                (bodies.left[row] + bodies.width[row] // 2) // PIXEL,
                (bodies.top[row] + bodies.height[row] // 2) // PIXEL,
            ): row
            for row in boss.weak_spots(self.arena.state)
        }

    def strike(self, row: int) -> None:
        """Note a lead ball's blow on a part. On armour, a little of it gets through."""
        if self.arena.world.bodies.kind[row] == contacts.WEAK_SPOT:
            self._fight.struck = row
            if self.is_tired and not self._fight.flinch:  # doubled, this is a second blow
                self._hurt({row: 0}, 0, BLOW // 2)
        else:
            self.hurt_near(0, 0, 2 * WIDTH, DENT)

    def hurt_near(self, x: int, y: int, radius: int, damage: int) -> None:
        """Hurt the weak spot nearest to a place, if a disc there reaches it."""
        gaps = {
            row: (at_x - x) ** 2 + (at_y - y) ** 2
            for (at_x, at_y), row in self.weak_spots().items()
        }
        self._hurt(gaps, radius, damage)

    def hurt_along(self, start: Point, heading: int, length: int, width: int, damage: int) -> None:
        """Hurt the weak spot nearest to a beam, if that reaches it."""
        gaps, unit_x, unit_y = {}, UNIT_X[heading], UNIT_Y[heading]
        for (x, y), row in self.weak_spots().items():
            across, down = x - start[0], y - start[1]
            if 0 <= across * unit_x + down * unit_y >> SINE_BITS <= length:
                gaps[row] = (across * unit_y - down * unit_x >> SINE_BITS) ** 2
        self._hurt(gaps, width // 2, damage)

    def _hurt(self, squared_gaps: dict[int, int], reach: int, damage: int) -> None:
        bodies = self._state.world.bodies
        row = min(squared_gaps, key=squared_gaps.__getitem__, default=None)
        if row is not None and squared_gaps[row] <= (reach + bodies.width[row] // PIXEL) ** 2:
            bodies.strength[row] = max(bodies.strength[row] - damage, 0)

    def pulse(self) -> list[tuple[Point, int]]:
        """Play the boss's part of the next `PULSE` ticks, and list each wound with its hits."""
        state, arena = self._state, self.arena.state
        bodies, parts = state.world.bodies, arena.world.bodies
        before, hits = self._show_player(), 0
        if bodies.strength != parts.strength.translate(_STANDING):
            hits = self.hits_left
            self._carry_damage()
        self._motion.advance(STEPS)
        arena.clock += STEPS
        boss.tick(self.arena, STEPS)
        bodies.kind[:] = parts.kind.translate(_KINDS)
        bodies.strength[:] = parts.strength.translate(_STANDING)
        for (there, here, step), corner in (self._views[:3], LEFT), (self._views[3:], TOP):
            step[:] = (there * 4 // 3 + corner * PIXEL - here) // PULSE
        for seat, (paddle, twin) in enumerate(zip(state.paddles, arena.paddles, strict=True)):
            paddle.x = paddle.on_field(paddle.x + (twin.x - before[seat]) * 4 // 3, state.field)
        return [
            ((each.x * 4 // 3 + LEFT, each.y * 4 // 3 + TOP), hits - self.hits_left)
            for each in self.events
            if type(each) is BossHurt
        ]

    def pinch(self, seat: int) -> int:
        """Give the width that the boss has taken from a paddle, in the core's units."""
        return sum(each.width * 4 // 3 for each in self._fight.pinches if each.seat == seat)

    def _show_player(self) -> list[int]:
        """Put the paddles and a lead ball where the boss sees them, and return the paddles' x."""
        state, arena = self._state, self.arena.state
        arena.phase = Phase.RALLY if state.phase is Phase.RALLY else Phase.SERVE
        for paddle, twin in zip(state.paddles, arena.paddles, strict=True):
            twin.x, twin.width = self._across(paddle.x), paddle.width * 3 // 4
        arena.world.balls.x[0] = self._across(state.world.balls.x[0])
        return [twin.x for twin in arena.paddles]

    @staticmethod
    def _across(x: int) -> int:
        return clamp((x - LEFT * PIXEL) * 3 // 4, 0, ARENA_WIDTH * PIXEL)

    def _carry_damage(self) -> None:
        arena, parts = self.arena.state, self.arena.world.bodies
        for row, left in enumerate(self._state.world.bodies.strength):
            if left < FULL and parts.strength[row] and _KINDS[parts.kind[row]] == Kind.BOSS:
                if parts.kind[row] == contacts.WEAK_SPOT:
                    parts.strength[row] = max(left - (FULL - left) * self.is_tired, 1)
                else:
                    bricks.smash(self.arena, arena.field.cells + row, Cause.BALL)
