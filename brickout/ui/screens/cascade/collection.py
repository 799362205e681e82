"""Pages of perks: the collection, with a hint for each that is missing, and the present build."""

from collections.abc import Sequence
from functools import partial

from brickout.games.cascade.perk import FAMILY_TITLES, Family, Perk
from brickout.games.cascade.perks import FUSIONS, PERKS
from brickout.games.cascade.state import CascadeState
from brickout.games.cascade.unlocks import DEEDS, STAR_PERKS
from brickout.i18n import _
from brickout.storage.runs import Unlocked
from brickout.ui import theme
from brickout.ui.art.perks import (
    LARGE,
    LOCKED,
    UNKNOWN,
    blank_icon,
    family_colour,
    icon,
    perk_colour,
)
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.input import actions
from brickout.ui.input.controls import Control, Handlers
from brickout.ui.rect import Rect
from brickout.ui.scenes.cascade import cards, hud
from brickout.ui.screens.navigation import Navigator, Screen
from brickout.ui.services import Services
from brickout.ui.sound import sounds
from brickout.ui.theme import GOLD, MUTED, SMALL, TEXT, WHITE
from brickout.ui.widgets import panels

SHELVES = Rect(64, 100, 840, 560)
CARD = Rect(936, 104, cards.WIDTH, cards.HEIGHT)
LABEL_WIDTH, SLOT, NAMED_SLOT = 150, 56, 226
NARROWEST_NAMED = 170  # the least width of a slot that has room for a name
NAME = theme.CAPTION._replace(size=14)
DIMMED = WHITE.faded(0.5)
WAYS = {
    actions.MENU_LEFT: (0, -1),
    actions.MENU_RIGHT: (0, 1),
    actions.MENU_UP: (-1, 0),
    actions.MENU_DOWN: (1, 0),
}


def hint_for(perk: Perk, unlocked: Unlocked) -> str:
    """Say how a perk that is missing can be had. A fusion gives away only the halves found."""
    if perk.parents:
        one, other = (
            _(PERKS[name].title) if name in unlocked.found else "?" for name in perk.parents
        )
        return _("Bring {one} and {other} to full rank.").format(one=one, other=other)
    for stars, name in STAR_PERKS.items():
        if name == perk.name:
            text = _("Win {stars} stars in the campaign. You have {have}.")
            return text.format(stars=stars, have=unlocked.stars)
    return next(_(deed.description) for deed in DEEDS.values() if perk.name in deed.perks)


class PerkShelves(Screen):
    """This page has a shelf for each family and one for fusions, and the card of one perk."""

    widest_slot = SLOT

    def __init__(self, nav: Navigator, services: Services, perks: Sequence[Perk]) -> None:
        super().__init__(nav, services)
        shelves: dict[Family | None, list[Perk]] = {key: [] for key in (*Family, None)}
        for perk in perks:
            shelves[None if perk.parents else perk.family].append(perk)
        self._shelves = [(family, shelf) for family, shelf in shelves.items() if shelf]
        self._row = self._column = 0
        self._stamps = Stamps()

    @property
    def selected(self) -> Perk:
        return self._shelves[self._row][1][self._column]

    def controls(self) -> list[Control]:
        moves: Handlers = {
            action: partial(self._select, self._row + down, self._column + across)
            for action, (down, across) in WAYS.items()
        }
        return [Control(_("Move"), moves, repeats=True), self.back_control()]

    def draw_shelves(self, canvas: Canvas) -> None:
        rows = SHELVES.rows(len(Family) + 1, 6)
        for row, ((family, shelf), rect) in enumerate(zip(self._shelves, rows, strict=False)):
            panels.draw_panel(canvas, rect)
            colour = family_colour(family, self.services.hues) if family else GOLD
            title = _(FAMILY_TITLES[family]) if family else _("Fusions")
            canvas.text(
                title, rect.x + 18, rect.centre_y, theme.STRONG, colour, width=LABEL_WIDTH - 18
            )
            slot = min(self.widest_slot, (rect.width - LABEL_WIDTH - 8) / len(shelf))
            slot = slot if slot >= NARROWEST_NAMED else min(slot, SLOT)
            for column, perk in enumerate(shelf):
                x = rect.x + LABEL_WIDTH + slot * (column + 0.5)
                cell, select = (
                    Rect.around(x, rect.centre_y - 1, slot, 56),
                    partial(self._select, row, column),
                )
                canvas.clickable(cell, select, select)
                if perk is self.selected:
                    canvas.box(cell, theme.RAISED, 8)
                    canvas.box(cell, TEXT, 8, outline=2)
                self.put_icon(perk, cell.x + min(slot, SLOT) / 2, cell.centre_y)
                if slot > SLOT:
                    self.draw_label(canvas, perk, Rect(cell.x + SLOT - 2, cell.y, slot - SLOT, 56))
        self._stamps.draw(canvas)

    def draw_label(self, canvas: Canvas, perk: Perk, rect: Rect) -> None:
        canvas.text(_(perk.title), rect.x, rect.centre_y - 7, NAME, TEXT, width=rect.width)

    def put_icon(self, perk: Perk, x: float, y: float) -> None:
        self._stamps.put(icon(perk.name, self.services.hues), x, y)

    def draw_card(self, canvas: Canvas, ranks: tuple[int, int], stage: int, note: str) -> None:
        """Draw the selected perk's card, with a note under it."""
        perk, hues, services = self.selected, self.services.hues, self.services
        time = 0 if services.settings.values.reduced_motion else services.time
        cards.draw_blank(
            canvas, CARD, GOLD if perk.parents else perk_colour(perk.name, hues), True, time
        )
        cards.draw_perk(canvas, CARD, perk, ranks, stage, hues, self._stamps)
        self._stamps.draw(canvas)
        canvas.paragraph(note, CARD.x, CARD.bottom + 16, CARD.width, SMALL, MUTED, Align.CENTRE)

    def _select(self, row: int, column: int) -> None:
        row = min(max(row, 0), len(self._shelves) - 1)
        column = min(max(column, 0), len(self._shelves[row][1]) - 1)
        if (row, column) != (self._row, self._column):
            self._row, self._column = row, column
            self.services.audio.play(sounds.MOVE)


class CollectionScreen(PerkShelves):
    """This page shows every perk: found, open but never taken, or still to be earned."""

    def __init__(self, nav: Navigator, services: Services) -> None:
        super().__init__(nav, services, list(PERKS.values()))
        self._unlocked = services.profile.unlocked()

    def draw(self, canvas: Canvas) -> None:
        perk, found = self.selected, self._unlocked.found
        count = _("{found} of {all} perks found, with {fused} of {fusions} fusions").format(
            found=len(found & PERKS.keys()),
            all=len(PERKS),
            fused=len(found & FUSIONS.keys()),
            fusions=len(FUSIONS),
        )
        panels.draw_page(canvas, _("Collection"), count)
        self.draw_shelves(canvas)
        if self._is_known(perk):
            note = "" if perk.name in found else _("It is open, and you have yet to take it.")
            if self._is_locked(perk):  # it was met in a daily run, or by a code
                note = _("To open it: {deed}").format(deed=hint_for(perk, self._unlocked))
            self.draw_card(canvas, (1, perk.ranks), 1, note)
            return
        cards.draw_blank(canvas, CARD, theme.LINE, False, 0)
        x, glyph = CARD.centre_x, UNKNOWN if perk.parents else LOCKED
        self._stamps.put(blank_icon(perk.family, glyph, LARGE), x, CARD.y + 104)
        self._stamps.draw(canvas)
        title = _("A fusion") if perk.parents else _("Locked")
        canvas.text(title, x, CARD.y + 206, cards.NAME, MUTED, Align.CENTRE)
        hint, inside = hint_for(perk, self._unlocked), CARD.inset(16)
        canvas.paragraph(
            hint, inside.x, CARD.y + 236, inside.width, cards.SENTENCE, GOLD, Align.CENTRE
        )

    def put_icon(self, perk: Perk, x: float, y: float) -> None:
        if self._is_known(perk):
            tint = WHITE if perk.name in self._unlocked.found else DIMMED
            self._stamps.put(icon(perk.name, self.services.hues), x, y, tint=tint)
        else:
            self._stamps.put(blank_icon(perk.family, UNKNOWN if perk.parents else LOCKED), x, y)

    def _is_known(self, perk: Perk) -> bool:
        return perk.name in self._unlocked.found or perk.name in self._unlocked.perks

    def _is_locked(self, perk: Perk) -> bool:
        return not perk.parents and perk.name not in self._unlocked.perks


class BuildScreen(PerkShelves):
    """This page shows the perks of a paused run, and what each has done so far."""

    widest_slot = NAMED_SLOT

    def __init__(self, nav: Navigator, services: Services, state: CascadeState) -> None:
        super().__init__(nav, services, [PERKS[name].tuned(state.tuning) for name in state.perks])
        self._state = state

    def draw(self, canvas: Canvas) -> None:
        state, name = self._state, self.selected.name
        panels.draw_page(canvas, _("Your perks"))
        self.draw_shelves(canvas)
        note = _("Times it has acted: {acts:,}").format(acts=state.acts.get(name, 0))
        if broken := state.broke.get(name):
            note += "\n" + _("Bricks broken: {bricks:,}").format(bricks=broken)
        self.draw_card(canvas, (state.perks[name],) * 2, state.stage, note)
        cards.draw_partners(canvas, CARD, name, state.perks, self.services.hues, self._stamps)
        self._stamps.draw(canvas)

    def draw_label(self, canvas: Canvas, perk: Perk, rect: Rect) -> None:
        super().draw_label(canvas, perk, rect)
        rank, colour = self._state.perks[perk.name], perk_colour(perk.name, self.services.hues)
        x = rect.x + 10 * perk.ranks - 2
        hud.draw_ranks(canvas, x, rect.centre_y + 13, 16, rank, perk.ranks, colour)
