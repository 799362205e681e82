"""Draws Fighter as a ship that guards a city at dusk."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import arcade

from brickout.games.command import Command
from brickout.games.fighter import Fighter
from brickout.games.fighter.rules import (
    COLUMNS,
    LEFT_ENTRY,
    LOOKS,
    RIGHT_ENTRY,
    SHIP_PERIOD,
    SHIP_ROW,
    SLOWEST,
    Downed,
    Dropped,
    Enemy,
    Landed,
    Signal,
)
from brickout.i18n import _
from brickout.ui import theme
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.outlines import Point
from brickout.ui.drawing.stamps import Stamps, show
from brickout.ui.drawing.still import Still
from brickout.ui.input import actions
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import SceneContext, control, towards
from brickout.ui.scenes.bonus import BonusScene
from brickout.ui.scenes.common.glide import Glide
from brickout.ui.scenes.fighter import pictures
from brickout.ui.scenes.fighter.pictures import CELL_HEIGHT, CELL_WIDTH, GROUND, MARGIN, SKY
from brickout.ui.scenes.fire import Fires
from brickout.ui.sound.sounds import LOSE, Sound, Tone, Wave, rising
from brickout.ui.widgets import hud
from brickout.ui.widgets.card import Card
from brickout.ui.widgets.staging import draw_defeat

ORIGIN = (MARGIN, 78)
FADE_COLUMNS = 3  # over which an enemy appears and vanishes
BEAM_ROWS = 4

ZAP: Sound = (Tone(Wave.SAW, 1500, 0.13, 0.18, 0.2), Tone(Wave.SINE, 750, 0.1, 0.2, 0.4))
POP: Sound = (Tone(Wave.NOISE, 3200, 0.28, 0.32, 0.2), Tone(Wave.SQUARE, 392, 0.16, 0.16, 0.5))
WHISTLE: Sound = (Tone(Wave.SINE, 1400, 0.3, 0.09, 0.6),)
THUD: Sound = (Tone(Wave.NOISE, 500, 0.16, 0.14, 0.4), Tone(Wave.SINE, 82, 0.14, 0.2, 0.7))
WRECK: Sound = (
    Tone(Wave.SINE, 98, 1.2, 0.45, 0.3),
    *(Tone(Wave.NOISE, 2200 - 350 * n, 0.6, 0.3, 0.2, start=0.3 * n) for n in range(5)),
)


def centre_of(column: float, row: float) -> Point:
    return (column + 0.5) * CELL_WIDTH, (row + 0.5) * CELL_HEIGHT


def _colour_of(look: int, hues: theme.Hues) -> theme.Colour:
    return (hues.green, hues.magenta, hues.orange, hues.yellow)[look]


def _glide(period: int, wait: int, phase: float) -> float:
    """Find how far past its cell a thing is drawn, which is at most half a cell either way."""
    return (period - wait + phase) / period - 0.5


class FighterScene(BonusScene[Fighter]):
    """This scene shows Fighter over a city at night."""

    field = SKY.moved(*ORIGIN)

    def __init__(self, game: Fighter, context: SceneContext) -> None:
        super().__init__(game, context)
        self.stamps = Stamps(self._cast(self.hues))
        self.fires = Fires(self)
        self._still, self._night = Still(), pictures.night()

    @classmethod
    def preload(cls, game: Fighter, hues: theme.Hues) -> Iterator[object]:
        yield pictures.moon()
        yield from cls._cast(hues)

    @staticmethod
    def _cast(hues: theme.Hues) -> Iterator[arcade.Texture]:
        yield from map(pictures.ship, range(2))
        for frame, look in product(range(2), range(LOOKS)):
            yield pictures.enemy(look, _colour_of(look, hues), frame)
        yield pictures.bomb()

    def mirror(self) -> None:
        self._ship = Glide(self.game.state.ship)
        self._lean = 0.0
        self.fires.clear()

    def controls(self) -> list[Control]:
        return [control(_("Move"), actions.LEFT, actions.RIGHT), control(_("Fire"), actions.FIRE)]

    def lead(self, x: float, y: float, clicked: bool) -> Command:
        return towards(x - ORIGIN[0] - centre_of(self.game.state.ship, 0)[0], 0, CELL_WIDTH)

    def title_card(self) -> Card:
        text = _(
            "You have one shot in the air at a time, so aim ahead of each raider. The faster it "
            "flies, the more it is worth. One bomb is the end of you."
        )
        return replace(super().title_card(), text=text, picture=self._parade, picture_height=56)

    def ending(self) -> Card:
        state = self.game.state
        accuracy = min(state.downed / max(state.shots_fired, 1), 1)
        return Card(
            _("Game over"),
            kicker=_("Fighter"),
            text=_("A bomb hit your ship."),
            stats=(
                (_("Shot down"), f"{state.downed:,}"),
                (_("Accuracy"), f"{accuracy:.0%}"),
                (_("Score"), f"{state.score:,}"),
            ),
            colour=theme.DANGER,
            sound=LOSE,
            staging=draw_defeat,
        )

    def react(self) -> None:
        state = self.game.state
        # The ship steps a column at a time; its sprite takes one period to follow.
        self._ship.follow(state.ship, stride=1 / SHIP_PERIOD)
        stride = self._ship.now - self._ship.before
        self._lean += (stride * SHIP_PERIOD - self._lean) * 0.12
        for event in self.game.events:
            match event:
                case Signal.FIRED:
                    self.particles.sparks(
                        *centre_of(state.ship, SHIP_ROW - 1), theme.ACCENT, 4, 110
                    )
                    self.play(ZAP, state.ship / COLUMNS)
                case Signal.SHIP_HIT:
                    wreck = Rect.around(*centre_of(state.ship, SHIP_ROW), 90, 56)
                    self.fires.blow_up(wreck, theme.ACCENT, seconds=1.7)
                    self.particles.shake(12)
                    self.play(WRECK, state.ship / COLUMNS)
                case Downed(enemy):
                    self._down(enemy)
                case Dropped(x):
                    self.play(WHISTLE, x / COLUMNS)
                case Landed(x):
                    self.fires.light(centre_of(x, 0)[0], GROUND - 4, 15)
                    self.play(THUD, x / COLUMNS)

    def draw_field(self, canvas: Canvas, phase: float) -> None:
        state, stamps = self.game.state, self.stamps
        with canvas.view(*ORIGIN, clip=self.field):
            self._still.draw(canvas, self._night, SKY)
            stamps.put(pictures.moon(), 1010, 330)
            for enemy in state.enemies:
                self._put_enemy(canvas, enemy, phase)
            for bomb in state.bombs:
                x, y = centre_of(bomb.x, bomb.y + _glide(bomb.period, bomb.wait, phase))
                stamps.put(pictures.bomb(), x, y)
                nearness = (bomb.y / SHIP_ROW) ** 3
                canvas.box(Rect.around(x, GROUND + 1, 18, 3), theme.DANGER.faded(nearness), 2)
            if state.lives:
                ship = pictures.ship(state.ticks // 6 % 2)
                stamps.put(ship, *centre_of(self._ship.at(phase), SHIP_ROW), 7 * self._lean)
            if shot := state.shot:
                x, y = centre_of(shot.x, shot.y + 0.5 - phase)
                length = min(BEAM_ROWS, SHIP_ROW - shot.y) * CELL_HEIGHT
                canvas.box(Rect(x - 7, y - 5, 14, length + 5), theme.ACCENT, 7, softness=8)
                canvas.box(Rect(x - 1.5, y, 3, length * 0.7), theme.WHITE, 2)
            stamps.draw(canvas)
            self.fires.draw(canvas)
            self.particles.draw(canvas)

    def draw_hud(self, canvas: Canvas) -> None:
        state, left, right, top = self.game.state, MARGIN, self.field.right - MARGIN, 14
        below = theme.CANVAS.bottom - self.field.bottom
        canvas.fill(
            self.field._replace(y=self.field.bottom, height=below), theme.PANEL
        )  # the ground
        if not self.hosted:
            hud.draw_stat(
                canvas, _("Time"), hud.clock(state.ticks // self.game.tick_rate), left, top
            )
        middle, downed = self.field.centre_x, f"{state.downed:,}"
        hud.draw_stat(canvas, _("Shot down"), downed, middle, top, align=Align.CENTRE)
        score = f"{state.score:,}"
        hud.draw_stat(canvas, _("Score"), score, right, top, theme.GOLD, Align.RIGHT)

    def _colour(self, look: int) -> theme.Colour:
        return _colour_of(look, self.hues)

    def _put_enemy(self, canvas: Canvas, enemy: Enemy, phase: float) -> None:
        glide = enemy.way * _glide(enemy.period, enemy.wait, phase)
        inside = min(enemy.x + glide - LEFT_ENTRY, RIGHT_ENTRY - enemy.x - glide) + 1.5
        opacity = min(inside / FADE_COLUMNS, 1)
        x, y = centre_of(enemy.centre + glide, enemy.y)
        colour, frame = self._colour(enemy.look), enemy.x * enemy.period // 20 % 2
        wake = enemy.way * 9 * (SLOWEST - enemy.period)  # the faster, the longer
        for rise, share in ((-5, 0.6), (1, 1), (7, 0.45)) if wake else ():
            start = x - enemy.way * 42
            canvas.line(start, y + rise, start - wake * share, y + rise, colour.faded(opacity / 3))
        texture = pictures.enemy(enemy.look, colour, frame)
        self.stamps.put(texture, x, y, tint=theme.WHITE.faded(opacity))

    def _down(self, enemy: Enemy) -> None:
        x, y = centre_of(enemy.centre, enemy.y)
        self.fires.blow_up(Rect.around(x, y, 75, 28), self._colour(enemy.look))
        colour = theme.GOLD if enemy.period <= 2 else theme.TEXT
        self.particles.popup(f"+{enemy.points}", x, y + 46, colour, theme.STRONG)
        self.particles.shake(2)
        self.play(POP, enemy.centre / COLUMNS, rising(enemy.points - 1))

    def _parade(self, canvas: Canvas, area: Rect, age: float) -> None:
        frame = int(age * 4) % 2
        for look, place in enumerate(area.inset(70, 0).columns(LOOKS)):
            texture = pictures.enemy(look, self._colour(look), frame)
            show(canvas, texture, place.centre_x, place.centre_y, 1.3)
