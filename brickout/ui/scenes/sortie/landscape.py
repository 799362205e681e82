"""Sortie's map: terraces cut from noise, painted a band at a time as they come into view."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import arcade
import numpy as np
from arcade.gl import CLAMP_TO_EDGE, REPEAT
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from brickout.games.sortie.sky import STRIP_LEFT, STRIP_RIGHT
from brickout.games.sortie.tuning import HEIGHT, MAP_HEIGHT, SCROLL_STEPS, TUNING
from brickout.i18n import N_
from brickout.ui.backend.memory import art_cache
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.sketch import DENSITY, Sketch, lit, shaded, texture_of
from brickout.ui.rect import Rect
from brickout.ui.theme import ACCENT, BLACK, FIELD, GOLD, HUES, LINE, MUTED, WHITE, Colour

WIDTH = STRIP_RIGHT - STRIP_LEFT
BAND = 25  # rows of the map that are painted at once; more would hold up a frame
OVERLAP = 25  # painted above and below a band, so that shadows and trees cross its edges
BANDS_KEPT = HEIGHT // BAND + 3  # as many as can be in view at once
CHART_STEP = 10  # pixels of the map to one of the chart
OCTAVES = ((170, 2.9), (70, 1.25), (28, 0.42), (11, 0.12))  # wavelength, and terraces of height
LAND = 3  # the first terrace above the shore
PLOT = 25  # at most one tree or house stands on each square of this side
NIGHT = 0.56  # how far every colour is sunk into the dark, so that shots stand out

VERTEX_SHADER = """
#version 330
uniform WindowBlock { mat4 projection; mat4 view; } window;
uniform vec4 strip;
uniform float top, map_height;
out vec2 texel;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = window.projection * vec4(strip.xy + corner * strip.zw, 0.0, 1.0);
    texel = vec2(corner.x, (top + corner.y * strip.w) / map_height);
}
"""
FRAGMENT_SHADER = """
#version 330
uniform sampler2D map;
in vec2 texel;
out vec4 fragment;
void main() { fragment = texture(map, texel); }
"""

Floats = NDArray[np.float32]


class Region(NamedTuple):
    """A region is the look of one sector: its height, colours, trees and houses."""

    name: str
    height: float  # in terraces: two of water, one of shore, and the rest land
    water: Colour
    low: Colour
    high: Colour
    trees: float = 0  # the share of plots that have one
    houses: float = 0

    def terraces(self) -> list[Colour]:
        wet = [shaded(self.water, 0.42), shaded(self.water, 0.2), lit(self.low.mixed(GOLD, 0.5))]
        dry = [self.low.mixed(self.high, step / 4) for step in range(5)]
        return [colour.mixed(FIELD, NIGHT) for colour in (*wet, *dry)]


_SEA, _GRASS = HUES.blue.mixed(ACCENT, 0.3), HUES.green.mixed(HUES.yellow, 0.2)
REGIONS = (  # one for each sector
    Region(N_("Open Sea"), 1.2, _SEA, _GRASS, shaded(HUES.green), trees=0.5),
    Region(N_("The Delta"), 3.3, _SEA, _GRASS, GOLD, trees=0.14, houses=0.08),
    Region(N_("Deep Forest"), 4.8, ACCENT, shaded(HUES.green), shaded(ACCENT, 0.5), trees=0.8),
    Region(N_("Red Canyon"), 5.2, _SEA, shaded(HUES.red, 0.45), lit(HUES.orange, 0.15)),
    Region(N_("High Peaks"), 5.4, ACCENT, LINE.mixed(HUES.blue, 0.3), WHITE, trees=0.1),
    Region(N_("The Citadel"), 4.4, HUES.magenta, LINE, MUTED, houses=0.62),
)
# The y on the map that is in the middle of the view as each sector begins.
BORDERS = [MAP_HEIGHT - HEIGHT // 2 - sector.start // SCROLL_STEPS for sector in TUNING.sectors]
BLEND = 130  # pixels to each side of a border over which one region becomes the next


def region_at(scrolled: int) -> Region:
    return REGIONS[sum(sector.start <= scrolled for sector in TUNING.sectors) - 1]


class Landscape:
    """This keeps the bands in view in a texture that wraps round, which is cheaper than sprites."""

    def __init__(self, context: arcade.ArcadeContext) -> None:
        self._context = context
        self._map = context.texture((WIDTH, BANDS_KEPT * BAND), wrap_x=CLAMP_TO_EDGE, wrap_y=REPEAT)
        self._program = context.program(
            vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER
        )
        self._program["strip"] = STRIP_LEFT, 0, WIDTH, HEIGHT
        self._program["map_height"] = self._map.height
        self._corners = context.geometry(mode=context.TRIANGLE_STRIP)
        self._painted: dict[int, int] = {}  # the band that each slot of the texture holds

    def prepare(self, scrolled: float) -> Iterator[None]:
        """Paint the bands that are in view and still missing, one at each step."""
        top = int(MAP_HEIGHT - HEIGHT - scrolled / SCROLL_STEPS)
        first, last = max(top - 1, 0), min(top + HEIGHT + 1, MAP_HEIGHT - 1)
        for index in range(first // BAND, last // BAND + 1):
            if self._painted.get(slot := index % BANDS_KEPT) != index:
                self._map.write(band(index).tobytes(), viewport=(0, slot * BAND, WIDTH, BAND))
                self._painted[slot] = index
                yield

    def draw(self, canvas: Canvas, scrolled: float) -> None:
        canvas.flush()
        list(self.prepare(scrolled))
        self._program["top"] = MAP_HEIGHT - HEIGHT - scrolled / SCROLL_STEPS
        self._map.use(0)
        with self._context.enabled_only():
            self._corners.render(self._program, vertices=4)


@art_cache
def landscape_in(context: arcade.ArcadeContext) -> Landscape:
    """Give the landscape that all the scenes of a window share."""
    return Landscape(context)


def band(index: int) -> Image.Image:
    top = index * BAND - OVERLAP
    heights = _heights(top, BAND + 2 * OVERLAP, 1)
    image = _paint(heights, top, 1)
    _plant(image, heights, top)
    return image.crop((0, OVERLAP, WIDTH, OVERLAP + BAND)).convert("RGBA")


def pictures() -> Iterator[arcade.Texture]:
    """Make the textures of the map, and the chart, which is too tall for the atlas."""
    chart()
    yield cloud()


@art_cache
def chart() -> Image.Image:
    """Paint the whole map in miniature."""
    step = CHART_STEP // DENSITY
    return _paint(_heights(0, MAP_HEIGHT, step), 0, step)


@art_cache
def cloud() -> arcade.Texture:
    sketch = Sketch(56, 30)
    for x, y, radius in (13, 17, 7), (24, 14, 9), (35, 16, 8), (45, 17, 5):
        sketch.disc(x, y, radius, WHITE.faded(0.15))
    mist = sketch.image().getchannel("A")
    image = Image.new("RGBA", mist.size, lit(MUTED, 0.5))
    image.putalpha(mist.filter(ImageFilter.GaussianBlur(4)))
    return texture_of(image)


@cache
def _lattice(wavelength: int) -> Image.Image:
    shape = (MAP_HEIGHT + 2 * OVERLAP) // wavelength + 2, WIDTH // wavelength + 2
    noise = np.random.default_rng(wavelength).uniform(-0.5, 0.5, shape)
    return Image.fromarray(noise.astype(np.float32))


def _by_region(values: list[float], y: Floats) -> Floats:
    """Give each region's value at these places on the map, blended across the borders."""
    places = [border + way * BLEND for border in BORDERS[1:] for way in (1, -1)]
    levels = [value for value in values for _ in range(2)][1:-1]
    return np.interp(y, places[::-1], levels[::-1]).astype(np.float32)


def _heights(top: int, rows: int, step: int) -> Floats:
    """Give the land's height, in terraces, for every `step` pixels of so many rows of the map."""
    y = np.arange(top, top + rows, step, dtype=np.float32)[:, None]
    x = np.arange(0, WIDTH, step, dtype=np.float32)
    heights = _by_region([region.height for region in REGIONS], y) + 0 * x
    rough = np.zeros_like(heights)
    for wavelength, size in OCTAVES:
        edges = (0, top + OVERLAP, WIDTH, top + OVERLAP + rows)
        left, upper, right, lower = (edge / wavelength for edge in edges)
        part = (left, upper, right, lower)
        noise = _lattice(wavelength).resize((len(x), len(y)), Image.Resampling.BICUBIC, part)
        rough += size * np.asarray(noise)
    river = WIDTH / 2 + 120 * np.sin(y / 190) + 45 * np.sin(y / 67)
    valley = np.exp(-(((x - river + 14 * rough) / 58) ** 2))
    heights += 1.25 * rough
    heights -= valley * np.maximum(heights - 0.85, 0)
    result: Floats = heights + np.clip(1.5 * (heights - 2), 0, 0.6)  # a narrow shore
    return result


def _paint(heights: Floats, top: int, step: int) -> Image.Image:
    palettes = np.array([region.terraces() for region in REGIONS], np.float32)[..., :3]
    count = palettes.shape[1]
    y = np.arange(top, top + len(heights) * step, step, dtype=np.float32)
    shares = np.array([_by_region(list(only), y) for only in np.eye(len(REGIONS))])
    by_row = np.einsum("ry,rtc->ytc", shares, palettes).reshape(-1, 3)
    level = np.clip(heights, 0, count - 0.001)
    terrace = level.astype(np.int32)
    slope = np.hypot(*np.gradient(heights)) + 1e-6
    inside = np.clip((level - terrace) / slope, 0, 1)  # under 1 within a pixel of an edge
    index = np.arange(len(y))[:, None] * count
    colour, below = by_row[index + terrace], by_row[index + np.maximum(terrace - 1, 0)]
    colour = below + (colour - below) * inside[..., None]
    stairs = np.maximum(terrace + inside - 1, 1)  # the water is level
    reach = max(4 // step, 1)
    shadow = np.clip(np.roll(stairs, (reach, reach), (0, 1)) - stairs, 0, 1)
    rim = np.clip(stairs - np.roll(stairs, (1, 1), (0, 1)), 0, 1)
    shadow[:, :reach] = rim[:, :1] = 0
    ripple = np.clip(1 - np.abs((heights * 3) % 1 - 0.5) / (3.5 * slope), 0, 1) * (terrace < 2)
    light = 0.94 + 0.12 * (level - terrace) - 0.34 * shadow + 0.3 * rim + 0.16 * ripple
    return Image.fromarray(np.clip(colour * light[..., None], 0, 255).astype(np.uint8))


def _plant(image: Image.Image, heights: Floats, top: int) -> None:
    """Add trees and houses. Each row of plots has its own seed, so neighbouring bands agree."""
    for row in range(-(-top // PLOT), (top + len(heights)) // PLOT):
        y = np.array([row * PLOT], np.float32)
        trees = _by_region([region.trees for region in REGIONS], y)[0]
        houses = _by_region([region.houses for region in REGIONS], y)[0]
        draws = np.random.default_rng(row + PLOT).random((WIDTH // PLOT, 3))
        for column, (chance, across, down) in enumerate(draws):
            left, upper = column * PLOT, row * PLOT - top
            ground = heights[upper : upper + PLOT, left : left + PLOT]
            if chance >= trees + houses or ground.min() < LAND:
                continue
            if chance < houses:
                stamp = _house(int(across * 6))
            else:
                stamp = _tree(int(down * 97) % 3)
                left, upper = left + int(across * 14) - 7, upper + int(down * 10) - 5
            image.paste(stamp, (left, upper), stamp)


@cache
def _tree(size: int) -> Image.Image:
    leaf, radius = HUES.green.mixed(ACCENT, 0.15 * size).mixed(FIELD, 0.66), 5.5 + 1.4 * size
    sketch = Sketch(PLOT, PLOT).disc(14, 15, radius, BLACK.faded(0.35))
    sketch.disc(11, 11, radius, leaf, shaded(leaf)).disc(9.5, 9, radius / 2, lit(leaf, 0.07), leaf)
    return sketch.image().reduce(DENSITY)


@cache
def _house(look: int) -> Image.Image:
    roof, tone = Rect(2, 2, 12 + 3 * (look % 3), 11 + 2 * (look // 3)), MUTED.mixed(FIELD, 0.62)
    sketch = Sketch(PLOT, PLOT).box(roof._replace(height=20).moved(3, 3), BLACK.faded(0.35))
    sketch.box(roof.moved(0, 6), shaded(tone, 0.5)).box(roof, lit(tone, 0.02 * look))
    sketch.box(roof.inset(2), shaded(tone, 0.2), 0, tone)
    for index, x in enumerate(range(4, int(roof.right) - 2, 4)):
        if (index + look) % 3:
            sketch.box(Rect(x, roof.bottom + 2, 2, 2), GOLD.faded(0.7))
    return sketch.image().reduce(DENSITY)
