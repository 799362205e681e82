"""Draws what Storm and its sandbox share: the walls, the picture, the paddle and the balls."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import numpy as np

from brickout.core.world import Balls
from brickout.games.storm.field import FIELD
from brickout.games.storm.gallery import GALLERY, painted
from brickout.games.storm.paint import X, Y, speckle
from brickout.levels.picture import Bytes, Picture
from brickout.ui import theme
from brickout.ui.art import pieces
from brickout.ui.clock import on_a_thread
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.mosaic import Mosaic
from brickout.ui.drawing.swarm import Look, Swarm, form_of
from brickout.ui.rect import Rect
from brickout.ui.theme import Colour

ORIGIN = (20, 72)
PLACE = Rect(*ORIGIN, FIELD.width, FIELD.height)  # on the canvas
WALLS = (
    Rect(PLACE.x - 3, PLACE.y - 3, PLACE.width + 6, 3),
    Rect(PLACE.x - 3, PLACE.y, 3, PLACE.height),
    Rect(PLACE.right, PLACE.y, 3, PLACE.height),
)
FEW_BALLS = 150  # up to this many are followed one by one, by eye and by ear
GRAIN = 0.13  # how much one brick's brightness differs from the next one's

_SHADES = (1 - GRAIN * speckle(X, Y, 0)[..., None] / 255).astype(np.float32)


def brick_colours(picture: Picture) -> Bytes:
    """Give each brick its colour in the picture, with a grain that shows it to be one of many."""
    colours: Bytes = (picture.colours * _SHADES).astype(np.uint8).reshape(-1, 3)
    return colours


def paint_ahead(stage: int) -> Iterator[None]:
    """Paint a stage on a thread, so that no tick or key press has to."""
    return on_a_thread(partial(painted, stage))


def paint_openings(saved_stages: Iterable[int]) -> None:
    """Paint ahead the first stage, and those at which saved games would go on."""
    for stage in {1, *saved_stages}.intersection(range(1, len(GALLERY) + 1)):
        paint_ahead(stage)


def draw_walls(canvas: Canvas, colour: Colour = theme.LINE) -> None:
    for wall in WALLS:
        canvas.fill(wall, colour)


def draw_paddle(
    canvas: Canvas, middle: float, width: float, usual_width: int, colour: Colour, glow: float = 0
) -> None:
    """Draw the paddle on a dark ground, which parts it from a swarm. `glow` lights its rim."""
    height = FIELD.paddle_height
    body = Rect(middle - width / 2, FIELD.paddle_top, width, height)
    canvas.box(body.inset(-5), theme.FIELD.faded(0.85), height, softness=3)
    canvas.picture(
        pieces.paddle(usual_width, height, colour),
        body.inset(-height / 2 * width / usual_width, -height / 2),
    )
    canvas.box(Rect(body.x + 4, body.y - 3, width - 8, 6), theme.WHITE.faded(glow), 3, softness=3)


class FieldView:
    """This draws the picture and the balls, in the order that hides neither ball nor paddle."""

    def __init__(self, picture: Picture, strength: bytearray) -> None:
        self.mosaic = Mosaic(FIELD, brick_colours(picture), strength)
        self._swarm = Swarm(FIELD.width, FIELD.height)

    def draw_under_paddle(
        self, canvas: Canvas, balls: Sequence[Balls], look: Look, phase: float
    ) -> None:
        """Draw the picture, and the balls if they are a swarm."""
        if sum(each.count for each in balls) > FEW_BALLS:
            self._swarm.draw(canvas, balls, look, phase, over=self.mosaic)
        else:
            self.mosaic.draw(canvas)

    def draw_over_paddle(
        self, canvas: Canvas, balls: Sequence[Balls], look: Look, phase: float, shift: float = 0
    ) -> None:
        """Draw the balls if they are few, `shift` to the right of their places."""
        if (count := sum(each.count for each in balls)) <= FEW_BALLS:
            # A large ball is lifted, so that it sits on the paddle as the rules' small one does.
            with canvas.view(shift, 2 - form_of(count, look).radius):
                self._swarm.draw(canvas, balls, look, phase)
