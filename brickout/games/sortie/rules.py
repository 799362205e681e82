"""The rules of Sortie, on 800 x 600. The core says which boxes overlap."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Annotated, Any, NamedTuple, Self

from msgspec import Meta

from brickout.arithmetic import clamp
from brickout.core.arrays import Ints
from brickout.core.headings import PIXEL, heading_towards, to_pixels, to_units
from brickout.core.interface import Core
from brickout.core.rng import Rng
from brickout.games.command import Button, Command
from brickout.games.protocol import Count, Game, Setup, State, Status
from brickout.games.sortie import sky
from brickout.games.sortie.sky import STRIP_LEFT, STRIP_RIGHT, Box, Enemy, Shot, rectangles
from brickout.games.sortie.tuning import (
    BONUS_TUNING,
    HEIGHT,
    MAP_END,
    TUNING,
    Craft,
    Gun,
    Kind,
    Scroll,
    Tuning,
)

# The craft's numbers are pixels, and its place is that of its picture's top left corner.
CRAFT_WIDTH, CRAFT_HEIGHT = 64, 96
START_X, START_Y = 320, 500
MAX_X, MAX_Y = STRIP_RIGHT - CRAFT_WIDTH, HEIGHT - CRAFT_HEIGHT
HIT_BOX = (5, 12, 59, 76)
FRAMES, FRAME_TICKS = 3, 10
MOST_ENEMIES, MOST_SHOTS = 40, 60  # the shots of each side
LULL = 180  # ticks without a new wave, before the dreadnought and before the end

Shots = Annotated[list[Shot], Meta(max_length=MOST_SHOTS)]


class Cause(StrEnum):
    """A cause is what brought the player's craft down."""

    RAMMED = "rammed"
    SHOT = "shot"
    MISSILE = "missile"


class Signal(Enum):
    """A signal is an event that carries no details."""

    BROWSED = auto()
    TOOK_OFF = auto()
    FIRED = auto()
    SECTOR_REACHED = auto()
    DREADNOUGHT_CAME = auto()
    CRASHED = auto()
    ARRIVED = auto()


class Struck(NamedTuple):
    """One of the player's shots hit an enemy."""

    shot: Shot


class Downed(NamedTuple):
    """An enemy was destroyed, for so many points."""

    enemy: Enemy
    points: int


class Volleyed(NamedTuple):
    """An enemy fired this gun."""

    enemy: Enemy
    gun: Gun


Event = Signal | Struck | Downed | Volleyed


@dataclass(slots=True, kw_only=True)
class SortieState(State):
    """This is all that must be saved of a game of Sortie."""

    tuning: Tuning
    choosing: Count  # ticks left in which to choose a craft; 0 in flight
    scrolled: Scroll
    craft: Annotated[int, Meta(ge=0, le=2)] = 0
    x: Annotated[int, Meta(ge=STRIP_LEFT, le=MAX_X)] = START_X
    y: Annotated[int, Meta(ge=0, le=MAX_Y)] = START_Y
    reload: Count = 0
    trigger: bool = False  # a press that waits for the gun to reload
    shots: Shots = field(default_factory=list)
    enemies: Annotated[list[Enemy], Meta(max_length=MOST_ENEMIES + 1)] = field(default_factory=list)
    enemy_shots: Shots = field(default_factory=list)
    waves: Count = 0  # so far in this sector
    wave_wait: Count = 0
    downed: Count = 0
    dreadnought_downed: bool = False
    cause: Cause | None = None  # of a lost flight

    def __post_init__(self) -> None:
        if self.stage > len(self.tuning.sectors):
            raise ValueError(f"there is no sector {self.stage}")


class Sortie(Game[SortieState, Event]):
    """Sortie is a scrolling shooter, which is won by flying the length of its map."""

    name = "sortie"
    tick_rate = sky.TICK_RATE
    buttons = Button.LEFT | Button.RIGHT | Button.UP | Button.DOWN | Button.FIRE
    state_type = SortieState

    @classmethod
    def start(cls, setup: Setup, core: Core, bonus: Tuning = BONUS_TUNING) -> Self:
        tuning, stage = (bonus, 1) if setup.bonus_round else (TUNING, setup.stage)
        state = SortieState(
            seed=setup.seed,
            rng=Rng.seeded(setup.seed),
            stage=stage,
            tuning=tuning,
            choosing=0 if setup.bonus_round else tuning.choosing_ticks,
            scrolled=tuning.sectors[stage - 1].start,
        )
        return cls(state, core)

    @classmethod
    def stage_count(cls, setup: Setup) -> int:
        return len(TUNING.sectors)

    @property
    def craft(self) -> Craft:
        return self.state.tuning.craft[self.state.craft]

    @property
    def frame(self) -> int:
        """Give the frame that the craft's animation has reached."""
        return self.state.ticks // FRAME_TICKS % FRAMES

    @property
    def dreadnought(self) -> Enemy | None:
        return next((each for each in self.state.enemies if each.kind is Kind.DREADNOUGHT), None)

    def tick(self, command: Command) -> None:
        if self.state.choosing:
            self._choose(command)
            return
        self._scroll()
        self._move_craft(command)
        self._fire(command)
        self._send_wave()
        self._move_enemies()
        self._move_shots()
        self._hit_enemies()
        self._hit_craft()
        if self.state.scrolled == MAP_END and not self.over:
            self._arrive()

    def trace(self) -> dict[str, Any]:
        def place(thing: Enemy | Shot) -> list[int]:
            return [to_pixels(thing.x), to_pixels(thing.y)]

        state = self.state
        return {
            "choosing": state.choosing > 0,
            "scrolled": state.scrolled,
            "craft": {"model": state.craft, "x": state.x, "y": state.y, "frame": self.frame},
            "shots": list(map(place, state.shots)),
            "enemies": [[enemy.kind.name.lower(), *place(enemy)] for enemy in state.enemies],
            "enemy_shots": list(map(place, state.enemy_shots)),
        }

    def _choose(self, command: Command) -> None:
        state = self.state
        state.choosing -= 1
        if way := Command(pressed=command.pressed).axis(Button.LEFT, Button.RIGHT):
            state.craft = (state.craft + way) % len(state.tuning.craft)
            state.choosing = state.tuning.choosing_ticks
            self.events.append(Signal.BROWSED)
        if Button.FIRE in command.pressed:
            state.choosing = 0
        if not state.choosing:
            self.events.append(Signal.TOOK_OFF)

    def _scroll(self) -> None:
        state, sectors = self.state, self.state.tuning.sectors
        state.scrolled = min(state.scrolled + 1, MAP_END)
        if state.stage < len(sectors) and state.scrolled >= sectors[state.stage].start:
            state.stage += 1
            state.waves = 0
            self.events.append(Signal.SECTOR_REACHED)

    def _move_craft(self, command: Command) -> None:
        state, speed = self.state, self.craft.speed
        x = state.x + speed * command.axis(Button.LEFT, Button.RIGHT)
        y = state.y + speed * command.axis(Button.UP, Button.DOWN)
        state.x, state.y = clamp(x, STRIP_LEFT, MAX_X), clamp(y, 0, MAX_Y)

    def _fire(self, command: Command) -> None:
        state, gun = self.state, self.craft.gun
        state.reload = max(state.reload - 1, 0)
        state.trigger |= Button.FIRE in command.pressed
        if not state.reload and (state.trigger or Button.FIRE in command.held):
            state.reload, state.trigger = gun.reload, False
            nose = to_units(state.x + CRAFT_WIDTH // 2), to_units(state.y + 2 * HIT_BOX[1])
            state.shots += sky.volley(gun, *nose, sky.UP)[: MOST_SHOTS - len(state.shots)]
            self.events.append(Signal.FIRED)

    def _send_wave(self) -> None:
        state, tuning = self.state, self.state.tuning
        state.wave_wait = max(state.wave_wait - 1, 0)
        if state.scrolled == tuning.dreadnought_at:
            state.enemies += sky.wave(Kind.DREADNOUGHT, 1, tuning, state.rng)
            self.events.append(Signal.DREADNOUGHT_CAME)
        lull = any(0 <= end - state.scrolled < LULL for end in (tuning.dreadnought_at, MAP_END))
        if state.wave_wait or lull or self.dreadnought:
            return
        sector = tuning.sectors[state.stage - 1]
        kind = sector.kinds[state.waves % len(sector.kinds)]
        state.enemies += sky.wave(kind, sector.wave_size, tuning, state.rng)
        del state.enemies[MOST_ENEMIES:]
        state.waves += 1
        state.wave_wait = sector.gap

    def _move_enemies(self) -> None:
        state = self.state
        for enemy in state.enemies:
            enemy.move(state.tuning)
            if enemy.in_sight:
                self._let_fire(enemy)
        state.enemies = [enemy for enemy in state.enemies if not enemy.gone]

    def _let_fire(self, enemy: Enemy) -> None:
        state, build = self.state, self.state.tuning.builds[enemy.kind]
        enemy.reload = max(enemy.reload - 1, 0)
        x, y = self._craft_centre()
        too_near = y - enemy.y < to_units(state.tuning.point_blank)
        # If the dreadnought held its fire too, the safest place would be right under its guns.
        if enemy.reload or not build.guns or (too_near and enemy.kind is not Kind.DREADNOUGHT):
            return
        gun = build.guns[enemy.volleys % len(build.guns)]
        enemy.reload, enemy.volleys = gun.reload, enemy.volleys + 1
        muzzle = enemy.y + build.height * PIXEL // 3
        ahead = heading_towards(x - enemy.x, y - muzzle) if gun.aimed else sky.DOWN
        state.enemy_shots += sky.volley(gun, enemy.x, muzzle, ahead)
        del state.enemy_shots[MOST_SHOTS:]
        self.events.append(Volleyed(enemy, gun))

    def _move_shots(self) -> None:
        state = self.state
        quarry = [(enemy.x, enemy.y) for enemy in state.enemies if enemy.in_sight]
        for shots, targets in (state.shots, quarry), (state.enemy_shots, [self._craft_centre()]):
            for shot in shots:
                shot.move(targets)
            shots[:] = [shot for shot in shots if not shot.gone]

    def _hit_enemies(self) -> None:
        state = self.state
        if not (state.shots and state.enemies):
            return
        spent = set()
        for shot, target in self.core.overlaps(_shot_boxes(state.shots), self._enemy_boxes()):
            enemy = state.enemies[target]
            if shot in spent or enemy.strength <= 0:
                continue
            spent.add(shot)
            enemy.strength -= state.shots[shot].damage
            self.events.append(Struck(state.shots[shot]))
            if enemy.strength <= 0:
                self._score(enemy)
        if spent:
            state.shots = [shot for index, shot in enumerate(state.shots) if index not in spent]
            state.enemies = [enemy for enemy in state.enemies if enemy.strength > 0]

    def _score(self, enemy: Enemy) -> None:
        state = self.state
        points = state.tuning.builds[enemy.kind].points
        state.score += points
        state.downed += 1
        if enemy.kind is Kind.DREADNOUGHT:
            state.dreadnought_downed = True
            state.enemy_shots.clear()
            state.wave_wait = LULL
        self.events.append(Downed(enemy, points))

    def _hit_craft(self) -> None:
        state = self.state
        craft = rectangles([hit_box(state.x, state.y)])
        if self.core.overlaps(craft, self._enemy_boxes()):
            state.cause = Cause.RAMMED
        elif hits := self.core.overlaps(craft, _shot_boxes(state.enemy_shots)):
            state.cause = Cause.MISSILE if state.enemy_shots.pop(hits[0][1]).turn else Cause.SHOT
        else:
            return
        state.lives, state.status = 0, Status.LOST
        self.events.append(Signal.CRASHED)

    def _arrive(self) -> None:
        self.state.score += self.state.tuning.arrival_points
        self.state.status = Status.WON
        self.events.append(Signal.ARRIVED)

    def _craft_centre(self) -> tuple[int, int]:
        left, top, right, bottom = hit_box(self.state.x, self.state.y)
        return (left + right) // 2, (top + bottom) // 2

    def _enemy_boxes(self) -> Ints:
        return rectangles(enemy.box(self.state.tuning) for enemy in self.state.enemies)


def hit_box(x: int, y: int) -> Box:
    """Give the hit box of a craft at this place, in units."""
    left, top, right, bottom = HIT_BOX
    return (x + left) * PIXEL, (y + top) * PIXEL, (x + right) * PIXEL, (y + bottom) * PIXEL


def _shot_boxes(shots: list[Shot]) -> Ints:
    return rectangles(shot.box() for shot in shots)
