"""The end of a run: its build, what it opened, its code, and one key to go again."""

from collections.abc import Callable, Sequence
from functools import partial

from brickout.games.cascade.tuning import STARTERS
from brickout.games.cascade.unlocks import DEEDS
from brickout.games.protocol import Status
from brickout.i18n import _
from brickout.storage.records import Record
from brickout.storage.runs import Run, Unlocked
from brickout.ui import theme
from brickout.ui.art import backdrop
from brickout.ui.art.perks import icon
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.input import actions
from brickout.ui.input.controls import Control, Handler
from brickout.ui.rect import Rect
from brickout.ui.screens.cascade import summary
from brickout.ui.screens.name import NameScreen
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.screens.scores import ScoresScreen
from brickout.ui.screens.viewer import watch
from brickout.ui.services import Services
from brickout.ui.theme import CAPTION, GAP, GOLD, MUTED, SMALL, TEXT
from brickout.ui.widgets import listing, panels
from brickout.ui.widgets.menu import Item, Menu

MENU = Rect(64, 104, 380, 7 * 44)
NEWS = Rect(64, 430, 380, 230)
PANEL = Rect(476, 104, 740, 556)
NEWS_COLUMNS, NEWS_ROWS = 9, 3
GROWING_SECONDS = 0.8


class RunResult(Screen):
    """This screen shows a finished run. Its score is in the table already, under the last name."""

    def __init__(
        self,
        nav: Navigator,
        services: Services,
        record: Record,
        run: Run,
        again: Callable[[bool], object],
        leave: Handler,
    ) -> None:
        """`again` starts another run, or this same one."""
        super().__init__(nav, services)
        self.menu = Menu(services.audio, self._items)
        self._record, self._run, self._again, self._leave = record, run, again, leave
        self._opened, profile = services.time, services.profile
        before = Unlocked.by(
            [each for each in profile.runs() if each.id != run.id], profile.progress()
        )
        after = profile.unlocked()
        self._new_perks = [name for name in after.perks if name not in before.perks]
        self._new_starters = [name for name in after.starters if name not in before.starters]
        self._next_deed = next((DEEDS[name] for name in DEEDS if name not in after.deeds), None)
        self._new_tier = after.tiers if after.tiers > before.tiers else None

    def controls(self) -> list[Control]:
        return [*self.menu.controls(), Control(_("Back"), {actions.BACK: self._leave})]

    def draw(self, canvas: Canvas) -> None:
        run, services = self._run, self.services
        backdrop.draw_wall(canvas)
        title = _("Victory") if run.status is Status.WON else _("Run over")
        words = [summary.outcome(run)] * (run.status is not Status.WON) + [summary.setting(run)]
        panels.draw_heading(canvas, title, listing.SEPARATOR.join(words))
        self.menu.draw(canvas, MENU, 44)
        age = 1 if services.settings.values.reduced_motion else services.time - self._opened
        summary.draw_run(canvas, PANEL, run, services.hues, min(age / GROWING_SECONDS, 1) ** 0.5)
        self._draw_news(canvas)

    def _items(self) -> Sequence[Item]:
        nav, services, record = self.nav, self.services, self._record
        items = [Item(_("Play again"), partial(self._again, False))]
        if not self._run.daily:
            items.append(Item(_("Play the same run"), partial(self._again, True)))
        items.append(Item(_("Copy the code"), partial(summary.copy_code, services, self._run)))
        for place, each in enumerate(services.profile.all_scores().get(record.table, []), 1):
            if each.id == record.id:
                label = _("Sign place {place}").format(place=place)
                items.append(Item(label, partial(self._sign, each, place)))
        path = services.profile.replay_path(record)
        return [
            *items,
            Item(
                _("Watch the replay"),
                partial(watch, nav, services, path, own=True) if path else None,
            ),
            Item(_("Scores"), lambda: nav.push(ScoresScreen(nav, services, record))),
            Item(_("Leave the game"), self._leave),
        ]

    def _sign(self, record: Record, place: int) -> None:
        self.nav.push(NameScreen(self.nav, self.services, record, place))

    def _draw_news(self, canvas: Canvas) -> None:
        """Show what this run has opened, or else the next deed and what that would."""
        paddles = ", ".join(_(STARTERS[name].effect.title) for name in self._new_starters)
        lines = [_("Paddles: {names}").format(names=paddles)] if paddles else []
        lines += [summary.tier_name(self._new_tier)] if self._new_tier else []
        title, perks = _("Opened by this run"), self._new_perks
        if not (lines or perks):
            if not self._next_deed:
                return
            title, perks = _("To open more perks"), list(self._next_deed.perks)
            lines = [_(self._next_deed.description)]
        panels.draw_panel(canvas, NEWS)
        inside, stamps = NEWS.inset(GAP), Stamps()
        canvas.text(title.upper(), inside.x, inside.y + 6, CAPTION, GOLD)
        shown = perks[: NEWS_COLUMNS * NEWS_ROWS]
        for index, name in enumerate(shown):
            row, column = divmod(index, NEWS_COLUMNS)
            place = inside.x + 18 + 39 * column, inside.y + 44 + 39 * row
            stamps.put(icon(name, self.services.hues), *place, size=0.82)
        stamps.draw(canvas)
        top = inside.y + 28 + 39 * -(-len(shown) // NEWS_COLUMNS)
        top = canvas.paragraph(
            listing.SEPARATOR.join(lines), inside.x, top, inside.width, SMALL, TEXT
        )
        if self._new_perks and top < inside.bottom - SMALL.line_height:
            note = _("New perks are in the collection.")
            canvas.text(note, inside.x, inside.bottom - 8, theme.SMALL, MUTED, width=inside.width)
