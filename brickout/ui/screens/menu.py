"""The main menu."""

from collections.abc import Sequence
from functools import partial
from secrets import choice

from brickout.games.catalogue import GAMES, Entry
from brickout.i18n import _
from brickout.ui import actions, backdrop, theme, widgets
from brickout.ui.app import App
from brickout.ui.canvas import Canvas
from brickout.ui.rect import Rect
from brickout.ui.screen import Control, Screen
from brickout.ui.screens.settings import SettingsScreen
from brickout.ui.widgets import Item, Menu

LIST = Rect(32, 116, 392, 492)


class MainMenu(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.background = choice(backdrop.BACKGROUNDS)
        self.menu = self._top = Menu(app, self._items)

    def controls(self) -> list[Control]:
        if self.menu is self._top:
            leave = Control("", {actions.BACK: partial(self.menu.select, len(self._items()))})
        else:
            leave = Control(_("Back"), {actions.BACK: self._close_list})
        return [
            *self.menu.controls(),
            leave,
            Control("", {actions.SWITCH_CORE: self.app.switch_core}),
        ]

    def draw(self, canvas: Canvas) -> None:
        calm = self.app.settings.values.reduced_motion
        self.background(canvas, 0 if calm else self.app.time)
        backdrop.draw_logo(canvas, LIST.x + 16, 36)
        self.menu.draw(canvas, LIST, min(LIST.height / len(self.menu.items()), widgets.ROW_HEIGHT))
        note = self.menu.selected.note
        canvas.paragraph(
            note, LIST.x + 16, LIST.bottom + 12, LIST.width - 16, theme.SMALL, theme.ACCENT
        )

    def _items(self) -> Sequence[Item]:
        app = self.app
        return [
            *(self._game(entry) for entry in GAMES.values() if not entry.bonus),
            Item(_("Bonus games"), self._open_bonus_games, note=_("Four small games.")),
            Item(_("Settings"), lambda: app.push(SettingsScreen(app))),
            Item(_("Quit"), app.ask_to_quit),
        ]

    def _game(self, entry: Entry) -> Item:
        return Item(_(entry.title), partial(self._start, entry), note=_(entry.blurb))

    def _start(self, entry: Entry) -> None:
        from brickout.ui.screens.play import start_game

        start_game(self.app, entry)

    def _open_bonus_games(self) -> None:
        def items() -> list[Item]:
            games = [self._game(entry) for entry in GAMES.values() if entry.bonus]
            return [*games, Item(_("Back"), self._close_list)]

        self.menu = Menu(self.app, items)

    def _close_list(self) -> None:
        self.menu = self._top
