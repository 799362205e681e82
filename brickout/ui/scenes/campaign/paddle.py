"""The paddle, which gives under the ball and wears its effects, and the floor below it."""

import math

from brickout.core.headings import PIXEL
from brickout.games.breakout.level_round import FLOOR_HEIGHT
from brickout.games.campaign import Campaign
from brickout.ui import theme
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.rect import Rect
from brickout.ui.scenes.campaign.layout import COURT, FIELD, FLOOR_TOP, PADDLE_TOP, SCALE, at_units
from brickout.ui.scenes.common.glide import Glide
from brickout.ui.theme import BLACK, WHITE, Colour

HEIGHT = FIELD.paddle_height * SCALE
CAP = 19  # the width of each coloured end
GIVE = 7  # pixels
TILT = 4  # pixels by which a tip that is hit drops further
DASH_GAP = 56  # along the floor
STEEL = Colour(196, 206, 228)
GLUE = Colour(150, 236, 84)
ICE = Colour(170, 226, 255)


class Paddle:
    def __init__(self) -> None:
        self._x = Glide()
        self._hit = (-math.inf, 0.0)  # when, and where from -1 at the left tip to 1
        self._fired = -math.inf
        self._pose = (0.0, 0.0, 0.0, 1.0)  # its centre, its tilt and its opacity in this frame

    @property
    def x(self) -> float:
        return self._x.now

    def mirror(self, game: Campaign) -> None:
        self._x = Glide(at_units(game.state.paddle.x, 0)[0])

    def follow(self, game: Campaign) -> None:
        self._x.follow(at_units(game.state.paddle.x, 0)[0])

    def lag(self, phase: float) -> float:
        """How far it is drawn from where the state has it."""
        return self._x.at(phase) - self.x

    def give(self, time: float, offset: float) -> None:
        self._hit = (time, offset)

    def recoil(self, time: float) -> None:
        self._fired = time

    def draw(
        self, canvas: Canvas, game: Campaign, phase: float, time: float, accent: Colour
    ) -> None:
        state, stats = game.state, game.round.stats
        width = state.paddle.width / PIXEL * SCALE
        age, offset = min(time - self._hit[0], 1), self._hit[1]
        spring = math.exp(-11 * age) * math.cos(24 * age)
        opacity = 0.6 if stats.ghost_paddle or stats.dark else 1
        y = PADDLE_TOP + HEIGHT / 2 + GIVE * spring
        self._pose = self._x.at(phase), y, offset * spring * TILT / (width / 2), opacity
        if not state.paddle.is_solid(stats):
            for x in range(-int(width / 2) + 6, int(width / 2), 12):
                for side in (-1, 1):
                    self._part(canvas, x, side * (HEIGHT / 2 - 1), 6, 2, theme.MUTED, 1)
            return
        if stats.gun:
            self._draw_gun(canvas, math.exp(-14 * (time - self._fired)))
        self._draw_body(canvas, width, ICE if stats.frozen else accent, max(spring, 0))
        self._draw_catch(canvas, game, width, accent)
        if stats.sticky:
            self._draw_glue(canvas, width, time)
        if stats.frozen:
            self._draw_ice(canvas, width)
        if stats.good_magnet or stats.bad_magnet:
            colour = theme.GOOD if stats.good_magnet else theme.DANGER
            self._draw_pull(canvas, width, time, colour)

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
        """A box, placed from the paddle's centre."""
        middle, level, tilt, opacity = self._pose
        rect = Rect.around(middle + x - y * tilt, level + y + x * tilt, width, height)
        canvas.box(rect, colour.faded(opacity), radius, 0, tilt + angle, softness)

    def _draw_body(self, canvas: Canvas, width: float, accent: Colour, struck: float) -> None:
        deck = width - 2 * min(CAP, width / 4)
        self._part(canvas, 0, 3, width + 26, HEIGHT + 26, accent.faded(0.3 + 0.4 * struck), 30, 20)
        self._part(canvas, 0, 0, width, HEIGHT, accent.mixed(BLACK, 0.42))
        self._part(canvas, 0, -2, width - 1.5, HEIGHT - 4, accent)
        self._part(canvas, 0, -5.5, width - 12, 4, WHITE.faded(0.6))
        self._part(canvas, 0, 0, deck + 4, HEIGHT, theme.FIELD, 0)
        self._part(canvas, 0, 0, deck, HEIGHT, STEEL.mixed(theme.PANEL, 0.5), 2)
        self._part(canvas, 0, -2, deck, HEIGHT - 4, STEEL, 2)
        self._part(canvas, 0, -6.5, deck, 6, WHITE, 2)

    def _draw_catch(self, canvas: Canvas, game: Campaign, width: float, accent: Colour) -> None:
        """A lamp fills as the catch recharges, and claws rise while it is reaching."""
        recharge, lamp = game.state.paddle.recharge, width * 0.36
        lit = lamp * (1 - recharge / game.round.stats.recharge)
        self._part(canvas, 0, 0.5, lamp + 4, 7.5, theme.PANEL)
        self._part(canvas, 0, 0.5, lit, 3.5, theme.MUTED if recharge else accent)
        if game.state.paddle.reach and not recharge:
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

    def _draw_pull(self, canvas: Canvas, width: float, time: float, colour: Colour) -> None:
        for wave in range(3):
            near = (time * 1.4 + wave / 3) % 1
            for side in (-1, 1):
                x = side * (width / 2 + 30 - 26 * near)
                self._part(canvas, x, 0, 2.5, 26 - 14 * near, colour.faded(near))


def draw_floor(canvas: Canvas, game: Campaign, time: float) -> None:
    """It fades in its last second."""
    if not (timer := game.state.running.get("floor")):
        return
    opacity = min(0.15 + timer.left / game.tick_rate, 1)
    beam = Rect(COURT.x, FLOOR_TOP, COURT.width, FLOOR_HEIGHT * SCALE)
    canvas.box(beam, theme.ACCENT.faded(0.45 * opacity))
    canvas.box(beam._replace(height=2), WHITE.faded(opacity))
    colour, drift = theme.ACCENT.faded(opacity), time * 50 % DASH_GAP
    for x in range(-DASH_GAP, round(COURT.width), DASH_GAP):
        canvas.box(Rect(COURT.x + x + drift, FLOOR_TOP + 4, 20, 3), colour)
