"""Two lists that open over the editor: a level's details, and every command."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from brickout.errors import BrickoutError
from brickout.games.catalogue import GAMES
from brickout.i18n import N_, _
from brickout.levels.bundled import WORLD_TITLES
from brickout.levels.document import Document
from brickout.levels.model import BONUS_ROUNDS, MAX_PAR
from brickout.ui import theme
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input.controls import Control, Handler
from brickout.ui.rect import Rect
from brickout.ui.screens.editor.view import par_of
from brickout.ui.screens.navigation import Navigator
from brickout.ui.screens.settings import ListPage
from brickout.ui.screens.text_entry import TextEntry
from brickout.ui.services import Services
from brickout.ui.widgets import hud, panels
from brickout.ui.widgets.button import Command
from brickout.ui.widgets.menu import MENU_ROW_HEIGHT, Item, cycling

WIDTH = 680
MOST_ROWS = 11
PAR_STEP = 5  # seconds


class ListDialog(ListPage):
    """This dialog shows a page's title, list and note on a panel over the editor."""

    overlay = True

    def controls(self) -> list[Control]:
        return [*self.menu.controls(repeats=True), self.back_control()]

    def draw(self, canvas: Canvas) -> None:
        if self.nav.top is self:
            height = min(len(self.items()), MOST_ROWS) * MENU_ROW_HEIGHT
            with panels.dialog(canvas, WIDTH, 44 + height + 48) as inside:
                canvas.text(_(self.title), inside.x, inside.y + 8, theme.HEADING, theme.ACCENT)
                rows = Rect(inside.x, inside.y + 44, WIDTH, height)
                self.menu.draw(canvas, rows)
                note = self.menu.selected.note
                canvas.paragraph(note, inside.x, rows.bottom + 16, WIDTH, theme.SMALL, theme.MUTED)


class CommandList(ListDialog):
    """This dialog lists the editor's commands that can be used now, and runs the chosen one."""

    title = N_("All commands")

    def __init__(self, nav: Navigator, services: Services, commands: list[Command]) -> None:
        super().__init__(nav, services)
        self._commands = [command for command in commands if command.enabled]

    def items(self) -> Sequence[Item]:
        return [
            Item(
                _(command.action.label),
                partial(self._run, command),
                note=command.note,
                keys=tuple(self.services.input.captions(command.action)),
            )
            for command in self._commands
        ]

    def _run(self, command: Command) -> None:
        self.nav.pop()
        command.run()


class Details(ListDialog):
    """This dialog edits the names, the par and the other labels of a level and its set."""

    title = N_("Name and par")

    def __init__(
        self, nav: Navigator, services: Services, document: Document, keep_draft: Handler
    ) -> None:
        super().__init__(nav, services)
        self._document = document
        self._keep_draft = keep_draft

    def update(self, seconds: float) -> None:
        self._keep_draft()

    def items(self) -> Sequence[Item]:
        document = self._document
        worlds = {world: _(title) for world, title in WORLD_TITLES.items()}
        rounds = {name: _(GAMES[name].title) for name in BONUS_ROUNDS}
        return [
            self._text("name", _("Level name"), _("Shown when the level begins.")),
            self._text("author", _("Author"), _("Levels that you add take it over.")),
            Item(
                _("Par time"), self._ask_par, par_of(document.level), self._step_par,
                _("Clearing the level within it wins a star. A bot run proposes one."),
            ),
            self._choice(
                "world", _("World"), {None: _("By its place"), **worlds},
                _("Chooses the colours and the music."),
            ),
            self._text("hint", _("Hint"), _("One line, shown before the serve.")),
            self._choice(
                "bonus_round", _("Bonus round"), {None: _("None"), **rounds},
                _("A short game that follows the level."),
            ),
            Item(
                _("Set name"),
                partial(self._ask, _("Set name"), document.content.name, document.rename, True),
                document.content.name,
                note=_("Shown in the list of sets. The file keeps its own name."),
            ),
            Item(_("Back"), self.nav.pop),
        ]  # fmt: skip

    def _ask(
        self, title: str, text: str, done: Callable[[str], object], required: bool = False
    ) -> None:
        self.nav.push(TextEntry(self.nav, self.services, title, text, done, required))

    def _text(self, field: str, label: str, note: str) -> Item:
        value, change = getattr(self._document.level, field), partial(self._change, field)
        return Item(label, partial(self._ask, label, value, change), value, note=note)

    def _choice(self, field: str, label: str, options: Mapping[Any, str], note: str) -> Item:
        value = getattr(self._document.level, field)
        return cycling(label, options, value, partial(self._change, field), note)

    def _change(self, field: str, value: Any) -> None:
        self._document.describe(**{field: value})

    def _step_par(self, way: int) -> None:
        level = self._document.level
        par = level.par_or_estimate + way * PAR_STEP
        self._document.describe(par=min(par, MAX_PAR) if par > 0 else None)

    def _ask_par(self) -> None:
        par = self._document.level.par
        self._ask(
            _("Par time, such as 90 or 1:30, or nothing for an estimate"),
            hud.clock(par) if par else "",
            lambda text: self._document.describe(par=parse_par(text)),
        )


def parse_par(text: str) -> int | None:
    if not text:
        return None
    found = re.fullmatch(r"(?:(\d+):(?=[0-5]\d$))?(\d+)", text)
    if found and 1 <= (seconds := int(found[1] or 0) * 60 + int(found[2])) <= MAX_PAR:
        return seconds
    message = _("“{text}” is no par time. Give seconds or minutes:seconds, from 1 to {most}.")
    raise BrickoutError(message.format(text=text, most=hud.clock(MAX_PAR)))
