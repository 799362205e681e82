"""Where things are on the canvas. The field is in the middle, with panels on both sides."""

from brickout.core.headings import PIXEL
from brickout.games.breakout.level_round import FLOOR_DROP, STANDARD_FIELD
from brickout.ui import theme
from brickout.ui.drawing.outlines import Point
from brickout.ui.rect import Rect

FIELD = STANDARD_FIELD
SCALE = 1.4  # canvas pixels to one of the rules'
RAIL = 14
# It runs on to the foot of the stage, where lost balls and capsules go out of sight.
COURT = Rect(248, 26, FIELD.width * SCALE, theme.STAGE.height - 26)
FRAME = Rect(COURT.x - RAIL, COURT.y - RAIL, COURT.width + 2 * RAIL, COURT.height + RAIL)
CELL = (FIELD.cell_width * SCALE, FIELD.cell_height * SCALE)
PADDLE_TOP = COURT.y + FIELD.paddle_top * SCALE
FLOOR_TOP = PADDLE_TOP + FLOOR_DROP * SCALE

PANELS = (
    LEVEL_PANEL := Rect(12, 12, 210, 168),
    TIME_PANEL := Rect(12, 192, 210, 240),
    BRICKS_PANEL := Rect(12, 444, 210, 124),
    CATCH_PANEL := Rect(12, 580, 210, 88),
    SCORE_PANEL := Rect(1058, 12, 210, 168),
    COMBO_PANEL := Rect(1058, 192, 210, 112),
    EFFECTS_PANEL := Rect(1058, 316, 210, 352),
)


def at_pixel(x: float, y: float) -> Point:
    """Convert an event's position to canvas pixels."""
    return COURT.x + x * SCALE, COURT.y + y * SCALE


def at_units(x: float, y: float) -> Point:
    """Convert a position in the state to canvas pixels."""
    return at_pixel(x / PIXEL, y / PIXEL)


def cell_rect(cell: int) -> Rect:
    return Rect.around(*at_pixel(*FIELD.centre_of(cell)), *CELL)
