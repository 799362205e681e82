"""The main menu."""

from collections.abc import Callable, Sequence
from functools import partial
from secrets import choice

from brickout.games.catalogue import GAMES, Entry
from brickout.games.storm.gallery import GALLERY
from brickout.i18n import _
from brickout.ui import theme
from brickout.ui.art import backdrop
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input import actions
from brickout.ui.input.controls import Control
from brickout.ui.realtime.demo import Demo
from brickout.ui.rect import Rect
from brickout.ui.scenes.storm.field import paint_ahead
from brickout.ui.screens.browser import BrowserScreen
from brickout.ui.screens.credits import CreditsScreen
from brickout.ui.screens.editor.screen import open_editor
from brickout.ui.screens.guide import GuideScreen
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.screens.picker import LevelPicker
from brickout.ui.screens.play import continue_game, start_game
from brickout.ui.screens.sandbox import SandboxScreen
from brickout.ui.screens.saves import SavesScreen
from brickout.ui.screens.scores import ScoresScreen
from brickout.ui.screens.settings import SettingsScreen
from brickout.ui.services import Services
from brickout.ui.widgets import listing
from brickout.ui.widgets.menu import MENU_ROW_HEIGHT, Item, Menu

LIST = Rect(32, 106, 392, 504)
DEMO = Rect(464, 16, 792, 656)
DEMO_DELAY = 0.3  # seconds; whoever goes straight on need not wait for it to load


class MainMenu(Screen):
    """This is the first screen, with the bot playing beside its list."""

    """The main menu lists the games and the other screens, beside a demo."""

    def __init__(self, nav: Navigator, services: Services) -> None:
        super().__init__(nav, services)
        self.background = choice(backdrop.BACKGROUNDS)
        self.menu = self._top = Menu(services.audio, self._items)
        self.demo: Demo | None = None
        self._seconds_shown = 0.0

    @property
    def shows_core(self) -> bool:
        return True

    def controls(self) -> list[Control]:
        if self.menu is self._top:  # there is nothing to go back to but Quit, the last item
            back = Control("", {actions.BACK: partial(self.menu.select, len(self._items()))})
        else:
            back = Control(_("Back"), {actions.BACK: self._close_list})
        return [
            *self.menu.controls(),
            back,
            Control("", {actions.SWITCH_CORE: self.services.switch_core}),
        ]

    def update(self, seconds: float) -> None:
        self._seconds_shown += seconds
        if self.demo:
            self.nav.needs_gc |= self.demo.update(seconds, self.services.core)
        elif self._seconds_shown > DEMO_DELAY:
            profile = self.services.profile
            saves = profile.saves() if profile.ready else []
            for stage in {1, *(each.stage for each in saves if each.game == "storm")}:
                if stage <= len(GALLERY):
                    paint_ahead(stage)
            self.demo = Demo(
                self.services.core, self.services.scene_context(silent=True, watched=True)
            )

    def draw(self, canvas: Canvas) -> None:
        calm = self.services.settings.values.reduced_motion
        self.background(canvas, 0 if calm else self.services.time, self.services.hues)
        if self.demo:
            self.demo.draw(canvas, DEMO)
        x = LIST.x + theme.GAP
        backdrop.draw_logo(canvas, x, 32)
        self.menu.draw(canvas, LIST, min(LIST.height / len(self.menu.items()), MENU_ROW_HEIGHT))
        note, top = self.menu.selected.note, LIST.bottom + theme.GAP
        canvas.paragraph(note, x, top, LIST.right - x, theme.SMALL, theme.ACCENT)

    def _items(self) -> Sequence[Item]:
        campaign, *others = (entry for entry in GAMES.values() if not entry.bonus)
        return [
            Item(_(campaign.title), self._show(LevelPicker), note=_(campaign.blurb)),
            self._continue_item(),
            *map(self._game, others),
            Item(
                _("Sandbox"),
                self._show(SandboxScreen),
                note=_("Up to a million balls, moved by either core. No clock and no score."),
            ),
            Item(
                _("Bonus games"), self._list_bonus_games, note=_("Fighter, Sortie, Pong and Maze.")
            ),
            Item(
                _("Level sets"),
                self._show(BrowserScreen),
                note=_("Play your own levels, and those of LBreakout."),
            ),
            Item(_("Editor"), self._edit, note=_("Paint levels, and try them at one key.")),
            Item(
                _("Scores"),
                self._show(ScoresScreen),
                note=_("The best and the latest games, with their replays."),
            ),
            Item(
                _("Guide"),
                self._show(GuideScreen),
                note=_("How to play, and every brick, capsule and craft."),
            ),
            Item(
                _("Settings"),
                self._show(SettingsScreen),
                note=_("Difficulty, sound, keys, colours and language."),
            ),
            Item(_("Credits"), self._show(CreditsScreen)),
            Item(_("Quit"), self.nav.ask_to_quit),
        ]

    def _continue_item(self) -> Item:
        profile, label = self.services.profile, _("Continue")
        saves = profile.saves() if profile.ready else []  # the menu does not wait for the store
        if len(saves) > 1:
            return Item(label, self._show(SavesScreen), note=_("Choose one of your saved games."))
        if saves:
            resume = partial(continue_game, self.nav, self.services, saves[0])
            return Item(label, resume, note=listing.describe(saves[0]))
        return Item(label, note=_("A game that you leave is saved, and waits here."))

    def _game(self, entry: Entry) -> Item:
        return Item(_(entry.title), partial(self._start, entry), note=_(entry.blurb))

    def _show(self, screen: type[Screen]) -> Callable[[], None]:
        return lambda: self.nav.push(screen(self.nav, self.services))

    def _start(self, entry: Entry) -> None:
        start_game(self.nav, self.services, entry)

    def _edit(self) -> None:
        open_editor(self.nav, self.services)

    def _list_bonus_games(self) -> None:
        def items() -> list[Item]:
            games = [self._game(entry) for entry in GAMES.values() if entry.bonus]
            return [*games, Item(_("Back"), self._close_list)]

        self.menu = Menu(self.services.audio, items)

    def _close_list(self) -> None:
        self.menu = self._top
