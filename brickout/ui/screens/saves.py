"""What the main menu offers of the player's own things. Quick to import, for the first frame."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from brickout.i18n import N_, _
from brickout.ui import listing
from brickout.ui.actions import Action
from brickout.ui.app import App
from brickout.ui.screen import Control, Handler
from brickout.ui.screens.dialog import Question
from brickout.ui.screens.settings import ListPage
from brickout.ui.widgets import Item

if TYPE_CHECKING:
    from brickout.storage.records import Record

DELETE = Action("delete", "", ("DELETE", "BACKSPACE", "PAD_X"))


def continue_items(app: App) -> list[Item]:
    """Continue, if there is a game to continue; otherwise nothing."""
    if len(app.saves) > 1:
        note = _("Choose one of your saved games.")
        return [Item(_("Continue"), lambda: app.push(SavesScreen(app)), note=note)]
    return [
        Item(_("Continue"), partial(_continue, app, saved), note=listing.describe(saved))
        for saved in app.saves
    ]


def scores_item(app: App) -> Item:
    note = _("The best and the latest games, with their replays.")
    return Item(_("Scores"), partial(show_scores, app), note=note)


def open_replay(app: App, path: Path) -> bool:
    """For `Screen.open_file`: False if the file is no replay."""
    from brickout.storage.replay import is_replay

    if found := is_replay(path):
        watch_replay(app, path)
    return found


def watch_replay(app: App, path: Path) -> None:
    from brickout.ui.screens.viewer import watch

    watch(app, path)


def show_scores(app: App, shown: "Record | None" = None) -> None:
    from brickout.ui.screens.scores import ScoresScreen

    app.push(ScoresScreen(app, shown))


def _continue(app: App, saved: "Record") -> None:
    from brickout.ui.screens.play import continue_game

    continue_game(app, saved)


class SavesScreen(ListPage):
    title = N_("Continue")

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._saves = app.saves

    def items(self) -> Sequence[Item]:
        return [self._item(saved) for saved in self._saves]

    def controls(self) -> list[Control]:
        *controls, back = super().controls()
        return [*controls, Control(_("Delete"), {DELETE: self._ask_to_delete}), back]

    def update(self, seconds: float) -> None:
        if self.app.saves is not self._saves:
            self.resume()

    def resume(self) -> None:
        if self.app.saves:
            self._saves = self.app.saves
            self.menu.index = min(self.menu.index, len(self._saves) - 1)
        else:
            self.app.leave(self)

    def _item(self, saved: "Record") -> Item:
        facts = listing.difficulty(saved), listing.standing(saved), *listing.marks(saved)
        note = "\n".join(filter(None, facts))
        return Item(
            listing.title(saved), partial(self._choose, saved), listing.date(saved), note=note
        )

    def _choose(self, saved: "Record") -> None:
        self.app.pop()
        _continue(self.app, saved)

    def _ask_to_delete(self) -> None:
        saved = self._saves[self.menu.index]

        def delete() -> None:
            self.app.profile.delete(saved)
            self.app.read_saves()

        answers: dict[str, Handler | None] = {_("Keep it"): None, _("Delete it"): delete}
        title = _("Delete this saved game?")
        self.app.push(Question(self.app, title, listing.describe(saved), answers))
