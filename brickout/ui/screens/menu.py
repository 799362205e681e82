"""The main menu. What it leads to is imported when it is chosen, for a quick first frame."""

from collections.abc import Callable, Sequence
from functools import partial
from pkgutil import resolve_name
from secrets import choice
from typing import TYPE_CHECKING

from brickout.games.catalogue import GAMES, Entry
from brickout.i18n import _
from brickout.ui import theme
from brickout.ui.app import App
from brickout.ui.art import backdrop
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input import actions
from brickout.ui.parts import widgets
from brickout.ui.parts.widgets import Item, Menu
from brickout.ui.rect import Rect
from brickout.ui.screen import Control, Screen
from brickout.ui.screens import doors

if TYPE_CHECKING:
    from brickout.ui.playing.demo import Demo

LIST = Rect(32, 106, 392, 504)
DEMO = Rect(464, 16, 792, 656)
DEMO_DELAY = 0.3  # seconds; whoever goes straight on need not wait for it to load


class MainMenu(Screen):
    """The main menu lists the games and the other screens, beside a demo."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.background = choice(backdrop.BACKGROUNDS)
        self.menu = self._top = Menu(app, self._items)
        self.demo: Demo | None = None
        self._seconds_shown = 0.0

    def controls(self) -> list[Control]:
        if self.menu is self._top:  # there is nothing to go back to but Quit, the last item
            back = Control("", {actions.BACK: partial(self.menu.select, len(self._items()))})
        else:
            back = Control(_("Back"), {actions.BACK: self._close_list})
        return [
            *self.menu.controls(),
            back,
            Control("", {actions.SWITCH_CORE: self.app.switch_core}),
        ]

    def update(self, seconds: float) -> None:
        self._seconds_shown += seconds
        if self.demo:
            self.demo.update(seconds)
        elif self._seconds_shown > DEMO_DELAY:
            from brickout.ui.playing.demo import Demo

            self.demo = Demo(self.app)

    def draw(self, canvas: Canvas) -> None:
        calm = self.app.settings.values.reduced_motion
        self.background(canvas, 0 if calm else self.app.time)
        if self.demo:
            self.demo.draw(canvas, DEMO)
        x = LIST.x + theme.GAP
        backdrop.draw_logo(canvas, x, 32)
        self.menu.draw(canvas, LIST, min(LIST.height / len(self.menu.items()), widgets.ROW_HEIGHT))
        note, top = self.menu.selected.note, LIST.bottom + theme.GAP
        canvas.paragraph(note, x, top, LIST.right - x, theme.SMALL, theme.ACCENT)

    def _items(self) -> Sequence[Item]:
        app = self.app
        campaign, *others = (entry for entry in GAMES.values() if not entry.bonus)
        nothing_saved = Item(
            _("Continue"), note=_("A game that you leave is saved, and waits here.")
        )
        return [
            Item(_(campaign.title), self._show("picker:LevelPicker"), note=_(campaign.blurb)),
            *(doors.continue_items(app) or [nothing_saved]),
            *map(self._game, others),
            Item(
                _("Bonus games"), self._list_bonus_games, note=_("Fighter, Sortie, Pong and Maze.")
            ),
            Item(
                _("Level sets"),
                self._show("browser:BrowserScreen"),
                note=_("Play your own levels, and those of LBreakout."),
            ),
            Item(_("Editor"), self._edit, note=_("Paint levels, and try them at one key.")),
            doors.scores_item(app),
            Item(
                _("Guide"),
                self._show("guide:GuideScreen"),
                note=_("How to play, and every brick, capsule and craft."),
            ),
            Item(
                _("Settings"),
                self._show("settings:SettingsScreen"),
                note=_("Difficulty, sound, keys, colours and language."),
            ),
            Item(_("Credits"), self._show("credits:CreditsScreen")),
            Item(_("Quit"), app.ask_to_quit),
        ]

    def _game(self, entry: Entry) -> Item:
        return Item(_(entry.title), partial(self._start, entry), note=_(entry.blurb))

    def _show(self, screen: str) -> Callable[[], None]:
        return lambda: self.app.push(resolve_name(f"brickout.ui.screens.{screen}")(self.app))

    def _start(self, entry: Entry) -> None:
        from brickout.ui.screens.play import start_game

        start_game(self.app, entry)

    def _edit(self) -> None:
        from brickout.ui.editor.screen import open_editor

        open_editor(self.app)

    def _list_bonus_games(self) -> None:
        def items() -> list[Item]:
            games = [self._game(entry) for entry in GAMES.values() if entry.bonus]
            return [*games, Item(_("Back"), self._close_list)]

        self.menu = Menu(self.app, items)

    def _close_list(self) -> None:
        self.menu = self._top
