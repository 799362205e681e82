"""The score of a finished game, and the offer to play again."""

from collections.abc import Callable, Sequence

from brickout.games.catalogue import GAMES
from brickout.games.protocol import AnyGame, Status
from brickout.i18n import _
from brickout.ui import hud, theme
from brickout.ui.app import App
from brickout.ui.card import Card
from brickout.ui.screen import Handler, Screen
from brickout.ui.screens.dialog import Dialog
from brickout.ui.widgets import Item


class ResultScreen(Dialog):
    def __init__(
        self, app: App, play: Screen, game: AnyGame, again: Callable[[int], Handler]
    ) -> None:
        super().__init__(app)
        self._play = play
        self._game = game
        self._again = again

    def card(self) -> Card:
        game, state = self._game, self._game.state
        return Card(
            f"{state.score:,}",
            kicker=_("{game}: final score").format(game=_(GAMES[game.name].title)),
            stats=(
                (_("Stage"), f"{state.stage}"),
                (_("Time played"), hud.clock(state.ticks // game.tick_rate)),
            ),
            colour=theme.GOLD,
        )

    def items(self) -> Sequence[Item]:
        state = self._game.state
        items = [Item(_("Play again"), self._again(1)), Item(_("Leave the game"), self.cancel)]
        if state.status is Status.LOST and state.stage > 1:
            label = _("Play again from stage {stage}").format(stage=state.stage)
            items.insert(0, Item(label, self._again(state.stage)))
        return items

    def cancel(self) -> None:
        self.app.leave(self._play)
