"""The cards of a cleared level, on which its stars land one by one, and of a lost game."""

from functools import partial

from brickout.games.breakout.events import LevelFinished
from brickout.games.breakout.stats import TICK_RATE
from brickout.games.campaign.rules import CampaignState
from brickout.i18n import _
from brickout.storage.records import Help
from brickout.ui import theme
from brickout.ui.art.stars import STAR_RULES, star_texture
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.outlines import polar
from brickout.ui.drawing.stamps import show
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import ENDING_DELAY
from brickout.ui.scenes.breakout import noises
from brickout.ui.scenes.breakout.wall import overshoot
from brickout.ui.sound import sounds
from brickout.ui.theme import CANVAS
from brickout.ui.widgets import hud, listing, panels
from brickout.ui.widgets.card import Card

STAR_SIZE = 92
LANDINGS = (0.15, 0.45, 0.75)  # seconds after the card appears
LANDING_SECONDS = 0.35
PLATE = Rect.around(CANVAS.centre_x, 506, 680, 128)


def cleared_card(result: LevelFinished, name: str, calm: bool, had: Help | None) -> Card:
    """Make a cleared level's card. Where `had` is None no stars are kept, and none are shown."""
    won = (result.cleared, result.under_par, result.flawless)
    helped = had is not None and any(had)
    perfect = all(won) and had is not None and not helped
    return Card(
        _("Perfect!") if perfect else _("Level cleared"),
        kicker=name,
        text=_("Silver stars: {help}").format(help=listing.star_marks(had))
        if had and helped
        else "",
        stats=(
            (_("Time"), hud.clock(result.seconds)),
            (_("Par"), hud.clock(result.par)),
            (_("Best combo"), f"{result.best_combo}"),
            (_("Points"), f"+{result.score:,}"),
        ),
        colour=theme.GOLD if perfect else theme.GOOD,
        picture=partial(_draw_stars, won, helped, calm) if had else None,
        staging=partial(_draw_cleared, calm),
        delay=ENDING_DELAY,
        sound=noises.chimes(list(LANDINGS[: result.stars if had else 1])),
        ends_level=True,
    )


def game_over_card(state: CampaignState, level_name: str) -> Card:
    return Card(
        _("Game over"),
        kicker=level_name,
        stats=totals(state),
        colour=theme.DANGER,
        delay=ENDING_DELAY,
        sound=sounds.LOSE,
    )


def totals(state: CampaignState) -> tuple[tuple[str, str], ...]:
    return (
        (_("Level"), f"{state.stage}"),
        (_("Time played"), hud.clock(state.ticks // TICK_RATE)),
        (_("Score"), f"{state.score:,}"),
    )


def draw_heading(canvas: Canvas, card: Card, y: float, arrived: float) -> None:
    """Write a card's kicker and title straight on the scene. They drop in as `arrived` nears 1."""
    x, y, room = CANVAS.centre_x, y - 30 * (1 - overshoot(arrived)), PLATE.width + 120
    kicker, ink = card.kicker.upper(), theme.TEXT.faded(arrived)
    canvas.text(kicker, x, y - 60, theme.STRONG, ink, Align.CENTRE, room, shadow=2)
    ink = card.colour.faded(arrived)
    panels.draw_title(canvas, card.title, x, y, ink, theme.MARQUEE, Align.CENTRE, room)


def draw_stats(canvas: Canvas, card: Card, plate: Rect) -> Rect:
    """Draw a card's text and figures on a plate, and return the strip at its foot for a prompt."""
    more = 34 if card.text else 0
    slab = plate._replace(y=plate.y - more, height=plate.height + more)
    panels.draw_panel(canvas, slab, theme.FIELD)
    canvas.box(Rect.around(slab.centre_x, slab.y, 120, 4), card.colour, 2)
    canvas.text(card.text, slab.centre_x, slab.y + 26, theme.SMALL, align=Align.CENTRE)
    inside = plate.inset(theme.GAP, 18)
    for column, (label, value) in zip(inside.columns(len(card.stats)), card.stats, strict=True):
        hud.draw_stat(canvas, label, value, column.centre_x, column.y, align=Align.CENTRE)
    return Rect(inside.x, inside.bottom - 20, inside.width, 24)


def _draw_cleared(calm: bool, canvas: Canvas, card: Card, age: float) -> Rect:
    """Use the emptied field itself, with no dialog."""
    draw_heading(canvas, card, 190, 1 if calm else 4 * age + 0.2)
    if card.picture:
        card.picture(canvas, PLATE._replace(y=254), age)
    return draw_stats(canvas, card, PLATE)


def _draw_stars(
    won: tuple[bool, ...], helped: bool, calm: bool, canvas: Canvas, rect: Rect, age: float
) -> None:
    landings, shine = iter(LANDINGS), theme.MUTED if helped else theme.GOLD
    for column, rule, earned in zip(rect.inset(70, 0).columns(3), STAR_RULES, won, strict=True):
        x, y = column.centre_x, column.y + STAR_SIZE / 2
        progress = (age - next(landings)) / LANDING_SECONDS if earned else 0
        if progress < 1:
            show(canvas, star_texture(STAR_SIZE, False), x, y)
        if progress > 0:
            canvas.disc(x, y + 4, 72, shine.faded(0.3 * min(progress, 1)), softness=60)
            star = star_texture(STAR_SIZE, True, helped)
            show(canvas, star, x, y, 1 if calm else overshoot(progress))
        if 0.4 < progress < 1.6 and not calm:
            out = (progress - 0.4) / 1.2
            for angle in range(18, 360, 36):
                ends = polar(x, y + 4, 44 + 34 * out, angle), polar(x, y + 4, 58 + 20 * out, angle)
                canvas.line(*ends[0], *ends[1], shine.faded(1 - out), 3)
        ink = theme.TEXT if progress > 0 else theme.MUTED.faded(0.7)
        canvas.text(_(rule), x, column.y + STAR_SIZE + 20, theme.SMALL, ink, Align.CENTRE)
