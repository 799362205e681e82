"""Cascade's page of the guide, and the hints that its first rounds share with it."""

from collections.abc import Sequence
from functools import partial

import arcade

from brickout.games.cascade.perks import PERKS
from brickout.games.cascade.state import Medal
from brickout.i18n import N_, _
from brickout.ui import theme
from brickout.ui.art.perks import gem_texture, icon, medal_icon
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.outlines import polar
from brickout.ui.drawing.stamps import show
from brickout.ui.rect import Rect
from brickout.ui.scenes.common.guide import GuideEntry, GuidePage
from brickout.ui.theme import Hues
from brickout.ui.widgets import panels

FUSION = next(perk for perk in PERKS.values() if perk.parents)  # the one that is pictured
HINTS = {
    1: N_("Break four bricks in five before the wall reaches the red line."),
    2: N_("Catch gems to charge the Surge."),
    3: N_("Only the big white ball costs a life. Sparks are free."),
}
WHY_TOUGHER = N_("A quick round makes the next one tougher, and worth more.")


def guide_page(hues: Hues) -> GuidePage:
    def perks(*names: str) -> "partial[None]":
        return partial(_draw_row, [icon(name, hues) for name in names])

    entries = (
        GuideEntry(
            _("A run"), _("Twelve rounds, and a perk after each. Every fourth is a boss."),
            perks("wings", "firecracker", "echo"),
        ),
        GuideEntry(_("The wall"), _(HINTS[1]), partial(_draw_wall, hues.blue, hues.red)),
        GuideEntry(_("Toughness"), _(WHY_TOUGHER), partial(_draw_wall, hues.magenta, None)),
        GuideEntry(_("Sparks"), _(HINTS[3]), _draw_sparks),
        GuideEntry(_("Gems"), _(HINTS[2]), partial(_draw_row, [gem_texture(hues)] * 3)),
        GuideEntry(
            _("Flare"), _("When nothing breaks for a while, the paddle shoots at the wall."),
            _draw_flare,
        ),
        GuideEntry(
            _("Medals"), _("Two medals earn a fourth card, and all three a second pick."),
            partial(_draw_row, [medal_icon(medal, True) for medal in Medal]),
        ),
        GuideEntry(
            _("Fusions"), _("Bring the right two perks to full rank, and a golden card is dealt."),
            perks(*FUSION.parents, FUSION.name),
        ),
    )  # fmt: skip
    return GuidePage(_("Cascade"), entries, picture_width=160)


def _draw_row(textures: Sequence[arcade.Texture], canvas: Canvas, rect: Rect) -> None:
    for texture, place in zip(textures, rect.inset(12).columns(len(textures)), strict=True):
        show(canvas, texture, place.centre_x, place.centre_y)


def _draw_wall(colour: theme.Colour, line: theme.Colour | None, canvas: Canvas, rect: Rect) -> None:
    """Draw a wall over its red line or, with no line, one that grows darker towards its foot."""
    wall = Rect.around(rect.centre_x, rect.centre_y - 14 * bool(line), 120, 54)
    for index, brick in enumerate(wall.grid(4, 12, 3)):
        panels.draw_brick(canvas, brick, colour.mixed(theme.FIELD, 0.06 * index * (not line)), 3)
    for dash in Rect(wall.x, wall.bottom + 22, wall.width, 3).columns(7, 6):
        if line:
            canvas.box(dash, line)


def _draw_flare(canvas: Canvas, rect: Rect) -> None:
    x, y = rect.centre_x, rect.centre_y
    canvas.box(Rect.around(x - 20, y + 36, 70, 10), theme.WHITE, 5)
    canvas.line(x - 14, y + 22, x + 16, y - 14, theme.GOLD.faded(0.5), 3)
    canvas.disc(x + 16, y - 14, 5, theme.GOLD)
    panels.draw_brick(canvas, Rect.around(x + 32, y - 34, 34, 16), theme.LINE, 3)


def _draw_sparks(canvas: Canvas, rect: Rect) -> None:
    for index in range(34):
        x, y = polar(0, 0, 20 + 0.7 * index, 137.5 * index)
        canvas.disc(rect.centre_x + 1.45 * x, rect.centre_y + y, 2.4, theme.GOLD)
    canvas.disc(rect.centre_x, rect.centre_y, 11, theme.WHITE)
