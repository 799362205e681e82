"""A texture for every capsule: good ones are round, neutral ones hexagons and bad ones spiked."""

from collections.abc import Callable
from functools import partial
from typing import Self

import arcade

from brickout.games.breakout.capsules import CAPSULES
from brickout.games.breakout.effects import Temper
from brickout.ui import theme, typeset
from brickout.ui.backend.memory import art_cache
from brickout.ui.drawing.outlines import Point, arc, pairs, star
from brickout.ui.drawing.sketch import Sketch
from brickout.ui.rect import Rect
from brickout.ui.theme import BLACK, GOLD, WHITE, Colour, Font, Hues

WIDTH, HEIGHT = 64, 32  # with a shadow round a body of 56 x 28
X, Y = WIDTH / 2, HEIGHT / 2
POINTS = {
    "points_200": "200", "points_500": "500", "points_1000": "1K", "points_2000": "2K",
    "points_5000": "5K", "points_10000": "10K",
}  # fmt: skip


def capsule_colour(name: str, hues: Hues = theme.HUES) -> Colour:
    if name in POINTS or name == "gold_shower":
        return GOLD
    good = theme.GOOD if hues == theme.HUES else hues.blue
    return {Temper.GOOD: good, Temper.NEUTRAL: theme.MUTED, Temper.BAD: hues.red}[
        CAPSULES[name].temper
    ]


@art_cache
def capsule_texture(name: str, hues: Hues = theme.HUES) -> arcade.Texture:
    """Draw a capsule, twice as wide as it is high."""
    colour, temper, icon = capsule_colour(name, hues), CAPSULES[name].temper, _Icon(WIDTH, HEIGHT)
    icon.shell(temper, -2, BLACK.faded(0.55), BLACK.faded(0.55))
    icon.shell(temper, 0, colour.mixed(WHITE, 0.45), colour)
    icon.shell(temper, 2, colour.mixed(theme.FIELD, 0.56), colour.mixed(theme.FIELD, 0.82))
    if name in POINTS:
        icon.letters(POINTS[name], 19, GOLD.mixed(WHITE, 0.55))
    else:
        _ICONS[name](icon)
    return icon.texture()


class _Icon(Sketch):
    """Its own methods count from the capsule's centre; there is room for 36 x 20."""

    def shell(self, temper: Temper, inset: float, top: Colour, bottom: Colour) -> None:
        x, y = 28 - inset, 14 - inset
        if temper is Temper.GOOD:
            self.box(Rect.around(X, Y, 2 * x, 2 * y), top, y, bottom)
            return
        if temper is Temper.NEUTRAL:
            end = pairs(x - 9 + inset / 2, -y, x + 1, 0, x - 9 + inset / 2, y)
        else:
            tip, notch = 30 - 2.4 * inset, 23 - 1.2 * inset
            end = pairs(tip - 1, -y, notch, -5.5, tip + 1, 0, notch, 5.5, tip - 1, y)
        self.polygon(_centred([*end, *((-across, -down) for across, down in end)]), top, bottom)

    def stroke(self, *numbers: float, colour: Colour = WHITE, width: float = 2.4) -> Self:
        return self.line(_centred(pairs(*numbers)), colour, width)

    def shape(self, *numbers: float, colour: Colour = WHITE) -> Self:
        return self.polygon(_centred(pairs(*numbers)), colour)

    def dot(self, x: float, y: float, radius: float, colour: Colour = WHITE) -> Self:
        return self.disc(X + x, Y + y, radius, colour)

    def bar(self, x: float, y: float, width: float, height: float, colour: Colour = WHITE) -> Self:
        return self.box(Rect.around(X + x, Y + y, width, height), colour, min(width, height) / 2)

    def curve(self, x: float, y: float, radius: float, start: float = 0, end: float = 360) -> Self:
        return self.line(arc(X + x, Y + y, radius, start, end), WHITE, 2.2)

    def letters(self, text: str, size: float, colour: Colour = WHITE) -> Self:
        mask, pen = self._mask("L")
        baseline = X * self.UNIT, (Y + size * typeset.CAP_HEIGHT / 2) * self.UNIT
        pen.text(baseline, text, 255, typeset.font_at(Font.DISPLAY, size * self.UNIT), "ms")
        return self._paint(mask, colour, None)


def _centred(points: list[Point]) -> list[Point]:
    return [(X + x, Y + y) for x, y in points]


def _resize(icon: _Icon, base: float, tip: float) -> None:
    icon.bar(0, 0, 2 * min(base, tip) - 4, 5)
    for side in (-1, 1):
        icon.shape(side * base, -7, side * tip, 0, side * base, 7)


def _gold_shower(icon: _Icon) -> None:
    for x, y in pairs(-12, 1, 0, 4.5, 12, 0):
        icon.dot(x, y, 5, GOLD).bar(x, y, 1.8, 5.5, GOLD.mixed(BLACK, 0.5))
        icon.stroke(x, y - 7, x, max(y - 12, -9.5), width=1.4)


def _life(icon: _Icon) -> None:
    icon.dot(-4.6, -3.2, 5.4).dot(4.6, -3.2, 5.4).shape(-8.9, 0.2, 0, -3, 8.9, 0.2, 0, 9.5)


def _sticky(icon: _Icon) -> None:
    icon.dot(0, -5, 4.5).bar(0, 1.5, 32, 4.5)
    icon.bar(-9, 4.5, 3.6, 9).bar(-1, 3.5, 3.6, 7).bar(8, 5, 3.6, 10)


def _energy(icon: _Icon) -> None:
    icon.shape(4, -11, -8, 2, -1, 2, -4, 11, 8, -3, 1.5, -3)


def _extra_ball(icon: _Icon) -> None:
    icon.dot(8, 0, 7).stroke(-15, 0, -5, 0, width=3).stroke(-10, -5, -10, 5, width=3)


def _floor(icon: _Icon) -> None:
    icon.bar(0, 7, 32, 4).stroke(-11, -7, -1, 2, 4, -2.5, width=1.8).dot(8, -5.5, 3.6)


def _gun(icon: _Icon) -> None:
    icon.curve(0, 0, 7).dot(0, 0, 2)
    icon.stroke(-13, 0, -6, 0).stroke(6, 0, 13, 0).stroke(0, -10, 0, -6).stroke(0, 6, 0, 10)


def _chevrons(icon: _Icon, way: int) -> None:
    for x in (-11, 0):
        icon.shape(way * x, -8, way * (x + 12), 0, way * x, 8)


def _joker(icon: _Icon) -> None:
    icon.shape(-10, 8, -13, -4, -5, 1, 0, -7, 5, 1, 13, -4, 10, 8)
    icon.dot(-13, -5, 2.5, GOLD).dot(0, -8, 2.5, GOLD).dot(13, -5, 2.5, GOLD)


def _explosive_ball(icon: _Icon) -> None:
    icon.dot(-3, 2, 7.5).stroke(1, -3, 5, -6.5, 9, -5, width=2)
    icon.polygon(star(X + 11.5, Y - 4, 5.5, 2.2, 6), GOLD)


def _magnet(icon: _Icon, good: bool) -> None:
    icon.line(arc(X - 6, Y + 1, 6, 90, 270), WHITE, 4.4)
    for x in (-12, 0):
        icon.box(Rect(X + x - 2.2, Y - 4, 4.4, 5), WHITE)
        icon.box(Rect(X + x - 2.2, Y - 9, 4.4, 3.8), WHITE)
    icon.stroke(7, 0, 15, 0)
    if good:
        icon.stroke(11, -4, 11, 4)


def _more_time(icon: _Icon) -> None:
    icon.curve(5, 0, 8.2).stroke(5, -4.5, 5, 0, 8.5, 2, width=1.9)
    icon.stroke(-15, 0, -8, 0).stroke(-11.5, -3.5, -11.5, 3.5)


def _reset(icon: _Icon) -> None:
    icon.curve(0, 1, 7.5, 0, 290).shape(1, -11, -6, -6.5, 1, -2)


def _freeze(icon: _Icon) -> None:
    for x, y in star(X, Y, 9.5, 9.5, 3):
        icon.line([(X, Y), (x, y)], WHITE, 1.9)
    for x, y in star(X, Y, 7, 7, 3):
        icon.polygon(star(x, y, 3.2, 2, 3), WHITE)


def _darkness(icon: _Icon) -> None:
    icon.polygon([*arc(X - 2, Y, 9.5, 110, 360), *arc(X + 3, Y - 3, 7.6, 320, 148)], WHITE)
    icon.polygon(star(X + 10, Y - 4, 4.4, 1.4, 4), WHITE)


def _chaos(icon: _Icon) -> None:
    icon.stroke(-15, 5, -9, -7, -4, 7, 3, -6, 6, 6, 12, -3).shape(8, -5, 16, -9, 15, 0)


def _ghost(icon: _Icon) -> None:
    icon.dot(0, -2, 8).shape(-8, -2, 8, -2, 8, 10, 4, 6, 0, 10, -4, 6, -8, 10)
    icon.dot(-3.2, -2, 2, theme.FIELD).dot(3.2, -2, 2, theme.FIELD)


def _weak(icon: _Icon) -> None:
    crack = pairs(1.5, 4, -2, 0, 2, -4)
    icon.polygon([*arc(X + 2, Y, 9, 0, 180), *((X + 2 + x, Y + y) for x, y in crack)], WHITE)
    icon.polygon([*arc(X - 2, Y, 9, 360, 180), *((X - 2 + x, Y + y) for x, y in crack)], WHITE)


_ICONS: dict[str, Callable[[_Icon], object]] = {
    "gold_shower": _gold_shower,
    "widen": partial(_resize, base=10, tip=19),
    "extra_life": _life,
    "sticky": _sticky,
    "energy_ball": _energy,
    "extra_ball": _extra_ball,
    "floor": _floor,
    "gun": _gun,
    "slow": partial(_chevrons, way=-1),
    "joker": _joker,
    "explosive_ball": _explosive_ball,
    "good_magnet": partial(_magnet, good=True),
    "random": partial(_Icon.letters, text="?", size=24),
    "more_time": _more_time,
    "reset": _reset,
    "narrow": partial(_resize, base=16, tip=6),
    "freeze": _freeze,
    "fast": partial(_chevrons, way=1),
    "darkness": _darkness,
    "chaos": _chaos,
    "ghost": _ghost,
    "bad_magnet": partial(_magnet, good=False),
    "weak_ball": _weak,
}
