"""Shows a game of Storm, and answers its events with sounds and effects."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from brickout.core.headings import PIXEL
from brickout.games.breakout.events import CapsuleCaught, Event, Launched, LevelStarted
from brickout.games.protocol import Status
from brickout.games.storm import Storm
from brickout.games.storm.field import FIELD
from brickout.games.storm.gallery import GALLERY
from brickout.games.storm.round import (
    CAPSULES,
    WARNING_SECONDS,
    Cleared,
    CollapseBegan,
    Countdown,
    SwarmLost,
    Swept,
)
from brickout.i18n import _
from brickout.levels.picture import COLUMNS
from brickout.ui import theme
from brickout.ui.clock import on_a_thread
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.swarm import Look
from brickout.ui.input import actions
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import ENDING_DELAY, Pointer, Scene, SceneContext, control
from brickout.ui.scenes.common.glide import Glide
from brickout.ui.scenes.common.guide import GuideEntry, GuidePage
from brickout.ui.scenes.storm.capsules import (
    colour_of,
    draw_capsule,
    is_harmful,
    label_of,
    sketch_all,
)
from brickout.ui.scenes.storm.field import (
    FEW_BALLS,
    ORIGIN,
    PLACE,
    FieldView,
    draw_paddle,
    draw_walls,
    paint_ahead,
)
from brickout.ui.scenes.storm.sound import HARM, THUNDER, Rain, pitch_of_swarm
from brickout.ui.sound import sounds
from brickout.ui.sound.music import Intensity, Music, Piece, rising_with
from brickout.ui.theme import Colour, Hues
from brickout.ui.widgets import hud
from brickout.ui.widgets.card import Card, CardMaker
from brickout.ui.widgets.celebration import draw_victory
from brickout.ui.widgets.staging import draw_defeat

WIDTH, HEIGHT, PADDLE_TOP = FIELD.width, FIELD.height, FIELD.paddle_top
SHARDS_A_SECOND = 30  # bursts, however many bricks break
MILESTONES = (100, 1000, 10_000)  # balls
SHOWN_FACTOR = 3  # on the multiplier that stands for all of them


class StormScene(Scene[Storm]):
    """This scene answers the swarm as a whole, and never looks at one ball of it."""

    field = PLACE

    def __init__(self, game: Storm, context: SceneContext) -> None:
        super().__init__(game, context)
        on_a_thread(partial(sketch_all, self.hues))
        self._rain = Rain()
        self._random = np.random.default_rng(0)
        self._last_shards = self._last_bounce = -math.inf

    @classmethod
    def preload(cls, game: Storm, hues: theme.Hues) -> Iterator[object]:
        return paint_ahead(game.state.stage) if game.state.picture is None else iter(())

    def mirror(self) -> None:
        state = self.game.state
        self._view = FieldView(self.game.picture, state.strength)
        if state.stage < len(state.tuning.stages):
            paint_ahead(state.stage + 1)
        self._paddle = Glide(state.paddle.x / PIXEL)
        self._most_balls = state.most_balls
        self._followed = self.time
        self._paddle_glow = 0.0

    @property
    def pointer(self) -> Pointer:
        return Pointer(1)

    @property
    def music(self) -> Music:
        balls = self.game.state.balls.count
        playing = rising_with(balls, 30, 300, 3000)
        return Music(Piece.STORM, playing if balls else Intensity.HUSHED)

    def controls(self) -> list[Control]:
        return [
            control(_("Move"), actions.LEFT, actions.RIGHT),
            control(_("Launch"), actions.FIRE),
        ]

    @classmethod
    def guide(cls, context: SceneContext) -> list[GuidePage]:
        rules = (
            GuideEntry(
                _("Beat the clock"),
                _("Break four bricks in five in time, and the rest fall by themselves."),
            ),
            GuideEntry(
                _("Feed the swarm"),
                _("A swarm dwindles unless you catch multipliers. Gold balls are about to land."),
            ),
        )
        hues = context.hues
        capsules = (
            GuideEntry(_(each.title), _(each.description), partial(_draw_sample, name, hues))
            for name, each in CAPSULES.items()
        )
        return [GuidePage(_("Storm"), (*rules, *capsules), picture_width=104)]

    def opening(self) -> list[CardMaker]:
        return [self.title_card, self._stage_card]

    def ending(self) -> Card:
        game = self.game
        if game.state.status is Status.WON:
            return Card(
                _("Victory"),
                text=_("Not one brick is left standing."),
                stats=((_("Score"), f"{game.state.score:,}"),),
                colour=theme.GOLD,
                sound=sounds.WIN,
                staging=partial(draw_victory, self.hues),
            )
        return Card(
            _("Time ran out"),
            kicker=self._title(),
            stats=(
                (_("Bricks to go"), f"{game.state.bricks_left - game.round.spared:,}"),
                (_("Most balls"), f"{game.state.most_balls:,}"),
            ),
            colour=theme.DANGER,
            staging=draw_defeat,
            delay=ENDING_DELAY,
            sound=sounds.LOSE,
        )

    def react(self) -> None:
        state = self.game.state
        self._paddle.follow(state.paddle.x / PIXEL)
        for event in self.game.events:
            match event:
                case Swept():
                    self._answer_hits(event)
                case CapsuleCaught():
                    self._answer_catch(event)
                case Cleared():
                    self.cards.append(partial(self._cleared_card, event))
                case _:
                    self._answer_other(event)
        if self.game.round.collapsing and state.standing_rows:
            lowest = slice((state.standing_rows - 1) * COLUMNS, state.standing_rows * COLUMNS)
            if len(columns := np.flatnonzero(state.strength[lowest])):
                self._shatter(lowest.start + int(self._random.choice(columns)), 10)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._paddle_glow *= math.exp(-9 * seconds)
        if sound := self._rain.due(seconds):
            self.play(sound, self._random.choice((0.375, 0.5, 0.625)))

    def draw_field(self, canvas: Canvas, phase: float) -> None:
        state = self.game.state
        view, play, calm = self._view, self.game.round, self.particles.calm
        view.mosaic.follow(state.strength, self.time - self._followed, calm)
        self._followed = self.time
        middle, look = self._paddle.at(phase), Look((theme.ACCENT,), theme.GOLD)
        if play.stats.damage > 1:
            look = Look((self.hues.orange,), self.hues.red)
        draw_walls(canvas, theme.LINE.mixed(theme.DANGER, self._alarm()))
        with canvas.view(*ORIGIN, clip=self.field):
            view.draw_under_paddle(canvas, [state.balls], look, phase)
            self._draw_net(canvas)
            colour = theme.DANGER if play.stats.width_percent < 100 else theme.ACCENT
            glow = 0 if calm else self._paddle_glow
            draw_paddle(canvas, middle, state.paddle.width / PIXEL, play.stage.paddle, colour, glow)
            lag = middle - state.paddle.x / PIXEL if state.serve_wait else 0
            view.draw_over_paddle(canvas, [state.balls], look, phase, lag)
            self.particles.draw(canvas)
            fall = self.game.round.stats.fall_speed / self.game.tick_rate
            for capsule in state.capsules:
                y = capsule.y / PIXEL - fall * (1 - phase)
                draw_capsule(
                    canvas, capsule.effect, capsule.amount, capsule.x / PIXEL, y, self.hues
                )
            self._draw_running(canvas)
            if state.serve_wait and state.ticks and not (self.context.watched or self.covered):
                prompt = _("Press {key} to launch").format(key=self.context.key(actions.FIRE))
                canvas.text(prompt, WIDTH / 2, 500, theme.BODY, theme.MUTED, Align.CENTRE)

    def draw_hud(self, canvas: Canvas) -> None:
        game, state, top = self.game, self.game.state, 10
        stage = f"{state.stage} / {len(state.tuning.stages)}"
        hud.draw_stat(canvas, _("Stage"), stage, self.field.x, top)
        hud.draw_counter(canvas, _("Balls"), f"{state.balls.count:,}", 160, top)
        colour = theme.DANGER if self._alarm() else theme.ACCENT
        hud.draw_stat(canvas, _("Time"), hud.clock(game.round.seconds_left), 330, top, colour)
        share = state.ticks_left / (game.round.stage.seconds * game.tick_rate)
        hud.draw_meter(canvas, Rect(420, top + 32, 190, 8), share, colour)
        to_go = max(state.bricks_left - game.round.spared, 0)
        hud.draw_counter(canvas, _("Bricks to go"), f"{to_go:,}", 660, top, theme.GOOD)
        share = to_go / max(state.bricks_at_start - game.round.spared, 1)
        hud.draw_meter(canvas, Rect(812, top + 32, 190, 8), share, theme.GOOD)
        score = f"{state.score:,}"
        hud.draw_counter(canvas, _("Score"), score, self.field.right, top, theme.GOLD, Align.RIGHT)

    def _answer_hits(self, swept: Swept) -> None:
        few = self.game.state.balls.count <= FEW_BALLS
        self._rain.add(swept.brick_hits)
        self._paddle_glow = min(self._paddle_glow + swept.paddle_hits * (1 if few else 0.02), 1)
        if few and (swept.paddle_hits or swept.wall_hits) and self.time > self._last_bounce + 0.12:
            self._last_bounce = self.time
            if swept.paddle_hits:
                self.play(sounds.PADDLE, self._paddle.now / WIDTH)
            else:
                self.play(sounds.WALL)
        if swept.some_broken and self.time > self._last_shards + 1 / SHARDS_A_SECOND:
            self._last_shards = self.time
            self._shatter(swept.some_broken[int(self._random.integers(len(swept.some_broken)))], 4)

    def _shatter(self, cell: int, shards: int) -> None:
        place = Rect.around(*FIELD.centre_of(cell), 14, 14)
        self.particles.shards(place, Colour(*self._view.mosaic.colours[cell].tolist()), shards)

    def _answer_catch(self, capsule: CapsuleCaught) -> None:
        state, effect = self.game.state, capsule.effect.name
        colour, across = colour_of(effect, self.hues), capsule.x / WIDTH
        self.particles.ring(capsule.x, PADDLE_TOP, 56, colour)
        self.particles.sparks(capsule.x, PADDLE_TOP, colour, 14, 300)
        text = label_of(effect, capsule.amount) or _(CAPSULES[effect].title)
        x = min(max(capsule.x, 140), WIDTH - 140)
        self.particles.popup(text, x, PADDLE_TOP - 36, colour, theme.HEADING)
        if is_harmful(effect):
            self.particles.shake(5)
            self.play(HARM, across)
        else:
            self.play(sounds.PICK_UP, across, pitch_of_swarm(state.balls.count))
        passed = [each for each in MILESTONES if self._most_balls < each <= state.most_balls]
        self._most_balls = state.most_balls
        if passed:
            text = _("{count:,} balls").format(count=passed[-1])
            self.particles.popup(text, WIDTH / 2, 480, theme.WHITE, theme.TITLE)
        if MILESTONES[-1] in passed:
            self.particles.shake(6)
            self.play(THUNDER)

    def _answer_other(self, event: Event) -> None:
        across = self._paddle.now / WIDTH
        match event:
            case LevelStarted():
                self.mirror()
                self.particles.clear()
                self.cards.append(self._stage_card)
            case Launched():
                self.play(sounds.LAUNCH, across)
            case SwarmLost():
                self.particles.ring(self._paddle.now, PADDLE_TOP, 70, theme.DANGER)
                self.particles.shake(5)
                self.play(sounds.MISS, across)
            case CollapseBegan():
                self.particles.shake(10)
                self.play(THUNDER)
            case Countdown():
                self.play(sounds.WARNING)

    def _alarm(self) -> float:
        """Return 0 until the last seconds, and then a value that beats up to 1."""
        game = self.game
        if game.round.seconds_left > WARNING_SECONDS or game.round.collapsing:
            return 0
        return hud.alarm(game.state.ticks_left / game.tick_rate, self.particles.calm)

    def _draw_net(self, canvas: Canvas) -> None:
        if net := self.game.state.running.get("net"):
            colour = colour_of("net", self.hues).faded(0.3 + net.left / self.game.tick_rate)
            canvas.box(Rect(0, HEIGHT - 5, WIDTH, 5), colour)

    def _draw_running(self, canvas: Canvas) -> None:
        """Name each running effect, over a bar that drains with its time."""
        for index, (effect, timer) in enumerate(self.game.state.running.items()):
            colour, rect = colour_of(effect, self.hues), Rect(8 + 158 * index, 6, 150, 32)
            canvas.box(rect, theme.PANEL.faded(0.92), 6)
            name = _(CAPSULES[effect].title)
            canvas.text(name, rect.x + 8, rect.y + 12, theme.CAPTION, colour, width=134)
            share = timer.left / max(timer.full, 1)
            hud.draw_meter(canvas, Rect(rect.x + 8, rect.y + 23, 134, 4), share, colour)

    def _title(self) -> str:
        state = self.game.state
        return _(GALLERY[state.stage - 1].title) if state.picture is None else _("Your picture")

    def _stage_card(self) -> Card:
        game = self.game
        return Card(
            self._title(),
            kicker=_("Stage {stage}").format(stage=game.state.stage),
            text=_("Catch the round capsules to grow the swarm, and dodge the spiked ones."),
            stats=(
                (_("Bricks"), f"{game.state.bricks_at_start:,}"),
                (_("Bricks to go"), f"{game.state.bricks_at_start - game.round.spared:,}"),
                (_("Time"), hud.clock(game.round.stage.seconds)),
            ),
            picture=self._draw_samples,
            picture_height=76,
        )

    def _draw_samples(self, canvas: Canvas, rect: Rect, _age: float) -> None:
        effects = [
            effect for effect in CAPSULES if self.game.round.stage.harm or not is_harmful(effect)
        ]
        for effect, column in zip(effects, rect.columns(len(effects)), strict=True):
            _draw_sample(effect, self.hues, canvas, column._replace(height=44))
            name, x = _(CAPSULES[effect].title), column.centre_x
            canvas.text(name, x, rect.y + 58, theme.SMALL, theme.MUTED, Align.CENTRE, column.width)

    def _cleared_card(self, cleared: Cleared) -> Card:
        state = self.game.state
        return Card(
            _("Stage cleared"),
            kicker=self._title(),
            stats=(
                (_("Most balls"), f"{state.most_balls:,}"),
                (_("Time left"), hud.clock(cleared.seconds_left)),
                (_("Time bonus"), f"+{cleared.bonus:,}"),
                (_("Score"), f"{state.score:,}"),
            ),
            colour=theme.GOOD,
            delay=ENDING_DELAY / 2,
            sound=sounds.WIN,
        )


def _draw_sample(effect: str, hues: Hues, canvas: Canvas, rect: Rect) -> None:
    draw_capsule(canvas, effect, SHOWN_FACTOR, rect.centre_x, rect.centre_y, hues)
