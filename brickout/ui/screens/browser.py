"""The browser of level sets: the player's own and those that LBreakout installed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from brickout.i18n import N_, _, ngettext
from brickout.levels.library import Found, Library, is_slow_to_read
from brickout.levels.model import MAX_TEXT, LevelSet
from brickout.storage.records import progress_on
from brickout.storage.set_file import SetFile
from brickout.text import plain
from brickout.ui import theme, typeset
from brickout.ui.art.stars import STAR_RULES
from brickout.ui.art.thumbnail import draw_thumbnail
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input import actions
from brickout.ui.input.actions import FIRST, LAST, NEXT_PAGE, PREVIOUS_PAGE, InputAction
from brickout.ui.input.controls import Control, Handlers
from brickout.ui.rect import Rect
from brickout.ui.screens.editor.screen import open_editor
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.screens.picker import LevelPicker
from brickout.ui.screens.text_entry import RUB_OUT, TextEntry, draw_text_box
from brickout.ui.screens.waiting import wait_for
from brickout.ui.services import Services
from brickout.ui.sound import sounds
from brickout.ui.theme import GAP, GAP_L, GAP_S, Colour
from brickout.ui.widgets import hud, listing, panels
from brickout.ui.widgets.button import Command, draw_button
from brickout.ui.widgets.menu import move_cursor, scrolled

PLAY = InputAction("play_set", N_("Play"), ("ENTER", "PAD_A"))
EDIT = InputAction("edit_set", N_("Edit"), ("F2", "PAD_X"))
NEW = InputAction("new_set", N_("New set"), ("CTRL+N", "INSERT", "PAD_Y"))
SEARCH = InputAction("search", N_("Search"), ("CTRL+F", "TAB", "PAD_BACK"))

ACROSS, DOWN = 4, 3  # cards
SEARCH_BOX = Rect(64, 92, 792, 40)
CARDS = Rect(64, 144, 792, 524)
SIDE = Rect(888, 92, 328, 456)
BUTTONS = Rect(SIDE.x, 556, SIDE.width, 112)
PREVIEWS = 6  # levels
COVER = 20  # bricks that a level needs to stand for its set; many open with a nearly empty one


class BrowserScreen(Screen):
    """The browser shows sets as cards, which fill in while their files are being read."""

    typing = True

    def __init__(self, nav: Navigator, services: Services) -> None:
        super().__init__(nav, services)
        self.query = ""
        self.library = Library(services.folders.levels)
        self.shown = self.library.sets
        self.index = 0
        self._first_row = 0
        self._pointer = (-1.0, -1.0)
        self._best = services.profile.progress()
        self._stars: dict[Path, list[int]] = {}  # of the sets that have been drawn
        self._stale = False  # the editor may have changed the files

    @property
    def selected(self) -> Found | None:
        return self.shown[self.index] if self.shown else None

    def controls(self) -> list[Control]:
        def by(steps: dict[InputAction, int]) -> Handlers:
            return {key: partial(self._select, self.index + step) for key, step in steps.items()}

        page, count = ACROSS * DOWN, len(self.shown)
        arrows = {
            actions.MENU_LEFT: -1,
            actions.MENU_RIGHT: 1,
            actions.MENU_UP: -ACROSS,
            actions.MENU_DOWN: ACROSS,
        }
        leave = partial(self.search, "") if self.query else self.nav.pop
        return [
            Control(_("Move"), by(arrows), repeats=True),
            Control(_("Page"), by({PREVIOUS_PAGE: -page, NEXT_PAGE: page}), repeats=True),
            Control("", by({FIRST: -count, LAST: count})),
            *(Control("", {each.action: each.run}) for each in self._commands() if each.enabled),
            Control("", {RUB_OUT: partial(self.search, self.query[:-1])}, repeats=True),
            Control(_("Search"), {SEARCH: self._ask_for_search}),
            Control(_("Clear the search") if self.query else _("Back"), {actions.BACK: leave}),
        ]

    def type(self, text: str) -> None:
        self.search((self.query + text).lstrip()[:MAX_TEXT])

    def search(self, query: str) -> None:
        if query != self.query:
            self.query = query
            self._list_sets()

    def point(self, x: float, y: float) -> None:
        self._pointer = x, y

    def update(self, seconds: float) -> None:
        if self.library.is_reading:
            self.library.read_batch()
            self._list_sets(self.selected.path if self.selected and self.index else None)

    def resume(self) -> None:
        self._best, self._stars = self.services.profile.progress(), {}
        if self._stale:
            self._stale = False
            if new := self.library.rescan():  # it has just been saved, and should be seen
                self.query = ""
            self._list_sets(new or (self.selected.path if self.selected else None))

    def draw(self, canvas: Canvas) -> None:
        levels = sum(len(each.level_set.levels) for each in self.shown if each.level_set)
        counts = (
            ngettext("{count:,} set", "{count:,} sets", len(self.shown)).format(
                count=len(self.shown)
            ),
            _("Reading…") if self.library.is_reading else _count_levels(levels),
        )
        panels.draw_page(canvas, _("Level sets"), listing.SEPARATOR.join(counts))
        draw_text_box(canvas, self.services, SEARCH_BOX, self.query, len(self.query))
        canvas.clickable(SEARCH_BOX, self._ask_for_search)
        if not self.query:
            prompt = _("Type to search for a set, a level or an author")
            canvas.text(prompt, SEARCH_BOX.x + GAP_L, SEARCH_BOX.centre_y, theme.SMALL, theme.MUTED)
        self._draw_cards(canvas)
        panels.draw_panel(canvas, SIDE)
        if self.selected:
            self._draw_details(canvas, self.selected, SIDE.inset(GAP))
        for command, rect in zip(self._commands(), BUTTONS.rows(3, 4), strict=True):
            copy = command.action is EDIT and self.selected and not self.selected.own
            label = _("Edit a copy") if copy else ""
            draw_button(
                canvas,
                self.services.audio,
                self.services.input,
                rect,
                command,
                rect.contains(*self._pointer),
                label,
            )

    def _commands(self) -> list[Command]:
        readable = bool(self.selected and self.selected.level_set)
        return [
            Command(PLAY, self._play, enabled=readable, lit=readable),
            Command(EDIT, partial(self._edit, self.selected), enabled=readable),
            Command(NEW, partial(self._edit, None)),
        ]

    def _list_sets(self, selected: Path | None = None) -> None:
        """Show the sets that match the search, and select this file or else the first."""
        self.shown = self.library.search(self.query)
        self.index = next((at for at, found in enumerate(self.shown) if found.path == selected), 0)

    def _stars_of(self, found: Found) -> list[int]:
        """List the stars of each level of a set that has been cleared."""
        if found.path not in self._stars:
            levels = found.level_set.levels if found.level_set else ()
            results = (progress_on(self._best, level) for level in levels)
            self._stars[found.path] = [result.stars for result in results if result]
        return self._stars[found.path]

    def _select(self, index: int) -> None:
        self.index = move_cursor(self.services.audio, self.index, index, len(self.shown))

    def _click(self, index: int) -> None:
        """The first click selects, so that the mouse can cross other cards to reach Edit."""
        if index == self.index:
            self._play()
        self._select(index)

    def _play(self) -> None:
        if self.selected and self.selected.level_set:
            self.services.audio.play(sounds.CHOOSE)
            self.nav.push(LevelPicker(self.nav, self.services, self.selected.level_set))

    def _edit(self, found: Found | None) -> None:
        nav, services = self.nav, self.services

        def edit(opened: Callable[[], SetFile]) -> None:
            open_editor(nav, services, opened())
            self._stale = True

        if found:
            title = _("Reading…") if is_slow_to_read(found.path) else None
            wait_for(nav, services, title, partial(SetFile.open, found.path, not found.own), edit)
        else:
            edit(SetFile.new)

    def _ask_for_search(self) -> None:
        self.nav.push(TextEntry(self.nav, self.services, _("Search"), self.query, self.search))

    def _draw_cards(self, canvas: Canvas) -> None:
        rows, row = -(-len(self.shown) // ACROSS), self.index // ACROSS
        first = self._first_row = scrolled(self._first_row, row, DOWN, rows)
        places = CARDS.grid(ACROSS, ACROSS * DOWN, GAP_S)
        for index, card in zip(range(first * ACROSS, len(self.shown)), places, strict=False):
            self._draw_card(canvas, index, card)
        if rows > DOWN:
            track = Rect(CARDS.right + GAP_S, CARDS.y, 6, CARDS.height)
            panels.draw_scroll_bar(canvas, track, first, DOWN, rows)
            for each, notch in enumerate(track.inset(-GAP_S, 0).rows(rows)):
                canvas.clickable(notch, partial(self._select, each * ACROSS))
        if self.library.is_reading:
            return
        if self.query and not self.shown:
            text = _("No set, level or author matches that.")
            canvas.text(text, CARDS.centre_x, CARDS.y + 80, theme.BODY, theme.MUTED, Align.CENTRE)
        elif not self.query and rows < DOWN and all(found.own for found in self.shown):
            self._draw_advice(canvas, places[rows * ACROSS].y)

    def _draw_advice(self, canvas: Canvas, top: float) -> None:
        how = _(
            "No LBreakout sets are installed. Install LBreakoutHD (the package lbreakouthd, or "
            "from lgames.sourceforge.io), and its sets appear here. You can also drop a set on "
            "this window, make one with New set, or put files in your own folder:"
        )
        x, width = CARDS.x + GAP_S, CARDS.width - GAP
        canvas.text(_("How to get more levels"), x, top + GAP_L, theme.STRONG, theme.ACCENT)
        top = canvas.paragraph(how, x, top + 2 * GAP_L, width, theme.SMALL, theme.MUTED)
        canvas.paragraph(
            plain(str(self.services.folders.levels)), x, top + GAP_S, width, theme.SMALL
        )

    def _draw_card(self, canvas: Canvas, index: int, card: Rect) -> None:
        found, current = self.shown[index], index == self.index
        if current:
            panels.draw_panel(canvas, card.inset(-2), theme.ACCENT)
        lit = current or card.contains(*self._pointer)
        panels.draw_panel(canvas, card, theme.RAISED if lit else theme.PANEL)
        canvas.clickable(card, partial(self._click, index))
        picture = Rect(card.x + GAP_S, card.y + GAP_S, card.width - GAP, 104)
        x, room, y = picture.x + 2, picture.width - 4, picture.bottom + GAP
        canvas.text(found.name, x, y, theme.CAPTION, width=room - 34)
        if not found.level_set:
            canvas.fill(picture, theme.FIELD)
            canvas.text(
                "✗", picture.centre_x, picture.centre_y, theme.TITLE, theme.DANGER, Align.CENTRE
            )
            canvas.text(_("Cannot be read"), x, y + 20, theme.SMALL, theme.DANGER, width=room)
            return
        levels = found.level_set.levels
        cover = next((level for level in levels[:PREVIEWS] if level.to_break >= COVER), levels[0])
        draw_thumbnail(canvas, cover, picture, self.services.hues)
        canvas.text(f"{len(levels)}", x + room, y, theme.SMALL, theme.MUTED, Align.RIGHT)
        canvas.text(_authors(found.level_set), x, y + 20, theme.SMALL, theme.MUTED, width=room)
        share = len(self._stars_of(found)) / len(levels)
        meter = Rect(x, card.bottom - 9, room, 3)
        hud.draw_meter(canvas, meter, share, theme.GOLD if share == 1 else theme.GOOD)
        if found.own:
            label = _("Yours").upper()
            width = typeset.width_of(label, theme.CAPTION) + 12
            tag = Rect(picture.right - width - 4, picture.bottom - 24, width, 20)
            canvas.box(tag, theme.GOLD, 5)
            canvas.text(label, tag.centre_x, tag.centre_y, theme.CAPTION, theme.FIELD, Align.CENTRE)

    def _draw_details(self, canvas: Canvas, found: Found, area: Rect) -> None:
        def write(text: str, top: float, most: int, colour: Colour = theme.MUTED) -> float:
            lines = typeset.wrap(plain(text), theme.SMALL, area.width)
            for number, line in enumerate(lines[:most], 1):
                line = " ".join(lines[most - 1 :]) if number == most else line
                canvas.text(line, area.x, top + 11, theme.SMALL, colour, width=area.width)
                top += theme.SMALL.line_height
            return top + GAP_S

        canvas.text(found.name, area.x, area.y + 12, theme.STRONG, theme.ACCENT, width=area.width)
        if not found.level_set:
            write(found.error, area.y + 36, 17, theme.TEXT)
            return
        levels, stars = found.level_set.levels, self._stars_of(found)
        write(_authors(found.level_set), area.y + 32, 2)
        for column, label, value in zip(
            area.columns(2),
            (_("Cleared"), _("Stars")),
            (f"{len(stars)} / {len(levels)}", f"{sum(stars)} / {len(STAR_RULES) * len(levels)}"),
            strict=True,
        ):
            hud.draw_stat(canvas, label, value, column.x, area.y + 88, style=theme.STRONG)
        strip = Rect(area.x, area.y + 146, area.width, 132)
        frames = strip.grid(PREVIEWS // 2, PREVIEWS, 4)
        for stage, (level, frame) in enumerate(zip(levels, frames, strict=False), 1):
            draw_thumbnail(canvas, level, frame, self.services.hues, stage)
        top = write(str(found.path), strip.bottom + 12, 2)
        for warning in found.warnings[:1]:
            write(warning.replace(str(found.path), found.path.name), top, 4, theme.GOLD)


def _authors(level_set: LevelSet) -> str:
    return ", ".join(level_set.authors) or _("No author named")


def _count_levels(count: int) -> str:
    return ngettext("{count:,} level", "{count:,} levels", count).format(count=count)
