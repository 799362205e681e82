"""Draws explosions as balls of fire that swell, cool and turn to smoke."""

import math
from collections import deque
from typing import NamedTuple

from brickout.ui import theme
from brickout.ui.art.lights import RADIUS, billow_texture
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import AnyScene
from brickout.ui.theme import HUES, Colour

SECONDS = 0.55
MOST = 24
GOLDEN_ANGLE = 2.4  # radians; turning by it again and again spreads things evenly
COOLING = (theme.WHITE, HUES.yellow, HUES.orange, Colour(190, 52, 36), Colour(52, 40, 44))


class Fireball(NamedTuple):
    """A fireball appears at the time `start`, and swells to its radius."""

    x: float
    y: float
    radius: float
    start: float


class Fires:
    """This draws a scene's explosions: a hot heart inside a cloud that is already cooling."""

    def __init__(self, scene: AnyScene) -> None:
        self._scene = scene
        self._balls: deque[Fireball] = deque(maxlen=MOST)
        self._stamps = Stamps([billow_texture()])

    def clear(self) -> None:
        self._balls.clear()

    def light(self, x: float, y: float, radius: float, delay: float = 0) -> None:
        self._balls.append(Fireball(x, y, radius, self._scene.time + delay))

    def blow_up(self, rect: Rect, colour: Colour, seconds: float = 0) -> None:
        """Show fire and wreckage, and then smaller blasts all over it for so many seconds."""
        particles, x, y = self._scene.particles, rect.centre_x, rect.centre_y
        radius = min(math.sqrt(rect.width * rect.height) * 0.7, 70)
        self.light(x, y, radius)
        particles.shards(rect, colour, 8 + round(rect.width / 5))
        particles.sparks(x, y, HUES.yellow, 10, 7 * radius)
        particles.ring(x, y, radius * (1.5 + seconds), colour, 0.35 + seconds / 4)
        for index in range(1, round(seconds * 9)):
            across = math.cos(index * GOLDEN_ANGLE) * rect.width * 0.42
            down = math.sin(index * GOLDEN_ANGLE) * rect.height * 0.42
            self.light(x + across, y + down, radius * 0.65, index / 9)

    def draw(self, canvas: Canvas) -> None:
        for x, y, radius, start in self._balls:
            age = (self._scene.time - start) / SECONDS
            if not 0 <= age < 1:
                continue
            size = radius / RADIUS * (0.4 + 0.7 * (1 - (1 - age) ** 3))
            coolest = 0.4 * self._scene.particles.calm
            for share, heat, turn in (1, 0.3 + 1.1 * age, 30), (0.72 - 0.4 * age, 0.9 * age, -70):
                colour = _cooled(max(heat, coolest)).faded(2.2 * (1 - age))
                heading = x + y + turn * (1 + age)
                self._stamps.put(
                    billow_texture(), x, y - 14 * age**2, heading, size * share, colour
                )
        self._stamps.draw(canvas)


def _cooled(share: float) -> Colour:
    step, between = divmod(min(share, 0.999) * (len(COOLING) - 1), 1)
    return COOLING[int(step)].mixed(COOLING[int(step) + 1], between)
