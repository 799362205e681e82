"""Shows a duel's arena, with the campaign's own drawing of its boss, inside Cascade's field."""

from brickout.games.breakout.field import Field
from brickout.games.cascade.duel import LEFT, STEPS, TOP, Duel
from brickout.games.cascade.tuning import PULSE
from brickout.i18n import _
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.outlines import Point
from brickout.ui.scenes.base import AnyScene
from brickout.ui.scenes.breakout.boss import BossView
from brickout.ui.scenes.breakout.feedback import Feedback
from brickout.ui.scenes.breakout.layout import Layout, Moment
from brickout.ui.scenes.cascade.markings import Now

ENLARGEMENT = 4 / 3


class ArenaLayout(Layout):
    """This lays an arena over the field, just where the duel puts the boss's parts."""

    def __init__(self, arena: Field, outer: Layout) -> None:
        super().__init__(arena)
        self.scale, self.court, self.paddle_top = ENLARGEMENT, outer.court, outer.paddle_top

    def at_pixel(self, x: float, y: float) -> Point:
        return self.court.x + LEFT + x * self.scale, self.court.y + TOP + y * self.scale


class DuelView:
    """This hands a `BossView` the arena's moments and events."""

    def __init__(self, scene: AnyScene, feedback: Feedback, duel: Duel, outer: Layout) -> None:
        self._duel, state = duel, duel.arena.state
        self._view = BossView(scene, feedback, state.level, STEPS)
        self._layout = ArenaLayout(state.field, outer)

    @property
    def hints_until(self) -> float:
        return self._view.hints_until

    def react(self, now: Now) -> None:
        for event in self._duel.events:
            self._view.answer(event, self._moment(now))

    def draw(self, canvas: Canvas, now: Now, age: float) -> None:
        self._view.draw(canvas, self._moment(now), age)

    def draw_bar(self, canvas: Canvas, now: Now) -> None:
        self._view.draw_bar(canvas, self._moment(now), _)

    def _moment(self, now: Now) -> Moment:
        """Give the arena's moment. It moves in one stride a pulse, so its phase spans that."""
        phase = (now.play.state.ticks % PULSE + now.phase) / PULSE
        arena, layout = self._duel.arena, self._layout
        return Moment(arena, layout, now.palette, now.hues, now.heat, now.time, phase, now.calm)
