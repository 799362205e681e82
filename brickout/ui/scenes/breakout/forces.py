"""Draws the player's two powers: the pull of steering, and the sparks of the Surge."""

import math

import numpy as np

from brickout.games.breakout.steering import pulled_balls
from brickout.ui.art.lights import RADIUS, flare_texture, glow_texture
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.outlines import Point
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.drawing.streaks import draw_streaks
from brickout.ui.drawing.swarm import Look, Swarm
from brickout.ui.rect import Rect
from brickout.ui.scenes.breakout.layout import AnyMoment, Layout, Moment
from brickout.ui.scenes.breakout.paddle import SURGE, SURGE_EMBER, Paddle
from brickout.ui.theme import BLACK, WHITE, Colour

LINES, DASHES = 14, 9  # of force, and on each line
BURN_OUT = 60  # ticks in which the last sparks fade
FADE_STEPS = 6
_SPRAY = np.arange(70)
_SPREAD = np.repeat(np.linspace(-1, 1, LINES), DASHES)
_ALONG = np.tile(np.arange(DASHES) / DASHES, LINES) + np.abs(_SPREAD) * 0.37


def draw_pull(canvas: Canvas, now: AnyMoment, paddle: Paddle) -> None:
    """Draw lines of force that bend from both sides into a steering paddle's column."""
    if paddle.pull < 0.02:
        return
    court, x, foot = now.layout.court, paddle.x_at(now.phase), now.layout.paddle_top
    colour, height = paddle.colour(now), foot - court.y
    beam = Rect(x, foot - height * paddle.pull, 0, height * paddle.pull)
    canvas.box(beam.inset(-20, 0), colour.faded(0.4 * paddle.pull), 20, softness=20)
    canvas.box(beam.inset(-0.8, 0), colour.mixed(WHITE, 0.5).faded(0.6 * paddle.pull))
    # Each line is a quarter of an ellipse that ends upright in the column, as a steered ball does.
    done = (_ALONG + now.ambient * 0.7) % 1
    turn, wide, tall = done * math.pi / 2, 420 * np.sign(_SPREAD), 170
    start = foot - 20 - 480 * (1 - np.abs(_SPREAD))
    place = x + wide * (1 - np.sin(turn)), start - tall * (1 - np.cos(turn))
    angle = np.arctan2(tall * np.sin(turn), wide * np.cos(turn))
    opacity = paddle.pull * np.sin(done * math.pi) * 1.1
    draw_streaks(canvas, place, (20 + 26 * done, 2.8), angle, colour.mixed(WHITE, 0.2), opacity)


def draw_grip(canvas: Canvas, now: AnyMoment, paddles: list[Paddle], balls: list[Point]) -> None:
    """Draw arrows from each ball that steering has hold of, towards the column that pulls it."""
    pulling = [each for each in paddles if now.play.state.paddles[each.seat].steering]
    for ball in pulled_balls(now.play) if pulling else ():
        x, y = balls[ball]
        gap, colour = min(((each.x - x, each.colour(now)) for each in pulling), key=_distance)
        canvas.disc(x, y, 16, colour, outline=2)
        way = math.copysign(1, gap)
        for arrow in range(min(int(abs(gap) // 24), 3)):
            tip = x + way * (28 + 12 * arrow)
            for side in -7, 7:
                canvas.line(tip - 6 * way, y + side, tip, y, colour.faded(1 - arrow / 4), 2.6)


def _distance(pull: tuple[float, Colour]) -> float:
    return abs(pull[0])


def _draw_spray(canvas: Canvas, x: float, y: float, age: float, strength: float) -> None:
    """Fan thin streaks out of a paddle, so that even a Surge of a few sparks is a torrent."""
    flown = 2.6 * age - _SPRAY / len(_SPRAY)
    done = flown % 1
    angle = 1.1 * (_SPRAY * 0.618 % 1 - 0.5) - math.pi / 2
    out = done * (200 + 130 * (_SPRAY * 0.37 % 1))
    place = x + out * np.cos(angle), y + out * np.sin(angle)
    opacity = 1.4 * strength * (1 - done) * (flown > 0)
    draw_streaks(canvas, place, (8 + 40 * done, 1.8), angle, SURGE.mixed(WHITE, 0.3), opacity)


def draw_fountain(canvas: Canvas, now: AnyMoment, paddle: Paddle, age: int, stamps: Stamps) -> None:
    """Draw the pillar of light on a paddle whose Surge began `age` ticks ago, while it pours."""
    if (left := 1 - age / now.play.stats.surge_pour) > 0:
        x, y = paddle.x_at(now.phase), now.layout.paddle_top
        strength = min(3 * left, 1) * (0.5 if now.calm else 1)
        tall = min(age / 10 + 0.1, 1)
        pillar, core = SURGE.faded(strength), WHITE.faded(strength)
        stamps.put(glow_texture(), x, y - 120 * tall, 0, 40 / RADIUS, pillar, 6 * tall)
        stamps.put(glow_texture(), x, y - 70 * tall, 0, 16 / RADIUS, core, 12 * tall)
        stamps.put(flare_texture(), x, y, now.ambient * 90, 66 / RADIUS, pillar)
        stamps.draw(canvas, as_light=True)
        if not now.calm:
            _draw_spray(canvas, x, y, age / now.play.tick_rate, strength)


class Sparks:
    """This draws a Surge: the fountain of light on its paddle, and the swarm."""

    def __init__(self, layout: Layout) -> None:
        self._swarm = Swarm(layout.field.width, layout.field.height)
        self._stamps = Stamps([glow_texture(), flare_texture()])

    def draw(self, canvas: Canvas, now: Moment, paddles: list[Paddle]) -> None:
        if not (surge := now.play.state.surge):
            return
        stats, layout = now.play.stats, now.layout
        draw_fountain(canvas, now, paddles[surge.seat], surge.age, self._stamps)
        # In steps, since the swarm keeps a palette for each look.
        spent = max(1 - (stats.surge_time - surge.age) / BURN_OUT, 0) * FADE_STEPS // 1 / FADE_STEPS
        colours = (SURGE.mixed(BLACK, spent),), SURGE_EMBER.mixed(BLACK, spent)
        look = Look(*colours, largest=6 - 4 * spent, white=0.3, tail=2.6)
        with canvas.view(layout.court.x, layout.court.y, layout.scale):
            self._swarm.draw(canvas, surge.sparks, look, now.phase)
