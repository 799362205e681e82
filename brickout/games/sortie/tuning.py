"""Sortie's craft, enemies and waves. A game keeps its own copy, so retuning spoils no replay.

Lengths are pixels, speeds are pixels a second unless they say, and times are ticks.
"""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Annotated

from msgspec import Meta

MAP_HEIGHT, HEIGHT = 5000, 600
SCROLL_STEPS = 4  # to a pixel; the map moves by one each tick
MAP_END = (MAP_HEIGHT - HEIGHT) * SCROLL_STEPS

Amount = Annotated[int, Meta(ge=1, le=100_000)]
Speed = Annotated[int, Meta(ge=1, le=1200)]
Size = Annotated[int, Meta(ge=1, le=300)]
Scroll = Annotated[int, Meta(ge=0, le=MAP_END)]
Offset = Annotated[int, Meta(ge=-180, le=180)]
Fuel = Annotated[int, Meta(ge=0, le=600)]
Turn = Annotated[int, Meta(ge=0, le=20)]


class Kind(IntEnum):
    """These are the kinds of enemy."""

    DART = 0  # dives, in a V
    WEAVER = 1  # snakes down, in a file
    RAIDER = 2  # crosses from one side
    GUNSHIP = 3  # hovers, then leaves
    HUNTER = 4  # the same, with missiles
    DREADNOUGHT = 5  # stays until it is shot down


@dataclass(frozen=True, slots=True)
class Gun:
    """A gun says how often it fires, from where, and how its shots fly."""

    # For each shot: how far right of the middle it starts, and its degrees from straight ahead.
    barrels: Annotated[tuple[tuple[Offset, Offset], ...], Meta(max_length=9)]
    reload: Amount
    speed: Speed
    damage: Amount = 1
    aimed: bool = False  # ahead is towards the craft
    turn: Turn = 0  # degrees a tick by which a shot homes,
    fuel: Fuel = 0  # for this long


@dataclass(frozen=True, slots=True)
class Craft:
    """A craft is one of the player's choices, with its own speed and gun."""

    speed: Annotated[int, Meta(ge=1, le=20)]  # pixels a tick
    gun: Gun


@dataclass(frozen=True, slots=True)
class Build:
    """A build holds the figures of one kind of enemy."""

    width: Size  # of its hit box
    height: Size
    strength: Amount
    points: Amount
    speed: Speed
    guns: Annotated[tuple[Gun, ...], Meta(max_length=9)] = ()  # fired in turn


@dataclass(frozen=True, slots=True)
class Sector:
    """A sector is a stretch of the map, and a stage. Its waves are of each kind in turn."""

    start: Scroll
    gap: Amount  # between waves
    wave_size: Annotated[int, Meta(ge=1, le=7)]  # a third of it for the kinds that hover
    kinds: Annotated[tuple[Kind, ...], Meta(min_length=1, max_length=20)]


@dataclass(frozen=True, slots=True)
class Tuning:
    """The tuning holds the craft, the enemies and the sectors of the map."""

    craft: tuple[Craft, Craft, Craft]
    builds: Annotated[tuple[Build, ...], Meta(min_length=len(Kind), max_length=len(Kind))]
    sectors: Annotated[tuple[Sector, ...], Meta(min_length=1, max_length=20)]
    dreadnought_at: Scroll
    choosing_ticks: Amount = 900  # without a press, before the flight starts by itself
    hover_ticks: Amount = 420
    point_blank: Size = 190  # a small enemy that is less far above the craft holds its fire
    arrival_points: Amount = 5000


DART, WEAVER, RAIDER, GUNSHIP, HUNTER, DREADNOUGHT = Kind

_DROP = Gun(((0, 0),), reload=150, speed=230)
_SNIPE = Gun(((0, 0),), reload=170, speed=190, aimed=True)
_FAN = Gun(((-14, 32), (0, 0), (14, -32)), reload=130, speed=170)
_MISSILE = Gun(((0, 0),), reload=170, speed=160, turn=1, fuel=75)
_BROADSIDE = (
    Gun(((-84, 0), (84, 0)), reload=45, speed=250),
    Gun(((-84, 0), (84, 0)), reload=70, speed=250),
    Gun(((-40, 56), (-20, 28), (0, 0), (20, -28), (40, -56)), reload=95, speed=170),
    Gun(((-60, 35), (60, -35)), reload=120, speed=160, turn=1, fuel=75),
    Gun(((0, 0),), reload=80, speed=260, aimed=True),
)

TUNING = Tuning(
    craft=(
        Craft(5, Gun(((-13, 0), (13, 0)), reload=10, speed=780, damage=2)),
        Craft(4, Gun(((-20, -13), (0, 0), (20, 13)), reload=13, speed=660, damage=2)),
        Craft(6, Gun(((-22, -10), (22, 10)), reload=22, speed=500, damage=3, turn=4, fuel=70)),
    ),
    builds=(
        Build(34, 34, strength=2, points=50, speed=150),
        Build(40, 32, strength=3, points=80, speed=125, guns=(_DROP,)),
        Build(38, 38, strength=3, points=120, speed=150, guns=(_SNIPE,)),
        Build(80, 52, strength=26, points=500, speed=80, guns=(_FAN,)),
        Build(56, 56, strength=18, points=600, speed=95, guns=(_MISSILE,)),
        Build(220, 100, strength=440, points=25_000, speed=60, guns=_BROADSIDE),
    ),
    sectors=(
        Sector(0, 190, 3, (DART, DART, WEAVER)),
        Sector(2400, 175, 4, (RAIDER, DART, WEAVER)),
        Sector(5400, 160, 4, (GUNSHIP, DART, RAIDER, WEAVER)),
        Sector(8400, 145, 5, (HUNTER, WEAVER, DART, RAIDER, GUNSHIP, DART)),
        Sector(11_400, 135, 6, (RAIDER, DART, GUNSHIP, DART, WEAVER, HUNTER, DART)),
        Sector(14_400, 100, 7, (DART, WEAVER, DART, RAIDER)),
    ),
    dreadnought_at=15_000,
)
# The last 44 seconds of the map, with a taste of everything.
BONUS_TUNING = replace(
    TUNING,
    builds=(*TUNING.builds[:-1], replace(TUNING.builds[-1], strength=200, points=5000)),
    sectors=(Sector(MAP_END - 44 * 60, 130, 5, (DART, WEAVER, DART, GUNSHIP, RAIDER)),),
    dreadnought_at=MAP_END - 24 * 60,
    arrival_points=1000,
)
