"""Makes the campaign's cards: of a cleared level, of a world's end, of victory and of a loss."""

import math
from collections.abc import Sequence
from functools import partial

from brickout.games.breakout.events import LevelFinished
from brickout.games.breakout.stats import TICK_RATE
from brickout.games.campaign.rules import CampaignState
from brickout.i18n import _
from brickout.levels.bundled import CAMPAIGN_NAME, WORLD_TITLES
from brickout.levels.model import Level, WorldName
from brickout.storage.records import Help
from brickout.ui import theme
from brickout.ui.art.palettes import palette_of, world_of
from brickout.ui.art.stars import STAR_RULES, star_texture
from brickout.ui.art.thumbnail import draw_thumbnail
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.outlines import overshoot, polar
from brickout.ui.drawing.stamps import show
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import ENDING_DELAY
from brickout.ui.scenes.breakout import noises
from brickout.ui.sound import sounds
from brickout.ui.theme import CANVAS, Hues
from brickout.ui.widgets import hud, listing
from brickout.ui.widgets.card import Card
from brickout.ui.widgets.celebration import draw_celebration, draw_cup
from brickout.ui.widgets.staging import draw_defeat, draw_heading, draw_journey, draw_stats

STAR_SIZE = 92
LANDINGS = (0.15, 0.45, 0.75)  # seconds after the card appears
LANDING_SECONDS = 0.35
JOURNEYS = range(2, 101)  # the lengths of a set for which a lost game shows a brick a level
PLATE = Rect.around(CANVAS.centre_x, 506, 680, 128)


def cleared_card(result: LevelFinished, name: str, had: Help | None) -> Card:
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
        picture=partial(_draw_stars, won, helped) if had else None,
        staging=_draw_cleared,
        delay=ENDING_DELAY,
        sound=noises.chimes(list(LANDINGS[: result.stars if had else 1])),
        ends_level=True,
    )


def game_over_card(state: CampaignState, level_name: str, worlds: list[WorldName]) -> Card:
    """Make a lost game's card, which shows how far it got through the levels' `worlds`."""
    colours = [palette_of(world).accent for world in worlds]
    return Card(
        _("Game over"),
        kicker=level_name,
        stats=_totals(state),
        colour=theme.DANGER,
        delay=ENDING_DELAY,
        sound=sounds.LOSE,
        picture=partial(draw_journey, colours, state.stage) if len(worlds) in JOURNEYS else None,
        staging=draw_defeat,
    )


def world_card(
    state: CampaignState, levels: Sequence[Level], coming: WorldName, hues: Hues
) -> Card:
    """Make the card on which a world's levels parade once more."""
    world = world_of(state.level, state.stage)
    return Card(
        _("{world} complete").format(world=_(WORLD_TITLES[world])),
        kicker=_(CAMPAIGN_NAME),
        text=_("Next: {world}").format(world=_(WORLD_TITLES[coming])),
        stats=_totals(state),
        colour=palette_of(world).accent,
        sound=noises.VICTORY,
        staging=partial(draw_celebration, partial(_draw_parade, levels), hues),
    )


def victory_card(state: CampaignState, set_name: str, keeps_stars: bool, hues: Hues) -> Card:
    text = _("That was the last level. Any of them can be played again for its stars.")
    return Card(
        _("Victory"),
        kicker=set_name,
        text=text if keeps_stars else "",
        stats=_totals(state),
        colour=theme.GOLD,
        sound=noises.VICTORY,
        staging=partial(draw_celebration, draw_cup, hues),
    )


def _totals(state: CampaignState) -> tuple[tuple[str, str], ...]:
    return (
        (_("Level"), f"{state.stage}"),
        (_("Time played"), hud.clock(state.ticks // TICK_RATE)),
        (_("Score"), f"{state.score:,}"),
    )


def _draw_parade(levels: Sequence[Level], hues: Hues, canvas: Canvas, age: float) -> None:
    """Let the levels' pictures rise one by one, and float in two rows."""
    places = Rect(200, 196, 880, 290).grid(math.ceil(len(levels) / 2), len(levels))
    for index, (level, place) in enumerate(zip(levels, places, strict=True)):
        if (size := overshoot((age - 0.14 * index) / 0.45)) > 0.1:
            y = place.centre_y + 6 * math.sin(1.4 * age + index) + 60 * (1 - size)
            rect = Rect.around(place.centre_x, y, 156 * size, 108 * size)
            canvas.box(rect.inset(-4), palette_of(level.world).accent, 6, outline=5)
            draw_thumbnail(canvas, level, rect, hues)


def _draw_cleared(canvas: Canvas, card: Card, age: float) -> Rect:
    """Use the emptied field itself, with no dialog."""
    draw_heading(canvas, card, 190, 4 * age + 0.2)
    if card.picture:
        card.picture(canvas, PLATE._replace(y=254), age)
    return draw_stats(canvas, card, PLATE)


def _draw_stars(
    won: tuple[bool, ...], helped: bool, canvas: Canvas, rect: Rect, age: float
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
            show(canvas, star, x, y, overshoot(progress))
        if 0.4 < progress < 1.6:
            out = (progress - 0.4) / 1.2
            for angle in range(18, 360, 36):
                ends = polar(x, y + 4, 44 + 34 * out, angle), polar(x, y + 4, 58 + 20 * out, angle)
                canvas.line(*ends[0], *ends[1], shine.faded(1 - out), 3)
        ink = theme.TEXT if progress > 0 else theme.MUTED.faded(0.7)
        canvas.text(_(rule), x, column.y + STAR_SIZE + 20, theme.SMALL, ink, Align.CENTRE)
