"""Draws a field's background and any number of small bricks as one picture."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from brickout.games.breakout.field import Field
from brickout.ui import theme
from brickout.ui.drawing.bitmap import MARGIN, Bitmap, Pixels, Raster, channels, pack
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.rect import Rect
from brickout.ui.theme import Colour

COOLING = 3.5  # a brick that is hit glows for one over this many seconds
FLASH = 0.6  # how far towards white it goes

Cells = NDArray[np.intp]


class Mosaic:
    """A mosaic repaints only the bricks that change or still glow, so their number costs nothing.

    `colours` has a red, green and blue for each cell. The background is a colour, or an image that
    is stretched over the field, and `gap` of it shows between bricks. A brick flashes when its
    strength changes, and leaves an ember when it breaks.
    """

    def __init__(
        self,
        field: Field,
        colours: NDArray[np.uint8],
        strength: bytearray,
        background: Colour | Image.Image = theme.FIELD,
        gap: float = 0,
    ) -> None:
        self.colours = colours.reshape(field.cells, 3).copy()
        self._field, self._background, self._gap = field, background, gap
        self._seen = np.array(strength, np.uint8)
        self._heat = np.zeros(field.cells, np.float32)
        self._stale = np.zeros(field.cells, np.bool_)
        self._bitmap: Bitmap | None = None

    def follow(self, strength: bytearray, seconds: float, calm: bool) -> None:
        """Catch up with the rules, `seconds` after the last time. When `calm`, nothing flashes."""
        now = np.frombuffer(strength, np.uint8)
        hit = now != self._seen
        cells = np.flatnonzero(hit | (self._heat > 0))
        self._seen[:] = now
        cooled = np.maximum(self._heat[cells] - COOLING * seconds, 0)
        self._heat[cells] = np.where(hit[cells], not calm, cooled)
        self._stale[cells] = True

    def recolour(self, cells: Cells | slice, colours: NDArray[np.uint8]) -> None:
        self.colours[cells] = colours
        self._stale[cells] = True

    def draw(self, canvas: Canvas) -> None:
        """Cover the field, whose top left corner is the view's origin."""
        self.painted(canvas).draw(canvas)

    def painted(self, canvas: Canvas) -> Bitmap:
        """Bring the picture up to date, at the size at which the canvas would show it."""
        raster = Raster.of(canvas, Rect(0, 0, self._field.width, self._field.height))
        if not self._bitmap or self._bitmap.raster != raster:
            self._bitmap = Bitmap(canvas, raster)
            self._lay_out(self._bitmap)
        self._repaint(self._bitmap.pixels.ravel(), np.flatnonzero(self._stale))
        self._stale[:] = False
        return self._bitmap

    def _lay_out(self, bitmap: Bitmap) -> None:
        """Paint the background, and find the pixels of each row and column of bricks."""
        field, raster, background = self._field, bitmap.raster, self._background
        if isinstance(background, Colour):
            bitmap.pixels[:] = pack(background)
        else:
            size = raster.width, raster.height
            image = np.asarray(background.convert("RGB").resize(size, Image.Resampling.BILINEAR))
            bitmap.pixels[MARGIN : MARGIN + size[1], MARGIN : MARGIN + size[0]] = pack(image)
        self._bare = bitmap.pixels.flatten()
        self._across = self._spans(field.grid_left, field.cell_width, field.columns, raster)
        self._down = self._spans(field.grid_top, field.cell_height, field.rows, raster)
        self._down *= raster.shape[1]
        self._stale[:] = True

    def _spans(self, start: int, cell: int, count: int, raster: Raster) -> Cells:
        """List each cell's first pixel, then its second, and so on. Some repeat their last."""
        edges = np.ceil((start + cell * np.arange(count + 1)) * raster.scale - 0.5).astype(np.intp)
        last = np.maximum(edges[1:] - 1 - math.ceil(self._gap * raster.scale), edges[:-1])
        steps = np.arange((last - edges[:-1]).max() + 1)[:, None]
        spans: Cells = np.minimum(edges[:-1] + steps, last) + MARGIN
        return spans

    def _repaint(self, pixels: Pixels, cells: Cells) -> None:
        standing = self._seen[cells] > 0
        bricks, holes = cells[standing], cells[~standing]
        colours = self.colours.take(bricks, axis=0)
        flash = (255 - colours) * (FLASH * self._heat[bricks, None])
        pixels[self._places(bricks)] = pack(colours + flash.astype(np.uint8))
        places, embers = self._places(holes), pack(self.colours[holes] * self._heat[holes, None])
        behind = self._bare.take(places)
        np.maximum(channels(behind), channels(embers), out=channels(behind))
        pixels[places] = behind

    def _places(self, cells: Cells) -> Cells:
        """Give the pixels of some cells, by row, column and cell."""
        rows, columns = np.divmod(cells, self._field.columns)
        return self._down.take(rows, axis=1)[:, None] + self._across.take(columns, axis=1)
