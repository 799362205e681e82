"""Copies a grid of small pictures that stand still to the screen, in a few large pieces.

Two hundred bricks cost a software renderer ten milliseconds as sprites, and next to nothing so.
"""

from collections.abc import Sequence

import arcade
import numpy as np
from PIL import Image

from brickout.ui.backend import opengl
from brickout.ui.backend.opengl import Box, Edges
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.still import bytes_for
from brickout.ui.rect import Rect

BRIDGED = 32  # canvas pixels; a narrower hole in a row is painted plain, which saves a copy
MOST_STAMPS = 512  # tiles that are kept at the device's size


class Tiles:
    """Each tile is opaque: its texture lies on its row's colour, which stands in for the view."""

    def __init__(self, rect: Rect, columns: int, row_colours: Sequence[tuple[int, ...]]) -> None:
        self._rect, self._columns, self._row_colours = rect, columns, row_colours
        self._textures: dict[int, arcade.Texture] = {}
        self._stale: set[int] = set()
        self._pixels: opengl.Pixels | None = None
        self._stamps: dict[tuple[arcade.Texture | None, int, int], bytearray] = {}
        self._pieces: list[Box] = []
        self._plans: list[Edges] = []  # for copying those
        self._planned_for: tuple[Box, Box] | None = None  # the grid's place, and the clip

    def put(self, cell: int, texture: arcade.Texture | None) -> None:
        """Give a cell a texture from `texture_of`, or empty it."""
        if self._textures.pop(cell, None) is not texture:
            self._stale.add(cell)
        if texture:
            self._textures[cell] = texture

    def draw(self, canvas: Canvas) -> None:
        whole, rows, clip = (
            canvas.projected(self._rect),
            len(self._row_colours),
            canvas.placement.clip,
        )
        size = whole[2:]
        if size[0] < self._columns or size[1] < rows:
            return
        if not self._pixels or self._pixels.size != size:
            self._pixels = opengl.Pixels(canvas.context, size)
            plain = Image.fromarray(np.array(self._row_colours, np.uint8)[:, None])
            self._pixels.write(
                bytes_for(self._pixels, plain.resize(size, Image.Resampling.NEAREST))
            )
            self._xs = [round(size[0] * n / self._columns) for n in range(self._columns + 1)]
            self._ys = [round(size[1] * n / rows) for n in range(rows + 1)]
            self._stamps.clear()
            self._stale.update(self._textures)
        if self._stale:
            for cell in self._stale:
                self._repaint(self._pixels, cell)
            self._stale.clear()
            self._pieces, self._planned_for = self._cut(), None
        if self._planned_for != (whole, clip):
            self._planned_for, left, high = (whole, clip), whole[0], whole[1] + whole[3]
            self._plans = [
                self._pixels.edges(
                    (x, y, wide, tall), (left + x, high - y - tall, wide, tall), clip
                )
                for x, y, wide, tall in self._pieces
            ]
        canvas.copy(self._pixels, self._plans)

    def _part(self, row: int, column: int, end_row: int, end_column: int) -> Box:
        x, y = self._xs[column], self._ys[row]
        return x, y, self._xs[end_column] - x, self._ys[end_row] - y

    def _repaint(self, pixels: opengl.Pixels, cell: int) -> None:
        row, column = divmod(cell, self._columns)
        part, texture = self._part(row, column, row + 1, column + 1), self._textures.get(cell)
        size = part[2:]
        if (key := (texture, row, size[0])) not in self._stamps:
            if len(self._stamps) == MOST_STAMPS:
                self._stamps.clear()
            tile = Image.new("RGB", size, self._row_colours[row])
            if texture:
                picture = texture.image.resize(size).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
                tile.paste(picture, mask=picture)
            self._stamps[key] = bytes_for(pixels, tile)
        pixels.write(self._stamps[key], part)

    def _cut(self) -> list[Box]:
        """Cover the tiles with rectangles: runs along a row, joined to like runs below them."""
        cells = np.sort(np.fromiter(self._textures, np.intp))
        if not len(cells):
            return []
        rows, columns = np.divmod(cells, self._columns)
        widest_step = 1 + BRIDGED * self._columns // self._rect.width
        breaks = (np.diff(rows) > 0) | (np.diff(columns) > widest_step)
        firsts, lasts = np.append(True, breaks), np.append(breaks, True)
        tops: dict[tuple[int, int, int], int] = {}  # by a piece's last row and its end columns
        for row, first, last in np.transpose(
            [rows[firsts], columns[firsts], columns[lasts]]
        ).tolist():
            tops[row, first, last] = tops.pop((row - 1, first, last), row)
        return [
            self._part(top, first, row + 1, last + 1) for (row, first, last), top in tops.items()
        ]
