"""The wall as NumPy sees it: damage to areas and lines, fire, and creeping. Lengths are pixels."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from brickout.core.headings import PIXEL, SINE_BITS, UNIT_X, UNIT_Y
from brickout.core.world import FLYING, Balls
from brickout.games.cascade.events import Point
from brickout.games.cascade.state import CascadeState
from brickout.games.cascade.table import Kind
from brickout.games.cascade.tuning import SECOND, WALL_HEIGHT, WIDTH, Act
from brickout.games.storm.paint import FULL, ramp, speckle

Shares = NDArray[np.int32]  # from 0 at the rim to FULL in the middle
Window = tuple[slice, slice]  # rows and columns

BRICK, BURNING, CRACKED = int(Kind.BRICK), int(Kind.BURNING), int(Kind.CRACKED)
LINGER = SECOND  # for which a fire burns on after it has stopped spreading


@lru_cache(maxsize=256)
def _disc(radius: int, cell_width: int, cell_height: int) -> Shares:
    """Make a blast's shares, which fall off from its middle cell."""
    across, down = (
        np.arange(-(radius // size), radius // size + 1, dtype=np.int32) * size
        for size in (cell_width, cell_height)
    )
    squares: Shares = across[None, :] ** 2 + down[:, None] ** 2
    return np.maximum(FULL - squares * FULL // radius**2, 0)


@cache
def _falloff(might: int, percent: int) -> NDArray[np.int32]:
    """Tabulate the damage for each share: full for some of the way out, with a short soft edge.

    Damage that is spread thinly would only scorch a tough wall, where this leaves a hole.
    """
    inner, outer = (min(FULL * (percent * edge) ** 2 // 100**4, FULL) for edge in (85, 115))
    return (ramp(FULL - np.arange(FULL + 1), outer, inner) * might // FULL).astype(np.int32)


@cache
def _tinder(rows: int, columns: int) -> NDArray[np.bool_]:
    """Say which cells can catch fire in each of three steps, so that its front is ragged."""
    grain = speckle(np.arange(columns)[None, :], np.arange(rows)[:, None], 1) % 4
    return np.array([grain != step for step in range(3)])


class Wall:
    """A wall is a view of the state's grid. Its methods return the bricks that they break."""

    def __init__(self, state: CascadeState, act: Act) -> None:
        field, bricks = state.field, state.world.bricks
        self._state, self._field = state, field
        self.strength, self.kind, self.heat = (
            np.frombuffer(cells, np.uint8).reshape(field.rows, field.columns)
            for cells in (bricks.strength, bricks.kind, state.heat)
        )
        self._x = np.arange(field.columns, dtype=np.int32) * field.cell_width
        self._y = np.arange(field.rows, dtype=np.int32) * field.cell_height
        self._x += field.cell_width // 2
        self._y += field.cell_height // 2
        self._linger = LINGER // act.fire_period
        self._blast, self._beam = _falloff(act.might, act.hole), _falloff(act.might, act.kerf)

    @property
    def band(self) -> slice:
        """Give the rows of the grid that the picture now covers."""
        return slice(self._state.sunk, self._state.sunk + WALL_HEIGHT // self._field.cell_height)

    def bottom(self) -> int:
        """Give the height of the lowest brick's underside, or 0 if none stands."""
        cells = len(self._state.world.bricks.strength.rstrip(b"\0"))
        return -(-cells // self._field.columns) * self._field.cell_height

    def _window(self, left: int, top: int, right: int, bottom: int) -> Window:
        width, height = self._field.cell_width, self._field.cell_height
        rows = slice(max(top // height, 0), max(bottom // height + 1, 0))
        return rows, slice(max(left // width, 0), max(right // width + 1, 0))

    def _around(self, x: int, y: int, radius: int) -> tuple[Window, Shares]:
        field = self._field
        disc = _disc(radius, field.cell_width, field.cell_height)
        top = y // field.cell_height - disc.shape[0] // 2
        left = x // field.cell_width - disc.shape[1] // 2
        up, back = max(-top, 0), max(-left, 0)
        disc = disc[up : max(field.rows - top, 0), back : max(field.columns - left, 0)]
        top, left = top + up, left + back
        return (slice(top, top + disc.shape[0]), slice(left, left + disc.shape[1])), disc

    def _harm(self, window: Window, damage: NDArray[np.int32]) -> int:
        strength = self.strength[window]
        if not (before := np.count_nonzero(strength)):
            return 0
        strength[:] = np.maximum(strength - (damage << (self.kind[window] == CRACKED)), 0)
        return int(before - np.count_nonzero(strength))

    def crater(self, x: int, y: int, radius: int) -> int:
        """Dig a hole in the middle of a disc."""
        window, shares = self._around(x, y, radius)
        return self._harm(window, self._blast.take(shares))

    def mark(self, x: int, y: int, radius: int, kind: int) -> None:
        """Give another kind to the plain bricks in a disc."""
        window, shares = self._around(x, y, radius)
        kinds = self.kind[window]
        kinds[(shares > 0) & (kinds == BRICK)] = kind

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
            min(y, end_y) - reach,
            max(x, end_x) + reach,
            max(y, end_y) + reach,
        )
        across, down = self._x[None, window[1]] - x, self._y[window[0], None] - y
        aside = np.abs(across * unit_y - down * unit_x) >> SINE_BITS
        aside[across * unit_x + down * unit_y < 0] = reach
        shares = np.maximum(FULL - aside * aside * FULL // half**2, 0)
        broken = self._harm(window, self._beam.take(shares))
        if cracks:
            self.kind[window][aside < reach] = CRACKED
        return broken

    def brick_near(self, x: int, y: int, reach: int) -> Point | None:
        """Choose a brick at random, within a square that grows until it holds one."""
        while reach < 3 * WIDTH:
            window = self._window(x - reach, y - reach, x + reach, y + reach)
            if place := self._choose(window, self.strength[window] > 0):
                return place
            reach *= 2
        return None

    def burning_brick(self) -> Point | None:
        """Choose a burning brick at random."""
        return self._choose((self.band, slice(0, None)), self.heat[self.band] > 0)

    def _choose(self, window: Window, among: NDArray[np.bool_]) -> Point | None:
        if not len(cells := np.flatnonzero(among)):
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
        window, shares = self._around(x, y, start)
        steps = 2 * reach // (self._field.cell_width + self._field.cell_height)
        heat, lit = self.heat[window], (shares > 0) & (self.strength[window] > 0)
        heat[lit] = np.maximum(heat[lit], min(self._linger + steps, 255))
        self.kind[window][lit] = BURNING

    def burn(self, damage: int) -> int:
        """Play one step of every fire. Heat only ever falls, so each goes out."""
        band = self.band
        strength, kind, heat = self.strength[band], self.kind[band], self.heat[band]
        was_lit, linger = heat > 0, np.uint8(self._linger)
        heat += ((kind == BURNING) & ~was_lit) * linger  # a spark has set these alight
        near = heat.copy()
        for one, other in (np.s_[1:], np.s_[:-1]), (np.s_[:-1], np.s_[1:]):
            np.maximum(near[one], heat[other], out=near[one])
            np.maximum(near[:, one], heat[:, other], out=near[:, one])
        tinder = _tinder(*self.strength.shape)[self._state.clock // 24 % 3, band]
        np.maximum(heat, near * ((near > linger) & tinder), out=heat)
        lit, before = heat > 0, np.count_nonzero(strength)
        strength -= np.minimum(strength, lit * np.uint8(min(damage, 255)))
        heat -= lit
        heat *= strength > 0
        np.copyto(kind, np.uint8(BRICK) + (heat > 0), where=lit)
        return int(before - np.count_nonzero(strength))

    def shift(self, rows: int) -> None:
        """Move the wall down, or up, with its prizes and the balls that it would bury."""
        state = self._state
        for cells, empty in (self.strength, 0), (self.heat, 0), (self.kind, BRICK):
            cells[:] = np.roll(cells, rows, axis=0)
            cells[slice(0, rows) if rows > 0 else slice(rows, None)] = empty
        state.sunk += rows
        moved = rows * self._field.columns
        for prize in state.prizes:
            prize.cell += moved
        state.prizes = [each for each in state.prizes if 0 <= each.cell < self._field.cells]
        if state.target is not None:
            state.target = min(max(state.target + moved, 0), self._field.cells - 1)
        self._carry(state.world.balls, state.world.radius, rows)
        self._carry(state.sparks, PIXEL, rows)

    def _carry(self, balls: Balls, radius: int, rows: int) -> None:
        field, count = self._field, balls.count
        x, y = (np.frombuffer(each, np.int32)[:count] for each in (balls.x, balls.y))
        height, ahead = field.cell_height * PIXEL, -radius if rows > 0 else radius
        row = np.clip((y + ahead) // height, 0, field.rows - 1)
        sides = (x + np.array([[1 - radius], [0], [radius - 1]])) // (field.cell_width * PIXEL)
        buried = self.strength[row, np.clip(sides, 0, field.columns - 1)].any(axis=0)
        buried &= np.frombuffer(balls.status, np.uint8)[:count] == FLYING
        y[buried] = np.clip(y[buried] + rows * height, radius, field.riding_y)


def along(start: Point, heading: int, length: int) -> Point:
    """Give the place that lies so far from another, at a heading."""
    x, y = start
    return x + (length * UNIT_X[heading] >> SINE_BITS), y + (length * UNIT_Y[heading] >> SINE_BITS)
