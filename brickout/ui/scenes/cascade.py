"""Shows Cascade plainly: the wall, the balls, the paddles and the offers."""

import numpy as np

from brickout.core.headings import PIXEL
from brickout.games.cascade import Cascade
from brickout.games.cascade.perks import PERKS
from brickout.games.cascade.table import Mode
from brickout.games.cascade.tuning import HEIGHT, WIDTH
from brickout.i18n import _
from brickout.ui import theme
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.mosaic import Mosaic
from brickout.ui.drawing.swarm import Look, Swarm
from brickout.ui.input import actions
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import Pointer, Scene, control


class CascadeScene(Scene[Cascade]):
    """This scene draws the state, and answers no event."""

    field = Rect(16, 72, WIDTH, HEIGHT)

    def mirror(self) -> None:
        state, picture = self.game.state, self.game.picture.colours
        colours = np.zeros((state.field.rows, state.field.columns, 3), np.uint8)
        band = colours[self.game.round.wall.band]
        band[:] = picture[: len(band)]
        self._shown = state.stage, state.sunk
        self._mosaic = Mosaic(state.field, colours, state.world.bricks.strength, gap=1)
        self._swarm = Swarm(WIDTH, HEIGHT)

    def react(self) -> None:
        if self._shown != (self.game.state.stage, self.game.state.sunk):
            self.mirror()

    def draw_field(self, canvas: Canvas, phase: float) -> None:
        state = self.game.state
        self._mosaic.follow(state.world.bricks.strength, 1, calm=True)
        with canvas.view(self.field.x, self.field.y):
            look = Look((theme.GOOD,) * len(Mode))
            self._swarm.draw(canvas, [state.sparks], look, phase, over=self._mosaic)
            lead = state.world.balls
            for x, y in zip(lead.x[: lead.count], lead.y, strict=False):
                canvas.box(Rect(x / PIXEL - 9, y / PIXEL - 9, 18, 18), theme.WHITE, 9)
            for gem in state.capsules:
                canvas.fill(Rect(gem.x / PIXEL - 5, gem.y / PIXEL - 5, 10, 10), theme.GOOD)
            for paddle in state.paddles:
                left, width = (paddle.x - paddle.width / 2) / PIXEL, paddle.width / PIXEL
                canvas.box(Rect(left, state.field.paddle_top, width, 16), theme.TEXT, 8)

    def draw_hud(self, canvas: Canvas) -> None:
        state = self.game.state
        for at, name in enumerate(state.offers):
            colour = theme.GOOD if at == state.cursor else theme.TEXT
            canvas.text(_(PERKS[name].title), 200 + 260 * at, 360, theme.BODY, colour)

    @property
    def pointer(self) -> Pointer:
        return Pointer(1)

    def controls(self) -> list[Control]:
        return [
            control(_("Move"), actions.LEFT, actions.RIGHT),
            control(_("Launch"), actions.FIRE),
            control(_("Surge"), actions.SURGE),
        ]
