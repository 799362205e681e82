"""A visit to every screen, by keyboard alone or by mouse alone, offscreen or in a real window."""

import time

from brickout.core.choose import choose_core
from brickout.core.headings import PIXEL
from brickout.games.catalogue import GAMES
from brickout.games.command import Button, tap
from brickout.games.players import IdlePlayer, play
from brickout.games.protocol import Setup, Status
from brickout.i18n import _
from brickout.storage.folders import Folders
from brickout.storage.profile import Profile
from brickout.storage.records import Save
from brickout.storage.session import KeptSession
from brickout.ui.screens.menu_entries import TOP_LEVEL
from tests.storage.playing import begin, clear_level
from tests.ui.reading import ReadableCanvas, look

PATIENCE = 60  # seconds; only a failing test waits this long
X11_NAMES = {"ENTER": "Return", "SPACE": "space", "PAGEDOWN": "Next", "BACKSPACE": "BackSpace"}


class Offscreen:
    def __init__(self, ui):
        self._ui = ui
        self._seen = None  # since the last action

    def look(self):
        if not self._seen:
            self._ui.draw()
            self._seen = look(self._ui.app, self._ui.canvas)
        return self._seen

    def press(self, key):
        self._ui.tap(key)
        self._seen = None

    def click(self, x, y):
        self._ui.click_at(x, y)
        self._seen = None

    def wait(self):
        self._ui.run(0.2)
        self._seen = None


class InProcess:
    """Drives the real window from inside the program, a few long frames at a time."""

    def __init__(self, window):
        self._window, self._events = window, window.listener
        self._events.canvas.__class__ = ReadableCanvas  # a second canvas would take memory

    def look(self):
        self._window.switch_to()
        self._window.dispatch_events()
        self._window.draw(0)
        return look(self._events.app, self._events.canvas)

    def press(self, key):
        self._events.app.dispatcher.tap(key)
        self._events.update(1 / 60)

    def wait(self):
        for _frame in range(4):
            self._events.update(0.05)
        self.look()


class RealWindow:
    def __init__(self, desktop):
        self._desktop = desktop
        self.look = self.wait = desktop.settle

    def press(self, key):
        if key == "MOUSE_LEFT" and not self._desktop.state["captured"]:
            self.click(640, 400)  # on the field, since the pointer may rest on the key bar
        elif key.startswith("MOUSE_"):
            self._desktop.xdotool("click", 3 if key == "MOUSE_RIGHT" else 1)
        else:
            self._desktop.key(X11_NAMES.get(key, key.lower() if len(key) == 1 else key.title()))

    def click(self, x, y):
        self._desktop.click(x, y)


class Visitor:
    """Follows the labels on screen, and notes each stop."""

    def __init__(self, machine, by_mouse, at_stop=lambda name: None):
        self.stops = {}
        self.wait, self.press = machine.wait, machine.press
        self._machine = machine
        self.by_mouse = by_mouse
        self._at_stop = at_stop

    def use(self, *labels):
        for label in map(_, labels):
            self._find_list(label)
            seen = self._machine.look()
            if self.by_mouse or label not in seen["items"]:  # the keys scroll a long list
                seen = self.wait_for(label)
            if self.by_mouse and seen["captured"]:
                self._machine.press("MOUSE_RIGHT")
            elif self.by_mouse:
                self._machine.click(*seen["texts"][label])
            elif label in seen["items"]:
                steps = seen["items"].index(label) - seen["index"]
                for key in [*["DOWN" if steps > 0 else "UP"] * abs(steps), "ENTER"]:
                    self._machine.press(key)
            else:
                self._machine.press(seen["keys"][label])

    def _find_list(self, label):
        """On the main menu, go to the list that has this label."""
        seen = self._machine.look()
        if seen["screen"] != "MainMenu" or label in seen["items"]:
            return
        if _("Back") in seen["items"]:
            self.use("Back")
        for entry in TOP_LEVEL:
            if label in (_(each.label) for each in entry.entries):
                self.visit(entry.label.lower(), entry.label)

    def wait_for(self, label):
        deadline = time.monotonic() + PATIENCE  # in real time, which a child process takes
        while True:
            if _(label) in (seen := self._machine.look())["texts"]:
                return seen
            assert time.monotonic() < deadline, f"{label!r} is not on the screen: {seen}"
            self.wait()

    def shows(self, label):
        return _(label) in self._machine.look()["texts"]

    def stop(self, name):
        self.stops[name] = self._machine.look()
        self._at_stop(name)

    def visit(self, name, *way):
        self.use(*way)
        self.stop(name)


def save_a_game_about_to_be_lost(home):
    """Of Classic, with a score, a few ticks before its time runs out.

    A finished campaign is stored before it, whose replay clears one level.
    """
    profile, entry = Profile(Folders.under(home)), GAMES["classic"]
    campaign = begin(profile, "campaign")
    clear_level(campaign)
    campaign.game.state.status = Status.LOST
    ended = campaign._as_save().record
    campaign.game.state.status = Status.PLAYING
    profile.list_game(Save(ended, campaign.replay()))
    session = KeptSession.start(profile, entry, Setup(), choose_core().core, False)
    bot, idle = entry.bot(session.game), IdlePlayer(session.game)
    while not session.game.state.score:
        session.step(bot.command())
    rehearsal = entry.rules.from_snapshot(session.game.snapshot(), session.game.core)
    for command in list(play(rehearsal, idle, 100_000))[:-5]:
        session.step(command)
    session.close()
    _save_a_run_about_to_be_lost(profile)
    profile.wait()


def _save_a_run_about_to_be_lost(profile):
    """Of Cascade, with a perk, on its last life, and with the ball past the paddle."""
    session = KeptSession.start(
        profile, GAMES["cascade"], Setup(starter="anvil"), choose_core().core
    )
    session.step(tap(Button.FIRE))
    state = session.game.state
    state.lives, balls = 1, state.world.balls
    balls.x[0], balls.y[0], balls.heading[0] = 20 * PIXEL, 590 * PIXEL, 170
    session.close()


def tour(visitor):
    """From the main menu and back to it, with the save above."""
    visitor.wait()
    visitor.stop("menu")
    _race_a_ghost(visitor)
    _visit_cascade(visitor)
    _end_a_game(visitor)
    _play_as_two(visitor)
    _open_every_game(visitor)
    visitor.visit("saves", "Continue")
    visitor.visit("delete a save", "Delete")
    visitor.use("Keep it", "Back")
    visitor.visit("save in the way", "Storm")
    visitor.visit("guide", "Back", "Guide")
    for page in range(2, 7):
        visitor.visit(f"guide {page}", "Page")
    visitor.visit("settings", "Back", "Settings")
    visitor.visit("keys", "Keys")
    visitor.visit("rebinding", "Catch")
    visitor.visit("credits", "Cancel", "Back", "Back", "Credits")
    visitor.visit("sandbox", "Back", "Sandbox")
    visitor.visit("browser", "Back", "Level sets")
    visitor.visit("search", "Search")
    visitor.use("Cancel", "Back")
    _edit(visitor)
    visitor.stop("menu again")


def _race_a_ghost(visitor):
    visitor.use("Scores", "Watch the replay")
    visitor.wait_for("Race its ghost")
    visitor.visit("tracing", "Race its ghost")
    visitor.wait_for("Level with the ghost")
    visitor.visit("race")
    visitor.use("Back", "Back", "Back")


def _visit_cascade(visitor):
    visitor.visit("lobby", "Cascade")
    visitor.visit("build", "Start a run", "Continue the saved game", "Your perks")
    visitor.visit("table", "Back", "The table")
    visitor.use("Back", "Resume")
    visitor.wait_for("Run over")
    visitor.visit("run result", "Continue")
    visitor.visit("history", "Leave the game", "History")
    visitor.visit("collection", "Back", "Collection")
    visitor.visit("calendar", "Back", "Daily run")
    visitor.visit("code", "Back", "Enter a code")
    visitor.use("Cancel", "Back")


def _play_as_two(visitor):
    visitor.visit("games for two", "Two players")
    visitor.visit("free seats", "Endless")
    if not visitor.by_mouse:
        visitor.press("SPACE")
        visitor.press("ENTER")
    visitor.visit("keys of one half", "Keys on the right")
    visitor.visit("seats", "Back")
    visitor.visit("two players", "The bot takes the second seat" if visitor.by_mouse else "Start")
    visitor.visit("two players paused", "Pause")
    visitor.use("Leave the game")


def _end_a_game(visitor):
    visitor.visit("continued", "Continue")
    visitor.use("Resume")
    visitor.wait_for("Mission failed")
    visitor.stop("mission failed")
    visitor.visit("name", "Continue")
    visitor.visit("result", "Done")
    visitor.visit("scores", "Scores")
    visitor.use("Watch the replay")
    visitor.wait_for("Take over")
    visitor.stop("replay")
    visitor.use("Take over")
    visitor.wait_for("Resume")
    visitor.visit("taken over", "Resume")
    visitor.use("Pause", "Leave the game", "Back", "Back", "Leave the game")


def _open_every_game(visitor):
    for entry in GAMES.values():
        visitor.use(entry.title)
        if entry.name == "campaign":
            visitor.stop("picker")
            visitor.use("Play")
        elif entry.name == "cascade":
            visitor.use("Start a run")
        cards = 0
        while not visitor.shows("Pause"):
            visitor.stop(f"{entry.name} card {(cards := cards + 1)}")
            visitor.use("Continue")
        visitor.stop(entry.name)
        if entry.name in ("classic", "storm"):  # only a game that was played is saved
            visitor.press("MOUSE_LEFT" if visitor.by_mouse else "SPACE")
            visitor.wait()
        visitor.visit(f"{entry.name} paused", "Pause")
        if entry.name == "campaign":
            visitor.visit("side attempt", "Retry")
            visitor.use("Pause", "Leave the game")
        visitor.use("Leave the game", *["Back"] * (entry.name in ("campaign", "cascade")))


def _edit(visitor):
    visitor.visit("editor", "Editor")
    visitor.visit("commands", "All commands")
    visitor.visit("test play", "Test play")
    listed = ["All commands"] * (not visitor.by_mouse)  # the mouse has a button for each
    visitor.visit("details", "Back", *listed, "Name and par")
    visitor.visit("grid", "Back", *listed, "Grid size")
    visitor.use("Back", *(listed or ["Groups"]), "Add a group")
    visitor.visit("shape", *listed, "Shape and place")
    visitor.visit("motion", "Back", *listed, "Motion")
    visitor.visit("kinds of motion", f"+   {_('Add a motion…')}")
    visitor.visit("spin", "Spin")
    visitor.visit("boss", "Back", "Back", *listed, "Boss")
    visitor.visit("phase", f"+   {_('Make a boss')}")
    visitor.visit("targets", "Targets")
    visitor.visit("script", "Back", "Script")
    visitor.visit("acts", f"+   {_('Add a step')}")
    visitor.visit("beam", "Beam")
    visitor.use(*["Back"] * 5, "Discard the changes")
