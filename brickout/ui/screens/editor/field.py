"""The level as it is edited: grid, bricks, bonuses, warnings, the bot's track and the cursor."""

from collections.abc import Iterable

import arcade
from PIL import Image, ImageOps

from brickout.games.breakout.level_round import STANDARD_FIELD
from brickout.levels.checker import Finding, Problem
from brickout.levels.document import Brush, Place, opposite
from brickout.levels.kinds import BONUSES
from brickout.levels.model import COLUMNS, EMPTY, ROWS, Level
from brickout.ui import theme
from brickout.ui.art.bricks import brick_texture
from brickout.ui.art.capsules import capsule_texture
from brickout.ui.art.palettes import Palette
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.sketch import texture_of
from brickout.ui.rect import Rect
from brickout.ui.screens.editor import keys
from brickout.ui.screens.editor.tools import Tools
from brickout.ui.theme import Hues

SCALE = 1.2  # canvas pixels to one of the rules
CELL_WIDTH, CELL_HEIGHT = STANDARD_FIELD.cell_width * SCALE, STANDARD_FIELD.cell_height * SCALE
FIELD = Rect(272, 72, STANDARD_FIELD.width * SCALE, STANDARD_FIELD.height * SCALE)
GRID = FIELD._replace(height=ROWS * CELL_HEIGHT)
LARGE_BONUS, SMALL_BONUS = 0.88, 0.62  # of a cell
# Colour and sign, so that neither tells them apart alone.
MARKS = {
    Problem.NOTHING_TO_BREAK: (theme.GOLD, "!"),
    Problem.OUT_OF_REACH: (theme.DANGER, "!"),
    Problem.NEVER_DROPS: (theme.GOLD, "↓"),
}


def place_at(x: float, y: float) -> Place:
    return int((x - GRID.x) // CELL_WIDTH), int((y - GRID.y) // CELL_HEIGHT)


def cell_rect(cell: int) -> Rect:
    row, column = divmod(cell, COLUMNS)
    return Rect(GRID.x + column * CELL_WIDTH, GRID.y + row * CELL_HEIGHT, CELL_WIDTH, CELL_HEIGHT)


def brush_texture(brush: Brush, palette: Palette, hues: Hues) -> arcade.Texture:
    return (
        capsule_texture(BONUSES[brush.char], hues)
        if brush.bonus
        else brick_texture(brush.char, palette)
    )


class Swatches:
    """Pictures of bricks and bonuses, whose sprites are made anew only when something changes."""

    def __init__(self) -> None:
        self._sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self._shown: object = None

    def draw(
        self, canvas: Canvas, placed: Iterable[tuple[Brush, Rect]], palette: Palette, hues: Hues
    ) -> None:
        placed = list(placed)
        if self._shown != (placed, palette, hues):
            self._shown = (placed, palette, hues)
            self._sprites.clear()
            for brush, rect in placed:
                sprite = arcade.Sprite(brush_texture(brush, palette, hues))
                sprite.position, sprite.size = (rect.centre_x, rect.centre_y), rect[2:]
                self._sprites.append(sprite)
        canvas.sprites(self._sprites)


def placed_cells(level: Level, large_bonuses: bool) -> Iterable[tuple[Brush, Rect]]:
    """Small bonuses stand in a corner, so that the bricks under them can be seen."""
    for cell, char in enumerate(level.bricks):
        if char != EMPTY:
            yield Brush(char), cell_rect(cell)
    for cell, char in enumerate(level.bonuses):
        if char != EMPTY:
            yield Brush(char, bonus=True), _bonus_rect(cell, large_bonuses)


def draw_ground(canvas: Canvas, palette: Palette, mirrored: bool) -> None:
    canvas.fill(FIELD.inset(-3), palette.frame)
    canvas.fill(FIELD, palette.sky.mixed(theme.BLACK, 0.3))
    canvas.fill(GRID, palette.sky)
    ruling = palette.sky.mixed(theme.MUTED, 0.13)
    for column in range(1, COLUMNS):
        canvas.box(Rect(GRID.x + column * CELL_WIDTH - 0.5, GRID.y, 1, GRID.height), ruling)
    for row in range(1, ROWS + 1):
        canvas.box(Rect(GRID.x, GRID.y + row * CELL_HEIGHT - 0.5, GRID.width, 1), ruling)
    axis = theme.ACCENT if mirrored else palette.sky.mixed(theme.MUTED, 0.35)
    canvas.box(Rect(GRID.centre_x - 1, GRID.y, 2, GRID.height), axis)
    y = FIELD.y + (STANDARD_FIELD.paddle_top + STANDARD_FIELD.paddle_height / 2) * SCALE
    paddle = Rect.around(FIELD.centre_x, y, 108, STANDARD_FIELD.paddle_height * SCALE)
    canvas.box(paddle, theme.LINE, paddle.height, outline=2)


def draw_findings(canvas: Canvas, findings: list[Finding]) -> None:
    for finding in findings:
        for cell in finding.cells:
            rect = cell_rect(cell)
            x = rect.x + 8 if finding.problem is Problem.OUT_OF_REACH else rect.right - 8
            canvas.box(rect, MARKS[finding.problem][0], 4, outline=1.5)
            draw_mark(canvas, finding.problem, x, rect.y + 8, 7)


def draw_mark(canvas: Canvas, problem: Problem, x: float, y: float, radius: float) -> None:
    colour, sign = MARKS[problem]
    canvas.disc(x, y, radius + 1, theme.FIELD)
    canvas.disc(x, y, radius, colour)
    canvas.text(sign, x, y, theme.CAPTION._replace(size=radius * 1.7), theme.FIELD, Align.CENTRE)


def track_texture(track: Image.Image) -> arcade.Texture:
    """Dims the level, and runs from blue to white where the ball went most."""
    colours = ImageOps.colorize(
        track, theme.FIELD[:3], theme.WHITE[:3], theme.ACCENT[:3], 0, 255, 90
    )
    colours.putalpha(track.point(lambda value: min(110 + value, 255)))
    return texture_of(colours)


def draw_cursor(canvas: Canvas, tools: Tools, texture: arcade.Texture) -> None:
    """With a ghost of the brush where it would land."""
    colour = theme.DANGER if tools.tool is keys.ERASE else theme.WHITE
    cells = [tools.cell, opposite(tools.cell, COLUMNS)] if tools.document.mirrored else [tools.cell]
    for cell, opacity in zip(cells, (0.4 if tools.in_palette else 1, 0.4), strict=False):
        rect = cell_rect(cell)
        if tools.tool in (keys.PAINT, keys.FILL) and not tools.held:
            ghost = _bonus_rect(cell) if tools.brush.bonus else rect
            canvas.picture(texture, ghost, theme.WHITE.faded(0.4))
        canvas.box(rect.inset(-3), theme.FIELD.faded(opacity), 6, outline=4)
        canvas.box(rect.inset(-2), colour.faded(opacity), 5, outline=2)


def _bonus_rect(cell: int, large: bool = True) -> Rect:
    rect, size = cell_rect(cell), LARGE_BONUS if large else SMALL_BONUS
    width, height = rect.width * size, rect.height * size
    if large:
        return Rect.around(rect.centre_x, rect.centre_y, width, height)
    return Rect(rect.right - width, rect.bottom - height, width, height)
