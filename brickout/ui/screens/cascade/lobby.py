"""Where a run is set up: the starting paddle and the tier, and the way to Cascade's other pages."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from brickout.errors import BrickoutError
from brickout.games.cascade.perks import PERKS
from brickout.games.cascade.tuning import STARTERS, TIERS
from brickout.games.cascade.unlocks import DEEDS
from brickout.i18n import _
from brickout.storage.runs import daily_results, setup_of
from brickout.ui import theme
from brickout.ui.art.perks import LARGE, LOCKED, blank_icon, icon, perk_colour
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.input.controls import Control
from brickout.ui.rect import Rect
from brickout.ui.scenes.breakout.paddle import STEEL
from brickout.ui.screens.cascade import summary
from brickout.ui.screens.cascade.collection import CollectionScreen
from brickout.ui.screens.cascade.daily import DailyScreen, today
from brickout.ui.screens.cascade.history import HistoryScreen
from brickout.ui.screens.cascade.play import CASCADE, start_code
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.screens.play import new_setup, start_game
from brickout.ui.screens.scores import ScoresScreen
from brickout.ui.screens.text_entry import TextEntry
from brickout.ui.services import Services
from brickout.ui.theme import CAPTION, GAP, GOLD, MUTED, SMALL, STRONG, TEXT, WHITE
from brickout.ui.widgets import panels
from brickout.ui.widgets.menu import Item, Menu, cycling

MENU = Rect(64, 104, 430, 556)
PADDLES = Rect(526, 104, 690, 236)
LADDER = Rect(526, 352, 690, 132)
GOALS = Rect(526, 496, 690, 164)
GOALS_SHOWN = 3


class Lobby(Screen):
    """This page starts a run at its first row, with the paddle and the tier of the last one."""

    def __init__(self, nav: Navigator, services: Services, players: int = 1) -> None:
        super().__init__(nav, services)
        self.menu = Menu(services.audio, self._items)
        self._players, self._stamps = players, Stamps()
        self.resume()
        last = next((run for run in services.profile.runs() if not run.daily), None)
        self.starter = last.starter if last and last.starter in self._open.starters else "plain"
        self.tier = min(last.tier, self._open.tiers) if last else 1

    def resume(self) -> None:
        self._open = self.services.profile.unlocked()
        self._played_today = today().isoformat() in daily_results(self.services.profile.runs())

    def controls(self) -> list[Control]:
        return [*self.menu.controls(), self.back_control()]

    def draw(self, canvas: Canvas) -> None:
        panels.draw_page(canvas, _(CASCADE.title), _(CASCADE.blurb))
        self.menu.draw(canvas, MENU, 60)
        self._draw_paddles(canvas)
        self._draw_ladder(canvas)
        self._draw_goals(canvas)
        self._stamps.draw(canvas)

    def _items(self) -> Sequence[Item]:
        nav, services = self.nav, self.services
        starters = {name: _(STARTERS[name].effect.title) for name in self._open.starters}
        tiers = {tier: f"{tier}" for tier in range(1, self._open.tiers + 1)}
        found = f"{len(self._open.found & PERKS.keys())} / {len(PERKS)}"
        daily = Item(
            _("Daily run"),
            lambda: nav.push(DailyScreen(nav, services)),
            _("New") * (not self._played_today),
        )
        return [
            Item(_("Start a run"), self._start),
            cycling(_("Paddle"), starters, self.starter, partial(setattr, self, "starter"), ""),
            cycling(_("Tier"), tiers, self.tier, partial(setattr, self, "tier"), ""),
            *[daily] * (self._players == 1),
            Item(_("Enter a code"), lambda: nav.push(CodeEntry(nav, services, self._players))),
            Item(_("Collection"), lambda: nav.push(CollectionScreen(nav, services)), found),
            Item(_("History"), lambda: nav.push(HistoryScreen(nav, services))),
            Item(_("Scores"), lambda: nav.push(ScoresScreen(nav, services, game=CASCADE.name))),
            Item(_("Back"), nav.pop),
        ]

    def _start(self) -> None:
        setup = replace(new_setup(self.services), players=self._players)
        start_game(
            self.nav, self.services, CASCADE, replace(setup, tier=self.tier, starter=self.starter)
        )

    def _draw_paddles(self, canvas: Canvas) -> None:
        panels.draw_panel(canvas, PADDLES)
        hues, row = self.services.hues, PADDLES.inset(12)._replace(height=168)
        for (name, starter), cell in zip(
            STARTERS.items(), row.columns(len(STARTERS), 6), strict=True
        ):
            is_open, chosen, x = name in self._open.starters, name == self.starter, cell.centre_x
            colour = perk_colour(starter.perk, hues) if starter.perk else theme.ACCENT
            colour = colour if is_open else theme.LINE
            canvas.box(cell, theme.FIELD.mixed(colour, 0.2 * chosen), 8)
            canvas.box(cell, colour.faded(chosen), 8, outline=2.5)
            if not starter.perk:
                canvas.disc(x, cell.y + 62, 26, colour.faded(0.6), softness=22)
                canvas.disc(x, cell.y + 62, 12, WHITE)
            else:
                family = PERKS[starter.perk].family
                picture = (
                    icon(starter.perk, hues, LARGE)
                    if is_open
                    else blank_icon(family, LOCKED, LARGE)
                )
                self._stamps.put(picture, x, cell.y + 56, size=0.66)
            paddle = Rect.around(x, cell.y + 112, 96, 16)
            panels.draw_brick(canvas, paddle, colour, 8)
            panels.draw_brick(canvas, paddle.inset(17, 0), STEEL if is_open else theme.RAISED, 1)
            ink = TEXT if is_open else theme.LINE.mixed(MUTED, 0.4)
            canvas.text(
                _(starter.effect.title), x, cell.y + 145, CAPTION, ink, Align.CENTRE, cell.width
            )
            if is_open:
                canvas.clickable(cell, partial(setattr, self, "starter", name))
        text = _(STARTERS[self.starter].effect.description)
        canvas.text(text, PADDLES.centre_x, PADDLES.bottom - 30, theme.BODY, TEXT, Align.CENTRE)

    def _draw_ladder(self, canvas: Canvas) -> None:
        panels.draw_panel(canvas, LADDER)
        inside = LADDER.inset(GAP)
        for tier, cell in enumerate(inside._replace(height=36).columns(len(TIERS), 5), 1):
            is_open = tier <= self._open.tiers
            heat = GOLD.mixed(theme.DANGER, (tier - 1) / (len(TIERS) - 1))
            fill = heat if tier <= self.tier else theme.LINE if is_open else theme.BACKGROUND
            panels.draw_brick(canvas, cell, fill)
            ink = theme.FIELD if tier <= self.tier else TEXT if is_open else theme.LINE
            canvas.text(f"{tier}", cell.centre_x, cell.centre_y - 2, STRONG, ink, Align.CENTRE)
            if is_open:
                canvas.clickable(cell, partial(setattr, self, "tier", tier))
        hardship, y = TIERS[self.tier - 1], inside.y + 62
        title = f"{summary.tier_name(self.tier)}: {_(hardship.title)}"
        x = canvas.text(title, inside.x, y, STRONG, GOLD).right + GAP
        canvas.text(_(hardship.description), x, y, SMALL, TEXT, width=inside.right - x)
        note = _("A win opens the next tier, which adds a hardship and scores more.")
        canvas.text(note, inside.x, y + 30, SMALL, MUTED, width=inside.width)

    def _draw_goals(self, canvas: Canvas) -> None:
        """List the next deeds, each with the plates of the perks that it opens."""
        panels.draw_panel(canvas, GOALS)
        inside = GOALS.inset(GAP)
        left = [deed for name, deed in DEEDS.items() if name not in self._open.deeds]
        title = _("To open more perks") if left else _("You have done every deed.")
        canvas.text(title.upper(), inside.x, inside.y + 6, CAPTION, MUTED)
        for index, deed in enumerate(left[:GOALS_SHOWN]):
            y = inside.y + 40 + 37 * index
            canvas.text(_(deed.description), inside.x, y, theme.BODY, width=inside.width - 120)
            for place, name in enumerate(deed.perks):
                self._stamps.put(
                    icon(name, self.services.hues), inside.right - 16 - 37 * place, y, size=0.76
                )


class CodeEntry(TextEntry):
    """This dialog takes a run's code. It stays open, and says why, until the code is a good one."""

    longest = 40

    def __init__(self, nav: Navigator, services: Services, players: int) -> None:
        start = partial(start_code, nav, services, players=players)
        super().__init__(nav, services, _("Type or paste a run's code"), "", start)

    def _finish(self) -> None:
        day = setup_of(self.text).daily
        if day and day > today().isoformat():
            raise BrickoutError(
                _("That is the daily run of {day}, which is yet to come.").format(day=day)
            )
        super()._finish()
