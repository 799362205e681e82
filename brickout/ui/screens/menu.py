"""The main menu. Its rows are in `menu_entries`."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from secrets import choice

from brickout.errors import BrickoutError
from brickout.games.catalogue import Entry
from brickout.i18n import _
from brickout.levels.bundled import read_ahead
from brickout.storage.records import Record
from brickout.ui import theme
from brickout.ui.art import backdrop
from brickout.ui.clock import take_a_turn
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input import actions
from brickout.ui.input.controls import Control
from brickout.ui.realtime.demo import Demo, random_game
from brickout.ui.realtime.stopwatch import TimedCore
from brickout.ui.rect import Rect
from brickout.ui.scenes.storm.field import paint_openings
from brickout.ui.screens.menu_entries import TOP_LEVEL, MenuEntry, Picture
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.screens.pause import core_controls
from brickout.ui.screens.play import continue_game, load_game
from brickout.ui.screens.saves import SavesScreen
from brickout.ui.services import Services
from brickout.ui.widgets import listing, panels
from brickout.ui.widgets.menu import Item, Menu

LOGO_TOP = 24
LIST = Rect(48, 146, 340, 474)
PICTURE = Rect(424, 156, 800, 450)
NOTE_Y = 646
ROW_HEIGHT = 68  # at most
LABEL = theme.STRONG._replace(size=28)
INTRO_SECONDS = 0.6  # in which the first frame's logo rises and the menu appears
SETTLE_SECONDS = 0.15  # on an entry before its game is loaded, so that passing over it is free
TURN_SECONDS = 7  # for which a list shows each of its entries' pictures


class MainMenu(Screen):
    """The main menu is a short list, beside a living picture of the selected entry."""

    def __init__(self, nav: Navigator, services: Services) -> None:
        super().__init__(nav, services)
        self.background = choice(backdrop.BACKGROUNDS)
        self.menu = self._top = Menu(services.audio, self._items, style=LABEL)
        self.demo: Demo | None = None
        self._list: MenuEntry | None = None  # the entry whose own entries are on show
        self._saves: list[Record] = []
        self._touched = False  # an entry has been chosen
        self._timed = TimedCore(services.core)
        self._age = 0.0  # seconds on show
        self._selected: tuple[MenuEntry | None, float] = None, 0  # and since what age
        self._picture: tuple[Picture | Record | None, float] = None, 0  # likewise
        self._unread = read_ahead()
        self._follow_saves()

    @property
    def shows_core(self) -> bool:
        return True

    def controls(self) -> list[Control]:
        if self._list:
            back = Control(_("Back"), {actions.BACK: self._close_list})
        else:  # there is nothing to go back to but Quit, the last item
            back = Control("", {actions.BACK: partial(self.menu.select, len(self._items()))})
        return [*self.menu.controls(), back, *core_controls(self.services, labelled=True)]

    def resume(self) -> None:
        self._age = max(self._age, INTRO_SECONDS)
        self._follow_saves()

    def update(self, seconds: float) -> None:
        self._age += min(seconds, 0.05)  # so that a slow first frame does not skip the intro
        self._follow_saves()
        if (wanted := self._wanted_picture()) != self._picture[0] or (
            self.demo and self.demo.ended
        ):
            self._picture = wanted, self._age
            self._drop_demo()
        elif self.demo:
            self._run_demo(self.demo, seconds)
        elif (
            self._age > INTRO_SECONDS
            and take_a_turn(self._unread)
            and self._age > self._picture[1] + SETTLE_SECONDS
        ):
            self.demo = self._demo_of(wanted)

    def draw(self, canvas: Canvas) -> None:
        calm, hues = self.services.settings.values.reduced_motion, self.services.hues
        time = 0 if calm else self.services.time
        to_go = 0 if calm or self.nav.top is not self else max(1 - self._age / INTRO_SECONDS, 0)
        backdrop.draw_wall(canvas)
        with canvas.filling():
            self.background(canvas, time, hues)
        self.menu.draw(canvas, LIST, min(LIST.height / len(self.menu.items()), ROW_HEIGHT))
        panels.draw_frame(canvas, PICTURE)
        if self.demo:
            self.demo.draw(canvas, PICTURE)
        elif callable(vignette := self._picture[0]):
            vignette(canvas, PICTURE, time, hues)
        note, x = self.menu.selected.note, PICTURE.centre_x
        canvas.text(note, x, NOTE_Y, theme.BODY, theme.TEXT, Align.CENTRE, PICTURE.width + 80)
        if to_go:
            with canvas.whole_window() as window:
                canvas.box(window, theme.BACKGROUND.faded(1.4 * to_go))
        top = LOGO_TOP + (backdrop.SPLASH_TOP - LOGO_TOP) * to_go**2 * (3 - 2 * to_go)
        backdrop.draw_logo(canvas, backdrop.TITLE_LEFT, top, backdrop.TITLE_SCALE, hues, time)
        self.services.graph.draw(canvas, self.services.core.NAME)

    def _items(self) -> Sequence[Item]:
        return [*self._continue_item(), *map(self._item, TOP_LEVEL)]

    def _continue_item(self) -> list[Item]:
        if not self._saves:
            return []
        return [Item(_("Continue"), self._continue, note=listing.describe(self._saves[0]))]

    def _item(self, entry: MenuEntry) -> Item:
        arrow = "▶" if entry.entries else ""
        return Item(_(entry.label), partial(self._choose, entry), arrow, note=_(entry.note))

    def _continue(self) -> None:
        if len(self._saves) > 1:
            self.nav.push(SavesScreen(self.nav, self.services))
        else:
            continue_game(self.nav, self.services, self._saves[0])
        self._step_aside()

    def _choose(self, entry: MenuEntry) -> None:
        def items() -> list[Item]:
            back = Item(_("Back"), self._close_list, note=_(entry.note))
            return [*map(self._item, entry.entries), back]

        if entry.open:
            entry.open(self.nav, self.services)
        else:
            self._list, self.menu = entry, Menu(self.services.audio, items, style=LABEL)
        self._step_aside()

    def _close_list(self) -> None:
        self._list, self.menu = None, self._top

    def _step_aside(self) -> None:
        """Let go of the demo if another screen has covered it."""
        self._touched = True
        if self.nav.screens and self.nav.top is not self and not self.nav.top.overlay:
            self._drop_demo()

    def _follow_saves(self) -> None:
        """Add or remove Continue. The cursor stays on its entry, unless it has yet to be used."""
        profile = self.services.profile
        saves = profile.saves() if profile.ready else []  # the menu does not wait for the store
        if self._touched or self._top.index:
            self._top.index = max(self._top.index + bool(saves) - bool(self._saves), 0)
        if saves != self._saves or not self._age:
            paint_openings(each.stage for each in saves if each.game == "storm")
        self._saves = saves

    def _wanted_picture(self) -> Picture | Record | None:
        """Choose what to show for the selected row."""
        rows: list[MenuEntry | None] = [None] * bool(self._saves) + [*TOP_LEVEL]
        entry = ([*self._list.entries, self._list] if self._list else rows)[self.menu.index]
        if entry is not self._selected[0]:
            self._selected = entry, self._age
        if not entry:
            return self._saves[0]
        turn = int((self._age - self._selected[1]) / TURN_SECONDS)
        return entry.picture or entry.entries[turn % len(entry.entries)].picture

    def _demo_of(self, picture: Picture | Record | None) -> Demo | None:
        services = self.services
        context = services.scene_context(silent=True, watched=True)
        if isinstance(picture, Entry):
            return Demo(partial(random_game, picture, services.core), picture.bot, context)
        if isinstance(picture, Record):
            return Demo(lambda: load_game(services, picture).game, None, context)
        return None

    def _run_demo(self, demo: Demo, seconds: float) -> None:
        """Let the demo play on, and time its ticks while the graph is shown."""
        core, graph = self.services.core, self.services.graph
        if self._timed.core is not core:
            self._timed = TimedCore(core)
        self._timed.seconds = 0
        with suppress(BrickoutError):  # a save that cannot be read says why when it is chosen
            ticks = demo.update(seconds, self._timed if graph.visible else core)
            graph.add_ticks([(self._timed.seconds / len(ticks), whole) for whole in ticks])

    def _drop_demo(self) -> None:
        self.nav.needs_gc |= self.demo is not None
        self.demo = None
