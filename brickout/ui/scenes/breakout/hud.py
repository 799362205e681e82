"""Draws the read-outs: one slim strip over the field, and the running effects under the paddle."""

import math
from typing import NamedTuple

from brickout.games.breakout import stall_assist
from brickout.games.breakout.bricks import multiplier
from brickout.games.breakout.state import Phase
from brickout.games.breakout.stats import TICK_RATE
from brickout.storage.records import Help
from brickout.ui import theme
from brickout.ui.art.capsules import capsule_colour, capsule_texture
from brickout.ui.art.stars import star_texture
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.rect import Rect
from brickout.ui.scenes.breakout.layout import Moment
from brickout.ui.theme import BLACK, CAPTION, GOLD, MUTED, STRONG, TEXT, WHITE
from brickout.ui.widgets import hud

STAR_SIZE = 18
STAR_GAP = 20
TRIM = 3  # the height of the line under the strip, which fills as the level is cleared
HURRY = 10  # seconds before par at which the clock changes colour
ENDING = 2 * TICK_RATE  # ticks before its end at which an effect's bar beats
CHIP = 42  # the width of each running effect
CHIP_DROP = 31  # from the paddle's top


class Captions(NamedTuple):
    """These are the words for the level in play, already translated."""

    name: str
    number: str = ""  # a few characters before the name in the strip
    kicker: str = ""  # above the name, until the serve
    hint: str = ""  # below it


class Hud:
    """This draws the strip of read-outs."""

    def __init__(self) -> None:
        self._stamps = Stamps()

    def draw_strip(self, canvas: Canvas, now: Moment, captions: Captions, had: Help | None) -> None:
        """Draw the strip. Where `had` is None no stars are kept, and none are shown."""
        state, beam, accent = now.play.state, now.layout.beam, now.palette.accent
        y, middle = (beam.height - TRIM) / 2, beam.centre_x
        x = canvas.text(captions.number, beam.x + 14, y, CAPTION, accent).right + 10
        canvas.text(captions.name, x, y, CAPTION, width=middle - 140 - x)
        canvas.box(Rect.around(middle - 122, y, 16, 9), accent, 2)
        canvas.digits(f"{state.remaining}", middle - 109, y, CAPTION, MUTED)

        canvas.digits(f"{state.score:,}", middle + 8, y, STRONG, GOLD, Align.CENTRE)
        if (factor := multiplier(now.play)) > 1:
            canvas.text(f"×{factor}", middle + 86, y, STRONG, now.heat)

        x = beam.right - 14
        spare = state.par - state.clock / TICK_RATE
        if had is not None:
            for held in not state.misses, spare >= 0, True:
                self._stamps.put(star_texture(STAR_SIZE, held, any(had)), x - STAR_SIZE / 2, y - 1)
                x -= STAR_GAP
        par = canvas.text(f"/ {hud.clock(state.par)}", x - 12, y, CAPTION, MUTED, Align.RIGHT)
        clock = hud.clock(math.ceil(state.clock / TICK_RATE))
        ink = TEXT if spare > HURRY else GOLD if spare >= 0 else MUTED
        canvas.text(clock, par.x - 5, y, CAPTION, ink, Align.RIGHT)
        ink = theme.DANGER if state.phase is Phase.MISSED or state.lives == 1 else WHITE
        canvas.disc(par.x - 98, y, 6, ink)
        canvas.text(f"{state.lives}", par.x - 86, y, STRONG, ink)
        self._stamps.draw(canvas)


def draw_effects(canvas: Canvas, now: Moment, x: float, stamps: Stamps) -> None:
    """Draw each running effect and its time, in a row round `x` below the paddle."""
    running, y = now.play.state.running, now.layout.paddle_top + CHIP_DROP
    x = now.layout.clear_of_rails(x, CHIP * len(running)) - CHIP * (len(running) - 1) / 2
    for name, timer in running.items():
        stamps.put(capsule_texture(name, now.hues), x, y - 1, size=0.6)
        colour, bar = capsule_colour(name, now.hues), Rect.around(x, y + 10, CHIP - 10, 3)
        if timer.left < ENDING:
            colour = WHITE.mixed(colour, hud.pulse(2 * now.time, now.calm))
        canvas.box(bar.inset(-1), BLACK.faded(0.6), 2)
        canvas.box(bar._replace(width=bar.width * min(timer.left / max(timer.full, 1), 1)), colour)
        x += CHIP


def draw_beam(canvas: Canvas, now: Moment) -> None:
    """Draw the field's roof. Its trim shows how much is cleared, or the wait for lightning."""
    state, beam, palette = now.play.state, now.layout.beam, now.palette
    share, colour = 1 - state.remaining / max(state.to_break, 1), palette.accent
    if wait := stall_assist.lightning(now.play):
        share, colour = 1 - wait.left / wait.full, theme.ACCENT.mixed(WHITE, 0.5)
    trim = Rect(beam.x, beam.bottom - TRIM, beam.width, TRIM)
    canvas.fill(beam, palette.frame.mixed(theme.FIELD, 0.8).mixed(BLACK, 0.2))
    canvas.fill(trim, palette.frame)
    canvas.fill(trim._replace(width=trim.width * max(share, 0)), colour)
