"""Classic's field on screen, for Classic and Practice: bricks, afterglow and a gliding ball."""

import arcade

from brickout.core.grid import COLUMNS, DX, DY, ROWS, Grid, Surface
from brickout.games.classic.field import BRICK_ROWS, Stepped
from brickout.ui import theme
from brickout.ui.art import console, pieces
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.outlines import Point, between
from brickout.ui.drawing.sketch import sprite_of
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import AnyScene
from brickout.ui.scenes.terminal import Afterglow
from brickout.ui.sound import sounds

CELL_WIDTH, CELL_HEIGHT = 15, 23
BALL_RADIUS = 9
# A bouncing ball goes half a cell past the grid, so the walls stand that far out.
GRID = Rect(0, 0, COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT)
WALLS = GRID.inset(-2, -9)
TRAIL_SECONDS = 0.9  # for which a cell glows after the ball has left it
BURST, KNOCK = 84, 40  # pixels that the ripple of a brick spreads, and that of a wall


def centre_of(x: float, y: float) -> Point:
    """Find the middle of a ball or a brick at this column and row."""
    return (x + 1) * CELL_WIDTH, (y + 0.5) * CELL_HEIGHT


def halfway(x: int, y: int, direction: int) -> Point:
    """Find the point between a ball's cell and the next one in its direction."""
    return centre_of(x + DX[direction] / 2, y + DY[direction] / 2)


class GridField:
    """This draws the bricks and the ball, with the grid's top left corner at the origin."""

    def __init__(self, scene: AnyScene) -> None:
        self._scene = scene
        self.bricks: dict[tuple[int, int], arcade.Sprite] = {}
        self.phosphor = theme.GOOD  # the colour of the console's own light
        self.afterglow = Afterglow(scene, GRID, CELL_WIDTH, CELL_HEIGHT)
        self.ball = sprite_of(pieces.ball(BALL_RADIUS, theme.WHITE))
        self._brick_list = arcade.SpriteList[arcade.Sprite]()
        self._ball_list = arcade.SpriteList[arcade.Sprite]()
        self._ball_list.append(self.ball)
        self._last_step: Point | None = None

    def mirror(self, grid: Grid) -> None:
        while self._brick_list:
            self._brick_list.pop()
        self.bricks = {
            (x, y): sprite_of(
                console.block(2 * CELL_WIDTH, CELL_HEIGHT, self.hue(y)), *centre_of(x, y)
            )
            for x, y in grid.bricks()
        }
        self._brick_list.extend(self.bricks.values())
        self.afterglow.clear()
        self.forget_path()

    def forget_path(self) -> None:
        """Make the ball set out from its cell, and not glide on from its last step."""
        self._last_step = None

    def hue(self, row: int) -> theme.Colour:
        hues = self._scene.hues
        return hues[min(row * len(hues) // BRICK_ROWS, len(hues) - 1)]

    def answer(self, step: Stepped, semitones: int = 0) -> None:
        """Show and sound one step of the ball, with a brick's note raised by `semitones`."""
        scene, particles = self._scene, self._scene.particles
        self._last_step = contact = halfway(step.x, step.y, step.direction)
        across = step.x / COLUMNS
        x, y = centre_of(step.x, step.y)
        for side in -CELL_WIDTH / 2, CELL_WIDTH / 2:
            self.afterglow.light(x + side, y, self.phosphor, TRAIL_SECONDS)
        for place in step.broken:
            self._brick_list.remove(self.bricks.pop(place))
            rect = Rect.around(*centre_of(*place), 2 * CELL_WIDTH, CELL_HEIGHT)
            particles.flash(rect)
            particles.shards(rect, self.hue(place[1]), 6)
            self.afterglow.ripple(rect.centre_x, rect.centre_y, BURST, self.hue(place[1]))
            scene.play(sounds.BRICK, across, semitones)
        if step.surface not in (Surface.NOTHING, Surface.BRICK):
            self.afterglow.ripple(*contact, KNOCK, self.phosphor.mixed(theme.WHITE, 0.5))
            scene.play(sounds.PADDLE if step.surface is Surface.PADDLE else sounds.WALL, across)

    def glide(self, grid: Grid, share: float) -> Point:
        """Find where the ball is drawn when `share` of the wait for its next step has passed.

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

    def draw_bricks(self, canvas: Canvas) -> None:
        """Draw the bricks over the cells that still glow."""
        self.afterglow.draw(canvas)
        canvas.sprites(self._brick_list)

    def draw_ball(self, canvas: Canvas, place: Point) -> None:
        self.ball.position = place
        canvas.sprites(self._ball_list)
