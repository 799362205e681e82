"""Draws a ghost's paddle, and how far ahead of it the player is."""

from brickout.i18n import _
from brickout.replay.ghost import Race
from brickout.ui import theme, typeset
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.rect import Rect
from brickout.ui.scenes.breakout.layout import Layout
from brickout.ui.scenes.breakout.paddle import HEIGHT
from brickout.ui.theme import CAPTION, GAP, GAP_S, Colour

PALE = Colour(214, 232, 255)
LEVEL = 0.05  # seconds, within which neither is ahead
GAUGE_SECONDS = 10  # at either end of the gauge
GAUGE_WIDTH = 64


def draw_ghost(canvas: Canvas, layout: Layout, race: Race, clock: float) -> None:
    """Draw the rival's paddle as it was at this time on the level's clock, until it has won."""
    if race.rival and clock <= race.rival.ticks:
        x, width, _remaining = race.rival.at(clock)
        y = layout.paddle_top + HEIGHT / 2
        body = Rect.around(layout.at_pixel(x, 0)[0], y, width * layout.scale, HEIGHT)
        canvas.box(body, PALE.faded(0.16), HEIGHT)
        canvas.box(body, PALE.faded(0.5), HEIGHT, outline=1.5)
        for side in -1, 1:
            canvas.box(Rect.around(body.centre_x + 7 * side, y - 1, 4, 8), PALE.faded(0.6), 2)


def draw_lead(canvas: Canvas, layout: Layout, race: Race) -> None:
    """Say how the race stands, in words and on a gauge, just above the paddle's line."""
    if not race.rival:
        return
    lead = race.lead
    text, ink = _("Level with the ghost"), PALE
    if lead >= LEVEL:
        text, ink = _("{seconds:.1f} s ahead").format(seconds=lead), theme.GOOD
    elif lead <= -LEVEL:
        text, ink = _("{seconds:.1f} s behind").format(seconds=-lead), theme.DANGER
    width = GAUGE_WIDTH + typeset.width_of(text, CAPTION) + 2 * GAP + GAP_S
    plate = Rect(layout.court.right - GAP_S - width, layout.paddle_top - 26, width, 22)
    canvas.box(plate, theme.FIELD.faded(0.6), plate.height)
    gauge = Rect(plate.right - GAP - GAUGE_WIDTH, plate.centre_y - 2, GAUGE_WIDTH, 4)
    reach = min(max(lead / GAUGE_SECONDS, -1), 1) * GAUGE_WIDTH / 2
    canvas.box(gauge, theme.LINE, 2)
    canvas.box(gauge._replace(x=gauge.centre_x + min(reach, 0), width=abs(reach)), ink, 2)
    canvas.box(Rect.around(gauge.centre_x, gauge.centre_y, 2, 12), PALE)
    canvas.text(text, gauge.x - GAP_S, plate.centre_y, CAPTION, ink, Align.RIGHT)
