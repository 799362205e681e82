"""The screen on which a person plays Cascade, and the ways to start a run."""

import math
from dataclasses import replace
from functools import partial

from brickout.games.cascade import Cascade
from brickout.games.catalogue import GAMES, Entry
from brickout.games.protocol import Setup
from brickout.i18n import _
from brickout.storage.records import Record
from brickout.storage.runs import Run, setup_of
from brickout.ui.input import actions
from brickout.ui.scenes.cascade import CascadeScene
from brickout.ui.scenes.cascade.scene import BY_NUMBER, TAKE
from brickout.ui.screens.cascade.collection import BuildScreen
from brickout.ui.screens.cascade.result import RunResult
from brickout.ui.screens.cascade.table import TableScreen
from brickout.ui.screens.game import QUIET_SECONDS
from brickout.ui.screens.navigation import Navigator
from brickout.ui.screens.play import PlayScreen, start_game
from brickout.ui.services import Services
from brickout.ui.widgets.menu import Item

CASCADE = GAMES[Cascade.name]
PICKING_KEYS = (TAKE, actions.FIRE, *BY_NUMBER)


def start_code(nav: Navigator, services: Services, code: str, players: int = 1) -> None:
    """Start the run that a code stands for, whatever this profile has opened."""
    start_game(nav, services, CASCADE, replace(setup_of(code), players=players))


class CascadeScreen(PlayScreen):
    """This screen adds the build and the table to the pause menu, and has a result of its own."""

    game_name = Cascade.name
    game: Cascade
    scene: CascadeScene
    _hammered = -math.inf  # the time of the latest press that was not let through to a pick

    @classmethod
    def new(
        cls,
        nav: Navigator,
        services: Services,
        entry: Entry,
        setup: Setup,
        record: bool = False,
        replaced: Record | None = None,
    ) -> PlayScreen:
        """Start a run, with the perks that the profile has opened unless the setup has its own."""
        if setup.perks is None:
            setup = replace(setup, perks=services.profile.unlocked().perks)
        return super().new(nav, services, entry, setup, record, replaced)

    def intercept(self, key: str) -> bool:
        """Let no key pick a perk until the cards are dealt, and such keys have been left alone."""
        if any(key in self.services.input.keys_of(action) for action in PICKING_KEYS):
            time, scene = self.services.time, self.scene
            blind = scene.dealing or time < self._hammered + QUIET_SECONDS
            if scene.fusing or (scene.picking and blind):
                self._hammered = time
                return True
        return super().intercept(key)

    def pause_items(self) -> list[Item]:
        nav, services, game = self.nav, self.services, self.game
        build = partial(BuildScreen, nav, services, game.state)
        return [
            Item(_("Your perks"), (lambda: nav.push(build())) if game.state.perks else None),
            Item(_("The table"), lambda: nav.push(TableScreen(nav, services, game))),
            *super().pause_items(),
        ]

    def _setup_from(self, stage: int) -> Setup:
        """Give the next run a new seed and all that is open by now. A daily run stays as it is."""
        setup = self.session.setup
        return setup if setup.daily else replace(super()._setup_from(stage), perks=None)

    def _end(self) -> None:
        record = self.session.finish()
        run = Run.of(record, self.game.state)
        self.nav.push(RunResult(self.nav, self.services, record, run, self._again, self.leave))

    def _again(self, same: bool) -> None:
        setup = self.session.setup if same else self._setup_from(1)
        self.nav.leave(self, self.new(self.nav, self.services, CASCADE, setup))
