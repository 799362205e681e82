"""Shows what perks do: blasts, beams, bolts, fires and sprays, and the icon of the perk at work."""

import math
from collections import deque
from typing import NamedTuple

import numpy as np

from brickout.games.breakout.events import CapsuleCaught, Event, LifeLost, Placed
from brickout.games.cascade import events
from brickout.games.cascade.perks import PERKS
from brickout.games.cascade.tuning import DEADLINE, WIDTH
from brickout.i18n import _
from brickout.ui import theme, typeset
from brickout.ui.art.perks import SMALL, icon, perk_colour
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.outlines import Point, between, overshoot, polar
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.drawing.streaks import draw_streaks
from brickout.ui.rect import Rect
from brickout.ui.scenes.breakout.feedback import FIRELIGHT, Feedback
from brickout.ui.scenes.cascade.markings import Now
from brickout.ui.scenes.common.particles import Particles
from brickout.ui.scenes.common.rate import RateLimiter
from brickout.ui.theme import GOLD, WHITE, Colour

BEAM_SECONDS, BOLT_SECONDS, BADGE_SECONDS = 0.38, 0.4, 1.3
GLARE_SECONDS, NEWS_SECONDS = 1.6, 2.0
MOST_BEAMS, MOST_BOLTS, MOST_BADGES = 8, 10, 3
BADGE, FUSION_BADGE, POP = 0.76, 1, 1.1  # the sizes of their icons, and the most that these swell
BEAM_AREA = 105_000  # square pixels of glow in a frame, as a software renderer pays for each
WIDEST_BEAM, WIDEST_CORE = 26, 5  # pixels; more white than that would hide the lead ball
BRIGHT_GLOW = 60  # pixels; a wider glow is fainter, for the same reason
LARGEST_FIREBALL = 62  # pixels of radius; a larger blast shows its size by its ring and its crater
HUGE = 110  # the radius from which a blast also flares
# Seconds before a perk's badge shows again, times those that it has had this round. They are many
# more once it has acted so often that the player must know it.
BADGE_GAP, FAMILIAR_GAP, FAMILIAR = 2, 15, 12
BELOW_BOSS = 400  # the height from which a badge does not hide a weak spot
AT_PADDLE = {
    "wings",
    "shepherd",
    "avalanche",
    "jump_start",
    "phoenix",
}  # these act there, wherever the ball is
# Heights of the news over the field. They keep clear of each other, and of a boss's hint.
NEWS_Y, LOW_NEWS_Y = 400, 510
NEWS = theme.HEADING._replace(size=26)
KINKS = 4  # in each jump of a bolt


class Stroke(NamedTuple):
    """A stroke is a beam or a bolt, which fades from the time `start`."""

    points: list[Point]
    width: float
    colour: Colour
    start: float


class Badge(NamedTuple):
    """A badge names a perk at the place where it acted."""

    perk: str
    place: Point
    start: float


class Powers:
    """This answers Cascade's own events, in pixels of the canvas."""

    def __init__(self, feedback: Feedback, particles: Particles) -> None:
        self.acted: dict[str, float] = {}  # the time at which each perk last did
        self._feedback, self._particles = feedback, particles
        self._beams: deque[Stroke] = deque(maxlen=MOST_BEAMS)
        self._bolts: deque[Stroke] = deque(maxlen=MOST_BOLTS)
        self._badges: list[Badge] = []
        self._news: dict[float, tuple[str, Colour, float]] = {}  # by height, with its start
        self._named: dict[str, tuple[int, float]] = {}  # badges so far, and when the next may come
        self._fireballs, self._bursts = RateLimiter(3, 6), RateLimiter(5, 14)
        self._counts = RateLimiter(1, 2)
        self._dazzled = -math.inf  # the time of the latest blast, beam or bolt
        self._hushed = -math.inf  # the time until which no badge shows
        self._random = np.random.default_rng(0)

    def answer(self, event: Event, now: Now) -> None:
        particles, court = self._particles, now.layout.court
        match event:
            case Placed():
                self._answer_at(event, now, now.layout.at_pixel(event.x, event.y))
            case events.Crept(rows=rows):
                particles.shake(min(abs(rows) * now.play.act.cell_height // 9, 6))
            case events.Crushed():
                particles.flash(
                    Rect(court.x, court.y + DEADLINE - 10, WIDTH, 20), theme.DANGER, 0.8
                )
                self._announce(now, _("The wall got you"), theme.DANGER)
                particles.shake(16)
            case events.BossTired():
                self._announce(now, _("The boss tires: your hits count double"), GOLD)
            case events.LifeGained():
                self._announce(now, _("One more life"), theme.GOOD)
            case LifeLost() if lives := now.play.state.lives:
                text = _("Lives left: {lives}").format(lives=lives) if lives > 1 else _("Last life")
                self._announce(now, text, theme.DANGER, LOW_NEWS_Y)
            case events.CollapseBegan():
                text = _("Boss beaten!") if now.play.duel else _("Wall cleared!")
                self._announce(now, text, GOLD, LOW_NEWS_Y)
                particles.ring(court.centre_x, court.y + 180, 760, now.palette.accent, 1.0)
                particles.shake(12)

    def glare(self, time: float) -> float:
        """Give 1 while a blast, a beam or a bolt dazzles, and then less and less down to 0."""
        return min(max(2 - 2 * (time - self._dazzled) / GLARE_SECONDS, 0), 1)

    def hush(self, until: float) -> None:
        """Show no badge before this time, so that other words can be read."""
        self._badges, self._hushed = [], max(self._hushed, until)

    def draw(self, canvas: Canvas, now: Now) -> None:
        room = float(BEAM_AREA)
        for (start, end), width, colour, began in reversed(self._beams):
            if (left := 1 - (now.time - began) / BEAM_SECONDS) > 0:
                length, middle = math.dist(start, end), between(start, end, 0.5)
                angle = math.atan2(end[1] - start[1], end[0] - start[0])
                strength = left * (0.5 if now.calm else 1)
                wide = min((width + 14) * left**0.5, room / max(length, 1))
                if wide >= 1:
                    room -= length * wide
                    glow = Rect.around(*middle, length, wide)
                    ink = colour.faded(1.1 * strength * min(BRIGHT_GLOW / wide, 1))
                    canvas.box(glow, ink, wide, angle=angle, softness=wide * 0.35)
                body = 1.5 + min(width * now.play.stats.kerf / 100, WIDEST_BEAM) * left**2
                for girth, white in (body, 0.2), (min(body / 3, WIDEST_CORE), 0.9):
                    ink = colour.mixed(WHITE, white).faded(2 * strength)
                    canvas.box(Rect.around(*middle, length, girth), ink, 9, angle=angle)
        for points, width, colour, began in self._bolts:
            if (left := 1 - (now.time - began) / BOLT_SECONDS) > 0:
                ends = np.array(points)
                (across, down), middles = np.diff(ends, axis=0).T, (ends[1:] + ends[:-1]).T / 2
                lengths, angles = np.hypot(across, down), np.arctan2(down, across)
                shadow = theme.FIELD.faded(0.7), 5 * width, 4  # so that it shows on a bright wall
                for ink, girth, blur in shadow, (colour, 2.2 * width, 1), (WHITE, width * left, 0):
                    size, place = (lengths + girth, girth), (middles[0], middles[1])
                    draw_streaks(canvas, place, size, angles, ink, 1.5 * left, softness=blur)

    def draw_badges(self, canvas: Canvas, now: Now, stamps: Stamps) -> None:
        """Draw the names of perks at work, and put their icons among the stamps."""
        for badge in self._badges:
            if (done := (now.time - badge.start) / BADGE_SECONDS) < 1:
                perk, (x, y) = PERKS[badge.perk], badge.place
                y, opacity = y - (0 if now.calm else 18 * done), min(4 * (1 - done), 1)
                title = _(perk.title)
                full = FUSION_BADGE if perk.parents else BADGE
                indent = 17 + SMALL * full / 2 * POP
                width = typeset.width_of(title, theme.CAPTION) + indent + 6
                x = now.layout.clear_of_rails(x, width + 16) - width / 2
                canvas.box(Rect(x + 8, y - 12, width, 24), theme.FIELD.faded(0.8 * opacity), 12)
                ink = perk_colour(perk.name, now.hues).mixed(WHITE, 0.4).faded(opacity)
                canvas.text(title, x + indent, y, theme.CAPTION, ink)
                size = (1 if now.calm else overshoot(6 * done)) * full
                stamps.put(icon(perk.name, now.hues), x + 11, y, 0, size, WHITE.faded(opacity))

    def draw_news(self, canvas: Canvas, now: Now) -> None:
        """Draw what has been announced, on plates that keep it readable in a flood."""
        for y, (text, colour, start) in self._news.items():
            if (opacity := min(3 * (start + NEWS_SECONDS - now.time), 1)) > 0:
                x, width = now.layout.court.centre_x, typeset.width_of(text, NEWS) + 40
                canvas.box(Rect.around(x, y, width, 40), theme.FIELD.faded(0.7 * opacity), 20)
                canvas.text(text, x, y, NEWS, colour.faded(opacity), Align.CENTRE)

    def _announce(self, now: Now, text: str, colour: Colour, y: float = NEWS_Y) -> None:
        self.hush(now.time + NEWS_SECONDS)
        self._news[y] = text, colour, now.time

    def _answer_at(self, event: Placed, now: Now, place: Point) -> None:
        particles, shine = self._particles, self._feedback.shine
        colour = perk_colour(getattr(event, "perk", ""), now.hues)
        if isinstance(event, events.Exploded | events.BeamCut | events.BoltStruck):
            self._dazzled = now.time
        match event:
            case events.PerkActed(perk=perk):
                self._name(perk, now, place)
                self._show_quiet_perk(perk, now, place)
            case events.Exploded(radius=radius, perk=perk):
                self._explode(now, place, radius, colour)
                if perk == "mortar":
                    muzzle = place[0], now.layout.paddle_top
                    self._beams.append(Stroke([muzzle, place], 0, colour, now.time))
            case events.BeamCut(end=end, width=width):
                self._beams.append(
                    Stroke([place, now.layout.at_pixel(*end)], width, colour, now.time)
                )
                shine(now, place, 50, colour)
                particles.shake(2 + width / 20)
            case events.BoltStruck(path=path) if len(path) > 1:
                self._strike(now, [now.layout.at_pixel(*each) for each in path])
            case events.Flared():
                shine(now, place, 26, GOLD, 0.2)
            case events.Rescued(perk=perk):  # the eye must go to the new ball, not to the old one
                paddle = _paddle_near(now, place)
                particles.ring(*paddle, 220, colour, 0.7)
                particles.embers(*paddle, colour, 40, 600)
                text = _("{perk} saved the ball!").format(perk=_(PERKS[perk].title))
                self._announce(now, text, colour)
            case events.Struck():
                shine(now, place, 30 * now.play.stats.crush_percent / 100, WHITE, 0.2)
                particles.sparks(*place, WHITE, 6, 240)
                particles.shake(1.5 * now.play.stats.crush_percent / 100)
            case events.Ignited() if self._bursts.allows(now.time):
                shine(now, place, 70, FIRELIGHT, 0.6)
                particles.embers(*place, now.hues.orange, 10, 240)
            case events.Sprayed() | events.Unearthed() if self._bursts.allows(now.time):
                shine(now, place, 40, colour)
                particles.ring(*place, 34, colour, 0.3)
            case CapsuleCaught() if self._bursts.allows(now.time):
                particles.sparks(*place, now.hues.green.mixed(WHITE, 0.4), 8, 260)

    def _show_quiet_perk(self, perk: str, now: Now, place: Point) -> None:
        """Give something to see to a perk that only moves a number."""
        state, colour = now.play.state, perk_colour(perk, now.hues)
        if perk == "dynamo":  # the charge runs down to the paddle
            paddle = _paddle_near(now, place)
            self._strike(now, [between(place, paddle, n / 4) for n in range(5)], 1.2)
        elif perk == "piggy_bank" and state.saved and self._counts.allows(now.time):
            price = state.tuning.perks[perk].values[state.perks[perk] - 1]
            x, text = (
                now.layout.clear_of_rails(place[0], 100),
                f"{min(state.saved, price)} / {price}",
            )
            self._particles.popup(text, x, place[1] - 30, colour.mixed(WHITE, 0.4), theme.STRONG)
        elif perk == "jump_start":  # the charge comes down from the sky
            paddle = _paddle_near(now, place)
            self._strike(now, [between((paddle[0], 0), paddle, n / 8) for n in range(9)])

    def _name(self, perk: str, now: Now, place: Point) -> None:
        """Show a perk's badge, less and less often, and never over another."""
        self.acted[perk] = now.time
        if perk in AT_PADDLE:
            place = _paddle_near(now, place)
        elif perk == "thundercloud":  # its cloud hangs over the paddle
            place = _paddle_near(now, place)[0], 0
        shown, due = self._named.get(perk, (0, 0))
        if now.time < max(due, self._hushed):
            return
        self._badges = [each for each in self._badges if now.time - each.start < BADGE_SECONDS]
        if len(self._badges) < MOST_BADGES:
            highest = BELOW_BOSS if now.play.duel else 76
            x = place[0] + math.copysign(130, now.layout.court.centre_x - place[0])  # off the ball
            y = min(max(place[1] + 84, highest), now.layout.paddle_top - 110)
            while any(
                abs(x - at[0]) < 240 and abs(y - at[1]) < 46 for _perk, at, _start in self._badges
            ):
                y += 48 if place[1] < 300 else -48
            gap = FAMILIAR_GAP if now.play.state.acts.get(perk, 0) > FAMILIAR else BADGE_GAP
            self._badges.append(Badge(perk, (x, y), now.time))
            self._named[perk] = shown + 1, now.time + gap * (shown + 1)

    def _explode(self, now: Now, place: Point, radius: int, colour: Colour) -> None:
        particles, feedback = self._particles, self._feedback
        particles.ring(*place, radius * 1.25, colour.mixed(WHITE, 0.4), 0.45)
        particles.shake(min(radius / 16, 10))
        if self._fireballs.allows(now.time):
            feedback.fires.light(*place, min(radius * 0.75, LARGEST_FIREBALL))
            particles.embers(*place, colour.mixed(GOLD, 0.5), 8 + radius // 8, 220 + 2.5 * radius)
        if radius >= HUGE and self._fireballs.allows(now.time):
            for turn in 0, 120, 240:
                feedback.fires.light(*polar(*place, radius * 0.6, turn + place[0]), 46, 0.1)
            feedback.shine(now, place, 110, colour.mixed(WHITE, 0.5), 0.45)

    def _strike(self, now: Now, path: list[Point], width: float = 2.6) -> None:
        """Bend each jump of a bolt, and flash where it lands."""
        steps = np.arange((len(path) - 1) * KINKS + 1)
        points = np.transpose(
            [np.interp(steps, steps[::KINKS], axis) for axis in zip(*path, strict=True)]
        )
        points += self._random.uniform(-9, 9, points.shape) * (steps % KINKS > 0)[:, None]
        self._bolts.append(Stroke(points.tolist(), width, now.hues.yellow, now.time))
        if self._bursts.allows(now.time):
            self._feedback.shine(now, path[-1], 64, now.hues.yellow)
            self._particles.sparks(*path[-1], WHITE, 8, 320)


def _paddle_near(now: Now, place: Point) -> Point:
    """Find the paddle that is nearest to a place. Both are in pixels of the canvas."""
    seat = now.play.nearest_seat(round(place[0] - now.layout.court.x))
    return now.layout.at_pixel(*now.play.paddle_place(seat))
