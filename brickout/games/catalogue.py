"""The table of games."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from brickout.games.protocol import AnyGame, Player
from brickout.i18n import N_
from brickout.late import late_modules

if TYPE_CHECKING:
    from brickout.games import (
        campaign,
        cascade,
        classic,
        endless,
        fighter,
        maze,
        pong,
        practice,
        sortie,
        storm,
    )
else:  # a command that plays one game would take twice as long to start if it loaded them all
    campaign, cascade, classic, endless, fighter, maze, pong, practice, sortie, storm = (
        late_modules(
            "brickout.games",
            "campaign cascade classic endless fighter maze pong practice sortie storm",
        )
    )

NewPlayer = Callable[..., Player]  # it is given a game, and `seat=1` for the second seat


class Classes(NamedTuple):
    """These are a game's rules, and those who can play it in a person's place."""

    rules: type[AnyGame]
    bot: NewPlayer
    novice: NewPlayer | None = None  # it only follows the ball, and serves


@dataclass(frozen=True)
class Entry:
    """An entry has a game's rules and bot, and what menus, saves and scores need to know of it."""

    name: str
    load: Callable[[], Classes]
    title: str
    blurb: str
    stage: str = ""  # what it calls its stages, if it has several
    bonus: bool = False  # listed among the bonus games
    scored: bool = True  # has a table of scores
    difficulties: bool = False  # reads `Setup.difficulty`
    for_two: bool = False  # reads `Setup.players`
    ghosts: bool = False  # its stages can be raced: see `Game.course`
    rewindable: bool = True  # its state is small enough to rewind and to record every game
    always_recorded: bool = False  # even though it is not rewindable

    @cached_property
    def rules(self) -> type[AnyGame]:
        return self.load().rules

    @property
    def bot(self) -> NewPlayer:
        return self.load().bot

    @property
    def human(self) -> NewPlayer | None:
        """Give the bot with a fair player's handicaps, which each game for two has."""
        return partial(self.bot, skill=campaign.HUMAN) if self.for_two else None

    @property
    def novice(self) -> NewPlayer | None:
        return self.load().novice

    def partner(self, game: AnyGame) -> Player:
        """Make the bot that takes the second seat beside a person. It plays like a fair player."""
        return (self.human or self.bot)(game, seat=1)


def _on_levels(rules: type[AnyGame]) -> Classes:
    return Classes(rules, campaign.CampaignBot, campaign.CampaignNovice)


# fmt: off
GAMES = {entry.name: entry for entry in (
    Entry("cascade", lambda: Classes(cascade.Cascade, cascade.CascadeBot, cascade.CascadeNovice),
          N_("Cascade"), N_("Start with one ball. End with an avalanche that you built."),
          N_("Round"), for_two=True, ghosts=True, rewindable=False, always_recorded=True),
    Entry("campaign", lambda: _on_levels(campaign.Campaign), N_("Campaign"),
          N_("Fifty levels in five worlds, with capsules, combos and stars to win."),
          N_("Level"), for_two=True, ghosts=True, difficulties=True),
    Entry("endless", lambda: _on_levels(endless.Endless),
          N_("Endless"), N_("New levels, each harder than the last, until the last ball is gone."),
          N_("Level"), for_two=True, ghosts=True, difficulties=True),
    Entry("classic", lambda: Classes(classic.Classic, classic.ClassicBot),
          N_("Classic"), N_("Six directions, three balls and ten stages against the clock."),
          N_("Stage")),
    Entry("storm", lambda: Classes(storm.Storm, storm.StormBot),
          N_("Storm"), N_("Ten thousand balls against a hundred thousand bricks."),
          N_("Stage"), rewindable=False),
    Entry("practice", lambda: Classes(practice.Practice, practice.PracticeBot),
          N_("Practice"), N_("Watch the transition table turn the ball, one step at a time."),
          scored=False),
    Entry("fighter", lambda: Classes(fighter.Fighter, fighter.FighterBot),
          N_("Fighter"), N_("One shot at a time, and bombs to dodge."), bonus=True),
    Entry("sortie", lambda: Classes(sortie.Sortie, sortie.SortieBot),
          N_("Sortie"), N_("Fly the length of the map, alive."), N_("Sector"), bonus=True),
    Entry("pong", lambda: Classes(pong.Pong, pong.PongBot),
          N_("Pong"), N_("You against the wall, faster and faster."), bonus=True),
    Entry("maze", lambda: Classes(maze.Maze, maze.MazeBot),
          N_("Maze"), N_("Gather the gems and find the exit in time."), N_("Maze"), bonus=True),
)}
# fmt: on
