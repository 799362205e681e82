"""The transition table of a paused run, with the entries that its build has changed."""

from functools import partial
from typing import NamedTuple

from brickout.core.tables import DESTROY, KEEP, Action, Reaction
from brickout.games.breakout.effects import fold
from brickout.games.cascade import Cascade
from brickout.games.cascade.perks import PERKS
from brickout.games.cascade.table import (
    KIND_TITLES,
    MODE_TITLES,
    SOURCES,
    Kind,
    Mode,
    modes_of,
    reaction,
)
from brickout.i18n import N_, _
from brickout.ui import theme
from brickout.ui.art.perks import icon
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.input.controls import Control, Handlers
from brickout.ui.rect import Rect
from brickout.ui.screens.cascade.collection import WAYS
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.services import Services
from brickout.ui.sound import sounds
from brickout.ui.theme import CAPTION, GOLD, MUTED, SMALL, TEXT
from brickout.ui.widgets import listing, panels

GRID = Rect(64, 126, 1152, 6 * 66)
LEGEND = Rect(64, 540, 1152, 124)
ROWS_SHOWN, LABEL_WIDTH = 6, 168
ACTIONS = {
    Action.PASS: N_("Pierces"),
    Action.BOUNCE: N_("Bounces"),
    Action.SCATTER: N_("Scatters"),
    Action.STICK: N_("Sticks"),
    Action.END: N_("Ends"),
}


class Entry(NamedTuple):
    """An entry of the table is what it is now, what it was with no perks, and who changed it."""

    now: Reaction
    plain: Reaction | None  # none in a row that a perk has added
    perks: list[str]


def entries_of(game: Cascade) -> dict[Mode, dict[Kind, Entry]]:
    """Read the run's table. A perk has changed an entry if that would differ without it."""
    play, held = game.round, game.held()
    names = list(game.state.perks)
    plain = fold(play.base, [each for each in held if each.name not in names])
    without = {
        name: fold(play.base, [each for each in held if each.name != name]) for name in names
    }

    def entry(mode: Mode, kind: Kind) -> Entry:
        now, maker = reaction(play.stats, play.act, mode, kind), SOURCES[mode]
        changers = [n for n in names if reaction(without[n], play.act, mode, kind) != now]
        if maker in names:
            return Entry(now, None, list(dict.fromkeys([maker, *changers])))
        return Entry(now, reaction(plain, play.act, mode, kind), changers)

    modes = sorted(modes_of(names), key=lambda mode: (mode in (Mode.FLARE, Mode.SPENT), mode))
    return {mode: {kind: entry(mode, kind) for kind in KIND_TITLES} for mode in modes}


def mode_title(mode: int) -> str:
    return _(MODE_TITLES.get(Mode(mode)) or PERKS[SOURCES[mode]].title)


def in_brief(entry: Reaction) -> list[str]:
    """Give an entry's action and damage, and then its chief extra, in the words of one cell."""
    head = _(ACTIONS[entry.action])
    if 0 < entry.damage < DESTROY:
        head = _("{action}, hits {damage}").format(action=head, damage=entry.damage)
    extras = [
        _("splits {chance}%").format(chance=entry.split) * bool(entry.split),
        _("ignites") * (entry.mark == Kind.BURNING),
        _("bursts {radius}").format(radius=entry.splash) * bool(entry.splash_damage),
        f"→ {mode_title(entry.mode)}" if entry.mode not in (KEEP, Mode.SPENT) else "",
    ]
    return [head, *filter(None, extras)][:3]


def in_full(entry: Reaction) -> str:
    """Put all of an entry into words."""
    words, extras = [_(ACTIONS[entry.action])], []
    if entry.damage:
        damage = _("damage {damage}").format(damage=entry.damage)
        words.append(_("breaks it") if entry.damage == DESTROY else damage)
    if entry.spare and entry.damage:
        words.append(_("misses {chance} times in 100").format(chance=entry.spare))
    if entry.split:
        words.append(_("splits {chance}%").format(chance=entry.split))
    if entry.splash and entry.splash_damage:
        text = _("a burst of damage {damage} and radius {radius}")
        extras.append(text.format(damage=entry.splash_damage, radius=entry.splash))
    if entry.mark == Kind.BURNING:
        extras.append(_("ignites"))
    if entry.mode != KEEP:
        extras.append(_("becomes {mode}").format(mode=mode_title(entry.mode)))
    if extras and entry.chance < 100:
        text = _("{chance} times in 100: {extras}")
        extras = [text.format(chance=entry.chance, extras=", ".join(extras))]
    return listing.SEPARATOR.join(words + extras)


class TableScreen(Screen):
    """This page has a row for each mode of ball, and a column for each thing that one can hit."""

    def __init__(self, nav: Navigator, services: Services, game: Cascade) -> None:
        super().__init__(nav, services)
        self._entries = entries_of(game)
        self._modes, self._kinds = list(self._entries), list(KIND_TITLES)
        self._row, self._column, self._first = 0, self._kinds.index(Kind.BRICK), 0
        self._stamps = Stamps()

    def controls(self) -> list[Control]:
        moves: Handlers = {
            action: partial(self._select, self._row + down, self._column + across)
            for action, (down, across) in WAYS.items()
        }
        return [Control(_("Move"), moves, repeats=True), self.back_control()]

    def draw(self, canvas: Canvas) -> None:
        note = _("What each ball does to each thing. Your perks changed the golden entries.")
        panels.draw_page(canvas, _("The table"), note)
        columns = Rect(GRID.x + LABEL_WIDTH, 0, GRID.width - LABEL_WIDTH, 0).columns(
            len(self._kinds), 4
        )
        for kind, column in zip(self._kinds, columns, strict=True):
            canvas.text(
                _(KIND_TITLES[kind]).upper(),
                column.centre_x,
                GRID.y - 14,
                CAPTION,
                MUTED,
                Align.CENTRE,
            )
        shown = range(self._first, len(self._modes))
        for row, rect in zip(shown, GRID.rows(ROWS_SHOWN, 4), strict=False):
            mode = self._modes[row]
            if SOURCES[mode] in PERKS:
                self._stamps.put(
                    icon(SOURCES[mode], self.services.hues), rect.x + 18, rect.centre_y, size=0.8
                )
            else:
                ink = {Mode.LEAD: TEXT, Mode.SURGE: GOLD, Mode.FLARE: GOLD}.get(mode, theme.LINE)
                canvas.disc(rect.x + 18, rect.centre_y, 10 if mode is Mode.LEAD else 5, ink)
            canvas.text(
                mode_title(mode), rect.x + 44, rect.centre_y, CAPTION, width=LABEL_WIDTH - 46
            )
            for index, place in enumerate(columns):
                self._draw_cell(canvas, place._replace(y=rect.y, height=rect.height), row, index)
        if len(self._modes) > ROWS_SHOWN:
            track = Rect(GRID.right + 8, GRID.y, 6, GRID.height)
            panels.draw_scroll_bar(canvas, track, self._first, ROWS_SHOWN, len(self._modes))
        self._draw_legend(canvas)
        self._stamps.draw(canvas)

    def _draw_cell(self, canvas: Canvas, cell: Rect, row: int, column: int) -> None:
        entry = self._entries[self._modes[row]][self._kinds[column]]
        changed = len(entry.perks) > (entry.plain is None) or entry.plain not in (None, entry.now)
        added = changed or entry.plain is None
        canvas.fill(cell, theme.PANEL.mixed(GOLD, 0.12 * added + 0.14 * changed))
        if changed:
            canvas.fill(cell._replace(width=4), GOLD)
        lines = in_brief(entry.now)
        for index, line in enumerate(lines):
            y = cell.centre_y + 18 * (index - (len(lines) - 1) / 2)
            style, ink = (
                (SMALL, GOLD if added else MUTED) if index else (CAPTION, TEXT if added else MUTED)
            )
            canvas.text(line, cell.centre_x, y, style, ink, Align.CENTRE, cell.width - 8)
        select = partial(self._select, row, column)
        canvas.clickable(cell, select, select)
        if (row, column) == (self._row, self._column):
            canvas.box(cell.inset(-2), TEXT, 4, outline=2.5)

    def _draw_legend(self, canvas: Canvas) -> None:
        mode, kind = self._modes[self._row], self._kinds[self._column]
        entry, inside = self._entries[mode][kind], LEGEND.inset(20, 14)
        panels.draw_panel(canvas, LEGEND)
        title = f"{mode_title(mode)} × {_(KIND_TITLES[kind])}"
        x = canvas.text(title, inside.x, inside.y + 14, theme.STRONG).right + 36
        for index, name in enumerate(entry.perks):
            self._stamps.put(
                icon(name, self.services.hues), x + 38 * index, inside.y + 14, size=0.76
            )
        canvas.text(
            in_full(entry.now), inside.x, inside.y + 52, SMALL, GOLD if entry.perks else TEXT
        )
        if entry.plain is None:
            before = _("A perk added this row.")
        elif entry.plain != entry.now:
            before = _("Without perks: {entry}").format(entry=in_full(entry.plain))
        else:
            before = _("No perk has changed this.")
        canvas.text(before, inside.x, inside.y + 80, SMALL, MUTED)

    def _select(self, row: int, column: int) -> None:
        row = min(max(row, 0), len(self._modes) - 1)
        column = min(max(column, 0), len(self._kinds) - 1)
        if (row, column) != (self._row, self._column):
            self._row, self._column = row, column
            self._first = min(max(self._first, row - ROWS_SHOWN + 1), row)
            self.services.audio.play(sounds.MOVE)
