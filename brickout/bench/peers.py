"""The scenes on what one would use instead of the core, each set up as its own manual advises."""

import os
from collections import Counter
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
TICK = 1 / 120  # seconds; pymunk's defaults suit steps of about this length


class PymunkRunner:
    """Static boxes, and circles of one group, which pass through each other."""

    def __init__(self, layout: Layout, ticks: int) -> None:
        self._space = space = pymunk.Space()
        self._ticks = ticks
        self._damage: Counter[pymunk.Shape] = Counter()
        self.hits = 0
        if len(layout.balls) >= CROWD:
            space.use_spatial_hash(HASH_CELL * layout.brick, 10 * len(layout.bricks))

        def box(left: float, top: float, right: float, bottom: float, kind: int = 0) -> None:
            corners = (left, top), (right, top), (right, bottom), (left, bottom)
            shape = pymunk.Poly(space.static_body, corners)
            shape.elasticity, shape.collision_type = 1, kind
            space.add(shape)

        half, width, height = layout.brick / 2, layout.width, layout.height
        for x, y in layout.bricks:
            box(x - half, y - half, x + half, y + half, BRICK)
        thick = 4 * half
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

    def _hit(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: Any) -> bool:
        self._damage[arbiter.shapes[1]] += 1
        self.hits += 1
        return True

    def prepare(self) -> None:
        self._space.step(TICK)
        self.hits = 0

    def run(self) -> int:
        for _ in range(self._ticks):
            self._space.step(TICK)
        return self._ticks * self._count


class ArcadeRunner:
    """One `check_for_collision_with_list` a ball a tick, against a list with a spatial hash."""

    def __init__(self, layout: Layout, ticks: int) -> None:
        self._layout = layout
        self._ticks = ticks
        self._damage: Counter[arcade.Sprite] = Counter()
        self.hits = 0

        def square(side: float, x: float, y: float) -> arcade.Sprite:
            return arcade.SpriteSolidColor(side, side, x, y)  # type: ignore[arg-type]

        self._bricks: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(
            use_spatial_hash=True, spatial_hash_cell_size=round(HASH_CELL * layout.brick), lazy=True
        )
        self._bricks.extend(square(layout.brick, x, y) for x, y in layout.bricks)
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
            for ball in self._balls:
                (x, y), (dx, dy) = ball.position, ball.velocity
                if not radius <= x + dx <= right:
                    ball.change_x = dx = -dx
                if not radius <= y + dy <= bottom:
                    ball.change_y = dy = -dy
                ball.position = x + dx, y + dy
                if bricks := arcade.check_for_collision_with_list(ball, self._bricks):
                    self._damage.update(bricks)
                    self.hits += len(bricks)
                    ball.position = x, y
                    beside = any(abs(brick.center_y - y) < reach for brick in bricks)
                    ball.velocity = (-dx, dy) if beside else (dx, -dy)
        return self._ticks * len(self._balls)
