"""The editor's screen: what each key, button and move of the mouse does."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from brickout.errors import BrickoutError
from brickout.games.catalogue import GAMES
from brickout.i18n import _
from brickout.levels.course import faults_of
from brickout.levels.document import Place
from brickout.levels.model import Level, LevelSet
from brickout.storage.drafts import Draft, DraftKeeper, find_drafts, remove_draft
from brickout.storage.set_file import SetFile
from brickout.ui.art.palettes import world_of
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Control, Handler, Handlers
from brickout.ui.screens.editor import keys, saving
from brickout.ui.screens.editor.boss_panels import BossPanel
from brickout.ui.screens.editor.bot_run import BotRun
from brickout.ui.screens.editor.dialogs import CommandList, Details
from brickout.ui.screens.editor.field import Board
from brickout.ui.screens.editor.motion_panels import MotionPanel
from brickout.ui.screens.editor.panel import EditorContext, Panel
from brickout.ui.screens.editor.shape_panels import GridPanel, ShapePanel
from brickout.ui.screens.editor.tools import Tools
from brickout.ui.screens.editor.view import LIST, View
from brickout.ui.screens.game import try_game
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.screens.play import new_setup
from brickout.ui.services import Services
from brickout.ui.sound import sounds
from brickout.ui.widgets.button import Command

DRAFT_PERIOD = 1.0  # seconds between two writes of the draft, at least
SHIFT_KEYS = ("LSHIFT", "RSHIFT")


def open_editor(nav: Navigator, services: Services, work: SetFile | None = None) -> None:
    """Edit a set, or else a new one. Drafts of that set, or else of any, are offered first."""
    editor = EditorScreen(nav, services, work or SetFile.new())
    nav.push(editor)
    drafts, faults = find_drafts(services.folders.drafts)
    for fault in faults:
        services.notices.warn(fault)

    def recover(draft: Draft) -> None:
        recovered = EditorScreen(nav, services, draft.work)
        nav.leave(editor, recovered)
        if recovered.keep_draft():
            remove_draft(draft.path)

    source = work and work.source
    offered = [draft for draft in drafts if not source or draft.work.source == source]
    saving.offer_drafts(nav, services, offered, recover)


class EditorScreen(Screen):
    """This screen edits one set, and keeps a draft of it until it is saved."""

    def __init__(self, nav: Navigator, services: Services, work: SetFile) -> None:
        super().__init__(nav, services)
        self.work = work
        self.document = work.document
        self.tools = Tools(self.document)
        self.bot_run: BotRun | None = None
        self.pointer = (-1.0, -1.0)
        self.pointing = False  # the mouse moved since the cursor last did by key
        self._view = View(services, work, self.tools)
        self._drafts = DraftKeeper(services.folders.drafts)
        self._draft_due = 0.0
        self._leaving: Screen | None = None  # the question, so that it is not asked twice over

    def commands(self) -> list[Command]:
        nav, services, document, tools = self.nav, self.services, self.document, self.tools
        run = self.bot_run
        has_before, has_after = document.index > 0, document.index < document.count - 1
        proposed = bool(run and run.par and run.par != document.level.par)
        tool_notes = (
            _("Lay the brush on each cell that you drag over. The right button always erases."),
            _("Remove bricks with their bonuses, or only bonuses while the brush is a bonus."),
            _("Lay the brush on a cell and on all like cells that are joined to it."),
            _("Take the brush from a cell. The middle button always does this."),
        )
        return [
            Command(
                keys.TEST, partial(self._test, document.level),
                _("Play this level. No save or score is touched."),
            ),
            Command(
                keys.SAVE, partial(self._save, saving.save), _("Write the whole set to its file.")
            ),
            Command(
                keys.SAVE_AS, partial(self._save, saving.save_as),
                _("Write the set to a new file among your own sets."),
            ),
            Command(
                keys.UNDO, self._undo, _("Take back the last stroke or change."),
                document.can_undo, repeats=True,
            ),
            Command(
                keys.REDO, document.redo, _("Make again the change that was taken back."),
                document.can_redo, repeats=True,
            ),
            *(
                Command(tool, partial(tools.choose, tool), note, lit=tool is tools.tool)
                for tool, note in zip(keys.TOOLS, tool_notes, strict=True)
            ),
            Command(
                keys.MIRROR, tools.toggle_mirror,
                _("While this is on, all that you draw is drawn on both sides."),
                lit=document.mirrored,
            ),
            Command(
                keys.REFLECT, document.reflect,
                _("Mirror the left half onto the right, or the right onto an empty left."),
            ),
            Command(keys.CLEAR, document.clear, _("Remove every brick, bonus and group.")),
            Command(keys.PREVIOUS_BRUSH, partial(tools.turn_brush, -1), repeats=True),
            Command(keys.NEXT_BRUSH, partial(tools.turn_brush, 1), repeats=True),
            Command(
                keys.DETAILS,
                lambda: nav.push(Details(nav, services, document, self._keep_draft_if_due)),
                _("The level’s name, author, par time, world and hint, and the set’s name."),
            ),
            Command(
                keys.GRID, partial(self._open, GridPanel),
                _("Make the field wider, or its bricks smaller."),
            ),
            Command(
                keys.ENLARGE, tools.toggle_enlarged,
                _("Give a wide field the room of the list beside it."),
                tools.can_enlarge, lit=tools.is_enlarged,
            ),
            *self._group_commands(),
            Command(keys.PREVIOUS_LEVEL, partial(self._turn, -1), "", has_before, repeats=True),
            Command(keys.NEXT_LEVEL, partial(self._turn, 1), "", has_after, repeats=True),
            Command(keys.ADD, document.add, _("Put an empty level after this one.")),
            Command(keys.DUPLICATE, document.duplicate, _("Put a copy of this level after it.")),
            Command(
                keys.MOVE_UP, partial(document.move, -1), _("Have this level played earlier."),
                has_before, repeats=True,
            ),
            Command(
                keys.MOVE_DOWN, partial(document.move, 1), _("Have this level played later."),
                has_after, repeats=True,
            ),
            Command(
                keys.DELETE, document.delete, _("Take this level out. Undo brings it back.")
            ),
            Command(
                keys.BOT, self._toggle_bot,
                _("The bot plays this level, proposes a par time and shows where the ball went."),
            ),
            Command(
                keys.USE_PAR, self._use_par, _("Give this level the par that the bot proposed."),
                proposed,
            ),
        ]  # fmt: skip

    def _group_commands(self) -> list[Command]:
        tools, group = self.tools, self.document.group
        has_groups = bool(self.document.level.groups)
        return [
            Command(
                keys.ADD_GROUP, tools.add_group,
                _("Start a group of bricks that move together. What you paint next goes into it."),
            ),
            Command(
                keys.MOTION, partial(self._open, MotionPanel),
                _("Build the group’s motion from parts, and watch it as you do."), bool(group),
            ),
            Command(
                keys.SHAPE, partial(self._open, ShapePanel),
                _("Give the group a name and a look, or make it a ring, a chain or a wave."),
                bool(group),
            ),
            Command(
                keys.BOSS, partial(self._open, BossPanel),
                _("Make the level’s groups a boss, with phases, weak spots and attacks."),
            ),
            Command(
                keys.WATCH, tools.toggle_watching, _("Set the groups moving, as in the game."),
                has_groups, lit=has_groups and tools.watching,
            ),
            Command(keys.PREVIOUS_GROUP, partial(tools.turn_group, -1), "", has_groups),
            Command(keys.NEXT_GROUP, partial(tools.turn_group, 1), "", has_groups),
            Command(
                keys.DUPLICATE_GROUP, partial(tools.add_group, group),
                _("Add a copy of the group, in the same place."), bool(group),
            ),
            Command(
                keys.DELETE_GROUP, partial(self.document.put_group, None),
                _("Take the group out. Undo brings it back."), bool(group),
            ),
            Command(
                keys.LEVELS, tools.list_levels, _("List the levels of the set."),
                lit=not tools.lists_groups,
            ),
            Command(
                keys.GROUPS, partial(tools.choose_group, self.document.chosen),
                _("List this level’s groups of bricks that move."), lit=tools.lists_groups,
            ),
        ]  # fmt: skip

    def controls(self) -> list[Control]:
        tools = self.tools
        moves: Handlers = {
            keys.LEFT: partial(self._step, -1, 0),
            keys.RIGHT: partial(self._step, 1, 0),
            keys.UP: partial(self._step, 0, -1),
            keys.DOWN: partial(self._step, 0, 1),
        }
        mouse: Handlers = {
            keys.MOUSE_APPLY: partial(self._use_mouse, tools.tool, keys.MOUSE_APPLY),
            keys.MOUSE_RUB_OUT: partial(self._use_mouse, keys.ERASE, keys.MOUSE_RUB_OUT),
            keys.MOUSE_PICK: partial(self._use_mouse, keys.PICK, keys.MOUSE_PICK),
            keys.WHEEL_UP: partial(self._wheel, -1),
            keys.WHEEL_DOWN: partial(self._wheel, 1),
        }
        if tools.in_palette:
            own = [
                Control(_("Choose"), {keys.APPLY: tools.toggle_palette}),
                Control("", {keys.PALETTE: tools.toggle_palette}),
            ]
        else:
            own = [
                Control(
                    _(tools.tool.label), {keys.APPLY: partial(self._use, tools.tool, keys.APPLY)}
                ),
                Control(_("Erase"), {keys.RUB_OUT: partial(self._use, keys.ERASE, keys.RUB_OUT)}),
                Control(_("Palette"), {keys.PALETTE: tools.toggle_palette}),
            ]
        levels: Handlers = {
            keys.PREVIOUS_LEVEL: partial(self._turn, -1),
            keys.NEXT_LEVEL: partial(self._turn, 1),
        }
        return [
            Control(_("Move"), moves, repeats=True),
            *own,
            Control("", mouse),
            *(
                Control("", {each.action: partial(self._run, each)}, each.repeats)
                for each in self.commands()
            ),
            Control(_("Level"), levels),
            Control(_("All commands"), {keys.COMMANDS: self._list_commands}),
            Control(_("Back"), {keys.LEAVE: self._back}),
        ]

    def draw(self, canvas: Canvas) -> None:
        hovering = self.nav.top is self and self.pointing and not self.tools.held
        pointer = self.pointer if hovering else None
        under_panel = any(isinstance(screen, Panel) for screen in self.nav.screens)
        self._view.draw(canvas, self.commands(), self.bot_run, pointer, under_panel)

    def point(self, x: float, y: float) -> None:
        self.pointer, self.pointing = (x, y), True
        self._notice_release()
        try:
            self.tools.move_to(self._pointed_at())
        except BrickoutError as error:  # the stroke has reached a limit
            self.tools.release()
            self.services.notices.warn(str(error))

    def update(self, seconds: float) -> None:
        self._notice_release()
        if self.bot_run:
            self.bot_run.poll()
            if self.bot_run.level.identity != self.document.level.identity:
                self._toggle_bot()
        self._keep_draft_if_due()

    def keep_draft(self) -> bool:
        try:
            self._drafts.keep(self.work)
        except BrickoutError as error:
            advice = _("No draft can be kept, so save often.")
            self.services.notices.warn(f"{error}\n{advice}")
            return False
        return True

    def interrupt(self) -> None:
        self.tools.release()
        self.keep_draft()

    def may_close(self) -> bool:
        if self.work.unsaved and self._leaving not in self.nav.screens:
            self.nav.interrupt()  # a test game must not run on when the player stays
            self._ask_before(self.nav.ask_to_quit)
        return not self.work.unsaved

    def close(self) -> None:
        self.keep_draft()
        if self.bot_run:
            self.bot_run.stop()

    def _run(self, command: Command) -> None:
        self.tools.release()
        if command.enabled or command.action is keys.UNDO:  # with Shift, that key is Redo
            command.run()

    def _keep_draft_if_due(self) -> None:
        if not self.work.unsaved:
            self.keep_draft()
        elif self.services.time >= self._draft_due:
            self._draft_due = self.services.time + DRAFT_PERIOD
            self.keep_draft()

    def _notice_release(self) -> None:
        if self.tools.held and not self.services.input.holds(self.tools.held):
            self.tools.release()

    def _step(self, across: int, down: int) -> None:
        self.pointing = False
        self._notice_release()
        self.tools.step(across, down)

    def _use(self, tool: InputAction, held: InputAction) -> None:
        self.services.audio.play(sounds.CATCH if tool is keys.ERASE else sounds.MOVE)
        self.tools.use(tool, held)

    def _use_mouse(self, tool: InputAction, held: InputAction) -> None:
        if self.tools.on_grid(place := self._pointed_at()):
            self.tools.release()
            self.tools.move_to(place)
            self._use(tool, held)

    def _pointed_at(self) -> Place:
        return Board.of(self.tools).place_at(*self.pointer, self.document.layer.shift)

    def _wheel(self, way: int) -> None:
        if self.tools.is_enlarged or not LIST.contains(*self.pointer):
            self.tools.turn_brush(way)
        elif self.tools.lists_groups:
            self.tools.turn_group(way)
        else:
            self._turn(way)

    def _turn(self, way: int) -> None:
        self.tools.release()
        self.document.show(self.document.index + way)

    def _undo(self) -> None:
        if self.services.input.down.isdisjoint(SHIFT_KEYS):
            self.document.undo()
        else:
            self.document.redo()

    def _save(self, how: Callable[[Navigator, Services, SetFile, Handler], None]) -> None:
        self.keep_draft()  # no update comes while a question is on top
        how(self.nav, self.services, self.work, self.keep_draft)

    def _list_commands(self) -> None:
        self.keep_draft()
        self.nav.push(CommandList(self.nav, self.services, self.commands()))

    def _open(self, panel: type[Panel]) -> None:
        keep_draft = self._keep_draft_if_due
        self.nav.push(
            panel(EditorContext(self.nav, self.services, self.tools, keep_draft, self._test))
        )

    def _require_playable(self) -> None:
        for fault in faults_of(self.document.level):
            raise BrickoutError(fault.cause)

    def _test(self, level: Level) -> None:
        self._require_playable()
        self.keep_draft()
        document = self.document
        world = world_of(level, document.index + 1)
        level = replace(level, world=world, bonus_round=None)
        setup = replace(new_setup(self.services), levels=LevelSet(document.content.name, (level,)))
        try_game(self.nav, self.services, GAMES["campaign"], setup, back=keys.TEST)

    def _toggle_bot(self) -> None:
        if self.bot_run:
            self.bot_run.stop()
            self.bot_run = None
        else:
            self._require_playable()
            self.bot_run = BotRun(self.document.level, self.services.core.NAME)

    def _use_par(self) -> None:
        if self.bot_run:
            self.document.describe(par=self.bot_run.par)

    def _back(self) -> None:
        if self.tools.in_palette:
            self.tools.toggle_palette()
        elif self.work.unsaved:
            self._ask_before(partial(self.nav.leave, self))
        else:
            self.nav.leave(self)

    def _ask_before(self, then: Handler) -> None:
        self.keep_draft()
        self._leaving = saving.question_on_leaving(self.nav, self.services, self.work, then)
        self.nav.push(self._leaving)
