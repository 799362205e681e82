"""Puts a run into words and pictures: how far it came, its build, and what each perk broke."""

import arcade

from brickout.errors import BrickoutError
from brickout.games.cascade.perks import PERKS
from brickout.games.cascade.tuning import ROUNDS, STARTERS
from brickout.games.protocol import Status
from brickout.i18n import N_, _
from brickout.storage.runs import Run
from brickout.ui import theme
from brickout.ui.art.perks import icon, perk_colour
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.rect import Rect
from brickout.ui.services import Services
from brickout.ui.theme import CAPTION, GAP, GAP_L, GOLD, MUTED, SMALL, STRONG, TEXT, WHITE, Hues
from brickout.ui.widgets import hud, listing, panels

BAR_ROW, ICON_GAP = 36, 40
# What breaks bricks, besides perks.
OWN_SOURCES = {
    "lead": N_("Lead ball"),
    "surge": N_("Surge"),
    "flare": N_("Flare"),
    "collapse": N_("Collapse"),
}


def outcome(run: Run) -> str:
    if run.status is Status.WON:
        return _("Victory")
    return _("Round {stage} of {stages}").format(stage=run.stage, stages=ROUNDS)


def tier_name(tier: int) -> str:
    return _("Tier {tier}").format(tier=tier)


def setting(run: Run) -> str:
    """Name all that was set before a run began."""
    daily = f"{_('Daily run')} {run.daily}" if run.daily else ""
    starter = _(STARTERS[run.starter].effect.title) if run.starter in STARTERS else ""
    words = daily, tier_name(run.tier), starter, listing.party(run.party), _("Slowed") * run.slowed
    return listing.SEPARATOR.join(filter(None, words))


def copy_code(services: Services, run: Run) -> None:
    if not run.code:
        raise BrickoutError(_("This run has no code."))
    arcade.get_window().set_clipboard_text(run.code)
    services.notices.notify(_("Copied {code}").format(code=run.code))


def draw_run(canvas: Canvas, rect: Rect, run: Run, hues: Hues, grown: float = 1) -> None:
    """Draw a run on a panel. Its bars have the share `grown` of their lengths."""
    panels.draw_panel(canvas, rect)
    inside, stamps = rect.inset(GAP_L, GAP), Stamps()
    stats = (
        (_("Score"), f"{run.score:,}", GOLD),
        (_("Time"), hud.clock(run.seconds), TEXT),
        (_("Bricks"), f"{sum(run.broke.values()):,}", TEXT),
        (_("Most balls"), f"{run.most_balls:,}", theme.ACCENT),
    )
    for column, (label, value, ink) in zip(inside.columns(len(stats)), stats, strict=True):
        hud.draw_stat(canvas, label, value, column.centre_x, inside.y + 4, ink, Align.CENTRE)
    held = [name for name in run.perks if name in PERKS]
    gap = min(ICON_GAP, inside.width / max(len(held), 1))
    for index, name in enumerate(held):
        x = inside.centre_x + gap * (index - (len(held) - 1) / 2)
        stamps.put(icon(name, hues), x, inside.y + 92, size=(gap - 3) / 44)
    bars = Rect(inside.x, inside.y + 122, inside.width, inside.height - 122 - 40)
    _draw_bars(canvas, bars, run, hues, grown, stamps)
    stamps.draw(canvas)
    y = inside.bottom - 14
    canvas.text(_("Seed {seed}").format(seed=run.seed), inside.x, y, SMALL, MUTED)
    code = canvas.text(run.code, inside.right, y, STRONG, TEXT, Align.RIGHT)
    if run.code:
        canvas.text(_("Code").upper(), code.x - GAP, y, CAPTION, MUTED, Align.RIGHT)


def _draw_bars(
    canvas: Canvas, rect: Rect, run: Run, hues: Hues, grown: float, stamps: Stamps
) -> None:
    """Draw a bar for each thing that broke bricks, in two columns if there are many."""
    sources = [name for name in run.broke if name in PERKS or name in OWN_SOURCES]
    sources.sort(key=lambda name: -run.broke[name])
    rows = int(rect.height / BAR_ROW)
    count = 1 + (len(sources) > rows)
    if len(sources) > rows * count:
        count += 1
    columns = rect.columns(count, GAP_L)
    for index, name in enumerate(sources[: rows * count]):
        column, colour = columns[index // rows], perk_colour(name, hues)
        y, x = column.y + (index % rows + 0.5) * BAR_ROW, column.x + 40
        if name in PERKS:
            stamps.put(icon(name, hues), column.x + 16, y, size=0.7)
        else:
            colour = WHITE if name == "lead" else colour
            canvas.disc(column.x + 16, y, 9, colour)
        number = canvas.text(
            f"{run.broke[name]:,}", column.right, y - 6, CAPTION, MUTED, Align.RIGHT
        )
        title = _(PERKS[name].title if name in PERKS else OWN_SOURCES[name])
        canvas.text(title, x, y - 6, CAPTION, TEXT, width=number.x - x)
        share = grown * run.broke[name] / max(run.broke[sources[0]], 1)
        hud.draw_meter(canvas, Rect(x, y + 6, column.right - x, 7), share, colour)
