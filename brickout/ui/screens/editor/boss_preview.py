"""Shows, over the editor's field, the groups that have a look, and a boss acting out its phases."""

from functools import lru_cache
from typing import NamedTuple

from brickout.games.breakout.attacks import WARNINGS
from brickout.games.breakout.level_round import STANDARD_FIELD
from brickout.i18n import N_, _
from brickout.levels.boss import Act, BossPhase, Step
from brickout.levels.course import course_of, offset_at
from brickout.levels.document import Document
from brickout.levels.model import Level
from brickout.levels.motion import TICK_RATE, Point
from brickout.ui import theme
from brickout.ui.art.figure import Figure, Mood, spots_at
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.outlines import between
from brickout.ui.rect import Rect
from brickout.ui.widgets.listing import SEPARATOR

PHASE_TICKS = 10 * TICK_RATE  # for which each phase is shown, while none is being edited
DOTS = 14  # on the line from an attacker to the paddle
ACTS = {
    Act.WAIT: (N_("Wait"), N_("Does nothing, with its targets open.")),
    Act.SHUT: (N_("Shut"), N_("Turns its targets into armour for a time.")),
    Act.THROW: (N_("Throw"), N_("Throws missiles at the paddle and beside it.")),
    Act.BEAM: (N_("Beam"), N_("Burns the place where the paddle was.")),
    Act.BLOW: (N_("Blow"), N_("Pushes the paddle away from a group.")),
    Act.PULL: (N_("Pull"), N_("Draws the paddle towards a group.")),
}


def heart_of(level: Level, phase: BossPhase) -> Point:
    """Give the place from which a phase's motion is shown, which is that of its first target."""
    return next(group.at for group in level.groups if group.name == phase.target[0])


class Shown(NamedTuple):
    """This is the moment of a level that the editor shows."""

    tick: int = 0
    has_figure: bool = True  # or else plain bricks stand for the looks, to be painted
    phase: BossPhase | None = None
    number: int = 0  # of that phase, from 0

    @classmethod
    def of(cls, document: Document, tick: int | None) -> "Shown":
        """Show the phase that is being edited or, while no group is, each phase in turn."""
        if document.phase:
            return cls(tick or 0, True, document.phase, document.chosen_phase or 0)
        if document.group or not document.phases:
            return cls(tick or 0, tick is not None or not document.group)
        turn, within = divmod(tick or 0, PHASE_TICKS)
        number = turn % len(document.phases)
        return cls(within, True, document.phases[number], number)

    @property
    def motion_tick(self) -> int:
        return self.tick * self.phase.speed // 100 if self.phase else self.tick

    @property
    def drift(self) -> Point:
        """Give the units by which the phase has carried the boss."""
        return offset_at(self.phase.motion if self.phase else (), self.motion_tick)

    @property
    def step(self) -> tuple[Step, float] | None:
        """Give the step of the script that is under way, and the share of its warning gone by."""
        script = self.phase.script if self.phase and self.tick else ()
        age = self.tick % (sum(WARNINGS[step.act] + step.ticks for step in script) or 1)
        for step in script:
            if age < WARNINGS[step.act] + step.ticks:
                return step, min(age / max(WARNINGS[step.act], 1), 1)
            age -= WARNINGS[step.act] + step.ticks
        return None


_figure_of = lru_cache(maxsize=1)(Figure)


def draw_figure(canvas: Canvas, level: Level, field: Rect, shown: Shown) -> None:
    """Draw a level's figure into the field, with the targets of one phase marked."""
    if not (level.boss or any(group.look for group in level.groups)):
        return
    course, scale = course_of(level), field.width / level.grid.width
    figure, spots = _figure_of(course), spots_at(course, shown.motion_tick, shown.drift)
    paddle = level.grid.width / 2, STANDARD_FIELD.paddle_top
    mood, attackers = Mood(shown.tick / TICK_RATE, paddle, paddle), []
    if level.boss and shown.phase:
        count, targets = len(level.boss.phases), course.rows_of(shown.phase.target)
        mood = mood._replace(weak=targets, targets=targets, anger=shown.number / max(count - 1, 1))
        words = [_("Boss, phase {number} of {count}").format(number=shown.number + 1, count=count)]
        if shown.step:
            step, warned = shown.step
            words.append(_(ACTS[step.act][0]))
            attackers = course.rows_of([step.source])
            mood = mood._replace(attacking=attackers, charge=warned)
            if step.act is Act.SHUT:
                mood = mood._replace(lid=warned, weak=targets if warned < 1 else ())
        y = field.y + (paddle[1] - 24) * scale
        canvas.text(SEPARATOR.join(words), field.x + theme.GAP, y, theme.CAPTION, theme.GOLD)
    with canvas.view(field.x, field.y, scale, clip=field):
        figure.draw(canvas, {row: spots[row] for row in figure.looks}, mood)
        for dot in range(2, DOTS) if attackers else ():
            place = between(spots[attackers[-1]][:2], paddle, dot / DOTS)
            canvas.disc(*place, 3.5 if dot / DOTS < mood.charge else 1.5, theme.DANGER)
