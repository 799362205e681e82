"""The landscape of each world, as large as the stage. All are dim, so that the ball stands out."""

import math
from collections.abc import Callable
from functools import cache
from random import Random

from PIL import Image

from brickout.levels.model import WorldName
from brickout.ui import theme
from brickout.ui.art.painting import Painting
from brickout.ui.art.palettes import Palette, palette_of
from brickout.ui.drawing.outlines import Point, pairs, polar
from brickout.ui.rect import Rect
from brickout.ui.theme import BLACK, WHITE, Colour

WIDTH, HEIGHT = SIZE = round(theme.STAGE.width), round(theme.STAGE.height)
COARSE = 4  # pixels to each one of the sky, which has no detail


@cache
def scenery(world: WorldName) -> Image.Image:
    return _PAINTERS[world](palette_of(world), Random(world.value)).image()


def _sky(palette: Palette, *glows: tuple[Rect, Colour]) -> Painting:
    size = WIDTH // COARSE, HEIGHT // COARSE
    column = Image.new("RGB", (1, size[1]))
    shares = (min(1.25 * row / size[1], 1) ** 2 for row in range(size[1]))
    column.putdata([palette.sky.mixed(palette.horizon, share)[:3] for share in shares])
    sky = column.resize(size)
    falling_off = Image.radial_gradient("L").point(lambda far: 255 * max(1 - far / 180, 0) ** 2)
    for rect, colour in glows:
        x, y, width, height = (round(side / COARSE) for side in rect)
        mask = falling_off.resize((width, height), Image.Resampling.BILINEAR)
        sky.paste(colour[:3], (x, y), mask.point([n * colour.alpha // 255 for n in range(256)]))
    return Painting(sky.resize(SIZE, Image.Resampling.BILINEAR))


def _stars(painting: Painting, rng: Random, count: int, lowest: float) -> None:
    for _star in range(count):
        x, y, size = rng.uniform(0, WIDTH), rng.uniform(0, lowest), rng.random() ** 3
        painting.disc(x, y, 0.5 + 0.9 * size, WHITE.faded(0.18 + 0.35 * size))


def _ridge(
    painting: Painting, rng: Random, level: float, swell: float, colour: Colour
) -> Callable[[float], float]:
    """Paints rolling ground, and returns its y at each x."""
    waves = [(length, rng.uniform(0, math.tau)) for length in (150, 83, 37)]

    def ground(x: float) -> float:
        return level + swell * sum(
            math.sin(x / length + start) * (length / 150) ** 1.5 for length, start in waves
        )

    crest = [(float(x), ground(x)) for x in range(0, WIDTH + 1, 8)]
    painting.polygon([*crest, (WIDTH, HEIGHT), (0, HEIGHT)], colour)
    return ground


def _meadow(palette: Palette, rng: Random) -> Painting:
    dusk = (Rect.around(760, 540, 1100, 420), Colour(236, 176, 110, 110))
    painting = _sky(palette, (Rect.around(300, 160, 900, 420), Colour(60, 70, 160, 90)), dusk)
    _stars(painting, rng, 220, 420)
    night = Colour(5, 22, 26)
    _ridge(painting, rng, 500, 30, palette.horizon.mixed(palette.sky, 0.22))
    for level, depth, size in (548, 0.42, 16), (596, 0.7, 28), (652, 1, 0):
        colour = palette.horizon.mixed(night, depth)
        ground = _ridge(painting, rng, level, 16, colour)
        for _tree in range(34 if size else 0):
            x = rng.choice((120, 330, 610, 1010, 1190)) + rng.gauss(0, 42)
            _fir(painting, x, ground(x) + 4, size * rng.uniform(0.8, 1.6), colour)
        if size == 16:
            _windmill(painting, 850, ground(850) + 4, colour)
    for _blade in range(260):
        x = rng.uniform(0, WIDTH)
        y, lean, tall = ground(x) + 2, rng.uniform(-5, 5), rng.uniform(6, 15)
        painting.polygon(pairs(x - 1.3, y, x + lean, y - tall, x + 1.3, y), night)
    return painting


def _fir(painting: Painting, x: float, y: float, height: float, colour: Colour) -> None:
    for tier in range(3):
        base, half = y - height * 0.25 * tier, height * (0.3 - 0.06 * tier)
        painting.polygon(pairs(x - half, base, x, base - height * 0.55, x + half, base), colour)


def _windmill(painting: Painting, x: float, y: float, colour: Colour) -> None:
    hub = y - 50
    painting.polygon(pairs(x - 15, y, x - 8, hub, x, hub - 9, x + 8, hub, x + 15, y), colour)
    for angle in range(25, 360, 90):
        corners = (10, angle), (46, angle), (47, angle + 13), (15, angle + 40)
        painting.polygon([polar(x, hub, *corner) for corner in corners], colour)
        painting.line([(x, hub), polar(x, hub, 46, angle)], colour, 2)
    painting.box(Rect(x - 2, y - 25, 4, 7), theme.GOLD.faded(0.6), 1)


def _foundry(palette: Palette, rng: Random) -> Painting:
    smoke = [
        (
            Rect.around(rng.uniform(0, WIDTH), rng.uniform(200, 440), 480, 190),
            Colour(96, 60, 56, 70),
        )
        for _cloud in range(7)
    ]
    painting = _sky(palette, *smoke, (Rect.around(620, 600, 1200, 480), Colour(255, 120, 30, 140)))
    for gear in (300, 120, 150), (513, 252, 88), (1010, 200, 190), (60, 400, 120):
        _gear(painting, *gear, Colour(255, 190, 150, 9))
    for level, depth in (535, 0.25), (590, 0.6), (648, 0.92):
        colour, x = palette.horizon.mixed(Colour(14, 8, 10), depth), rng.uniform(-60, 0)
        while x < WIDTH:
            hall = Rect(x, level + rng.uniform(-22, 18), 24 * rng.randint(2, 5), HEIGHT)
            _works(painting, rng, hall, colour, palette.accent.faded(0.36 - 0.2 * depth))
            x = hall.right - 1
    return painting


def _gear(painting: Painting, x: float, y: float, radius: float, colour: Colour) -> None:
    teeth = round(radius / 9)
    rim = [
        polar(x, y, radius + (16 if corner % 4 < 2 else 0), corner * 90 / teeth)
        for corner in range(4 * teeth)
    ]
    painting.polygon(rim, colour)
    painting.disc(x, y, radius * 0.2, BLACK.faded(0.3))
    for angle in range(0, 360, 60):
        painting.disc(*polar(x, y, radius * 0.6, angle), radius * 0.2, BLACK.faded(0.22))


def _works(painting: Painting, rng: Random, hall: Rect, colour: Colour, lamps: Colour) -> None:
    painting.box(hall, colour)
    x, y, roof = hall.centre_x, hall.y + 1, rng.random()
    if roof < 0.35:
        top = y - rng.uniform(45, 105)
        painting.polygon(pairs(x - 10, y, x - 6, top, x + 6, top, x + 10, y), colour)
        painting.box(Rect.around(x, top + 6, 17, 4), colour)
    elif roof < 0.75:
        for left in range(round(hall.x), round(hall.right) - 12, 24):
            painting.polygon(pairs(left, y, left + 23, y - 14, left + 23, y), colour)
    else:
        painting.box(Rect.around(x, y, hall.width * 0.7, 56), colour, 16)
    for left in range(round(hall.x) + 9, round(hall.right) - 9, 12):
        if rng.random() < 0.4:
            painting.box(Rect(left, y + 14, 5, 8), lamps)


def _reef(palette: Palette, rng: Random) -> Painting:
    surface = (Rect.around(520, -40, 1500, 760), Colour(40, 170, 200, 110))
    painting = _sky(palette, surface, (Rect.around(700, 560, 1200, 380), Colour(16, 110, 140, 130)))
    for angle in range(128, 232, 11):
        middle = angle + rng.uniform(-3, 3)
        for half in (0.7, 1.5, 2.4):
            ray = [polar(480, -420, 1500, middle + side * half) for side in (-1, 1)]
            painting.polygon([(480, -420), *ray], Colour(150, 230, 255, 2))
    for _fish in range(26):
        shoal = rng.choice(((420, 430), (860, 390)))
        x, y, size = rng.gauss(shoal[0], 55), rng.gauss(shoal[1], 20), rng.uniform(0.7, 1.3)
        shape = pairs(9, 0, 3, -3.5, -5, -1, -10, -4, -10, 4, -5, 1, 3, 3.5)
        painting.polygon([(x + a * size, y + b * size) for a, b in shape], BLACK.faded(0.22))
    layers = (566, Colour(8, 48, 74)), (614, Colour(6, 32, 56)), (660, Colour(3, 16, 32))
    for level, colour in layers:
        ground = _ridge(painting, rng, level, 18, colour)
        for _plant in range(11):
            x = rng.uniform(0, WIDTH)
            _kelp(painting, x, ground(x) + 4, rng.uniform(50, 90) + abs(x - 640) / 4, colour)
            x, tint = rng.uniform(0, WIDTH), rng.choice(palette.hues)
            _coral(
                painting, rng, (x, ground(x) + 4), 0, rng.uniform(13, 21), colour.mixed(tint, 0.1)
            )
    return painting


def _kelp(painting: Painting, x: float, y: float, height: float, colour: Colour) -> None:
    spine = [(x + 7 * math.sin(x + step / 2.4), step / 20) for step in range(21)]
    left, right = (
        [(middle + side * 5 * (1 - up**2), y - height * up) for middle, up in spine]
        for side in (-1, 1)
    )
    painting.polygon(left + right[::-1], colour)


def _coral(
    painting: Painting, rng: Random, root: Point, angle: float, length: float, colour: Colour
) -> None:
    tip = polar(*root, length, angle)
    painting.line([root, tip], colour, length / 3)
    painting.disc(*tip, length / 6, colour)
    for side in (-1, 1) if length > 8 else ():
        _coral(painting, rng, tip, angle + side * rng.uniform(16, 38), length * 0.74, colour)


def _nebula(palette: Palette, rng: Random) -> Painting:
    tints = Colour(190, 50, 170, 52), Colour(60, 70, 220, 60), Colour(30, 150, 190, 40)
    clouds = [
        (Rect.around(x, 560 - x / 3 + rng.gauss(0, 70), size * 1.6, size), rng.choice(tints))
        for x, size in ((rng.uniform(0, WIDTH), rng.uniform(120, 400)) for _cloud in range(34))
    ]
    painting = _sky(palette, *clouds)
    _stars(painting, rng, 520, HEIGHT)
    _planet(painting, 890, 470, Colour(74, 48, 122))
    for height in range(30, 0, -2):
        painting.disc(550, 1860, 1250 + height, palette.accent.faded(0.1 / (2 + height) ** 0.7))
    painting.disc(550, 1860, 1250, Colour(13, 8, 32))
    return painting


def _planet(painting: Painting, x: float, y: float, colour: Colour) -> None:
    def ring(start: int) -> None:
        for radius in (70, 79, 85):
            half = (polar(0, 0, radius, angle) for angle in range(start, start + 181, 5))
            points = [(x + across, y + down * 0.24 - across * 0.3) for across, down in half]
            painting.line(points, colour.mixed(WHITE, 0.14), 2.5)

    ring(270)
    for step in range(16):
        shade = colour.mixed(theme.FIELD, 0.65 * (1 - step / 15) ** 2)
        painting.disc(x - step * 0.8, y - step * 0.8, 44 - step * 1.3, shade)
    ring(90)


_PAINTERS: dict[WorldName, Callable[[Palette, Random], Painting]] = {
    WorldName.MEADOW: _meadow,
    WorldName.FOUNDRY: _foundry,
    WorldName.REEF: _reef,
    WorldName.NEBULA: _nebula,
    WorldName.CLOCKWORK: _foundry,
}
