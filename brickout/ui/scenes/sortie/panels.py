"""Draws Sortie's words: the two panels, the choice of craft, and its page of the guide."""

from collections.abc import Callable
from functools import partial

from brickout.games.sortie import Sortie
from brickout.games.sortie.tuning import HEIGHT, MAP_END, MAP_HEIGHT, SCROLL_STEPS, Kind
from brickout.i18n import N_, _
from brickout.ui import theme
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.stamps import Stamps, show
from brickout.ui.drawing.still import Still
from brickout.ui.rect import Rect
from brickout.ui.scenes.common.guide import GuideEntry, GuidePage
from brickout.ui.scenes.sortie import landscape, pictures
from brickout.ui.theme import GAP, GAP_L, GAP_S
from brickout.ui.widgets import hud, panels

CRAFT = (
    (N_("Kestrel"), N_("Twin cannon that fire straight ahead. Hits one target hardest.")),
    (N_("Condor"), N_("Slow, but its three angled guns sweep much of the sky.")),
    (N_("Swift"), N_("The fastest. Its missiles are few, but they home on the enemy.")),
)
FASTEST = 6  # pixels a tick, for the meter


def guide_page() -> GuidePage:
    def portrait(model: int, canvas: Canvas, area: Rect) -> None:
        show(canvas, pictures.craft(model, 1), area.centre_x, area.centre_y, 1.4)

    entries = (
        GuideEntry(_(name), _(text), partial(portrait, model))
        for model, (name, text) in enumerate(CRAFT)
    )
    return GuidePage(_("Craft"), tuple(entries), columns=1, picture_width=200)


def draw_status(canvas: Canvas, stamps: Stamps, panel: Rect, game: Sortie) -> None:
    state, inside = game.state, panel.inset(GAP_L)
    _draw_frame(canvas, panel)
    hud.draw_stat(canvas, _("Score"), f"{state.score:,}", inside.x, inside.y, theme.GOLD)
    hud.draw_stat(canvas, _("Shot down"), f"{state.downed:,}", inside.x, inside.y + 84)
    (name, text), top = CRAFT[state.craft], inside.y + 370
    colour = pictures.LIVERIES[state.craft]
    canvas.box(Rect(inside.x, inside.y + 164, inside.width, 2), theme.RAISED)
    stamps.put(pictures.craft(state.craft, game.frame), inside.centre_x, top - 100, size=1.25)
    hud.draw_stat(canvas, _("Craft"), _(name), inside.x, top, colour)
    canvas.paragraph(_(text), inside.x, top + 64, inside.width, theme.SMALL, theme.MUTED)
    hud.draw_stat(canvas, _("Speed"), "", inside.x, inside.bottom - 36)
    meter = Rect(inside.x, inside.bottom - 12, inside.width, 8)
    hud.draw_meter(canvas, meter, game.craft.speed / FASTEST, colour)


def draw_route(
    canvas: Canvas, stamps: Stamps, still: Still, panel: Rect, game: Sortie, hues: theme.Hues
) -> None:
    """Draw the chart of the route, and then the stamps, with any that were put before."""
    state, inside = game.state, panel.inset(GAP_L)
    _draw_frame(canvas, panel)
    sector = f"{state.stage} / {len(state.tuning.sectors)}"
    hud.draw_stat(canvas, _("Sector"), sector, inside.x, inside.y)
    left = hud.clock(-((state.scrolled - MAP_END) // game.tick_rate))
    hud.draw_stat(canvas, _("To go"), left, inside.right, inside.y, align=Align.RIGHT)
    step = landscape.CHART_STEP
    chart = Rect(
        inside.x, inside.bottom - MAP_HEIGHT / step, landscape.WIDTH / step, MAP_HEIGHT / step
    )
    still.draw(canvas, landscape.chart(), chart)
    y = chart.bottom - (HEIGHT + state.scrolled / SCROLL_STEPS) / step
    view = Rect(chart.x, y, chart.width, HEIGHT / step)
    here, x = landscape.region_at(state.scrolled), chart.right + GAP
    for region, border in zip(landscape.REGIONS, landscape.BORDERS, strict=True):
        colour, y = (
            theme.TEXT if region is here else theme.MUTED.faded(0.6),
            chart.y + border / step,
        )
        canvas.box(Rect(chart.right + 4, y - 1, 6, 2), colour)
        canvas.text(_(region.name), x, y, theme.SMALL, colour, width=inside.right - x)
    if not state.dreadnought_downed:
        kind = Kind.DREADNOUGHT
        lair = pictures.enemy(kind, pictures.enemy_colour(kind, hues), 0)
        stamps.put(lair, x + 38, chart.y + 28, size=0.3)
    stamps.draw(canvas)
    canvas.box(view.inset(-2), theme.TEXT, 4, outline=2)


def draw_choice(
    canvas: Canvas, area: Rect, game: Sortie, key: str, pick: Callable[[int], None]
) -> None:
    """Draw the choice of craft over the strip, before the flight."""
    state, middle = game.state, area.centre_x
    plate = Rect.around(middle, area.centre_y, area.width - 2 * GAP, 390)
    panels.draw_panel(canvas, plate, theme.BACKGROUND)
    title, width = _("Choose your craft"), plate.width - 2 * GAP
    canvas.text(title, middle, plate.y + 44, theme.HEADING, theme.TEXT, Align.CENTRE, width)
    bays = Rect(plate.x + GAP, plate.y + 88, width, 210).columns(len(CRAFT), GAP_S)
    for model, (bay, (name, _text)) in enumerate(zip(bays, CRAFT, strict=True)):
        chosen = model == state.craft
        colour = pictures.LIVERIES[model] if chosen else theme.MUTED
        panels.draw_panel(canvas, bay, theme.RAISED if chosen else theme.PANEL)
        if chosen:
            canvas.box(Rect(bay.x + GAP_L, bay.bottom - 10, bay.width - 2 * GAP_L, 4), colour, 2)
        texture = pictures.craft(model, game.frame if chosen else 0)
        show(canvas, texture, bay.centre_x, bay.y + 88, 1.45 if chosen else 1.1)
        canvas.text(_(name), bay.centre_x, bay.bottom - 32, theme.STRONG, colour, Align.CENTRE)
        canvas.clickable(bay, partial(pick, model))
    prompt = _("Press {key} to take off").format(key=key)
    canvas.text(prompt, middle, plate.bottom - 58, theme.BODY, theme.TEXT, Align.CENTRE, width)
    share = state.choosing / state.tuning.choosing_ticks
    hud.draw_meter(canvas, Rect.around(middle, plate.bottom - 26, 240, 4), share, theme.MUTED)


def _draw_frame(canvas: Canvas, panel: Rect) -> None:
    """Draw only a panel's corners, since filling both would take a quarter of a frame."""
    for x, across in (panel.x, 1), (panel.right, -1):
        for y, down in (panel.y, 1), (panel.bottom, -1):
            canvas.line(x, y, x + across * GAP_L, y, theme.LINE)
            canvas.line(x, y, x, y + down * GAP_L, theme.LINE)
