"""Draws the balls, their trails and their powers, and the path of one that is being aimed."""

import math
from collections import deque
from functools import lru_cache
from itertools import pairwise

import arcade

from brickout.core.headings import PIXEL
from brickout.core.world import HELD
from brickout.games.breakout.contacts import Mode, mode_of
from brickout.games.breakout.launching import aimed_paths
from brickout.games.breakout.state import BallState
from brickout.ui import theme
from brickout.ui.art import pieces
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.outlines import Point, between, polar
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.rect import Rect
from brickout.ui.scenes.breakout.layout import AnyMoment, Layout
from brickout.ui.scenes.breakout.paddle import Paddle
from brickout.ui.theme import HUES, SEAT_COLOURS, WHITE, Colour

NORMAL, ENERGY, EXPLOSIVE, WEAK = 0, Mode.PIERCING, Mode.EXPLOSIVE, Mode.WEAK
SKETCHED_RADIUS = 8
TRAIL_TICKS = 22
MOST_TRAIL_PIECES = 110  # among all the balls
DOT_GAP = 14
GLOWS = {NORMAL: WHITE, ENERGY: theme.ACCENT, EXPLOSIVE: HUES.orange, WEAK: theme.LINE}


def ball_texture(power: int) -> arcade.Texture:
    return pieces.ball(SKETCHED_RADIUS, GLOWS[power].faded(0.55 if power == NORMAL else 1))


class Balls:
    """This draws the few large balls of a round, each with a trail."""

    def __init__(self) -> None:
        self._trails: dict[int, deque[Point]] = {}  # by tag: its place at each tick, latest first
        self._stamps = Stamps()

    def mirror(self, state: BallState, layout: Layout) -> None:
        self._trails = {}
        self.follow(state, layout)

    def follow(self, state: BallState, layout: Layout) -> None:
        balls, trails = state.world.balls, {}
        for ball in range(balls.count):
            place, tag = layout.at_units(balls.x[ball], balls.y[ball]), balls.tag[ball]
            trail = trails[tag] = self._trails.get(tag) or deque([place], TRAIL_TICKS)
            trail.appendleft(place)
            while balls.status[ball] >= HELD and len(trail) > 2:
                trail.pop()
        self._trails = trails

    def places(self, phase: float) -> list[Point]:
        return [between(trail[1], trail[0], phase) for trail in self._trails.values()]

    def draw(self, canvas: Canvas, now: AnyMoment) -> None:
        stats, phase, time, radius = now.play.stats, now.phase, now.ambient, _radius(now)
        mode = mode_of(stats)
        power = next((each for each in GLOWS if each & mode), NORMAL)
        usual = now.heat if power == NORMAL else GLOWS[power]
        stride = max(len(self._trails) * TRAIL_TICKS // MOST_TRAIL_PIECES, 3)
        places = self.places(phase)
        seats = [now.play.state.last_seats.get(tag) for tag in self._trails]
        for place, trail, seat in zip(places, self._trails.values(), seats, strict=True):
            colour = usual if seat is None else SEAT_COLOURS[seat]
            if len(trail) > 2:
                ticks = range(stride, len(trail) - 1, stride)
                points = [place, *(between(trail[t + 1], trail[t], phase) for t in ticks)]
                _draw_trail(
                    canvas, points, colour, radius * (3.1 if power in (ENERGY, EXPLOSIVE) else 2.4)
                )
            canvas.disc(*place, radius + 4, theme.BLACK.faded(0.7), softness=2)  # clear of a glare
            self._stamps.put(ball_texture(power), *place, size=radius / SKETCHED_RADIUS)
        self._stamps.draw(canvas)
        for place, seat in zip(places, seats, strict=True):
            if seat is not None:
                _draw_seat_colour(canvas, place, radius, seat)
        for x, y in places if mode else ():
            _draw_power(canvas, power, x, y, radius, time)
            for angle in range(0, 360, 120) if stats.chaotic else ():
                canvas.disc(*polar(x, y, radius + 7, angle - time * 540), 2.4, HUES.magenta)


def _radius(now: AnyMoment) -> float:
    return now.layout.field.ball_radius / PIXEL * now.layout.scale


def _draw_seat_colour(canvas: Canvas, place: Point, radius: float, seat: int) -> None:
    """Colour a ball as its last paddle. The second seat's has that paddle's mark as well."""
    canvas.disc(*place, radius + 0.5, SEAT_COLOURS[seat])
    canvas.disc(
        place[0] - radius / 3, place[1] - radius / 3, radius / 2, WHITE.faded(0.8), softness=2
    )
    if seat:
        canvas.box(Rect.around(*place, 5, 5), theme.FIELD, angle=math.pi / 4)


def _draw_trail(canvas: Canvas, points: list[Point], colour: Colour, girth: float) -> None:
    pieces = zip(pairwise(points), _tapering(len(points), colour, girth), strict=True)
    for ((x, y), (to_x, to_y)), (width, faded) in pieces:
        across, down = to_x - x, to_y - y
        length, angle = math.hypot(across, down) + 1.5 * width, math.atan2(down, across)
        canvas.streak(x + across / 2, y + down / 2, length, width, angle, faded, width * 0.45)


@lru_cache(maxsize=32)
def _tapering(points: int, colour: Colour, girth: float) -> list[tuple[float, Colour]]:
    """Give the width and the colour of each piece of a trail."""
    shares = (1 - index / points for index in range(points - 1))
    return [(girth * left**0.7, colour.faded(0.52 * left)) for left in shares]


def _draw_power(canvas: Canvas, power: int, x: float, y: float, radius: float, time: float) -> None:
    """Draw arcs for energy, a burning rim for the explosive ball, and a hollow for the weak one."""
    if power == ENERGY:
        for arc in range(3):
            angle = time * 700 + arc * 120
            jags = (radius + 3, angle), (radius + 8, angle + 22), (radius + 4, angle + 48)
            for start, end in pairwise(polar(x, y, *jag) for jag in jags):
                canvas.line(*start, *end, theme.ACCENT.mixed(WHITE, 0.5), 1.8)
    elif power == EXPLOSIVE:
        canvas.disc(x, y, radius + 0.5, HUES.orange, outline=2.5)
        for angle in range(0, 360, 60):
            length, turn = 4 + 2 * math.sin(time * 30 + angle), angle + time * 200
            middle = polar(x, y, radius + 2 + length / 2, turn)
            canvas.streak(*middle, length + 2.2, 2.2, math.radians(turn - 90), HUES.yellow)
    elif power == WEAK:
        canvas.disc(x, y, radius - 3, theme.LINE)


def draw_paths(canvas: Canvas, now: AnyMoment, paddles: list[Paddle]) -> None:
    """Draw dots that run from each held ball to its first contact."""
    radius, time = _radius(now), now.ambient
    for seat, ball, contact in aimed_paths(now.play):
        (x, y), end = now.layout.at_units(*ball), now.layout.at_units(*contact)
        paddle = paddles[seat]
        start, colour = (x + paddle.x_at(now.phase) - paddle.x, y), paddle.colour(now)
        length = math.dist(start, end)
        for along in range(DOT_GAP, int(length - radius - DOT_GAP), DOT_GAP):
            share = (along + time * 40 % DOT_GAP) / length
            canvas.disc(*between(start, end, share), 2.3, colour.faded(1 - 0.45 * share))
        canvas.disc(*end, radius, WHITE.faded(0.85), outline=2)
