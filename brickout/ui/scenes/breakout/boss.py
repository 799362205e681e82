"""Draws a fight: the boss's mood, its health bar, its warnings and attacks, and its death."""

import math
from collections.abc import Callable, Iterator
from statistics import fmean

import arcade

from brickout.core.headings import PIXEL
from brickout.games.breakout import attacks, boss, events
from brickout.games.breakout.state import DEATH, REST, Fight, LevelState, Phase
from brickout.games.breakout.stats import TICK_RATE
from brickout.i18n import N_, _
from brickout.levels.boss import Act, Boss, Harm, Step
from brickout.levels.course import course_of
from brickout.levels.model import Level
from brickout.ui import theme, typeset
from brickout.ui.art.bosses import KIN, NEON, PLUM, Extra, Kin, piece_texture
from brickout.ui.art.figure import Figure, Mood, Spot, textures_of
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.outlines import Point, between, polar
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import AnyScene
from brickout.ui.scenes.breakout import boss_noises as noises
from brickout.ui.scenes.breakout.feedback import FIRELIGHT, Feedback
from brickout.ui.scenes.breakout.layout import Moment
from brickout.ui.scenes.breakout.wreck import Wreck
from brickout.ui.scenes.common.rate import RateLimiter
from brickout.ui.theme import BLACK, GOLD, WHITE, Colour

ENTRANCE, FLINCH, HINT = 1.1, 0.45, 5  # seconds
LID = TICK_RATE // 8  # ticks in which a target opens
BAR_WIDTH, BAR_HEIGHT = 420, 10
ENERGY = {
    Kin.OWL: Colour(255, 236, 150),
    Kin.DRAGON: FIRELIGHT,
    Kin.KRAKEN: PLUM,
    Kin.SHIP: NEON,
    Kin.CLOCK: Colour(140, 210, 255),
}
HARMS = {
    Harm.NARROW: N_("Narrow"),
    Harm.DARKNESS: N_("Darkness"),
    Harm.FAST: N_("Fast"),
    Harm.CHAOS: N_("Chaos"),
}


def boss_textures(level: Level) -> Iterator[arcade.Texture]:
    """Make every texture that a level's looks and its boss need."""
    yield from textures_of(level)
    if level.boss:
        yield piece_texture(Extra.BURR)


class BossView:
    """This shows a level's groups that have a look and, if it has a boss, all of the fight."""

    def __init__(self, scene: AnyScene, feedback: Feedback, level: Level, stride: int = 1) -> None:
        self._stride = stride  # the ticks that a moment's phase spans
        self._scene, self._feedback, self._level = scene, feedback, level
        self._figure, self._missiles = Figure(course_of(level)), Stamps()
        looks = [group.look for group in level.groups if group.look]
        self._kin = KIN[looks[-1]] if looks else Kin.SHIP
        course, phases = course_of(level), level.boss.phases if level.boss else ()
        self._targets = [set(course.rows_of(phase.target)) for phase in phases]
        self._hurt_at = self._roared_at = -math.inf
        self._place: Point = (0, 0)  # on the canvas, of the latest wound
        self._trail = 0.0, 0.0  # the share of health that the bar's trail shows, and when
        self._blasts, self._stings, self._smoke = (RateLimiter(n, 9) for n in (3, 1, 1))
        self._labels, self._wreck = RateLimiter(1, 2), Wreck()

    # Events.

    def answer(self, event: events.Event, now: Moment) -> None:
        state, particles, play = now.play.state, self._scene.particles, self._scene.play
        voice, energy = noises.VOICES[self._kin], ENERGY[self._kin]
        match event:
            case events.BrickBroken(cell=cell) if cell - state.field.cells in self._figure.looks:
                self._break_off(cell - state.field.cells, now)
            case events.Launched() if state.fight and not state.clock:
                play(voice.roar)
            case events.BossHurt():
                self._hurt(event, now)
            case events.BossRoared():
                self._roared_at = now.time
                self._shock(now, energy, 520)
                play(voice.roar)
            case events.BossWarned(step=step) if step.act.is_attack:
                play(noises.WARNINGS[step.act])
            case events.BossActed(step=step):
                play(voice.throw if step.act is Act.THROW else noises.ACTS[step.act])
                particles.shake(5 if step.act is Act.BEAM else 0)
            case events.MissileLanded(x=x, y=y):
                particles.embers(*now.layout.at_pixel(x, y), energy, 10, 240)
                play(noises.LANDING, x / state.field.width)
            case events.PaddleHarmed(x=x, y=y, harm=harm):
                x_at, y_at = now.layout.at_pixel(x, y)
                particles.ring(x_at, y_at, 80, theme.DANGER)
                x_at = now.layout.clear_of_rails(x_at, 180)
                particles.popup(_(HARMS[harm]), x_at, y_at - 40, theme.DANGER, theme.STRONG)
                particles.shake(7)
                play(noises.HARMED, x / state.field.width)
            case events.BossBeaten():
                self._shock(now, WHITE, 700)
                play(voice.roar, semitones=-5)
            case events.BossGone():
                self._finish(now)

    def _hurt(self, event: events.BossHurt, now: Moment) -> None:
        particles, across = self._scene.particles, event.x / now.play.state.field.width
        place = self._place = now.layout.at_pixel(event.x, event.y)
        if event.blow:
            self._hurt_at = now.time
            self._feedback.hit_stop(now)
            self._feedback.shine(now, place, 70, GOLD.mixed(WHITE, 0.5), 0.3)
            particles.ring(*place, 90, GOLD)
            particles.shards(Rect.around(*place, 60, 40), self._kin.value, 14, 220)
            particles.shake(7)
            self._scene.play(noises.BLOW + noises.VOICES[self._kin].cry, across)
        elif self._stings.allows(now.time):
            particles.sparks(*place, GOLD, 6, 260)
            self._scene.play(noises.STING, across)
        if event.points and self._labels.allows(now.time):
            particles.popup(f"{event.points:,}", place[0], place[1] + 50, GOLD, theme.STRONG)

    def _break_off(self, row: int, now: Moment) -> None:
        rect = now.layout.body_rect(now.play.world.bodies, row)
        look = self._figure.looks[row]
        colour = KIN[look].value
        if boss.is_beaten(now.play.state) and not now.calm:
            self._wreck.throw(look, (rect.centre_x, rect.centre_y), self._place, now.time)
        if now.play.state.fight and self._blasts.allows(now.time):
            self._feedback.fires.blow_up(rect, colour)
        else:
            self._scene.particles.shards(rect, colour, 6, 160)

    def _shock(self, now: Moment, colour: Colour, radius: float) -> None:
        particles = self._scene.particles
        for share, seconds in (1, 0.9), (0.6, 0.7):
            particles.ring(*self._place, radius * share, colour, seconds)
        particles.embers(*self._place, colour, 40, 520)
        particles.shake(12)
        self._feedback.shine(now, self._place, 116, colour, 0.7)

    def _finish(self, now: Moment) -> None:
        self._shock(now, GOLD, 900)
        self._feedback.fires.blow_up(Rect.around(*self._place, 240, 150), self._kin.value, 0.7)
        for index, hue in enumerate((self._kin.value, ENERGY[self._kin], WHITE)):
            self._scene.particles.embers(*self._place, hue, 60, 500 + 160 * index)
        for index in range(8):  # a ball of fire, and more that roll out from it
            place = polar(*self._place, 26 * index, 137.5 * index)
            self._feedback.fires.light(*place, 140 - 12 * index, 0.05 * index)
        self._scene.particles.shards(Rect.around(*self._place, 200, 120), self._kin.value, 70, 420)
        self._scene.particles.shake(18)
        self._scene.play(noises.LAST_BLAST)

    # The figure.

    def draw(self, canvas: Canvas, now: Moment, age: float) -> None:
        """Draw into the court. The level was laid `age` seconds ago."""
        state, layout = now.play.state, now.layout
        spots = self._spots(state, now.phase)
        mood, (x, y) = self._mood(now), layout.at_pixel(0, 0)
        shudder = 0.0
        if (fight := state.fight) and not now.calm:
            shudder = 6 * mood.hurt + 3 * (fight.rest > 0)
            if state.phase is Phase.SERVE and not state.clock:
                y -= 420 * max(1 - age / ENTRANCE, 0) ** 3
            self._smoulder(now, spots, mood)
            if mood.dying and fight.rest:
                done = (DEATH - fight.rest) / (DEATH - boss.AFTERGLOW)
                self._wreck.draw_glare(canvas, self._place, done, ENERGY[self._kin])
        with canvas.view(x + shudder * math.sin(now.time * 61), y - 9 * mood.hurt, layout.scale):
            self._figure.draw(canvas, spots, mood)
        if mood.dying:
            self._wreck.draw_pieces(canvas, now.time, layout.scale)
        elif fight:
            with canvas.view(*layout.at_pixel(0, 0), layout.scale):
                self._draw_attacks(canvas, now, fight)

    def _spots(self, state: LevelState, phase: float) -> dict[int, Spot]:
        bodies, back = state.world.bodies, 1 - phase
        return {
            row: _spot(bodies.edges(row), bodies.dx[row], bodies.dy[row], back)
            for row in self._figure.looks
            if bodies.strength[row]
        }

    def _mood(self, now: Moment) -> Mood:
        state, balls = now.play.state, now.play.world.balls
        paddle = state.paddle.x / PIXEL, state.field.paddle_top
        ball = (balls.x[0] / PIXEL, balls.y[0] / PIXEL) if balls.count else paddle
        mood = Mood(now.ambient, ball, paddle, dark=now.play.stats.dark)
        if not (fight := state.fight):
            return mood
        if step := attacks.step_of(state):
            warning = attacks.WARNINGS[step.act]
            charge, left = min(fight.age / max(warning, 1), 1), warning + step.ticks - fight.age
            if step.act is Act.SHUT:  # they droop as a warning, and then snap
                mood = mood._replace(lid=0.6 * charge if charge < 1 else min(left / LID, 1))
            elif step.act.is_attack:
                aiming = (fight.aim, paddle[1]) if step.act.is_aimed else paddle
                rows = attacks.sources(state, step)
                mood = mood._replace(aiming=aiming, attacking=rows, charge=charge)
        elif fight.rest and fight.health:
            roar = math.sin(math.pi * fight.rest / REST)
            mood = mood._replace(attacking=self._figure.looks, charge=roar)
        return mood._replace(
            weak=set(boss.weak_spots(state)),
            targets=self._targets[fight.phase],
            anger=fight.phase / max(len(self._targets) - 1, 1),
            hurt=0 if now.calm else max(1 - (now.time - self._hurt_at) / FLINCH, 0),
            dying=not fight.health,
        )

    def _smoulder(self, now: Moment, spots: dict[int, Spot], mood: Mood) -> None:
        """Let a boss in its last phase give off embers, and a beaten one fire."""
        state = now.play.state
        if not (spots and state.fight and (mood.anger == 1 or mood.dying)):
            return
        if self._smoke.allows(now.time):
            heart = [spot for row, spot in spots.items() if row in mood.targets] or [
                *spots.values()
            ]
            spot, turn = heart[state.ticks % len(heart)], state.ticks * 2.4
            x, y = now.layout.at_pixel(spot.x + 60 * math.sin(turn), spot.y + 36 * math.cos(turn))
            self._scene.particles.embers(x, y, FIRELIGHT, 8 if mood.dying else 1, 200)
            if mood.dying:
                middle = fmean(at.x for at in heart), fmean(at.y for at in heart)
                self._place = now.layout.at_pixel(*middle)
                self._feedback.fires.light(x, y, 34)
                self._scene.particles.shake(5)

    # Attacks, in pixels of the field.

    def _draw_attacks(self, canvas: Canvas, now: Moment, fight: Fight) -> None:
        state, line = now.play.state, now.play.state.field.paddle_top
        danger, energy = now.hues.red, ENERGY[self._kin]
        for x, reach, ticks in attacks.dangers(state):
            near = max(1 - ticks / (2 * TICK_RATE), 0.15)
            canvas.box(Rect.around(x, line + 7, 2 * reach + 8, 22), danger.faded(0.6 * near), 5)
            canvas.box(Rect.around(x, line + 7, 2 * reach + 8, 22), danger, 5, outline=2)
            _chevron(canvas, (x, line - 9 - 26 * (1 - near)), 180, danger)
        if (step := attacks.step_of(state)) and step.act.is_attack:
            share = fight.age / attacks.WARNINGS[step.act]
            if step.act is Act.BEAM:
                self._draw_beams(canvas, now, step, share)
            elif step.act is not Act.THROW:
                self._draw_gust(canvas, now, step, share)
        for missile in fight.missiles:
            share = max(missile.age - self._stride * (1 - now.phase), 0) / attacks.FLIGHT
            start, end = (missile.x, missile.y), (missile.mark, line)
            place, tail = between(start, end, share), between(start, end, max(share - 0.12, 0))
            canvas.line(*tail, *place, energy.faded(0.4), 9)
            self._missiles.put(piece_texture(Extra.BURR), *place, now.ambient * 400, 0.9, danger)
        self._missiles.draw(canvas)

    def _draw_beams(self, canvas: Canvas, now: Moment, step: Step, share: float) -> None:
        state, energy = now.play.state, ENERGY[self._kin]
        for mark, row in attacks.marks(state, step):
            bodies, end = state.world.bodies, (mark, state.field.paddle_top + 8)
            muzzle = _spot(bodies.edges(row), bodies.dx[row], bodies.dy[row], 1 - now.phase)[:2]
            start = between(muzzle, end, 22 / max(math.dist(muzzle, end), 22))
            if share <= 1:  # a dotted line, which fills from the boss downward
                for n in range(16):
                    x, y = between(start, end, n / 16)
                    canvas.disc(x, y, 3.5 if n / 16 < share else 1.5, now.hues.red)
                continue
            canvas.line(*start, *end, energy.faded(0.85), 16)
            for n in range(9):  # puffs that swell to the width that hurts
                along = (n + now.ambient * 14 % 1) / 9
                x, y = between(start, end, along)
                radius = 9 + along * (attacks.BEAM_REACH - 4)
                canvas.disc(x + 3 * math.sin(along * 40), y, radius, energy.faded(0.7), softness=5)
            canvas.line(*start, *end, energy.mixed(WHITE, 0.8), 6)
            if self._stings.allows(now.time):
                self._scene.particles.embers(*now.layout.at_pixel(*end), energy, 6, 320)

    def _draw_gust(self, canvas: Canvas, now: Moment, step: Step, share: float) -> None:
        """Draw arrows beside each paddle as the warning, and then the wind across the field."""
        state, energy = now.play.state, ENERGY[self._kin].mixed(WHITE, 0.4)
        field = state.field
        for paddle in state.paddles:
            x = paddle.x // PIXEL
            way = attacks.gust(state, step, x)
            for n in range(min(int(share * 3) + 1, 3) * abs(way)):
                place = x + way * (paddle.width / PIXEL / 2 + 16 + 13 * n), field.paddle_top + 7
                _chevron(canvas, place, 90 * way, energy)
        for n in range(16 if share > 1 else 0):
            home, travel = n * 0.618 % 1 * field.width, (now.ambient * 1.6 + n * 0.37) % 1
            blown = home + attacks.gust(state, step, int(home)) * 150 * (travel - 0.5)
            ink, y = energy.faded(0.6 * math.sin(math.pi * travel)), field.paddle_top - 9 * n + 10
            canvas.box(Rect.around(blown, y, 54, 2), ink, 1)

    # The bar.

    @property
    def hints_until(self) -> float:
        """Give the time at which the hint of the latest phase is gone."""
        return self._roared_at + HINT

    def draw_bar(self, canvas: Canvas, now: Moment, translate: Callable[[str], str]) -> None:
        """Draw the boss's health with a notch between phases, and the hint of a new phase."""
        state, court = now.play.state, now.layout.court
        if not ((data := state.level.boss) and (fight := state.fight)) or not fight.health:
            return
        share = boss.health(data, fight) / (data.hits * data.hit_size)
        trail, when = self._trail
        waits = now.time - self._hurt_at < FLINCH
        self._trail = max(share, trail - (0 if waits else 0.2 * (now.time - when))), now.time
        bar = Rect.around(court.centre_x, court.y + 15, BAR_WIDTH, BAR_HEIGHT)
        canvas.box(bar.inset(-3), theme.RAISED, 6)
        if self._trail[0] > share:
            canvas.box(bar._replace(width=bar.width * self._trail[0]), WHITE, 3)
        colour = now.hues.red if boss.weak_spots(state) else theme.MUTED
        canvas.box(bar._replace(width=bar.width * share), colour, 3)
        for x in _notches(data):
            canvas.box(Rect.around(bar.x + bar.width * x, bar.centre_y, 3, bar.height + 8), GOLD, 1)
        left, hint = self.hints_until - now.time, data.phases[fight.phase].hint
        if hint and left > 0:
            text, y = translate(hint), now.layout.paddle_top - 160
            width = min(typeset.width_of(text, theme.BODY), court.width - 80)
            canvas.box(
                Rect.around(court.centre_x, y, width + 32, 34), BLACK.faded(min(left, 0.55)), 17
            )
            canvas.text(
                text, court.centre_x, y, theme.BODY, GOLD.faded(left), Align.CENTRE, width + 1
            )


def _notches(data: Boss) -> Iterator[float]:
    """Give the share of the boss's health at which each later phase begins."""
    for index in range(1, len(data.phases)):
        yield sum(phase.hits for phase in data.phases[index:]) / data.hits


def _spot(edges: tuple[int, int, int, int], dx: int, dy: int, back: float) -> Spot:
    left, top, right, bottom = edges
    x, y = (left + right) / 2 - back * dx, (top + bottom) / 2 - back * dy
    return Spot(x / PIXEL, y / PIXEL, dx / PIXEL, dy / PIXEL)


def _chevron(canvas: Canvas, tip: Point, way: float, colour: Colour) -> None:
    for side in -40, 40:
        canvas.line(*tip, *polar(*tip, -12, way + side), colour, 3.5)
