"""Classic's field on screen, for Classic and Practice: bricks, walls and a gliding ball."""

from collections import deque
from functools import cache

import arcade

from brickout.core.grid import COLUMNS, DX, DY, ROWS, Grid, Surface
from brickout.games.classic.field import BRICK_ROWS, Stepped
from brickout.ui import theme
from brickout.ui.art import pieces
from brickout.ui.backend import quads
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.outlines import Point, between
from brickout.ui.drawing.sketch import sprite_of
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import AnyScene
from brickout.ui.sound import sounds

CELL_WIDTH, CELL_HEIGHT = 15, 23
BALL_RADIUS = 9
# A bouncing ball goes half a cell past the grid, so the walls stand that far out.
WALLS = Rect(0, 0, COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT).inset(-2, -9)
WALL_WIDTH = 3
TRAIL_SECONDS = 0.3


def centre_of(x: float, y: float) -> Point:
    """Of a ball or a brick at this column and row."""
    return (x + 1) * CELL_WIDTH, (y + 0.5) * CELL_HEIGHT


def halfway(x: int, y: int, direction: int) -> Point:
    return centre_of(x + DX[direction] / 2, y + DY[direction] / 2)


@cache
def _lattice() -> bytes:
    """Faint marks at regular cells, by which to judge a shot."""
    return quads.pack(
        (Rect.around(column * CELL_WIDTH, row * CELL_HEIGHT, 3, 3), theme.RAISED)
        for column in range(5, COLUMNS, 5)
        for row in range(2, ROWS, 3)
    )


class GridField:
    """Drawn with the grid's top left corner at the origin."""

    def __init__(self, scene: AnyScene) -> None:
        self._scene = scene
        self.bricks: dict[tuple[int, int], arcade.Sprite] = {}
        self.ball = sprite_of(pieces.ball(BALL_RADIUS))
        self._brick_list = arcade.SpriteList[arcade.Sprite]()
        self._ball_list = arcade.SpriteList[arcade.Sprite]()
        self._ball_list.append(self.ball)
        self._last_step: Point | None = None
        self._trail: deque[tuple[float, Point]] = deque(maxlen=64)

    def mirror(self, grid: Grid) -> None:
        while self._brick_list:
            self._brick_list.pop()
        self.bricks = {
            (x, y): sprite_of(
                pieces.brick(2 * CELL_WIDTH, CELL_HEIGHT, self.hue(y)), *centre_of(x, y)
            )
            for x, y in grid.bricks()
        }
        self._brick_list.extend(self.bricks.values())
        self.forget_path()

    def forget_path(self) -> None:
        self._last_step = None
        self._trail.clear()

    def hue(self, row: int) -> theme.Colour:
        hues = self._scene.hues
        return hues[min(row * len(hues) // BRICK_ROWS, len(hues) - 1)]

    def answer(self, step: Stepped, semitones: int = 0) -> None:
        scene, particles = self._scene, self._scene.particles
        self._last_step = contact = halfway(step.x, step.y, step.direction)
        across = step.x / COLUMNS
        for place in step.broken:
            self._brick_list.remove(self.bricks.pop(place))
            rect = Rect.around(*centre_of(*place), 2 * CELL_WIDTH, CELL_HEIGHT)
            particles.flash(rect)
            particles.shards(rect, self.hue(place[1]), 14)
            scene.play(sounds.BRICK, across, semitones)
        if step.surface not in (Surface.NOTHING, Surface.BRICK):
            particles.sparks(*contact, theme.ACCENT)
            scene.play(sounds.PADDLE if step.surface is Surface.PADDLE else sounds.WALL, across)

    def glide(self, grid: Grid, share: float) -> Point:
        """Where the ball is drawn when `share` of the wait for its next step has passed.

        Each step happens with the ball halfway to its target. From there it goes on to the new
        cell or, after a bounce, back to the old one, so it never stands still.
        """
        x, y, direction = grid.ball
        cell, onward = centre_of(x, y), halfway(x, y, direction)
        share = min(max(share, 0), 1)
        if self._last_step is None:
            return between(cell, onward, share)
        if share < 0.5:
            return between(self._last_step, cell, 2 * share)
        return between(cell, onward, 2 * share - 1)

    def draw_walls(self, canvas: Canvas, colour: theme.Colour, floor: bool) -> None:
        outer = WALLS.inset(-WALL_WIDTH)
        canvas.fill(WALLS if floor else WALLS._replace(height=outer.bottom - WALLS.y), theme.FIELD)
        canvas.quads(_lattice())
        canvas.box(outer._replace(height=WALL_WIDTH), colour)
        canvas.box(outer._replace(width=WALL_WIDTH), colour)
        canvas.box(outer._replace(x=WALLS.right, width=WALL_WIDTH), colour)
        if floor:
            canvas.box(outer._replace(y=WALLS.bottom, height=WALL_WIDTH), colour)

    def draw_bricks(self, canvas: Canvas) -> None:
        canvas.sprites(self._brick_list)

    def draw_ball(self, canvas: Canvas, place: Point, moving: bool) -> None:
        now = self._scene.time
        if moving and (not self._trail or self._trail[-1][0] != now):
            self._trail.append((now, place))
        for then, (x, y) in self._trail:
            if (left := 1 - (now - then) / TRAIL_SECONDS) > 0:
                canvas.disc(x, y, BALL_RADIUS * left, theme.ACCENT.faded(0.22 * left))
        self.ball.position = place
        canvas.sprites(self._ball_list)
