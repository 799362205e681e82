"""A person's own game: starting, continuing, saving and ending it."""

from dataclasses import replace
from functools import partial
from secrets import randbelow

from brickout.errors import BrickoutError
from brickout.games.catalogue import Entry
from brickout.games.protocol import MAX_SEED, Setup
from brickout.i18n import _
from brickout.storage.records import Record, content_of, slot_of
from brickout.storage.session import KeptSession
from brickout.ui.app import App
from brickout.ui.input import actions
from brickout.ui.parts import listing
from brickout.ui.parts.widgets import Item
from brickout.ui.screen import Control
from brickout.ui.screens.dialog import Answers, Question
from brickout.ui.screens.game import GameScreen
from brickout.ui.screens.result import show_result


def start_game(app: App, entry: Entry, setup: Setup | None = None, record: bool = False) -> None:
    """The one way into a new game. Without a setup it starts from its first stage.

    It asks first if that would replace a save. `record` is for a game that is not `light`.
    """
    setup = setup or new_setup(app)

    def start() -> None:
        app.push(PlayScreen.new(app, entry, setup, record))

    app.read_saves()
    slot = slot_of(entry.name, content_of(setup))
    if saved := next((each for each in app.saves if each.slot == slot), None):
        answers: Answers = {
            _("Continue the saved game"): partial(continue_game, app, saved),
            _("Start afresh"): start,
            _("Back"): None,
        }
        text = _("Starting afresh replaces it.")
        app.push(Question(app, _("A game is saved"), f"{listing.describe(saved)}\n{text}", answers))
    else:
        start()


def continue_game(app: App, saved: Record) -> None:
    """It comes back paused."""
    screen = PlayScreen(app, load_game(app, saved))
    app.push(screen)
    screen.begin_paused()


def load_game(app: App, saved: Record) -> KeptSession:
    if not (save := app.profile.load(saved.slot)):
        app.read_saves()
        raise BrickoutError(_("That saved game is no longer there."))
    return KeptSession.resume(app.profile, save, app.core)


def new_setup(app: App) -> Setup:
    return Setup(seed=randbelow(MAX_SEED + 1), difficulty=app.settings.values.difficulty)


class PlayScreen(GameScreen):
    """A person's own game: it is saved as it goes, and ends with its result."""

    session: KeptSession

    @classmethod
    def new(cls, app: App, entry: Entry, setup: Setup, record: bool = False) -> "PlayScreen":
        screen = cls(app, KeptSession.start(app.profile, entry, setup, app.core, record))
        screen.scene.cards.extend(screen.scene.opening())
        return screen

    def pause(self) -> None:
        self.session.save()
        super().pause()

    def pause_note(self) -> str:
        return _("You can leave, and continue later")

    def pause_items(self) -> list[Item]:
        return [Item(_("Start again"), self._ask_to_restart)]

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.session.autosave(seconds)

    def close(self) -> None:
        self.app.game_saved = self.session.close()
        self.app.read_saves()

    def restart(self, stage: int) -> None:
        session = self.session
        setup = replace(session.setup, seed=new_setup(self.app).seed, stage=stage)
        self.app.leave(self, self.new(self.app, session.entry, setup, session.recorded))

    def _ways_out(self) -> list[Control]:
        named, other = actions.PAUSE, actions.LEAVE_PLAY
        if self.app.input.using_mouse:
            named, other = other, named
        return [Control(_("Pause"), {named: self.pause}), Control("", {other: self.pause})]

    def _back_from_card(self) -> None:
        if self.game.over:
            self._dismiss_card()
        elif self.game.state.ticks:
            self.pause()
        else:
            self.leave()

    def _end(self) -> None:
        show_result(self.app, self, self.session.finish())

    def _ask_to_restart(self) -> None:
        answers: Answers = {
            _("Start afresh"): partial(self.restart, self.session.setup.stage),
            _("Back"): None,
        }
        text = _("This game will be replaced by a new one.")
        self.app.push(Question(self.app, _("Start again?"), text, answers))
