"""Storm on screen."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from threading import Thread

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
from brickout.ui.art import pieces
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input import actions
from brickout.ui.parts import hud
from brickout.ui.parts.card import Card, CardMaker
from brickout.ui.parts.guide import GuideEntry, GuidePage
from brickout.ui.playing.glide import Glide
from brickout.ui.rect import Rect
from brickout.ui.scene import ENDING_DELAY, Pointer, Scene, Surroundings, control
from brickout.ui.scenes.storm.capsules import colour_of, draw_capsule, is_harmful, label_of
from brickout.ui.scenes.storm.sound import HARM, THUNDER, Rain, pitch_of_swarm
from brickout.ui.scenes.storm.swarm import GRID, Mosaic, Points, painter
from brickout.ui.screen import Control
from brickout.ui.sound import sounds
from brickout.ui.theme import Colour, Hues

WIDTH, HEIGHT, CELL = FIELD.width, FIELD.height, FIELD.cell_width
PADDLE_TOP, PADDLE_HEIGHT = FIELD.paddle_top, FIELD.paddle_height
ORIGIN = (20, 72)
INSIDE = Rect(0, 0, WIDTH, HEIGHT)
WALLS = Rect(-3, -3, WIDTH + 6, 3), Rect(-3, 0, 3, HEIGHT), Rect(WIDTH, 0, 3, HEIGHT)
# What the bricks' texture leaves uncovered, since a software renderer pays for every pixel.
MARGINS = (
    Rect(0, 0, WIDTH, GRID.y + 1),
    Rect(0, GRID.y, GRID.x + 1, GRID.height),
    Rect(GRID.right - 1, GRID.y, GRID.x + 1, GRID.height),
    Rect(0, GRID.bottom - 1, WIDTH, HEIGHT - GRID.bottom + 1),
)
# A ball is drawn this wide when there are this many, so that one shows and a swarm is no blot.
BALL_COUNTS, BALL_SIZES = (1, 10, 100, 1000, 10_000), (13, 10, 6.5, 4, 3)
FEW_BALLS = 150  # up to this many have a glow and a trail
TRAIL_TICKS = 8
SHARDS_A_SECOND = 30  # bursts, however many bricks break
MILESTONES = (100, 1000, 10_000)  # balls
SHOWN_FACTOR = 3  # on the multiplier that stands for all of them


class StormScene(Scene[Storm]):
    field = INSIDE.moved(*ORIGIN)

    def __init__(self, game: Storm, surroundings: Surroundings) -> None:
        super().__init__(game, surroundings)
        self._rain = Rain()
        self._random = np.random.default_rng(0)
        self._last_shards = self._last_bounce = -math.inf

    @classmethod
    def preload(cls, game: Storm, hues: theme.Hues) -> Iterator[object]:
        """Paint the stage on a thread, since it is one long piece of work for NumPy."""
        painter = Thread(target=lambda: game.picture)
        painter.start()
        while painter.is_alive():
            painter.join(0.002)
            yield None

    def mirror(self) -> None:
        state = self.game.state
        self.mosaic = Mosaic(self.game.picture, state.strength)
        self._paddle = Glide(state.paddle.x / PIXEL)
        self._most_balls = state.most_balls
        self._trail: deque[Points] = deque(maxlen=TRAIL_TICKS)
        self._followed = self.time
        self._paddle_glow = 0.0

    @property
    def pointer(self) -> Pointer:
        return Pointer(1)

    def controls(self) -> list[Control]:
        return [
            control(_("Move"), actions.LEFT, actions.RIGHT),
            control(_("Launch"), actions.FIRE),
        ]

    @classmethod
    def guide(cls, surroundings: Surroundings) -> list[GuidePage]:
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
        hues = surroundings.hues
        capsules = (
            GuideEntry(_(each.title), _(each.description), partial(_draw_sample, name, hues))
            for name, each in CAPSULES.items()
        )
        return [GuidePage(_("Storm"), (*rules, *capsules), picture_width=104)]

    def title_card(self) -> Card:
        title = super().title_card()
        tools = (control(_(each.label), each) for each in (actions.GRAPH, actions.SWITCH_CORE))
        return replace(title, keys=(*title.keys, *tools))

    def opening(self) -> list[CardMaker]:
        return [self.title_card, self._stage_card]

    def ending(self) -> Card:
        game = self.game
        if game.state.status is Status.WON:
            text = _("Not one brick is left standing.")
            return Card(_("Victory"), text=text, colour=theme.GOLD, sound=sounds.WIN)
        return Card(
            _("Time ran out"),
            kicker=self._title(),
            stats=(
                (_("Bricks to go"), f"{game.state.bricks_left - game.round.spared:,}"),
                (_("Most balls"), f"{game.state.most_balls:,}"),
            ),
            colour=theme.DANGER,
            delay=ENDING_DELAY,
            sound=sounds.LOSE,
        )

    def react(self) -> None:
        state = self.game.state
        self._paddle.follow(state.paddle.x / PIXEL)
        if state.balls.count <= FEW_BALLS and not state.serve_wait:
            self._trail.appendleft(Points.of(state.balls))
        else:
            self._trail.clear()
        for event in self.game.events:
            match event:
                case Swept():
                    self._answer(event)
                case CapsuleCaught():
                    self._celebrate(event)
                case Cleared():
                    self.cards.append(partial(self._cleared_card, event))
                case _:
                    self._signal(event)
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
        self.mosaic.follow(state.strength, self.time - self._followed, self.effects.calm)
        self._followed = self.time
        middle = self._paddle.at(phase)
        for wall in WALLS:
            canvas.box(wall.moved(*ORIGIN), theme.LINE.mixed(theme.DANGER, self._alarm()))
        with canvas.view(*ORIGIN, clip=self.field):
            for margin in MARGINS:
                canvas.fill(margin, theme.FIELD)
            painter(canvas.context).bricks(canvas, self.mosaic)
            self._draw_net(canvas)
            layers = [
                partial(self._draw_paddle, canvas, middle),
                partial(self._draw_balls, canvas, middle, phase),
            ]
            for draw in layers if state.balls.count <= FEW_BALLS else reversed(layers):
                draw()  # a swarm must not hide the paddle, nor the paddle a lone ball
            self.effects.draw(canvas)
            fall = self.game.round.stats.fall_speed / self.game.tick_rate
            for capsule in state.capsules:
                y = capsule.y / PIXEL - fall * (1 - phase)
                draw_capsule(
                    canvas, capsule.effect, capsule.amount, capsule.x / PIXEL, y, self.hues
                )
            self._draw_running(canvas)
            if state.serve_wait and state.ticks and not self.surroundings.watched:
                prompt = _("Press {key} to launch").format(key=self.surroundings.key(actions.FIRE))
                canvas.text(prompt, WIDTH / 2, 500, theme.BODY, theme.MUTED, Align.CENTRE)

    def draw_hud(self, canvas: Canvas) -> None:
        game, state, top = self.game, self.game.state, 10
        stage = f"{state.stage} / {len(state.tuning.stages)}"
        hud.draw_stat(canvas, _("Stage"), stage, self.field.x, top)
        hud.draw_stat(canvas, _("Balls"), f"{state.balls.count:,}", 160, top)
        colour = theme.DANGER if self._alarm() else theme.ACCENT
        hud.draw_stat(canvas, _("Time"), hud.clock(game.round.seconds_left), 330, top, colour)
        share = state.ticks_left / (game.round.stage.seconds * game.tick_rate)
        hud.draw_meter(canvas, Rect(420, top + 32, 190, 8), share, colour)
        to_go = max(state.bricks_left - game.round.spared, 0)
        hud.draw_stat(canvas, _("Bricks to go"), f"{to_go:,}", 660, top, theme.GOOD)
        share = to_go / max(state.bricks_at_start - game.round.spared, 1)
        hud.draw_meter(canvas, Rect(812, top + 32, 190, 8), share, theme.GOOD)
        score = f"{state.score:,}"
        hud.draw_stat(canvas, _("Score"), score, self.field.right, top, theme.GOLD, Align.RIGHT)

    def _answer(self, swept: Swept) -> None:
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
            self._shatter(swept.some_broken[self._random.integers(len(swept.some_broken))], 4)

    def _shatter(self, cell: int, shards: int) -> None:
        row, column = divmod(cell, COLUMNS)
        place = Rect.around(GRID.x + column * CELL, GRID.y + row * CELL, 14, 14)
        self.effects.shards(place, Colour(*self.mosaic.colours[cell].tolist()), shards)

    def _celebrate(self, capsule: CapsuleCaught) -> None:
        state, power = self.game.state, capsule.effect.name
        colour, across = colour_of(power, self.hues), capsule.x / WIDTH
        self.effects.ring(capsule.x, PADDLE_TOP, 56, colour)
        self.effects.sparks(capsule.x, PADDLE_TOP, colour, 14, 300)
        text = label_of(power, capsule.amount) or _(CAPSULES[power].title)
        x = min(max(capsule.x, 140), WIDTH - 140)
        self.effects.popup(text, x, PADDLE_TOP - 36, colour, theme.HEADING)
        if is_harmful(power):
            self.effects.shake(5)
            self.play(HARM, across)
        else:
            self.play(sounds.PICK_UP, across, pitch_of_swarm(state.balls.count))
        passed = [each for each in MILESTONES if self._most_balls < each <= state.most_balls]
        self._most_balls = state.most_balls
        if passed:
            text = _("{count:,} balls").format(count=passed[-1])
            self.effects.popup(text, WIDTH / 2, 480, theme.WHITE, theme.TITLE)
        if MILESTONES[-1] in passed:
            self.effects.shake(6)
            self.play(THUNDER)

    def _signal(self, signal: Event) -> None:
        across = self._paddle.now / WIDTH
        match signal:
            case LevelStarted():
                self.mirror()
                self.effects.clear()
                self.cards.append(self._stage_card)
            case Launched():
                self.play(sounds.LAUNCH, across)
            case SwarmLost():
                self.effects.ring(self._paddle.now, PADDLE_TOP, 70, theme.DANGER)
                self.effects.shake(5)
                self.play(sounds.MISS, across)
            case CollapseBegan():
                self.effects.shake(10)
                self.play(THUNDER)
            case Countdown():
                self.play(sounds.WARNING)

    def _alarm(self) -> float:
        """0 until the last seconds, then beating up to 1."""
        game = self.game
        if game.round.seconds_left > WARNING_SECONDS or game.round.collapsing:
            return 0
        return hud.alarm(game.state.ticks_left / game.tick_rate, self.effects.calm)

    def _draw_balls(self, canvas: Canvas, paddle_middle: float, phase: float) -> None:
        state, paint = self.game.state, partial(painter(canvas.context).balls, canvas)
        count = state.balls.count
        if not count:
            return
        size = float(np.interp(math.log(count), np.log(BALL_COUNTS), BALL_SIZES))
        colours = theme.ACCENT, theme.GOLD
        if self.game.round.stats.damage > 1:
            colours = self.hues.orange, self.hues.red
        behind = 0 if state.serve_wait else self.game.round.ball_speed / PIXEL * (1 - phase)
        points = Points.of(state.balls)
        if count > FEW_BALLS:
            paint(points, size, colours, behind)
            return
        # A large ball is lifted, so that it sits on the paddle as the small one of the rules does.
        lag = paddle_middle - state.paddle.x / PIXEL if state.serve_wait else 0
        with canvas.view(lag, 2 - size / 2):
            for age, older in enumerate(self._trail):
                left = 1 - age / TRAIL_TICKS
                paint(older, size * left, _faded(colours, 0.35 * left), behind)
            paint(points, size * 2.8, _faded(colours, 0.8), behind, soft=True)
            paint(points, size, (theme.WHITE, theme.WHITE), behind)

    def _draw_paddle(self, canvas: Canvas, middle: float) -> None:
        state = self.game.state
        width = state.paddle.width / PIXEL
        body = Rect(middle - width / 2, PADDLE_TOP, width, PADDLE_HEIGHT)
        colour = theme.DANGER if self.game.round.stats.width_percent < 100 else theme.ACCENT
        canvas.box(body.inset(-5), theme.FIELD.faded(0.85), body.height, softness=3)
        canvas.picture(
            pieces.paddle(self.game.round.stage.paddle, PADDLE_HEIGHT, colour),
            body.inset(
                -PADDLE_HEIGHT / 2 * width / self.game.round.stage.paddle, -PADDLE_HEIGHT / 2
            ),
        )
        if not self.effects.calm:
            rim = Rect(body.x + 4, body.y - 3, width - 8, 6)
            canvas.box(rim, theme.WHITE.faded(self._paddle_glow), 3, softness=3)

    def _draw_net(self, canvas: Canvas) -> None:
        if net := self.game.state.running.get("net"):
            colour = colour_of("net", self.hues).faded(0.3 + net.left / self.game.tick_rate)
            canvas.box(Rect(0, HEIGHT - 5, WIDTH, 5), colour)

    def _draw_running(self, canvas: Canvas) -> None:
        """Each lasting power by name, over a draining bar."""
        for index, (power, timer) in enumerate(self.game.state.running.items()):
            colour, rect = colour_of(power, self.hues), Rect(8 + 158 * index, 6, 150, 32)
            canvas.box(rect, theme.PANEL.faded(0.92), 6)
            name = _(CAPSULES[power].title)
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
        powers = [
            power for power in CAPSULES if self.game.round.stage.harm or not is_harmful(power)
        ]
        for power, column in zip(powers, rect.columns(len(powers)), strict=True):
            _draw_sample(power, self.hues, canvas, column._replace(height=44))
            name, x = _(CAPSULES[power].title), column.centre_x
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


def _faded(colours: tuple[Colour, Colour], opacity: float) -> tuple[Colour, Colour]:
    return colours[0].faded(opacity), colours[1].faded(opacity)


def _draw_sample(power: str, hues: Hues, canvas: Canvas, rect: Rect) -> None:
    draw_capsule(canvas, power, SHOWN_FACTOR, rect.centre_x, rect.centre_y, hues)
