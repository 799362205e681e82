"""Every event answers: with a flash, shards, a number or a shake."""

import math
from collections import deque
from itertools import pairwise
from typing import TYPE_CHECKING

from brickout.core.headings import Side
from brickout.games.breakout import events
from brickout.games.breakout.events import Cause
from brickout.i18n import _
from brickout.ui import theme
from brickout.ui.art.capsules import capsule_colour
from brickout.ui.art.palettes import brick_colour
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.outlines import Point
from brickout.ui.rect import Rect
from brickout.ui.scenes.breakout.sounds import WORTHY_COMBO
from brickout.ui.scenes.campaign.layout import (
    COURT,
    FLOOR_TOP,
    PADDLE_TOP,
    at_pixel,
    cell_rect,
)
from brickout.ui.scenes.common.rate import RateLimiter
from brickout.ui.scenes.fire import Fires
from brickout.ui.theme import GOLD, WHITE, Colour, Style

if TYPE_CHECKING:
    from brickout.ui.scenes.campaign.scene import CampaignScene

BOLT_SECONDS = 0.35
WAVE_SECONDS, WAVE_RADIUS, WAVE_SIDES = 0.32, 86, 20
MULTIPLIER_SECONDS = 0.9


class Feedback:
    def __init__(self, scene: "CampaignScene") -> None:
        self._scene = scene
        self._particles = scene.particles
        self._fires = Fires(scene)
        self._blasts, self._bursts, self._labels = (
            RateLimiter(3, 12),
            RateLimiter(8, 60),
            RateLimiter(2, 7),
        )
        self._bolt: tuple[float, Point] = (-math.inf, (0, 0))  # when, and where it struck
        self._waves: deque[tuple[float, Point]] = deque(maxlen=8)
        # Only the latest shows, since one blast may raise it several times.
        self._multiplier: tuple[float, Point, str, Colour] = (-math.inf, (0, 0), "", WHITE)
        self._captions = 0  # of capsules so far, which take turns at three heights

    def answer(self, event: events.Event) -> None:
        match event:
            case events.AtCell():
                self._answer_brick(event)
            case events.CapsuleCaught():
                self._capsule(event)
            case events.Placed():
                self._answer_ball(event)
            case events.LifeLost():
                self._particles.shake(9)
                self._particles.flash(
                    Rect(COURT.x, COURT.bottom - 14, COURT.width, 14), theme.DANGER, 0.6
                )
            case events.CatchReady():
                self._particles.ring(self._scene.paddle.x, PADDLE_TOP + 10, 26, WHITE)
            case events.LevelStarted():
                self._fires.clear()
            case events.LevelFinished(cleared=True):
                self._celebrate()

    def draw(self, canvas: Canvas) -> None:
        self._fires.draw(canvas)
        for when, place in self._waves:
            if (left := 1 - (self._scene.time - when) / WAVE_SECONDS) > 0:
                _draw_wave(canvas, *place, left)
        self._draw_bolt(canvas)
        self._particles.draw(canvas)
        self._draw_multiplier(canvas)

    def _draw_multiplier(self, canvas: Canvas) -> None:
        when, (x, y), text, colour = self._multiplier
        if (left := 1 - (self._scene.time - when) / MULTIPLIER_SECONDS) > 0:
            y -= 28 * (1 - left**2)
            for ink, drop in (theme.BLACK, 2), (colour, 0):
                place = x + drop / 2, y + drop
                canvas.text(text, *place, theme.HEADING, ink.faded(3 * left), Align.CENTRE)

    def _draw_bolt(self, canvas: Canvas) -> None:
        when, (x, y) = self._bolt
        if (left := 1 - (self._scene.time - when) / BOLT_SECONDS) > 0:
            bends = [
                (x + 7 * min(step, 4) * math.sin(step * step + x), y - step * 34)
                for step in range(int((y - COURT.y) / 34) + 2)
            ]
            for colour, width in (theme.ACCENT.faded(0.4), 11), (WHITE, 3.5):
                for start, end in pairwise(bends):
                    canvas.line(*start, *end, colour.faded(left), width)

    def _say(
        self, text: str, x: float, y: float, colour: Colour, style: Style = theme.CAPTION
    ) -> None:
        """With a shadow, so that it can be read over a brick of its own colour."""
        self._particles.popup(text, x + 1, y + 2, theme.BLACK, style)
        self._particles.popup(text, x, y, colour, style)

    def _answer_brick(self, event: events.AtCell) -> None:
        scene, particles = self._scene, self._particles
        rect, (x, y) = cell_rect(event.cell), at_pixel(event.x, event.y)
        match event:
            case events.BrickBroken():
                self._broken(event, rect)
            case events.BrickHit(brick=brick, damaged=damaged):
                scene.wall.jolt(event.cell, scene.time)
                particles.flash(rect.inset(1), WHITE.faded(0.8 if damaged else 0.35))
                if damaged and self._bursts.allows(scene.time):
                    particles.shards(rect.inset(6), brick_colour(brick.char, scene.palette), 5)
            case events.BrickGrew():
                scene.wall.swell(event.cell, scene.time)
            case events.BrickHealed():
                scene.wall.jolt(event.cell, scene.time)
            case events.Blast():
                if self._blasts.allows(scene.time):
                    self._fires.light(x, y, 50)
                    self._waves.append((scene.time, (x, y)))
                    particles.sparks(x, y, GOLD, 12, 420)
                particles.shake(6)
            case events.Lightning():
                self._bolt = (scene.time, (x, y))
                particles.ring(x, y, 60, theme.ACCENT)
                particles.sparks(x, y, WHITE, 16, 320)
                particles.shake(4)

    def _broken(self, event: events.BrickBroken, rect: Rect) -> None:
        scene, particles = self._scene, self._particles
        blasted = event.cause is Cause.BLAST
        if self._bursts.allows(scene.time):
            particles.flash(rect.inset(1))
            particles.shards(
                rect, brick_colour(event.brick.char, scene.palette), 7 if blasted else 13
            )
        particles.shake(0.5 + 0.25 * event.multiplier)
        step = scene.game.state.tuning.combo_step
        raised = event.multiplier > 1 and event.combo == (event.multiplier - 1) * step
        x, y = rect.centre_x, max(rect.centre_y, COURT.y + 44)
        if raised:
            self._multiplier = scene.time, (x, y), f"×{event.multiplier}", scene.heat
        elif not blasted and self._labels.allows(scene.time):
            self._say(f"{event.points:,}", x, y, theme.TEXT)

    def _answer_ball(self, event: events.Placed) -> None:
        scene, particles, accent = self._scene, self._particles, self._scene.palette.accent
        x, y = at_pixel(event.x, event.y)
        match event:
            case events.Launched():
                particles.ring(x, y, 26, accent, 0.25)
            case events.PaddleHit(held=True):
                particles.ring(x, y - 8, 34, accent)
            case events.PaddleHit(offset=offset):
                scene.paddle.give(scene.time, offset / 100)
                particles.sparks(x, y, accent, 9, 240)
            case events.WallHit(side=Side.BOTTOM):
                particles.flash(Rect.around(x, FLOOR_TOP + 4, 120, 10), WHITE, 0.25)
                particles.sparks(x, FLOOR_TOP, theme.ACCENT, 10)
            case events.WallHit():
                particles.flash(_on_rail(x, y, event.side), accent, 0.3)
                particles.sparks(x, y, accent, 5)
            case events.ShotFired():
                scene.paddle.recoil(scene.time)
            case events.BallLost():
                last = not scene.game.state.world.balls.count
                particles.ring(x, COURT.bottom - 8, 90 if last else 36, theme.DANGER, 0.5)
                particles.sparks(x, COURT.bottom - 8, theme.DANGER, 36 if last else 10, 380)
            case events.BallRecalled():
                scene.balls.mirror(scene.game)
                for place in (x, y), (scene.paddle.x, PADDLE_TOP - 8):
                    particles.ring(*place, 44, WHITE, 0.5)
        if isinstance(event, events.PaddleHit) and event.combo >= WORTHY_COMBO:
            text = _("Combo of {count}").format(count=event.combo)
            self._say(text, _clear_of_rails(x), y - 100, GOLD, theme.STRONG)

    def _capsule(self, event: events.CapsuleCaught) -> None:
        scene, effect = self._scene, event.effect
        colour, (x, y) = capsule_colour(effect.name, scene.hues), at_pixel(event.x, event.y)
        if self._bursts.allows(scene.time):
            self._particles.ring(x, y, 40, colour, 0.3)
            self._particles.sparks(x, y, colour, 12, 260)
            self._captions += 1
            text = f"+{event.points:,}" if event.points else _(effect.title)
            height = PADDLE_TOP - 26 - 22 * (self._captions % 3)
            self._say(text, _clear_of_rails(x), height, colour, theme.STRONG)

    def _celebrate(self) -> None:
        for place in self._scene.balls.places(1)[:3]:
            self._particles.ring(*place, 70, WHITE, 0.6)
        for column, hue in zip(COURT.columns(6), self._scene.palette.hues, strict=True):
            self._particles.shards(Rect(column.x, COURT.y + 60, column.width, 240), hue, 26)
        self._particles.shake(4)


def _draw_wave(canvas: Canvas, x: float, y: float, left: float) -> None:
    """Of short sides: a software renderer pays for the whole square round an outlined disc."""
    radius, colour = WAVE_RADIUS * (1 - left**3), GOLD.faded(left)
    side, depth = 2 * radius * math.tan(math.pi / WAVE_SIDES), 1 + 5 * left
    for index in range(WAVE_SIDES):
        angle = index * math.tau / WAVE_SIDES
        middle = x + radius * math.cos(angle), y + radius * math.sin(angle)
        canvas.box(Rect.around(*middle, depth, side), colour, angle=angle)


def _on_rail(x: float, y: float, side: int) -> Rect:
    if side == Side.TOP:
        return Rect.around(x, COURT.y, 80, 8)
    return Rect.around(COURT.x if side == Side.LEFT else COURT.right, y, 8, 80)


def _clear_of_rails(x: float) -> float:
    """Where to centre a caption."""
    return min(max(x, COURT.x + 90), COURT.right - 90)
