"""The game stands still behind this, and every key that works in play is shown."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from brickout.i18n import _
from brickout.ui.app import App
from brickout.ui.input import actions
from brickout.ui.parts.card import Card
from brickout.ui.parts.widgets import Item
from brickout.ui.screen import Control, Handlers
from brickout.ui.screens.dialog import Dialog
from brickout.ui.screens.settings import SettingsScreen

if TYPE_CHECKING:
    from brickout.ui.screens.game import GameScreen

TOOLS = (actions.GRAPH, actions.SWITCH_CORE, actions.MUTE, actions.FULL_SCREEN)


class PauseScreen(Dialog):
    """This dialog is the pause menu of any game."""

    def __init__(self, app: App, play: "GameScreen") -> None:
        super().__init__(app)
        self._play = play

    def card(self) -> Card:
        tools = (Control(_(action.label), {action: None}) for action in TOOLS)
        play = self._play
        keys = (*play.scene.labelled_controls(), *play.rewind_controls(), *tools)
        return Card(_("Paused"), kicker=play.pause_note(), keys=keys)

    def items(self) -> Sequence[Item]:
        return [
            Item(_("Resume"), self.app.pop),
            *(Item(_(each.label), partial(self._take, each)) for each in self._play.scene.offers()),
            *self._play.pause_items(),
            Item(_("Settings"), lambda: self.app.push(SettingsScreen(self.app))),
            Item(_("Leave the game"), self._play.leave),
        ]

    def controls(self) -> list[Control]:
        app = self.app
        unlabelled: Handlers = {
            actions.PAUSE: app.pop,
            actions.GRAPH: app.graph.toggle,
            actions.SWITCH_CORE: app.switch_core,
        }
        return [*super().controls(), Control("", unlabelled)]

    def _take(self, offer: actions.Action) -> None:
        self.app.pop()
        self.app.tap(self.app.input.keys_of(offer)[0])
