"""What flies in Sortie: enemies, how they come and how they move, and the shots of both sides.

A place is that of the centre, in the core's units.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from brickout.arithmetic import clamp
from brickout.core.arrays import Ints
from brickout.core.headings import HEADINGS, PIXEL, heading_towards, to_speed, to_units, velocity
from brickout.core.rng import Rng
from brickout.games.protocol import Count
from brickout.games.sortie.tuning import HEIGHT, Amount, Fuel, Gun, Kind, Speed, Tuning, Turn

TICK_RATE = 60
STRIP_LEFT, STRIP_RIGHT = 150, 650
STRIP_MIDDLE = (STRIP_LEFT + STRIP_RIGHT) // 2
UP, DOWN = 0, 180
SHOT_RADIUS = 4  # pixels; a shot collides as a square
WINGS = 480  # pixels above and beside the strip in which a wave waits its turn
MARGIN = 60  # pixels outside the strip at which an enemy is out of sight
HOVER_Y = 105
SPACING = 62  # pixels between the enemies of a wave
FIRST_SHOT = (25, 110)  # ticks in sight before an enemy fires, at least and at most

Place = Annotated[int, Meta(ge=-2000 * PIXEL, le=2000 * PIXEL)]
Move = Annotated[int, Meta(ge=-64 * PIXEL, le=64 * PIXEL)]
Heading = Annotated[int, Meta(ge=0, lt=HEADINGS)]
Box = tuple[int, int, int, int]  # left, top, right, bottom


@dataclass(slots=True)
class Enemy:
    """An enemy is a craft of some kind in flight, with the strength that it has left."""

    kind: Kind
    x: Place
    y: Place
    heading: Heading
    strength: Amount
    reload: Count = 0
    volleys: Count = 0
    age: Annotated[int, Meta(ge=-1000, le=10**6)] = 0  # ticks along its path
    dx: Move = 0  # in the latest tick
    dy: Move = 0

    def box(self, tuning: Tuning) -> Box:
        build = tuning.builds[self.kind]
        across, down = build.width * PIXEL // 2, build.height * PIXEL // 2
        return self.x - across, self.y - down, self.x + across, self.y + down

    def move(self, tuning: Tuning) -> None:
        speed = to_speed(tuning.builds[self.kind].speed, TICK_RATE)
        if self.kind is Kind.WEAVER:
            self.heading = DOWN + velocity(2 * self.age % HEADINGS, 50)[1]
        if self.kind < Kind.GUNSHIP:
            self.dx, self.dy = velocity(self.heading, speed)
        elif self.age > tuning.hover_ticks and self.kind is not Kind.DREADNOUGHT:
            self.dx, self.dy = 0, -speed
        elif self.y < to_units(HOVER_Y):
            self.dx, self.dy, self.age = 0, speed, 0
        else:  # from side to side, about the place where it arrived
            self.dx, self.dy = -velocity(self.age * 2 // 3 % HEADINGS, speed)[1], 0
        self.x += self.dx
        self.y += self.dy
        self.age += 1

    @property
    def in_sight(self) -> bool:
        return _near_strip(self.x, self.y, 0)

    @property
    def gone(self) -> bool:
        if self.y > to_units(HEIGHT + MARGIN) or (self.dy < 0 and self.y < -to_units(MARGIN)):
            return True
        return not _near_strip(self.x, self.y, WINGS)


@dataclass(slots=True)
class Shot:
    """A shot is a bolt or, while it has fuel to turn with, a missile."""

    x: Place
    y: Place
    heading: Heading
    speed: Speed
    damage: Amount = 1
    turn: Turn = 0
    fuel: Fuel = 0

    @property
    def velocity(self) -> tuple[int, int]:
        return velocity(self.heading, to_speed(self.speed, TICK_RATE))

    def box(self) -> Box:
        reach = SHOT_RADIUS * PIXEL
        return self.x - reach, self.y - reach, self.x + reach, self.y + reach

    def move(self, targets: list[tuple[int, int]]) -> None:
        """Fly on for a tick, turning towards the nearest target while there is fuel."""
        if self.fuel:
            self.fuel -= 1
            if targets:
                ways = ((x - self.x, y - self.y) for x, y in targets)
                wanted = heading_towards(*min(ways, key=lambda way: way[0] ** 2 + way[1] ** 2))
                error = (wanted - self.heading + 180) % HEADINGS - 180
                self.heading = (self.heading + clamp(error, -self.turn, self.turn)) % HEADINGS
        dx, dy = self.velocity
        self.x += dx
        self.y += dy

    @property
    def gone(self) -> bool:
        return not _near_strip(self.x, self.y, 3 * SHOT_RADIUS)


def volley(gun: Gun, x: int, y: int, ahead: int) -> list[Shot]:
    flight = gun.speed, gun.damage, gun.turn, gun.fuel
    return [
        Shot(x + to_units(offset), y, (ahead + degrees) % HEADINGS, *flight)
        for offset, degrees in gun.barrels
    ]


def wave(kind: Kind, size: int, tuning: Tuning, rng: Rng) -> list[Enemy]:
    """Make a formation of enemies, just out of sight."""
    build = tuning.builds[kind]
    return [
        Enemy(
            kind,
            to_units(x),
            to_units(y),
            heading,
            build.strength,
            reload=rng.between(*FIRST_SHOT),
            # Each weaver is as far behind in its swing as in the file, so they follow one track.
            age=-(index * SPACING * 72 // max(build.speed, 60)) if kind is Kind.WEAVER else 0,
        )
        for index, (x, y, heading) in enumerate(_formation(kind, size, rng))
    ]


def rectangles(boxes: Iterable[Box]) -> Ints:
    """Give hit boxes in the form that `Core.overlaps` takes."""
    return Ints([edge for box in boxes for edge in box])


def _formation(kind: Kind, size: int, rng: Rng) -> list[tuple[int, int, int]]:
    """Lay out a formation, as places in pixels and headings."""
    side = rng.choice((-1, 1))
    match kind:
        case Kind.DART:
            x = STRIP_MIDDLE + side * rng.below(200 - 18 * size)
            ranks = [2 * index - size + 1 for index in range(size)]
            return [(x + 20 * rank, -30 - 24 * abs(rank), DOWN) for rank in ranks]
        case Kind.WEAVER:
            x = STRIP_MIDDLE + side * rng.below(130)
            return [(x, -30 - SPACING * index, DOWN) for index in range(size)]
        case Kind.RAIDER:
            y, heading = rng.between(40, 130), DOWN + side * rng.between(66, 78)
            behind = [velocity(heading, -SPACING * index) for index in range(size)]
            return [(STRIP_MIDDLE + side * 280 + dx, y + dy, heading) for dx, dy in behind]
        case Kind.GUNSHIP | Kind.HUNTER:
            x = rng.between(60, 90)
            sides = (side, -side)[: max(size // 3, 1)]
            return [(STRIP_MIDDLE + each * x, -MARGIN, DOWN) for each in sides]
        case Kind.DREADNOUGHT:
            return [(STRIP_MIDDLE, -2 * MARGIN, DOWN)]


def _near_strip(x: int, y: int, margin: int) -> bool:
    left, right, bottom = STRIP_LEFT - margin, STRIP_RIGHT + margin, HEIGHT + margin
    return left * PIXEL <= x <= right * PIXEL and -margin * PIXEL <= y <= bottom * PIXEL
