"""Blasts, beams, bolts and fires, which harm the wall and the boss alike. Lengths are in pixels."""

from brickout.core.headings import HEADINGS
from brickout.games.breakout.events import Events
from brickout.games.cascade import events as happened
from brickout.games.cascade.duel import Duel
from brickout.games.cascade.events import Point
from brickout.games.cascade.loot import Loot
from brickout.games.cascade.state import MOST_FUSES, CascadeState, Fuse
from brickout.games.cascade.table import BLOW, FIERY, SOURCES
from brickout.games.cascade.tuning import HEIGHT, LARGEST_BLAST, WIDTH, Build
from brickout.games.cascade.wall import BURNING, CHARGED, Wall, along

JUMP, SCORCH, CHARGE = 70, 18, 48  # a bolt's reach, and the discs that it damages and charges
KINDLING = 42  # the radius in which a fire starts


def _way(one: Point, other: Point) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


class Weapons:
    """Each weapon is given a size before the build's amplifiers, and the perk to credit."""

    def __init__(
        self,
        state: CascadeState,
        build: Build,
        events: Events,
        wall: Wall,
        duel: Duel | None,
        loot: Loot,
    ) -> None:
        self._state, self._build, self._events = state, build, events
        self._wall, self._duel, self._loot = wall, duel, loot
        # A fire that no perk has claimed was lit by this one's sparks.
        self._fiery = next((SOURCES[mode] for mode in FIERY if SOURCES[mode] in state.perks), "")

    def above(self, x: int, *, top: bool = False) -> Point | None:
        """Find the brick or the weak spot that is nearest to a column."""
        places = self._wall.surface(x, top=top), *(self._duel.weak_spots() if self._duel else ())
        return min(filter(None, places), key=lambda place: abs(place[0] - x), default=None)

    def _near(self, place: Point, reach: int) -> Point | None:
        """Choose a brick near a place, or a weak spot of the boss if one is as near."""
        brick = self._wall.brick_near(*place, reach)
        if not self._duel:
            return brick
        found = filter(None, (*self._duel.weak_spots(), brick))
        return min(found, key=lambda each: _way(each, place), default=None)

    # Blasts.

    def blast(self, perk: str, x: int, y: int, radius: int) -> None:
        radius = min(radius * self._build.blast_percent // 100, LARGEST_BLAST) or 1
        self._events.append(happened.Exploded(x, y, perk, radius))
        self._crater(perk, x, y, radius)

    def _crater(self, perk: str, x: int, y: int, radius: int) -> None:
        self._loot.credit(perk, self._wall.crater(x, y, radius), x, y)
        if self._duel:
            self._duel.hurt_near(x, y, radius, radius * BLOW // 80)

    def light_fuse(self, perk: str, x: int, y: int, radius: int, delay: int) -> None:
        """Set off a blast after so many ticks."""
        state = self._state
        if len(state.fuses) < MOST_FUSES and 0 <= x <= WIDTH and radius:
            y, radius = min(max(y, 0), HEIGHT), min(radius, LARGEST_BLAST)
            state.fuses.append(Fuse(state.clock + delay, perk, x, y, radius))

    def burn_fuses(self) -> None:
        state = self._state
        for fuse in [fuse for fuse in state.fuses if fuse.due <= state.clock]:
            state.fuses.remove(fuse)
            self.blast(fuse.perk, fuse.x, fuse.y, fuse.radius)

    # Beams and bolts.

    def beam(self, perk: str, start: Point, heading: int, length: int, width: int) -> None:
        width, heading = min(width * self._build.beam_percent // 100, HEIGHT), heading % HEADINGS
        self._events.append(happened.BeamCut(*start, perk, along(start, heading, length), width))
        broken = self._wall.cut(start, heading, length, width, self._build.cracks)
        self._loot.credit(perk, broken, *along(start, heading, min(length // 2, 300)))
        if self._duel:
            self._duel.hurt_along(start, heading, length, width, 20 + width)

    def bolt(self, perk: str, start: Point, jumps: int) -> None:
        """Send lightning from brick to brick. Each fork jumps half as often."""
        build = self._build
        for fork in range(1 + build.forks):
            path = [start]
            for _ in range((jumps + build.jumps) // (2 if fork else 1)):
                if place := self._near(path[-1], JUMP):
                    path.append(place)
                    self._crater(perk, *place, SCORCH)
                    if build.overload:
                        self._wall.mark(*place, CHARGE, CHARGED)
            self._events.append(happened.BoltStruck(*path[-1], perk, path))

    # Fire.

    def ignite(self, perk: str, x: int, y: int, reach: int) -> None:
        """Light a fire that spreads so far. A hole has often just been dug, so it starts nearby."""
        reach = reach * self._build.fire_percent // 100
        place = self._near((x, y), KINDLING)
        if place and _way(place, (x, y)) < 6 * KINDLING:
            self._wall.ignite(*place, max(KINDLING // 2, self._state.field.cell_height + 1), reach)
            self._state.kindler = perk
            if self._duel:
                self._duel.hurt_near(*place, reach, reach * self._build.burn_percent // 100)
            self._events.append(happened.Ignited(*place, perk, reach))

    def burn(self) -> None:
        """Play one step of every fire."""
        state, build = self._state, self._build
        kinds = state.world.bricks.kind
        if not ((state.kindler or self._fiery) and BURNING in kinds):
            state.kindler = ""
            return
        state.kindler = state.kindler or self._fiery
        place = state.field.centre_of(kinds.rfind(BURNING))
        broken = self._wall.burn(build.burn * build.burn_percent // 100)
        self._loot.credit(state.kindler, broken, *place)
