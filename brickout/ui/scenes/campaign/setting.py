"""What play happens in front of: a world's scenery, frame and panels, and motes adrift in it."""

import math
from functools import cache

from PIL import Image

from brickout.levels.model import WorldName
from brickout.ui import theme
from brickout.ui.art.backdrop import SCATTERED
from brickout.ui.art.painting import Painting
from brickout.ui.art.palettes import Palette, palette_of
from brickout.ui.art.scenery import scenery
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.outlines import Point, pairs, star
from brickout.ui.rect import Rect
from brickout.ui.scenes.campaign.layout import COURT, FRAME, PANELS, RAIL
from brickout.ui.theme import BLACK, WHITE

MOTES = 22
ORNAMENT_GAP = 56


@cache
def stage_picture(world: WorldName) -> Image.Image:
    """All that never moves."""
    palette, painting = palette_of(world), Painting(scenery(world))
    for panel in PANELS:
        painting.glass(panel, palette)
    for depth in range(2, 14, 2):
        painting.box(COURT._replace(height=COURT.height + 40), BLACK.faded(0.08), outline=depth)
    for inset, colour in (
        (0, palette.frame.mixed(WHITE, 0.28)),
        (1.5, palette.frame),
        (6, palette.frame.mixed(BLACK, 0.18)),
        (10, palette.frame.mixed(BLACK, 0.5)),
    ):
        rails = FRAME._replace(height=FRAME.height + 40).inset(inset)
        painting.box(rails, colour, max(theme.RADIUS - inset, 0), RAIL - inset)
    across = range(round(COURT.x) + ORNAMENT_GAP // 2, round(COURT.right), ORNAMENT_GAP)
    for x in across:
        _ornament(painting, palette, (x, FRAME.y + 6), (1, 0))
    for y in range(round(COURT.y) + ORNAMENT_GAP // 2, round(COURT.bottom), ORNAMENT_GAP):
        for side in (FRAME.x + 6, FRAME.right - 6):
            _ornament(painting, palette, (side, y), (0, 1))
    return painting.image()


def _ornament(painting: Painting, palette: Palette, place: Point, along: Point) -> None:
    """Flowers, rivets, pearls or lamps, on a rail that runs `along`."""
    x, y = place
    light, shade = palette.frame.mixed(palette.accent, 0.6), palette.frame.mixed(BLACK, 0.55)

    def turned(*numbers: float) -> list[Point]:
        return [
            (x + a * along[0] + b * along[1], y + a * along[1] + b * along[0])
            for a, b in pairs(*numbers)
        ]

    match palette.world:
        case WorldName.MEADOW:
            for way in (-1, 1):
                painting.polygon(turned(5 * way, 0, 10 * way, -3, 19 * way, 0, 11 * way, 3), light)
            for petal in star(x, y, 2.8, 0)[::2]:
                painting.disc(*petal, 1.7, WHITE.mixed(light, 0.3))
            painting.disc(x, y, 1.6, theme.GOLD)
        case WorldName.FOUNDRY | WorldName.CLOCKWORK:
            painting.line(turned(0, -5, 0, 5), shade, 1.5)
            for rivet in turned(-7, 0, 7, 0):
                painting.disc(*rivet, 3, shade)
                painting.disc(rivet[0] - 0.5, rivet[1] - 0.5, 2, light)
        case WorldName.REEF:
            for pearl, radius in zip(turned(-9, 0, 0, 0, 9, 0), (2, 3.6, 2), strict=True):
                painting.disc(*pearl, radius, light)
                painting.disc(pearl[0] - radius / 3, pearl[1] - radius / 3, radius / 3, WHITE)
        case WorldName.NEBULA:
            painting.polygon(turned(-19, 0, -14, -3.5, 14, -3.5, 19, 0, 14, 3.5, -14, 3.5), shade)
            painting.line(turned(-12, 0, 12, 0), palette.accent, 2)


def draw_motes(canvas: Canvas, palette: Palette, time: float) -> None:
    """Fireflies, embers, bubbles or twinkling stars: too small and dim to pass for a ball."""
    for index, (across, down, size) in enumerate(SCATTERED[:MOTES]):
        x, sway = COURT.x + across * COURT.width, math.sin(time * (0.5 + size) + index)
        blink = 0.5 + 0.5 * math.sin(time * (1 + 1.5 * size) + 2 * index)
        height = (down + time * (0.03 + 0.05 * size)) % 1
        match palette.world:
            case WorldName.MEADOW:
                y = COURT.bottom - 30 - 260 * down + 12 * math.cos(time * 0.7 + index)
                canvas.disc(x + 26 * sway, y, 3.5, palette.accent.faded(0.7 * blink), softness=3)
            case WorldName.FOUNDRY | WorldName.CLOCKWORK:
                ember = Rect.around(x + 14 * sway + 50 * height, COURT.bottom - 480 * height, 2, 4)
                canvas.box(ember, palette.accent.faded(0.7 * (1 - height)), 1, angle=sway)
            case WorldName.REEF:
                y = COURT.bottom - COURT.height * height
                canvas.disc(x + 6 * sway, y, 2 + 3.5 * size, palette.accent.faded(0.22), outline=1)
            case WorldName.NEBULA:
                y, ray = COURT.y + down * 560, 3 + 9 * size * blink
                for shape in ((ray, 1), (1, ray)):
                    canvas.box(Rect.around(x, y, *shape), WHITE.faded(0.45 * blink))
