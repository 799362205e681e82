"""The rules of Fighter, on a grid of 80 x 25. Everything moves on a period of its own."""

from dataclasses import asdict, dataclass, field
from enum import Enum, auto
from typing import Annotated, Any, Literal, NamedTuple, Self

from msgspec import Meta

from brickout.arithmetic import clamp
from brickout.core.interface import Core
from brickout.core.rng import Rng
from brickout.games.command import Button, Command
from brickout.games.protocol import Count, Game, Setup, State, Status

COLUMNS, ROWS = 80, 25
SHIP_ROW = 23
SHIP_START, SHIP_LEFTMOST, SHIP_RIGHTMOST = 40, 6, 72
SHIP_PERIOD = 5  # ticks a column
REACH = 2  # columns from the centre of the ship or an enemy to its tip
ENEMY_ROWS = range(1, 11)  # one enemy to a row, so ten at most
LEFT_ENTRY, RIGHT_ENTRY = 5, 75
LOOKS = 4
SLOWEST = 6  # ticks a column
MOST_BOMBS = 20
BOMB_PERIODS = 6  # of its enemy, for each row that it falls
EXPLOSION_TICKS = 200

Column = Annotated[int, Meta(ge=0, lt=COLUMNS)]
Row = Annotated[int, Meta(ge=0, le=SHIP_ROW)]
Period = Annotated[int, Meta(ge=1, le=SLOWEST)]
BombPeriod = Annotated[int, Meta(ge=1, le=SLOWEST * BOMB_PERIODS)]
Odds = Annotated[int, Meta(ge=1, le=10**9)]


@dataclass(frozen=True, slots=True)
class Tuning:
    """The tuning holds the odds of a new enemy and of a bomb."""

    enemy_one_in: Odds = 100  # each tick
    bomb_one_in: Odds = 40  # each move of an enemy


TUNING = Tuning()
BONUS_TUNING = Tuning(enemy_one_in=45, bomb_one_in=50)
BONUS_OPENING = 4  # enemies that are there from the first tick


@dataclass(slots=True)
class Enemy:
    """An enemy crosses one row, a column every `period` ticks."""

    x: Annotated[int, Meta(ge=LEFT_ENTRY - 1, le=RIGHT_ENTRY + 1)]  # of its left column
    y: Annotated[int, Meta(ge=ENEMY_ROWS.start, lt=ENEMY_ROWS.stop)]
    way: Literal[-1, 1]
    look: Annotated[int, Meta(ge=0, lt=LOOKS)]
    period: Period
    wait: Period  # ticks until its turn

    @property
    def centre(self) -> int:
        return self.x + REACH

    @property
    def points(self) -> int:
        return SLOWEST + 1 - self.period


@dataclass(slots=True)
class Bomb:
    """A bomb falls a row every `period` ticks."""

    x: Column
    y: Row
    period: BombPeriod
    wait: BombPeriod


@dataclass(slots=True)
class Shot:
    """The ship's one shot climbs a row every tick."""

    x: Column
    y: Row


class Signal(Enum):
    """A signal is an event that carries no details."""

    FIRED = auto()
    SHIP_HIT = auto()


class Downed(NamedTuple):
    """The shot destroyed this enemy."""

    enemy: Enemy


class Dropped(NamedTuple):
    """An enemy dropped a bomb in this column."""

    x: int


class Landed(NamedTuple):
    """A bomb reached the ground in this column."""

    x: int


Event = Signal | Downed | Dropped | Landed


@dataclass(slots=True, kw_only=True)
class FighterState(State):
    """This is all that must be saved of a game of Fighter."""

    tuning: Tuning
    ship: Annotated[int, Meta(ge=SHIP_LEFTMOST, le=SHIP_RIGHTMOST)] = SHIP_START  # its centre
    tapped: Annotated[int, Meta(ge=-1, le=1)] = 0  # a press that waits for the ship's turn
    shot: Shot | None = None
    enemies: Annotated[list[Enemy], Meta(max_length=len(ENEMY_ROWS))] = field(default_factory=list)
    bombs: Annotated[list[Bomb], Meta(max_length=MOST_BOMBS)] = field(default_factory=list)
    explosion: Annotated[int, Meta(ge=0, le=EXPLOSION_TICKS)] = 0  # ticks that are left of it
    shots_fired: Count = 0
    downed: Count = 0


class Fighter(Game[FighterState, Event]):
    """Fighter is a fixed shooter on a text grid, with one shot at a time and one life."""

    name = "fighter"
    tick_rate = 100
    buttons = Button.LEFT | Button.RIGHT | Button.FIRE
    state_type = FighterState

    @classmethod
    def start(cls, setup: Setup, core: Core, bonus: Tuning = BONUS_TUNING) -> Self:
        tuning = bonus if setup.bonus_round else TUNING
        game = cls(FighterState(seed=setup.seed, rng=Rng.seeded(setup.seed), tuning=tuning), core)
        for _ in range(BONUS_OPENING if setup.bonus_round else 0):
            game._add_enemy()
        return game

    def tick(self, command: Command) -> None:
        state = self.state
        if state.lives:
            self._move_ship(command)
            self._fire(command)
        else:
            self._burn()
        if state.rng.one_in(state.tuning.enemy_one_in):
            self._add_enemy()
        self._move_shot()
        self._hit_enemy()
        self._move_bombs()
        self._hit_ship()
        self._move_enemies()

    def trace(self) -> dict[str, Any]:
        state = self.state
        return {
            "ship": state.ship,
            "shot": state.shot and [state.shot.x, state.shot.y],
            "enemies": [asdict(enemy) for enemy in state.enemies],
            "bombs": [[bomb.x, bomb.y] for bomb in state.bombs],
            "explosion": state.explosion,
        }

    def _move_ship(self, command: Command) -> None:
        state = self.state
        way = command.axis(Button.LEFT, Button.RIGHT)
        if way and command.pressed & (Button.LEFT | Button.RIGHT):
            state.tapped = way
        if state.ticks % SHIP_PERIOD == 0:
            state.ship = clamp(state.ship + (way or state.tapped), SHIP_LEFTMOST, SHIP_RIGHTMOST)
            state.tapped = 0

    def _fire(self, command: Command) -> None:
        state = self.state
        if not state.shot and command.down(Button.FIRE):
            state.shot = Shot(state.ship, SHIP_ROW)
            state.shots_fired += 1
            self.events.append(Signal.FIRED)

    def _burn(self) -> None:
        state = self.state
        state.explosion = max(state.explosion - 1, 0)
        if not state.explosion:
            state.status = Status.LOST

    def _add_enemy(self) -> None:
        enemies, rng = self.state.enemies, self.state.rng
        if len(enemies) == len(ENEMY_ROWS):
            return
        taken = {enemy.y for enemy in enemies}
        y = rng.choice([row for row in ENEMY_ROWS if row not in taken])
        look, period = rng.below(LOOKS), rng.between(1, SLOWEST)
        if rng.one_in(2):
            enemies.append(Enemy(LEFT_ENTRY, y, 1, look, period, period))
        else:
            enemies.append(Enemy(RIGHT_ENTRY, y, -1, look, period, period))

    def _move_shot(self) -> None:
        if shot := self.state.shot:
            shot.y -= 1
            if shot.y < 0:
                self.state.shot = None

    def _hit_enemy(self) -> None:
        state = self.state
        if not (shot := state.shot):
            return
        for enemy in state.enemies:
            if enemy.y == shot.y and abs(enemy.centre - shot.x) <= REACH:
                state.enemies.remove(enemy)
                state.shot = None
                state.score += enemy.points
                state.downed += 1
                self.events.append(Downed(enemy))
                return

    def _move_bombs(self) -> None:
        bombs = self.state.bombs
        for bomb in list(bombs):
            bomb.wait -= 1
            if bomb.wait:
                continue
            bomb.wait = bomb.period
            bomb.y += 1
            if bomb.y > SHIP_ROW:
                bombs.remove(bomb)
                self.events.append(Landed(bomb.x))

    def _hit_ship(self) -> None:
        state = self.state
        for bomb in state.bombs if state.lives else ():
            if bomb.y == SHIP_ROW and abs(bomb.x - state.ship) <= REACH:
                state.bombs.remove(bomb)
                state.lives, state.explosion, state.shot = 0, EXPLOSION_TICKS, None
                self.events.append(Signal.SHIP_HIT)
                return

    def _move_enemies(self) -> None:
        state = self.state
        for enemy in list(state.enemies):
            enemy.wait -= 1
            if enemy.wait:
                continue
            if not LEFT_ENTRY <= enemy.x <= RIGHT_ENTRY:
                state.enemies.remove(enemy)
                continue
            enemy.wait = enemy.period
            enemy.x += enemy.way
            if state.rng.one_in(state.tuning.bomb_one_in) and len(state.bombs) < MOST_BOMBS:
                period = BOMB_PERIODS * enemy.period
                state.bombs.append(Bomb(enemy.centre, enemy.y + 1, period, period))
                self.events.append(Dropped(enemy.centre))
