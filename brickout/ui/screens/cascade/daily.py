"""The calendar of daily runs. Each date has one run, which is the same for every player."""

from calendar import Calendar
from datetime import UTC, date, datetime, timedelta
from functools import partial

from brickout.games.cascade.perks import PERKS
from brickout.games.cascade.tuning import ROUNDS, STARTERS
from brickout.games.cascade.unlocks import daily_setup
from brickout.games.protocol import Status
from brickout.i18n import N_, _
from brickout.storage.runs import FIRST_DAY, Run, code_of, daily_results
from brickout.ui import theme
from brickout.ui.art.perks import icon
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.input import actions
from brickout.ui.input.controls import Control, Handlers
from brickout.ui.rect import Rect
from brickout.ui.screens.cascade import summary
from brickout.ui.screens.cascade.collection import WAYS
from brickout.ui.screens.cascade.play import CASCADE
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.screens.play import start_game
from brickout.ui.services import Services
from brickout.ui.sound import sounds
from brickout.ui.theme import CAPTION, GOLD, HEADING, MUTED, SMALL, STRONG, TEXT
from brickout.ui.widgets import hud, listing, panels

MONTH = Rect(64, 166, 760, 494)
DETAILS = Rect(848, 104, 368, 556)
WEEKDAYS = N_("Mon Tue Wed Thu Fri Sat Sun")
MOST_ICONS = 18


def today() -> date:
    return datetime.now(UTC).date()


class DailyScreen(Screen):
    """This page shows a month of results. Today's run, or any earlier one, can be played."""

    def __init__(self, nav: Navigator, services: Services) -> None:
        super().__init__(nav, services)
        self.day = today()
        self._stamps = Stamps()
        self.resume()

    def resume(self) -> None:
        self._results = daily_results(self.services.profile.runs())

    def controls(self) -> list[Control]:
        moves: Handlers = {
            action: partial(self._select, self.day + timedelta(7 * down + across))
            for action, (down, across) in WAYS.items()
        }
        months: Handlers = {
            actions.PREVIOUS_PAGE: partial(self._turn, -1),
            actions.NEXT_PAGE: partial(self._turn, 1),
        }
        return [
            Control(_("Move"), moves, repeats=True),
            Control(_("Month"), months),
            Control(_("Play"), {actions.CONFIRM: partial(self._play, self.day)}),
            self.back_control(),
        ]

    def draw(self, canvas: Canvas) -> None:
        note = _("The same run for everyone. A new one begins at midnight, UTC.")
        panels.draw_page(canvas, _("Daily run"), note)
        canvas.text(f"{self.day:%Y-%m}", MONTH.centre_x, 116, STRONG, TEXT, Align.CENTRE)
        for arrow, way in ("◀", -1), ("▶", 1):
            place = canvas.text(arrow, MONTH.centre_x + 84 * way, 116, CAPTION, MUTED, Align.CENTRE)
            canvas.clickable(place.inset(-14), partial(self._turn, way))
        for name, column in zip(_(WEEKDAYS).split(), MONTH.columns(7, 5), strict=True):
            canvas.text(name.upper(), column.centre_x, 150, CAPTION, MUTED, Align.CENTRE)
        days = list(Calendar().itermonthdates(self.day.year, self.day.month))
        for day, cell in zip(days, MONTH.grid(7, len(days), 5), strict=True):
            if day.month == self.day.month:
                self._draw_day(canvas, cell, day)
        self._draw_details(canvas)

    def _draw_day(self, canvas: Canvas, cell: Rect, day: date) -> None:
        result, future = self._results.get(day.isoformat()), day > today()
        won = result and result.best.status is Status.WON
        fill = theme.PANEL.mixed(GOLD, 0.3) if won else theme.RAISED if result else theme.PANEL
        panels.draw_panel(canvas, cell, theme.BACKGROUND.mixed(fill, 0.3) if future else fill)
        ink = theme.LINE if future else theme.ACCENT if day == today() else TEXT
        canvas.text(
            f"{day.day}", cell.x + 10, cell.y + 18, STRONG if day == today() else CAPTION, ink
        )
        if result:
            score, ink = f"{result.best.score:,}", GOLD if won else TEXT
            canvas.text(score, cell.centre_x, cell.bottom - 34, CAPTION, ink, Align.CENTRE)
            share = 1 if won else (result.best.stage - 1) / ROUNDS
            meter = Rect(cell.x + 10, cell.bottom - 19, cell.width - 20, 6)
            canvas.box(meter, theme.FIELD, 3)
            canvas.box(meter._replace(width=meter.width * share), GOLD if won else theme.ACCENT, 3)
        if day == self.day:
            canvas.box(cell.inset(-2), GOLD, 8, outline=3)
        if not future:
            canvas.clickable(cell, partial(self._play, day), partial(self._select, day))

    def _draw_details(self, canvas: Canvas) -> None:
        panels.draw_panel(canvas, DETAILS)
        inside, day = DETAILS.inset(20), self.day.isoformat()
        setup, result = daily_setup(day), self._results.get(day)
        starter = STARTERS[setup.starter].effect
        canvas.text(
            _("Today") if self.day == today() else day, inside.x, inside.y + 14, HEADING, GOLD
        )
        line = listing.SEPARATOR.join((summary.tier_name(setup.tier), _(starter.title)))
        canvas.text(line, inside.x, inside.y + 54, STRONG, width=inside.width)
        canvas.paragraph(
            _(starter.description), inside.x, inside.y + 72, inside.width, SMALL, MUTED
        )
        if result:
            self._draw_attempt(canvas, inside, inside.y + 134, _("First attempt"), result.first)
            label = _("Best of {count}").format(count=result.attempts)
            self._draw_attempt(canvas, inside, inside.y + 306, label, result.best)
        else:
            text = _("Your first attempt is kept apart from your best, so make it count.")
            canvas.paragraph(
                text, inside.x, inside.y + 200, inside.width, theme.BODY, TEXT, Align.CENTRE
            )
        canvas.text(_("Code").upper(), inside.x, inside.bottom - 10, CAPTION, MUTED)
        canvas.text(code_of(setup), inside.right, inside.bottom - 10, STRONG, TEXT, Align.RIGHT)

    def _draw_attempt(self, canvas: Canvas, inside: Rect, top: float, label: str, run: Run) -> None:
        hud.draw_stat(canvas, label, f"{run.score:,}", inside.x, top)
        ink = GOLD if run.status is Status.WON else MUTED
        canvas.text(summary.outcome(run), inside.right, top + 40, SMALL, ink, Align.RIGHT)
        for index, name in enumerate([name for name in run.perks if name in PERKS][:MOST_ICONS]):
            row, column = divmod(index, MOST_ICONS // 2)
            place = inside.x + 17 + 36.5 * column, top + 84 + 38 * row
            self._stamps.put(icon(name, self.services.hues), *place, size=0.78)
        self._stamps.draw(canvas)

    def _select(self, day: date) -> None:
        if (day := min(max(day, FIRST_DAY), today())) != self.day:
            self.day = day
            self.services.audio.play(sounds.MOVE)

    def _turn(self, way: int) -> None:
        self._select((self.day.replace(day=15) + timedelta(30 * way)).replace(day=1))

    def _play(self, day: date) -> None:
        start_game(self.nav, self.services, CASCADE, daily_setup(day.isoformat()))
