"""The table of games. Classes are named, not imported, so that starting one loads no other."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import cast

from brickout.games.protocol import AnyGame, Player
from brickout.i18n import N_


@dataclass(frozen=True)
class Entry:
    """A game called `name` has the classes Name and NameBot in `brickout.games.name`, and
    NameScene in `brickout.ui.scenes.name`."""

    name: str
    title: str
    blurb: str
    stage: str = ""  # what it calls its stages, if it has several
    bonus: bool = False  # listed among the bonus games
    scored: bool = True  # has a table of scores
    difficulties: bool = False  # reads `Setup.difficulty`
    light: bool = True  # its state is small enough to rewind and to record every game

    def find(self, package: str, suffix: str = "") -> object:
        return resolve_name(f"{package}.{self.name}:{self.name.title()}{suffix}")

    @property
    def rules(self) -> type[AnyGame]:
        return cast(type[AnyGame], self.find("brickout.games"))

    @property
    def bot(self) -> Callable[[AnyGame], Player]:
        return cast(Callable[[AnyGame], Player], self.find("brickout.games", "Bot"))


GAMES = {
    entry.name: entry
    for entry in (
        Entry(
            "campaign",
            N_("Campaign"),
            N_("Forty levels in four worlds, with capsules, combos and stars to win."),
            N_("Level"),
            difficulties=True,
        ),
        Entry(
            "endless",
            N_("Endless"),
            N_("New levels, each harder than the last, until the last ball is gone."),
            N_("Level"),
            difficulties=True,
        ),
        Entry(
            "classic",
            N_("Classic"),
            N_("Six directions, three balls and ten stages against the clock."),
            N_("Stage"),
        ),
        Entry(
            "storm",
            N_("Storm"),
            N_("Ten thousand balls against a hundred thousand bricks."),
            N_("Stage"),
            light=False,
        ),
        Entry(
            "practice",
            N_("Practice"),
            N_("Watch the transition table turn the ball, one step at a time."),
            scored=False,
        ),
        Entry("fighter", N_("Fighter"), N_("One shot at a time, and bombs to dodge."), bonus=True),
        Entry(
            "sortie",
            N_("Sortie"),
            N_("Fly the length of the map, alive."),
            N_("Sector"),
            bonus=True,
        ),
        Entry("pong", N_("Pong"), N_("You against the wall, faster and faster."), bonus=True),
        Entry(
            "maze",
            N_("Maze"),
            N_("Gather the gems and find the exit in time."),
            N_("Maze"),
            bonus=True,
        ),
    )
}
