"""Shows, over the editor's field, the groups that have a look, and a boss's phases in turn."""

from brickout.core.headings import PIXEL
from brickout.i18n import _
from brickout.levels.course import course_of, offset_at
from brickout.levels.model import Level
from brickout.levels.motion import TICK_RATE, Point
from brickout.ui import theme
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.rect import Rect
from brickout.ui.scenes.breakout.figure import Figure, Mood, Spot

PHASE_TICKS = 10 * TICK_RATE  # for which each phase is shown


def phase_at(level: Level, tick: int | None) -> int:
    return (tick or 0) // PHASE_TICKS % len(level.boss.phases) if level.boss else 0


def drift_at(level: Level, tick: int | None) -> Point:
    """Give the units by which the phase on show has carried the boss."""
    if not (level.boss and tick):
        return 0, 0
    return offset_at(level.boss.phases[phase_at(level, tick)].motion, tick % PHASE_TICKS)


class BossPreview:
    """This draws a level's figure, with the targets of one phase marked."""

    def __init__(self) -> None:
        self._made: tuple[Level, Figure] | None = None

    def draw(
        self, canvas: Canvas, level: Level, field: Rect, bricks: list[Rect], tick: int | None
    ) -> None:
        """Draw into the field, given the place of each moving brick on the canvas."""
        if not (level.boss or any(group.look for group in level.groups)):
            return
        if not self._made or self._made[0] is not level:
            self._made = level, Figure(level)
        course, scale = course_of(level), field.width / level.grid.width
        ways = ((course.places((tick or 0) + 1) - course.places(tick or 0)).T / PIXEL).tolist()
        spots = {
            row: Spot((rect.centre_x - field.x) / scale, (rect.centre_y - field.y) / scale, *way)
            for row, (rect, way) in enumerate(zip(bricks, ways, strict=True))
            if row in self._made[1].looks
        }
        paddle = level.grid.width / 2, field.height / scale
        mood = Mood((tick or 0) / TICK_RATE, paddle, paddle)
        if boss := level.boss:
            index, count = phase_at(level, tick), len(boss.phases)
            weak = course.rows_of(boss.phases[index].target)
            mood = mood._replace(weak=weak, anger=index / max(count - 1, 1))
            caption = _("Boss, phase {number} of {count}").format(number=index + 1, count=count)
            canvas.text(caption, field.x + 12, field.bottom - 16, theme.CAPTION, theme.GOLD)
        with canvas.view(field.x, field.y, scale, clip=field):
            self._made[1].draw(canvas, spots, mood)
