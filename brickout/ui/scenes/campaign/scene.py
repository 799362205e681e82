"""Draws the campaign: its rounds, the cards between them, and a bonus round's guest."""

from collections.abc import Iterator
from functools import partial

from brickout.games.breakout import events
from brickout.games.breakout.level_round import LevelRound
from brickout.games.campaign import Campaign
from brickout.games.campaign.bonus_round import BonusRoundEnded, BonusRoundStarted
from brickout.games.command import IDLE, Command
from brickout.games.protocol import Status
from brickout.i18n import _
from brickout.levels.bundled import CAMPAIGN_NAME, WORLD_TITLES, world_set
from brickout.levels.model import Level, WorldName
from brickout.ui import theme
from brickout.ui.art.palettes import world_of
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Control
from brickout.ui.scenes.base import Pointer, SceneContext
from brickout.ui.scenes.breakout.hud import Captions
from brickout.ui.scenes.breakout.layout import Moment
from brickout.ui.scenes.breakout.scene import BreakoutScene, art_for
from brickout.ui.scenes.campaign.cards import cleared_card, game_over_card, victory_card, world_card
from brickout.ui.scenes.campaign.guest import END_ROUND, Guest
from brickout.ui.scenes.campaign.pages import guide_pages
from brickout.ui.scenes.common.guide import GuidePage
from brickout.ui.sound.music import Music
from brickout.ui.widgets import listing, panels
from brickout.ui.widgets.card import Card

CURTAIN_SECONDS = 0.7  # in which the field lifts away from the landscape, for a finale
TITLE_SHADE = 150  # pixels of the sky that are then dimmed, behind the title


class CampaignScene(BreakoutScene[Campaign]):
    """This scene plays one level after another."""

    def __init__(self, game: Campaign, context: SceneContext) -> None:
        super().__init__(game, context)
        self.guest: Guest | None = None
        self._lifted = 0.0  # the share of the way that the field has gone

    @classmethod
    def guide(cls, context: SceneContext) -> list[GuidePage]:
        return guide_pages(context)

    @classmethod
    def preload(cls, game: Campaign, hues: theme.Hues) -> Iterator[object]:
        return art_for(game.level, world_of(game.level, game.state.stage), hues)

    @property
    def round(self) -> LevelRound:
        return self.game.round

    @property
    def own_levels(self) -> bool:
        return self._bundled

    @property
    def captions(self) -> Captions:
        """Name the level. An author who gives no hint is credited instead."""
        level, stage = self.game.level, self.game.state.stage
        if self.own_levels:
            heading, name, hint = _(WORLD_TITLES[self.world]), _(level.name), _(level.hint)
        else:
            credit = level.author and _("By {author}").format(author=level.author)
            heading, name, hint = self.game.level_set.name, level.name, level.hint or credit
        kicker = f"{heading} · {self.progress()}"
        return Captions(listing.level_name(name, stage), str(stage), kicker, hint)

    def progress(self) -> str:
        """Say how far along this level is."""
        return _("Level {number} of {count}").format(
            number=self.game.state.stage, count=self.game.last_stage
        )

    @property
    def pointer(self) -> Pointer | None:
        return self.guest.pointer if self.guest else super().pointer

    @property
    def music(self) -> Music | None:
        return self.guest.scene.music if self.guest else super().music

    def lead(self, x: float, y: float, clicked: bool) -> Command:
        return self.guest.lead(x, y, clicked) if self.guest else IDLE

    def offers(self) -> list[InputAction]:
        return [END_ROUND] if self.guest else super().offers()

    def controls(self) -> list[Control]:
        return self.guest.controls() if self.guest else super().controls()

    def ending(self) -> Card:
        state, name = self.game.state, self.game.level_set.name
        if state.status is Status.WON:
            name = _(name) if self.own_levels else name
            return victory_card(state, name, self.help is not None, self.hues)
        levels = enumerate(self.game.level_set.levels, 1)
        return game_over_card(state, self.captions.name, [world_of(each, n) for n, each in levels])

    def mirror(self) -> None:
        game = self.game
        world = game.level_set.name == CAMPAIGN_NAME and game.level.world
        self._bundled = bool(world and game.level in world_set(world).levels)  # one file is read
        super().mirror()
        if self.guest and self.guest.scene.game is game.guest:
            for scene in self.guest.scenes:
                scene.mirror()
        else:
            self.guest = Guest(game, self.context) if game.guest else None

    def react(self) -> None:
        if self.guest and self.game.guest:
            self.guest.react()
        super().react()
        if not self.game.guest:
            self.guest = None

    def answer(self, event: events.Event, now: Moment) -> None:
        super().answer(event, now)
        match event:
            case events.LevelFinished(cleared=True):
                self.cards.append(partial(self._cleared_card, event))
                if (coming := self._next_world()) not in (self.world, None):
                    self.setting.expect(coming)
                    self.cards.extend([self._world_card] * self._bundled)
            case BonusRoundStarted():
                self.mirror()
                self.cards.extend([self.guest.opening] if self.guest else [])
            case BonusRoundEnded() if self.guest:
                self.cards.append(partial(self.guest.ending, event))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        for scene in self.guest.scenes if self.guest else ():
            scene.update(seconds)
        step = 1 if self.particles.calm else seconds / CURTAIN_SECONDS
        self._lifted = min(self._lifted + step, 1) if self._in_finale else 0

    def draw(self, canvas: Canvas, phase: float) -> None:
        self._follow_palette()
        if self.guest:
            self.guest.draw(canvas, phase)
        elif self._in_finale:
            self._draw_finale(canvas)
        else:
            super().draw(canvas, phase)

    def draw_field(self, canvas: Canvas, phase: float) -> None:
        if self.guest:
            self.guest.draw_field(canvas, phase, self.field)
        else:
            super().draw_field(canvas, phase)

    def _draw_finale(self, canvas: Canvas) -> None:
        """Draw the bare landscape, and the field as it lifts away."""
        lift = -theme.CANVAS.height * self._lifted**2 * (3 - 2 * self._lifted)
        court = self.layout.court.moved(0, lift)
        with canvas.filling(panels.DIALOG_ROOM) as area:
            self.setting.draw(canvas, area, court)
            self.setting.draw_life(canvas, area, court)
            with canvas.view(0, lift):
                self.setting.draw_rails(canvas, court)
                hem = self.field._replace(y=theme.CANVAS.bottom - 5, height=5)
                canvas.fill(hem, self.wall.masonry.palette.frame)
            sky = area._replace(y=0, height=0).inset(-TITLE_SHADE, -TITLE_SHADE)
            canvas.box(sky, theme.BLACK.faded(0.55 * self._lifted), softness=TITLE_SHADE)
            self.setting.draw_margins(canvas, area)

    @property
    def _in_finale(self) -> bool:
        won = self.game.state.status is Status.WON
        return bool(self.cards) and self.cards[0] == (self.ending if won else self._world_card)

    def _next_world(self) -> WorldName | None:
        state = self.game.state
        if state.stage == self.game.last_stage:
            return None
        return world_of(self._level_at(state.stage + 1), state.stage + 1)

    def _level_at(self, stage: int) -> Level:
        return self.game.level_at(stage, self.game.state.seed, self.game.state.levels)

    def _cleared_card(self, result: events.LevelFinished) -> Card:
        return cleared_card(result, self.captions.name, self.help)

    def _world_card(self) -> Card:
        levels = [level for level in self.game.level_set.levels if level.world is self.world]
        return world_card(self.game.state, levels, self._next_world() or self.world, self.hues)
