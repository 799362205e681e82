"""A person's own games: runs, which are saved and scored, and side attempts at one level."""

from dataclasses import replace
from functools import partial
from secrets import randbelow
from typing import ClassVar

from brickout.errors import BrickoutError
from brickout.games.catalogue import GAMES, Entry
from brickout.games.command import Button, Command
from brickout.games.protocol import MAX_SEED, Difficulty, Setup
from brickout.i18n import _
from brickout.storage.records import CAMPAIGN, Party, Record, content_of, save_for
from brickout.storage.session import Attempt, KeptSession
from brickout.ui.input import actions
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Control, Handler
from brickout.ui.screens.dialog import Answers, Question
from brickout.ui.screens.game import GameScreen
from brickout.ui.screens.navigation import Navigator
from brickout.ui.screens.result import show_result
from brickout.ui.screens.seats import SeatsScreen
from brickout.ui.services import Services
from brickout.ui.widgets import listing
from brickout.ui.widgets.menu import Item


def start_game(
    nav: Navigator,
    services: Services,
    entry: Entry,
    setup: Setup | None = None,
    record: bool = False,
    cleared: bool = False,
) -> None:
    """Start a new game, after seating two players and asking about a save that it would replace.

    `record` is for a game that is not `rewindable`. `cleared` says that the level has stars
    already, so that the player has most likely come back for more.
    """
    setup = setup or new_setup(services)
    go_on = partial(_start_or_continue, nav, services, entry, record, cleared)
    if setup.players == 1:
        go_on(setup)
    else:
        with_bot = partial(go_on, replace(setup, bot_partner=True))
        nav.push(SeatsScreen(nav, services, partial(go_on, setup), with_bot))


def _start_or_continue(
    nav: Navigator, services: Services, entry: Entry, record: bool, cleared: bool, setup: Setup
) -> None:
    def start(replaced: Record | None = None) -> None:
        nav.push(PlayScreen.kind_for(entry.name).new(nav, services, entry, setup, record, replaced))

    if not (saved := save_for(services.profile.saves(), entry.name, setup)):
        start()
        return
    answers: Answers = {_("Continue the saved game"): partial(_resume, nav, services, saved)}
    if entry.name == CAMPAIGN:
        side: Answers = {
            _("Play this level for stars"): lambda: nav.push(attempt(nav, services, setup))
        }
        answers = side | answers if cleared else answers | side
    answers[_("Start afresh")] = partial(start, saved)
    text = _("Starting afresh replaces it.")
    if saved.content != content_of(setup):
        text = _("It is of another version of this set. Starting afresh replaces it.")
        answers[_("Start, and keep both")] = start
    answers[_("Back")] = None
    nav.push(
        Question(nav, services, _("A game is saved"), f"{listing.describe(saved)}\n{text}", answers)
    )


def continue_game(nav: Navigator, services: Services, saved: Record) -> None:
    """Bring back a saved game, paused. Two players take their seats first."""
    if saved.party is Party.TWO:
        nav.push(SeatsScreen(nav, services, partial(_resume, nav, services, saved)))
    else:
        _resume(nav, services, saved)


def _resume(nav: Navigator, services: Services, saved: Record) -> None:
    screen = PlayScreen.kind_for(saved.game)(nav, services, load_game(services, saved))
    nav.push(screen)
    screen.begin_paused()


def load_game(services: Services, saved: Record) -> KeptSession:
    if not (save := services.profile.load(saved)):
        raise BrickoutError(_("That saved game is no longer there."))
    return KeptSession.resume(services.profile, save, services.core)


def new_setup(services: Services) -> Setup:
    return Setup(seed=randbelow(MAX_SEED + 1), difficulty=services.settings.values.difficulty)


def attempt(nav: Navigator, services: Services, setup: Setup) -> "AttemptScreen":
    """Make the screen of a side attempt at the level `setup.stage`."""
    game = GAMES[CAMPAIGN].rules.start(setup, services.core)
    screen = AttemptScreen(nav, services, Attempt(services.profile, game, setup))
    screen.begin()
    return screen


class OwnGameScreen(GameScreen):
    """This is what runs and side attempts share: Esc pauses, and they can be started over."""

    # The setting when the game began and the difficulty it began with, which an option can change.
    _began_with: tuple[Difficulty, Difficulty] | None = None

    def begin(self) -> None:
        """Show the opening of a new game."""
        self._began_with = self.services.settings.values.difficulty, self.session.setup.difficulty
        self.scene.cards.extend(self.scene.opening())

    def _setup_from(self, stage: int) -> Setup:
        """Make the setup of another game on these levels, following a change of difficulty."""
        usual = new_setup(self.services)
        difficulty = usual.difficulty
        if self._began_with and self._began_with[0] is difficulty:
            difficulty = self._began_with[1]
        return replace(self.session.setup, seed=usual.seed, stage=stage, difficulty=difficulty)

    def _ways_out(self) -> list[Control]:
        named, other = actions.PAUSE, actions.LEAVE_PLAY
        if self.services.input.using_mouse:
            named, other = other, named
        return [Control(_("Pause"), {named: self.pause}), Control("", {other: self.pause})]


class AttemptScreen(OwnGameScreen):
    """This screen plays one level for its stars, and then goes back to the screen below."""

    session: Attempt
    _retries_lost_game = True

    @property
    def retry(self) -> Handler:
        stage = self.session.setup.stage
        return lambda: self.nav.leave(
            self, attempt(self.nav, self.services, self._setup_from(stage))
        )

    def pause_note(self) -> str:
        return _("Only this level's stars are kept")

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.session.ended and not self.scene.cards:
            self._end()

    def _commands(self, listened: list[InputAction]) -> list[Command]:
        """Read the commands. Skipping the level gives up the attempt."""
        commands = super()._commands(listened)
        skipped = any(Button.SKIP in command.pressed for command in commands)
        self.session.ended = skipped and actions.SKIP in self.scene.offers()
        return commands


class PlayScreen(OwnGameScreen):
    """This screen plays a run, which is saved as it goes and ends with its result."""

    session: KeptSession
    game_name: ClassVar[str] = ""  # a subclass names the game whose runs it plays

    @classmethod
    def kind_for(cls, game: str) -> type["PlayScreen"]:
        return next((each for each in cls.__subclasses__() if each.game_name == game), cls)

    @classmethod
    def new(
        cls,
        nav: Navigator,
        services: Services,
        entry: Entry,
        setup: Setup,
        record: bool = False,
        replaced: Record | None = None,
    ) -> "PlayScreen":
        """Start a run that takes the place of the save `replaced`, once it has been played."""
        session = KeptSession.start(services.profile, entry, setup, services.core, record)
        session.saved = replaced
        screen = cls(nav, services, session)
        screen.begin()
        return screen

    @property
    def retry(self) -> Handler | None:
        return self._attempt_level if self.game.name == CAMPAIGN else None

    def pause(self) -> None:
        self.session.save()
        super().pause()

    def pause_note(self) -> str:
        return _("You can leave, and continue later")

    def pause_items(self) -> list[Item]:
        return [*super().pause_items(), Item(_("Start again"), self._ask_to_restart)]

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.session.autosave(seconds)

    def close(self) -> None:
        self.services.game_saved = self.session.close()

    def restart(self, stage: int) -> None:
        """Leave this run for a new one that begins at `stage`."""
        session = self.session
        session.save()
        setup = self._setup_from(stage)
        self.nav.leave(
            self,
            self.new(
                self.nav, self.services, session.entry, setup, session.recorded, session.saved
            ),
        )

    def _attempt_level(self) -> None:
        self.session.save()
        self.nav.push(attempt(self.nav, self.services, self._setup_from(self.game.state.stage)))

    def _back_from_card(self) -> None:
        if self.game.over:
            self._dismiss_card()
        elif self.game.state.ticks:
            self.pause()
        else:
            self.leave()

    def _end(self) -> None:
        show_result(self.nav, self.services, self, self.session.finish(), self.restart)

    def _ask_to_restart(self) -> None:
        answers: Answers = {
            _("Start afresh"): partial(self.restart, self.session.setup.stage),
            _("Back"): None,
        }
        text = _("This game will be replaced by a new one.")
        self.nav.push(Question(self.nav, self.services, _("Start again?"), text, answers))
