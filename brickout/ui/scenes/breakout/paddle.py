"""Draws a paddle, which gives under the ball and shows its effects and charges, and the floor."""

import math

from brickout.core.headings import PIXEL
from brickout.games.breakout.level_round import FLOOR_HEIGHT
from brickout.games.breakout.passing import gives_way
from brickout.games.breakout.state import FULL_CHARGE, LevelState
from brickout.games.cascade.state import CascadeState
from brickout.ui import theme
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.rect import Rect
from brickout.ui.scenes.breakout.layout import AnyMoment, Layout
from brickout.ui.scenes.common.glide import Glide
from brickout.ui.theme import BLACK, SEAT_COLOURS, WHITE, Colour
from brickout.ui.widgets import hud

HEIGHT = 20
CAP = 19  # the width of each coloured end
GIVE = 7  # pixels
DUCK = 11  # pixels, so that neither of two paddles hides the other
TILT = 4  # pixels by which a tip that is hit drops further
DASH_GAP = 56  # along the floor
EASING = 0.1  # the share of the way that the pull and the charge go in a tick
STEEL = Colour(196, 206, 228)
GLUE = Colour(150, 236, 84)
ICE = Colour(170, 226, 255)
SURGE = Colour(255, 196, 48)
SURGE_EMBER = Colour(255, 64, 128)  # a spark on its way down


class Paddle:
    """This draws one seat's paddle. Its core fills with the Surge, and its ends with the catch."""

    def __init__(self, seat: int, state: LevelState | CascadeState, layout: Layout) -> None:
        self.seat = seat
        self.pull = float(state.paddles[seat].steering)  # from 0 to 1
        self.ducked = 0.0  # from 0 to 1, behind the other paddle
        self._charge = state.charge / FULL_CHARGE
        self._x = Glide(layout.at_units(state.paddles[seat].x, 0)[0])
        self._hit = (-math.inf, 0.0)  # when, and where from -1 at the left tip to 1
        self._fired = -math.inf
        self._pose = (0.0, 0.0, 0.0, 1.0)  # its centre, its tilt and its opacity in this frame

    @property
    def x(self) -> float:
        return self._x.now

    def x_at(self, phase: float) -> float:
        return self._x.at(phase)

    def colour(self, now: AnyMoment) -> Colour:
        """Give its seat's colour, or the world's if it plays alone."""
        return SEAT_COLOURS[self.seat] if now.layout.field.seats > 1 else now.palette.accent

    def follow(self, state: LevelState | CascadeState, layout: Layout) -> None:
        paddle = state.paddles[self.seat]
        self._x.follow(layout.at_units(paddle.x, 0)[0])
        self.pull += (paddle.steering - self.pull) * EASING
        self.ducked += (gives_way(state, self.seat) - self.ducked) * EASING
        self._charge += (state.charge / FULL_CHARGE - self._charge) * EASING

    def give(self, time: float, offset: float) -> None:
        self._hit = (time, offset)

    def recoil(self, time: float) -> None:
        self._fired = time

    def draw(self, canvas: Canvas, now: AnyMoment) -> None:
        stats, time, accent = now.play.stats, now.time, self.colour(now)
        paddle = now.play.state.paddles[self.seat]
        width = paddle.width / PIXEL * now.layout.scale
        age, offset = min(time - self._hit[0], 1), self._hit[1]
        spring = math.exp(-11 * age) * math.cos(24 * age)
        opacity = 0.6 if stats.ghost_paddle or stats.dark else 1
        y = now.layout.paddle_top + HEIGHT / 2 + GIVE * spring + DUCK * self.ducked
        self._pose = self.x_at(now.phase), y, offset * spring * TILT / (width / 2), opacity
        if not paddle.is_solid(stats):
            for x in range(-int(width / 2) + 6, int(width / 2), 12):
                for side in (-1, 1):
                    self._part(canvas, x, side * (HEIGHT / 2 - 1), 6, 2, theme.MUTED, 1)
            return
        if stats.gun:
            self._draw_gun(canvas, math.exp(-14 * (time - self._fired)))
        lit = 1 - paddle.recharge / stats.recharge
        self._draw_body(canvas, width, ICE if stats.frozen else accent, max(spring, 0), lit)
        self._draw_charge(canvas, now, width)
        if paddle.reach and not paddle.recharge:
            self._draw_claws(canvas, width, accent)
        if stats.sticky:
            self._draw_glue(canvas, width, time)
        if stats.frozen:
            self._draw_ice(canvas, width)
        if stats.good_magnet or stats.bad_magnet:
            colour = theme.GOOD if stats.good_magnet else theme.DANGER
            self._draw_magnet(canvas, width, time, colour)

    def _part(
        self,
        canvas: Canvas,
        x: float,
        y: float,
        width: float,
        height: float,
        colour: Colour,
        radius: float = HEIGHT,
        softness: float = 0,
        angle: float = 0,
    ) -> None:
        """Draw a box, placed from the paddle's centre."""
        middle, level, tilt, opacity = self._pose
        rect = Rect.around(middle + x - y * tilt, level + y + x * tilt, width, height)
        canvas.box(rect, colour.faded(opacity), radius, 0, tilt + angle, softness)

    def _draw_body(
        self, canvas: Canvas, width: float, accent: Colour, struck: float, lit: float
    ) -> None:
        """Draw the hull. Its ends are lit from the inside out, to the share `lit`."""
        deck = width - 2 * min(CAP, width / 4)
        self._part(canvas, 0, 3, width + 26, HEIGHT + 26, accent.faded(0.3 + 0.4 * struck), 30, 20)
        self._part(canvas, 0, 0, width, HEIGHT, accent.mixed(BLACK, 0.42))
        self._part(canvas, 0, -2, deck + (width - 1.5 - deck) * lit, HEIGHT - 4, accent)
        self._part(canvas, 0, -5.5, width - 12, 4, WHITE.faded(0.6))
        self._part(canvas, 0, 0, deck + 4, HEIGHT, theme.FIELD, 0)
        self._part(canvas, 0, 0, deck, HEIGHT, STEEL.mixed(theme.PANEL, 0.5), 2)
        self._part(canvas, 0, -2, deck, HEIGHT - 4, STEEL, 2)
        self._part(canvas, 0, -7.5, deck, 4, WHITE, 2)
        for side in (-1, 1) if self.seat else ():
            self._part(
                canvas, side * (deck + width) / 4, 0, 6, 6, theme.FIELD, 0, angle=math.pi / 4
            )

    def _draw_charge(self, canvas: Canvas, now: AnyMoment, width: float) -> None:
        """Fill the core with the Surge's charge. When it is full, sparks circle the paddle."""
        core = width - 2 * min(CAP, width / 4) - 10
        self._part(canvas, 0, 0.5, core + 4, 11, theme.FIELD)
        self._part(canvas, 0, 0.5, core * self._charge, 7.5, SURGE.mixed(SURGE_EMBER, 0.25))
        self._part(canvas, 0, -0.5, core * self._charge - 4, 3, SURGE.mixed(WHITE, 0.5))
        if now.play.state.charge < FULL_CHARGE or now.surging:
            return
        glow = SURGE.faded(0.45 + 0.25 * hud.pulse(1.5 * now.time, now.calm))
        self._part(canvas, 0, 0, width + 50, HEIGHT + 44, glow, 40, 34)
        self._part(canvas, 0, 0.5, core, 5, WHITE)
        for spark in range(10):
            turn = now.ambient * 3.5 + spark * math.tau / 10
            x, y = (width / 2 + 14) * math.cos(turn), 21 * math.sin(turn)
            angle = math.atan2(21 * math.cos(turn), -(width / 2 + 14) * math.sin(turn))
            self._part(canvas, x, y, 15, 3, SURGE.mixed(WHITE, 0.45), angle=angle)

    def _draw_claws(self, canvas: Canvas, width: float, accent: Colour) -> None:
        self._part(canvas, 0, -HEIGHT / 2 - 4, width - 8, 14, accent.faded(0.7), softness=8)
        for side in (-1, 1):
            x = side * (width / 2 - 4)
            self._part(canvas, x, -HEIGHT / 2 - 4, 4, 16, WHITE, angle=side * 0.3)

    def _draw_gun(self, canvas: Canvas, kick: float) -> None:
        muzzle = -HEIGHT / 2 - 17 + 6 * kick
        self._part(canvas, 0, muzzle + 9, 8, 18, STEEL, 1)
        self._part(canvas, 0, muzzle + 2, 12, 5, theme.HUES.orange, 2)
        self._part(canvas, 0, -HEIGHT / 2, 28, 14, STEEL.mixed(theme.PANEL, 0.45), 6)
        self._part(canvas, 0, muzzle - 6, 22 * kick, 26 * kick, theme.GOLD, softness=8)

    def _draw_glue(self, canvas: Canvas, width: float, time: float) -> None:
        self._part(canvas, 0, -HEIGHT / 2 + 2, width - 8, 7, GLUE)
        for index, x in enumerate(range(-int(width / 2) + 14, int(width / 2) - 8, 17)):
            drip = 10 + 4 * math.sin(time * 2.5 + index * 2.4)
            self._part(canvas, x, -HEIGHT / 2 + drip / 2 + 1, 6, drip, GLUE.mixed(BLACK, 0.12))
        self._part(canvas, 0, -HEIGHT / 2 + 0.5, width - 22, 2, WHITE.faded(0.7))

    def _draw_ice(self, canvas: Canvas, width: float) -> None:
        self._part(canvas, 0, 0, width + 10, HEIGHT + 8, ICE.faded(0.6), 4)
        for index, x in enumerate(range(-int(width / 2) + 4, int(width / 2), 15)):
            size = 6 + index * 5 % 7
            self._part(canvas, x, HEIGHT / 2 + 3, size, size, ICE, 0, angle=math.pi / 4)
            self._part(canvas, x + 4, -2, 2, 2 * size, WHITE.faded(0.8), angle=0.6)

    def _draw_magnet(self, canvas: Canvas, width: float, time: float, colour: Colour) -> None:
        for wave in range(3):
            near = (time * 1.4 + wave / 3) % 1
            for side in (-1, 1):
                x = side * (width / 2 + 30 - 26 * near)
                self._part(canvas, x, 0, 2.5, 26 - 14 * near, colour.faded(near))


def draw_floor(canvas: Canvas, now: AnyMoment) -> None:
    """Draw the floor that a capsule puts up. It fades in its last second."""
    if not (timer := now.play.state.running.get("floor")):
        return
    court, top = now.layout.court, now.layout.floor_top
    opacity = min(0.15 + timer.left / now.play.tick_rate, 1)
    beam = Rect(court.x, top, court.width, FLOOR_HEIGHT * now.layout.scale)
    canvas.box(beam, theme.ACCENT.faded(0.45 * opacity))
    canvas.box(beam._replace(height=2), WHITE.faded(opacity))
    colour, drift = theme.ACCENT.faded(opacity), now.ambient * 50 % DASH_GAP
    for x in range(-DASH_GAP, round(court.width), DASH_GAP):
        canvas.box(Rect(court.x + x + drift, top + 4, 20, 3), colour)
