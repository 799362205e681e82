"""Draws Sortie as a strip of sky over the map, between two panels."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

import arcade

from brickout.core.headings import PIXEL
from brickout.games.command import IDLE, Button, Command
from brickout.games.protocol import Status
from brickout.games.sortie import Sortie
from brickout.games.sortie.rules import (
    CRAFT_HEIGHT,
    CRAFT_WIDTH,
    Cause,
    Downed,
    Signal,
    Struck,
    Volleyed,
)
from brickout.games.sortie.sky import DOWN, STRIP_LEFT, Enemy, Shot
from brickout.games.sortie.tuning import HEIGHT, Kind
from brickout.i18n import N_, _
from brickout.ui import theme
from brickout.ui.art import backdrop
from brickout.ui.clock import on_a_thread, take_a_turn
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.outlines import Point, between
from brickout.ui.drawing.stamps import Stamps, loading, show
from brickout.ui.drawing.still import Still
from brickout.ui.input import actions
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import SceneContext, control, towards
from brickout.ui.scenes.bonus import BonusScene
from brickout.ui.scenes.common.guide import GuidePage
from brickout.ui.scenes.fire import Fires
from brickout.ui.scenes.sortie import landscape, panels, pictures
from brickout.ui.sound import sounds
from brickout.ui.sound.sounds import Sound, Tone, Wave
from brickout.ui.widgets import hud
from brickout.ui.widgets.card import Card
from brickout.ui.widgets.celebration import draw_victory
from brickout.ui.widgets.staging import draw_defeat

STRIP = Rect(STRIP_LEFT, 0, landscape.WIDTH, HEIGHT)
SCALE = 1.04
FIELD = Rect.around(640, 342, STRIP.width * SCALE, STRIP.height * SCALE)
PANEL_WIDTH = 280
LEFT_PANEL = Rect(FIELD.x - theme.GAP - PANEL_WIDTH, FIELD.y, PANEL_WIDTH, FIELD.height)
RIGHT_PANEL = LEFT_PANEL._replace(x=FIELD.right + theme.GAP)
SHADOW = theme.BLACK.faded(0.3)
BANNER_SECONDS = 2.5
WRECK_SECONDS = 2
ENDING_DELAY = 1.6
CLOUD_SPEED = 0.8  # pixels a tick

TAKE_OFF = InputAction("take_off", N_("Take off"), ("ENTER",), Button.FIRE)
CAUSES = {
    Cause.RAMMED: N_("You flew into an enemy."),
    Cause.SHOT: N_("Enemy fire brought you down."),
    Cause.MISSILE: N_("A homing missile caught you."),
}

GUNS: tuple[Sound, ...] = (  # by craft
    (Tone(Wave.SQUARE, 900, 0.09, 0.14, 0.4), Tone(Wave.HISS, 5000, 0.04, 0.14)),
    (Tone(Wave.SAW, 420, 0.12, 0.24, 0.5), Tone(Wave.NOISE, 2500, 0.05, 0.16)),
    (Tone(Wave.NOISE, 1200, 0.22, 0.26, 3),),
)
CLINK: Sound = (Tone(Wave.TRIANGLE, 1700, 0.06, 0.19),)
ENEMY_GUN: Sound = (Tone(Wave.SINE, 520, 0.13, 0.19, 0.5),)
LOCK_ON: Sound = tuple(Tone(Wave.SQUARE, 1320, 0.06, 0.13, start=0.1 * n) for n in range(3))
BURST: Sound = (Tone(Wave.NOISE, 2600, 0.24, 0.22, 0.2), Tone(Wave.SINE, 150, 0.16, 0.25, 0.5))
THUNDER: Sound = tuple(
    tone._replace(start=0.22 * n, hertz=tone.hertz * (1 - n / 9))
    for n in range(6)
    for tone in sounds.BLAST
)
ENGINE: Sound = (Tone(Wave.SAW, 70, 1, 0.2, 4), Tone(Wave.NOISE, 600, 1, 0.16, 5))
SIREN: Sound = tuple(Tone(Wave.SAW, 330, 0.6, 0.2, 1.8, start=0.55 * n) for n in range(3))


class SortieScene(BonusScene[Sortie]):
    """This scene shows Sortie as a strip of scrolling map between two panels."""

    field = FIELD

    def __init__(self, game: Sortie, context: SceneContext) -> None:
        super().__init__(game, context)
        self.stamps = Stamps()
        self._chart = Still()
        self.shots = Stamps()  # over the explosions, which must never hide one
        self.insignia = Stamps()  # on the panels
        self.fires = Fires(self)
        self._art = self.preload(game, self.hues)
        # Until the first tick a card or the pause menu is up, and the art can come in behind it.
        self._loading = not context.watched

    @classmethod
    def preload(cls, game: Sortie, hues: theme.Hues) -> Iterator[object]:
        context = arcade.get_window().ctx
        textures: list[arcade.Texture] = []
        sketches = chain(pictures.everything(hues), landscape.pictures())
        yield (sketching := on_a_thread(partial(textures.extend, sketches)))
        yield from landscape.landscape_in(context).prepare(game.state.scrolled)
        yield from sketching
        yield from loading(textures)

    @classmethod
    def guide(cls, context: SceneContext) -> list[GuidePage]:
        return [panels.guide_page()]

    def mirror(self) -> None:
        self._before = self._now = self._centre()
        self._bank = 0.0
        self._arrived = math.inf  # when
        self._wreck = (-math.inf, 0.0, 0.0)  # when, and where
        self._banner = (-math.inf, "", theme.TEXT)  # when, and what
        self.fires.clear()

    def controls(self) -> list[Control]:
        if not self.game.state.choosing:
            return self._flight_controls()
        return [
            control(_("Choose"), actions.LEFT, actions.RIGHT),
            control(_("Take off"), actions.FIRE),
            control("", TAKE_OFF),
        ]

    def lead(self, x: float, y: float, clicked: bool) -> Command:
        if self.game.state.choosing:
            return IDLE
        (craft_x, craft_y), speed = self._centre(), self.game.craft.speed
        return towards(
            STRIP.x + (x - FIELD.x) / SCALE - craft_x, (y - FIELD.y) / SCALE - craft_y, speed
        )

    def title_card(self) -> Card:
        text = _(
            "Reach the top of the map alive; one hit ends the flight. Near the end waits the "
            "dreadnought, which is worth more than any wave."
        )
        keys = tuple(self._flight_controls())
        card = super().title_card()
        return replace(card, text=text, keys=keys, picture=self._parade, picture_height=76)

    def ending(self) -> Card:
        state = self.game.state
        card = Card(
            _("Mission complete"),
            kicker=_(landscape.region_at(state.scrolled).name),
            stats=((_("Shot down"), f"{state.downed:,}"), (_("Score"), f"{state.score:,}")),
            colour=theme.GOOD,
            delay=ENDING_DELAY,
            sound=sounds.WIN,
        )
        if state.cause:
            title, text = _("Mission failed"), _(CAUSES[state.cause])
            card = replace(card, colour=theme.DANGER, sound=sounds.LOSE, staging=draw_defeat)
            return replace(card, title=title, text=text)
        if state.dreadnought_downed:
            text = _("You reached the top of the map, and the dreadnought is down.")
            card = replace(card, colour=theme.GOLD, staging=partial(draw_victory, self.hues))
            return replace(card, title=_("Victory"), text=text)
        text = _("You reached the top of the map, but the dreadnought got away.")
        return replace(card, text=text)

    def react(self) -> None:
        self._loading = False
        self._before, self._now = self._now, self._centre()
        self._bank += (self._now[0] - self._before[0] - self._bank) * 0.2
        for event in self.game.events:
            match event:
                case Struck(shot):
                    self.particles.sparks(shot.x / PIXEL, shot.y / PIXEL, theme.GOLD, 4, 160)
                    self.play(CLINK, _across(shot.x / PIXEL))
                case Volleyed(enemy, gun):
                    self.play(LOCK_ON if gun.turn else ENEMY_GUN, _across(enemy.x / PIXEL))
                case Downed(enemy, points):
                    self._down(enemy, points)
                case Signal():
                    self._signal(event)

    def draw(self, canvas: Canvas, phase: float) -> None:
        backdrop.draw_wall(canvas)
        super().draw(canvas, phase)

    def draw_field(self, canvas: Canvas, phase: float) -> None:
        if take_a_turn(self._art):
            self._loading = False
        if self._loading:
            return
        state = self.game.state
        lag = 0 if state.choosing or self.game.over else 1 - phase  # ticks behind the state
        scrolled = max(state.scrolled - lag, 0)
        with canvas.view(FIELD.x - STRIP.x * SCALE, FIELD.y, SCALE, clip=FIELD):
            landscape.landscape_in(canvas.context).draw(canvas, scrolled)
            if not state.choosing:
                self._draw_sky(canvas, scrolled, lag)

    def draw_hud(self, canvas: Canvas) -> None:
        if self._loading:
            return
        game = self.game
        panels.draw_status(canvas, self.insignia, LEFT_PANEL, game)
        panels.draw_route(canvas, self.insignia, self._chart, RIGHT_PANEL, game, self.hues)
        if game.state.choosing:
            panels.draw_choice(canvas, FIELD, game, self.context.key(actions.FIRE), self._pick)
        if boss := game.dreadnought:
            meter = Rect.around(FIELD.centre_x, FIELD.y + 16, FIELD.width - 80, 8)
            share = boss.strength / game.state.tuning.builds[boss.kind].strength
            hud.draw_meter(canvas, meter, share, theme.DANGER)
        since, text, colour = self._banner
        if (left := since + BANNER_SECONDS - self.time) > 0:
            place, colour = (FIELD.centre_x, FIELD.y + 270), colour.faded(2 * left)
            canvas.text(_(text), *place, theme.HEADING, colour, Align.CENTRE, FIELD.width)

    def _flight_controls(self) -> list[Control]:
        return [
            control(_("Fly"), actions.LEFT, actions.RIGHT, actions.UP, actions.DOWN),
            control(_("Fire (hold)"), actions.FIRE),
        ]

    def _pick(self, model: int) -> None:
        """Turn a click on a craft into the key that leads to it or, if chosen, takes off."""
        action = (actions.FIRE, actions.RIGHT, actions.LEFT)[model - self.game.state.craft]
        source = self.context.input
        source.press(source.keys_of(action)[0])
        source.release(source.keys_of(action)[0])

    def _centre(self) -> Point:
        return self.game.state.x + CRAFT_WIDTH / 2, self.game.state.y + CRAFT_HEIGHT / 2

    def _signal(self, signal: Signal) -> None:
        state, (x, y) = self.game.state, self._now
        livery, region = pictures.LIVERIES[state.craft], landscape.region_at(state.scrolled)
        match signal:
            case Signal.BROWSED:
                self.play(sounds.MOVE)
            case Signal.FIRED:
                self.play(GUNS[state.craft], _across(x))
            case Signal.TOOK_OFF:
                self._banner = (self.time, region.name, theme.TEXT)
                self.particles.ring(x, y, 110, livery, 0.7)
                self.play(ENGINE)
            case Signal.SECTOR_REACHED:
                self._banner = (self.time, region.name, theme.TEXT)
                self.play(sounds.PICK_UP)
            case Signal.DREADNOUGHT_CAME:
                self._banner = (self.time, N_("Dreadnought ahead"), theme.DANGER)
                self.play(SIREN)
            case Signal.CRASHED:
                self.fires.blow_up(Rect.around(x, y, CRAFT_WIDTH, CRAFT_HEIGHT), livery, 1)
                self.particles.shake(12)
                self.play(THUNDER, _across(x))
            case Signal.ARRIVED:
                self._arrived = self.time
                bonus = f"+{state.tuning.arrival_points:,}"
                self.particles.popup(bonus, STRIP.centre_x, STRIP.centre_y, theme.GOLD, theme.TITLE)
                self.play(ENGINE, _across(x))

    def _down(self, enemy: Enemy, points: int) -> None:
        build, x, y = self.game.state.tuning.builds[enemy.kind], enemy.x / PIXEL, enemy.y / PIXEL
        sound, seconds, shake, style = BURST, 0.0, 0, theme.CAPTION
        if enemy.kind is Kind.DREADNOUGHT:
            sound, seconds, shake, style = THUNDER, WRECK_SECONDS, 14, theme.TITLE
            self._wreck = (self.time, x, y)
        elif enemy.kind >= Kind.GUNSHIP:
            sound, seconds, shake, style = sounds.BLAST, 0.4, 4, theme.STRONG
        wreck = Rect.around(x, y, build.width + 10, build.height + 10)
        self.fires.blow_up(wreck, pictures.enemy_colour(enemy.kind, self.hues), seconds)
        self.particles.popup(f"{points:,}", x, wreck.bottom + style.size, theme.GOLD, style)
        self.particles.shake(shake)
        self.play(sound, _across(x))

    def _draw_sky(self, canvas: Canvas, scrolled: float, lag: float) -> None:
        state = self.game.state
        fliers = [self._flier(enemy, lag) for enemy in state.enemies]
        if state.lives:
            x, y = between(self._now, self._before, lag)
            climb = 600 * max(self.time - self._arrived, 0) ** 2
            place = x, y - climb
            fliers.append((pictures.craft(state.craft, self.game.frame), *place, self._bank))
        for texture, x, y, heading in fliers:
            self.stamps.put(texture, x + 22, y + 34, heading, 0.62, SHADOW)
        self._put_wreck()
        count, y = divmod(scrolled * CLOUD_SPEED, HEIGHT + 200)
        self.stamps.put(landscape.cloud(), STRIP.x + count * 310 % STRIP.width, y - 100, size=3.4)
        for flier in fliers:
            self.stamps.put(*flier)
        self.stamps.draw(canvas)
        for enemy, (_texture, x, y, _heading) in zip(state.enemies, fliers, strict=False):
            self._draw_damage(canvas, enemy, x, y)
        self.fires.draw(canvas)
        self.particles.draw(canvas)
        livery = pictures.LIVERIES[state.craft]
        for shot in () if self.game.over else state.shots:
            own = pictures.missile(livery, shot.fuel > 0) if shot.turn else pictures.bolt(livery)
            self._put_shot(shot, own, lag)
        for shot in () if state.status is Status.WON else state.enemy_shots:
            hostile = pictures.seeker(shot.fuel > 0) if shot.turn else pictures.orb()
            self._put_shot(shot, hostile, lag)
        self.shots.draw(canvas)

    def _flier(self, enemy: Enemy, lag: float) -> tuple[arcade.Texture, float, float, float]:
        colour = pictures.enemy_colour(enemy.kind, self.hues)
        texture = pictures.enemy(enemy.kind, colour, enemy.age // 5 % 2)
        turn = enemy.heading - DOWN if enemy.kind < Kind.GUNSHIP else -2 * enemy.dx / PIXEL
        return texture, (enemy.x - enemy.dx * lag) / PIXEL, (enemy.y - enemy.dy * lag) / PIXEL, turn

    def _draw_damage(self, canvas: Canvas, enemy: Enemy, x: float, y: float) -> None:
        build = self.game.state.tuning.builds[enemy.kind]
        if enemy.kind in (Kind.GUNSHIP, Kind.HUNTER) and enemy.strength < build.strength:
            meter = Rect.around(x, y - build.height / 2 - 18, 44, 4)
            hud.draw_meter(canvas, meter, enemy.strength / build.strength, theme.DANGER)

    def _put_wreck(self) -> None:
        """Place the dreadnought, which falls away under its fires."""
        since, x, y = self._wreck
        if (age := (self.time - since) / WRECK_SECONDS) < 1:
            kind = Kind.DREADNOUGHT
            texture = pictures.enemy(kind, pictures.enemy_colour(kind, self.hues), 0)
            tint = theme.WHITE.mixed(theme.LINE, min(2 * age, 1)).faded(3 * (1 - age))
            self.stamps.put(texture, x, y + 40 * age**2, 18 * age**2, 1 - 0.4 * age**2, tint)

    def _put_shot(self, shot: Shot, texture: arcade.Texture, lag: float) -> None:
        dx, dy = shot.velocity
        place = (shot.x - dx * lag) / PIXEL, (shot.y - dy * lag) / PIXEL
        self.shots.put(texture, *place, shot.heading)

    def _parade(self, canvas: Canvas, area: Rect, age: float) -> None:
        if self._loading:
            return
        kinds = Kind.DART, Kind.WEAVER, Kind.GUNSHIP, Kind.HUNTER, Kind.RAIDER
        for kind, place in zip(kinds, area.inset(70, 0).columns(len(kinds)), strict=True):
            texture = pictures.enemy(kind, pictures.enemy_colour(kind, self.hues), int(age * 8) % 2)
            show(canvas, texture, place.centre_x, place.centre_y)


def _across(x: float) -> float:
    return (x - STRIP.x) / STRIP.width
