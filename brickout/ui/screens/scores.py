"""The tables of scores, and the latest games. Choosing a row plays its replay."""

from collections.abc import Sequence
from functools import partial

from brickout.games.catalogue import GAMES
from brickout.games.protocol import Difficulty, Status
from brickout.i18n import _
from brickout.storage.records import TABLE_LENGTH, Record, Table
from brickout.ui import theme, typeset
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input import actions
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.screens.viewer import watch
from brickout.ui.services import Services
from brickout.ui.sound import sounds
from brickout.ui.theme import GAP, GAP_S, Colour, Style
from brickout.ui.widgets import hud, listing, panels
from brickout.ui.widgets.menu import Item, Menu, draw_selection, scrolled

LATEST = ""  # the tab after those of the games
TABS_HEIGHT = 36
ROW_HEIGHT = 44
MEDALS = (theme.GOLD, Colour(206, 220, 240), Colour(236, 158, 104))  # for the first three places
MOST_TABLE_TABS = 5  # shown at once
# From the left of a row: where the place and the figures end, and where the name starts.
PLACE_X, NAME_X, SCORE_X, STAGE_X, TIME_X, DATE_X = 78, 102, 700, 800, 900, 1090


class ScoresScreen(Screen):
    """This screen has a tab for each game, and under it one for each of the game's tables."""

    def __init__(
        self, nav: Navigator, services: Services, shown: Record | None = None, game: str = ""
    ) -> None:
        """Open at `shown`, or at a game's usual table, or else at that of the latest score."""
        super().__init__(nav, services)
        self._scores = services.profile.all_scores()
        self._latest = services.profile.latest()
        self._tabs = [*(name for name, entry in GAMES.items() if entry.scored), LATEST]
        shown = shown or (None if game else services.profile.last_score())
        game = shown.game if shown else game
        self._open_tab(self._tabs.index(game) if game and game in self._tabs else 0)
        if shown and shown.table in self._tables:
            self._open_table(self._tables.index(shown.table))
            ids = [record.id for record in self.rows]
            self.menu.index = ids.index(shown.id) if shown.id in ids else 0

    def controls(self) -> list[Control]:
        previous, following = (partial(self._turn, self._tab + way) for way in (-1, 1))
        controls = [
            Control(_("Game"), {actions.MENU_LEFT: previous, actions.MENU_RIGHT: following})
        ]
        if len(self._tables) > 1:
            other = partial(self._open_table, self._table + 1)
            controls.append(Control(_("Next table"), {actions.NEXT_TAB: other}))
        if self.rows:
            controls.append(self.menu.controls(repeats=True)[0])
            if watch := self.menu.selected.choose:
                controls.append(Control(_("Watch the replay"), {actions.CONFIRM: watch}))
        return [*controls, self.back_control()]

    def draw(self, canvas: Canvas) -> None:
        page = panels.draw_page(canvas, _("Scores"))
        titles = [_(GAMES[tab].title) if tab else _("Latest games") for tab in self._tabs]
        panels.draw_tabs(canvas, page._replace(height=TABS_HEIGHT), titles, self._tab, self._turn)
        top = page.y + TABS_HEIGHT + GAP
        if len(self._tables) > 1:
            self._draw_table_tabs(canvas, Rect(page.x, top, page.width, 30))
        top += 44
        if not self.rows:
            text = _("Nothing here yet. Play a game to its end, and it will be.")
            canvas.text(text, page.centre_x, top + 180, theme.BODY, theme.MUTED, Align.CENTRE)
            return
        game = self._tabs[self._tab]
        name = _("Name") if self._tables else _("Game")
        canvas.text(name.upper(), page.x + NAME_X, top + 8, theme.CAPTION, theme.MUTED)
        for label, x in (
            (_("Score"), SCORE_X),
            (_(GAMES[game].stage) if game else _("Stage"), STAGE_X),
            (_("Time"), TIME_X),
            (_("Date"), DATE_X),
        ):
            canvas.text(label.upper(), page.x + x, top + 8, theme.CAPTION, theme.MUTED, Align.RIGHT)
        table = Rect(page.x, top + 26, page.width, TABLE_LENGTH * ROW_HEIGHT)
        self.menu.draw(canvas, table, ROW_HEIGHT)
        if self._tables:
            self._draw_free_places(canvas, table)

    def _draw_free_places(self, canvas: Canvas, table: Rect) -> None:
        for index, row in list(enumerate(table.rows(TABLE_LENGTH)))[len(self.rows) :]:
            if index % 2 == 0:
                panels.draw_panel(canvas, row.inset(0, 1))
            ink = theme.MUTED.faded(0.4)
            canvas.text(
                f"{index + 1}", row.x + PLACE_X, row.centre_y, theme.STRONG, ink, Align.RIGHT
            )

    def _draw_table_tabs(self, canvas: Canvas, rect: Rect) -> None:
        first = scrolled(0, self._table, MOST_TABLE_TABS, len(self._tables), MOST_TABLE_TABS // 2)
        labels = listing.numbered([*map(self._label, self._tables)])[first:][:MOST_TABLE_TABS]
        panels.draw_tabs(
            canvas, rect, labels, self._table - first, lambda at: self._open_table(first + at)
        )

    def _label(self, table: Table) -> str:
        """Name a table by what sets it apart from the game's others."""
        entry = GAMES[table.game]
        words = [_(listing.DIFFICULTY_NAMES[table.difficulty])] if entry.difficulties else []
        if table.content:
            title = listing.title(self._scores[table][0])
            words.insert(0, typeset.one_line(title, theme.CAPTION, 150))
        words += filter(None, [listing.party(table.party)])
        if table.rules_version < entry.rules.rules_version:
            words.append(_("Older rules"))
        return listing.SEPARATOR.join(words) or _(entry.title)

    def _turn(self, tab: int) -> None:
        self.services.audio.play(sounds.MOVE)
        self._open_tab(tab)

    def _open_tab(self, tab: int) -> None:
        self._tab = tab % len(self._tabs)
        game = self._tabs[self._tab]
        self._tables: list[Table] = []
        rules = GAMES[game].rules.rules_version if game else 0
        chosen = self.services.settings.values.difficulty
        usual = Table(
            game, "", chosen if game and GAMES[game].difficulties else Difficulty.NORMAL, rules
        )
        if game != LATEST:
            levels = list(Difficulty) if GAMES[game].difficulties else [Difficulty.NORMAL]
            bundled = [Table(game, "", level, rules) for level in levels]
            others = [each for each in self._scores if each.game == game and each not in bundled]
            self._tables = bundled + sorted(others, key=lambda each: -each.rules_version)
        # Open on the usual table, unless that is empty and the same one of older rules is not.
        scored = (each for each in self._tables if each in self._scores)
        first = next(
            (each for each in scored if each._replace(rules_version=rules) == usual), usual
        )
        self._open_table(self._tables.index(first) if first in self._tables else 0)

    def _open_table(self, index: int) -> None:
        self._table = index % (len(self._tables) or 1)
        self.rows = (
            self._scores.get(self._tables[self._table], []) if self._tables else self._latest
        )
        self.menu = Rows(self.nav, self.services, self.rows, ranked=bool(self._tables))


class Rows(Menu):
    """This menu draws each game as a row of a table."""

    def __init__(
        self, nav: Navigator, services: Services, records: Sequence[Record], ranked: bool
    ) -> None:
        self._records = records
        self._ranked = ranked
        items = [
            Item(
                self._name(record), partial(watch, nav, services, path, own=True) if path else None
            )
            for record, path in zip(
                records, map(services.profile.replay_path, records), strict=True
            )
        ]
        super().__init__(services.audio, lambda: items)

    def _name(self, record: Record) -> str:
        return listing.player(record) if self._ranked else listing.full_title(record)

    def _draw_item(self, canvas: Canvas, item: Item, index: int, row: Rect) -> None:
        record, y, selected = self._records[index], row.centre_y, index == self.index

        def figure(text: str, x: float, style: Style, colour: Colour) -> None:
            canvas.text(text, row.x + x, y, style, theme.FIELD if selected else colour, Align.RIGHT)

        canvas.clickable(row, partial(self._choose, index), partial(self.select, index))
        if selected:
            draw_selection(canvas, row, self.colour)
        elif index % 2 == 0:
            panels.draw_panel(canvas, row.inset(0, 1))
        ink = MEDALS[index] if self._ranked and index < len(MEDALS) else theme.TEXT
        ink, faint = (theme.FIELD, theme.FIELD) if selected else (ink, theme.MUTED)
        if self._ranked:
            figure(f"{index + 1}", PLACE_X, theme.STRONG, ink if index < len(MEDALS) else faint)
        marks = listing.marks(record)
        if record.status is Status.PLAYING:
            marks.append(_("Unfinished"))
        widths = [typeset.width_of(mark, theme.SMALL) + GAP for mark in marks]
        room = SCORE_X - NAME_X - 130 - sum(widths) - GAP_S * len(widths)
        x = canvas.text(item.label, row.x + NAME_X, y, theme.STRONG, ink, width=room).right + GAP
        for mark, width in zip(marks, widths, strict=True):
            canvas.box(Rect(x, y - 12, width, 24), theme.LINE, 12, outline=1.5)
            canvas.text(mark, x + width / 2, y, theme.SMALL, faint, Align.CENTRE)
            x += width + GAP_S
        figure(f"{record.score:,}", SCORE_X, theme.STRONG, ink)
        figure(
            f"{record.stage}" if GAMES[record.game].stage else "", STAGE_X, theme.BODY, theme.TEXT
        )
        figure(hud.clock(record.seconds), TIME_X, theme.BODY, theme.TEXT)
        figure(listing.date(record.played_at), DATE_X, theme.SMALL, theme.MUTED)
        if item.choose:
            figure("▶", row.width - 20, theme.CAPTION, theme.LINE)
