"""The bricks: a sprite for each one that shows, which swells as it arrives and jolts when hit."""

import math

import arcade

from brickout.games.breakout.bricks import brick_at
from brickout.games.campaign import Campaign
from brickout.levels.kinds import Family
from brickout.levels.model import COLUMNS
from brickout.ui.art.bricks import brick_texture
from brickout.ui.art.palettes import Palette, brick_colour
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.outlines import Point
from brickout.ui.drawing.sketch import DENSITY, sprite_of
from brickout.ui.scenes.campaign.layout import CELL, COURT, FIELD, cell_rect

SWELL_SECONDS = 0.25
JOLT_SECONDS = 0.2
WAVE_SPEED = 40  # cells a second, at which a new level spreads from the top middle
LAMP_REACH = 76  # pixels round a ball within which bricks glimmer in the dark


class Wall:
    def __init__(self) -> None:
        self.shown: dict[int, str] = {}  # the character of the brick in each cell
        self._sprites: dict[int, arcade.Sprite] = {}
        self._list = arcade.SpriteList[arcade.Sprite](capacity=FIELD.cells)
        self._palette: Palette | None = None
        self._swelling: dict[int, float] = {}  # since when
        self._jolted: dict[int, float] = {}

    def mirror(self, game: Campaign, palette: Palette) -> None:
        if palette != self._palette:
            self._palette = palette
            self.shown = dict.fromkeys(self.shown, "")
        for cell in range(FIELD.cells):
            self.follow(game, cell)

    def follow(self, game: Campaign, cell: int) -> None:
        brick = brick_at(game.state, cell)
        if not (brick and self._palette) or brick.family is Family.INVISIBLE:
            if self.shown.pop(cell, None) is not None:
                self._list.remove(self._sprites.pop(cell))
        elif brick.char != self.shown.get(cell):
            texture, rect = brick_texture(brick.char, self._palette), cell_rect(cell)
            if cell not in self.shown:
                self._sprites[cell] = sprite_of(texture, rect.centre_x, rect.centre_y)
                self._list.append(self._sprites[cell])
            self._sprites[cell].texture, self.shown[cell] = texture, brick.char

    def build(self, time: float) -> None:
        for cell in self.shown:
            row, column = divmod(cell, COLUMNS)
            self.swell(cell, time + math.hypot(row, 2 * column + 1 - COLUMNS) / WAVE_SPEED)

    def swell(self, cell: int, time: float) -> None:
        self._swelling[cell] = time

    def jolt(self, cell: int, time: float) -> None:
        self._jolted[cell] = time

    def draw(self, canvas: Canvas, time: float, calm: bool) -> None:
        for moving, seconds, size in (
            (self._swelling, SWELL_SECONDS, overshoot),
            (self._jolted, JOLT_SECONDS, _jolt),
        ):
            for cell, since in list(moving.items()):
                progress = 1 if calm else min(max((time - since) / seconds, 0), 1)
                if cell in self._sprites:
                    self._sprites[cell].scale = size(progress) / DENSITY
                if progress == 1:
                    del moving[cell]
        canvas.sprites(self._list)

    def draw_glimmer(self, canvas: Canvas, lamps: list[Point]) -> None:
        """In the dark: the outlines of the bricks next to a ball."""
        light: dict[int, float] = {}
        for x, y in lamps:
            column, row = int((x - COURT.x) / CELL[0]), int((y - COURT.y) / CELL[1])
            for near_row in range(row - 2, row + 3):
                for near_column in range(max(column - 1, 0), min(column + 2, COLUMNS)):
                    if (cell := near_row * COLUMNS + near_column) in self.shown:
                        share = 1 - math.dist(self._sprites[cell].position, (x, y)) / LAMP_REACH
                        light[cell] = max(light.get(cell, 0), share)
        for cell, share in light.items() if self._palette else ():
            colour = brick_colour(self.shown[cell], self._palette).faded(1.6 * share)
            canvas.box(cell_rect(cell).inset(1), colour, 4, outline=2)


def overshoot(progress: float) -> float:
    """From 0 to a little over 1, and back to 1."""
    left = min(max(progress, 0), 1) - 1
    return 1 + 2.7 * left**3 + 1.7 * left**2


def _jolt(progress: float) -> float:
    return 1 - 0.22 * math.cos(progress * 7) * (1 - progress)
