"""The stars that a level gives."""

import arcade

from brickout.i18n import N_
from brickout.ui import theme
from brickout.ui.backend.memory import art_cache
from brickout.ui.drawing.outlines import star
from brickout.ui.drawing.sketch import Sketch

STAR_RULES = (N_("Every brick"), N_("Within par"), N_("No life lost"))


@art_cache
def star_texture(size: int, won: bool, helped: bool = False) -> arcade.Texture:
    """Draw a star: hollow if it is not won, gold if it is, and silver with a hole if helped."""
    sketch, middle, rim = Sketch(size, size), size / 2, max(size / 14, 1.6)
    points = star(middle, size * 0.54, middle - rim / 2, size * 0.23)
    if not won:
        return sketch.line([*points, points[0]], theme.MUTED.mixed(theme.LINE, 0.5), rim).texture()
    if helped:
        sketch.line([*points, points[0]], theme.MUTED, rim)
        sketch.polygon(points, theme.WHITE, theme.MUTED)
        sketch.polygon(star(middle, size * 0.54, size * 0.13, size * 0.07), theme.PANEL)
        return sketch.texture()
    sketch.line([*points, points[0]], theme.HUES.orange.mixed(theme.GOLD, 0.4), rim)
    sketch.polygon(points, theme.GOLD.mixed(theme.WHITE, 0.5), theme.GOLD)
    for tip in range(0, len(points), 2):
        facet = [(middle, size * 0.54), points[tip], points[tip + 1]]
        sketch.polygon(facet, theme.HUES.orange.faded(0.4))
    return sketch.texture()
