"""Draws the groups that have a look as one living thing, in pixels of the field.

It needs only where each brick is and a `Mood`, so the editor and thumbnails use it too.
"""

import math
from collections.abc import Callable, Container, Iterator, Mapping
from functools import partial
from typing import NamedTuple

import arcade
import numpy as np

from brickout.arithmetic import clamp
from brickout.core.headings import PIXEL
from brickout.levels.boss import Look
from brickout.levels.course import Course
from brickout.levels.model import Level
from brickout.ui.art import bosses as art
from brickout.ui.art.bosses import AMBER, BONE, CRIMSON, INK, IRON, NEON, Extra, piece_texture
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.outlines import Point, between, polar
from brickout.ui.drawing.sketch import shaded
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.rect import Rect
from brickout.ui.theme import GOLD, WHITE, Colour

RAGING, NIGHT = Colour(255, 150, 130), Colour(44, 40, 66)
BLINK_EVERY, BLINK = 3.7, 0.14  # seconds


class Mood(NamedTuple):
    """A mood is all that shows in a figure besides its places. Shares run from 0 to 1."""

    time: float = 0  # seconds, standing still when motion is reduced
    watching: Point = (420, 420)
    aiming: Point = (420, 420)
    weak: Container[int] = ()  # the bricks that can be hurt now
    targets: Container[int] = ()  # those, even while they are shut
    lid: float = 0  # how far the targets are shut
    attacking: Container[int] = ()
    charge: float = 0  # of that attack, or of a roar
    anger: float = 0
    hurt: float = 0
    dark: bool = False
    dying: bool = False


class Spot(NamedTuple):
    """A spot is where the middle of a brick is, and the way that it is going."""

    x: float
    y: float
    dx: float = 1
    dy: float = 0


def textures_of(level: Level) -> Iterator[arcade.Texture]:
    """Make every texture that a level's figure needs."""
    for look in dict.fromkeys(group.look for group in level.groups if group.look):
        yield from map(piece_texture, art.pieces_of(look))


def spots_at(course: Course, tick: int, drift: Point = (0, 0)) -> list[Spot]:
    """Give the spot of each of a course's bricks, if it has drifted by so many units."""
    corners, ahead = course.places(tick), course.places(tick + 1)
    middles = (corners + course.sizes // 2 - course.margins).T + drift
    return [Spot(*each) for each in (np.hstack([middles, (ahead - corners).T]) / PIXEL).tolist()]


def _bearing(start: Point, end: Point) -> float:
    """Give the degrees clockwise from straight up of the way from one point to another."""
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))


def _flap(beat: float) -> float:
    """Give the share of its height that a beating wing shows."""
    return 0.62 + 0.38 * math.cos(beat)


class Figure:
    """This draws the groups of one level that have a look, each over those before it."""

    def __init__(self, course: Course) -> None:
        homes = [spot[:2] for spot in spots_at(course, 0)]
        self.looks: dict[int, Look] = {}  # by brick
        self._limbs: list[tuple[Look, list[int]]] = []  # each group, from its root to its end
        delays: dict[int, int] = {}
        for group in course.groups:
            if group.look:
                rows, root = course.rows_of([group.name]), group.pivot or group.at
                self.looks |= dict.fromkeys(rows, group.look)
                if group.look is Look.WING:
                    rows.sort(key=lambda row: math.dist(homes[row], root))
                if group.look in (Look.COIL, Look.WINGED_COIL):
                    delays |= {row: n * group.follow - group.start for n, row in enumerate(rows)}
                self._limbs.append((group.look, rows))
        self._spine = sorted(delays, key=delays.__getitem__)  # every coil, from the neck back
        self._stamps = Stamps()
        self._features: list[Callable[[Canvas], None]] = []  # drawn over all the pieces
        self._mood, self._tint = Mood(), WHITE
        self._spots: Mapping[int, Spot] = {}

    def draw(self, canvas: Canvas, spots: Mapping[int, Spot], mood: Mood) -> None:
        """Draw the bricks that have a spot."""
        self._mood, self._spots = mood, spots
        self._tint = (
            NIGHT if mood.dark else WHITE.mixed(RAGING, max(mood.anger**2 * 0.7, mood.hurt))
        )
        for look, rows in self._limbs:
            standing = [row for row in rows if row in spots]
            if look is Look.WING:
                self._wing(standing)
            elif look is Look.ARM:
                self._arm(standing)
            else:
                for row in reversed(standing):
                    _POSES[look](self, row, spots[row])
        self._stamps.draw(canvas)
        for feature in self._features:
            feature(canvas)
        self._features.clear()
        for row, look in self.looks.items():
            if row in mood.weak and row in spots and not (look is Look.ARM and row % 2):
                self._mark(canvas, look, spots[row])

    def _put(
        self,
        piece: Look | Extra,
        place: Point,
        turn: float = 0,
        size: float = 1,
        stretch: float = 1,
    ) -> None:
        texture, (across, down) = art.cut_out(piece)
        if abs(across) + abs(down) > 1:
            place = polar(*polar(*place, across * size, turn + 90), -down * size * stretch, turn)
        self._stamps.put(texture, *place, turn, size, self._tint, stretch)

    def _mark(self, canvas: Canvas, look: Look, spot: Spot) -> None:
        """Show a weak spot by its shape: a gem on a limb, and a gunsight round anything else."""
        beat = math.sin(self._mood.time * 6)
        if look.is_limb or look is Look.WINGED_COIL:
            gem = Rect.around(spot.x, spot.y, 9 + beat, 9 + beat)
            canvas.box(gem.inset(-1.5), INK, 2, angle=math.pi / 4)
            canvas.box(gem, GOLD.mixed(WHITE, 0.3), 1, angle=math.pi / 4)
            return
        across, down = (length / 2 + 3 + 1.5 * beat for length in look.size)
        for side, way in (-1, -1), (1, -1), (-1, 1), (1, 1):
            x, y = spot.x + side * across, spot.y + way * down
            canvas.line(x, y, x - side * 8, y, GOLD, 2.5)
            canvas.line(x, y, x, y - way * 8, GOLD, 2.5)

    def _charge(self, row: int) -> float:
        return self._mood.charge if row in self._mood.attacking else 0

    def _lid(self, row: int) -> float:
        return self._mood.lid if row in self._mood.targets else 0

    def _eye(self, place: Point, radius: float, side: int, iris: Colour, lid: float = 0) -> None:
        """Add an eye that follows the ball. `side` is -1 if the nose is on its right."""
        self._features.append(partial(_draw_eye, self._mood, place, radius, side, iris, lid))

    def _lamp(self, place: Point, radius: float, colour: Colour) -> None:
        self._features.append(lambda canvas: canvas.disc(*place, radius, colour))

    def _line(self, start: Point, end: Point, colour: Colour, width: float) -> None:
        colour = colour.mixed(NIGHT, 0.8) if self._mood.dark else colour
        self._features.append(lambda canvas: canvas.line(*start, *end, colour, width))

    # The owl.

    def _owl(self, _row: int, spot: Spot) -> None:
        self._put(Look.OWL, (spot.x, spot.y + 40), stretch=1 - 0.06 * self._mood.hurt)

    def _owl_eye(self, row: int, spot: Spot) -> None:
        others = [at.x for n, at in self._spots.items() if self.looks[n] is Look.EYE]
        side = -1 if spot.x < sum(others) / len(others) else 1
        iris = AMBER.mixed(WHITE, self._charge(row))
        self._eye(spot[:2], 24, side, iris, self._lid(row))

    def _plume(self, _row: int, spot: Spot) -> None:
        ruffle = math.sin(self._mood.time * 3 + spot.x / 17) * (4 + 14 * self._mood.hurt)
        self._put(Look.PLUME, spot[:2], ruffle)

    def _wing(self, rows: list[int]) -> None:
        """Hang long feathers from the wing's bone, fanning out towards its tip."""
        bone = [self._spots[row][:2] for row in rows]
        if len(bone) == 1:
            self._put(Look.WING, bone[0])
        joints = [
            (between(bone[n], bone[n + 1], share), _bearing(bone[n], bone[n + 1]))
            for n in range(len(bone) - 1)
            for share in (0, 0.5, 1)[: 3 if n == len(bone) - 2 else 2]
        ]
        spread = 1 + 0.25 * max(map(self._charge, rows), default=0)
        for n, (joint, bearing) in reversed(list(enumerate(joints))):
            out = (n + 1) / len(joints)
            way = bearing + math.copysign(90 - 72 * out**1.5 * spread, bearing)
            self._put(Look.WING, polar(*joint, 10 + 6 * out, way), way + 180, 0.85 + 0.3 * out)
        for n, (joint, bearing) in list(enumerate(joints))[::-2]:
            way, size = bearing + math.copysign(25, bearing), 1.3 - 0.4 * n / len(joints)
            self._put(Extra.COVERT, (joint[0], joint[1] - 8), way + 180, size * 0.85, 1.3)

    # The dragon.

    def _dragon(self, row: int, spot: Spot) -> None:
        charge, mood = self._charge(row), self._mood
        way = _bearing((0, 0), spot[2:])
        up = math.copysign(1, way)  # it rolls over, so as never to fly on its back
        if row in mood.attacking and charge:
            way += ((_bearing(spot[:2], mood.aiming) - way + 180) % 360 - 180) * min(2 * charge, 1)

        def at(ahead: float, below: float) -> Point:
            return polar(*polar(spot.x, spot.y, ahead, way), below * up, way + 90)

        gape = 4 + 3 * math.sin(mood.time * 4) + 30 * max(charge, mood.hurt, mood.dying)
        self._put(Extra.JAW, at(-2, 11), way - 90 + up * gape, stretch=up)
        self._put(Look.DRAGON, at(0, 0), way - 90, stretch=up)
        self._eye(at(2, -7), 7.5, 0, AMBER)
        self._line(at(-7, -17), at(11, -12 + 3 * mood.anger), shaded(art.JADE, 0.7), 3.5)
        if charge:
            self._lamp(at(42, 18), 10 * charge, AMBER)

    def _coil(self, row: int, spot: Spot) -> None:
        way, back = _bearing((0, 0), spot[2:]), self._spine.index(row)
        up, size = math.copysign(1, way), 1.1 - 0.35 * back / len(self._spine)
        if not any(each in self._spots for each in self._spine[back + 1 :]):
            wag = way + 22 * math.sin(self._mood.time * 7)
            self._put(Extra.FIN, polar(spot.x, spot.y, -16, wag), wag - 90)
        winged, beat = self.looks[row] is Look.WINGED_COIL, self._mood.time * 6
        if winged:
            self._put(Extra.SAIL, spot[:2], way - 90 + 14 * up, 1, up * _flap(beat - 0.7))
        self._put(Look.COIL, spot[:2], way - 90, size, up)
        if winged:
            self._put(Extra.SAIL, spot[:2], way - 90, 1.25, up * _flap(beat))

    # The kraken.

    def _kraken(self, row: int, spot: Spot) -> None:
        breath = 0.025 * math.sin(self._mood.time * 2.4) - 0.08 * self._mood.hurt
        self._put(Look.KRAKEN, (spot.x, spot.y + 10), 0, 1 - breath, 1 + 2 * breath)
        for side in -1, 1:
            self._eye((spot.x + 34 * side, spot.y + 24), 19, side, BONE, self._lid(row))

    def _maw(self, row: int, spot: Spot) -> None:
        gape = 0.9 + 0.1 * math.sin(self._mood.time * 3) if row in self._mood.weak else 0.45
        self._put(Look.MAW, spot[:2], size=1.15, stretch=gape + (1.3 - gape) * self._charge(row))

    def _arm(self, rows: list[int]) -> None:
        line = [self._spots[row][:2] for row in rows]
        for n, place in enumerate(line):
            way = _bearing(line[max(n - 1, 0)], line[min(n + 1, len(line) - 1)])
            size = 1.4 - 0.8 * n / max(len(line) - 1, 3)
            self._put(Look.ARM, place, way, size, 1 / size)

    # The ship.

    def _hull(self, _row: int, spot: Spot) -> None:
        self._put(Look.HULL, spot[:2])
        colour, run = NEON.mixed(CRIMSON, self._mood.anger**2), self._mood.time * 1.2
        for n in range(-7, 8):
            glow = 0.25 + 0.75 * ((n / 5 - run) % 1) ** 2
            self._lamp((spot.x + 18 * n, spot.y - 1), 3.2, colour.faded(glow))

    def _dome(self, row: int, spot: Spot) -> None:
        mood = self._mood
        x = spot.x + clamp((mood.watching[0] - spot.x) / 25, -8, 8)
        y = spot.y + 3 + 1.5 * math.sin(mood.time * 3) + 7 * mood.hurt
        self._put(Extra.PILOT, (x, y))
        self._put(Look.DOME, (spot.x, spot.y - 2))
        for side in -1, 1:
            self._eye((x + 11 * side, y), 8.5, side, WHITE, self._lid(row))

    def _turret(self, row: int, spot: Spot) -> None:
        charge = self._charge(row)
        way = _bearing(spot[:2], self._mood.aiming)
        self._put(Extra.BARREL, polar(spot.x, spot.y, -6 * charge, way), way)
        self._put(Look.TURRET, (spot.x, spot.y - 2))
        if charge:
            self._lamp(polar(spot.x, spot.y, 26, way), 6 * charge, NEON)

    def _core(self, row: int, spot: Spot) -> None:
        self._put(Look.CORE, spot[:2])
        if row in self._mood.weak or self._charge(row):
            self._eye((spot.x, spot.y + 1), 14, 0, NEON.mixed(WHITE, self._charge(row)))
        else:
            self._line((spot.x - 14, spot.y + 3), (spot.x + 14, spot.y + 3), INK, 4)

    def _drone(self, _row: int, spot: Spot) -> None:
        self._put(Look.DRONE, spot[:2], clamp(spot.dx * 30, -20, 20))

    # The clock.

    def _dial(self, row: int, spot: Spot) -> None:
        mood, hub = self._mood, (spot.x, spot.y + 9)
        ring = math.sin(mood.time * 17) * 7 * max(mood.hurt, self._charge(row), mood.dying)
        self._put(Look.DIAL, spot[:2], ring)
        for side in -1, 1:
            self._eye((spot.x + 17 * side, spot.y - 12), 12, side, WHITE, self._lid(row))
        # Its hands are its moustache, until it loses its temper.
        whirl = mood.time * 400 * (mood.anger == 1)
        for way, length in (240 + whirl / 3, 24), (120 + whirl, 31):
            self._line(hub, polar(*hub, length, way + 5 * math.sin(mood.time * 3)), IRON, 4)
        self._line(hub, polar(*hub, 32, _bearing(hub, mood.watching)), CRIMSON, 1.6)
        self._lamp(hub, 4, CRIMSON)

    def _gear(self, row: int, spot: Spot) -> None:
        self._put(self.looks[row], spot[:2], (-1) ** row * self._mood.time * 70)

    def _bat(self, _row: int, spot: Spot) -> None:
        self._put(Look.BAT, spot[:2])
        for side in -1, 1:
            self._eye((spot.x + 11 * side, spot.y), 6.5, side, WHITE)


_POSES: dict[Look, Callable[[Figure, int, Spot], None]] = {
    Look.OWL: Figure._owl, Look.EYE: Figure._owl_eye, Look.PLUME: Figure._plume,
    Look.DRAGON: Figure._dragon, Look.COIL: Figure._coil, Look.WINGED_COIL: Figure._coil,
    Look.KRAKEN: Figure._kraken, Look.MAW: Figure._maw,
    Look.HULL: Figure._hull, Look.DOME: Figure._dome, Look.TURRET: Figure._turret,
    Look.CORE: Figure._core, Look.DRONE: Figure._drone,
    Look.DIAL: Figure._dial, Look.GEAR: Figure._gear, Look.COG: Figure._gear, Look.BAT: Figure._bat,
}  # fmt: skip


def _draw_eye(
    mood: Mood, place: Point, radius: float, side: int, iris: Colour, lid: float, canvas: Canvas
) -> None:
    (x, y), stroke = place, max(radius / 6, 1.6)
    if mood.dying:
        canvas.disc(x, y, radius, BONE)
        for way in 45, 135:
            ends = (*polar(x, y, 0.7 * radius, way), *polar(x, y, -0.7 * radius, way))
            canvas.line(*ends, INK, 1.3 * stroke)
        return
    # An eye that is a weak spot never blinks, since shut would then mean two things.
    blinks = radius < 20 and mood.time % BLINK_EVERY > BLINK_EVERY - BLINK
    height = 2 * radius * (1 - max(lid, 0.75 * mood.hurt, blinks))
    if height < 2 * stroke:
        for way in -1, 1:
            canvas.line(x + way * radius * 0.85, y, x, y + radius / 4, INK, stroke)
    else:
        white = Rect.around(x, y, 2 * radius, height)
        canvas.box(white.inset(-stroke / 2), INK, radius + stroke)
        canvas.box(white, iris.mixed(CRIMSON, 0.45 * mood.anger**2), radius)
        pupil = min(radius * (0.52 - 0.16 * mood.anger), height / 2)
        gaze_x, gaze_y = polar(0, 0, 0.85, _bearing(place, mood.watching))
        x_at, y_at = x + gaze_x * (radius - pupil), y + gaze_y * (height / 2 - pupil)
        canvas.disc(x_at, y_at, pupil, INK)
        canvas.disc(x_at - pupil / 3, y_at - pupil / 3, pupil / 3.4, WHITE)
    if side:
        slant = radius * (0.18 + 0.3 * mood.anger - 0.6 * mood.hurt)
        top = y - radius * 0.95
        canvas.line(
            x - side * radius, top + slant, x + side * radius, top - slant, INK, 1.7 * stroke
        )
