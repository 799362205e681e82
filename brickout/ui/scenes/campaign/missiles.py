"""Capsules on their way down, and shots on their way up."""

import math
from collections.abc import Mapping

from brickout.games.campaign import Campaign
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
        # Where each was before and after the latest tick, in the state's units.
        self._shots: dict[int, tuple[Point, Point]] = {}  # by tag
        self._capsules: dict[int, tuple[Point, Point]] = {}  # by identity
        self._stamps = Stamps()

    def mirror(self, game: Campaign) -> None:
        self._shots, self._capsules = {}, {}
        self.follow(game)

    def follow(self, game: Campaign) -> None:
        shots = game.state.shots
        places = zip(shots.x, shots.y, strict=True)
        self._shots = _moved(self._shots, dict(zip(shots.tag[: shots.count], places, strict=False)))
        falling = {id(each): (each.x, each.y) for each in game.state.capsules}
        self._capsules = _moved(self._capsules, falling)

    def draw(
        self, canvas: Canvas, game: Campaign, phase: float, time: float, hues: theme.Hues
    ) -> None:
        for move in self._shots.values():
            x, y = at_units(*between(*move, phase))
            canvas.box(Rect.around(x, y + 10, 14, 38), hues.orange.faded(0.8), 7, softness=7)
            canvas.box(Rect.around(x, y + 6, 4, 18), theme.GOLD.mixed(theme.WHITE, 0.6), 2)
        tint = DIMMED if game.round.stats.dark else theme.WHITE
        for capsule in game.state.capsules:
            now = capsule.x, capsule.y
            x, y = at_units(*between(self._capsules.get(id(capsule), (now,))[0], now, phase))
            lean = SWAY * math.sin(time * 4 + x / 50) if time else 0
            self._stamps.put(capsule_texture(capsule.effect, hues), x, y, lean, tint=tint)
        self._stamps.draw(canvas)


def _moved(
    before: dict[int, tuple[Point, Point]], places: Mapping[int, Point]
) -> dict[int, tuple[Point, Point]]:
    return {key: (before[key][1] if key in before else now, now) for key, now in places.items()}
