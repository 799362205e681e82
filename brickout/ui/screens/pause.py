"""The game stands still behind this, and every key that works in play is shown."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from brickout.i18n import _
from brickout.ui.input import actions
from brickout.ui.input.controls import Control
from brickout.ui.input.devices import Kind
from brickout.ui.scenes.base import AnyScene
from brickout.ui.screens.dialog import Dialog
from brickout.ui.screens.navigation import Navigator
from brickout.ui.screens.settings import SettingsScreen
from brickout.ui.services import Services
from brickout.ui.widgets.card import Card
from brickout.ui.widgets.menu import Item

TOOLS = (actions.MUTE, actions.FULL_SCREEN)


def core_controls(services: Services, labelled: bool) -> list[Control]:
    """Make the controls of the timing graph and the core. Without labels they are off the bar."""
    tools = {actions.GRAPH: services.graph.toggle, actions.SWITCH_CORE: services.switch_core}
    return [Control(_(key.label) * labelled, {key: run}) for key, run in tools.items()]


class Pausable(Protocol):
    """This is what the pause menu needs of the screen below it."""

    scene: AnyScene

    @property
    def shows_core(self) -> bool: ...
    def rewind_controls(self) -> list[Control]: ...
    def pause_note(self) -> str: ...
    def pause_items(self) -> list[Item]: ...
    def leave(self) -> None: ...


class PauseScreen(Dialog):
    """This dialog is the pause menu of any game."""

    def __init__(self, nav: Navigator, services: Services, play: Pausable) -> None:
        super().__init__(nav, services)
        self._play = play

    @property
    def shows_core(self) -> bool:
        return self._play.shows_core

    def card(self) -> Card:
        play, source = self._play, self.services.input
        # Two players have a longer menu, which takes the room of the tools.
        tools = (Control(_(each.label), {each: None}) for each in TOOLS if not source.seats)
        keys: tuple[Control, ...]
        keys = (*play.scene.labelled_controls(), *play.rewind_controls(), *tools)
        lost = _("Player {number}'s pad is unplugged. Plug it in, and it has its seat back.")
        text = "\n".join(
            lost.format(number=seat + 1)
            for seat, (kind, pad) in enumerate(source.seats)
            if kind is Kind.PAD and pad in source.unplugged
        )
        keys = () if text else keys  # there is no room for both
        return play.scene.dressed(Card(_("Paused"), play.pause_note(), text, keys=keys))

    def items(self) -> Sequence[Item]:
        return [
            Item(_("Resume"), self.nav.pop),
            *(Item(_(each.label), partial(self._take, each)) for each in self._play.scene.offers()),
            *self._play.pause_items(),
            Item(_("Settings"), lambda: self.nav.push(SettingsScreen(self.nav, self.services))),
            Item(_("Leave the game"), self._play.leave),
        ]

    def controls(self) -> list[Control]:
        resume = Control("", {actions.PAUSE: self.nav.pop})
        return [*super().controls(), resume, *core_controls(self.services, self.shows_core)]

    def _take(self, offer: actions.InputAction) -> None:
        """Go back to the game, and press the offer's key for the player."""
        self.nav.pop()
        key = self.services.input.keys_of(offer)[0]
        self.services.input.press(key)
        self.services.input.release(key)
