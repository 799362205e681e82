"""Paints the landscape of each world, a band at a time, so that no frame waits for all of it."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import chain
from random import Random

import arcade
import numpy as np
from PIL import Image

from brickout.levels.model import WorldName
from brickout.ui.art.painting import shine
from brickout.ui.art.worlds import clockwork, foundry, meadow, nebula, reef
from brickout.ui.art.worlds.parts import SPAN, Band, Scenery, Strip, rgb
from brickout.ui.backend.memory import art_cache
from brickout.ui.drawing.sketch import Sketch
from brickout.ui.rect import Rect
from brickout.ui.theme import Colour

SCENERIES: dict[WorldName, Scenery] = {
    WorldName.MEADOW: meadow.SCENERY,
    WorldName.FOUNDRY: foundry.SCENERY,
    WorldName.REEF: reef.SCENERY,
    WorldName.NEBULA: nebula.SCENERY,
    WorldName.CLOCKWORK: clockwork.SCENERY,
}
WIDTH, HEIGHT = round(SPAN.width), round(SPAN.height)
COARSE = 4  # pixels to each one of a glow or a cloud, which have no detail
# The field lets this share of red, green and blue through, so that the ball and bricks stand out.
SHADE = 0.44, 0.46, 0.56
_SHADED = [round(level * share) for share in SHADE for level in range(256)]


class Landscape:
    """A landscape's `image` covers `SPAN`, once `steps` has been run to its end."""

    def __init__(self, world: WorldName) -> None:
        self.scenery = SCENERIES[world]
        self.air = air_of(world)
        self.image: Image.Image | None = None
        # Many may take steps. Unlike a generator, a chain is not closed by one who gives up.
        self.steps = chain(self._paint(Random(world.value)))

    def _paint(self, rng: Random) -> Iterator[object]:
        image, top = Image.new("RGB", (WIDTH, HEIGHT)), 0
        for band in self.scenery.bands:
            air = self.air.crop((0, top, 1, band.bottom))
            strip = Strip(_washed(air, band, top, rng), top)
            yield band
            band.paint(strip, rng)
            yield band
            image.paste(strip.painting.image(), (0, top))
            if band.mist:
                _fade_into(image, self.air, band)
            top = band.bottom
        yield from map(prop_texture, dict.fromkeys(prop.picture for prop in self.scenery.props))
        self.image = image


landscape_of = lru_cache(maxsize=1)(Landscape)  # each is 5 MB, and whoever shows one keeps it


@cache
def air_of(world: WorldName) -> Image.Image:
    """Make a column of pixels with the colour of a world's air at each height."""
    air = SCENERIES[world].air
    levels = np.transpose([rgb(code)[:3] for code in air.values()])
    column = np.transpose([np.interp(np.arange(HEIGHT), list(air), each) for each in levels])
    return Image.fromarray(column.round().astype(np.uint8)[:, None])


def shaded(image: Image.Image) -> Image.Image:
    """Darken a picture as the field darkens what is behind it."""
    return image.point(_SHADED)


@art_cache
def prop_texture(picture: Callable[[], Sketch]) -> arcade.Texture:
    return picture().texture()


def _washed(air: Image.Image, band: Band, top: int, rng: Random) -> Image.Image:
    """Spread the air along a band, with its clouds and glows."""
    if not (band.clouds or band.glows):
        return air.resize((WIDTH, air.height), Image.Resampling.NEAREST)
    wash = air.resize((WIDTH // COARSE, air.height // COARSE))
    for colour in band.clouds:
        wash.paste(colour[:3], mask=_haze(wash.size, colour, rng))
    for rect, colour in band.glows:
        shine(wash, Rect(*(side / COARSE for side in rect.moved(-SPAN.x, -top))), colour)
    return wash.resize((WIDTH, air.height), Image.Resampling.BILINEAR)


def _haze(size: tuple[int, int], colour: Colour, rng: Random) -> Image.Image:
    """Make a ragged mask by adding up noise of several sizes. It thins out towards both ends."""
    total = np.zeros(size[::-1], np.float32)
    for octave in range(5):
        cells = 7 << octave, 3 << octave
        noise = Image.frombytes("L", cells, rng.randbytes(cells[0] * cells[1]))
        total += (np.asarray(noise.resize(size), np.float32) / 255 - 0.5) * 0.58**octave
    ends = np.minimum(np.sin(np.linspace(0, np.pi, size[0])) * 8, 1)
    cover = np.clip(total * 1.3 + 0.25, 0, 1) ** 1.6 * ends
    return Image.fromarray((cover * colour.alpha).astype(np.uint8))


def _fade_into(image: Image.Image, air: Image.Image, band: Band) -> None:
    top, size = band.bottom - band.mist, (WIDTH, band.mist)
    ramp = Image.fromarray((255 * np.linspace(0, 1, band.mist) ** 1.5).astype(np.uint8)[:, None])
    mist = air.crop((0, top, 1, band.bottom)).resize(size, Image.Resampling.NEAREST)
    image.paste(mist, (0, top), ramp.resize(size, Image.Resampling.NEAREST))
