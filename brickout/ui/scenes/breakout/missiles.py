"""Draws capsules on their way down, and shots on their way up."""

import math
from collections.abc import Mapping

from brickout.games.breakout.state import LevelState
from brickout.ui import theme
from brickout.ui.art.capsules import capsule_texture
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.outlines import Point, between
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.rect import Rect
from brickout.ui.scenes.breakout.layout import Layout, Moment

SWAY = 6  # degrees; it also tells a capsule from the bricks behind it
DIMMED = theme.WHITE.mixed(theme.BLACK, 0.4)


class Missiles:
    """This draws capsules and shots between their places at the last two ticks."""

    def __init__(self) -> None:
        # Where each was before and after the latest tick, on the canvas.
        self._shots: dict[int, tuple[Point, Point]] = {}  # by tag
        self._capsules: dict[int, tuple[Point, Point]] = {}  # by identity

    def mirror(self, state: LevelState, layout: Layout) -> None:
        self._shots, self._capsules = {}, {}
        self.follow(state, layout)

    def follow(self, state: LevelState, layout: Layout) -> None:
        shots = state.shots
        places = map(layout.at_units, shots.x, shots.y)
        self._shots = _moved(self._shots, dict(zip(shots.tag[: shots.count], places, strict=False)))
        falling = {id(each): layout.at_units(each.x, each.y) for each in state.capsules}
        self._capsules = _moved(self._capsules, falling)

    def draw(self, canvas: Canvas, now: Moment, stamps: Stamps) -> None:
        """Draw the shots, and put the capsules among the stamps."""
        phase, time, hues = now.phase, now.ambient, now.hues
        for move in self._shots.values():
            x, y = between(*move, phase)
            canvas.box(Rect.around(x, y + 10, 14, 38), hues.orange.faded(0.8), 7, softness=7)
            canvas.box(Rect.around(x, y + 6, 4, 18), theme.GOLD.mixed(theme.WHITE, 0.6), 2)
        tint = DIMMED if now.play.stats.dark else theme.WHITE
        for capsule in now.play.state.capsules:
            place = now.layout.at_units(capsule.x, capsule.y)
            x, y = between(self._capsules.get(id(capsule), (place,))[0], place, phase)
            lean = SWAY * math.sin(time * 4 + x / 50) if time else 0
            stamps.put(capsule_texture(capsule.effect, hues), x, y, lean, tint=tint)


def _moved(
    before: dict[int, tuple[Point, Point]], places: Mapping[int, Point]
) -> dict[int, tuple[Point, Point]]:
    return {key: (before[key][1] if key in before else now, now) for key, now in places.items()}
