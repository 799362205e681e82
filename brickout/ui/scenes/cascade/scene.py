"""Holds the parts of Cascade's picture together, and turns the mouse into picks."""

import math
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial

from brickout.core.headings import PIXEL
from brickout.core.world import HELD
from brickout.games.breakout import events as rally
from brickout.games.breakout.lessons import STEERING_TO_LEARN, SURGES_TO_LEARN, Lesson
from brickout.games.breakout.state import Phase
from brickout.games.cascade import Cascade, events
from brickout.games.cascade.perks import PERKS, partners
from brickout.games.cascade.pictures import picture_of
from brickout.games.cascade.rules import PICK_BUTTONS
from brickout.games.cascade.state import Medal
from brickout.games.cascade.table import SOURCES, Mode
from brickout.games.cascade.tuning import ACTS, HEIGHT, ROUNDS, TIERS, WIDTH, act_of, has_boss
from brickout.games.command import IDLE, Button, Command, tap
from brickout.games.protocol import Status
from brickout.i18n import N_, _
from brickout.levels.model import WorldName
from brickout.ui import theme
from brickout.ui.art.palettes import palette_of
from brickout.ui.art.perks import clover_texture, gem_texture, icon, medal_icon, perk_colour
from brickout.ui.clock import on_a_thread
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.drawing.swarm import Look
from brickout.ui.input import actions
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import ENDING_DELAY, Pointer, SceneContext, control
from brickout.ui.scenes.breakout import noises
from brickout.ui.scenes.breakout.balls import draw_paths
from brickout.ui.scenes.breakout.boss import boss_textures
from brickout.ui.scenes.breakout.forces import draw_fountain, draw_grip, draw_pull
from brickout.ui.scenes.breakout.ghost import draw_ghost, draw_lead
from brickout.ui.scenes.breakout.hud import Captions
from brickout.ui.scenes.breakout.layout import BEAM, Layout, MomentOf
from brickout.ui.scenes.breakout.paddle import SURGE
from brickout.ui.scenes.breakout.prompts import LESSONS, draw_banner, draw_keys
from brickout.ui.scenes.breakout.rally import RallyScene
from brickout.ui.scenes.cascade import cards, hud, markings
from brickout.ui.scenes.cascade.bursts import Bursts
from brickout.ui.scenes.cascade.duel import DuelView
from brickout.ui.scenes.cascade.markings import Now
from brickout.ui.scenes.cascade.pages import HINTS, WHY_TOUGHER, guide_page
from brickout.ui.scenes.cascade.powers import Powers
from brickout.ui.scenes.cascade.sounds import CascadeSounds
from brickout.ui.scenes.cascade.sparks import Sparks
from brickout.ui.scenes.cascade.wall import WallView, sky_of
from brickout.ui.scenes.common.guide import GuidePage
from brickout.ui.sound import sounds
from brickout.ui.sound.music import Intensity, Music, Piece, rising_with
from brickout.ui.theme import CANVAS, WHITE, Colour
from brickout.ui.widgets.card import Card, CardMaker
from brickout.ui.widgets.celebration import draw_victory
from brickout.ui.widgets.staging import draw_defeat, draw_journey

COURT = Rect((CANVAS.width - WIDTH) / 2, BEAM, WIDTH, HEIGHT)
PIECES = Piece.TRICKLE, Piece.TORRENT, Piece.AVALANCHE
ACCENTS = Colour(120, 226, 255), Colour(84, 240, 208), Colour(226, 150, 255)  # by act
DEALING_SECONDS = 0.7
OWN_COLOURS = {Mode.SPENT: Colour(120, 112, 160), Mode.GOLD_RAIN: theme.GOLD}  # of sparks
TAKE = InputAction("take_perk", "", ("ENTER", "SPACE", "PAD_A"), Button.FIRE)
BY_NUMBER = tuple(
    InputAction(f"take_perk_{number}", "", (f"{number}",), button)
    for number, button in enumerate(PICK_BUTTONS, 1)
)


class CascadeScene(RallyScene[Cascade]):
    """This scene draws a run. The lead balls come last, so that nothing ever hides one."""

    field = COURT

    def __init__(self, game: Cascade, context: SceneContext) -> None:
        super().__init__(game, context)
        self._sparks, self._stamps = Sparks(WIDTH, HEIGHT), Stamps()
        self._sounds = CascadeSounds(self)
        self._offered = -math.inf  # when the latest pick was
        self._fusion: tuple[str, float] = "", -math.inf  # the latest, and when it was picked
        self._cursor = 0

    @classmethod
    def preload(cls, game: Cascade, hues: theme.Hues) -> Iterator[object]:
        yield from on_a_thread(partial(sky_of, act_of(game.state.stage)))
        yield from (icon(name, hues) for name in game.state.perks)
        yield from (medal_icon(medal, True) for medal in Medal)
        yield from boss_textures(game.state.arena.level) if game.state.arena else ()

    @classmethod
    def guide(cls, context: SceneContext) -> list[GuidePage]:
        return [guide_page(context.hues)]

    @property
    def picking(self) -> bool:
        return self.game.state.phase is Phase.PICKING

    @property
    def pointer(self) -> Pointer | None:
        return None if self.picking else Pointer(1)

    @property
    def tempo(self) -> float:
        """Hold play for a hit-stop, and stop it while two perks fuse."""
        return 0 if self.fusing else super().tempo

    @property
    def music(self) -> Music:
        state, act = self.game.state, self.game.round.act
        piece = (
            Piece.BOSS
            if has_boss(state.stage) and not self.picking
            else PIECES[ACTS.index(act_of(state.stage))]
        )
        if state.phase is not Phase.RALLY:
            return Music(piece, Intensity.HUSHED if state.phase is Phase.MISSED else Intensity.CALM)
        stir = state.sparks.count / act.swarm + 40 * (1 - state.remaining / max(state.laid, 1))
        return Music(piece, Intensity.SURGE if state.pouring else rising_with(stir, 10, 26, 60))

    def controls(self) -> list[Control]:
        if self.picking:
            return [
                control(_("Move"), actions.LEFT, actions.RIGHT),
                control(_("Take the perk"), TAKE),
                control("", *BY_NUMBER),
            ]
        return super().controls()

    def lead(self, x: float, y: float, clicked: bool) -> Command:
        """Move the cursor to the card under the mouse, or take that card."""
        state = self.game.state
        for index, rect in enumerate(cards.places_of(len(state.offers)) if self.picking else ()):
            if rect.contains(x, y) and clicked:
                return tap(PICK_BUTTONS[index])
            if rect.contains(x, y) and index != state.cursor:
                return tap(Button.LEFT if index < state.cursor else Button.RIGHT)
        return IDLE

    def opening(self) -> list[CardMaker]:
        """Show no card: a banner names the round until the serve."""
        self.began = self.time
        return []

    def ending(self) -> Card:
        state = self.game.state
        stats = ((_("Score"), f"{state.score:,}"), (_("Perks"), f"{len(state.perks)}"))
        card = Card(_("Victory"), stats=stats, delay=ENDING_DELAY)
        if state.status is Status.WON:
            text, cup = _("One ball became an avalanche."), partial(draw_victory, self.hues)
            return replace(card, text=text, colour=theme.GOLD, sound=noises.VICTORY, staging=cup)
        colours = [ACCENTS[ACTS.index(act_of(stage + 1))] for stage in range(ROUNDS)]
        return replace(
            card,
            title=_("Run over"),
            kicker=self._kicker(),
            colour=theme.DANGER,
            sound=sounds.LOSE,
            picture=partial(draw_journey, colours, state.stage),
            staging=draw_defeat,
        )

    def moment(self, phase: float = 1) -> Now:
        play, calm, palette = self.game.round, self.particles.calm, self._palette
        surging = play.state.pouring > 0
        return MomentOf(
            play, self.layout, palette, self.hues, WHITE, self.time, phase, calm, surging
        )

    def mirror(self) -> None:
        state, play = self.game.state, self.game.round
        self._play, self.layout = play, Layout(state.field, WIDTH)
        self.layout.court = COURT
        accent = ACCENTS[ACTS.index(act_of(state.stage))]
        self._palette = palette_of(WorldName.NEBULA, self.hues)._replace(accent=accent)
        self.wall = WallView(self.game, self.hues, self.time)
        self.powers = Powers(self.feedback, self.particles)
        self.bursts = Bursts(self.feedback, self.particles)
        self.duel = play.duel and DuelView(self, self.feedback, play.duel, self.layout)
        self.mirror_rally(state)
        colours = (OWN_COLOURS.get(mode) or perk_colour(SOURCES[mode], self.hues) for mode in Mode)
        self._look = Look(tuple(colours), largest=6, white=0.35, tail=1.8)

    def react(self) -> None:
        self._follow_round()
        play, state = self.game.round, self.game.state
        self.follow_rally(state, self.game.events)
        if self.duel and state.phase not in (Phase.PICKING, Phase.FINISHED):
            self.duel.react(self.moment())
            if self.time < self.duel.hints_until:
                self.powers.hush(self.duel.hints_until)
        if self.picking and state.cursor != self._cursor:
            self.play(sounds.MOVE)
        self._cursor = state.cursor
        self._sounds.follow(play)

    def draw(self, canvas: Canvas, phase: float) -> None:
        self._follow_palette()
        self._follow_round()
        now = self.moment()
        # These come first, so that a software renderer has work while the sparks are painted.
        markings.draw_rails(canvas, now)
        if not (self.fusing or self.picking):
            hud.draw_strip(canvas, now, self._stamps)
            hud.draw_build(canvas, now, self._stamps, self.powers.acted)
        self._draw_under_balls(canvas, self.moment(phase))
        self.draw_hud(canvas)
        self._draw_balls(canvas, self.moment(phase))

    def draw_field(self, canvas: Canvas, phase: float) -> None:
        self._follow_round()
        self._draw_under_balls(canvas, self.moment(phase))
        self._draw_balls(canvas, self.moment(phase))

    def _shaken(self, canvas: Canvas) -> AbstractContextManager[object]:
        across, down = self.particles.offset
        return canvas.view(round(across), round(down), clip=COURT)

    def _draw_under_balls(self, canvas: Canvas, now: Now) -> None:
        state, phase = self.game.state, now.phase
        self.wall.catch_up(self.time, now.calm)
        with self._shaken(canvas):
            with canvas.view(COURT.x, COURT.y):
                self._sparks.draw_over(canvas, self.wall, state.sparks, self._look, phase)
                self.wall.draw_debris(canvas)
                markings.draw_on_wall(canvas, now, self._stamps)
            if self.duel and not self.picking:
                self.duel.draw(canvas, now, self.time - self.began)
            self.bursts.draw(canvas, now, self._stamps)
            self.powers.draw(canvas, now)
            self.feedback.draw(canvas, now)
            self.powers.draw_badges(canvas, now, self._stamps)
            self._draw_gems(canvas, now)
            self._draw_paddles(canvas, now)
            if state.phase in (Phase.SERVE, Phase.RALLY):
                draw_paths(canvas, now, self.paddles)

    def _draw_balls(self, canvas: Canvas, now: Now) -> None:
        if self.game.state.phase in (Phase.SERVE, Phase.RALLY) and not self.fusing:
            with self._shaken(canvas):
                places = self.balls.places(now.phase)
                markings.draw_by_balls(canvas, now, places, self.powers.glare(now.time))
                draw_grip(canvas, now, self.paddles, places)
                self.balls.draw(canvas, now)

    def draw_hud(self, canvas: Canvas) -> None:
        now, state, stamps = self.moment(), self.game.state, self._stamps
        if self.fusing:
            name, since = self._fusion
            cards.draw_fusion(canvas, now, PERKS[name], self.time - since, stamps)
            hud.draw_build(canvas, now, stamps, self.powers.acted)
        elif self.picking:
            cards.draw_pick(canvas, now, self.time - self._offered, stamps)
            offer = state.offers[state.cursor]
            lit = [offer, *(each.name for each in partners(offer, state.perks))]
            hud.draw_build(canvas, now, stamps, self.powers.acted, lit)
        else:
            if self.duel:
                self.duel.draw_bar(canvas, now)
            if self.race:
                draw_lead(canvas, self.layout, self.race)
            if not self.covered:
                self.powers.draw_news(canvas, now)
            if not (self.covered or self.game.over):
                self._draw_prompts(canvas, now)

    @property
    def dealing(self) -> bool:
        return self.time < self._offered + DEALING_SECONDS

    @property
    def fusing(self) -> bool:
        return self.time < self._fusion[1] + cards.FUSION_SECONDS

    def _follow_round(self) -> None:
        """Notice a new round, a switch of core or a restored snapshot."""
        if self.game.round is not self._play:
            self.mirror()

    def answer(self, event: rally.Event, now: Now) -> None:
        state = self.game.state
        match event:
            case rally.LevelStarted():
                self.feedback.clear()
                self.began = self.time
            case events.Offered():
                self._offered, self._cursor = (
                    max(self.time, self._fusion[1] + cards.FUSION_SECONDS),
                    0,
                )
            case events.Picked(perk=name) if PERKS[name].parents and not self.context.watched:
                self._fusion = name, self.time
            case events.CollapseBegan() if state.stage < ROUNDS:
                on_a_thread(partial(_paint_ahead, state.seed, state.stage + 1))
        self.feedback.answer_rally(event, now, self.paddles)
        self.powers.answer(event, now)
        self.bursts.answer(event, now)
        self._sounds.answer(event, now.play)

    def _draw_gems(self, canvas: Canvas, now: Now) -> None:
        back = now.play.stats.fall_speed / now.play.tick_rate * (1 - now.phase) * PIXEL
        lucky = "lucky_strike" in now.play.state.perks
        for gem in now.play.state.capsules:
            x, y = self.layout.at_units(gem.x, gem.y - back)
            if lucky:
                self._stamps.put(clover_texture(), x, y, now.ambient * 90 + x)
            self._stamps.put(gem_texture(self.hues), x, y, 14 * math.sin(now.ambient * 5 + x / 40))
        self._stamps.draw(canvas)

    def _draw_paddles(self, canvas: Canvas, now: Now) -> None:
        state = now.play.state
        if self.race:
            draw_ghost(canvas, self.layout, self.race, state.clock)
        if state.pouring:
            age = now.play.stats.surge_pour - state.pouring
            draw_fountain(canvas, now, self.paddles[state.pourer], age, self._stamps)
        for paddle in self.paddles:
            draw_pull(canvas, now, paddle)
            paddle.draw(canvas, now)
        with canvas.view(COURT.x, COURT.y):
            for paddle in self.paddles:
                markings.draw_by_paddle(canvas, now, paddle.seat, paddle.x_at(now.phase) - COURT.x)

    def _draw_prompts(self, canvas: Canvas, now: Now) -> None:
        play, state, lead = now.play, now.play.state, now.play.world.balls
        if state.phase is Phase.SERVE and not state.clock:
            hint = _(HINTS[state.stage]) if state.stage in HINTS else ""
            if state.stage == 1 and state.tier > 1:
                hint = _(TIERS[state.tier - 1].description)
            name = _(play.act.title)
            if state.arena:
                name, hint = _(state.arena.level.name), _(state.arena.level.hint)
            kicker = self._kicker()
            if tougher := state.toughness - 100:
                kicker += "  ·  " + _("{more}% tougher, for {more}% more points").format(
                    more=tougher
                )
                hint = hint or _(WHY_TOUGHER)
            captions = Captions(name, kicker=kicker, hint=hint)
            draw_banner(canvas, now, captions, self.time - self.began)
        ink, holder = theme.TEXT, max(lead.status[: lead.count], default=0) - HELD
        if self.context.watched:
            return
        if holder == 0 or (holder > 0 and self.context.input.seats):  # or else the bot has it
            prompt = actions.FIRE, N_("Launch")
        elif play.can_surge and state.surges < SURGES_TO_LEARN:
            prompt, ink = LESSONS[Lesson.SURGE], SURGE
        elif state.stage == 2 and state.capsules and state.steered < STEERING_TO_LEARN:
            prompt = LESSONS[Lesson.STEER]
        else:
            return
        seat = holder if holder >= 0 else None
        draw_keys(canvas, now, self.context, self.paddles[seat or 0].x, [prompt], ink, seat)

    def _kicker(self) -> str:
        stage = self.game.state.stage
        return _("Round {stage} of {stages}").format(stage=stage, stages=ROUNDS)


def _paint_ahead(seed: int, stage: int) -> None:
    picture_of(seed, stage)
    sky_of(act_of(stage))
