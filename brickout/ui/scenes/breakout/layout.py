"""Says where a field lies on the canvas, and what a scene's parts are told about each frame."""

from typing import Any, Generic, NamedTuple, TypeVar

from brickout.core.headings import PIXEL
from brickout.core.world import Bodies
from brickout.games.breakout.field import Field
from brickout.games.breakout.level_round import FLOOR_DROP, LevelRound
from brickout.games.breakout.round import Round
from brickout.ui.art.frames import RAIL
from brickout.ui.art.palettes import Palette
from brickout.ui.drawing.outlines import Point
from brickout.ui.rect import Rect
from brickout.ui.theme import CANVAS, Colour, Hues

BEAM = 32  # the height of the strip of read-outs that roofs the field
PADDLE_TOP = 641  # which leaves room for the effects between the paddle and the key bar
WIDEST = 1218

RoundT = TypeVar("RoundT", bound=Round[Any], covariant=True)


class Layout:
    """A layout makes a field as large as the canvas allows, in its middle."""

    def __init__(self, field: Field, widest: int = WIDEST) -> None:
        self.field = field
        # Canvas pixels to one of the rules'.
        self.scale = min((PADDLE_TOP - BEAM) / field.paddle_top, widest / field.width)
        width = round(field.width * self.scale / 2) * 2
        # It runs on to the foot of the canvas, where lost balls and capsules go out of sight.
        self.court = Rect((CANVAS.width - width) / 2, BEAM, width, CANVAS.height - BEAM)
        self.frame = CANVAS.inset(self.court.x - RAIL, 0)
        self.beam = self.frame._replace(height=BEAM)
        self.cell = field.cell_width * self.scale, field.cell_height * self.scale
        corner = self.at_pixel(field.grid_left, field.grid_top)
        self.grid = Rect(*corner, self.cell[0] * field.columns, self.cell[1] * field.rows)
        self.paddle_top = BEAM + field.paddle_top * self.scale
        self.floor_top = self.paddle_top + FLOOR_DROP * self.scale

    def at_pixel(self, x: float, y: float) -> Point:
        """Convert an event's position to canvas pixels."""
        return self.court.x + x * self.scale, BEAM + y * self.scale

    def at_units(self, x: float, y: float) -> Point:
        """Convert a position in the state to canvas pixels."""
        return self.at_pixel(x / PIXEL, y / PIXEL)

    def cell_rect(self, cell: int) -> Rect:
        (row, column), (width, height) = divmod(cell, self.field.columns), self.cell
        return Rect(self.grid.x + column * width, self.grid.y + row * height, width, height)

    def body_rect(self, bodies: Bodies, row: int, phase: float = 1) -> Rect:
        """Give a moving brick's place, between the last two ticks."""
        back, scale = 1 - phase, self.scale / PIXEL
        left = bodies.left[row] - back * bodies.dx[row]
        top = bodies.top[row] - back * bodies.dy[row]
        return Rect(
            *self.at_units(left, top), bodies.width[row] * scale, bodies.height[row] * scale
        )

    def clear_of_rails(self, x: float, width: float) -> float:
        """Give the place nearest to `x` round which something this wide fits in the court."""
        return min(max(x, self.court.x + width / 2), self.court.right - width / 2)


class MomentOf(NamedTuple, Generic[RoundT]):
    """A moment is all that a part needs in order to draw itself or to answer an event."""

    play: RoundT
    layout: Layout
    palette: Palette
    hues: Hues
    heat: Colour  # the world's accent, which turns gold and then red as the combo grows
    time: float  # seconds
    phase: float  # from 0, for the state before the latest tick, to 1
    calm: bool  # reduced motion
    surging: bool = False

    @property
    def ambient(self) -> float:
        """Give the time for what moves only for show, which stands still when motion is reduced."""
        return 0 if self.calm else self.time


Moment = MomentOf[LevelRound]
AnyMoment = MomentOf[Round[Any]]  # for the parts that Cascade draws too
