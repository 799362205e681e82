"""Draws the read-outs: the run's progress over the field, and the build under it."""

import math
from collections.abc import Container, Mapping
from functools import partial

from brickout.games.cascade.perk import Unit
from brickout.games.cascade.perks import PERKS
from brickout.games.cascade.state import CascadeState, Medal
from brickout.games.cascade.tuning import COLLAPSE_AT, ROUNDS, ROUNDS_AN_ACT, SECOND, has_boss
from brickout.i18n import _
from brickout.ui import theme
from brickout.ui.art.perks import SMALL, icon, medal_icon, perk_colour
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.rect import Rect
from brickout.ui.scenes.cascade.markings import Now
from brickout.ui.theme import CANVAS, CAPTION, GOLD, MUTED, STRONG, TEXT, WHITE
from brickout.ui.widgets import hud

STRIP, STRIP_Y = CANVAS._replace(height=32), 14
BUILD_Y, BUILD_WIDTH, SLOT = 657, 1240, 42
POP_SECONDS = 0.35
LONG_REST = 3 * SECOND  # a perk that rests for longer is dimmed, and shows its wait
RESTING = WHITE.mixed(theme.BLACK, 0.6)


def draw_strip(canvas: Canvas, now: Now, stamps: Stamps) -> None:
    """Draw the strip over the field, and put its medals among the stamps."""
    play, state, accent = now.play, now.play.state, now.palette.accent
    medals, seconds = play.medals(), -(-state.clock // SECOND)
    lasting = state.stage, _(play.act.title), accent, state.lives, seconds, play.par
    canvas.keep(lasting, partial(_draw_lasting, canvas, *lasting))
    canvas.digits(f"{play.to_break:,}", 386, STRIP_Y, CAPTION, TEXT)
    canvas.digits(f"{state.score:,}", STRIP.centre_x, STRIP_Y, STRONG, GOLD, Align.CENTRE)
    if state.sparks.count:
        for across, down in (0, -4), (-5, 3), (5, 3):
            canvas.disc(800 + across, STRIP_Y + down, 2.6, theme.ACCENT)
        canvas.digits(f"{state.sparks.count:,}", 816, STRIP_Y, STRONG, theme.ACCENT)
    for index, medal in enumerate(Medal):
        stamps.put(medal_icon(medal, medal in medals), 1196 + 27 * index, STRIP_Y, size=0.58)
    if not play.duel:  # a boss has a bar of its own
        share = 1 - play.to_break / max(state.laid * (100 - COLLAPSE_AT) / 100, 1)
        canvas.box(Rect(0, STRIP.bottom - 3, STRIP.width * share, 3), accent)


def _draw_lasting(
    canvas: Canvas, stage: int, act: str, accent: theme.Colour, lives: int, seconds: int, par: int
) -> None:
    """Draw what changes at most once a second: the rounds, the lives and the clock."""
    for each in range(1, ROUNDS + 1):
        ink = WHITE if each == stage else accent if each < stage else theme.LINE
        x, boss = 8 + 14 * each + 8 * ((each - 1) // ROUNDS_AN_ACT), has_boss(each)
        canvas.box(
            Rect.around(x, STRIP_Y, 10, 10 if boss else 7), ink, 1.5, angle=boss * math.pi / 4
        )
    canvas.text(act.upper(), 214, STRIP_Y, CAPTION, accent, width=130)
    if has_boss(stage):
        canvas.box(Rect.around(372, STRIP_Y, 11, 11), theme.DANGER, 2, angle=math.pi / 4)
    else:
        canvas.box(Rect.around(372, STRIP_Y, 16, 9), accent, 2)
    for life in range(max(lives, 1)):
        ink = theme.DANGER if lives <= 1 else WHITE
        canvas.disc(1046 - 17 * life, STRIP_Y, 6, ink, outline=0 if lives else 2)
    limit = canvas.text(f"/ {hud.clock(par)}", 1170, STRIP_Y, CAPTION, MUTED, Align.RIGHT)
    ink = TEXT if seconds <= par else MUTED
    canvas.text(hud.clock(seconds), limit.x - 5, STRIP_Y, CAPTION, ink, Align.RIGHT)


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
    perk = PERKS[name].tuned(state.tuning)
    value = perk.values[state.perks[name] - 1]
    if perk.unit is Unit.GEMS:
        return state.saved / value, WHITE
    rest = value * SECOND if perk.unit is Unit.WAIT else perk.rest
    wait = state.rested.get(name, 0) - state.played
    return (max(1 - wait / rest, 0), RESTING) if rest > LONG_REST and wait > 0 else (1, WHITE)
