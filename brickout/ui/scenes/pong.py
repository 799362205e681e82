"""Pong on screen: a court, and a wall of bricks that shudders when it is hit."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, product

from brickout.core.headings import PIXEL
from brickout.games.pong import Pong
from brickout.games.pong.rules import (
    HEIGHT,
    MISSES,
    PADDLE_HEIGHT,
    PADDLE_WIDTH,
    PADDLE_X,
    RADIUS,
    WIDTH,
    Event,
    Signal,
)
from brickout.i18n import _
from brickout.ui import theme
from brickout.ui.art import pieces
from brickout.ui.backend.quads import pack
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.outlines import Point, between
from brickout.ui.drawing.stamps import Stamps, show
from brickout.ui.input import actions
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import ENDING_DELAY, Pointer, SceneContext, control
from brickout.ui.scenes.bonus import BonusScene
from brickout.ui.scenes.common.glide import Glide
from brickout.ui.sound import sounds
from brickout.ui.sound.sounds import Sound, Tone, Wave
from brickout.ui.widgets import hud
from brickout.ui.widgets.card import Card

COURT = Rect(0, 0, WIDTH, HEIGHT)
SCALE = 1.16
ORIGIN = (106, 88)
BRICK_WIDTH, BRICK_HEIGHT, COURSES = 20, 50, 6
RAIL = 5
TRAIL_TICKS = 18
HEATS = (theme.ACCENT, theme.GOOD, theme.GOLD, theme.HUES.orange, theme.DANGER)  # the ball's glow
COOLEST, HOTTEST = 300, 1100  # pixels a second
RALLY = theme.TITLE._replace(size=110)
MILESTONE = 5  # returns

HIT: Sound = (Tone(Wave.SQUARE, 330, 0.08, 0.13), Tone(Wave.SINE, 165, 0.15, 0.45, 0.8))
KNOCK: Sound = (Tone(Wave.SINE, 130, 0.16, 0.45, 0.6), Tone(Wave.NOISE, 1500, 0.07, 0.16, 0.5))
TICK: Sound = (Tone(Wave.SQUARE, 220, 0.04, 0.1),)
LOST_BALL: Sound = (*sounds.arpeggio(Wave.SQUARE, (311, 233, 156), 0.09, 0.11), *sounds.MISS[1:])


def _markings() -> Iterator[tuple[Rect, theme.Colour]]:
    x, y = COURT.centre_x, COURT.centre_y
    for band in range(8):  # the open end glows red
        yield Rect(3 * band, 0, 3, HEIGHT), theme.DANGER.faded(0.25 * (1 - band / 8) ** 2)
    for top in (*range(6, 150, 25), *range(356, HEIGHT, 25)):
        yield Rect(x - 1.5, top, 3, 13), theme.PANEL
    for step in range(36):
        angle = math.tau * step / 36
        yield Rect.around(x + 98 * math.sin(angle), y + 98 * math.cos(angle), 3, 3), theme.LINE
    for left, top in product(range(75, WIDTH, 50), range(25, HEIGHT, 50)):
        if math.hypot(left - x, top - y) > 120:
            yield Rect.around(left, top, 2, 2), theme.RAISED
    for top in (-RAIL, HEIGHT):
        yield Rect(0, top, WIDTH + COURSES * BRICK_WIDTH, RAIL), theme.LINE


MARKINGS = pack(_markings())


class PongScene(BonusScene[Pong]):
    field = Rect(*ORIGIN, (WIDTH + COURSES * BRICK_WIDTH) * SCALE, HEIGHT * SCALE)

    def __init__(self, game: Pong, context: SceneContext) -> None:
        super().__init__(game, context)
        self.stamps = Stamps(pieces.ball(RADIUS, heat) for heat in HEATS)

    def mirror(self) -> None:
        self._paddle = Glide(self.game.paddle)
        self._trail = deque([self._ball()] * 2, maxlen=TRAIL_TICKS)
        self._returned = -math.inf  # when
        self._knocked = (-math.inf, 0)  # when, and at what y

    @property
    def pointer(self) -> Pointer:
        return Pointer(1 / SCALE, upright=True)

    def controls(self) -> list[Control]:
        return [control(_("Move"), actions.UP, actions.DOWN)]

    def title_card(self) -> Card:
        text = _(
            "Each return scores a point and speeds the ball up, and three misses end the game. "
            "The mouse moves the paddle too."
        )
        return replace(super().title_card(), text=text, picture=self._rally, picture_height=76)

    def ending(self) -> Card:
        state = self.game.state
        return Card(
            _("Game over"),
            kicker=_("Pong"),
            text=_("You missed the third ball."),
            stats=((_("Best rally"), f"{state.best_rally:,}"), (_("Score"), f"{state.score:,}")),
            colour=theme.DANGER,
            delay=ENDING_DELAY,
            sound=sounds.LOSE,
        )

    def react(self) -> None:
        self._paddle.follow(self.game.paddle)
        self._trail.append(self._ball())
        for event in self.game.events:
            self._answer(event)

    def draw_field(self, canvas: Canvas, phase: float) -> None:
        with canvas.view(*ORIGIN, SCALE):
            self._draw_court(canvas)
            self._put_wall()
            top = self._paddle.at(phase) / PIXEL
            x = PADDLE_X + PADDLE_WIDTH / 2 - 5 * self._recoil(self._returned)
            self.stamps.put(
                pieces.paddle(PADDLE_HEIGHT, PADDLE_WIDTH), x, top + PADDLE_HEIGHT / 2, 90
            )
            if not self.game.over:
                self._draw_ball(canvas, phase)
            self.stamps.draw(canvas)
            self.particles.draw(canvas)

    def draw_hud(self, canvas: Canvas) -> None:
        game, state, left, top = self.game, self.game.state, self.field.x, 14
        hud.draw_lives(canvas, _("Balls"), state.lives, left, top, MISSES)
        hud.draw_stat(canvas, _("Best rally"), f"{state.best_rally:,}", left + 190, top)
        pace = f"×{game.speed / state.tuning.serve_speed:.1f}"
        hud.draw_stat(canvas, _("Speed"), pace, left + 420, top, self._heat())
        hud.draw_meter(
            canvas, Rect(left + 524, top + 32, 250, 8), game.speed / HOTTEST, self._heat()
        )
        score = f"{state.score:,}"
        hud.draw_stat(canvas, _("Score"), score, self.field.right, top, theme.GOLD, Align.RIGHT)

    def _ball(self) -> Point:
        x, y, _heading = self.game.ball
        return x / PIXEL, y / PIXEL

    def _heat(self) -> theme.Colour:
        hottest = len(HEATS) - 1
        return HEATS[
            min(max((self.game.speed - COOLEST) * hottest // (HOTTEST - COOLEST), 0), hottest)
        ]

    def _recoil(self, since: float) -> float:
        """1 at that moment, dying away; nothing for a player who wants less motion."""
        if self.particles.calm or since > self.time:
            return 0
        return math.exp(-9 * (self.time - since))

    def _answer(self, event: Event) -> None:
        signal, x, y = event
        particles, rally, across = self.particles, self.game.state.rally, x / WIDTH
        match signal:
            case Signal.RETURNED:
                self._returned = self.time
                particles.sparks(x - RADIUS, y, self._heat(), 14, 260)
                particles.ring(x, y, 38, self._heat())
                particles.popup("+1", x + 34, max(y, 44), theme.TEXT, theme.STRONG)
                self.play(HIT, across, sounds.rising(rally - 1))
                if rally % MILESTONE == 0:
                    particles.ring(COURT.centre_x, COURT.centre_y, 130, theme.GOLD, 0.7)
                    self.play(sounds.PICK_UP)
            case Signal.REBOUNDED:
                self._knocked = (self.time, y)
                particles.shards(Rect.around(WIDTH - 8, y, 16, 30), self.hues.red, 7)
                particles.shake(min(self.game.speed / 350, 4))
                self.play(KNOCK, across)
            case Signal.BOUNCED:
                particles.sparks(x, y, theme.ACCENT)
                self.play(TICK, across)
            case Signal.MISSED:
                self._trail.extend([self._ball()] * TRAIL_TICKS)
                particles.flash(Rect(0, 0, 24, HEIGHT), theme.DANGER, 0.5)
                particles.sparks(x, y, theme.DANGER, 36, 380)
                particles.ring(x, y, 80, theme.DANGER)
                particles.shake(8)
                if not self.game.over:
                    particles.ring(*self._ball(), 60, theme.WHITE, 0.6)
                self.play(LOST_BALL, across)

    def _draw_court(self, canvas: Canvas) -> None:
        x, y = COURT.centre_x, COURT.centre_y
        canvas.fill(COURT, theme.FIELD)
        canvas.quads(MARKINGS)
        count = theme.RAISED.mixed(self._heat(), 0.15 + 0.6 * self._recoil(self._returned))
        canvas.text(f"{self.game.state.rally}", x, y, RALLY, count, Align.CENTRE)

    def _put_wall(self) -> None:
        """Bricks on end, in courses that overlap by half. A knock travels through them."""
        when, where = self._knocked
        for course, colour in enumerate(self.hues):
            half = BRICK_HEIGHT // 2
            joints = sorted({0, *range(half * (course % 2), HEIGHT, BRICK_HEIGHT), HEIGHT})
            for top, bottom in pairwise(joints):
                y = (top + bottom) / 2
                nearness = max(1 - abs(y - where) / (70 + 16 * course), 0)
                knock = nearness * self._recoil(when + 0.03 * course)
                x = WIDTH + (course + 0.5) * BRICK_WIDTH + knock * (9 - course)
                tint = theme.MUTED.mixed(theme.WHITE, 0.25 + 0.75 * min(2 * knock, 1))
                self.stamps.put(
                    pieces.brick(bottom - top, BRICK_WIDTH, colour), x, y, -90, tint=tint
                )

    def _draw_ball(self, canvas: Canvas, phase: float) -> None:
        places = [between(start, end, phase) for start, end in pairwise(self._trail)]
        heat = self._heat()
        for index, (start, end) in enumerate(pairwise(places), 1):
            share = index / len(places)
            canvas.line(*start, *end, theme.FIELD.mixed(heat, 0.55 * share), 1.7 * RADIUS * share)
        self.stamps.put(pieces.ball(RADIUS, heat), *places[-1])

    def _rally(self, canvas: Canvas, area: Rect, age: float) -> None:
        """The game in small, for its card."""
        court = Rect.around(area.centre_x, area.centre_y, 260, 66)
        wall = court._replace(x=court.right - 36, width=36)
        for course, colour in zip(wall.columns(3, 2), self.hues, strict=False):
            for brick in course.rows(3, 2):
                canvas.box(brick, colour, 2)
        across, down = (abs((turns + 1) % 2 - 1) for turns in (0.9 * age + 0.4, 1.3 * age + 0.3))
        paddle = Rect(court.x, court.y + down * (court.height - 38), 8, 38)
        canvas.box(paddle, theme.ACCENT, 4)
        lane = Rect(paddle.right, court.y, wall.x - paddle.right, court.height).inset(7)
        x, y = lane.x + across * lane.width, lane.y + down * lane.height
        show(canvas, pieces.ball(RADIUS, HEATS[0]), x, y, 0.7)
