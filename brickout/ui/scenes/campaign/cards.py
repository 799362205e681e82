"""The cards of a cleared level, on which its stars land one by one, and of the two endings."""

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
from brickout.ui.scenes.campaign.wall import overshoot
from brickout.ui.sound import sounds
from brickout.ui.widgets import hud, listing
from brickout.ui.widgets.card import Card

STAR_SIZE = 92
LANDINGS = (0.15, 0.45, 0.75)  # seconds after the card appears
LANDING_SECONDS = 0.35
ROCKET_SECONDS = 1.5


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
        picture_height=148,
        delay=ENDING_DELAY,
        sound=noises.chimes(list(LANDINGS[: result.stars if had else 1])),
        ends_level=True,
    )


def victory_card(state: CampaignState, set_name: str, calm: bool, stars_kept: bool) -> Card:
    text = _("That was the last level. Any of them can be played again for its stars.")
    return Card(
        _("Victory"),
        kicker=set_name,
        text=text if stars_kept else "",
        stats=_totals(state),
        colour=theme.GOLD,
        picture=partial(_draw_fireworks, calm),
        picture_height=130,
        sound=noises.VICTORY,
    )


def game_over_card(state: CampaignState, level_name: str) -> Card:
    return Card(
        _("Game over"),
        kicker=level_name,
        stats=_totals(state),
        colour=theme.DANGER,
        delay=ENDING_DELAY,
        sound=sounds.LOSE,
    )


def _totals(state: CampaignState) -> tuple[tuple[str, str], ...]:
    return (
        (_("Level"), f"{state.stage}"),
        (_("Time played"), hud.clock(state.ticks // TICK_RATE)),
        (_("Score"), f"{state.score:,}"),
    )


def _draw_fireworks(calm: bool, canvas: Canvas, rect: Rect, age: float) -> None:
    for index, (column, hue) in enumerate(zip(rect.columns(6), theme.HUES, strict=True)):
        progress = 0.4 if calm else (age / ROCKET_SECONDS + index * 0.38) % 1
        out, colour = 52 * (1 - (1 - progress) ** 3), hue.faded(2 * (1 - progress))
        x, y = column.centre_x, column.centre_y + (8 if index % 2 else -14) + 12 * progress**2
        for angle in range(0, 360, 24):
            canvas.line(*polar(x, y, out * 0.72, angle), *polar(x, y, out, angle), colour, 2.5)
            canvas.disc(
                *polar(x, y, out * 0.5, angle + 12), 1.8, theme.WHITE.mixed(colour, progress)
            )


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
