"""The editor's picture: its heading, the list of levels, the field, the palette and the buttons."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from brickout.games.breakout.capsules import CAPSULES
from brickout.games.campaign.trial import PAR_SEEDS
from brickout.i18n import N_, _, language, ngettext
from brickout.levels.checker import Finding, check
from brickout.levels.document import Brush, brushes_at
from brickout.levels.kinds import BRICKS, NO_BONUSES
from brickout.levels.model import Level
from brickout.levels.motion import TICK_RATE, Kind, Motion
from brickout.storage.set_file import SetFile
from brickout.text import plain
from brickout.ui import theme
from brickout.ui.art.palettes import Palette, brick_name, palette_of, world_of
from brickout.ui.art.thumbnail import draw_thumbnail
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input.actions import InputAction
from brickout.ui.rect import Rect
from brickout.ui.screens.editor import field, keys
from brickout.ui.screens.editor.bot_run import BotRun
from brickout.ui.screens.editor.field import AREA, Board, FieldView, Spot, Swatches
from brickout.ui.screens.editor.tools import BONUS_BRUSHES, BRICK_BRUSHES, PALETTE_COLUMNS, Tools
from brickout.ui.services import Services
from brickout.ui.theme import GAP, GAP_L, GAP_S, Hues
from brickout.ui.widgets import hud, listing, panels
from brickout.ui.widgets.button import Command, draw_button
from brickout.ui.widgets.menu import scrolled

BUTTON_HEIGHT, BUTTON_GAP = 32, 4
LIST = Rect(GAP_L, 107, 228, 310)
LIST_ROWS = 5
MOST_REMARKS = 2
FOOT = Rect(AREA.x, AREA.bottom - 30, AREA.width, 30)
SIDE = Rect(964, 69, 292, 603)
PALETTE = Rect(SIDE.x, 181, SIDE.width, 411)
SWATCH_WIDTH, SWATCHES_HEIGHT = 46, 130  # of one; of all the bricks, or all the bonuses
BRICKS_TOP, BONUSES_TOP, BRUSH_TOP = PALETTE.y + 28, PALETTE.y + 184, PALETTE.y + 322


def _stack(x: float, y: float, width: float, count: int) -> list[Rect]:
    height = count * (BUTTON_HEIGHT + BUTTON_GAP) - BUTTON_GAP
    return Rect(x, y, width, height).rows(count, BUTTON_GAP)


def _swatches(brushes: list[Brush], top: float) -> dict[Brush, Rect]:
    left = PALETTE.centre_x - PALETTE_COLUMNS * SWATCH_WIDTH / 2
    area = Rect(left, top, PALETTE_COLUMNS * SWATCH_WIDTH, SWATCHES_HEIGHT)
    return dict(zip(brushes, area.grid(PALETTE_COLUMNS, len(brushes)), strict=True))


SWATCHES = _swatches(BRICK_BRUSHES, BRICKS_TOP) | _swatches(BONUS_BRUSHES, BONUSES_TOP)
LEVEL_BUTTONS = (
    keys.DETAILS, keys.GRID, keys.ADD, keys.DUPLICATE, keys.MOVE_UP, keys.MOVE_DOWN, keys.DELETE
)  # fmt: skip
GROUP_BUTTONS = (
    keys.ADD_GROUP, keys.MOTION, keys.SHAPE, keys.BOSS, keys.WATCH, keys.DUPLICATE_GROUP,
    keys.DELETE_GROUP,
)  # fmt: skip
_BUTTON_GROUPS = (
    (
        (keys.ENLARGE, keys.UNDO, keys.REDO, keys.SAVE, keys.TEST),
        Rect(509, 18, SIDE.right - 509, BUTTON_HEIGHT).columns(5, GAP_S),
    ),
    (
        (keys.LEVELS, keys.GROUPS),
        Rect(LIST.x, SIDE.y, LIST.width, BUTTON_HEIGHT).columns(2, BUTTON_GAP),
    ),
    *(
        (each, _stack(LIST.x, 424, LIST.width, len(each)))
        for each in (LEVEL_BUTTONS, GROUP_BUTTONS)
    ),
    (
        (*keys.TOOLS, keys.MIRROR, keys.REFLECT),
        [half for row in _stack(*SIDE[:3], 3) for half in row.columns(2, BUTTON_GAP)],
    ),
    ((keys.BOT, keys.USE_PAR), _stack(SIDE.x, 604, SIDE.width, 2)),
)
BUTTONS = {action: rect for group in _BUTTON_GROUPS for action, rect in zip(*group, strict=True)}

KINDS = {
    Kind.SHUTTLE: (N_("Shuttle"), N_("Goes to a point and back, slowing at each end.")),
    Kind.SPIN: (N_("Spin"), N_("Each brick circles the group’s middle, as on a wheel.")),
    Kind.ORBIT: (N_("Orbit"), N_("The whole group keeps its shape, and circles a point.")),
    Kind.PATH: (N_("Path"), N_("Goes from point to point at one speed.")),
    Kind.CURVE: (N_("Curve"), N_("Winds through its points with no corners.")),
    Kind.MOVE: (N_("Move"), N_("Goes to a point, starting and stopping softly.")),
    Kind.DESCEND: (N_("Descend"), N_("Sinks at one speed.")),
    Kind.SWING: (N_("Swing"), N_("Turns to one side and the other, like a pendulum.")),
    Kind.WAIT: (N_("Wait"), N_("Stays where it is.")),
}


def findings_of(level: Level) -> list[Finding]:
    """Check a level, unless it was checked lately in this language."""
    return _findings_of(level, language())


@lru_cache(maxsize=32)
def _findings_of(level: Level, _language: str) -> list[Finding]:
    return check(level)


def par_of(level: Level) -> str:
    if level.par:
        return hud.clock(level.par)
    return _("{time} (estimated)").format(time=hud.clock(level.par_or_estimate))


def bot_report(run: BotRun) -> str:
    if run.running:
        message = _("The bot is playing game {number} of {games}…")
        return message.format(number=len(run.trials) + 1, games=PAR_SEEDS)
    if len(run.trials) < PAR_SEEDS:
        return _("The bot stopped before it had played all its games.")
    if run.par:
        message = _("The bot cleared {cleared} of {games} games, and proposes a par of {par}.")
        cleared = sum(trial.cleared for trial in run.trials)
        return message.format(cleared=cleared, games=PAR_SEEDS, par=hud.clock(run.par))
    left = min(trial.remaining for trial in run.trials)
    return ngettext(
        "The bot could not clear the level. At best, {count} brick was left.",
        "The bot could not clear the level. At best, {count} bricks were left.",
        left,
    ).format(count=left)


class View:
    """A view draws the editor. It changes nothing but how far its lists are scrolled."""

    def __init__(self, services: Services, work: SetFile, tools: Tools) -> None:
        self._services, self._work, self._tools = services, work, tools
        self._field, self._palette = FieldView(tools), Swatches()
        self._first_row = 0
        self._pointer: Spot | None = None
        self._previewed: tuple[object, float] = (None, 0)  # the motions, and when they set off

    def draw(
        self,
        canvas: Canvas,
        listed: list[Command],
        run: BotRun | None,
        pointer: Spot | None,
        under_panel: bool,
    ) -> None:
        """Draw the editor. The `pointer` is given while the mouse can hover over things."""
        services, tools, document = self._services, self._tools, self._work.document
        self._pointer, level, hues = pointer, document.level, services.hues
        palette = palette_of(world_of(level, document.index + 1), hues)
        commands = {command.action: command for command in listed}
        hidden = {*(LEVEL_BUTTONS if tools.lists_groups else GROUP_BUTTONS)}
        if tools.is_enlarged:
            hidden = {keys.LEVELS, keys.GROUPS, *LEVEL_BUTTONS, *GROUP_BUTTONS}
        elif not tools.can_enlarge:
            hidden.add(keys.ENLARGE)
        buttons = {action: rect for action, rect in BUTTONS.items() if action not in hidden}
        hovered = next((commands[each] for each in buttons if self._hovers(buttons[each])), None)
        self._draw_heading(canvas)
        if not tools.is_enlarged:
            (self._draw_groups if tools.lists_groups else self._draw_levels)(canvas, hues)
        tick = self._tick(under_panel or tools.watching)
        self._field.draw(
            canvas, palette, hues, findings_of(level), run.track if run else None, tick
        )
        if not under_panel:
            self._field.draw_cursor(canvas, palette, hues)
            _draw_cell_facts(canvas, tools)
            self._draw_palette(canvas, palette, hues)
        if run:
            _draw_bot_report(canvas, run)
        else:
            _draw_level_facts(canvas, level)
        self._draw_remarks(canvas, hovered)
        for action, rect in buttons.items():
            if not (under_panel and SIDE.contains(rect.x, rect.y)):
                command, label = commands[action], _label(action, run)
                command = command._replace(enabled=False, lit=False) if under_panel else command
                lit = command is hovered
                draw_button(canvas, services.audio, services.input, rect, command, lit, label)

    def _tick(self, moving: bool) -> int | None:
        """Give the preview's tick. It starts again whenever a motion or a phase is changed."""
        document, now = self._work.document, self._services.time
        own = [group.motion for group in document.level.groups]
        motions = moving and (document.index, document.phase, own)
        if motions != self._previewed[0]:
            self._previewed = motions, now
        return int((now - self._previewed[1]) * TICK_RATE) if moving else None

    def _hovers(self, rect: Rect) -> bool:
        return self._pointer is not None and rect.contains(*self._pointer)

    def _draw_heading(self, canvas: Canvas) -> None:
        work = self._work
        name = work.document.content.name or _("New set")
        canvas.box(Rect(GAP_L, 14, 5, 42), theme.GOLD if work.unsaved else theme.ACCENT, 2.5)
        x, room = GAP_L + GAP, BUTTONS[keys.ENLARGE].x - 2 * GAP_L - GAP
        canvas.text(name, x, 25, theme.STRONG, width=room)
        if not work.path:
            copy = _("A copy. Saving puts it among your own sets.")
            status = copy if work.source else _("Not saved yet")
        elif work.unsaved:
            status = _("{file} has unsaved changes")
        else:
            status = _("Saved as {file}") if work.fingerprint else _("{file} is not written yet")
        status = status.format(file=plain(work.path.name) if work.path else "")
        colour = theme.GOLD if work.unsaved else theme.MUTED
        canvas.text(status, x, 48, theme.SMALL, colour, width=room)

    def _rows(self, canvas: Canvas, current: int, count: int) -> Iterator[tuple[int, Rect]]:
        """Scroll the list to its current row, and draw the back of each row that it yields."""
        shown = min(LIST_ROWS, count)
        # A row shows on either side of the current one, so that clicks alone can reach all.
        first = self._first_row = scrolled(self._first_row, current, shown, count, margin=1)
        if shown < count:
            track = Rect(LIST.right + 4, LIST.y, 6, LIST.height)
            panels.draw_scroll_bar(canvas, track, first, shown, count)
        for index, row in zip(range(first, first + shown), LIST.rows(LIST_ROWS), strict=False):
            if index == current:
                canvas.box(row.inset(0, 1), theme.RAISED, GAP_S)
                canvas.box(_picture_in(row).inset(-2), theme.ACCENT, 3)
            elif self._hovers(row):
                canvas.box(row.inset(0, 1), theme.PANEL, GAP_S)
            yield index, row

    def _draw_levels(self, canvas: Canvas, hues: Hues) -> None:
        document = self._work.document
        for index, row in self._rows(canvas, document.index, document.count):
            level = document.content.pages[index].level
            draw_thumbnail(canvas, level, _picture_in(row), hues, index + 1)
            place = _("{number} of {count}").format(number=index + 1, count=document.count)
            name = listing.level_name(level.name, index + 1)
            _draw_captions(canvas, row, name, place, index == document.index)
            if findings := findings_of(level):
                field.draw_mark(canvas, findings[0].problem, row.right - 14, row.y + 42, 7)
            canvas.clickable(row, partial(document.show, index))

    def _draw_groups(self, canvas: Canvas, hues: Hues) -> None:
        document, level = self._work.document, self._work.document.level
        layers, blank = [None, *range(len(level.groups))], level.grid.blank
        for index, row in self._rows(canvas, layers.index(document.chosen), len(layers)):
            if index:
                group = level.groups[index - 1]
                alone = replace(level, bricks=blank, bonuses=NO_BONUSES, groups=(group,), boss=None)
                name, about = group.name, summary_of(group.motion)
            else:
                alone = replace(level, groups=(), boss=None)
                name, about = _("Still bricks"), listing.level_name(level.name, document.index + 1)
            draw_thumbnail(canvas, alone, _picture_in(row), hues, document.index + 1)
            _draw_captions(canvas, row, name, about, layers[index] == document.chosen)
            canvas.clickable(row, partial(self._tools.choose_group, layers[index]))
        if not level.groups:
            text = _(
                "A group is a set of bricks that move together. Add one, paint "
                "its bricks and give it a motion."
            )
            canvas.paragraph(
                text, LIST.x + 6, LIST.y + 76, LIST.width - 12, theme.SMALL, theme.MUTED
            )

    def _draw_remarks(self, canvas: Canvas, hovered: Command | None) -> None:
        """Say what the button under the mouse does, or else what the checker found."""
        x, y, room = AREA.x + GAP_L + 2, AREA.bottom + 20, AREA.width - GAP_L
        if hovered:
            canvas.paragraph(hovered.note, AREA.x, y - 11, AREA.width, theme.SMALL, theme.ACCENT)
            return
        findings = findings_of(self._work.document.level)
        for finding in findings[:MOST_REMARKS]:
            field.draw_mark(canvas, finding.problem, AREA.x + 9, y, 9)
            canvas.text(finding.message, x, y, theme.SMALL, width=room)
            y += theme.SMALL.line_height
        if not findings:
            canvas.text("✓", AREA.x + 9, y, theme.CAPTION, theme.GOOD, Align.CENTRE)
            text = _("Every brick can be reached, and every bonus can drop.")
            canvas.text(text, x, y, theme.SMALL, theme.MUTED, width=room)

    def _draw_palette(self, canvas: Canvas, palette: Palette, hues: Hues) -> None:
        tools = self._tools
        if tools.in_palette:
            canvas.box(PALETTE.inset(-2), theme.ACCENT, theme.RADIUS + 2)
        panels.draw_panel(canvas, PALETTE)
        x, room = PALETTE.x + 10, PALETTE.width - 20
        canvas.text(_("Bricks").upper(), x, BRICKS_TOP - 12, theme.CAPTION, theme.MUTED)
        canvas.text(_("Bonus capsules").upper(), x, BONUSES_TOP - 12, theme.CAPTION, theme.MUTED)
        placed = (
            (n, brush, rect.inset(2), 255) for n, (brush, rect) in enumerate(SWATCHES.items())
        )
        self._palette.draw(canvas, SWATCHES, lambda: placed, palette, hues)
        described = tools.brush
        for brush, rect in SWATCHES.items():
            canvas.clickable(rect, partial(tools.take, brush))
            if self._hovers(rect):
                described = brush
                canvas.box(rect, theme.MUTED, 5, outline=1.5)
        canvas.box(SWATCHES[tools.brush].inset(-1), theme.WHITE, 6, outline=2)
        name, description = _describe(described)
        canvas.box(Rect(x, BRUSH_TOP, room, 1), theme.LINE)
        canvas.text(name, x, BRUSH_TOP + 18, theme.CAPTION, theme.ACCENT, width=room)
        canvas.paragraph(description, x, BRUSH_TOP + 32, room, theme.SMALL, theme.MUTED)


def _label(action: InputAction, run: BotRun | None) -> str:
    if action is keys.BOT and run:
        return _("Stop the bot") if run.running else _("Hide the bot’s track")
    return ""


def summary_of(motion: Motion) -> str:
    kinds = dict.fromkeys(part.kind for line in motion for part in line.parts)
    return ", ".join(_(KINDS[kind][0]) for kind in kinds) or _("No motion")


def _picture_in(row: Rect) -> Rect:
    return Rect(row.x + 6, row.y + 7, 74, row.height - 14)


def _draw_captions(canvas: Canvas, row: Rect, name: str, about: str, current: bool) -> None:
    x = _picture_in(row).right + 10
    ink, room = theme.TEXT if current else theme.MUTED, row.right - x - 6
    canvas.text(name, x, row.y + 21, theme.CAPTION, ink, width=room)
    canvas.text(about, x, row.y + 42, theme.SMALL, theme.MUTED, width=room)


def _draw_bot_report(canvas: Canvas, run: BotRun) -> None:
    canvas.fill(FOOT, theme.RAISED)
    ink = theme.TEXT if run.running else theme.GOOD if run.par else theme.GOLD
    canvas.text(bot_report(run), FOOT.centre_x, FOOT.centre_y, theme.SMALL, ink, Align.CENTRE)
    if run.running:
        share = (len(run.trials) + 0.5) / PAR_SEEDS
        hud.draw_meter(canvas, FOOT._replace(height=3), share, theme.ACCENT)


def _draw_cell_facts(canvas: Canvas, tools: Tools) -> None:
    """Say under the grid where the cursor is, what is there, and which group is being painted."""
    document, (column, row) = tools.document, tools.cursor
    layer, cells = document.layer, Board.of(tools).cells
    facts = [document.group.name] if document.group else []
    facts.append(_("Row {row}, column {column}").format(row=row + 1, column=column + 1))
    facts += [_describe(brush)[0] for brush in brushes_at(layer, tools.cell)]
    text, y = listing.SEPARATOR.join(facts), cells.bottom + 20
    canvas.text(text, cells.centre_x, y, theme.SMALL, theme.MUTED, Align.CENTRE, cells.width)


def _draw_level_facts(canvas: Canvas, level: Level) -> None:
    bricks = ngettext("{count} brick to break", "{count} bricks to break", level.to_break)
    par = _("Par {time}").format(time=par_of(level))
    for text, x, align in (
        (bricks.format(count=level.to_break), FOOT.x + GAP, Align.LEFT),
        (par, FOOT.right - GAP, Align.RIGHT),
    ):
        canvas.text(text, x, FOOT.centre_y, theme.SMALL, theme.MUTED, align)


def _describe(brush: Brush) -> tuple[str, str]:
    if brush.bonus:
        effect = CAPSULES[brush.kind]
        return _(effect.title), _(effect.description)
    return brick_name(brush.kind), _(BRICKS[brush.kind].family.description)
