"""Where a level's moving bricks are at any tick. The game, the editor and the checker all ask here.

Everything is worked out in integers, in the core's units, so that every machine agrees. Each line
of motion is tabulated once, a row a tick; after that a tick costs a few look-ups for all bricks.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from brickout.arithmetic import divide_up
from brickout.core.headings import HEADINGS, PIXEL, SINE_BITS, SINE_HALF, UNIT_X
from brickout.i18n import _, ngettext
from brickout.levels.boss import Boss
from brickout.levels.kinds import Bonuses
from brickout.levels.model import BRICKS_BOTTOM, Grid, Group, Level
from brickout.levels.motion import TICK_RATE, Kind, Line, Motion, Part, Point

Ints = NDArray[np.int64]

MAX_SPEED = 480  # pixels a second
DEGREE = 256  # steps of an angle
TURN = HEADINGS * DEGREE
ONE = 1 << SINE_BITS
CURVE_STEPS = 16  # straight pieces to a leg of a curve
FOR_EVER = 1 << 40  # ticks
SLACK = PIXEL // 2  # by which rounding may overstep an edge; `Course.places` takes it back


@cache
def _sines() -> Ints:
    """Interpolate the core's sines for every step of a turn and a quarter."""
    whole = np.array(UNIT_X + UNIT_X[: HEADINGS // 4 + 1], np.int64)
    between = np.diff(whole)[:, None] * np.arange(DEGREE) // DEGREE
    return (whole[:-1, None] + between).ravel()


def _turned(x: Ints | int, y: Ints | int, angle: Ints) -> Ints:
    """Turn vectors clockwise."""
    angle = angle % TURN
    sine, cosine = _sines()[angle], _sines()[angle + TURN // 4]
    turned: Ints = np.array([x * cosine - y * sine, x * sine + y * cosine])
    return (turned + SINE_HALF) >> SINE_BITS


def _eased(length: Ints, angle: Ints) -> Ints:
    """Go softly from nothing to a length in the first half of a turn, and back in the second."""
    return length * (ONE - _sines()[angle % TURN + TURN // 4]) >> (SINE_BITS + 1)


def _rounded(corners: Ints) -> Ints:
    """Give points along the Catmull-Rom spline through the corners, which may form a loop."""
    is_loop = (corners[0] == corners[-1]).all()
    before, after = (corners[-2], corners[1]) if is_loop else (corners[0], corners[-1])
    padded = np.vstack([before, corners, after])[:, None]
    a, b, c, d = padded[:-3], padded[1:-2], padded[2:-1], padded[3:]
    t, n = np.arange(CURVE_STEPS)[:, None], CURVE_STEPS
    bend = ((3 * (b - c) + d - a) * t + (2 * a - 5 * b + 4 * c - d) * n) * t + (c - a) * n * n
    return np.vstack([(b + bend * t // (2 * n**3)).reshape(-1, 2), corners[-1]])


def _along(points: Ints, ticks: int) -> Ints:
    """Travel through the points at one speed, and give the place at each tick."""
    legs = np.diff(points, axis=0)
    lengths = np.array([isqrt(x * x + y * y) or 1 for x, y in legs.tolist()])
    ends = np.cumsum(lengths)
    travelled = ends[-1] * np.arange(ticks + 1) // ticks
    leg = np.searchsorted(ends, travelled)
    places: Ints = points[leg + 1].T - legs[leg].T * (ends[leg] - travelled) // lengths[leg]
    return places


def _tabulate_part(part: Part) -> Ints:
    """Give x, y and the angle at each tick of a part, from zero and with both ends included."""
    table = np.zeros((3, part.ticks + 1), np.int64)
    tick = np.arange(part.ticks + 1)
    corners = np.cumsum([(0, 0), *part.legs], axis=0) * PIXEL
    end, angle = corners[-1][:, None], part.degrees * DEGREE
    match part.kind:
        case Kind.SHUTTLE:
            table[:2] = _eased(end, TURN * tick // part.ticks)
        case Kind.MOVE:
            table[:2] = _eased(end, TURN // 2 * tick // part.ticks)
        case Kind.PATH | Kind.DESCEND:
            table[:2] = _along(corners, part.ticks)
        case Kind.CURVE:
            table[:2] = _along(_rounded(corners), part.ticks)
        case Kind.ORBIT:
            table[:2] = end - _turned(end[0], end[1], angle * tick // part.ticks)
        case Kind.SPIN:
            table[2] = angle * tick // part.ticks
        case Kind.SWING:
            table[2] = angle * _sines()[TURN * tick // part.ticks] >> SINE_BITS
    return table


def offset_after(parts: Iterable[Part]) -> Point:
    """Give the pixels, rounded away from zero, by which these parts in turn move a group."""
    x, y = sum(
        (_tabulate_part(replace(part, ticks=1))[:2, -1] for part in parts), np.zeros(2, np.int64)
    )
    return int(np.sign(x) * divide_up(abs(x), PIXEL)), int(np.sign(y) * divide_up(abs(y), PIXEL))


class _Table(NamedTuple):
    """A table holds x, y and the angle at each tick of one run of a line, both ends included."""

    rows: Ints
    times: int | None  # None if it runs for ever

    @classmethod
    def of(cls, line: Line) -> "_Table":
        pieces = [np.zeros((3, 1), np.int64)]
        for part in line.parts:
            pieces.append(pieces[-1][:, -1:] + _tabulate_part(part)[:, 1:])
        rows = np.hstack(pieces)
        return cls(rows, line.times or (1 if rows[:2, -1].any() else None))

    def extremes(self) -> Ints:
        """Give the least and the greatest x, y and angle that it ever has."""
        gain = self.rows[:, -1] * ((self.times or TURN) - 1)
        least, most = self.rows.min(axis=1), self.rows.max(axis=1)
        return np.array([least + np.minimum(gain, 0), most + np.maximum(gain, 0)])

    def top_speed(self, radius: int) -> int:
        """Give the most units a tick that it moves a brick this far from the pivot."""
        x, y, angle = np.diff(self.rows)
        round_the_pivot = int(abs(angle).max()) * radius * 710 // (113 * TURN)  # 2 pi
        return max(isqrt(int((x * x + y * y).max())), round_the_pivot)


_STILL = _Table(np.zeros((3, 2), np.int64), None)


class Fault(NamedTuple):
    """A fault says why a group's motion cannot be played."""

    group: int  # its index in the level
    line: int | None  # the line of its motion that is most to blame, if it is not the group's place
    cause: str
    phase: int | None = None  # of the boss, if the line is one of that phase's motion


class _Layout:
    """A layout holds one group's bricks as they stand before they move, and its tables."""

    def __init__(self, group: Group, grid: Grid) -> None:
        cells = np.array(group.cells, np.int64)
        row, column = np.divmod(cells, group.columns)
        self.name = group.name
        self.size = np.array([[grid.cell_width], [grid.cell_height]]) * PIXEL
        self.tables = [_Table.of(line) for line in group.motion]
        tall = group.look.size[1] if group.look else 0
        self.overhang = max(tall - grid.cell_height, 0) * PIXEL // 2
        if group.is_drawn:
            corner = np.array(group.corner(grid))[:, None] * PIXEL
            homes = corner + np.array([column, row]) * self.size
        else:
            centre = np.array(group.at)[:, None] * PIXEL - self.size // 2
            homes = centre + _turned(0, -group.ring * PIXEL, TURN * cells // group.columns)
        # Places are those of top left corners, so the pivot is moved by half a brick too.
        self.pivot = np.array(group.pivot or group.at)[:, None] * PIXEL - self.size // 2
        self.arms = homes - self.pivot
        across, down = group.stagger
        self.leads = group.start - cells * group.follow - column * across - row * down

    def reach(self, tables: Iterable[_Table]) -> Ints:
        """Bound each brick's left, top, right and bottom, taking the lines at their worst."""
        least, most = sum((table.extremes() for table in tables), np.zeros((2, 3), np.int64))
        if most[2] - least[2] >= TURN:
            radii = np.array([*map(isqrt, (self.arms**2).sum(axis=0).tolist())], np.int64)
            near, far = -radii, radii
        else:
            angles = np.append(np.arange(least[2], most[2], DEGREE), most[2])
            x, y = self.arms[..., None]
            arms = _turned(x, y, angles)
            near, far = arms.min(axis=2), arms.max(axis=2)
        lowest, highest = least[:2, None] + near, most[:2, None] + far + self.size
        return np.vstack([self.pivot + lowest, self.pivot + highest])

    def faults(self, width: int, more: Sequence[_Table] = ()) -> Iterator[tuple[int | None, str]]:
        """Give each fault's line and cause. Any `more` lines follow the group's own."""
        every = [*self.tables, *more]

        def overshoot(tables: Iterable[_Table]) -> list[int]:
            left, top, right, bottom = self.reach(tables)
            bottom += self.overhang
            beyond = -left, -top, right - width * PIXEL, bottom - BRICKS_BOTTOM * PIXEL
            return [int(each.max()) for each in beyond]

        causes = (
            _("“{name}” goes {distance} past the left wall."),
            _("“{name}” goes {distance} past the top of the field."),
            _("“{name}” goes {distance} past the right wall."),
            _("“{name}” comes {distance} too near the paddle."),
        )
        lines = range(len(every))
        for side, units in enumerate(overshoot(every)):
            if units > SLACK:
                alone = [overshoot([table])[side] for table in every]
                moved_out = overshoot([])[side] <= SLACK
                line = max(lines, key=alone.__getitem__) if moved_out else None
                pixels = (units + SLACK) // PIXEL
                distance = ngettext("{count} pixel", "{count} pixels", pixels).format(count=pixels)
                yield line, causes[side].format(name=self.name, distance=distance)
        radius = isqrt(int((self.arms**2).sum(axis=0).max(initial=0)))
        speeds = [table.top_speed(radius) for table in every]
        if (speed := sum(speeds) * TICK_RATE // PIXEL) > MAX_SPEED:
            cause = _("“{name}” moves at up to {speed:,} pixels a second, and the limit is {most}.")
            line = max(lines, key=speeds.__getitem__)
            yield line, cause.format(name=self.name, speed=speed, most=MAX_SPEED)


class Course:
    """A course gives the places of a level's moving bricks. It never changes.

    The bricks are numbered group by group, and within a group in reading order.
    """

    def __init__(self, grid: Grid, groups: Sequence[Group]) -> None:
        self.grid, self.groups = grid, tuple(groups)
        self.bricks = "".join(each.bricks[cell] for each in groups for cell in each.cells)
        hidden = (each.bonuses.get(cell) for each in groups for cell in each.cells)
        self.bonuses = Bonuses({number: name for number, name in enumerate(hidden) if name})
        ends = pairwise(accumulate((len(each.cells) for each in groups), initial=0))
        self.members = {each.name: slice(*end) for each, end in zip(groups, ends, strict=True)}
        self._layouts = [_Layout(group, grid) for group in self.groups]
        cell = grid.cell_width, grid.cell_height
        sizes = [each.look.size if each.look else cell for each in groups for _cell in each.cells]
        # Two rows each: the width and height of every brick, and how far a look overhangs its cell.
        self.sizes: Ints = np.array(sizes, np.int64).reshape(-1, 2).T * PIXEL
        self.margins: Ints = (self.sizes - np.array(cell)[:, None] * PIXEL) // 2
        if self.bricks:
            self._pack()

    def _pack(self) -> None:
        """Join the groups' arrays. Bricks that are equally far into one motion share a clock."""
        layouts, grid = self._layouts, self.grid
        counts = [len(each.leads) for each in layouts]
        group_of = np.repeat(np.arange(len(layouts)), counts)
        leads = np.concatenate([each.leads for each in layouts])
        (clock_group, self._leads), clocks = np.unique(
            [group_of, leads], axis=1, return_inverse=True
        )
        self._clock_of = clocks.ravel()
        self._pivots = np.repeat(np.hstack([each.pivot for each in layouts]), counts, axis=1)
        self._arms = np.hstack([each.arms for each in layouts])
        room = [[grid.width - grid.cell_width], [BRICKS_BOTTOM - grid.cell_height]]
        self._room = np.array(room) * PIXEL

        depth = max(len(each.tables) for each in layouts) or 1
        tables = [table for each in layouts for table in (each.tables + [_STILL] * depth)[:depth]]
        self._rows = np.hstack([table.rows for table in tables])
        self._turns = bool(self._rows[2].any())
        # From here on, each array has a row for each line of motion and a column for each clock.
        chosen = clock_group * depth + np.arange(depth)[:, None]
        lengths = np.array([table.rows.shape[1] for table in tables])
        times = np.array([table.times or 0 for table in tables])[chosen]
        self._firsts, self._periods = (np.cumsum(lengths) - lengths)[chosen], lengths[chosen] - 1
        self._gains = self._rows[:, self._firsts + self._periods]
        self._earliest = np.where(times, 0, -FOR_EVER)
        self._latest = np.where(times, times * self._periods, FOR_EVER)

    def places(self, tick: int) -> Ints:
        """Give two rows: the left edge and the top edge of every brick at a tick, from 0."""
        places: Ints = self.places_at([tick])[0]
        return places

    def places_at(self, ticks: Sequence[int]) -> Ints:
        """Give the `places` at each of many ticks, for little more than the cost of one."""
        if not self.bricks:
            return np.zeros((len(ticks), 2, 0), np.int64)
        clocks = np.array(ticks, np.int64)[:, None, None] + self._leads
        clocks = np.minimum(np.maximum(clocks, self._earliest), self._latest)
        runs, within = np.divmod(clocks, self._periods)
        moved = self._rows.take(self._firsts + within, axis=1) + runs * self._gains[:, None]
        moved = moved.sum(axis=2).take(self._clock_of, axis=2)
        x, y = self._arms
        arms = _turned(x, y, moved[2]) if self._turns else self._arms[:, None]
        places: Ints = self._pivots + (arms + moved[:2]).swapaxes(0, 1)
        np.minimum(np.maximum(places, 0), self._room, out=places)
        return places

    def reach(self, carried: Motion = ()) -> Ints:
        """Give four rows: a left, a top, a right and a bottom that each brick stays within."""
        bounds = [each.reach(each.tables + _tables(carried)) for each in self._layouts]
        return np.hstack([np.zeros((4, 0), np.int64), *bounds])

    def rows_of(self, names: Iterable[str]) -> list[int]:
        """List the numbers of the bricks of these groups, in order."""
        members = (self.members[name] for name in set(names) if name in self.members)
        return sorted(row for each in members for row in range(each.start, each.stop))

    def faults(self, boss: Boss | None = None) -> Iterator[Fault]:
        """Find each group that leaves the field, comes too near the paddle or is too fast."""
        width, phases = self.grid.width, boss.phases if boss else ()
        for index, layout in enumerate(self._layouts):
            if not len(layout.leads):
                continue
            own = [Fault(index, *fault) for fault in layout.faults(width)]
            yield from own
            for number, phase in enumerate(() if own else phases):
                for line, cause in layout.faults(width, _tables(phase.motion)):
                    yield Fault(index, max((line or 0) - len(layout.tables), 0), cause, number)


@lru_cache(maxsize=8)
def _tables(motion: Motion) -> list[_Table]:
    return [_Table.of(line) for line in motion]


def offset_at(motion: Motion, tick: int) -> Point:
    """Give the units by which a motion that turns nothing has moved at a tick."""
    x = y = 0
    for rows, times in _tables(motion):
        period = rows.shape[1] - 1
        runs, within = divmod(min(tick, times * period) if times else tick, period)
        x += int(rows[0, within]) + runs * int(rows[0, -1])
        y += int(rows[1, within]) + runs * int(rows[1, -1])
    return x, y


def faults_of(level: Level) -> Iterator[Fault]:
    return course_of(level).faults(level.boss)


def all_hidden(level: Level, first_moving: int) -> dict[int, str]:
    """Give the capsule in each brick of a level, numbering the moving ones from `first_moving`."""
    moving = course_of(level).bonuses.items()
    return {**level.bonuses, **{first_moving + number: name for number, name in moving}}


@lru_cache(maxsize=4)  # rewinding asks many times a second
def is_playable(level: Level) -> bool:
    return not any(faults_of(level))


def course_of(level: Level) -> Course:
    """Give a level's course. The latest few are kept, so asking again is cheap."""
    return _course(level.grid, level.groups)


_course = lru_cache(maxsize=4)(Course)  # a course can take over a megabyte
