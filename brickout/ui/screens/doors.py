"""The ways to saves, scores and replays. Each imports its screen late, for a quick first frame."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from brickout.i18n import _
from brickout.ui.app import App
from brickout.ui.parts import listing
from brickout.ui.parts.widgets import Item

if TYPE_CHECKING:
    from brickout.storage.records import Record


def continue_items(app: App) -> list[Item]:
    """Continue, if there is a game to continue; otherwise nothing."""
    if len(app.saves) > 1:
        note = _("Choose one of your saved games.")
        return [Item(_("Continue"), partial(_choose_a_save, app), note=note)]
    return [
        Item(_("Continue"), partial(_continue, app, saved), note=listing.describe(saved))
        for saved in app.saves
    ]


def scores_item(app: App) -> Item:
    note = _("The best and the latest games, with their replays.")
    return Item(_("Scores"), partial(show_scores, app), note=note)


def watch_replay(app: App, path: Path) -> None:
    from brickout.ui.screens.viewer import watch

    watch(app, path, own=True)


def show_scores(app: App, shown: "Record | None" = None) -> None:
    from brickout.ui.screens.scores import ScoresScreen

    app.push(ScoresScreen(app, shown))


def _continue(app: App, saved: "Record") -> None:
    from brickout.ui.screens.play import continue_game

    continue_game(app, saved)


def _choose_a_save(app: App) -> None:
    from brickout.ui.screens.saves import SavesScreen

    app.push(SavesScreen(app))
