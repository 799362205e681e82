"""Answers every event with light, shards, a number or a shake, and a big one with more."""

import math
from itertools import pairwise

from brickout.core.headings import Side
from brickout.games.breakout import events
from brickout.games.breakout.bricks import multiplier
from brickout.games.breakout.events import Cause
from brickout.i18n import _
from brickout.ui import theme
from brickout.ui.art.capsules import capsule_colour
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.outlines import Point
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import AnyScene
from brickout.ui.scenes.breakout.layout import AnyMoment, Moment
from brickout.ui.scenes.breakout.paddle import SURGE, Paddle
from brickout.ui.scenes.breakout.wall import JOLT, SWELL, Wall
from brickout.ui.scenes.common.lights import Light, Lights
from brickout.ui.scenes.common.rate import RateLimiter
from brickout.ui.scenes.fire import Fires
from brickout.ui.theme import GOLD, WHITE, Colour

BOLT_SECONDS = 0.35
MULTIPLIER_SECONDS = 0.9
WORTHY_COMBO = 6  # bricks; a shorter combo ends without a word
CHAIN_SECONDS = 0.4  # blasts that come closer together than this are one chain
HIT_STOP = 0.08  # seconds
MOST_DEMOLISHED = 40  # bricks that go to pieces at a level's end; any more just vanish
FIRELIGHT = Colour(255, 128, 40)


class Feedback:
    """This shows what happened. A scene's own effects can use `lights`, `fires` and `hit_stop`."""

    def __init__(self, scene: AnyScene) -> None:
        self.lights = Lights()
        self.fires = Fires(scene)
        self.stopped_until = -math.inf  # the time at which a hit-stop ends
        self._particles = scene.particles
        self._blasts, self._bursts = RateLimiter(3, 12), RateLimiter(8, 40)
        self._labels, self._stops = RateLimiter(2, 5), RateLimiter(1, 1)
        self._floods = RateLimiter(1, 2)  # of light over a large area, which must never flicker
        self._chain = -math.inf, 0  # the time of the last blast, and how many it has come to
        self._bolt: tuple[float, Point] = (-math.inf, (0, 0))  # when, and where it struck
        # Only the latest shows, since one blast may raise it several times.
        self._multiplier: tuple[float, Point, str, Colour] = (-math.inf, (0, 0), "", WHITE)
        self._last_break: Point = (0, 0)
        self._captions = 0  # of capsules so far, which take turns at three heights

    def clear(self) -> None:
        for part in self._particles, self.fires, self.lights:
            part.clear()

    def hit_stop(self, now: AnyMoment) -> None:
        """Hold play for an instant: at most once a second, and not when motion is reduced."""
        if not now.calm and self._stops.allows(now.time):
            self.stopped_until = now.time + HIT_STOP

    def answer(self, event: events.Event, now: Moment, wall: Wall, paddles: list[Paddle]) -> None:
        match event:
            case events.AtCell():
                self._answer_brick(event, now, wall)
            case events.CapsuleCaught():
                self._capsule(event, now)
            case events.LevelFinished(cleared=True):
                self._celebrate(now, wall)
            case _:
                self.answer_rally(event, now, paddles)

    def answer_rally(self, event: events.Event, now: AnyMoment, paddles: list[Paddle]) -> None:
        """Answer what happens to balls and paddles, whatever kind of wall they play against."""
        court, top = now.layout.court, now.layout.paddle_top
        match event:
            case events.Placed():
                self._answer_ball(event, now, paddles)
            case events.LifeLost():
                self._particles.shake(9)
                foot = Rect(court.x, court.bottom - 14, court.width, 14)
                self._particles.flash(foot, theme.DANGER, 0.6)
            case events.CatchReady(seat=seat):
                self._particles.ring(paddles[seat].x, top + 10, 26, WHITE)
            case events.SurgeReady():
                for paddle in paddles:
                    self._particles.ring(paddle.x, top + 10, 110, SURGE, 0.5)
                    self._particles.sparks(paddle.x, top, SURGE, 24, 340)

    def draw(self, canvas: Canvas, now: AnyMoment) -> None:
        self.fires.draw(canvas)
        self.lights.draw(canvas, now.time)
        self._draw_bolt(canvas, now)
        self._particles.draw(canvas)
        when, (x, y), text, colour = self._multiplier
        if (left := 1 - (now.time - when) / MULTIPLIER_SECONDS) > 0:
            y -= 28 * (1 - left**2)
            canvas.text(text, x, y, theme.HEADING, colour.faded(3 * left), Align.CENTRE, shadow=3)

    def _draw_bolt(self, canvas: Canvas, now: AnyMoment) -> None:
        when, (x, y) = self._bolt
        if (left := 1 - (now.time - when) / BOLT_SECONDS) > 0:
            bends = [
                (x + 7 * min(step, 4) * math.sin(step * step + x), y - step * 34)
                for step in range(int((y - now.layout.court.y) / 34) + 2)
            ]
            for colour, width in (theme.ACCENT.faded(0.4), 11), (WHITE, 3.5):
                for start, end in pairwise(bends):
                    canvas.line(*start, *end, colour.faded(left), width)

    def shine(
        self, now: AnyMoment, place: Point, radius: float, colour: Colour, seconds: float = 0.3
    ) -> None:
        """Add a light, unless motion is reduced. A large one has rays."""
        if not now.calm:
            self.lights.add(Light(*place, radius, colour, now.time, seconds, radius > 60))

    def _answer_brick(self, event: events.AtCell, now: Moment, wall: Wall) -> None:
        particles, place = self._particles, now.layout.at_pixel(event.x, event.y)
        rect = Rect.around(*place, *now.layout.cell)
        match event:
            case events.BrickBroken():
                self._broken(event, now, rect, wall.masonry.colour(event.cell, event.brick.char))
            case events.BrickHit(brick=brick, damaged=damaged):
                wall.animate(event.cell, JOLT, now.time)
                if self._bursts.allows(now.time):
                    self.shine(now, place, rect.width * 0.6, WHITE.faded(0.6), 0.16)
                    particles.sparks(*place, WHITE, 5, 260)
                    if damaged:
                        particles.shards(rect, wall.masonry.colour(event.cell, brick.char), 4)
            case events.BrickGrew():
                wall.animate(event.cell, SWELL, now.time)
            case events.BrickHealed():
                wall.animate(event.cell, JOLT, now.time)
            case events.Blast():
                self._blast(now, place)
            case events.Lightning():
                self._bolt = now.time, place
                self.shine(now, place, 100, theme.ACCENT)
                particles.sparks(*place, WHITE, 16, 320)
                particles.shake(4)

    def _blast(self, now: Moment, place: Point) -> None:
        particles, (last, links) = self._particles, self._chain
        links = links + 1 if now.time - last < CHAIN_SECONDS else 1
        self._chain, reach = (now.time, links), max(1.5 * now.layout.cell[0], 40)
        particles.shake(min(4 + links, 10))
        if self._blasts.allows(now.time):
            self.fires.light(*place, 0.7 * reach)
            self.shine(now, place, reach, FIRELIGHT, 0.3)
            particles.sparks(*place, GOLD, 14, 6 * reach)
            particles.embers(*place, FIRELIGHT.mixed(GOLD, 0.4), 10, 4.5 * reach)
        if links > 1 and self._floods.allows(now.time):
            self.shine(now, place, min(1.3 * reach, 110), FIRELIGHT.mixed(WHITE, 0.3), 0.5)
            particles.ring(*place, 3 * reach, GOLD.mixed(WHITE, 0.4), 0.45)
            if not _ball_is_landing(now):
                self.hit_stop(now)

    def _broken(self, event: events.BrickBroken, now: Moment, rect: Rect, colour: Colour) -> None:
        aimed = event.cause not in (Cause.BLAST, Cause.SPARK)
        self._last_break = rect.centre_x, rect.centre_y
        if self._bursts.allows(now.time):
            glow = SURGE if event.cause is Cause.SPARK else colour.mixed(WHITE, 0.35)
            if event.cause is not Cause.BLAST:
                self.shine(now, self._last_break, rect.width * 0.55 + 8, glow, 0.2)
            count = round(rect.width / (6 if aimed else 11)) + 2
            self._particles.shards(rect, colour, count, 260 if event.cause is Cause.BLAST else 70)
        self._particles.shake(0.5 + 0.25 * event.multiplier)
        step = now.play.stats.combo_step
        x, y = rect.centre_x, max(rect.centre_y, now.layout.court.y + 44)
        if event.multiplier > 1 and event.combo == (event.multiplier - 1) * step:
            place = now.layout.clear_of_rails(x, 50), y
            self._multiplier = now.time, place, f"×{event.multiplier}", now.heat
        elif aimed and self._labels.allows(now.time):
            self._particles.popup(f"{event.points:,}", x, y, theme.TEXT)

    def _answer_ball(self, event: events.Placed, now: AnyMoment, paddles: list[Paddle]) -> None:
        particles, accent, layout = self._particles, now.palette.accent, now.layout
        x, y = place = layout.at_pixel(event.x, event.y)
        match event:
            case events.Launched():
                particles.ring(x, y, 26, accent, 0.25)
            case events.PaddleHit(held=True, seat=seat):
                particles.ring(x, y - 8, 34, paddles[seat].colour(now))
            case events.PaddleHit(offset=offset, seat=seat):
                paddles[seat].give(now.time, offset / 100)
                self.shine(now, place, 36, paddles[seat].colour(now), 0.2)
                particles.sparks(x, y, paddles[seat].colour(now), 9, 240)
            case events.Passed(seat=seat):
                colour = paddles[seat].colour(now)
                particles.ring(x, y, 64, colour, 0.35)
                text = _("Pass ×{factor}").format(factor=multiplier(now.play))
                particles.popup(text, layout.clear_of_rails(x, 120), y - 56, colour, theme.STRONG)
            case events.WallHit(side=Side.BOTTOM):
                particles.flash(Rect.around(x, layout.floor_top + 4, 120, 10), WHITE, 0.25)
                particles.sparks(x, layout.floor_top, theme.ACCENT, 10)
            case events.WallHit():
                self.shine(now, place, 32, accent, 0.25)
                particles.sparks(x, y, accent, 5)
            case events.ShotFired():
                min(paddles, key=lambda paddle: abs(paddle.x - x)).recoil(now.time)
            case events.SurgeReleased(seat=seat):
                paddles[seat].give(now.time, 0)
                for radius, colour, seconds in (620, SURGE, 0.8), (340, WHITE, 0.5):
                    particles.ring(x, y, radius, colour, seconds)
                particles.embers(x, y, SURGE, 32, 520)
                particles.shake(9)
                self.hit_stop(now)
            case events.BallLost():
                last, foot = not now.play.world.balls.count, layout.court.bottom - 8
                self.shine(now, (x, foot), 116 if last else 50, theme.DANGER, 0.6)
                particles.embers(x, foot, theme.DANGER, 36 if last else 10, 420)
            case events.BallRecalled():
                particles.ring(x, y, 44, WHITE, 0.5)
        if isinstance(event, events.PaddleHit) and event.combo >= WORTHY_COMBO:
            text = _("Combo of {count}").format(count=event.combo)
            self._particles.popup(text, layout.clear_of_rails(x, 180), y - 100, GOLD, theme.STRONG)

    def _capsule(self, event: events.CapsuleCaught, now: Moment) -> None:
        if self._bursts.allows(now.time):
            colour = capsule_colour(event.effect.name, now.hues)
            x, y = now.layout.at_pixel(event.x, event.y)
            self.shine(now, (x, y), 40, colour)
            self._particles.sparks(x, y, colour, 12, 260)
            self._captions += 1
            text = f"+{event.points:,}" if event.points else _(event.effect.title)
            height = now.layout.paddle_top - 26 - 22 * (self._captions % 3)
            self._particles.popup(
                text, now.layout.clear_of_rails(x, 180), height, colour, theme.STRONG
            )

    def _celebrate(self, now: Moment, wall: Wall) -> None:
        """Burst out from the last brick, and take with it all that still stands."""
        particles, place, standing = self._particles, self._last_break, wall.demolish()
        for rect, colour in standing[:: len(standing) // MOST_DEMOLISHED + 1]:
            particles.shards(rect, colour, 6, 240)
        for index, hue in enumerate(now.palette.hues):
            particles.embers(*place, hue, 34, 480 + 70 * index)
        for radius, colour, seconds in (760, now.palette.accent, 0.9), (420, WHITE, 0.6):
            particles.ring(*place, radius, colour, seconds)
        self.shine(now, place, 116, GOLD.mixed(WHITE, 0.5), 0.8)
        particles.shake(8)


def _ball_is_landing(now: Moment) -> bool:
    """Tell whether a ball is so low that a hit-stop could spoil its return."""
    balls, line = now.play.world.balls, now.play.state.field.riding_y * 3 // 4
    return max(balls.y[: balls.count], default=0) > line
