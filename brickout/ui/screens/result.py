"""The score of a finished game, and the offer to play again."""

from collections.abc import Callable, Sequence
from functools import partial

from brickout.games.protocol import Status
from brickout.i18n import _
from brickout.storage.records import Record
from brickout.ui import theme
from brickout.ui.screens.dialog import Dialog
from brickout.ui.screens.game import GameScreen
from brickout.ui.screens.name import NameScreen
from brickout.ui.screens.navigation import Navigator
from brickout.ui.screens.scores import ScoresScreen
from brickout.ui.screens.viewer import watch
from brickout.ui.services import Services
from brickout.ui.widgets import hud, listing
from brickout.ui.widgets.card import Card
from brickout.ui.widgets.menu import Item


def show_result(
    nav: Navigator,
    services: Services,
    play: GameScreen,
    record: Record,
    restart: Callable[[int], None],
) -> None:
    """Show a game's result. A score that made the table is already in it, and asks for a name."""
    table = services.profile.all_scores().get(record.table, [])
    place = next((place for place, each in enumerate(table, 1) if each.id == record.id), None)
    nav.push(ResultScreen(nav, services, play, record, restart, place))
    if place:
        nav.push(NameScreen(nav, services, table[place - 1], place))


class ResultScreen(Dialog):
    """This dialog shows the final score, and what can be done next."""

    def __init__(
        self,
        nav: Navigator,
        services: Services,
        play: GameScreen,
        record: Record,
        restart: Callable[[int], None],
        place: int | None,
    ) -> None:
        super().__init__(nav, services)
        self._play = play
        self._record = record
        self._restart = restart  # from a stage
        self._place = place
        self._last_start = play.game.stage_count(play.session.setup)

    def card(self) -> Card:
        record = self._record
        word = self._play.session.entry.stage
        stats = [(_(word), f"{record.stage}")] if word else []
        stats.append((_("Time played"), hud.clock(record.seconds)))
        if self._place:
            stats.append((_("Place"), f"{self._place}"))
        card = Card(
            f"{record.score:,}",
            kicker=_("{game}: final score").format(game=listing.full_title(record)),
            text=listing.SEPARATOR.join(listing.marks(record)),
            stats=tuple(stats),
            colour=theme.GOLD,
        )
        return self._play.scene.dressed(card)

    def items(self) -> Sequence[Item]:
        record, restart = self._record, self._restart
        items = [Item(_("Play again"), partial(restart, 1))]
        if record.status is Status.LOST and 1 < record.stage <= self._last_start:
            label = _("Play again from {stage}").format(stage=listing.stage(record))
            items.insert(0, Item(label, partial(restart, record.stage)))
        if record.has_replay:  # it cannot be chosen until it has been written
            path = self.services.profile.replay_path(record)
            show = partial(watch, self.nav, self.services, path, own=True) if path else None
            items.append(Item(_("Watch the replay"), show))
        if self._play.session.entry.scored:
            scores = partial(ScoresScreen, self.nav, self.services, record)
            items.append(Item(_("Scores"), lambda: self.nav.push(scores())))
        return [*items, Item(_("Leave the game"), self.cancel)]

    def cancel(self) -> None:
        self._play.leave()
