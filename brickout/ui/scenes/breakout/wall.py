"""Draws the bricks. Those at rest are tiles, and those that move in any way are pictures."""

import math
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

import arcade

from brickout.core.headings import PIXEL
from brickout.core.world import Bodies
from brickout.games.breakout.bricks import brick_at
from brickout.games.breakout.contacts import FORMS, kind_of
from brickout.games.breakout.level_round import field_for
from brickout.games.breakout.state import LevelState
from brickout.levels.course import course_of
from brickout.levels.kinds import BRICKS, EMPTY, GROWN, Family
from brickout.levels.model import Level
from brickout.ui.art.bricks import brick_texture
from brickout.ui.art.palettes import Palette, armour_tints, brick_colour
from brickout.ui.art.scenery import air_of, shaded
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.outlines import Point, overshoot
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.drawing.tiles import Tiles
from brickout.ui.rect import Rect
from brickout.ui.scenes.breakout.layout import Layout, Moment
from brickout.ui.theme import Colour

BUILD_SECONDS = 0.6  # between the arrival of a level's first brick and its last
LAMP_REACH = 76  # pixels round a ball within which bricks glimmer in the dark
SQUARE_BELOW = 1.45  # a cell's width over its height


class Move(NamedTuple):
    """A move is a short animation of one brick. Its functions take the progress, from 0 to 1."""

    seconds: float
    size: Callable[[float], float]
    lift: Callable[[float], float] = lambda _progress: 0  # pixels above its place


ARRIVE = Move(0.3, lambda done: min(2.5 * done, 1), lambda done: 90 * (1 - overshoot(done)))
SWELL = Move(0.25, overshoot)
JOLT = Move(0.2, lambda done: 1 - 0.22 * math.cos(done * 7) * (1 - done))


class Masonry:
    """This gives the texture and the colour of each brick of one level."""

    def __init__(self, level: Level, palette: Palette) -> None:
        self.palette = palette
        self._square = level.grid.cell_width / level.grid.cell_height < SQUARE_BELOW
        self._tints = armour_tints(level.bricks, level.grid.columns)
        self._laid = dict(enumerate(level.bricks))
        numbers = count(field_for(level).cells)  # moving bricks are numbered on from the grid's
        for group in level.groups:
            tints = armour_tints(group.bricks, group.columns)
            for cell, number in zip(group.cells, numbers, strict=False):
                self._laid[number], self._tints[number] = group.bricks[cell], tints.get(cell, "")

    def texture(self, cell: int, char: str) -> arcade.Texture:
        return brick_texture(char, self.palette, self._tint(cell, char), self._square)

    def colour(self, cell: int, char: str) -> Colour:
        return brick_colour(char, self.palette, self._tint(cell, char))

    def textures(self) -> Iterator[arcade.Texture]:
        """Make every texture that the level can come to show."""
        laid = {(char, self._tints.get(cell)): cell for cell, char in self._laid.items()}
        if any(char != EMPTY and BRICKS[char].family is Family.GROWING for char, _tint in laid):
            laid |= {(char, None): -1 for char in GROWN}
        for (char, _tint), cell in laid.items():
            for form in FORMS[kind_of(BRICKS[char])].values() if char != EMPTY else ():
                yield self.texture(cell, form.char)

    def _tint(self, cell: int, char: str) -> str:
        return self._tints.get(cell, "") if BRICKS[char].family is Family.ARMOURED else ""


class Wall:
    """A wall shows the bricks of one level on one layout."""

    def __init__(self, layout: Layout, masonry: Masonry) -> None:
        self.masonry = masonry
        self.shown: dict[int, str] = {}  # the character of each brick
        self._layout = layout
        self._moves: dict[int, tuple[Move, float]] = {}  # with the time at which each begins
        self._stamps = Stamps()
        self._bodies = Bodies.empty(0)
        self._first_moving = layout.field.cells
        self._dressed: set[int] = set()  # the bricks with a look, which a `Figure` draws
        self._moving: dict[int, arcade.Texture] = {}  # by row of the bodies, unless animated
        air, field = shaded(air_of(masonry.palette.world)).tobytes(), layout.field
        heights = (layout.cell_rect(row * field.columns).centre_y for row in range(field.rows))
        behind = [tuple(air[3 * int(y) :][:3]) for y in heights]
        self._tiles = Tiles(layout.grid, field.columns, behind)

    def mirror(self, state: LevelState) -> None:
        self._bodies = state.world.bodies
        looks = (group.name for group in state.level.groups if group.look)
        self._dressed = {self._first_moving + row for row in course_of(state.level).rows_of(looks)}
        for cell in range(state.field.cells + len(self._bodies.kind)):
            self.follow(state, cell)

    def follow(self, state: LevelState, cell: int) -> None:
        """Match one brick to the state."""
        brick = None if cell in self._dressed else brick_at(state, cell)
        if not brick or brick.family is Family.INVISIBLE:
            if self.shown.pop(cell, None):
                self._settle(cell)
        elif brick.char != self.shown.get(cell):
            self.shown[cell] = brick.char
            self._settle(cell)

    def rect_of(self, cell: int, phase: float = 1) -> Rect:
        """Give the place of a brick on the canvas."""
        if (row := cell - self._first_moving) < 0:
            return self._layout.cell_rect(cell)
        return self._layout.body_rect(self._bodies, row, phase)

    def animate(self, cell: int, move: Move, start: float) -> None:
        if cell in self.shown:
            self._moves[cell] = move, start
            self._rest(cell, None)

    def build(self, time: float) -> None:
        """Let the bricks drop into place, from the lowest row up and from the middle out."""
        middle = self._layout.court.centre_x
        rects = {cell: self.rect_of(cell) for cell in self.shown}
        order = sorted(rects, key=lambda c: abs(rects[c].centre_x - middle) / 3 - rects[c].y)
        for index, cell in enumerate(order):
            self.animate(cell, ARRIVE, time + BUILD_SECONDS * index / len(order))

    def demolish(self) -> list[tuple[Rect, Colour]]:
        """Take away what still stands, and list it."""
        gone, self.shown = self.shown, {}
        for cell in gone:
            self._settle(cell)
        return [
            (self.rect_of(cell), self.masonry.colour(cell, char)) for cell, char in gone.items()
        ]

    def draw(self, canvas: Canvas, now: Moment) -> None:
        for cell, (move, start) in list(self._moves.items()):
            if now.calm or now.time >= start + move.seconds:
                self._settle(cell)
        self._tiles.draw(canvas)
        self._put_moving(1 - now.phase)
        for cell, (move, start) in self._moves.items():
            if (done := (now.time - start) / move.seconds) >= 0:
                rect, size = self.rect_of(cell, now.phase), move.size(done)
                place = rect.centre_x, rect.centre_y - move.lift(done)
                texture = self.masonry.texture(cell, self.shown[cell])
                self._stamps.fit(texture, *place, rect.width * size, rect.height * size)
        self._stamps.draw(canvas)

    def draw_glimmer(self, canvas: Canvas, lamps: list[Point]) -> None:
        """Draw, for the dark, the outlines of the bricks that are near a ball."""
        field, grid, (width, height) = self._layout.field, self._layout.grid, self._layout.cell
        near = {
            row * field.columns + column
            for x, y in lamps
            for row in _within_reach(y - grid.y, height, field.rows)
            for column in _within_reach(x - grid.x, width, field.columns)
        }
        near.update(range(field.cells, field.cells + len(self._bodies.kind)))
        for cell in near & self.shown.keys() if lamps else ():
            rect = self.rect_of(cell)
            away = min(math.dist((rect.centre_x, rect.centre_y), lamp) for lamp in lamps)
            if away < LAMP_REACH:
                colour = self.masonry.colour(cell, self.shown[cell])
                canvas.box(rect.inset(1), colour.faded(1.6 * (1 - away / LAMP_REACH)), 4, outline=2)

    def _settle(self, cell: int) -> None:
        self._moves.pop(cell, None)
        char = self.shown.get(cell)
        self._rest(cell, self.masonry.texture(cell, char) if char else None)

    def _rest(self, cell: int, texture: arcade.Texture | None) -> None:
        """Give a brick the look that it has when it is not being animated, or none."""
        if cell < self._first_moving:
            self._tiles.put(cell, texture)
        elif texture:
            self._moving[cell - self._first_moving] = texture
        else:
            self._moving.pop(cell - self._first_moving, None)

    def _put_moving(self, back: float) -> None:
        """Put the moving bricks where they were this share of a tick ago."""
        bodies, (width, height) = self._bodies, self._layout.cell
        (left, top), scale = self._layout.at_pixel(0, 0), self._layout.scale / PIXEL
        for row, texture in sorted(self._moving.items()):
            x = left + width / 2 + (bodies.left[row] - back * bodies.dx[row]) * scale
            y = top + height / 2 + (bodies.top[row] - back * bodies.dy[row]) * scale
            self._stamps.fit(texture, x, y, width, height)


def _within_reach(place: float, size: float, most: int) -> range:
    """Give the rows, or the columns, that a lamp at this place may light."""
    return range(
        max(int((place - LAMP_REACH) // size), 0), min(int((place + LAMP_REACH) // size) + 1, most)
    )
