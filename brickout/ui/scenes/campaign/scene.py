"""Holds the parts of the campaign's picture together, and hands over to a bonus round's guest."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import product

import arcade

from brickout.games.breakout import events
from brickout.games.breakout.bricks import multiplier
from brickout.games.breakout.capsules import CAPSULES, GOLD
from brickout.games.breakout.contacts import FORMS, kind_of
from brickout.games.breakout.state import Phase
from brickout.games.campaign import Campaign
from brickout.games.campaign.bonus_round import BonusRoundEnded, BonusRoundStarted
from brickout.games.command import IDLE, Command
from brickout.games.protocol import Status
from brickout.i18n import _
from brickout.levels.bundled import CAMPAIGN_NAME, campaign_set
from brickout.levels.kinds import BRICKS, EMPTY, GROWN, Family
from brickout.levels.model import Level
from brickout.ui import theme
from brickout.ui.art.bricks import brick_texture
from brickout.ui.art.capsules import capsule_texture
from brickout.ui.art.palettes import Palette, palette_of, world_of
from brickout.ui.art.stars import star_texture
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.still import Still
from brickout.ui.input import actions
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Control
from brickout.ui.scenes.base import Pointer, Scene, SceneContext, control
from brickout.ui.scenes.breakout.sounds import RoundSounds
from brickout.ui.scenes.campaign.balls import GLOWS, Balls, ball_texture, draw_paths
from brickout.ui.scenes.campaign.cards import cleared_card, game_over_card, victory_card
from brickout.ui.scenes.campaign.feedback import Feedback
from brickout.ui.scenes.campaign.guest import END_ROUND, Guest
from brickout.ui.scenes.campaign.layout import COURT, FRAME, SCALE
from brickout.ui.scenes.campaign.missiles import Missiles
from brickout.ui.scenes.campaign.paddle import Paddle, draw_floor
from brickout.ui.scenes.campaign.pages import guide_pages
from brickout.ui.scenes.campaign.panels import STAR_SIZE, Panels
from brickout.ui.scenes.campaign.prompts import RESTART, draw_prompts
from brickout.ui.scenes.campaign.setting import draw_motes, stage_picture
from brickout.ui.scenes.campaign.wall import Wall
from brickout.ui.scenes.common.guide import GuidePage
from brickout.ui.sound.music import Music, Piece, intensity_of
from brickout.ui.theme import Colour
from brickout.ui.widgets import listing
from brickout.ui.widgets.card import Card, CardMaker

EDGE = 2  # pixels of light along the inside of the frame


class CampaignScene(Scene[Campaign]):
    field = FRAME

    def __init__(self, game: Campaign, context: SceneContext) -> None:
        super().__init__(game, context)
        self.wall = Wall()
        self.balls = Balls()
        self.paddle = Paddle()
        self.guest: Guest | None = None
        self.began = -math.inf  # when the level was built
        self._missiles = Missiles()
        self._feedback = Feedback(self)
        self._sounds = RoundSounds(self)
        self._panels = Panels(self)
        self._still = Still()
        self._prepared: tuple[Level, Palette] | None = None

    @classmethod
    def guide(cls, context: SceneContext) -> list[GuidePage]:
        return guide_pages(context)

    # What the parts ask.

    @property
    def own_levels(self) -> bool:
        """Whether their names are the game's, to be translated, rather than an author's."""
        return self._bundled

    @property
    def set_name(self) -> str:
        return self.game.level_set.name

    @property
    def level_name(self) -> str:
        name = _(self.level.name) if self.own_levels else self.level.name
        return listing.level_name(name, self.game.state.stage)

    @property
    def level_hint(self) -> str:
        """An author who gives none is credited instead."""
        if self.own_levels:
            return _(self.level.hint)
        author = self.level.author
        return self.level.hint or (author and _("By {author}").format(author=author))

    def progress(self) -> tuple[str, int, int]:
        """A caption, and this level's place among how many: of its world, or else of its set."""
        stage, levels = self.game.state.stage, self.game.level_set.levels
        caption = _("Level {number} of {count}").format(number=stage, count=len(levels))
        if not self.own_levels:
            return caption, stage, len(levels)
        alike = [level.world is self.level.world for level in levels]
        return caption, sum(alike[:stage]), sum(alike)

    @property
    def heat(self) -> Colour:
        """The world's accent, which turns gold and then red as the combo grows."""
        play = self.game.round
        share = (multiplier(play) - 1) / max(play.stats.top_multiplier - 1, 1)
        if share < 0.5:
            return self.palette.accent.mixed(theme.GOLD, 2 * share)
        return theme.GOLD.mixed(theme.DANGER, 2 * share - 1)

    # What the screen asks.

    @property
    def pointer(self) -> Pointer | None:
        return self.guest.pointer if self.guest else Pointer(1 / SCALE)

    @property
    def music(self) -> Music:
        if self.guest:
            return self.guest.scene.music
        return Music(Piece(self.palette.world), intensity_of(self.game.state))

    def lead(self, x: float, y: float, clicked: bool) -> Command:
        return self.guest.lead(x, y, clicked) if self.guest else IDLE

    def offers(self) -> list[InputAction]:
        if self.guest:
            return [END_ROUND]
        return [actions.SKIP] * bool(self.game.state.offer) + [
            RESTART
        ] * self.game.round.can_restart

    def controls(self) -> list[Control]:
        if self.guest:
            return self.guest.controls()
        return [
            control(_("Move"), actions.LEFT, actions.RIGHT),
            control(_("Launch"), actions.FIRE),
            control(_("Steer (hold)"), actions.STEER),
            control(_("Surge"), actions.SURGE),
            control(_("Catch"), actions.CATCH),
            control(_("Aim"), actions.AIM_LEFT, actions.AIM_UP, actions.AIM_RIGHT),
            control(_("Speed up"), actions.TURBO),
            control(_(actions.SKIP.label) if self.game.state.offer else "", actions.SKIP),
            control(_(RESTART.label) if self.game.round.can_restart else "", RESTART),
        ]

    def opening(self) -> list[CardMaker]:
        """No card: the level builds itself, and a banner names it until the serve."""
        self._build()
        return []

    def ending(self) -> Card:
        if self.game.state.status is Status.WON:
            name = _(self.set_name) if self.own_levels else self.set_name
            return victory_card(self.game.state, name, self.particles.calm, self.help is not None)
        return game_over_card(self.game.state, self.level_name)

    @classmethod
    def preload(cls, game: Campaign, hues: theme.Hues) -> Iterator[object]:
        palette = palette_of(world_of(game.level, game.state.stage), hues)
        yield stage_picture(palette.world)
        yield from cls._textures(game.level, palette, hues)

    def mirror(self) -> None:
        game = self.game
        self.level = game.level
        self._bundled = self.set_name == CAMPAIGN_NAME and self.level in campaign_set().levels
        self.palette = palette_of(world_of(self.level, game.state.stage), self.hues)
        if self._prepared != (self.level, self.palette):
            self._prepared = (self.level, self.palette)  # now, and not in the middle of a rally
            for texture in self._textures(self.level, self.palette, self.hues):
                arcade.get_window().ctx.default_atlas.add(texture)
        self.wall.mirror(game, self.palette)
        for part in self.balls, self.paddle, self._missiles:
            part.mirror(game)
        if self.guest and self.guest.scene.game is game.guest:
            self.guest.scene.mirror()
        else:
            self.guest = Guest(game, game.guest, self.context) if game.guest else None

    def react(self) -> None:
        game = self.game
        if self.guest and game.guest:
            self.guest.react()
        for part in self.balls, self.paddle, self._missiles:
            part.follow(game)
        for event in game.events:
            match event:
                case events.AtCell():
                    self.wall.follow(game, event.cell)
                case events.LevelStarted():
                    self.particles.clear()
                    self.mirror()
                    self._build()
                case events.LevelFinished(cleared=True):
                    self.cards.append(partial(self._cleared_card, event))
                case BonusRoundStarted():
                    self.mirror()
                    self.cards.extend([self.guest.opening] if self.guest else [])
                case BonusRoundEnded() if self.guest:
                    self.cards.append(partial(self.guest.ending, event))
            self._feedback.answer(event)
            self._sounds.answer(event, game.round)
        if not game.guest:
            self.guest = None

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.guest:
            self.guest.scene.update(seconds)

    def draw(self, canvas: Canvas, phase: float) -> None:
        """Unlike other scenes' it covers the whole stage with scenery, which does not shake."""
        self._follow_palette()
        if self.guest:
            self.guest.draw(canvas, phase)
            return
        self._still.draw(canvas, stage_picture(self.palette.world), theme.STAGE)
        self._draw_play(canvas, phase)
        self.draw_hud(canvas)

    def draw_field(self, canvas: Canvas, phase: float) -> None:
        if self.guest:
            self.guest.draw_field(canvas, phase, self.field)
            return
        with canvas.view(0, 0, clip=self.field):
            self._still.draw(canvas, stage_picture(self.palette.world), theme.STAGE)
        self._draw_play(canvas, phase)

    def draw_hud(self, canvas: Canvas) -> None:
        if not self.guest:
            self._panels.draw(canvas)
            draw_prompts(canvas, self)

    def _cleared_card(self, result: events.LevelFinished) -> Card:
        return cleared_card(result, self.level_name, self.particles.calm, self.help)

    def _build(self) -> None:
        self.began = self.time
        self.wall.build(self.time)

    @staticmethod
    def _textures(level: Level, palette: Palette, hues: theme.Hues) -> Iterator[arcade.Texture]:
        """Make all that a level can come to show."""
        laid = set(level.bricks) - {EMPTY}
        if any(BRICKS[char].family is Family.GROWING for char in laid):
            laid.update(GROWN)
        for char in laid:
            yield from (
                brick_texture(form.char, palette) for form in FORMS[kind_of(BRICKS[char])].values()
            )
        capsules = {GOLD, *level.capsules.values()}
        for name in CAPSULES if "random" in capsules else capsules:
            yield capsule_texture(name, hues)
        yield from map(ball_texture, GLOWS)
        yield from (star_texture(STAR_SIZE, *each) for each in product((True, False), repeat=2))

    def _draw_play(self, canvas: Canvas, phase: float) -> None:
        game, palette, calm, heat = self.game, self.palette, self.particles.calm, self.heat
        ambient = 0 if calm else self.time  # for what moves only for show
        if game.round.stats.dark:
            canvas.fill(COURT, theme.BLACK)
        edge = COURT.inset(-EDGE)
        canvas.box(edge._replace(height=EDGE), heat)
        for x in edge.x, COURT.right:
            canvas.box(COURT._replace(x=x, width=EDGE), heat)
        with canvas.view(*self.particles.offset, clip=COURT):
            if game.round.stats.dark:
                self.wall.draw_glimmer(canvas, self.balls.places(phase))
            else:
                draw_motes(canvas, palette, ambient)
                self.wall.draw(canvas, self.time, calm)
            draw_floor(canvas, game, ambient)
            self._feedback.draw(canvas)
            self.paddle.draw(canvas, game, phase, self.time, palette.accent)
            if game.state.phase is not Phase.FINISHED:
                draw_paths(canvas, game, self.paddle.lag(phase), ambient, palette.accent)
                self._missiles.draw(canvas, game, phase, ambient, self.hues)
                self.balls.draw(canvas, game.round.stats, phase, ambient, heat)
