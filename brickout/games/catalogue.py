"""The table of games."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from brickout.games.campaign import Campaign, CampaignBot
from brickout.games.campaign.bot import HUMAN, CampaignNovice
from brickout.games.cascade import Cascade, CascadeBot, CascadeNovice
from brickout.games.classic import Classic, ClassicBot
from brickout.games.endless import Endless
from brickout.games.fighter import Fighter, FighterBot
from brickout.games.maze import Maze, MazeBot
from brickout.games.pong import Pong, PongBot
from brickout.games.practice import Practice, PracticeBot
from brickout.games.protocol import AnyGame, Player
from brickout.games.sortie import Sortie, SortieBot
from brickout.games.storm import Storm, StormBot
from brickout.i18n import N_


@dataclass(frozen=True)
class Entry:
    """An entry has a game's rules and bot, and what menus, saves and scores need to know of it."""

    rules: type[AnyGame]
    bot: Callable[..., Player]  # it is given a game of these rules, and `seat=1` if it is for two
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
    human: Callable[..., Player] | None = None  # the bot with a fair player's handicaps
    novice: Callable[..., Player] | None = None  # it only follows the ball, and serves

    @property
    def name(self) -> str:
        return self.rules.name

    def partner(self, game: AnyGame) -> Player:
        """Make the bot that takes the second seat beside a person. It plays like a fair player."""
        return (self.human or self.bot)(game, seat=1)


GAMES = {
    entry.name: entry
    for entry in (
        Entry(
            Cascade,
            CascadeBot,
            N_("Cascade"),
            N_("Start with one ball. End with an avalanche that you built."),
            N_("Round"),
            for_two=True,
            ghosts=True,
            rewindable=False,
            always_recorded=True,
            human=partial(CascadeBot, skill=HUMAN),
            novice=CascadeNovice,
        ),
        Entry(
            Campaign,
            CampaignBot,
            N_("Campaign"),
            N_("Fifty levels in five worlds, with capsules, combos and stars to win."),
            N_("Level"),
            for_two=True,
            ghosts=True,
            difficulties=True,
            human=partial(CampaignBot, skill=HUMAN),
            novice=CampaignNovice,
        ),
        Entry(
            Endless,
            CampaignBot,
            N_("Endless"),
            N_("New levels, each harder than the last, until the last ball is gone."),
            N_("Level"),
            for_two=True,
            ghosts=True,
            difficulties=True,
            human=partial(CampaignBot, skill=HUMAN),
            novice=CampaignNovice,
        ),
        Entry(
            Classic,
            ClassicBot,
            N_("Classic"),
            N_("Six directions, three balls and ten stages against the clock."),
            N_("Stage"),
        ),
        Entry(
            Storm,
            StormBot,
            N_("Storm"),
            N_("Ten thousand balls against a hundred thousand bricks."),
            N_("Stage"),
            rewindable=False,
        ),
        Entry(
            Practice,
            PracticeBot,
            N_("Practice"),
            N_("Watch the transition table turn the ball, one step at a time."),
            scored=False,
        ),
        Entry(
            Fighter,
            FighterBot,
            N_("Fighter"),
            N_("One shot at a time, and bombs to dodge."),
            bonus=True,
        ),
        Entry(
            Sortie,
            SortieBot,
            N_("Sortie"),
            N_("Fly the length of the map, alive."),
            N_("Sector"),
            bonus=True,
        ),
        Entry(
            Pong, PongBot, N_("Pong"), N_("You against the wall, faster and faster."), bonus=True
        ),
        Entry(
            Maze,
            MazeBot,
            N_("Maze"),
            N_("Gather the gems and find the exit in time."),
            N_("Maze"),
            bonus=True,
        ),
    )
}
