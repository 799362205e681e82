"""Draws what lies behind play: a world's landscape, its creatures and weather, and the rails."""

import math

import numpy as np

from brickout.levels.model import WorldName
from brickout.ui.art.frames import RAIL, rail_picture
from brickout.ui.art.scenery import Landscape, landscape_of, prop_texture, shaded
from brickout.ui.art.worlds.parts import SPAN, Prop, rgb
from brickout.ui.clock import take_a_turn
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.outlines import polar
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.drawing.still import Still
from brickout.ui.drawing.streaks import draw_streaks
from brickout.ui.rect import Rect
from brickout.ui.theme import BLACK, CANVAS, WHITE, Colour

ART_SECONDS = 0.006  # of a frame, after which no further piece of art is begun
HASTE = 4  # how many times faster a world moves when it is fully excited
WANDER = 0.3  # how far the view strays by itself, as a share of the paddle's pull on it
AIR = CANVAS._replace(width=128)  # repeated sideways
CALM_MOTES, MOST_MOTES = 44, 100
PROP_SHADE = 0.62  # by which the field darkens a prop behind it
_MOTES = np.random.default_rng(7).random((3, MOST_MOTES))


class Setting:
    """A setting shows a world. It moves faster and its weather thickens with `excitement`."""

    def __init__(self, world: WorldName) -> None:
        self.excitement = 0.0  # from 0 to 1, or a little more
        self._clock = 0.0
        self._painted = False  # since the last frame was drawn
        self._pan = 0.0  # from -1, when the paddle is at the left wall, to 1
        self._bright, self._dim, self._rail = Still(), Still(shaded), Still()
        self._stamps = Stamps()
        self._coming: Landscape | None = None
        self.world, self._landscape = world, landscape_of(world)

    def show(self, world: WorldName) -> None:
        if world is not self.world:
            self.world, self._landscape = world, landscape_of(world)

    def expect(self, world: WorldName) -> None:
        """Begin to paint the world that comes next."""
        self._coming = landscape_of(world)

    def update(self, seconds: float, calm: bool, pan: float = 0, excitement: float = 0) -> None:
        """Paint a little more of what is unfinished, and ease towards this pan and excitement."""
        self._paint()
        self.excitement += (excitement - self.excitement) * min(3 * seconds, 1)
        if not calm:
            self._clock += seconds * (1 + (HASTE - 1) * self.excitement)
            self._pan += (pan - self._pan) * min(4 * seconds, 1)

    def draw(self, canvas: Canvas, area: Rect, court: Rect) -> None:
        """Fill an area, which may be larger than the canvas, and shade the court in it."""
        landscape, scenery = self._landscape, self._landscape.scenery
        pan = self._view_pan
        bands = [(b.bottom, b.drift * self._clock - b.depth * pan) for b in scenery.bands]
        if not self._painted:
            self._paint()  # a scene under a dialog is drawn and never updated
        self._painted = False
        # The plain air stands in until the picture is ready. Each copy of that takes a while to
        # make, so the bright one follows a frame after the dim one.
        plain = landscape.air, AIR, [(landscape.air.height, 0.0)]
        dim = (landscape.image, SPAN, bands) if landscape.image else plain
        bright = dim if self._dim.image is dim[0] else plain
        if area.width > court.width + 2 * RAIL or court.bottom < CANVAS.bottom:
            for part in _around(court, area):
                with canvas.view(0, 0, clip=part):
                    self._bright.draw_bands(canvas, *bright)
        with canvas.view(0, 0, clip=Rect(court.x, 0, court.width, court.bottom)):
            self._dim.draw_bands(canvas, *dim)

    def draw_margins(self, canvas: Canvas, area: Rect) -> None:
        """Cover what a tall area shows above and below the canvas, with any prop that juts out."""
        depth = (area.height - CANVAS.height) / 2
        for y in (area.y, CANVAS.bottom) if depth > 0.5 else ():
            dark = rgb(self._landscape.scenery.air[0]).mixed(BLACK, 0.7)
            canvas.fill(area._replace(y=y, height=depth), dark)

    def draw_life(self, canvas: Canvas, area: Rect, court: Rect) -> None:
        """Draw the props and the weather, dimmer where they are behind the court."""
        for prop in self._landscape.scenery.props if self._landscape.image else ():
            self._put(prop, self._view_pan, area, court)
        self._stamps.draw(canvas)
        self._draw_weather(canvas, self._view_pan)

    def draw_rails(self, canvas: Canvas, court: Rect) -> None:
        for x in court.x - RAIL, court.right:
            self._rail.draw(canvas, rail_picture(self.world), Rect(x, 0, RAIL, CANVAS.height))

    def draw_rail_lights(self, canvas: Canvas, court: Rect, colour: Colour) -> None:
        """Light the rails from the foot up, as far as the world is excited."""
        if (height := court.height * min(self.excitement, 1)) > 4:
            for edge in court.x, court.right:
                tube = Rect(edge, court.bottom - height, 0, height + 20)
                canvas.box(tube.inset(-4, 0), colour.mixed(WHITE, 0.25), 4, softness=3)

    @property
    def _view_pan(self) -> float:
        return self._pan + WANDER * math.sin(self._clock * 0.3)

    def _paint(self) -> None:
        unfinished = self._coming if self._landscape.image and self._coming else self._landscape
        take_a_turn(unfinished.steps, ART_SECONDS)
        self._painted = True

    def _put(self, prop: Prop, pan: float, area: Rect, court: Rect) -> None:
        texture, clock = prop_texture(prop.picture), self._clock
        wave = math.sin(clock * prop.pace + prop.x)
        x = (prop.x + prop.travel * clock - prop.depth * pan - SPAN.x) % SPAN.width + SPAN.x
        angle = prop.spin * clock + prop.swing * wave
        x, y = polar(x, prop.y + prop.bob * wave, prop.arm, angle)
        if area.x - texture.width * prop.size / 2 < x < area.right + texture.width * prop.size / 2:
            inside = min(x - court.x, court.right - x, court.bottom + 80 - y) / 60 + 0.5
            tint = WHITE.mixed(BLACK, PROP_SHADE * min(max(inside, 0), 1))
            stretch = 1 - prop.beat * (0.5 + 0.5 * math.cos(clock * prop.pace + prop.x))
            self._stamps.put(texture, x, y, angle, prop.size, tint, stretch)

    def _draw_weather(self, canvas: Canvas, pan: float) -> None:
        weather, (across, down, nearness) = self._landscape.scenery.weather, _MOTES
        (wind_x, wind_y), flown = weather.wind, self._clock * (0.5 + nearness)
        sway = weather.sway * np.sin(flown + 40 * down)
        x = across * SPAN.width + wind_x * flown + sway - 30 * pan * nearness
        height = CANVAS.height - weather.top
        share = (down + wind_y * flown / height) % 1
        shown = CALM_MOTES + (MOST_MOTES - CALM_MOTES) * self.excitement - np.arange(MOST_MOTES)
        twinkle = 1 - weather.twinkle * (0.5 + 0.5 * np.sin(flown + 90 * across))
        opacity = np.minimum(shown / 20, 1) * twinkle * np.minimum(4 - abs(8 * share - 4), 1)
        length, width = weather.size
        blur = 1 + 2 * self.excitement * (length > width)
        draw_streaks(
            canvas,
            (x % SPAN.width + SPAN.x, weather.top + share * height),
            (length * blur * (0.5 + 0.7 * nearness), width * (0.5 + 0.7 * nearness)),
            math.atan2(wind_y, wind_x),
            weather.colour,
            0.8 * opacity,
            outline=weather.outline,
            softness=weather.softness,
        )


def _around(court: Rect, area: Rect) -> list[Rect]:
    """Give the parts of an area that lie beside a court, and below it if it is lifted."""
    left, right = area._replace(width=court.x - area.x), area.moved(court.right - area.x, 0)
    below = Rect(court.x, court.bottom, court.width, CANVAS.bottom - court.bottom)
    return [part for part in (left, right.overlap(area), below) if part.height > 0]
