"""A paddle, and how keys and mouse move it. Places are in the core's units."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from brickout.arithmetic import clamp, divide_up
from brickout.core.headings import PIXEL, to_speed
from brickout.games.breakout.field import MAX_LENGTH, Field
from brickout.games.breakout.stats import Stats
from brickout.games.command import Button
from brickout.games.protocol import Count

# Plain integers: an operation on a Button costs as much as moving the ball does.
LEFT, RIGHT = int(Button.LEFT), int(Button.RIGHT)

Place = Annotated[int, Meta(ge=0, le=2 * MAX_LENGTH * PIXEL)]
PaddleWidth = Annotated[int, Meta(ge=4 * PIXEL, le=MAX_LENGTH * PIXEL)]


@dataclass(slots=True)
class Paddle:
    """Each seat has a paddle, whose box in the core has the seat's number."""

    x: Place  # of its middle
    width: PaddleWidth
    wanted_width: PaddleWidth  # which it grows or shrinks towards, before `Stats.width_percent`
    # Ticks that a key has been down for, negative for the left one.
    push: Annotated[int, Meta(ge=-(10**6), le=10**6)] = 0
    still: Count = 0  # ticks for which a ghost paddle has not been moved
    reach: Count = 0  # ticks for which the catch key still counts as down
    recharge: Count = 0  # ticks until it can catch again
    holding: bool = False  # keeps a ball until Fire, whether it is sticky or not
    reload: Count = 0  # ticks until the gun can fire again
    steering: bool = False  # it is pulling at what is in the air
    launched: Count = 0  # the tick in which it last let a ball go

    def move(self, down: int, slide: int, stats: Stats, field: Field, tick_rate: int) -> bool:
        """Follow one tick's buttons and slide, and return whether the box may have changed."""
        step = slide * PIXEL
        if down and (way := bool(down & RIGHT) - bool(down & LEFT)):
            ticks = max(self.push * way, 0)  # turning round starts afresh
            speed = stats.key_speed + stats.key_acceleration * ticks // tick_rate
            step += way * to_speed(min(speed, stats.top_key_speed), tick_rate)
            self.push = way * (ticks + (speed < stats.top_key_speed))
        else:
            self.push = 0
        wanted = self.wanted_width // PIXEL * stats.width_percent // 100 * PIXEL
        if growth := wanted - self.width:
            most = to_speed(stats.resize_speed, tick_rate)
            self.width += clamp(growth, -most, most)
        if step or growth:
            self.x = self.on_field(self.x if stats.frozen else self.x + step, field)
        if stats.ghost_paddle or self.still:
            self.still = self.still + 1 if stats.ghost_paddle and not step else 0
            return True
        return step != 0 or growth != 0

    def on_field(self, x: int, field: Field) -> int:
        """Give the place nearest to `x` at which the whole paddle is between the walls."""
        half = divide_up(self.width, 2 * PIXEL) * PIXEL  # whole pixels, as a mouse moves
        width = field.width * PIXEL
        return clamp(x, half, width - half) if 2 * half <= width else width // 2

    def is_solid(self, stats: Stats) -> bool:
        return self.still < stats.ghost_delay

    def box(self, stats: Stats, field: Field) -> tuple[int, int, int, int]:
        """Give the left, top, width and height of what balls bounce off."""
        width = self.width + 2 * stats.grace * PIXEL
        return self.x - width // 2, field.paddle_top * PIXEL, width, field.paddle_height * PIXEL


def new_paddles(stats: Stats, field: Field) -> list[Paddle]:
    """Make a paddle for each seat, evenly spaced."""
    width = stats.width * PIXEL
    return [
        Paddle(field.width * (seat + 1) // (field.seats + 1) * PIXEL, width, width)
        for seat in range(field.seats)
    ]
