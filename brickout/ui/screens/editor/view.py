"""The editor's picture: its heading, the list of levels, the field, the palette and the buttons."""

from functools import lru_cache, partial
from typing import TYPE_CHECKING

import arcade
from PIL import Image

from brickout.games.breakout.capsules import CAPSULES
from brickout.games.campaign.trial import PAR_SEEDS
from brickout.i18n import _, ngettext
from brickout.levels.checker import check
from brickout.levels.document import Brush
from brickout.levels.kinds import BONUSES, BRICKS
from brickout.levels.model import EMPTY, Level, estimated_par
from brickout.text import plain
from brickout.ui import theme
from brickout.ui.art.palettes import Palette, brick_name, palette_of, world_of
from brickout.ui.art.thumbnail import draw_thumbnail
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input.actions import InputAction
from brickout.ui.rect import Rect
from brickout.ui.screens.editor import field, keys
from brickout.ui.screens.editor.bot_run import BotRun
from brickout.ui.screens.editor.field import FIELD, GRID, Swatches
from brickout.ui.screens.editor.tools import BONUS_BRUSHES, BRICK_BRUSHES, PALETTE_COLUMNS, Tools
from brickout.ui.theme import GAP, GAP_L, GAP_S, Hues
from brickout.ui.widgets import hud, listing, panels
from brickout.ui.widgets.button import Command, draw_button

if TYPE_CHECKING:
    from brickout.ui.screens.editor.screen import EditorScreen

BUTTON_HEIGHT, BUTTON_GAP = 32, 4
LEVELS = Rect(GAP_L, 69, 228, 372)
LEVELS_SHOWN = 6
FOOT = Rect(FIELD.x, FIELD.bottom - 30, FIELD.width, 30)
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
_BUTTON_GROUPS = (
    (
        (keys.UNDO, keys.REDO, keys.SAVE, keys.TEST),
        Rect(660, 18, SIDE.right - 660, BUTTON_HEIGHT).columns(4, GAP_S),
    ),
    (
        (keys.DETAILS, keys.ADD, keys.DUPLICATE, keys.MOVE_UP, keys.MOVE_DOWN, keys.DELETE),
        _stack(LEVELS.x, 460, LEVELS.width, 6),
    ),
    (
        (*keys.TOOLS, keys.MIRROR, keys.REFLECT),
        [half for row in _stack(*SIDE[:3], 3) for half in row.columns(2, BUTTON_GAP)],
    ),
    ((keys.BOT, keys.USE_PAR), _stack(SIDE.x, 604, SIDE.width, 2)),
)
BUTTONS = {action: rect for group in _BUTTON_GROUPS for action, rect in zip(*group, strict=True)}

findings_of = lru_cache(maxsize=32)(check)


def par_of(level: Level) -> str:
    if level.par:
        return hud.clock(level.par)
    return _("{time} (estimated)").format(time=hud.clock(estimated_par(level.bricks)))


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
    def __init__(self, editor: "EditorScreen") -> None:
        self._editor = editor
        self._cells, self._palette = Swatches(), Swatches()
        self._first_level = 0
        self._track: tuple[Image.Image, arcade.Texture] | None = None

    def draw(self, canvas: Canvas) -> None:
        editor = self._editor
        document, hues = editor.document, editor.services.hues
        palette = palette_of(world_of(document.level, document.index + 1), hues)
        commands = {command.action: command for command in editor.commands()}
        hovered = next((commands[each] for each in BUTTONS if self._hovers(BUTTONS[each])), None)
        self._draw_heading(canvas)
        self._draw_levels(canvas, hues)
        self._draw_field(canvas, palette, hues)
        self._draw_remarks(canvas, hovered)
        self._draw_palette(canvas, palette, hues)
        for action, rect in BUTTONS.items():
            command = commands[action]
            draw_button(
                canvas,
                editor.services.audio,
                editor.services.input,
                rect,
                command,
                command is hovered,
                self._label(action),
            )

    def _hovers(self, rect: Rect) -> bool:
        editor = self._editor
        free = editor.nav.top is editor and editor.pointing and not editor.tools.held
        return free and rect.contains(*editor.pointer)

    def _label(self, action: InputAction) -> str:
        if action is keys.BOT and (run := self._editor.bot_run):
            return _("Stop the bot") if run.running else _("Hide the bot’s track")
        return ""

    def _draw_heading(self, canvas: Canvas) -> None:
        work = self._editor.work
        name = work.document.content.name or _("New set")
        canvas.box(Rect(GAP_L, 14, 5, 42), theme.GOLD if work.unsaved else theme.ACCENT, 2.5)
        x, room = GAP_L + GAP, BUTTONS[keys.UNDO].x - 2 * GAP_L - GAP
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

    def _draw_levels(self, canvas: Canvas, hues: Hues) -> None:
        document = self._editor.document
        shown = min(LEVELS_SHOWN, document.count)
        # A level shows on either side of the current one, so that clicks alone can reach all.
        first = min(max(self._first_level, document.index + 2 - shown), document.index - 1)
        first = self._first_level = min(max(first, 0), document.count - shown)
        for index, row in zip(range(first, first + shown), LEVELS.rows(LEVELS_SHOWN), strict=False):
            level, current = document.content.pages[index].level, index == document.index
            if current or self._hovers(row):
                canvas.box(row.inset(0, 1), theme.RAISED if current else theme.PANEL, GAP_S)
            picture = Rect(row.x + 6, row.y + 7, 74, row.height - 14)
            if current:
                canvas.box(picture.inset(-2), theme.ACCENT, 3)
            draw_thumbnail(canvas, level, picture, hues, index + 1)
            x, room = picture.right + 10, row.right - picture.right - GAP
            place = _("{number} of {count}").format(number=index + 1, count=document.count)
            ink = theme.TEXT if current else theme.MUTED
            name = listing.level_name(level.name, index + 1)
            canvas.text(name, x, row.y + 21, theme.CAPTION, ink, width=room)
            canvas.text(place, x, row.y + 42, theme.SMALL, theme.MUTED, width=room)
            if findings := findings_of(level):
                field.draw_mark(canvas, findings[0].problem, row.right - 14, row.y + 42, 7)
            canvas.clickable(row, partial(document.show, index))
        if shown < document.count:
            track = Rect(LEVELS.right + 4, LEVELS.y, 6, LEVELS.height)
            panels.draw_scroll_bar(canvas, track, first, shown, document.count)

    def _draw_field(self, canvas: Canvas, palette: Palette, hues: Hues) -> None:
        editor = self._editor
        level, tools, run = editor.document.level, editor.tools, editor.bot_run
        field.draw_ground(canvas, palette, editor.document.mirrored)
        self._cells.draw(canvas, field.placed_cells(level, tools.brush.bonus), palette, hues)
        if run and run.track:
            if not self._track or self._track[0] is not run.track:
                self._track = run.track, field.track_texture(run.track)
            canvas.picture(self._track[1], FIELD)
        field.draw_findings(canvas, findings_of(level))
        field.draw_cursor(canvas, tools, field.brush_texture(tools.brush, palette, hues))
        if run:
            _draw_bot_report(canvas, run)
        else:
            _draw_facts(canvas, level, tools)

    def _draw_remarks(self, canvas: Canvas, hovered: Command | None) -> None:
        """Under the field: what the button under the mouse does, or else the checker's verdict."""
        x, y, room = FIELD.x + GAP_L + 2, FIELD.bottom + 20, FIELD.width - GAP_L
        if hovered:
            canvas.paragraph(hovered.note, FIELD.x, y - 11, FIELD.width, theme.SMALL, theme.ACCENT)
            return
        findings = findings_of(self._editor.document.level)
        for finding in findings:
            field.draw_mark(canvas, finding.problem, FIELD.x + 9, y, 9)
            canvas.text(finding.message, x, y, theme.SMALL, width=room)
            y += theme.SMALL.line_height
        if not findings:
            canvas.text("✓", FIELD.x + 9, y, theme.CAPTION, theme.GOOD, Align.CENTRE)
            text = _("Every brick can be reached, and every bonus can drop.")
            canvas.text(text, x, y, theme.SMALL, theme.MUTED, width=room)

    def _draw_palette(self, canvas: Canvas, palette: Palette, hues: Hues) -> None:
        tools = self._editor.tools
        if tools.in_palette:
            canvas.box(PALETTE.inset(-2), theme.ACCENT, theme.RADIUS + 2)
        panels.draw_panel(canvas, PALETTE)
        x, room = PALETTE.x + 10, PALETTE.width - 20
        canvas.text(_("Bricks").upper(), x, BRICKS_TOP - 12, theme.CAPTION, theme.MUTED)
        canvas.text(_("Bonus capsules").upper(), x, BONUSES_TOP - 12, theme.CAPTION, theme.MUTED)
        placed = ((brush, rect.inset(2)) for brush, rect in SWATCHES.items())
        self._palette.draw(canvas, placed, palette, hues)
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


def _draw_bot_report(canvas: Canvas, run: BotRun) -> None:
    canvas.fill(FOOT, theme.RAISED)
    ink = theme.TEXT if run.running else theme.GOOD if run.par else theme.GOLD
    canvas.text(bot_report(run), FOOT.centre_x, FOOT.centre_y, theme.SMALL, ink, Align.CENTRE)
    if run.running:
        share = (len(run.trials) + 0.5) / PAR_SEEDS
        hud.draw_meter(canvas, FOOT._replace(height=3), share, theme.ACCENT)


def _draw_facts(canvas: Canvas, level: Level, tools: Tools) -> None:
    """Of the cell at the cursor, under the grid; of the level, at the foot of the field."""
    column, row = tools.cursor
    place = _("Row {row}, column {column}").format(row=row + 1, column=column + 1)
    inside = Brush(level.bricks[tools.cell]), Brush(level.bonuses[tools.cell], bonus=True)
    names = [_describe(brush)[0] for brush in inside if brush.char != EMPTY]
    bricks = ngettext("{count} brick to break", "{count} bricks to break", level.to_break)
    par = _("Par {time}").format(time=par_of(level))
    for text, x, y, align in (
        (listing.SEPARATOR.join([place, *names]), GRID.centre_x, GRID.bottom + 20, Align.CENTRE),
        (bricks.format(count=level.to_break), FOOT.x + GAP, FOOT.centre_y, Align.LEFT),
        (par, FOOT.right - GAP, FOOT.centre_y, Align.RIGHT),
    ):
        canvas.text(text, x, y, theme.SMALL, theme.MUTED, align)


def _describe(brush: Brush) -> tuple[str, str]:
    if brush.bonus:
        effect = CAPSULES[BONUSES[brush.char]]
        return _(effect.title), _(effect.description)
    return brick_name(brush.char), _(BRICKS[brush.char].family.description)
