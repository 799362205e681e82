"""The scenes on what one would use instead of the core, each set up as its own manual advises."""

import os
from itertools import cycle
from typing import Any

from brickout.bench.runners import Layout
from brickout.errors import BrickoutError

os.environ.setdefault("PYGLET_AUDIO", "silent")  # importing Arcade opens the audio driver

try:
    import arcade
    import pymunk
except Exception as error:  # a missing system library fails in many ways
    raise BrickoutError(
        f"The peers do not load ({error}). Install what is missing, or leave out --peers."
    ) from error

BALL, BRICK = 1, 2  # pymunk's collision types
HASH_CELL = 2  # bricks to a cell of a spatial hash, each way: the quickest of 1, 2 and 4
CROWD = 1000  # balls; with far fewer, pymunk's default tree is quicker than its spatial hash
WALL = 18  # pixels thick, so that no ball jumps through
TICK = 1 / 120  # seconds; pymunk's defaults suit steps of about this length


class PymunkRunner:
    """This steps static boxes, a kinematic paddle, and circles that pass through each other."""

    def __init__(self, layout: Layout, ticks: int) -> None:
        self._space = space = pymunk.Space()
        self._ticks = ticks
        self._strength: dict[pymunk.Shape, int] = {}
        self._track = cycle(layout.paddle)
        self._paddle = None
        self.hits = 0
        if len(layout.balls) >= CROWD:
            space.use_spatial_hash(HASH_CELL * layout.brick, 10 * len(layout.bricks))

        def box(
            left: float, top: float, right: float, bottom: float, kind: int = 0, body: Any = None
        ) -> pymunk.Shape:
            corners = (left, top), (right, top), (right, bottom), (left, bottom)
            shape = pymunk.Poly(body or space.static_body, corners)
            shape.elasticity, shape.collision_type = 1, kind
            space.add(shape)
            return shape

        half, width, height = layout.brick / 2, layout.width, layout.height
        for x, y, strength in layout.bricks:
            self._strength[box(x - half, y - half, x + half, y + half, BRICK)] = strength
        if layout.paddle:
            self._paddle = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
            self._paddle.position = layout.paddle[0][0], layout.paddle[0][1]
            space.add(self._paddle)
            box(0, 0, layout.paddle[0][2], layout.paddle[0][3], body=self._paddle)
        thick = WALL
        box(-thick, -thick, 0, height + thick)
        box(width, -thick, width + thick, height + thick)
        box(0, -thick, width, 0)
        box(0, height, width, height + thick)

        self._count = len(layout.balls)
        for x, y, dx, dy in layout.balls:
            body = pymunk.Body(1, float("inf"))
            body.position, body.velocity = (x, y), (dx / TICK, dy / TICK)
            ball = pymunk.Circle(body, layout.ball / 2)
            ball.elasticity, ball.collision_type = 1, BALL
            ball.filter = pymunk.ShapeFilter(group=1)
            space.add(body, ball)
        if hasattr(space, "on_collision"):  # pymunk 7
            space.on_collision(BALL, BRICK, begin=self._hit)
        else:
            space.add_collision_handler(BALL, BRICK).begin = self._hit

    def _hit(self, arbiter: pymunk.Arbiter, space: pymunk.Space, _data: Any) -> bool:
        brick = arbiter.shapes[1]
        self._strength[brick] -= 1
        if not self._strength[brick]:
            space.remove(brick)  # pymunk waits for the end of the step
        self.hits += 1
        return True

    def prepare(self) -> None:
        self._space.step(TICK)
        self.hits = 0

    def run(self) -> int:
        for _ in range(self._ticks):
            if self._paddle:
                left, top, *_ = next(self._track)
                self._paddle.position = left, top
            self._space.step(TICK)
        return self._ticks * self._count


class ArcadeRunner:
    """This runner calls `check_for_collision_with_list` once a ball-tick, with a spatial hash."""

    def __init__(self, layout: Layout, ticks: int) -> None:
        self._layout = layout
        self._ticks = ticks
        self._track = cycle(layout.paddle or [(0, -1, 0, 0)])
        self.hits = 0

        def square(side: float, x: float, y: float) -> arcade.Sprite:
            return arcade.SpriteSolidColor(side, side, x, y)  # type: ignore[arg-type]

        self._bricks: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(
            use_spatial_hash=True, spatial_hash_cell_size=round(HASH_CELL * layout.brick), lazy=True
        )
        self._strength = {square(layout.brick, x, y): hits for x, y, hits in layout.bricks}
        self._bricks.extend(self._strength)
        self._balls = []
        for x, y, dx, dy in layout.balls:
            ball = square(layout.ball, x, y)
            ball.velocity = dx, dy
            self._balls.append(ball)

    def prepare(self) -> None:
        self.hits = 0

    def run(self) -> int:
        radius = self._layout.ball / 2
        reach = radius + self._layout.brick / 2
        right, bottom = self._layout.width - radius, self._layout.height - radius
        for _ in range(self._ticks):
            left, top, width, height = next(self._track)
            for ball in self._balls:
                (x, y), (dx, dy) = ball.position, ball.velocity
                if not radius <= x + dx <= right:
                    ball.change_x = dx = -dx
                on_paddle = top <= y + dy + radius <= top + height and left <= x <= left + width
                if not radius <= y + dy <= bottom or (on_paddle and dy > 0):
                    ball.change_y = dy = -dy
                ball.position = x + dx, y + dy
                if bricks := arcade.check_for_collision_with_list(ball, self._bricks):
                    for brick in bricks:
                        self._strength[brick] -= 1
                        if not self._strength[brick]:  # leaving the list too would cost a search
                            self._bricks.spatial_hash.remove(brick)  # type: ignore[union-attr]
                    self.hits += len(bricks)
                    ball.position = x, y
                    beside = any(abs(brick.center_y - y) < reach for brick in bricks)
                    ball.velocity = (-dx, dy) if beside else (dx, -dy)
        return self._ticks * len(self._balls)
