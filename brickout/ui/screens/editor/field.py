"""The level as it is edited: its grid, bricks and groups, with warnings, tracks and the cursor."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

import arcade
import numpy as np
from PIL import Image, ImageOps

from brickout.core.headings import PIXEL
from brickout.games.breakout.level_round import STANDARD_FIELD
from brickout.levels.checker import Finding, Problem
from brickout.levels.course import Course, course_of, faults_of
from brickout.levels.document import Brush, Document, Place, opposite
from brickout.levels.kinds import NO_BONUSES, Bonuses
from brickout.levels.model import EMPTY, STANDARD_GRID, Grid, Group, Level
from brickout.levels.motion import Line
from brickout.ui import theme
from brickout.ui.art.bricks import brick_texture
from brickout.ui.art.capsules import capsule_texture
from brickout.ui.art.palettes import Palette
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.sketch import texture_of
from brickout.ui.rect import Rect
from brickout.ui.screens.editor import keys
from brickout.ui.screens.editor.boss_preview import Shown, draw_figure, heart_of
from brickout.ui.screens.editor.tools import Tools
from brickout.ui.theme import Hues

AREA = Rect(272, 72, 672, 552)  # a standard field fills it, and a wider one is scaled to fit
LARGE_AREA = Rect(24, 72, 920, 522)  # when the field is enlarged over the list at the left
LARGE_BONUS, SMALL_BONUS = 0.88, 0.62  # of a cell
SMALL_BRICK = 18  # canvas pixels, below which a brick has no room for details
DIMMED = 70  # the opacity, out of 255, of the bricks that are not being edited
MOST_SIGNS = 40  # a warning about more bricks than this only outlines them
MOST_TRACKS = 8  # that are shown while no group is chosen
TRACK_POINTS = 160
# Colour and sign, so that neither tells them apart alone.
MARKS = {
    Problem.BAD_MOTION: (theme.DANGER, "×"),
    Problem.NOTHING_TO_BREAK: (theme.GOLD, "!"),
    Problem.OUT_OF_REACH: (theme.DANGER, "!"),
    Problem.NEVER_DROPS: (theme.GOLD, "↓"),
}

Spot = tuple[float, float]
Placed = Iterable[tuple[int, Brush, Rect, int]]  # a number of its own, a place and an opacity


class Board(NamedTuple):
    """A board converts between a grid's cells and pixels and the canvas."""

    grid: Grid = STANDARD_GRID
    area: Rect = AREA

    @classmethod
    def of(cls, tools: Tools) -> "Board":
        return cls(tools.document.level.grid, LARGE_AREA if tools.is_enlarged else AREA)

    @property
    def scale(self) -> float:
        return self.field.width / self.grid.width

    @property
    def field(self) -> Rect:
        return self.area.fitted(self.grid.width, STANDARD_FIELD.height)

    @property
    def cells(self) -> Rect:
        return self.field._replace(height=self.grid.rows * self.grid.cell_height * self.scale)

    def to_canvas(self, x: float, y: float) -> Spot:
        field = self.field
        return field.x + x * self.scale, field.y + y * self.scale

    def to_field(self, x: float, y: float) -> Spot:
        field = self.field
        return (x - field.x) / self.scale, (y - field.y) / self.scale

    def place_at(self, x: float, y: float, shift: Spot = (0, 0)) -> Place:
        x, y = self.to_field(x, y)
        across, down = self.grid.cell_width, self.grid.cell_height
        return int((x - shift[0]) // across), int((y - shift[1]) // down)

    def brick_rects(self, corners: Iterable[Spot]) -> list[Rect]:
        """Give the rectangles of bricks whose top left corners are at these pixels of the field."""
        (left, top, _width, _height), scale = self.field, self.scale
        size = self.grid.cell_width * scale, self.grid.cell_height * scale
        return [Rect(left + x * scale, top + y * scale, *size) for x, y in corners]

    def cell_rect(self, cell: int, shift: Spot = (0, 0)) -> Rect:
        row, column = divmod(cell, self.grid.columns)
        corner = column * self.grid.cell_width + shift[0], row * self.grid.cell_height + shift[1]
        return self.brick_rects([corner])[0]


@lru_cache(maxsize=2)
def _cell_rects(board: Board) -> list[Rect]:
    return [board.cell_rect(cell) for cell in range(board.grid.cells)]


def brush_texture(brush: Brush, palette: Palette, hues: Hues) -> arcade.Texture:
    if brush.bonus:
        return capsule_texture(brush.kind, hues)
    return brick_texture(brush.kind, palette)


class Swatches:
    """These are pictures of bricks or of bonuses. Only the sprites that change are touched."""

    def __init__(self) -> None:
        self._list: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self._shown: dict[int, tuple[arcade.Sprite, object]] = {}
        self._look: object = None
        self._source: object = None

    def draw(
        self,
        canvas: Canvas,
        source: object,
        placed: Callable[[], Placed],
        palette: Palette,
        hues: Hues,
    ) -> None:
        """Draw them all. `placed` is asked only when `source`, which it depends on, has changed."""
        if self._look != (palette, hues):
            self._look, self._source, self._shown = (palette, hues), None, {}
            self._list.clear()
        if self._source != source:
            self._source, before, self._shown = source, self._shown, {}
            for number, brush, rect, opacity in placed():
                sprite, old_look = before.pop(number, (None, None))
                if sprite is None:
                    self._list.append(sprite := arcade.Sprite())
                if old_look != (look := (brush, rect[2:], opacity)):
                    sprite.texture = brush_texture(brush, palette, hues)
                    sprite.size, sprite.alpha = rect[2:], opacity
                sprite.position = rect.centre_x, rect.centre_y
                self._shown[number] = sprite, look
            for sprite, _look in before.values():
                self._list.remove(sprite)
        canvas.sprites(self._list)


class FieldView:
    """This view draws the level on show, with its groups at rest or at a tick of their motion."""

    def __init__(self, tools: Tools) -> None:
        self._tools = tools
        self._still, self._moving = (Swatches(), Swatches()), (Swatches(), Swatches())
        self._bot_track: tuple[Image.Image, arcade.Texture] | None = None

    def draw(
        self,
        canvas: Canvas,
        palette: Palette,
        hues: Hues,
        findings: list[Finding],
        bot_track: Image.Image | None,
        tick: int | None,
    ) -> None:
        document = self._tools.document
        level, board = document.level, Board.of(self._tools)
        _draw_ground(canvas, board, palette, document.mirrored)
        shown = Shown.of(document, tick)
        moving = _moving_rects(document, board, shown)
        self._draw_bricks(canvas, moving, palette, hues, shown)
        if shown.has_figure:
            draw_figure(canvas, level, board.field, shown)
        if bot_track:
            if not self._bot_track or self._bot_track[0] is not bot_track:
                self._bot_track = bot_track, _bot_track_texture(bot_track)
            canvas.picture(self._bot_track[1], board.field)
        _draw_tracks(canvas, board, document)
        for finding in findings:
            rects = [*map(board.cell_rect, finding.cells), *(moving[n] for n in finding.moving)]
            _draw_finding(canvas, finding.problem, rects)

    def _draw_bricks(
        self, canvas: Canvas, moving: list[Rect], palette: Palette, hues: Hues, shown: Shown
    ) -> None:
        document, large = self._tools.document, self._tools.brush.bonus
        level, course = document.level, course_of(document.level)
        still_lit, moving_lit = range(level.grid.cells), range(len(moving))
        if document.group:
            still_lit, moving_lit = range(0), moving_lit[course.members[document.group.name]]
        looks = (each.name for each in level.groups if each.look and shown.has_figure)
        hidden = set(course.rows_of(looks))
        bricks = "".join(EMPTY if n in hidden else char for n, char in enumerate(course.bricks))
        for swatches, layers, rects, lit in (
            (
                self._still,
                (level.bricks, level.bonuses),
                _cell_rects(Board.of(self._tools)),
                still_lit,
            ),
            (self._moving, (bricks, course.bonuses), moving, moving_lit),
        ):
            for each, bonus in zip(swatches, (False, True), strict=True):
                source = layers[1] if bonus else layers[0], rects, lit, bonus, large
                each.draw(canvas, source, partial(_placed, *source), palette, hues)

    def draw_cursor(self, canvas: Canvas, palette: Palette, hues: Hues) -> None:
        """Draw the cursor, with a ghost of the brush where it would land."""
        tools, document = self._tools, self._tools.document
        board, shift = Board.of(self._tools), document.layer.shift
        colour = theme.DANGER if tools.tool is keys.ERASE else theme.WHITE
        cells = [tools.cell] + [opposite(tools.cell, board.grid.columns)] * document.mirrored
        for cell, opacity in zip(cells, (0.4 if tools.in_palette else 1, 0.4), strict=False):
            rect = board.cell_rect(cell, shift)
            if tools.tool in (keys.PAINT, keys.FILL) and not tools.held:
                ghost = _bonus_rect(rect, large=True) if tools.brush.bonus else rect
                texture = brush_texture(tools.brush, palette, hues)
                canvas.picture(texture, ghost, theme.WHITE.faded(0.4))
            canvas.box(rect.inset(-3), theme.FIELD.faded(opacity), 6, outline=4)
            canvas.box(rect.inset(-2), colour.faded(opacity), 5, outline=2)


def _placed(
    kinds: str | Bonuses, rects: list[Rect], lit: range, bonus: bool, large: bool
) -> Placed:
    for number, kind in enumerate(kinds) if isinstance(kinds, str) else kinds.items():
        if kind != EMPTY:
            rect = rects[number]
            if bonus:
                rect = _bonus_rect(rect, large)
            elif rect.width < SMALL_BRICK:
                rect = rect.inset(0.5, 0)  # its own margin has shrunk to nothing
            yield number, Brush(kind, bonus), rect, 255 if number in lit else DIMMED


def _bonus_rect(brick: Rect, large: bool) -> Rect:
    """Place a bonus. A small one stands in a corner, so that the brick under it can be seen."""
    size = LARGE_BONUS if large or brick.height < SMALL_BRICK else SMALL_BONUS
    width, height = brick.width * size, brick.height * size
    if size == LARGE_BONUS:
        return Rect.around(brick.centre_x, brick.centre_y, width, height)
    return Rect(brick.right - width, brick.bottom - height, width, height)


def _moving_rects(document: Document, board: Board, shown: Shown) -> list[Rect]:
    """Place the moving bricks. At rest, a chosen group stands where it is painted."""
    level, group = document.level, document.group
    if not shown.has_figure and group and group.is_drawn:
        level = document.with_motion(())
    places = course_of(level).places(shown.motion_tick).T + shown.drift
    return board.brick_rects((places / PIXEL).tolist())


def _draw_ground(canvas: Canvas, board: Board, palette: Palette, mirrored: bool) -> None:
    field, cells, grid, scale = board.field, board.cells, board.grid, board.scale
    canvas.fill(field.inset(-3), palette.frame)
    canvas.fill(field, palette.sky.mixed(theme.BLACK, 0.3))
    canvas.fill(cells, palette.sky)
    ruling = palette.sky.mixed(theme.MUTED, 0.13 if grid.cell_width * scale > 12 else 0.09)
    for column in cells.columns(grid.columns)[1:]:
        canvas.box(Rect(round(column.x) - 1, cells.y, 1, cells.height), ruling)
    for row in cells.rows(grid.rows):
        canvas.box(Rect(cells.x, round(row.bottom) - 1, cells.width, 1), ruling)
    axis = theme.ACCENT if mirrored else palette.sky.mixed(theme.MUTED, 0.35)
    canvas.box(Rect(cells.centre_x - 1, cells.y, 2, cells.height), axis)
    top, height = STANDARD_FIELD.paddle_top * scale, STANDARD_FIELD.paddle_height * scale
    paddle = Rect.around(field.centre_x, field.y + top + height / 2, 90 * scale, height)
    canvas.box(paddle, theme.LINE, paddle.height, outline=2)


class Track(NamedTuple):
    """A track is the way that a group goes, in pixels of the field."""

    middle: list[Spot]
    rim: list[Spot]  # of the brick that turns widest, if the group did nothing but turn


@lru_cache(maxsize=2 * MOST_TRACKS)
def _track_of(group: Group, grid: Grid) -> Track:
    half_a_brick = grid.cell_width / 2, grid.cell_height / 2

    def followed(course: Course, brick: int) -> list[Spot]:
        lines = course.groups[0].motion
        ticks = max((line.ticks * (line.times or 1) for line in lines), default=0)
        samples = [ticks * point // TRACK_POINTS for point in range(TRACK_POINTS + 1)]
        places = course.places_at(samples)[:, :, brick]
        return list(map(tuple, (places / PIXEL + half_a_brick).tolist()))

    marker = Group(group.name, "d", NO_BONUSES, 1, group.pivot or group.at, group.motion)
    rim = []
    turns = ([part for part in line.parts if part.kind.turns_bricks] for line in group.motion)
    if lines := tuple(Line(tuple(parts)) for parts in turns if parts):
        turning = Course(grid, [replace(group, motion=lines)])
        arms = turning.places(0).T / PIXEL + half_a_brick - marker.at
        rim = followed(turning, int((arms**2).sum(axis=1).argmax()))
    return Track(followed(Course(grid, [marker]), 0), rim)


@lru_cache(maxsize=2)
def _grounds_of(level: Level) -> dict[str, tuple[Rect, bool]]:
    """Give the ground that each group may cover in any phase, and whether that is refused."""
    course, refused = course_of(level), {fault.group for fault in faults_of(level)}
    motions = [phase.motion for phase in level.boss.phases] if level.boss else [()]
    reaches, grounds = np.array([course.reach(motion) for motion in motions]) / PIXEL, {}
    for index, group in enumerate(level.groups):
        if group.cells:
            reach = reaches[..., course.members[group.name]]
            (left, top), (right, bottom) = reach[:, :2].min((0, 2)), reach[:, 2:].max((0, 2))
            grounds[group.name] = Rect(left, top, right - left, bottom - top), index in refused
    return grounds


def _draw_tracks(canvas: Canvas, board: Board, document: Document) -> None:
    """Frame the chosen group and any refused one, and show the way of what is being edited."""
    level, chosen, phase = document.level, document.group, document.phase
    grounds = _grounds_of(level)
    refused = {name for name, (_ground, is_refused) in grounds.items() if is_refused}
    for name, ((x, y, width, height), _is_refused) in grounds.items():
        if name in refused or (chosen and name == chosen.name):
            ground = Rect(*board.to_canvas(x, y), width * board.scale, height * board.scale)
            colour = theme.DANGER if name in refused else theme.ACCENT.faded(0.35)
            canvas.box(ground.overlap(board.field).inset(-2), colour, 4, outline=1.5)
    if phase:
        boss = Group("boss", "d", NO_BONUSES, 1, heart_of(level, phase), phase.motion)
        _draw_track(canvas, board, boss, bool(refused), chosen=True)
        return
    for group in [chosen] if chosen else level.groups[:MOST_TRACKS]:
        if group.cells:
            _draw_track(canvas, board, group, group.name in refused, bool(chosen))


def _draw_track(canvas: Canvas, board: Board, group: Group, refused: bool, chosen: bool) -> None:
    track, colour = _track_of(group, board.grid), theme.DANGER if refused else theme.ACCENT
    colour = colour if chosen else colour.mixed(theme.FIELD, 0.55)
    for spot in track.rim[::2]:
        canvas.disc(*board.to_canvas(*spot), 1.3, colour)
    middle = [board.to_canvas(*spot) for spot in track.middle]
    for start, end in pairwise(middle):
        if start != end:
            canvas.line(*start, *end, colour, 2 if chosen else 1.5)
    canvas.disc(*middle[0], 4 if chosen else 2.5, colour)


def _draw_finding(canvas: Canvas, problem: Problem, rects: list[Rect]) -> None:
    for rect in rects:
        canvas.box(rect, MARKS[problem][0], min(rect.height / 6, 4), outline=1.5)
        if len(rects) <= MOST_SIGNS and rect.height >= SMALL_BRICK:
            x = rect.x + 8 if problem is Problem.OUT_OF_REACH else rect.right - 8
            draw_mark(canvas, problem, x, rect.y + 8, 7)


def draw_mark(canvas: Canvas, problem: Problem, x: float, y: float, radius: float) -> None:
    colour, sign = MARKS[problem]
    canvas.disc(x, y, radius + 1, theme.FIELD)
    canvas.disc(x, y, radius, colour)
    canvas.text(sign, x, y, theme.CAPTION._replace(size=radius * 1.7), theme.FIELD, Align.CENTRE)


def _bot_track_texture(track: Image.Image) -> arcade.Texture:
    """Make a veil that dims the level, and runs from blue to white where the ball went most."""
    colours = ImageOps.colorize(
        track, theme.FIELD[:3], theme.WHITE[:3], theme.ACCENT[:3], 0, 255, 90
    )
    colours.putalpha(track.point(lambda value: min(110 + value, 255)))
    return texture_of(colours)
