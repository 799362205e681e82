"""Draws the end of a boss: the light that breaks out of it, and the pieces that it falls into."""

from typing import NamedTuple

import arcade

from brickout.levels.boss import Look
from brickout.ui.art.bosses import piece_texture, pieces_of
from brickout.ui.art.lights import RADIUS, flare_texture
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.outlines import Point
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.theme import WHITE, Colour

FALL_SECONDS = 1.8
GRAVITY = 900  # canvas pixels a second, each second
CHARRED = Colour(96, 70, 78)
WIDEST_GLARE = 270  # canvas pixels from the middle


class Piece(NamedTuple):
    """A piece was thrown from a place at the time `start`, at so many pixels a second."""

    texture: arcade.Texture
    place: Point
    speed: Point
    start: float


class Wreck:
    """This draws a beaten boss's glare, and its pieces as they tumble out of the field."""

    def __init__(self) -> None:
        self._pieces: list[Piece] = []
        self._stamps = Stamps()

    def throw(self, look: Look, place: Point, heart: Point, time: float) -> None:
        """Fling the pieces of one part away from the boss's heart."""
        for piece in pieces_of(look):
            scatter = len(self._pieces) * 0.618 % 1
            across = 1.2 * (place[0] - heart[0]) + 360 * (scatter - 0.5)
            speed = across, -140 - 220 * (3 * scatter % 1)
            self._pieces.append(Piece(piece_texture(piece), place, speed, time))

    def draw_glare(self, canvas: Canvas, heart: Point, done: float, colour: Colour) -> None:
        """Draw rays that grow as `done` nears 1, at the last blast, and fade soon after it."""
        size = (0.3 + 0.7 * min(done, 1) ** 1.5) * WIDEST_GLARE / RADIUS
        ink = colour.mixed(WHITE, min(done, 1) ** 3).faded(min(3 * done, 5 * (1.2 - done)))
        self._stamps.put(flare_texture(), *heart, 110 * done**2, size, ink)
        self._stamps.draw(canvas, as_light=True)

    def draw_pieces(self, canvas: Canvas, time: float, scale: float) -> None:
        for texture, (x, y), (across, down), start in self._pieces:
            if (age := time - start) < FALL_SECONDS:
                place = x + across * age, y + (down + GRAVITY / 2 * age) * age
                turn = 250 * across * age / (texture.width + 60)  # a large piece turns slowly
                tint = WHITE.mixed(CHARRED, min(age, 1))
                self._stamps.put(texture, *place, turn, scale, tint)
        self._stamps.draw(canvas)
