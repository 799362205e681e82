"""Holds the parts of a round's picture together, for any game that plays a `LevelRound`."""

from abc import abstractmethod
from collections.abc import Iterator
from itertools import chain, product

import arcade

from brickout.games.breakout import events
from brickout.games.breakout.bricks import multiplier
from brickout.games.breakout.capsules import CAPSULES, GOLD
from brickout.games.breakout.level_round import LevelRound
from brickout.games.breakout.state import Phase
from brickout.i18n import _
from brickout.levels.model import Level, WorldName
from brickout.ui import theme
from brickout.ui.art.capsules import capsule_texture
from brickout.ui.art.frames import rail_picture
from brickout.ui.art.lights import billow_texture, flare_texture, glow_texture
from brickout.ui.art.palettes import palette_of, world_of
from brickout.ui.art.scenery import landscape_of
from brickout.ui.art.stars import star_texture
from brickout.ui.clock import take_a_turn
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.stamps import Stamps, loading
from brickout.ui.input import actions
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import GameT, Pointer, SceneContext, control
from brickout.ui.scenes.breakout.balls import GLOWS, ball_texture, draw_paths
from brickout.ui.scenes.breakout.boss import BossView, boss_textures
from brickout.ui.scenes.breakout.forces import Sparks, draw_grip, draw_pull
from brickout.ui.scenes.breakout.ghost import draw_ghost, draw_lead
from brickout.ui.scenes.breakout.hud import (
    STAR_SIZE,
    Captions,
    Hud,
    draw_beam,
    draw_effects,
)
from brickout.ui.scenes.breakout.layout import Layout, Moment
from brickout.ui.scenes.breakout.missiles import Missiles
from brickout.ui.scenes.breakout.paddle import SURGE, draw_floor
from brickout.ui.scenes.breakout.prompts import RESTART, draw_banner, draw_prompt
from brickout.ui.scenes.breakout.rally import RallyScene
from brickout.ui.scenes.breakout.setting import ART_SECONDS, Setting
from brickout.ui.scenes.breakout.sounds import RoundSounds
from brickout.ui.scenes.breakout.wall import Masonry, Wall
from brickout.ui.sound.music import Music, Piece, intensity_of
from brickout.ui.theme import CANVAS
from brickout.ui.widgets.card import CardMaker

SURGE_EXCITEMENT = 1.5  # where the highest combo is 1


class BreakoutScene(RallyScene[GameT]):
    """This draws a round on a field of any size.

    A game's scene says which `round` that is and gives its `captions`. It can add to `answer`,
    `draw_actors` and `draw_hud`.
    """

    wall: Wall
    boss: BossView | None  # if the level has a boss, or groups with a look

    def __init__(self, game: GameT, context: SceneContext) -> None:
        super().__init__(game, context)
        self.setting = Setting(self.world)
        self._missiles = Missiles()
        self._capsules = Stamps()  # those that fall, and those that stand for running effects
        self._hud = Hud()
        self._sounds = RoundSounds(self)
        self._zoom = 1.0  # by which a narrow window enlarges the picture
        self._laid: object = None  # what the wall was made for
        self._unmade: Iterator[object] = iter(())  # art that is made while the serve waits

    @property
    @abstractmethod
    def round(self) -> LevelRound:
        """Give the round that is in play."""

    @property
    @abstractmethod
    def captions(self) -> Captions:
        """Give the words for the level that is in play."""

    @property
    def own_levels(self) -> bool:
        """Tell whether the levels' words are the game's, to be translated, and not an author's."""
        return True

    @property
    def world(self) -> WorldName:
        return world_of(self.round.state.level, self.round.state.stage)

    @property
    def pointer(self) -> Pointer | None:
        return Pointer(1 / (self.layout.scale * self._zoom))

    @property
    def music(self) -> Music | None:
        state = self.round.state
        return Music(Piece.BOSS if state.fight else Piece(self.world), intensity_of(state))

    def offers(self) -> list[InputAction]:
        return [actions.SKIP] * bool(self.round.state.offer) + [RESTART] * self.round.can_restart

    def controls(self) -> list[Control]:
        return [
            *super().controls(),
            control(_(actions.SKIP.label) if self.round.state.offer else "", actions.SKIP),
            control(_(RESTART.label) if self.round.can_restart else "", RESTART),
        ]

    def opening(self) -> list[CardMaker]:
        """Show no card: the level builds itself, and a banner names it until the serve."""
        self._build()
        return []

    def moment(self, phase: float = 1) -> Moment:
        play, palette, share = self.round, self.wall.masonry.palette, self._combo_share
        if play.state.surge:
            heat = SURGE
        elif share < 0.5:
            heat = palette.accent.mixed(theme.GOLD, 2 * share)
        else:
            heat = theme.GOLD.mixed(theme.DANGER, 2 * share - 1)
        calm, surging = self.particles.calm, bool(play.state.surge)
        return Moment(play, self.layout, palette, self.hues, heat, self.time, phase, calm, surging)

    def mirror(self) -> None:
        state, palette = self.round.state, palette_of(self.world, self.hues)
        if self._laid != (wanted := (state.level, state.field, palette)):
            self._laid, self.layout = wanted, Layout(state.field)
            self.field = self.layout.frame
            self.wall = Wall(self.layout, Masonry(state.level, palette))
            alive = state.level.boss or any(group.look for group in state.level.groups)
            self.boss = BossView(self, self.feedback, state.level) if alive else None
            self._sparks = Sparks(self.layout)
            textures = chain(self.wall.masonry.textures(), _small_textures(state.level, self.hues))
            self._unmade = loading(textures)
        self.setting.show(self.world)
        self.wall.mirror(state)
        self.mirror_rally(state)
        self._missiles.mirror(state, self.layout)

    def react(self) -> None:
        play = self.round
        if any(isinstance(event, events.LevelStarted) for event in play.events):
            self.feedback.clear()
            self.mirror()
            self._build()
        self._missiles.follow(play.state, self.layout)
        self.follow_rally(play.state, play.events)
        self._sounds.follow(play)

    def answer(self, event: events.Event, now: Moment) -> None:
        if isinstance(event, events.AtCell):
            self.wall.follow(now.play.state, event.cell)
        self.feedback.answer(event, now, self.wall, self.paddles)
        self._sounds.answer(event, now.play)
        if self.boss:
            self.boss.answer(event, now)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        take_a_turn(self._unmade, ART_SECONDS)
        state, court = self.round.state, self.layout.court
        excitement = SURGE_EXCITEMENT if state.surge else self._combo_share
        if state.phase is Phase.FINISHED:
            excitement = 0
        pan = 2 * (self._paddles_x(1) - court.centre_x) / court.width
        self.setting.update(seconds, self.particles.calm, pan, excitement)

    def draw(self, canvas: Canvas, phase: float) -> None:
        """Fill the whole window. The landscape and the read-outs do not shake."""
        self._follow_palette()
        now = self.moment(phase)
        window = canvas.window
        with canvas.filling(self.field.width) as area:
            self._zoom = window.width / area.width
            if area == CANVAS and self.field.width < area.width:
                canvas.will_cover(area)
            self._draw_ground(canvas, now, area)
            self.setting.draw_margins(canvas, area)
            self.draw_hud(canvas)
            self._draw_balls(canvas, now)

    def draw_field(self, canvas: Canvas, phase: float) -> None:
        now = self.moment(phase)
        with canvas.view(0, 0, clip=self.field):
            self._draw_ground(canvas, now, self.field)
            self._draw_balls(canvas, now)

    def draw_actors(self, canvas: Canvas, now: Moment) -> None:
        """Draw what a game adds to the field, just over the bricks."""

    def draw_hud(self, canvas: Canvas) -> None:
        now, state = self.moment(), self.round.state
        self._hud.draw_strip(canvas, now, self.captions, self.help)
        if self.boss:
            self.boss.draw_bar(canvas, now, _ if self.own_levels else str)
        if self.race:
            draw_lead(canvas, self.layout, self.race)
        if self.covered or self.game.over or state.phase is Phase.FINISHED:
            return
        if state.phase is Phase.SERVE and not state.clock:
            draw_banner(canvas, now, self.captions, self.time - self.began)
        if not self.context.watched:
            draw_prompt(canvas, now, self.context, [paddle.x for paddle in self.paddles])

    @property
    def _combo_share(self) -> float:
        """Give how far the multiplier is from none, 0, to its highest, 1."""
        return (multiplier(self.round) - 1) / max(self.round.stats.top_multiplier - 1, 1)

    def _paddles_x(self, phase: float) -> float:
        return sum(paddle.x_at(phase) for paddle in self.paddles) / len(self.paddles)

    def _build(self) -> None:
        self.began = self.time
        self.wall.build(self.time)

    def _draw_ground(self, canvas: Canvas, now: Moment, area: Rect) -> None:
        """Draw all of the picture that lies under the words."""
        court, dark = self.layout.court, now.play.stats.dark
        self.setting.draw(canvas, area, court)
        self.setting.draw_life(canvas, area, court)
        self.setting.draw_rails(canvas, court)
        draw_beam(canvas, now)
        if dark:
            canvas.fill(court, theme.BLACK)
        with canvas.view(*self.particles.offset, clip=court):
            if dark:
                self.wall.draw_glimmer(canvas, self.balls.places(now.phase))
            else:
                self.wall.draw(canvas, now)
            if self.boss:
                self.boss.draw(canvas, now, self.time - self.began)
            self.draw_actors(canvas, now)
            draw_floor(canvas, now)
            for paddle in self.paddles:
                draw_pull(canvas, now, paddle)
            if now.play.state.phase is not Phase.FINISHED:
                draw_paths(canvas, now, self.paddles)
                self._missiles.draw(canvas, now, self._capsules)
                draw_effects(canvas, now, self._paddles_x(now.phase), self._capsules)
                self._capsules.draw(canvas)
                self._sparks.draw(canvas, now, self.paddles)
            if self.race:
                running = now.play.state.phase is Phase.RALLY
                clock = now.play.state.clock - running * (1 - now.phase)
                draw_ghost(canvas, self.layout, self.race, clock)
            self.feedback.draw(canvas, now)
            for paddle in sorted(self.paddles, key=lambda paddle: -paddle.ducked):
                paddle.draw(canvas, now)
        self.setting.draw_rail_lights(canvas, court, now.heat)

    def _draw_balls(self, canvas: Canvas, now: Moment) -> None:
        """Draw the balls last of all, so that nothing ever hides one."""
        if now.play.state.phase is not Phase.FINISHED:
            with canvas.view(*self.particles.offset, clip=self.layout.court):
                draw_grip(canvas, now, self.paddles, self.balls.places(now.phase))
                self.balls.draw(canvas, now)


def art_for(level: Level, world: WorldName, hues: theme.Hues) -> Iterator[object]:
    """Make and cache, a piece at each step, the art of a level. This is for `Scene.preload`."""
    yield from landscape_of(world).steps
    yield rail_picture(world)
    yield from (make() for make in (glow_texture, flare_texture, billow_texture))
    yield from Masonry(level, palette_of(world, hues)).textures()
    yield from _small_textures(level, hues)


def _small_textures(level: Level, hues: theme.Hues) -> Iterator[arcade.Texture]:
    capsules = {GOLD, *level.all_bonuses}
    for name in CAPSULES if "random" in capsules else sorted(capsules):
        yield capsule_texture(name, hues)
    yield from boss_textures(level)
    yield from map(ball_texture, GLOWS)
    yield from (star_texture(STAR_SIZE, *each) for each in product((True, False), repeat=2))
