"""Draws shards, sparks, rings, rising numbers and shake, which only show what the rules did."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from brickout.ui import theme
from brickout.ui.backend.batch import corners_of
from brickout.ui.backend.quads import FIELDS
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.streaks import draw_ring
from brickout.ui.rect import Rect
from brickout.ui.theme import Colour, Style

MOST_PARTICLES = 600
MOST_MARKS = 48  # of each kind; a burst beyond these pushes out the oldest
GRAVITY = 900  # units a second, each second
SHAKE_FADE = 14  # e-foldings a second

# A particle is a quad, followed by its motion.
X, Y, WIDTH, HEIGHT, RADIUS, _, ANGLE, SOFTNESS, RED, _, _, ALPHA = range(12)
SPEED_X, SPEED_Y, SPIN, FALL, LIFE, LIFETIME = range(FIELDS, FIELDS + 6)


@dataclass(slots=True)
class Mark:
    """A mark is a ring, a flash or a line of text that fades with age."""

    rect: Rect
    colour: Colour
    seconds: float
    text: str = ""
    style: Style = theme.CAPTION
    age: float = 0

    @property
    def progress(self) -> float:
        return self.age / self.seconds


class Particles:
    """This keeps short-lived effects, in the coordinates in which `draw` is called."""

    def __init__(self) -> None:
        self.calm = False  # reduced motion: no shake and no flash
        self._random = np.random.default_rng(0)  # never the game's stream
        self._particles = np.zeros((0, LIFETIME + 1), np.float32)
        self._rings: deque[Mark] = deque(maxlen=MOST_MARKS)
        self._flashes: deque[Mark] = deque(maxlen=MOST_MARKS)
        self._popups: deque[Mark] = deque(maxlen=MOST_MARKS)
        self._shake = 0.0
        self._time = 0.0

    def shards(self, rect: Rect, colour: Colour, count: int = 10, speed: float = 70) -> None:
        """Break something of this size and colour into pieces."""
        new = self._emit(count, colour, speed, seconds=0.75)
        across, down = self._random.uniform(-0.5, 0.5, (2, count))
        new[:, X] = rect.centre_x + across * rect.width
        new[:, Y] = rect.centre_y + down * rect.height
        new[:, SPEED_X] += across * 280
        new[:, SPEED_Y] += down * 160 - 90
        size = min(rect.width, rect.height, 30)
        new[:, WIDTH : HEIGHT + 1] = self._random.uniform(0.16, 0.42, (count, 2)) * size
        new[:, RED:ALPHA] *= self._random.uniform(0.7, 1, (count, 1))
        new[:, SPIN] = self._random.uniform(-12, 12, count)
        new[:, RADIUS], new[:, FALL] = 1, GRAVITY

    def sparks(
        self, x: float, y: float, colour: Colour, count: int = 6, speed: float = 180
    ) -> None:
        new = self._emit(count, colour, speed, seconds=0.35)
        new[:, X : RADIUS + 1] = x, y, 7, 2, 1

    def embers(self, x: float, y: float, colour: Colour, count: int, speed: float) -> None:
        """Throw out glowing specks, which last longer than sparks, and fall."""
        new = self._emit(count, colour, speed, seconds=1.1)
        new[:, X : RADIUS + 1] = x, y, 12, 4.5, 3
        new[:, SPEED_Y] -= speed / 4
        new[:, FALL], new[:, SOFTNESS] = GRAVITY * 0.7, 1.5

    def ring(self, x: float, y: float, radius: float, colour: Colour, seconds: float = 0.4) -> None:
        self._rings.append(Mark(Rect.around(x, y, 2 * radius, 2 * radius), colour, seconds))

    def flash(self, rect: Rect, colour: Colour = theme.WHITE, seconds: float = 0.14) -> None:
        if not self.calm:
            self._flashes.append(Mark(rect, colour, seconds))

    def popup(
        self, text: str, x: float, y: float, colour: Colour, style: Style = theme.CAPTION
    ) -> None:
        self._popups.append(Mark(Rect(x, y, 0, 0), colour, 0.9, text, style))

    def shake(self, distance: float) -> None:
        if not self.calm:
            self._shake = max(self._shake, distance)

    @property
    def offset(self) -> tuple[float, float]:
        """Give how far the shake moves the field in this frame."""
        return self._shake * math.sin(self._time * 83), self._shake * math.cos(self._time * 71)

    def clear(self) -> None:
        self._particles = self._particles[:0]
        for marks in (self._rings, self._flashes, self._popups):
            marks.clear()
        self._shake = 0

    def update(self, seconds: float) -> None:
        self._time += seconds
        self._shake = self._shake * math.exp(-SHAKE_FADE * seconds) if self._shake > 0.2 else 0
        for marks in (self._rings, self._flashes, self._popups):
            for mark in list(marks):
                mark.age += seconds
                if mark.progress >= 1:
                    marks.remove(mark)
        if len(self._particles):
            alive = self._particles = self._particles[self._particles[:, LIFE] > seconds]
            alive[:, LIFE] -= seconds
            alive[:, SPEED_Y] += alive[:, FALL] * seconds
            alive[:, X : Y + 1] += alive[:, SPEED_X : SPEED_Y + 1] * seconds
            # What does not spin points the way that it flies.
            way = np.arctan2(alive[:, SPEED_Y], alive[:, SPEED_X])
            alive[:, ANGLE] = np.where(
                alive[:, SPIN], alive[:, ANGLE] + alive[:, SPIN] * seconds, way
            )
            alive[:, ALPHA] = 255 * np.minimum(2 * alive[:, LIFE] / alive[:, LIFETIME], 1)

    def draw(self, canvas: Canvas) -> None:
        for flash in self._flashes:
            canvas.box(flash.rect, flash.colour.faded(1 - flash.progress), 3)
        for ring in self._rings:
            left = 1 - ring.progress
            radius = ring.rect.width / 2 * (1 - left**3)
            x, y = ring.rect.centre_x, ring.rect.centre_y
            depth = 1 + (4 + ring.rect.width / 160) * left
            draw_ring(canvas, x, y, radius, depth, ring.colour.faded(left))
        canvas.quads(corners_of(self._particles[:, :FIELDS]))
        for popup in self._popups:
            y = popup.rect.y - 28 * (1 - (1 - popup.progress) ** 2)
            colour = popup.colour.faded(3 * (1 - popup.progress))
            canvas.text(popup.text, popup.rect.x, y, popup.style, colour, Align.CENTRE, shadow=2)

    def _emit(
        self, count: int, colour: Colour, speed: float, seconds: float
    ) -> np.ndarray[tuple[int, ...], np.dtype[np.float32]]:
        """Add particles that fly every way; the caller gives them a place and a shape."""
        blank = np.zeros((count, LIFETIME + 1), np.float32)
        self._particles = np.concatenate([self._particles[-MOST_PARTICLES:], blank])
        new = self._particles[len(self._particles) - count :]
        new[:, ANGLE] = self._random.uniform(0, math.tau, count)
        speeds = self._random.uniform(0.4, 1, count) * speed
        new[:, SPEED_X] = speeds * np.cos(new[:, ANGLE])
        new[:, SPEED_Y] = speeds * np.sin(new[:, ANGLE])
        new[:, LIFE] = new[:, LIFETIME] = self._random.uniform(0.6, 1, count) * seconds
        new[:, RED : ALPHA + 1] = colour
        return new
