"""Capsules on their way down, and shots on their way up."""

import math
from itertools import chain

from brickout.games.campaign import Campaign
from brickout.games.campaign.state import Capsule, Shot
from brickout.ui import theme
from brickout.ui.art.capsules import capsule_texture
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.outlines import Point, between
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.rect import Rect
from brickout.ui.scenes.campaign.layout import at_units

SWAY = 6  # degrees; it also tells a capsule from the bricks behind it
DIMMED = theme.WHITE.mixed(theme.BLACK, 0.4)


class Missiles:
    def __init__(self) -> None:
        self._before: dict[int, Point] = {}  # by serial, in the state's units
        self._now: dict[int, Point] = {}
        self._stamps = Stamps()

    def mirror(self, game: Campaign) -> None:
        self.follow(game)
        self._before = self._now

    def follow(self, game: Campaign) -> None:
        flying: chain[Capsule | Shot] = chain(game.state.capsules, game.state.shots)
        self._before, self._now = self._now, {each.serial: (each.x, each.y) for each in flying}

    def draw(
        self, canvas: Canvas, game: Campaign, phase: float, time: float, hues: theme.Hues
    ) -> None:
        for shot in game.state.shots:
            x, y = self._place(shot, phase)
            canvas.box(Rect.around(x, y + 10, 14, 38), hues.orange.faded(0.8), 7, softness=7)
            canvas.box(Rect.around(x, y + 6, 4, 18), theme.GOLD.mixed(theme.WHITE, 0.6), 2)
        tint = DIMMED if game.dark else theme.WHITE
        for capsule in game.state.capsules:
            lean = SWAY * math.sin(time * 4 + capsule.serial)
            texture = capsule_texture(capsule.char, hues)
            self._stamps.put(texture, *self._place(capsule, phase), lean, tint=tint)
        self._stamps.draw(canvas)

    def _place(self, missile: Capsule | Shot, phase: float) -> Point:
        now = missile.x, missile.y
        return at_units(*between(self._before.get(missile.serial, now), now, phase))
