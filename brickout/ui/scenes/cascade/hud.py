"""The read-outs: the run's progress over the field, and the build under it."""

import math
from collections.abc import Container, Mapping

from brickout.games.breakout.state import Phase
from brickout.games.cascade.perk import Unit
from brickout.games.cascade.perks import PERKS
from brickout.games.cascade.state import CascadeState, Medal
from brickout.games.cascade.tuning import COLLAPSE_AT, SECOND, STAGES, has_boss
from brickout.i18n import _
from brickout.ui import theme
from brickout.ui.art.perks import SMALL, icon, medal_icon, perk_colour
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.rect import Rect
from brickout.ui.scenes.cascade.markings import Now
from brickout.ui.theme import CANVAS, CAPTION, GOLD, MUTED, STRONG, TEXT, WHITE
from brickout.ui.widgets import hud

STRIP = CANVAS._replace(height=32)
BUILD_Y, BUILD_WIDTH, SLOT = 657, 1240, 42
POP_SECONDS = 0.35
LONG_REST = 3 * SECOND  # a perk that rests for longer is dimmed, and shows its wait
RESTING = WHITE.mixed(theme.BLACK, 0.6)


def draw_strip(canvas: Canvas, now: Now, stamps: Stamps) -> None:
    play, state, accent, y = now.play, now.play.state, now.palette.accent, 14
    canvas.fill(STRIP, theme.FIELD)
    for stage in range(1, len(STAGES) + 1):
        ink = WHITE if stage == state.stage else accent if stage < state.stage else theme.LINE
        x, boss = 8 + 14 * stage + 8 * ((stage - 1) // 4), has_boss(stage)
        canvas.box(Rect.around(x, y, 10, 10 if boss else 7), ink, 1.5, angle=boss * math.pi / 4)
    canvas.text(_(play.act.title).upper(), 214, y, CAPTION, accent, width=130)
    canvas.box(Rect.around(372, y, 16, 9), accent, 2)
    hud.draw_digits(canvas, f"{play.to_break:,}", 386, y, CAPTION, TEXT)
    hud.draw_digits(canvas, f"{state.score:,}", STRIP.centre_x, y, STRONG, GOLD, Align.CENTRE)
    if state.sparks.count:
        for across, down in (0, -4), (-5, 3), (5, 3):
            canvas.disc(800 + across, y + down, 2.6, theme.ACCENT)
        hud.draw_digits(canvas, f"{state.sparks.count:,}", 816, y, STRONG, theme.ACCENT)
    for life in range(max(state.lives, 1)):
        ink = theme.DANGER if state.lives <= 1 or state.phase is Phase.MISSED else WHITE
        canvas.disc(1046 - 17 * life, y, 6, ink, outline=0 if state.lives else 2)
    medals = play.medals()
    par = canvas.text(f"/ {hud.clock(play.par)}", 1170, y, CAPTION, MUTED, Align.RIGHT)
    clock, ink = hud.clock(-(-state.clock // SECOND)), TEXT if Medal.QUICK in medals else MUTED
    canvas.text(clock, par.x - 5, y, CAPTION, ink, Align.RIGHT)
    for index, medal in enumerate(Medal):
        stamps.put(medal_icon(medal, medal in medals), 1196 + 27 * index, y, size=0.58)
    stamps.draw(canvas)
    trim = Rect(0, STRIP.bottom - 3, STRIP.width, 3)
    share = 1 - play.to_break / max(state.laid * (100 - COLLAPSE_AT) / 100, 1)
    canvas.fill(trim, theme.RAISED)
    canvas.box(trim._replace(width=0 if play.duel else trim.width * share), accent)


def draw_build(
    canvas: Canvas, now: Now, stamps: Stamps, acted: Mapping[str, float], lit: Container[str] = ()
) -> None:
    """Draw the perks held in a row. One jumps as it acts, and those in `lit` stand out."""
    state = now.play.state
    slot = min(SLOT, BUILD_WIDTH / max(len(state.perks), 1))
    x = CANVAS.centre_x - slot * (len(state.perks) - 1) / 2
    for name, rank in state.perks.items():
        colour = perk_colour(name, now.hues)
        pop = max(1 - (now.time - acted.get(name, -math.inf)) / POP_SECONDS, name in lit)
        if pop:
            canvas.disc(x, BUILD_Y, slot * 0.62, colour.faded(0.8 * pop), softness=10)
        share, tint = _readiness(state, name)
        size = (slot - 8) / SMALL * (1 + (0 if now.calm else 0.24 * pop))
        stamps.put(icon(name, now.hues), x, BUILD_Y - 1, size=size, tint=tint)
        if share < 1:
            hud.draw_meter(canvas, Rect.around(x, BUILD_Y + 20, slot - 10, 3), share, colour)
        else:
            draw_ranks(canvas, x, BUILD_Y + 20, 8, rank, PERKS[name].ranks, colour)
        x += slot
    stamps.draw(canvas)


def draw_ranks(
    canvas: Canvas, x: float, y: float, size: float, rank: int, ranks: int, colour: theme.Colour
) -> None:
    """Draw a small brick for each rank of a perk, lit for those that are held."""
    for pip in range(ranks):
        place = Rect.around(x + (pip - (ranks - 1) / 2) * size * 1.25, y, size, size * 0.4)
        canvas.box(place, colour if pip < rank else theme.LINE, size / 8)


def _readiness(state: CascadeState, name: str) -> tuple[float, theme.Colour]:
    """Give how near a slow perk is to acting, from 0 to 1, and the tint of its icon."""
    perk = PERKS[name]
    value = perk.values[state.perks[name] - 1]
    if perk.unit is Unit.GEMS:
        return state.saved / value, WHITE
    rest = value * SECOND if perk.unit is Unit.WAIT else perk.rest
    wait = state.rested.get(name, 0) - state.played
    return (max(1 - wait / rest, 0), RESTING) if rest > LONG_REST and wait > 0 else (1, WHITE)
