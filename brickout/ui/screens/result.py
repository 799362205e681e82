"""The score of a finished game, and the offer to play again."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from brickout.games.protocol import Status
from brickout.i18n import _
from brickout.storage.records import Record
from brickout.ui import theme
from brickout.ui.app import App
from brickout.ui.parts import hud, listing
from brickout.ui.parts.card import Card
from brickout.ui.parts.widgets import Item
from brickout.ui.screens.dialog import Dialog
from brickout.ui.screens.doors import show_scores, watch_replay
from brickout.ui.screens.name import NameScreen

if TYPE_CHECKING:
    from brickout.ui.screens.play import PlayScreen


def show_result(app: App, play: "PlayScreen", record: Record) -> None:
    """Show a game's result. A score that made the table is already in it, and asks for a name."""
    table = app.profile.all_scores().get(record.table, [])
    place = next((place for place, each in enumerate(table, 1) if each.id == record.id), None)
    app.push(ResultScreen(app, play, record, place))
    if place:
        app.push(NameScreen(app, table[place - 1], place))


class ResultScreen(Dialog):
    """This dialog shows the final score, and what can be done next."""

    def __init__(self, app: App, play: "PlayScreen", record: Record, place: int | None) -> None:
        super().__init__(app)
        self._play = play
        self._record = record
        self._place = place
        self._last_start = play.game.stage_count(play.session.setup)

    def card(self) -> Card:
        record = self._record
        word = self._play.session.entry.stage
        stats = [(_(word), f"{record.stage}")] if word else []
        stats.append((_("Time played"), hud.clock(record.seconds)))
        if self._place:
            stats.append((_("Place"), f"{self._place}"))
        return Card(
            f"{record.score:,}",
            kicker=_("{game}: final score").format(game=listing.title(record)),
            text=listing.SEPARATOR.join(listing.marks(record)),
            stats=tuple(stats),
            colour=theme.GOLD,
        )

    def items(self) -> Sequence[Item]:
        record, restart = self._record, self._play.restart
        items = [Item(_("Play again"), partial(restart, 1))]
        if record.status is Status.LOST and 1 < record.stage <= self._last_start:
            label = _("Play again from {stage}").format(stage=listing.stage(record))
            items.insert(0, Item(label, partial(restart, record.stage)))
        if record.has_replay:  # it cannot be chosen until it has been written
            path = self.app.profile.replay_path(record)
            watch = partial(watch_replay, self.app, path) if path else None
            items.append(Item(_("Watch the replay"), watch))
        if self._play.session.entry.scored:
            items.append(Item(_("Scores"), partial(show_scores, self.app, record)))
        return [*items, Item(_("Leave the game"), self.cancel)]

    def cancel(self) -> None:
        self._play.leave()
