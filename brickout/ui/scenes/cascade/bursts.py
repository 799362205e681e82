"""Shows a few of the hits that a build's table has changed: splits, pops and bursts of fire.

The core makes thousands of them and tells Python only of the latest, so this draws a sample.
"""

from collections import deque
from typing import NamedTuple

import arcade

from brickout.core.interface import Sweeper
from brickout.core.reading import read_splashes
from brickout.games.breakout.events import Event
from brickout.games.cascade import events
from brickout.games.cascade.table import SOURCES, Kind
from brickout.ui.art.perks import fork_texture, perk_colour, pop_texture
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.outlines import Point, overshoot
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.scenes.breakout.feedback import Feedback
from brickout.ui.scenes.cascade.markings import Now
from brickout.ui.scenes.common.particles import Particles
from brickout.ui.scenes.common.rate import RateLimiter
from brickout.ui.theme import WHITE

SIGN_SECONDS, MOST_SIGNS = 0.4, 16
FIREBALL = 30  # pixels of radius


class Sign(NamedTuple):
    """A sign is a small picture that springs up at the time `start`, and fades."""

    texture: arcade.Texture
    place: Point
    start: float


class Bursts:
    """This answers the hits of the lead balls and the sparks, in pixels of the canvas."""

    def __init__(self, feedback: Feedback, particles: Particles) -> None:
        self._feedback, self._particles = feedback, particles
        self._signs: deque[Sign] = deque(maxlen=MOST_SIGNS)
        self._forks, self._pops = RateLimiter(2, 12), RateLimiter(2, 20)
        self._fireballs = RateLimiter(2, 6)

    def answer(self, event: Event, now: Now) -> None:
        match event:
            case events.Struck():
                self._show_flashpoint(now, now.play.sweeper)
            case events.Swept(split_at=split_at, splashes=splashes):
                if split_at and self._forks.allows(now.time):
                    place = now.layout.at_pixel(*split_at)
                    self._signs.append(Sign(fork_texture(now.hues), place, now.time))
                sweeper = now.play.swarm.sweeper
                if (
                    splashes
                    and not self._show_flashpoint(now, sweeper)
                    and self._pops.allows(now.time)
                ):
                    self._show_splash(now, sweeper)

    def draw(self, canvas: Canvas, now: Now, stamps: Stamps) -> None:
        for texture, (x, y), start in self._signs:
            if (done := (now.time - start) / SIGN_SECONDS) < 1:
                size = 1 if now.calm else 0.4 + 0.6 * overshoot(3 * done)
                stamps.put(texture, x, y, x % 40 - 20, size, WHITE.faded(2.5 * (1 - done)))
        stamps.draw(canvas)

    def _show_splash(self, now: Now, sweeper: Sweeper) -> None:
        """Mark the latest splash: by a star with Poppers, and otherwise by a ring."""
        x, y, radius, mode = read_splashes(sweeper)[-1]
        place = now.layout.at_units(x, y)
        if now.play.stats.pop:
            self._signs.append(Sign(pop_texture(now.hues), place, now.time))
        else:
            reach = min((radius + 1) * now.play.act.cell_width + 8, 34)
            colour = perk_colour(SOURCES[mode], now.hues).mixed(WHITE, 0.5)
            self._particles.ring(*place, reach, colour, 0.25)

    def _show_flashpoint(self, now: Now, sweeper: Sweeper) -> bool:
        """Show a fireball where Flashpoint has just burst a burning brick, and say if it has."""
        play = now.play
        if not (play.stats.flashpoint and sweeper.broken_by_kind[Kind.BURNING]):
            return False
        if self._fireballs.allows(now.time):
            kinds = play.world.bricks.kind  # a brick keeps its kind as it breaks
            for cell in sweeper.recent[: sweeper.broken]:
                if cell < len(kinds) and kinds[cell] == Kind.BURNING:
                    place = now.layout.at_pixel(*play.state.field.centre_of(cell))
                    self._feedback.fires.light(*place, FIREBALL)
                    self._particles.ring(*place, 1.6 * FIREBALL, now.hues.orange, 0.3)
                    break
        return True
