"""The history of runs, each with its build, its seed and its code."""

from functools import partial

from brickout.games.protocol import Status
from brickout.i18n import N_, _
from brickout.storage.runs import Run
from brickout.ui import theme
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.input import actions
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.screens.cascade import summary
from brickout.ui.screens.cascade.play import start_code
from brickout.ui.screens.cascade.result import PANEL
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.services import Services
from brickout.ui.theme import CAPTION, FIELD, GOLD, MUTED, SMALL, STRONG, TEXT
from brickout.ui.widgets import listing, panels
from brickout.ui.widgets.menu import Item, Menu, draw_selection

COPY = InputAction("copy_code", N_("Copy the code"), ("C", "INSERT", "PAD_X"))
LIST = Rect(64, 104, 384, 556)
ROW_HEIGHT = 55


class HistoryScreen(Screen):
    """This page lists every run, the latest first. Choosing one plays the same run again."""

    def __init__(self, nav: Navigator, services: Services) -> None:
        super().__init__(nav, services)
        self.resume()

    def resume(self) -> None:
        self._runs = self.services.profile.runs()
        self.menu = _Rows(self.nav, self.services, self._runs)

    def controls(self) -> list[Control]:
        if not self._runs:
            return [self.back_control()]
        copy = partial(summary.copy_code, self.services, self._runs[self.menu.index])
        again = self.menu.selected.choose
        return [
            self.menu.controls(repeats=True)[0],
            *[Control(_("Play the same run"), {actions.CONFIRM: again})] * bool(again),
            Control(_(COPY.label), {COPY: copy}),
            self.back_control(),
        ]

    def draw(self, canvas: Canvas) -> None:
        if not self._runs:
            page = panels.draw_page(canvas, _("History"))
            text = _("Each run that you play is kept here, with its perks and its code.")
            canvas.text(text, page.centre_x, page.centre_y - 40, theme.BODY, MUTED, Align.CENTRE)
            return
        run = self._runs[self.menu.index]
        panels.draw_page(canvas, _("History"), summary.setting(run))
        self.menu.draw(canvas, LIST, ROW_HEIGHT)
        summary.draw_run(canvas, PANEL, run, self.services.hues)


class _Rows(Menu):
    """This menu draws each run in two lines."""

    def __init__(self, nav: Navigator, services: Services, runs: list[Run]) -> None:
        self._runs = runs
        items = [
            Item(run.code, partial(start_code, nav, services, run.code) if run.code else None)
            for run in runs
        ]
        super().__init__(services.audio, lambda: items)

    def _draw_item(self, canvas: Canvas, item: Item, index: int, row: Rect) -> None:
        run, selected = self._runs[index], index == self.index
        canvas.clickable(row, partial(self._choose, index), partial(self.select, index))
        ink, faint = GOLD if run.status is Status.WON else TEXT, MUTED
        if selected:
            draw_selection(canvas, row, self.colour)
            ink = faint = FIELD
        elif index % 2 == 0:
            panels.draw_panel(canvas, row.inset(0, 1))
        x, y, right = row.x + 56, row.centre_y, row.right - 14
        canvas.text(summary.outcome(run), x, y - 11, CAPTION, ink)
        canvas.text(listing.date(run.played_at), x, y + 11, SMALL, faint)
        canvas.text(f"{run.score:,}", right, y - 11, STRONG, ink, Align.RIGHT)
        kind = _("Daily run") if run.daily else summary.tier_name(run.tier)
        kind = _("Unfinished") if run.status is Status.PLAYING else kind
        canvas.text(kind, right, y + 12, SMALL, faint, Align.RIGHT)
