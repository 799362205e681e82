"""The panels in which a group's or a phase's motion is built: its parts, a new one, and one."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise, product
from typing import Any

from brickout.i18n import _
from brickout.levels.course import faults_of, offset_after
from brickout.levels.document import brought_forward, spliced
from brickout.levels.motion import (
    MAX_DEGREES,
    MAX_LEGS,
    MAX_LENGTH,
    MAX_LINES,
    MAX_PARTS,
    MAX_TIMES,
    TICK_RATE,
    Kind,
    Line,
    Motion,
    Part,
    Point,
)
from brickout.levels.notation import EXAMPLES, read_motion
from brickout.ui import theme
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.screens.editor.boss_preview import heart_of
from brickout.ui.screens.editor.field import Board, Spot
from brickout.ui.screens.editor.panel import EditorContext, Scale, in_seconds
from brickout.ui.screens.editor.shape_panels import LONGEST, SNAP, GroupPanel, snapped
from brickout.ui.screens.editor.view import KINDS
from brickout.ui.widgets.menu import Item

LENGTH = Scale(-MAX_LENGTH, MAX_LENGTH, SNAP)
NEAR = 18  # pixels from a point within which a press takes hold of it


def with_parts(motion: Motion, line: int, parts: Sequence[Part]) -> Motion:
    """Give one line other parts. It may be a new last line, and it goes if it has none."""
    times = motion[line].times if line < len(motion) else None
    return spliced(motion, line, Line(tuple(parts), times) if parts else None)


class MoverPanel(GroupPanel):
    """A panel of this kind is about the motion of the chosen phase, or else the chosen group."""

    @property
    def has_subject(self) -> bool:
        return bool(self.document.phase) or super().has_subject

    @property
    def motion(self) -> Motion:
        return (self.document.phase or self.group).motion

    def set_motion(self, motion: Motion) -> None:
        self.document.adjust(self.document.with_motion(motion))

    def grab(self, spot: Spot) -> Callable[[Spot], object] | None:
        return None if self.document.phase else super().grab(spot)


class MotionPanel(MoverPanel):
    """This panel lists the parts of a motion, line by line."""

    @property
    def title(self) -> str:
        if self.document.phase:
            return _("Motion of the boss")
        return _("Motion of {name}").format(name=self.group.name)

    def items(self) -> Sequence[Item]:
        motion, items = self.motion, []
        for index, line in enumerate(motion):
            for number, part in enumerate(line.parts):
                name, note = map(_, KINDS[part.kind])
                label = f"      → {name}" if number else f"{index + 1}   {name}"
                edit = self.opener(PartPanel, index, number)
                items.append(Item(label, edit, in_seconds(part.ticks), note=note))
            if len(line.parts) < MAX_PARTS:
                note = _("Add a part that begins where this line ends.")
                items.append(
                    Item("      + " + _("Then…"), self.opener(KindPanel, index), note=note)
                )
            items.append(self._times(index))
        if len(motion) < MAX_LINES:
            label = _("At the same time…") if motion else _("Add a motion…")
            note = _("Begin a new line. Lines run together, and their movements add up.")
            items.append(Item(f"+   {label}", self.opener(KindPanel, len(motion)), note=note))
        return items

    def _times(self, index: int) -> Item:
        line = self.motion[index]

        def change(times: int) -> None:
            self.set_motion(spliced(self.motion, index, replace(line, times=times or None)))

        note = _("At 0, a line repeats for ever if it comes back, and else runs once.")
        item = self.number(_("Times"), line.times or 0, Scale(0, MAX_TIMES), change, note)
        unless_told = _("Once") if any(offset_after(line.parts)) else _("For ever")
        return replace(
            item, label=f"      {item.label}", value=item.value if line.times else unless_told
        )


class KindPanel(MoverPanel):
    """This panel offers each kind of part, to add to the end of a line."""

    def __init__(self, context: EditorContext, line: int) -> None:
        super().__init__(context)
        self._line = line

    @property
    def title(self) -> str:
        return _("Add a part")

    @property
    def has_subject(self) -> bool:
        return super().has_subject and self._line <= len(self.motion)

    def items(self) -> Sequence[Item]:
        return [
            Item(_(name), partial(self._add, kind), note=_(note))
            for kind, (name, note) in KINDS.items()
            if not (self.document.phase and kind.turns_bricks)
        ]

    def _add(self, kind: Kind) -> None:
        """End the line with the example of a kind, turned and shrunk to fit the field."""
        document, motion, line = self.document, self.motion, self._line
        part = next(read_motion(EXAMPLES[kind]))[1].parts[0]
        before = motion[line].parts if line < len(motion) else ()
        downs, tries = (1,) if kind is Kind.DESCEND else (1, -1), []
        for share, down, across in product((1, 2, 4), downs, (1, -1)):
            legs = tuple((across * x // share, down * y // share) for x, y in part.legs)
            parts = [*before, replace(part, legs=legs)]
            tries.append(document.with_motion(with_parts(motion, line, parts)))
        faults = len([*faults_of(document.level)])
        document.adjust(
            next((each for each in tries if len([*faults_of(each)]) <= faults), tries[0])
        )
        self.nav.leave(self, PartPanel(self.context, line, len(before)))


class PartPanel(MoverPanel):
    """This panel sets one part's time, angle and points. The mouse can drag the points."""

    def __init__(self, context: EditorContext, line: int, number: int) -> None:
        super().__init__(context)
        self._line, self._number = line, number
        self._point = 0  # the one that the rows are about

    @property
    def title(self) -> str:
        return _(KINDS[self.part.kind][0])

    @property
    def has_subject(self) -> bool:
        exists = super().has_subject and self._line < len(self.motion)
        return exists and self._number < len(self.parts)

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.motion[self._line].parts

    @property
    def part(self) -> Part:
        return self.parts[self._number]

    @property
    def points(self) -> list[Point]:
        """List the ends of the legs, as offsets from where the part begins."""
        return list(accumulate(self.part.legs, lambda a, b: (a[0] + b[0], a[1] + b[1])))

    @property
    def point_index(self) -> int:
        return min(self._point, len(self.part.legs) - 1)

    def items(self) -> Sequence[Item]:
        part = self.part
        time = Scale(1, LONGEST, TICK_RATE // (4 if part.ticks < 10 * TICK_RATE else 1), TICK_RATE)
        note = _(KINDS[part.kind][1])
        items = [self.number(_("Time"), part.ticks, time, lambda to: self._change(ticks=to), note)]
        if part.kind.has_angle:
            angle = Scale(-MAX_DEGREES, MAX_DEGREES, 5 if part.kind is Kind.SWING else 15)
            items.append(
                self.number(
                    _("Degrees"), part.degrees, angle,
                    lambda to: self._change(degrees=to), _("Clockwise, unless it is negative."),
                )
            )  # fmt: skip
        if part.legs:
            items += self._point_items()
        if part.kind not in (Kind.WAIT, Kind.DESCEND):
            items.append(Item(_("The other way"), self._reverse))
        if self._number:
            items.append(Item(_("Do it earlier"), self._bring_forward))
        return [*items, Item(_("Remove this part"), self._remove)]

    def _point_items(self) -> list[Item]:
        kind, points, index = self.part.kind, self.points, self.point_index
        (x, y), put = points[index], partial(self._put_point, index)
        note = _("Pixels from where the part begins. You can also drag the point on the field.")
        across = self.number(_("Across"), x, LENGTH, lambda to: put(to, y), note)
        down = self.number(_("Downward"), y, LENGTH, lambda to: put(x, to), note)
        if kind.most_legs == 1:
            return [down] if kind is Kind.DESCEND else [across, down]
        choose = self.number(
            _("Point"), index + 1, Scale(1, len(points)), self._choose_point,
            _("Drag a point on the field, or press anywhere else to add one after this."),
        )  # fmt: skip
        optional = (
            (_("Add a point"), self._add_point, len(points) < MAX_LEGS),
            (
                _("Remove the point"),
                lambda: self._set_points(points[:index] + points[index + 1 :]),
                len(points) > 1,
            ),
            (
                _("Come back to the start"),
                lambda: self._set_points([*points, (0, 0)]),
                any(points[-1]) and len(points) < MAX_LEGS,
            ),
        )
        return [
            choose,
            across,
            down,
            *(Item(label, run) for label, run, applies in optional if applies),
        ]

    def draw_handles(self, canvas: Canvas, board: Board) -> None:
        left, top = self._origin()
        for index, (x, y) in enumerate(self.points):
            spot = board.to_canvas(left + x, top + y)
            if board.field.inset(-1).contains(*spot):
                canvas.disc(*spot, 11, theme.FIELD)
                canvas.disc(*spot, 9.5, theme.GOLD if index == self.point_index else theme.WHITE)
                if self.part.kind.most_legs > 1:
                    style = theme.CAPTION._replace(size=12)
                    canvas.text(str(index + 1), *spot, style, theme.FIELD, Align.CENTRE)

    def grab(self, spot: Spot) -> Callable[[Spot], object] | None:
        if not (points := self.points):
            return super().grab(spot)
        left, top = self._origin()
        distances = [math.dist(point, (spot[0] - left, spot[1] - top)) for point in points]
        if min(distances) > NEAR and len(points) < self.part.kind.most_legs:
            self._add_point()
        else:
            self._point = distances.index(min(distances))

        def drag(to: Spot) -> None:
            self._put_point(self.point_index, snapped(to[0] - left), snapped(to[1] - top))

        drag(spot)
        return drag

    def _origin(self) -> Point:
        """Find where the part begins, if the other lines stand still."""
        level, phase = self.document.level, self.document.phase
        left, top = heart_of(level, phase) if phase else self.group.pivot or self.group.at
        x, y = offset_after(self.parts[: self._number])
        return left + x, top + y

    def _choose_point(self, number: int) -> None:
        self._point = number - 1

    def _put_point(self, index: int, x: int, y: int) -> None:
        points = self.points
        points[index] = (0, max(y, 0)) if self.part.kind is Kind.DESCEND else (x, y)
        self._set_points(points)

    def _add_point(self) -> None:
        """Put a point after the chosen one: halfway to the next, or a little further on."""
        points, index = self.points, self.point_index
        (x, y), (next_x, next_y) = (
            points[index],
            [*points, (points[-1][0] + 80, points[-1][1])][index + 1],
        )
        points.insert(index + 1, (snapped((x + next_x) / 2), snapped((y + next_y) / 2)))
        self._set_points(points)
        self._point = index + 1

    def _set_points(self, points: list[Point]) -> None:
        legs = ((b[0] - a[0], b[1] - a[1]) for a, b in pairwise([(0, 0), *points]))
        self._change(legs=tuple((LENGTH.clamp(x), LENGTH.clamp(y)) for x, y in legs))

    def _reverse(self) -> None:
        part = self.part
        if part.kind.has_angle:
            self._change(degrees=-part.degrees)
        else:
            self._change(legs=tuple((-x, -y) for x, y in reversed(part.legs)))

    def _change(self, **fields: Any) -> None:
        self._set_parts(spliced(self.parts, self._number, replace(self.part, **fields)))

    def _bring_forward(self) -> None:
        self._set_parts(brought_forward(self.parts, self._number))
        self._number -= 1

    def _remove(self) -> None:
        self.document.end_stroke()
        self._set_parts(spliced(self.parts, self._number))
        self.nav.pop()

    def _set_parts(self, parts: Sequence[Part]) -> None:
        self.set_motion(with_parts(self.motion, self._line, parts))
