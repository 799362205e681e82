"""The game stands still behind this, and every key that works in play is shown."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from brickout.i18n import _
from brickout.ui.input import actions
from brickout.ui.input.controls import Control, Handlers
from brickout.ui.scenes.base import AnyScene
from brickout.ui.screens.dialog import Dialog
from brickout.ui.screens.navigation import Navigator
from brickout.ui.screens.settings import SettingsScreen
from brickout.ui.services import Services
from brickout.ui.widgets.card import Card
from brickout.ui.widgets.menu import Item

TOOLS = (actions.GRAPH, actions.SWITCH_CORE, actions.MUTE, actions.FULL_SCREEN)


class Pausable(Protocol):
    """This is what the pause menu needs of the screen below it."""

    scene: AnyScene

    def rewind_controls(self) -> list[Control]: ...
    def pause_note(self) -> str: ...
    def pause_items(self) -> list[Item]: ...
    def leave(self) -> None: ...


class PauseScreen(Dialog):
    """This dialog is the pause menu of any game."""

    def __init__(self, nav: Navigator, services: Services, play: Pausable) -> None:
        super().__init__(nav, services)
        self._play = play

    def card(self) -> Card:
        tools = (Control(_(action.label), {action: None}) for action in TOOLS)
        play = self._play
        keys = (*play.scene.labelled_controls(), *play.rewind_controls(), *tools)
        return Card(_("Paused"), kicker=play.pause_note(), keys=keys)

    def items(self) -> Sequence[Item]:
        return [
            Item(_("Resume"), self.nav.pop),
            *(Item(_(each.label), partial(self._take, each)) for each in self._play.scene.offers()),
            *self._play.pause_items(),
            Item(_("Settings"), lambda: self.nav.push(SettingsScreen(self.nav, self.services))),
            Item(_("Leave the game"), self._play.leave),
        ]

    def controls(self) -> list[Control]:
        nav, services = self.nav, self.services
        unlabelled: Handlers = {
            actions.PAUSE: nav.pop,
            actions.GRAPH: services.graph.toggle,
            actions.SWITCH_CORE: services.switch_core,
        }
        return [*super().controls(), Control("", unlabelled)]

    def _take(self, offer: actions.InputAction) -> None:
        self.nav.pop()
        key = self.services.input.keys_of(offer)[0]
        self.services.input.press(key)
        self.services.input.release(key)
