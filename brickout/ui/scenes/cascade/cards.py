"""Draws the card of a perk, the pick between rounds, and the moment in which two perks fuse."""

import math
from collections.abc import Mapping

import numpy as np

from brickout.games.cascade.perk import FAMILY_TITLES, Perk
from brickout.games.cascade.perks import PERKS, fusions_of, partners
from brickout.games.cascade.state import CascadeState, Medal
from brickout.games.cascade.tuning import ROUNDS, has_boss
from brickout.i18n import N_, _
from brickout.ui import theme, typeset
from brickout.ui.art.perks import LARGE, UNKNOWN, blank_icon, icon, medal_icon, perk_colour
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.outlines import overshoot, polar
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.drawing.streaks import draw_ring, draw_streaks
from brickout.ui.rect import Rect
from brickout.ui.scenes.cascade.hud import draw_ranks
from brickout.ui.scenes.cascade.markings import Now
from brickout.ui.theme import CANVAS, CAPTION, FIELD, GOLD, MUTED, SMALL, TEXT, WHITE, Colour, Hues
from brickout.ui.widgets import panels

WIDTH, HEIGHT, GAP, TOP = 280, 436, 22, 182
OUTLOOK = Rect(48, 38, CANVAS.width - 96, 28)  # its top and its foot are the middles of two lines
NAME, SENTENCE = theme.STRONG._replace(size=27), theme.BODY._replace(size=18)
DEAL_SECONDS, DEAL_GAP = 0.35, 0.09  # for a card to arrive, and from one card to the next
MEETING, FUSION_SECONDS = 0.7, 2.6  # until the halves meet, and in all
MOST_PARTNERS = 4  # icons on a card
MEDAL_WORDS = {
    Medal.QUICK: N_("Quick"),
    Medal.SHARP: N_("Few wasted shots"),
    Medal.FLAWLESS: N_("No life lost"),
}
_RAYS = np.arange(14) * math.tau / 14


def places_of(count: int) -> list[Rect]:
    """Lay out the cards of a pick."""
    width = count * (WIDTH + GAP) - GAP
    return Rect(CANVAS.centre_x - width / 2, TOP, width, HEIGHT).columns(count, GAP)


def numbers_of(perk: Perk, before: int, after: int, stage: int) -> str:
    """Put a perk's number into words, at one rank or as it changes from one to another."""
    values = (perk.shown(rank, stage) for rank in dict.fromkeys((before, after)) if rank)
    return _(perk.unit).format(n=" → ".join(values))


def draw_blank(canvas: Canvas, rect: Rect, colour: Colour, lit: bool, time: float) -> None:
    """Draw a card with nothing on it yet. Light falls from its top, and rays turn if it is lit."""
    rim = colour if lit else colour.mixed(theme.PANEL, 0.6)
    for end in rect.y, rect.bottom - 24:
        canvas.box(Rect(rect.x, end, rect.width, 24), rim, 10)
    canvas.fill(rect.inset(0, 10), rim)
    for index, band in enumerate(rect.inset(3, 7).rows(36)):
        glow = (0.36 if lit else 0.16) * max(1 - index / 20, 0) ** 2
        canvas.fill(band, theme.BACKGROUND.mixed(theme.PANEL, 0.5 * lit).mixed(colour, glow))
    if lit:
        _draw_rays(canvas, rect.centre_x, rect.y + 104, 76, colour, time)


def draw_perk(
    canvas: Canvas,
    rect: Rect,
    perk: Perk,
    ranks: tuple[int, int],
    stage: int,
    hues: Hues,
    stamps: Stamps,
    offered: bool = False,
) -> None:
    """Fill in a card with a perk, as it goes from one rank to another, or to the same."""
    colour, x, inside = perk_colour(perk.name, hues), rect.centre_x, rect.inset(16)
    pale, (before, after) = colour.mixed(WHITE, 0.45), ranks
    canvas.text(_(FAMILY_TITLES[perk.family]).upper(), inside.x, rect.y + 26, CAPTION, pale)
    stamps.put(icon(perk.name, hues, LARGE), x, rect.y + 104)
    if perk.parents:
        tag, ink = _("Fusion"), GOLD
        for parent, side in zip(perk.parents, (-1, 1), strict=True):
            stamps.put(icon(parent, hues), x + side * 98, rect.y + 104)
            canvas.text(
                "▶" if side < 0 else "◀", x + side * 67, rect.y + 104, CAPTION, GOLD, Align.CENTRE
            )
    else:
        tag, ink = (_("Rank {rank}").format(rank=after), TEXT) if before else (_("New"), theme.GOOD)
        draw_ranks(canvas, x, rect.y + 174, 24, after, perk.ranks, colour)
    if perk.parents or offered:
        canvas.text(tag.upper(), inside.right, rect.y + 26, CAPTION, ink, Align.RIGHT)
    canvas.text(_(perk.title), x, rect.y + 206, NAME, TEXT, Align.CENTRE, inside.width, shadow=2)
    canvas.paragraph(
        _(perk.description), inside.x, rect.y + 230, inside.width, SENTENCE, TEXT, Align.CENTRE
    )
    canvas.box(Rect.around(x, rect.y + 348, inside.width, 30), FIELD.faded(0.7), 15)
    canvas.text(
        numbers_of(perk, before, after, stage), x, rect.y + 348, CAPTION, pale, Align.CENTRE
    )


def draw_partners(
    canvas: Canvas, rect: Rect, name: str, held: Mapping[str, int], hues: Hues, stamps: Stamps
) -> None:
    """Say at a card's foot which held perks it fuses or works with, or else that it can fuse."""
    to_come = [each for each in fusions_of(name) if each.name not in held]
    halves = [half for each in to_come for half in each.parents if half != name]
    names = [each.name for each in partners(name, dict(held)) if each.name != name]
    if fusing := [half for half in halves if half in held]:
        label, ink, names = _("At full rank, fuses with"), GOLD, fusing
    elif names and not PERKS[name].parents:
        label, ink = _("Works with"), MUTED
    else:
        if halves:  # the shape of the plate gives away the other half's family, and no more
            hint, unknown = (
                _("Fuses with another perk"),
                blank_icon(PERKS[halves[0]].family, UNKNOWN),
            )
            canvas.text(hint, rect.centre_x, rect.y + 379, SMALL, MUTED, Align.CENTRE)
            stamps.put(unknown, rect.centre_x, rect.y + 407, size=0.68)
        return
    canvas.text(label, rect.centre_x, rect.y + 379, SMALL, ink, Align.CENTRE)
    title = _(PERKS[names[0]].title) if len(names) == 1 else ""
    width = 34 * len(names[:MOST_PARTNERS]) + typeset.width_of(title, CAPTION)
    x = rect.centre_x - width / 2
    for each in names[:MOST_PARTNERS]:
        stamps.put(icon(each, hues), x + 15, rect.y + 407, size=0.68)
        x += 34
    canvas.text(title, x + 2, rect.y + 407, CAPTION, TEXT)


def draw_pick(canvas: Canvas, now: Now, age: float, stamps: Stamps) -> None:
    """Draw the offers, which were dealt `age` seconds ago, under the round's medals."""
    state = now.play.state
    with canvas.whole_window() as window:
        canvas.box(window, FIELD.faded(0.8 if now.calm or age > 1 else min(0.3 + 2 * age, 0.8)))
    _draw_heading(canvas, state, stamps)
    _draw_outlook(canvas, state)
    for index, (name, rect) in enumerate(
        zip(state.offers, places_of(len(state.offers)), strict=True)
    ):
        arrived = 1 if now.calm else (age - index * DEAL_GAP) / DEAL_SECONDS
        if arrived <= 0:
            continue
        perk, rank = PERKS[name].tuned(state.tuning), state.perks.get(name, 0)
        lit = index == state.cursor
        rect = rect.moved(0, round(120 * (1 - overshoot(arrived))) - 12 * lit)
        colour = GOLD if perk.parents else perk_colour(name, now.hues)
        if lit or perk.parents:
            _draw_halo(canvas, rect, colour, now.ambient if perk.parents else None)
        draw_blank(canvas, rect, colour, lit, now.ambient)
        draw_perk(canvas, rect, perk, (rank, rank + 1), state.stage + 1, now.hues, stamps, True)
        draw_partners(canvas, rect, name, state.perks, now.hues, stamps)
        canvas.disc(rect.centre_x, rect.y, 15, colour if lit else theme.RAISED)
        ink = FIELD if lit else MUTED
        canvas.text(f"{index + 1}", rect.centre_x, rect.y, CAPTION, ink, Align.CENTRE)
        stamps.draw(canvas)


def draw_fusion(canvas: Canvas, now: Now, perk: Perk, age: float, stamps: Stamps) -> None:
    """Whirl a fusion's halves together, and show what comes of them."""
    x, y, colour = CANVAS.centre_x, 270, perk_colour(perk.name, now.hues)
    opacity = min(3 * (FUSION_SECONDS - age), 1)
    with canvas.whole_window() as window:
        canvas.box(window, FIELD.faded(0.86 * opacity))
    if age < MEETING and not now.calm:
        left = 1 - (age / MEETING) ** 2
        for parent, side in zip(perk.parents, (90, 270), strict=True):
            for back in range(8, -1, -1):
                place = polar(x, y, 260 * left + 4 * back, side - 400 * left - 7 * back)
                canvas.disc(
                    *place, 40 - 4 * back, perk_colour(parent, now.hues).faded(0.3), softness=12
                )
            stamps.put(icon(parent, now.hues, LARGE), *place, size=0.5 + 0.5 * left)
        stamps.draw(canvas)
        return
    since = 1 if now.calm else age - MEETING
    for reach, ink in (900, GOLD), (600, colour), (380, WHITE):
        draw_ring(canvas, x, y, reach * (1 - math.exp(-2.5 * since)), 7, ink.faded(1 - since))
    _draw_rays(canvas, x, y, 150, GOLD.faded(opacity), now.ambient * 2)
    size = 1.6 * overshoot(0.4 + 2.5 * since)
    stamps.put(icon(perk.name, now.hues, LARGE), x, y, size=size, tint=WHITE.faded(opacity))
    stamps.draw(canvas)
    recipe = " + ".join(_(PERKS[parent].title) for parent in perk.parents)
    canvas.text(recipe, x, 84, theme.STRONG, MUTED.faded(opacity), Align.CENTRE)
    panels.draw_title(
        canvas, _(perk.title), x, 486, GOLD.faded(opacity), theme.MARQUEE, Align.CENTRE
    )
    canvas.text(_(perk.description), x, 552, theme.BODY, TEXT.faded(opacity), Align.CENTRE)


def _draw_heading(canvas: Canvas, state: CascadeState, stamps: Stamps) -> None:
    title, x, won = _("Pick a perk"), CANVAS.centre_x, state.results[-1].medals
    colour = GOLD
    if state.field.seats > 1:
        title = _("Player {number} picks").format(number=state.pickers[0] + 1)
        colour = theme.SEAT_COLOURS[state.pickers[0]]
    panels.draw_title(canvas, title, x, 48, colour, theme.BANNER, Align.CENTRE)
    widths = [typeset.width_of(_(MEDAL_WORDS[medal]), CAPTION) + 66 for medal in Medal]
    left = x - sum(widths) / 2 + 14
    for medal, width in zip(Medal, widths, strict=True):
        stamps.put(medal_icon(medal, medal in won), left + 15, 102, size=0.7)
        ink = TEXT if medal in won else theme.LINE.mixed(MUTED, 0.3)
        canvas.text(_(MEDAL_WORDS[medal]), left + 38, 102, CAPTION, ink)
        left += width
    if state.pickers.count(state.pickers[0]) > 1:
        reward, ink = _("All three medals: you pick twice."), GOLD
    elif len(won) == len(Medal):
        reward, ink = _("This is your second pick."), GOLD
    elif len(won) == len(Medal) - 1:
        reward, ink = _("Two medals earned a fourth card. All three earn a second pick."), MUTED
    else:
        reward, ink = _("Two medals earn a fourth card, and all three a second pick."), MUTED
    canvas.text(reward, x, 134, SMALL, ink, Align.CENTRE)
    stamps.draw(canvas)


def _draw_outlook(canvas: Canvas, state: CascadeState) -> None:
    """Say beside the heading what bears on a pick: the round to come, and the lives left."""
    coming, left, right = state.stage + 1, OUTLOOK.x, OUTLOOK.right
    title = _("Next: a boss") if has_boss(coming) else _("Next: a wall")
    canvas.text(title, left, OUTLOOK.y, theme.STRONG, theme.DANGER if has_boss(coming) else TEXT)
    place = _("Round {stage} of {stages}").format(stage=coming, stages=ROUNDS)
    canvas.text(place, left, OUTLOOK.bottom, SMALL, MUTED)
    ink = theme.DANGER if state.lives == 1 else TEXT
    lives = _("Lives left: {lives}").format(lives=state.lives)
    canvas.text(lives, right, OUTLOOK.y, theme.STRONG, ink, Align.RIGHT)
    for life in range(state.lives):
        canvas.disc(right - 6 - 17 * life, OUTLOOK.bottom, 6, ink)


def _draw_rays(
    canvas: Canvas, x: float, y: float, radius: float, colour: Colour, time: float
) -> None:
    turn, reach = _RAYS + time * 0.4, radius * (0.86 + 0.08 * (np.arange(len(_RAYS)) % 2))
    canvas.disc(x, y, radius * 1.1, colour.faded(0.5), softness=radius * 0.8)
    place = x + reach * np.cos(turn), y + reach * np.sin(turn)
    draw_streaks(canvas, place, (radius * 0.36, radius / 13), turn, colour, 0.55, softness=2)


def _draw_halo(canvas: Canvas, rect: Rect, colour: Colour, time: float | None) -> None:
    """Draw a glow round a card, as four strips. Given a time, specks of gold rise beside it."""
    for x in rect.x, rect.right:
        canvas.box(
            Rect.around(x, rect.centre_y, 36, rect.height + 20), colour.faded(0.6), 18, softness=24
        )
        if time is not None:
            done = (np.arange(16) * 0.618 + time * 0.3) % 1
            place = x + 11 * np.sin(done * 40 + x), rect.bottom - rect.height * done
            draw_streaks(canvas, place, (3, 10), 0, GOLD.mixed(WHITE, 0.5), np.sin(done * math.pi))
    for y in rect.y, rect.bottom:
        canvas.box(
            Rect.around(rect.centre_x, y, rect.width + 20, 36), colour.faded(0.6), 18, softness=24
        )
