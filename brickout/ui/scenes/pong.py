"""Draws Pong as a court on a console, with a wall of bricks that shudders when it is hit."""

import math
from collections import deque
from dataclasses import replace
from itertools import pairwise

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
from brickout.ui.art import console, pieces
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.outlines import Point, between
from brickout.ui.drawing.stamps import Stamps, show
from brickout.ui.input import actions
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.scenes import terminal
from brickout.ui.scenes.base import ENDING_DELAY, Pointer, SceneContext, control
from brickout.ui.scenes.bonus import BonusScene
from brickout.ui.scenes.common.glide import Glide
from brickout.ui.sound import sounds
from brickout.ui.sound.sounds import Sound, Tone, Wave
from brickout.ui.widgets.card import Card

COURT = Rect(0, 0, WIDTH, HEIGHT)
SCALE = 1.16
ORIGIN = (106, 78)
BRICK_WIDTH, BRICK_HEIGHT, COURSES = 20, 50, 6
CELL = 12.5, 20  # of the characters that the ball lights
TRAIL_SECONDS = 0.45
HEATS = (theme.ACCENT, theme.GOOD, theme.GOLD, theme.HUES.orange, theme.DANGER)  # the ball's glow
COOLEST, HOTTEST = 300, 1100  # pixels a second
RALLY = theme.CONSOLE._replace(size=136)
RESTING = theme.Colour(200, 200, 200)  # the tint of a brick that no knock is passing through
MILESTONE = 5  # returns

HIT: Sound = (Tone(Wave.SQUARE, 330, 0.08, 0.13), Tone(Wave.SINE, 165, 0.15, 0.45, 0.8))
KNOCK: Sound = (Tone(Wave.SINE, 130, 0.16, 0.45, 0.6), Tone(Wave.NOISE, 1500, 0.07, 0.16, 0.5))
TICK: Sound = (Tone(Wave.SQUARE, 220, 0.06, 0.18),)
LOST_BALL: Sound = (*sounds.arpeggio(Wave.SQUARE, (311, 233, 156), 0.09, 0.11), *sounds.MISS[1:])


class PongScene(BonusScene[Pong]):
    """This scene shows Pong, with a ball that glows hotter as it gets faster."""

    field = Rect(*ORIGIN, (WIDTH + COURSES * BRICK_WIDTH) * SCALE, HEIGHT * SCALE)

    def __init__(self, game: Pong, context: SceneContext) -> None:
        super().__init__(game, context)
        self.stamps = Stamps(pieces.ball(RADIUS, heat) for heat in HEATS)
        self.afterglow = terminal.Afterglow(self, COURT, *CELL)
        self._tube = terminal.Tube()

    def mirror(self) -> None:
        court = self.field._replace(width=WIDTH * SCALE)
        pit = self.field._replace(x=self.field.x - 8, width=8)
        self.phosphor = self.hues.blue
        self._tube.prepare(self.hues.blue, [self.field], (console.sea, court), pit)
        self.afterglow.clear()
        self._paddle = Glide(self.game.paddle)
        self._trail = deque([self._ball()] * 2, maxlen=2)  # before the latest tick, and after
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
        self.afterglow.light(*self._trail[0], self._heat(), TRAIL_SECONDS)
        for event in self.game.events:
            self._answer(event)

    def draw_field(self, canvas: Canvas, phase: float) -> None:
        self._tube.draw(canvas)
        with canvas.view(*ORIGIN, SCALE):
            self._draw_court(canvas)
            self._put_wall()
            top = self._paddle.at(phase) / PIXEL
            x = PADDLE_X + PADDLE_WIDTH / 2 - 5 * self._recoil(self._returned)
            self.stamps.put(
                console.block(PADDLE_WIDTH, PADDLE_HEIGHT, theme.TEXT), x, top + PADDLE_HEIGHT / 2
            )
            if not self.game.over:
                self._draw_ball(canvas, phase)
            self.stamps.draw(canvas)
            self.particles.draw(canvas)

    def draw_hud(self, canvas: Canvas) -> None:
        game, state, ink = self.game, self.game.state, self.hues.blue
        terminal.draw_lives(canvas, _("Balls"), state.lives, MISSES, self.field.x, ink)
        terminal.draw_readout(canvas, _("Best rally"), f"{state.best_rally:,}", 300, ink)
        pace = f"×{game.speed / state.tuning.serve_speed:.1f}"
        terminal.draw_readout(canvas, _("Speed"), pace, 560, ink, self._heat())
        terminal.draw_meter(canvas, 722, 205, game.speed / HOTTEST, self._heat())
        score, right = f"{state.score:,}", self.field.right
        terminal.draw_readout(canvas, _("Score"), score, right, ink, theme.GOLD, Align.RIGHT)

    def _ball(self) -> Point:
        x, y, _heading = self.game.ball
        return x / PIXEL, y / PIXEL

    def _heat(self) -> theme.Colour:
        hottest = len(HEATS) - 1
        return HEATS[
            min(max((self.game.speed - COOLEST) * hottest // (HOTTEST - COOLEST), 0), hottest)
        ]

    def _recoil(self, since: float) -> float:
        """Return 1 at that moment and then die away, or 0 for a player who wants less motion."""
        if self.particles.calm or since > self.time:
            return 0
        return math.exp(-9 * (self.time - since))

    def _answer(self, event: Event) -> None:
        signal, x, y = event
        particles, rally, across = self.particles, self.game.state.rally, x / WIDTH
        match signal:
            case Signal.RETURNED:
                self._returned = self.time
                self.afterglow.ripple(x, y, 70, self._heat())
                particles.popup("+1", x + 34, max(y, 44), theme.TEXT, theme.CONSOLE)
                self.play(HIT, across, sounds.rising(rally - 1))
                if rally % MILESTONE == 0:
                    self.afterglow.ripple(COURT.centre_x, COURT.centre_y, 130, theme.GOLD)
                    self.play(sounds.PICK_UP)
            case Signal.REBOUNDED:
                self._knocked = (self.time, y)
                particles.shards(Rect.around(WIDTH - 8, y, 16, 30), self.hues.red, 7)
                particles.shake(min(self.game.speed / 350, 4))
                self.play(KNOCK, across)
            case Signal.BOUNCED:
                self.afterglow.ripple(x, y, 36, theme.WHITE)
                self.play(TICK, across)
            case Signal.MISSED:
                self._trail.extend([self._ball()] * 2)
                particles.flash(Rect(0, 0, 24, HEIGHT), theme.DANGER, 0.5)
                self.afterglow.ripple(x, y, 170, theme.DANGER)
                particles.shake(8)
                if not self.game.over:
                    particles.ring(*self._ball(), 60, theme.WHITE, 0.6)
                self.play(LOST_BALL, across)

    def _draw_court(self, canvas: Canvas) -> None:
        x, y = COURT.centre_x, COURT.centre_y
        for top in range(5, HEIGHT, 25):  # the net, which leaves room for the count
            if abs(top + 7 - y) > 70:
                canvas.box(Rect(x - 2, top, 4, 15), self.hues.blue.faded(0.55))
        count = self.hues.blue.mixed(theme.WHITE, self._recoil(self._returned)).faded(0.75)
        canvas.text(f"{self.game.state.rally}", x, y, RALLY, count, Align.CENTRE)
        self.afterglow.draw(canvas)

    def _put_wall(self) -> None:
        """Place bricks on end, in courses that overlap by half. A knock travels through them."""
        when, where = self._knocked
        for course, colour in enumerate(self.hues):
            half = BRICK_HEIGHT // 2
            joints = sorted({0, *range(half * (course % 2), HEIGHT, BRICK_HEIGHT), HEIGHT})
            for top, bottom in pairwise(joints):
                y = (top + bottom) / 2
                nearness = max(1 - abs(y - where) / (70 + 16 * course), 0)
                knock = nearness * self._recoil(when + 0.03 * course)
                x = WIDTH + (course + 0.5) * BRICK_WIDTH + knock * (9 - course)
                tint = RESTING.mixed(theme.WHITE, min(2 * knock, 1))
                self.stamps.put(
                    console.block(BRICK_WIDTH, bottom - top, colour, 0), x, y, tint=tint
                )

    def _draw_ball(self, canvas: Canvas, phase: float) -> None:
        self.stamps.put(
            pieces.ball(RADIUS, self._heat()), *between(self._trail[0], self._trail[1], phase)
        )

    def _rally(self, canvas: Canvas, area: Rect, age: float) -> None:
        """Draw the game in miniature, for its card."""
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
