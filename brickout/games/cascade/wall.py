"""The wall as NumPy sees it: damage to areas and lines, fire, and creeping. Lengths are pixels."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from brickout.arithmetic import clamp, divide_up
from brickout.core.headings import PIXEL, SINE_BITS, UNIT_X, UNIT_Y
from brickout.core.world import FLYING, Balls
from brickout.games.cascade.events import Point, Unearthed
from brickout.games.cascade.state import CascadeState
from brickout.games.cascade.table import Kind
from brickout.games.cascade.tuning import ROOF, SECOND, WALL_HEIGHT, WIDTH, Act, Build
from brickout.games.storm.paint import FULL, ramp, speckle

Cells = NDArray[np.uint8]
Window = tuple[slice, slice]  # rows and columns

BRICK, BURNING, CHARGED, CRACKED = map(int, (Kind.BRICK, Kind.BURNING, Kind.CHARGED, Kind.CRACKED))
_SIDES = np.array([[-1], [0], [1]], np.int32)  # of a ball: its left, its middle and its right
GUESSES = 4
LINGER = SECOND  # for which a fire burns on after it has stopped spreading


@lru_cache(maxsize=64)
def _falloff(might: int, percent: int) -> Cells:
    """Tabulate the damage for each share: full for some of the way out, with a short soft edge.

    A share runs from 0 at the rim to FULL in the middle. Damage that is spread thinly would only
    scorch a tough wall, where this leaves a hole.
    """
    inner, outer = (min(FULL * (percent * edge) ** 2 // 100**4, FULL) for edge in (85, 115))
    return (ramp(FULL - np.arange(FULL + 1), outer, inner) * might // FULL).astype(np.uint8)


@lru_cache(maxsize=256)
def _disc(radius: int, cell_width: int, cell_height: int, might: int, percent: int) -> Cells:
    """Tabulate a blast's damage by cell, as far from its middle one as it does any."""
    reach = min(radius * percent * 115 // 100**2 + 1, radius)
    across, down = (
        np.arange(-(reach // size), reach // size + 1) * size for size in (cell_width, cell_height)
    )
    squares = across[None, :] ** 2 + down[:, None] ** 2
    damage: Cells = _falloff(might, percent)[np.maximum(FULL - squares * FULL // radius**2, 0)]
    return damage


@cache
def _tinder(rows: int, columns: int) -> NDArray[np.bool_]:
    """Say which cells can catch fire in each of three steps, so that its front is ragged."""
    grain = speckle(np.arange(columns)[None, :], np.arange(rows)[:, None], 1) % 4
    return np.array([grain != step for step in range(3)])


def _ones(mask: NDArray[np.bool_]) -> Cells:
    """Read a mask as ones and zeros. Sums with it are then several times as fast."""
    return mask.view(np.uint8)


def _spread(heat: Cells) -> Cells:
    """Give each cell the most heat that it or one of its four neighbours has."""
    near = heat.copy()
    row, whole = near.ravel(), heat.ravel()  # as one row, which is far quicker than many
    np.maximum(row[1:], whole[:-1], out=row[1:])
    np.maximum(row[:-1], whole[1:], out=row[:-1])
    for edge, inside in (0, 1), (-1, -2):  # these have met the far side of the wall
        np.maximum(heat[:, edge], heat[:, inside], out=near[:, edge])
    np.maximum(near[1:], heat[:-1], out=near[1:])
    np.maximum(near[:-1], heat[1:], out=near[:-1])
    return near


class Wall:
    """A wall is a view of the state's grid. Its methods return the bricks that they break."""

    def __init__(self, state: CascadeState, build: Build, act: Act) -> None:
        field, bricks = state.field, state.world.bricks
        self._state, self._field, self._build = state, field, build
        self.strength, self.kind, self.heat = (
            np.frombuffer(cells, np.uint8).reshape(field.rows, field.columns)
            for cells in (bricks.strength, bricks.kind, state.heat)
        )
        self._x = np.arange(field.columns, dtype=np.int32) * field.cell_width
        self._y = np.arange(field.rows, dtype=np.int32) * field.cell_height
        self._x += field.cell_width // 2
        self._y += field.cell_height // 2
        self._linger = LINGER // act.fire_period

    @property
    def band(self) -> slice:
        """Give the rows of the grid that the picture now covers."""
        return slice(self._state.sunk, self._state.sunk + WALL_HEIGHT // self._field.cell_height)

    @property
    def roof(self) -> int:
        """Give the height of Rooftop's line, which creeps with the picture."""
        return self._state.sunk * self._field.cell_height + ROOF

    def bottom(self) -> int:
        """Give the height of the lowest brick's underside, or 0 if none stands."""
        band, height = self.band, self._field.cell_height
        first = band.start * self._field.columns
        cells = self._state.world.bricks.strength[first : band.stop * self._field.columns]
        used = len(cells.rstrip(b"\0"))
        return used and divide_up(first + used, self._field.columns) * height

    def _window(self, left: int, top: int, right: int, bottom: int) -> Window:
        width, height = self._field.cell_width, self._field.cell_height
        rows = slice(max(top // height, 0), max(bottom // height + 1, 0))
        return rows, slice(max(left // width, 0), max(right // width + 1, 0))

    def _around(self, x: int, y: int, radius: int, percent: int = 86) -> tuple[Window, Cells]:
        """Give the cells of a disc, and the damage of a blast with so large a hole."""
        field = self._field
        disc = _disc(radius, field.cell_width, field.cell_height, self._build.might, percent)
        rows, columns = disc.shape
        top, left = y // field.cell_height - rows // 2, x // field.cell_width - columns // 2
        if not (0 <= top <= field.rows - rows and 0 <= left <= field.columns - columns):
            up, back = max(-top, 0), max(-left, 0)
            disc = disc[up : max(field.rows - top, 0), back : max(field.columns - left, 0)]
            top, left, (rows, columns) = top + up, left + back, disc.shape
        return (slice(top, top + rows), slice(left, left + columns)), disc

    def _harm(self, window: Window, damage: Cells) -> int:
        strength = self.strength[window]
        if not (before := np.count_nonzero(strength)):
            return 0
        strength -= np.minimum(strength, damage)
        if self._build.cracks:
            strength -= np.minimum(strength, damage * (self.kind[window] == CRACKED))
        return int(before - np.count_nonzero(strength))

    def crater(self, x: int, y: int, radius: int) -> int:
        """Dig a hole in the middle of a disc."""
        return self._harm(*self._around(x, y, radius, self._build.hole))

    def mark(self, x: int, y: int, radius: int, kind: int) -> None:
        """Give another kind to the plain bricks in a disc."""
        window, disc = self._around(x, y, radius)
        kinds = self.kind[window]
        kinds += np.minimum(disc, _ones(kinds == BRICK)) * np.uint8(kind - BRICK)

    def cut(self, start: Point, heading: int, length: int, width: int, cracks: int) -> int:
        """Cut along the middle of a strip, and crack the bricks for some way beside it."""
        (x, y), (end_x, end_y) = start, along(start, heading, length)
        unit_x, unit_y, field = UNIT_X[heading], UNIT_Y[heading], self._field
        # A beam that is thinner than a brick still meets those that it passes through.
        cell = abs(unit_y) * field.cell_width + abs(unit_x) * field.cell_height >> SINE_BITS
        half = max(width // 2, cell // 2) + 1
        reach = half + (cracks and max(cracks, cell))
        window = self._window(
            min(x, end_x) - reach,
            max(min(y, end_y) - reach, self.band.start * field.cell_height),
            max(x, end_x) + reach,
            min(max(y, end_y) + reach, self.band.stop * field.cell_height),
        )
        across, down = self._x[None, window[1]] - x, self._y[window[0], None] - y
        aside = np.abs(across * unit_y - down * unit_x) >> SINE_BITS
        np.minimum(aside, reach, out=aside)
        aside[across * unit_x + down * unit_y < 0] = reach
        shares = np.maximum(FULL - np.arange(reach + 1) ** 2 * FULL // half**2, 0)
        damage = _falloff(self._build.might, self._build.kerf).take(shares)
        broken = self._harm(window, damage.take(aside))
        if cracks:
            kinds = self.kind[window]
            kinds[(aside < reach) & (kinds != BURNING)] = CRACKED
        return broken

    def brick_near(self, x: int, y: int, reach: int) -> Point | None:
        """Choose a brick at random, within a square that grows until it holds one."""
        field, rng, side = self._field, self._state.rng, 2 * reach + 1
        for _ in range(GUESSES):  # while the wall is dense, this is far quicker than a search
            down, across = divmod(rng.below(side * side), side)
            row = (y - reach + down) // field.cell_height
            column = (x - reach + across) // field.cell_width
            if 0 <= row < field.rows and 0 <= column < field.columns and self.strength[row, column]:
                return field.centre_of(row * field.columns + column)
        while reach < 3 * WIDTH:
            window = self._window(x - reach, y - reach, x + reach, y + reach)
            if place := self._choose(window, self.strength[window] != 0):
                return place
            reach *= 2
        return None

    def burning_brick(self) -> Point | None:
        """Choose a burning brick at random."""
        return self._choose((self.band, slice(0, None)), self.heat[self.band] > 0)

    def _choose(self, window: Window, among: NDArray[np.bool_]) -> Point | None:
        if not len(cells := among.ravel().nonzero()[0]):
            return None
        row, column = divmod(int(cells[self._state.rng.below(len(cells))]), among.shape[1])
        return int(self._x[window[1].start + column]), int(self._y[window[0].start + row])

    def surface(self, x: int, *, top: bool = False) -> Point | None:
        """Find the lowest brick, or the highest, in the nearest column that has any."""
        if not len(columns := np.flatnonzero(self.strength[self.band].any(axis=0))):
            return None
        column = columns[np.argmin(np.abs(self._x[columns] - x))]
        row = np.flatnonzero(self.strength[:, column])[0 if top else -1]
        return int(self._x[column]), int(self._y[row])

    def ignite(self, x: int, y: int, start: int, reach: int) -> None:
        """Light a disc, with heat enough to spread for `reach`."""
        window, disc = self._around(x, y, start)
        steps = 2 * reach // (self._field.cell_width + self._field.cell_height)
        heat, lit = self.heat[window], (disc > 0) & (self.strength[window] > 0)
        heat[lit] = np.maximum(heat[lit], min(self._linger + steps, 255))
        self.kind[window][lit] = BURNING

    def burn(self, damage: int) -> int:
        """Play one step of every fire. Heat only ever falls, so each goes out."""
        kinds, columns = self._state.world.bricks.kind, self._field.columns
        band = slice(
            max(kinds.find(BURNING) // columns - 1, 0), kinds.rfind(BURNING) // columns + 2
        )
        strength, kind, heat = self.strength[band], self.kind[band], self.heat[band]
        linger, before = np.uint8(self._linger), np.count_nonzero(strength)
        heat += _ones((kind == BURNING) & (heat == 0)) * linger  # a spark has set these alight
        near = _spread(heat)
        tinder = _tinder(*self.strength.shape)[self._state.clock // 24 % 3, band]
        np.maximum(heat, near * _ones((near > linger) & tinder), out=heat)
        lit = _ones(heat != 0)
        strength -= np.minimum(strength, lit * np.uint8(min(damage, 255)))
        heat -= lit
        heat *= _ones(strength != 0)
        kind -= (kind - np.uint8(BRICK)) * lit
        kind += _ones(heat != 0) * np.uint8(BURNING - BRICK)
        return int(before - np.count_nonzero(strength))

    def unearth(self) -> Unearthed | None:
        """Take out one prize whose brick is gone. Several then go off as a ripple."""
        state, strength = self._state, self._state.world.bricks.strength
        for prize in state.prizes:
            if not strength[prize.cell]:
                state.prizes.remove(prize)
                return Unearthed(*self._field.centre_of(prize.cell), prize.perk)
        return None

    def shift(self, rows: int) -> None:
        """Move the wall down, or up, with its prizes and the balls that it would bury."""
        state, bricks = self._state, self._state.world.bricks
        moved = rows * self._field.columns
        for cells, empty in (bricks.strength, 0), (state.heat, 0), (bricks.kind, BRICK):
            fresh = bytes([empty]) * abs(moved)
            cells[:] = fresh + cells[:-moved] if rows > 0 else cells[-moved:] + fresh
        state.sunk += rows
        for prize in state.prizes:
            prize.cell += moved
        state.prizes = [each for each in state.prizes if 0 <= each.cell < self._field.cells]
        if state.target is not None:
            state.target = clamp(state.target + moved, 0, self._field.cells - 1)
        self._carry(state.world.balls, state.world.radius, rows)
        self._carry(state.sparks, PIXEL, rows)

    def _carry(self, balls: Balls, radius: int, rows: int) -> None:
        field, count = self._field, balls.count
        if not count:
            return
        x, y = np.frombuffer(balls.x, np.int32, count), np.frombuffer(balls.y, np.int32, count)
        height, ahead = field.cell_height * PIXEL, -radius if rows > 0 else radius
        sides = (x + _SIDES * (radius - 1)) // (field.cell_width * PIXEL)
        cells = (y + ahead) // height * field.columns + sides
        if (buried := self.strength.take(cells, mode="clip").any(axis=0)).any():
            buried &= np.frombuffer(balls.status, np.uint8, count) == FLYING
            y[buried] = np.clip(y[buried] + rows * height, radius, field.riding_y)


def along(start: Point, heading: int, length: int) -> Point:
    """Give the place that lies so far from another, at a heading."""
    x, y = start
    return x + (length * UNIT_X[heading] >> SINE_BITS), y + (length * UNIT_Y[heading] >> SINE_BITS)
